/* A drawable: a node that keeps the triangles that the game's callback submitted.
 *
 * The callback runs from a listener, outside the render walk and whether or not anything is drawn. So it may make any
 * call, and its triangles are simulated state like any other. */
#include "base/memory.h"
#include "event/input.h"
#include "modules/drawable/triangles.h"
#include "scene/life.h"

#include <limits.h>

/* After the game's listeners, and before that of the controls, which the callback may change. */
#define PRIORITY (INT_MAX - 1)

/* ---- The node type ---- */

typedef struct coir_drawable {
    coir_triangles triangles;
    bool dirty;       /* the callback is due */
    bool in_callback; /* so it takes submissions */
} coir_drawable;

static coir_drawable *drawable_of(const coir_stage *stage, uint32_t index)
{
    return (coir_drawable *)coir_stage_state(stage, index);
}

static const coir_node_type drawable_type = {
    .name = "drawable",
    .state_size = sizeof(coir_drawable),
    .destroy = coir_triangles_destroy,
    .draw = coir_triangles_draw,
    .alpha_at = coir_probe_alpha_at,
    .bounds = coir_triangles_bounds,
    .hash = coir_triangles_hash,
};

/* ---- The callback ---- */

/* The listener is the director's, since a node's own are not called while it is paused. An alarm on the node's scope
 * cancels it. This record lasts until then, or until the callback returns, so it may outlive the node. */
typedef struct callback {
    coir_alarm_listener alarm;
    coir_listener listener;
    coir_node node;
    coir_drawable_desc desc;
} callback;

static bool is_showing(coir_found found)
{
    for (uint32_t i = found.index; i; i = found.stage->links[i].parent) {
        if (found.stage->props[i].flags & COIR_NODE_HIDDEN) {
            return false;
        }
    }
    return coir_link_has(found.stage, found.index, COIR_LINK_RUNNING);
}

static bool before_draw(void *user, const coir_event *event)
{
    (void)event;
    const callback *own = user;
    coir_found found = coir_stage_find_silently(own->node);
    coir_drawable *drawable = found.stage ? drawable_of(found.stage, found.index) : NULL;
    if (!drawable || !drawable->dirty || !is_showing(found)) {
        return false;
    }

    coir_triangles_clear(found);
    drawable->dirty = !own->desc.on_demand;
    drawable->in_callback = true;
    COIR_CALLBACK(own->desc.draw(own->desc.user, own->node));
    if (coir_node_alive(own->node)) {
        drawable->in_callback = false;
    }
    return false;
}

static void node_destroyed(coir_alarm_listener *alarm, uint32_t key)
{
    (void)key;
    coir_listener_cancel(COIR_CONTAINER(alarm, callback, alarm)->listener);
}

static void release(void *user)
{
    coir_drawable_desc desc = ((callback *)user)->desc;
    coir_free(user);
    if (desc.cleanup) {
        COIR_CALLBACK(desc.cleanup(desc.user));
    }
}

static bool start_callback(coir_stage *stage, coir_node node, const coir_drawable_desc *desc)
{
    coir_scope scope = coir_node_scope(node);
    callback *own = scope.id ? coir_alloc(sizeof *own) : NULL;
    if (!own) {
        return false;
    }
    *own = (callback){.alarm = {.ended = node_destroyed}, .node = node};
    coir_listener_desc listening = {COIR_EVENT_BEFORE_DRAW, before_draw, own, PRIORITY, .cleanup = release};
    own->listener = coir_listeners_add(&stage->context->input->listeners, (coir_node){0}, &listening);
    if (!own->listener.id) {
        coir_free(own);
        return false;
    }
    if (!coir_alarm_start(scope, &own->alarm, 0).id) {
        coir_listener_cancel(own->listener);
        return false;
    }
    own->desc = *desc;
    return true;
}

/* ---- Public calls ---- */

coir_node coir_drawable_create(coir_node parent, const coir_drawable_desc *desc)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_check_given("the drawable's desc", desc) ||
        !coir_check_given("the drawable's `draw`", desc->draw) || !coir_check_rect("the bounds", desc->bounds)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &drawable_type);
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_node node = coir_found_handle(found);
    if (!start_callback(found.stage, node, desc)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    drawable_of(found.stage, found.index)->dirty = true;
    coir_triangles_set_rect(found, desc->bounds);
    return node;
}

bool coir_drawable_set_bounds(coir_node drawable, coir_rect bounds)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(drawable, &drawable_type);
    if (!found.stage || !coir_check_rect("the bounds", bounds)) {
        return false;
    }
    coir_triangles_set_rect(found, bounds);
    return true;
}

bool coir_drawable_redraw(coir_node drawable)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(drawable, &drawable_type);
    if (found.stage) {
        drawable_of(found.stage, found.index)->dirty = true;
    }
    return found.stage != NULL;
}

bool coir_drawable_submit(coir_node drawable, const coir_triangles_desc *desc)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(drawable, &drawable_type);
    if (found.stage && !drawable_of(found.stage, found.index)->in_callback) {
        return coir_fail(COIR_ERROR_STATE, "triangles can be submitted only in that node's draw callback");
    }
    return found.stage && coir_triangles_add(found, desc);
}
