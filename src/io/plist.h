/* Apple's property lists, in XML or binary, as a tree that knows its lines. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum {
    COIR_PLIST_MAX_VALUES = 1 << 22
};

typedef enum coir_plist_type {
    COIR_PLIST_DICT,
    COIR_PLIST_ARRAY,
    COIR_PLIST_STRING, /* also <date>, and <data>, whose text is base64 with no white space */
    COIR_PLIST_NUMBER, /* <integer> or <real> */
    COIR_PLIST_BOOL,
} coir_plist_type;

/* Values lie in one array, in the file's order, so what a value holds comes straight after it. */
typedef struct coir_plist_value {
    const char *key;  /* empty unless it is in a dict */
    const char *text; /* as written; "true" or "false" for a bool; empty for a dict or an array */
    coir_plist_type type;
    uint32_t line;  /* zero in a binary plist */
    uint32_t count; /* of the values directly in it */
    uint32_t span;  /* of itself and all that is in it */
    bool last;      /* in its dict or array */
} coir_plist_value;

typedef struct coir_plist {
    const char *name;       /* the caller's, for messages */
    coir_plist_value *root; /* a dict, unless it is from coir_plist_read_any */
    char *strings;
} coir_plist;

/* Whether the bytes begin as a property list, in XML or binary. It allocates and reports nothing. */
bool coir_plist_recognise(const uint8_t *bytes, size_t size);

/* The same for one whose root has this key, which is how its kind is told. */
bool coir_plist_has_key(const uint8_t *bytes, size_t size, const char *key);

/* The same at any depth. In a binary plist, a value that spells the key counts too. */
bool coir_plist_has_key_anywhere(const uint8_t *bytes, size_t size, const char *key);

/* `name` begins every message, and must outlast the tree. A failure leaves nothing to free. */
bool coir_plist_read(coir_plist *plist, const char *name, const uint8_t *bytes, size_t size);
bool coir_plist_read_any(coir_plist *plist, const char *name, const uint8_t *bytes, size_t size);
void coir_plist_free(coir_plist *plist);

/* for (const coir_plist_value *item = coir_plist_first(list); item; item = coir_plist_next(item)).
 * A null `container` is an empty one. */
static inline const coir_plist_value *coir_plist_first(const coir_plist_value *container)
{
    return container && container->count > 0 ? container + 1 : NULL;
}

static inline const coir_plist_value *coir_plist_next(const coir_plist_value *item)
{
    return item->last ? NULL : item + item->span;
}

/* The last value with this key, or null, also if `dict` is null. It searches, and reports nothing. */
const coir_plist_value *coir_plist_find(const coir_plist_value *dict, const char *key);

/* Reports "name: line N: cause", with no line if that is zero. */
void coir_plist_report_at(const char *name, uint32_t line, coir_error code, const char *cause);

/* Reports COIR_ERROR_FORMAT as "name: line N: ...", at the value's line. */
COIR_PRINTF(3, 4) void coir_plist_report(const coir_plist *plist, const coir_plist_value *at, const char *format, ...);
#define coir_plist_fail(...) coir_false_after((coir_plist_report(__VA_ARGS__), 0))

/* These report what is not so. */
bool coir_plist_expect(const coir_plist *plist, const coir_plist_value *value, coir_plist_type type);
bool coir_plist_require(const coir_plist *plist, const coir_plist_value *dict, const char *key);

/* The getters leave `*value` as it is, and succeed, if the key is absent or `dict` is null. They fail,
 * with the key and its line, on a value of another type. */
bool coir_plist_dict(const coir_plist *plist, const coir_plist_value *dict, const char *key,
                     const coir_plist_value **value);
bool coir_plist_array(const coir_plist *plist, const coir_plist_value *dict, const char *key,
                      const coir_plist_value **value);
bool coir_plist_string(const coir_plist *plist, const coir_plist_value *dict, const char *key, const char **value);

/* As in Cocos, a number, a bool and a string that spells either stand for each other, and an empty
 * one is zero. A number is always finite. */
bool coir_plist_number(const coir_plist *plist, const coir_plist_value *dict, const char *key, double *value);
bool coir_plist_bool(const coir_plist *plist, const coir_plist_value *dict, const char *key, bool *value);
