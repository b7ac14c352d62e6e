/* The plain viewer, and what the full one shares with it. */
#include "app/viewer.h"

#include "app/driver.h"
#include "app/lifecycle.h"
#include "app/session.h"
#include "director/director.h"

bool coir_viewer_follow_window(coir_game *game, const SDL_Event *event)
{
    coir_director *director = game->loop.director;
    if (event->type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED || event->type == SDL_EVENT_WINDOW_EXPOSED) {
        SDL_GetWindowSizeInPixels(game->loop.window.sdl, &director->screen.output_width, &director->screen.output_height);
        director->screen.outdated = true;
    } else if (coir_lifecycle_of_window(event) == COIR_EVENT_GRAPHICS_RESET) {
        coir_director_send(director, &(coir_event){.type = COIR_EVENT_GRAPHICS_RESET});
    } else if (event->type == SDL_EVENT_WINDOW_HIDDEN) {
        /* A hidden tab gets no turns. The next one brings the sound back. */
        coir_session_silence();
    } else {
        return false;
    }
    return true;
}

static struct {
    coir_game *game;
    double due; /* when to play the next frame, in seconds */
    bool paused, exposed, leaves;
} plain;

static bool take_restart(coir_game *game, coir_restart *restart)
{
    (void)game, (void)restart;
    return false;
}

static void handle(const SDL_Event *event)
{
    SDL_Scancode key = event->type == SDL_EVENT_KEY_DOWN ? event->key.scancode : SDL_SCANCODE_UNKNOWN;
    plain.leaves |= event->type == SDL_EVENT_QUIT || key == SDL_SCANCODE_ESCAPE;
    plain.paused ^= key == SDL_SCANCODE_SPACE;
    plain.exposed |= coir_viewer_follow_window(plain.game, event);
}

static void start(coir_game *game, const coir_restart *restart)
{
    (void)restart;
    plain.game = game;
    plain.due = coir_driver_now();
    plain.paused = game->flags.pause_at >= 0;
    coir_window_set_vsync(&game->loop.window, true);
    handle(&(SDL_Event){.type = SDL_EVENT_WINDOW_EXPOSED});
}

static void play(coir_play_order order)
{
    coir_game_state before = coir_session_state();
    coir_session_play(order);
    coir_game_state after = coir_session_state();
    if (after.width != before.width || after.height != before.height) {
        coir_window_resize(&plain.game->loop.window, after.width, after.height);
    }
    plain.exposed |= after.frame > before.frame;
    plain.due = fmax(plain.due + after.time - before.time, coir_driver_now() - 0.25);
}

static void turn(bool held)
{
    const coir_flags *flags = &plain.game->flags;
    int64_t goal = flags->frames >= 0 ? SDL_min(flags->pause_at, flags->frames) : flags->pause_at;
    bool runs_ahead = coir_session_state().frame < goal;
    if (runs_ahead) {
        play((coir_play_order){.goal = goal, .seconds = 0.1});
    } else if (!held && !plain.paused && plain.due <= coir_driver_now()) {
        play((coir_play_order){.draws = true, .audible = true});
    }
    if (plain.exposed && !coir_session_state().destroyed) {
        coir_session_draw(plain.paused, 0);
        coir_window_present(&plain.game->loop.window);
        plain.exposed = false;
    }
    if (runs_ahead || plain.paused) {
        coir_session_silence();
        plain.due = coir_driver_now();
    }
    if (!runs_ahead) {
        coir_driver_sleep(plain.paused ? 0.02 : fmin(plain.due - coir_driver_now(), 0.02));
    }
}

static bool is_over(void)
{
    return plain.leaves || coir_session_state().status >= 0;
}

static bool has_diverged(void)
{
    return coir_session_state().diverged_at > 0;
}

const coir_viewer_calls coir_plain_viewer = {take_restart, start, handle, NULL, turn, is_over, has_diverged};
