/* What the files of the `sdl` back end share. */
#pragma once

#include "render/operation.h"
#include "render/sdl/copies.h"
#include "render/sdl/sdl.h"

struct coir_sdl {
    coir_backend base;
    SDL_Renderer *renderer;
    SDL_Surface *surface; /* only behind a renderer that the back end made itself */
    bool software;
    coir_sdl_copies copies;
    coir_sdl_texture *scratch; /* see coir_sdl_begin_mixing; null until it is needed */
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

/* Makes this area of a target white, and leaves its alpha. */
bool coir_sdl_target_whiten(coir_sdl *sdl, coir_sdl_texture *target, SDL_Rect area);

/* ---- operate.c. These work on the renderer's current target. ---- */

bool coir_sdl_operate(coir_sdl *sdl, const coir_operation *operation);

/* For multiplying or screening where SDL's blending cannot. What is drawn between these two goes to a scratch texture of
 * the size of the pass, and is then mixed into `*target` in memory. The first changes the clip. */
bool coir_sdl_begin_mixing(coir_sdl *sdl, const coir_pass *pass, coir_box box, coir_blend blend, SDL_Texture **target);
bool coir_sdl_end_mixing(coir_sdl *sdl, coir_box box, coir_blend blend, SDL_Texture *target);
void coir_sdl_drop_scratch(coir_sdl *sdl);

enum {
    COIR_SDL_CLIPPED_CORNERS = 8
};

SDL_Vertex coir_sdl_vertex_between(const SDL_Vertex *a, const SDL_Vertex *b, double t);

/* Turns the first three `corners` into a convex polygon of up to that many, and returns how many. */
int coir_sdl_clip_triangle(SDL_Vertex *corners, coir_box clip);

/* Whether a triangle is too large for the software rasteriser with a texture of this side. If so, `corners` becomes one half
 * of it, and `other` the other half. */
bool coir_sdl_split_triangle(SDL_Vertex corners[3], int side, SDL_Vertex other[3]);

/* The rows of `clip` that a triangle reaches. */
coir_box coir_sdl_triangle_rows(const SDL_Vertex corners[3], coir_box clip);

/* The top corners of the pixels that it covers in one of those. False if there are none. */
bool coir_sdl_triangle_span(const SDL_Vertex corners[3], int row, coir_box clip, SDL_Vertex ends[2]);

/* `i` is one of the batch's quads, or the first index of one of its triangles. */
static inline bool coir_batch_item_is_blank(const coir_draw_list *list, const coir_batch *batch, uint32_t i)
{
    return batch->indexed ? list->indices[i] == list->indices[i + 1] : coir_quad_is_blank(&list->quads[i]);
}

/* Draws a range of the batch's quads or indices into the current target, with the current clip. */
bool coir_sdl_stream(coir_sdl *sdl, const coir_draw_list *list, const coir_batch *batch, coir_list_range range);

bool coir_sdl_draw(coir_backend *backend, const coir_draw_list *list, bool changed);
