#include "app/pacer.h"

#include <math.h>

#define LONGEST_STEP 0.25

void coir_pacer_set_rate(coir_pacer *pacer, double period, bool sleeps)
{
    pacer->period = period;
    pacer->sleeps = sleeps && period > 0;
    pacer->deadline = pacer->last;
    pacer->hasty_frames = 0;
}

void coir_pacer_interrupt(coir_pacer *pacer)
{
    pacer->running = false;
}

/* The error is paid back only in whole periods, so a fixed step stays in phase with the frames. */
static double snap(coir_pacer *pacer, double elapsed)
{
    double periods = floor(elapsed / pacer->period + 0.5);
    double error = elapsed - periods * pacer->period;
    if (periods < 1 || fabs(error) > pacer->period / 4) {
        return elapsed;
    }
    double owed = fmax(trunc((pacer->carry + error) / pacer->period), -periods);
    pacer->carry += error - owed * pacer->period;
    return (periods + owed) * pacer->period;
}

double coir_pacer_begin(coir_pacer *pacer, double now)
{
    if (!pacer->running) {
        return 0;
    }

    /* A frame that woke about on time stands for its deadline, so a late wake-up does not show. */
    bool on_time = pacer->sleeps && now - pacer->deadline < pacer->period / 2;
    double time = fmax(on_time ? pacer->deadline : now, pacer->last);
    double elapsed = time - pacer->last;
    pacer->last = time;
    if (pacer->period == 0 || elapsed >= LONGEST_STEP) {
        return fmin(elapsed, LONGEST_STEP);
    }

    /* Some drivers accept vsync and then never wait, and a covered window may not either. */
    pacer->hasty_frames = elapsed < pacer->period / 2 ? pacer->hasty_frames + 1 : 0;
    if (!pacer->sleeps && pacer->hasty_frames >= 8) {
        coir_pacer_set_rate(pacer, pacer->period, true);
    }
    return fmin(snap(pacer, elapsed), LONGEST_STEP);
}

double coir_pacer_end(coir_pacer *pacer, double now)
{
    /* A first frame loads and compiles, so time starts when it has ended. */
    if (!pacer->running) {
        pacer->running = true;
        pacer->last = pacer->deadline = now;
    }
    if (!pacer->sleeps) {
        return now;
    }

    /* A short stall is made up for. After a long one, hurrying would only be seen. */
    pacer->deadline += pacer->period;
    if (now - pacer->deadline > 4 * pacer->period) {
        pacer->deadline = now;
    }
    return pacer->deadline;
}
