#include "director/director.h"
#include "modules/particles/particle_file.h"

coir_particles coir_particles_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    bool usable = coir_director_usable(director);
    return (coir_particles){usable ? coir_cache_load(&director->graphics, &coir_particle_file_type, path) : 0};
}
