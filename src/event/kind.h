/* What sort of event a type is. New types are appended, so their order says nothing about that. */
#pragma once

#include <coir/event.h>

enum {
    COIR_EVENT_TYPE_COUNT = COIR_EVENT_FOCUS_CHANGED + 1
};

typedef enum coir_event_kind {
    COIR_KIND_POINTER,
    COIR_KIND_KEY,
    COIR_KIND_TEXT,
    COIR_KIND_GAMEPAD,
    COIR_KIND_SYSTEM,   /* it applies at once, where the four above wait for a frame */
    COIR_KIND_INTERNAL, /* it does not come from outside, or is no type at all */
} coir_event_kind;

/* With no default, so that the compiler asks where a new type belongs. */
static inline coir_event_kind coir_event_kind_of(coir_event_type type)
{
    switch (type) {
    case COIR_EVENT_POINTER_DOWN:
    case COIR_EVENT_POINTER_MOVE:
    case COIR_EVENT_POINTER_UP:
    case COIR_EVENT_POINTER_CANCEL:
    case COIR_EVENT_POINTER_HOVER:
    case COIR_EVENT_POINTER_WHEEL:
        return COIR_KIND_POINTER;
    case COIR_EVENT_KEY_DOWN:
    case COIR_EVENT_KEY_REPEAT:
    case COIR_EVENT_KEY_UP:
        return COIR_KIND_KEY;
    case COIR_EVENT_TEXT:
    case COIR_EVENT_TEXT_COMPOSITION:
        return COIR_KIND_TEXT;
    case COIR_EVENT_GAMEPAD_DOWN:
    case COIR_EVENT_GAMEPAD_UP:
    case COIR_EVENT_GAMEPAD_AXIS:
    case COIR_EVENT_GAMEPAD_CONNECTED:
    case COIR_EVENT_GAMEPAD_DISCONNECTED:
        return COIR_KIND_GAMEPAD;
    case COIR_EVENT_INACTIVE:
    case COIR_EVENT_ACTIVE:
    case COIR_EVENT_BACKGROUND:
    case COIR_EVENT_FOREGROUND:
    case COIR_EVENT_LOW_MEMORY:
    case COIR_EVENT_TERMINATE:
    case COIR_EVENT_GRAPHICS_RESET:
    case COIR_EVENT_RESIZE:
    case COIR_EVENT_DATE:
    case COIR_EVENT_SAVE_RESTORED:
    case COIR_EVENT_SAVE_LOST:
    case COIR_EVENT_SAVE_FAILED:
    case COIR_EVENT_SAVE_CHANGED:
    case COIR_EVENT_TIME_LOST:
    case COIR_EVENT_KEY_LAYOUT:
        return COIR_KIND_SYSTEM;
    case COIR_EVENT_NONE:
    case COIR_EVENT_BEFORE_UPDATE:
    case COIR_EVENT_AFTER_UPDATE:
    case COIR_EVENT_BEFORE_DRAW:
    case COIR_EVENT_AFTER_DRAW:
    case COIR_EVENT_CUSTOM:
    case COIR_EVENT_ASSET_RELOADED:
    case COIR_EVENT_BINDING_DOWN:
    case COIR_EVENT_BINDING_UP:
    case COIR_EVENT_LANGUAGE_CHANGED:
    case COIR_EVENT_CONTACT_BEGIN:
    case COIR_EVENT_CONTACT_END:
    case COIR_EVENT_JOINT_BROKEN:
    case COIR_EVENT_FOCUS_CHANGED:
        break;
    }
    return COIR_KIND_INTERNAL;
}

static inline bool coir_event_is_binding(coir_event_type type)
{
    return type == COIR_EVENT_BINDING_DOWN || type == COIR_EVENT_BINDING_UP;
}

/* Whether it is something that the player did, which nodes get from front to back. */
static inline bool coir_event_is_input(coir_event_type type)
{
    coir_event_kind kind = coir_event_kind_of(type);
    if (kind == COIR_KIND_INTERNAL) {
        return coir_event_is_binding(type);
    }
    return kind != COIR_KIND_SYSTEM && type != COIR_EVENT_GAMEPAD_CONNECTED && type != COIR_EVENT_GAMEPAD_DISCONNECTED;
}
