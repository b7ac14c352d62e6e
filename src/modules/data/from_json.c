/* Turns yyjson's values into the tree, in place: a second array would cost as much as the parsing does. A key is a value of
 * its own to yyjson, and here part of its member's node, so a node never overwrites a value that has yet to be read. */
#include "base/memory.h"
#include "io/json.h"
#include "modules/data/tree.h"

#include <yyjson.h>

_Static_assert(sizeof(yyjson_val) == sizeof(coir_data_node), "nodes take the places of the values");

typedef struct builder {
    coir_data_tree *tree;
    bool past_limit;
} builder;

static uint32_t place_of(const coir_data_tree *tree, yyjson_val *string)
{
    return (uint32_t)(unsafe_yyjson_get_str(string) - tree->strings);
}

/* Its bytes are copied out, so that the compiler knows that writing a node may change them. */
static inline yyjson_val value_at(const yyjson_val *place)
{
    yyjson_val value;
    memcpy(&value, place, sizeof value);
    return value;
}

static inline void convert_single(const coir_data_tree *tree, yyjson_val *value, uint32_t key, coir_data_node *node)
{
    node->key = key;
    node->type = COIR_VALUE_NUMBER;
    node->is_integer =
        (unsafe_yyjson_is_uint(value) && unsafe_yyjson_get_uint(value) <= INT64_MAX) || unsafe_yyjson_is_sint(value);
    if (node->is_integer) {
        node->integer = unsafe_yyjson_get_sint(value);
    } else if (unsafe_yyjson_is_str(value)) {
        node->type = COIR_VALUE_STRING;
        node->text = place_of(tree, value);
    } else if (unsafe_yyjson_is_num(value)) {
        node->number = unsafe_yyjson_get_num(value);
    } else {
        node->type = unsafe_yyjson_is_bool(value) ? COIR_VALUE_BOOL : COIR_VALUE_NULL;
        node->integer = unsafe_yyjson_is_true(value);
    }
}

/* Returns the value after the container and all that is in it, or null on failure. */
/* NOLINTNEXTLINE(misc-no-recursion): it stops at COIR_JSON_MAX_DEPTH */
static const yyjson_val *convert_container(builder *in, const yyjson_val *place, uint32_t key, int depth)
{
    coir_data_tree *tree = in->tree;
    yyjson_val container = value_at(place++);
    size_t count = unsafe_yyjson_get_len(&container);
    in->past_limit = depth > COIR_JSON_MAX_DEPTH || tree->count + count >= COIR_JSON_MAX_VALUES;
    if (in->past_limit) {
        return NULL;
    }
    bool keyed = unsafe_yyjson_is_obj(&container);
    bool nested = container.uni.ofs != (1 + (count << keyed)) * sizeof container;
    uint32_t listed = tree->member_count, next = tree->count + 1;
    coir_data_node *nodes = tree->nodes;
    nodes[tree->count] = (coir_data_node){.key = key};
    if (!coir_data_add_container(tree, tree->count, keyed, (uint32_t)count, nested)) {
        return NULL;
    }

    for (; count > 0; count--) {
        yyjson_val name = value_at(place), value = value_at(place += keyed);
        key = keyed ? place_of(tree, &name) : 0;
        if (nested) {
            tree->members[listed++] = next;
        }
        if (!unsafe_yyjson_is_ctn(&value)) {
            convert_single(tree, &value, key, &nodes[next++]);
            place++;
            continue;
        }
        tree->count = next;
        place = convert_container(in, place, key, depth + 1);
        if (!place) {
            return NULL;
        }
        next = tree->count;
    }
    tree->count = next;
    return place;
}

bool coir_data_from_json(coir_data_tree *tree, const char *name, const uint8_t *bytes, size_t size)
{
    tree->document = coir_json_parse(name, bytes, size, &tree->strings);
    if (!tree->document) {
        return false;
    }
    yyjson_val *root = yyjson_doc_get_root(tree->document), single = value_at(root);
    tree->nodes = (coir_data_node *)root;
    if (!unsafe_yyjson_is_ctn(&single)) {
        convert_single(tree, &single, 0, &tree->nodes[tree->count++]);
        return true;
    }

    builder in = {.tree = tree};
    bool converted = convert_container(&in, root, 0, 1) != NULL;
    if (in.past_limit || tree->count > COIR_JSON_MAX_VALUES) {
        coir_json_report_limit(name, bytes, size);
        return false;
    }
    return converted;
}
