/* One of the two builds that `coir compare` runs, as it replays and writes its checks. */
#pragma once

#include "program.h"

#include "debug/checks.h"

typedef enum coir_build_state {
    COIR_BUILD_RUNNING,
    COIR_BUILD_ENDED, /* with any status, or by a crash */
    COIR_BUILD_HUNG,
} coir_build_state;

typedef struct coir_build {
    const char *role; /* "GOOD" or "BAD" */
    coir_game_program program;
    const char *folder;
    char *checks_path, *output_path, *dump_path;

    SDL_Process *process;
    coir_build_state state;
    int status;
    FILE *checks;
    coir_whole_check last; /* the latest that has been taken */
    uint64_t steps;        /* how many have been */
} coir_build;

typedef struct coir_build_run {
    const char *recording;
    char **arguments; /* the game's */
    int argument_count;
    double patience; /* the seconds after which one step counts as a hang */
} coir_build_run;

/* Its files go in `folder`. Close it even after a failure. */
bool coir_build_open(coir_build *build, const char *name, const char *folder);
void coir_build_close(coir_build *build);

/* Starts it again. With `steps` other than 0, it stops after so many, and writes its dump. */
bool coir_build_start(coir_build *build, const coir_build_run *run, uint64_t steps);

/* Waits for its next check, which becomes `last`. False if there will be none, and `state` then tells why, unless
 * the command was interrupted. */
bool coir_build_next(coir_build *build, const coir_build_run *run);

/* These two end it if it still runs. The first gives the frame at which it has said that it diverged from the recording, or 0.
 * The second prints the end of what it has written. */
int64_t coir_build_divergence(coir_build *build);
void coir_build_print_output(coir_build *build);
