#include "app/remote/edits.h"

#if COIR_HAS_WORKERS

#include "app/driver.h"
#include "app/interrupt.h"
#include "app/program.h"
#include "app/remote/files.h"
#include "app/remote/log.h"
#include "app/remote/pool.h"
#include "app/remote/recovery.h"
#include "app/remote/shown.h"
#include "app/replay_viewer.h"
#include "app/session.h"
#include "base/error.h"
#include "base/memory.h"
#include "replay/summary.h"

#define POLL_SECONDS 0.1
#define SETTLE_SECONDS 0.05 /* with no change, before the files are taken to be whole */
#define RETRY_SECONDS 0.2
#define PATIENCE_SECONDS 30.0

enum {
    MOST_TRIES = 10 /* of a program that does not run at all, which a linker may still be writing */
};

/* A recording, and the saved data that it starts with. */
typedef struct history {
    coir_bytes recording, saves;
    bool is_tape;
} history;

static struct {
    coir_game *game;
    double poll_at;
    double try_at; /* 0 unless a change is waiting */
    int tries;

    coir_worker_link *worker; /* null unless the new program is being tried */
    history tried, kept;
    int64_t goal;
    int64_t loop_end; /* 0 unless a loop begins at the goal */
    double began, told;

    int64_t last_goal; /* of --rewind */
    coir_bytes failure;
} edits;

static bool watch_file(const char *path)
{
    coir_watched_file file;
    return coir_program_files_describe(&file, path) && coir_program_files_watch(&file);
}

void coir_edits_open(coir_game *game)
{
    edits.game = game;
    coir_process_release_program();
    coir_recovery_open(game);
    coir_program_listen(watch_file);
    coir_interrupt_listen(coir_program_files_differ);
    coir_muted_log_follow();
    watch_file(coir_process_program());
}

static void forget(history *old)
{
    coir_free(old->recording.bytes);
    coir_free(old->saves.bytes);
    *old = (history){0};
}

static void forget_failure(void)
{
    coir_free(edits.failure.bytes);
    edits.failure = (coir_bytes){0};
}

static void stop_trying(void)
{
    coir_link_drop(&edits.worker);
    forget(&edits.tried);
}

void coir_edits_close(void)
{
    stop_trying();
    forget(&edits.kept);
    forget_failure();
    coir_program_files_forget();
}

const char *coir_edits_failure(void)
{
    return (const char *)edits.failure.bytes;
}

static coir_playback source_of(const history *own)
{
    return (coir_playback){coir_bytes_blob(&own->recording), coir_bytes_blob(&own->saves), own->is_tape, true};
}

/* ---- A new program that does not get there ---- */

static void give_up(const char *cause)
{
    const coir_bytes *failure = edits.worker ? &edits.worker->failure : NULL;
    const char *error = failure && failure->size > 0 ? (const char *)failure->bytes : "";
    char message[400];
    SDL_snprintf(message, sizeof message, "The edited game %s, so the old one stays.%s%.*s", cause, error[0] ? "\n" : "",
                 (int)strcspn(error, "\n"), error);
    coir_warn("the edited game %s; waiting for the next edit", cause);
    forget_failure();
    if (error[0] != '\0' && coir_session_failure()[0] != '\0') {
        coir_bytes_add(&edits.failure, error, failure->size);
        coir_session_say(false, NULL);
    } else {
        coir_session_say(true, message);
    }
    edits.game->loop.exposed = true;
    stop_trying();
}

static void retry_or_give_up(const char *detail)
{
    char cause[200];
    SDL_snprintf(cause, sizeof cause, "does not run (%s)", detail);
    stop_trying();
    if (++edits.tries < MOST_TRIES) {
        edits.try_at = coir_driver_now() + RETRY_SECONDS;
    } else {
        give_up(cause);
    }
}

static void give_up_on_worker(void)
{
    const coir_worker_link *worker = edits.worker;
    const coir_game_state *state = &worker->answer.state;
    char how[64] = "quit", cause[200];
    if (worker->dead) {
        coir_link_describe_death(worker, how, sizeof how);
    }
    if (!worker->greeted) {
        retry_or_give_up(how);
        return;
    }
    if (worker->dead) {
        coir_muted_log_print();
        SDL_snprintf(cause, sizeof cause, "%s while it ran ahead", how);
    } else if (!state->started) {
        SDL_strlcpy(cause, "could not start", sizeof cause);
    } else {
        SDL_snprintf(cause, sizeof cause, "%s at frame %lld", worker->failure.size > 0 ? "failed" : how,
                     (long long)state->frame);
    }
    give_up(cause);
}

/* ---- Running ahead ---- */

static void choose_live_goal(void)
{
    const coir_flags *flags = &edits.game->flags;
    coir_frame_range range =
        coir_summary_last_seconds(coir_bytes_blob(&edits.tried.recording), flags->loop > 0 ? flags->loop : flags->rewind);
    if (flags->loop > 0 && range.from < range.to) {
        edits.goal = range.from;
        edits.loop_end = range.to;
    } else if (flags->rewind > 0) {
        /* If the person has not played since the last edit, they want the same moment again, and not one before that. */
        edits.goal = range.to <= edits.last_goal ? edits.last_goal : range.from;
    } else {
        edits.goal = INT64_MAX;
    }
}

static bool start_worker(const coir_replay_viewer *viewer)
{
    coir_game_state state = coir_session_state();
    coir_playback old = edits.kept.recording.size > 0 ? source_of(&edits.kept) : edits.game->source;
    coir_blob recording = state.live ? coir_shown_tape() : old.recording;
    edits.tried.is_tape = state.live || old.is_tape;
    if (state.tape_is_full || !coir_bytes_add(&edits.tried.recording, recording.bytes, recording.size) ||
        !coir_bytes_add(&edits.tried.saves, old.saves.bytes, old.saves.size)) {
        return false;
    }
    edits.loop_end = 0;
    if (state.live) {
        choose_live_goal();
    } else {
        const coir_viewer_place *place = &viewer->place;
        edits.goal = place->loop_from >= 0 ? place->loop_from : place->goal >= 0 ? place->goal : state.frame;
    }
    coir_playback source = source_of(&edits.tried);
    coir_link_start(edits.worker, &source, state.started, false);
    coir_session_silence();
    edits.began = edits.told = coir_driver_now();
    return true;
}

static void show_progress(void)
{
    if (coir_driver_now() - edits.told > 0.2) {
        char message[80];
        int64_t frames = SDL_max(SDL_min(edits.goal, coir_session_state().frame), 1);
        SDL_snprintf(message, sizeof message, "Running ahead: %d%%",
                     (int)SDL_min(100 * edits.worker->answer.state.frame / frames, 100));
        coir_session_say(false, message);
        edits.told = coir_driver_now();
    }
}

/* ---- Taking the old game's place ---- */

static coir_viewer_place place_after_edit(const coir_replay_viewer *viewer, bool was_live)
{
    coir_viewer_place place = viewer->place;
    if (was_live) {
        int64_t last = edits.loop_end > 0 ? edits.loop_end : INT64_MAX;
        place = (coir_viewer_place){.furthest = last, .loop_from = edits.loop_end > 0 ? edits.goal : -1, .last = last};
    }
    place.goal = edits.goal;
    place.diverged_at = 0;
    place.stays = true;
    return place;
}

/* The worker has shown that the new program gets there. A debugger follows only this process, so that now does the same. */
static void restart_in_place(const coir_replay_viewer *viewer, bool was_live)
{
    coir_playback source = source_of(&edits.tried);
    coir_restart restart = {.place = place_after_edit(viewer, was_live),
                            .inspector = coir_inspection_state(),
                            .takes_over = was_live && edits.loop_end == 0,
                            .went_back = edits.goal != INT64_MAX};
    coir_link_drop(&edits.worker);
    coir_process_join_all();
    coir_restart_begin(edits.game, restart, &source);
    give_up("cannot take the place of this process");
}

static void continue_in_worker(coir_replay_viewer *viewer)
{
    bool was_live = coir_session_state().live;
    if (edits.worker->saves.size > 0) {
        coir_free(edits.tried.saves.bytes);
        edits.tried.saves = edits.worker->saves;
        edits.worker->saves = (coir_bytes){0};
    }
    if (coir_restart_is_needed() && !coir_remote_active()) {
        restart_in_place(viewer, was_live);
        return;
    }
    if (!coir_shown_replace(&edits.worker)) {
        give_up("cannot be shown");
        return;
    }
    coir_playback source = source_of(&edits.tried);
    coir_workers_reset(&source);
    forget(&edits.kept);
    forget_failure();
    edits.kept = edits.tried;
    edits.tried = (history){0};

    if (was_live && edits.loop_end == 0) {
        edits.last_goal = edits.goal;
        coir_session_take_over(edits.goal != INT64_MAX);
        coir_session_say(false, "Edited");
        return;
    }
    coir_viewer_place place = place_after_edit(viewer, was_live);
    place.paused = place.paused && place.loop_from < 0;
    coir_replay_viewer_start(viewer, edits.game, place, was_live ? edits.loop_end : viewer->frames);
    coir_session_say(false, place.loop_from >= 0 ? "Edited. These seconds repeat until you press T." : "Edited");
}

/* Returns whether the old game must wait. */
static bool run_ahead(coir_replay_viewer *viewer)
{
    coir_worker_link *worker = edits.worker;
    if (!coir_link_poll(worker, worker->started ? 0.008 : 0) && coir_driver_now() - worker->heard > PATIENCE_SECONDS) {
        give_up("hangs");
        return false;
    }
    if (!worker->greeted && !worker->dead) {
        return false;
    }
    if (!worker->started && !worker->dead && !start_worker(viewer)) {
        give_up("has no room for the session, which is over 1 GiB or over the memory that is free");
        return false;
    }
    coir_remote_result result = coir_link_run(worker, edits.goal, INT64_MAX);
    if (result == COIR_REMOTE_ON_ITS_WAY) {
        show_progress();
        return true;
    }

    /* A replay may be at the frame in which its game ends. */
    const coir_game_state *state = &worker->answer.state;
    bool may_quit = !coir_session_state().live && state->frame == edits.goal && !state->destroyed;
    if (result == COIR_REMOTE_FAILED || (state->quit && !may_quit)) {
        give_up_on_worker();
    } else if (!worker->primed) {
        worker->primed = true;
        coir_link_send(worker, (coir_order){.kind = COIR_ORDER_PRIME}, NULL, 0);
        return true;
    } else {
        continue_in_worker(viewer);
    }
    return false;
}

bool coir_edits_turn(void)
{
    double now = coir_driver_now();
    bool due = edits.try_at > 0 && now >= edits.try_at;
    if (!edits.game) {
        return false;
    }
    coir_recovery_mark();
    coir_shown_report_crash();
    if (due || now >= edits.poll_at) {
        edits.poll_at = now + POLL_SECONDS;
        if (coir_program_files_have_changed()) {
            stop_trying();
            edits.try_at = now + SETTLE_SECONDS;
            edits.tries = 0;
            return false;
        }
    }

    /* A linker removes the old program first, and one that fails leaves none. */
    if (due && SDL_GetPathInfo(coir_process_program(), NULL)) {
        edits.try_at = 0;
        edits.worker = coir_link_spawn(NULL);
        if (!edits.worker) {
            retry_or_give_up(SDL_GetError());
        }
    } else if (due) {
        edits.try_at = 0;
    }
    return edits.worker && run_ahead(coir_replay_viewer_of_app());
}

#endif
