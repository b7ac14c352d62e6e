/* Atlases as resources. */
#pragma once

#include "modules/atlas/file.h"
#include "modules/atlas/names.h"
#include "resource/cache.h"

#include <coir/atlas.h>

struct coir_atlas_record {
    coir_resource resource; /* its one dependency is the sheet; an animation plist has none */
    coir_atlas_file file;
    coir_image *frames;            /* beside the file's */
    coir_animation *animations;    /* beside its sequences; null for one that has no frames */
    struct coir_atlas_name *names; /* in the director's table */
    uint64_t order;                /* among the director's atlases, by when each was first loaded */
};

extern const coir_resource_type coir_atlas_type;

/* Fills in `animations`, from the images in `frames`, or for an animation plist from other atlases. */
bool coir_atlases_animate(coir_atlas_record *atlas, const coir_image *frames);

bool coir_atlases_describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact);
