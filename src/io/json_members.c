/* The members of a JSON object, each as the type that its reader wants. */
#include "base/error.h"
#include "io/json.h"

#include <limits.h>
#include <math.h>
#include <string.h>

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
