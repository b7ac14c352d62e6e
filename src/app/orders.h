/* What the window asks of a game, and what it hears back. The game may be in the same process or in a worker, so these hold no
 * pointers. */
#pragma once

#include "event/input.h"

#include <coir/app.h>

/* Plays at least one step of a replay, and goes on to `goal` for up to `seconds`. */
typedef struct coir_play_order {
    int64_t goal;
    int64_t quiet_until; /* what the game prints is dropped up to this frame */
    double seconds;
    bool draws, audible;
} coir_play_order;

/* Hands a replay to the person at the window. It has the state of their devices. */
typedef struct coir_take_over_order {
    bool keys[COIR_KEY_LAST + 1];
    bool gamepads[COIR_MAX_GAMEPADS];
    coir_gamepad_make makes[COIR_MAX_GAMEPADS];
    bool inactive, in_background, fullscreen;
    bool went_back; /* so what was saved since is undone */
} coir_take_over_order;

typedef struct coir_game_state {
    int64_t frame;       /* of the recording, or of the game if it is live */
    int64_t diverged_at; /* or 0 */
    double time;
    int status;        /* -1 while it goes on */
    int width, height; /* of its frame */
    bool live;         /* it is played, and not replayed */
    bool started;
    bool quit; /* it has quit, or its director is gone */
    bool destroyed;
    bool tape_is_full;
} coir_game_state;
