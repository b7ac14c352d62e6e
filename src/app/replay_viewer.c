#include "app/replay_viewer.h"

#include "app/driver.h"
#include "app/output.h"
#include "app/remote/remote.h"
#include "app/session.h"
#include "director/director.h"

#include <inttypes.h>
#include <stdio.h>

/* How long a replay that nobody has touched waits before the frame of a crash. */
#define CRASH_WAIT 3.0

coir_replay_viewer *coir_replay_viewer_of_app(void)
{
    static coir_replay_viewer viewer;
    return &viewer;
}

static coir_director *director_of(const coir_replay_viewer *viewer)
{
    return viewer->game->loop.director;
}

static bool is_seeking(const coir_replay_viewer *viewer)
{
    return viewer->place.goal >= 0;
}

void coir_replay_viewer_start(coir_replay_viewer *viewer, coir_game *game, coir_viewer_place place, int64_t frames)
{
    coir_game_state state = coir_session_state();
    *viewer = (coir_replay_viewer){.game = game,
                                   .place = place,
                                   .frames = frames,
                                   .width = state.width,
                                   .height = state.height,
                                   .touched = place.stays,
                                   .due = coir_driver_now(),
                                   .exposed = true};
    bool of_file = game->replay && place.loop_from < 0;
    viewer->crash = of_file && coir_replay_describe(game->replay).cut ? frames : 0;
    viewer->place.goal = SDL_min(place.goal, place.last);
    game->loop.has_game = false;

    coir_window *window = &game->loop.window;
    coir_screen *screen = &director_of(viewer)->screen;
    coir_window_set_vsync(window, true);
    SDL_GetWindowSizeInPixels(window->sdl, &screen->output_width, &screen->output_height);
    SDL_ShowCursor();
}

static void start(coir_game *game, const coir_restart *restart)
{
    coir_replay_viewer *viewer = coir_replay_viewer_of_app();
    const coir_flags *flags = &game->flags;
    int64_t frames = coir_replay_describe(game->replay).frames;
    coir_viewer_place place = {.goal = flags->pause_at, .loop_from = -1, .last = INT64_MAX, .paused = flags->pause_at >= 0};
    place = restart ? restart->place : place;
    place.last = SDL_min(place.last, flags->frames >= 0 ? SDL_min(flags->frames, frames) : frames);
    coir_replay_viewer_start(viewer, game, place, place.loop_from >= 0 ? place.last : frames);
    if (restart) {
        viewer->restarted = true;
        viewer->inspector = restart->inspector;
        viewer->takes_over = restart->takes_over;
        viewer->keeps_saves = restart->takes_over && !restart->went_back;
    }
}

static bool is_over(void)
{
    const coir_replay_viewer *viewer = coir_replay_viewer_of_app();
    coir_game_state state = coir_session_state();
    bool stays = viewer->place.stays || viewer->place.paused || coir_session_failure()[0] != '\0';
    return viewer->leaves || (state.status >= 0 && (state.destroyed || !stays));
}

static bool has_diverged(void)
{
    return coir_replay_viewer_of_app()->place.diverged_at > 0;
}

/* ---- Drawing ---- */

static void describe_state(const coir_replay_viewer *viewer, coir_game_state state, char *text, size_t size)
{
    const coir_viewer_place *place = &viewer->place;
    int minutes = (int)(state.time / 60);
    if (viewer->typed > 0) {
        snprintf(text, size, "go to %" PRId64 " (Enter)", viewer->typed);
    } else if (is_seeking(viewer)) {
        snprintf(text, size, "running ahead");
    } else if (state.diverged_at > 0) {
        snprintf(text, size, "diverged at frame %" PRId64, state.diverged_at);
    } else {
        snprintf(text, size, "%d:%05.2f  %gx%s%s", minutes, floor((state.time - 60 * minutes) * 100) / 100,
                 ldexp(1, place->doublings), place->loop_from >= 0 ? "  loop" : "",
                 place->paused ? "  Space: play  Left, Right: step  Up, Down: speed  digits: go to" : "");
    }
}

static void present(coir_replay_viewer *viewer)
{
    coir_director *director = director_of(viewer);
    coir_game_state state = coir_session_state();
    const coir_viewer_place *place = &viewer->place;
    int64_t handle = viewer->dragging ? viewer->dragged_to : is_seeking(viewer) ? place->goal : state.frame;
    double began = coir_driver_now();
    char details[128], text[sizeof details + 48];
    describe_state(viewer, state, details, sizeof details);
    snprintf(text, sizeof text, "%" PRId64 " / %" PRId64 "  %s", handle, viewer->frames, details);

    int height = coir_timeline_height(director);
    coir_session_draw(place->paused, height);
    coir_timeline timeline = {.frames = viewer->frames,
                              .handle = handle,
                              .reached = coir_remote_progress(state.frame),
                              .loop_from = SDL_max(place->loop_from, 0),
                              .fault = place->diverged_at > 0 ? place->diverged_at : viewer->crash,
                              .paused = place->paused,
                              .text = text};
    coir_timeline_draw(director, &timeline, viewer->dragging ? COIR_TIMELINE_TRACK : viewer->hovered);
    coir_window_present(&viewer->game->loop.window);
    coir_restart_show(viewer->restarted ? 1 - (float)height / (float)director->screen.output_height : 0);
    viewer->shown = coir_driver_now();
    viewer->drawing = viewer->shown - began;
    viewer->exposed = false;
}

static void refresh(coir_replay_viewer *viewer)
{
    if (viewer->exposed || coir_session_needs_drawing()) {
        present(viewer);
    }
}

/* After the game has moved to another frame. */
static void follow_game(coir_replay_viewer *viewer)
{
    coir_game_state state = coir_session_state();
    viewer->place.furthest = SDL_max(viewer->place.furthest, state.frame);
    viewer->place.diverged_at = SDL_max(viewer->place.diverged_at, state.diverged_at);
    viewer->exposed = true;
    bool resized = state.width != viewer->width || state.height != viewer->height;
    if (resized && !viewer->restarted && viewer->game->flags.replay) {
        viewer->width = state.width;
        viewer->height = state.height;
        coir_window_resize(&viewer->game->loop.window, state.width, state.height);
    }
}

/* ---- Going to a frame ---- */

/* Seconds between two pictures while the game runs ahead. Slow drawing must not take that much of its time. */
static double progress_interval(const coir_replay_viewer *viewer)
{
    return viewer->dragging ? 0.03 : fmin(fmax(8 * viewer->drawing, 0.1), 0.4);
}

static void arrive(coir_replay_viewer *viewer)
{
    if (viewer->restarted) {
        coir_inspection_restore(viewer->inspector);
    }
    coir_output_mute(false);
    viewer->place.goal = -1;
    viewer->restarted = false;
    viewer->due = coir_driver_now();
    follow_game(viewer);
}

static void run_ahead(coir_replay_viewer *viewer, int64_t frame)
{
    /* What a single step prints is wanted, even if it has been seen before. */
    const coir_viewer_place *place = &viewer->place;
    bool is_step = place->goal == frame + 1 && !viewer->restarted && !viewer->dragging;
    coir_session_play((coir_play_order){
        .goal = place->goal, .quiet_until = is_step ? 0 : place->furthest, .seconds = progress_interval(viewer)});
    follow_game(viewer);
}

static void restart_in_place(coir_replay_viewer *viewer)
{
    present(viewer);
    coir_restart restart = {.place = viewer->place,
                            .inspector = viewer->restarted ? viewer->inspector : coir_inspection_state()};
    viewer->leaves = coir_restart_begin(viewer->game, restart, &viewer->game->source);
    if (!viewer->leaves) {
        coir_session_say(true, coir_error_cause());
        arrive(viewer);
    }
}

static void seek(coir_replay_viewer *viewer)
{
    coir_viewer_place *place = &viewer->place;
    coir_game_state state = coir_session_state();
    bool behind = place->goal < state.frame;
    if (behind && coir_restart_is_needed()) {
        /* That would end the drag, so it waits for the release. */
        if (viewer->dragging) {
            coir_driver_await_event(0.1);
        } else {
            restart_in_place(viewer);
        }
        return;
    }

    /* A frame in which the game may crash runs in a worker of its own, so that the window outlives it. */
    bool risky = place->goal == viewer->crash && state.frame < place->goal && viewer->touched && !coir_restart_is_needed();
    if (behind || risky || coir_remote_is_nearer(place->goal)) {
        coir_session_silence();
        coir_remote_result result = coir_remote_go_to(place, viewer->dragging);
        if (result == COIR_REMOTE_FAILED) {
            place->paused = true;
            arrive(viewer);
        } else if (result == COIR_REMOTE_ARRIVED) {
            follow_game(viewer);
        } else {
            double since = coir_driver_now() - fmax(viewer->shown, viewer->sought);
            viewer->exposed = since > progress_interval(viewer) || (viewer->exposed && viewer->dragging);
            return;
        }
    } else {
        coir_remote_cancel();
        if (state.frame < place->goal && state.status < 0) {
            run_ahead(viewer, state.frame);
        }
    }
    state = coir_session_state();
    if (state.frame == place->goal || (state.status >= 0 && state.frame < place->goal)) {
        arrive(viewer);
    }
}

/* ---- Playing ---- */

/* Returns whether it has turned back or paused, and so must not play the next frame. */
static bool stop_at_end(coir_replay_viewer *viewer, coir_game_state state)
{
    coir_viewer_place *place = &viewer->place;
    bool at_end = state.frame >= place->last || state.status >= 0;
    if (at_end && place->loop_from >= 0 && state.frame > place->loop_from && coir_session_failure()[0] == '\0') {
        place->goal = place->loop_from;
    } else if (at_end && (place->stays || state.status >= 0)) {
        place->paused = true;
    } else if (state.frame + 1 != viewer->crash) {
        return false;
    } else if (!viewer->warned) {
        coir_session_say(
            false, "The recording ends in the next frame, as it does after a crash. Left goes back, and Right runs it.");
        viewer->resume_at = viewer->touched ? 0 : coir_driver_now() + CRASH_WAIT;
        viewer->warned = place->paused = true;
    } else {
        place->goal = viewer->crash;
    }
    viewer->exposed = true;
    return true;
}

static void play_frame(coir_replay_viewer *viewer, coir_game_state before)
{
    /* A replay that is in a hurry, or has fallen behind, draws only some of its frames. */
    int doublings = viewer->place.doublings;
    bool draws = (doublings <= 0 && coir_driver_now() - viewer->due < 0.03) || coir_driver_now() - viewer->shown > 0.012;
    coir_session_play((coir_play_order){.draws = draws, .audible = doublings == 0});
    coir_game_state after = coir_session_state();
    if (after.destroyed || is_over()) {
        return;
    }
    follow_game(viewer);
    if (draws && after.frame > before.frame) {
        present(viewer);
    }

    /* A stall is made up for only so far. */
    viewer->due = fmax(viewer->due + ldexp(after.time - before.time, -doublings), coir_driver_now() - 0.25);
}

static void take_over(coir_replay_viewer *viewer, coir_game_state state)
{
    viewer->takes_over = false;
    if (state.quit) {
        coir_session_say(false, "The game has ended here. Step back, and take over there.");
    } else {
        coir_session_take_over(!viewer->keeps_saves);
    }
}

static void rest(coir_replay_viewer *viewer, coir_game_state state)
{
    if (viewer->resume_at > 0 && coir_driver_now() > viewer->resume_at) {
        viewer->place.paused = false;
        viewer->resume_at = 0;
        return;
    }
    coir_session_silence();
    refresh(viewer);
    bool prepares = !viewer->dragging && state.frame > 0 && coir_remote_prepare(state.frame - 1);
    coir_driver_await_event(prepares ? 0.005 : 0.1);
    viewer->due = coir_driver_now();
}

static void turn(bool held)
{
    coir_replay_viewer *viewer = coir_replay_viewer_of_app();
    coir_game_state state = coir_session_state();
    const coir_viewer_place *place = &viewer->place;
    if (state.destroyed) {
        coir_session_play((coir_play_order){0});
    } else if (held) {
        refresh(viewer);
    } else if (is_seeking(viewer)) {
        seek(viewer);
        if (!viewer->leaves && !coir_session_state().destroyed) {
            refresh(viewer);
        }
    } else if (viewer->takes_over) {
        take_over(viewer, state);
    } else if (place->paused || viewer->dragging) {
        rest(viewer, state);
    } else if (viewer->due > coir_driver_now()) {
        coir_driver_sleep(fmin(viewer->due - coir_driver_now(), 0.02));
    } else if (!stop_at_end(viewer, state)) {
        play_frame(viewer, state);
        if (place->loop_from >= 0) {
            coir_remote_prepare_loop(place->loop_from);
        }
    }
}

const coir_viewer_calls coir_full_viewer = {
    coir_restart_take, start, coir_replay_viewer_handle, coir_replay_viewer_obey, turn, is_over, has_diverged};
