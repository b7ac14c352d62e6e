#include "kinds.h"
#include "print.h"

#include "io/plist.h"
#include "modules/atlas/file.h"

#include <stdio.h>

static void print_format(const coir_atlas_file *file)
{
    char plist[32];
    (void)snprintf(plist, sizeof plist, "plist-%d", file->version);
    coir_print_text("format", file->form == COIR_ATLAS_JSON_HASH    ? "json-hash"
                              : file->form == COIR_ATLAS_JSON_ARRAY ? "json-array"
                                                                    : plist);
}

static void print_list_item(const char *list, uint32_t index, const char *text)
{
    char key[32];
    (void)snprintf(key, sizeof key, "%s_%lu", list, (unsigned long)index);
    coir_print_text(key, text);
}

static void print_frames(const coir_atlas_file *file)
{
    int64_t rotated = 0, trimmed = 0, polygons = 0;
    for (uint32_t i = 0; i < file->frame_count; i++) {
        const coir_atlas_frame *frame = &file->frames[i];
        rotated += frame->rotated;
        trimmed += frame->kept.width < frame->size.x || frame->kept.height < frame->size.y;
        polygons += frame->corner_count > 0;
    }
    coir_print_text("sheet", coir_atlas_text(file, file->sheet));
    coir_print_count("frames", file->frame_count);
    coir_print_count("rotated", rotated);
    coir_print_count("trimmed", trimmed);
    coir_print_count("polygons", polygons);
    coir_print_count("aliases", file->frame_names.count - file->frame_count);
}

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    coir_atlas_file file;
    if (!coir_atlas_parse(&file, path, bytes, size)) {
        return false;
    }
    coir_print_text("kind", file.form == COIR_ATLAS_ANIMATIONS ? "animations" : "atlas");
    print_format(&file);
    if (file.form == COIR_ATLAS_ANIMATIONS) {
        coir_print_count("frames", file.cue_count);
        for (uint32_t i = 0; i < file.source_count; i++) {
            print_list_item("atlas", i, coir_atlas_text(&file, file.sources[i]));
        }
    } else {
        print_frames(&file);
    }
    coir_print_count("animations", file.sequence_count);
    for (uint32_t i = 0; i < file.sequence_count; i++) {
        print_list_item("animation", i, coir_atlas_text(&file, file.sequences[i].name));
    }
    coir_atlas_file_free(&file);
    return true;
}

/* It takes any plist that no other kind has, so that a binary or damaged one is named as such. */
static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_plist_recognise(bytes, size) || coir_atlas_recognise(bytes, size);
}

const coir_kind coir_kind_atlas = {"atlases and animations: Cocos plists, and TexturePacker's or Aseprite's JSON",
                                   recognise, inspect};
