/* Lets a module attach something to nodes of any type, and follow them through the tree, as physics does with bodies.
 *
 * It sets COIR_NODE_TRACKED on those nodes and on their ancestors. Only `run_callbacks` may call back. */
#pragma once

#include "base/transform.h"

#include <stdint.h>

/* Takes the lines of a debug drawing, in the world. */
typedef struct coir_line_sink coir_line_sink;
struct coir_line_sink {
    void (*add)(coir_line_sink *sink, coir_vec2 from, coir_vec2 to, coir_color color);
};

typedef struct coir_stage_tracker coir_stage_tracker;
struct coir_stage_tracker {
    /* The props of a tracked node may be about to change. */
    void (*before_edit)(coir_stage_tracker *tracker, uint32_t index);

    /* A tracked node may have a new parent, have been paused or resumed, or be about to be destroyed. */
    void (*tree_changed)(coir_stage_tracker *tracker, uint32_t root);

    /* After any change to the tree, before its hooks. Nodes that are being destroyed still work. */
    void (*run_callbacks)(coir_stage_tracker *tracker);

    /* A tracked node's handle is about to go stale. */
    void (*destroyed)(coir_stage_tracker *tracker, uint32_t index);

    /* It changes nothing. */
    void (*draw_debug)(const coir_stage_tracker *tracker, coir_line_sink *sink);

    /* Takes a point from a tracked node's space to its parent's, as the node would be drawn if a frame ended now. */
    coir_vec2 (*drawn_point)(const coir_stage_tracker *tracker, uint32_t index, coir_vec2 point);
};
