/* The game that runs in this process: how it starts, plays a recording, and ends. */
#pragma once

#include "app/loop.h"
#include "app/orders.h"
#include "app/run.h"
#include "replay/tape.h"

#include <coir/replay.h>

/* What a game that has been started again plays. */
typedef struct coir_playback {
    coir_blob recording;
    coir_blob saves; /* from saves_copy.h, or empty */
    bool is_tape;
    bool edited; /* the program has changed since it was recorded */
} coir_playback;

typedef struct coir_game {
    coir_flags flags;
    int argc; /* what is recorded as the game's arguments */
    char **argv;
    char **arguments; /* the copy that the game got */
    coir_app_desc desc;
    const char *unnamed; /* the program, if the game has no id and no title */

    coir_loop loop;
    coir_director *director;
    coir_replay *replay; /* null unless one was opened */
    coir_playback source;
    coir_tape saves; /* under --watch, as they were when the game started */
    char *upgrade;   /* where a replay is recorded again, until it has played to its end */

    bool started, live;
    bool records;  /* to a file */
    bool composed; /* the frame has been drawn since the window was last presented */
    bool audible;
} coir_game;

/* Reads the flags, has the game describe itself, and fills in the defaults. Returns zero, or else the status to end with. With
 * --help it only prints that. */
int coir_game_prepare(coir_game *game, int argc, char **argv, coir_describe_fn *describe);

/* Opens the recording: the game's `source` if it has one, or else the file of --replay. It fits the desc to that. */
bool coir_game_open_replay(coir_game *game);

/* It owns `backend`, as coir_director_open does. A `worker` draws and sounds only when it is told to. */
bool coir_game_open_director(coir_game *game, coir_backend *backend, bool worker);

/* Calls the game's `start`, recording or replaying as the flags say. */
bool coir_game_start(coir_game *game);

coir_game_state coir_game_describe(const coir_game *game);

void coir_game_play(coir_game *game, coir_play_order order);

/* Sound that was silent goes on from where the game's voices are by now. */
void coir_game_set_audible(coir_game *game, bool audible);

/* Draws the frame again if need be, and the inspector over it. */
void coir_game_draw(coir_game *game, bool paused, int bottom);

/* In take_over.c. All from frame 0 on is recorded to `path`, unless that is null. */
void coir_game_take_over(coir_game *game, const coir_take_over_order *order, const char *path);

/* For a game that another takes the place of. It saves and closes its files, and none of its code runs again. */
void coir_game_retire(coir_game *game);

/* Does what the flags ask for at the end, and destroys the director. `whole` is whether --frames has been reached. Returns the
 * exit status, given that so far. */
int coir_game_end(coir_game *game, int status, bool whole);

/* After that, and after the window has closed. */
void coir_game_clean_up(coir_game *game);
