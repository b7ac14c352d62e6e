#include "app/replay_viewer.h"

#include "app/driver.h"
#include "app/lifecycle.h"
#include "debug/overlay.h"
#include "director/director.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_DOUBLINGS = 4
};

static bool is_running_ahead(const coir_replay_viewer *viewer)
{
    return viewer->goal > viewer->director->frame_count;
}

/* ---- The window ---- */

static void follow_window(coir_replay_viewer *viewer)
{
    coir_screen *screen = &viewer->director->screen;
    SDL_GetWindowSizeInPixels(viewer->window->sdl, &screen->output_width, &screen->output_height);
    screen->outdated = true;
    viewer->exposed = true;
}

static void follow_frame(coir_replay_viewer *viewer)
{
    const coir_resize_event *frame = &viewer->director->screen.frame;
    if (frame->width != viewer->width || frame->height != viewer->height) {
        viewer->width = frame->width;
        viewer->height = frame->height;
        coir_window_resize(viewer->window, frame->width, frame->height);
    }
}

static void write_caption(const coir_replay_viewer *viewer, int64_t frame)
{
    char state[80];
    if (viewer->typed > 0) {
        snprintf(state, sizeof state, "go to %" PRId64 "%s", viewer->typed,
                 viewer->typed > frame ? " (Enter)" : ", which has passed");
    } else if (viewer->goal > frame) {
        snprintf(state, sizeof state, "going to %" PRId64, viewer->goal);
    } else {
        snprintf(state, sizeof state, "%gx%s", ldexp(1, viewer->doublings),
                 viewer->paused ? "  paused  Space: play  Right: step  Up, Down: speed  digits: go to" : "");
    }
    char caption[sizeof state + 48];
    snprintf(caption, sizeof caption, "%" PRId64 "/%" PRId64 "  %s", frame, coir_replay_describe(viewer->replay).frames,
             state);
    coir_overlay_set_caption(viewer->director, caption);
}

static void present(coir_replay_viewer *viewer)
{
    coir_inspection_draw(viewer->paused, 0);
    coir_window_present(viewer->window);
    viewer->shown = coir_driver_now();
    viewer->exposed = false;
}

void coir_replay_viewer_start(coir_replay_viewer *viewer, int64_t pause_at)
{
    viewer->paused = pause_at >= 0;
    viewer->goal = pause_at;
    viewer->due = coir_driver_now();
    viewer->width = viewer->director->screen.frame.width;
    viewer->height = viewer->director->screen.frame.height;
    coir_window_set_vsync(viewer->window, true);
    follow_window(viewer);
}

/* ---- The keys ---- */

/* By place and not by symbol, since some layouts have their digits shifted. Both rows run from 1 to 0. */
static int digit_of(SDL_Scancode key)
{
    SDL_Scancode one = key >= SDL_SCANCODE_KP_1 ? SDL_SCANCODE_KP_1 : SDL_SCANCODE_1;
    return key >= one && key < one + 10 ? (int)(key - one + 1) % 10 : -1;
}

static void press(coir_replay_viewer *viewer, SDL_Scancode key)
{
    int64_t frame = viewer->director->frame_count;
    switch (key) {
    case SDL_SCANCODE_SPACE:
        viewer->paused = is_running_ahead(viewer) || !viewer->paused;
        viewer->goal = 0;
        break;
    case SDL_SCANCODE_RIGHT:
        viewer->paused = true;
        viewer->goal = SDL_max(viewer->goal, frame) + 1;
        break;
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_DOWN:
        viewer->doublings += key == SDL_SCANCODE_UP ? 1 : -1;
        viewer->doublings = SDL_clamp(viewer->doublings, -MOST_DOUBLINGS, MOST_DOUBLINGS);
        break;
    case SDL_SCANCODE_BACKSPACE:
        viewer->typed /= 10;
        break;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        if (viewer->typed > frame) {
            viewer->paused = true;
            viewer->goal = viewer->typed;
        }
        viewer->typed = 0;
        break;
    default:
        if (digit_of(key) >= 0 && viewer->typed < 100000000) {
            viewer->typed = viewer->typed * 10 + digit_of(key);
        }
    }
    viewer->exposed = true;
}

void coir_replay_viewer_obey(coir_replay_viewer *viewer, coir_inspection_request request)
{
    if (request != COIR_INSPECTION_NONE) {
        press(viewer, request == COIR_INSPECTION_PAUSE ? SDL_SCANCODE_SPACE : SDL_SCANCODE_RIGHT);
    }
    viewer->exposed = true;
}

bool coir_replay_viewer_handle(coir_replay_viewer *viewer, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_KEY_DOWN) {
        press(viewer, event->key.scancode);
        return event->key.scancode != SDL_SCANCODE_ESCAPE;
    }
    if (event->type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED || event->type == SDL_EVENT_WINDOW_EXPOSED) {
        follow_window(viewer);
    } else if (coir_lifecycle_of_window(event) == COIR_EVENT_GRAPHICS_RESET) {
        coir_director_send(viewer->director, &(coir_event){.type = COIR_EVENT_GRAPHICS_RESET});
        viewer->exposed = true;
    } else if (event->type == SDL_EVENT_WINDOW_HIDDEN) {
        /* A hidden tab gets no turns. The next one brings the sound back. */
        coir_audio_set_suspended(&viewer->director->audio, true);
    }
    return true;
}

/* ---- Time ---- */

/* Sound is heard only at the recorded pace. */
static void set_sound(coir_replay_viewer *viewer)
{
    coir_director *director = viewer->director;
    bool silent = viewer->paused || viewer->doublings != 0 || coir_director_suspended(director);
    if (director->audio.suspended != silent) {
        coir_audio_set_suspended(&director->audio, silent);
    }
}

/* A replay that is in a hurry, or has fallen behind, draws only some of its frames. */
static bool drawing_is_due(const coir_replay_viewer *viewer)
{
    if (is_running_ahead(viewer)) {
        return coir_driver_now() - viewer->shown > 0.1;
    }
    return (viewer->doublings <= 0 && coir_driver_now() - viewer->due < 0.03) || coir_driver_now() - viewer->shown > 0.012;
}

static void play_frame(coir_replay_viewer *viewer)
{
    coir_director *director = viewer->director;
    int64_t frames = director->frame_count;
    double time = coir_director_time(director);
    bool draws = drawing_is_due(viewer);
    write_caption(viewer, frames + 1);

    director->screen.draws = draws;
    bool goes_on = coir_replay_step(viewer->replay);
    director->screen.draws = true;
    if (!goes_on || director->destroyed) {
        return;
    }
    follow_frame(viewer);
    viewer->exposed = true;
    if (draws && director->frame_count > frames) {
        present(viewer);
    }

    /* A stall is made up for only so far. */
    double step = ldexp(coir_director_time(director) - time, -viewer->doublings);
    viewer->due = viewer->paused ? coir_driver_now() : fmax(viewer->due + step, coir_driver_now() - 0.25);
}

void coir_replay_viewer_turn(coir_replay_viewer *viewer)
{
    coir_director *director = viewer->director;
    if (director->destroyed) {
        coir_replay_step(viewer->replay);
        return;
    }
    set_sound(viewer);
    double wait = viewer->due - coir_driver_now();
    if (is_running_ahead(viewer) || (!viewer->paused && wait <= 0)) {
        play_frame(viewer);
    } else if (!viewer->paused) {
        coir_driver_sleep(fmin(wait, 0.02));
    } else {
        if (viewer->exposed) {
            write_caption(viewer, director->frame_count);
            coir_compose_frame(director);
            present(viewer);
        }
        coir_driver_await_event(0.1);
        viewer->due = coir_driver_now();
    }
}
