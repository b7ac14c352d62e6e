#include "app/interrupt.h"

#include "app/driver.h"
#include "app/program.h"
#include "director/director.h"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>

#include <time.h>

#define LOOK_SECONDS 0.25
#define SLOW_SECONDS 3.0  /* of the processor's time, so that a busy machine does not make a script slow */
#define GRACE_SECONDS 2.0 /* for a script that is only slow, so that its game still ends properly */

static bool (*other_reason)(void);
static bool pumps;

/* The script that is running. */
static struct wait {
    int64_t frame;
    double look_at, stop_at; /* each is 0 until it is known */
    clock_t first_look;
    bool looked, told;
} script;

void coir_interrupt_reset(bool may_pump)
{
    script.look_at = 0;
    pumps = may_pump;
}

void coir_interrupt_listen(bool (*fn)(void))
{
    other_reason = fn;
}

bool coir_interrupt_is_wanted(void)
{
    if (pumps && SDL_WasInit(SDL_INIT_EVENTS)) {
        SDL_PumpEvents();
        if (SDL_HasEvent(SDL_EVENT_QUIT)) {
            return true;
        }
    }
    return other_reason && other_reason();
}

static coir_script_state look(double now)
{
    script.look_at = now + LOOK_SECONDS;
    if (!script.looked) {
        script.looked = true;
        script.first_look = clock();
        return COIR_SCRIPT_RUNNING;
    }
    if (script.stop_at == 0 && coir_interrupt_is_wanted()) {
        script.stop_at = now + GRACE_SECONDS;
    }
    if (script.stop_at > 0 && now >= script.stop_at) {
        return COIR_SCRIPT_INTERRUPTED;
    }
    if (!script.told && (double)(clock() - script.first_look) >= SLOW_SECONDS * CLOCKS_PER_SEC) {
        script.told = true;
        return COIR_SCRIPT_SLOW;
    }
    return COIR_SCRIPT_RUNNING;
}

coir_script_state coir_app_check_script(const coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_program_is_app()) {
        return COIR_SCRIPT_RUNNING;
    }
    double now = coir_driver_now();
    if (script.look_at == 0 || script.frame != director->frame_count) {
        script = (struct wait){.frame = director->frame_count, .look_at = now + LOOK_SECONDS};
    }
    return now >= script.look_at ? look(now) : COIR_SCRIPT_RUNNING;
}
