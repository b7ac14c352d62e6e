/* What a director's lights and occluders share.
 *
 * They draw nothing themselves, and hold only what the game has set. A lighting node finds them each time that it is drawn. */
#pragma once

#include "modules/light/visibility.h"
#include "scene/stage.h"

#include <coir/light.h>

/* The first member of the state of a light and of an occluder: its place in a list. */
typedef struct coir_listed {
    coir_node_list *list;
    uint32_t slot;
} coir_listed;

typedef struct coir_light {
    coir_listed listed;
    float radius, intensity;
    coir_beam beam;
    bool shadows;
} coir_light;

/* Gathers the blockers that one occluder has for one light. */
typedef struct coir_gathering {
    coir_visibility *visibility;
    coir_transform to_light; /* from the occluder's space to the light's unit space */
    bool touches;            /* an edge passes through the light */
    bool inside;             /* the light is inside a shape, so near sides block it in place of far sides */
} coir_gathering;

/* The solid is on the left of the edge, in the occluder's space. */
void coir_gathering_add(coir_gathering *gathering, coir_vec2 from, coir_vec2 to);

/* Each kind of occluder extends this. Its area is in its own space. */
typedef struct coir_occluder coir_occluder;
struct coir_occluder {
    coir_listed listed;
    void (*gather)(const coir_occluder *occluder, coir_gathering *gathering, coir_rect area);
    bool (*contains)(const coir_occluder *occluder, coir_vec2 point);
    bool bounded;
    coir_rect bounds;
    coir_node shown_with; /* if not null, ancestors below this one may be hidden */
};

/* An occluder, while a lighting node is drawn. */
typedef struct coir_placed_occluder {
    const coir_occluder *occluder;
    coir_transform space, inverse; /* to and from the space of the lighting's parent */
    coir_vec2 low, high;           /* its bounds there */
} coir_placed_occluder;

typedef struct coir_lights {
    coir_module module;
    coir_node_list lights, occluders; /* in no order */

    /* For drawing. */
    coir_image falloff;
    coir_visibility visibility;
    coir_placed_occluder *placed;
    uint32_t placed_count, placed_capacity;
} coir_lights;

extern const coir_module_type coir_lights_module;

/* Creates a light or an occluder. Its type's `destroy` must call the second. */
coir_found coir_listed_create(coir_found parent, const coir_node_type *type, bool occluder);
void coir_listed_remove(coir_stage *stage, uint32_t index);

/* ---- shadows.c ---- */

/* From a node's space to that of `root`'s children, and the product of the opacities on the way. That is 0 if the node is
 * hidden or is not drawn under `root`. */
float coir_lights_place(const coir_stage *stage, uint32_t index, uint32_t root, coir_node shown_with,
                        coir_transform *space);

/* The first finds the occluders under `root`. The second then gathers the blockers of a light, whose unit space `space` takes
 * to that of `root`'s children. */
void coir_shadows_begin(coir_lights *all, const coir_stage *stage, uint32_t root);
void coir_shadows_gather(coir_lights *all, const coir_transform *space);

/* False if it flattens the plane, or overflows. */
bool coir_transform_invert(const coir_transform *transform, coir_transform *inverse);
