/* The record of one task, and the table that holds a scheduler's records.
 *
 * Tasks refer to each other by index, and zero means none. Records live in pages that never
 * move, so a pointer to one survives whatever a callback starts. */
#pragma once

#include "base/handle.h"
#include "scheduler/engine.h"
#include "scheduler/polling.h"

#ifdef __GNUC__
#define prefetch(address) __builtin_prefetch(address, 1)
#define likely(condition) __builtin_expect(!!(condition), 1)
#else
#define prefetch(address) ((void)(address))
#define likely(condition) (condition)
#endif

typedef enum task_kind {
    TASK_UPDATE,
    TASK_DRIVER, /* the update that advances a child scheduler */
    TASK_TIMER,
    TASK_ALARM,
    TASK_KINDS,
} task_kind;

typedef enum task_state {
    TASK_IDLE,      /* an alarm that is not set, or a timer just taken from the wheel */
    TASK_WAITING,   /* in the wheel, unless it is held */
    TASK_ZERO_WAIT, /* in the list of zero-wait timers */
    TASK_UPDATING,  /* in the list of updates */
} task_state;

/* Why a task is held: paused by the game, or stopped by the engine.
 * It mirrors its scope's bits, so that an advance never looks at a scope. */
enum {
    HOLD_TASK_PAUSED = 1,
    HOLD_SCOPE_PAUSED = 2,
    HOLD_SCOPE_ENGINE = 4,
    HOLD_SCOPE_ENDING = 8,
};

enum {
    TASK_ENDED = 1 << 30, /* added to the generation, so that no handle matches it */
    TASKS_PER_PAGE = 256,
    TASK_ALIGNMENT = 32,
    SWEEP_BATCH = 64,
    LOOK_AHEAD = 12, /* how many records ahead a walk over indices prefetches */
};

/* 96 bytes on a 32-byte boundary: a record spans two cache lines and never three, and all that
 * the wheel needs to move it is in the first. */
typedef struct task_record {
    union {
        int64_t deadline; /* waiting */
        int64_t left;     /* waiting, and held */
        int64_t priority; /* an update's; sorting takes it for a deadline */
        struct {
            uint32_t before, after; /* neighbours among the zero-wait timers */
        };
    };
    uint64_t order; /* how many tasks were started before it */
    uint32_t generation;
    union {
        uint32_t position;        /* where the wheel or the list of updates has it */
        coir_stamp timer_held_at; /* a held timer is in neither */
    };
    coir_cursor cursor; /* what it has seen of the input */
    uint16_t slot;      /* which part of the wheel */
    uint8_t state;
    uint8_t holds : 4;
    uint8_t kind : 2;
    uint8_t delayed : 1; /* the current wait is the timer's delay */
    uint8_t silent : 1;  /* its end calls nothing; here, so that a cancel waits for one cache line and not two */

    coir_tick_fn *fn;
    union {
        void *user;
        coir_alarm_listener *listener;
    };
    union {
        int64_t interval;
        coir_stamp update_held_at;
    };
    union {
        int64_t wait;    /* the whole length of the current wait */
        uint64_t joined; /* the advance in which it became a zero-wait timer, or the last before */
    };
    union {
        uint32_t count; /* firings to come; zero for no end */
        uint32_t key;
    };

    uint32_t scope : 24; /* an index has no more bits */
    uint32_t late : 8;
    uint32_t previous, next; /* in its scope, oldest first; `next` also links the free records */
    coir_call_fn *cleanup;
    const char *name;
} task_record;

_Static_assert(sizeof(task_record) <= 96, "a task's record must fit in two cache lines");

typedef struct task_page {
    task_record records[TASKS_PER_PAGE];
    void *block; /* the allocation that the page is aligned within */
} task_page;

typedef struct task_table {
    task_page **pages;
    uint32_t page_count, page_capacity;
    uint32_t end;        /* indices from 1 to just below this have been used */
    uint32_t first_free; /* the first record to use again */
    uint64_t started;
    uint32_t linked[TASK_KINDS];   /* how many of each kind are in a scope */
    uint32_t unswept[SWEEP_BATCH]; /* cancelled, but still linked; see coir_task_cancel */
    uint32_t unswept_count;

    /* Only a director's root schedulers have these. The cursor hides input from all their tasks. */
    coir_polling *polling;
    coir_cursor cursor;
} task_table;

static inline task_record *task_at(const task_table *tasks, uint32_t index)
{
    return &tasks->pages[index / TASKS_PER_PAGE]->records[index % TASKS_PER_PAGE];
}

static inline void task_store_holds(task_record *task, unsigned holds)
{
    task->holds = holds & 0xFU;
}

/* Prefetches both of a record's cache lines. */
static inline void task_prefetch(const task_table *tasks, uint32_t index)
{
    const task_record *task = task_at(tasks, index);
    prefetch(task);
    prefetch(&task->name);
}

/* ---- polling.c ---- */

/* Null unless the scheduler is a director's, or is driven by one. */
coir_polling *coir_polling_of(const coir_scheduler *scheduler);

/* For a task that is out of the wheel. */
void coir_polling_task_held(const coir_polling *polling, task_record *task);
void coir_polling_task_resumed(coir_polling *polling, task_record *task);

/* A run of callbacks, which tells polling whose turn it is. */
typedef struct task_calls {
    coir_task_call call;
    coir_polling *polling;
    const coir_task_call *outer;
    coir_stamp now; /* no input is dispatched during an advance */
} task_calls;

static inline void task_calls_begin(task_calls *calls, const coir_scheduler *scheduler)
{
    *calls = (task_calls){.call = {.scheduler = scheduler}, .polling = coir_polling_of(scheduler)};
    if (calls->polling) {
        calls->outer = calls->polling->call;
        calls->now = calls->polling->now;
        calls->polling->call = &calls->call;
        calls->polling->advanced = true;
    }
}

/* Before each call of a timer. */
static inline void task_calls_timer(task_calls *calls, task_record *task)
{
    calls->call.is_timer = true;
    calls->call.cursor = task->cursor;
    task->cursor = calls->now;
}

static inline void task_calls_end(const task_calls *calls)
{
    if (calls->polling) {
        calls->polling->call = calls->outer;
    }
}

/* ---- due.c ---- */

/* The order of firing and of updating. */
static inline bool task_precedes(const task_record *a, const task_record *b)
{
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->order < b->order;
}

/* Sorts `indices` by task_precedes, in linear time if they are already in order or in reverse.
 * `spare` is scratch space of the same length. */
void coir_tasks_sort(const task_table *tasks, uint32_t *indices, uint32_t *spare, uint32_t count);
