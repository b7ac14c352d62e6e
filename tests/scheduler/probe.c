#include "probe.h"

coir_scheduler *scheduler;
coir_scope scope;

static char journal[256];
static size_t journal_length;
static bool muted;

void journal_write(char letter)
{
    if (letter && journal_length + 1 < sizeof journal) {
        journal[journal_length++] = letter;
    }
}

const char *journal_take(void)
{
    journal[journal_length] = '\0';
    journal_length = 0;
    return journal;
}

void probe_tick(void *user, float dt)
{
    probe *self = user;
    self->calls++;
    self->dt = dt;
    self->now = scheduler ? coir_scheduler_now(scheduler) : 0;
    journal_write(self->letter);
    if (self->on_call) {
        self->on_call(self);
    }
}

void probe_call(void *user)
{
    probe_tick(user, 0);
}

void probe_cleanup(void *user)
{
    probe *self = user;
    if (muted) {
        return;
    }
    if (self->letter) {
        journal_write((char)(self->letter - 'a' + 'A'));
    }
    if (self->on_cleanup) {
        self->on_cleanup(self);
    }
}

void start_update(probe *self, int priority)
{
    coir_update_desc desc = {.fn = probe_tick, .user = self, .priority = priority, .cleanup = probe_cleanup};
    self->task = coir_update_start(scope, &desc);
    assert_true(self->task.id);
}

void start_timer(probe *self, coir_timer_desc desc)
{
    desc.fn = probe_tick;
    desc.user = self;
    desc.cleanup = probe_cleanup;
    self->task = coir_timer_start(scope, &desc);
    assert_true(self->task.id);
}

void start_post(probe *self)
{
    assert_true(coir_scope_post(scope, probe_call, self, probe_cleanup));
}

void cancel_self(probe *self)
{
    assert_true(coir_task_cancel(self->task));
    journal_write('.');
}

void cancel_other(probe *self)
{
    cancel_self(self->other);
}

void destroy_scope(probe *self)
{
    (void)self;
    assert_true(coir_scope_destroy(scope));
    journal_write('.');
}

void destroy_scheduler(probe *self)
{
    (void)self;
    coir_scheduler_destroy(scheduler);
    scheduler = NULL;
    journal_write('.');
}

int probe_set_up(void **state)
{
    (void)state;
    support_install();
    coir_error_clear();
    journal_take();
    muted = false;
    scheduler = coir_scheduler_create();
    scope = coir_scope_create(scheduler);
    return scope.id == 0;
}

int probe_tear_down(void **state)
{
    (void)state;
    muted = true;
    coir_scheduler_destroy(scheduler);
    return allocations_live() != 0;
}
