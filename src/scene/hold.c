#include "scene/hold.h"

#include "modules/tilemap/tilemap.h"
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

/* Cameras and tilemaps read their clock once a frame. So that they count a frame in which a hold begins or ends
 * only in part, this brings their count up to date just before. */
static void count_time(coir_stage *stage, uint32_t index)
{
    coir_camera *camera = coir_camera_of(stage, index);
    coir_map_part *part = stage->props[index].kind == COIR_NODE_MAP ? coir_stage_extra(stage, index)->map_part : NULL;
    if (!camera && !(part && part->role == COIR_PART_ROOT)) {
        return;
    }
    int64_t *counted = camera ? &camera->ticks : &part->tilemap.ticks;
    int64_t *elapsed = camera ? &camera->elapsed : &part->tilemap.elapsed;
    int64_t now = coir_scheduler_ticks(stage->clocks[stage->links[index].clock].scheduler);
    *elapsed += coir_hold_applies(stage, index) ? 0 : now - *counted;
    *counted = now;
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
    coir_props_set_flag(&stage->props[index], COIR_NODE_QUEUED, false);
}

/* A walk meets parents first, so entering joins the back of this change's hooks and exiting the front. */
static void queue(coir_stage *stage, uint32_t index)
{
    coir_node_props *props = &stage->props[index];
    if (props->flags & COIR_NODE_QUEUED) {
        unqueue(stage, index);
    }
    props->flags |= COIR_NODE_QUEUED;

    coir_extra *entry = entry_of(stage, index);
    entry->change = stage->change;
    entry->earlier = props->flags & COIR_NODE_RUNNING ? stage->last_queued : 0;
    uint32_t *place = entry->earlier ? &entry_of(stage, entry->earlier)->later : &stage->first_queued;
    entry->later = *place;
    *place = index;
    if (entry->later) {
        entry_of(stage, entry->later)->earlier = index;
    }
    if (entry->earlier == stage->last_queued) {
        stage->last_queued = index;
    }
}

bool coir_hold_hurry(coir_stage *stage, uint32_t root)
{
    bool any = false;
    for (uint32_t i = stage->first_queued ? root : 0; i; i = coir_children_walk(stage, root, i, true)) {
        if (stage->props[i].flags & COIR_NODE_QUEUED) {
            queue(stage, i);
            any = true;
        }
    }
    return any;
}

/* ---- Refreshing and settling ---- */

/* Returns whether anything changed. */
static bool refresh_one(coir_stage *stage, uint32_t index)
{
    coir_node_props *props = &stage->props[index];
    unsigned before = props->flags;
    unsigned above = stage->props[stage->links[index].parent].flags;
    count_time(stage, index);

    coir_props_set_flag(props, COIR_NODE_RUNNING,
                        ((above & COIR_NODE_RUNNING) || (before & COIR_NODE_STAGED)) && !(before & COIR_NODE_DESTROYING));
    coir_props_set_flag(props, COIR_NODE_STOPPED,
                        (above & COIR_NODE_STOPPED) || (before & (COIR_NODE_PAUSED | COIR_NODE_FROZEN)));

    hold_scopes(stage, index);
    const coir_extra *extra = coir_stage_extra(stage, index);
    if (((before ^ props->flags) & COIR_NODE_RUNNING) && (extra->enter || extra->exit)) {
        queue(stage, index);
    }
    return before != props->flags;
}

void coir_hold_refresh(coir_stage *stage, uint32_t root)
{
    for (uint32_t i = root; i;) {
        i = coir_children_walk(stage, root, i, refresh_one(stage, i));
    }
}

void coir_hold_settle(coir_stage *stage)
{
    coir_lifetime *lifetime = stage->lifetime;
    coir_lifetime_pin(lifetime);
    uint64_t change = stage->change++;
    stage->last_queued = 0;
    stage->observer->nodes_held(stage->observer);

    while (stage->first_queued && entry_of(stage, stage->first_queued)->change >= change) {
        uint32_t index = stage->first_queued;
        unqueue(stage, index);

        coir_node_props *props = &stage->props[index];
        bool running = props->flags & COIR_NODE_RUNNING;
        bool due = running != ((props->flags & COIR_NODE_ENTERED) != 0);
        coir_props_set_flag(props, COIR_NODE_ENTERED, running);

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
    coir_props_set_flag(coir_stage_edit((coir_found){stage, index}), flag, on);
    coir_hold_refresh(stage, index);
    coir_hold_settle(stage);
}

void coir_hold_set_paused(coir_stage *stage, bool paused)
{
    if (stage->paused == paused) {
        return;
    }
    for (uint32_t i = 0; i < stage->cameras.count; i++) {
        count_time(stage, stage->cameras.nodes[i]);
    }
    for (uint32_t i = 0; i < stage->tilemaps.count; i++) {
        count_time(stage, stage->tilemaps.nodes[i]);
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
    COIR_API_CALL;
    return coir_stage_read(node)->flags & COIR_NODE_RUNNING;
}

bool coir_node_set_paused(coir_node node, bool paused)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (found.stage) {
        coir_hold_set_flag(found.stage, found.index, COIR_NODE_PAUSED, paused);
    }
    return found.stage != NULL;
}

bool coir_node_paused(coir_node node)
{
    COIR_API_CALL;
    return coir_stage_read(node)->flags & COIR_NODE_PAUSED;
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
        coir_props_set_flag(&found.stage->props[found.index], COIR_NODE_ENTERED, false);
        queue(found.stage, found.index);
        coir_hold_settle(found.stage);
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
