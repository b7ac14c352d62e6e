/* From launching hello.c until it has presented a frame, by the clock on the wall, beside a bare SDL program. */
#include "support/support.h"
#include "support/xvfb.h"

#include <SDL3/SDL.h>

#include <math.h>

enum {
    LAUNCHES = 6
};

/* In milliseconds. */
static double quickest_launch(const char *const command[])
{
    double best = INFINITY;
    for (int i = 0; i < LAUNCHES; i++) {
        int status = 1;
        Uint64 start = SDL_GetTicksNS();
        SDL_Process *process = SDL_CreateProcess(command, false);
        bench_require(process && SDL_WaitProcess(process, true, &status) && status == 0, command[0]);
        best = fmin(best, (double)(SDL_GetTicksNS() - start) / 1e6);
        SDL_DestroyProcess(process);
    }
    return best;
}

static double launch_hello(void *user)
{
    (void)user;
    return quickest_launch((const char *[]){HELLO, "--frames", "1", NULL});
}

static double launch_bare(void *user)
{
    (void)user;
    return quickest_launch((const char *[]){BARE_WINDOW, NULL});
}

int main(void)
{
    bench_use_xvfb();
    bench_print(&(bench_row){"hello.c, to its first frame", "bare SDL", "ms",
                             bench_compare(launch_hello, launch_bare, NULL), .limit = 1.5});

    SDL_setenv_unsafe("GALLIUM_NOOP", "0", true);
    bench_print(&(bench_row){"the same, drawn by Mesa's rasteriser", "bare SDL", "ms",
                             .costs = bench_compare(launch_hello, launch_bare, NULL)});
    return bench_status();
}
