#include "support/support.h"

#include <coir/scheduler.h>

#include "base/error.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct heard {
    int count;
    coir_log_level level;
    coir_error code;
    char message[100];
} heard;

static void listen_to_log(void *user, coir_log_level level, coir_error code, const char *message)
{
    heard *last = user;
    *last = (heard){.count = last->count + 1, .level = level, .code = code};
    snprintf(last->message, sizeof last->message, "%s", message);
}

static void an_error_lasts_through_success_until_it_is_cleared(void **state)
{
    (void)state;
    assert_false(coir_scheduler_advance(NULL, 1));
    coir_scheduler_destroy(coir_scheduler_create());
    assert_int_equal(coir_error_code(), COIR_ERROR_ARGUMENT);
    assert_string_equal(coir_error_message(), "coir_scheduler_advance: the scheduler is null");

    coir_error_clear();
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_string_equal(coir_error_message(), "");
}

static void the_hook_gets_each_failure_at_its_level(void **state)
{
    (void)state;
    heard last = {0};
    coir_log_set_hook(listen_to_log, &last);
    assert_false(coir_task_set_paused((coir_task){0}, true));
    assert_true(last.count == 1 && last.level == COIR_LOG_ERROR && last.code == COIR_ERROR_HANDLE);
    assert_string_equal(last.message, coir_error_message());

    assert_false(coir_task_cancel((coir_task){0}) || coir_task_alive((coir_task){0}));
    assert_true(last.count == 2 && last.level == COIR_LOG_DEBUG);

    coir_warn("going on with %d", 7);
    assert_true(last.count == 3 && last.level == COIR_LOG_WARNING && last.code == COIR_ERROR_NONE);
    assert_string_equal(last.message, "going on with 7");
    assert_error(COIR_ERROR_HANDLE, "task handle is null");

    coir_log_set_hook(NULL, NULL);
    assert_false(coir_task_cancel((coir_task){0}));
    assert_int_equal(last.count, 3);
    support_install();
}

static void a_message_may_quote_the_last_and_is_cut_if_too_long(void **state)
{
    (void)state;
    coir_fail(COIR_ERROR_FILE, "no such file");
    coir_fail(COIR_ERROR_FILE, "ship.png: %s", coir_error_message());
    assert_string_equal(coir_error_message(), "ship.png: no such file");

    coir_fail(COIR_ERROR_FORMAT, "start%5000d", 1);
    assert_int_equal(strlen(coir_error_message()), 1023);
    assert_error(COIR_ERROR_FORMAT, "start");
}

static void *fail_elsewhere(void *codes)
{
    ((coir_error *)codes)[0] = coir_error_code();
    coir_task_cancel((coir_task){0});
    ((coir_error *)codes)[1] = coir_error_code();
    return NULL;
}

static void each_thread_has_its_own_error(void **state)
{
    (void)state;
    assert_false(coir_scheduler_advance(NULL, 1));
    coir_error codes[2];
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, fail_elsewhere, codes), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_true(codes[0] == COIR_ERROR_NONE && codes[1] == COIR_ERROR_HANDLE);
    assert_error(COIR_ERROR_ARGUMENT, "scheduler is null");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_lasts_through_success_until_it_is_cleared),
        cmocka_unit_test(the_hook_gets_each_failure_at_its_level),
        cmocka_unit_test(a_message_may_quote_the_last_and_is_cut_if_too_long),
        cmocka_unit_test(each_thread_has_its_own_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
