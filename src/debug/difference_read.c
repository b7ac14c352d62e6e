#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "debug/difference.h"
#include "scene/properties.h"

#include <SDL3/SDL_iostream.h>

/* A replay's check has no names and no tasks. A label's size only follows from its text. */
bool coir_dumped_counts(const coir_dumped_node *node, const char *key)
{
    static const char *const others[] = {"name", "children", "timers", "actions", "listeners"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (strcmp(key, others[i]) == 0) {
            return false;
        }
    }
    return !node || strcmp(key, "size") != 0 || strcmp(node->kind, "label") != 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): it stops at COIR_DATUM_MAX_DEPTH */
static uint64_t hash_value(uint64_t hash, yyjson_val *value, int depth)
{
    size_t i = 0, count = 0;
    yyjson_val *key = NULL, *item = NULL;
    hash = COIR_HASH(hash, yyjson_get_tag(value), (double)yyjson_get_len(value));
    if (depth > COIR_DATUM_MAX_DEPTH) {
        return hash;
    }
    yyjson_arr_foreach(value, i, count, item)
    {
        hash = hash_value(hash, item, depth + 1);
    }
    yyjson_obj_foreach(value, i, count, key, item)
    {
        hash = hash_value(coir_hash_text(hash, yyjson_get_str(key)), item, depth + 1);
    }
    return coir_hash_text(hash, yyjson_is_raw(value) ? yyjson_get_raw(value) : yyjson_get_str(value));
}

static void hash_node(const coir_dumped *dumped, coir_dumped_node *node)
{
    size_t i = 0, count = 0;
    yyjson_val *key = NULL, *item = NULL;
    node->tree = coir_hash_text(0, node->name);
    yyjson_obj_foreach(node->value, i, count, key, item)
    {
        const char *name = yyjson_get_str(key);
        if (coir_dumped_counts(node, name)) {
            uint64_t named = coir_hash_text(0, name), hash = hash_value(named, item, 0);
            node->tree += hash;
            node->own += strcmp(name, "z") != 0 && strcmp(name, "running") != 0 ? hash : 0;
            node->lanes[named % COIR_DUMPED_LANES] ^= (uint16_t)hash;
        }
    }
    for (uint32_t k = 0; k < node->child_count; k++) {
        node->tree = coir_hash_add(node->tree, dumped->nodes[node->first_child + k].tree);
    }
}

static bool add_node(coir_dumped *dumped, yyjson_val *value, uint32_t parent)
{
    if (!COIR_RESERVE(dumped->nodes, dumped->capacity, dumped->count + 1)) {
        return false;
    }
    const char *kind = yyjson_get_str(yyjson_obj_get(value, "kind")), *name = yyjson_get_str(yyjson_obj_get(value, "name"));
    dumped->nodes[dumped->count++] = (coir_dumped_node){value, kind ? kind : "", name ? name : "", .parent = parent};
    return true;
}

/* Breadth first, so that no depth needs a stack. */
static bool add_nodes(coir_dumped *dumped)
{
    bool added = add_node(dumped, yyjson_doc_get_root(dumped->document), 0);
    for (uint32_t parent = 0; added && parent < dumped->count; parent++) {
        yyjson_val *children = yyjson_obj_get(dumped->nodes[parent].value, parent > 0 ? "children" : "nodes"),
                   *child = NULL;
        size_t i = 0, count = 0;
        uint32_t first = dumped->count;
        yyjson_arr_foreach(children, i, count, child)
        {
            added = added && add_node(dumped, child, parent);
        }
        dumped->nodes[parent].first_child = first;
        dumped->nodes[parent].child_count = dumped->count - first;
    }
    for (uint32_t i = dumped->count; added && i-- > 1;) {
        hash_node(dumped, &dumped->nodes[i]);
    }
    return added;
}

/* Numbers stay as text, which has just the digits that tell one from every other. */
bool coir_dumped_read(coir_dumped *dumped, const char *path)
{
    size_t size = 0;
    char *text = SDL_LoadFile(path, &size);
    *dumped = (coir_dumped){.document = text ? yyjson_read(text, size, YYJSON_READ_NUMBER_AS_RAW) : NULL};
    SDL_free(text);
    return dumped->document ? add_nodes(dumped) : coir_fail(COIR_ERROR_FILE, "%s: the dump is missing or cut short", path);
}

void coir_dumped_free(coir_dumped *dumped)
{
    yyjson_doc_free(dumped->document);
    coir_free(dumped->nodes);
}
