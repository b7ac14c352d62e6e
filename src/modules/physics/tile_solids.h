/* The insides of tile bodies. Their pieces are only edges, so a character asks here whether it is buried in one. This names
 * nothing of the tilemap module, so that a game with characters and no map does not link that. */
#pragma once

#include "base/context.h"
#include "modules/physics/world.h"

typedef struct coir_tile_solid {
    struct coir_tile_solid *next;
    coir_body *body;
    bool (*contains)(const struct coir_tile_solid *solid, coir_vec2 point); /* in the node's space */
} coir_tile_solid;

typedef struct coir_tile_solids {
    coir_module module;
    coir_tile_solid *first;
    uint32_t revision; /* counts the changes to any of them */
} coir_tile_solids;

extern const coir_module_type coir_tile_solids_type;
