/* A JSON file or a plist as one tree. Its nodes lie in one array, in the order of the file. */
#pragma once

#include "io/files.h"

#include <coir/data.h>

enum {
    COIR_DATA_INDEXED_COUNT = 16 /* an object with more members than this is in the hash table */
};

typedef enum coir_data_format {
    COIR_DATA_JSON,
    COIR_DATA_XML_PLIST,
    COIR_DATA_BINARY_PLIST,
} coir_data_format;

typedef struct coir_data_node {
    union {
        double number;
        int64_t integer; /* also a bool */
        uint32_t text;   /* a place in `strings` */
        struct {
            uint32_t first; /* the index of its first member or, if it is nested, a place in `members` */
            uint32_t count;
        };
    };
    uint32_t key; /* a place in `strings`, or zero for none */
    uint8_t type; /* a coir_value_type */
    bool is_integer;
    bool is_nested; /* of an array or an object: its members have members, and so do not lie together */
} coir_data_node;

_Static_assert(sizeof(coir_data_node) == 16, "a node takes the place of one of yyjson's values");

typedef struct coir_data_tree {
    coir_data_format format;
    coir_data_node *nodes; /* the root is the first */
    uint32_t count;
    char *strings;
    struct yyjson_doc *document; /* it owns the nodes, unless it is null */

    /* The indices of the members of each nested array or object. */
    uint32_t *members;
    uint32_t member_count, member_capacity;

    /* JSON's lines are seldom needed, so they are found in the text when they first are. */
    uint32_t *lines; /* beside the nodes */
    coir_file text;

    /* The hash table is also made when it is first needed. */
    uint32_t indexed_count;
    struct coir_data_slot *slots;
    uint32_t slot_mask;
} coir_data_tree;

static inline uint32_t coir_data_member(const coir_data_tree *tree, const coir_data_node *container, uint32_t index)
{
    return container->is_nested ? tree->members[container->first + index] : container->first + index;
}

/* It allocates and reports nothing. */
bool coir_data_recognise(const uint8_t *bytes, size_t size);

/* It may take the file, and then zeroes it. `name` begins the message of a failure, which leaves nothing to free. */
bool coir_data_tree_read(coir_data_tree *tree, const char *name, coir_file *file);
void coir_data_tree_free(coir_data_tree *tree);

/* ---- lookup.c ---- */

/* The index of the object's last member with this key, or zero. */
uint32_t coir_data_tree_find(coir_data_tree *tree, const coir_data_node *object, const char *key);

/* Zero if it is not known. */
uint32_t coir_data_tree_line(coir_data_tree *tree, uint32_t index);

/* ---- from_json.c and from_plist.c. These fill a zeroed tree, which the caller frees after a failure. ---- */

bool coir_data_from_json(coir_data_tree *tree, const char *name, const uint8_t *bytes, size_t size);
bool coir_data_from_plist(coir_data_tree *tree, const char *name, const uint8_t *bytes, size_t size);

/* Fills in the node at `index`, which has its key. If it is nested, the caller then fills its places in `members`. */
static inline bool coir_data_add_container(coir_data_tree *tree, uint32_t index, bool keyed, uint32_t count, bool nested)
{
    coir_data_node *node = &tree->nodes[index];
    node->type = keyed ? COIR_VALUE_OBJECT : COIR_VALUE_ARRAY;
    node->is_nested = nested;
    node->first = nested ? tree->member_count : index + 1;
    node->count = count;
    tree->indexed_count += keyed && count > COIR_DATA_INDEXED_COUNT ? count : 0;
    tree->member_count += nested ? count : 0;
    return COIR_RESERVE(tree->members, tree->member_capacity, tree->member_count);
}

/* Reads a number from text, and keeps all 64 bits of a whole one. False, with no report, if it is not one. */
bool coir_data_read_number(const char *text, coir_data_node *node);
