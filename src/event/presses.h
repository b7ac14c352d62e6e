/* The presses and releases that polling reports. scheduler/polling.h says how each caller sees each one once. */
#pragma once

#include "scheduler/polling.h"

enum {
    COIR_PRESS_HISTORY = 2048
};

/* A press or a release. */
typedef struct coir_edge {
    coir_stamp stamp; /* 0 for none */
    uint32_t earlier; /* the number in the history of the one before it, of the same button and direction */
} coir_edge;

/* A key or a button. */
typedef struct coir_button_state {
    bool down;
    bool rebinding;              /* its press was taken to rebind a button */
    coir_edge pressed, released; /* the latest of each */
    uint64_t press;              /* the router's number for the last, for a key or a pad's button */
} coir_button_state;

typedef struct coir_presses {
    coir_polling polling;

    /* A ring buffer of the edges that are no longer their button's latest. A timer that was paused follows these back to
     * a press from before its pause. */
    coir_edge history[COIR_PRESS_HISTORY];
    uint32_t history_count; /* ever added */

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

/* For a button that follows the one being dispatched, as a binding follows its key. It gets the same stamp, so that every
 * caller sees both or neither. With none being dispatched, it is as coir_presses_begin. */
void coir_presses_join(coir_presses *presses, coir_button_state *state, bool down, bool blocked);

/* What has been noted so far belongs to a frame that is over. */
void coir_presses_next_frame(coir_presses *presses);

/* Follows the director's pause. */
void coir_presses_set_paused(coir_presses *presses, bool paused);

/* Hides from everyone the presses that the caller can see. What is down stays so. */
void coir_presses_spend(coir_presses *presses);

/* As the running callback sees it. */
bool coir_presses_pressed(const coir_presses *presses, const coir_button_state *state);
bool coir_presses_released(const coir_presses *presses, const coir_button_state *state);
