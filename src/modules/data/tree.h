/* A JSON file or a plist as one tree. The members of an array or an object lie together, so an index finds one at once. */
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
            uint32_t first, count;
        };
    };
    uint32_t key; /* a place in `strings`, or zero for none */
    uint8_t type; /* a coir_value_type */
    bool is_integer;
} coir_data_node;

_Static_assert(sizeof(coir_data_node) == 16, "loading writes one for each value");

typedef struct coir_data_tree {
    coir_data_format format;
    coir_data_node *nodes; /* the root is the first */
    uint32_t count;
    char *strings;

    /* JSON's lines are seldom needed, so they are found in the text when they first are. */
    uint32_t *lines; /* beside the nodes */
    coir_file text;

    /* The hash table is also made when it is first needed. A slot is the index of a member, or zero. */
    uint32_t indexed_count;
    uint32_t *slots;
    uint32_t slot_mask;
} coir_data_tree;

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

/* Reads a number from text, and keeps all 64 bits of a whole one. False, with no report, if it is not one. */
bool coir_data_read_number(const char *text, coir_data_node *node);
