/* The scheduler beside libev, a well-tuned heap of timers, and beside plain calls.
 *
 * Both sides get the same waits in the same order, and the same callback, which counts. Each run
 * starts from nothing, so both pay for the memory that they touch while they are timed. */
#define _DEFAULT_SOURCE

#include "support/memory.h"
#include "support/support.h"

#include <coir/random.h>
#include <coir/scheduler.h>

#include <ev.h>

#include <math.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    MANY = 1000000,
    FEW = 10000,
    UPDATES = 100000,
    RATE = 60,
    WARM_FRAMES = RATE,
    TIMED_FRAMES = 3 * RATE,
    DRAIN_FRAMES = 120 * RATE,
};

static double fractions[MANY]; /* from 0 to 1, to make waits of */
static uint32_t shuffled[MANY];
static coir_task tasks[MANY];
static long firings;

/* libev has no way to be told the time, so this takes the place of the C library's clock. libev
 * then sees the very frames that the scheduler does, and never sleeps. What it still pays that we
 * don't is one poll in a frame of thousands of firings. */
static long simulated_frame;

int clock_gettime(clockid_t clock, struct timespec *time) /* NOLINT(readability-inconsistent-*) */
{
    if (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME) {
        return (int)syscall(SYS_clock_gettime, clock, time);
    }
    *time = (struct timespec){simulated_frame / RATE, simulated_frame % RATE * (1000000000 / RATE)};
    return 0;
}

static void count_tick(void *user, float dt)
{
    (void)dt;
    ++*(long *)user;
}

static void count_event(struct ev_loop *loop, ev_timer *timer, int events)
{
    (void)loop, (void)events;
    ++*(long *)timer->data;
}

static double wait_between(size_t i, double shortest, double longest)
{
    return shortest + (longest - shortest) * fractions[i];
}

static double usual_wait(size_t i)
{
    return wait_between(i, 0.1, 10);
}

/* The two sides */

typedef struct our_side {
    coir_scheduler *scheduler;
    coir_scope scope;
} our_side;

static our_side our_open(void)
{
    coir_scheduler *scheduler = coir_scheduler_create();
    our_side side = {scheduler, coir_scope_create(scheduler)};
    bench_require(side.scope.id, "creating a scheduler");
    return side;
}

static void our_start(our_side side, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tasks[i] = coir_every(side.scope, usual_wait(i), count_tick, &firings);
    }
    bench_require(coir_task_alive(tasks[count - 1]), "starting timers");
}

static double our_frames(our_side side, int frames)
{
    double start = bench_now();
    for (int frame = 0; frame < frames; frame++) {
        coir_scheduler_advance(side.scheduler, 1.0 / RATE);
    }
    return bench_now() - start;
}

typedef struct libev_side {
    struct ev_loop *loop;
    ev_timer *timers;
} libev_side;

static libev_side libev_open(size_t count)
{
    simulated_frame = 0;
    libev_side side = {ev_loop_new(EVFLAG_NOENV), malloc(count * sizeof(ev_timer))};
    bench_require(side.loop && side.timers, "creating a loop");
    return side;
}

static void libev_start_one(libev_side side, size_t i, double wait)
{
    ev_timer *timer = &side.timers[i];
    ev_timer_init(timer, count_event, wait, wait);
    timer->data = &firings;
    ev_timer_start(side.loop, timer);
}

static void libev_start(libev_side side, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        libev_start_one(side, i, usual_wait(i));
    }
}

static double libev_frames(libev_side side, int frames)
{
    double start = bench_now();
    for (int frame = 0; frame < frames; frame++) {
        simulated_frame++;
        ev_run(side.loop, EVRUN_NOWAIT);
    }
    return bench_now() - start;
}

static void libev_close(libev_side side)
{
    ev_loop_destroy(side.loop);
    free(side.timers);
}

/* A firing. `user` passes our count of firings to libev's run, which must agree. */

static double our_firing(void *user)
{
    our_side side = our_open();
    our_start(side, MANY);
    our_frames(side, WARM_FRAMES);
    firings = 0;
    double cost = our_frames(side, TIMED_FRAMES);
    coir_scheduler_destroy(side.scheduler);
    *(long *)user = firings;
    return cost / (double)firings;
}

static double libev_firing(void *user)
{
    libev_side side = libev_open(MANY);
    libev_start(side, MANY);
    libev_frames(side, WARM_FRAMES);
    firings = 0;
    double cost = libev_frames(side, TIMED_FRAMES);
    libev_close(side);

    /* They round differently, so a few deadlines fall on either side of the first and last frames. */
    bench_require(firings > MANY && labs(firings - *(long *)user) < 100, "firing the same timers");
    return cost / (double)firings;
}

/* Starting them all, then cancelling them all in a random order */

static double our_start_and_cancel(void *user)
{
    (void)user;
    double start = bench_now();
    our_side side = our_open();
    our_start(side, MANY);
    for (size_t i = 0; i < MANY; i++) {
        coir_task_cancel(tasks[shuffled[i]]);
    }
    double cost = bench_now() - start;
    coir_scheduler_destroy(side.scheduler);
    return cost / MANY;
}

static double libev_start_and_cancel(void *user)
{
    (void)user;
    double start = bench_now();
    libev_side side = libev_open(MANY);
    libev_start(side, MANY);
    for (size_t i = 0; i < MANY; i++) {
        ev_timer_stop(side.loop, &side.timers[shuffled[i]]);
    }
    double cost = bench_now() - start;
    libev_close(side);
    return cost / MANY;
}

/* Replacing a random timer with one of a new wait, as a game does with a timeout */

static double our_restart(void *user)
{
    (void)user;
    our_side side = our_open();
    our_start(side, FEW);
    double start = bench_now();
    for (size_t i = 0; i < MANY; i++) {
        coir_task *task = &tasks[shuffled[i] % FEW];
        coir_task_cancel(*task);
        *task = coir_every(side.scope, usual_wait(i), count_tick, &firings);
    }
    double cost = bench_now() - start;
    coir_scheduler_destroy(side.scheduler);
    return cost / MANY;
}

static double libev_restart(void *user)
{
    (void)user;
    libev_side side = libev_open(FEW);
    libev_start(side, FEW);
    double start = bench_now();
    for (size_t i = 0; i < MANY; i++) {
        ev_timer_stop(side.loop, &side.timers[shuffled[i] % FEW]);
        libev_start_one(side, shuffled[i] % FEW, usual_wait(i));
    }
    double cost = bench_now() - start;
    libev_close(side);
    return cost / MANY;
}

/* Updates. Each has a counter of its own, as each would have an object in a game. */

static long counters[UPDATES];

static double our_update(void *user)
{
    (void)user;
    our_side side = our_open();
    for (size_t i = 0; i < UPDATES; i++) {
        coir_each_frame(side.scope, count_tick, &counters[i]);
    }
    our_frames(side, 1);
    counters[UPDATES - 1] = 0;
    double cost = our_frames(side, TIMED_FRAMES);
    bench_require(counters[UPDATES - 1] == TIMED_FRAMES, "running updates");
    coir_scheduler_destroy(side.scheduler);
    return cost / TIMED_FRAMES / UPDATES;
}

static double plain_call(void *user)
{
    (void)user;
    static struct {
        coir_tick_fn *fn;
        void *user;
    } calls[UPDATES];

    /* Volatile, so that the compiler cannot see which function it is and inline it. */
    coir_tick_fn *volatile fn = count_tick;
    for (size_t i = 0; i < UPDATES; i++) {
        calls[i].fn = fn;
        calls[i].user = &counters[i];
    }

    double start = bench_now();
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        for (size_t i = 0; i < UPDATES; i++) {
            calls[i].fn(calls[i].user, 1.0F / RATE);
        }
    }
    return (bench_now() - start) / TIMED_FRAMES / UPDATES;
}

/* Ten minutes of frames, with every timer due in the hour after them */

static double our_idle_frame(void *user)
{
    (void)user;
    our_side side = our_open();
    for (size_t i = 0; i < MANY; i++) {
        coir_after(side.scope, wait_between(i, 601, 4200), count_tick, &firings);
    }
    firings = 0;
    double cost = our_frames(side, 600 * RATE);
    bench_require(firings == 0, "leaving timers alone");
    coir_scheduler_destroy(side.scheduler);
    return cost / (600 * RATE);
}

/* The worst frame and the mean. A frame does the same work in every run, so its best time over the
 * runs leaves out the machine's interruptions and keeps any spike of the scheduler's own. The cost
 * of reading the clock is taken off, because it would flatter the ratio. */
static bench_costs worst_and_mean_frame(void)
{
    static double best[DRAIN_FRAMES];
    double clock_cost = INFINITY;
    for (int run = 0; run < BENCH_RUNS; run++) {
        our_side side = our_open();
        for (size_t i = 0; i < MANY; i++) {
            coir_after(side.scope, wait_between(i, 0.001, 120), count_tick, &firings);
        }
        firings = 0;
        for (int frame = 0; frame < DRAIN_FRAMES; frame++) {
            clock_cost = fmin(clock_cost, our_frames(side, 0));
            double cost = our_frames(side, 1);
            best[frame] = run == 0 ? cost : fmin(best[frame], cost);
        }
        bench_require(firings == MANY, "firing every one-shot");
        coir_scheduler_destroy(side.scheduler);
    }

    bench_costs costs = {0, 0};
    for (int frame = 0; frame < DRAIN_FRAMES; frame++) {
        costs.ours = fmax(costs.ours, best[frame] - clock_cost);
        costs.peer += (best[frame] - clock_cost) / DRAIN_FRAMES;
    }
    return costs;
}

/* Memory */

static double bytes_per_timer(void)
{
    bench_memory_begin();
    our_side side = our_open();
    our_start(side, MANY);
    our_frames(side, TIMED_FRAMES);
    coir_scheduler_destroy(side.scheduler);
    return bench_memory_end() / MANY;
}

static void draw_lots(void)
{
    coir_random random = {0};
    for (uint32_t i = 0; i < MANY; i++) {
        fractions[i] = coir_random_float(&random, 0, 1);
        uint32_t other = (uint32_t)coir_random_int(&random, 0, (int)i);
        shuffled[i] = shuffled[other];
        shuffled[other] = i;
    }
}

static void compare(const char *work, bench_run_fn *ours, const char *peer_name, bench_run_fn *peer, double limit)
{
    long shared = 0;
    bench_print(&(bench_row){.work = work, .peer = peer_name, .costs = bench_compare(ours, peer, &shared), .limit = limit});
}

int main(void)
{
    draw_lots();
    compare("a firing, among 1M timers of 0.1 to 10 s", our_firing, "libev", libev_firing, 0.3);
    compare("start and cancel, 1M timers", our_start_and_cancel, "libev", libev_start_and_cancel, 1.75);
    compare("cancel and start again, among 10,000", our_restart, "libev", libev_restart, 3);
    compare("an update, among 100,000", our_update, "a plain call", plain_call, 1.5);
    compare("a frame with 1M timers and none due", our_idle_frame, "a plain call", plain_call, 500);
    bench_print(&(bench_row){.work = "the worst frame, as 1M one-shots fall due",
                             .peer = "the mean",
                             .costs = worst_and_mean_frame(),
                             .limit = 4});
    bench_print(&(bench_row){.work = "memory per timer", .unit = "bytes", .costs.ours = bytes_per_timer(), .limit = 112});
    return bench_status();
}
