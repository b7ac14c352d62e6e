/* The loop on a desktop or a phone, which is SDL's main callbacks.
 *
 * SDL may make those from inside any call to it. macOS runs them throughout the switch to fullscreen, even
 * while the first has yet to return, and an event for the whole program brings all the queue with it. So this
 * lets one run at a time: a nested turn is skipped, and a nested event is deferred until the callback returns. */
#include "app/driver.h"

#ifndef __EMSCRIPTEN__

#include "base/error.h"

#define SDL_MAIN_NOIMPL
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

typedef struct deferred_event {
    SDL_Event event;
    char *text; /* a copy of the event's, since SDL frees its own when it next looks for events */
} deferred_event;

static struct {
    coir_driver_calls calls;
    bool busy; /* a callback is running */
    deferred_event *deferred;
    size_t count, capacity;
} driver;

/* ---- Deferred events ---- */

/* Null if it has no text for a game. */
static const char **text_of(SDL_Event *event)
{
    if (event->type == SDL_EVENT_TEXT_INPUT) {
        return &event->text.text;
    }
    return event->type == SDL_EVENT_TEXT_EDITING ? &event->edit.text : NULL;
}

static bool defer(SDL_Event event)
{
    if (driver.count == driver.capacity) {
        size_t capacity = 2 * driver.capacity + 16;
        deferred_event *grown = SDL_realloc(driver.deferred, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        driver.deferred = grown;
        driver.capacity = capacity;
    }

    const char **text = text_of(&event);
    char *copy = NULL;
    if (text) {
        *text = copy = SDL_strdup(*text);
        if (!copy) {
            return false;
        }
    }
    driver.deferred[driver.count++] = (deferred_event){event, copy};
    return true;
}

/* Ends a callback that returned `result`. Handling one event may defer more, which moves the array. */
static SDL_AppResult leave(void *state, SDL_AppResult result)
{
    for (size_t i = 0; i < driver.count; i++) {
        deferred_event next = driver.deferred[i];
        if (result == SDL_APP_CONTINUE) {
            result = driver.calls.handle(state, &next.event);
        }
        SDL_free(next.text);
    }
    driver.count = 0;
    driver.busy = false;
    return result;
}

/* ---- SDL's callbacks ---- */

static SDL_AppResult SDLCALL initialise(void **state, int argc, char **argv)
{
    driver.busy = true;
    SDL_AppResult result = driver.calls.initialise(state, argc, argv);
    return leave(*state, result);
}

static SDL_AppResult SDLCALL iterate(void *state)
{
    if (driver.busy) {
        return SDL_APP_CONTINUE;
    }
    driver.busy = true;
    return leave(state, driver.calls.iterate(state));
}

static SDL_AppResult SDLCALL handle(void *state, SDL_Event *event)
{
    if (driver.busy) {
        if (!defer(*event)) {
            coir_warn("out of memory, so an event is lost");
        }
        return SDL_APP_CONTINUE;
    }
    driver.busy = true;
    return leave(state, driver.calls.handle(state, event));
}

/* SDL makes no callback once it has a result to end with. */
static void SDLCALL finish(void *state, SDL_AppResult result)
{
    driver.calls.finish(state, result);
    SDL_free(driver.deferred);
    driver.deferred = NULL;
    driver.capacity = 0;
}

int coir_driver_run(int argc, char **argv, coir_driver_calls calls)
{
    driver.calls = calls;
    SDL_EnterAppMainCallbacks(argc, argv, initialise, iterate, handle, finish);
    return *calls.status;
}

/* ---- Time ---- */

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

/* Callbacks run during this wait. Android blocks inside it for as long as the app is off the screen,
 * and the game must have saved by then. */
void coir_driver_await_event(double seconds)
{
    if (driver.count == 0) {
        driver.busy = false;
        SDL_WaitEventTimeout(NULL, (Sint32)(seconds * 1000));
        driver.busy = true;
    }
}

#endif
