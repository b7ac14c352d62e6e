#include "app/run.h"

#include "app/arguments.h"
#include "app/console.h"
#include "app/driver.h"
#include "app/ending.h"
#include "app/expect.h"
#include "app/inspection.h"
#include "app/lifecycle.h"
#include "app/loop.h"
#include "app/replay_viewer.h"
#include "app/unnamed.h"
#include "director/director.h"
#include "replay/crashes.h"
#include "replay/monkey/agent.h"
#include "replay/play.h"

#include <coir/physics.h>
#include <coir/profile.h>

/* A process has one main loop. SDL's callbacks can report only success or failure, so the status is kept here. */
static struct {
    coir_describe_fn *describe;
    coir_main_fn *game; /* null in the `coir` command */
    coir_flags flags;
    char **arguments;
    coir_app_desc desc;
    const char *unnamed; /* the program, if the game has no id and no title */
    coir_loop loop;
    coir_replay *replay; /* null unless one is played */
    char *upgrade;       /* where that is recorded again, until it has played to its end */
    coir_replay_viewer viewer;
    bool started;
    bool checked; /* --checks has all that it wants */
    int status;
} app;

static const char default_title[] = "Coir game";

static bool complete_desc(coir_app_desc *desc, const char *program)
{
    bool titled = desc->title && desc->title[0] != '\0';
    app.unnamed = !titled && !desc->id ? program : NULL;
    desc->title = titled ? desc->title : default_title;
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

static void add_system_languages(coir_locale *locale)
{
    int count = 0;
    SDL_Locale **preferred = SDL_GetPreferredLocales(&count);
    for (int i = 0; preferred && i < count; i++) {
        const char *country = preferred[i]->country;
        char tag[COIR_LANGUAGE_LIST_SIZE];
        SDL_snprintf(tag, sizeof tag, "%s%s%s", preferred[i]->language, country ? "-" : "", country ? country : "");
        coir_locale_add(locale, tag);
    }
    SDL_free((void *)preferred);
}

static bool open_director(const coir_app_desc *desc, bool headless)
{
    bool saves = !headless && !app.replay, unnamed = saves && app.unnamed;
    const char *save_id = unnamed ? coir_unnamed_id(app.unnamed) : desc->id;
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
        .id = saves ? save_id : NULL,
        .suspend_when_inactive = desc->suspend_when_inactive,
        .watch = app.flags.watch,
        .preferred_languages = desc->preferred_languages,
    };
    app.loop.director = coir_director_open(&director, coir_window_open(&app.loop.window, desc, headless), !headless);
    if (!app.loop.director) {
        return false;
    }

    if (!headless && !desc->preferred_languages) {
        add_system_languages(&app.loop.director->locale);
    }

    /* The game may destroy its director, and the loop must still be able to see that it has. */
    coir_lifetime_pin(&app.loop.director->lifetime);
    coir_ending_guard(app.loop.director);
    if (!headless) {
        coir_inspection_start(app.loop.director, app.loop.window.sdl, app.flags.inspect);
    }

    /* The first release kept the data of all such games in one folder, named after the default title. */
    return (!unnamed || coir_store_inherit(app.loop.director->store, default_title)) &&
           coir_director_set_fps(app.loop.director, desc->fps) &&
           coir_director_set_stats_visible(app.loop.director, app.flags.stats) &&
           coir_director_set_physics_visible(app.loop.director, app.flags.physics) &&
           (!app.flags.trace || coir_director_start_trace(app.loop.director, app.flags.trace)) &&
           coir_director_set_fullscreen(app.loop.director, desc->fullscreen);
}

/* The window shows the recorded frame, whatever the game would have asked for. */
static bool start_replay(int argc, char **argv)
{
    app.replay = coir_replay_open(app.flags.replay);
    if (!app.replay) {
        return false;
    }
    coir_replay_info info = coir_replay_describe(app.replay);
    app.desc.frame_width = info.frame_width;
    app.desc.frame_height = info.frame_height;
    app.desc.fullscreen = app.desc.resizable = false;

    if (app.flags.record && SDL_asprintf(&app.upgrade, "%s.part", app.flags.record) < 0) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory for the recording's name");
    }
    coir_record_desc copy = {.path = app.upgrade, .id = app.desc.id, .argc = argc, .argv = argv};
    coir_replay_record(app.replay, app.upgrade ? &copy : NULL);
    if (app.flags.keep_going) {
        coir_replay_keep_going(app.replay);
    }
    if (!coir_replay_check_game(app.replay, app.desc.id) || !open_director(&app.desc, app.flags.headless) ||
        !coir_replay_start(app.replay, app.loop.director, app.desc.id, app.desc.start, app.desc.user)) {
        return false;
    }
    if (!app.flags.headless) {
        app.viewer = (coir_replay_viewer){.replay = app.replay, .director = app.loop.director, .window = &app.loop.window};
        coir_replay_viewer_start(&app.viewer, app.flags.pause_at);
    }
    return true;
}

static bool start_game(int argc, char **argv)
{
    SDL_SetAppMetadata(app.desc.title, NULL, app.desc.id);
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    if (!SDL_InitSubSystem(SDL_INIT_EVENTS)) {
        return coir_fail(COIR_ERROR_PLATFORM, "SDL cannot start: %s", SDL_GetError());
    }
    coir_lifecycle_keep_on_main_thread();
    if (app.flags.replay) {
        return start_replay(argc, argv);
    }
    if (!open_director(&app.desc, app.flags.headless)) {
        return false;
    }
    if (!app.flags.headless) {
        app.loop.unlimited = app.flags.fps == 0;
        coir_loop_start(&app.loop);
    }

    coir_record_desc recording = {app.flags.record, app.desc.id, app.desc.start, app.desc.user, argc, argv};
    if (app.desc.record_crashes && !app.flags.headless) {
        return coir_crashes_start(app.loop.director, &recording);
    }
    return app.flags.record ? coir_record_start(app.loop.director, &recording)
                            : coir_boundary_start(app.loop.director, app.desc.title, app.desc.start, app.desc.user);
}

/* -1 while it goes on. A replay has the last word, since it may find that the game should not have quit. */
static int status_of_game(void)
{
    return app.replay ? coir_replay_status(app.replay) : app.loop.director->status;
}

static bool is_over(void)
{
    return status_of_game() >= 0 || app.checked || app.loop.director->frame_count == app.flags.frames;
}

/* Otherwise the only sign is an empty window. A game that has made no node may have no need of a scene. */
static void warn_of_forgotten_scene(const coir_director *director)
{
    const coir_scenes *scenes = &director->scenes;
    if (director->status < 0 && director->stage.node_count > 0 && scenes->depth == 0 && scenes->request_count == 0) {
        coir_warn("`start` made a scene and pushed none, so nothing runs or is drawn until coir_director_push");
    }
}

static SDL_AppResult SDLCALL initialise(void **state, int argc, char **argv)
{
    COIR_UNNAMED_CALLS;
    (void)state;
    coir_monkey_attach();
    if (!coir_flags_parse(&app.flags, &argc, argv)) {
        app.status = COIR_STATUS_WRONG_CALL;
        return SDL_APP_FAILURE;
    }
    if (app.flags.help) {
        coir_flags_print_help(argv[0]);
        return SDL_APP_SUCCESS;
    }

    app.status = app.flags.replay && argc == 1 ? coir_arguments_check_recording(app.flags.replay) : 0;
    if (app.status == 0) {
        app.arguments = coir_arguments_copy(argc, argv);
        COIR_CALLBACK(app.status =
                          app.arguments ? app.describe(argc, app.arguments, &app.flags, &app.desc) : COIR_STATUS_FAILURE);
    }
    if (app.status != 0) {
        return SDL_APP_FAILURE;
    }
    coir_flags_apply(&app.flags, &app.desc);
    app.started = complete_desc(&app.desc, argv[0]) && start_game(argc, argv);
    if (app.started) {
        warn_of_forgotten_scene(app.loop.director);
    }
    app.status = app.started ? 0 : COIR_STATUS_FAILURE;
    return app.started ? SDL_APP_CONTINUE : SDL_APP_FAILURE;
}

static SDL_AppResult SDLCALL handle(void *state, SDL_Event *event)
{
    COIR_UNNAMED_CALLS;
    (void)state;
    if (app.loop.director->destroyed) {
        return SDL_APP_CONTINUE;
    }
    if (coir_inspection_handle(event)) {
        coir_inspection_request request = coir_inspection_take_request();
        app.replay ? coir_replay_viewer_obey(&app.viewer, request) : coir_loop_obey(&app.loop, request);
        return SDL_APP_CONTINUE;
    }
    if (app.replay) {
        bool stays = event->type != SDL_EVENT_QUIT && (app.flags.headless || coir_replay_viewer_handle(&app.viewer, event));
        return stays ? SDL_APP_CONTINUE : SDL_APP_SUCCESS;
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
        coir_director_quit(director, COIR_STATUS_FAILURE);
    } else {
        coir_director_advance(director, 1 / (director->fps > 0 ? director->fps : 60));
    }
}

static SDL_AppResult SDLCALL iterate(void *state)
{
    COIR_UNNAMED_CALLS;
    (void)state;
    if (is_over()) {
        return SDL_APP_SUCCESS;
    }
    if (app.replay && app.flags.headless) {
        coir_replay_step(app.replay);
        app.checked = app.flags.checks && !coir_inspection_write_check(app.replay, app.loop.director, app.flags.checks);
    } else if (app.replay) {
        coir_replay_viewer_turn(&app.viewer);
    } else if (app.flags.headless) {
        if (!coir_monkey_serve(app.loop.director)) {
            run_headless_frame(app.loop.director);
        }
    } else {
        /* Sleeping comes last, so that the input for a frame is gathered just before it. */
        coir_loop_frame(&app.loop);
        if (!is_over()) {
            coir_loop_wait(&app.loop);
        }
    }
    return SDL_APP_CONTINUE;
}

static void fail_unless(bool succeeded)
{
    app.status = succeeded || app.status != 0 ? app.status : COIR_STATUS_FAILURE;
}

/* The new recording takes its name only when it is whole, so it may have that of the old one. */
static bool finish_upgrade(bool played)
{
    const char *name = app.flags.record;
    bool whole = played && coir_replay_recorded(app.replay);
    if (whole && SDL_RenamePath(app.upgrade, name)) {
        return true;
    }
    coir_fail(COIR_ERROR_FILE, "%s: the recording is not written (%s)", name,
              whole ? SDL_GetError() : "the replay did not get to its end");
    SDL_RemovePath(app.upgrade);
    return false;
}

static void end_game(coir_director *director)
{
    bool played = false;
    if (app.started) {
        app.status = SDL_max(status_of_game(), 0);
        played = app.replay && (coir_replay_played(app.replay) || (app.status == 0 && is_over()));
        app.status = app.replay && coir_replay_diverged_at(app.replay) > 0 ? COIR_STATUS_DIVERGED : app.status;
        fail_unless(!app.flags.dump || coir_inspection_dump(director, app.flags.dump));

        /* First, since the screenshot may be saved over that image. */
        fail_unless(!app.flags.expect || app.status > 0 || coir_expect_image(director, app.flags.expect));
        fail_unless(!app.flags.screenshot || coir_director_screenshot(director, app.flags.screenshot));
    }
    coir_ending_guard(NULL);
    coir_director_destroy(director);
    fail_unless(!director->unsaved);
    if (app.upgrade) {
        fail_unless(finish_upgrade(played));
    } else if (app.started && app.flags.record) {
        fail_unless(coir_record_stop(director));
    }
    fail_unless(coir_director_stop_trace(director));
    coir_lifetime_unpin(&director->lifetime);
}

static void SDLCALL finish(void *state, SDL_AppResult result)
{
    COIR_UNNAMED_CALLS;
    (void)state, (void)result;
    if (app.loop.director) {
        end_game(app.loop.director);
    }
    coir_window_close(&app.loop.window);
    if (app.status != 0 && !app.flags.headless) {
        coir_console_show_errors(app.desc.title ? app.desc.title : default_title);
    }
    if (app.desc.cleanup) {
        COIR_CALLBACK(app.desc.cleanup(app.desc.user));
    }
    coir_replay_close(app.replay);
    SDL_free(app.upgrade);
    SDL_free((void *)app.arguments);
}

int coir_run(int argc, char **argv, coir_describe_fn *describe)
{
    app.describe = describe;
    return coir_driver_run(argc, argv, (coir_driver_calls){initialise, iterate, handle, finish, &app.status});
}

static int ask_game(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc)
{
    (void)flags;
    *desc = (coir_app_desc){0};
    app.game(argc, argv, desc);
    return 0;
}

int coir_app_run_shipped(int argc, char **argv, coir_main_fn *describe)
{
    if (!describe || argc < 1 || !argv || app.describe) {
        COIR_API_CALL;
        coir_fail(COIR_ERROR_ARGUMENT, "%s",
                  app.describe ? "a process can run only one app" : "it needs the arguments of `main`, and a function");
        return COIR_STATUS_FAILURE;
    }
    app.game = describe;
    coir_console_open();
    return coir_run(argc, argv, ask_game);
}
