/* What the controls of one director share. It is made when the first is, and each of its own listeners and each control
 * holds a pin on it, so it is freed with the last of them. */
#pragma once

#include "event/input.h"

#include <coir/ui.h>

typedef struct coir_control coir_control;

typedef enum coir_direction {
    COIR_DIRECTION_NONE,
    COIR_DIRECTION_UP,
    COIR_DIRECTION_DOWN,
    COIR_DIRECTION_LEFT,
    COIR_DIRECTION_RIGHT,
} coir_direction;

/* Where the focus is or last was, stored separately so that it outlives its control. */
typedef struct coir_focus_location {
    coir_node scene;
    coir_node group; /* the nearest modal node, layer or scene above it */
    coir_vec2 center;
    bool in_modal;
} coir_focus_location;

typedef struct coir_focus {
    coir_control *control;
    coir_focus_location place;
    coir_node modal;       /* as last seen */
    coir_node pending;     /* it would have the focus if it were in view, and takes it when it is */
    coir_node announced;   /* its control at the last COIR_EVENT_FOCUS_CHANGED */
    uint64_t since;        /* the stamp of its last move */
    bool lost;             /* its control was destroyed */
    bool shows_focus_ring; /* keys or a pad were used more recently than a pointer */
    bool to_reveal;        /* scroll views have yet to bring it into view */
    bool typing;           /* it has asked for text input */

    /* Whether another control would cover its ring, and the `since` for which that was worked out. */
    bool crowded;
    uint64_t crowded_since;
} coir_focus;

typedef struct coir_keys {
    /* Presses that controls took, whose repeats and releases the game must not see either. */
    bool taken[COIR_KEY_LAST + 1];
    bool taken_buttons[COIR_MAX_GAMEPADS][COIR_GAMEPAD_BUTTON_COUNT];
    coir_direction sticks[COIR_MAX_GAMEPADS];
    bool accepting[COIR_MAX_GAMEPADS]; /* with an axis */

    /* A pad has no repeat of its own. */
    coir_direction held;
    int held_pad;
    coir_gamepad_button held_button;
    coir_task repeat;
    coir_alarm_listener repeater;

    coir_node pushed; /* looks pressed until the key comes up */
} coir_keys;

typedef struct coir_hover {
    coir_node node;
    uint32_t mouse_changes, listeners; /* the input's counts, when it was worked out */

    /* A cache of the front control under the mouse, with what it was found from. */
    coir_node front, modal;
    coir_vec2 mouse;
    bool paused, front_known;
} coir_hover;

typedef struct coir_typing {
    coir_node changed;     /* a field whose composition was committed, and which has yet to tell the game */
    char ended[256];       /* the last composition that a field ended, until something else is typed */
    uint32_t focus_losses; /* the input's count, as last seen */
} coir_typing;

/* A watched node as it was before its first edit. */
typedef struct coir_node_snapshot {
    coir_node node;
    coir_transform local;
    coir_vec2 size, anchor;
    int32_t z;
    uint16_t flags, link_flags;
} coir_node_snapshot;

typedef struct coir_changes {
    coir_stage_watcher watcher;
    coir_node_snapshot *snapshots;
    uint32_t count, capacity;
    uint64_t invalidations; /* the graphics' count, as last seen */
    bool everything;        /* any control may have changed */
    bool arranging;         /* the edits are the module's own */
} coir_changes;

/* A control may be in each of these lists. */
typedef enum coir_control_list {
    COIR_CONTROLS_SCHEDULED, /* the next frame visits them, and no others */
    COIR_CONTROLS_FOCUSED,   /* they have had the focus, or asked for it */
    COIR_CONTROLS_TO_UPDATE, /* their kind's `update` is due in this frame */
    COIR_CONTROL_LISTS,
} coir_control_list;

typedef struct coir_ui {
    coir_lifetime lifetime;
    coir_stage *stage;
    coir_input *input;

    coir_control *first, *last; /* in the order created */
    coir_control *first_modal;
    coir_control *lists[COIR_CONTROL_LISTS];
    coir_control **by_node; /* by a node's index; an entry may outlast its node for a moment */
    coir_control **queue;   /* room for them all, so that arranging needs no memory */
    uint32_t interactive_count;
    uint32_t count, node_span, node_capacity, queue_capacity;

    coir_theme theme;
    uint64_t theme_stamp;
    uint64_t stamps; /* the last one given out; they order themes, controls and focus changes */

    coir_changes changes;
    coir_focus focus;
    coir_keys keys;
    coir_hover hover;
    coir_typing typing;

    bool dirty;      /* the next frame has work to do even if no node changes */
    bool was_paused; /* the director, at the last frame */
} coir_ui;

/* The stage's, or null if the game has made no control. */
coir_ui *coir_ui_of(const coir_stage *stage);

/* The stage's, made if need be. Null, with an error, if it cannot be. */
coir_ui *coir_ui_need(coir_stage *stage);

/* Finishes what coir_control_arrange_except has left. */
void coir_ui_place_deferred(coir_ui *ui);

/* Arranges the running controls that have changed. */
void coir_ui_arrange(coir_ui *ui);

/* ---- changes.c. Nothing here calls back. ---- */

void coir_changes_open(coir_ui *ui);
void coir_changes_close(coir_ui *ui);

static inline void coir_changes_watch(const coir_ui *ui, uint32_t index)
{
    coir_props_set_flag(&ui->stage->props[index], COIR_NODE_WATCHED, true);
}

/* Schedules or invalidates the controls that the edits since the last call affect. */
void coir_changes_collect(coir_ui *ui);

/* ---- theme.c ---- */

/* It differs between two nodes if their children may inherit different themes. */
uint64_t coir_theme_signature(const coir_ui *ui, uint32_t index);

bool coir_theme_set_base(coir_stage *stage, const coir_theme *theme);

/* Brings the control's resolved theme up to date, and returns whether that changed it. */
bool coir_theme_update(coir_control *control);

/* ---- focus.c. Nothing here calls back. ---- */

/* Moves the focus if its control can no longer have it. Returns the focused control, or null. */
coir_control *coir_focus_resolve(coir_ui *ui);

void coir_focus_give(coir_control *control);
void coir_focus_clear(coir_ui *ui);

/* As coir_focus_give, but no scroll view moves to show it. */
void coir_focus_give_in_place(coir_control *control);

/* Of the controls at or under a node, the one that last had the focus or asked for it, or null. */
coir_control *coir_focus_latest_under(const coir_ui *ui, uint32_t root);

/* For a control that is being destroyed. */
void coir_focus_forget(coir_control *control);

/* Once a frame, after layout. */
void coir_focus_update(coir_ui *ui);

/* Sends COIR_EVENT_FOCUS_CHANGED if that is due. Its listeners may make any call. */
void coir_focus_announce(coir_ui *ui);

bool coir_focus_accepts(const coir_control *control);

/* Whether it would if it were in view, and not a scroll view that leaves the focus to its controls. */
bool coir_focus_could_accept(const coir_control *control);

/* ---- focus_ring.c ---- */

/* Once a frame, before the scheduled controls are drawn. */
void coir_focus_ring_update(coir_ui *ui);

/* `rect` is the ring's outer edge. Where another control would cover that, the ring is drawn inside its own control. */
void coir_focus_ring_draw(const coir_control *control, coir_rect rect, float radius);

/* ---- paging.c ---- */

/* Page Up, Page Down, Home or End, for the view that suits. Returns whether one used the key. It may call back. */
bool coir_paging_use_key(coir_ui *ui, coir_key key);

/* The same for a pad's shoulder buttons, which only lists and page views take, and only with the focus in them. */
bool coir_paging_use_button(coir_ui *ui, coir_gamepad_button button);

/* ---- navigation.c. Those that give a control give null if there is none. ---- */

/* The next in reading order, or the one before, wrapping around. With a null `from`, the first or last. */
coir_control *coir_navigate_in_order(coir_ui *ui, const coir_control *from, bool backward);

/* The same, but null in place of wrapping around. */
coir_control *coir_navigate_onward(const coir_ui *ui, const coir_control *from, bool backward);
coir_control *coir_navigate_toward(const coir_control *from, coir_direction direction);

/* Lets the lists and page views around the focus act on a move of it, which is Tab if it has no direction. Returns whether
 * one has made the move itself. It may call back. */
bool coir_navigate_prepare(coir_ui *ui, coir_direction direction);

/* ---- keys.c and pointer_capture.c: the listeners of the shared state, which is their `user` ---- */

bool coir_keys_open(coir_ui *ui);
bool coir_keys_on_key(void *user, const coir_event *event);
bool coir_keys_on_button(void *user, const coir_event *event);
bool coir_keys_on_axis(void *user, const coir_event *event);
bool coir_pointer_capture_on_any(void *user, const coir_event *event);

/* Gives a control the listeners that let pointers operate it. */
bool coir_pointer_capture_listen(const coir_control *control);

/* Whether a pointer's listener is one of those that pointer_capture.c adds. */
bool coir_pointer_capture_owns(const coir_listener_desc *listener);

/* For a pressed control, which may have moved under a pointer that has not. It calls nothing. */
void coir_pointer_capture_update(coir_control *control);

/* ---- hover.c. Nothing here calls back. ---- */

void coir_hover_update(coir_ui *ui);

/* The same for a scene that has not changed. Returns whether the hover has. */
bool coir_hover_follow_mouse(coir_ui *ui);

/* ---- typing.c ---- */

bool coir_typing_on_text(void *user, const coir_event *event);

/* Makes the composition of a control, which may be null, part of its text. It calls nothing. */
void coir_typing_commit(coir_control *control);

/* Tells the game of that, and first commits if the window has lost the focus. For the shared state's listeners. */
void coir_typing_catch_up(coir_ui *ui);

/* A field has ended this composition itself, so the input method must drop it. */
void coir_typing_end_composition(coir_ui *ui, const char *text, size_t size);
