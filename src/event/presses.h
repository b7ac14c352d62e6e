/* The presses and releases that polling reports. scheduler/polling.h says how each caller sees each one once. */
#pragma once

#include "scheduler/polling.h"

enum {
    COIR_PRESS_HISTORY = 2048
};

/* A key or a button. */
typedef struct coir_button_state {
    bool down;
    coir_stamp pressed, released; /* the latest of each, or 0 */
    uint64_t press;               /* the router's number for the last, for a key or a pad's button */
} coir_button_state;

typedef struct coir_presses {
    coir_polling polling;

    /* A ring buffer: for each recent stamp, the one before it of the same button and direction. A timer that was paused
     * follows these back to a press from before its pause. */
    coir_stamp previous[COIR_PRESS_HISTORY];

    coir_cursor unstopped; /* hides what came while the loop was stopped */
    coir_cursor unspent;   /* hides the presses that the end of a pause used up */
    coir_scheduler *game;
    coir_stamp paused_at;
    bool paused;
} coir_presses;

void coir_presses_open(coir_presses *presses, coir_scheduler *game, coir_scheduler *ui);

/* Call these before and after the dispatch of a press or a release. A `blocked` press is down, but not pressed. */
void coir_presses_begin(coir_presses *presses, coir_button_state *state, bool down, bool blocked);
void coir_presses_end(coir_presses *presses);

/* What has been noted so far belongs to a frame that is over. */
void coir_presses_next_frame(coir_presses *presses);

/* Follows the director's pause. */
void coir_presses_set_paused(coir_presses *presses, bool paused);

/* Hides from everyone the presses that the caller can see. What is down stays so. */
void coir_presses_spend(coir_presses *presses);

/* As the running callback sees it. */
bool coir_presses_pressed(const coir_presses *presses, const coir_button_state *state);
bool coir_presses_released(const coir_presses *presses, const coir_button_state *state);
