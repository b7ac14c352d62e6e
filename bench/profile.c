/* What the overlay and the trace cost: nothing that can be measured when off, and little when on. */
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>

#define TRACE "bench-profile.json"

enum {
    TASKS = 1000,
    FRAMES = 300,
    SPANS = 1000000,
};

typedef struct work {
    int tasks;
    const char *name;
    bool traced, shown;
} work;

static void count(void *calls, float dt)
{
    (void)dt;
    ++*(int *)calls;
}

/* For each task, or for the frame if it has none. */
static double run(void *user)
{
    const work *job = user;
    coir_director *director = job->shown ? bench_director_open() : coir_director_create(&(coir_director_desc){0});
    coir_scope scope = coir_scope_create(coir_director_scheduler(director));
    int calls = 0;
    for (int i = 0; i < job->tasks; i++) {
        coir_update_start(scope, &(coir_update_desc){.fn = count, .user = &calls, .name = job->name});
    }
    coir_director_set_stats_visible(director, job->shown);
    bench_require(!job->traced || coir_director_start_trace(director, TRACE), "starting the trace");
    coir_director_advance(director, 0);

    double start = bench_now();
    for (int frame = 0; frame < FRAMES; frame++) {
        coir_director_advance(director, 1.0 / 60);
    }
    double cost = (bench_now() - start) / FRAMES / (job->tasks > 0 ? job->tasks : 1);

    bench_require(calls == job->tasks * (FRAMES + 1) && coir_director_stop_trace(director), "running every task");
    (job->shown ? bench_director_close : coir_director_destroy)(director);
    (void)remove(TRACE);
    return cost;
}

static double run_unnamed(void *user)
{
    (void)user;
    return run(&(work){.tasks = TASKS});
}

static double run_spans(void *user)
{
    (void)user;
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    bool marked = true;
    double start = bench_now();
    for (int i = 0; i < SPANS; i++) {
        marked &= coir_span_begin(director, "span") && coir_span_end(director);
    }
    double cost = (bench_now() - start) / SPANS;
    bench_require(marked, "marking spans");
    coir_director_destroy(director);
    return cost;
}

/* For a row whose limit is on the cost itself. */
static double no_peer(void *user)
{
    (void)user;
    return 0;
}

static void print_cost(const char *name, bench_run_fn *fn, work job, double limit)
{
    bench_print(&(bench_row){.work = name, .costs = bench_compare(fn, no_peer, &job), .limit = limit});
}

int main(void)
{
    /* The hooks cannot be taken out to compare with, but they cost less than the frame that they are in. */
    print_cost("a whole empty frame, both off", run, (work){0}, 1000);
    print_cost("a game's span, both off", run_spans, (work){0}, 10);
    bench_costs named = bench_compare(run, run_unnamed, &(work){.tasks = TASKS, .name = "task"});
    bench_print(&(bench_row){.work = "a named update, both off", .peer = "one with no name", .costs = named, .limit = 1.2});

    print_cost("an empty frame, traced", run, (work){.traced = true}, 0);
    print_cost("a named update, traced", run, (work){.tasks = TASKS, .name = "task", .traced = true}, 0);
    print_cost("an empty frame, with the overlay", run, (work){.shown = true}, 0);
    return bench_status();
}
