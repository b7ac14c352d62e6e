#include "support/support.h"

#include "base/error.h"
#include "io/number.h"
#include "io/xml.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static const char plist[] = "\xef\xbb\xbf\n<?xml version='1.0'?>\r\n<!-- <map> -->\n"
                            "<!DOCTYPE plist PUBLIC '-//Apple//DTD PLIST 1.0//EN' 'PropertyList-1.0.dtd'>\n"
                            "<plist version='1&lt;2'>\n<key>a&amp;<![CDATA[<b>]]></key><true/></plist>";

/* What the handlers were given. */
static char trace[4096];

static void note(const char *text)
{
    snprintf(trace + strlen(trace), sizeof trace - strlen(trace), "%s ", text);
}

static bool note_start(void *user, const coir_xml_element *element)
{
    (void)user;
    char place[32];
    snprintf(place, sizeof place, "%d:%d", (int)element->line, (int)element->depth);
    note(place);
    note(element->name);
    for (const char *const *attribute = element->attributes; *attribute; attribute++) {
        note(*attribute);
    }
    return strcmp(element->name, "stop") != 0 || coir_fail(COIR_ERROR_STATE, "the handler stopped");
}

static bool note_end(void *user, const coir_xml_element *element)
{
    (void)user;
    note(element->text);
    note("/");
    return true;
}

static bool read_text(const char *text)
{
    trace[0] = '\0';
    coir_xml_handlers handlers = {note_start, note_end, NULL};
    bool whole = coir_xml_read("a.xml", (const uint8_t *)text, strlen(text), &handlers);
    assert_int_equal(allocations_live(), 0);
    return whole;
}

static bool has_root(const char *text, const char *root)
{
    return coir_xml_has_root((const uint8_t *)text, strlen(text), root);
}

static void elements_come_in_order_with_their_lines_and_text(void **state)
{
    (void)state;
    assert_true(read_text(plist));
    assert_string_equal(trace, "5:0 plist version 1<2 6:1 key a&<b> / 6:1 true  /  / ");
}

static void the_root_is_found_past_the_prolog(void **state)
{
    (void)state;
    assert_true(has_root(plist, "plist"));
    assert_true(has_root("<map/>", "map"));
    assert_false(has_root(plist, "map"));
    assert_false(has_root("<mapping>", "map"));
    assert_false(has_root("<!-- <map>", "map"));
    assert_false(has_root("", "map"));
}

static void a_handler_stops_the_reading_and_keeps_its_error(void **state)
{
    (void)state;
    assert_false(read_text("<a><stop/><b/></a>"));
    assert_error(COIR_ERROR_STATE, "the handler stopped");
    assert_string_equal(trace, "1:0 a 1:1 stop ");
}

static void assert_refused(const char *text, coir_error code, const char *message)
{
    assert_false(read_text(text));
    assert_error(code, message);
}

static void a_refusal_gives_the_line_and_the_cause(void **state)
{
    (void)state;
    assert_refused("", COIR_ERROR_FORMAT, "a.xml: the file is empty");
    assert_refused("\n<a>\n<b c='", COIR_ERROR_FORMAT, "a.xml: line 3: the file is cut short");
    assert_refused("<a>\n</b>", COIR_ERROR_FORMAT, "a.xml: line 2: the XML is damaged at column 3: mismatched tag");
    assert_refused("<a b='caf\xe9'></a>", COIR_ERROR_FORMAT, "save the file as UTF-8");
    assert_refused("<?xml version='1.0' encoding='GBK'?><a/>", COIR_ERROR_UNSUPPORTED, "encoding is not supported");
    assert_refused("<!DOCTYPE a [<!ENTITY b 'bb'><!ENTITY c '&b;&b;'>]><a>&c;</a>", COIR_ERROR_UNSUPPORTED,
                   "line 1: a DOCTYPE");
    assert_refused("<!DOCTYPE a [<!ENTITY b SYSTEM 'other.xml'>]><a>&b;</a>", COIR_ERROR_UNSUPPORTED, "such as entities");
    assert_refused("<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>&b;</a>", COIR_ERROR_FORMAT,
                   "line 2: the XML uses an undefined entity");
}

static void nesting_has_a_limit(void **state)
{
    (void)state;
    for (int depth = COIR_XML_MAX_DEPTH; depth <= COIR_XML_MAX_DEPTH + 1; depth++) {
        char text[8 * COIR_XML_MAX_DEPTH];
        for (int i = 0, size = 0; i < 2 * depth; i++) {
            size += snprintf(text + size, 5, "%s", i < depth ? "<a>" : "</a>");
        }
        assert_int_equal(read_text(text), depth == COIR_XML_MAX_DEPTH);
    }
    assert_error(COIR_ERROR_LIMIT, "a.xml: line 1: elements are nested over 128 deep");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    long granted = 0;
    for (allocation_fail_after(0); !read_text(plist); allocation_fail_after(++granted)) {
        assert_error(COIR_ERROR_MEMORY, "a.xml: ");
    }
    assert_false(allocation_failed());
    allocation_fail_after(-1);
}

static void numbers_read_the_same_in_any_locale(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double value;
    } numbers[] = {
        {"12", 12}, {" -0.1\n", -0.1}, {"+.5", 0.5}, {"5.", 5}, {"1.25e2", 125}, {"3.3E-07", 3.3e-7}, {"1e-99999999999", 0},
    };
    static const char *const others[] = {"", "-", ".", "1,5", "1 2", "1e", "+-1", "0x10", "inf", "nan", "1e999"};

    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("There is no German locale here, so only the C locale is tried.\n");
    }
    double value = 0;
    for (size_t i = 0; i < COUNT(numbers); i++) {
        assert_true(coir_number_read(numbers[i].text, strlen(numbers[i].text), &value));
        assert_near(value, numbers[i].value, 0);
    }
    for (size_t i = 0; i < COUNT(others); i++) {
        assert_false(coir_number_read(others[i], strlen(others[i]), &value));
    }
    setlocale(LC_NUMERIC, "C");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_come_in_order_with_their_lines_and_text),
        cmocka_unit_test(the_root_is_found_past_the_prolog),
        cmocka_unit_test(a_handler_stops_the_reading_and_keeps_its_error),
        cmocka_unit_test(a_refusal_gives_the_line_and_the_cause),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(numbers_read_the_same_in_any_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
