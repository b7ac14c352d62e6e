#include "audio/beat.h"

#include <math.h>

#define COVERED_FRAME (1.0 / 30) /* frames this long are allowed for before any has been seen */
#define SLACK 0.04
#define LEAST_SLACK 0.01
#define MOST_SLACK 0.08
#define HOPELESS_SLACK 0.16 /* too much to ease away */
#define EASING_SECONDS 4
#define FASTEST_SLEW 0.002 /* which bends a pitch by 3.5 cents */

/* One slow frame must not move the beat for good, so it takes two spells that agree. */
static void adjust_slew(coir_beat *beat)
{
    double slack_at_best = beat->offset - fmin(beat->need, beat->last_need);
    double slack_at_worst = beat->offset - fmax(beat->need, beat->last_need);
    beat->slew = 0;
    if (slack_at_best < 0) {
        beat->offset += SLACK - slack_at_best;
    } else if (slack_at_best < LEAST_SLACK) {
        beat->slew = fmin((LEAST_SLACK - slack_at_best) / EASING_SECONDS, FASTEST_SLEW);
    } else if (slack_at_worst > HOPELESS_SLACK) {
        beat->offset += SLACK - slack_at_worst;
    } else if (slack_at_worst > MOST_SLACK) {
        beat->slew = -fmin((slack_at_worst - MOST_SLACK) / EASING_SECONDS, FASTEST_SLEW);
    }
}

static void end_spell(coir_beat *beat, double mixed)
{
    /* A mixer that stood still says nothing about its clock. */
    bool telling = mixed > beat->mixed_then;
    if (telling && beat->after_window) {
        adjust_slew(beat);
    }
    beat->last_need = beat->need;
    beat->after_window = telling;
    beat->in_window = false;
}

bool coir_beat_watch(coir_beat *beat, double began, double ended, double mixed)
{
    double need = mixed - began, lag = mixed - ended;
    beat->fresh_offset = fmax(need, lag + COVERED_FRAME) + SLACK;
    if (!beat->tied) {
        return false;
    }

    /* After a stall the next frame makes up the time, unless it was too long to be counted. */
    beat->lost_frames = lag > beat->offset ? beat->lost_frames + 1 : 0;
    if (beat->lost_frames == 3) {
        *beat = (coir_beat){.fresh_offset = beat->fresh_offset};
        return true;
    }

    beat->offset += beat->slew * (ended - began);
    if (!beat->in_window) {
        beat->in_window = true;
        beat->window_began = ended;
        beat->mixed_then = mixed;
        beat->need = need;
    }
    beat->need = fmax(beat->need, need);
    double eased = beat->offset;
    if (ended - beat->window_began >= 1) {
        end_spell(beat, mixed);
    }
    return beat->offset != eased;
}

double coir_beat_offset(coir_beat *beat)
{
    if (!beat->tied) {
        beat->tied = true;
        beat->offset = beat->fresh_offset;
    }
    return beat->offset;
}
