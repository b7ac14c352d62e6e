/* Plays each seeded game twice, on the model and on the scheduler, and compares all that it sees.
 * Callbacks and cleanups make random moves too, so one call out of turn changes all that follows. */
#include "model.h"
#include "support/support.h"

#include "scheduler/engine.h"

#include <stdio.h>

enum {
    GAMES = 400,
    MOVES = 1200,
    MOST_CALLS = 6000, /* after which a callback cancels its task, so that a long step ends */
    MOST_SIGHTS = 1 << 17,
};

static struct game {
    uint64_t dice;
    int seed;
    bool modelled;
    int64_t unit;  /* waits and steps are mostly small multiples of this, to make ties */
    uint32_t calm; /* one callback in this many makes moves */
    int moves, calls, sights, scope_count, task_count;
    bool destroyed;
    coir_scheduler *scheduler;
} game;

static coir_scope scopes[MODEL_MOST];
static coir_task tasks[MODEL_MOST];
static coir_call_fn *cleanup_of[MODEL_MOST];
static int cleanups[MODEL_MOST];
static double seen_by_model[MOST_SIGHTS];

#define EITHER(on_model, on_scheduler) (game.modelled ? (on_model) : (on_scheduler))

static void see(const char *what, double value)
{
    assert_true(game.sights < MOST_SIGHTS);
    if (game.modelled) {
        seen_by_model[game.sights] = value;
    } else if (seen_by_model[game.sights] != value) {
        fail_msg("game %d, sight %d: %s is %.17g, not %.17g", game.seed, game.sights, what, value,
                 seen_by_model[game.sights]);
    }
    game.sights++;
}

static double seconds(int64_t ticks)
{
    return (double)ticks / COIR_TICKS_PER_SECOND;
}

static int pick(int count)
{
    return (int)roll(&game.dice, (uint32_t)count);
}

/* Favours the newest, which are the likeliest to be alive. */
static int pick_recent(int count, int recent)
{
    return count - 1 - pick(count > recent && pick(4) ? recent : count);
}

static int64_t pick_ticks(void)
{
    int64_t ticks = pick(9) * game.unit;
    if (pick(6) == 0) {
        ticks = pick(1000);
        ticks <<= pick(pick(8) ? 12 : 39);
    }
    return ticks;
}

static void move(int self);

static void make_moves(int self)
{
    for (int count = roll(&game.dice, game.calm) ? 0 : 1 + pick(3); count > 0; count--) {
        move(self);
    }
}

static void on_call(int task, float dt)
{
    see("the task called", task);
    see("its dt", dt);
    see("the time", (double)EITHER(model_now(), coir_scheduler_ticks(game.scheduler)));
    assert_int_equal(cleanups[task], 0);
    if (++game.calls > MOST_CALLS) {
        see("a cancel", EITHER(model_cancel(task), coir_task_cancel(tasks[task])));
    }
    make_moves(task);
    assert_int_equal(cleanups[task], 0);
}

void model_on_call(int task, int64_t received)
{
    on_call(task, (float)seconds(received));
}

void model_on_cleanup(int task)
{
    if (cleanup_of[task]) {
        see("the task cleaned up", -1 - task);
        cleanups[task]++;
        make_moves(task);
    }
}

static void tick(void *user, float dt)
{
    on_call((int)((coir_task *)user - tasks), dt);
}

static void run_post(void *user)
{
    tick(user, 0);
}

static void clean_up(void *user)
{
    model_on_cleanup((int)((coir_task *)user - tasks));
}

static void ring(coir_alarm_listener *listener, uint32_t key)
{
    (void)listener;
    tick(&tasks[key], 0);
}

static void alarm_ended(coir_alarm_listener *listener, uint32_t key)
{
    (void)listener;
    clean_up(&tasks[key]);
}

static bool start_on_scheduler(int task, model_desc desc)
{
    static coir_alarm_listener listener = {.ring = ring, .ended = alarm_ended};
    coir_scope scope = scopes[desc.scope];
    coir_task *user = &tasks[task];
    *user = (coir_task){0};
    if (desc.kind == MODEL_POST) {
        return coir_scope_post(scope, run_post, user, cleanup_of[task]);
    }

    if (desc.kind == MODEL_ALARM) {
        *user = coir_alarm_start(scope, &listener, (uint32_t)task);
    } else if (desc.kind == MODEL_UPDATE) {
        *user = coir_update_start(scope, &(coir_update_desc){tick, user, desc.priority, cleanup_of[task], NULL});
    } else {
        *user = coir_timer_start(scope, &(coir_timer_desc){tick, user, seconds(desc.interval), seconds(desc.delay),
                                                           desc.count, desc.late, cleanup_of[task], NULL});
    }
    return user->id != 0;
}

static void start(int scope)
{
    model_desc desc = {.scope = scope};
    desc.kind = pick(2) ? MODEL_TIMER : (model_kind)pick(4);
    desc.priority = pick(5) - 2;
    desc.delay = pick(2) ? pick_ticks() : 0;
    desc.interval = pick_ticks();
    desc.count = (uint32_t)pick(5);
    desc.late = (coir_late)pick(3);

    cleanup_of[game.task_count] = desc.kind == MODEL_ALARM || pick(2) ? clean_up : NULL;
    cleanups[game.task_count] = 0;
    bool started = EITHER(model_start(game.task_count, desc), start_on_scheduler(game.task_count, desc));
    see("a start", started);
    game.task_count += started;
}

static void create_scope(void)
{
    int scope = game.scope_count;
    bool created = EITHER(model_scope_create(scope), (scopes[scope] = coir_scope_create(game.scheduler)).id != 0);
    see("a new scope", created);
    game.scope_count += created;
}

static void destroy(void)
{
    game.destroyed = true;
    EITHER(model_destroy(), coir_scheduler_destroy(game.scheduler));
}

static void move_on_task(int task)
{
    bool paused = pick(3) == 0;
    int64_t ticks = pick_ticks();
    switch (pick(5)) {
    case 0:
        see("a cancel", EITHER(model_cancel(task), coir_task_cancel(tasks[task])));
        break;
    case 1:
        see("a new interval", EITHER(model_set_interval(task, ticks), coir_task_set_interval(tasks[task], seconds(ticks))));
        break;
    case 2:
        EITHER(model_alarm_set(task, ticks), coir_alarm_set(tasks[task], ticks));
        break;
    default:
        see("a pause", EITHER(model_set_paused(task, paused), coir_task_set_paused(tasks[task], paused)));
    }
    see("being alive", EITHER(model_alive(task), coir_task_alive(tasks[task])));
    see("the time left", EITHER(seconds(model_remaining(task)), coir_task_remaining(tasks[task])));
}

static void move_on_scope(int scope)
{
    bool paused = pick(4) == 0;
    int choice = pick(12);
    if (choice == 0) {
        see("a destroy", EITHER(model_scope_destroy(scope), coir_scope_destroy(scopes[scope])));
    } else if (choice == 1) {
        see("a cancel of all", EITHER(model_scope_cancel_all(scope), coir_scope_cancel_all(scopes[scope])));
    } else if (choice < 4) {
        create_scope();
    } else if (choice < 8) {
        EITHER(model_scope_set_held(scope, paused), coir_scope_set_held(scopes[scope], paused));
    } else {
        see("a pause", EITHER(model_scope_set_paused(scope, paused), coir_scope_set_paused(scopes[scope], paused)));
    }
}

/* `self` is the task whose callback or cleanup this is, or negative. */
static void move(int self)
{
    if (++game.moves > MOVES) {
        return;
    }

    int choice = pick(100);
    if (choice < 40 || game.task_count == 0) {
        start(pick_recent(game.scope_count, 4));
    } else if (choice < 75) {
        move_on_task(self >= 0 && pick(3) == 0 ? self : pick_recent(game.task_count, 20));
    } else if (choice < 85) {
        move_on_scope(pick_recent(game.scope_count, 4));
    } else if (pick(400) == 0) {
        destroy();
    } else {
        int64_t step = pick_ticks();
        see("an advance", EITHER(model_advance(step), coir_scheduler_advance(game.scheduler, seconds(step))));
    }
}

static int play(int seed, bool modelled)
{
    static const int64_t units[] = {1, 100, 1024, 12000, 1 << 17, 5000000, 1 << 24, (int64_t)1 << 38};
    game = (struct game){.dice = (uint64_t)seed, .seed = seed, .modelled = modelled};
    game.unit = units[pick(COUNT(units))];
    game.calm = 2U << pick(5);
    EITHER(model_create(), (void)(game.scheduler = coir_scheduler_create()));
    create_scope();
    while (game.moves < MOVES && !game.destroyed) {
        move(-1);
    }

    if (!game.destroyed) {
        game.moves -= 20;
        destroy();
    }
    for (int task = 0; task < game.task_count; task++) {
        assert_int_equal(cleanups[task], cleanup_of[task] != NULL);
    }
    return game.sights;
}

static void the_scheduler_does_what_the_naive_model_does(void **state)
{
    (void)state;
    long sights = 0;
    for (int seed = 1; seed <= GAMES; seed++) {
        int expected = play(seed, true);
        assert_int_equal(play(seed, false), expected);
        assert_int_equal(allocations_live(), 0);
        sights += expected;
    }
    assert_true(sights > 2000L * GAMES);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scheduler_does_what_the_naive_model_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
