/* Layers, their clocks and their cameras. */
#pragma once

#include "scene/shake.h"
#include "scene/stage.h"

#include <coir/layer.h>

/* How a camera that snaps was last drawn along one axis, in pixels. */
typedef struct coir_snap {
    float exact, shown;
    bool at_bound;
} coir_snap;

typedef struct coir_camera {
    coir_camera_desc desc;
    coir_vec2 position;
    float zoom, rotation;
    coir_shake shake;
    coir_vec2 shake_offset; /* how far the shake has moved it from `position` in this frame */
    bool caught_up;         /* it has jumped to the node that it follows */
    int64_t ticks;          /* on the layer's clock, when the camera last read it */
    int64_t elapsed;        /* the unpaused ticks from its last move until `ticks` */

    bool following;
    coir_vec2 target;                 /* where that node was */
    coir_vec2 velocity;               /* its mean over the last frame that took time */
    coir_snap snap_x, snap_y;         /* read by drawing alone */
    coir_snap headless_x, headless_y; /* the same at the framebuffer's size, updated even in frames that are not drawn */
} coir_camera;

typedef struct coir_layer {
    coir_clock clock;
    coir_vec2 parallax;
    bool has_camera;
    coir_camera camera;
} coir_layer;

/* Null for a node of another kind. */
static inline coir_layer *coir_layer_of(const coir_stage *stage, uint32_t index)
{
    return stage->props[index].kind == COIR_NODE_LAYER ? (coir_layer *)coir_stage_state(stage, index) : NULL;
}

static inline coir_clock coir_layer_clock(const coir_stage *stage, uint32_t index)
{
    const coir_layer *layer = coir_layer_of(stage, index);
    return layer ? layer->clock : COIR_CLOCK_PARENT;
}

/* Whether the node, on the clock that it has, may go under `parent`. */
bool coir_layer_clock_fits(const coir_stage *stage, uint32_t index, uint32_t parent);

/* For a destroyed node. A layer's clock is destroyed with its last user, and that runs callbacks. */
void coir_layer_release_clock(coir_stage *stage, uint32_t clock);

/* A layer's position, with the parallax of a parent whose camera has moved by `shift`. */
coir_vec2 coir_layer_position(const coir_stage *stage, uint32_t index, coir_vec2 shift);

/* Null for a node with none. */
static inline coir_camera *coir_camera_of(const coir_stage *stage, uint32_t index)
{
    coir_layer *layer = coir_layer_of(stage, index);
    return layer && layer->has_camera ? &layer->camera : NULL;
}

/* Whether it is a layer that a camera moves: its own, or by parallax its parent's. */
static inline bool coir_layer_moves_by_itself(const coir_stage *stage, uint32_t index)
{
    const coir_layer *layer = coir_layer_of(stage, index);
    return layer && (layer->has_camera || layer->parallax.x != 1 || layer->parallax.y != 1);
}

/* The point of the layer that is shown in the middle. */
static inline coir_vec2 coir_camera_center(const coir_camera *camera)
{
    return (coir_vec2){camera->position.x + camera->shake_offset.x, camera->position.y + camera->shake_offset.y};
}

static inline bool coir_camera_snaps(const coir_stage *stage, const coir_camera *camera)
{
    return camera->desc.snap || stage->pixel_art;
}

/* From the space of a layer's children to that of its rectangle. It must have a camera. */
coir_transform coir_camera_transform(const coir_stage *stage, uint32_t index);

/* How far the node's camera is from its neutral position; zero if it has none. */
coir_vec2 coir_camera_shift(const coir_stage *stage, uint32_t index);

/* For drawing: takes `*space` from the layer's rectangle to pixels, and leaves it from the layer's children to pixels,
 * snapped if the camera asks. Returns the shift as it is shown. Unless `advancing` is set, the result does not depend
 * on which frames were drawn before. */
coir_vec2 coir_camera_apply(const coir_stage *stage, uint32_t index, coir_transform *space, bool advancing);

/* Once a frame: cameras follow, and keep to their bounds. */
void coir_cameras_move(coir_stage *stage);

/* Whether the node's children are drawn at whole pixels. If so, `to_pixels` is from their space to those pixels. */
bool coir_children_snap(const coir_stage *stage, uint32_t index, coir_transform *to_pixels);
