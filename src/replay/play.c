/* Replaying: feeds a recording through the input boundary, and compares each frame with its check. */
#include "replay/play_state.h"

#include "base/hash.h"
#include "base/memory.h"
#include "store/format.h"

#include <SDL3/SDL_stdinc.h>

#include <inttypes.h>
#include <stdio.h>

/* ---- The replay hook ---- */

static coir_replay *replay_of(coir_replay_hook *hook)
{
    return COIR_CONTAINER(hook, coir_replay, hook);
}

static void before(coir_replay_hook *hook, coir_host_call *host_call)
{
    coir_replay *replay = replay_of(hook);
    if (host_call->kind == COIR_HOST_CALL_FRAME) {
        host_call->loads = coir_replay_count_loads(replay, host_call->loads);
    }
    if (replay->copy) {
        coir_recorder_before(&replay->copy->recorder, host_call);
    }
}

static void after(coir_replay_hook *hook, const coir_host_call *host_call)
{
    coir_replay *replay = replay_of(hook);
    bool checked = coir_checker_run(&replay->checker, replay->director, host_call, &replay->check);
    if (replay->copy) {
        coir_recorder_after(&replay->copy->recorder, host_call, checked ? &replay->check : NULL);
    }
}

static void read_saved(coir_replay_hook *hook, const char *slot, coir_table_key key, coir_saved_value value)
{
    coir_replay *replay = replay_of(hook);
    if (replay->copy) {
        coir_recorder_add_saved(&replay->copy->recorder, slot, key, value);
    }
}

static void give_result(coir_replay_hook *hook, coir_result *result)
{
    coir_replay *replay = replay_of(hook);
    if (coir_replay_gives_result(replay, result)) {
        coir_results_find(&replay->results, result);
    }
    if (replay->copy) {
        coir_recorder_add_result(&replay->copy->recorder, result);
    }
}

static void release(coir_replay_hook *hook)
{
    replay_of(hook)->director = NULL;
}

/* ---- Endings. Each returns false. ---- */

static bool fail(coir_replay *replay)
{
    replay->status = 1;
    return false;
}

static void report_divergence(coir_replay *replay, int64_t frame, const char *how)
{
    if (!coir_replay_has_left(replay)) {
        replay->diverged_at = frame;
        coir_fail(COIR_ERROR_STATE, "%s: the replay diverged at frame %" PRId64 " of %" PRId64 ": %s", replay->name, frame,
                  replay->summary.info.frames, how);
    }
}

static bool diverge(coir_replay *replay, int64_t frame, const char *how)
{
    replay->status = replay->edited ? SDL_max(replay->director->status, 0) : COIR_STATUS_DIVERGED;
    report_divergence(replay, frame, how);
    return false;
}

/* For a divergence that the game can go on from. Returns whether it is to. */
static bool differ(coir_replay *replay, int64_t frame, const char *how)
{
    report_divergence(replay, frame, how);
    return replay->keeps_going || diverge(replay, frame, how);
}

static bool finish(coir_replay *replay)
{
    if (replay->reader.failed) {
        return fail(replay);
    }
    if (replay->summary.info.cut) {
        coir_warn(
            "%s: the recording is cut short, as after a crash; it was played as far as it is whole, to frame %" PRId64,
            replay->name, replay->frames);
    }
    replay->played = true;
    replay->status = replay->diverged_at > 0 ? COIR_STATUS_DIVERGED : SDL_max(replay->director->status, 0);
    return false;
}

/* ---- Records. Each returns whether to go on. ---- */

/* If the director refuses a record, the file is damaged. */
static bool check_taken(coir_replay *replay, bool taken)
{
    if (!taken && coir_error_code() != COIR_ERROR_MEMORY) {
        coir_reader_refuse(&replay->reader, coir_error_cause());
    }
    return taken || fail(replay);
}

static bool take_record(coir_replay *replay, coir_record *record)
{
    bool taken = replay->has_next || coir_reader_next(&replay->reader, &replay->next);
    replay->has_next = false;
    *record = replay->next;
    return taken;
}

static bool import(coir_replay *replay, coir_table_key key, coir_saved_value value)
{
    if (replay->saves.size > 0) {
        return true;
    }
    const coir_save *save = coir_saves_load(replay->director, replay->slot);
    return save && coir_store_import(save->store, key, value);
}

/* What the game read was recorded while its code ran, so it follows the record that runs that code. It has to be in
 * place beforehand. */
static bool read_ahead(coir_replay *replay)
{
    coir_record record;
    while (take_record(replay, &record)) {
        if (record.kind == COIR_RECORD_SAVED_SLOT) {
            SDL_strlcpy(replay->slot, record.text, sizeof replay->slot);
            continue;
        }
        if (record.kind != COIR_RECORD_SAVED_VALUE && record.kind != COIR_RECORD_RESULT) {
            replay->has_next = true;
            break;
        }
        bool taken = record.kind == COIR_RECORD_RESULT ? coir_results_add(&replay->results, &record.result)
                                                       : import(replay, record.entry.key, record.entry.value);
        if (!check_taken(replay, taken)) {
            return false;
        }
    }
    return !replay->reader.failed || fail(replay);
}

static bool apply_loop_control(coir_director *director, const coir_loop_control *loop_control)
{
    /* Pausing calls back, so it comes last. */
    return (loop_control->status < 0 || coir_director_quit(director, loop_control->status)) &&
           coir_director_set_stopped(director, loop_control->stopped) &&
           coir_director_set_fullscreen(director, loop_control->fullscreen) &&
           coir_director_set_fps(director, loop_control->fps) &&
           coir_director_set_time_scale(director, loop_control->time_scale) &&
           coir_director_set_paused(director, loop_control->paused);
}

static bool send_event(coir_replay *replay, const coir_event *event)
{
    replay->hook.closed = false;
    bool taken = coir_director_send(replay->director, event);
    replay->hook.closed = true;
    return check_taken(replay, taken);
}

static bool apply_event(coir_replay *replay, coir_event event)
{
    /* Reading ahead may change the slot. */
    char slot[sizeof replay->slot];
    if (coir_is_save_event(event.type) && replay->slot[0] != '\0') {
        event.save.slot = memcpy(slot, replay->slot, sizeof slot);
    }

    /* Input only waits for a frame, and reading ahead would lose its text. */
    return (coir_event_kind_of(event.type) != COIR_KIND_SYSTEM || read_ahead(replay)) && send_event(replay, &event);
}

static bool apply_record(coir_replay *replay, const coir_record *record)
{
    switch (record->kind) {
    case COIR_RECORD_STEP:
        replay->dt = record->dt;
        return true;
    case COIR_RECORD_LOADS:
        replay->loads = record->loads;
        return true;
    case COIR_RECORD_SAVED_OUTDATED:
        return check_taken(replay, import(replay, record->entry.key, (coir_saved_value){.type = COIR_SAVED_REMOVED}));
    case COIR_RECORD_LOOP_CONTROL:
        /* The app changes only this, and the rest is as the old program left it. */
        if (replay->edited) {
            return coir_director_set_fullscreen(replay->director, record->loop_control.fullscreen);
        }
        return check_taken(replay, apply_loop_control(replay->director, &record->loop_control));
    default:
        return apply_event(replay, record->event);
    }
}

static bool compare(coir_replay *replay, const coir_check *recorded, bool idle)
{
    /* Input that a stopped loop receives first shows in the frame after it. */
    int64_t frame = replay->frames + idle;
    const coir_check *found = &replay->check;
    if (replay->director->destroyed) {
        return diverge(replay, frame, "the game destroyed its director");
    }
    if (coir_replay_has_left(replay)) {
        return true;
    }
    if (found->draws != recorded->draws) {
        char how[128] = "the random numbers were seeded differently";
        if ((found->draws | recorded->draws) <= UINT32_MAX) {
            snprintf(how, sizeof how, "the count of random numbers drawn is %" PRIu64 ", and was %" PRIu64, found->draws,
                     recorded->draws);
        }
        return differ(replay, frame, how);
    }
    if (found->own != recorded->own) {
        return differ(replay, frame, "the game's own state differs");
    }

    /* Version 1 hashed the nodes in another way. */
    return found->nodes == recorded->nodes || replay->summary.version == 1 ||
           differ(replay, frame, "a node differs, or else the director's pause, time scale, status, view or transition");
}

static bool run(coir_replay *replay, bool idle)
{
    coir_director *director = replay->director;
    if (director->status >= 0 || coir_director_suspended(director)) {
        return diverge(replay, replay->frames + 1, "the game has quit or is suspended, and the recording goes on");
    }
    bool stopped = director->stopped && director->frame_count > 0;
    if (idle != stopped &&
        !differ(replay, replay->frames + 1, idle ? "the loop runs, and was stopped" : "the loop is stopped, and ran")) {
        return false;
    }
    if (!idle) {
        coir_results_clear(&replay->results);
    }
    if (!read_ahead(replay)) {
        return false;
    }
    replay->frames += !idle;
    if (stopped || !idle) {
        replay->hook.closed = false;
        coir_director_advance(director, replay->dt);
        replay->hook.closed = true;
    }

    /* A frame has no check if the game crashed in it, or ended the recording. Nothing else follows that. */
    coir_record next;
    if (!take_record(replay, &next) || next.kind != COIR_RECORD_CHECK) {
        return finish(replay);
    }
    return compare(replay, &next.check, idle) && read_ahead(replay);
}

static bool play_to_frame(coir_replay *replay)
{
    coir_record record;
    while (take_record(replay, &record) && record.kind != COIR_RECORD_END) {
        if (replay->director->destroyed) {
            return diverge(replay, replay->frames + 1, "the director was destroyed, and the recording goes on");
        }
        if (record.kind == COIR_RECORD_FRAME || record.kind == COIR_RECORD_IDLE) {
            return run(replay, record.kind == COIR_RECORD_IDLE);
        }
        if (!apply_record(replay, &record) || (!replay->director->destroyed && !read_ahead(replay))) {
            return false;
        }
    }
    return finish(replay);
}

bool coir_replay_step(coir_replay *replay)
{
    COIR_API_CALL;
    if (!coir_check_given("the replay", replay) || replay->status >= 0) {
        return false;
    }
    coir_director *director = replay->director;
    if (!director || director->host_calls > 0) {
        return coir_fail(COIR_ERROR_STATE, director ? "a replay cannot be stepped from its game's callbacks"
                                                    : "the replay has not started, or its director is gone");
    }
    coir_lifetime_pin(&director->lifetime);
    bool goes_on = play_to_frame(replay);
    coir_lifetime_unpin(&director->lifetime);
    return goes_on;
}

int coir_replay_status(const coir_replay *replay)
{
    COIR_API_CALL;
    return coir_check_given("the replay", replay) ? replay->status : 1;
}

/* ---- The start ---- */

static bool import_all(coir_store store, coir_blob saved)
{
    coir_save_records records = coir_save_contents(saved.bytes, saved.size);
    bool imported = true;
    for (const uint8_t *at = records.begin; imported && at != records.end;) {
        coir_table_key key;
        coir_saved_value value;
        at = coir_save_read_record(at, &key, &value);
        imported = coir_store_import(store, key, value);
    }
    return imported;
}

static void separate_clocks(coir_replay *replay)
{
    replay->separate_clocks = replay->director->input.format_1 = true;
    coir_scheduler_keep_children_separate(replay->director->game);
    coir_scheduler_keep_children_separate(replay->director->ui);
}

/* A director with the default design size, filter and background takes the recording's. Any other keeps its own, which
 * is checked. */
static bool adopt_design(coir_replay *replay, const coir_design *design)
{
    coir_director *director = replay->director;
    const coir_screen *screen = &director->screen;
    if (screen->width != COIR_DEFAULT_WIDTH || screen->height != COIR_DEFAULT_HEIGHT || screen->fit != COIR_FIT_SHOW_ALL ||
        director->graphics.filter != COIR_FILTER_LINEAR || coir_color_bits(screen->background) != 0) {
        return true;
    }
    director->graphics.filter = design->filter;
    return coir_director_set_background(director, design->background) &&
           check_taken(replay, coir_director_set_design(director, design->width, design->height, design->fit));
}

static bool apply_setting(coir_replay *replay, const coir_record *record)
{
    coir_director *director = replay->director;
    switch (record->kind) {
    case COIR_RECORD_SEED:
        replay->checker.random = director->random.state = record->seed;
        return true;
    case COIR_RECORD_SAVED_DATA:
        return import_all(director->store, record->saved);
    case COIR_RECORD_SEPARATE_CLOCKS:
        separate_clocks(replay);
        return true;
    case COIR_RECORD_DESIGN:
        return replay->edited || adopt_design(replay, &record->design);
    case COIR_RECORD_SUSPENDS:
        director->suspend_when_inactive = true;
        return true;
    case COIR_RECORD_EVENT:
        return send_event(replay, &record->event);
    case COIR_RECORD_LOOP_CONTROL:
        return apply_record(replay, record);
    default:
        return true;
    }
}

static bool apply_settings(coir_replay *replay)
{
    /* The player's own saved data is closed before anything can change it. */
    coir_director *director = replay->director;
    coir_saves_close(director);
    if (!coir_saves_open(director, NULL) || (replay->edited && !replay->load_saves(replay->saves, director))) {
        return false;
    }
    coir_saves_observe(director);
    director->suspend_when_inactive = false;
    memset(director->input.layout, 0, sizeof director->input.layout);
    if (replay->summary.version == 1) {
        separate_clocks(replay);
    }

    coir_record record;
    while (coir_reader_next(&replay->reader, &record) && apply_setting(replay, &record)) {
        if (record.kind == COIR_RECORD_START) {
            return true;
        }
    }
    return false;
}

static bool open_copy(coir_replay *replay)
{
    if (!replay->copy_desc) {
        return true;
    }
    replay->copy = coir_recording_create();
    if (!replay->copy) {
        return false;
    }
    replay->copy->recorder.taped = !replay->copy_desc->path;
    replay->copy->recorder.tape_only = replay->tape_only;
    return coir_recorder_open(&replay->copy->recorder, replay->director, replay->copy_desc, replay->separate_clocks);
}

void coir_replay_record(coir_replay *replay, const coir_record_desc *desc)
{
    replay->copy_desc = desc;
}

coir_blob coir_replay_bytes(const coir_replay *replay)
{
    return replay->reader.file;
}

int64_t coir_replay_frame(const coir_replay *replay)
{
    return replay->frames;
}

int64_t coir_replay_diverged_at(const coir_replay *replay)
{
    return replay->diverged_at;
}

const coir_checker *coir_replay_checker(const coir_replay *replay)
{
    return &replay->checker;
}

bool coir_replay_played(const coir_replay *replay)
{
    return replay->played;
}

bool coir_replay_recorded(const coir_replay *replay)
{
    return replay->copy && !replay->copy->recorder.writer.file && !replay->copy->recorder.writer.failed;
}

bool coir_replay_check_game(const coir_replay *replay, const char *id)
{
    return replay->edited || strcmp(id, replay->summary.info.id) == 0 ||
           coir_fail(COIR_ERROR_FORMAT, "%s: the recording is of another game, \"%.100s\", and this is \"%.100s\"",
                     replay->name, replay->summary.info.id, id);
}

bool coir_replay_start(coir_replay *replay, coir_director *director, const char *id, coir_start_fn *start, void *user)
{
    COIR_API_CALL;
    if (!coir_check_given("the replay", replay) || !coir_director_check_new(director) ||
        !coir_check_given("the game's id", id) || !coir_check_given("the game's `start`", start)) {
        return false;
    }
    if (replay->started) {
        return coir_fail(COIR_ERROR_STATE, "a replay starts only once; open the recording again");
    }
    replay->started = true;
    if (!coir_replay_check_game(replay, id)) {
        return fail(replay);
    }
    if (replay->summary.version == 1 && !(replay->copy_desc && replay->copy_desc->path)) {
        coir_warn("%s: the recording has format 1, so its nodes are not checked; --replay with --record NEW upgrades it",
                  replay->name);
    }
    replay->director = director;
    director->hook = &replay->hook;
    return (apply_settings(replay) && open_copy(replay) && read_ahead(replay) &&
            coir_boundary_start(director, id, start, user)) ||
           fail(replay);
}

/* ---- Opening and closing ---- */

static coir_replay *create(const char *name)
{
    coir_replay *replay = coir_alloc(sizeof *replay);
    if (!replay) {
        return NULL;
    }
    replay->hook = (coir_replay_hook){.before = before,
                                      .after = after,
                                      .release = release,
                                      .read_saved = read_saved,
                                      .result = give_result,
                                      .replaying = true,
                                      .closed = true};
    replay->status = -1;
    replay->name = coir_string_copy(name);
    if (!replay->name) {
        coir_free(replay);
        return NULL;
    }
    return replay;
}

coir_replay *coir_replay_open_bytes(const char *name, coir_blob file)
{
    coir_replay *replay = create(name);
    if (replay &&
        !(coir_summary_read(&replay->summary, name, file) && coir_reader_open(&replay->reader, replay->name, file))) {
        coir_replay_close(replay);
        return NULL;
    }
    return replay;
}

coir_replay *coir_replay_open_tape(const char *name, coir_blob tape)
{
    coir_replay *replay = create(name);
    if (!replay || !coir_summary_read_tape(&replay->summary, name, tape)) {
        coir_replay_close(replay);
        return NULL;
    }
    coir_reader_open_tape(&replay->reader, replay->name, tape);
    return replay;
}

coir_replay *coir_replay_open(const char *path)
{
    COIR_API_CALL;
    if (!coir_check_given("the path", path)) {
        return NULL;
    }
    coir_file file = {0};
    coir_replay *replay = NULL;
    if (!coir_disk_read(NULL, path, &file)) {
        coir_fail(COIR_ERROR_FILE, "%s: there is no such file to replay", path);
    } else if (file.size > COIR_MAX_FILE_SIZE) {
        coir_fail(COIR_ERROR_LIMIT, "%s: the file is over 1 GiB, which no recording is", path);
    } else if (!file.bytes) {
        coir_fail(file.cleanup && !file.user ? COIR_ERROR_MEMORY : COIR_ERROR_FILE, "%s: the file cannot be read", path);
    } else {
        replay = coir_replay_open_bytes(path, (coir_blob){file.bytes, file.size});
    }

    if (replay) {
        replay->file = file.user;
    } else {
        coir_free(file.user);
    }
    return replay;
}

void coir_replay_close(coir_replay *replay)
{
    COIR_API_CALL;
    if (!replay) {
        return;
    }
    if (replay->director) {
        replay->director->hook = NULL;
    }
    if (replay->copy) {
        coir_recording_free(replay->copy);
    }
    coir_results_free(&replay->results);
    coir_reader_free(&replay->reader);
    coir_summary_free(&replay->summary);
    coir_free(replay->file);
    coir_free(replay->name);
    coir_free(replay);
}

coir_replay_info coir_replay_describe(const coir_replay *replay)
{
    COIR_API_CALL;
    return coir_check_given("the replay", replay) ? replay->summary.info : (coir_replay_info){0};
}
