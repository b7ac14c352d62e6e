/* Input actions (an input map): named buttons, axes and directions, and what they are bound to.
 *
 * A binding has a name and belongs to a player. A button is bound to sources: keys, the mouse's buttons, and a
 * gamepad's buttons and sticks. An axis is made of two buttons, and a direction of four. The player can rebind
 * any button, and Coir keeps the changes in the director's store.
 *
 * Players are numbered from 0. A call fails if the player has no binding of that name, and a getter then gives zero. */
#pragma once

#include <coir/font.h>
#include <coir/keys.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

enum {
    COIR_MAX_PLAYERS = 8,
    COIR_BINDING_SLOTS = 8, /* the sources that a button can have */
};

/* Any coir_key, or one of the values below. */
typedef int coir_input_source;

enum {
    COIR_SOURCE_NONE,

    /* A press on a control, or on a touch stick or button, does not count as one of these. */
    COIR_SOURCE_MOUSE_LEFT = 512,
    COIR_SOURCE_MOUSE_MIDDLE,
    COIR_SOURCE_MOUSE_RIGHT,
    COIR_SOURCE_MOUSE_BACK,
    COIR_SOURCE_MOUSE_FORWARD,
    COIR_SOURCE_WHEEL_UP, /* each notch is a press and a release */
    COIR_SOURCE_WHEEL_DOWN,
    COIR_SOURCE_TOUCH, /* any finger */

    /* In the order of coir_gamepad_button. */
    COIR_SOURCE_PAD_SOUTH = 544,
    COIR_SOURCE_PAD_EAST,
    COIR_SOURCE_PAD_WEST,
    COIR_SOURCE_PAD_NORTH,
    COIR_SOURCE_PAD_BACK,
    COIR_SOURCE_PAD_GUIDE,
    COIR_SOURCE_PAD_START,
    COIR_SOURCE_PAD_LEFT_STICK,
    COIR_SOURCE_PAD_RIGHT_STICK,
    COIR_SOURCE_PAD_LEFT_SHOULDER,
    COIR_SOURCE_PAD_RIGHT_SHOULDER,
    COIR_SOURCE_PAD_UP,
    COIR_SOURCE_PAD_DOWN,
    COIR_SOURCE_PAD_LEFT,
    COIR_SOURCE_PAD_RIGHT,

    /* These are analogue. A button goes down at 0.5, and up again at 0.3. */
    COIR_SOURCE_LEFT_STICK_LEFT = 576,
    COIR_SOURCE_LEFT_STICK_RIGHT,
    COIR_SOURCE_LEFT_STICK_DOWN,
    COIR_SOURCE_LEFT_STICK_UP,
    COIR_SOURCE_RIGHT_STICK_LEFT,
    COIR_SOURCE_RIGHT_STICK_RIGHT,
    COIR_SOURCE_RIGHT_STICK_DOWN,
    COIR_SOURCE_RIGHT_STICK_UP,
    COIR_SOURCE_LEFT_TRIGGER,
    COIR_SOURCE_RIGHT_TRIGGER,
};

/* ---- Adding bindings ---- */

typedef struct coir_binding_desc {
    const char *name; /* 1 to 255 bytes; copied */

    /* A button's defaults, by slot. Any slot may be empty. */
    coir_input_source sources[COIR_BINDING_SLOTS];

    /* Rebinding keeps a source on one button of a group. Give buttons that may share one different groups. */
    int group;

    /* In place of sources, the names of buttons that come earlier. One pair makes an axis, and both a direction. */
    const char *left, *right;
    const char *down, *up;
} coir_binding_desc;

/* Adds bindings for a player, with the changes that the player has saved. They last as long as the director, which
 * may have 1,024. Fails, and adds none, if one is wrong or the player already has its name. */
bool coir_bindings_add(coir_director *director, int player, const coir_binding_desc *descs, int count);

/* ---- Polling. COIR_EVENT_BINDING_DOWN and COIR_EVENT_BINDING_UP are the events. ---- */

/* A button is down while any of its sources is. Presses and releases are seen once, as in <coir/input.h>. */
bool coir_binding_down(const coir_director *director, int player, const char *name);
bool coir_binding_pressed(const coir_director *director, int player, const char *name);
bool coir_binding_released(const coir_director *director, int player, const char *name);

/* From 0 to 1 for a button, and from -1 to 1 for an axis, where right and up are positive. */
float coir_binding_value(const coir_director *director, int player, const char *name);

/* Its length is at most 1, so a diagonal is no faster. */
coir_vec2 coir_binding_direction(const coir_director *director, int player, const char *name);

/* ---- Players and their devices ---- */

typedef enum coir_input_device {
    COIR_DEVICE_NONE,
    COIR_DEVICE_KEYBOARD,
    COIR_DEVICE_MOUSE,
    COIR_DEVICE_TOUCH,
    COIR_DEVICE_GAMEPAD,
} coir_input_device;

/* The device that the player used last, since the game's first call in this header. A key or a mouse button counts for the
 * players who have it bound, or else for player 0. A stick's drift and a small move of the mouse do not count. */
coir_input_device coir_player_device(const coir_director *director, int player);

/* The index of the player's gamepad, or -1 if none is connected. Of several, it is the one used last. */
int coir_player_gamepad(const coir_director *director, int player);

/* Gives the gamepad at an index to a player, or to nobody with -1. Until then it belongs to the player with the same
 * number if that player has bindings, or else to player 0. */
bool coir_gamepad_set_player(coir_director *director, int index, int player);
int coir_gamepad_player(const coir_director *director, int index);

/* ---- Names to show ---- */

/* The source to show for a button: its first on the gamepad if the player used that last, or else its first on the
 * keyboard or the mouse. If it has no such source, its first of any kind. */
coir_input_source coir_binding_prompt(const coir_director *director, int player, const char *name);

/* What is printed on a key in the player's layout, such as "Z", or on a button of the player's gamepad, such as "Cross".
 * Words are in English. COIR_SOURCE_NONE gives "". The text lasts until the layout changes or the director is destroyed. */
const char *coir_source_name(const coir_director *director, int player, coir_input_source source);

/* ---- Rebinding ---- */

coir_input_source coir_binding_source(const coir_director *director, int player, const char *name, int slot);

/* Changes a slot, and saves it. COIR_SOURCE_NONE empties it. If the source was in another slot of the group, that slot gets this
 * one's old source. Keys and the mouse are swapped between players too. */
bool coir_binding_set_source(coir_director *director, int player, const char *name, int slot, coir_input_source source);

/* Gives all of a player's buttons their defaults, and removes what was saved for them. */
bool coir_bindings_reset(coir_director *director, int player);

/* `source` is COIR_SOURCE_NONE if the player cancelled, or the time ran out. */
typedef void coir_rebind_fn(void *user, coir_input_source source);

typedef struct coir_rebind_desc {
    const char *name;
    int player, slot;
    coir_input_device device; /* to listen to; 0 means any. The keyboard and the mouse count as one, and touch is refused */
    double seconds;           /* to wait, on the node's clock; 0 means 5 */
    coir_rebind_fn *on_done;
    void *user;
    coir_call_fn *cleanup; /* called once, last of all */
} coir_rebind_desc;

/* Listens for the player's next press, and sets the slot to it. No listener, control or poll sees that press. A press
 * on another of the player's devices cancels, and so does Escape, unless it is the slot's default. This call cancels
 * the player's earlier rebind, whose `on_done` runs before it returns.
 *
 * It is a task of `node`. Cancelling the task or destroying the node ends it with no call of `on_done`. Returns null,
 * and calls no cleanup, if it fails. */
coir_task coir_rebind_start(coir_node node, const coir_rebind_desc *desc);

/* ---- Menus ---- */

/* The names of buttons. Any may be null. */
typedef struct coir_menu_desc {
    const char *up, *down, *left, *right; /* move the focus */
    const char *accept;                   /* clicks the control that has it */

    /* The arrows, Enter, Space, the d-pad, the left stick and the south button also work, and keep their meanings. With
     * this they do not, for each job that has a button here. */
    bool replace;
} coir_menu_desc;

/* Lets buttons operate controls, for every player who has them. Null removes them. */
bool coir_bindings_set_menu(coir_director *director, const coir_menu_desc *desc);

/* ---- A stick and buttons on a touch screen ---- */

typedef struct coir_touch_stick_desc {
    const char *name; /* of a direction or an axis */
    int player;
    float radius; /* how far the knob moves; 0 means 60 */

    /* Makes a floating stick: a finger may land anywhere in a rectangle of this size, and the stick goes to it. */
    coir_vec2 area;

    coir_image base, knob; /* in place of the plain circles */
} coir_touch_stick_desc;

typedef struct coir_touch_button_desc {
    const char *name; /* of a button */
    int player;
    float radius;     /* 0 means 40 */
    const char *text; /* copied */
    coir_font font;
    coir_image image; /* in place of the plain circle */
} coir_touch_button_desc;

/* Each is a node with its centre as its anchor, which a finger or the mouse can work. Do not change its children. It
 * lets go when it is paused or destroyed. */
coir_node coir_touch_stick_create(coir_node parent, const coir_touch_stick_desc *desc);
coir_node coir_touch_button_create(coir_node parent, const coir_touch_button_desc *desc);

#ifdef __cplusplus
}
#endif
