#include "render/graphics.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/animations.h"
#include "render/images.h"
#include "render/offscreens.h"
#include "render/shaders.h"

static bool make_white(coir_graphics *graphics)
{
    graphics->white = coir_graphics_texture(graphics, "white", &(coir_bitmap){1, 1, &(coir_color){255, 255, 255, 255}});
    return graphics->white != NULL;
}

bool coir_graphics_open(coir_graphics *graphics, coir_backend *backend, coir_context *context, coir_filter filter)
{
    *graphics = (coir_graphics){.backend = backend, .context = context, .filter = filter, .changed = true};
    graphics->list.batch_textures = backend->batch_textures;
    return make_white(graphics) && coir_pool_open(&graphics->image_pool, COIR_OWNER_IMAGES) &&
           coir_pool_open(&graphics->shader_pool, COIR_OWNER_SHADERS);
}

void coir_graphics_close(coir_graphics *graphics)
{
    coir_animations_close(graphics);
    for (uint32_t i = 1; i < graphics->shader_pool.end; i++) {
        if (coir_pool_alive(&graphics->shader_pool, i)) {
            coir_shaders_remove(graphics, i);
        }
    }
    for (uint32_t i = 1; i < graphics->image_pool.end; i++) {
        if (coir_pool_alive(&graphics->image_pool, i)) {
            coir_images_remove(graphics, i);
        }
    }
    coir_pool_close(&graphics->shader_pool);
    coir_pool_close(&graphics->image_pool);
    coir_free(graphics->shaders);
    coir_free(graphics->images);
    coir_offscreens_drop(graphics);
    coir_free(graphics->offscreens);
    coir_list_free(&graphics->list);
    coir_graphics_release(graphics, &graphics->white);
    graphics->backend->calls->destroy(graphics->backend);
}

void coir_graphics_lose(coir_graphics *graphics)
{
    graphics->lost = graphics->backend->lost = true;
    coir_images_drop(graphics);
    for (uint32_t i = 1; i < graphics->image_pool.end; i++) {
        coir_graphics_release(graphics, &graphics->images[i].texture);
    }
    for (uint32_t i = 1; i < graphics->shader_pool.end; i++) {
        coir_shader_drop(graphics, &graphics->shaders[i]);
    }
    coir_graphics_release(graphics, &graphics->white);
}

bool coir_graphics_restore(coir_graphics *graphics)
{
    coir_backend *backend = graphics->backend;
    if (backend->lost) {
        backend->lost = backend->calls->restore && !backend->calls->restore(backend);
    }
    if (graphics->lost && !backend->lost) {
        graphics->lost = !(graphics->white || make_white(graphics)) || !coir_shaders_restore(graphics);
    }
    return !graphics->lost;
}

static bool check_sides(const coir_graphics *graphics, const char *name, int width, int height)
{
    int most = graphics->backend->max_side < COIR_BITMAP_MAX_SIDE ? graphics->backend->max_side : COIR_BITMAP_MAX_SIDE;
    return (width <= most && height <= most) ||
           coir_fail(COIR_ERROR_LIMIT, "%s: %d x %d pixels is over the limit of %d a side", name, width, height, most);
}

static bool is_flat(const coir_bitmap *bitmap)
{
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    return memcmp(bitmap->pixels, bitmap->pixels + 1, (count - 1) * sizeof *bitmap->pixels) == 0;
}

coir_texture *coir_graphics_texture(coir_graphics *graphics, const char *name, const coir_bitmap *bitmap)
{
    coir_backend *backend = graphics->backend;
    coir_texture *texture =
        check_sides(graphics, name, bitmap->width, bitmap->height) ? backend->calls->texture_create(backend, bitmap) : NULL;
    if (texture) {
        texture->flat = is_flat(bitmap);
        texture->color = bitmap->pixels[0];
    }
    return texture;
}

coir_texture *coir_graphics_target(coir_graphics *graphics, const char *name, int width, int height, int samples)
{
    coir_backend *backend = graphics->backend;
    return check_sides(graphics, name, width, height) ? backend->calls->target_create(backend, width, height, samples)
                                                      : NULL;
}

void coir_graphics_release(coir_graphics *graphics, coir_texture **texture)
{
    if (*texture) {
        graphics->backend->calls->texture_destroy(graphics->backend, *texture);
        coir_graphics_invalidate(graphics);
        *texture = NULL;
    }
}
