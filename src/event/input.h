/* Input: the events that wait for a frame, the state that they produce, and who owns each pointer. */
#pragma once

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

typedef struct coir_pointer {
    bool down;
    coir_pointer_event last;
    double time; /* of `last` */
    coir_claim claim;
} coir_pointer;

typedef struct coir_gamepad {
    bool connected;
    coir_button_state buttons[COIR_GAMEPAD_BUTTON_COUNT];
    float axes[COIR_AXIS_COUNT];
    uint64_t tilts[COIR_AXIS_COUNT]; /* an axis that leaves zero is pressed, and one that returns is released */
} coir_gamepad;

/* The texts of the events that have one follow each other in `text`, in the same order. */
typedef struct coir_inbox {
    coir_event *events;
    char *text;
    uint32_t count, capacity, text_size, text_capacity;
} coir_inbox;

typedef struct coir_input {
    coir_listeners listeners;
    coir_stage_observer observer;
    coir_inbox waiting, spare; /* what listeners send during a dispatch goes to the other */

    coir_presses presses;
    bool edges_seen; /* a frame has had the presses and releases that are noted there */
    bool blocked;    /* nothing new begins, but what was down can end */
    bool wants_text;
    uint32_t text_requests; /* counts the times that a text field has been given the focus */
    coir_rect text_area;

    coir_button_state keys[COIR_KEY_LAST + 1];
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
} coir_input;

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
