/* A game that runs in a worker process, as the process with the window sees it.
 *
 * A worker is the same program with the same command line, and no window. It plays a recording, or is played live, as it is
 * told. It draws each frame into shared memory, and the first process shows that. So the window, its focus, the exit status and
 * Ctrl-C all stay with the process that the person started, and the game that is shown runs until another is ready.
 *
 *   process.h   starts workers, and talks to them
 *   protocol.h  what is said
 *   worker.c    the worker's side
 *   link.h      the window's side, for one worker
 *   shown.c     the worker whose game is shown, with mirror.h for its input and its picture
 *   pool.c      the workers that are on their way to a frame, or wait near one
 *   edits.h     follows the program's files, for --watch */
#pragma once

#include "app/restart.h"

typedef enum coir_remote_result {
    COIR_REMOTE_ON_ITS_WAY,
    COIR_REMOTE_ARRIVED,
    COIR_REMOTE_FAILED,
} coir_remote_result;

#if COIR_HAS_WORKERS

/* First of all. If this process is a worker, it serves until it is no longer wanted, sets `status`, and returns true. */
bool coir_remote_serve(int argc, char **argv, coir_describe_fn *describe, int *status);

/* In the process with the window, before its game starts. */
void coir_remote_open(coir_game *game);

/* Ends every worker. */
void coir_remote_close(void);

/* ---- The game that is shown. These are as in session.h, while it is a worker's. ---- */

bool coir_remote_active(void);
coir_game_state coir_remote_state(void);
const char *coir_remote_failure(void);
void coir_remote_play(coir_play_order order);
void coir_remote_silence(void);
void coir_remote_draw(bool paused, int bottom);
void coir_remote_take_over(const coir_take_over_order *order, const char *path);
void coir_remote_quit(void);
int coir_remote_end(int status, bool whole);

/* ---- Going to another frame. None of these waits for more than a moment. ---- */

/* Call it again while a worker is on its way. That one's game is shown when it has arrived, which may be at a later frame if the
 * goal has moved back meanwhile. A failure has been reported. */
coir_remote_result coir_remote_go_to(const coir_viewer_place *place, bool dragging);
void coir_remote_cancel(void);

/* The frame of the worker that is on its way, or `otherwise`. */
int64_t coir_remote_progress(int64_t otherwise);

/* Whether that would get there much sooner than the game that is shown. */
bool coir_remote_is_nearer(int64_t goal);

/* Gets workers ready for steps back to about this frame, once the person has gone back. Returns whether there is more to do. */
bool coir_remote_prepare(int64_t frame);

void coir_remote_prepare_loop(int64_t frame);

/* Ends those that are not shown. */
void coir_remote_drop_workers(void);

#else

#define coir_remote_serve(...) false
#define coir_remote_open(game) ((void)0)
#define coir_remote_close() ((void)0)
#define coir_remote_active() false
#define coir_remote_state() ((coir_game_state){0})
#define coir_remote_failure() ""
#define coir_remote_play(order) ((void)0)
#define coir_remote_silence() ((void)0)
#define coir_remote_draw(paused, bottom) ((void)0)
#define coir_remote_take_over(order, path) ((void)0)
#define coir_remote_quit() ((void)0)
#define coir_remote_end(status, whole) (status)
#define coir_remote_go_to(place, dragging) COIR_REMOTE_FAILED
#define coir_remote_cancel() ((void)0)
#define coir_remote_progress(otherwise) (otherwise)
#define coir_remote_is_nearer(goal) false
#define coir_remote_prepare(frame) false
#define coir_remote_prepare_loop(frame) ((void)0)
#define coir_remote_drop_workers() ((void)0)

#endif
