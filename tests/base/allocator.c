#include "support/support.h"

#include <coir/allocator.h>
#include <coir/scheduler.h>

#include "base/memory.h"

static void *refuse(void *user, void *block, size_t size)
{
    (void)block, (void)size;
    ++*(int *)user;
    return NULL;
}

static void the_allocator_can_be_replaced_and_restored(void **state)
{
    (void)state;
    int requests = 0;
    coir_allocator_set(refuse, &requests);
    assert_null(coir_scheduler_create());
    assert_error(COIR_ERROR_MEMORY, "out of memory");
    coir_free(NULL);
    assert_int_equal(requests, 1);

    coir_allocator_set(NULL, NULL);
    coir_scheduler *scheduler = coir_scheduler_create();
    assert_non_null(scheduler);
    coir_scheduler_destroy(scheduler);
    assert_int_equal(requests, 1);
    support_install();
}

static void a_request_for_nothing_is_not_taken_for_a_free(void **state)
{
    (void)state;
    void *block = coir_realloc(coir_alloc(0), 0);
    assert_non_null(block);
    assert_int_equal(allocations_live(), 1);
    coir_free(block);
    assert_int_equal(allocations_live(), 0);
}

static void an_array_grows_in_few_steps_wastes_little_and_survives_a_refusal(void **state)
{
    (void)state;
    uint32_t *items = NULL;
    uint32_t capacity = 0;
    long before = allocations_made();
    for (uint32_t i = 0; i < 100000; i++) {
        if (!COIR_RESERVE(items, capacity, i + 1)) {
            fail();
            return;
        }
        items[i] = i;
    }
    assert_in_range(allocations_made() - before, 1, 70);
    assert_in_range(capacity, 100000, 100000 + 100000 / 16);

    uint32_t held = capacity;
    allocation_fail_after(0);
    assert_false(COIR_RESERVE(items, capacity, held + 1));
    assert_error(COIR_ERROR_MEMORY, "out of memory");
    assert_false(COIR_RESERVE(items, capacity, UINT32_MAX));
    assert_error(COIR_ERROR_MEMORY, "out of memory");
    assert_true(capacity == held && items[0] == 0 && items[99999] == 99999);
    coir_free(items);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_allocator_can_be_replaced_and_restored),
        cmocka_unit_test(a_request_for_nothing_is_not_taken_for_a_free),
        cmocka_unit_test(an_array_grows_in_few_steps_wastes_little_and_survives_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
