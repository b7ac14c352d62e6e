/* Who owns each pointer, so that every down is followed by exactly one up or one cancel. */
#include "event/input.h"
#include "scene/hold.h"

#include <math.h>

/* Gives the owner its last event. The claim ends first, so nothing that the owner does can cause another event. */
static void end_claim(coir_input *input, coir_pointer *pointer, coir_event_type type)
{
    coir_claim claim = pointer->claim;
    pointer->claim = (coir_claim){0};
    if (claim.held) {
        coir_event event = {.type = type, .pointer = pointer->last};
        event.time = type == COIR_EVENT_POINTER_UP ? pointer->time : 0;
        event.pointer.delta = type == COIR_EVENT_POINTER_UP ? event.pointer.delta : (coir_vec2){0};
        coir_route_to_owner(&input->listeners, &event, claim.node);
    }
}

static void lift(coir_input *input, coir_pointer *pointer, coir_event_type type)
{
    pointer->down = false;
    bool others = false;
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        others |= input->pointers[i].down && input->pointers[i].last.button == pointer->last.button;
    }
    if (!others) {
        coir_presses_begin(&input->presses, &input->buttons[pointer->last.button], false, input->blocked);
    }
    coir_event event = {type, .pointer = pointer->last};
    end_claim(input, pointer, type);
    coir_mapper_after(input, &event, false);
    coir_presses_end(&input->presses);
}

static void move_to(coir_pointer *pointer, coir_vec2 position, double time)
{
    pointer->time = time;
    pointer->last.delta = (coir_vec2){position.x - pointer->last.position.x, position.y - pointer->last.position.y};
    pointer->last.position = position;
}

static coir_pointer *find(coir_input *input, const coir_pointer_event *event)
{
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        coir_pointer *pointer = &input->pointers[i];
        if (pointer->down && pointer->last.id == event->id && pointer->last.button == event->button) {
            return pointer;
        }
    }
    return NULL;
}

static void press(coir_input *input, const coir_pointer_event *event, double time)
{
    coir_pointer *pointer = find(input, event);
    if (pointer) {
        lift(input, pointer, COIR_EVENT_POINTER_CANCEL);
    }
    for (int i = 0; !pointer && i < COIR_MAX_POINTERS; i++) {
        pointer = input->pointers[i].down ? NULL : &input->pointers[i];
    }
    if (!pointer) {
        return;
    }

    coir_event down = {COIR_EVENT_POINTER_DOWN, .pointer = {event->id, event->button, .position = event->position},
                       .time = time};
    input->pressed_control = false;
    bool blocked = coir_mapper_takes(input, &down) || input->blocked;
    *pointer = (coir_pointer){true, down.pointer, time, {.held = !blocked}};
    coir_presses_begin(&input->presses, &input->buttons[event->button], true, blocked);
    if (!blocked) {
        coir_route(&input->listeners, &down, &pointer->claim);
    }

    /* A listener that pauses or destroys its own node loses its claim. */
    coir_mapper_after(input, &down, pointer->claim.handler.id || !pointer->claim.held);
    coir_presses_end(&input->presses);
}

/* One movement of the mouse moves each of its buttons that is down. Returns whether any was. */
static bool drag(coir_input *input, const coir_pointer_event *event, double time)
{
    bool any = false;
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        coir_pointer *pointer = &input->pointers[i];
        if (pointer->down && pointer->last.id == event->id) {
            any = true;
            move_to(pointer, event->position, time);
            if (pointer->claim.held) {
                coir_event move = {.type = COIR_EVENT_POINTER_MOVE, .pointer = pointer->last, .time = time};
                coir_route_to_owner(&input->listeners, &move, pointer->claim.node);
            }
        }
    }
    return any;
}

/* A hover or a turn of the wheel. */
static void route_unowned(coir_input *input, const coir_event *event)
{
    coir_claim claim = {0};
    if (!coir_mapper_takes(input, event) && !input->blocked) {
        coir_route(&input->listeners, event, &claim);
    }
    coir_mapper_after(input, event, claim.handler.id != 0);
}

void coir_pointers_handle(coir_input *input, const coir_event *event)
{
    const coir_pointer_event *given = &event->pointer;
    coir_event unowned = {.type = event->type, .pointer = {given->id, .position = given->position}, .time = event->time};
    if (given->id == 0) {
        input->mouse_changes++;
        input->mouse_inside =
            event->type != COIR_EVENT_POINTER_CANCEL || (input->mouse_inside && coir_pointers_mouse_is_down(input));
    }
    if (event->type != COIR_EVENT_POINTER_CANCEL) {
        input->position = given->position;
        input->mouse_is_last = given->id == 0;
        if (given->id == 0) {
            coir_vec2 from = input->mouse_seen ? input->mouse : given->position;
            unowned.pointer.delta = (coir_vec2){given->position.x - from.x, given->position.y - from.y};
            input->mouse = given->position;
            input->mouse_seen = true;
        }
    }

    if (event->type == COIR_EVENT_POINTER_DOWN) {
        press(input, given, event->time);
    } else if (event->type == COIR_EVENT_POINTER_UP || event->type == COIR_EVENT_POINTER_CANCEL) {
        coir_pointer *pointer = find(input, given);
        if (pointer) {
            move_to(pointer, event->type == COIR_EVENT_POINTER_UP ? given->position : pointer->last.position, event->time);
            lift(input, pointer, event->type);
        }
    } else if (event->type == COIR_EVENT_POINTER_WHEEL) {
        unowned.pointer.wheel = given->wheel;
        route_unowned(input, &unowned);
    } else if (drag(input, given, event->time)) {
        unowned.type = COIR_EVENT_POINTER_MOVE;
        coir_mapper_after(input, &unowned, false);
    } else if (given->id == 0) {
        unowned.type = COIR_EVENT_POINTER_HOVER;
        route_unowned(input, &unowned);
    }
    coir_presses_end(&input->presses);
}

bool coir_pointers_mouse_in_view(const coir_input *input)
{
    return input->mouse_inside && coir_rect_contains(input->listeners.stage->visible, input->mouse);
}

bool coir_pointers_mouse_is_down(const coir_input *input)
{
    bool down = false;
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        down |= input->pointers[i].down && input->pointers[i].last.id == 0;
    }
    return down;
}

void coir_pointers_change_view(coir_input *input, const coir_transform *from, const coir_transform *to)
{
    bool same =
        from->x.x == to->x.x && from->y.y == to->y.y && from->origin.x == to->origin.x && from->origin.y == to->origin.y;
    coir_vec2 mouse;
    if (input->mouse_seen && !same && coir_transform_undo(to, coir_transform_point(from, input->mouse), &mouse) &&
        isfinite(mouse.x + mouse.y)) {
        input->mouse = mouse;
        input->position = input->mouse_is_last ? mouse : input->position;
    }
}

void coir_pointers_release(coir_input *input)
{
    input->mouse_inside = false;
    input->mouse_changes++;
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        if (input->pointers[i].down) {
            lift(input, &input->pointers[i], COIR_EVENT_POINTER_CANCEL);
        }
    }
}

void coir_pointers_cancel_held(coir_input *input)
{
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        coir_pointer *pointer = &input->pointers[i];
        uint32_t owner = coir_handle_index(pointer->claim.node.id);
        if (owner && coir_hold_applies(input->listeners.stage, owner)) {
            end_claim(input, pointer, COIR_EVENT_POINTER_CANCEL);
        }
    }
}

void coir_pointers_cancel_for_listener(coir_input *input, coir_listener listener)
{
    coir_listener_record record = *coir_listeners_find(listener);
    bool finishes = record.desc.type == COIR_EVENT_POINTER_UP || record.desc.type == COIR_EVENT_POINTER_CANCEL;
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        const coir_claim *claim = &input->pointers[i].claim;
        if (claim->handler.id == listener.id || (finishes && claim->node.id == record.node.id)) {
            end_claim(input, &input->pointers[i], COIR_EVENT_POINTER_CANCEL);
        }
    }
}
