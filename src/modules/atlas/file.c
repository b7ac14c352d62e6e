/* Tells the formats apart, and finds frames and animations by name. */
#include "base/memory.h"
#include "base/sort.h"
#include "codec/bitmap.h"
#include "io/json.h"
#include "io/unicode.h"
#include "modules/atlas/builder.h"

static bool is_atlas_plist(const uint8_t *bytes, size_t size)
{
    static const char *const keys[] = {"textureRect", "spriteOffset", "sourceSize", "originalWidth", "textureFileName"};
    if (!coir_plist_has_key(bytes, size, "frames")) {
        return false;
    }
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (coir_plist_has_key_anywhere(bytes, size, keys[i])) {
            return true;
        }
    }
    return coir_plist_has_key(bytes, size, "metadata") && coir_plist_has_key_anywhere(bytes, size, "format");
}

static bool is_animation_plist(const uint8_t *bytes, size_t size)
{
    return coir_plist_has_key(bytes, size, "animations") && coir_plist_has_key_anywhere(bytes, size, "frames") &&
           (coir_plist_has_key_anywhere(bytes, size, "delayPerUnit") || coir_plist_has_key_anywhere(bytes, size, "delay"));
}

static bool is_atlas_json(const uint8_t *bytes, size_t size)
{
    return coir_json_has_key(bytes, size, "frames") &&
           ((coir_json_has_key_at(bytes, size, 3, "frame") && coir_json_has_key_at(bytes, size, 4, "w")) ||
            (coir_json_has_key(bytes, size, "meta") && coir_json_has_key_at(bytes, size, 2, "image")));
}

/* One key is not enough, since a game's own data may have "frames" or "animations" too. */
bool coir_atlas_recognise(const uint8_t *bytes, size_t size)
{
    uint8_t buffer[COIR_PEEK_SIZE];
    bytes = coir_utf8_peek(bytes, &size, buffer);
    return is_atlas_plist(bytes, size) || is_animation_plist(bytes, size) || is_atlas_json(bytes, size);
}

/* An entry as it is sorted. */
typedef struct sorted_entry {
    const char *text;
    bool alias;
    coir_atlas_entry entry;
} sorted_entry;

static bool before(const void *first, const void *second)
{
    const sorted_entry *a = first, *b = second;
    int order = strcmp(a->text, b->text);
    return order < 0 || (order == 0 && a->alias && !b->alias);
}

static bool sort_names(const coir_atlas_file *file, coir_atlas_index *names)
{
    sorted_entry *sorted = coir_realloc(NULL, ((size_t)names->count + names->count / 2) * sizeof *sorted);
    if (!sorted) {
        return false;
    }

    /* Aliases were added straight after their frame. */
    for (uint32_t i = 0; i < names->count; i++) {
        coir_atlas_entry entry = names->entries[i];
        sorted[i] =
            (sorted_entry){coir_atlas_text(file, entry.name), i > 0 && sorted[i - 1].entry.index == entry.index, entry};
    }
    coir_sort(sorted, names->count, sizeof *sorted, sorted + names->count, before);
    for (uint32_t i = 0; i < names->count; i++) {
        names->entries[i] = sorted[i].entry;
    }
    coir_free(sorted);
    return true;
}

bool coir_atlas_look_up(const coir_atlas_file *file, const coir_atlas_index *names, const char *name, uint32_t *index)
{
    uint32_t low = 0, high = names->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(coir_atlas_text(file, names->entries[middle].name), name) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0 || strcmp(coir_atlas_text(file, names->entries[low - 1].name), name) != 0) {
        return false;
    }
    *index = names->entries[low - 1].index;
    return true;
}

static bool read_json(coir_atlas_builder *builder, const uint8_t *bytes, size_t size)
{
    if (!coir_utf16_marked(bytes, size) || size > COIR_JSON_MAX_SIZE) {
        return coir_atlas_read_json(builder, bytes, size);
    }
    uint8_t *text = coir_utf16_convert(bytes, &size);
    bool read = text && coir_atlas_read_json(builder, text, size);
    coir_free(text);
    return read;
}

static bool read_any(coir_atlas_builder *builder, const uint8_t *bytes, size_t size)
{
    if (coir_bitmap_recognise(bytes, size)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: this is an image; an atlas is loaded from its plist or JSON",
                         builder->name);
    }
    uint8_t buffer[COIR_PEEK_SIZE];
    size_t start_size = size;
    const uint8_t *start = coir_utf8_peek(bytes, &start_size, buffer);
    if (!coir_plist_recognise(start, start_size)) {
        return read_json(builder, bytes, size);
    }
    coir_plist plist;
    if (!coir_plist_read(&plist, builder->name, bytes, size)) {
        return false;
    }
    bool animations = coir_plist_find(plist.root, "animations") && !coir_plist_find(plist.root, "frames");
    bool read = animations ? coir_atlas_read_animations(builder, &plist) : coir_atlas_read_plist(builder, &plist);
    coir_plist_free(&plist);
    return read;
}

bool coir_atlas_parse(coir_atlas_file *file, const char *name, const uint8_t *bytes, size_t size)
{
    *file = (coir_atlas_file){0};
    coir_atlas_builder builder = {.file = file, .name = name};
    bool whole = coir_atlas_store(&builder, "", &file->sheet) && read_any(&builder, bytes, size) &&
                 sort_names(file, &file->frame_names) && sort_names(file, &file->sequence_names);
    if (!whole) {
        coir_atlas_file_free(file);
    }
    return whole;
}

void coir_atlas_file_free(coir_atlas_file *file)
{
    coir_free(file->frames);
    coir_free(file->corners);
    coir_free(file->sequences);
    coir_free(file->keyframes);
    coir_free(file->sources);
    coir_free(file->strings);
    coir_free(file->frame_names.entries);
    coir_free(file->sequence_names.entries);
    *file = (coir_atlas_file){0};
}
