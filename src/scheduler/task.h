/* The record of one task, and the table that holds a scheduler's records.
 *
 * Tasks refer to each other by index, and zero means none. Records live in pages that never
 * move, so a pointer to one survives whatever a callback starts. */
#pragma once

#include "base/handle.h"
#include "scheduler/engine.h"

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

/* Why a task is held. It mirrors its scope's bits, so that an advance never looks at a scope. */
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
    LOOK_AHEAD = 12, /* how many records ahead a walk over indices asks for */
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
    uint32_t position; /* where the wheel or the list of updates has it */
    uint16_t slot;     /* which part of the wheel */
    uint8_t kind, state, holds, late;
    bool delayed; /* the current wait is the timer's delay */
    bool silent;  /* its end calls nothing; here, so that a cancel waits for one line of the cache and not two */

    coir_tick_fn *fn;
    union {
        void *user;
        coir_alarm_listener *listener;
    };
    int64_t interval;
    union {
        int64_t wait;    /* the whole length of the current wait */
        uint64_t joined; /* the advance in which it became a zero-wait timer, or the last before */
    };
    union {
        uint32_t count; /* firings to come; zero for no end */
        uint32_t key;
    };

    uint32_t scope;
    uint32_t previous, next; /* in its scope, oldest first; `next` also links the vacant records */
    coir_call_fn *cleanup;
    const char *name;
} task_record;

typedef struct task_page {
    task_record records[TASKS_PER_PAGE];
    void *block; /* the allocation that the page is aligned within */
} task_page;

typedef struct task_table {
    task_page **pages;
    uint32_t page_count, page_capacity;
    uint32_t end;    /* indices from 1 to just below this have been used */
    uint32_t vacant; /* the first record to use again */
    uint64_t started;
    uint32_t linked[TASK_KINDS];   /* how many of each kind are in a scope */
    uint32_t unswept[SWEEP_BATCH]; /* cancelled, but still linked; see coir_task_cancel */
    uint32_t unswept_count;
} task_table;

static inline task_record *task_at(const task_table *tasks, uint32_t index)
{
    return &tasks->pages[index / TASKS_PER_PAGE]->records[index % TASKS_PER_PAGE];
}

/* Asks for both of a record's cache lines. */
static inline void task_prefetch(const task_table *tasks, uint32_t index)
{
    const task_record *task = task_at(tasks, index);
    prefetch(task);
    prefetch(&task->name);
}

/* The order of firing and of updating. */
static inline bool task_precedes(const task_record *a, const task_record *b)
{
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->order < b->order;
}

/* Sorts `indices` by task_precedes, in linear time if they are already in order or in reverse.
 * `spare` is scratch space of the same length. */
void coir_tasks_sort(const task_table *tasks, uint32_t *indices, uint32_t *spare, uint32_t count);
