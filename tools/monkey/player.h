/* The player: it adds one action at a time to a plan, such as a tap, a drag or a key.
 *
 * It plays in one style for a while, with only a few kinds of action and a few keys. That reaches what a mix of everything
 * would undo too soon. Its input is always possible: a key goes up before it goes down again. */
#pragma once

#include "monkey/dictionary.h"
#include "monkey/game.h"

#include <coir/random.h>

/* A button is a key's code, or this plus a gamepad's button. */
enum {
    COIR_FIRST_PAD_BUTTON = COIR_KEY_LAST + 1,
    COIR_ANY_BUTTON_COUNT = COIR_FIRST_PAD_BUTTON + COIR_GAMEPAD_RIGHT + 1,
    COIR_STYLE_BUTTONS = 8,
    COIR_TARGET_SLOTS = 1024,
    COIR_FINGERS = 3,
};

typedef enum coir_move {
    COIR_MOVE_WAIT,
    COIR_MOVE_TAP,
    COIR_MOVE_MULTIPLE_TAP,
    COIR_MOVE_DRAG,
    COIR_MOVE_HOLD_POINTER,
    COIR_MOVE_FINGERS,
    COIR_MOVE_WHEEL,
    COIR_MOVE_HOVER,
    COIR_MOVE_PRESS,
    COIR_MOVE_HOLD,
    COIR_MOVE_CHORD,
    COIR_MOVE_BURST,
    COIR_MOVE_SPELL,
    COIR_MOVE_TEXT,
    COIR_MOVE_AXIS,
    COIR_MOVE_PLUG,
    COIR_MOVE_INTERRUPT,
    COIR_MOVE_RESIZE,
    COIR_MOVE_SYSTEM,
    COIR_MOVE_COUNT,
} coir_move;

typedef struct coir_play_style {
    float weights[COIR_MOVE_COUNT];
    int buttons[COIR_STYLE_BUTTONS];
    int button_count; /* 0 for any */
    int pace;         /* the most frames between two actions */
    double dt;        /* 0 for uneven frames */
    uint32_t salt;    /* picks the targets that it leaves alone; 0 for none */
    int pad;
    bool touch;
} coir_play_style;

/* How a button or a target has done in all runs. */
typedef struct coir_experience {
    uint32_t tries, effects, endings;
    uint32_t pauses; /* the game clock stopped or started */
} coir_experience;

typedef struct coir_monkey_player {
    coir_random random;
    coir_monkey_game *game;
    const coir_dictionary *dictionary;
    coir_plan plan;
    uint32_t first; /* the first step of the action */
    coir_play_style style;
    bool only_points; /* it leaves the keys and the gamepads alone */

    /* What the plan has left down. */
    bool held[COIR_ANY_BUTTON_COUNT];
    bool pointers[1 + COIR_FINGERS]; /* the mouse's left button, and the fingers */
    coir_vec2 places[1 + COIR_FINGERS];

    coir_experience buttons[COIR_ANY_BUTTON_COUNT], targets[COIR_TARGET_SLOTS];
    coir_experience *tried; /* by the action, if it tried one thing */
} coir_monkey_player;

/* From 0 to `count` - 1. */
static inline int coir_pick(coir_monkey_player *player, int count)
{
    return coir_random_int(&player->random, 0, count - 1);
}

static inline bool coir_one_in(coir_monkey_player *player, int count)
{
    return coir_pick(player, count) == 0;
}

/* From 1 to 2 ^ `bits`, with each power of two as likely as the others. */
static inline int coir_pick_scale(coir_monkey_player *player, int bits)
{
    return 1 + coir_pick(player, 1 << coir_pick(player, bits + 1));
}

/* ---- player.c ---- */

/* Goes on from whatever the plan holds. */
void coir_player_resume(coir_monkey_player *player);

void coir_player_choose_style(coir_monkey_player *player);
void coir_player_begin_action(coir_monkey_player *player);
void coir_player_act(coir_monkey_player *player);
void coir_player_send(coir_monkey_player *player, coir_event event);
void coir_player_wait(coir_monkey_player *player, int frames);

void coir_player_make(coir_monkey_player *player, coir_move move);

/* An index, chosen by weight. */
int coir_player_choose(coir_monkey_player *player, const float *weights, int count);

/* Low for what tends to quit the game. */
float coir_experience_caution(const coir_experience *experience);

static inline bool coir_player_is_heard(const coir_monkey_player *player, coir_event_type first, coir_event_type last)
{
    return (player->game->state.listened >> first & ((UINT64_C(2) << (last - first)) - 1)) != 0;
}

/* ---- keys.c ---- */

/* The buttons that the game may want now. Returns their count. */
int coir_player_list_buttons(const coir_monkey_player *player, int buttons[COIR_ANY_BUTTON_COUNT]);

void coir_player_choose_buttons(coir_monkey_player *player);
void coir_player_press(coir_monkey_player *player, int button, int frames);

/* By what is polled, and by what each has done so far. */
int coir_player_choose_any_button(coir_monkey_player *player);

/* Presses the keys of a list, or those that type a word. */
void coir_player_press_all(coir_monkey_player *player, const coir_key_list *list, int frames);
coir_key_list coir_keys_of_word(const char *word);

/* Empties a text field with Control-A and Backspace or, if `length` is not 0, with that many Backspaces. */
void coir_player_erase(coir_monkey_player *player, size_t length);

bool coir_button_is_polled(const coir_monkey_state *state, int button);

/* The button that an event presses or releases, or -1. */
int coir_button_of(const coir_event *event);

void coir_move_press(coir_monkey_player *player);
void coir_move_hold(coir_monkey_player *player);
void coir_move_chord(coir_monkey_player *player);
void coir_move_burst(coir_monkey_player *player);
void coir_move_spell(coir_monkey_player *player);
void coir_move_text(coir_monkey_player *player);

/* ---- pointers.c ---- */

/* A place on something that takes a press, or now and then any place. */
coir_vec2 coir_player_find_place(coir_monkey_player *player);
void coir_player_click(coir_monkey_player *player, coir_vec2 place);

void coir_move_tap(coir_monkey_player *player);
void coir_move_multiple_tap(coir_monkey_player *player);
void coir_move_drag(coir_monkey_player *player);
void coir_move_hold_pointer(coir_monkey_player *player);
void coir_move_fingers(coir_monkey_player *player);
void coir_move_wheel(coir_monkey_player *player);
void coir_move_hover(coir_monkey_player *player);
