/* Sends the events of physics to their listeners.
 *
 * They wait in one queue. When a listener destroys a node, the ends of its contacts join the queue, and that is emptied before
 * the node goes. So the other listeners get the begin before the end, and both while the node still works. */
#include "base/memory.h"
#include "event/input.h"
#include "modules/physics/internal.h"

static coir_listeners *listeners_of(const coir_physics *physics)
{
    return &physics->module.context->input->listeners;
}

/* An end is counted on for four listeners: one on each node, the layer and the director. More ask for room as they come. */
bool coir_events_reserve(coir_physics *physics, coir_event_type type)
{
    const coir_listener_list *lists = listeners_of(physics)->types;
    size_t ends = lists[COIR_EVENT_CONTACT_END].count < 4 ? lists[COIR_EVENT_CONTACT_END].count : 4;
    size_t needed = (size_t)physics->delivery_count + lists[type].count + ends * (physics->announced_count + 1);
    return COIR_RESERVE(physics->deliveries, physics->delivery_capacity, needed);
}

/* It looks only at the owner's own listeners, so a thousand coins that listen do not slow each other. */
static void queue_for_scope(coir_physics *physics, coir_scope scope, const coir_event *event)
{
    coir_listeners *listeners = listeners_of(physics);
    uint32_t first = physics->delivery_count, index = 0;
    for (coir_task alarm = {0}; scope.id && (alarm = coir_alarm_next(scope, &listeners->ending, alarm, &index)).id;) {
        const coir_listener_desc *desc = &listeners->records[index].desc;
        if (desc->type != event->type ||
            !COIR_RESERVE(physics->deliveries, physics->delivery_capacity, physics->delivery_count + 1)) {
            continue;
        }
        coir_delivery *queue = physics->deliveries;
        uint32_t slot = physics->delivery_count++;
        for (; slot > first &&
               listeners->records[coir_handle_index(queue[slot - 1].listener.id)].desc.priority > desc->priority;
             slot--) {
            queue[slot] = queue[slot - 1];
        }
        queue[slot] = (coir_delivery){{coir_pool_handle(&listeners->pool, index)}, *event};
    }
}

static void queue_for_node(coir_physics *physics, coir_node node, const coir_event *event)
{
    coir_found found = coir_stage_find_silently(node);
    if (found.stage) {
        queue_for_scope(physics, found.stage->links[found.index].scope, event);
    }
}

void coir_events_queue(coir_world *world, const coir_event *event, coir_node first, coir_node second)
{
    coir_physics *physics = world->physics;
    if (listeners_of(physics)->types[event->type].count == 0) {
        return;
    }
    coir_event mirrored = *event;
    if (event->type != COIR_EVENT_JOINT_BROKEN) {
        mirrored.contact.self = second;
        mirrored.contact.other = first;
        mirrored.contact.normal = coir_vec2_subtract((coir_vec2){0}, event->contact.normal);
    }
    queue_for_node(physics, first, event);
    queue_for_node(physics, second, &mirrored);
    queue_for_node(physics, world->node, event);
    queue_for_scope(physics, listeners_of(physics)->scope, event);
}

void coir_events_deliver(coir_physics *physics)
{
    coir_lifetime *lifetime = physics->stage->lifetime;
    coir_lifetime_pin(lifetime);
    while (physics->delivered < physics->delivery_count) {
        coir_delivery next = physics->deliveries[physics->delivered++];
        if (coir_listeners_find(next.listener)) {
            coir_listeners_call(listeners_of(physics), next.listener, &next.event);
        }
    }
    physics->delivered = physics->delivery_count = 0;
    physics->urgent = false;
    coir_lifetime_unpin(lifetime);
}
