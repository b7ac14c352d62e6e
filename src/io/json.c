#include "io/json.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/number.h"

#include <yyjson.h>

#include <limits.h>
#include <math.h>
#include <string.h>

/* ---- Places in the text, which yyjson does not keep. A cursor checks nothing. ---- */

typedef struct cursor {
    const char *at, *end;
    int depth;
} cursor;

static cursor start_of(const uint8_t *bytes, size_t size)
{
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return (cursor){.at = (const char *)bytes + mark, .end = (const char *)bytes + size};
}

/* The next character that is not blank, or zero at the end. */
static char peek(cursor *text)
{
    while (text->at < text->end && (unsigned char)*text->at <= ' ') {
        text->at++;
    }
    return text->at < text->end ? *text->at : (char)0;
}

static bool ends_word(char c)
{
    return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}' || c == '"';
}

/* Passes a key, a simple value or an opening bracket, and returns where it begins, or null at the end. */
static const char *advance(cursor *text)
{
    char first = peek(text);
    for (; first == ',' || first == ':' || first == ']' || first == '}'; first = peek(text)) {
        text->depth -= first == ']' || first == '}';
        text->at++;
    }
    if (!first) {
        return NULL;
    }
    const char *start = text->at++;
    text->depth += first == '[' || first == '{';
    for (bool open = first == '"', escaped = false; open && text->at < text->end; text->at++) {
        open = escaped || *text->at != '"';
        escaped = !escaped && *text->at == '\\';
    }
    while (!ends_word(first) && text->at < text->end && !ends_word(*text->at)) {
        text->at++;
    }
    return start;
}

/* Whether what was just passed, from `start`, is this key. */
static bool passed_key(cursor *text, const char *start, const char *key)
{
    return *start == '"' && (size_t)(text->at - start) == strlen(key) + 2 && memcmp(start + 1, key, strlen(key)) == 0 &&
           peek(text) == ':';
}

bool coir_json_has_key(const uint8_t *bytes, size_t size, const char *key)
{
    if (size == 0 || size > INT_MAX) {
        return false;
    }
    cursor text = start_of(bytes, size);
    if (peek(&text) != '{') {
        return false;
    }
    advance(&text);
    for (const char *start; (start = advance(&text)) != NULL && text.depth > (*start == '{' || *start == '[');) {
        if (text.depth == 1 && passed_key(&text, start, key)) {
            return true;
        }
    }
    return false;
}

/* Turns the brackets of each array of numbers under the key `flat` into quotes. */
static void flatten(char *copy, size_t size, const char *flat)
{
    cursor text = {.at = copy, .end = copy + size};
    for (const char *start; (start = advance(&text)) != NULL;) {
        const char *open = passed_key(&text, start, flat) ? advance(&text) : NULL;
        if (open && *open == '[') {
            text.at += strspn(text.at, "0123456789,. \t\r\n");
            if (*text.at == ']') {
                copy[open - copy] = copy[text.at++ - copy] = '"';
            }
        }
    }
}

/* ---- Reading ---- */

typedef struct reader {
    const char *name;
    coir_arena *arena;
    cursor text;         /* in the file's own bytes, since yyjson changes its copy */
    const char *counted; /* how far `line` has come */
    uint32_t line, values;
    bool too_many; /* yyjson was refused memory for that reason */
} reader;

static uint32_t line_at(reader *json, const char *place)
{
    for (const char *end; (end = memchr(json->counted, '\n', (size_t)(place - json->counted))) != NULL;) {
        json->counted = end + 1;
        json->line++;
    }
    json->counted = place;
    return json->line;
}

static void report_too_many(const reader *json)
{
    coir_fail(COIR_ERROR_LIMIT, "%s: line %lu: there are over %d values, the limit for JSON", json->name,
              (unsigned long)json->line, COIR_JSON_MAX_VALUES);
}

static void report_too_deep(const reader *json)
{
    coir_fail(COIR_ERROR_LIMIT, "%s: line %lu: values are nested over %d deep, which is the limit", json->name,
              (unsigned long)json->line, COIR_JSON_MAX_DEPTH);
}

/* yyjson has one array of all keys and values, which it grows when it is full. */
static void *resize(void *user, void *block, size_t old_size, size_t size)
{
    reader *json = user;
    json->too_many = old_size / sizeof(yyjson_val) > (size_t)2 * COIR_JSON_MAX_VALUES + 16;
    return json->too_many ? NULL : coir_realloc(block, size);
}

static void *allocate(void *user, size_t size)
{
    return resize(user, NULL, 0, size);
}

static void release(void *user, void *block)
{
    (void)user;
    coir_free(block);
}

/* Nesting that is too deep is reported first, if it comes before the damage. */
static void report(reader *json, const yyjson_read_err *error)
{
    const char *place = json->text.at + error->pos, *line_start = place;
    for (cursor before = {.at = json->text.at, .end = place}; advance(&before);) {
        if (before.depth > COIR_JSON_MAX_DEPTH) {
            line_at(json, before.at);
            report_too_deep(json);
            return;
        }
    }
    unsigned long line = line_at(json, place);
    while (line_start > json->text.at && line_start[-1] != '\n') {
        line_start--;
    }
    if (json->too_many) {
        report_too_many(json);
    } else if (error->code == YYJSON_READ_ERROR_UNEXPECTED_END) {
        coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: the file is cut short", json->name, line);
    } else if (error->code != YYJSON_READ_ERROR_MEMORY_ALLOCATION) {
        /* Tools often write it all on one line. */
        coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: the JSON is damaged at column %d: %s%s", json->name, line,
                  (int)(place - line_start) + 1, error->msg,
                  strstr(error->msg, "UTF-8 enc") ? "; save the file as UTF-8" : "");
    }
}

static coir_json convert(yyjson_val *value)
{
    switch (yyjson_get_type(value)) {
    case YYJSON_TYPE_BOOL:
        return (coir_json){.type = COIR_JSON_BOOL, .number = yyjson_get_bool(value)};
    case YYJSON_TYPE_NUM:
        return (coir_json){.type = COIR_JSON_NUMBER, .number = yyjson_get_num(value)};
    case YYJSON_TYPE_RAW: { /* a number that is too large for yyjson */
        double number = *yyjson_get_raw(value) == '-' ? -HUGE_VAL : HUGE_VAL;
        coir_number_read(yyjson_get_raw(value), yyjson_get_len(value), &number);
        return (coir_json){.type = COIR_JSON_NUMBER, .number = number};
    }
    case YYJSON_TYPE_STR:
        return (coir_json){.type = COIR_JSON_STRING, .text = yyjson_get_str(value)};
    case YYJSON_TYPE_ARR:
        return (coir_json){.type = COIR_JSON_ARRAY};
    case YYJSON_TYPE_OBJ:
        return (coir_json){.type = COIR_JSON_OBJECT};
    default:
        return (coir_json){.type = COIR_JSON_NULL};
    }
}

/* The cursor keeps in step with yyjson's values. `key` is null for an item of an array. */
/* NOLINTNEXTLINE(misc-no-recursion): it stops at COIR_JSON_MAX_DEPTH */
static coir_json *add_value(reader *json, yyjson_val *key, yyjson_val *value)
{
    if (key) {
        advance(&json->text);
    }
    const char *start = advance(&json->text);
    uint32_t line = line_at(json, start);
    if (*start == '[' && yyjson_is_str(value)) {
        json->text.at += yyjson_get_len(value);
    } else if (json->text.depth > COIR_JSON_MAX_DEPTH) {
        report_too_deep(json);
        return NULL;
    }
    if (++json->values > COIR_JSON_MAX_VALUES) {
        report_too_many(json);
        return NULL;
    }
    coir_json *added = coir_arena_take(json->arena, sizeof *added);
    if (!added) {
        return NULL;
    }
    *added = convert(value);
    added->key = yyjson_get_str(key);
    added->line = line;

    yyjson_obj_iter members = yyjson_obj_iter_with(value);
    yyjson_arr_iter items = yyjson_arr_iter_with(value);
    for (const coir_json **link = &added->child; yyjson_obj_iter_has_next(&members) || yyjson_arr_iter_has_next(&items);) {
        yyjson_val *name = yyjson_obj_iter_next(&members);
        coir_json *child = add_value(json, name, name ? yyjson_obj_iter_get_val(name) : yyjson_arr_iter_next(&items));
        if (!child) {
            return NULL;
        }
        *link = child;
        link = &child->next;
    }
    return added;
}

static bool size_fits(const char *name, size_t size)
{
    if (size == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty", name);
    }
    return size <= COIR_JSON_MAX_SIZE ||
           coir_fail(COIR_ERROR_LIMIT, "%s: the file is over %d MiB, the limit for JSON", name, COIR_JSON_MAX_SIZE >> 20);
}

/* `copy` has the text without its byte-order mark, and yyjson's padding. */
static yyjson_doc *parse(reader *json, char *copy, yyjson_read_flag flags)
{
    /* Told to stop at the end of the root, yyjson also grows its array by need and not by the size of the text. */
    size_t size = (size_t)(json->text.end - json->text.at);
    yyjson_read_err error;
    yyjson_doc *document = yyjson_read_opts(copy, size, flags | YYJSON_READ_INSITU | YYJSON_READ_STOP_WHEN_DONE,
                                            &(yyjson_alc){allocate, resize, release, json}, &error);
    if (!document) {
        error.pos = error.pos < size ? error.pos : size;
        report(json, &error);
        return NULL;
    }
    cursor rest = {.at = json->text.at + yyjson_doc_get_read_size(document), .end = json->text.end};
    if (peek(&rest)) {
        coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: there is more after the end of the JSON", json->name,
                  (unsigned long)line_at(json, rest.at));
        yyjson_doc_free(document);
        return NULL;
    }
    return document;
}

static reader reader_of(const char *name, const uint8_t *bytes, size_t size)
{
    cursor text = start_of(bytes, size);
    return (reader){.name = name, .text = text, .counted = text.at, .line = 1};
}

const coir_json *coir_json_read(coir_arena *arena, const char *name, const uint8_t *bytes, size_t size, const char *flat)
{
    char *copy = size_fits(name, size) ? coir_arena_take(arena, size + YYJSON_PADDING_SIZE) : NULL;
    if (!copy) {
        return NULL;
    }
    reader json = reader_of(name, bytes, size);
    json.arena = arena;
    size = (size_t)(json.text.end - json.text.at);
    memcpy(copy, json.text.at, size);
    if (flat) {
        flatten(copy, size, flat);
    }

    /* "Invalid Unicode" covers a name in Latin-1, and the line breaks in an array that became a string. */
    yyjson_doc *document = parse(&json, copy, YYJSON_READ_ALLOW_INVALID_UNICODE | YYJSON_READ_BIGNUM_AS_RAW);
    const coir_json *root = document ? add_value(&json, NULL, yyjson_doc_get_root(document)) : NULL;
    yyjson_doc_free(document);
    return root;
}

/* ---- For a reader that builds its own tree ---- */

yyjson_doc *coir_json_parse(const char *name, const uint8_t *bytes, size_t size, char **strings)
{
    *strings = size_fits(name, size) ? coir_realloc(NULL, size + YYJSON_PADDING_SIZE) : NULL;
    if (!*strings) {
        return NULL;
    }
    reader json = reader_of(name, bytes, size);
    size = (size_t)(json.text.end - json.text.at);
    memcpy(*strings, json.text.at, size);
    memset(*strings + size, 0, YYJSON_PADDING_SIZE);
    return parse(&json, *strings, 0);
}

/* Passes the next value, and any key before it, and returns whether there was one. */
static bool next_value(reader *json)
{
    const char *start = advance(&json->text);
    start = start && *start == '"' && peek(&json->text) == ':' ? advance(&json->text) : start;
    return start && line_at(json, start);
}

void coir_json_find_lines(const uint8_t *bytes, size_t size, uint32_t *lines, uint32_t count)
{
    reader json = reader_of(NULL, bytes, size);
    for (uint32_t i = 0; i < count; i++) {
        next_value(&json);
        lines[i] = json.line;
    }
}

void coir_json_report_limit(const char *name, const uint8_t *bytes, size_t size)
{
    reader json = reader_of(name, bytes, size);
    while (json.text.depth <= COIR_JSON_MAX_DEPTH && json.values <= COIR_JSON_MAX_VALUES && next_value(&json)) {
        json.values++;
    }
    (json.text.depth > COIR_JSON_MAX_DEPTH ? report_too_deep : report_too_many)(&json);
}

/* ---- Members ---- */

const coir_json *coir_json_find(const coir_json *object, const char *key)
{
    const coir_json *value = coir_json_is(object, COIR_JSON_OBJECT) ? object->child : NULL;
    while (value && strcmp(value->key, key) != 0) {
        value = value->next;
    }
    return value;
}

static const coir_json *member(const coir_json *object, const char *key)
{
    const coir_json *value = coir_json_find(object, key);
    return coir_json_is(value, COIR_JSON_NULL) ? NULL : value;
}

static bool refuse(const char *name, const coir_json *value, const char *wanted)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: \"%s\" is not %s", name, (unsigned long)value->line, value->key,
                     wanted);
}

bool coir_json_number(const char *name, const coir_json *object, const char *key, double *value)
{
    const coir_json *found = member(object, key);
    if (coir_json_is(found, COIR_JSON_NUMBER) && isfinite(found->number)) {
        *value = found->number;
        return true;
    }
    return !found || refuse(name, found, "a number");
}

bool coir_json_int(const char *name, const coir_json *object, const char *key, int *value)
{
    const coir_json *found = member(object, key);
    if (coir_json_is(found, COIR_JSON_NUMBER) && fabs(found->number) <= INT_MAX && floor(found->number) == found->number) {
        *value = (int)found->number;
        return true;
    }
    return !found || refuse(name, found, "a whole number of 32 bits");
}

bool coir_json_bool(const char *name, const coir_json *object, const char *key, bool *value)
{
    const coir_json *found = member(object, key);
    if (coir_json_is(found, COIR_JSON_BOOL)) {
        *value = found->number != 0;
        return true;
    }
    return !found || refuse(name, found, "true or false");
}

bool coir_json_string(const char *name, const coir_json *object, const char *key, const char **value)
{
    const coir_json *found = member(object, key);
    if (coir_json_is(found, COIR_JSON_STRING)) {
        *value = found->text;
        return true;
    }
    return !found || refuse(name, found, "a string");
}

bool coir_json_array(const char *name, const coir_json *object, const char *key, const coir_json **value)
{
    const coir_json *found = member(object, key);
    if (coir_json_is(found, COIR_JSON_ARRAY)) {
        *value = found;
        return true;
    }
    return !found || refuse(name, found, "an array");
}

bool coir_json_object(const char *name, const coir_json *object, const char *key, const coir_json **value)
{
    const coir_json *found = member(object, key);
    if (coir_json_is(found, COIR_JSON_OBJECT)) {
        *value = found;
        return true;
    }
    return !found || refuse(name, found, "an object");
}
