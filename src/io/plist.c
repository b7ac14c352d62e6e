#include "io/plist.h"

#include "base/memory.h"
#include "io/binary_plist.h"
#include "io/number.h"
#include "io/xml.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The arrays move as they grow, so a value's strings are only stored, its key and then its text,
 * and are pointed at when the file has ended. */
typedef struct reader {
    const char *name;
    coir_plist_value *values;
    char *strings;
    uint32_t count, capacity, string_size, string_capacity;
    uint32_t open[COIR_XML_MAX_DEPTH];   /* the value that each open element is */
    uint32_t latest[COIR_XML_MAX_DEPTH]; /* and the last one begun in it */
    bool in_key, has_key;
} reader;

static bool refuse(const reader *in, const coir_xml_element *element, const char *cause)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: <%.40s> %s", in->name, (unsigned long)element->line, element->name,
                     cause);
}

static bool store(reader *in, const char *text)
{
    size_t size = strlen(text) + 1;
    if (!COIR_RESERVE(in->strings, in->string_capacity, in->string_size + size)) {
        return false;
    }
    memcpy(in->strings + in->string_size, text, size);
    in->string_size += (uint32_t)size;
    return true;
}

static bool store_without_blanks(reader *in, const char *text)
{
    if (!COIR_RESERVE(in->strings, in->string_capacity, in->string_size + strlen(text) + 1)) {
        return false;
    }
    for (; *text; text++) {
        in->strings[in->string_size] = *text;
        in->string_size += (unsigned char)*text > ' ';
    }
    in->strings[in->string_size++] = '\0';
    return true;
}

static bool type_of(const char *tag, coir_plist_type *type)
{
    static const struct {
        const char *tag;
        coir_plist_type type;
    } types[] = {
        {"string", COIR_PLIST_STRING}, {"dict", COIR_PLIST_DICT},   {"integer", COIR_PLIST_NUMBER},
        {"real", COIR_PLIST_NUMBER},   {"true", COIR_PLIST_BOOL},   {"false", COIR_PLIST_BOOL},
        {"array", COIR_PLIST_ARRAY},   {"data", COIR_PLIST_STRING}, {"date", COIR_PLIST_STRING},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (strcmp(tag, types[i].tag) == 0) {
            *type = types[i].type;
            return true;
        }
    }
    return false;
}

static bool is_container(coir_plist_type type)
{
    return type == COIR_PLIST_DICT || type == COIR_PLIST_ARRAY;
}

static bool add_value(reader *in, const coir_xml_element *element, coir_plist_type type)
{
    if (in->count == COIR_PLIST_MAX_VALUES) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: line %lu: the plist has over %d values, which is the limit", in->name,
                         (unsigned long)element->line, COIR_PLIST_MAX_VALUES);
    }
    if (!COIR_RESERVE(in->values, in->capacity, in->count + 1) || (!in->has_key && !store(in, "")) ||
        (is_container(type) && !store(in, ""))) {
        return false;
    }

    uint32_t above = element->depth - 1;
    if (above > 0 && in->values[in->open[above]].count++ > 0) {
        in->values[in->latest[above]].last = false;
    }
    in->has_key = false;
    in->open[element->depth] = in->latest[above] = in->count;
    in->values[in->count++] = (coir_plist_value){.type = type, .line = element->line, .last = true};
    return true;
}

static bool begin_element(void *user, const coir_xml_element *element)
{
    reader *in = user;
    if (element->depth == 0) {
        return strcmp(element->name, "plist") == 0 || refuse(in, element, "is not <plist>, so this is no property list");
    }
    if (element->depth == 1) {
        coir_plist_type type;
        return in->count == 0 && type_of(element->name, &type)
                   ? add_value(in, element, type)
                   : refuse(in, element, "is out of place: the plist must hold one value");
    }
    if (in->in_key || !is_container(in->values[in->open[element->depth - 1]].type)) {
        return refuse(in, element, "is inside what can only hold text");
    }

    bool wants_key = in->values[in->open[element->depth - 1]].type == COIR_PLIST_DICT && !in->has_key;
    if (strcmp(element->name, "key") == 0) {
        in->in_key = true;
        return wants_key || refuse(in, element, "is where a value should be");
    }
    coir_plist_type type;
    if (!type_of(element->name, &type)) {
        return refuse(in, element, "is no part of a property list");
    }
    return wants_key ? refuse(in, element, "has no <key> before it") : add_value(in, element, type);
}

static bool end_element(void *user, const coir_xml_element *element)
{
    reader *in = user;
    if (element->depth == 0) {
        return in->count > 0 || refuse(in, element, "is empty");
    }
    if (in->in_key) {
        in->in_key = false;
        in->has_key = true;
        return store(in, element->text);
    }
    if (in->has_key) {
        return refuse(in, element, "ends with a <key> that has no value");
    }

    coir_plist_value *value = &in->values[in->open[element->depth]];
    value->span = in->count - in->open[element->depth];
    if (strcmp(element->name, "data") == 0) {
        return store_without_blanks(in, element->text);
    }
    return is_container(value->type) || store(in, value->type == COIR_PLIST_BOOL ? element->name : element->text);
}

bool coir_plist_recognise(const uint8_t *bytes, size_t size)
{
    return coir_binary_plist_recognise(bytes, size) || coir_xml_has_root(bytes, size, "plist");
}

static bool begins_with(const uint8_t *at, const uint8_t *end, const char *text)
{
    return (size_t)(end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0;
}

static bool xml_has_key(const uint8_t *bytes, size_t size, int deepest, const char *key)
{
    if (!coir_plist_recognise(bytes, size)) {
        return false;
    }
    char element[64];
    (void)snprintf(element, sizeof element, "<key>%s</key>", key);
    const uint8_t *end = bytes + size;
    int depth = 0;
    for (const uint8_t *at = bytes; (at = memchr(at, '<', (size_t)(end - at))) != NULL; at++) {
        if (depth <= deepest && begins_with(at, end, element)) {
            return true;
        }
        depth += begins_with(at, end, "<dict>") || begins_with(at, end, "<array>");
        depth -= begins_with(at, end, "</dict>") || begins_with(at, end, "</array>");
    }
    return false;
}

bool coir_plist_has_key(const uint8_t *bytes, size_t size, const char *key)
{
    return coir_binary_plist_recognise(bytes, size) ? coir_binary_plist_has_key(bytes, size, key)
                                                    : xml_has_key(bytes, size, 1, key);
}

bool coir_plist_has_key_anywhere(const uint8_t *bytes, size_t size, const char *key)
{
    return coir_binary_plist_recognise(bytes, size) ? coir_binary_plist_has_string(bytes, size, key)
                                                    : xml_has_key(bytes, size, INT_MAX, key);
}

bool coir_plist_read(coir_plist *plist, const char *name, const uint8_t *bytes, size_t size)
{
    if (!coir_plist_read_any(plist, name, bytes, size)) {
        return false;
    }
    if (plist->root->type != COIR_PLIST_DICT) {
        coir_plist_report(plist, plist->root, "the plist must hold one <dict>");
        coir_plist_free(plist);
        return false;
    }
    return true;
}

bool coir_plist_read_any(coir_plist *plist, const char *name, const uint8_t *bytes, size_t size)
{
    *plist = (coir_plist){.name = name};
    if (coir_binary_plist_recognise(bytes, size)) {
        bool read = coir_binary_plist_read(plist, bytes, size);
        if (!read) {
            coir_plist_free(plist);
        }
        return read;
    }

    reader in = {.name = name};
    bool whole = coir_xml_read(name, bytes, size, &(coir_xml_handlers){begin_element, end_element, &in});
    plist->root = in.values;
    plist->strings = in.strings;
    if (!whole) {
        coir_plist_free(plist);
        return false;
    }

    const char *next = in.strings;
    for (uint32_t i = 0; i < in.count; i++) {
        in.values[i].key = next;
        in.values[i].text = next + strlen(next) + 1;
        next = in.values[i].text + strlen(in.values[i].text) + 1;
    }
    return true;
}

void coir_plist_free(coir_plist *plist)
{
    coir_free(plist->root);
    coir_free(plist->strings);
    *plist = (coir_plist){0};
}

const coir_plist_value *coir_plist_find(const coir_plist_value *dict, const char *key)
{
    const coir_plist_value *found = NULL;
    for (const coir_plist_value *item = coir_plist_first(dict); item; item = coir_plist_next(item)) {
        found = strcmp(item->key, key) == 0 ? item : found;
    }
    return found;
}

void coir_plist_report_at(const char *name, uint32_t line, coir_error code, const char *cause)
{
    if (line > 0) {
        coir_fail(code, "%s: line %lu: %s", name, (unsigned long)line, cause);
    } else {
        coir_fail(code, "%s: %s", name, cause);
    }
}

void coir_plist_report(const coir_plist *plist, const coir_plist_value *at, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    coir_plist_report_at(plist->name, at->line, COIR_ERROR_FORMAT, cause);
}

bool coir_plist_expect(const coir_plist *plist, const coir_plist_value *value, coir_plist_type type)
{
    static const char *const nouns[] = {"a dict", "an array", "a string", "a number", "a bool"};
    if (value->type == type) {
        return true;
    }
    return *value->key
               ? coir_plist_fail(plist, value, "\"%.80s\" is %s, not %s", value->key, nouns[value->type], nouns[type])
               : coir_plist_fail(plist, value, "the item is %s, not %s", nouns[value->type], nouns[type]);
}

bool coir_plist_require(const coir_plist *plist, const coir_plist_value *dict, const char *key)
{
    return coir_plist_find(dict, key) || coir_plist_fail(plist, dict, "the dict has no \"%s\"", key);
}

static bool get(const coir_plist *plist, const coir_plist_value *found, coir_plist_type type,
                const coir_plist_value **value)
{
    if (found && !coir_plist_expect(plist, found, type)) {
        return false;
    }
    *value = found ? found : *value;
    return true;
}

bool coir_plist_dict(const coir_plist *plist, const coir_plist_value *dict, const char *key, const coir_plist_value **value)
{
    return get(plist, coir_plist_find(dict, key), COIR_PLIST_DICT, value);
}

bool coir_plist_array(const coir_plist *plist, const coir_plist_value *dict, const char *key,
                      const coir_plist_value **value)
{
    return get(plist, coir_plist_find(dict, key), COIR_PLIST_ARRAY, value);
}

bool coir_plist_string(const coir_plist *plist, const coir_plist_value *dict, const char *key, const char **value)
{
    const coir_plist_value *found = NULL;
    bool right = get(plist, coir_plist_find(dict, key), COIR_PLIST_STRING, &found);
    *value = found ? found->text : *value;
    return right;
}

bool coir_plist_number(const coir_plist *plist, const coir_plist_value *dict, const char *key, double *value)
{
    const coir_plist_value *found = coir_plist_find(dict, key);
    if (!found) {
        return true;
    }
    if (is_container(found->type)) {
        return coir_plist_expect(plist, found, COIR_PLIST_NUMBER);
    }

    bool truth = strcmp(found->text, "true") == 0;
    if (truth || strcmp(found->text, "false") == 0 || !*found->text) {
        *value = truth;
        return true;
    }
    return coir_number_read(found->text, strlen(found->text), value) ||
           coir_plist_fail(plist, found, "\"%s\" is \"%.40s\", which is not a number", key, found->text);
}

bool coir_plist_bool(const coir_plist *plist, const coir_plist_value *dict, const char *key, bool *value)
{
    double number = *value;
    bool right = coir_plist_number(plist, dict, key, &number);
    *value = number != 0;
    return right;
}
