/* What turns the loop, and how the loop waits. On a desktop or a phone that is SDL. In a page it is the
 * browser, where nothing may block: a wait returns at once, and puts the next turn off instead. */
#pragma once

#include <SDL3/SDL_init.h>

/* None is made while another is running, except inside coir_driver_await_event. */
typedef struct coir_driver_calls {
    SDL_AppInit_func initialise;
    SDL_AppIterate_func iterate;
    SDL_AppEvent_func handle;
    SDL_AppQuit_func finish;
    const int *status; /* the exit status, once it has finished */
} coir_driver_calls;

/* Returns the exit status. In a page it returns zero while the game goes on. */
int coir_driver_run(int argc, char **argv, coir_driver_calls calls);

/* Times are in seconds, from any start. */
double coir_driver_now(void);

/* When the display asked for this turn, where that is known, or else now. */
double coir_driver_turn_time(void);

/* `seconds` may be zero or less. */
void coir_driver_sleep(double seconds);

/* As a sleep, but an event ends it. Other calls may run meanwhile, so it comes last in a turn. */
void coir_driver_await_event(double seconds);
