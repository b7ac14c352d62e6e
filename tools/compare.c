/* `coir compare`: replays a recording on two builds at once, until their whole checks differ. Then it runs both to that step
 * again, and prints how their dumps differ. */
#include "command.h"
#include "compare_build.h"
#include "monkey/system.h"
#include "print.h"

#include "app/arguments.h"
#include "base/bits.h"
#include "debug/difference_print.h"
#include "io/number.h"
#include "replay/play.h"

#include <inttypes.h>
#include <string.h>

typedef struct comparison {
    coir_build_run run;
    const char *names[2];
    coir_build good, bad;
    bool separated; /* the call had a -- */
    int64_t frames; /* of the recording */
} comparison;

/* ---- The call ---- */

/* Returns the status for a wrong one, or 0. */
static int parse(comparison *job, int count, char **arguments)
{
    const char **wanted[] = {&job->run.recording, &job->names[0], &job->names[1]};
    int given = 0, i = 0;
    for (; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--timeout") == 0) {
            const char *value = i + 1 < count ? arguments[++i] : "";
            if (!coir_number_read(value, strlen(value), &job->run.patience) || job->run.patience <= 0) {
                return coir_wrong_call("--timeout takes a number of seconds above 0, not", value);
            }
        } else if (given == 3) {
            break;
        } else if (arguments[i][0] == '-') {
            return coir_wrong_call("compare has no flag", arguments[i]);
        } else {
            *wanted[given++] = arguments[i];
        }
    }
    job->separated = i < count && strcmp(arguments[i], "--") == 0;
    job->run.arguments = arguments + i;
    job->run.argument_count = count - i;
    return given == 3 ? 0 : coir_wrong_call("compare needs a recording and two builds: RECORDING GOOD BAD", NULL);
}

/* A recording's arguments come from a stranger, so they are only ever shown. */
static int read_recording(comparison *job)
{
    int status = job->run.argument_count == 0 ? coir_arguments_check_recording(job->run.recording) : 0;
    coir_replay *replay = status == 0 ? coir_replay_open(job->run.recording) : NULL;
    if (!replay) {
        return status != 0 ? status : COIR_STATUS_FAILURE;
    }

    /* A game takes -- for an argument, so it gets that only if it needs it. */
    coir_replay_info info = coir_replay_describe(replay);
    bool needed = info.argc > 1 && (job->run.argument_count == 1 || strcmp(info.argv[1], "--") == 0);
    if (job->separated && !needed) {
        job->run.arguments++;
        job->run.argument_count--;
    }
    job->frames = info.frames;
    coir_replay_close(replay);
    return 0;
}

/* ---- How a run ended ---- */

static bool goes_on(void)
{
    return !coir_monkey_interrupted() || coir_fail(COIR_ERROR_STATE, "the comparison was interrupted");
}

/* A replay that ends in any orderly way writes one more check after its last frame, or has quit or diverged in that. */
static bool broke_off(const comparison *job, const coir_build *build)
{
    return build->state == COIR_BUILD_HUNG ||
           (build->state == COIR_BUILD_ENDED && (coir_crash_name(build->status) || build->last.frame < job->frames));
}

static void print_ending(const comparison *job, coir_build *build)
{
    char when[64] = "before its first frame was over";
    if (build->steps > 0) {
        bool within = build->last.frame < job->frames;
        (void)snprintf(when, sizeof when, "%s frame %" PRId64, within ? "in" : "after", build->last.frame + within);
    }
    if (build->state == COIR_BUILD_HUNG) {
        printf("%s hangs %s: nothing came for %g s (see --timeout).\n", build->role, when, job->run.patience);
    } else if (coir_crash_name(build->status)) {
        printf("%s crashed %s, with %s.\n", build->role, when, coir_crash_name(build->status));
    } else {
        printf("%s ended %s, with the status %d.\n", build->role, when, build->status);
    }
    coir_build_print_output(build);
}

/* Unless the builds differ sooner, GOOD is then no guide to what was recorded. Returns whether it did. */
static bool print_divergence(comparison *job, int64_t until)
{
    int64_t frame = coir_build_divergence(&job->good);
    if (frame > 0 && frame <= until) {
        printf("GOOD itself diverges from the recording at frame %" PRId64 ".\n", frame);
    }
    return frame > 0 && frame <= until;
}

/* One build has no more checks, or neither has, and all before were equal. */
static int report_ending(comparison *job, bool good_goes_on, bool bad_goes_on)
{
    coir_build *good = &job->good, *bad = &job->bad;
    bool good_broke = !good_goes_on && (bad_goes_on || broke_off(job, good));
    bool bad_broke = !bad_goes_on && (good_goes_on || broke_off(job, bad));
    const coir_build *shorter = good_goes_on ? bad : good;
    bool diverged = print_divergence(job, good_broke || bad_broke ? shorter->last.frame + 1 : INT64_MAX);
    if (shorter->steps > 0) {
        printf(good_broke || bad_broke ? "The builds agree up to frame %" PRId64 ".\n"
                                       : "The builds agree in all %" PRId64 " frames.\n",
               shorter->last.frame);
    }
    if (good_broke) {
        print_ending(job, good);
    }
    if (bad_broke) {
        print_ending(job, bad);
    }

    /* It refused the recording or a flag, so nothing was compared. */
    bool refused = shorter->steps == 0 && shorter->state == COIR_BUILD_ENDED && !coir_crash_name(shorter->status);
    return refused ? COIR_STATUS_FAILURE : good_broke || bad_broke || diverged ? COIR_STATUS_DIVERGED : 0;
}

/* ---- A difference ---- */

/* Each draw adds COIR_GOLDEN_RATIO to the generator's state. Newton's method finds the factor that undoes that. */
static void print_random(uint64_t good, uint64_t bad)
{
    uint64_t inverse = COIR_GOLDEN_RATIO;
    for (int i = 0; i < 5; i++) {
        inverse *= 2 - COIR_GOLDEN_RATIO * inverse;
    }
    uint64_t more = (bad - good) * inverse, fewer = (good - bad) * inverse;
    if (more <= UINT32_MAX || fewer <= UINT32_MAX) {
        printf("The count of random numbers differs: BAD drew %" PRIu64 " %s than GOOD.\n", more < fewer ? more : fewer,
               more < fewer ? "more" : "fewer");
    } else {
        puts("The random numbers were seeded differently.");
    }
}

static bool run_to_dump(const comparison *job, coir_build *build, const coir_whole_check *expected, uint64_t steps)
{
    while (coir_build_next(build, &job->run)) {
    }
    if (!goes_on()) {
        return false;
    }
    if (build->steps < steps || build->last.nodes != expected->nodes) {
        printf("%s did not do the same when it was run again. It may read a clock, rand() or memory that it has not set.\n",
               build->role);
    }
    if (build->steps < steps) {
        print_ending(job, build);
    }
    return build->steps == steps;
}

static bool print_nodes(comparison *job, uint64_t steps)
{
    coir_whole_check good = job->good.last, bad = job->bad.last;
    if (!coir_build_start(&job->good, &job->run, steps) || !coir_build_start(&job->bad, &job->run, steps)) {
        return false;
    }
    if (!run_to_dump(job, &job->good, &good, steps) || !run_to_dump(job, &job->bad, &bad, steps)) {
        return goes_on();
    }
    uint64_t count = 0;
    if (!coir_difference_print(stdout, job->good.dump_path, job->bad.dump_path, &count)) {
        return false;
    }
    if (count == 0 && job->good.last.nodes != job->bad.last.nodes) {
        puts("No property differs, but the check does: bodies or worlds were made in another order, an image is another\n"
             "atlas's, or the builds have different versions of Coir.");
    }
    return true;
}

static int report_difference(comparison *job, int64_t frame)
{
    coir_whole_check good = job->good.last, bad = job->bad.last;
    print_divergence(job, frame);
    printf("The builds first differ at frame %" PRId64 " of %" PRId64 ".\n", frame, job->frames);
    if (good.random != bad.random) {
        print_random(good.random, bad.random);
    }
    if (good.own != bad.own) {
        puts("The game's own state differs: what it gives to coir_replay_add_state.");
    }
    if (good.nodes == bad.nodes) {
        puts("No node differs yet.");
    }
    return good.nodes == bad.nodes || print_nodes(job, job->good.steps) ? COIR_STATUS_DIVERGED : -1;
}

/* -1 for a failure that is still to be printed. */
static int compare(comparison *job)
{
    coir_build *good = &job->good, *bad = &job->bad;
    if (!coir_build_start(good, &job->run, 0) || !coir_build_start(bad, &job->run, 0)) {
        return -1;
    }
    for (;;) {
        int64_t before = good->last.frame;
        bool good_goes_on = coir_build_next(good, &job->run), bad_goes_on = coir_build_next(bad, &job->run);
        if (!goes_on()) {
            return -1;
        }
        if (!good_goes_on || !bad_goes_on) {
            return report_ending(job, good_goes_on, bad_goes_on);
        }

        /* A step of a stopped loop is no frame, and counts as part of the next. */
        if (good->last.nodes != bad->last.nodes || good->last.own != bad->last.own ||
            good->last.random != bad->last.random) {
            return report_difference(job, before + 1);
        }
    }
}

int coir_compare(int count, char **arguments)
{
    comparison job = {.run.patience = 30, .good.role = "GOOD", .bad.role = "BAD"};
    int status = parse(&job, count, arguments);
    if (status != 0) {
        return status;
    }
    status = read_recording(&job);
    if (status != 0) {
        coir_print_message(coir_error_cause());
        return status;
    }

    /* Otherwise Ctrl+C would leave the files, and a build that hangs. */
    coir_monkey_guard();
    char *folder = coir_temporary_create();
    bool opened =
        folder && coir_build_open(&job.good, job.names[0], folder) && coir_build_open(&job.bad, job.names[1], folder);
    status = opened ? compare(&job) : -1;
    if (status < 0) {
        coir_print_message(coir_error_cause());
    }
    coir_build_close(&job.good);
    coir_build_close(&job.bad);
    coir_temporary_remove(folder);
    return status < 0 ? COIR_STATUS_FAILURE : status;
}
