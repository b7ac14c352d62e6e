#include "app/run.h"

#include "app/console.h"
#include "app/driver.h"
#include "app/interrupt.h"
#include "app/lifecycle.h"
#include "app/output.h"
#include "app/program.h"
#include "app/remote/edits.h"
#include "app/remote/recovery.h"
#include "app/remote/remote.h"
#include "app/session.h"
#include "app/viewer.h"
#include "director/director.h"
#include "replay/monkey/agent.h"
#include "replay/play.h"

/* A process has one main loop. SDL's callbacks can report only success or failure, so the status is kept here. */
static struct {
    coir_describe_fn *describe;
    coir_main_fn *main; /* null in the `coir` command */
    coir_game game;
    const coir_viewer_calls *viewer; /* in use while a window shows a replay */
    bool checked;                    /* --checks has all that it wants */
    bool closing;                    /* the person has asked for that */
    int status;
} app;

void coir_run_use_viewer(const coir_viewer_calls *viewer)
{
    app.viewer = viewer;
}

static bool is_watched(void)
{
    return !app.game.flags.headless && !coir_session_state().live;
}

/* The window then stays, and shows the message. A run with --frames has nobody to read it. */
static bool has_failed(void)
{
    return !app.game.flags.headless && app.game.flags.frames < 0 && coir_session_failure()[0] != '\0';
}

static bool has_all_frames(void)
{
    return coir_session_state().frame == app.game.flags.frames;
}

static bool is_over(void)
{
    if (has_all_frames() || app.checked) {
        return true;
    }
    if (is_watched()) {
        return app.viewer->is_over();
    }
    return coir_session_state().status >= 0 && (app.closing || !has_failed());
}

/* ---- The start ---- */

static void draw_live(bool composed)
{
    app.game.composed = composed;
    coir_session_draw(app.game.loop.paused, 0);
}

static coir_backend *open_window(const coir_restart *restart)
{
    coir_game *game = &app.game;
    coir_app_desc desc = game->desc;
    desc.resizable = desc.resizable && !game->replay;
    coir_backend *backend = coir_window_open(&game->loop.window, &desc, game->flags.headless);
    if (backend && restart && restart->window.w > 0) {
        coir_window_place(&game->loop.window, restart->window);
    }
    return backend;
}

static bool start_game(const coir_restart *restart)
{
    coir_game *game = &app.game;
    SDL_SetAppMetadata(game->desc.title, NULL, game->desc.id);
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    if (!SDL_InitSubSystem(SDL_INIT_EVENTS)) {
        return coir_fail(COIR_ERROR_PLATFORM, "SDL cannot start: %s", SDL_GetError());
    }
    coir_lifecycle_keep_on_main_thread();
    bool crashed = restart && restart->crash_status != 0;
    game->flags.trace = crashed ? NULL : game->flags.trace;
    bool replays = game->flags.replay || (restart && !crashed);
    if ((replays && !coir_game_open_replay(game)) || !coir_game_open_director(game, open_window(restart), false)) {
        return false;
    }
    coir_remote_open(game);
    game->loop.unlimited = game->flags.fps == 0;
    game->loop.polls = coir_flags_follow_edits(&game->flags);
    game->loop.draw = draw_live;
    if (crashed) {
        return coir_recovery_show(restart);
    }
    if (!replays && !game->flags.headless) {
        coir_loop_start(&game->loop);
    }
    bool started = coir_game_start(game);
    if (replays && !game->flags.headless) {
        app.viewer->start(game, restart);
    }
    return started || has_failed();
}

static bool ignore_file(const char *path)
{
    (void)path;
    return true;
}

static int describe_game(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc)
{
    coir_program_listen(ignore_file);
    if (coir_flags_follow_edits(flags)) {
        coir_edits_open(&app.game);
    }
    return app.describe(argc, argv, flags, desc);
}

static SDL_AppResult SDLCALL initialise(void **state, int argc, char **argv)
{
    COIR_UNNAMED_CALLS;
    (void)state;
    coir_interrupt_reset(true);
    coir_monkey_attach();
    coir_session_start(&app.game);
    coir_restart restart;
    bool restarted = app.viewer->take_restart(&app.game, &restart);
    coir_output_mute(restarted);
    app.status = coir_game_prepare(&app.game, argc, argv, describe_game);
    if (app.status != 0 || app.game.flags.help) {
        return app.status != 0 ? SDL_APP_FAILURE : SDL_APP_SUCCESS;
    }
    app.status = start_game(restarted ? &restart : NULL) ? 0 : COIR_STATUS_FAILURE;
    return app.status == 0 ? SDL_APP_CONTINUE : SDL_APP_FAILURE;
}

/* ---- Events ---- */

static void handle_live(SDL_Event *event)
{
    coir_loop *loop = &app.game.loop;
    bool escapes = event->type == SDL_EVENT_KEY_DOWN && event->key.scancode == SDL_SCANCODE_ESCAPE && !event->key.repeat;
    if (event->type == SDL_EVENT_QUIT || (escapes && has_failed())) {
        app.closing = true;
        coir_session_quit();
    }
    if (app.game.flags.headless) {
        coir_event_type type = coir_lifecycle_of_app(event);
        if (type != COIR_EVENT_NONE) {
            coir_director_send(loop->director, &(coir_event){.type = type});
        }
    } else if (!has_failed() || event->type < SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_GAMEPAD_ADDED ||
               event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        coir_loop_handle(loop, event);
    }
}

static SDL_AppResult SDLCALL handle(void *state, SDL_Event *event)
{
    COIR_UNNAMED_CALLS;
    (void)state;
    coir_interrupt_reset(false);
    coir_game_state game = coir_session_state();
    if (game.destroyed) {
        return SDL_APP_CONTINUE;
    }
    if (!app.game.flags.headless && coir_inspection_handle(event)) {
        coir_inspection_request request = coir_inspection_take_request();
        game.live ? coir_loop_obey(&app.game.loop, request) : app.viewer->obey(request);
    } else if (game.live) {
        handle_live(event);
    } else if (!app.game.flags.headless) {
        app.viewer->handle(event);
    } else if (event->type == SDL_EVENT_QUIT) {
        return SDL_APP_SUCCESS;
    }
    return SDL_APP_CONTINUE;
}

/* ---- Turns ---- */

static void run_headless_frame(coir_director *director)
{
    if (app.game.replay) {
        coir_replay_step(app.game.replay);
        app.checked =
            app.game.flags.checks && !coir_inspection_write_check(app.game.replay, director, app.game.flags.checks);
    } else if (coir_monkey_serve(director)) {
        return;
    } else if (coir_director_suspended(director) || (director->stopped && director->input.waiting.count == 0)) {
        coir_fail(COIR_ERROR_STATE, "the game is stopped or suspended, and in a headless run nothing can wake it");
        coir_director_quit(director, COIR_STATUS_FAILURE);
    } else {
        coir_director_advance(director, 1 / (director->fps > 0 ? director->fps : 60));
    }
}

static void run_live_frame(bool waits_for_edit)
{
    coir_loop *loop = &app.game.loop;
    bool held = waits_for_edit || has_failed();
    if (held != loop->held && !coir_remote_active()) {
        coir_game_set_audible(&app.game, !held && !loop->paused);
    } else if (held && !loop->held) {
        coir_session_silence();
    }
    loop->exposed |= held != loop->held || coir_session_needs_drawing();
    loop->held = held;

    /* Sleeping comes last, so that the input for a frame is gathered just before it. */
    coir_loop_frame(loop);
    if (waits_for_edit) {
        coir_pacer_interrupt(&loop->pacer);
    } else if (!is_over()) {
        coir_loop_wait(loop);
    }
}

static SDL_AppResult SDLCALL iterate(void *state)
{
    COIR_UNNAMED_CALLS;
    (void)state;
    coir_interrupt_reset(true);
    if (is_over()) {
        return SDL_APP_SUCCESS;
    }
    if (app.game.flags.headless) {
        run_headless_frame(app.game.director);
        return SDL_APP_CONTINUE;
    }
    bool waits_for_edit = coir_edits_turn();
    if (is_watched()) {
        app.viewer->turn(waits_for_edit);
    } else {
        run_live_frame(waits_for_edit);
    }
    return SDL_APP_CONTINUE;
}

/* ---- The end ---- */

static void SDLCALL finish(void *state, SDL_AppResult result)
{
    COIR_UNNAMED_CALLS;
    (void)state, (void)result;
    coir_interrupt_reset(true);
    coir_game *game = &app.game;
    coir_recovery_stop();
    bool was_shown = game->director && has_failed();
    if (game->director) {
        app.status = game->started && is_watched() && app.viewer->has_diverged() ? COIR_STATUS_DIVERGED : app.status;
        app.status = coir_session_end(app.status, has_all_frames());
    }
    coir_window_close(&game->loop.window);
    if (app.status != 0 && !game->flags.headless && !was_shown) {
        coir_console_show_errors(game->desc.title ? game->desc.title : COIR_DEFAULT_TITLE);
    }
    coir_game_clean_up(game);
}

int coir_run(int argc, char **argv, coir_describe_fn *describe)
{
    app.describe = describe;
    app.viewer = app.viewer ? app.viewer : &coir_plain_viewer;
    if (coir_inspection_present() && coir_remote_serve(argc, argv, describe, &app.status)) {
        return app.status;
    }
    return coir_driver_run(argc, argv, (coir_driver_calls){initialise, iterate, handle, finish, &app.status});
}

static int ask_game(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc)
{
    (void)flags;
    *desc = (coir_app_desc){0};
    app.main(argc, argv, desc);
    return 0;
}

int coir_app_run_shipped(int argc, char **argv, coir_main_fn *describe)
{
    if (!describe || argc < 1 || !argv || app.describe) {
        COIR_NAME_CALLS("coir_app_run");
        coir_fail(COIR_ERROR_ARGUMENT, "%s",
                  app.describe ? "a process can run only one app" : "it needs the arguments of `main`, and a function");
        return COIR_STATUS_FAILURE;
    }
    app.main = describe;
    coir_console_open();
    return coir_run(argc, argv, ask_game);
}
