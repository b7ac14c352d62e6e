/* Finds a member by its key, and the line of a value. */
#include "base/hash.h"
#include "base/memory.h"
#include "io/json.h"
#include "modules/data/tree.h"

/* ---- Keys ---- */

/* The slot that has the object's member with this key, or else the empty one for it. */
static uint32_t *slot_of(const coir_data_tree *tree, const coir_data_node *object, const char *key)
{
    for (uint64_t at = coir_hash_add(coir_text_hash(key, strlen(key)), object->first);; at++) {
        uint32_t *slot = &tree->slots[at & tree->slot_mask];
        if (!*slot || (*slot - object->first < object->count && strcmp(tree->strings + tree->nodes[*slot].key, key) == 0)) {
            return slot;
        }
    }
}

static bool make_table(coir_data_tree *tree)
{
    uint32_t size = 1;
    while (size < 2 * tree->indexed_count) {
        size *= 2;
    }
    tree->slots = coir_alloc(size * sizeof *tree->slots);
    tree->slot_mask = size - 1;
    for (const coir_data_node *node = tree->nodes; tree->slots && node < tree->nodes + tree->count; node++) {
        if (node->type == COIR_VALUE_OBJECT && node->count > COIR_DATA_INDEXED_COUNT) {
            for (uint32_t i = node->first; i < node->first + node->count; i++) {
                *slot_of(tree, node, tree->strings + tree->nodes[i].key) = i;
            }
        }
    }
    return tree->slots != NULL;
}

uint32_t coir_data_tree_find(coir_data_tree *tree, const coir_data_node *object, const char *key)
{
    if (object->count > COIR_DATA_INDEXED_COUNT && (tree->slots || make_table(tree))) {
        return *slot_of(tree, object, key);
    }
    for (uint32_t i = object->first + object->count; i-- > object->first;) {
        const char *other = tree->strings + tree->nodes[i].key;
        if (*other == *key && strcmp(other, key) == 0) {
            return i;
        }
    }
    return 0;
}

/* ---- Lines ---- */

/* Takes lines, which are in the order of the file, for a value and all that is in it. Returns the rest. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth has been checked */
static const uint32_t *place_lines(coir_data_tree *tree, uint32_t index, const uint32_t *lines)
{
    const coir_data_node *node = &tree->nodes[index];
    tree->lines[index] = *lines++;
    for (uint32_t i = 0; node->type >= COIR_VALUE_ARRAY && i < node->count; i++) {
        lines = place_lines(tree, node->first + i, lines);
    }
    return lines;
}

uint32_t coir_data_tree_line(coir_data_tree *tree, uint32_t index)
{
    if (!tree->lines) {
        uint32_t *in_order = coir_alloc(tree->count * sizeof *in_order);
        tree->lines = in_order ? coir_alloc(tree->count * sizeof *tree->lines) : NULL;
        if (tree->lines) {
            coir_json_find_lines(tree->text.bytes, tree->text.size, in_order, tree->count);
            place_lines(tree, 0, in_order);
        }
        coir_free(in_order);
    }
    return tree->lines ? tree->lines[index] : 0;
}
