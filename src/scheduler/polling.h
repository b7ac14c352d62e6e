/* Which presses and releases the running task has not seen yet.
 *
 * The scheduler knows nothing of input but a counter. Each press or release is numbered by it: that is
 * its stamp. A task has a cursor, which is the counter at its previous call, and sees the later stamps.
 *
 * What happens while a task is held is not for it. If it had stamps still to see from before the hold,
 * its cursor names a gap instead. Tasks that were held together share one, so a task needs no more than
 * its four bytes, and a hold allocates nothing. */
#pragma once

#include <coir/scheduler.h>

typedef uint32_t coir_stamp;
typedef uint32_t coir_cursor;

enum {
    /* A cursor whose gap has been overwritten loses the stamps from before its hold. */
    COIR_MAX_GAPS = 256
};

typedef struct coir_gap {
    coir_stamp first, last; /* these and those between are hidden */
    coir_cursor earlier;    /* for the stamps before them */
} coir_gap;

/* The callback that a scheduler is making. */
typedef struct coir_task_call {
    const coir_scheduler *scheduler;
    bool is_timer;
    coir_cursor cursor; /* a timer's, as it was before this call */
} coir_task_call;

/* Shared by the schedulers of one director. It starts as all zeros. */
typedef struct coir_polling {
    /* It is odd while a press or a release is being dispatched, and is then that one's stamp. So a
     * pause that its listeners begin or end includes it. */
    coir_stamp now;
    coir_stamp frame_start; /* anything but a timer sees only the stamps after this */
    bool advanced;          /* set by each advance */

    const coir_task_call *call; /* null if no scheduler is making one */
    coir_gap gaps[COIR_MAX_GAPS];
    uint32_t gap_count;     /* ever made; they are in a ring buffer */
    coir_stamp overwritten; /* the end of the latest gap that has been overwritten */
} coir_polling;

/* In the order that a search from the newest stamp meets them. */
typedef enum coir_sighting {
    COIR_STAMP_NEW,
    COIR_STAMP_HIDDEN, /* it is in a gap, and an older one may still be new */
    COIR_STAMP_OLD,
} coir_sighting;

static inline coir_sighting coir_sighting_of_both(coir_sighting a, coir_sighting b)
{
    return a > b ? a : b;
}

/* For a root scheduler and all its descendants. `polling` must outlast it. */
void coir_scheduler_set_polling(coir_scheduler *root, coir_polling *polling);

/* Hides the stamps from `first` until now from all the tasks of a root and its descendants. */
void coir_scheduler_hide_stamps(coir_scheduler *root, coir_stamp first);

/* The cursor that also hides the stamps from `first` until now. */
coir_cursor coir_cursor_hide(coir_polling *polling, coir_cursor cursor, coir_stamp first);
coir_sighting coir_cursor_sighting(const coir_polling *polling, coir_cursor cursor, coir_stamp stamp);

/* For whatever callback is running now, or for the host's own code. */
coir_sighting coir_polling_sighting(const coir_polling *polling, coir_stamp stamp);

/* The stamp after which this frame began or, if that is earlier, the running timer's wait. */
coir_stamp coir_polling_start(const coir_polling *polling);

/* The `dt` that the running update or timer was given. In any other callback, or in the host's own code, it is `otherwise`. */
float coir_polling_dt(const coir_polling *polling, float otherwise);
