#include "scene/hold.h"

#include "scene/family.h"
#include "scene/layer.h"
#include "scheduler/engine.h"

static void hold_scopes(coir_stage *stage, uint32_t index)
{
    const coir_link *link = &stage->links[index];
    if (link->scope.id) {
        coir_scope_set_held(link->scope, coir_hold_applies(stage, index));
    }
    if (coir_layer_clock(stage, index) == COIR_CLOCK_OWN) {
        coir_scope_set_held(stage->clocks[link->clock].driver, coir_hold_applies(stage, index));
    }
}

/* A walk meets parents first, so entering joins the back of the queue and exiting the front. */
static void queue_hook(coir_stage *stage, uint32_t index)
{
    coir_body *body = &stage->bodies[index];
    const coir_extra *extra = coir_stage_extra(stage, index);
    if ((body->flags & COIR_NODE_QUEUED) || !(extra->enter || extra->exit)) {
        return;
    }
    body->flags |= COIR_NODE_QUEUED;

    stage->links[index].next = 0;
    if (!stage->first_queued) {
        stage->first_queued = stage->last_queued = index;
    } else if (body->flags & COIR_NODE_RUNNING) {
        stage->links[stage->last_queued].next = index;
        stage->last_queued = index;
    } else {
        stage->links[index].next = stage->first_queued;
        stage->first_queued = index;
    }
}

/* Returns whether anything changed. */
static bool refresh_one(coir_stage *stage, uint32_t index)
{
    coir_body *body = &stage->bodies[index];
    unsigned before = body->flags;
    unsigned above = stage->bodies[stage->links[index].parent].flags;

    coir_body_set_flag(body, COIR_NODE_RUNNING,
                       ((above & COIR_NODE_RUNNING) || (before & COIR_NODE_STAGED)) && !(before & COIR_NODE_DOOMED));
    coir_body_set_flag(body, COIR_NODE_STOPPED,
                       (above & COIR_NODE_STOPPED) || (before & (COIR_NODE_PAUSED | COIR_NODE_FROZEN)));

    hold_scopes(stage, index);
    if ((before ^ body->flags) & COIR_NODE_RUNNING) {
        queue_hook(stage, index);
    }
    return before != body->flags;
}

void coir_hold_refresh(coir_stage *stage, uint32_t root)
{
    for (uint32_t i = root; i;) {
        i = coir_family_walk(stage, root, i, refresh_one(stage, i));
    }
}

void coir_hold_settle(coir_stage *stage)
{
    coir_lifetime *lifetime = stage->lifetime;
    coir_lifetime_pin(lifetime);
    stage->observer->nodes_held(stage->observer);

    /* A hook that changes the tree settles in turn, and empties this same queue. */
    while (stage->first_queued) {
        uint32_t index = stage->first_queued;
        stage->first_queued = stage->links[index].next;

        coir_body *body = &stage->bodies[index];
        bool running = body->flags & COIR_NODE_RUNNING;
        bool due = running != ((body->flags & COIR_NODE_ENTERED) != 0);
        coir_body_set_flag(body, COIR_NODE_QUEUED, false);
        coir_body_set_flag(body, COIR_NODE_ENTERED, running);

        const coir_extra *extra = coir_stage_extra(stage, index);
        coir_node_fn *hook = running ? extra->enter : extra->exit;
        if (due && hook) {
            hook(extra->user, coir_stage_handle(stage, index));
        }
    }
    coir_lifetime_unpin(lifetime);
}

void coir_hold_set_flag(coir_stage *stage, uint32_t index, unsigned flag, bool on)
{
    coir_body_set_flag(coir_stage_edit((coir_found){stage, index}), flag, on);
    coir_hold_refresh(stage, index);
    coir_hold_settle(stage);
}

void coir_hold_set_paused(coir_stage *stage, bool paused)
{
    if (stage->paused == paused) {
        return;
    }
    stage->paused = paused;
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (coir_pool_alive(&stage->pool, i)) {
            hold_scopes(stage, i);
        }
    }
    coir_hold_settle(stage);
}

bool coir_node_running(coir_node node)
{
    return coir_stage_read(node)->flags & COIR_NODE_RUNNING;
}

bool coir_node_set_paused(coir_node node, bool paused)
{
    coir_found found = coir_stage_find(node);
    if (found.stage) {
        coir_hold_set_flag(found.stage, found.index, COIR_NODE_PAUSED, paused);
    }
    return found.stage != NULL;
}

bool coir_node_paused(coir_node node)
{
    return coir_stage_read(node)->flags & COIR_NODE_PAUSED;
}

bool coir_node_set_hooks(coir_node node, coir_node_fn *enter, coir_node_fn *exit)
{
    coir_found found = coir_stage_find(node);
    coir_extra *extra = found.stage ? coir_stage_need_extra(found.stage, found.index) : NULL;
    if (!extra) {
        return false;
    }

    /* With no hooks a node is never queued, so the flag would not follow it. */
    if (!extra->enter && !extra->exit) {
        coir_body_set_flag(&found.stage->bodies[found.index], COIR_NODE_ENTERED, false);
    }
    extra->enter = enter;
    extra->exit = exit;
    queue_hook(found.stage, found.index);
    coir_hold_settle(found.stage);
    return true;
}

coir_scheduler *coir_node_scheduler(coir_node node)
{
    coir_found found = coir_stage_find(node);
    return found.stage ? found.stage->clocks[found.stage->links[found.index].clock].scheduler : NULL;
}

coir_scope coir_node_scope(coir_node node)
{
    coir_found found = coir_stage_find(node);
    if (!found.stage) {
        return (coir_scope){0};
    }
    coir_link *link = &found.stage->links[found.index];
    if (!link->scope.id) {
        link->scope = coir_scope_create_managed(found.stage->clocks[link->clock].scheduler);
        hold_scopes(found.stage, found.index);
    }
    return link->scope;
}
