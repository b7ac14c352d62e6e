#include "app/loop.h"

#include "app/driver.h"
#include "app/gamepad_start.h"
#include "app/lifecycle.h"
#include "app/page.h"
#include "director/director.h"

/* ---- From the system to the game ---- */

static void send_size(coir_loop *loop)
{
    coir_director *director = loop->director;
    SDL_GetWindowSizeInPixels(loop->window.sdl, &director->screen.output_width, &director->screen.output_height);
    director->screen.outdated = true;
    loop->exposed = true;
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = coir_window_frame(&loop->window)});
}

/* The director counts the date on by itself, and is told only when that has gone wrong. */
static void send_date(coir_loop *loop)
{
    SDL_Time time = 0;
    SDL_DateTime local;
    if (coir_driver_now() < loop->date_due) {
        return;
    }
    loop->date_due = coir_driver_now() + 0.5;
    if (SDL_GetCurrentTime(&time) && SDL_TimeToDateTime(time, &local, true)) {
        coir_date_event date = {time / SDL_NS_PER_SECOND, local.utc_offset};
        coir_date known = coir_director_date(loop->director);
        if (date.seconds > known.seconds + 1 || date.seconds < known.seconds - 1 || date.utc_offset != known.utc_offset) {
            coir_director_send(loop->director, &(coir_event){.type = COIR_EVENT_DATE, .date = date});
        }
    }
}

void coir_loop_start(coir_loop *loop)
{
    loop->has_game = true;
    loop->fps = -1;
    loop->fullscreen = coir_director_fullscreen(loop->director);
    send_size(loop);
    send_date(loop);
    coir_text_input_share_clipboard(loop->director);
    coir_devices_start(loop->director);
}

void coir_loop_resume(coir_loop *loop)
{
    loop->date_due = 0;
    loop->unbroken = loop->held = false;
    loop->paused = loop->paused && loop->has_game;
    coir_pacer_interrupt(&loop->pacer);
    if (!loop->director->destroyed) {
        /* The devices then tell the game of the mouse, and of what the gamepads hold. */
        loop->devices.releases = loop->director->input.releases - 1;
        coir_loop_start(loop);
    }
}

static void send(coir_loop *loop, const coir_event *event)
{
    /* A phone stops the process, so the loop may never see that the game was suspended. */
    if (event->type == COIR_EVENT_BACKGROUND || coir_director_suspended(loop->director)) {
        coir_pacer_interrupt(&loop->pacer);
        loop->unbroken = false;
    }

    /* With no frames the date stands still, and a game that wakes will ask how long it slept. */
    send_date(loop);
    if (!loop->director->destroyed) {
        coir_director_send(loop->director, event);
    }
    if ((loop->paused || loop->held) && !loop->director->destroyed) {
        coir_audio_set_suspended(&loop->director->audio, true);
    }

    /* No turn of the loop may follow, and the motors must not run on. */
    if (event->type == COIR_EVENT_BACKGROUND) {
        coir_devices_rumble(&loop->devices, loop->director);
    }
}

/* A window can be covered and shown again without losing the focus, and then no event says that it has it. */
static void show_again(coir_loop *loop)
{
    bool focused = loop->occluded && (SDL_GetWindowFlags(loop->window.sdl) & SDL_WINDOW_INPUT_FOCUS);
    loop->occluded = false;
    send(loop, &(coir_event){.type = focused ? COIR_EVENT_ACTIVE : COIR_EVENT_FOREGROUND});
}

/* Wayland reports a minimised window only as occluded, and its return only as exposed. It also exposes, resizes
 * and restores one that stays occluded, which the flags show, since they are ahead of the events. */
static void follow_visibility(coir_loop *loop, const SDL_Event *event)
{
    SDL_WindowFlags flags = SDL_GetWindowFlags(loop->window.sdl);
    if (event->type == SDL_EVENT_WINDOW_OCCLUDED) {
        loop->occluded = true;
        send(loop, &(coir_event){.type = COIR_EVENT_BACKGROUND});
    } else if (event->type == SDL_EVENT_WINDOW_EXPOSED) {
        loop->exposed = true;
        if (loop->occluded && !(flags & (SDL_WINDOW_OCCLUDED | SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN))) {
            show_again(loop);
        }
    } else if (!(flags & SDL_WINDOW_OCCLUDED)) {
        show_again(loop);
    }
}

void coir_loop_handle(coir_loop *loop, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_WINDOW_OCCLUDED || event->type == SDL_EVENT_WINDOW_EXPOSED ||
        coir_lifecycle_of_window(event) == COIR_EVENT_FOREGROUND) {
        follow_visibility(loop, event);
        return;
    }

    coir_event translated = {.type = coir_lifecycle_of_app(event)};
    if (translated.type == COIR_EVENT_NONE) {
        translated.type = coir_lifecycle_of_window(event);
    }
    if (translated.type != COIR_EVENT_NONE ||
        coir_devices_translate(&loop->devices, loop->director, loop->window.sdl, event, &translated)) {
        if (translated.type == COIR_EVENT_POINTER_UP) {
            loop->text_input.tapped = true;
            loop->text_input.tap = translated.pointer.position;
        }
        send(loop, &translated);
        return;
    }

    switch (event->type) {
    case SDL_EVENT_QUIT:
        send_date(loop);
        break;
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
    case SDL_EVENT_WINDOW_SAFE_AREA_CHANGED:
        send_size(loop);
        break;
    case SDL_EVENT_WINDOW_MOVED:
        loop->window.moved_at = coir_driver_now();
        break;
    case SDL_EVENT_WINDOW_ENTER_FULLSCREEN:
    case SDL_EVENT_WINDOW_LEAVE_FULLSCREEN:
        loop->fullscreen = event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN;
        coir_director_set_fullscreen(loop->director, loop->fullscreen);
        break;
    case SDL_EVENT_WINDOW_DISPLAY_CHANGED:
    case SDL_EVENT_DISPLAY_CURRENT_MODE_CHANGED:
        loop->fps = -1;
        break;
    default:
        break;
    }
}

void coir_loop_obey(coir_loop *loop, coir_inspection_request request)
{
    loop->stepping = loop->stepping || request == COIR_INSPECTION_STEP;
    loop->paused = coir_inspection_is_open() && (loop->stepping || loop->paused != (request == COIR_INSPECTION_PAUSE));
    loop->exposed = true;
    coir_audio_set_suspended(&loop->director->audio, loop->paused || coir_director_suspended(loop->director));
}

/* ---- From the game to the system ---- */

static void apply_rate(coir_loop *loop)
{
    loop->fps = loop->director->fps;
    if (loop->fps == 0 && loop->unlimited) {
        coir_window_set_vsync(&loop->window, false);
        coir_pacer_set_rate(&loop->pacer, 0, false);
        return;
    }

    double known = coir_window_refresh_rate(&loop->window);
    double display = known > 0 ? known : 60;
    double wanted = loop->fps > 0 ? loop->fps : display;

    /* A game that asks for 60 on a display of 59.94 or 60.05 means the display's rate. */
    bool by_vsync = coir_window_set_vsync(&loop->window, true) && wanted > display * 0.99;
    coir_pacer_set_rate(&loop->pacer, 1 / (by_vsync && known > 0 ? known : wanted), !by_vsync);
}

static void apply_window_requests(coir_loop *loop)
{
    if (loop->fps != loop->director->fps) {
        apply_rate(loop);
    }
    if (loop->fullscreen != loop->director->fullscreen) {
        loop->fullscreen = loop->director->fullscreen;
        coir_window_set_fullscreen(&loop->window, loop->fullscreen);
    }
    bool hidden = loop->director->cursor_hidden && !loop->held && !coir_inspection_is_open();
    if (hidden == SDL_CursorVisible()) {
        (hidden ? SDL_HideCursor : SDL_ShowCursor)();
    }
    coir_window_follow_display(&loop->window);
    coir_text_input_apply(&loop->text_input, loop->director, loop->window.sdl);
#ifdef __EMSCRIPTEN__
    coir_page_set_tab_uses(loop->director->context.tab_uses);
#endif
}

/* ---- The frame ---- */

static bool is_idle(const coir_director *director)
{
    return director->stopped || coir_director_suspended(director);
}

void coir_loop_frame(coir_loop *loop)
{
    coir_director *director = loop->director;
    apply_window_requests(loop);
    if (!is_idle(director)) {
        send_date(loop);
    }
    if (director->destroyed) {
        return;
    }

    coir_devices_catch_up(&loop->devices, director, loop->window.sdl);
    int64_t frames = director->frame_count;
    loop->unbroken = true;
    if (!loop->paused && !loop->held) {
        coir_director_advance(director, coir_pacer_begin(&loop->pacer, coir_driver_turn_time()));
    } else if (loop->stepping && !loop->held) {
        coir_director_advance(director, loop->pacer.period > 0 ? loop->pacer.period : 1.0 / 60);
    }
    loop->stepping = false;
    coir_devices_rumble(&loop->devices, director);
    if (director->destroyed || director->in_background) {
        return;
    }
    bool drawn = director->frame_count > frames;
    if (drawn || loop->exposed) {
        loop->draw(drawn);
        coir_profile_enter(&director->profile, drawn ? COIR_PHASE_PRESENT : COIR_PHASE_NONE);
        coir_window_present(&loop->window);
        coir_profile_enter(&director->profile, COIR_PHASE_NONE);
    }
    loop->exposed = false;
    loop->unbroken = loop->unbroken && drawn && !loop->paused;
}

static void wait_for_input(const coir_loop *loop)
{
#if defined(SDL_PLATFORM_WINDOWS) || defined(SDL_PLATFORM_MACOS)
    /* While a window is dragged, frames run inside the system's own loop, whose events a wait would take. */
    const bool may_wait = false;
#else
    const bool may_wait = true;
#endif
    if (!may_wait || SDL_HasGamepad()) {
        /* A pad cannot wake the loop, and SDL's own wait would ask it a thousand times a second. */
        coir_driver_sleep(0.02);
    } else {
        /* A signal that comes just before the wait does not end it, hence the limit. */
        coir_driver_await_event(loop->polls ? 0.05 : 0.5);
    }
}

void coir_loop_wait(coir_loop *loop)
{
    /* A new rate must count for this wait already, and a stopped loop has no next frame. */
    const coir_director *director = loop->director;
    apply_window_requests(loop);
    loop->text_input.tapped = false;

    /* Looking for gamepads takes milliseconds, which the first frame need not wait for. */
    if (!loop->has_turned) {
        coir_gamepads_start();
    }
    loop->has_turned = true;
    if (loop->unbroken && !is_idle(director)) {
        double time = coir_driver_now();
        coir_driver_sleep(coir_pacer_end(&loop->pacer, time) - time);
        return;
    }

    coir_pacer_interrupt(&loop->pacer);
    if (coir_director_suspended(director)) {
        coir_driver_sleep(0.1);
    } else if (loop->paused || loop->held || (director->stopped && director->input.waiting.count == 0)) {
        wait_for_input(loop);
    }
}
