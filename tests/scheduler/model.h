/* A model of the scheduler, written as simply as it can be: every question is answered by looking
 * at every task. Scopes and tasks are numbered in the order made, and times are in ticks. */
#pragma once

#include <coir/scheduler.h>

enum {
    MODEL_MOST = 1500
};

typedef enum model_kind {
    MODEL_UPDATE,
    MODEL_TIMER,
    MODEL_ALARM,
    MODEL_POST,
} model_kind;

typedef struct model_desc {
    model_kind kind;
    int scope, priority;
    int64_t delay, interval;
    uint32_t count;
    coir_late late;
} model_desc;

/* The test defines these two. Posts and alarms are called with zero. */
void model_on_call(int task, int64_t received);
void model_on_cleanup(int task);

void model_create(void);
void model_destroy(void);
bool model_advance(int64_t step);
int64_t model_now(void);

/* The caller numbers what it makes, counting up from zero. */
bool model_scope_create(int scope);
bool model_start(int task, model_desc desc);

bool model_scope_destroy(int scope);
bool model_scope_cancel_all(int scope);
bool model_scope_set_paused(int scope, bool paused);
void model_scope_set_held(int scope, bool held);

bool model_alive(int task);
bool model_cancel(int task);
bool model_set_paused(int task, bool paused);
bool model_set_interval(int task, int64_t interval);
void model_alarm_set(int task, int64_t ticks);
int64_t model_remaining(int task);
