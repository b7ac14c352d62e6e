/* Turns the stage's list of dirty nodes into paths that the render walk can follow down the tree.
 *
 * A key names a child that is dirty, has been removed, or has something dirty under it. The keys are sorted, so each
 * parent has one range of them, in drawing order. */
#pragma once

#include "scene/stage.h"

/* Before each draw. It returns false if so much has changed that it is quicker to draw everything, with no cache. */
bool coir_dirty_collect(coir_stage *stage);

static inline uint64_t coir_dirty_key(uint32_t child_list, uint32_t slot)
{
    return (uint64_t)child_list << 32 | slot;
}

static inline uint32_t coir_dirty_slot(uint64_t key)
{
    return (uint32_t)key;
}

/* With no room, every node counts as dirty. */
static inline void coir_dirty_add_key(coir_stage *stage, uint32_t child_list, uint32_t slot)
{
    if (stage->key_count < 2 * stage->dirty_limit) {
        stage->keys[stage->key_count++] = coir_dirty_key(child_list, slot);
    } else {
        stage->dirty_count = stage->dirty_limit;
    }
}
