#include "scene/life.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/appearance.h"
#include "scene/children.h"
#include "scene/hold.h"
#include "scene/layer.h"
#include "scene/names.h"
#include "scheduler/engine.h"

static bool reserve_node(coir_stage *stage, uint32_t parent)
{
    if (stage->closing) {
        return coir_fail(COIR_ERROR_STATE, "no node can be created, because the director is being destroyed");
    }
    return coir_stage_reserve(stage, coir_pool_span(&stage->pool)) && (!parent || coir_children_reserve(stage, parent));
}

coir_found coir_stage_create_node(coir_found parent, const coir_node_type *type)
{
    coir_stage *stage = parent.stage;
    uint8_t kind = 0;
    if (!stage || !reserve_node(stage, parent.index) || !coir_stage_kind_for(stage, type, &kind)) {
        return (coir_found){0};
    }
    coir_node_state *state = type->state_size > 0 && coir_stage_reserve_extra(stage) ? coir_alloc(type->state_size) : NULL;
    uint32_t index = state || type->state_size == 0 ? coir_pool_take(&stage->pool, "nodes") : 0;
    if (!index) {
        coir_free(state);
        return (coir_found){0};
    }

    float anchor = type->draw ? 0.5F : 0;
    stage->props[index] = (coir_node_props){
        .local = {.x = {1, 0}, .y = {0, 1}},
        .anchor = {anchor, anchor},
        .color = {255, 255, 255, 255},
        .opacity = 1,
        .kind = kind,
    };
    stage->poses[index] = (coir_node_pose){.scale = {1, 1}};
    const coir_link *above = &stage->links[parent.index];
    stage->links[index] = (coir_link){.clock = above->clock,
                                      .flags = above->flags & (COIR_LINK_RUNNING | COIR_LINK_STOPPED | COIR_LINK_PART)};
    if (state) {
        coir_stage_need_extra(stage, index)->state = state;
    }
    stage->child_indices[index] = 0;
    stage->clocks[stage->links[index].clock].users++;
    stage->node_count++;
    if (parent.index) {
        coir_children_add(stage, parent.index, index);
    }
    return (coir_found){stage, index};
}

coir_node coir_node_create(coir_node parent)
{
    COIR_API_CALL;
    return coir_found_handle(coir_stage_create_node(coir_stage_find(parent), &coir_group_type));
}

bool coir_node_alive(coir_node node)
{
    return coir_stage_find_silently(node).stage != NULL;
}

/* Step one of three: the nodes stop running, and their exit hooks become due. */
static void stop_running(coir_stage *stage, uint32_t root)
{
    stage->links[root].flags |= COIR_LINK_DESTROYING;
    coir_hold_refresh(stage, root);
}

/* Step two: their handles go stale, all at once. They go on a stack, so that children are cleaned up first. */
static void invalidate(coir_stage *stage, uint32_t root)
{
    coir_children_remove(stage, root);
    for (uint32_t i = root; i; i = coir_children_walk(stage, root, i, true)) {
        if (stage->props[i].flags & COIR_NODE_TRACKED) {
            stage->tracker->destroyed(stage->tracker, i);
        }
        coir_pool_end(&stage->pool, i);
        stage->links[i].next = stage->first_destroyed;
        stage->first_destroyed = i;
        stage->node_count--;
    }
    stage->graphics->changed = true;
}

static void release_extra(coir_stage *stage, uint32_t index)
{
    uint32_t slot = stage->links[index].extra;
    coir_extra *extra = &stage->extras[slot];
    if (coir_stage_type(stage, index)->destroy) {
        coir_stage_type(stage, index)->destroy(stage, index);
    }
    if (coir_appearance_of(stage, index)) {
        coir_appearance_release(stage, index);
    }
    coir_free(extra->state);
    coir_names_forget(stage, index);
    COIR_FREE_LIST_RELEASE(stage->free_extras, stage->extras, next_free, slot);
}

/* Step three: what they own is freed. Each is popped and recycled before its cleanups run, since those may destroy
 * nodes in turn. Such a call stops at `bottom`, and leaves the rest to this one. */
static void clean_up(coir_stage *stage, uint32_t bottom)
{
    while (stage->first_destroyed != bottom) {
        uint32_t index = stage->first_destroyed;
        coir_link link = stage->links[index];
        void *user = stage->extras[link.extra].user;
        coir_call_fn *cleanup = stage->extras[link.extra].cleanup;

        stage->first_destroyed = link.next;
        if (link.extra) {
            release_extra(stage, index);
        }
        coir_children_recycle(stage, index);
        coir_pool_recycle(&stage->pool, index);

        coir_scope_destroy_managed(link.scope);
        if (cleanup) {
            COIR_CALLBACK(cleanup(user));
        }
        coir_layer_release_clock(stage, link.clock);
    }
}

bool coir_node_destroy(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_silently(node);
    if (!found.stage) {
        coir_handle_refuse_quietly(node.id, "node");
        return false;
    }

    coir_lifetime_pin(found.stage->lifetime);
    stop_running(found.stage, found.index);
    do {
        coir_hold_run_callbacks(found.stage);
    } while (coir_node_alive(node) && coir_hold_requeue(found.stage, found.index));

    if (coir_node_alive(node)) {
        uint32_t bottom = found.stage->first_destroyed;
        invalidate(found.stage, found.index);
        clean_up(found.stage, bottom);
    }
    coir_lifetime_unpin(found.stage->lifetime);
    return true;
}

static bool requeue_children(coir_stage *stage, uint32_t parent)
{
    bool any = false;
    for (uint32_t child = coir_children_first(stage, parent); child; child = coir_children_next(stage, child)) {
        any |= (stage->links[child].flags & COIR_LINK_DESTROYING) && coir_hold_requeue(stage, child);
    }
    return any;
}

bool coir_node_destroy_children(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_stage *stage = found.stage;
    if (!stage) {
        return false;
    }

    coir_lifetime_pin(stage->lifetime);
    for (uint32_t child = coir_children_first(stage, found.index); child; child = coir_children_next(stage, child)) {
        stop_running(stage, child);
    }
    do {
        coir_hold_run_callbacks(stage);
    } while (coir_node_alive(node) && requeue_children(stage, found.index));

    /* Children that the exit hooks added are not destroyed. */
    uint32_t bottom = stage->first_destroyed;
    for (uint32_t child = coir_node_alive(node) ? coir_children_first(stage, found.index) : 0; child;) {
        uint32_t next = coir_children_next(stage, child);
        if (stage->links[child].flags & COIR_LINK_DESTROYING) {
            invalidate(stage, child);
        }
        child = next;
    }
    clean_up(stage, bottom);
    coir_lifetime_unpin(stage->lifetime);
    return true;
}

void coir_stage_close(coir_stage *stage)
{
    stage->closing = true;

    /* A callback may detach a node, and so make a root at an index that this loop has passed. */
    while (stage->node_count > 0) {
        for (uint32_t i = 1; i < stage->pool.end; i++) {
            if (coir_pool_alive(&stage->pool, i) && !stage->links[i].parent) {
                coir_node_destroy(coir_stage_handle(stage, i));
            }
        }
    }
}

bool coir_node_set_user(coir_node node, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_extra *extra = found.stage ? coir_stage_need_extra(found.stage, found.index) : NULL;
    if (!extra) {
        return false;
    }

    coir_extra old = *extra;
    extra->user = user;
    extra->cleanup = cleanup;
    if (old.cleanup && old.user != user) {
        COIR_CALLBACK(old.cleanup(old.user));
    }
    return true;
}

void *coir_node_user(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? coir_stage_extra(found.stage, found.index)->user : NULL;
}
