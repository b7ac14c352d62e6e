/* The runtime: the program that `coir pack` gives to players. It runs the Lua game in assets/ beside it. */
#include "io/disk.h"

#include <coir/lua.h>

/* In a page, SDL's own main would only let the URL change SDL's settings. */
#ifndef __EMSCRIPTEN__
#include <SDL3/SDL_main.h>
#endif

/* A broken main.lua still gives a desc, whose `start` shows the error. */
static void describe(int argc, char **argv, coir_app_desc *desc)
{
    static char folder[COIR_FULL_PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%sassets", coir_disk_home());
    coir_lua_describe(folder, argc, argv, desc);
}

int main(int argc, char **argv)
{
    return coir_app_run_shipped(argc, argv, describe);
}
