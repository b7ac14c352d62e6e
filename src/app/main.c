/* The entry point: SDL's main callbacks, around one director. */
#include "app/flags.h"
#include "app/lifecycle.h"
#include "app/loop.h"
#include "director/director.h"

#include <SDL3/SDL_main.h>
#include <coir/profile.h>

enum {
    STATUS_FAILURE = 1,
    STATUS_WRONG_CALL = 2,
};

/* A process has one main loop. SDL's callbacks can report only success or failure, so the status is kept here. */
static struct {
    coir_flags flags;
    coir_app_desc desc;
    coir_loop loop;
    bool started;
    int status;
} app;

static bool complete_desc(coir_app_desc *desc)
{
    desc->title = desc->title && desc->title[0] != '\0' ? desc->title : "Coir game";
    desc->id = desc->id ? desc->id : desc->title;
    desc->width = desc->width != 0 ? desc->width : COIR_DEFAULT_WIDTH;
    desc->height = desc->height != 0 ? desc->height : COIR_DEFAULT_HEIGHT;
    desc->zoom = desc->zoom != 0 ? desc->zoom : 1;
#if defined(SDL_PLATFORM_ANDROID) || defined(SDL_PLATFORM_IOS)
    desc->suspend_when_inactive = true;
#endif
    return coir_check_given("the app's `start`", desc->start) && coir_view_check(desc->width, desc->height, desc->fit) &&
           coir_check_range("the app's zoom", desc->zoom, 0.009, 16) &&
           coir_check_range("the app's frame width", desc->frame_width, 0, COIR_BITMAP_MAX_SIDE) &&
           coir_check_range("the app's frame height", desc->frame_height, 0, COIR_BITMAP_MAX_SIDE) &&
           coir_check_enum("renderer", (int)desc->renderer, COIR_RENDERER_SDL);
}

static uint64_t choose_seed(void)
{
    SDL_Time time = 0;
    if (!app.flags.seeded && !app.flags.headless) {
        SDL_GetCurrentTime(&time);
    }
    return app.flags.seeded ? app.flags.seed : (uint64_t)time;
}

static bool open_director(const coir_app_desc *desc, bool headless)
{
    coir_director_desc director = {
        .width = desc->width,
        .height = desc->height,
        .fit = desc->fit,
        .frame_width = desc->frame_width,
        .frame_height = desc->frame_height,
        .background = desc->background,
        .filter = desc->filter,
        .samples = desc->samples,
        .seed = choose_seed(),
        .id = headless ? NULL : desc->id,
        .suspend_when_inactive = desc->suspend_when_inactive,
    };
    app.loop.director = coir_director_open(&director, coir_window_open(&app.loop.window, desc, headless), !headless);
    if (!app.loop.director) {
        return false;
    }

    /* The game may destroy its director, and the loop must still be able to see that it has. */
    coir_lifetime_pin(&app.loop.director->lifetime);
    return coir_director_set_fps(app.loop.director, desc->fps) &&
           coir_director_set_stats_visible(app.loop.director, app.flags.stats) &&
           (!app.flags.trace || coir_director_start_trace(app.loop.director, app.flags.trace)) &&
           coir_director_set_fullscreen(app.loop.director, desc->fullscreen);
}

static bool start_game(void)
{
    SDL_SetAppMetadata(app.desc.title, NULL, app.desc.id);
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    if (!SDL_InitSubSystem(SDL_INIT_EVENTS)) {
        return coir_fail(COIR_ERROR_PLATFORM, "SDL cannot start: %s", SDL_GetError());
    }
    coir_lifecycle_keep_on_main_thread();
    if (!open_director(&app.desc, app.flags.headless)) {
        return false;
    }
    if (!app.flags.headless) {
        if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
            coir_warn("gamepads will not work: %s", SDL_GetError());
        }
        app.loop.unlimited = app.flags.fps == 0;
        coir_loop_start(&app.loop);
    }

    coir_tracer_begin(app.loop.director->files.tracer, "phase", "start");
    bool started = app.desc.start(app.loop.director, app.desc.user);
    coir_tracer_end(app.loop.director->files.tracer);
    if (!started) {
        return coir_fail(COIR_ERROR_STATE, "%s could not start", app.desc.title);
    }
    if (!app.loop.director->destroyed) {
        coir_scenes_apply(app.loop.director);
    }
    return true;
}

static bool is_over(void)
{
    const coir_director *director = app.loop.director;
    return director->status >= 0 || director->frame_count == app.flags.frames;
}

static SDL_AppResult SDLCALL initialise(void **state, int argc, char **argv)
{
    (void)state;
    if (!coir_flags_parse(&app.flags, &argc, argv)) {
        app.status = STATUS_WRONG_CALL;
        return SDL_APP_FAILURE;
    }
    if (app.flags.help) {
        coir_flags_print_help(argv[0]);
        return SDL_APP_SUCCESS;
    }

    app.desc = coir_main(argc, argv);
    coir_flags_apply(&app.flags, &app.desc);
    app.started = complete_desc(&app.desc) && start_game();
    app.status = app.started ? 0 : STATUS_FAILURE;
    return app.started ? SDL_APP_CONTINUE : SDL_APP_FAILURE;
}

static SDL_AppResult SDLCALL handle(void *state, SDL_Event *event)
{
    (void)state;
    if (app.loop.director->destroyed) {
        return SDL_APP_CONTINUE;
    }
    if (event->type == SDL_EVENT_QUIT) {
        coir_director_quit(app.loop.director, 0);
    }
    if (!app.flags.headless) {
        coir_loop_handle(&app.loop, event);
    } else if (coir_lifecycle_of_app(event) != COIR_EVENT_NONE) {
        coir_director_send(app.loop.director, &(coir_event){.type = coir_lifecycle_of_app(event)});
    }
    return SDL_APP_CONTINUE;
}

static void run_headless_frame(coir_director *director)
{
    if (coir_director_suspended(director) || (director->stopped && director->input.waiting.count == 0)) {
        coir_fail(COIR_ERROR_STATE, "the game is stopped or suspended, and in a headless run nothing can wake it");
        coir_director_quit(director, STATUS_FAILURE);
    } else {
        coir_director_advance(director, 1 / (director->fps > 0 ? director->fps : 60));
    }
}

static SDL_AppResult SDLCALL iterate(void *state)
{
    (void)state;
    if (is_over()) {
        return SDL_APP_SUCCESS;
    }
    if (app.flags.headless) {
        run_headless_frame(app.loop.director);
        return SDL_APP_CONTINUE;
    }

    /* Sleeping comes last, so that the input for a frame is gathered just before it. */
    coir_loop_frame(&app.loop);
    if (!is_over()) {
        coir_loop_wait(&app.loop);
    }
    return SDL_APP_CONTINUE;
}

static void SDLCALL finish(void *state, SDL_AppResult result)
{
    (void)state, (void)result;
    coir_director *director = app.loop.director;
    if (app.started) {
        bool captured = !app.flags.screenshot || coir_director_screenshot(director, app.flags.screenshot);
        app.status = director->status > 0 || captured ? SDL_max(director->status, 0) : STATUS_FAILURE;
    }
    if (director) {
        coir_director_destroy(director);
        app.status = coir_director_stop_trace(director) || app.status != 0 ? app.status : STATUS_FAILURE;
        coir_lifetime_unpin(&director->lifetime);
    }
    coir_window_close(&app.loop.window);
    if (app.desc.cleanup) {
        app.desc.cleanup(app.desc.user);
    }
}

int main(int argc, char **argv)
{
    SDL_EnterAppMainCallbacks(argc, argv, initialise, iterate, handle, finish);
    return app.status;
}
