#include "base/error.h"
#include "base/memory.h"
#include "base/spin.h"
#include "render/sdl/context.h"

#include <string.h>

/* Directors may be on different threads, and SDL has no lock on its list of renderers, nor on the
 * copy of the environment that it makes when it is first used. */
static atomic_flag shared_state = ATOMIC_FLAG_INIT;

bool coir_sdl_check(bool worked, const char *what)
{
    return worked || coir_fail(COIR_ERROR_PLATFORM, "SDL could not %s: %s", what, SDL_GetError());
}

static void destroy(coir_backend *backend)
{
    coir_sdl *sdl = (coir_sdl *)backend;
    coir_sdl_drop_scratch(sdl);
    coir_sdl_copies_drop(sdl);
    if (sdl->surface) {
        coir_spin_lock(&shared_state);
        SDL_DestroyRenderer(sdl->renderer);
        coir_spin_unlock(&shared_state);
        SDL_DestroySurface(sdl->surface);
    }
    coir_free(sdl);
}

static bool restore(coir_backend *backend)
{
    coir_sdl_drop_scratch((coir_sdl *)backend);
    return true;
}

static const coir_backend_calls calls = {
    .destroy = destroy,
    .restore = restore,
    .texture_create = coir_sdl_texture_create,
    .target_create = coir_sdl_target_create,
    .texture_destroy = coir_sdl_texture_destroy,
    .page_create = coir_sdl_page_create,
    .page_write = coir_sdl_page_write,
    .target_read = coir_sdl_target_read,
    .target_write = coir_sdl_target_write,
    .draw = coir_sdl_draw,
};

coir_backend *coir_sdl_create(SDL_Renderer *renderer)
{
    coir_sdl *sdl = coir_alloc(sizeof *sdl);
    if (!sdl) {
        return NULL;
    }

    sdl->renderer = renderer;
    if (!renderer) {
        coir_spin_lock(&shared_state);
        sdl->surface = SDL_CreateSurface(1, 1, SDL_PIXELFORMAT_RGBA32);
        sdl->renderer = sdl->surface ? SDL_CreateSoftwareRenderer(sdl->surface) : NULL;
        coir_spin_unlock(&shared_state);
    }
    if (!coir_sdl_check(sdl->renderer, "make a software renderer")) {
        destroy(&sdl->base);
        return NULL;
    }

    Sint64 most =
        SDL_GetNumberProperty(SDL_GetRendererProperties(sdl->renderer), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
    sdl->base =
        (coir_backend){.calls = &calls, .batch_textures = 1, .max_side = most > 0 ? (int)most : COIR_BITMAP_MAX_SIDE};
    sdl->software = strcmp(SDL_GetRendererName(sdl->renderer), SDL_SOFTWARE_RENDERER) == 0;
    sdl->base.whole_pixels = sdl->base.software = sdl->software;
    return &sdl->base;
}
