/* The public calls that shape the tree. */
#include "base/check.h"
#include "scene/children.h"
#include "scene/hold.h"
#include "scene/layer.h"

static bool check_not_destroying(coir_found node)
{
    return !(node.stage->links[node.index].flags & COIR_LINK_DESTROYING) ||
           coir_fail(COIR_ERROR_STATE, "the node is being destroyed");
}

static bool check_move(coir_found node, coir_found parent)
{
    const coir_stage *stage = node.stage;
    const coir_node_props *props = &stage->props[node.index];
    if (parent.stage != stage) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the parent belongs to another director");
    }
    if (props->kind == COIR_NODE_SCENE) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a scene cannot have a parent");
    }
    if (!check_not_destroying(node)) {
        return false;
    }
    if (coir_children_is_under(stage, parent.index, node.index)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the parent is the node or is under it, which would make a cycle");
    }
    if (!coir_layer_clock_fits(stage, node.index, parent.index)) {
        return coir_fail(COIR_ERROR_STATE, "the parent is on another scheduler, and a node keeps its own for life");
    }
    return true;
}

bool coir_node_set_parent(coir_node node, coir_node parent)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_found above = found.stage ? coir_stage_find(parent) : found;
    if (!above.stage || !check_move(found, above) || !coir_children_reserve(above.stage, above.index)) {
        return false;
    }

    coir_stage *stage = above.stage;
    coir_stage_before_move(stage, found.index, above.index);
    coir_children_remove(stage, found.index);
    coir_children_add(stage, above.index, found.index);
    coir_hold_refresh(stage, found.index);
    coir_hold_run_callbacks(stage);
    return true;
}

bool coir_node_detach(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !check_not_destroying(found)) {
        return false;
    }
    coir_stage_before_move(found.stage, found.index, 0);
    coir_children_remove(found.stage, found.index);
    coir_hold_refresh(found.stage, found.index);
    coir_hold_run_callbacks(found.stage);
    return true;
}

coir_node coir_node_parent(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? coir_stage_handle(found.stage, found.stage->links[found.index].parent) : (coir_node){0};
}

coir_node coir_node_first_child(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? coir_stage_handle(found.stage, coir_children_first(found.stage, found.index)) : (coir_node){0};
}

coir_node coir_node_next_sibling(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? coir_stage_handle(found.stage, coir_children_next(found.stage, found.index)) : (coir_node){0};
}

int coir_node_child_count(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? (int)found.stage->child_lists[found.stage->props[found.index].child_list].count : 0;
}

int coir_node_children(coir_node node, coir_node *children, int capacity)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("`children`", children || capacity <= 0)) {
        return 0;
    }
    int count = 0;
    for (uint32_t i = coir_children_first(found.stage, found.index); i && count < capacity;
         i = coir_children_next(found.stage, i)) {
        children[count++] = coir_stage_handle(found.stage, i);
    }
    return count;
}

bool coir_node_set_z(coir_node node, int z)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_stage *stage = found.stage;
    if (!stage) {
        return false;
    }

    coir_link *link = &stage->links[found.index];
    uint32_t parent = link->parent;
    if (!parent || link->z == z) {
        link->z = z;
        return true;
    }
    if (!coir_children_reserve(stage, parent)) {
        return false;
    }
    coir_children_set_z(stage, found.index, z);
    return true;
}

int coir_node_z(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? found.stage->links[found.index].z : 0;
}
