/* JSON as a tree, through yyjson, with limits and with the line of each value. */
#pragma once

#include "io/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_JSON_MAX_DEPTH = 128,
    COIR_JSON_MAX_SIZE = 256 << 20,
    COIR_JSON_MAX_VALUES = 4 << 20, /* each costs up to 100 bytes, however short its text */
};

typedef enum coir_json_type {
    COIR_JSON_NULL,
    COIR_JSON_BOOL,
    COIR_JSON_NUMBER,
    COIR_JSON_STRING,
    COIR_JSON_ARRAY,
    COIR_JSON_OBJECT,
} coir_json_type;

typedef struct coir_json {
    const char *key;                      /* null unless it is a member of an object */
    const char *text;                     /* null unless it is a string */
    double number;                        /* of a number or a bool; infinite if it is too large */
    const struct coir_json *child, *next; /* in the order of the file */
    uint32_t line;                        /* where it begins, from 1 */
    coir_json_type type;
} coir_json;

/* Whether the bytes begin as an object that has this key at this depth, where its own keys are at 1. The rest may be
 * damaged or missing. These allocate and report nothing. */
bool coir_json_has_key_at(const uint8_t *bytes, size_t size, int depth, const char *key);

static inline bool coir_json_has_key(const uint8_t *bytes, size_t size, const char *key)
{
    return coir_json_has_key_at(bytes, size, 1, key);
}

/* The same for a key of its own whose value is this string. */
bool coir_json_has_string(const uint8_t *bytes, size_t size, const char *key, const char *value);

/* The root, or null. The tree is in `arena`: free that, also after a failure. `name` only begins the message of a
 * failure, which gives the line.
 *
 * An array of numbers under the key `flat`, which may be null, becomes one string of what is between its brackets.
 * It then counts as one value, and costs no more than its text. */
const coir_json *coir_json_read(coir_arena *arena, const char *name, const uint8_t *bytes, size_t size, const char *flat);

/* For JSON with one very long array or object, such as an atlas's frames. A tree takes several times the memory of its text,
 * so that member is read a batch at a time. */
typedef struct coir_json_batches {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    const char *open, *close; /* the member's brackets */
    const char *next;         /* the bracket or comma before the next batch; `close` at the end */
    uint32_t line;            /* of that */
    uint32_t values;          /* so far, in the whole file */
} coir_json_batches;

/* As coir_json_read, but the root's first member with this key is left empty, if it is an array or an object. */
const coir_json *coir_json_read_around(coir_arena *arena, const char *name, const uint8_t *bytes, size_t size,
                                       const char *key, coir_json_batches *batches);

static inline bool coir_json_has_batch(const coir_json_batches *batches)
{
    return batches->next != batches->close;
}

/* The member, with only its next few items. Null on failure. */
const coir_json *coir_json_read_batch(coir_arena *arena, coir_json_batches *batches);

/* For a reader that builds its own tree. This one refuses text that is not UTF-8, and a number that is too large. The
 * document's strings lie in `*strings`: free that with coir_free, also after a failure. The caller checks the depth and the
 * number of values, and if either is past its limit, calls coir_json_report_limit. */
struct yyjson_doc *coir_json_parse(const char *name, const uint8_t *bytes, size_t size, char **strings);
void coir_json_report_limit(const char *name, const uint8_t *bytes, size_t size);

/* The lines of the first `count` values, in the order of the file. */
void coir_json_find_lines(const uint8_t *bytes, size_t size, uint32_t *lines, uint32_t count);

/* The first member with this key. Null if there is none, or no `object`. */
const coir_json *coir_json_find(const coir_json *object, const char *key);

static inline bool coir_json_is(const coir_json *value, coir_json_type type)
{
    return value && value->type == type;
}

/* These read a member of `object`, which may be null. One that is missing or null leaves `*value` as it
 * is. One of another type, or a number that is not finite or not an int, is reported under `name`. */
bool coir_json_number(const char *name, const coir_json *object, const char *key, double *value);
bool coir_json_int(const char *name, const coir_json *object, const char *key, int *value);
bool coir_json_bool(const char *name, const coir_json *object, const char *key, bool *value);
bool coir_json_string(const char *name, const coir_json *object, const char *key, const char **value);
bool coir_json_array(const char *name, const coir_json *object, const char *key, const coir_json **value);
bool coir_json_object(const char *name, const coir_json *object, const char *key, const coir_json **value);
