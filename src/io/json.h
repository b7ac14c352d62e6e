/* JSON, as cJSON's tree, with limits and with the line of each value.
 *
 * cJSON's allocator is shared by the whole process, and may be the game's, so it is left alone: a
 * tree is the C library's memory, and lasts no longer than a load. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_JSON_MAX_DEPTH = 128,
    COIR_JSON_MAX_SIZE = 256 << 20,
    COIR_JSON_MAX_VALUES = 4 << 20, /* each costs cJSON up to 150 bytes, however short its text */
};

/* Whether the bytes begin as an object that has this key, itself and not deeper down. The rest may be
 * damaged or missing. It allocates and reports nothing. */
bool coir_json_has_key(const uint8_t *bytes, size_t size, const char *key);

/* A tree for cJSON_Delete, or null. `name` only begins the message of a failure, which gives the line. */
cJSON *coir_json_read(const char *name, const uint8_t *bytes, size_t size);

/* The same, except that an array of numbers under the key `flat` becomes one string, of what is between its
 * brackets. It then counts as one value, and costs no more than its text. */
cJSON *coir_json_read_flat(const char *name, const uint8_t *bytes, size_t size, const char *flat);

/* Where a value begins, from 1. It is kept in `valueint`, so read numbers from `valuedouble`. */
static inline unsigned long coir_json_line(const cJSON *value)
{
    return (unsigned long)value->valueint;
}

/* These read a member of `object`, which may be null. One that is missing or null leaves `*value` as it
 * is. One of another type, or a number that is not finite or not an int, is reported under `name`. */
bool coir_json_number(const char *name, const cJSON *object, const char *key, double *value);
bool coir_json_int(const char *name, const cJSON *object, const char *key, int *value);
bool coir_json_bool(const char *name, const cJSON *object, const char *key, bool *value);
bool coir_json_string(const char *name, const cJSON *object, const char *key, const char **value);
bool coir_json_array(const char *name, const cJSON *object, const char *key, const cJSON **value);
bool coir_json_object(const char *name, const cJSON *object, const char *key, const cJSON **value);
