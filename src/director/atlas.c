/* The calls for atlases and animations that take a director. */
#include "base/check.h"
#include "director/director.h"
#include "modules/atlas/resource.h"
#include "render/animations.h"
#include "render/images.h"

enum {
    MOST_FRAMES = 65536
};

coir_atlas coir_atlas_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_atlas){coir_director_given(director) ? coir_cache_load(&director->graphics, &coir_atlas_type, path) : 0};
}

coir_animation coir_animation_create(coir_director *director, const coir_animation_frame *frames, int count)
{
    COIR_API_CALL;
    bool right = coir_director_given(director) && coir_check_given("the array of frames", frames) &&
                 coir_check_range("the number of frames", count, 1, MOST_FRAMES);
    for (int i = 0; right && i < count; i++) {
        right = coir_images_check(&director->graphics, frames[i].image) != NULL;
    }
    return right ? coir_animations_add(&director->graphics, frames, (uint32_t)count) : (coir_animation){0};
}
