/* A game's own data: a JSON file or a plist, as a tree of values.
 *
 *     coir_value items = coir_value_find(coir_data_root(coir_data_load(director, "shop.json")), "items");
 *     for (int i = 0; i < coir_value_count(items); i++) {
 *         double price = coir_value_number(coir_value_find(coir_value_at(items, i), "price"), 0);
 *     }
 *
 * What is absent is not an error: it has no members, and gives the fallback. The same goes for JSON's null. A value of
 * the wrong type gives the fallback too, but is a mistake in the file: it is reported as COIR_ERROR_FORMAT, with the
 * file and the line.
 *
 * Values and their strings are valid until the data is unloaded. After that, a value acts as an absent one, and
 * is reported as COIR_ERROR_HANDLE. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_data {
    uint64_t id;
} coir_data;

/* A place in the tree. Copy it freely. Its `id` is zero if the value is absent, and the other fields are private. */
typedef struct coir_value {
    uint64_t id;
    uint32_t index, version;
} coir_value;

typedef enum coir_value_type {
    COIR_VALUE_ABSENT,
    COIR_VALUE_NULL,
    COIR_VALUE_BOOL,
    COIR_VALUE_NUMBER,
    COIR_VALUE_STRING, /* also a plist's date, in ISO 8601, and its data, in base64 */
    COIR_VALUE_ARRAY,
    COIR_VALUE_OBJECT, /* a plist's dict */
} coir_value_type;

/* ---- Files ---- */

/* Loads JSON, an XML plist or a binary plist from the search paths, whatever its name ends in. The same path gives the
 * same data again. Returns null if the file is missing or damaged, or has over 256 MiB, over 4,194,304 values, or values
 * nested over 128 deep. */
coir_data coir_data_load(coir_director *director, const char *path);
bool coir_data_unload(coir_data data);

/* After a hot reload this gives the new version. Values that you took earlier stay valid, and keep the old one. */
coir_value coir_data_root(coir_data data);

/* ---- Arrays and objects. Members are in the order of the file, and each call takes constant time. ---- */

/* An object's member. If several have this key, it finds the last. */
coir_value coir_value_find(coir_value object, const char *key);

/* The number of members of an array or an object. Any other value has none, which is not an error. */
int coir_value_count(coir_value value);

/* The member at `index`, from 0. It is absent if there is none. */
coir_value coir_value_at(coir_value value, int index);

/* The key of an object's member, or null for any other value. */
const char *coir_value_key(coir_value value);

/* ---- Single values ---- */

coir_value_type coir_value_type_of(coir_value value);

/* In UTF-8. */
const char *coir_value_string(coir_value value, const char *fallback);

/* As in Cocos, these also take a string that spells the value, such as "12" or "true". A number with a fraction is not
 * an int. The numbers 0 and 1 are also bools. */
double coir_value_number(coir_value value, double fallback);
int64_t coir_value_int(coir_value value, int64_t fallback);
bool coir_value_bool(coir_value value, bool fallback);

/* The line where the value begins, from 1, for messages of your own. It is 0 if the value is absent or in a binary plist. */
int coir_value_line(coir_value value);

#ifdef __cplusplus
}
#endif
