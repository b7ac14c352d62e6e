#include "io/json.h"

#include "base/error.h"
#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* ---- Tokens. They give what cJSON does not: lines, and a measure of the tree before it is built. ---- */

typedef struct scanner {
    const char *at, *end;
    int line, depth;
    const char *token; /* the last, which ends at `at` */
    int token_line;
} scanner;

static scanner scan(const uint8_t *bytes, size_t size)
{
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return (scanner){.at = (const char *)bytes + mark, .end = (const char *)bytes + size, .line = 1};
}

static bool is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_mark(char c)
{
    return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}' || c == '"';
}

/* Whether anything is left. */
static bool skip_blanks(scanner *text)
{
    for (; text->at < text->end && is_blank(*text->at); text->at++) {
        text->line += *text->at == '\n';
    }
    return text->at < text->end;
}

/* Passes a string, a word or a mark, and returns its first character, or zero at the end. */
static char next_token(scanner *text)
{
    if (!skip_blanks(text)) {
        return 0;
    }
    text->token = text->at;
    text->token_line = text->line;
    char first = *text->at++;
    text->depth += (first == '[' || first == '{') - (first == ']' || first == '}');
    if (first == '"') {
        for (bool escaped = false; text->at < text->end;) {
            char c = *text->at++;
            text->line += c == '\n';
            if (c == '"' && !escaped) {
                break;
            }
            escaped = c == '\\' && !escaped;
        }
    }
    while (!is_mark(first) && text->at < text->end && !is_blank(*text->at) && !is_mark(*text->at)) {
        text->at++;
    }
    return first;
}

static bool comes_next(scanner *text, char mark)
{
    return skip_blanks(text) && *text->at == mark;
}

static bool token_is_key(scanner *text, const char *key)
{
    size_t size = strlen(key);
    return *text->token == '"' && (size_t)(text->at - text->token) == size + 2 && memcmp(text->token + 1, key, size) == 0 &&
           comes_next(text, ':');
}

/* Passes keys and punctuation, and then the first token of a value. */
static bool next_value(scanner *text)
{
    for (char c; (c = next_token(text)) != 0;) {
        if (c == '"' ? !comes_next(text, ':') : c == '[' || c == '{' || !is_mark(c)) {
            return true;
        }
    }
    return false;
}

bool coir_json_has_key(const uint8_t *bytes, size_t size, const char *key)
{
    if (size == 0 || size > INT_MAX) {
        return false;
    }
    scanner text = scan(bytes, size);
    for (bool open = next_token(&text) == '{'; open; open = next_token(&text) && text.depth > 0) {
        if (text.depth == 1 && token_is_key(&text, key)) {
            return true;
        }
    }
    return false;
}

/* ---- Reading ---- */

/* `text` is left at the end. */
static bool within_limits(const char *name, scanner *text)
{
    for (int values = 1; next_value(text); values++) {
        if (text->depth > COIR_JSON_MAX_DEPTH) {
            return coir_fail(COIR_ERROR_LIMIT, "%s: line %d: values are nested over %d deep, which is the limit", name,
                             text->line, COIR_JSON_MAX_DEPTH);
        }
        if (values > COIR_JSON_MAX_VALUES) {
            return coir_fail(COIR_ERROR_LIMIT, "%s: line %d: there are over %d values, the limit for JSON", name,
                             text->line, COIR_JSON_MAX_VALUES);
        }
    }
    return true;
}

/* The values of a tree, parents first, are in the order of the text. */
static void number_lines(cJSON *value, scanner text)
{
    cJSON *later[COIR_JSON_MAX_DEPTH + 1];
    for (int depth = 0; value && next_value(&text);) {
        value->valueint = text.token_line;
        if (value->child && depth < COIR_JSON_MAX_DEPTH) {
            later[depth++] = value->next;
            value = value->child;
            continue;
        }
        for (value = value->next; !value && depth > 0;) {
            value = later[--depth];
        }
    }
}

static bool size_fits(const char *name, size_t size)
{
    if (size == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty", name);
    }
    return size <= COIR_JSON_MAX_SIZE ||
           coir_fail(COIR_ERROR_LIMIT, "%s: the file is over %d MiB, the limit for JSON", name, COIR_JSON_MAX_SIZE >> 20);
}

cJSON *coir_json_read(const char *name, const uint8_t *bytes, size_t size)
{
    if (!size_fits(name, size)) {
        return NULL;
    }
    scanner text = scan(bytes, size), whole = text;
    if (!within_limits(name, &whole)) {
        return NULL;
    }

    const char *stop = text.at;
    cJSON *root = cJSON_ParseWithLengthOpts(text.at, (size_t)(text.end - text.at), &stop, false);
    scanner rest = {.at = stop, .end = text.end};
    if (root && !skip_blanks(&rest)) {
        number_lines(root, text);
        return root;
    }

    /* Tools often write it all on one line. */
    int column = 1;
    for (; text.at < rest.at; text.at++) {
        text.line += *text.at == '\n';
        column = *text.at == '\n' ? 1 : column + 1;
    }
    if (root) {
        coir_fail(COIR_ERROR_FORMAT, "%s: line %d: there is more after the end of the JSON", name, text.line);
    } else if (whole.depth > 0 && (!next_token(&rest) || !skip_blanks(&rest) || text.line == whole.line)) {
        coir_fail(COIR_ERROR_FORMAT, "%s: line %d: the file is cut short", name, text.line);
    } else {
        coir_fail(COIR_ERROR_FORMAT, "%s: line %d: the JSON is damaged at column %d", name, text.line, column);
    }
    cJSON_Delete(root);
    return NULL;
}

cJSON *coir_json_read_flat(const char *name, const uint8_t *bytes, size_t size, const char *flat)
{
    char *copy = size_fits(name, size) ? coir_realloc(NULL, size) : NULL;
    if (!copy) {
        return NULL;
    }
    memcpy(copy, bytes, size);

    /* Brackets become quotes. cJSON lets a string run over several lines. */
    for (scanner text = scan((const uint8_t *)copy, size); next_token(&text);) {
        if (token_is_key(&text, flat) && next_token(&text) && comes_next(&text, '[')) {
            const char *close = text.at + 1;
            while (close < text.end &&
                   ((*close >= '0' && *close <= '9') || *close == ',' || *close == '.' || (*close && is_blank(*close)))) {
                close++;
            }
            if (close < text.end && *close == ']') {
                copy[text.at - copy] = copy[close - copy] = '"';
            }
        }
    }
    cJSON *root = coir_json_read(name, (const uint8_t *)copy, size);
    coir_free(copy);
    return root;
}

/* ---- Members ---- */

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

static bool refuse(const char *name, const cJSON *value, const char *wanted)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: \"%s\" is not %s", name, coir_json_line(value), value->string,
                     wanted);
}

bool coir_json_number(const char *name, const cJSON *object, const char *key, double *value)
{
    const cJSON *found = member(object, key);
    if (cJSON_IsNumber(found) && isfinite(found->valuedouble)) {
        *value = found->valuedouble;
        return true;
    }
    return !found || refuse(name, found, "a number");
}

bool coir_json_int(const char *name, const cJSON *object, const char *key, int *value)
{
    const cJSON *found = member(object, key);
    if (cJSON_IsNumber(found) && fabs(found->valuedouble) <= INT_MAX && floor(found->valuedouble) == found->valuedouble) {
        *value = (int)found->valuedouble;
        return true;
    }
    return !found || refuse(name, found, "a whole number of 32 bits");
}

bool coir_json_bool(const char *name, const cJSON *object, const char *key, bool *value)
{
    const cJSON *found = member(object, key);
    if (cJSON_IsBool(found)) {
        *value = cJSON_IsTrue(found);
        return true;
    }
    return !found || refuse(name, found, "true or false");
}

bool coir_json_string(const char *name, const cJSON *object, const char *key, const char **value)
{
    const cJSON *found = member(object, key);
    if (cJSON_IsString(found)) {
        *value = found->valuestring;
        return true;
    }
    return !found || refuse(name, found, "a string");
}

bool coir_json_array(const char *name, const cJSON *object, const char *key, const cJSON **value)
{
    const cJSON *found = member(object, key);
    if (cJSON_IsArray(found)) {
        *value = found;
        return true;
    }
    return !found || refuse(name, found, "an array");
}

bool coir_json_object(const char *name, const cJSON *object, const char *key, const cJSON **value)
{
    const cJSON *found = member(object, key);
    if (cJSON_IsObject(found)) {
        *value = found;
        return true;
    }
    return !found || refuse(name, found, "an object");
}
