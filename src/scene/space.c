#include "scene/space.h"

#include "base/check.h"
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

/* Whether the node and its ancestors let their children be seen at the point. */
static bool visible_at(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    for (; index; index = stage->links[index].parent) {
        const coir_node_props *props = &stage->props[index];
        if (props->flags & COIR_NODE_HIDDEN) {
            return false;
        }
        if (props->kind == COIR_NODE_CANVAS || (props->flags & COIR_NODE_CLIPS)) {
            coir_transform to_world = placement_in_world(stage, index);
            bool inside = props->kind == COIR_NODE_CANVAS
                              ? rect_contains(props, &to_world, point)
                              : coir_rect_contains(coir_transform_bounds(&to_world, coir_props_rect(props)), point);
            if (!inside) {
                return false;
            }
        }
    }
    return true;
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
    if (!probe->visible_at || (props->flags & COIR_NODE_HIDDEN)) {
        return false;
    }
    if ((props->kind == COIR_NODE_SCENE || props->kind == COIR_NODE_LAYER) && props->size.x == 0 && props->size.y == 0) {
        return true;
    }
    coir_transform local = placement(stage, index);
    coir_transform to_world = coir_transform_combine(&probe->space, &local);
    return rect_contains(props, &to_world, probe->point);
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
