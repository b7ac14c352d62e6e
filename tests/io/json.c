/* The JSON reader: values, their lines, limits and errors. */
#include "support/support.h"

#include "io/json.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static coir_arena arena;

static const coir_json *read_text(const char *text)
{
    coir_arena_free(&arena);
    return coir_json_read(&arena, "a.json", (const uint8_t *)text, strlen(text), "data");
}

static int free_tree(void **state)
{
    (void)state;
    coir_arena_free(&arena);
    return 0;
}

static void values_keep_their_order_and_their_lines(void **state)
{
    (void)state;
    const coir_json *root = read_text("\xef\xbb\xbf\r\n{\"z\\\"]\\\\\": \"a\\n\\u00e9\xe9\",\r\n\"data\": [1,\n2.0\n],\n"
                                      "\"b\":\n[true\n,null,{\n},\n[]],\"b\":-1e999}\n\x1a");
    assert_non_null(root);
    assert_int_equal(root->line, 2);
    assert_string_equal(root->child->key, "z\"]\\");
    assert_string_equal(root->child->text, "a\n\xc3\xa9\xe9");
    assert_string_equal(root->child->next->text, "1,\n2.0\n");

    const coir_json *list = coir_json_find(root, "b"), *item = list->child;
    static const coir_json_type types[] = {COIR_JSON_BOOL, COIR_JSON_NULL, COIR_JSON_OBJECT, COIR_JSON_ARRAY};
    static const uint32_t lines[] = {7, 8, 8, 10};
    for (size_t i = 0; i < 4; i++, item = item->next) {
        assert_int_equal(item->type, types[i]);
        assert_int_equal(item->line, lines[i]);
    }
    assert_null(item);
    assert_true(isinf(list->next->number) && list->next->number < 0);
}

static void numbers_are_the_same_in_any_locale(void **state)
{
    (void)state;
    (void)setlocale(LC_NUMERIC, "de_DE.UTF-8");
    const coir_json *first = read_text("[1.25e1,100000000000000000000]")->child;
    (void)setlocale(LC_NUMERIC, "C");
    assert_true(first->number == 12.5 && first->next->number == 1e20);
}

static void damage_is_reported_with_its_place(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"{\n  \"a\": [1,]}", "a.json: line 2: the JSON is damaged at column 10: trailing comma"},
        {"{\"data\":[1,\n2],x}", "line 2: the JSON is damaged at column 4"},
        {"{}\n\n{}", "line 3: there is more after the end"},
        {"\xff\xfe{", "UTF-16"},
        {"\xef\xbb\xbf", "line 1"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_null(read_text(files[i][0]));
        assert_error(COIR_ERROR_FORMAT, files[i][1]);
    }

    char text[] = "{\"a\": [true, null, -1.5e3, \"\\u00e9\\\\\"], \"data\": [1, 2]}";
    for (size_t size = sizeof text - 2; size > 0; size--) {
        text[size] = '\0';
        assert_null(read_text(text));
        assert_error(COIR_ERROR_FORMAT, "line 1: the file is cut short");
    }
}

static bool reads_nested(size_t depth)
{
    char text[512] = "";
    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    return read_text(text) != NULL;
}

/* Reads `count` zeros in an array, whose key has four letters. */
static bool reads_zeros(const char *key, size_t count)
{
    char *text = calloc(2 * count + 16, 1);
    memcpy(text, "{\"....\":[", 10);
    memcpy(text + 2, key, 4);
    for (size_t i = 0; i < count; i++) {
        text[9 + 2 * i] = '0';
        text[10 + 2 * i] = ',';
    }
    memcpy(text + 8 + 2 * count, "]}", 3);
    bool read = read_text(text) != NULL;
    free(text);
    return read;
}

static void depth_and_the_number_of_values_are_limited(void **state)
{
    (void)state;
    assert_true(reads_nested(COIR_JSON_MAX_DEPTH));
    assert_false(reads_nested(COIR_JSON_MAX_DEPTH + 1));
    assert_error(COIR_ERROR_LIMIT, "line 1: values are nested over 128 deep");

    assert_true(reads_zeros("data", COIR_JSON_MAX_VALUES));
    assert_false(reads_zeros("list", COIR_JSON_MAX_VALUES - 1));
    assert_error(COIR_ERROR_LIMIT, "line 1: there are over 4194304 values");
    assert_false(reads_zeros("list", (size_t)3 * COIR_JSON_MAX_VALUES + 100));
    assert_error(COIR_ERROR_LIMIT, "line 1: there are over 4194304 values");
}

static bool has_key(const char *text)
{
    return coir_json_has_key((const uint8_t *)text, strlen(text), "a");
}

static void only_a_key_of_the_root_marks_a_format(void **state)
{
    (void)state;
    assert_true(has_key("\xef\xbb\xbf {\"b\":[{},\"}\"], \"a\" :"));
    assert_false(has_key("{\"b\":{\"a\":1},\"c\":\"a\"}"));
    assert_false(has_key("{}{\"a\":1}"));
    assert_false(has_key("[\"a\":1]"));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_order_and_their_lines),
        cmocka_unit_test(numbers_are_the_same_in_any_locale),
        cmocka_unit_test(damage_is_reported_with_its_place),
        cmocka_unit_test(depth_and_the_number_of_values_are_limited),
        cmocka_unit_test(only_a_key_of_the_root_marks_a_format),
    };
    return cmocka_run_group_tests(tests, NULL, free_tree);
}
