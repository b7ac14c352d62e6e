#include "app/driver.h"

#ifndef __EMSCRIPTEN__

#define SDL_MAIN_NOIMPL
#include <SDL3/SDL_main.h>
#include <SDL3/SDL_timer.h>

int coir_driver_run(int argc, char **argv, coir_driver_calls calls)
{
    SDL_EnterAppMainCallbacks(argc, argv, calls.initialise, calls.iterate, calls.handle, calls.finish);
    return *calls.status;
}

double coir_driver_now(void)
{
    return (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND;
}

double coir_driver_turn_time(void)
{
    return coir_driver_now();
}

void coir_driver_sleep(double seconds)
{
    if (seconds > 0) {
        SDL_DelayNS((Uint64)(seconds * SDL_NS_PER_SECOND));
    }
}

void coir_driver_await_event(double seconds)
{
    SDL_WaitEventTimeout(NULL, (Sint32)(seconds * 1000));
}

#endif
