/* Turns yyjson's values, which lie in the order of the file, into the tree. */
#include "base/memory.h"
#include "io/json.h"
#include "modules/data/tree.h"

#include <yyjson.h>

typedef struct builder {
    coir_data_tree *tree;
    uint32_t capacity;
} builder;

static uint32_t place_of(const coir_data_tree *tree, yyjson_val *string)
{
    return (uint32_t)(unsafe_yyjson_get_str(string) - tree->strings);
}

static inline coir_data_node convert_single(const coir_data_tree *tree, yyjson_val *value, uint32_t key)
{
    if (unsafe_yyjson_is_str(value)) {
        return (coir_data_node){.text = place_of(tree, value), .key = key, .type = COIR_VALUE_STRING};
    }
    if (unsafe_yyjson_is_sint(value) || (unsafe_yyjson_is_uint(value) && unsafe_yyjson_get_uint(value) <= INT64_MAX)) {
        return (coir_data_node){
            .integer = unsafe_yyjson_get_sint(value), .key = key, .type = COIR_VALUE_NUMBER, .is_integer = true};
    }
    if (unsafe_yyjson_is_num(value)) {
        return (coir_data_node){.number = unsafe_yyjson_get_num(value), .key = key, .type = COIR_VALUE_NUMBER};
    }
    return (coir_data_node){.integer = unsafe_yyjson_is_true(value),
                            .key = key,
                            .type = unsafe_yyjson_is_bool(value) ? COIR_VALUE_BOOL : COIR_VALUE_NULL};
}

/* False, with no report, past a limit. */
/* NOLINTNEXTLINE(misc-no-recursion): it stops at COIR_JSON_MAX_DEPTH */
static bool convert_container(builder *in, yyjson_val *container, uint32_t key, coir_data_node *node, int depth)
{
    coir_data_tree *tree = in->tree;
    size_t count = unsafe_yyjson_get_len(container);
    if (depth > COIR_JSON_MAX_DEPTH || count > in->capacity - tree->count) {
        return false;
    }
    bool keyed = unsafe_yyjson_is_obj(container);
    *node = (coir_data_node){
        .first = tree->count, .count = (uint32_t)count, .key = key, .type = keyed ? COIR_VALUE_OBJECT : COIR_VALUE_ARRAY};
    coir_data_node *member = &tree->nodes[tree->count], *end = member + count;
    tree->count += (uint32_t)count;
    tree->indexed_count += keyed && count > COIR_DATA_INDEXED_COUNT ? (uint32_t)count : 0;

    for (yyjson_val *value = unsafe_yyjson_get_first(container); member < end; member++) {
        uint32_t name = keyed ? place_of(tree, value++) : 0;
        if (!unsafe_yyjson_is_ctn(value)) {
            *member = convert_single(tree, value++, name);
        } else if (convert_container(in, value, name, member, depth + 1)) {
            value = unsafe_yyjson_get_next(value);
        } else {
            return false;
        }
    }
    return true;
}

static bool convert_root(builder *in, yyjson_val *root)
{
    in->tree->count = 1;
    if (unsafe_yyjson_is_ctn(root)) {
        return convert_container(in, root, 0, in->tree->nodes, 1);
    }
    in->tree->nodes[0] = convert_single(in->tree, root, 0);
    return true;
}

bool coir_data_from_json(coir_data_tree *tree, const char *name, const uint8_t *bytes, size_t size)
{
    yyjson_doc *document = coir_json_parse(name, bytes, size, &tree->strings);
    if (!document) {
        return false;
    }

    /* yyjson counts keys as values, so this may be twice what is needed. */
    size_t most = yyjson_doc_get_val_count(document);
    builder in = {tree, most < COIR_JSON_MAX_VALUES ? (uint32_t)most : COIR_JSON_MAX_VALUES};
    tree->nodes = coir_realloc(NULL, in.capacity * sizeof *tree->nodes);
    bool converted = tree->nodes && convert_root(&in, yyjson_doc_get_root(document));
    yyjson_doc_free(document);
    if (!converted) {
        if (tree->nodes) {
            coir_json_report_limit(name, bytes, size);
        }
        return false;
    }
    coir_data_node *fitted = coir_realloc(tree->nodes, tree->count * sizeof *fitted);
    tree->nodes = fitted ? fitted : tree->nodes;
    return fitted != NULL;
}
