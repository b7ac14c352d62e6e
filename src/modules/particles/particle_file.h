/* Particle Designer's property lists, as emitter descs that look as they do in Cocos2d-x 3. */
#pragma once

#include "resource/cache.h"

#include <coir/particles.h>

/* Of any number in a desc or a file, either way. */
#define COIR_PARTICLE_MAX_AMOUNT 1e9

typedef struct coir_particle_file {
    coir_resource resource;
    coir_emitter_desc desc;
    coir_particle_space space;
    char *image_name; /* as written; may be empty */
    bool embeds;      /* it holds an image, whether or not that is the one in use */
} coir_particle_file;

extern const coir_resource_type coir_particle_file_type;
