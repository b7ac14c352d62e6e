/* Ties the frames' clock to the mix's, for sounds that start at a time.
 *
 * A moment of frame time is heard at that time plus an offset. While the offset stands still, such
 * sounds are spaced exactly. It must be large enough that one from the very start of a frame is
 * still ahead of the mixer when the frame ends; what it has beyond that is its slack. The clocks
 * drift, so the slack is watched, and the offset eased only when that leaves a wide band. All
 * times are in seconds. */
#pragma once

#include <stdbool.h>

typedef struct coir_beat {
    double offset;
    double slew; /* how fast the offset is moving */
    bool tied;
    int lost_frames; /* in a row, that ended with the mixer past even their end */

    /* The greatest offset that any frame has needed, in this window of a second and in the last. */
    double need, last_need;
    double window_began, mixed_then;
    bool in_window, after_window;

    double fresh_offset; /* what to choose if the clocks were tied now */
} coir_beat;

/* After each frame, which ran from `began` to `ended`, with how much has been mixed. Returns
 * whether the offset has jumped, which leaves what is already playing out of step. */
bool coir_beat_watch(coir_beat *beat, double began, double ended, double mixed);

/* The offset for the frame that was last watched. */
double coir_beat_offset(coir_beat *beat);
