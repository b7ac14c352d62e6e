/* What the files that draw a frame share. */
#pragma once

#include "director/director.h"

/* Where a frame is drawn. */
typedef struct coir_destination {
    coir_pass pass;
    coir_transform space; /* from the world to its pixels */
    coir_rect viewport;
    coir_box clip;
} coir_destination;

/* Adds a scene to the pass that is open, unless it has been destroyed. */
void coir_compose_scene(coir_director *director, const coir_destination *to, coir_node scene);
