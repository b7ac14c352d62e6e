/* Going back where there can be no worker: the program starts again in place of itself. A page makes a new instance of it. Under
 * a debugger it replaces itself with exec, so that the breakpoints stay. */
#pragma once

#include "app/game.h"

/* Where the person is in a replay. */
typedef struct coir_viewer_place {
    int64_t goal;        /* the frame to go to, or -1 */
    int64_t furthest;    /* that the game has run in this session */
    int64_t diverged_at; /* or 0; the game forgets that when it goes back */
    int64_t loop_from;   /* -1 unless it is a loop, which ends at `last` */
    int64_t last;
    int doublings; /* of the speed */
    bool paused;
    bool stays; /* the window does not close at the end */
} coir_viewer_place;

/* What a program passes to itself. */
typedef struct coir_restart {
    coir_viewer_place place;
    uint64_t inspector;
    bool takes_over, went_back; /* at the goal */
    SDL_Rect window;
    int crash_status; /* 0 unless the game has crashed, as in remote/recovery.h */
    int64_t crash_frame;
} coir_restart;

/* Whether going back is done this way. */
bool coir_restart_is_needed(void);

/* The window has just been presented. In a page this returns true, and the loop must then end. Elsewhere it returns only if it
 * fails, with an error. */
bool coir_restart_begin(coir_game *game, coir_restart restart, const coir_playback *source);

#if COIR_HAS_WORKERS

/* The two halves of that on a desktop. The second may be called in a signal handler, and leaves its cause in SDL_GetError. */
SDL_Rect coir_restart_window(const coir_game *game);
void coir_restart_replace(coir_restart restart, const coir_playback *source);

#endif

/* First of all. Returns whether this is such a new start, and then gives the game its source. */
bool coir_restart_take(coir_game *game, coir_restart *restart);

/* After the window has been presented in a new start. A page has covered it with the old picture, of which this share stays,
 * from the top. */
void coir_restart_show(float covered);
