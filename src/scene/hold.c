#include "scene/hold.h"

#include "scene/children.h"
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

void coir_hold_count_time(const coir_stage *stage, uint32_t index, int64_t *counted, int64_t *elapsed)
{
    int64_t now = coir_scheduler_ticks(stage->clocks[stage->links[index].clock].scheduler);
    *elapsed += coir_hold_applies(stage, index) ? 0 : now - *counted;
    *counted = now;
}

static void call_before_hold(coir_stage *stage, uint32_t index)
{
    const coir_node_type *type = coir_stage_type(stage, index);
    if (type->before_hold) {
        type->before_hold(stage, index);
    }
}

/* ---- The queue of hooks ----
 *
 * A hook may change the tree in turn. That change's hooks go in front, and only they run before its
 * call returns, so that the hooks of one change never run inside each other. */

static coir_extra *entry_of(coir_stage *stage, uint32_t index)
{
    return &stage->extras[stage->links[index].extra];
}

static void unqueue(coir_stage *stage, uint32_t index)
{
    const coir_extra *entry = entry_of(stage, index);
    *(entry->earlier ? &entry_of(stage, entry->earlier)->later : &stage->first_queued) = entry->later;
    if (entry->later) {
        entry_of(stage, entry->later)->earlier = entry->earlier;
    }
    coir_link_set(stage, index, COIR_LINK_QUEUED, false);
}

/* A walk visits parents first, so an enter hook goes to the back of this change's hooks, and an exit hook to the front. */
static void queue(coir_stage *stage, uint32_t index)
{
    if (coir_link_has(stage, index, COIR_LINK_QUEUED)) {
        unqueue(stage, index);
    }
    coir_link_set(stage, index, COIR_LINK_QUEUED, true);

    coir_extra *entry = entry_of(stage, index);
    entry->change = stage->change;
    entry->earlier = coir_link_has(stage, index, COIR_LINK_RUNNING) ? stage->last_queued : 0;
    uint32_t *link_to_it = entry->earlier ? &entry_of(stage, entry->earlier)->later : &stage->first_queued;
    entry->later = *link_to_it;
    *link_to_it = index;
    if (entry->later) {
        entry_of(stage, entry->later)->earlier = index;
    }
    if (entry->earlier == stage->last_queued) {
        stage->last_queued = index;
    }
}

bool coir_hold_requeue(coir_stage *stage, uint32_t root)
{
    bool any = false;
    for (uint32_t i = stage->first_queued ? root : 0; i; i = coir_children_walk(stage, root, i, true)) {
        if (stage->links[i].flags & COIR_LINK_QUEUED) {
            queue(stage, i);
            any = true;
        }
    }
    return any;
}

/* ---- Refreshing flags and running callbacks ---- */

/* Returns whether anything changed. */
static bool refresh_one(coir_stage *stage, uint32_t index)
{
    const coir_link *link = &stage->links[index];
    unsigned before = link->flags;
    unsigned above = stage->links[link->parent].flags;
    call_before_hold(stage, index);
    coir_stage_before_edit(stage, index);

    coir_link_set(stage, index, COIR_LINK_RUNNING,
                  ((above & COIR_LINK_RUNNING) || (before & COIR_LINK_STAGED)) && !(before & COIR_LINK_DESTROYING));
    coir_link_set(stage, index, COIR_LINK_STOPPED,
                  (above & COIR_LINK_STOPPED) || (before & (COIR_LINK_PAUSED | COIR_LINK_FROZEN)));

    hold_scopes(stage, index);
    const coir_extra *extra = coir_stage_extra(stage, index);
    if (((before ^ link->flags) & COIR_LINK_RUNNING) && (extra->enter || extra->exit)) {
        queue(stage, index);
    }
    return before != link->flags;
}

void coir_hold_refresh(coir_stage *stage, uint32_t root)
{
    for (uint32_t i = root; i;) {
        i = coir_children_walk(stage, root, i, refresh_one(stage, i));
    }
    if (stage->props[root].flags & COIR_NODE_TRACKED) {
        stage->tracker->tree_changed(stage->tracker, root);
    }
}

void coir_hold_run_callbacks(coir_stage *stage)
{
    coir_lifetime *lifetime = stage->lifetime;
    coir_lifetime_pin(lifetime);
    uint64_t change = stage->change++;
    stage->last_queued = 0;
    stage->observer->nodes_held(stage->observer);
    if (stage->tracker) {
        stage->tracker->run_callbacks(stage->tracker);
    }

    while (stage->first_queued && entry_of(stage, stage->first_queued)->change >= change) {
        uint32_t index = stage->first_queued;
        unqueue(stage, index);

        bool running = coir_link_has(stage, index, COIR_LINK_RUNNING);
        bool due = running != coir_link_has(stage, index, COIR_LINK_ENTERED);
        coir_link_set(stage, index, COIR_LINK_ENTERED, running);

        const coir_extra *extra = coir_stage_extra(stage, index);
        coir_node_fn *hook = running ? extra->enter : extra->exit;
        if (due && hook) {
            COIR_CALLBACK(hook(extra->user, coir_stage_handle(stage, index)));
        }
    }
    coir_lifetime_unpin(lifetime);
}

void coir_hold_set_flag(coir_stage *stage, uint32_t index, unsigned flag, bool on)
{
    coir_stage_edit((coir_found){stage, index});
    coir_link_set(stage, index, flag, on);
    coir_hold_refresh(stage, index);
    coir_hold_run_callbacks(stage);
}

void coir_hold_set_paused(coir_stage *stage, bool paused)
{
    if (stage->paused == paused) {
        return;
    }
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (coir_pool_alive(&stage->pool, i)) {
            call_before_hold(stage, i);
        }
    }
    stage->paused = paused;
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (coir_pool_alive(&stage->pool, i)) {
            hold_scopes(stage, i);
        }
    }
    coir_hold_run_callbacks(stage);
}

static bool has_flag(coir_node node, unsigned flag)
{
    coir_found found = coir_stage_find(node);
    return found.stage && coir_link_has(found.stage, found.index, flag);
}

bool coir_node_running(coir_node node)
{
    COIR_API_CALL;
    return has_flag(node, COIR_LINK_RUNNING);
}

bool coir_node_set_paused(coir_node node, bool paused)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (found.stage) {
        coir_hold_set_flag(found.stage, found.index, COIR_LINK_PAUSED, paused);
    }
    return found.stage != NULL;
}

bool coir_node_paused(coir_node node)
{
    COIR_API_CALL;
    return has_flag(node, COIR_LINK_PAUSED);
}

bool coir_node_set_hooks(coir_node node, coir_node_fn *enter, coir_node_fn *exit)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_extra *extra = found.stage ? coir_stage_need_extra(found.stage, found.index) : NULL;
    if (!extra) {
        return false;
    }

    bool first = !extra->enter && !extra->exit;
    extra->enter = enter;
    extra->exit = exit;
    if (first) {
        coir_link_set(found.stage, found.index, COIR_LINK_ENTERED, false);
        queue(found.stage, found.index);
        coir_hold_run_callbacks(found.stage);
    }
    return true;
}

coir_scheduler *coir_node_scheduler(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? found.stage->clocks[found.stage->links[found.index].clock].scheduler : NULL;
}

coir_scope coir_node_scope(coir_node node)
{
    COIR_API_CALL;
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
