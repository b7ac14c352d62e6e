#include "resource/types.h"

extern const coir_resource_type coir_atlas_type, coir_particle_file_type, coir_font_type, coir_map_type;

const coir_resource_type *const coir_module_resource_types[] = {
    &coir_atlas_type, &coir_particle_file_type, &coir_font_type, &coir_map_type, NULL,
};
