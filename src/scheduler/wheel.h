/* A hierarchical timing wheel, which holds every timer that is waiting and not held.
 *
 * A slot of level 0 is one granule wide, and each level's are 128 times as wide as the last's.
 * A level has 256 slots: enough to cover the slot above that the cursor is in, and the next. So
 * that next slot can be emptied into the levels below a little in each advance, and no frame has
 * to move a whole slot at once.
 *
 * A slot is a stack of task indices, in linked chunks of a cache line each. Unlike a list through
 * the records, this tells the processor which records it will need before it has to wait for
 * one. Room for the worst case is reserved as the task table grows, so nothing here can fail. */
#pragma once

#include "scheduler/due.h"

enum {
    LEVEL_BITS = 7,
    LEVEL_SLOTS = 2 << LEVEL_BITS,
    LEVEL_COUNT = 7,
    SLOT_COUNT = LEVEL_COUNT * LEVEL_SLOTS,
    CHUNK_CELLS = 16, /* the first links to the chunk below, and the others hold indices */
};

/* The wheel reaches twice as far as this, which is over 12,000 years. */
#define WHEEL_LONGEST_WAIT ((int64_t)1 << (GRANULE_BITS + LEVEL_COUNT * LEVEL_BITS - 1))

typedef struct wheel_slot {
    uint32_t end; /* the cell after its top one; zero when it is empty */
    uint32_t count;
} wheel_slot;

typedef struct timer_wheel {
    int64_t cursor; /* the current granule; whatever is due in it or before is in `due` */
    due_queue due;
    uint32_t *cells;
    uint32_t cell_end;   /* cells from here on have never been used */
    uint32_t free_chunk; /* one more than the first cell of a chunk to use again, or zero */
    uint32_t capacity;   /* in tasks */
    bool interrupted;    /* none can be taken, because the time to run them up to has changed */
    uint64_t occupied[SLOT_COUNT / 64];
    wheel_slot slots[SLOT_COUNT];
} timer_wheel;

bool coir_wheel_reserve(timer_wheel *wheel, uint32_t task_count);
void coir_wheel_free(timer_wheel *wheel);

/* Refills an empty `due` from the next granule that has timers, if that starts by `time`. */
bool coir_wheel_turn(timer_wheel *wheel, const task_table *tasks, int64_t time);

/* Does the share of cascading that falls to an advance of `step`, which has just reached `now`. */
void coir_wheel_prepare(timer_wheel *wheel, const task_table *tasks, int64_t now, int64_t step);

static inline uint32_t wheel_take_chunk(timer_wheel *wheel)
{
    if (wheel->free_chunk) {
        uint32_t chunk = wheel->free_chunk - 1;
        wheel->free_chunk = wheel->cells[chunk];
        return chunk;
    }
    wheel->cell_end += CHUNK_CELLS;
    return wheel->cell_end - CHUNK_CELLS;
}

/* Puts a task in the lowest level that reaches its deadline. */
static inline void wheel_place(timer_wheel *wheel, uint32_t index, task_record *task)
{
    int64_t target = task->deadline >> GRANULE_BITS;
    uint32_t number = 0;
    for (int64_t cursor = wheel->cursor >> LEVEL_BITS; (target >> LEVEL_BITS) - cursor > 1; cursor >>= LEVEL_BITS) {
        target >>= LEVEL_BITS;
        number += LEVEL_SLOTS;
    }
    number += (uint32_t)target % LEVEL_SLOTS;

    wheel_slot *slot = &wheel->slots[number];
    uint32_t cell = slot->end;
    if (cell % CHUNK_CELLS == 0) {
        cell = wheel_take_chunk(wheel);
        wheel->cells[cell++] = slot->end;
        wheel->occupied[number / 64] |= (uint64_t)1 << number % 64;
    }
    wheel->cells[cell] = index;
    slot->end = cell + 1;
    slot->count++;
    task->slot = (uint16_t)number;
    task->position = cell;
}

/* Takes the top index from a slot that is not empty. */
static inline uint32_t wheel_pop(timer_wheel *wheel, uint32_t number)
{
    wheel_slot *slot = &wheel->slots[number];
    uint32_t index = wheel->cells[--slot->end];
    slot->count--;
    if (slot->end % CHUNK_CELLS == 1) {
        uint32_t chunk = slot->end - 1;
        slot->end = wheel->cells[chunk];
        wheel->cells[chunk] = wheel->free_chunk;
        wheel->free_chunk = chunk + 1;
        if (slot->count == 0) {
            wheel->occupied[number / 64] &= ~((uint64_t)1 << number % 64);
        }
    }
    return index;
}

static inline void wheel_add(timer_wheel *wheel, const task_table *tasks, uint32_t index, task_record *task)
{
    if (task->deadline >> GRANULE_BITS <= wheel->cursor) {
        coir_due_add(&wheel->due, tasks, index);
    } else {
        wheel_place(wheel, index, task);
    }
}

static inline void wheel_remove(timer_wheel *wheel, const task_table *tasks, const task_record *task)
{
    if (task->slot >= SLOT_RUN) {
        coir_due_remove(&wheel->due, tasks, task);
        return;
    }

    /* The slot's top fills the gap. That takes only stores, which the processor need not wait for. */
    uint32_t top = wheel_pop(wheel, task->slot);
    wheel->cells[task->position] = top;
    task_at(tasks, top)->position = task->position;
}

/* The first timer that is due by `time`, or zero. */
static inline uint32_t wheel_first_due(timer_wheel *wheel, const task_table *tasks, int64_t time)
{
    uint32_t index = due_first(&wheel->due, tasks);
    if (!index) {
        if (!coir_wheel_turn(wheel, tasks, time)) {
            return 0;
        }
        index = wheel->due.run[0];
    }
    return task_at(tasks, index)->deadline <= time ? index : 0;
}

/* The same, and removes it. */
static inline uint32_t wheel_take_due(timer_wheel *wheel, const task_table *tasks, int64_t time)
{
    uint32_t index = wheel->interrupted ? 0 : wheel_first_due(wheel, tasks, time);
    if (index) {
        due_remove_first(&wheel->due, tasks, task_at(tasks, index));
    }
    return index;
}
