#include "modules/atlas/builder.h"

#include "base/memory.h"
#include "io/files.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_SECONDS (100 * 365.25 * 86400)

void coir_atlas_report(const coir_atlas_builder *builder, coir_error code, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    coir_plist_report_at(builder->name, builder->line, code, cause);
}

static bool has_room(const coir_atlas_builder *builder, size_t needed, int most, const char *plural)
{
    return needed <= (size_t)most ||
           coir_atlas_fail(builder, COIR_ERROR_LIMIT, "the file has over %d %s, which is the limit", most, plural);
}

/* ---- Strings ---- */

static bool append(coir_atlas_file *file, const char *text, size_t size)
{
    if (!COIR_RESERVE(file->strings, file->string_capacity, file->string_size + size)) {
        return false;
    }
    memcpy(file->strings + file->string_size, text, size);
    file->string_size += (uint32_t)size;
    return true;
}

bool coir_atlas_store(coir_atlas_builder *builder, const char *text, uint32_t *string)
{
    *string = builder->file->string_size;
    return append(builder->file, text, strlen(text) + 1);
}

bool coir_atlas_set_sheet(coir_atlas_builder *builder, const char *written)
{
    if (*written) {
        return coir_atlas_store(builder, written, &builder->file->sheet);
    }
    const char *name = coir_path_last(builder->name), *dot = strrchr(name, '.');
    builder->file->sheet = builder->file->string_size;
    return append(builder->file, name, dot ? (size_t)(dot - name) : strlen(name)) && append(builder->file, ".png", 5);
}

bool coir_atlas_add_event(coir_atlas_builder *builder, uint32_t *event, const char *key, const char *value)
{
    char text[COIR_ATLAS_MAX_EVENT + 1];
    int size = snprintf(text, sizeof text, "%s%s%s%s%s", coir_atlas_text(builder->file, *event), *event ? "\n" : "", key,
                        value ? "=" : "", value ? value : "");
    return has_room(builder, (size_t)size, COIR_ATLAS_MAX_EVENT, "bytes in one frame's event") &&
           (size == 0 || coir_atlas_store(builder, text, event));
}

bool coir_atlas_add_source(coir_atlas_builder *builder, const char *path)
{
    coir_atlas_file *file = builder->file;
    return has_room(builder, file->source_count + 1, COIR_ATLAS_MAX_SOURCES, "sprite sheets") &&
           COIR_RESERVE(file->sources, file->source_capacity, file->source_count + 1) &&
           coir_atlas_store(builder, path, &file->sources[file->source_count++]);
}

static bool add_name(coir_atlas_builder *builder, coir_atlas_index *names, const char *name, uint32_t index,
                     uint32_t *string)
{
    if (!COIR_RESERVE(names->entries, names->capacity, names->count + 1) || !coir_atlas_store(builder, name, string)) {
        return false;
    }
    names->entries[names->count++] = (coir_atlas_entry){*string, index};
    return true;
}

/* ---- Frames ---- */

static bool check_length(const coir_atlas_builder *builder, float length)
{
    return fabsf(length) <= COIR_ATLAS_MAX_LENGTH ||
           coir_atlas_fail(builder, COIR_ERROR_LIMIT, "the frame has a size or an offset of %g, and the limit is %d",
                           (double)length, COIR_ATLAS_MAX_LENGTH);
}

static bool check_frame(const coir_atlas_builder *builder, const coir_atlas_frame *frame)
{
    const float unsigned_lengths[] = {frame->size.x,      frame->size.y,     frame->kept.width,
                                      frame->kept.height, frame->on_sheet.x, frame->on_sheet.y};
    for (size_t i = 0; i < sizeof unsigned_lengths / sizeof *unsigned_lengths; i++) {
        if (unsigned_lengths[i] < 0) {
            return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the frame has a size or a place of %g, which is negative",
                                   (double)unsigned_lengths[i]);
        }
        if (!check_length(builder, unsigned_lengths[i])) {
            return false;
        }
    }
    return check_length(builder, frame->kept.x) && check_length(builder, frame->kept.y) &&
           check_length(builder, frame->pivot.x) && check_length(builder, frame->pivot.y);
}

bool coir_atlas_add_frame(coir_atlas_builder *builder, const char *name, coir_atlas_frame frame)
{
    coir_atlas_file *file = builder->file;
    if (!check_frame(builder, &frame) || !has_room(builder, file->frame_count + 1, COIR_ATLAS_MAX_FRAMES, "frames") ||
        !COIR_RESERVE(file->frames, file->frame_capacity, file->frame_count + 1) ||
        !add_name(builder, &file->frame_names, name, file->frame_count, &frame.name)) {
        return false;
    }
    frame.size.x = fmaxf(frame.size.x > 0 ? frame.size.x : frame.kept.width, 1);
    frame.size.y = fmaxf(frame.size.y > 0 ? frame.size.y : frame.kept.height, 1);
    frame.first_corner = file->corner_count;
    file->frames[file->frame_count++] = frame;
    return true;
}

bool coir_atlas_add_alias(coir_atlas_builder *builder, const char *alias)
{
    uint32_t string;
    return add_name(builder, &builder->file->frame_names, alias, builder->file->frame_count - 1, &string);
}

bool coir_atlas_add_number(coir_atlas_builder *builder, coir_atlas_numbers *numbers, double value)
{
    if (!check_length(builder, coir_atlas_length(value)) ||
        !has_room(builder, numbers->count + 1, COIR_ATLAS_MAX_CORNERS, "numbers in one list") ||
        !COIR_RESERVE(numbers->items, numbers->capacity, numbers->count + 1)) {
        return false;
    }
    numbers->items[numbers->count++] = (float)value;
    return true;
}

static bool add_triangles(coir_atlas_builder *builder, const coir_atlas_polygon *polygon)
{
    coir_atlas_file *file = builder->file;
    uint32_t count = polygon->triangles.count, vertex_count = polygon->in_frame.count / 2;
    if (polygon->in_frame.count % 2 != 0 || polygon->on_sheet.count != polygon->in_frame.count || count % 3 != 0) {
        return coir_atlas_fail(builder, COIR_ERROR_FORMAT,
                               "the polygon needs as many pairs in \"vertices\" as in \"verticesUV\", and threes in "
                               "\"triangles\"");
    }
    if (!has_room(builder, (file->corner_count + count) / 3, COIR_ATLAS_MAX_CORNERS / 3, "triangles") ||
        !COIR_RESERVE(file->corners, file->corner_capacity, file->corner_count + count)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        float vertex = polygon->triangles.items[i];
        if (vertex < 0 || vertex >= (float)vertex_count || vertex != floorf(vertex)) {
            return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "a triangle names vertex %g, and the polygon has %lu",
                                   (double)vertex, (unsigned long)vertex_count);
        }
        const float *in_frame = polygon->in_frame.items + 2 * (size_t)vertex;
        const float *on_sheet = polygon->on_sheet.items + 2 * (size_t)vertex;
        file->corners[file->corner_count++] = (coir_atlas_corner){{in_frame[0], in_frame[1]}, {on_sheet[0], on_sheet[1]}};
    }
    file->frames[file->frame_count - 1].corner_count = count;
    return true;
}

bool coir_atlas_add_polygon(coir_atlas_builder *builder, coir_atlas_polygon *polygon, bool read)
{
    bool added = read && add_triangles(builder, polygon);
    coir_free(polygon->in_frame.items);
    coir_free(polygon->on_sheet.items);
    coir_free(polygon->triangles.items);
    return added;
}

/* ---- Animations ---- */

bool coir_atlas_add_sequence(coir_atlas_builder *builder, const char *name)
{
    coir_atlas_file *file = builder->file;
    coir_atlas_sequence sequence = {.line = builder->line, .first_keyframe = file->keyframe_count};
    if (!has_room(builder, file->sequence_count + 1, COIR_ATLAS_MAX_ANIMATIONS, "animations") ||
        !COIR_RESERVE(file->sequences, file->sequence_capacity, file->sequence_count + 1) ||
        !add_name(builder, &file->sequence_names, name, file->sequence_count, &sequence.name)) {
        return false;
    }
    file->sequences[file->sequence_count++] = sequence;
    return true;
}

bool coir_atlas_add_keyframe(coir_atlas_builder *builder, coir_atlas_keyframe keyframe)
{
    coir_atlas_file *file = builder->file;
    if (!(keyframe.seconds >= 0 && keyframe.seconds <= MAX_SECONDS)) {
        return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "a frame lasts %g s, outside 0 to 100 years", keyframe.seconds);
    }
    if (!has_room(builder, file->keyframe_count + 1, COIR_ATLAS_MAX_KEYFRAMES, "frames in its animations") ||
        !COIR_RESERVE(file->keyframes, file->keyframe_capacity, file->keyframe_count + 1)) {
        return false;
    }
    file->keyframes[file->keyframe_count++] = keyframe;
    coir_atlas_latest_sequence(builder)->keyframe_count++;
    coir_atlas_latest_sequence(builder)->length++;
    return true;
}
