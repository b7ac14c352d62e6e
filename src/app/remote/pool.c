/* Three kinds of worker make going back quick. The `next` is on its way to the frame that the person wants. Where workers can
 * be forked, it leaves checkpoints behind it: cold copies of itself, from which later ones start. Spares have their graphics
 * ready, and wait a little before the frame that is shown. */
#include "app/remote/pool.h"

#if COIR_HAS_WORKERS

#include "app/driver.h"
#include "app/remote/edits.h"
#include "app/remote/log.h"
#include "app/remote/shown.h"
#include "app/session.h"
#include "base/error.h"

enum {
    EVEN_CHECKPOINTS = 24, /* spread over the recording */
    CHECKPOINTS = EVEN_CHECKPOINTS + 4,
    NEAR_SPACING = 120, /* frames between the other checkpoints, which follow the person */
    SPARES = COIR_CAN_FORK ? 3 : 1,
    SPARE_MARGIN = 30, /* frames */
};

static struct {
    coir_game *game;
    coir_playback source;
    coir_worker_link *next, *spares[SPARES], *checkpoints[CHECKPOINTS];
    double next_since;
    int next_near; /* the checkpoint to replace */

    bool used;           /* the person has gone back */
    bool cannot_fork;    /* the game has failed in a cold or a forked worker */
    bool cannot_prepare; /* a spare has failed, so there is no point in another */
} pool;

static int64_t frame_of(const coir_worker_link *link)
{
    return link->answer.state.frame;
}

static void drop_checkpoints(void)
{
    for (int i = 0; i < CHECKPOINTS; i++) {
        coir_link_drop(&pool.checkpoints[i]);
    }
}

static void drop_spares(void)
{
    for (int i = 0; i < SPARES; i++) {
        coir_link_drop(&pool.spares[i]);
    }
}

void coir_workers_reset(const coir_playback *source)
{
    coir_link_drop(&pool.next);
    drop_spares();
    drop_checkpoints();
    pool.source = *source;
    pool.cannot_prepare = false;
}

void coir_remote_drop_workers(void)
{
    coir_workers_reset(&pool.source);
}

void coir_remote_open(coir_game *game)
{
    pool.game = game;
    pool.source = game->source;
    coir_link_use_window(&game->loop.window);
    coir_shown_open(game);
}

void coir_remote_close(void)
{
    coir_workers_reset(&(coir_playback){0});
    coir_edits_close();
    coir_shown_close();
    coir_process_join_all();
}

/* ---- Checkpoints ---- */

static int64_t even_spacing(void)
{
    int64_t frames = pool.game->replay ? coir_replay_describe(pool.game->replay).frames : 0;
    return (frames / EVEN_CHECKPOINTS / NEAR_SPACING + 1) * NEAR_SPACING;
}

/* The last that is not after `goal`, or null. */
static coir_worker_link **find_checkpoint(int64_t goal)
{
    coir_worker_link **best = NULL;
    for (int i = 0; i < CHECKPOINTS; i++) {
        const coir_worker_link *link = pool.checkpoints[i];
        best = link && frame_of(link) <= goal && (!best || frame_of(link) > frame_of(*best)) ? &pool.checkpoints[i] : best;
    }
    return best;
}

static int64_t near_checkpoint(int64_t goal)
{
    return SDL_max(goal - SPARE_MARGIN, 0) / NEAR_SPACING * NEAR_SPACING;
}

/* Leaves one if the worker is where one belongs. Returns where it is to stop next. */
static int64_t leave_checkpoint(coir_worker_link *link, int64_t goal)
{
    int64_t frame = frame_of(link), spacing = even_spacing(), near = near_checkpoint(goal);
    coir_worker_link **known = find_checkpoint(frame);
    bool is_even = frame % spacing == 0 && frame / spacing < EVEN_CHECKPOINTS;
    if ((is_even || frame == near) && link->answer.state.status < 0 && !(known && frame_of(*known) == frame)) {
        int64_t index = is_even ? frame / spacing : EVEN_CHECKPOINTS + pool.next_near++ % (CHECKPOINTS - EVEN_CHECKPOINTS);
        coir_link_drop(&pool.checkpoints[index]);
        pool.checkpoints[index] = coir_link_fork(link);
    }
    return SDL_min(frame < near ? near : goal, (frame / spacing + 1) * spacing);
}

/* ---- Any worker on its way ---- */

static coir_worker_link *create(int64_t goal)
{
    for (coir_worker_link **checkpoint; (checkpoint = find_checkpoint(goal)) != NULL; coir_link_drop(checkpoint)) {
        coir_worker_link *copy = coir_link_fork(*checkpoint);
        if (copy) {
            return copy;
        }
    }
    return coir_link_spawn(coir_shown_process());
}

static coir_remote_result approach(coir_worker_link *link, int64_t goal, int64_t quiet_until, double wait)
{
    if (!coir_link_poll(link, wait)) {
        return COIR_REMOTE_ON_ITS_WAY;
    }
    if (!link->started && !link->dead) {
        /* An edited program gets real answers about its shaders, since the recorded ones may be out of date. */
        coir_link_start(link, &pool.source, true, COIR_CAN_FORK && !pool.cannot_fork && !pool.source.edited);
        return COIR_REMOTE_ON_ITS_WAY;
    }
    int64_t stop = link->answer.forks && !link->dead ? leave_checkpoint(link, goal) : goal;
    coir_remote_result result = coir_link_run(link, stop, quiet_until);
    if (result == COIR_REMOTE_ARRIVED && !link->primed) {
        link->primed = true;
        coir_link_send(link, (coir_order){.kind = COIR_ORDER_PRIME}, NULL, 0);
        return COIR_REMOTE_ON_ITS_WAY;
    }
    return result;
}

/* ---- The next ---- */

/* One that is ready comes first, and then the one that has been busy for longest. */
static bool is_readier(const coir_worker_link *link, const coir_worker_link *other)
{
    return link->busy != other->busy ? !link->busy : link->heard < other->heard;
}

static coir_worker_link *take_spare(int64_t goal)
{
    coir_worker_link **best = NULL;
    for (int i = 0; i < SPARES; i++) {
        const coir_worker_link *link = pool.spares[i];
        best = link && link->goal <= goal && (!best || is_readier(link, *best)) ? &pool.spares[i] : best;
    }
    coir_worker_link **checkpoint = find_checkpoint(goal);
    if (!best || (checkpoint && frame_of(*checkpoint) > (*best)->goal + even_spacing())) {
        return NULL;
    }
    coir_worker_link *spare = *best;
    *best = NULL;
    return spare;
}

static coir_remote_result fail(const char *cause)
{
    char message[256];
    SDL_snprintf(message, sizeof message, "The game %s", cause);
    coir_session_say(true, message);
    coir_fail(COIR_ERROR_STATE, "the game %s", cause);
    coir_link_drop(&pool.next);
    return COIR_REMOTE_FAILED;
}

static coir_remote_result fail_next(int64_t goal)
{
    char how[64] = "could not start", cause[200];
    if (pool.next->dead) {
        coir_link_describe_death(pool.next, how, sizeof how);
        coir_muted_log_print();
    }
    SDL_snprintf(cause, sizeof cause, "%s on its way to frame %lld", how, (long long)goal);
    return fail(cause);
}

/* A game that has its own threads, files or OpenGL may run well only in a process that was started for it. */
static bool needs_new_process(coir_remote_result result, const coir_viewer_place *place)
{
    int64_t diverged_at = pool.next->answer.state.diverged_at;
    bool is_new = diverged_at > 0 && diverged_at <= place->furthest && diverged_at != place->diverged_at;
    return pool.next->forked && (result == COIR_REMOTE_FAILED ? place->goal <= place->furthest : is_new);
}

coir_remote_result coir_remote_go_to(const coir_viewer_place *place, bool dragging)
{
    int64_t goal = place->goal;
    pool.used = true;
    pool.next_since = pool.next ? pool.next_since : coir_driver_now();
    pool.next = pool.next ? pool.next : take_spare(goal);
    pool.next = pool.next ? pool.next : create(goal);
    if (!pool.next) {
        char cause[200];
        SDL_snprintf(cause, sizeof cause, "cannot be started again (%s)", SDL_GetError());
        return fail(cause);
    }
    coir_remote_result result = approach(pool.next, goal, place->furthest, 0.008);
    if (needs_new_process(result, place)) {
        pool.cannot_fork = true;
        coir_remote_drop_workers();
        return COIR_REMOTE_ON_ITS_WAY;
    }
    if (result == COIR_REMOTE_ON_ITS_WAY) {
        /* A key that is held takes spares as fast as they come. At other times they would only slow this one down. */
        if (!dragging && coir_remote_active() && pool.next->primed && coir_driver_now() - pool.next_since > 0.05) {
            coir_remote_prepare(goal - 1);
        }
        return result;
    }
    if (result == COIR_REMOTE_FAILED) {
        return fail_next(goal);
    }
    return coir_shown_replace(&pool.next) ? COIR_REMOTE_ARRIVED : fail("cannot be shown");
}

void coir_remote_cancel(void)
{
    coir_link_drop(&pool.next);
}

int64_t coir_remote_progress(int64_t otherwise)
{
    return pool.next ? frame_of(pool.next) : otherwise;
}

bool coir_remote_is_nearer(int64_t goal)
{
    coir_worker_link **checkpoint = find_checkpoint(goal);
    return checkpoint && frame_of(*checkpoint) > coir_session_state().frame + 2 * even_spacing();
}

/* ---- Spares ---- */

/* Returns whether it has more to do. It may wait anywhere from `goal` to `last`. */
static bool prepare(coir_worker_link **spare, int64_t goal, int64_t last)
{
    if (*spare && (*spare)->goal > last) {
        coir_link_drop(spare);
    }
    *spare = *spare ? *spare : create(goal);
    if (*spare) {
        (*spare)->goal = SDL_max((*spare)->goal, goal);
    }
    coir_remote_result result = *spare ? approach(*spare, (*spare)->goal, INT64_MAX, 0) : COIR_REMOTE_FAILED;
    if (result == COIR_REMOTE_FAILED) {
        pool.cannot_prepare = true;
        coir_link_drop(spare);
    }
    return result == COIR_REMOTE_ON_ITS_WAY;
}

bool coir_remote_prepare(int64_t frame)
{
    /* With no checkpoint each spare runs the whole recording, so one is enough. */
    int count = find_checkpoint(frame) ? SPARES : 1;
    bool busy = false;
    for (int i = 0; i < count && pool.used && !pool.cannot_prepare && frame >= 0; i++) {
        busy |= prepare(&pool.spares[i], SDL_max(frame - SPARE_MARGIN, 0), frame);
    }
    return busy;
}

void coir_remote_prepare_loop(int64_t frame)
{
    if (!pool.cannot_prepare) {
        prepare(&pool.spares[0], frame, frame);
    }
}

#endif
