/* What needs memory, what must not, and what happens when there is none. */
#include "probe.h"

#include "scheduler/engine.h"

enum {
    MANY = 700 /* enough to make every array grow several times */
};

static int started, fired, cleaned;

static void count_firing(void *user, float dt)
{
    (void)user, (void)dt;
    fired++;
}

static void count_post(void *user)
{
    count_firing(user, 0);
}

static void count_cleanup(void *user)
{
    (void)user;
    cleaned++;
}

/* Starts something that fires once in an advance of one second, and may also make a child. */
static bool start_one(coir_scheduler *parent, int i, coir_scheduler **child)
{
    coir_scope home = coir_scope_create(parent);
    if (!home.id) {
        return false;
    }
    if (i == 1) {
        *child = coir_scheduler_create_child(home);
        home = *child ? coir_scope_create(*child) : (coir_scope){0};
        if (!home.id) {
            return false;
        }
    }

    if (i % 100 == 0) {
        return coir_scope_post(home, count_post, NULL, count_cleanup);
    }
    if (i % 3 == 0) {
        return coir_update_start(home, &(coir_update_desc){.fn = count_firing, .priority = -i, .cleanup = count_cleanup})
            .id;
    }
    return coir_timer_start(home, &(coir_timer_desc){.fn = count_firing, .delay = i % 2 * 0.5, .cleanup = count_cleanup})
        .id;
}

static void an_allocation_may_fail_at_any_point(void **state)
{
    (void)state;
    destroy_scheduler(NULL);
    for (long granted = 0;; granted++) {
        started = fired = cleaned = 0;
        allocation_fail_after(granted);
        coir_scheduler *parent = coir_scheduler_create();
        coir_scheduler *child = NULL;
        if (!parent) {
            assert_error(COIR_ERROR_MEMORY, "out of memory");
            continue;
        }
        for (int i = 0; i < MANY; i++) {
            started += start_one(parent, i, &child);
        }

        bool failed = allocation_failed();
        allocation_fail_after(-1);
        assert_int_equal(started, MANY - failed);
        assert_int_equal(coir_error_code(), failed ? COIR_ERROR_MEMORY : COIR_ERROR_NONE);
        assert_int_equal(cleaned, 0);
        assert_true(coir_scheduler_advance(parent, 1));
        assert_int_equal(fired, started);

        coir_scheduler_destroy(parent);
        coir_scheduler_destroy(child);
        coir_error_clear();
        assert_int_equal(cleaned, started);
        assert_int_equal(allocations_live(), 0);
        if (!failed) {
            assert_true(granted > 40);
            return;
        }
    }
}

static void only_creating_starting_and_posting_need_memory(void **state)
{
    (void)state;
    static coir_task tasks[4 * MANY];
    uint64_t dice = 1;
    for (size_t i = 0; i < COUNT(tasks); i++) {
        /* Waits of every magnitude put nearly every timer in a slot of its own. */
        double delay = (double)((uint64_t)(1 + roll(&dice, 255)) << (10 + 7 * roll(&dice, 5))) * TICK;
        coir_timer_desc timer = {.fn = count_firing, .delay = delay, .interval = roll(&dice, 3), .late = COIR_LATE_SKIP};
        coir_update_desc update = {.fn = count_firing, .priority = (int)roll(&dice, 9)};
        tasks[i] = i % 8 ? coir_timer_start(scope, &timer) : coir_update_start(scope, &update);
    }

    long before = allocations_made();
    fired = 0;
    for (int frame = 0; frame < 300; frame++) {
        coir_task task = tasks[roll(&dice, COUNT(tasks))];
        coir_task_set_paused(task, frame % 2);
        coir_task_set_interval(task, roll(&dice, 2));
        coir_task_cancel(tasks[roll(&dice, COUNT(tasks))]);
        coir_scope_set_paused(scope, frame % 10 == 0);
        coir_scope_set_held(scope, frame % 7 == 0);
        assert_true(coir_scheduler_advance(scheduler, frame < 250 ? 1.0 / 60 : CENTURY));
    }
    destroy_scope(NULL);
    destroy_scheduler(NULL);
    assert_true(fired > 100000);
    assert_int_equal(allocations_made(), before);
}

static void start_again(void *user, float dt)
{
    (void)dt;
    coir_scope *home = user;
    assert_true(coir_scope_destroy(*home));
    *home = coir_scope_create(scheduler);
    assert_true(coir_each_frame(*home, count_firing, NULL).id && coir_after(*home, 0.1, start_again, home).id);
}

static void a_steady_advance_allocates_nothing_even_as_tasks_come_and_go(void **state)
{
    (void)state;
    static coir_scope homes[MANY];
    for (int i = 0; i < MANY; i++) {
        homes[i] = coir_scope_create(scheduler);
        coir_after(homes[i], 0.1 * (i + 1) / MANY, start_again, &homes[i]);
    }

    long before = 0;
    for (int frame = 0; frame < 600; frame++) {
        before = frame == 60 ? allocations_made() : before;
        assert_advance(1.0 / 60, "");
    }
    assert_int_equal(allocations_made(), before);
}

static void tasks_that_come_and_go_between_advances_reuse_their_memory(void **state)
{
    (void)state;
    long before = 0;
    for (int i = 0; i < 100000; i++) {
        before = i == 1000 ? allocations_made() : before;
        assert_true(coir_task_cancel(coir_each_frame(scope, count_firing, NULL)));
        assert_true(coir_task_cancel(coir_after(scope, 1, count_firing, NULL)));
    }
    assert_int_equal(allocations_made(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(an_allocation_may_fail_at_any_point),
        PROBE_TEST(only_creating_starting_and_posting_need_memory),
        PROBE_TEST(a_steady_advance_allocates_nothing_even_as_tasks_come_and_go),
        PROBE_TEST(tasks_that_come_and_go_between_advances_reuse_their_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
