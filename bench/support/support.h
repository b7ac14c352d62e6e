/* What every benchmark includes: a clock, a way to compare, and a table of results. */
#pragma once

#include <stdbool.h>

enum {
    BENCH_RUNS = 15 /* with fewer, a neighbour on a shared host often spoils every run of one side */
};

/* The CPU time that this process has used, on all of its threads, in nanoseconds. */
double bench_now(void);

/* Sets up, does the work once, tears down, and returns what the work alone cost. */
typedef double bench_run_fn(void *user);

typedef struct bench_costs {
    double ours, peer;
} bench_costs;

/* The best of BENCH_RUNS runs of each. They take turns, so that a busy period affects both. */
bench_costs bench_compare(bench_run_fn *ours, bench_run_fn *peer, void *user);

typedef struct bench_row {
    const char *work;
    const char *peer; /* what it is compared with; null if the limit is on our cost itself */
    const char *unit; /* of both costs; null means "ns" */
    bench_costs costs;
    double limit; /* the most that ours / peer may be; zero for a row that only informs */
    const char *remark;
} bench_row;

/* Prints a row, after the table's heading if it is the first. */
void bench_print(const bench_row *row);

/* For `main` to return: 1 if any row missed its limit, and otherwise 0. */
int bench_status(void);

/* Exits, naming `what` and Coir's last error, unless the work was really done. */
void bench_require(bool done, const char *what);
