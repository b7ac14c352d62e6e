#include "debug/tree_walk.h"

#include "scene/children.h"

/* The first from this place on among the parent's children. */
static uint32_t child_from(const coir_stage *stage, const coir_child_list *list, uint32_t place)
{
    for (; place < list->end; place++) {
        uint32_t node = list->children[place].node;
        if (node && !coir_link_has(stage, node, COIR_LINK_PART)) {
            return node;
        }
    }
    return 0;
}

uint32_t coir_tree_first_child(coir_stage *stage, uint32_t index)
{
    const coir_child_list *list = stage->props[index].child_list ? coir_children_sorted(stage, index) : NULL;
    return list ? child_from(stage, list, list->first) : 0;
}

static bool is_stacked(const coir_tree_walk *walk, uint32_t index)
{
    for (uint32_t i = 0; walk->stage->props[index].kind == COIR_NODE_SCENE && i < walk->scenes->depth; i++) {
        if (walk->scenes->stack[i].id == coir_stage_handle(walk->stage, index).id) {
            return true;
        }
    }
    return false;
}

static uint32_t next_root(coir_tree_walk *walk)
{
    const coir_stage *stage = walk->stage;
    while (walk->stacked < walk->scenes->depth) {
        coir_found scene = coir_stage_find_silently(walk->scenes->stack[walk->scenes->depth - ++walk->stacked]);
        if (scene.stage) {
            return scene.index;
        }
    }
    while (++walk->loose < stage->pool.end) {
        if (!stage->links[walk->loose].parent && coir_pool_alive(&stage->pool, walk->loose) &&
            !is_stacked(walk, walk->loose)) {
            return walk->loose;
        }
    }
    return 0;
}

coir_tree_walk coir_tree_walk_all(coir_director *director)
{
    coir_tree_walk walk = {.stage = &director->stage, .scenes = &director->scenes};
    walk.index = next_root(&walk);
    return walk;
}

void coir_tree_walk_next(coir_tree_walk *walk, bool descend)
{
    coir_stage *stage = walk->stage;
    uint32_t next = descend ? coir_tree_first_child(stage, walk->index) : 0;
    walk->depth += next != 0;
    while (!next && walk->depth > 0) {
        uint32_t parent = stage->links[walk->index].parent;
        next =
            child_from(stage, &stage->child_lists[stage->props[parent].child_list], stage->child_indices[walk->index] + 1);
        if (!next) {
            walk->index = parent;
            walk->depth--;
        }
    }
    walk->index = next || !walk->scenes ? next : next_root(walk);
}
