#include "rig.h"

#include <math.h>
#include <stdlib.h>

static coir_store reopen(coir_store store)
{
    coir_store_close(store);
    return coir_store_open(FOLDER);
}

static void every_value_comes_back_exactly(void **state)
{
    (void)state;
    static const int64_t integers[] = {0, -1, INT64_MIN, INT64_MAX, 9007199254740993};
    static const double numbers[] = {0.1, -0.0, 0.0, 5e-324, -INFINITY, NAN};
    static const char *const keys[] = {"a", "A", " a ", "a=b\n\"<&>", "../得点/🎮", "e\xcc\x81", "\xc3\xa9"};

    coir_store store = coir_store_open(FOLDER);
    for (size_t i = 0; i < COUNT(integers); i++) {
        assert_true(coir_store_set_int(store, "integer", integers[i]));
        store = reopen(store);
        assert_int_equal(coir_store_int(store, "integer", 7), integers[i]);
    }
    for (size_t i = 0; i < COUNT(numbers); i++) {
        assert_true(coir_store_set_number(store, "number", numbers[i]));
        store = reopen(store);
        double number = coir_store_number(store, "number", 7);
        assert_memory_equal(&number, &numbers[i], sizeof number);
    }

    for (size_t i = 0; i < COUNT(keys); i++) {
        assert_true(coir_store_set_string(store, keys[i], keys[i]));
    }
    assert_true(coir_store_set_string(store, "empty", ""));
    assert_true(coir_store_set_bool(store, "off", false));
    assert_true(coir_store_set_bytes(store, "bytes", "\0\1\0\xff", 4));
    assert_true(coir_store_set_bytes(store, "none", NULL, 0));
    store = reopen(store);
    for (size_t i = 0; i < COUNT(keys); i++) {
        assert_string_equal(coir_store_string(store, keys[i], "?"), keys[i]);
    }
    assert_string_equal(coir_store_string(store, "empty", "?"), "");
    assert_false(coir_store_bool(store, "off", true));
    size_t size = 0;
    assert_memory_equal(coir_store_bytes(store, "bytes", NULL, 0, &size), "\0\1\0\xff", 4);
    assert_int_equal(size, 4);
    assert_non_null(coir_store_bytes(store, "none", NULL, 9, &size));
    assert_int_equal(size, 0);

    assert_true(coir_store_remove(store, "off"));
    store = reopen(store);
    assert_true(!coir_store_has(store, "off") && coir_store_has(store, "empty"));
    assert_true(coir_store_clear(store));
    store = reopen(store);
    assert_false(coir_store_has(store, "empty"));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    coir_store_close(store);
}

static void absent_key_or_wrong_type_gives_the_fallback(void **state)
{
    (void)state;
    coir_store store = coir_store_open(NULL);
    size_t size = 0;
    assert_string_equal(coir_store_bytes(store, "lives", "abc", 3, &size), "abc");
    assert_int_equal(size, 3);
    assert_true(coir_store_remove(store, "lives"));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);

    coir_store_set_int(store, "lives", 3);
    assert_true(coir_store_number(store, "lives", 0) == 3);
    assert_string_equal(coir_store_string(store, "lives", "none"), "none");
    assert_error(COIR_ERROR_STATE, "\"lives\" is an integer, not a string");

    coir_store_set_number(store, "lives", 2.5);
    assert_int_equal(coir_store_int(store, "lives", 9), 9);
    assert_error(COIR_ERROR_STATE, "is a number, not an integer");
    assert_true(coir_store_flush(store));
    coir_store_close(store);
}

static void value_may_be_set_from_the_store_itself(void **state)
{
    (void)state;
    char text[200] = {0};
    memset(text, 'x', sizeof text - 2);
    text[sizeof text - 2] = 'y';
    coir_store store = coir_store_open(FOLDER);
    coir_store_set_string(store, "text", text);

    /* The pointer outlasts any growth of the table. */
    const char *own = coir_store_string(store, "text", NULL);
    for (int i = 1; i < 100; i++) {
        assert_true(coir_store_set_string(store, own + i, own));
    }
    for (size_t skipped = 1; skipped < sizeof text; skipped++) {
        assert_true(coir_store_set_string(store, "text", coir_store_string(store, "text", NULL) + 1));
        assert_string_equal(coir_store_string(store, "text", NULL), text + skipped);
    }

    coir_store_set_string(store, "self", "self");
    assert_true(coir_store_set_string(store, coir_store_string(store, "self", NULL), text));
    coir_store_set_string(store, "self", "self");
    assert_true(coir_store_remove(store, coir_store_string(store, "self", NULL)));
    assert_false(coir_store_has(store, "self"));
    coir_store_close(store);
}

static void many_keys_agree_with_a_plain_array(void **state)
{
    (void)state;
    static int64_t model[60000];
    uint64_t dice = 3;
    char key[32];
    coir_store store = coir_store_open(FOLDER);
    for (int step = 1; step <= 300000; step++) {
        uint32_t index = roll(&dice, COUNT(model));
        snprintf(key, sizeof key, "level.%u", index);
        assert_int_equal(coir_store_int(store, key, 0), model[index]);
        model[index] = roll(&dice, 4) ? step : 0;
        assert_true(model[index] ? coir_store_set_int(store, key, step) : coir_store_remove(store, key));
    }
    store = reopen(store);
    for (uint32_t index = 0; index < COUNT(model); index++) {
        snprintf(key, sizeof key, "level.%u", index);
        assert_int_equal(coir_store_int(store, key, 0), model[index]);
    }
    coir_store_close(store);
}

static void limits_are_exact(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    char key[COIR_STORE_MAX_KEY + 2] = {0};
    memset(key, 'k', COIR_STORE_MAX_KEY + 1);
    assert_false(coir_store_set_int(store, key, 1));
    assert_error(COIR_ERROR_LIMIT, "1025 bytes");

    size_t most = COIR_STORE_MAX_SIZE - 20 - 7 - COIR_STORE_MAX_KEY, size = 0;
    void *bytes = calloc(most + 1, 1);
    assert_true(coir_store_set_bytes(store, key + 1, bytes, most));
    assert_false(coir_store_set_bytes(store, key + 1, bytes, most + 1));
    assert_error(COIR_ERROR_LIMIT, "64 MiB");
    assert_false(coir_store_set_bytes(store, key + 1, bytes, SIZE_MAX));
    assert_false(coir_store_set_bool(store, "more", true));
    free(bytes);

    store = reopen(store);
    coir_store_bytes(store, key + 1, NULL, 0, &size);
    assert_int_equal(size, most);
    coir_store_close(store);
}

static void wrong_arguments_and_stale_handles_are_refused(void **state)
{
    (void)state;
    coir_store stale = coir_store_open(NULL);
    coir_store_close(stale);
    coir_store store = coir_store_open(NULL);

    assert_false(coir_store_set_int(store, NULL, 1));
    assert_error(COIR_ERROR_ARGUMENT, "key is null");
    assert_false(coir_store_set_int(store, "", 1));
    assert_error(COIR_ERROR_ARGUMENT, "key is empty");
    assert_false(coir_store_set_string(store, "a", NULL) || coir_store_set_bytes(store, "a", NULL, 1));
    assert_error(COIR_ERROR_ARGUMENT, "value is null");

    coir_store_set_int(store, "a", 1);
    assert_int_equal(coir_store_int(stale, "a", 5), 5);
    assert_error(COIR_ERROR_HANDLE, "stale");
    assert_false(coir_store_set_int(stale, "a", 2) || coir_store_remove(stale, "a") || coir_store_clear(stale));
    assert_false(coir_store_flush((coir_store){0}));
    assert_error(COIR_ERROR_HANDLE, "null");
    assert_int_equal(coir_store_int(store, "a", 0), 1);
    coir_store_close(store);
}

static void failed_allocation_anywhere_loses_nothing(void **state)
{
    static char text[2000];
    memset(text, 'x', sizeof text - 1);
    bool refused = true;
    for (long granted = 0; refused; granted++) {
        remove_scratch(state);
        save_score(1);

        allocation_fail_after(granted);
        coir_store store = coir_store_open(FOLDER);
        bool accepted[12];
        for (size_t i = 0; i < COUNT(accepted); i++) {
            accepted[i] = coir_store_set_string(store, text + 1980 + i, text + 1200 - 100 * i);
        }
        bool replaced = coir_store_set_string(store, "score", text);
        coir_store_close(store);
        refused = allocation_failed();
        allocation_fail_after(-1);

        store = coir_store_open(FOLDER);
        for (size_t i = 0; i < COUNT(accepted); i++) {
            assert_string_equal(coir_store_string(store, text + 1980 + i, ""), accepted[i] ? text + 1200 - 100 * i : "");
        }
        assert_int_equal(coir_store_int(store, "score", -1), replaced ? -1 : 1);
        assert_string_equal(coir_store_string(store, "score", ""), replaced ? text : "");
        assert_true(refused || replaced);
        coir_store_close(store);
        assert_int_equal(allocations_live(), 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(every_value_comes_back_exactly),
        store_test(absent_key_or_wrong_type_gives_the_fallback),
        store_test(value_may_be_set_from_the_store_itself),
        store_test(many_keys_agree_with_a_plain_array),
        store_test(limits_are_exact),
        store_test(wrong_arguments_and_stale_handles_are_refused),
        store_test(failed_allocation_anywhere_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
