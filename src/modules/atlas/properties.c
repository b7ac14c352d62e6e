#include "scene/properties.h"

#include "modules/atlas/resource.h"

/* The index of the image among the atlas's, or else their count. They were made one after another, so a guess is usually right. */
static uint32_t find_frame(const coir_atlas_record *atlas, coir_image image)
{
    uint32_t count = atlas->file.frame_count;
    uint32_t at = coir_handle_index(image.id) - coir_handle_index(atlas->frames[0].id);
    if (at >= count || atlas->frames[at].id != image.id) {
        for (at = 0; at < count && atlas->frames[at].id != image.id;) {
            at++;
        }
    }
    return at;
}

static const char *name_image(const coir_stage *stage, coir_image image)
{
    if (!stage->graphics->images[coir_handle_index(image.id)].from_atlas) {
        return NULL;
    }
    for (const coir_resource *resource = stage->context->cache->first; resource; resource = resource->next) {
        const coir_atlas_record *atlas = (const coir_atlas_record *)resource;
        if (strcmp(resource->type->noun, "atlas") == 0 && resource->dependency_count > 0 && atlas->file.frame_count > 0) {
            uint32_t at = find_frame(atlas, image);
            if (at < atlas->file.frame_count) {
                return coir_atlas_text(&atlas->file, atlas->file.frames[at].name);
            }
        }
    }
    return NULL;
}

const coir_describer coir_atlas_describer = {.image = name_image};
