#include "scene/bounds.h"

#include "scene/appearance.h"
#include "scene/culling_grid.h"
#include "scene/layer.h"

#include <float.h>

static const coir_bounds nothing = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}, false};
static const coir_bounds anywhere = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}, true};

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline void widen(coir_bounds *bounds, const coir_bounds *more)
{
    bounds->low = (coir_vec2){lesser(bounds->low.x, more->low.x), lesser(bounds->low.y, more->low.y)};
    bounds->high = (coir_vec2){greater(bounds->high.x, more->high.x), greater(bounds->high.y, more->high.y)};
    bounds->unbounded |= more->unbounded;
}

static bool contains(const coir_bounds *outer, const coir_bounds *inner)
{
    return outer->low.x <= inner->low.x && outer->low.y <= inner->low.y && outer->high.x >= inner->high.x &&
           outer->high.y >= inner->high.y && (outer->unbounded || !inner->unbounded);
}

static inline coir_bounds transform(const coir_bounds *bounds, const coir_transform *by)
{
    if (coir_bounds_empty(bounds)) {
        return *bounds;
    }
    coir_vec2 half = {(bounds->high.x - bounds->low.x) / 2, (bounds->high.y - bounds->low.y) / 2};
    coir_vec2 middle = coir_transform_point(by, (coir_vec2){bounds->low.x + half.x, bounds->low.y + half.y});
    float across = fabsf(by->x.x) * half.x + fabsf(by->y.x) * half.y;
    float up = fabsf(by->x.y) * half.x + fabsf(by->y.y) * half.y;

    /* Negated so that NaN counts too. */
    if (!(fabsf(middle.x) + fabsf(middle.y) + across + up < 1e30F)) {
        return anywhere;
    }
    return (coir_bounds){{middle.x - across, middle.y - up}, {middle.x + across, middle.y + up}, bounds->unbounded};
}

coir_bounds coir_bounds_transform(const coir_bounds *bounds, const coir_transform *by)
{
    return transform(bounds, by);
}

bool coir_bounds_in_view(const coir_bounds *bounds, const coir_transform *space, coir_box view)
{
    /* Snapping moves a node by up to half a pixel for each ancestor, and a smoothed edge reaches a little further. */
    const float margin = 32;
    coir_bounds box = transform(bounds, space);
    return box.unbounded || (box.low.x < (float)view.right + margin && box.high.x > (float)view.left - margin &&
                             box.low.y < (float)view.bottom + margin && box.high.y > (float)view.top - margin);
}

/* A canvas draws its children in a pass of its own. */
static inline bool shows_children(const coir_node_props *props)
{
    return props->child_list && props->kind != COIR_NODE_CANVAS && !coir_props_invisible(props);
}

static inline bool needs_refresh(const coir_stage *stage, uint32_t index)
{
    return shows_children(&stage->props[index]) && coir_draw_cache_of(stage, index)->epoch != stage->full_invalidations;
}

static coir_bounds with_effects(coir_bounds bounds, const coir_appearance *appearance)
{
    float reach = coir_effects_reach(appearance);
    if (reach == INFINITY) {
        return anywhere;
    }
    if (!coir_bounds_empty(&bounds)) {
        bounds.low = (coir_vec2){bounds.low.x - reach, bounds.low.y - reach};
        bounds.high = (coir_vec2){bounds.high.x + reach, bounds.high.y + reach};
    }
    return bounds;
}

/* The bounds of its children are valid. */
static inline coir_bounds bounds_of(const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    if (coir_props_invisible(props)) {
        return nothing;
    }
    if (coir_layer_moves_by_itself(stage, index)) {
        return anywhere;
    }

    coir_bounds bounds = nothing;
    coir_rect own;
    if (coir_stage_type(stage, index)->draw) {
        bounds = coir_stage_bounds(stage, index, &own)
                     ? (coir_bounds){{own.x, own.y}, {own.x + own.width, own.y + own.height}, false}
                     : anywhere;
    }
    if (shows_children(props)) {
        widen(&bounds, &coir_draw_cache_of(stage, index)->bounds);
    }
    if (props->flags & COIR_NODE_HAS_APPEARANCE) {
        bounds = with_effects(bounds, coir_appearance_of(stage, index));
    }
    return transform(&bounds, &props->local);
}

static void begin_refresh(const coir_stage *stage, uint32_t parent)
{
    coir_draw_cache *cache = coir_draw_cache_of(stage, parent);
    if (cache->epoch != stage->full_invalidations) {
        coir_culling_grid_forget(cache->grid);
    }
    cache->bounds = nothing;
    cache->bounds_updates = 0;
    cache->epoch = stage->full_invalidations;
}

/* It finds its way back up by the links, so it needs no stack. */
static void recompute(const coir_stage *stage, uint32_t root)
{
    begin_refresh(stage, root);
    for (uint32_t parent = root, slot = 0;;) {
        const coir_child_list *child_list = &stage->child_lists[stage->props[parent].child_list];
        coir_bounds bounds = coir_draw_cache_of(stage, parent)->bounds;
        for (; slot < child_list->end && !needs_refresh(stage, child_list->children[slot].node); slot++) {
            coir_bounds more = bounds_of(stage, child_list->children[slot].node);
            widen(&bounds, &more);
        }
        coir_draw_cache_of(stage, parent)->bounds = bounds;

        if (slot < child_list->end) {
            parent = child_list->children[slot].node;
            slot = 0;
            begin_refresh(stage, parent);
        } else if (parent != root) {
            slot = stage->child_indices[parent];
            parent = stage->links[parent].parent;
        } else {
            return;
        }
    }
}

void coir_bounds_refresh(coir_stage *stage, uint32_t root)
{
    if (stage->props[root].child_list && coir_draw_cache_of(stage, root)->epoch != stage->full_invalidations) {
        recompute(stage, root);
    }
}

coir_bounds coir_bounds_of_node(coir_stage *stage, uint32_t index)
{
    if (needs_refresh(stage, index)) {
        recompute(stage, index);
    }
    return bounds_of(stage, index);
}

bool coir_bounds_update(coir_stage *stage, uint32_t child)
{
    uint32_t parent = stage->links[child].parent;
    coir_draw_cache *cache = coir_draw_cache_of(stage, parent);
    if (cache->epoch != stage->full_invalidations) {
        return false;
    }

    coir_bounds bounds = coir_bounds_of_node(stage, child);
    coir_culling_grid_update(cache->grid, stage->child_indices[child], &bounds);
    if (++cache->bounds_updates > 16 + stage->child_lists[stage->props[parent].child_list].end) {
        recompute(stage, parent);
        return true;
    }
    if (contains(&cache->bounds, &bounds)) {
        return false;
    }
    widen(&cache->bounds, &bounds);
    return true;
}
