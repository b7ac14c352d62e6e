#include "modules/tilemap/map_reader.h"

#include "base/memory.h"
#include "base/sort.h"
#include "io/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Of a length or an angle: beyond any map, and small enough that products of a few fit a float. */
static const double largest = 1e12;

bool coir_read_refuse(coir_map_reader *reader, const coir_element *at, coir_error code, const char *format, ...)
{
    if (!reader->failed) {
        char cause[768];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        coir_fail(code, "%s: line %lu: %s", reader->file.path, (unsigned long)at->line, cause);
    }
    reader->failed = true;
    return false;
}

bool coir_read_count(coir_map_reader *reader, const coir_element *at, uint64_t *count, uint64_t more, int limit,
                     const char *things)
{
    *count += more;
    return *count <= (uint64_t)limit ? !reader->failed
                                     : coir_read_refuse(reader, at, COIR_ERROR_LIMIT,
                                                        "the map has over %d %s, which is the limit", limit, things);
}

/* ---- Memory ---- */

void *coir_read_take(coir_map_reader *reader, const coir_element *at, size_t count, size_t size)
{
    uint64_t used = reader->map->arena.size;
    if (!coir_read_count(reader, at, &used, (uint64_t)count * size, COIR_MAP_MAX_DETAIL,
                         "bytes of text, properties and shapes")) {
        return NULL;
    }
    void *block = coir_arena_take(&reader->map->arena, count * size);
    reader->failed |= !block;
    return block;
}

const char *coir_read_keep(coir_map_reader *reader, const coir_element *at, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? coir_read_take(reader, at, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

coir_map_path coir_read_path(coir_map_reader *reader, const coir_element *at, const char *written)
{
    if (!*written || reader->failed) {
        return (coir_map_path){.name = ""};
    }
    uint64_t key =
        3 * coir_path_key(reader->file.name, SIZE_MAX, COIR_SAME_CASE) + coir_path_key(written, SIZE_MAX, COIR_SAME_CASE);
    coir_map_path *path = &reader->paths[key % (sizeof reader->paths / sizeof *reader->paths)];
    if (path->name && path->key == key) {
        return *path;
    }

    coir_resolved resolved;
    if (!coir_resolve(&reader->resolver, reader->file.name, written, COIR_RESOLVE_ANYWHERE, &resolved)) {
        coir_read_refuse(reader, at, coir_error_code(), "%s", coir_error_cause());
        return (coir_map_path){.name = ""};
    }
    *path = (coir_map_path){key, coir_read_keep(reader, at, resolved.name), resolved.found};
    return *path;
}

void coir_read_sort(coir_map_reader *reader, void *items, size_t count, size_t size, coir_before_fn *before)
{
    /* Tiled writes most things in order. */
    size_t sorted = 1;
    while (!reader->failed && sorted < count &&
           !before((char *)items + sorted * size, (char *)items + (sorted - 1) * size)) {
        sorted++;
    }
    if (!reader->failed && sorted < count) {
        void *scratch = coir_realloc(NULL, count / 2 * size);
        if (coir_read_note(reader, scratch != NULL)) {
            coir_sort(items, count, size, scratch, before);
        }
        coir_free(scratch);
    }
}

/* ---- Values ---- */

bool coir_element_number(const coir_element *element, double *number)
{
    if (element->kind == COIR_ELEMENT_TEXT) {
        return coir_number_read(element->text, strlen(element->text), number);
    }
    *number = isfinite(element->number) ? element->number : 0;
    return element->kind != COIR_ELEMENT_OBJECT && isfinite(element->number);
}

bool coir_element_color(const coir_element *element, coir_color *color)
{
    const char *digits = element->text + (*element->text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        return false;
    }
    unsigned long argb = strtoul(digits, NULL, 16);
    *color =
        (coir_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, count == 8 ? (uint8_t)(argb >> 24) : 255};
    return true;
}

static const coir_element *given(const coir_element *parent, const char *key)
{
    const coir_element *child = coir_element_child(parent, key);
    return child && (child->kind != COIR_ELEMENT_TEXT || *child->text) ? child : NULL;
}

static void refuse_value(coir_map_reader *reader, const coir_element *value, const char *wanted)
{
    if (value->kind == COIR_ELEMENT_NUMBER) {
        coir_read_refuse(reader, value, COIR_ERROR_FORMAT, "%s is %.15g, which is not %s", value->name, value->number,
                         wanted);
    } else {
        coir_read_refuse(reader, value, COIR_ERROR_FORMAT, "%s is \"%.40s\", which is not %s", value->name, value->text,
                         wanted);
    }
}

const char *coir_read_text(const coir_element *parent, const char *key)
{
    const coir_element *child = coir_element_child(parent, key);
    return child ? child->text : "";
}

const char *coir_read_string(coir_map_reader *reader, const coir_element *parent, const char *key, const char *otherwise)
{
    const coir_element *child = given(parent, key);
    return child ? coir_read_keep(reader, child, child->text) : otherwise;
}

const char *coir_read_class(coir_map_reader *reader, const coir_element *element, const char *otherwise)
{
    return coir_read_string(reader, element, given(element, "class") ? "class" : "type", otherwise);
}

double coir_read_number(coir_map_reader *reader, const coir_element *parent, const char *key, double otherwise)
{
    const coir_element *child = given(parent, key);
    double number = otherwise;
    if (child && !(coir_element_number(child, &number) && fabs(number) <= largest)) {
        refuse_value(reader, child, "a number from -1e12 to 1e12");
        return otherwise;
    }
    return number;
}

int coir_read_int(coir_map_reader *reader, const coir_element *parent, const char *key, int otherwise, int low, int high)
{
    const coir_element *child = given(parent, key);
    double number = otherwise;
    if (child && !(coir_element_number(child, &number) && number >= low && number <= high && number == floor(number))) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "a whole number from %d to %d", low, high);
        refuse_value(reader, child, wanted);
        return otherwise;
    }
    return (int)number;
}

bool coir_read_flag(coir_map_reader *reader, const coir_element *parent, const char *key, bool otherwise)
{
    const char *text = coir_read_text(parent, key);
    return strcmp(text, "true") == 0 ||
           (strcmp(text, "false") != 0 && coir_read_number(reader, parent, key, otherwise) != 0);
}

coir_color coir_read_color(coir_map_reader *reader, const coir_element *parent, const char *key, coir_color otherwise)
{
    const coir_element *child = given(parent, key);
    if (child && !coir_element_color(child, &otherwise)) {
        refuse_value(reader, child, "a colour, #RRGGBB or #AARRGGBB");
    }
    return otherwise;
}

coir_vec2 coir_read_pair(coir_map_reader *reader, const coir_element *parent, const char *x, const char *y)
{
    coir_vec2 pair;
    pair.x = (float)(coir_read_number(reader, parent, x, 0) / reader->map->scale);
    pair.y = (float)(coir_read_number(reader, parent, y, 0) / reader->map->scale);
    return pair;
}

int coir_read_choice(coir_map_reader *reader, const coir_element *parent, const char *key, const char *const *words)
{
    const coir_element *child = given(parent, key);
    for (int i = 0; child && words[i]; i++) {
        if (strcmp(child->text, words[i]) == 0) {
            return i;
        }
    }
    if (child) {
        coir_read_refuse(reader, child, COIR_ERROR_UNSUPPORTED, "the %s \"%.40s\" is not supported", key, child->text);
    }
    return 0;
}

/* ---- Other files ---- */

void coir_read_file(coir_map_reader *reader, const coir_element *at, const char *name, const char *kind,
                    coir_read_root_fn *read, void *user)
{
    coir_asset asset;
    if (reader->failed) {
        return;
    }
    if (strcmp(name, reader->file.name) == 0) {
        coir_read_refuse(reader, at, COIR_ERROR_FORMAT, "the file includes itself, as a %s", kind);
        return;
    }
    if (!coir_asset_find(reader->resolver.files, name, &asset)) {
        coir_read_refuse(reader, at, coir_error_code(), "%s", coir_error_cause());
        return;
    }

    coir_tree tree = {0};
    if (coir_read_count(reader, at, &reader->bytes, asset.file.size, COIR_MAP_MAX_BYTES, "bytes in all of its files") &&
        coir_read_note(reader, coir_tree_read(&tree, asset.path, asset.file.bytes, asset.file.size)) &&
        coir_read_count(reader, at, &reader->elements, tree.count, COIR_TREE_MAX_ELEMENTS,
                        "elements and attributes in its tilesets and templates")) {
        if (strcmp(tree.root->name, kind) == 0) {
            coir_map_file outer = reader->file;
            reader->file = (coir_map_file){name, asset.path};
            read(reader, tree.root, user);
            reader->file = outer;
        } else {
            coir_read_refuse(reader, at, COIR_ERROR_FORMAT, "%s is not a %s", name, kind);
        }
    }
    coir_arena_free(&tree.arena);
    coir_asset_close(&asset);
}
