/* Walking the tree, and what a game is told about a value of the wrong type. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

static void members_keep_their_order_and_their_keys(void **state)
{
    coir_value root = load_text(*state, "{'z':[1,[2,3],{'k':4},5],'a':'text','':true,'z2':null}");
    static const char *const keys[] = {"z", "a", "", "z2"};
    static const coir_value_type types[] = {COIR_VALUE_ARRAY, COIR_VALUE_STRING, COIR_VALUE_BOOL, COIR_VALUE_NULL};
    assert_int_equal(coir_value_type_of(root), COIR_VALUE_OBJECT);
    assert_int_equal(coir_value_count(root), 4);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(coir_value_key(coir_value_at(root, i)), keys[i]);
        assert_int_equal(coir_value_type_of(coir_value_find(root, keys[i])), types[i]);
    }
    coir_value list = coir_value_find(root, "z");
    assert_int_equal(coir_value_int(coir_value_at(coir_value_at(list, 1), 1), 0), 3);
    assert_int_equal(coir_value_int(coir_value_find(coir_value_at(list, 2), "k"), 0), 4);
    assert_int_equal(coir_value_int(coir_value_at(list, 3), 0), 5);
    assert_null(coir_value_key(coir_value_at(list, 0)));
    assert_null(coir_value_key(root));
    assert_string_equal(coir_value_string(load_text(*state, " 'alone' "), NULL), "alone");
}

static void what_is_absent_or_null_gives_the_fallback_and_no_error(void **state)
{
    coir_value root = load_text(*state, "{'list':[7],'nothing':null}"), list = coir_value_find(root, "list");
    coir_value values[] = {coir_value_find(root, "other"),   coir_value_at(list, 1),
                           coir_value_at(list, -1),          coir_value_at(coir_value_at(list, 0), 0),
                           coir_value_find(root, "nothing"), {0}};
    for (size_t i = 0; i < COUNT(values); i++) {
        assert_int_equal(coir_value_type_of(values[i]), i == 4 ? COIR_VALUE_NULL : COIR_VALUE_ABSENT);
        assert_int_equal(values[i].id != 0, i == 4);
        assert_int_equal(coir_value_count(values[i]), 0);
        assert_int_equal(coir_value_find(values[i], "deeper").id, 0);
        assert_string_equal(coir_value_string(values[i], "?"), "?");
        assert_near(coir_value_number(values[i], 1.5), 1.5, 0);
        assert_int_equal(coir_value_int(values[i], 9), 9);
        assert_true(coir_value_bool(values[i], true));
    }
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void a_value_of_the_wrong_type_is_reported_with_its_line(void **state)
{
    static const char *const files[] = {"{'a:\\n':{'b':[\r\n1]},\r\n'price':'cheap',\r\n'list':[\r\n2.5]}",
                                        "<plist><dict>\n\n<key>price</key><string>cheap</string>\n<key>list</"
                                        "key><array>\n<real>2.5</real></array></dict></plist>"};
    for (size_t i = 0; i < COUNT(files); i++) {
        coir_value root = load_text(*state, files[i]), list = coir_value_find(root, "list");
        assert_near(coir_value_number(coir_value_find(root, "price"), 4), 4, 0);
        assert_non_null(strstr(coir_error_message(), "coir_value_number: "));
        assert_error(COIR_ERROR_FORMAT, "data: line 3: \"price\" is the string \"cheap\", not a number");
        assert_int_equal(coir_value_int(coir_value_at(list, 0), 4), 4);
        assert_error(COIR_ERROR_FORMAT, "line 5: an item is a number, not a whole number");
        assert_int_equal(coir_value_find(list, "name").id, 0);
        assert_error(COIR_ERROR_FORMAT, "line 4: \"list\" is an array, not an object");
        assert_null(coir_value_string(root, NULL));
        assert_error(COIR_ERROR_FORMAT, "line 1: the root is an object, not a string");
        assert_true(coir_value_bool(coir_value_at(list, 0), true));
        assert_error(COIR_ERROR_FORMAT, "not true or false");
        assert_int_equal(coir_value_line(coir_value_at(list, 0)), 5);
    }
}

static void strings_may_spell_numbers_and_bools(void **state)
{
    coir_value list = load_text(*state, "['12',' -2.5e1 ','true','false',1,'0',3.0,9007199254740993,1e19,'']");
    assert_int_equal(coir_value_int(coir_value_at(list, 0), 0), 12);
    assert_near(coir_value_number(coir_value_at(list, 1), 0), -25, 0);
    assert_true(coir_value_bool(coir_value_at(list, 2), false));
    assert_false(coir_value_bool(coir_value_at(list, 3), true));
    assert_true(coir_value_bool(coir_value_at(list, 4), false));
    assert_false(coir_value_bool(coir_value_at(list, 5), true));
    assert_int_equal(coir_value_int(coir_value_at(list, 6), 0), 3);
    assert_int_equal(coir_value_int(coir_value_at(list, 7), 0), 9007199254740993);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_int_equal(coir_value_int(coir_value_at(list, 8), -1), -1);
    assert_error(COIR_ERROR_FORMAT, "64 bits");
    assert_near(coir_value_number(coir_value_at(list, 9), 7), 7, 0);
    assert_error(COIR_ERROR_FORMAT, "not a number");
}

/* Both objects have the same keys, which are drawn from few, so many are there twice. */
static void a_key_finds_its_last_member_in_an_object_of_any_size(void **state)
{
    uint64_t dice = 1;
    for (int count = 1; count < 400; count += 1 + count / 4) {
        static char text[16384];
        int last[2][64] = {{0}}, length = 0;
        for (int object = 0; object < 2; object++) {
            for (int i = 1; i <= count; i++) {
                uint32_t key = roll(&dice, 64);
                last[object][key] = i;
                const char *before = i > 1 ? "," : object ? "},{" : "[{";
                length += snprintf(text + length, sizeof text - (size_t)length, "%s'k%d':%d", before, (int)key, i);
            }
        }
        snprintf(text + length, sizeof text - (size_t)length, "}]");
        coir_value root = load_text(*state, text);
        for (int i = 0; i < 128; i++) {
            char key[16];
            snprintf(key, sizeof key, "k%d", i / 2);
            assert_int_equal(coir_value_int(coir_value_find(coir_value_at(root, i % 2), key), 0), last[i % 2][i / 2]);
        }
        long before = allocations_made();
        assert_int_equal(coir_value_find(coir_value_at(root, 0), "k").id, 0);
        assert_int_equal(allocations_made(), before);
    }
}

static void a_stale_or_made_up_value_is_an_error(void **state)
{
    coir_value root = load_text(*state, "{'a':1}"), member = coir_value_find(root, "a");
    assert_int_equal(coir_value_find(root, NULL).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "coir_value_find: the key is null");
    assert_int_equal(coir_value_int((coir_value){root.id, 2, root.version}, 5), 5);
    assert_error(COIR_ERROR_HANDLE, "not one that Coir gave out");
    assert_int_equal(coir_value_count((coir_value){root.id, 0, 0}), 0);
    assert_error(COIR_ERROR_HANDLE, "not one that Coir gave out");

    assert_true(coir_data_unload((coir_data){root.id}));
    assert_int_equal(coir_value_int(member, 5), 5);
    assert_error(COIR_ERROR_HANDLE, "coir_value_int: ");
    assert_int_equal(coir_data_root((coir_data){root.id}).id, 0);
    assert_error(COIR_ERROR_HANDLE, "data file");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(members_keep_their_order_and_their_keys),
        game_test(what_is_absent_or_null_gives_the_fallback_and_no_error),
        game_test(a_value_of_the_wrong_type_is_reported_with_its_line),
        game_test(strings_may_spell_numbers_and_bools),
        game_test(a_key_finds_its_last_member_in_an_object_of_any_size),
        game_test(a_stale_or_made_up_value_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
