#include "support/xvfb.h"

#include <SDL3/SDL.h>

#include <stdio.h>
#include <stdlib.h>

static SDL_Process *server;

static void stop_server(void)
{
    SDL_KillProcess(server, false);
    SDL_WaitProcess(server, true, NULL);
    SDL_DestroyProcess(server);
}

/* The server picks a free display, and prints its number when it is ready. */
static bool start_server(void)
{
    static const char *const command[] = {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset", NULL};
    server = SDL_CreateProcess(command, true);
    if (!server) {
        return false;
    }
    atexit(stop_server);

    char display[16] = ":";
    SDL_IOStream *output = SDL_GetProcessOutput(server);
    for (size_t length = 1; !SDL_strchr(display, '\n'); SDL_Delay(10)) {
        if (SDL_WaitProcess(server, false, NULL)) {
            return false;
        }
        length += SDL_ReadIO(output, display + length, sizeof display - 1 - length);
    }
    *SDL_strchr(display, '\n') = '\0';
    return SDL_setenv_unsafe("DISPLAY", display, true) == 0;
}

void bench_use_xvfb(void)
{
    if (!start_server()) {
        puts("Skipped: this needs Xvfb.");
        exit(0);
    }
    SDL_setenv_unsafe("SDL_VIDEO_DRIVER", "x11", true);
    SDL_setenv_unsafe("GALLIUM_NOOP", "1", true);
    SDL_setenv_unsafe("GALLIUM_THREAD", "0", true);
}
