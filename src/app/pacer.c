#include "app/pacer.h"

#include <math.h>

#define LONGEST_STEP 0.25

/* In periods. Jitter alone, of up to a quarter period each way, never adds up to the first. */
#define MOST_DRIFT 0.6
#define MOST_CARRY 0.75

enum {
    SMOOTHING_FRAMES = 16,  /* about how many the measured period is an average of */
    FOLLOWING_FRAMES = 240, /* how long it is followed after the last sign of drift */
    MOST_OVERDUE_FRAMES = 2,
};

void coir_pacer_set_rate(coir_pacer *pacer, double period, bool sleeps)
{
    /* What was owed under a wrong guess of the period would look like drift under the right one. */
    pacer->carry = period == pacer->period ? pacer->carry : 0;
    pacer->period = period;
    pacer->sleeps = sleeps && period > 0;
    pacer->deadline = pacer->last;
    pacer->measured = period;
    pacer->drift = pacer->carry;
    pacer->following_frames = pacer->hasty_frames = pacer->overdue_frames = 0;
}

void coir_pacer_interrupt(coir_pacer *pacer)
{
    pacer->running = false;
}

/* Frames that keep drifting from the period have another, as on a display with a variable refresh rate. */
static void watch_drift(coir_pacer *pacer, double error)
{
    pacer->drift += error;
    if (fabs(pacer->drift) > MOST_DRIFT * pacer->period) {
        pacer->drift = 0;
        pacer->following_frames = FOLLOWING_FRAMES;
    } else if (pacer->following_frames > 0) {
        pacer->following_frames--;
    }
}

/* Takes the jitter out of a step. While the frames keep to the period the step is an exact multiple of it,
 * so that a fixed step stays in phase with them. */
static double smooth(coir_pacer *pacer, double elapsed)
{
    double periods = floor(elapsed / pacer->period + 0.5);
    if (periods < 1) {
        return elapsed;
    }
    pacer->measured += (elapsed / periods - pacer->measured) / SMOOTHING_FRAMES;

    bool follows = pacer->following_frames > 0;
    double expected = periods * (follows ? pacer->measured : pacer->period);
    if (fabs(elapsed - expected) > pacer->period / 4) {
        return elapsed;
    }
    watch_drift(pacer, elapsed - periods * pacer->period);

    double owed = pacer->carry + elapsed, most = MOST_CARRY * pacer->period;
    double step = follows ? expected + pacer->carry / SMOOTHING_FRAMES : expected;
    step = fmax(fmin(fmax(step, owed - most), owed + most), 0);
    pacer->carry = owed - step;
    return step;
}

double coir_pacer_begin(coir_pacer *pacer, double now)
{
    if (!pacer->running) {
        return 0;
    }

    /* A frame that woke about on time stands for its deadline, so a late wake-up does not show.
     * Frames that keep ending too late to sleep are slower than the deadlines, and stand for their own time. */
    bool on_time =
        pacer->sleeps && pacer->overdue_frames <= MOST_OVERDUE_FRAMES && now - pacer->deadline < pacer->period / 2;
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
    return fmin(smooth(pacer, elapsed), LONGEST_STEP);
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
    if (now < pacer->deadline) {
        pacer->overdue_frames = 0;
    } else if (pacer->overdue_frames <= MOST_OVERDUE_FRAMES) {
        pacer->overdue_frames++;
    }
    if (now - pacer->deadline > 4 * pacer->period) {
        pacer->deadline = now;
    }
    return pacer->deadline;
}
