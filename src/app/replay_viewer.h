/* Watching a replay in a window. It takes the place of the loop: the keys steer the replay, and
 * nothing that happens to the window reaches the game. */
#pragma once

#include "app/inspection.h"
#include "app/window.h"

#include <coir/replay.h>

typedef struct coir_replay_viewer {
    coir_replay *replay;
    coir_director *director;
    coir_window *window;
    int width, height; /* of the frame that the window was last fitted to */

    bool paused;
    int doublings; /* of the speed */
    int64_t goal;  /* the frame to run ahead to, while it is ahead */
    int64_t typed; /* the digits of one so far */

    double due;   /* when to play the next frame, in seconds */
    double shown; /* when it last drew */
    bool exposed; /* the window needs to be redrawn */
} coir_replay_viewer;

/* `pause_at` is a frame to run ahead to, or -1. */
void coir_replay_viewer_start(coir_replay_viewer *viewer, int64_t pause_at);

/* Returns false if the watcher asks to leave. */
bool coir_replay_viewer_handle(coir_replay_viewer *viewer, const SDL_Event *event);

void coir_replay_viewer_obey(coir_replay_viewer *viewer, coir_inspection_request request);

/* Plays a frame if one is due, and otherwise waits a little. */
void coir_replay_viewer_turn(coir_replay_viewer *viewer);
