/* One run of a game: SDL's main callbacks, around one director. */
#pragma once

#include "app/flags.h"

#define COIR_DEFAULT_TITLE "Coir game"

enum {
    COIR_STATUS_FAILURE = 1,
    COIR_STATUS_WRONG_CALL = 2,
};

/* Takes the arguments that are not flags. Returns zero, or else the status to end with before a window opens. */
typedef int coir_describe_fn(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc);

/* Returns the exit status. A process may call it once. */
int coir_run(int argc, char **argv, coir_describe_fn *describe);
