/* Watching a replay in a window. It takes the place of the loop: the keys and the timeline steer the replay, and nothing that
 * happens to the window reaches the game. */
#pragma once

#include "app/viewer.h"
#include "debug/timeline.h"

typedef struct coir_replay_viewer {
    coir_game *game;
    coir_viewer_place place;
    int64_t frames;    /* of the recording */
    int64_t crash;     /* its last frame if it is cut short, since the game may crash there; or else 0 */
    int width, height; /* of the frame that the window was last fitted to */

    bool restarted;     /* and it has yet to get to its goal */
    uint64_t inspector; /* as it is to be there */
    bool leaves;        /* the person has closed it, or the page starts the program again */
    bool takes_over;    /* once it is at its goal */
    bool keeps_saves;   /* that is the moment at which the game was edited, so nothing is undone */
    bool touched;       /* the person has pressed or clicked something */
    bool warned;        /* it has stopped before the crash */
    double resume_at;   /* when it goes on from there if it is not touched, or 0 */

    int64_t typed; /* the digits of a frame so far */
    coir_timeline_part hovered;
    bool dragging;
    int64_t dragged_to;

    double due;     /* when to play the next frame, in seconds */
    double shown;   /* when it last drew */
    double sought;  /* when it last began to go to a frame */
    double drawing; /* how long that took */
    bool exposed;   /* the window needs to be redrawn */
} coir_replay_viewer;

/* A process has one. */
coir_replay_viewer *coir_replay_viewer_of_app(void);

/* For a recording of this many frames. */
void coir_replay_viewer_start(coir_replay_viewer *viewer, coir_game *game, coir_viewer_place place, int64_t frames);

/* In replay_controls.c. These are calls of coir_full_viewer. */
void coir_replay_viewer_handle(const SDL_Event *event);
void coir_replay_viewer_obey(coir_inspection_request request);
