/* One of Tiled's files as a tree of elements, which has nearly the same shape for XML and for JSON.
 *
 * An attribute is a child like any other. A JSON array is its members, one after another, under the name
 * that XML gives them, so "tilesets" becomes several of "tileset". XML's <properties> and <animation>
 * leave only what is in them, and its unencoded cells become the text of a CSV. */
#pragma once

#include "io/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    COIR_TREE_MAX_ELEMENTS = 4 << 20
};

typedef enum coir_element_kind {
    COIR_ELEMENT_TEXT, /* all of XML's, and JSON's strings */
    COIR_ELEMENT_NUMBER,
    COIR_ELEMENT_BOOL,
    COIR_ELEMENT_OBJECT,
} coir_element_kind;

typedef struct coir_element {
    const char *name, *text; /* never null */
    double number;           /* of a number or a bool */
    struct coir_element *child, *next;
    uint32_t line;
    coir_element_kind kind;
} coir_element;

typedef struct coir_tree {
    coir_arena arena;
    const coir_element *root; /* named "map", "tileset" or "template" if it is one of those */
    uint32_t count;           /* of its elements */
    bool json;
} coir_tree;

/* "map", "tileset" or "template", by how the bytes begin, or else null. It allocates and reports nothing. */
const char *coir_tree_recognise(const uint8_t *bytes, size_t size);

/* Free the arena, also after a failure. */
bool coir_tree_read(coir_tree *tree, const char *name, const uint8_t *bytes, size_t size);

/* The first child with this name, or the next sibling with the same. Null if there is none, or no `parent`. */
const coir_element *coir_element_child(const coir_element *parent, const char *name);
const coir_element *coir_element_next(const coir_element *element);

uint32_t coir_element_count(const coir_element *parent, const char *name);
