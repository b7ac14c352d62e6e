/* Atlases, which are resources on the resource cache. */
#pragma once

#include "modules/atlas/file.h"
#include "resource/cache.h"

#include <coir/atlas.h>

typedef struct coir_atlas_record {
    coir_resource resource; /* its one image is the sheet; an animation plist has none */
    coir_atlas_file file;
    float scale;                /* of the file itself, from its name or its search path */
    coir_image *frames;         /* beside the file's */
    coir_animation *animations; /* beside its sequences; null for one that has no frames */
} coir_atlas_record;

extern const coir_resource_type coir_atlas_type;

/* Fills in `animations`, from the images in `frames`, or for an animation plist from other atlases. */
bool coir_atlases_animate(coir_atlas_record *atlas, const coir_image *frames);
