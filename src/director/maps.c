/* The call for maps that takes a director. */
#include "director/director.h"

#include "modules/tilemap/map_resource.h"

coir_map coir_map_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_map){coir_director_given(director) ? coir_cache_load(&director->graphics, &coir_map_type, path) : 0};
}
