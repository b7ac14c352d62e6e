/* Dispatches a frame's input, and keeps the state of keys and gamepads. */
#include "event/input.h"

#include "base/memory.h"

#include <string.h>

static void nodes_held(coir_stage_observer *observer)
{
    coir_input *input = COIR_CONTAINER(observer, coir_input, observer);
    input->listeners.holds++;
    if (!input->listeners.stage->closing) {
        coir_presses_set_paused(&input->presses, input->listeners.stage->paused);
    }
    coir_pointers_cancel_held(input);
}

bool coir_input_open(coir_input *input, coir_stage *stage, coir_scheduler *scheduler)
{
    input->observer.nodes_held = nodes_held;
    stage->observer = &input->observer;
    coir_presses_open(&input->presses, stage->clocks[COIR_GAME_CLOCK].scheduler, scheduler);
    return coir_listeners_open(&input->listeners, stage, scheduler);
}

void coir_input_free(coir_input *input)
{
    coir_listeners_free(&input->listeners);
    coir_free(input->waiting.events);
    coir_free(input->waiting.text);
    coir_free(input->spare.events);
    coir_free(input->spare.text);
    coir_free(input->clipboard.text);
}

void coir_input_note_key_use(const coir_input *input, coir_key key)
{
    const coir_button_state *keys = input->keys;
    if (key == COIR_KEY_TAB && keys[key].down && !keys[COIR_KEY_LEFT_SHIFT].down && !keys[COIR_KEY_RIGHT_SHIFT].down) {
        input->listeners.stage->context->tab_uses++;
    }
}

/* Returns whether it was handled. */
static bool route_press(coir_input *input, const coir_event *event)
{
    coir_context *context = input->listeners.stage->context;
    context->tab_moved_focus = false;
    coir_claim claim = {0};
    coir_route(&input->listeners, event, &claim);
    if (claim.handler.id && !context->tab_moved_focus && coir_event_kind_of(event->type) == COIR_KIND_KEY) {
        coir_input_note_key_use(input, event->key.code);
    }
    return claim.handler.id != 0;
}

static void tell_mapper(const coir_input *input, const coir_event *event)
{
    if (input->mapper) {
        input->mapper->before_listeners(input->mapper, event);
    }
}

static void handle_button(coir_input *input, coir_button_state *state, bool down, const coir_event *event)
{
    if (!down && !state->down) {
        return;
    }
    state->rebinding = down && coir_mapper_takes(input, event);
    bool blocked = input->blocked || state->rebinding, handled = false;
    coir_presses_begin(&input->presses, state, down, blocked);
    tell_mapper(input, event);
    if (down) {
        bool is_key = event->type == COIR_EVENT_KEY_DOWN;
        state->press = coir_route_note_press(&input->listeners, is_key ? COIR_EVENT_KEY_UP : COIR_EVENT_GAMEPAD_UP);
        handled = !blocked && route_press(input, event);
    } else {
        coir_route_release(&input->listeners, event, state->press);
    }
    coir_mapper_after(input, event, handled);
    coir_presses_end(&input->presses);
}

static void handle_key(coir_input *input, const coir_event *event)
{
    coir_button_state *key = &input->keys[event->key.code];
    if (event->type != COIR_EVENT_KEY_REPEAT) {
        handle_button(input, key, event->type == COIR_EVENT_KEY_DOWN, event);
    } else if (key->down && !input->blocked && !key->rebinding) {
        route_press(input, event);
    }
}

static void handle_text(coir_input *input, coir_event *event, bool guarded)
{
    if (input->wants_text && !input->blocked &&
        (guarded ? coir_passwords_resolve_text(input, event) : !coir_passwords_get_typing(input))) {
        coir_route(&input->listeners, event, NULL);
    }
    input->passwords.typed = NULL;
}

static void move_axis(coir_input *input, const coir_event *event)
{
    coir_gamepad *pad = &input->gamepads[event->gamepad.index];
    coir_axis axis = event->gamepad.axis;
    float before = pad->axes[axis];
    if (before == event->gamepad.value) {
        return;
    }

    /* An axis is a state and not a press, so listeners get it even if it is taken. */
    coir_mapper_takes(input, event);
    pad->axes[axis] = event->gamepad.value;
    tell_mapper(input, event);
    coir_claim claim = {0};
    if (pad->axes[axis] == 0) {
        coir_route_release(&input->listeners, event, pad->tilts[axis]);
    } else {
        uint64_t tilt = coir_route_note_press(&input->listeners, COIR_EVENT_GAMEPAD_AXIS);
        pad->tilts[axis] = before == 0 ? tilt : pad->tilts[axis];
        coir_route(&input->listeners, event, &claim);
    }
    coir_mapper_after(input, event, claim.handler.id != 0);
    coir_presses_end(&input->presses);
}

/* A move along one axis of a stick changes the value of the other too. */
static void apply_dead_zone(coir_input *input, coir_event event)
{
    const coir_gamepad *pad = &input->gamepads[event.gamepad.index];
    for (int i = 0; i < 2; i++) {
        coir_axis axis = event.gamepad.axis;
        event.gamepad.value = coir_stick_outside_dead_zone(pad->sent[axis], pad->sent[axis ^ 1], pad->dead_zone);
        move_axis(input, &event);
        event.gamepad.axis = (coir_axis)(axis ^ 1);
    }
}

static void handle_axis(coir_input *input, const coir_event *event)
{
    coir_gamepad *pad = &input->gamepads[event->gamepad.index];
    pad->sent[event->gamepad.axis] = event->gamepad.value;
    if (pad->has_dead_zone && coir_axis_is_stick((int)event->gamepad.axis)) {
        apply_dead_zone(input, *event);
    } else {
        move_axis(input, event);
    }
}

static void follow_dead_zones(coir_input *input)
{
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        if (input->gamepads[i].dead_zone_changed) {
            input->gamepads[i].dead_zone_changed = false;
            apply_dead_zone(input, (coir_event){COIR_EVENT_GAMEPAD_AXIS, .gamepad = {i, .axis = COIR_AXIS_LEFT_X}});
            apply_dead_zone(input, (coir_event){COIR_EVENT_GAMEPAD_AXIS, .gamepad = {i, .axis = COIR_AXIS_RIGHT_X}});
        }
    }
}

static void release_gamepad(coir_input *input, int index)
{
    for (int i = 0; i < COIR_GAMEPAD_BUTTON_COUNT; i++) {
        coir_event up = {.type = COIR_EVENT_GAMEPAD_UP, .gamepad = {.index = index, .button = (coir_gamepad_button)i}};
        handle_button(input, &input->gamepads[index].buttons[i], false, &up);
    }
    for (int i = 0; i < COIR_AXIS_COUNT; i++) {
        input->gamepads[index].sent[i] = 0;
        move_axis(input, &(coir_event){.type = COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.index = index, .axis = (coir_axis)i}});
    }
    input->gamepads[index].rumble = (coir_rumble){0};
}

static void connect_gamepad(coir_input *input, int index, bool connected)
{
    if (input->gamepads[index].connected != connected) {
        release_gamepad(input, index);
        input->gamepads[index].connected = connected;
        coir_event_type type = connected ? COIR_EVENT_GAMEPAD_CONNECTED : COIR_EVENT_GAMEPAD_DISCONNECTED;
        coir_route(&input->listeners, &(coir_event){type, .gamepad = {index, .make = input->gamepads[index].make}}, NULL);
    }
}

static void handle_gamepad(coir_input *input, const coir_event *event)
{
    const coir_gamepad_event *pad = &event->gamepad;
    if (event->type == COIR_EVENT_GAMEPAD_CONNECTED) {
        input->gamepads[pad->index].make = pad->make;
    }
    connect_gamepad(input, pad->index, event->type != COIR_EVENT_GAMEPAD_DISCONNECTED);
    if (event->type == COIR_EVENT_GAMEPAD_AXIS) {
        handle_axis(input, event);
    } else if (event->type == COIR_EVENT_GAMEPAD_DOWN || event->type == COIR_EVENT_GAMEPAD_UP) {
        handle_button(input, &input->gamepads[pad->index].buttons[pad->button], event->type == COIR_EVENT_GAMEPAD_DOWN,
                      event);
    }
}

static void release_everything(coir_input *input)
{
    coir_pointers_release(input);
    for (int i = 0; i <= COIR_KEY_LAST; i++) {
        handle_key(input, &(coir_event){.type = COIR_EVENT_KEY_UP, .key = {.code = (coir_key)i}});
    }
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        release_gamepad(input, i);
    }
}

static void forget_seen_edges(coir_input *input)
{
    if (input->edges_seen) {
        input->edges_seen = false;
        coir_presses_next_frame(&input->presses);
    }
}

void coir_input_spend_presses(coir_input *input, bool in_frame)
{
    if (in_frame) {
        coir_presses_spend(&input->presses);
    } else {
        forget_seen_edges(input);
    }
}

void coir_input_release(coir_input *input)
{
    input->releases++;

    /* In the inbox, this event marks the point at which to release everything again. */
    coir_input_queue(input, &(coir_event){.type = COIR_EVENT_INACTIVE});
    forget_seen_edges(input);
    release_everything(input);
}

void coir_input_dispatch(coir_input *input)
{
    forget_seen_edges(input);
    input->presses.polling.advanced = false;

    coir_inbox inbox = input->waiting;
    input->waiting = input->spare;
    input->waiting.count = input->waiting.text_size = 0;
    input->waiting.guarded = input->waiting.may_move_focus = input->waiting.may_open_form = false;
    input->spare = inbox;

    coir_stamp began = input->presses.polling.now;
    coir_mapper_after(input, NULL, false);
    coir_presses_end(&input->presses);
    follow_dead_zones(input);

    const char *text = inbox.text;
    for (uint32_t i = 0; i < inbox.count; i++) {
        coir_event *event = &inbox.events[i];
        coir_event_kind kind = coir_event_kind_of(event->type);
        bool guarded = inbox.guarded && i >= inbox.guarded_from && coir_passwords_is_typing(event);
        if (kind == COIR_KIND_POINTER) {
            coir_pointers_handle(input, event);
        } else if (kind == COIR_KIND_KEY) {
            if (!guarded || coir_passwords_resolve_key(input, event)) {
                handle_key(input, event);
            }
        } else if (kind == COIR_KIND_TEXT) {
            event->text.utf8 = text;
            text += strlen(text) + 1;
            handle_text(input, event, guarded);
        } else if (event->type == COIR_EVENT_INACTIVE) {
            input->focus_losses++;
            release_everything(input);
        } else {
            handle_gamepad(input, event);
        }
    }
    input->edges_seen = inbox.count > 0 || input->presses.polling.now != began;
}
