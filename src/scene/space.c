#include "scene/space.h"

#include "base/check.h"
#include "scene/appearance.h"
#include "scene/children.h"
#include "scene/layer.h"

/* From the space that the node's rectangle is in to its parent's. */
static coir_transform placement(const coir_stage *stage, uint32_t index)
{
    coir_transform local = stage->props[index].local;
    if (stage->props[index].kind == COIR_NODE_LAYER) {
        local.origin = coir_layer_position(stage, index, coir_camera_shift(stage, stage->links[index].parent));
    }
    return local;
}

bool coir_space_to(const coir_stage *stage, uint32_t index, uint32_t ancestor, coir_transform *transform)
{
    coir_transform result = {.x = {1, 0}, .y = {0, 1}};
    for (; index && index != ancestor; index = stage->links[index].parent) {
        if (coir_camera_of(stage, index)) {
            coir_transform view = coir_camera_transform(stage, index);
            result = coir_transform_combine(&view, &result);
        }
        coir_transform local = placement(stage, index);
        result = coir_transform_combine(&local, &result);
    }
    *transform = result;
    return index == ancestor;
}

coir_transform coir_space_of_rect(const coir_stage *stage, uint32_t index, uint32_t ancestor)
{
    coir_transform space, local = placement(stage, index);
    coir_space_to(stage, stage->links[index].parent, ancestor, &space);
    return coir_transform_combine(&space, &local);
}

static coir_transform placement_in_world(const coir_stage *stage, uint32_t index)
{
    return coir_space_of_rect(stage, index, 0);
}

static bool rect_contains(const coir_node_props *props, const coir_transform *to_world, coir_vec2 point)
{
    coir_vec2 own;
    return props->size.x > 0 && props->size.y > 0 && coir_transform_undo(to_world, point, &own) &&
           coir_rect_contains(coir_props_rect(props), own);
}

bool coir_space_clips(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    const coir_node_props *props = &stage->props[index];
    if (props->kind != COIR_NODE_CANVAS && !(props->flags & COIR_NODE_CLIPS)) {
        return false;
    }
    coir_transform to_world = placement_in_world(stage, index);
    bool upright = props->kind != COIR_NODE_CANVAS && to_world.x.y == 0 && to_world.y.x == 0;
    return upright ? !coir_rect_contains(coir_transform_bounds(&to_world, coir_props_rect(props)), point)
                   : !rect_contains(props, &to_world, point);
}

/* Whether the node and its ancestors let their children be seen at the point. */
static bool visible_at(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    for (bool escaped = false; index; index = stage->links[index].parent) {
        if ((stage->props[index].flags & COIR_NODE_HIDDEN) || coir_is_mask(stage, index)) {
            return false;
        }
        bool applies = !escaped || !stage->links[index].parent;
        if (applies && (coir_space_clips(stage, index, point) || !coir_mask_shows(stage, index, point))) {
            return false;
        }
        escaped |= coir_on_top_rank(stage, index) != 0;
    }
    return true;
}

/* That of the nearest node on top, from this one upwards. */
static uint64_t rank_in_front(const coir_stage *stage, uint32_t index)
{
    while (index && !coir_on_top_rank(stage, index)) {
        index = stage->links[index].parent;
    }
    return coir_on_top_rank(stage, index);
}

bool coir_space_behind(const coir_stage *stage, uint32_t a, uint32_t b)
{
    uint64_t first = stage->on_top.count ? rank_in_front(stage, a) : 0;
    uint64_t second = stage->on_top.count ? rank_in_front(stage, b) : 0;
    return first != second ? first < second : coir_children_behind(stage, a, b);
}

bool coir_space_contains(const coir_stage *stage, uint32_t index, coir_probe *probe)
{
    uint32_t parent = stage->links[index].parent;
    if (!probe->known || probe->parent != parent) {
        probe->known = true;
        probe->parent = parent;
        probe->visible_at = visible_at(stage, parent, probe->point);
        coir_space_to(stage, parent, 0, &probe->space);
    }

    const coir_node_props *props = &stage->props[index];
    bool plain = !(props->flags & (COIR_NODE_HAS_APPEARANCE | COIR_NODE_MAY_MASK));
    if (plain && (!probe->visible_at || (props->flags & COIR_NODE_HIDDEN))) {
        return false;
    }
    bool endless =
        (props->kind == COIR_NODE_SCENE || props->kind == COIR_NODE_LAYER) && props->size.x == 0 && props->size.y == 0;
    coir_transform local = placement(stage, index);
    coir_transform to_world = coir_transform_combine(&probe->space, &local);
    return (endless || rect_contains(props, &to_world, probe->point)) && (plain || visible_at(stage, index, probe->point));
}

/* Finds a node, and brings all that its place in the world depends on up to date. */
static coir_found find_in_world(coir_node node)
{
    coir_found found = coir_stage_find(node);
    for (uint32_t i = found.index; found.stage && found.stage->mid_frame && i; i = found.stage->links[i].parent) {
        coir_stage_apply_actions(found.stage, i);
    }
    return coir_space_arrange(found);
}

bool coir_node_contains(coir_node node, coir_vec2 point)
{
    COIR_API_CALL;
    coir_found found = find_in_world(node);
    return found.stage && coir_check_vec2("the point", point) &&
           coir_space_contains(found.stage, found.index, &(coir_probe){.point = point});
}

static bool space_in_world(coir_node node, coir_vec2 point, coir_transform *space)
{
    coir_found found = find_in_world(node);
    return found.stage && coir_check_vec2("the point", point) && coir_space_to(found.stage, found.index, 0, space);
}

coir_vec2 coir_node_to_world(coir_node node, coir_vec2 point)
{
    COIR_API_CALL;
    coir_transform space;
    return space_in_world(node, point, &space) ? coir_transform_point(&space, point) : (coir_vec2){0};
}

coir_vec2 coir_node_from_world(coir_node node, coir_vec2 point)
{
    COIR_API_CALL;
    coir_transform space;
    coir_vec2 own = {0};
    if (space_in_world(node, point, &space) && !coir_transform_undo(&space, point, &own)) {
        coir_fail(COIR_ERROR_STATE, "no point of the node is there, because it or an ancestor has a scale of zero");
    }
    return own;
}

static coir_rect bounds(coir_found found, coir_transform (*transform_of)(const coir_stage *stage, uint32_t index))
{
    if (!found.stage) {
        return (coir_rect){0};
    }
    coir_transform transform = transform_of(found.stage, found.index);
    return coir_transform_bounds(&transform, coir_props_rect(&found.stage->props[found.index]));
}

coir_rect coir_node_bounds(coir_node node)
{
    COIR_API_CALL;
    return bounds(coir_space_arrange_local(coir_stage_catch_up(coir_stage_find(node))), placement);
}

coir_rect coir_node_world_bounds(coir_node node)
{
    COIR_API_CALL;
    return bounds(find_in_world(node), placement_in_world);
}
