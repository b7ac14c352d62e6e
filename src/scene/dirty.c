#include "scene/dirty.h"

#include "base/float4.h"
#include "base/memory.h"
#include "base/sort.h"
#include "scene/bounds.h"

enum {
    LOOK_AHEAD = 8,
    LIMIT_STEP = 256,      /* so that a steady frame does not grow the arrays */
    NODES_PER_CHANGE = 16, /* following one change costs about as much as drawing this many sprites */
};

static bool overflowed(const coir_stage *stage)
{
    return stage->dirty_count == stage->dirty_limit;
}

/* Returns whether the parent was on no path yet. */
static bool put_on_path(const coir_stage *stage, uint32_t parent)
{
    coir_draw_cache *cache = coir_draw_cache_of(stage, parent);
    bool is_new = cache->children_dirty_in != stage->draw_count;
    cache->children_dirty_in = stage->draw_count;
    return is_new;
}

/* Goes up until it meets another path, and the bounds have stopped changing. */
static void mark_path(coir_stage *stage, uint32_t index)
{
    bool needs_key = true, bounds_changed = true;
    for (; stage->links[index].parent && (needs_key || bounds_changed); index = stage->links[index].parent) {
        uint32_t parent = stage->links[index].parent;
        if (needs_key) {
            coir_dirty_add_key(stage, stage->props[parent].child_list, stage->child_indices[index]);
        }
        needs_key = put_on_path(stage, parent);
        bounds_changed = bounds_changed && coir_bounds_update(stage, index);
    }
}

static void mark_paths(coir_stage *stage)
{
    /* The keys so far are those of removed children. */
    for (uint32_t i = 0, removed = stage->key_count; i < removed; i++) {
        uint32_t parent = stage->child_lists[stage->keys[i] >> 32].parent;
        if (parent && coir_pool_alive(&stage->pool, parent) && put_on_path(stage, parent)) {
            mark_path(stage, parent);
        }
    }
    for (uint32_t i = 0; i < stage->dirty_count && !overflowed(stage); i++) {
        if (i + LOOK_AHEAD < stage->dirty_count) {
            coir_prefetch(&stage->props[stage->dirty[i + LOOK_AHEAD]]);
            coir_prefetch(&stage->links[stage->dirty[i + LOOK_AHEAD]]);
            coir_prefetch(&stage->child_indices[stage->dirty[i + LOOK_AHEAD]]);
        }
        uint32_t index = stage->dirty[i];
        if ((i > 0 && index == stage->dirty[i - 1]) || !coir_pool_alive(&stage->pool, index)) {
            continue;
        }
        if (stage->props[index].child_list) {
            coir_draw_cache_of(stage, index)->itself_dirty_in = stage->draw_count;
        }
        mark_path(stage, index);
    }
}

static uint64_t value_of(const void *key)
{
    return *(const uint64_t *)key;
}

static void share_out_keys(const coir_stage *stage)
{
    coir_sort_by_key(stage->keys, stage->key_count, sizeof *stage->keys, stage->keys + stage->key_count, value_of);
    for (uint32_t i = 0; i < stage->key_count; i++) {
        coir_draw_cache *cache = &stage->draw_caches[stage->keys[i] >> 32];
        if (i == 0 || stage->keys[i] >> 32 != stage->keys[i - 1] >> 32) {
            cache->first_key = i;
        }
        cache->end_key = i + 1;
    }
}

/* The walk will rewrite these quads. Here their cache misses overlap, and there they would come one by one. */
static void prefetch_quads(const coir_stage *stage)
{
    const coir_draw_list *list = &stage->graphics->list;
    for (uint32_t i = 0; i < stage->key_count; i++) {
        const coir_child_list *child_list = &stage->child_lists[stage->keys[i] >> 32];
        uint32_t slot = coir_dirty_slot(stage->keys[i]);
        if (slot < child_list->recorded && child_list->children[slot].first_quad < list->quad_count) {
            const coir_quad *quad = &list->quads[child_list->children[slot].first_quad];
            coir_prefetch(&quad->corner);
            coir_prefetch(&quad->style);
        }
    }
}

/* With no memory, the list only overflows sooner. */
static void fit_limit(coir_stage *stage)
{
    uint32_t quads = stage->graphics->list.quad_count;
    uint32_t changes = (stage->node_count > quads ? stage->node_count : quads) / NODES_PER_CHANGE;
    uint32_t limit = (changes / LIMIT_STEP + 1) * LIMIT_STEP;

    /* There may be two keys for each change, and sorting them needs as much room again. */
    if (COIR_RESERVE(stage->dirty, stage->dirty_capacity, limit) &&
        COIR_RESERVE(stage->keys, stage->key_capacity, 4 * (size_t)limit)) {
        stage->dirty_limit = limit;
    }
}

bool coir_dirty_collect(coir_stage *stage)
{
    stage->draw_count++;
    if (!overflowed(stage)) {
        mark_paths(stage);
    }
    bool few = !overflowed(stage);
    if (few) {
        share_out_keys(stage);
        prefetch_quads(stage);
    } else {
        stage->full_invalidations++;
    }
    stage->dirty_count = stage->key_count = 0;
    fit_limit(stage);
    return few;
}
