/* TexturePacker's JSON, whose frames are a hash or an array. Aseprite writes the same, and more. */
#include "modules/atlas/read_json.h"

#include "base/memory.h"
#include "io/number.h"

#include <string.h>

bool coir_atlas_enter(coir_atlas_builder *builder, const coir_json *item, const char *noun)
{
    coir_atlas_come_to(builder, item);
    return coir_json_is(item, COIR_JSON_OBJECT) ||
           coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the %s is not an object", noun);
}

bool coir_atlas_read_lengths(coir_atlas_builder *builder, const coir_json *object, const char *key, const char *letters,
                             float *values)
{
    const coir_json *lengths = NULL;
    if (!coir_json_object(builder->name, object, key, &lengths)) {
        return false;
    }
    for (int i = 0; lengths && letters[i]; i++) {
        const coir_json *length = coir_json_find(lengths, (char[]){letters[i], '\0'});
        if (!coir_json_is(length, COIR_JSON_NUMBER)) {
            coir_atlas_come_to(builder, lengths);
            return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "\"%s\" has no number \"%c\"", key, letters[i]);
        }
        values[i] = coir_atlas_length(length->number);
    }
    return true;
}

/* An array of arrays of `width` numbers. */
static bool read_rows(coir_atlas_builder *builder, const coir_json *frame, const char *key, int width,
                      coir_atlas_numbers *numbers)
{
    const coir_json *rows = NULL;
    if (!coir_json_array(builder->name, frame, key, &rows)) {
        return false;
    }
    for (const coir_json *row = coir_atlas_first(rows); row; row = row->next) {
        const coir_json *number = coir_json_is(row, COIR_JSON_ARRAY) ? row->child : NULL;
        int count = 0;
        for (; number && coir_json_is(number, COIR_JSON_NUMBER); number = number->next, count++) {
            if (!coir_atlas_add_number(builder, numbers, number->number)) {
                return false;
            }
        }
        if (number || count != width) {
            coir_atlas_come_to(builder, row);
            return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "an item of \"%s\" is not an array of %d numbers", key,
                                   width);
        }
    }
    return true;
}

static bool read_polygon(coir_atlas_builder *builder, const coir_json *frame)
{
    coir_atlas_polygon polygon = {0};
    bool read = read_rows(builder, frame, "vertices", 2, &polygon.in_frame) &&
                read_rows(builder, frame, "verticesUV", 2, &polygon.on_sheet) &&
                read_rows(builder, frame, "triangles", 3, &polygon.triangles);
    return coir_atlas_add_polygon(builder, &polygon, read);
}

static bool read_frame(coir_atlas_builder *builder, const coir_json *item)
{
    if (!coir_atlas_enter(builder, item, "frame")) {
        return false;
    }
    const char *name = item->key;
    float rect[4] = {0}, kept[4] = {0}, size[2] = {0}, pivot[2] = {0.5F, 0.5F};
    bool rotated = false;
    if ((!name && !coir_json_string(builder->name, item, "filename", &name)) ||
        !coir_json_bool(builder->name, item, "rotated", &rotated) ||
        !coir_atlas_read_lengths(builder, item, "frame", "xywh", rect) ||
        !coir_atlas_read_lengths(builder, item, "spriteSourceSize", "xywh", kept) ||
        !coir_atlas_read_lengths(builder, item, "sourceSize", "wh", size) ||
        !coir_atlas_read_lengths(builder, item, "anchor", "xy", pivot) ||
        !coir_atlas_read_lengths(builder, item, "pivot", "xy", pivot)) {
        return false;
    }
    if (!name || !coir_json_is(coir_json_find(item, "frame"), COIR_JSON_OBJECT)) {
        return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the frame has no \"%s\"", name ? "frame" : "filename");
    }

    /* Aseprite counts its inner padding, which is clear, in the first rectangle and not in the second. */
    float padding = (rect[2] - kept[2]) / 2;
    padding = kept[2] > 0 && padding > 0 && padding == (rect[3] - kept[3]) / 2 ? padding : 0;
    coir_atlas_frame frame = {.size = {size[0], size[1]},
                              .kept = {kept[0], kept[1], rect[2] - 2 * padding, rect[3] - 2 * padding},
                              .on_sheet = {rect[0] + padding, rect[1] + padding},
                              .rotated = rotated,
                              .pivot = {pivot[0], 1 - pivot[1]}};
    return coir_atlas_add_frame(builder, name, frame) && read_polygon(builder, item);
}

static bool is_true(const coir_json *value)
{
    return coir_json_is(value, COIR_JSON_BOOL) && value->number != 0;
}

/* The format has no key of its own for this, so an exporter's template uses one of those that plists have. */
static bool says_premultiplied(const coir_json *meta)
{
    return is_true(coir_json_find(meta, "premultiplyAlpha")) || is_true(coir_json_find(meta, "premultipliedAlpha"));
}

/* TexturePacker writes it as a string, and other tools as a number. */
static bool read_scale(coir_atlas_builder *builder, const coir_json *meta)
{
    const coir_json *scale = coir_json_find(meta, "scale");
    const char *text = "";
    double value = 0;
    if (coir_json_is(scale, COIR_JSON_NUMBER)) {
        value = scale->number;
    } else if (!coir_json_is(scale, COIR_JSON_STRING) || !coir_json_string(builder->name, meta, "scale", &text) || !*text) {
        return true;
    }
    if ((*text && !coir_number_read(text, strlen(text), &value)) || !(value >= 0.001 && value <= 1000)) {
        coir_atlas_come_to(builder, scale);
        return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "\"scale\" is not a number from 0.001 to 1000");
    }
    builder->file->scale = (float)value;
    return true;
}

static bool read_frames(coir_atlas_builder *builder, const coir_json *frames, coir_atlas_durations *durations)
{
    bool read = true;
    for (const coir_json *frame = frames->child; read && frame; frame = frame->next) {
        read = read_frame(builder, frame) && coir_atlas_read_duration(builder, frame, durations);
    }
    return read;
}

static bool read_all_frames(coir_atlas_builder *builder, const coir_json *frames, coir_json_batches *batches,
                            const coir_json *meta)
{
    const coir_json *tags = NULL;
    bool read = coir_json_array(builder->name, meta, "frameTags", &tags);
    coir_atlas_durations durations = {.wanted = tags != NULL};
    read = read && read_frames(builder, frames, &durations);
    while (read && coir_json_has_batch(batches)) {
        coir_arena arena = {0};
        const coir_json *batch = coir_json_read_batch(&arena, batches);
        read = batch && read_frames(builder, batch, &durations);
        coir_arena_free(&arena);
    }
    read = read && (durations.count == 0 || coir_atlas_read_aseprite(builder, &durations, tags, meta));
    coir_free(durations.milliseconds);
    return read;
}

static bool read_root(coir_atlas_builder *builder, const coir_json *root, coir_json_batches *batches)
{
    if (!coir_atlas_enter(builder, root, "JSON")) {
        return false;
    }
    const coir_json *frames = coir_json_find(root, "frames"), *meta = NULL;
    if (!frames && coir_json_find(root, "textures")) {
        return coir_atlas_fail(builder, COIR_ERROR_UNSUPPORTED,
                               "Phaser's atlas of several \"textures\" is not supported; export as JSON (Hash)");
    }
    if (!coir_json_is(frames, COIR_JSON_OBJECT) && !coir_json_is(frames, COIR_JSON_ARRAY)) {
        return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the JSON has no object or array of \"frames\"");
    }

    const char *sheet = "";
    builder->file->form = coir_json_is(frames, COIR_JSON_ARRAY) ? COIR_ATLAS_JSON_ARRAY : COIR_ATLAS_JSON_HASH;
    bool read = coir_json_object(builder->name, root, "meta", &meta) &&
                coir_json_string(builder->name, meta, "image", &sheet) && coir_atlas_set_sheet(builder, sheet) &&
                read_scale(builder, meta);
    const coir_json *width = coir_json_find(coir_json_find(meta, "size"), "w");
    builder->file->sheet_width = coir_json_is(width, COIR_JSON_NUMBER) ? coir_atlas_length(width->number) : 0;
    builder->file->premultiplied = says_premultiplied(meta);
    return read && read_all_frames(builder, frames, batches, meta);
}

bool coir_atlas_read_json(coir_atlas_builder *builder, const uint8_t *bytes, size_t size)
{
    coir_arena arena = {0};
    coir_json_batches batches;
    const coir_json *root = coir_json_read_around(&arena, builder->name, bytes, size, "frames", &batches);
    bool read = root && read_root(builder, root, &batches);
    coir_arena_free(&arena);
    return read;
}
