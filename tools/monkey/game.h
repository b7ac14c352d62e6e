/* A game as one of the monkey's threads runs it: one run after another, each watched for faults.
 *
 * Where it can, a process that has started the game is kept, and each run is a fork of that. A game that begins by
 * loading in the background has a second one, which has played COIR_LOADING_FRAMES, for the plans that begin with so long a wait. */
#pragma once

#include "monkey/fault.h"
#include "monkey/plan.h"
#include "program.h"

#include "replay/monkey/protocol.h"

enum {
    COIR_MAX_IGNORED = 32,
    COIR_LOADING_FRAMES = 120,
};

typedef struct coir_monkey_settings {
    coir_game_program program;
    char **arguments; /* for the game */
    int argument_count;
    const char *renderer;
    double hang_seconds;                   /* the CPU time that one frame may take */
    const char *ignored[COIR_MAX_IGNORED]; /* an error that contains one of these is no fault */
    int ignored_count;
    const char *folder; /* for temporary files */
} coir_monkey_settings;

typedef struct coir_game_link {
    SDL_Process *process; /* null if there is none */
    char *output;
    uint64_t seed;
    coir_monkey_ready ready;
    uint8_t bytes[2 * COIR_MONKEY_MAX_MESSAGE]; /* read from it */
    size_t start, end;
} coir_game_link;

typedef struct coir_monkey_game {
    const coir_monkey_settings *settings;
    char *recording; /* of the last run that was recorded */
    char *data;      /* stands for the user's data folder */
    double hang_seconds;
    bool symbolize; /* sanitizers name functions, which is slow */

    coir_game_link kept, loaded, fresh;
    bool loads;
    uint32_t head_start;  /* the frames of the plan's first step that the run has behind it */
    coir_game_link *link; /* of the run; null when that has ended */
    int64_t process;      /* that plays the run */
    uint64_t crash_place;

    /* Of the latest run. */
    coir_fault fault;
    coir_monkey_state state;
    coir_monkey_target targets[COIR_MONKEY_MAX_TARGETS];
    uint32_t target_count;

    /* Of all runs. */
    uint64_t runs, frames, events, replays;
    double seconds;         /* the frames' delta times */
    double longest_silence; /* in CPU seconds, of a game that did not hang */

    uint8_t request[COIR_MONKEY_MAX_MESSAGE];
} coir_monkey_game;

/* Null, with an error, if memory runs out. `number` keeps its files apart from those of other threads. */
coir_monkey_game *coir_monkey_game_create(const coir_monkey_settings *settings, int number);
void coir_monkey_game_destroy(coir_monkey_game *game);

bool coir_plan_waits_for_loading(const coir_plan *plan);

/* Ends its processes. The next run starts another. */
void coir_monkey_game_close(coir_monkey_game *game);

/* These three return whether the run goes on: false after a fault, and when the game has quit. A run that is `recorded` has a
 * new process. */
bool coir_monkey_game_begin(coir_monkey_game *game, const coir_plan *plan, bool recorded);
bool coir_monkey_game_play(coir_monkey_game *game, const coir_plan *plan, uint32_t first, bool look);
bool coir_monkey_game_find_targets(coir_monkey_game *game);

/* Call it after every begin. The game's `fault` is complete afterwards. */
void coir_monkey_game_end(coir_monkey_game *game);

/* A whole run. */
void coir_monkey_game_run(coir_monkey_game *game, const coir_plan *plan, bool recorded);

/* Replays a recording in a new process. Whatever goes wrong becomes the game's `fault`. */
void coir_monkey_game_replay(coir_monkey_game *game, const char *path, double most_cpu_seconds);
