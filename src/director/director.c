/* A director's life, and its frame. */
#include "director/director.h"

#include "base/memory.h"
#include "render/gl/gl.h"
#include "render/sdl/sdl.h"
#include "resource/loader.h"
#include "scene/canvas_backup.h"
#include "scene/layer.h"
#include "scene/sprite.h"

bool coir_director_drops_files;

/* ---- The frame ---- */

/* Returns whether the director is still there. */
static bool announce(coir_director *director, coir_event_type type, double dt)
{
    coir_route(&director->input.listeners, &(coir_event){.type = type, .dt = (float)dt}, NULL);
    return !director->destroyed;
}

/* Step 2. A paused game has no updates, but a timer on the UI clock may resume it. */
static bool advance_game(coir_director *director, double dt)
{
    bool announced = !director->stage.paused;
    if (announced && !announce(director, COIR_EVENT_BEFORE_UPDATE, dt)) {
        return false;
    }
    if (!coir_scheduler_separate(director->frames)) {
        coir_followers_advance_first(director->frames, director->game, dt, &director->stage.mid_frame);
    } else if (!director->stage.paused) {
        coir_scheduler_advance_managed(director->game, dt);
    }
    return !director->destroyed && (!announced || announce(director, COIR_EVENT_AFTER_UPDATE, dt));
}

/* Step 3. */
static bool advance_ui(coir_director *director, double dt)
{
    if (!coir_scheduler_separate(director->frames)) {
        coir_followers_advance_second(director->frames, director->ui);
    } else {
        coir_scheduler_advance_managed(director->ui, dt);
    }
    return !director->destroyed;
}

/* An edit is not part of a recording, so a replay reloads nothing. */
static void hot_reload(coir_director *director, double dt)
{
    if (!director->watcher || director->destroyed || (director->hook && director->hook->replaying)) {
        return;
    }
    coir_string_list paths = {0};
    if (coir_watcher_tick(director->watcher, &director->cache, dt, &paths)) {
        coir_sprites_refresh(&director->stage);
        coir_modules_assets_reloaded(&director->context);
    }
    for (uint32_t i = 0; i < paths.count && !director->destroyed; i++) {
        coir_event event = {.type = COIR_EVENT_ASSET_RELOADED, .asset.path = paths.items[i]};
        coir_route(&director->input.listeners, &event, NULL);
    }
    coir_string_list_free(&paths);
}

/* Any callback may destroy the director, which stops the frame. */
static void run_frame(coir_director *director, double dt, uint32_t arrivals)
{
    if (director->frame_count == 0) {
        coir_profile_enter(&director->profile, COIR_PHASE_SCENES);
        coir_scenes_apply(director);
    }

    coir_profile_enter(&director->profile, COIR_PHASE_INPUT);
    hot_reload(director, dt);
    coir_loads_arrive(&director->context, arrivals);
    coir_audio_begin_frame(&director->audio, dt);
    coir_input_dispatch(&director->input);
    coir_profile_enter(&director->profile, COIR_PHASE_GAME);
    if (director->destroyed || !advance_game(director, dt)) {
        return;
    }
    coir_profile_enter(&director->profile, COIR_PHASE_UI);
    if (!advance_ui(director, dt)) {
        return;
    }
    coir_profile_enter(&director->profile, COIR_PHASE_SCENES);
    coir_scenes_apply(director);

    coir_profile_enter(&director->profile, COIR_PHASE_WALK);
    if (!announce(director, COIR_EVENT_BEFORE_DRAW, dt)) {
        return;
    }
    if (director->stage.show_first_steps) {
        director->stage.show_first_steps(&director->stage);
    }
    if (director->stage.cameras.count > 0) {
        coir_cameras_move(&director->stage);
        coir_modules_cameras_moved(&director->context);
    }
    coir_stage_update(&director->stage);
    coir_compose_frame(director);
    coir_canvases_back_up_due(&director->stage, dt);
    coir_profile_enter(&director->profile, COIR_PHASE_OTHER);
    if (announce(director, COIR_EVENT_AFTER_DRAW, dt)) {
        coir_saves_tick(director, dt);
        director->frame_count++;
    }
}

/* A stopped loop still gets its input, or nothing could restart it. */
static void stand_by(coir_director *director)
{
    bool had_input = director->input.waiting.count > 0;
    coir_input_dispatch(&director->input);
    if (had_input) {
        coir_saves_flush(director);
    } else {
        coir_canvases_back_up(&director->stage);
    }
}

/* It enters as an event, so that a recording has it. Returns whether the game goes on. */
static bool report_lost_time(coir_director *director, double dt)
{
    float lost = director->host_calls == 0 ? coir_audio_lost_time(&director->audio, dt, director->stopped) : 0;
    if (lost > 0 && !(director->hook && director->hook->replaying)) {
        coir_director_send(director, &(coir_event){COIR_EVENT_TIME_LOST, .dt = lost});
    }
    return !director->destroyed && director->status < 0;
}

bool coir_director_advance(coir_director *director, double dt)
{
    COIR_API_CALL;
    int64_t ticks = 0;
    if (!coir_director_usable(director) || !coir_ticks_from_seconds("the frame's dt", dt, &ticks)) {
        return false;
    }
    if (director->in_frame) {
        return coir_fail(COIR_ERROR_STATE, "a director cannot be advanced inside its own frame");
    }
    if (coir_boundary_closed(director)) {
        return coir_fail(COIR_ERROR_STATE, "a director that is replaying is advanced by coir_replay_step");
    }
    if (director->status >= 0 || coir_director_suspended(director)) {
        return director->status < 0;
    }

    coir_lifetime_pin(&director->lifetime);
    if (!report_lost_time(director, dt)) {
        coir_lifetime_unpin(&director->lifetime);
        return false;
    }
    bool still = director->stopped && director->frame_count > 0;
    coir_host_call host_call = {.kind = still ? COIR_HOST_CALL_IDLE : COIR_HOST_CALL_FRAME, .dt = dt};
    host_call.loads = still ? 0 : coir_loads_ready(&director->context, director->screen.draws);
    coir_boundary_enter(director, &host_call);
    director->in_frame = true;
    if (still) {
        stand_by(director);
    } else {
        coir_profile_begin_frame(director);
        COIR_CALLBACK(run_frame(director, dt, host_call.loads));
        if (director->stopped) {
            coir_saves_flush(director);
        }
    }
    if (!director->destroyed) {
        coir_audio_commit(&director->audio);
    }
    director->in_frame = false;
    coir_boundary_catch_up(director);
    coir_boundary_leave(director, &host_call);
    if (!still) {
        coir_profile_end_frame(director);
    }
    coir_saves_report(director);

    bool goes_on = !director->destroyed && director->status < 0;
    coir_lifetime_unpin(&director->lifetime);
    return goes_on;
}

/* ---- Life ---- */

static void release(coir_lifetime *lifetime)
{
    coir_director *director = COIR_CONTAINER(lifetime, coir_director, lifetime);
    if (director->hook) {
        director->hook->release(director->hook);
    }
    coir_input_free(&director->input);
    coir_stage_free(&director->stage);
    coir_modules_close(&director->context);
    coir_cache_close(&director->cache);
    coir_graphics_close(&director->graphics);
    coir_audio_free(&director->audio);
    coir_loads_free(&director->context);
    coir_watcher_destroy(director->watcher);
    coir_files_free(&director->files);
    coir_free(director->walk.levels);
    coir_free(director->scenes.stack);
    coir_free(director->scenes.requests);
    coir_free(director->deferred);
    coir_free(director);
}

static void destroy_scheduler(coir_scheduler **scheduler)
{
    if (*scheduler) {
        coir_scheduler_destroy_managed(*scheduler);
        *scheduler = NULL;
    }
}

static void close_parts(coir_director *director)
{
    director->destroyed = director->context.closing = true;
    coir_loads_close(&director->context);
    coir_stage_close(&director->stage);
    coir_audio_close(&director->audio);
    coir_listeners_close(&director->input.listeners);
    destroy_scheduler(&director->game);
    destroy_scheduler(&director->ui);
    destroy_scheduler(&director->frames);
    director->unsaved = !coir_saves_close(director);
    coir_trace_stop(&director->profile.trace);
    coir_lifetime_unpin(&director->lifetime);
}

void coir_director_destroy(coir_director *director)
{
    COIR_API_CALL;
    if (!director) {
        return;
    }

    /* The listeners that these two call may destroy it in turn. */
    coir_lifetime_pin(&director->lifetime);
    coir_host_call host_call = {.kind = COIR_HOST_CALL_END};
    coir_boundary_enter(director, &host_call);
    coir_pointers_release(&director->input);
    coir_boundary_terminate(director);
    if (!director->destroyed) {
        close_parts(director);
    }
    coir_boundary_leave(director, &host_call);
    coir_lifetime_unpin(&director->lifetime);
}

static bool set_up_screen(coir_screen *screen, const coir_director_desc *desc)
{
    screen->width = desc->width != 0 ? desc->width : COIR_DEFAULT_WIDTH;
    screen->height = desc->height != 0 ? desc->height : COIR_DEFAULT_HEIGHT;
    screen->fit = desc->fit;
    screen->frame.width = desc->frame_width != 0 ? desc->frame_width : screen->width;
    screen->frame.height = desc->frame_height != 0 ? desc->frame_height : screen->height;
    screen->background = desc->background;
    screen->samples = desc->samples;
    return coir_view_check(screen->width, screen->height, screen->fit) && coir_view_check_frame(&screen->frame) &&
           coir_check_range("the number of samples", desc->samples, 0, 64) &&
           coir_check_enum("filter", (int)desc->filter, COIR_FILTER_NEAREST);
}

static bool open_audio(coir_director *director, const coir_director_desc *desc)
{
    coir_speaker usual = director->screen.draws ? COIR_SPEAKER_DEVICE : COIR_SPEAKER_NONE;
    director->audio = (coir_audio){
        .lifetime = &director->lifetime,
        .frames = director->frames,
        .clocks = {director->game, director->ui},
        .speaker = desc->speaker != COIR_SPEAKER_AUTO ? desc->speaker : usual,
    };
    return coir_audio_open(&director->audio, desc->mix_rate);
}

static bool open_parts(coir_director *director, const coir_director_desc *desc)
{
    director->frames = coir_scheduler_create_managed();
    director->game = director->frames ? coir_scheduler_create_follower(director->frames) : NULL;
    director->ui = director->game ? coir_scheduler_create_follower(director->frames) : NULL;
    if (!director->ui || !coir_stage_open(&director->stage, director->game, director->ui) ||
        !coir_input_open(&director->input, &director->stage, director->ui) || !coir_scenes_open(director) ||
        !open_audio(director, desc)) {
        return false;
    }
    if (!coir_saves_open(director, desc->id)) {
        return false;
    }
    director->watcher = desc->watch ? coir_watcher_create(&director->files) : NULL;
    return director->watcher || !desc->watch;
}

coir_director *coir_director_open(const coir_director_desc *desc, coir_backend *backend, bool draws)
{
    coir_director *director = backend ? coir_alloc(sizeof *director) : NULL;
    if (!director) {
        if (backend) {
            backend->calls->destroy(backend);
        }
        return NULL;
    }

    director->files = desc->read ? (coir_files){.read = desc->read, .user = desc->user, .home = ""}
                                 : (coir_files){.read = coir_disk_read, .list = coir_disk_list, .home = coir_disk_home()};
    director->files.tracer = &director->profile.trace.tracer;
    director->lifetime = (coir_lifetime){.pins = 1, .release = release};
    director->context = (coir_context){.lifetime = &director->lifetime,
                                       .files = &director->files,
                                       .cache = &director->cache,
                                       .graphics = &director->graphics,
                                       .audio = &director->audio,
                                       .stage = &director->stage,
                                       .input = &director->input};
    director->stage =
        (coir_stage){.context = &director->context, .graphics = &director->graphics, .lifetime = &director->lifetime};
    director->walk = (coir_render_walk){.stage = &director->stage, .graphics = &director->graphics};
    director->input.exchange = coir_boundary_input;
    director->screen.draws = draws;
    director->status = -1;
    director->suspend_when_inactive = desc->suspend_when_inactive;
    director->date.seconds = 946684800;
    coir_locale_add(&director->locale, desc->preferred_languages);
    coir_random_seed(&director->random, desc->seed);

    if (!coir_graphics_open(&director->graphics, backend, &director->context, desc->filter) ||
        !set_up_screen(&director->screen, desc) || !open_parts(director, desc)) {
        close_parts(director);
        return NULL;
    }
    coir_view_update(director);
    return director;
}

coir_director *coir_director_create(const coir_director_desc *desc)
{
    COIR_API_CALL;
    if (!coir_check_given("the director's desc", desc)) {
        return NULL;
    }
    return coir_director_open(desc, desc->gl_loader ? coir_gl_create(desc->gl_loader) : coir_sdl_create(NULL),
                              desc->gl_loader != NULL);
}
