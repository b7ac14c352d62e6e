/* What `coir inspect` says about an atlas or an animation file. */
#include "modules/atlas/resource.h"

#include <stdio.h>

static void describe_format(const coir_atlas_file *file, coir_fact_fn *fact)
{
    char plist[32];
    (void)snprintf(plist, sizeof plist, "plist-%d", file->version);
    fact("format", file->form == COIR_ATLAS_JSON_HASH    ? "json-hash"
                   : file->form == COIR_ATLAS_JSON_ARRAY ? "json-array"
                                                         : plist);
}

static void describe_frames(const coir_atlas_file *file, coir_fact_fn *fact)
{
    int64_t rotated = 0, trimmed = 0, polygons = 0;
    for (uint32_t i = 0; i < file->frame_count; i++) {
        const coir_atlas_frame *frame = &file->frames[i];
        rotated += frame->rotated;
        trimmed += frame->kept.width < frame->size.x || frame->kept.height < frame->size.y;
        polygons += frame->corner_count > 0;
    }
    fact("sheet", coir_atlas_text(file, file->sheet));
    coir_fact_count(fact, "frames", file->frame_count);
    coir_fact_count(fact, "rotated", rotated);
    coir_fact_count(fact, "trimmed", trimmed);
    coir_fact_count(fact, "polygons", polygons);
    coir_fact_count(fact, "aliases", file->frame_names.count - file->frame_count);
}

bool coir_atlases_describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    coir_atlas_file file;
    if (!coir_atlas_parse(&file, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    fact("kind", file.form == COIR_ATLAS_ANIMATIONS ? "animations" : "atlas");
    describe_format(&file, fact);
    if (file.form == COIR_ATLAS_ANIMATIONS) {
        coir_fact_count(fact, "frames", file.keyframe_count);
        for (uint32_t i = 0; i < file.source_count; i++) {
            coir_fact_item(fact, "atlas", i, coir_atlas_text(&file, file.sources[i]));
        }
    } else {
        describe_frames(&file, fact);
    }
    coir_fact_count(fact, "animations", file.sequence_count);
    for (uint32_t i = 0; i < file.sequence_count; i++) {
        coir_fact_item(fact, "animation", i, coir_atlas_text(&file, file.sequences[i].name));
    }
    coir_atlas_file_free(&file);
    return true;
}
