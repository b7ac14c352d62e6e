/* Layers that take part in a y-sort.
 *
 * The contents of such a layer are children of the parent that sorts, which may be the layer itself. For an object layer
 * they are its tile objects. A tile layer gets a node for each row of slots, and then draws nothing itself. Every row has
 * the layer's own transform, so that their edges round to the same pixels, and gives its y through `sort_y`. */
#pragma once

#include "modules/tilemap/tilemap.h"
#include "scheduler/engine.h"

#include <coir/effect.h>

/* A row, or a tile object that has left its layer. */
typedef struct coir_sorted_member {
    coir_node node;
    int32_t row;
} coir_sorted_member;

/* What the rows take from their layer. It has no padding, so that two can be compared as bytes. */
typedef struct coir_row_look {
    coir_shader shader;
    coir_transform local;
    coir_color color;
    float opacity;
    uint32_t blend;
    uint32_t shown;
    coir_color flash;
    uint32_t complete; /* 0 until every row has it */
    float parameters[COIR_MAX_PARAMETERS];
} coir_row_look;

/* It ends with the layer's scope, and destroys its members then. */
struct coir_sorted_layer {
    coir_alarm_listener listener;
    coir_node parent; /* from coir_tilemap_sort_into, or null */
    coir_vec2 offset; /* of the layer in that, when its objects moved there */
    bool active;      /* its rows are drawn in its place, or its objects have a z of 0 */

    coir_sorted_member *members; /* rows are in order */
    uint32_t count, capacity;

    /* What the rows were made for. */
    bool stale;
    const coir_map_data *data;
    float reach;
    coir_row_look look;
};

typedef struct coir_map_row {
    coir_node layer;
    int32_t row;
    float y; /* to sort by, in the layer's space */
    coir_rect bounds;
    bool animated; /* as a layer's */
} coir_map_row;

static inline coir_map_row *coir_map_row_at(const coir_stage *stage, uint32_t index)
{
    return (coir_map_row *)coir_stage_state(stage, index);
}

static inline bool coir_layer_is_sorted(const coir_map_part *layer)
{
    return layer && layer->layer.sorted && layer->layer.sorted->active;
}

/* In each frame, for a layer of a tilemap that is in sync with its map. */
void coir_sorted_layer_update(coir_found layer);

/* These ignore null. The first is for a row in which a tile was set; `reshaped` says that a chunk has come or gone. The
 * second is for when an animated tile changes. */
void coir_sorted_layer_edit_row(coir_sorted_layer *sorted, int32_t row, bool reshaped);
void coir_sorted_layer_animate(const coir_sorted_layer *sorted);

/* For a new tile object under `parent`. False if there is no memory. */
bool coir_sorted_layer_add_object(coir_sorted_layer *sorted, coir_node object);

/* From the space of one node's children to that of another's. False if they are in different trees, or if the second is
 * flattened. */
bool coir_space_between(const coir_stage *stage, uint32_t from, uint32_t to, coir_transform *transform);

coir_draw_node_fn coir_draw_map_row;
