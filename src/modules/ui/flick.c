#include "modules/ui/flick.h"

#include <math.h>

#define SPEED_WINDOW 0.06    /* the seconds at the end of a drag over which its speed is measured */
#define PERIOD_WINDOW 0.15   /* the same for the time between its moves */
#define STOP_SECONDS 0.055   /* seconds without a move after which a pointer has stopped */
#define BATCH_SECONDS 2.5e-4 /* moves that are closer than this were timed when they were read, and not by the device */

void coir_flick_add(coir_flick *flick, coir_vec2 moved, double time)
{
    flick->times[flick->move_count % COIR_FLICK_MOVES] = time;
    flick->moves[flick->move_count++ % COIR_FLICK_MOVES] = moved;
}

void coir_flick_end_frame(coir_flick *flick, float dt)
{
    /* The moves of a frame that takes no time count as the next frame's. */
    if (dt <= 0) {
        return;
    }
    flick->frame_begin = flick->now;
    flick->now += (double)dt;
    if (flick->move_count != flick->moves_in_frames) {
        flick->frames[flick->frame_count++ % COIR_FLICK_FRAMES] =
            (coir_flick_frame){flick->frame_begin, flick->now, flick->moves_in_frames, flick->move_count - 1};
        flick->moves_in_frames = flick->move_count;
    }
}

/* Zero is the latest. */
static const coir_flick_frame *frame_at(const coir_flick *flick, uint32_t age)
{
    return &flick->frames[(flick->frame_count - 1 - age) % COIR_FLICK_FRAMES];
}

/* Whether the pointer stopped between a frame and a later one. In the very next, however long, it cannot be known to. */
static bool stopped_between(const coir_flick_frame *frame, double begin, double end)
{
    return begin > frame->end && (begin + end) / 2 - (frame->begin + frame->end) / 2 > STOP_SECONDS;
}

/* How many of the latest frames belong to the last part of the drag. */
static uint32_t count_recent(const coir_flick *flick)
{
    uint32_t count = 1;
    for (; count < flick->frame_count && count < COIR_FLICK_FRAMES; count++) {
        const coir_flick_frame *frame = frame_at(flick, count), *next = frame_at(flick, count - 1);
        if (stopped_between(frame, next->begin, next->end) || frame_at(flick, 0)->begin - frame->end > PERIOD_WINDOW) {
            break;
        }
    }
    return count;
}

/* The time between moves. Any two frames give it bounds, and those far apart give the closest. */
static double find_period(const coir_flick *flick, uint32_t count)
{
    double least = 0, most = INFINITY;
    for (uint32_t old = count > 2 ? count - 2 : 0; old < count; old++) {
        for (uint32_t recent = 0; recent < 2 && recent <= old; recent++) {
            const coir_flick_frame *a = frame_at(flick, old), *b = frame_at(flick, recent);
            if (b->last != a->first) {
                most = fmin(most, (b->end - a->begin) / (b->last - a->first));
            }
            if (a != b) {
                least = fmax(least, (b->begin - a->end) / (b->first - a->last));
            }
        }
    }

    /* Frames side by side give no lower bound, so assume that the one with more moves had no room for one more move. */
    const coir_flick_frame *first = frame_at(flick, count - 1), *last = frame_at(flick, 0);
    if (least == 0) {
        least = fmin((first->end - first->begin) / (first->last - first->first + 2),
                     (last->end - last->begin) / (last->last - last->first + 2));
    }
    return isfinite(most) ? (least + most) / 2 : last->end - last->begin;
}

static coir_vec2 velocity_by_counting(const coir_flick *flick)
{
    /* A drag that began and ended in one frame took no time that can be measured. */
    if (flick->frame_count == 0 || flick->frame_begin == 0 ||
        stopped_between(frame_at(flick, 0), flick->frame_begin, flick->now)) {
        return (coir_vec2){0};
    }
    uint32_t count = count_recent(flick), last = frame_at(flick, 0)->last;
    double period = find_period(flick, count);

    /* The first move includes the distance that the pointer moved before the drag was detected, so it counts only if it
     * is alone. */
    double known = fmin(last - frame_at(flick, count - 1)->first, COIR_FLICK_MOVES);
    double moves = fmax(fmin(SPEED_WINDOW / period, known), 1), x = 0, y = 0;
    for (uint32_t i = 0; i < moves; i++) {
        coir_vec2 moved = flick->moves[(last - i) % COIR_FLICK_MOVES];
        x += (double)moved.x * fmin(moves - i, 1);
        y += (double)moved.y * fmin(moves - i, 1);
    }
    double seconds = fmax(moves * period, 1e-3);
    return (coir_vec2){(float)(x / seconds), (float)(y / seconds)};
}

/* Returns false if the events' times cannot be used. */
static bool velocity_by_times(const coir_flick *flick, coir_vec2 *velocity)
{
    uint32_t last = flick->move_count - 1, count = 0, batched = 0;
    double end = flick->times[last % COIR_FLICK_MOVES], seconds = 0, x = 0, y = 0;
    if (flick->move_count == 0 || end == 0 || flick->released_at < end) {
        return false;
    }
    for (; count <= last && count < COIR_FLICK_MOVES - 1 && seconds < SPEED_WINDOW; count++) {
        uint32_t move = last - count;
        double from = move > 0 ? flick->times[(move - 1) % COIR_FLICK_MOVES] : flick->pressed_at;
        double took = flick->times[move % COIR_FLICK_MOVES] - from;
        if (from == 0 || took < 0) {
            return false;
        }

        /* The first move, and one after a stop, include time in which the pointer rested. They count only if alone. */
        if (count > 0 && (move == 0 || took > STOP_SECONDS)) {
            break;
        }
        double share = seconds + took > SPEED_WINDOW ? (SPEED_WINDOW - seconds) / took : 1;
        x += (double)flick->moves[move % COIR_FLICK_MOVES].x * share;
        y += (double)flick->moves[move % COIR_FLICK_MOVES].y * share;
        seconds = fmin(seconds + took, SPEED_WINDOW);
        batched += took < BATCH_SECONDS;
    }
    if (3 * batched > count) {
        return false;
    }
    bool stopped = flick->released_at - end > STOP_SECONDS;
    *velocity = stopped ? (coir_vec2){0} : (coir_vec2){(float)(x / seconds), (float)(y / seconds)};
    return true;
}

coir_vec2 coir_flick_velocity(const coir_flick *flick)
{
    coir_vec2 velocity;
    return velocity_by_times(flick, &velocity) ? velocity : velocity_by_counting(flick);
}
