/* Creating nodes. The public calls that destroy them are in life.c too. */
#pragma once

#include "scene/stage.h"

/* A new node on its parent's clock, or a root on the game's if `parent.index` is 0. Its state, if its type has one, is
 * zeroed. A null `parent.stage` fails, and keeps the caller's error. */
coir_found coir_stage_create_node(coir_found parent, const coir_node_type *type);

/* The handle of what coir_stage_create_node gave: null if it failed. */
static inline coir_node coir_found_handle(coir_found found)
{
    return found.stage ? coir_stage_handle(found.stage, found.index) : (coir_node){0};
}
