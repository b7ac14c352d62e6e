/* Checks the input that comes through the input boundary, and keeps it for the next frame. */
#include "base/check.h"
#include "base/memory.h"
#include "event/input.h"

#include <string.h>

enum {
    MAX_WAITING = 1 << 16,
    MAX_TEXT = 1 << 16,
};

static bool check_gamepad(const coir_event *event)
{
    const coir_gamepad_event *pad = &event->gamepad;
    return coir_check_range("the gamepad's index", pad->index, 0, COIR_MAX_GAMEPADS - 1) &&
           coir_check_enum("gamepad button", (int)pad->button, COIR_GAMEPAD_BUTTON_COUNT - 1) &&
           coir_check_enum("axis", (int)pad->axis, COIR_AXIS_COUNT - 1) &&
           coir_check_enum("make of gamepad", (int)pad->make, COIR_MAKE_NINTENDO) &&
           coir_check_range("the axis's value", pad->value, -1, 1);
}

static bool check(const coir_event *event)
{
    coir_event_kind kind = coir_event_kind_of(event->type);
    if (kind == COIR_KIND_POINTER) {
        return coir_check_enum("pointer button", (int)event->pointer.button, COIR_BUTTON_COUNT - 1) &&
               coir_check_vec2("the pointer's position", event->pointer.position) &&
               coir_check_vec2("the wheel's movement", event->pointer.wheel);
    }
    if (kind == COIR_KIND_KEY) {
        return coir_check_enum("key", (int)event->key.code, COIR_KEY_LAST);
    }
    if (kind == COIR_KIND_TEXT) {
        return coir_check_given("the event's text", event->text.utf8) &&
               (strlen(event->text.utf8) < MAX_TEXT || coir_fail(COIR_ERROR_LIMIT, "the event's text is 64 KiB or more"));
    }
    return event->type == COIR_EVENT_INACTIVE || check_gamepad(event);
}

static bool may_move_focus(const coir_event *event)
{
    coir_event_type type = event->type;
    return type != COIR_EVENT_POINTER_MOVE && type != COIR_EVENT_POINTER_HOVER && type != COIR_EVENT_KEY_UP &&
           !coir_passwords_is_typing(event);
}

/* Whether the game might answer it by creating a password field. */
static bool may_open_form(const coir_event *event)
{
    coir_event_type type = event->type;
    return type != COIR_EVENT_POINTER_MOVE && type != COIR_EVENT_POINTER_HOVER && type != COIR_EVENT_GAMEPAD_AXIS;
}

static bool needs_guard(const coir_input *input, const coir_event *event)
{
    return input->passwords.fields > 0 ||
           (input->waiting.may_open_form && event->type != COIR_EVENT_KEY_UP && coir_passwords_is_typing(event));
}

bool coir_input_queue(coir_input *input, const coir_event *event)
{
    coir_inbox *inbox = &input->waiting;
    if (inbox->count == MAX_WAITING) {
        return coir_fail(COIR_ERROR_LIMIT, "%d events are already waiting for a frame", MAX_WAITING);
    }
    if (!check(event) || !COIR_RESERVE(inbox->events, inbox->capacity, inbox->count + 1)) {
        return false;
    }

    if (coir_event_kind_of(event->type) == COIR_KIND_TEXT) {
        size_t size = strlen(event->text.utf8) + 1;
        if (!COIR_RESERVE(inbox->text, inbox->text_capacity, inbox->text_size + size)) {
            return false;
        }
        memcpy(inbox->text + inbox->text_size, event->text.utf8, size);
        inbox->text_size += (uint32_t)size;
    }
    if (!inbox->guarded && needs_guard(input, event)) {
        inbox->guarded = true;
        inbox->guarded_from = inbox->count;
    }
    inbox->may_move_focus |= may_move_focus(event);
    inbox->may_open_form |= may_open_form(event);
    inbox->events[inbox->count++] = *event;
    return true;
}
