/* A node type: all that the core knows of a kind of node.
 *
 * A module defines one as a constant, and passes it to coir_stage_create_node. It needs no other registration. */
#pragma once

#include "base/transform.h"

#include <stddef.h>
#include <stdint.h>

typedef struct coir_stage coir_stage;
typedef struct coir_render_walk coir_render_walk;
typedef struct coir_walk_level coir_walk_level;

/* A node's own data. Each type casts it to a struct of its own. */
typedef struct coir_node_state coir_node_state;

/* `level` gives the clip and the snapping; `space` and `opacity` are the node's own. */
typedef void coir_draw_node_fn(coir_render_walk *walk, uint32_t index, const coir_transform *space,
                               const coir_walk_level *level, float opacity);

enum {
    COIR_DESCRIPTION_SIZE = 96
};

/* Any function may be null. */
typedef struct coir_node_type {
    const char *name;  /* "label", for messages */
    size_t state_size; /* each node gets a zeroed coir_node_state of this size, unless it is 0 */

    /* Frees what the state owns. The node's handle is stale by then. It must not call the game's code. */
    void (*destroy)(coir_stage *stage, uint32_t index);

    /* Brings all nodes of the type up to date. It runs in every frame, drawn or not, after the cameras have moved. A type that
     * only follows where other nodes are `updates_last`. It must not call the game's code. */
    void (*update)(coir_stage *stage);
    bool updates_last;

    /* Adds the node to the draw list, and changes nothing that is simulated. A node that draws is anchored at its centre. */
    coir_draw_node_fn *draw;

    /* The part of its own space that it draws in, for culling. False means that it may draw anywhere. With no function, it
     * is the node's rectangle, unless that is COIR_NODE_IRREGULAR. Call coir_stage_edit when it changes. */
    bool (*bounds)(const coir_stage *stage, uint32_t index, coir_rect *bounds);

    /* For pointers, when the node is in a mask: the alpha that it draws at a point of its own space, from 0 to 1, without
     * the node's colour and opacity. It must not depend on the back end. With no function, that is 1 within its bounds. */
    float (*alpha_at)(const coir_stage *stage, uint32_t index, coir_vec2 point);

    /* The y in its parent's space by which a y-sort places it. With no function, that of its position. */
    float (*sort_y)(const coir_stage *stage, uint32_t index);

    /* It multiplies what other nodes drew. Those have their ancestors' colours already, so it does not take them again. */
    bool ignores_cascade;

    /* The calls for sprites take it, and set its image, its source and its flips. */
    bool is_sprite;

    /* For a replay's check: what the game has set in the state. Recordings store it, so no release may change it. If
     * the node's size is `measured`, as text is, the check leaves that out. */
    uint64_t (*hash)(const coir_stage *stage, uint32_t index);
    bool measured;

    /* A few words that tell this node from others of its type, such as a label's text. */
    void (*describe)(const coir_stage *stage, uint32_t index, char text[COIR_DESCRIPTION_SIZE]);

    /* The graphics context was lost, with all that the node had drawn into a texture. */
    void (*context_lost)(coir_stage *stage, uint32_t index);

    /* The node is about to be paused or resumed, perhaps in the middle of a frame. See coir_hold_count_time. */
    void (*before_hold)(coir_stage *stage, uint32_t index);
} coir_node_type;

/* A node's `kind` is the index of its type in the stage's list. The core's own are first, and have fixed indices, so
 * that the render walk can test for them inline. */
enum {
    COIR_NODE_GROUP,
    COIR_NODE_SCENE,
    COIR_NODE_LAYER,
    COIR_NODE_SPRITE,
    COIR_NODE_CANVAS,
    COIR_NODE_RECT,
    COIR_CORE_NODE_TYPES,
    COIR_MAX_NODE_TYPES = 64,
};

extern const coir_node_type coir_group_type, coir_scene_type, coir_layer_type, coir_sprite_type, coir_canvas_type,
    coir_rect_type;
