/* The .po format. In the texts here, an apostrophe stands for a double quote. */
#include "support/files.h"
#include "support/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER(rule) "msgid ''\nmsgstr 'Language: pl\\n'\n'Plural-Forms: " rule "\\n'\n"
#define POLISH "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"

static coir_director *director;

static int close_game(void **state)
{
    (void)state;
    if (director) {
        coir_director_destroy(director);
    }
    director = NULL;
    return allocations_live() != 0;
}
#define file_test(test) cmocka_unit_test_teardown(test, close_game)

/* Into a new game, whose player reads Polish. */
static bool load_file(const char *name, coir_file file)
{
    close_game(NULL);
    director = coir_director_create(&(coir_director_desc){.width = 8, .height = 8, .preferred_languages = "pl"});
    assert_true(coir_director_add_file(director, name, &file));
    return coir_language_load(director, name);
}

static bool load(const char *text)
{
    return load_file("text.po", make_quoted(text));
}

static const char saved[] = "# A comment\n"
                            "#, fuzzy\n"
                            "msgid ''\n"
                            "msgstr ''\n"
                            "'Project-Id-Version: Game\\n'\n"
                            "'Language-Team: Polish <https://example.org/pl/>\\n'\n"
                            "'Language: pl\\n'\n"
                            "'Content-Type: text/plain; charset=UTF-8\\n'\n"
                            "'Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 '\n"
                            "'|| n%100>=20) ? 1 : 2);\\n'\n"
                            "\n"
                            "#. Not fuzzy, though this comment says fuzzy\n"
                            "#: menu.c:12\n"
                            "#, no-wrap, not-fuzzy\n"
                            "msgid 'Open'\n"
                            "msgstr 'Otwórz'\n"
                            "\n"
                            "msgctxt 'door'\n"
                            "msgid 'Open'\n"
                            "msgstr 'Otwarte'\n"
                            "msgctxt ''\n"
                            "msgid 'Open'\n"
                            "msgstr '開く افتح'\n"
                            "\n"
                            "#, python-brace-format, fuzzy\n"
                            "#| msgid 'Quit'\n"
                            "msgid 'Quit now'\n"
                            "msgstr 'Wyjdź'\n"
                            "\n"
                            "#, fuzzy\n"
                            "#~| msgid 'Older'\n"
                            "#~ msgid 'Old'\n"
                            "#~ msgstr 'Stary'\n"
                            "\n"
                            "msgid ''\n"
                            "'Two\\n'\n"
                            "'lines'\n"
                            "msgstr '\\'A\\'\\t\\\\ # \\303\\263' '\\x41\\n'\n"
                            "\n"
                            "msgid 'Later'\n"
                            "msgstr ''\n"
                            "\n"
                            "msgid 'coin'\n"
                            "msgid_plural 'coins'\n"
                            "msgstr[0] 'moneta'\n"
                            "msgstr[1] 'monety'\n"
                            "msgstr[2] 'monet'\n"
                            "\n"
                            "msgctxt 'shop'\n"
                            "msgid 'coin'\n"
                            "msgid_plural 'coins'\n"
                            "msgstr[0] 'żeton'\n"
                            "msgstr[1] ''\n"
                            "msgstr[2] 'żetonów'";

static void check_saved(void)
{
    assert_string_equal(coir_translate(director, "Open"), "Otwórz");
    assert_string_equal(coir_translate_context(director, NULL, "Open"), "Otwórz");
    assert_string_equal(coir_translate_context(director, "door", "Open"), "Otwarte");
    assert_string_equal(coir_translate_context(director, "", "Open"), "開く افتح");
    assert_string_equal(coir_translate_context(director, "file", "Open"), "Open");
    assert_string_equal(coir_translate(director, "Two\nlines"), "\"A\"\t\\ # óA\n");
    static const char *const untranslated[] = {"Quit now", "Quit", "Old", "Later", "Absent", ""};
    for (size_t i = 0; i < COUNT(untranslated); i++) {
        assert_ptr_equal(coir_translate(director, untranslated[i]), untranslated[i]);
    }

    assert_string_equal(coir_translate(director, "coin"), "moneta");
    assert_string_equal(coir_translate_plural(director, "coin", "coins", -1), "moneta");
    assert_string_equal(coir_translate_plural(director, "coin", "coins", 22), "monety");
    assert_string_equal(coir_translate_plural(director, "coin", "coins", 12), "monet");
    assert_string_equal(coir_translate_plural(director, "coin", "coins", INT64_MIN), "monet");
    assert_string_equal(coir_translate_context_plural(director, "shop", "coin", "coins", 5), "żetonów");
    assert_string_equal(coir_translate_context_plural(director, "shop", "coin", "coins", 2), "coins");
    assert_string_equal(coir_translate_plural(director, "gem", "gems", 1), "gem");
    assert_string_equal(coir_translate_plural(director, "gem", "gems", 0), "gems");
}

static void only_finished_translations_are_used_and_with_no_allocation(void **state)
{
    (void)state;
    assert_true(load(saved));
    long before = allocations_made();
    check_saved();
    assert_int_equal(allocations_made(), before);
}

static void a_file_from_windows_reads_the_same(void **state)
{
    (void)state;
    static char text[2 * sizeof saved] = "\xef\xbb\xbf";
    for (size_t i = 0, size = 3; saved[i]; i++) {
        text[size] = '\r';
        size += saved[i] == '\n';
        text[size++] = saved[i];
    }
    assert_true(load(text));
    check_saved();

    static const char narrow[] = "msgid \"a\"\r\nmsgstr \"\xf3\"\r\n";
    static uint8_t wide[2 * sizeof narrow] = {0xFF, 0xFE};
    for (size_t i = 0; narrow[i]; i++) {
        wide[2 + 2 * i] = (uint8_t)narrow[i];
    }
    assert_true(load_file("texts/pl_PL.PO", (coir_file){.bytes = wide, .size = sizeof wide}));
    assert_string_equal(coir_language_current(director), "pl-PL");
    assert_string_equal(coir_translate(director, "a"), "ó");
}

/* The compiler's reading of a rule is the reference. Rules leave out brackets that it would like to see. */
#pragma GCC diagnostic ignored "-Wparentheses"
#define RULES(RULE)                                                                                                        \
    RULE(0)                                                                                                                \
    RULE(n > 1)                                                                                                            \
    RULE(n % 10 == 1 && n % 100 != 11 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) ? 1 : 2)          \
    RULE(n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n % 100 >= 3 && n % 100 <= 10 ? 3 : n % 100 >= 11 ? 4 : 5)                 \
    RULE(n == 1 || n > 20 && n < 25 || !(n % 7))                                                                           \
    RULE((100 - n % 50 - 3 + n * 2 / 3 / 2) % 6)                                                                           \
    RULE(n > 4 ? n < 9 ? 1 : 2 : 3)                                                                                        \
    RULE(n < 5 == n < 9)                                                                                                   \
    RULE(n != 0 && 12 / n > 2)
#define RULE_TEXT(rule) #rule,
#define RULE_VALUE(rule) (int)(rule),

static void load_rule(const char *rule)
{
    char text[1024];
    snprintf(text, sizeof text,
             HEADER("nplurals=6; plural=%s;") "msgid 'a' msgid_plural 'b' msgstr[0] '0' msgstr[1] '1' msgstr[2] '2' "
                                              "msgstr[3] '3' msgstr[4] '4' msgstr[5] '5'",
             rule);
    assert_true(load(text));
}

static void a_plural_rule_means_what_it_does_in_c(void **state)
{
    (void)state;
    static const char *const rules[] = {RULES(RULE_TEXT)};
    for (size_t i = 0; i < COUNT(rules); i++) {
        load_rule(rules[i]);
        for (int n = 0; n < 230; n++) {
            int forms[] = {RULES(RULE_VALUE)};
            assert_int_equal(*coir_translate_plural(director, "a", "b", n) - '0', forms[i]);
        }
    }
    load_rule("1 + 10 / n");
    assert_string_equal(coir_translate_plural(director, "a", "b", 0), "0");
    assert_string_equal(coir_translate_plural(director, "a", "b", 1), "0");
    assert_string_equal(coir_translate_plural(director, "a", "b", 5), "3");
}

static void a_mistake_gives_the_file_and_the_line(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"", "text.po: the file is empty"},
        {"# nothing\n", "line 2: the file has no entries"},
        {HEADER(POLISH) "msgid 'a\nmsgstr 'b'", "text.po: line 4: the string has no closing quote"},
        {HEADER(POLISH) "msgid 'a'\r\nmsgstr 'say 'hi' now'",
         "line 5: msgid should be here, and not `hi\" now\"`; write \\\""},
        {HEADER(POLISH) "msgid 'a'\n", "line 5: the file ends where it needs msgstr"},
        {HEADER(POLISH) "msgid a", "line 4: a string in straight double quotes should be here, and not `a`"},
        {HEADER(POLISH) "msgid 'C:\\games' msgstr ''", "line 4: a backslash"},
        {HEADER(POLISH) "msgid '\\0' msgstr ''", "line 4: an escape"},
        {HEADER(POLISH) "msgid 'a'\nmsgstr 'caf\xe9'\n\n", "line 5: the text is not UTF-8"},
        {HEADER(POLISH) "msgid 'a' msgstr 'b'\nmsgid 'a' msgstr 'c'", "line 5: \"a\" already has an entry, on line 4"},
        {HEADER(POLISH) "msgid 'a' msgstr[0] 'b'", "line 4: an entry with plural forms needs a msgid_plural"},
        {HEADER(POLISH) "msgid 'a' msgid_plural 'b' msgstr 'c'", "needs msgstr[0]"},
        {HEADER(POLISH) "msgid 'a' msgid_plural 'b' msgstr[1] 'c'", "numbered in order"},
        {HEADER("") "msgid 'a' msgid_plural 'b' msgstr[0] 'c'", "line 4: the entry's plural forms need a Plural-Forms"},
        {HEADER("nplurals=2; plural=(n != 1;"), "line 1: Plural-Forms needs a closing bracket before \";\""},
        {HEADER("nplurals=2; plural=n ? 1"), "Plural-Forms ends where it needs a colon"},
        {HEADER("nplurals=2; plural=n = 1;"), "needs an operator before \"= 1;\""},
        {HEADER("nplurals=0; plural=0;"), "nplurals is 0"},
        {"msgid 'a' msgstr 'b'", "the header names no language"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_false(load(files[i][0]));
        assert_error(COIR_ERROR_FORMAT, files[i][1]);
        assert_int_equal(coir_language_count(director), 1);
    }
    assert_false(load("\xde\x12\x04\x95"));
    assert_error(COIR_ERROR_UNSUPPORTED, ".mo file");
}

static void a_file_past_a_limit_is_refused(void **state)
{
    (void)state;
    static const char *const parts[][2] = {{"(", "nested over 64"}, {"!", "nested over 64"}, {"n+", "over 512 numbers"}};
    for (size_t i = 0; i < COUNT(parts); i++) {
        char rule[1300] = "", text[1400];
        for (size_t k = 0; k < 600; k++) {
            memcpy(rule + k * strlen(parts[i][0]), parts[i][0], strlen(parts[i][0]));
        }
        snprintf(text, sizeof text, HEADER("nplurals=2; plural=%sn"), rule);
        assert_false(load(text));
        assert_error(COIR_ERROR_LIMIT, parts[i][1]);
    }
    size_t size = (64 << 20) + 1;
    uint8_t *bytes = calloc(size, 1);
    assert_false(load_file("text.po", (coir_file){bytes, size, free, bytes}));
    assert_error(COIR_ERROR_LIMIT, "over 64 MiB");
}

static void a_translated_placeholder_is_a_warning(void **state)
{
    (void)state;
    collect_warnings();
    assert_true(load(
        HEADER(POLISH) "msgid 'hud.score' msgstr '{n}'\nmsgid 'One {a}' msgid_plural '{n} {a}' msgstr[0] '{a} {n} {{x}}'"));
    assert_warned(NULL);
    assert_true(load(HEADER(POLISH) "msgid 'Hello, {name}' msgstr 'Cześć, {imię}'"));
    assert_warned("text.po: line 4: the translation has the placeholder {imię}");
}

static void running_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    for (long granted = 0, refused = 1; refused; granted++) {
        load("");
        coir_file file = make_quoted(saved);
        coir_director_add_file(director, "pl.po", &file);
        allocation_fail_after(granted);
        bool loaded = coir_language_load(director, "pl.po");
        refused = allocation_failed();
        assert_int_equal(loaded, !refused);
        assert_string_equal(coir_translate(director, "Open"), loaded ? "Otwórz" : "Open");
    }
    allocation_fail_after(-1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        file_test(only_finished_translations_are_used_and_with_no_allocation),
        file_test(a_file_from_windows_reads_the_same),
        file_test(a_plural_rule_means_what_it_does_in_c),
        file_test(a_mistake_gives_the_file_and_the_line),
        file_test(a_file_past_a_limit_is_refused),
        file_test(running_out_of_memory_changes_nothing),
        file_test(a_translated_placeholder_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
