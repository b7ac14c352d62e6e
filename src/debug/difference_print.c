#include "debug/difference_print.h"

#include "debug/difference.h"
#include "debug/dump.h"
#include "scene/properties.h"

#include <inttypes.h>

enum {
    MOST_PRINTED = 16,
    MOST_SEGMENTS = 64, /* of a path; one that is longer loses its start */
    MOST_VALUES = 24,   /* that are printed of an array or an object */
    PROPERTY_SIZE = 256,
};

typedef struct report {
    FILE *file;
    const coir_dumped *good, *bad;
    uint32_t node; /* the good one whose properties are being compared, or 0 for the director */
    uint64_t count;
} report;

/* ---- Paths ---- */

static const char *segment_of(const coir_dumped_node *node)
{
    return node->name[0] != '\0' ? node->name : node->kind;
}

/* Its name or else its kind, and which of its siblings with the same one it is. */
static void print_segment(const report *out, const coir_dumped *dumped, uint32_t index)
{
    const coir_dumped_node *parent = &dumped->nodes[dumped->nodes[index].parent];
    const char *segment = segment_of(&dumped->nodes[index]);
    uint32_t before = 0, alike = 0;
    for (uint32_t i = parent->first_child; i < parent->first_child + parent->child_count; i++) {
        before = i == index ? alike : before;
        alike += strcmp(segment_of(&dumped->nodes[i]), segment) == 0;
    }
    bool plain = true;
    for (const unsigned char *at = (const unsigned char *)segment; *at; at++) {
        plain = plain && *at >= ' ' && *at != 0x7F && *at != 0xC2 && !strchr("/[\":", *at);
    }
    fputc('/', out->file);
    if (plain) {
        fputs(segment, out->file);
    } else {
        coir_dump_quote(out->file, segment);
    }
    if (alike > 1) {
        fprintf(out->file, "[%u]", (unsigned)before);
    }
}

static void print_path(const report *out, const coir_dumped *dumped, uint32_t index)
{
    uint32_t chain[MOST_SEGMENTS], count = 0;
    for (; index > 0 && count < MOST_SEGMENTS; index = dumped->nodes[index].parent) {
        chain[count++] = index;
    }
    fputs(index > 0 ? "..." : count == 0 ? "the director" : "", out->file);
    while (count > 0) {
        print_segment(out, dumped, chain[--count]);
    }
}

/* Counts a difference, and returns whether to print it. If so, it has printed the path. */
static bool begin(report *out, const coir_dumped *dumped, uint32_t index)
{
    if (out->count++ >= MOST_PRINTED) {
        return false;
    }
    print_path(out, dumped, index);
    fputs(": ", out->file);
    return true;
}

/* ---- Nodes that are added, removed or moved ---- */

static void print_unpaired(report *out, const coir_dumped *dumped, const coir_dumped *other, const char *how)
{
    for (uint32_t i = 1; i < dumped->count; i++) {
        const coir_dumped_node *node = &dumped->nodes[i], *parent = &dumped->nodes[node->parent];
        bool aligned = node->parent == 0 || (parent->partner && parent->tree != other->nodes[parent->partner].tree);
        if (aligned && !node->partner && begin(out, dumped, i)) {
            fprintf(out->file, "%s\n", how);
        }
    }
}

static void print_place(const report *out, const char *build, const coir_dumped *dumped, uint32_t index)
{
    const coir_dumped_node *node = &dumped->nodes[index];
    fprintf(out->file, "    %s", build);
    if (node->parent == 0) {
        fputs("no parent\n", out->file);
        return;
    }
    fprintf(out->file, "child %u of ", (unsigned)(index - dumped->nodes[node->parent].first_child));
    print_path(out, dumped, node->parent);
    fputc('\n', out->file);
}

static void print_moved(report *out)
{
    for (uint32_t i = 1; i < out->good->count; i++) {
        if (out->good->nodes[i].moved && begin(out, out->good, i)) {
            fputs("moved\n", out->file);
            print_place(out, "GOOD  ", out->good, i);
            print_place(out, "BAD   ", out->bad, out->good->nodes[i].partner);
        }
    }
}

/* ---- Properties ---- */

/* NOLINTBEGIN(misc-no-recursion): they stop at COIR_DATUM_MAX_DEPTH */

static const char *name_of(yyjson_val *key)
{
    const char *name = yyjson_get_str(key);
    return name ? name : "";
}

static void print_value(const report *out, yyjson_val *value, int depth)
{
    if (yyjson_is_str(value)) {
        coir_dump_quote(out->file, yyjson_get_str(value));
        return;
    }
    if (!yyjson_is_ctn(value)) {
        const char *word = yyjson_is_bool(value) ? (yyjson_get_bool(value) ? "true" : "false") : "none";
        fputs(yyjson_is_raw(value) ? yyjson_get_raw(value) : word, out->file);
        return;
    }
    bool is_array = yyjson_is_arr(value);
    yyjson_obj_iter members = yyjson_obj_iter_with(value);
    size_t count = yyjson_get_len(value), shown = depth > COIR_DATUM_MAX_DEPTH ? 0
                                                  : count < MOST_VALUES        ? count
                                                                               : MOST_VALUES;
    fputc(is_array ? '[' : '{', out->file);
    for (size_t i = 0; i < shown; i++) {
        yyjson_val *key = yyjson_obj_iter_next(&members);
        fprintf(out->file, "%s%s%s", i > 0 ? ", " : "", name_of(key), key ? ": " : "");
        print_value(out, key ? yyjson_obj_iter_get_val(key) : yyjson_arr_get(value, i), depth + 1);
    }
    fprintf(out->file, "%s%c", shown < count ? ", ..." : "", is_array ? ']' : '}');
}

/* A vector is one value, and a list of anything else is compared item by item. */
static bool is_vector(yyjson_val *value)
{
    return yyjson_is_raw(yyjson_arr_get_first(value)) && yyjson_get_len(value) <= COIR_DATUM_MAX_FLOATS;
}

static void compare_values(report *out, const char *property, yyjson_val *good, yyjson_val *bad, int depth);

static void compare_members(report *out, const char *property, yyjson_val *good, yyjson_val *bad, int depth)
{
    for (int extras = 0; extras <= 1; extras++) {
        yyjson_obj_iter members = yyjson_obj_iter_with(extras ? bad : good);
        for (yyjson_val *key; (key = yyjson_obj_iter_next(&members)) != NULL;) {
            const char *name = name_of(key);
            bool counts = depth > 0 || coir_dumped_counts(out->node ? &out->good->nodes[out->node] : NULL, name);
            if (counts && !(extras && yyjson_obj_get(good, name))) {
                char inner[PROPERTY_SIZE];
                (void)snprintf(inner, sizeof inner, "%.200s%s%.40s", property, depth > 0 ? "." : "", name);
                compare_values(out, inner, yyjson_obj_get(good, name), yyjson_obj_get(bad, name), depth + 1);
            }
        }
    }
}

/* In lists of unequal length all later items have shifted, so only the first that differs is printed, whole. */
static void compare_items(report *out, const char *property, yyjson_val *good, yyjson_val *bad, int depth)
{
    yyjson_arr_iter goods = yyjson_arr_iter_with(good), bads = yyjson_arr_iter_with(bad);
    bool shifted = yyjson_get_len(good) != yyjson_get_len(bad);
    uint64_t before = out->count;
    for (unsigned i = 0; (yyjson_arr_iter_has_next(&goods) || yyjson_arr_iter_has_next(&bads)); i++) {
        char inner[PROPERTY_SIZE];
        (void)snprintf(inner, sizeof inner, "%.200s[%u]", property, i);
        yyjson_val *a = yyjson_arr_iter_next(&goods), *b = yyjson_arr_iter_next(&bads);
        compare_values(out, inner, a, b, shifted ? COIR_DATUM_MAX_DEPTH : depth + 1);
        if (shifted && out->count > before) {
            return;
        }
    }
}

static void compare_values(report *out, const char *property, yyjson_val *good, yyjson_val *bad, int depth)
{
    bool opens = depth < COIR_DATUM_MAX_DEPTH && !is_vector(good) && !is_vector(bad);
    if (yyjson_equals(good, bad)) {
        return;
    }
    if (opens && yyjson_is_obj(good) && yyjson_is_obj(bad)) {
        compare_members(out, property, good, bad, depth);
    } else if (opens && (!good || yyjson_is_arr(good)) && (!bad || yyjson_is_arr(bad))) {
        compare_items(out, property, good, bad, depth);
    } else if (begin(out, out->good, out->node)) {
        fprintf(out->file, "%s\n    GOOD  ", property);
        print_value(out, good, 0);
        fprintf(out->file, "\n    BAD   ");
        print_value(out, bad, 0);
        fputc('\n', out->file);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void print_all(report *out)
{
    const coir_dumped *good = out->good, *bad = out->bad;
    print_unpaired(out, bad, good, "added in BAD");
    print_unpaired(out, good, bad, "removed in BAD");
    print_moved(out);
    compare_members(out, "", yyjson_obj_get(good->nodes->value, "director"), yyjson_obj_get(bad->nodes->value, "director"),
                    0);
    for (out->node = 1; out->node < good->count; out->node++) {
        const coir_dumped_node *node = &good->nodes[out->node];
        if (node->partner && node->tree != bad->nodes[node->partner].tree) {
            compare_members(out, "", node->value, bad->nodes[node->partner].value, 0);
        }
    }
    if (out->count > MOST_PRINTED) {
        fprintf(out->file, "There are %" PRIu64 " more differences.\n", out->count - MOST_PRINTED);
    }
}

bool coir_difference_print(FILE *file, const char *good_path, const char *bad_path, uint64_t *count)
{
    coir_dumped good = {0}, bad = {0};
    report out = {.file = file, .good = &good, .bad = &bad};
    bool read = coir_dumped_read(&good, good_path) && coir_dumped_read(&bad, bad_path) && coir_dumped_match(&good, &bad);
    if (read) {
        print_all(&out);
    }
    *count = out.count;
    coir_dumped_free(&good);
    coir_dumped_free(&bad);
    return read;
}
