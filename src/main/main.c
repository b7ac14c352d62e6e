/* The entry point, which is all that the libraries coir-main and coir-main-shipped hold. */
#include <coir/app.h>

/* In a page, SDL's own main would only let the URL change SDL's settings. */
#ifndef __EMSCRIPTEN__
#include <SDL3/SDL_main.h>
#endif

static void describe(int argc, char **argv, coir_app_desc *desc)
{
    *desc = coir_main(argc, argv);
}

int main(int argc, char **argv)
{
#ifdef COIR_SHIPPED
    return coir_app_run_shipped(argc, argv, describe);
#else
    return coir_app_run(argc, argv, describe);
#endif
}
