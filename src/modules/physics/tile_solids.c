#include "modules/physics/tile_solids.h"

const coir_module_type coir_tile_solids_type = {.size = sizeof(coir_tile_solids)};
