/* The public calls that shape the tree and search it. */
#include "base/check.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "scene/children.h"
#include "scene/hold.h"
#include "scene/layer.h"

#include <string.h>

static bool is_under(const coir_stage *stage, uint32_t index, uint32_t ancestor)
{
    /* A node with no children is no node's ancestor, which keeps the building of a deep tree linear. */
    if (stage->child_lists[stage->props[ancestor].child_list].count == 0) {
        return index == ancestor;
    }
    while (index && index != ancestor) {
        index = stage->links[index].parent;
    }
    return index != 0;
}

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
    if (is_under(stage, parent.index, node.index)) {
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

bool coir_node_set_name(coir_node node, const char *name)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("the name", name)) {
        return false;
    }
    coir_extra *extra = coir_stage_need_extra(found.stage, found.index);
    char *copy = extra ? coir_string_copy(name) : NULL;
    if (copy) {
        coir_free(extra->name);
        extra->name = copy;
    }
    return copy != NULL;
}

const char *coir_node_name(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    const char *name = found.stage ? coir_stage_extra(found.stage, found.index)->name : NULL;
    return name ? name : "";
}

static uint32_t search(coir_stage *stage, uint32_t root, const char *name, bool descend)
{
    for (uint32_t i = coir_children_first(stage, root); i; i = coir_children_walk(stage, root, i, descend)) {
        const char *own = coir_stage_extra(stage, i)->name;
        if (own && strcmp(own, name) == 0) {
            return i;
        }
    }
    return 0;
}

coir_node coir_node_find(coir_node node, const char *name)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("the name", name)) {
        return (coir_node){0};
    }
    uint32_t child = search(found.stage, found.index, name, false);
    child = child ? child : search(found.stage, found.index, name, true);
    coir_lookup_note("node", name, child != 0);
    return coir_stage_handle(found.stage, child);
}
