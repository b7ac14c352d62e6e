/* Finds a member by its key, and the line of a value. */
#include "base/hash.h"
#include "base/memory.h"
#include "io/json.h"
#include "modules/data/tree.h"

/* It is empty while `member` is zero. */
typedef struct coir_data_slot {
    uint32_t member;
    uint32_t owner; /* its object's index in the low bits, and above them part of the hash, so that few keys are compared */
} slot;

enum {
    INDEX_MASK = (1 << 23) - 1
};

/* The slot that has the object's member with this key, or else the empty one for it. */
static slot *slot_of(const coir_data_tree *tree, const coir_data_node *object, const char *key, uint32_t *owner)
{
    uint32_t index = (uint32_t)(object - tree->nodes);
    uint64_t hash = coir_hash_add(coir_text_hash(key, strlen(key)), index);
    *owner = ((uint32_t)(hash >> 32) & ~(uint32_t)INDEX_MASK) | index;
    for (;; hash++) {
        slot *found = &tree->slots[hash & tree->slot_mask];
        if (!found->member ||
            (found->owner == *owner && strcmp(tree->strings + tree->nodes[found->member].key, key) == 0)) {
            return found;
        }
    }
}

static bool make_table(coir_data_tree *tree)
{
    uint32_t size = 1;
    while (size < tree->indexed_count + tree->indexed_count / 4) {
        size *= 2;
    }
    tree->slots = coir_alloc(size * sizeof *tree->slots);
    tree->slot_mask = size - 1;
    for (const coir_data_node *node = tree->nodes; tree->slots && node < tree->nodes + tree->count; node++) {
        for (uint32_t i = 0; node->type == COIR_VALUE_OBJECT && node->count > COIR_DATA_INDEXED_COUNT && i < node->count;
             i++) {
            slot added = {.member = coir_data_member(tree, node, i)};
            slot *place = slot_of(tree, node, tree->strings + tree->nodes[added.member].key, &added.owner);
            *place = added;
        }
    }
    return tree->slots != NULL;
}

uint32_t coir_data_tree_find(coir_data_tree *tree, const coir_data_node *object, const char *key)
{
    if (object->count > COIR_DATA_INDEXED_COUNT && (tree->slots || make_table(tree))) {
        return slot_of(tree, object, key, &(uint32_t){0})->member;
    }
    for (uint32_t i = object->count; i-- > 0;) {
        uint32_t member = coir_data_member(tree, object, i);
        const char *other = tree->strings + tree->nodes[member].key;
        if (*other == *key && strcmp(other, key) == 0) {
            return member;
        }
    }
    return 0;
}

uint32_t coir_data_tree_line(coir_data_tree *tree, uint32_t index)
{
    if (!tree->lines && (tree->lines = coir_alloc(tree->count * sizeof *tree->lines)) != NULL) {
        coir_json_find_lines(tree->text.bytes, tree->text.size, tree->lines, tree->count);
    }
    return tree->lines ? tree->lines[index] : 0;
}
