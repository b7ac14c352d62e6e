#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "app/ending.h"

#include "app/run.h"
#include "director/director.h"
#include "store/system.h"

#include <coir/replay.h>

#include <SDL3/SDL_init.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static _Atomic(coir_director *) running;
static int64_t process; /* 0 until the handlers are in place */

/* After exit() on another thread the game is still running, so only the store's own handler saves it. */
static void at_exit(void)
{
    COIR_UNNAMED_CALLS;
    coir_director *director = atomic_load(&running);
    if (!director || process != coir_system_process() || !SDL_IsMainThread() || director->destroyed) {
        return;
    }

    /* First, in case the game has freed what its listeners use. */
    coir_saves_flush(director);

    coir_host_call host_call = {.kind = COIR_HOST_CALL_END};
    coir_boundary_enter(director, &host_call);
    coir_boundary_terminate(director);
    coir_boundary_leave(director, &host_call);
    bool saved = coir_saves_flush(director);
    bool recorded = !director->hook || director->hook->replaying || coir_record_stop(director);
    if (!saved || !recorded) {
        /* The only way to change the status from here. */
        (void)fflush(NULL);
        _Exit(COIR_STATUS_FAILURE);
    }
}

#if defined(SIGHUP) && !defined(__EMSCRIPTEN__)

/* SDL turns that one into a request to quit. */
static void quit_politely(int number)
{
    (void)number;
    (void)raise(SIGTERM);
}

/* A signal that the game handles, or that nohup has set to be ignored, is left alone. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = quit_politely;
            sigaction(numbers[i], &action, NULL);
        }
    }
}

#else

static void catch_signals(void)
{
}

#endif

void coir_ending_guard(coir_director *director)
{
    atomic_store(&running, director);
    if (director && process == 0) {
        process = coir_system_process();
        (void)atexit(at_exit);
        catch_signals();
    }
}
