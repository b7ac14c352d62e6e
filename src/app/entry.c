/* The entry point. It has a file to itself, so that the `coir` command can link the rest. */
#include "app/console.h"
#include "app/run.h"

/* In a page, SDL's own main would only let the URL change SDL's settings. */
#ifndef __EMSCRIPTEN__
#include <SDL3/SDL_main.h>
#endif

static int ask_game(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc)
{
    (void)flags;
    *desc = coir_main(argc, argv);
    return 0;
}

int main(int argc, char **argv)
{
    coir_console_open();
    return coir_app_run(argc, argv, ask_game);
}
