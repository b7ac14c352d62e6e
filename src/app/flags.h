/* The flags that every game gets. */
#pragma once

#include "app/inspection.h"

#include <coir/app.h>

#include <SDL3/SDL_platform_defines.h>

/* Whether a game can start itself again in another process. See remote/remote.h. */
#if defined(SDL_PLATFORM_WIN32) || defined(SDL_PLATFORM_MACOS) || (defined(SDL_PLATFORM_LINUX) && !defined(__EMSCRIPTEN__))
#define COIR_HAS_WORKERS 1
#else
#define COIR_HAS_WORKERS 0
#endif

typedef struct coir_flags {
    bool help;
    bool headless;
    bool watch;
    int64_t frames; /* -1 for no end */
    double fps;     /* -1 if not given */
    int width, height;
    float zoom;
    const char *screenshot, *expect;
    coir_renderer renderer;
    bool seeded;
    uint64_t seed;
    const char *record, *replay;
    int64_t pause_at; /* -1 if not given */
    bool keep_going;
    double rewind, loop; /* in seconds; 0 if not given */
    bool stats, physics, inspect;
    const char *trace, *dump, *checks;
} coir_flags;

/* Moves the game's arguments to the front, in order, and counts only those. Coir's flags stay in the array
 * behind them, because on Windows SDL frees each of its entries. */
bool coir_flags_parse(coir_flags *flags, int *argc, char **argv);

/* Whether the game continues in the new program after a rebuild. */
static inline bool coir_flags_follow_edits(const coir_flags *flags)
{
    return COIR_HAS_WORKERS && flags->watch && !flags->headless && coir_inspection_present();
}

void coir_flags_print_list(void);
void coir_flags_print_help(const char *program);

/* Overrides the fields for which a flag was given. */
void coir_flags_apply(const coir_flags *flags, coir_app_desc *desc);
