#include "modules/tilemap/map_tree.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/json.h"
#include "io/xml.h"

#include <string.h>

/* An element that children are being added to. */
typedef struct branch {
    coir_element *element, *last;
} branch;

typedef struct builder {
    const char *name;
    coir_arena *arena;
    uint32_t count;
    const char *names[64]; /* those seen lately, since a few come again and again */

    /* For XML. */
    branch open[COIR_XML_MAX_DEPTH + 1];
    uint32_t depth;
    char *cells;
    uint32_t cells_size, cells_capacity;
} builder;

static bool is(const char *a, const char *b)
{
    return a[0] == b[0] && strcmp(a, b) == 0;
}

static const char *keep_name(builder *tree, const char *name)
{
    size_t size = strlen(name);
    const char **kept = &tree->names[(size * 7 + (size_t)(uint8_t)name[0] * 3 + (uint8_t)name[size / 2]) % 64];
    if (!*kept || !is(*kept, name)) {
        *kept = coir_arena_copy(tree->arena, name);
    }
    return *kept;
}

static bool set_text(builder *tree, coir_element *element, const char *text)
{
    element->text = *text ? coir_arena_copy(tree->arena, text) : "";
    return element->text != NULL;
}

static coir_element *add(builder *tree, branch *parent, const char *name, const char *text, unsigned long line)
{
    if (++tree->count > COIR_TREE_MAX_ELEMENTS) {
        coir_fail(COIR_ERROR_LIMIT, "%s: line %lu: there are over %d elements and attributes, which is the limit",
                  tree->name, line, COIR_TREE_MAX_ELEMENTS);
        return NULL;
    }
    coir_element *element = coir_arena_take(tree->arena, sizeof *element);
    const char *kept = element ? keep_name(tree, name) : NULL;
    if (!kept || !set_text(tree, element, text)) {
        return NULL;
    }
    element->name = kept;
    element->line = (uint32_t)line;
    *(parent->last ? &parent->last->next : &parent->element->child) = element;
    parent->last = element;
    return element;
}

/* ---- XML ---- */

static bool adds_no_element(const builder *tree, const coir_xml_element *tag)
{
    return tag->depth > 0 && (is(tag->name, "properties") || is(tag->name, "animation") ||
                              (is(tag->name, "tile") && (is(tree->open[tree->depth].element->name, "data") ||
                                                         is(tree->open[tree->depth].element->name, "chunk"))));
}

static bool add_cell(builder *tree, const char *const *attributes)
{
    while (*attributes && !is(*attributes, "gid")) {
        attributes += 2;
    }
    const char *gid = *attributes ? attributes[1] : "0";
    size_t size = strlen(gid);
    if (!COIR_RESERVE(tree->cells, tree->cells_capacity, tree->cells_size + size + 2)) {
        return false;
    }
    memcpy(tree->cells + tree->cells_size, gid, size);
    tree->cells_size += (uint32_t)size;
    tree->cells[tree->cells_size++] = ',';
    tree->cells[tree->cells_size] = '\0';
    return true;
}

static bool on_start(void *user, const coir_xml_element *tag)
{
    builder *tree = user;
    if (adds_no_element(tree, tag)) {
        return !is(tag->name, "tile") || add_cell(tree, tag->attributes);
    }
    coir_element *element = add(tree, &tree->open[tree->depth], tag->name, "", tag->line);
    branch *opened = &tree->open[++tree->depth];
    *opened = (branch){element, NULL};
    for (const char *const *pair = tag->attributes; element && *pair; pair += 2) {
        element = add(tree, opened, pair[0], pair[1], tag->line);
    }
    return element != NULL;
}

static bool on_end(void *user, const coir_xml_element *tag)
{
    builder *tree = user;
    if (adds_no_element(tree, tag)) {
        return true;
    }
    bool has_cells = tree->cells_size > 0;
    tree->cells_size = 0;
    return set_text(tree, tree->open[tree->depth--].element, has_cells ? tree->cells : tag->text);
}

/* ---- JSON ---- */

/* What the members of a collection are called, or null if `value` is not one. */
static const char *member_name(const coir_json *value)
{
    static const char *const names[][2] = {{"layers", "layer"},   {"tilesets", "tileset"},    {"tiles", "tile"},
                                           {"objects", "object"}, {"properties", "property"}, {"chunks", "chunk"},
                                           {"animation", "frame"}};
    for (size_t i = 0; coir_json_is(value, COIR_JSON_ARRAY) && value->key && i < sizeof names / sizeof *names; i++) {
        if (is(value->key, names[i][0])) {
            return names[i][1];
        }
    }
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): JSON is at most COIR_JSON_MAX_DEPTH deep */
static bool add_value(builder *tree, branch *parent, const char *name, const coir_json *value)
{
    if (coir_json_is(value, COIR_JSON_NULL)) {
        return true;
    }
    branch own = {0};
    const char *members = member_name(value);
    if (!members) {
        own.element = add(tree, parent, name, value->text ? value->text : "", value->line);
        if (!own.element) {
            return false;
        }
        own.element->number = value->number;
        if (coir_json_is(value, COIR_JSON_NUMBER) || coir_json_is(value, COIR_JSON_BOOL)) {
            own.element->kind = coir_json_is(value, COIR_JSON_BOOL) ? COIR_ELEMENT_BOOL : COIR_ELEMENT_NUMBER;
        } else if (!coir_json_is(value, COIR_JSON_STRING)) {
            own.element->kind = COIR_ELEMENT_OBJECT;
        }
    }

    const char *unnamed = members ? members : "item";
    for (const coir_json *child = value->child; child; child = child->next) {
        if (!add_value(tree, members ? parent : &own, child->key ? child->key : unnamed, child)) {
            return false;
        }
    }
    return true;
}

/* ---- Either ---- */

static const char *recognise_json(const uint8_t *bytes, size_t size)
{
    if (coir_json_has_key(bytes, size, "layers") || coir_json_has_key(bytes, size, "orientation")) {
        return "map";
    }
    if (coir_json_has_key(bytes, size, "tilewidth")) {
        return "tileset";
    }
    return coir_json_has_key(bytes, size, "object") ? "template" : NULL;
}

/* One key is enough for a file that the game loads as a map. Among other files it is not: a game's own data may have it too. */
static bool is_from_tiled(const uint8_t *bytes, size_t size, const char *kind)
{
    if (coir_json_has_string(bytes, size, "type", kind)) {
        return true;
    }
    if (is(kind, "map")) {
        return coir_json_has_key(bytes, size, "tilesets") ||
               (coir_json_has_key(bytes, size, "orientation") && coir_json_has_key(bytes, size, "tilewidth"));
    }
    return is(kind, "tileset") ? coir_json_has_key(bytes, size, "tilecount") || coir_json_has_key(bytes, size, "imagewidth")
                               : coir_json_has_key(bytes, size, "tileset");
}

const char *coir_tree_recognise(const uint8_t *bytes, size_t size)
{
    static const char *const roots[] = {"map", "tileset", "template"};
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++) {
        if (coir_xml_has_root(bytes, size, roots[i])) {
            return roots[i];
        }
    }
    const char *kind = recognise_json(bytes, size);
    return kind && is_from_tiled(bytes, size, kind) ? kind : NULL;
}

bool coir_tree_read(coir_tree *tree, const char *name, const uint8_t *bytes, size_t size)
{
    size_t first = 0;
    while (first < size && bytes[first] && strchr(" \t\r\n\xef\xbb\xbf", bytes[first])) {
        first++;
    }
    *tree = (coir_tree){.json = first < size && bytes[first] == '{'};

    coir_element top = {0};
    builder made = {.name = name, .arena = &tree->arena, .open = {{&top, NULL}}};
    bool whole;
    if (tree->json) {
        const char *kind = recognise_json(bytes, size);
        coir_arena arena = {0};
        const coir_json *root = coir_json_read(&arena, name, bytes, size, "data");
        whole = root && add_value(&made, made.open, kind ? kind : "", root);
        coir_arena_free(&arena);
    } else {
        whole = coir_xml_read(name, bytes, size, &(coir_xml_handlers){on_start, on_end, &made});
        coir_free(made.cells);
    }
    tree->root = top.child;
    tree->count = made.count;
    return whole;
}

static const coir_element *named(const coir_element *element, const char *name)
{
    while (element && !is(element->name, name)) {
        element = element->next;
    }
    return element;
}

const coir_element *coir_element_child(const coir_element *parent, const char *name)
{
    return parent ? named(parent->child, name) : NULL;
}

const coir_element *coir_element_next(const coir_element *element)
{
    return named(element->next, element->name);
}

uint32_t coir_element_count(const coir_element *parent, const char *name)
{
    uint32_t count = 0;
    for (const coir_element *child = coir_element_child(parent, name); child; child = coir_element_next(child)) {
        count++;
    }
    return count;
}
