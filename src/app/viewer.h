/* What shows a replay in a window. The loop calls it through a table, so that a shipped game links only the plain one. */
#pragma once

#include "app/restart.h"

typedef struct coir_viewer_calls {
    /* As coir_restart_take. */
    bool (*take_restart)(coir_game *game, coir_restart *restart);

    /* After the game's `start`. `restart` may be null. */
    void (*start)(coir_game *game, const coir_restart *restart);

    void (*handle)(const SDL_Event *event);

    /* After an event that the inspector took. */
    void (*obey)(coir_inspection_request request);

    /* Plays a frame if one is due, or waits a little. One that is `held` only draws. */
    void (*turn)(bool held);

    bool (*is_over)(void);

    /* Whether any frame that it has played has differed. */
    bool (*has_diverged)(void);
} coir_viewer_calls;

/* It plays at the recorded pace, until the end or Escape. Space pauses it, and so does --pause-at. */
extern const coir_viewer_calls coir_plain_viewer;

/* It has the timeline, and can go back and take over. See replay_viewer.h. */
extern const coir_viewer_calls coir_full_viewer;

/* Before coir_run. */
void coir_run_use_viewer(const coir_viewer_calls *viewer);

/* For either: follows the window's size, its graphics and whether it is hidden. Returns whether the event was one of those. */
bool coir_viewer_follow_window(coir_game *game, const SDL_Event *event);
