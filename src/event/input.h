/* Input: the events that wait for a frame, the state that they produce, and who owns each pointer. */
#pragma once

#include "event/clipboard.h"
#include "event/passwords.h"
#include "event/polled.h"
#include "event/presses.h"
#include "event/route.h"

enum {
    COIR_MAX_POINTERS = 32,
    COIR_EVENT_TIME_STEPS = 2000, /* in a second; an event's time is a whole number of them, which records compactly */
    COIR_BUTTON_COUNT = COIR_BUTTON_FORWARD + 1,
    COIR_GAMEPAD_BUTTON_COUNT = COIR_GAMEPAD_RIGHT + 1,
    COIR_AXIS_COUNT = COIR_AXIS_RIGHT_TRIGGER + 1,
};

#define COIR_LAST_EVENT_TIME 1e10

/* A stick at rest is rarely at zero, and without this it would send events for ever. */
#define COIR_DEFAULT_DEAD_ZONE 0.12F

/* Hysteresis, for an axis that is used as a button: a stick that trembles counts as one push. */
#define COIR_AXIS_PRESS_THRESHOLD 0.5F
#define COIR_AXIS_RELEASE_THRESHOLD 0.3F

typedef struct coir_pointer {
    bool down;
    coir_pointer_event last;
    double time; /* of `last` */
    coir_claim claim;
} coir_pointer;

typedef struct coir_rumble {
    float heavy, light;
    int64_t ticks, until; /* its length and its end, on the UI clock */
} coir_rumble;

typedef struct coir_gamepad {
    bool connected;
    coir_gamepad_make make;
    coir_rumble rumble;
    coir_button_state buttons[COIR_GAMEPAD_BUTTON_COUNT];
    float axes[COIR_AXIS_COUNT];
    uint64_t tilts[COIR_AXIS_COUNT]; /* an axis that leaves zero is pressed, and one that returns is released */

    /* Once the game has set a dead zone, it is applied here and not before the input boundary. */
    float dead_zone;
    bool has_dead_zone, dead_zone_changed;
    float sent[COIR_AXIS_COUNT];
} coir_gamepad;

/* What a key, a button or a stick does in a menu. */
typedef enum coir_menu_role {
    COIR_MENU_NONE,
    COIR_MENU_UP,
    COIR_MENU_DOWN,
    COIR_MENU_LEFT,
    COIR_MENU_RIGHT,
    COIR_MENU_ACCEPT,
} coir_menu_role;

/* How the module of bindings follows the input. */
typedef struct coir_input_mapper coir_input_mapper;
struct coir_input_mapper {
    /* A key, a button, an axis or a pointer is about to change. Returns whether the event is taken to rebind a button. */
    bool (*takes)(coir_input_mapper *mapper, const coir_event *event);

    /* It has changed, and its listeners are about to run. */
    void (*before_listeners)(coir_input_mapper *mapper, const coir_event *event);

    /* They have run. Only this one calls back. With a null event, a frame's input is about to be dispatched. */
    void (*after_listeners)(coir_input_mapper *mapper, const coir_event *event, bool handled);

    /* The role of a key's or a pad button's event, which without bindings is `usual`. */
    coir_menu_role (*menu_role)(coir_input_mapper *mapper, const coir_event *event, coir_menu_role usual);

    /* How far a pad's axes push toward a role, from 0 to 1. */
    float (*menu_tilt)(coir_input_mapper *mapper, int pad, coir_menu_role role);
};

/* The texts of the events that have one follow each other in `text`, in the same order. */
typedef struct coir_inbox {
    coir_event *events;
    char *text;
    uint32_t count, capacity, text_size, text_capacity;

    /* A password field may get the events from `guarded_from` on. See passwords.h. */
    bool guarded;
    uint32_t guarded_from;
    bool may_move_focus, may_open_form; /* one of the events */
} coir_inbox;

struct coir_input {
    coir_listeners listeners;
    coir_stage_observer observer;
    coir_input_mapper *mapper; /* null unless the game uses bindings */
    coir_inbox waiting, spare; /* what listeners send during a dispatch goes to the other */

    coir_presses presses;
    coir_polled polled;
    bool edges_seen;      /* a frame has had the presses and releases that are noted there */
    bool blocked;         /* nothing new begins, but what was down can end */
    bool pressed_control; /* the pointer that is going down has landed on a control */
    bool wants_text;
    uint32_t text_requests; /* counts the times that a text field has been given the focus */
    coir_rect text_area;
    coir_clipboard clipboard;
    coir_passwords passwords;
    bool format_1; /* it comes from a recording of that format, in which text fields have no clipboard and no undo */

    /* For text from outside that is not in an event. Records it and returns it or, in a replay, returns the recorded
     * text, which lasts to the end of the frame. */
    const char *(*exchange)(coir_input *input, const char *text);

    coir_button_state keys[COIR_KEY_LAST + 1];
    uint32_t layout[COIR_KEY_LAST + 1]; /* the character that each key types, or 0 if that is not known */
    coir_button_state buttons[COIR_BUTTON_COUNT];
    coir_pointer pointers[COIR_MAX_POINTERS];
    coir_gamepad gamepads[COIR_MAX_GAMEPADS];
    coir_vec2 position; /* of the pointer that sent the last event */
    coir_vec2 mouse;
    bool mouse_seen;
    bool mouse_inside;  /* the window */
    bool mouse_is_last; /* it sent the last pointer event */

    /* Counters, for code that must notice that these have happened. */
    uint32_t mouse_changes;
    uint32_t releases;           /* of everything at once */
    uint32_t focus_losses;       /* each counted in its turn among the events */
    uint32_t compositions_ended; /* by a field, and not by the input method */
};

/* After a failure, the caller must still close its listeners and free it. */
bool coir_input_open(coir_input *input, coir_stage *stage, coir_scheduler *scheduler);
void coir_input_free(coir_input *input);

/* The game has consumed or polled a key. See the context's `tab_uses`. */
void coir_input_note_key_use(const coir_input *input, coir_key key);

/* Checks an input event and keeps it for coir_input_dispatch. */
bool coir_input_queue(coir_input *input, const coir_event *event);

/* Polling no longer reports this frame's presses. What is down stays so. */
void coir_input_spend_presses(coir_input *input, bool in_frame);

/* The rest call back, so the caller has pinned the lifetime. */
void coir_input_dispatch(coir_input *input);

/* Releases all that is down now and, in their turn, the presses that are still waiting. */
void coir_input_release(coir_input *input);

/* These call the mapper, if there is one. */

static inline bool coir_mapper_takes(const coir_input *input, const coir_event *event)
{
    return input->mapper && input->mapper->takes(input->mapper, event);
}

static inline void coir_mapper_after(const coir_input *input, const coir_event *event, bool handled)
{
    if (input->mapper) {
        input->mapper->after_listeners(input->mapper, event, handled);
    }
}

/* ---- Gamepads ---- */

static inline bool coir_axis_is_stick(int axis)
{
    return axis <= COIR_AXIS_RIGHT_Y;
}

/* One axis of a stick, given the other. The dead zone is taken from its distance from the centre, which leaves its
 * direction alone. */
float coir_stick_outside_dead_zone(float own, float other, float dead_zone);

/* ---- Pointers ---- */

void coir_pointers_handle(coir_input *input, const coir_event *event);

/* Every pointer is cancelled and is no longer down, and the mouse is away until its next event. */
void coir_pointers_release(coir_input *input);

bool coir_pointers_mouse_in_view(const coir_input *input);
bool coir_pointers_mouse_is_down(const coir_input *input);

/* The mouse stays on its pixel when the view changes. Both transforms are from the world to pixels. */
void coir_pointers_change_view(coir_input *input, const coir_transform *from, const coir_transform *to);

/* Owners that have become held get their cancels. */
void coir_pointers_cancel_held(coir_input *input);

/* Cancels the pointers that could not be finished without a listener, which is alive and about to end. */
void coir_pointers_cancel_for_listener(coir_input *input, coir_listener listener);
