#include "scheduler/polling.h"

#include "scheduler/internal.h"

/* A cursor with this bit is the number of a gap. That leaves stamps for a billion presses and releases. */
#define GAP_BIT 0x80000000U

void coir_scheduler_set_polling(coir_scheduler *root, coir_polling *polling)
{
    root->tasks.polling = polling;
}

coir_polling *coir_polling_of(const coir_scheduler *scheduler)
{
    return (scheduler->ancestors > 0 ? coir_scheduler_root(scheduler) : scheduler)->tasks.polling;
}

/* ---- Cursors ---- */

/* Null if it has been overwritten. */
static const coir_gap *gap_of(const coir_polling *polling, coir_cursor cursor)
{
    uint32_t number = cursor & ~GAP_BIT;
    return polling->gap_count - number <= COIR_MAX_GAPS ? &polling->gaps[number % COIR_MAX_GAPS] : NULL;
}

coir_cursor coir_cursor_hide(coir_polling *polling, coir_cursor cursor, coir_stamp first)
{
    if (!(cursor & GAP_BIT) && cursor + 1 >= first) {
        return polling->now;
    }

    uint32_t recent = 0;
    for (; recent < polling->gap_count && recent < COIR_MAX_GAPS; recent++) {
        uint32_t number = polling->gap_count - 1 - recent;
        const coir_gap *gap = &polling->gaps[number % COIR_MAX_GAPS];
        if (gap->last != polling->now) {
            break;
        }
        if (gap->first == first && gap->earlier == cursor) {
            return GAP_BIT | number;
        }
    }
    if (recent == COIR_MAX_GAPS) {
        return polling->now;
    }

    coir_gap *gap = &polling->gaps[polling->gap_count % COIR_MAX_GAPS];
    polling->overwritten = gap->last;
    *gap = (coir_gap){first, polling->now, cursor};
    return GAP_BIT | polling->gap_count++;
}

coir_sighting coir_cursor_sighting(const coir_polling *polling, coir_cursor cursor, coir_stamp stamp)
{
    while (cursor & GAP_BIT) {
        const coir_gap *gap = gap_of(polling, cursor);
        if (gap && stamp >= gap->first) {
            return stamp > gap->last ? COIR_STAMP_NEW : COIR_STAMP_HIDDEN;
        }
        cursor = gap ? gap->earlier : polling->overwritten;
    }
    return stamp > cursor ? COIR_STAMP_NEW : COIR_STAMP_OLD;
}

/* ---- Holds ---- */

void coir_scheduler_hide_stamps(coir_scheduler *root, coir_stamp first)
{
    root->tasks.cursor = coir_cursor_hide(root->tasks.polling, root->tasks.cursor, first);
}

static coir_stamp *held_at(task_record *task)
{
    return task->kind == TASK_TIMER ? &task->timer_held_at : &task->update_held_at;
}

void coir_polling_task_held(const coir_polling *polling, task_record *task)
{
    if (task->kind != TASK_ALARM) {
        *held_at(task) = polling->now;
    }
}

void coir_polling_task_resumed(coir_polling *polling, task_record *task)
{
    /* A node that changes parent is held for a moment, in which it misses nothing. */
    if (task->kind == TASK_ALARM || *held_at(task) == polling->now) {
        return;
    }
    task->cursor = task->kind == TASK_UPDATE ? polling->now : coir_cursor_hide(polling, task->cursor, *held_at(task));
}

/* ---- The running callback ---- */

/* A scheduler's tasks miss what its driver does, and those of its ancestors. */
static coir_sighting scheduler_sighting(const coir_polling *polling, const coir_scheduler *scheduler, coir_stamp stamp)
{
    coir_sighting sighting = COIR_STAMP_NEW;
    for (task_ref driver = task_find(scheduler->driver); driver.scheduler; driver = task_find(scheduler->driver)) {
        sighting = coir_sighting_of_both(sighting, coir_cursor_sighting(polling, driver.task->cursor, stamp));
        scheduler = driver.scheduler;
    }
    return coir_sighting_of_both(sighting, coir_cursor_sighting(polling, scheduler->tasks.cursor, stamp));
}

static const task_record *running_update(const coir_scheduler *scheduler)
{
    const task_record *task = scheduler->running ? task_at(&scheduler->tasks, scheduler->running) : NULL;
    return task && task->kind == TASK_UPDATE ? task : NULL;
}

float coir_polling_dt(const coir_polling *polling, float otherwise)
{
    const coir_task_call *call = polling->call;
    if (!call || !(call->is_timer || running_update(call->scheduler))) {
        return otherwise;
    }
    return (float)ticks_to_seconds(call->is_timer ? call->scheduler->timer_step : call->scheduler->step);
}

/* An update's cursor stays where it started or resumed, so that running it need not touch its record. */
static coir_cursor running_cursor(const coir_task_call *call)
{
    if (call->is_timer) {
        return call->cursor;
    }
    const task_record *task = running_update(call->scheduler);
    return task ? task->cursor : 0;
}

coir_sighting coir_polling_sighting(const coir_polling *polling, coir_stamp stamp)
{
    const coir_task_call *call = polling->call;
    if (!(call && call->is_timer) && stamp <= polling->frame_start) {
        return COIR_STAMP_OLD;
    }
    coir_sighting own = call ? coir_cursor_sighting(polling, running_cursor(call), stamp) : COIR_STAMP_NEW;
    return call && own == COIR_STAMP_NEW ? scheduler_sighting(polling, call->scheduler, stamp) : own;
}

coir_stamp coir_polling_start(const coir_polling *polling)
{
    coir_cursor cursor = polling->call && polling->call->is_timer ? polling->call->cursor : polling->frame_start;
    if (cursor & GAP_BIT) {
        const coir_gap *gap = gap_of(polling, cursor);
        cursor = gap ? gap->last : polling->overwritten;
    }
    return cursor < polling->frame_start ? cursor : polling->frame_start;
}
