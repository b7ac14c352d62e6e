/* One director's bindings. Only a button has state: an axis or a direction is worked out from its buttons. */
#pragma once

#include "event/input.h"

#include <coir/bindings.h>

typedef enum coir_binding_kind {
    COIR_BINDING_BUTTON = 1,
    COIR_BINDING_AXIS = 2,
    COIR_BINDING_DIRECTION = 4,
} coir_binding_kind;

typedef enum coir_binding_side {
    COIR_SIDE_LEFT,
    COIR_SIDE_RIGHT,
    COIR_SIDE_DOWN,
    COIR_SIDE_UP,
    COIR_SIDE_COUNT,
} coir_binding_side;

typedef struct coir_binding {
    char *name; /* it does not move when the array does */
    int player, group;
    coir_binding_kind kind;
    int sides[COIR_SIDE_COUNT]; /* the indices of the buttons of an axis or a direction, or -1 */
    coir_input_source defaults[COIR_BINDING_SLOTS], sources[COIR_BINDING_SLOTS];
    uint64_t hash; /* of all the above but the defaults */

    float value;
    coir_button_state state;
    bool rebound;  /* its sources have changed, so going down now is not a press */
    bool down_due; /* it was pressed, and its event is still to come */
    bool up_owed;  /* its last event was a down */
} coir_binding;

/* A stick or a button on the screen, as the buttons that it works see it. */
typedef struct coir_touch_input {
    struct coir_touch_input *next;
    int buttons[COIR_SIDE_COUNT]; /* their indices, or -1 */
    float values[COIR_SIDE_COUNT];
    uint64_t hash; /* of its desc */
} coir_touch_input;

typedef struct coir_rebind coir_rebind;

typedef struct coir_player {
    bool has_bindings;
    coir_input_device device;
    int gamepad;         /* the one used last */
    coir_rebind *rebind; /* null unless one is under way */
} coir_player;

typedef struct coir_pad_owner {
    bool set;
    int player;
} coir_pad_owner;

enum {
    COIR_KEY_NAME_SIZE = 8
};

typedef struct coir_bindings {
    coir_module module;
    coir_input_mapper mapper;
    coir_input *input;

    coir_binding *items; /* none is ever removed, so an index stays valid */
    uint32_t count, capacity;
    uint64_t hash; /* the sum of theirs */
    bool stale;    /* a button may have changed with no event of its own */

    coir_player players[COIR_MAX_PLAYERS];
    coir_pad_owner owners[COIR_MAX_GAMEPADS];
    float mouse_travel; /* since another device was used */

    uint32_t pointers;                              /* a bit for each of the input's that counts as a source */
    bool taken;                                     /* by a rebind: the press that is being dispatched */
    float wheel;                                    /* the part of a notch that is left over */
    coir_input_source notch;                        /* the wheel's source that is down, for a moment */
    bool muted[COIR_MAX_GAMEPADS][COIR_AXIS_COUNT]; /* axes that a rebind has, until they are let go */
    coir_touch_input *touches;
    int touched_player; /* whose touch input the pointer that is going down has landed on, or else 0 */

    const char *menu[COIR_MENU_ACCEPT + 1]; /* the names of buttons, by role */
    bool menu_replaces;

    char key_names[COIR_KEY_LAST + 1][COIR_KEY_NAME_SIZE];
} coir_bindings;

static inline coir_bindings *coir_bindings_of_mapper(coir_input_mapper *mapper)
{
    return (coir_bindings *)(void *)((char *)mapper - offsetof(coir_bindings, mapper));
}

static inline coir_director *coir_bindings_director(const coir_bindings *bindings)
{
    return (coir_director *)bindings->module.context;
}

static inline bool coir_check_player(int player)
{
    return coir_check_range("the player", player, 0, COIR_MAX_PLAYERS - 1);
}

static inline bool coir_check_slot(int slot)
{
    return coir_check_range("the slot", slot, 0, COIR_BINDING_SLOTS - 1);
}

/* ---- bindings.c ---- */

/* The director's, made if need be. Null, with an error, if they cannot be. */
coir_bindings *coir_bindings_need(const coir_director *director);

/* Null, with no error, if there is none. */
coir_binding *coir_bindings_find(const coir_bindings *bindings, int player, const char *name);

/* Null, with an error, unless it is one of `kinds`. Null `bindings` pass through as a failure. */
coir_binding *coir_bindings_require(const coir_bindings *bindings, int player, const char *name, unsigned kinds);

/* After a change to a binding's sources, or to the pads of its player. */
void coir_bindings_note_change(coir_bindings *bindings, coir_binding *binding);

/* ---- sources.c ---- */

/* COIR_DEVICE_NONE for no source, and for a number that is not one. */
coir_input_device coir_source_device(coir_input_source source);
bool coir_source_check(coir_input_source source);

/* What an event presses or tilts, if anything. */
coir_input_source coir_source_of_event(const coir_event *event);

/* From 0 to 1. It is 0 for a source that is not analogue, and for one that a rebind has. */
float coir_source_tilt(const coir_bindings *bindings, int pad, coir_input_source source);

/* From 0 to 1, on any of the player's devices. */
float coir_source_value(const coir_bindings *bindings, int player, coir_input_source source);

static inline bool coir_binding_has(const coir_binding *binding, coir_input_source source)
{
    bool has = false;
    for (int slot = 0; slot < COIR_BINDING_SLOTS; slot++) {
        has |= binding->sources[slot] == source;
    }
    return has;
}

/* ---- players.c ---- */

/* -1 for nobody. */
int coir_players_pad_owner(const coir_bindings *bindings, int pad);

/* A bit for each player whose input the event is. */
uint32_t coir_players_of_event(const coir_bindings *bindings, const coir_event *event);

/* For any but a finger. */
void coir_players_note_device(coir_bindings *bindings, const coir_event *event);

/* As coir_player_gamepad, but with none connected it is the one used last. */
int coir_players_gamepad(const coir_bindings *bindings, int player);

/* ---- saved.c ---- */

/* Gives a button its defaults, with the player's saved changes. */
void coir_saved_load(coir_bindings *bindings, coir_binding *button);

/* After loading. A default may be a source that the player chose for another button before this one existed. The player's
 * choice stays. */
void coir_saved_resolve_conflicts(coir_bindings *bindings);

/* As coir_binding_set_source. */
bool coir_saved_set(coir_bindings *bindings, coir_binding *button, int slot, coir_input_source source);

/* ---- rebind.c ---- */

/* Whether a rebind takes the event. It calls nothing. */
bool coir_rebinds_take(coir_bindings *bindings, const coir_event *event);

/* Ends those that have taken a press, and calls back. */
void coir_rebinds_finish(coir_bindings *bindings);

/* ---- mapper.c and menu.c ---- */

extern const coir_input_mapper coir_bindings_mapper;

coir_menu_role coir_menu_role_of(coir_input_mapper *mapper, const coir_event *event, coir_menu_role usual);
float coir_menu_tilt(coir_input_mapper *mapper, int pad, coir_menu_role role);
