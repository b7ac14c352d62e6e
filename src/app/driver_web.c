/* The loop in a page, where cmake/web/page.js calls it for each animation frame.
 *
 * SDL's own loop would not tell a hidden tab that it is hidden until it showed again, and would end the
 * game on leaving for a page that the player can come back from. */
#include "app/driver.h"

#ifdef __EMSCRIPTEN__

#include "app/page.h"

#include <SDL3/SDL.h>

#include <emscripten.h>

/* How long a loop that never waits, such as a headless one, keeps the browser from its own work. */
#define LONGEST_TURN 0.012

static struct {
    coir_driver_calls calls;
    SDL_AppResult result;
    bool finished;
    bool waits;  /* this turn is over */
    double time; /* of this turn */
    double wake;
} driver;

static void handle_events(void)
{
    SDL_Event event;
    while (driver.result == SDL_APP_CONTINUE && SDL_PollEvent(&event)) {
        driver.result = driver.calls.handle(NULL, &event);
    }
}

static void finish_if_over(void)
{
    if (driver.result != SDL_APP_CONTINUE && !driver.finished) {
        driver.finished = true;
        driver.calls.finish(NULL, driver.result);
        SDL_Quit();
        coir_page_end(*driver.calls.status);
    }
}

int coir_driver_run(int argc, char **argv, coir_driver_calls calls)
{
    driver.calls = calls;
    driver.result = calls.initialise(&(void *){NULL}, argc, argv);
    finish_if_over();
    return 0;
}

EMSCRIPTEN_KEEPALIVE void coir_driver_turn(double time)
{
    double end = coir_driver_now() + LONGEST_TURN;
    handle_events();

    /* A sleep ends at whichever animation frame is nearest to its end. */
    driver.time = time;
    driver.waits = time + 0.5 / coir_page_refresh_rate() < driver.wake;
    while (driver.result == SDL_APP_CONTINUE && !driver.waits) {
        driver.result = driver.calls.iterate(NULL);
        driver.waits = driver.waits || coir_driver_now() > end;
    }
    finish_if_over();
}

EMSCRIPTEN_KEEPALIVE void coir_driver_wake(void)
{
    driver.wake = 0;
}

void coir_driver_send(SDL_Event *event)
{
    handle_events();
    if (driver.result == SDL_APP_CONTINUE) {
        driver.result = driver.calls.handle(NULL, event);
    }
}

void coir_driver_tell(SDL_EventType type)
{
    coir_driver_send(&(SDL_Event){.type = type});
    if (type == SDL_EVENT_TERMINATING) {
        driver.result = SDL_APP_SUCCESS;
    }
    coir_driver_wake();
    finish_if_over();
}

double coir_driver_now(void)
{
    return emscripten_get_now() / 1000;
}

double coir_driver_turn_time(void)
{
    return driver.time;
}

void coir_driver_sleep(double seconds)
{
    driver.waits = true;
    driver.wake = seconds > 0 ? coir_driver_now() + seconds : 0;
}

void coir_driver_await_event(double seconds)
{
    (void)seconds;
    coir_driver_sleep(0);
}

#endif
