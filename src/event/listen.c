/* The public calls that add listeners, cancel them and send them custom events. */
#include "base/memory.h"
#include "event/input.h"
#include "event/route.h"

coir_listener coir_node_listen(coir_node node, const coir_listener_desc *desc)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage) {
        return (coir_listener){0};
    }
    return coir_listeners_add(&found.stage->context->input->listeners, node, desc);
}

coir_listener coir_node_on(coir_node node, coir_event_type type, coir_event_fn *fn, void *user)
{
    COIR_API_CALL;
    return coir_node_listen(node, &(coir_listener_desc){.type = type, .fn = fn, .user = user});
}

bool coir_listener_cancel(coir_listener listener)
{
    COIR_API_CALL;
    coir_pool *pool = coir_pool_find(listener.id, COIR_OWNER_LISTENERS);
    if (!pool) {
        coir_handle_refuse_quietly(listener.id, "listener");
        return false;
    }
    coir_input *input = COIR_CONTAINER(pool, coir_input, listeners.pool);
    coir_lifetime *lifetime = input->listeners.stage->lifetime;
    coir_lifetime_pin(lifetime);
    coir_pointers_cancel_for_listener(input, listener);

    const coir_listener_record *record = coir_listeners_find(listener);
    if (record) {
        coir_task_cancel(record->alarm);
    }
    coir_lifetime_unpin(lifetime);
    return true;
}

coir_listener coir_director_listen(coir_director *director, const coir_listener_desc *desc)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_open_for(director);
    return context ? coir_listeners_add(&context->input->listeners, (coir_node){0}, desc) : (coir_listener){0};
}

coir_listener coir_director_on(coir_director *director, coir_event_type type, coir_event_fn *fn, void *user)
{
    COIR_API_CALL;
    return coir_director_listen(director, &(coir_listener_desc){.type = type, .fn = fn, .user = user});
}

bool coir_director_emit(coir_director *director, const char *name, void *data)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    if (!context || !coir_check_given("the event's name", name)) {
        return false;
    }
    coir_lifetime_pin(context->lifetime);
    bool sent =
        coir_route(&context->input->listeners, &(coir_event){.type = COIR_EVENT_CUSTOM, .custom = {name, data}}, NULL);
    coir_lifetime_unpin(context->lifetime);
    return sent;
}
