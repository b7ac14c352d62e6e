/* The anchored nodes of one director. */
#pragma once

#include "scene/stage.h"

#include <coir/anchor.h>
#include <coir/event.h>

typedef struct coir_anchor_record {
    coir_node node;
    coir_anchor_desc desc;
    uint32_t depth;
} coir_anchor_record;

typedef struct coir_anchor_module {
    coir_module module;
    coir_anchor_record *anchors; /* some may be of destroyed nodes */
    coir_node *by_node;          /* by a node's index: its handle, if it is anchored */
    uint32_t count, capacity, node_span, node_capacity;
    coir_listener before_draw, resize;
} coir_anchor_module;
