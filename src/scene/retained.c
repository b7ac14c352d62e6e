#include "scene/retained.h"

#include "scene/bounds.h"
#include "scene/children.h"
#include "scene/culling_grid.h"
#include "scene/dirty.h"
#include "scene/scroll.h"

enum {
    RETRY_FRAMES = 32 /* a parent whose order changes in every frame is recorded this often, in case that would now pay */
};

static coir_child_list *child_list_of(const coir_render_walk *walk, const coir_walk_level *level)
{
    return &walk->stage->child_lists[walk->stage->props[level->node].child_list];
}

coir_walk_mode coir_retained_begin(coir_render_walk *walk, uint32_t root)
{
    coir_stage *stage = walk->stage;
    if (!walk->uses_caches || !stage->props[root].child_list) {
        return COIR_WALK_STREAM;
    }
    coir_bounds_refresh(stage, root);
    coir_draw_cache *cache = coir_draw_cache_of(stage, root);
    bool in_last_list = cache->root_in + 1 == stage->draw_count;
    cache->root_in = stage->draw_count;

    bool resumes = walk->graphics->list.resumes && walk->graphics->invalidations == walk->invalidations;
    return in_last_list && resumes ? COIR_WALK_RESUME : COIR_WALK_RECORD;
}

/* ---- Where the last list has a level's quads ---- */

/* Whether the parent is drawn before this child, which may be the end. */
static bool is_in_front(const coir_walk_level *level, const coir_child *child)
{
    return child == level->end || child->z >= 0;
}

/* The first quad of what comes next, when the walk is at `child` and the parent has been `drawn` or not. */
static uint32_t old_position(const coir_walk_level *level, const coir_child *child, bool drawn)
{
    if (child == level->recorded_end) {
        return drawn || level->cache->own_first > level->recorded_quads ? level->recorded_quads : level->cache->own_first;
    }
    return !drawn && is_in_front(level, child) ? level->cache->own_first : child->first_quad;
}

/* ---- Entering ---- */

static bool inherits_the_same(const coir_inherited *before, const coir_walk_level *level)
{
    return coir_level_has_only_moved(before, level) && before->space.origin.x == level->space.origin.x &&
           before->space.origin.y == level->space.origin.y && coir_boxes_equal(before->view, level->view) &&
           before->scroll == level->scroll;
}

/* Whether most of its quads belong to children that are still in their slots. */
static bool is_mostly_in_order(const coir_draw_cache *cache, const coir_child_list *child_list)
{
    return cache->state == COIR_CACHE_RECORDED && !cache->uses_grid &&
           child_list->recorded_quads - cache->first >= (cache->end - cache->first) / 2;
}

/* Recording costs a little more than streaming, and pays only if the next frame can resume it. */
static coir_walk_mode choose_mode(coir_render_walk *walk, coir_walk_mode above, coir_walk_level *level)
{
    coir_draw_cache *cache = level->cache;
    const coir_child_list *child_list = child_list_of(walk, level);
    if (above != COIR_WALK_RESUME || cache->state == COIR_CACHE_EMPTY) {
        cache->scrolls = false;
        return above == COIR_WALK_STREAM ? COIR_WALK_STREAM : COIR_WALK_RECORD;
    }
    if (child_list->reordered && !is_mostly_in_order(cache, child_list)) {
        cache->scrolls = false;
        return walk->stage->draw_count % RETRY_FRAMES == 0 ? COIR_WALK_RECORD : COIR_WALK_STREAM;
    }

    coir_scroll_try(walk, level);
    if (!inherits_the_same(&cache->inherited, level)) {
        return cache->scrolls ? COIR_WALK_RECORD : COIR_WALK_STREAM;
    }
    return cache->state == COIR_CACHE_RECORDED ? COIR_WALK_RESUME : COIR_WALK_RECORD;
}

static void use_near(coir_walk_level *level)
{
    level->begin = level->next = level->cache->grid->near;
    level->recorded_end = level->end = level->begin + level->cache->grid->near_count;
}

/* Brings the copies in the grid's `near` up to date, and makes the keys name them. False if there is no memory. */
static bool resume_near(const coir_render_walk *walk, coir_walk_level *level)
{
    coir_stage *stage = walk->stage;
    const coir_child_list *child_list = child_list_of(walk, level);
    coir_culling_grid *grid = level->cache->grid;
    bool draws = !level->drawn;
    level->recorded_quads = level->cache->end;
    use_near(level);

    uint32_t end_key = level->next_key;
    for (uint32_t i = level->next_key; i < level->end_key; i++) {
        uint32_t slot = coir_dirty_slot(stage->keys[i]);
        if (slot >= child_list->end) {
            continue;
        }
        coir_child child = child_list->children[slot];
        uint32_t at = coir_children_search(grid->near, grid->near_count, &child);
        if (at < grid->near_count && grid->near[at].add_order == child.add_order && grid->near[at].z == child.z) {
            grid->near[at].node = child.node;
        } else {
            coir_bounds bounds = coir_bounds_of_node(stage, child.node);
            if (!coir_bounds_in_view(&bounds, &level->space, level->view)) {
                continue;
            }
            child.first_quad = old_position(level, &grid->near[at], !draws || child.z >= 0);
            coir_retained_forget(stage, child.node);
            if (!coir_culling_grid_insert(grid, at, child)) {
                return false;
            }
            use_near(level);
        }
        stage->keys[end_key++] = at;
    }
    level->end_key = end_key;
    return true;
}

static bool resume(const coir_render_walk *walk, coir_walk_level *level)
{
    coir_draw_cache *cache = level->cache;
    if (cache->children_dirty_in == walk->stage->draw_count) {
        level->next_key = cache->first_key;
        level->end_key = cache->end_key;
    }
    if (cache->uses_grid) {
        return resume_near(walk, level);
    }
    const coir_child_list *child_list = child_list_of(walk, level);
    if (child_list->reordered) {
        /* The parent's own quads may be among those that have moved. */
        cache->itself_dirty_in = walk->stage->draw_count;
    }
    level->recorded_end = level->begin + child_list->recorded;
    level->recorded_quads = child_list->recorded_quads;

    /* The children before the first may have been removed since the last list, and still have quads in it. */
    uint32_t first = child_list->first < child_list->recorded ? child_list->first : child_list->recorded;
    uint32_t first_dirty = level->next_key < level->end_key ? coir_dirty_slot(walk->stage->keys[level->next_key]) : first;
    level->next = level->begin + (first_dirty < first ? first_dirty : first);
    return true;
}

static void take_all_children(coir_walk_level *level, const coir_child_list *child_list)
{
    level->begin = child_list->children;
    level->next = level->begin + child_list->first;
    level->end = level->begin + child_list->end;
}

void coir_retained_enter(coir_render_walk *walk, coir_walk_mode above, coir_walk_level *level)
{
    coir_stage *stage = walk->stage;
    coir_child_list *child_list = child_list_of(walk, level);
    coir_draw_cache *cache = coir_draw_cache_of(stage, level->node);
    if (!coir_bounds_in_view(&cache->bounds, &level->space, level->view)) {
        cache->state = COIR_CACHE_EMPTY;
        level->next = level->end;
        return;
    }

    level->cache = cache;
    take_all_children(level, child_list);
    level->mode = choose_mode(walk, above, level);
    if (level->mode == COIR_WALK_RESUME && !resume(walk, level)) {
        level->mode = COIR_WALK_RECORD;
        take_all_children(level, child_list);
    }
    if (level->mode != COIR_WALK_RESUME) {
        cache->uses_grid = coir_culling_grid_query(stage, level->node, &level->space, level->view);
        if (cache->uses_grid) {
            use_near(level);
        }
    }

    child_list->reordered = false;
    child_list->shifted = 0;
    cache->state = level->mode == COIR_WALK_STREAM ? COIR_CACHE_STREAMED : COIR_CACHE_RECORDED;
    cache->inherited = (coir_inherited){level->space,  level->clip, level->view,   level->opacity,
                                        level->scroll, level->snap, level->target, level->cascade};
    cache->first = walk->graphics->list.quad_count;
    level->size_before = coir_list_size(&walk->graphics->list);
}

void coir_retained_leave(const coir_render_walk *walk, const coir_walk_level *level)
{
    coir_child_list *child_list = child_list_of(walk, level);
    child_list->recorded = child_list->end;
    child_list->recorded_quads = level->cache->end = walk->graphics->list.quad_count;
    level->cache->size = coir_list_size(&walk->graphics->list) - level->size_before;
}

/* ---- Skipping ---- */

static coir_child *next_dirty_child(const coir_stage *stage, coir_walk_level *level)
{
    for (; level->next_key < level->end_key; level->next_key++) {
        uint32_t slot = coir_dirty_slot(stage->keys[level->next_key]);
        if (slot >= (size_t)(level->recorded_end - level->begin)) {
            break;
        }
        if (slot >= (size_t)(level->next - level->begin)) {
            /* A child whose z has changed is dirty, and may come after those that it has shifted. */
            coir_child *child = level->begin + slot;
            while (child->first_quad == COIR_CHILD_SHIFTED) {
                child--;
            }
            return child;
        }
    }
    return level->recorded_end;
}

/* What was just drawn has outgrown its place, and reached `excess` quads past it. */
static void leave_room(coir_draw_list *list, const coir_walk_level *level, uint32_t excess)
{
    bool follows_child = level->next != level->begin && level->next[-1].node;
    uint32_t size = list->quad_count - (follows_child ? level->next[-1].first_quad : level->cache->first);
    if (size > 1) {
        coir_list_pad(list, 4 + (size / 256 < excess ? size / 4 : 64 * excess));
    }
}

static void skip_clean_children(coir_render_walk *walk, coir_walk_level *level)
{
    coir_draw_list *list = &walk->graphics->list;
    coir_child *target = next_dirty_child(walk->stage, level);

    /* The parent's own quads are kept too, if they are clean and lie on the way. */
    bool drawn = level->drawn;
    bool passes_parent = target == level->end || (target != level->recorded_end && target->z >= 0) ||
                         (target != level->next && target[-1].z >= 0);
    if (!drawn && passes_parent && level->cache->itself_dirty_in != walk->stage->draw_count) {
        drawn = true;
    } else if (!drawn && passes_parent) {
        target = level->next + coir_children_search(level->next, (uint32_t)(target - level->next), &(coir_child){0});
    }

    uint32_t from = old_position(level, level->next, level->drawn);
    bool skips = target != level->next || drawn != level->drawn;
    bool overwritten = list->quad_count > from;
    if (overwritten && (skips || target != level->recorded_end)) {
        leave_room(list, level, list->quad_count - from);
    }
    if (!overwritten && coir_list_resume(list, from, old_position(level, target, drawn))) {
        level->next = target;
        level->drawn = drawn;
    } else if (skips) {
        level->mode = COIR_WALK_RECORD;
    }
    if (level->next == level->recorded_end) {
        level->mode = COIR_WALK_RECORD;
    }
}

void coir_retained_skip(coir_render_walk *walk, coir_walk_level *level)
{
    if (!coir_retained_is_shifted(level, level->next)) {
        skip_clean_children(walk, level);
    }
    if (coir_retained_is_shifted(level, level->next) ||
        (level->next != level->end && coir_retained_is_shifted(level, level->next + 1))) {
        coir_retained_forget(walk->stage, level->next->node);
    }
}
