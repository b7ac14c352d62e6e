/* What a game asks of a value.
 *
 * A walk makes several calls for each value, and checking a handle takes longer than parsing a number does. So each thread
 * remembers the tree that it last checked, and the commonest calls have a short path for a value of that tree. The
 * long paths are never inlined, or the short ones would have to save registers. */
#include "base/float4.h"
#include "io/plist.h"
#include "modules/data/resource.h"

#include <stdio.h>

typedef struct found_value {
    coir_data_tree *tree;
    const coir_data_node *node;
} found_value;

_Atomic uintptr_t coir_data_frees;

static _Thread_local struct {
    uint64_t id;
    uint32_t version, count;
    uintptr_t frees; /* the rest is valid while coir_data_frees is this */
    const coir_data_node *nodes;
    coir_data_tree *tree;
} recent;

static inline bool is_recent(coir_value value)
{
    return value.id == recent.id && value.version == recent.version && value.index < recent.count &&
           recent.frees == atomic_load_explicit(&coir_data_frees, memory_order_relaxed);
}

/* Its node is an absent one, with no tree, if the value is absent or stale. */
static found_value find(coir_value value)
{
    static const coir_data_node absent = {.type = COIR_VALUE_ABSENT};
    coir_data_record *data = value.id ? (coir_data_record *)coir_cache_require(value.id, &coir_data_type) : NULL;
    if (!data) {
        return (found_value){.node = &absent};
    }
    coir_data_tree *tree = value.version == data->resource.revision ? &data->tree
                           : value.version - 1 < data->older_count  ? &data->older_trees[value.version - 1]
                                                                    : NULL;
    if (!tree || value.index >= tree->count) {
        coir_fail(COIR_ERROR_HANDLE, "the value is not one that Coir gave out");
        return (found_value){.node = &absent};
    }
    recent.id = value.id;
    recent.version = value.version;
    recent.count = tree->count;
    recent.frees = atomic_load_explicit(&coir_data_frees, memory_order_relaxed);
    recent.nodes = tree->nodes;
    recent.tree = tree;
    return (found_value){tree, &tree->nodes[value.index]};
}

COIR_NEVER_INLINE static found_value find_for(coir_value value, const char *call)
{
    COIR_NAME_CALLS(call);
    return find(value);
}

static inline found_value find_quickly(coir_value value, const char *call)
{
    return is_recent(value) ? (found_value){recent.tree, &recent.nodes[value.index]} : find_for(value, call);
}

static const char *text_of(found_value found)
{
    return found.tree->strings + found.node->text;
}

/* Reports a value that is not what the game `wanted`, unless it is absent or null. */
COIR_NEVER_INLINE static void refuse(coir_value value, const char *wanted, const char *call)
{
    static const char *const nouns[] = {"", "", "a bool", "a number", "a string", "an array", "an object"};
    COIR_NAME_CALLS(call);
    coir_data_record *data = (coir_data_record *)coir_cache_find(value.id, &coir_data_type);
    found_value found = find(value);
    if (found.node->type <= COIR_VALUE_NULL) {
        return;
    }
    char name[96] = "the root", shown[96], cause[256];
    if (found.node->key) {
        (void)snprintf(name, sizeof name, "\"%.80s\"", found.tree->strings + found.node->key);
    } else if (value.index > 0) {
        (void)snprintf(name, sizeof name, "an item");
    }
    if (found.node->type == COIR_VALUE_STRING) {
        (void)snprintf(shown, sizeof shown, "the string \"%.60s\"", text_of(found));
    } else {
        (void)snprintf(shown, sizeof shown, "%s", nouns[found.node->type]);
    }
    (void)snprintf(cause, sizeof cause, "%s is %s, not %s", name, shown, wanted);
    coir_plist_report_at(coir_resource_path(&data->resource), coir_data_tree_line(found.tree, value.index),
                         COIR_ERROR_FORMAT, cause);
}

/* ---- Arrays and objects ---- */

coir_value coir_value_find(coir_value object, const char *key)
{
    found_value found = find_quickly(object, __func__);
    if (!key) {
        COIR_API_CALL;
        coir_check_given("the key", key);
    } else if (found.node->type == COIR_VALUE_OBJECT) {
        uint32_t member = coir_data_tree_find(found.tree, found.node, key);
        return member ? (coir_value){object.id, member, object.version} : (coir_value){0};
    } else if (found.tree) {
        refuse(object, "an object", __func__);
    }
    return (coir_value){0};
}

int coir_value_count(coir_value value)
{
    const coir_data_node *node = find_quickly(value, __func__).node;
    return node->type >= COIR_VALUE_ARRAY ? (int)node->count : 0;
}

static inline coir_value member_at(coir_value value, found_value found, int index)
{
    bool within = found.node->type >= COIR_VALUE_ARRAY && (uint32_t)index < found.node->count;
    return within ? (coir_value){value.id, coir_data_member(found.tree, found.node, (uint32_t)index), value.version}
                  : (coir_value){0};
}

COIR_NEVER_INLINE static coir_value find_member_at(coir_value value, int index)
{
    return member_at(value, find_for(value, "coir_value_at"), index);
}

coir_value coir_value_at(coir_value value, int index)
{
    return is_recent(value) ? member_at(value, (found_value){recent.tree, &recent.nodes[value.index]}, index)
                            : find_member_at(value, index);
}

const char *coir_value_key(coir_value value)
{
    found_value found = find_quickly(value, __func__);
    return found.node->key ? found.tree->strings + found.node->key : NULL;
}

/* ---- Single values ---- */

coir_value_type coir_value_type_of(coir_value value)
{
    return (coir_value_type)find_quickly(value, __func__).node->type;
}

const char *coir_value_string(coir_value value, const char *fallback)
{
    found_value found = find_quickly(value, __func__);
    if (found.node->type == COIR_VALUE_STRING) {
        return text_of(found);
    }
    if (found.tree) {
        refuse(value, "a string", __func__);
    }
    return fallback;
}

/* Whether the value is a number, or a string that spells one. */
static inline bool as_number(found_value found, coir_data_node *number)
{
    *number = *found.node;
    return number->type == COIR_VALUE_NUMBER ||
           (number->type == COIR_VALUE_STRING && coir_data_read_number(text_of(found), number));
}

static bool as_integer(found_value found, int64_t *integer)
{
    coir_data_node number;
    if (!as_number(found, &number) ||
        !(number.is_integer || (fabs(number.number) < 0x1p63 && floor(number.number) == number.number))) {
        return false;
    }
    *integer = number.is_integer ? number.integer : (int64_t)number.number;
    return true;
}

static inline double number_of(const coir_data_node *node)
{
    return node->is_integer ? (double)node->integer : node->number;
}

COIR_NEVER_INLINE static double find_number(coir_value value, double fallback, const char *call)
{
    found_value found = find_for(value, call);
    coir_data_node number;
    if (as_number(found, &number)) {
        return number_of(&number);
    }
    if (found.tree) {
        refuse(value, "a number", call);
    }
    return fallback;
}

double coir_value_number(coir_value value, double fallback)
{
    bool quick = is_recent(value) && recent.nodes[value.index].type == COIR_VALUE_NUMBER;
    return quick ? number_of(&recent.nodes[value.index]) : find_number(value, fallback, __func__);
}

int64_t coir_value_int(coir_value value, int64_t fallback)
{
    found_value found = find_quickly(value, __func__);
    if (!as_integer(found, &fallback) && found.tree) {
        refuse(value, "a whole number of 64 bits", __func__);
    }
    return fallback;
}

bool coir_value_bool(coir_value value, bool fallback)
{
    found_value found = find_quickly(value, __func__);
    if (found.node->type == COIR_VALUE_BOOL) {
        return found.node->integer != 0;
    }
    const char *text = found.node->type == COIR_VALUE_STRING ? text_of(found) : "";
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        return *text == 't';
    }
    int64_t number = -1;
    if (as_integer(found, &number) && (number == 0 || number == 1)) {
        return number == 1;
    }
    if (found.tree) {
        refuse(value, "true or false", __func__);
    }
    return fallback;
}

int coir_value_line(coir_value value)
{
    COIR_API_CALL;
    found_value found = find_quickly(value, __func__);
    return found.tree ? (int)coir_data_tree_line(found.tree, value.index) : 0;
}
