/* Posts from other threads, and schedulers on threads of their own. */
#define _POSIX_C_SOURCE 200809L

#include "support/support.h"

#include <coir/scheduler.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    THREADS = 4,
    POSTS = 2000,
};

typedef struct poster poster;

typedef struct letter {
    poster *from;
    int number;
} letter;

struct poster {
    pthread_t thread;
    coir_scope scope;
    letter letters[POSTS];
    int accepted;     /* written by its own thread */
    int run, cleaned; /* written by the scheduler's, so TSan objects if another calls back */
};

static poster posters[THREADS];
static pthread_t home_thread;
static atomic_int posted;

static void read_letter(void *user)
{
    letter *self = user;
    assert_int_equal(self->number, self->from->run++);
}

static void clean_letter(void *user)
{
    letter *self = user;
    assert_true(pthread_equal(pthread_self(), home_thread));
    assert_int_equal(self->number, self->from->cleaned++);
}

static void *post_until_refused(void *user)
{
    poster *self = user;
    for (; self->accepted < POSTS; self->accepted++) {
        self->letters[self->accepted] = (letter){self, self->accepted};
        if (!coir_scope_post(self->scope, read_letter, &self->letters[self->accepted], clean_letter)) {
            break;
        }
        if (++posted % 64 == 0) {
            sched_yield();
        }
    }
    return NULL;
}

/* Advances until `enough` posts have been made, and destroys the scheduler under the posters. */
static void race(int enough)
{
    coir_scheduler *scheduler = coir_scheduler_create();
    home_thread = pthread_self();
    posted = 0;
    for (poster *each = posters; each < posters + THREADS; each++) {
        *each = (poster){.scope = coir_scope_create(scheduler)};
        assert_int_equal(pthread_create(&each->thread, NULL, post_until_refused, each), 0);
    }
    for (bool last = false; !last; sched_yield()) {
        last = posted >= enough;
        assert_true(coir_scheduler_advance(scheduler, 0));
    }
    coir_scheduler_destroy(scheduler);

    /* This takes the place that the posters' handles name, and must get none of their posts. */
    coir_scheduler *successor = coir_scheduler_create();
    assert_true(coir_scope_create(successor).id);
    for (poster *each = posters; each < posters + THREADS; each++) {
        assert_int_equal(pthread_join(each->thread, NULL), 0);
        assert_int_equal(each->cleaned, each->accepted);
    }
    coir_scheduler_destroy(successor);
    assert_int_equal(allocations_live(), 0);
}

static void posts_from_each_thread_all_run_in_order(void **state)
{
    (void)state;
    race(THREADS * POSTS);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(posters[i].run, POSTS);
    }
}

static void posts_racing_destruction_are_refused_or_cleaned_up_once(void **state)
{
    (void)state;
    uint64_t dice = 1;
    for (int round = 0; round < 100; round++) {
        race((int)roll(&dice, POSTS));
    }
}

static void count_tick(void *user, float dt)
{
    (void)dt;
    ++*(int *)user;
}

static void *run_schedulers(void *ticks)
{
    coir_task stale = {0};
    for (int i = 0; i < 500; i++) {
        coir_scheduler *scheduler = coir_scheduler_create();
        coir_task task = coir_every(coir_scope_create(scheduler), 1, count_tick, ticks);
        coir_task_cancel(stale);
        coir_scheduler_advance(scheduler, 2);
        coir_scheduler_destroy(scheduler);
        stale = task;
    }
    return NULL;
}

static void schedulers_on_different_threads_leave_each_other_alone(void **state)
{
    (void)state;
    pthread_t threads[THREADS];
    int ticks[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, run_schedulers, &ticks[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(ticks[i], 1000);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posts_from_each_thread_all_run_in_order),
        cmocka_unit_test(posts_racing_destruction_are_refused_or_cleaned_up_once),
        cmocka_unit_test(schedulers_on_different_threads_leave_each_other_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
