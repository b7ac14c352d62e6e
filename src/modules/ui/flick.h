/* The speed of a drag as it ends.
 *
 * It is measured by the events' own times. If they have none, all that is known of a move is the frame that it came in.
 * Timing moves by their frames would make a flick's strength depend on the frame rate. But a device reports evenly, so
 * this then works out the time from one move to the next, and measures the speed by counting moves. */
#pragma once

#include <coir/math.h>

#include <stdbool.h>
#include <stdint.h>

enum {
    COIR_FLICK_MOVES = 64,
    COIR_FLICK_FRAMES = 32,
};

/* A frame in which moves came. */
typedef struct coir_flick_frame {
    double begin, end;    /* in seconds */
    uint32_t first, last; /* the numbers of its moves */
} coir_flick_frame;

/* Zero is a drag that has just begun. The arrays are ring buffers of the latest entries. */
typedef struct coir_flick {
    coir_vec2 moves[COIR_FLICK_MOVES];
    double times[COIR_FLICK_MOVES]; /* of the moves' events */
    double pressed_at, released_at; /* the same for the down and the up */
    coir_flick_frame frames[COIR_FLICK_FRAMES];
    uint32_t move_count, frame_count;
    uint32_t moves_in_frames; /* the rest came in this frame */
    double frame_begin, now;  /* of the last frame that has ended */
} coir_flick;

void coir_flick_add(coir_flick *flick, coir_vec2 moved, double time);
void coir_flick_end_frame(coir_flick *flick, float dt);

/* In points a second, for a drag that was released in the frame that has just ended. */
coir_vec2 coir_flick_velocity(const coir_flick *flick);
