/* Wearing out a slot takes 2^28 uses, so these tests age one by hand. */
#include "support/support.h"

#include <coir/scheduler.h>

#include "base/pool.h"

static uint64_t take(coir_pool *pool)
{
    return coir_pool_handle(pool, coir_pool_take(pool, "things"));
}

static void give_back(coir_pool *pool, uint64_t id)
{
    coir_pool_end(pool, coir_handle_index(id));
    coir_pool_recycle(pool, coir_handle_index(id));
}

static void close_pool(coir_pool *pool)
{
    coir_owner_close(&pool->owner);
    coir_pool_free(pool);
}

static void a_handle_finds_only_what_it_was_made_for(void **state)
{
    (void)state;
    coir_pool pool;
    assert_true(coir_pool_open(&pool, COIR_OWNER_NODES));
    uint64_t first = take(&pool);
    assert_ptr_equal(coir_pool_find(first, COIR_OWNER_NODES), &pool);
    assert_null(coir_pool_find(first, COIR_OWNER_IMAGES));
    assert_null(coir_pool_find(0, COIR_OWNER_NODES));
    assert_null(coir_pool_find(UINT64_MAX, COIR_OWNER_NODES));
    for (int bit = 0; bit < 64; bit++) {
        assert_null(coir_pool_find(first ^ (uint64_t)1 << bit, COIR_OWNER_NODES));
    }

    give_back(&pool, first);
    uint64_t second = take(&pool);
    assert_int_equal(coir_handle_index(second), coir_handle_index(first));
    assert_null(coir_pool_find(first, COIR_OWNER_NODES));
    close_pool(&pool);
    assert_null(coir_pool_find(second, COIR_OWNER_NODES));
}

static void an_owner_that_reuses_an_entry_starts_above_its_predecessor(void **state)
{
    (void)state;
    coir_pool pool;
    assert_true(coir_pool_open(&pool, COIR_OWNER_NODES));
    uint32_t entry = pool.owner.entry;
    uint64_t old[5];
    for (size_t i = 0; i < COUNT(old); i++) {
        old[i] = take(&pool);
        give_back(&pool, old[i]);
    }
    close_pool(&pool);

    assert_true(coir_pool_open(&pool, COIR_OWNER_NODES));
    assert_int_equal(pool.owner.entry, entry);
    assert_true(coir_handle_generation(take(&pool)) > coir_handle_generation(old[4]));
    for (size_t i = 0; i < COUNT(old); i++) {
        assert_null(coir_handle_owner(old[i], COIR_OWNER_NODES));
        assert_null(coir_owner_visit(old[i], COIR_OWNER_NODES));
    }
    close_pool(&pool);
}

static void running_out_of_owners_is_an_error_that_passes(void **state)
{
    (void)state;
    static coir_owner owners[COIR_OWNER_COUNT + 1];
    size_t count = 0;
    while (coir_owner_open(&owners[count], COIR_OWNER_STORE)) {
        count++;
    }
    assert_int_equal(count, COIR_OWNER_COUNT);
    assert_null(coir_scheduler_create());
    assert_error(COIR_ERROR_LIMIT, "too many");

    while (count > 0) {
        coir_owner_close(&owners[--count]);
    }
    coir_scheduler *scheduler = coir_scheduler_create();
    assert_non_null(scheduler);
    coir_scheduler_destroy(scheduler);
    assert_int_equal(allocations_live(), 0);
}

static void generations_never_wrap_in_a_pool(void **state)
{
    (void)state;
    coir_pool pool;
    assert_true(coir_pool_open(&pool, COIR_OWNER_NODES));
    uint32_t entry = pool.owner.entry;
    uint64_t first = take(&pool);
    pool.generations[coir_handle_index(first)] = COIR_LAST_GENERATION - 1;
    give_back(&pool, first);

    uint64_t last = take(&pool);
    assert_int_equal(coir_handle_generation(last), COIR_LAST_GENERATION);
    give_back(&pool, last);
    assert_int_not_equal(coir_handle_index(take(&pool)), coir_handle_index(last));
    assert_null(coir_pool_find(last, COIR_OWNER_NODES));
    close_pool(&pool);

    assert_true(coir_pool_open(&pool, COIR_OWNER_NODES));
    assert_int_not_equal(pool.owner.entry, entry);
    close_pool(&pool);
}

static void do_nothing(void *user, float dt)
{
    (void)user, (void)dt;
}

static void generations_never_wrap_among_tasks(void **state)
{
    (void)state;
    coir_owner elder;
    assert_true(coir_owner_open(&elder, COIR_OWNER_STORE));
    coir_owner_close(&elder);
    atomic_store(&coir_owner_table[elder.entry].spent, COIR_LAST_GENERATION - 2);

    coir_scheduler *scheduler = coir_scheduler_create();
    coir_scope scope = coir_scope_create(scheduler);
    for (uint32_t i = 0; i < 6; i++) {
        coir_task task = coir_after(scope, 1, do_nothing, NULL);
        assert_int_equal(coir_handle_index(task.id), 1 + i / 2);
        assert_int_equal(coir_handle_generation(task.id), COIR_LAST_GENERATION - 1 + i % 2);
        assert_true(coir_task_cancel(task) && coir_scheduler_advance(scheduler, 0));
    }
    coir_scheduler_destroy(scheduler);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_finds_only_what_it_was_made_for),
        cmocka_unit_test(an_owner_that_reuses_an_entry_starts_above_its_predecessor),
        cmocka_unit_test(running_out_of_owners_is_an_error_that_passes),
        cmocka_unit_test(generations_never_wrap_in_a_pool),
        cmocka_unit_test(generations_never_wrap_among_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
