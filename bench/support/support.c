#define _POSIX_C_SOURCE 200809L

#include "support/support.h"

#include <coir/error.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool heading_printed, limit_missed;

double bench_now(void)
{
    struct timespec time;
    bench_require(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time) == 0, "reading the CPU time");
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

bench_costs bench_compare(bench_run_fn *ours, bench_run_fn *peer, void *user)
{
    bench_costs best = {INFINITY, INFINITY};
    for (int run = 0; run < BENCH_RUNS; run++) {
        best.ours = fmin(best.ours, ours(user));
        best.peer = fmin(best.peer, peer(user));
    }
    return best;
}

void bench_print(const bench_row *row)
{
    if (!heading_printed) {
        printf("%-48s %16s %16s %-18s %7s %7s  %s\n", "work", "ours", "peer", "", "ratio", "limit", "met");
        heading_printed = true;
    }

    const char *unit = row->unit ? row->unit : "ns";
    double measure = row->peer ? row->costs.ours / row->costs.peer : row->costs.ours;
    printf("%-48s %10.2f %-5s ", row->work, row->costs.ours, unit);
    if (row->peer) {
        printf("%10.2f %-5s %-18s %7.3f ", row->costs.peer, unit, row->peer, measure);
    } else {
        printf("%43s ", "");
    }

    if (row->limit > 0) {
        bool met = measure <= row->limit;
        limit_missed |= !met;
        printf("%7g  %-3s  ", row->limit, met ? "yes" : "NO");
    } else {
        printf("%14s", "");
    }
    printf("%s\n", row->remark ? row->remark : "");
    fflush(stdout);
}

int bench_status(void)
{
    return limit_missed ? 1 : 0;
}

void bench_require(bool done, const char *what)
{
    if (!done) {
        fprintf(stderr, "%s failed. %s\n", what, coir_error_message());
        exit(1);
    }
}
