/* What the files of the `sdl` back end share. */
#pragma once

#include "render/sdl/copies.h"
#include "render/sdl/sdl.h"

struct coir_sdl {
    coir_backend base;
    SDL_Renderer *renderer;
    SDL_Surface *surface; /* only behind a renderer that the back end made itself */
    bool software;
    coir_sdl_copies copies;
};

/* SDL's software rasteriser blends triangles rightly only with straight alpha, and multiplies
 * rightly only with premultiplied alpha, so there a texture is kept in both forms. */
struct coir_sdl_texture {
    coir_texture base;
    SDL_Texture *premultiplied;
    SDL_Texture *straight; /* in software only */
    bool opaque;           /* so it is the same in both forms */
    bool copied;           /* the cache of copies may name it */
    uint64_t revision;     /* counts the changes to its pixels */
};

static inline SDL_Rect coir_sdl_rect(coir_box box)
{
    return (SDL_Rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

/* Reports SDL's error as the reason that it could not do `what`, unless it `worked`. */
bool coir_sdl_check(bool worked, const char *what);

coir_texture *coir_sdl_texture_create(coir_backend *backend, const coir_bitmap *bitmap);
coir_texture *coir_sdl_target_create(coir_backend *backend, int width, int height, int samples);
void coir_sdl_texture_destroy(coir_backend *backend, coir_texture *texture);
coir_texture *coir_sdl_page_create(coir_backend *backend, int side);
bool coir_sdl_page_write(coir_backend *backend, coir_texture *page, coir_box box, coir_color *pixels);
bool coir_sdl_target_read(coir_backend *backend, coir_texture *target, coir_color *pixels);
bool coir_sdl_target_write(coir_backend *backend, coir_texture *target, coir_color *pixels);

/* Brings the straight form of a target up to date with what was drawn into this area of it. */
bool coir_sdl_target_straighten(coir_sdl *sdl, coir_sdl_texture *target, SDL_Rect area);

enum {
    COIR_SDL_CLIPPED_CORNERS = 8
};

/* Turns the first three `corners` into a convex polygon of up to that many, and returns how many. */
int coir_sdl_clip_triangle(SDL_Vertex *corners, coir_box clip);

bool coir_sdl_draw(coir_backend *backend, const coir_draw_list *list, bool changed);
