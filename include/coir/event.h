/* Events, and listeners for them.
 *
 * An event goes to the listeners of its type in ascending priority. Those with equal priority get it
 * in the order they were added. Input is the exception: it goes to the director's listeners with a
 * negative priority, then to nodes from front to back, then to the director's other listeners. A
 * listener that returns true has handled input or a custom event, and later listeners don't get it.
 * Other events reach every listener.
 *
 * A node's listeners are paused when its tasks are, and are destroyed with it. The director's are never
 * paused. A listener that is added while an event is being dispatched does not get that event. */
#pragma once

#include <coir/keys.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_listener {
    uint64_t id;
} coir_listener;

/* Later versions append types, so tell them apart by name and not by range. */
typedef enum coir_event_type {
    COIR_EVENT_NONE,

    /* Down, hover and wheel reach the nodes under the pointer. The node that handles a down, or
     * else the director, owns the pointer: it alone gets the moves, and then one up or one cancel.
     * The cancel comes when the system takes the pointer away, or the owner is paused or destroyed. */
    COIR_EVENT_POINTER_DOWN,
    COIR_EVENT_POINTER_MOVE,
    COIR_EVENT_POINTER_UP,
    COIR_EVENT_POINTER_CANCEL,
    COIR_EVENT_POINTER_HOVER, /* the mouse moved with no button down; none comes while it is still */
    COIR_EVENT_POINTER_WHEEL,

    /* If a node is paused while a key or a gamepad's button is down, or an axis is off zero, it still
     * gets the release, after the other listeners. So no key stays stuck after a pause. */
    COIR_EVENT_KEY_DOWN,
    COIR_EVENT_KEY_REPEAT,
    COIR_EVENT_KEY_UP,

    /* Between coir_text_input_start and coir_text_input_stop. */
    COIR_EVENT_TEXT,
    COIR_EVENT_TEXT_COMPOSITION, /* what an input method has so far; empty when it has finished */

    COIR_EVENT_GAMEPAD_DOWN,
    COIR_EVENT_GAMEPAD_UP,
    COIR_EVENT_GAMEPAD_AXIS,
    COIR_EVENT_GAMEPAD_CONNECTED,
    COIR_EVENT_GAMEPAD_DISCONNECTED,

    COIR_EVENT_INACTIVE, /* the game lost focus; keys, buttons and pointers that are down are released */
    COIR_EVENT_ACTIVE,
    COIR_EVENT_BACKGROUND, /* it is minimised or hidden, and no frames run */
    COIR_EVENT_FOREGROUND,
    COIR_EVENT_LOW_MEMORY,
    COIR_EVENT_TERMINATE, /* once, at exit, while the scene and saved data still work */

    /* The graphics context was lost, and a new one is current. Images, text, shaders and canvases come back by
     * themselves. A host sends it between frames. */
    COIR_EVENT_GRAPHICS_RESET,

    COIR_EVENT_RESIZE, /* coir_director_view has changed; paused nodes get this too */
    COIR_EVENT_DATE,   /* the calendar was set */

    COIR_EVENT_BEFORE_UPDATE,
    COIR_EVENT_AFTER_UPDATE,
    COIR_EVENT_BEFORE_DRAW,
    COIR_EVENT_AFTER_DRAW,

    COIR_EVENT_CUSTOM,

    /* Saved data, of the main store or of a slot. These come between frames, the first two just after the frame that
     * loaded it. The log has the cause. */
    COIR_EVENT_SAVE_RESTORED, /* the save was damaged or unreadable, and its backup was loaded */
    COIR_EVENT_SAVE_LOST,     /* neither could be loaded, so the game started with no data */
    COIR_EVENT_SAVE_FAILED,   /* the changes stay in memory, and are tried again every ten seconds */
    COIR_EVENT_SAVE_CHANGED,  /* another copy of the game has changed values, and the store has them now */

    /* Hot reload has put a new version of an asset behind its handle. It comes as a frame begins, once for
     * each asset that changed. It is not recorded, and a replay does not have it. */
    COIR_EVENT_ASSET_RELOADED,

    /* Sound has played for `dt` seconds that no frame counts, in a long stall or while the loop is stopped. Voices
     * move on by that time. Coir sends it for its own sound device; a host that mixes the sound itself may send it. */
    COIR_EVENT_TIME_LOST,

    /* In the player's keyboard layout, `key.code` now types `key.character`. One comes for each key that changes. */
    COIR_EVENT_KEY_LAYOUT,

    /* A button of <coir/bindings.h>. These are input, and follow the event that caused them. No down comes if a listener
     * has handled that event. Each down is followed by one up. */
    COIR_EVENT_BINDING_DOWN,
    COIR_EVENT_BINDING_UP,

    /* The game's text is in another language now, or the language's file was loaded or edited. Set the text of labels
     * again. Paused nodes get this too. See <coir/language.h>. */
    COIR_EVENT_LANGUAGE_CHANGED,

    /* Physics; see <coir/physics.h>. These come at the end of a step: to the two nodes, paused or not, then to their physics
     * layer, then to the director. Two bodies have one contact, however many of their shapes touch. Every begin gets one
     * end. If a node is destroyed or leaves the layer, the end comes at once, while both nodes still work. */
    COIR_EVENT_CONTACT_BEGIN,
    COIR_EVENT_CONTACT_END,
    COIR_EVENT_JOINT_BROKEN,

    /* Another control has the focus now, or none has; coir_director_focus says which. Use it for a menu's sound, or to describe
     * the chosen item. It comes at most once in a frame, just before drawing. For the window's focus, see COIR_EVENT_ACTIVE. */
    COIR_EVENT_FOCUS_CHANGED,
} coir_event_type;

/* Each button of the mouse is a pointer of its own. Up to 32 may be down at once. */
typedef struct coir_pointer_event {
    int id; /* 0 for the mouse; from 1 for fingers */
    coir_pointer_button button;
    coir_vec2 position; /* in the world */
    coir_vec2 delta;    /* since its last event; Coir works this out */
    coir_vec2 wheel;    /* in notches, positive to the right and away from the player */
} coir_pointer_event;

typedef struct coir_key_event {
    coir_key code;
    uint32_t character; /* what the key types unshifted in the player's layout, as a code point, or 0 */
    uint32_t modifiers; /* bits of coir_modifier */
} coir_key_event;

typedef struct coir_text_event {
    const char *utf8;
    int cursor, selected; /* within a composition, in characters */
} coir_text_event;

typedef struct coir_gamepad_event {
    int index; /* a new gamepad takes the lowest that is free, from 0 */
    coir_gamepad_button button;
    coir_axis axis;
    float value;
    coir_gamepad_make make; /* in COIR_EVENT_GAMEPAD_CONNECTED */
} coir_gamepad_event;

typedef struct coir_binding_event {
    const char *name;
    int player;
} coir_binding_event;

typedef struct coir_resize_event {
    int width, height;            /* of the framebuffer, in pixels */
    int left, top, right, bottom; /* pixels at each edge that a notch or a system bar may cover */
} coir_resize_event;

typedef struct coir_date_event {
    int64_t seconds; /* since 1970 began, in UTC */
    int utc_offset;  /* seconds that local time is ahead of that */
} coir_date_event;

typedef struct coir_custom_event {
    const char *name;
    void *data;
} coir_custom_event;

typedef struct coir_asset_event {
    /* As the game wrote it when it first loaded the asset. If the edit was to a file that the asset names,
     * such as the sheet of an atlas, this is still the asset's own path. */
    const char *path;
} coir_asset_event;

typedef struct coir_save_event {
    const char
        *slot; /* the name of the save slot, or null for the main store. If you send one, it must outlast the frame */
} coir_save_event;

/* An end repeats the point and the normal of its begin, and has no impulse. */
typedef struct coir_contact_event {
    coir_node self; /* the listener's node, if that is one of the two */
    coir_node other;
    coir_vec2 point;  /* in the physics layer's space */
    coir_vec2 normal; /* from `other` towards `self`, so it points up for a body that lands on the ground */
    float impulse;    /* how hard they hit: mass times the change of speed along the normal; zero for a sensor */
} coir_contact_event;

typedef struct coir_joint_event {
    coir_joint joint;      /* stale by now */
    coir_node body, other; /* as in its desc */
} coir_joint_event;

/* An event, and the text in it, last only for the listener's call. */
typedef struct coir_event {
    coir_event_type type;
    coir_node node; /* the node whose listener this is; null for the director's */
    union {
        coir_pointer_event pointer;
        coir_key_event key;
        coir_text_event text;
        coir_gamepad_event gamepad;
        coir_binding_event binding;
        coir_resize_event resize;
        coir_date_event date;
        coir_custom_event custom;
        coir_asset_event asset;
        coir_save_event save;
        coir_contact_event contact;
        coir_joint_event joint;
        float dt; /* in the update and draw events: the delta time, before any time scale */
    };

    /* When the device reported this input: seconds on any steady clock, rounded to 0.5 ms. Use it only for the time between
     * two events, as for the speed of a swipe. It is 0 if the time is not known, and in events that are not input. */
    double time;
} coir_event;

typedef bool coir_event_fn(void *user, const coir_event *event);

typedef struct coir_listener_desc {
    coir_event_type type;
    coir_event_fn *fn;
    void *user;
    int priority;
    coir_call_fn *cleanup; /* called once when the listener is destroyed and is not running */
    const char *name;      /* of the custom event or the binding to listen for; copied. Null means every binding */
} coir_listener_desc;

/* These return null, and call no cleanup, if they fail. */
coir_listener coir_node_listen(coir_node node, const coir_listener_desc *desc);
coir_listener coir_director_listen(coir_director *director, const coir_listener_desc *desc);
coir_listener coir_node_on(coir_node node, coir_event_type type, coir_event_fn *fn, void *user);
coir_listener coir_director_on(coir_director *director, coir_event_type type, coir_event_fn *fn, void *user);

/* Takes effect at once. If the listener took a pointer that is still down, or is its owner's listener for
 * the up or the cancel, the owner gets its cancel first. */
bool coir_listener_cancel(coir_listener listener);
bool coir_listener_alive(coir_listener listener);

/* Dispatches a custom event before it returns. Listeners may emit events too, up to 64 deep. */
bool coir_director_emit(coir_director *director, const char *name, void *data);

/* The input boundary: how outside events reach a game, from the window, a host or a test.
 *
 * Input is copied, and waits for the next frame; up to 65,536 events may wait. Lifecycle, resize, date,
 * save, layout and lost time events apply at once or, during a frame, at the end of it. The events that Coir
 * makes itself are refused: update, draw, custom, reload, binding, language, physics and focus events.
 *
 * Impossible input is corrected: a move with nothing down becomes a hover, and a release of something that is not down
 * is dropped. A cancel for the mouse with no button down means that it has left the window; see coir_mouse_in_view. */
bool coir_director_send(coir_director *director, const coir_event *event);

#ifdef __cplusplus
}
#endif
