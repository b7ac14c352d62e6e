/* Turns the times at which frames happen into steps, and says when the next frame is due.
 * It reads no clock itself. All times are in seconds. */
#pragma once

#include <stdbool.h>

typedef struct coir_pacer {
    double period; /* 0 for no limit */
    bool sleeps;   /* false while vsync does the waiting */

    bool running;
    double last;        /* the time that the last frame stood for */
    double deadline;    /* of the next */
    int hasty_frames;   /* in a row, that came far too soon */
    int overdue_frames; /* in a row, that ended after the next was due */

    double carry;         /* what smoothing has left out of the steps so far */
    double measured;      /* the period that recent frames really had */
    double drift;         /* how far the frames have moved from multiples of `period` */
    int following_frames; /* how many more steps use `measured` in place of `period` */
} coir_pacer;

void coir_pacer_set_rate(coir_pacer *pacer, double period, bool sleeps);

/* The time from now until the next frame is not counted, and that frame's step is zero. */
void coir_pacer_interrupt(coir_pacer *pacer);

/* The step for a frame that begins `now`. */
double coir_pacer_begin(coir_pacer *pacer, double now);

/* The time to sleep until, after a frame that has ended `now`. It may have passed. */
double coir_pacer_end(coir_pacer *pacer, double now);
