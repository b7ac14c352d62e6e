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

/* Whether what was just passed, from `start`, is this string. */
static bool passed_string(const cursor *text, const char *start, const char *string)
{
    size_t size = strlen(string);
    return *start == '"' && (size_t)(text->at - start) == size + 2 && memcmp(start + 1, string, size) == 0;
}

static bool passed_key(cursor *text, const char *start, const char *key)
{
    return passed_string(text, start, key) && peek(text) == ':';
}

/* From the start of the text, passes the first key of this name and depth, and returns whether there is one. */
static bool pass_key(cursor *text, int depth, const char *key)
{
    if (peek(text) != '{') {
        return false;
    }
    advance(text);
    for (const char *start; (start = advance(text)) != NULL && text->depth > (*start == '{' || *start == '[');) {
        if (text->depth == depth && passed_key(text, start, key)) {
            return true;
        }
    }
    return false;
}

bool coir_json_has_key_at(const uint8_t *bytes, size_t size, int depth, const char *key)
{
    if (size == 0 || size > INT_MAX) {
        return false;
    }
    cursor text = start_of(bytes, size);
    return pass_key(&text, depth, key);
}

bool coir_json_has_string(const uint8_t *bytes, size_t size, const char *key, const char *value)
{
    if (size == 0 || size > INT_MAX) {
        return false;
    }
    cursor text = start_of(bytes, size);
    const char *start = pass_key(&text, 1, key) ? advance(&text) : NULL;
    return start && passed_string(&text, start, value);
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

/* Told to stop at the end of the root, yyjson also grows its array by need and not by the size of the text. */
#define IN_PLACE (YYJSON_READ_INSITU | YYJSON_READ_STOP_WHEN_DONE)

/* "Invalid Unicode" covers a name in Latin-1, and the line breaks in an array that became a string. */
#define LENIENT (YYJSON_READ_ALLOW_INVALID_UNICODE | YYJSON_READ_BIGNUM_AS_RAW)

typedef struct reader {
    const char *name;
    coir_arena *arena;
    cursor text;         /* in the file's own bytes, since yyjson changes its copy */
    const char *counted; /* how far `line` has come */
    uint32_t line, values;
    const char *skipped, *after_skipped; /* the brackets of a member whose items were not given to yyjson */
    bool too_many;                       /* yyjson was refused memory for that reason */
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

/* For the slips of a file that was written by hand, or by a tool that is not strict. */
static const char *advice(const reader *json, const char *place, const char *message)
{
    static const char *const slips[][2] = {
        {"/", "; JSON has no comments"},
        {"#", "; JSON has no comments"},
        {"'", "; use straight double quotes"},
        {"\xe2\x80\x9c", "; use straight double quotes"},
        {"NaN", "; JSON has no NaN"},
        {"Infinity", "; JSON has no infinity"},
        {"\xc2\xa0", "; this is a no-break space"},
        {"\xe3\x80\x80", "; this is a full-width space"},
    };
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        size_t size = strlen(slips[i][0]);
        if ((size_t)(json->text.end - place) >= size && memcmp(place, slips[i][0], size) == 0) {
            return slips[i][1];
        }
    }
    if (strstr(message, "invalid escaped char")) {
        return "; write \\\\ for a backslash";
    }
    bool wide = place < json->text.end && *place == '\0'; /* UTF-16 with no byte-order mark, or UTF-32 */
    return wide || strstr(message, "UTF-8 enc") ? "; save the file as UTF-8" : "";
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
    } else if (error->code == YYJSON_READ_ERROR_UNEXPECTED_CONTENT && strstr(error->msg, "after document")) {
        coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: there is more after the end of the JSON", json->name, line);
    } else if (error->code != YYJSON_READ_ERROR_MEMORY_ALLOCATION) {
        /* Tools often write it all on one line. */
        coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: the JSON is damaged at column %d: %s%s", json->name, line,
                  (int)(place - line_start) + 1, error->msg, advice(json, place, error->msg));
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

/* NOLINTBEGIN(misc-no-recursion): it stops at COIR_JSON_MAX_DEPTH */
static coir_json *add_value(reader *json, yyjson_val *key, yyjson_val *value);

static coir_json *add_members(reader *json, yyjson_val *key, yyjson_val *value, uint32_t line)
{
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

/* The cursor keeps in step with yyjson's values. `key` is null for an item of an array. */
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
    } else if (start == json->skipped) {
        json->text.at = json->after_skipped;
    }
    if (++json->values > COIR_JSON_MAX_VALUES) {
        report_too_many(json);
        return NULL;
    }
    return add_members(json, key, value, line);
}
/* NOLINTEND(misc-no-recursion) */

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
    size_t size = (size_t)(json->text.end - json->text.at);
    yyjson_read_err error;
    yyjson_doc *document = yyjson_read_opts(copy, size, flags, &(yyjson_alc){allocate, resize, release, json}, &error);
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

    yyjson_doc *document = parse(&json, copy, LENIENT | IN_PLACE);
    const coir_json *root = document ? add_value(&json, NULL, yyjson_doc_get_root(document)) : NULL;
    yyjson_doc_free(document);
    return root;
}

/* ---- A batch at a time ---- */

enum {
    BATCH_SIZE = 4096 /* bytes of text, and then the rest of an item */
};

/* From a container's opening bracket or one of its commas, finds its first comma at or after `least`, or else its closing
 * bracket. Null if the text ends first. */
static const char *find_cut(const char *at, const char *least, const char *end)
{
    for (int depth = 0; ++at < end;) {
        if (*at == '"') {
            while (++at < end && *at != '"') {
                at += *at == '\\' && at + 1 < end;
            }
            at -= at == end;
        } else if (*at == '[' || *at == '{') {
            depth++;
        } else if (*at == ']' || *at == '}' ? depth-- == 0 : *at == ',' && depth == 0 && at >= least) {
            return at;
        }
    }
    return NULL;
}

/* A copy of two pieces of the text, joined, with yyjson's padding. */
static char *join(coir_arena *arena, const char *first, size_t first_size, const char *second, size_t second_size)
{
    char *copy = coir_arena_take(arena, first_size + second_size + YYJSON_PADDING_SIZE);
    if (copy) {
        memcpy(copy, first, first_size);
        memcpy(copy + first_size, second, second_size);
    }
    return copy;
}

/* Null if it is damaged. A place in a part is not one in the file, so the whole is then read, to report that. */
static yyjson_doc *parse_part(reader *json, const coir_json_batches *batches, char *copy, size_t size, bool may_be_empty)
{
    yyjson_read_err error = {0};
    yyjson_doc *document =
        yyjson_read_opts(copy, size, LENIENT | IN_PLACE, &(yyjson_alc){allocate, resize, release, json}, &error);
    cursor rest = {.at = copy + yyjson_doc_get_read_size(document), .end = copy + size};
    if (document && !peek(&rest) && (may_be_empty || yyjson_get_len(yyjson_doc_get_root(document)) > 0)) {
        return document;
    }
    yyjson_doc_free(document);
    if (error.code != YYJSON_READ_ERROR_MEMORY_ALLOCATION || json->too_many) {
        coir_json_read(json->arena, batches->name, batches->bytes, batches->size, NULL);
    }
    return NULL;
}

const coir_json *coir_json_read_around(coir_arena *arena, const char *name, const uint8_t *bytes, size_t size,
                                       const char *key, coir_json_batches *batches)
{
    *batches = (coir_json_batches){.name = name, .bytes = bytes, .size = size};
    if (!size_fits(name, size)) {
        return NULL;
    }
    reader json = reader_of(name, bytes, size);
    cursor text = json.text;
    const char *open = pass_key(&text, 1, key) ? advance(&text) : NULL;
    const char *close = open && (*open == '[' || *open == '{') ? find_cut(open, text.end, text.end) : NULL;
    if (!close) {
        return coir_json_read(arena, name, bytes, size, NULL);
    }

    reader lines = json;
    json.arena = arena;
    json.skipped = open;
    json.after_skipped = close;
    size_t before = (size_t)(open + 1 - json.text.at), after = (size_t)(text.end - close);
    char *copy = join(arena, json.text.at, before, close, after);
    yyjson_doc *document = copy ? parse_part(&json, batches, copy, before + after, true) : NULL;
    const coir_json *root = document ? add_value(&json, NULL, yyjson_doc_get_root(document)) : NULL;
    yyjson_doc_free(document);
    *batches = (coir_json_batches){name, bytes, size, open, close, open, line_at(&lines, open), json.values};
    return root;
}

const coir_json *coir_json_read_batch(coir_arena *arena, coir_json_batches *batches)
{
    const char *from = batches->next, *close = batches->close;
    const char *cut = close - from > BATCH_SIZE ? find_cut(from, from + BATCH_SIZE, close + 1) : close;
    reader json = {.name = batches->name,
                   .arena = arena,
                   .text = {from + 1, cut, 2},
                   .counted = from,
                   .line = batches->line,
                   .values = batches->values};
    size_t size = (size_t)(cut - from);
    char *copy = join(arena, from, size, close, 1);
    if (!copy) {
        return NULL;
    }
    copy[0] = *batches->open;
    yyjson_doc *document = parse_part(&json, batches, copy, size + 1, from == batches->open && cut == close);
    const coir_json *batch = document ? add_members(&json, NULL, yyjson_doc_get_root(document), json.line) : NULL;
    yyjson_doc_free(document);
    batches->next = cut;
    batches->line = line_at(&json, cut);
    batches->values = json.values;
    return batch;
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

    /* It is quicker to let yyjson size its array by the text, unless that could be far more than the limit needs. */
    return parse(&json, *strings, size <= (size_t)8 * COIR_JSON_MAX_VALUES ? YYJSON_READ_INSITU : IN_PLACE);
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
