/* Textures and render targets, in the forms that SDL's renderers need. */
#include "base/memory.h"
#include "render/sdl/context.h"

void coir_sdl_texture_destroy(coir_backend *backend, coir_texture *texture)
{
    backend->render_stats.texture_bytes -= coir_pixel_bytes(texture->width, texture->height);
    coir_sdl_texture *own = (coir_sdl_texture *)texture;
    if (own->copied) {
        coir_sdl_copies_drop((coir_sdl *)backend);
    }
    SDL_DestroyTexture(own->premultiplied);
    SDL_DestroyTexture(own->straight);
    coir_free(own);
}

static coir_sdl_texture *create(coir_sdl *sdl, int width, int height, SDL_TextureAccess access)
{
    coir_sdl_texture *texture = coir_alloc(sizeof *texture);
    if (!texture) {
        return NULL;
    }

    /* The one format that every renderer has, so that SDL keeps no converted copy. */
    texture->base = (coir_texture){.width = width, .height = height};
    sdl->base.render_stats.texture_bytes += coir_pixel_bytes(width, height);
    texture->premultiplied = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_ARGB8888, access, width, height);
    if (sdl->software) {
        texture->straight =
            SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height);
    }
    if (!coir_sdl_check(texture->premultiplied && (texture->straight || !sdl->software), "make a texture")) {
        coir_sdl_texture_destroy(&sdl->base, &texture->base);
        return NULL;
    }
    return texture;
}

static bool convert(SDL_Rect area, SDL_PixelFormat from, SDL_PixelFormat to, coir_color *pixels)
{
    int pitch = area.w * (int)sizeof *pixels;
    return SDL_ConvertPixels(area.w, area.h, from, pixels, pitch, to, pixels, pitch);
}

/* These two leave `pixels` in the texture's format. */
static bool upload_part(SDL_Texture *texture, SDL_Rect area, coir_color *pixels)
{
    return coir_sdl_check(convert(area, SDL_PIXELFORMAT_RGBA32, texture->format, pixels) &&
                              SDL_UpdateTexture(texture, &area, pixels, area.w * (int)sizeof *pixels),
                          "fill a texture");
}

static bool upload(SDL_Texture *texture, coir_color *pixels)
{
    return upload_part(texture, (SDL_Rect){0, 0, texture->w, texture->h}, pixels);
}

/* Filtering straight alpha mixes in the colour of clear pixels, which would darken every edge.
 * So a clear pixel takes the colour of a neighbour that is not. */
static void bleed(coir_color *pixels, int width, int height)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            coir_color *pixel = &pixels[(ptrdiff_t)y * width + x];
            for (int i = 0; pixel->a == 0 && i < 9; i++) {
                int column = x + i % 3 - 1, row = y + i / 3 - 1;
                if (column >= 0 && column < width && row >= 0 && row < height &&
                    pixels[(ptrdiff_t)row * width + column].a > 0) {
                    *pixel = pixels[(ptrdiff_t)row * width + column];
                    pixel->a = 0;
                }
            }
        }
    }
}

static bool is_opaque(const coir_bitmap *bitmap)
{
    for (size_t i = 0; i < (size_t)bitmap->width * (size_t)bitmap->height; i++) {
        if (bitmap->pixels[i].a != 255) {
            return false;
        }
    }
    return true;
}

coir_texture *coir_sdl_texture_create(coir_backend *backend, const coir_bitmap *bitmap)
{
    coir_color *pixels = coir_bitmap_premultiplied(bitmap);
    coir_sdl_texture *texture =
        pixels ? create((coir_sdl *)backend, bitmap->width, bitmap->height, SDL_TEXTUREACCESS_STATIC) : NULL;
    bool filled = texture && upload(texture->premultiplied, pixels);
    if (filled && texture->straight) {
        SDL_memcpy(pixels, bitmap->pixels, (size_t)bitmap->width * (size_t)bitmap->height * sizeof *pixels);
        bleed(pixels, bitmap->width, bitmap->height);
        filled = upload(texture->straight, pixels);
    }
    coir_free(pixels);
    backend->render_stats.uploaded_bytes += filled ? coir_pixel_bytes(bitmap->width, bitmap->height) : 0;

    if (filled) {
        texture->opaque = is_opaque(bitmap);
    } else if (texture) {
        coir_sdl_texture_destroy(backend, &texture->base);
    }
    return filled ? &texture->base : NULL;
}

coir_texture *coir_sdl_page_create(coir_backend *backend, int side)
{
    return (coir_texture *)create((coir_sdl *)backend, side, side, SDL_TEXTUREACCESS_STATIC);
}

bool coir_sdl_page_write(coir_backend *backend, coir_texture *page, coir_box box, coir_color *pixels)
{
    coir_sdl_texture *own = (coir_sdl_texture *)page;
    SDL_Rect area = coir_sdl_rect(box);
    own->revision++;
    backend->render_stats.uploaded_bytes += coir_pixel_bytes(area.w, area.h);
    if (own->straight) {
        bleed(pixels, area.w, area.h);
        if (!upload_part(own->straight, area, pixels)) {
            return false;
        }
        convert(area, own->straight->format, SDL_PIXELFORMAT_RGBA32, pixels);
    }
    coir_pixels_premultiply(pixels, (size_t)area.w * (size_t)area.h);
    return upload_part(own->premultiplied, area, pixels);
}

coir_texture *coir_sdl_target_create(coir_backend *backend, int width, int height, int samples)
{
    (void)samples;
    coir_sdl *sdl = (coir_sdl *)backend;
    coir_sdl_texture *target = create(sdl, width, height, SDL_TEXTUREACCESS_TARGET);
    if (target) {
        /* It may be shown before it is drawn into, and its memory could hold anything. */
        SDL_SetRenderTarget(sdl->renderer, target->premultiplied);
        SDL_SetRenderDrawColor(sdl->renderer, 0, 0, 0, 0);
        SDL_RenderClear(sdl->renderer);
        SDL_SetRenderTarget(sdl->renderer, NULL);
    }
    return (coir_texture *)target;
}

/* A copy of an area of the target, or of all of it, in the order of coir_color. */
static SDL_Surface *read_back(coir_sdl *sdl, coir_sdl_texture *target, const SDL_Rect *area)
{
    SDL_SetRenderTarget(sdl->renderer, target->premultiplied);
    SDL_Surface *native = SDL_RenderReadPixels(sdl->renderer, area);
    SDL_SetRenderTarget(sdl->renderer, NULL);

    SDL_Surface *surface = native ? SDL_ConvertSurface(native, SDL_PIXELFORMAT_RGBA32) : NULL;
    coir_sdl_check(surface, "read a render target");
    SDL_DestroySurface(native);
    return surface;
}

bool coir_sdl_target_read(coir_backend *backend, coir_texture *target, coir_color *pixels)
{
    SDL_Surface *surface = read_back((coir_sdl *)backend, (coir_sdl_texture *)target, NULL);
    if (!surface) {
        return false;
    }
    SDL_memcpy(pixels, surface->pixels, (size_t)surface->pitch * (size_t)surface->h);
    SDL_DestroySurface(surface);
    return true;
}

bool coir_sdl_target_write(coir_backend *backend, coir_texture *target, coir_color *pixels)
{
    coir_sdl_texture *own = (coir_sdl_texture *)target;
    bool filled = upload(own->premultiplied, pixels);
    convert((SDL_Rect){0, 0, target->width, target->height}, own->premultiplied->format, SDL_PIXELFORMAT_RGBA32, pixels);
    backend->render_stats.uploaded_bytes += coir_pixel_bytes(target->width, target->height);
    own->revision++;
    SDL_Rect all = {0, 0, target->width, target->height};
    return filled && (!own->straight || coir_sdl_target_straighten((coir_sdl *)backend, own, all));
}

static coir_color straighten(coir_color c)
{
    /* Added light leaves more colour than alpha. Raising the alpha is the nearest that can be said. */
    int alpha = SDL_max(SDL_max(c.a, c.r), SDL_max(c.g, c.b));
    if (alpha == 0 || alpha == 255) {
        return (coir_color){c.r, c.g, c.b, (uint8_t)alpha};
    }
    return (coir_color){(uint8_t)(c.r * 255 / alpha), (uint8_t)(c.g * 255 / alpha), (uint8_t)(c.b * 255 / alpha),
                        (uint8_t)alpha};
}

bool coir_sdl_target_straighten(coir_sdl *sdl, coir_sdl_texture *target, SDL_Rect area)
{
    SDL_Surface *surface = read_back(sdl, target, &area);
    if (!surface) {
        return false;
    }
    coir_color *pixels = surface->pixels;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)surface->w * surface->h; i++) {
        pixels[i] = straighten(pixels[i]);
    }
    bleed(pixels, surface->w, surface->h);
    bool filled = upload_part(target->straight, area, pixels);
    SDL_DestroySurface(surface);
    return filled;
}

bool coir_sdl_target_whiten(coir_sdl *sdl, coir_sdl_texture *target, SDL_Rect area)
{
    SDL_Surface *surface = read_back(sdl, target, &area);
    if (!surface) {
        return false;
    }
    coir_color *pixels = surface->pixels;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)surface->w * surface->h; i++) {
        pixels[i].r = pixels[i].g = pixels[i].b = pixels[i].a;
    }
    bool filled = upload_part(target->premultiplied, area, pixels);
    SDL_DestroySurface(surface);
    return filled;
}
