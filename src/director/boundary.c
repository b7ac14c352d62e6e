/* The input boundary: where input, lifecycle, the frame's size and the date come in. */
#include "director/director.h"

#include "base/memory.h"
#include "render/images.h"
#include "scene/canvas_backup.h"

#include <SDL3/SDL_time.h>
#include <SDL3/SDL_timer.h>

static void tell(coir_director *director, coir_event_type type)
{
    coir_route(&director->input.listeners, &(coir_event){.type = type}, NULL);
}

static void set_inactive(coir_director *director, bool inactive)
{
    if (director->inactive != inactive) {
        director->inactive = inactive;
        coir_audio_set_suspended(&director->audio, coir_director_suspended(director));
        if (inactive) {
            /* First, since a game that pauses on hearing this would hold the nodes that await a key's release. */
            coir_input_release(&director->input);
        }
        tell(director, inactive ? COIR_EVENT_INACTIVE : COIR_EVENT_ACTIVE);
    }
}

static void set_in_background(coir_director *director, bool in_background)
{
    if (director->in_background != in_background) {
        director->in_background = in_background;
        coir_audio_set_suspended(&director->audio, coir_director_suspended(director));
        tell(director, in_background ? COIR_EVENT_BACKGROUND : COIR_EVENT_FOREGROUND);
    }
}

void coir_boundary_terminate(coir_director *director)
{
    if (!director->terminated) {
        director->terminated = true;
        coir_director_quit(director, 0);
        tell(director, COIR_EVENT_TERMINATE);
        coir_saves_flush(director);
    }
}

/* A game gets each step between active and background once and in order, whichever the system sent. */
static void apply(coir_director *director, const coir_event *event)
{
    switch (event->type) {
    case COIR_EVENT_INACTIVE:
        coir_canvases_back_up(&director->stage);
        set_inactive(director, true);
        break;
    case COIR_EVENT_BACKGROUND:
        coir_canvases_back_up(&director->stage);
        set_inactive(director, true);
        set_in_background(director, true);
        break;
    case COIR_EVENT_FOREGROUND:
        set_in_background(director, false);
        break;
    case COIR_EVENT_ACTIVE:
        set_in_background(director, false);
        set_inactive(director, false);
        break;
    case COIR_EVENT_LOW_MEMORY:
        tell(director, COIR_EVENT_LOW_MEMORY);
        coir_images_drop(&director->graphics);
        coir_sounds_drop(&director->context);
        break;
    case COIR_EVENT_GRAPHICS_RESET:
        coir_director_reset_graphics(director);
        tell(director, COIR_EVENT_GRAPHICS_RESET);
        break;
    case COIR_EVENT_TERMINATE:
        coir_boundary_terminate(director);
        break;
    case COIR_EVENT_RESIZE:
        if (memcmp(&director->screen.frame, &event->resize, sizeof event->resize) != 0) {
            director->screen.frame = event->resize;
            coir_view_update(director);
            coir_route(&director->input.listeners, event, NULL);
        }
        break;
    case COIR_EVENT_DATE:
        director->date = event->date;
        director->date_ticks = coir_scheduler_ticks(director->ui);
        coir_route(&director->input.listeners, event, NULL);
        break;
    case COIR_EVENT_TIME_LOST:
        coir_audio_skip(&director->audio, event->dt, director->stopped);
        coir_route(&director->input.listeners, event, NULL);
        break;
    case COIR_EVENT_KEY_LAYOUT:
        if (director->input.layout[event->key.code] != event->key.character) {
            director->input.layout[event->key.code] = event->key.character;
            coir_route(&director->input.listeners, event, NULL);
        }
        break;
    case COIR_EVENT_SAVE_RESTORED:
    case COIR_EVENT_SAVE_LOST:
    case COIR_EVENT_SAVE_FAILED:
    case COIR_EVENT_SAVE_CHANGED:
        coir_route(&director->input.listeners, event, NULL);
        break;
    default:
        tell(director, event->type);
        break;
    }

    /* No frame will come to save a suspended game, and the system may end it without a word. One that has only
     * lost the focus may have lost it to another copy of itself. */
    if ((coir_director_suspended(director) && event->type != COIR_EVENT_SAVE_FAILED) ||
        event->type == COIR_EVENT_INACTIVE) {
        coir_saves_flush(director);
    }
}

void coir_boundary_catch_up(coir_director *director)
{
    /* Each leaves the queue before it applies, since its listeners may run a frame and come here again. */
    while (director->deferred_count > 0 && !director->destroyed) {
        coir_event event = director->deferred[0];
        memmove(director->deferred, director->deferred + 1, --director->deferred_count * sizeof event);
        apply(director, &event);
    }
}

static bool check_system_event(const coir_event *event)
{
    if (event->type == COIR_EVENT_RESIZE) {
        return coir_view_check_frame(&event->resize);
    }
    if (event->type == COIR_EVENT_TIME_LOST) {
        return coir_check_range("the lost time", event->dt, 0, COIR_MOST_LOST_SECONDS);
    }
    if (event->type == COIR_EVENT_KEY_LAYOUT) {
        return coir_check_enum("key", (int)event->key.code, COIR_KEY_LAST) &&
               coir_check_range("the key's character", event->key.character, 0, 0x10FFFF);
    }
    return event->type != COIR_EVENT_DATE ||
           (coir_check_range("the date", (double)event->date.seconds, 0, 8e9) &&
            coir_check_range("the offset from UTC", event->date.utc_offset, -86400, 86400));
}

/* Zero means that there is none, so no other time rounds to it. */
static double rounded_time(double time)
{
    return time > 0 ? fmax(floor(time * COIR_EVENT_TIME_STEPS + 0.5), 1) / COIR_EVENT_TIME_STEPS : time;
}

bool coir_director_send(coir_director *director, const coir_event *event)
{
    COIR_API_CALL;
    if (!coir_director_usable(director) || !coir_check_given("the event", event)) {
        return false;
    }
    coir_event_kind kind = coir_event_kind_of(event->type);
    if (kind == COIR_KIND_INTERNAL) {
        return coir_fail(COIR_ERROR_ARGUMENT, "an event of type %d does not come from outside, so it cannot be sent",
                         event->type);
    }

    /* A replay must not get the event, but still has to be drawn. */
    if (coir_boundary_closed(director) && event->type == COIR_EVENT_GRAPHICS_RESET) {
        coir_director_reset_graphics(director);
    }

    /* What the player does to a suspended game must not play out when it wakes. */
    if (coir_boundary_closed(director) || (coir_event_is_input(event->type) && coir_director_suspended(director))) {
        return true;
    }
    coir_host_call host_call = {.kind = COIR_HOST_CALL_EVENT, .event = *event};
    host_call.event.time = kind != COIR_KIND_SYSTEM ? rounded_time(event->time) : 0;
    event = &host_call.event;
    if (coir_passwords_drop(&director->input, event)) {
        return true;
    }
    if (kind != COIR_KIND_SYSTEM) {
        if (!coir_check_range("the event's time", event->time, 0, COIR_LAST_EVENT_TIME) ||
            !coir_input_queue(&director->input, event)) {
            return false;
        }
        coir_passwords_blank(&director->input, &host_call.event);
        coir_boundary_enter(director, &host_call);
        coir_boundary_leave(director, &host_call);
        return true;
    }
    if (!check_system_event(event)) {
        return false;
    }

    if (director->in_frame) {
        if (!COIR_RESERVE(director->deferred, director->deferred_capacity, director->deferred_count + 1)) {
            return false;
        }
        director->deferred[director->deferred_count++] = *event;
        return true;
    }
    coir_lifetime_pin(&director->lifetime);
    if ((event->type == COIR_EVENT_ACTIVE && director->inactive) ||
        (event->type == COIR_EVENT_FOREGROUND && director->in_background)) {
        coir_saves_refresh(director);
    }
    if (!director->destroyed) {
        coir_boundary_enter(director, &host_call);
        apply(director, event);
        coir_boundary_leave(director, &host_call);
    }
    coir_lifetime_unpin(&director->lifetime);
    return true;
}

bool coir_director_suspended(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) &&
           (director->in_background || (director->inactive && director->suspend_when_inactive));
}

coir_date coir_director_date(const coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_usable(director)) {
        return (coir_date){0};
    }
    int64_t elapsed = (coir_scheduler_ticks(director->ui) - director->date_ticks) / COIR_TICKS_PER_SECOND;
    int64_t seconds = director->date.seconds + elapsed;

    /* SDL's calendar ends in the year 2262. */
    SDL_DateTime local = {0};
    SDL_TimeToDateTime(SDL_min(seconds + director->date.utc_offset, 9000000000) * SDL_NS_PER_SECOND, &local, false);
    return (coir_date){
        seconds,      director->date.utc_offset, local.year, local.month, local.day, local.hour, local.minute,
        local.second, local.day_of_week};
}
