/* Finding and cancelling actions by name. */
#include "rig.h"

#include <string.h>

static coir_action named(coir_node node, const char *name)
{
    coir_action action = coir_action_create(node);
    coir_action_wait(action, 1);
    assert_true(coir_action_set_name(action, name));
    return action;
}

static void a_name_finds_the_oldest_action_of_that_node(void **state)
{
    (void)state;
    assert_int_equal(coir_action_find(rig.node, "hop").id, 0);
    char name[8] = "hop";
    named(rig.scene, name);
    named(rig.node, "blink");
    coir_action first = named(rig.node, name), second = named(rig.node, name);
    memset(name, 0, sizeof name);
    assert_int_equal(coir_action_find(rig.node, "hop").id, first.id);
    assert_true(coir_action_set_name(first, NULL));
    assert_int_equal(coir_action_find(rig.node, "hop").id, second.id);
    assert_int_equal(coir_action_find(rig.node, "").id, 0);
    advance(1);
    assert_int_equal(coir_action_find(rig.node, "hop").id, 0);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);

    assert_false(coir_action_set_speed(coir_action_find(rig.node, "hpo"), 2));
    assert_error(COIR_ERROR_HANDLE, "hpo");
}

static void cancelling_by_name_leaves_the_others(void **state)
{
    (void)state;
    coir_action first = named(rig.node, "hop"), other = named(rig.node, "blink"), second = named(rig.node, "hop");
    coir_action unnamed = named(rig.node, NULL), elsewhere = named(rig.scene, "hop");
    assert_true(coir_action_cancel_by_name(rig.node, "hop"));
    assert_false(coir_action_alive(first) || coir_action_alive(second));
    assert_true(coir_action_alive(other) && coir_action_alive(unnamed) && coir_action_alive(elsewhere));
    assert_false(coir_action_cancel_by_name(rig.node, "hop"));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void cancel_blink_and_hop_again(void *hop)
{
    coir_action_cancel_by_name(rig.node, "blink");
    *(coir_action *)hop = named(rig.node, "hop");
}

static void a_cleanup_may_cancel_and_create_while_a_name_is_cancelled(void **state)
{
    (void)state;
    coir_action again = {0};
    named(rig.node, "blink");
    coir_action_call(named(rig.node, "hop"), count_call, &again, cancel_blink_and_hop_again);
    coir_action last = named(rig.node, "hop");
    assert_true(coir_action_cancel_by_name(rig.node, "hop"));
    assert_false(coir_action_alive(last));
    assert_true(coir_action_alive(again));
}

static void naming_allocates_nothing_and_refuses_wrong_calls(void **state)
{
    (void)state;
    coir_action action = named(rig.node, "hop");
    long before = allocations_made();
    assert_true(coir_action_set_name(action, "a name that is much longer than any small buffer would be"));
    assert_int_equal(allocations_made(), before);

    assert_int_equal(coir_action_find(rig.node, NULL).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "the name is null");
    assert_false(coir_action_cancel_by_name(rig.node, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "the name is null");
    coir_node_destroy(rig.node);
    assert_int_equal(coir_action_find(rig.node, "hop").id, 0);
    assert_error(COIR_ERROR_HANDLE, "node");
    assert_false(coir_action_set_name(action, "hop"));
    assert_error(COIR_ERROR_HANDLE, "action");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_name_finds_the_oldest_action_of_that_node),
        RIG_TEST(cancelling_by_name_leaves_the_others),
        RIG_TEST(a_cleanup_may_cancel_and_create_while_a_name_is_cancelled),
        RIG_TEST(naming_allocates_nothing_and_refuses_wrong_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
