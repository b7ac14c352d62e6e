#include "app/game.h"

#include "app/arguments.h"
#include "app/driver.h"
#include "app/ending.h"
#include "app/expect.h"
#include "app/output.h"
#include "app/unnamed.h"
#include "director/director.h"
#include "replay/crashes.h"
#include "replay/play.h"
#include "replay/record.h"
#include "replay/saves_copy.h"

#include <coir/physics.h>
#include <coir/profile.h>

/* ---- The start ---- */

static bool complete_desc(coir_game *game)
{
    coir_app_desc *desc = &game->desc;
    coir_flags_apply(&game->flags, desc);
    bool titled = desc->title && desc->title[0] != '\0';
    game->unnamed = !titled && !desc->id ? game->argv[0] : NULL;
    desc->title = titled ? desc->title : COIR_DEFAULT_TITLE;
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

int coir_game_prepare(coir_game *game, int argc, char **argv, coir_describe_fn *describe)
{
    if (!coir_flags_parse(&game->flags, &argc, argv)) {
        return COIR_STATUS_WRONG_CALL;
    }
    if (game->flags.help) {
        coir_flags_print_help(argv[0]);
        return 0;
    }
    game->argc = argc;
    game->argv = argv;
    bool unchecked = game->flags.replay && argc == 1 && game->source.recording.size == 0;
    int status = unchecked ? coir_arguments_check_recording(game->flags.replay) : 0;
    if (status == 0) {
        game->arguments = coir_arguments_copy(argc, argv);
        COIR_CALLBACK(status = game->arguments ? describe(argc, game->arguments, &game->flags, &game->desc)
                                               : COIR_STATUS_FAILURE);
    }
    return status != 0 || complete_desc(game) ? status : COIR_STATUS_FAILURE;
}

static const char *save_id(const coir_game *game)
{
    return game->unnamed ? coir_unnamed_id(game->unnamed) : game->desc.id;
}

/* An edit may have changed the game's id. Its saves then are in a folder that this run has not touched. */
static bool choose_saves(coir_game *game)
{
    if (!COIR_HAS_WORKERS || game->source.saves.size == 0) {
        return true;
    }
    char *folder = NULL;
    bool chosen = coir_store_folder(save_id(game), &folder);
    if (chosen && !coir_saves_copy_is_of(game->source.saves, folder)) {
        chosen = coir_saves_copy_take(&game->saves, folder);
        game->source.saves = coir_tape_blob(&game->saves);
    }
    coir_free(folder);
    return chosen;
}

bool coir_game_open_replay(coir_game *game)
{
    coir_playback *source = &game->source;
    const char *name = game->flags.replay ? game->flags.replay : "the session";
    if (source->recording.size == 0) {
        game->replay = coir_replay_open(name);
    } else if (COIR_HAS_WORKERS && choose_saves(game)) {
        game->replay = (source->is_tape ? coir_replay_open_tape : coir_replay_open_bytes)(name, source->recording);
    }
    if (!game->replay) {
        return false;
    }
    source->recording = coir_replay_bytes(game->replay);
    if (COIR_HAS_WORKERS && source->edited) {
        coir_replay_use_edited(game->replay, source->saves, game->flags.record || game->flags.replay);
    } else if (game->flags.keep_going) {
        coir_replay_keep_going(game->replay);
    }

    /* The window shows the recorded frame, whatever the game would have asked for. */
    coir_replay_info info = coir_replay_describe(game->replay);
    game->desc.frame_width = info.frame_width;
    game->desc.frame_height = info.frame_height;
    game->desc.fullscreen = false;
    return coir_replay_check_game(game->replay, game->desc.id);
}

static uint64_t choose_seed(const coir_flags *flags)
{
    SDL_Time time = 0;
    if (!flags->seeded && !flags->headless) {
        SDL_GetCurrentTime(&time);
    }
    return flags->seeded ? flags->seed : (uint64_t)time;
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

bool coir_game_open_director(coir_game *game, coir_backend *backend, bool worker)
{
    const coir_app_desc *desc = &game->desc;
    const coir_flags *flags = &game->flags;
    bool played = !flags->headless && !game->replay;
    coir_director_desc own = {
        .width = desc->width,
        .height = desc->height,
        .fit = desc->fit,
        .frame_width = desc->frame_width,
        .frame_height = desc->frame_height,
        .background = desc->background,
        .filter = desc->filter,
        .samples = desc->samples,
        .seed = choose_seed(flags),
        .id = played ? save_id(game) : NULL,
        .suspend_when_inactive = desc->suspend_when_inactive,
        .watch = flags->watch,
        .preferred_languages = desc->preferred_languages,
    };
    coir_director *director = coir_director_open(&own, backend, !flags->headless && !worker);
    game->director = game->loop.director = director;
    if (!director) {
        return false;
    }
    if (played && !desc->preferred_languages) {
        add_system_languages(&director->locale);
    }

    /* The game may destroy its director, and the loop must still be able to see that it has. */
    coir_lifetime_pin(&director->lifetime);
    coir_ending_guard(director);
    if (!flags->headless) {
        coir_inspection_start(director, worker ? NULL : game->loop.window.sdl, flags->inspect);
    }

    /* The first release kept the data of all such games in one folder, named after the default title. */
    return (!played || !game->unnamed || coir_store_inherit(director->store, COIR_DEFAULT_TITLE)) &&
           coir_director_set_fps(director, desc->fps) && coir_director_set_stats_visible(director, flags->stats) &&
           coir_director_set_physics_visible(director, flags->physics) &&
           (!flags->trace || worker || coir_director_start_trace(director, flags->trace)) &&
           coir_director_set_fullscreen(director, desc->fullscreen);
}

/* In a window it is recorded on a tape, since the person may take over at any frame. */
static bool start_replay(coir_game *game, coir_record_desc *copy)
{
    if (game->flags.replay && game->flags.record && SDL_asprintf(&game->upgrade, "%s.part", game->flags.record) < 0) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory for the recording's name");
    }
    copy->path = game->flags.headless ? game->upgrade : NULL;
    coir_replay_record(game->replay, copy->path || !game->flags.headless ? copy : NULL);
    return coir_replay_start(game->replay, game->director, copy->id, copy->start, copy->user);
}

static bool start_live(coir_game *game, const coir_record_desc *recording)
{
    coir_director *director = game->director;
    game->live = game->audible = true;
    game->records = recording->path != NULL;
    if (coir_flags_follow_edits(&game->flags)) {
        if (!coir_saves_copy_take(&game->saves, director->saves.folder) || !coir_record_attach_tape(director, recording)) {
            return false;
        }
        game->source.saves = coir_tape_blob(&game->saves);
    } else if (game->desc.record_crashes && !game->flags.headless) {
        return coir_crashes_start(director, recording);
    } else if (game->records) {
        return coir_record_start(director, recording);
    }
    return coir_boundary_start(director, game->desc.title, recording->start, recording->user);
}

/* Otherwise the only sign is an empty window. A game that has made no node may have no need of a scene. */
static void warn_of_forgotten_scene(const coir_director *director)
{
    const coir_scenes *scenes = &director->scenes;
    if (director->status < 0 && director->stage.node_count > 0 && scenes->depth == 0 && scenes->request_count == 0) {
        coir_warn("`start` made a scene and pushed none, so nothing runs or is drawn until coir_director_push");
    }
}

bool coir_game_start(coir_game *game)
{
    coir_record_desc recording = {game->flags.record, game->desc.id, game->desc.start,
                                  game->desc.user,    game->argc,    game->argv};
    game->started = game->replay ? start_replay(game, &recording) : start_live(game, &recording);
    if (game->started) {
        warn_of_forgotten_scene(game->director);
    } else {
        coir_director_quit(game->director, COIR_STATUS_FAILURE);
    }
    return game->started;
}

/* ---- Playing ---- */

coir_game_state coir_game_describe(const coir_game *game)
{
    const coir_director *director = game->director;
    bool replays = game->replay && !game->live;
    bool is_taped = game->live && director->hook && coir_flags_follow_edits(&game->flags);

    /* A replay has the last word, since it may find that the game should not have quit. */
    return (coir_game_state){.frame = replays ? coir_replay_frame(game->replay) : director->frame_count,
                             .diverged_at = replays ? coir_replay_diverged_at(game->replay) : 0,
                             .time = director->destroyed ? 0 : coir_director_time(director),
                             .status = replays ? coir_replay_status(game->replay) : director->status,
                             .width = director->screen.frame.width,
                             .height = director->screen.frame.height,
                             .live = game->live,
                             .started = game->started,
                             .quit = director->status >= 0,
                             .destroyed = director->destroyed,
                             .tape_is_full = is_taped && coir_record_tape(director)->full};
}

/* The mixer stood still while the voices went on. They get new channels at the end of the next frame. */
static void drop_channels(coir_audio *audio)
{
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        if (coir_pool_alive(&audio->voice_pool, i)) {
            coir_channel_binding_release(audio, &audio->voices[i], true);
        }
    }
    for (int i = 0; audio->bindings && i < COIR_CHANNEL_COUNT; i++) {
        coir_channel_bindings_stop_data(audio, audio->bindings[i].data);
    }
}

void coir_game_set_audible(coir_game *game, bool audible)
{
    coir_audio *audio = &game->director->audio;
    if (game->director->destroyed) {
        return;
    }
    if (audible && !game->audible) {
        audio->speaker = COIR_SPEAKER_DEVICE;
        drop_channels(audio);
    }
    game->audible = audible;
    bool silent = !audible || coir_director_suspended(game->director);
    if (audio->suspended != silent) {
        coir_audio_set_suspended(audio, silent);
    }
}

void coir_game_play(coir_game *game, coir_play_order order)
{
    coir_director *director = game->director;
    double end = coir_driver_now() + order.seconds;
    int64_t frames = director->frame_count;
    director->screen.draws = order.draws;
    do {
        coir_output_mute(coir_replay_frame(game->replay) < order.quiet_until);
        coir_game_set_audible(game, order.audible);
    } while (coir_replay_step(game->replay) && coir_replay_frame(game->replay) < order.goal && coir_driver_now() < end);

    /* A recorded return to the foreground brings the sound back. */
    coir_game_set_audible(game, order.audible);
    director->screen.draws = true;
    game->composed = order.draws && director->frame_count > frames;
}

void coir_game_draw(coir_game *game, bool paused, int bottom)
{
    if (!game->director->destroyed) {
        game->director->screen.draws = true;
        if (!game->composed) {
            coir_compose_frame(game->director);
        }
        coir_inspection_draw(paused, bottom);
    }
    game->composed = false;
}

/* ---- The end ---- */

void coir_game_retire(coir_game *game)
{
    coir_director *director = game->director;
    coir_game_set_audible(game, false);
    coir_ending_guard(NULL);
    coir_trace_stop(&director->profile.trace);
    if (game->live && game->records) {
        coir_record_stop(director);
    }
    coir_saves_close(director);
    (void)fflush(NULL);
}

/* The new recording takes its name only when it is whole, so it may have that of the old one. */
static bool finish_upgrade(const coir_game *game, bool played)
{
    const char *name = game->flags.record;
    bool whole = played && coir_replay_recorded(game->replay);
    if (whole && SDL_RenamePath(game->upgrade, name)) {
        return true;
    }
    coir_fail(COIR_ERROR_FILE, "%s: the recording is not written (%s)", name,
              whole ? SDL_GetError() : "the replay did not get to its end");
    SDL_RemovePath(game->upgrade);
    return false;
}

static bool write_last_frame(const coir_game *game, int status)
{
    const coir_flags *flags = &game->flags;
    bool written = !flags->dump || coir_inspection_dump(game->director, flags->dump);

    /* First, since the screenshot may be saved over that image. */
    written &= !flags->expect || status > 0 || coir_expect_image(game->director, flags->expect);
    written &= !flags->screenshot || coir_director_screenshot(game->director, flags->screenshot);
    return written;
}

int coir_game_end(coir_game *game, int status, bool whole)
{
    coir_director *director = game->director;
    coir_game_state state = coir_game_describe(game);
    bool upgrades = game->upgrade && !game->live, played = false, well = true;
    if (game->started) {
        played = upgrades && (coir_replay_played(game->replay) || (state.status <= 0 && whole));
        status = state.diverged_at > 0 ? COIR_STATUS_DIVERGED : state.status > 0 ? state.status : status;
        well = write_last_frame(game, status);
    } else {
        status = COIR_STATUS_FAILURE;
    }
    if (played && !game->flags.headless) {
        played = coir_replay_save(game->replay, game->upgrade);
    }
    coir_ending_guard(NULL);
    coir_director_destroy(director);
    well &= !director->unsaved;
    if (upgrades) {
        well &= finish_upgrade(game, played);
    } else if (game->started && game->records) {
        well &= coir_record_stop(director);
    }
    well &= coir_director_stop_trace(director);
    coir_lifetime_unpin(&director->lifetime);
    game->director = NULL;
    return well || status != 0 ? status : COIR_STATUS_FAILURE;
}

void coir_game_clean_up(coir_game *game)
{
    if (game->desc.cleanup) {
        COIR_CALLBACK(game->desc.cleanup(game->desc.user));
    }
    coir_replay_close(game->replay);
    coir_tape_free(&game->saves);
    SDL_free(game->upgrade);
    SDL_free((void *)game->arguments);
}
