/* What a back end does: it keeps textures and programs, and draws a list. It knows nothing of nodes. */
#pragma once

#include "codec/bitmap.h"
#include "render/list.h"

#include <coir/image.h>

enum {
    COIR_PROGRAM_TEXTURES = 8
};

/* Each back end extends these three, as the first member of a struct of its own. */
typedef struct coir_backend coir_backend;

struct coir_program {
    coir_texture *textures[COIR_PROGRAM_TEXTURES]; /* for its sampler uniforms; any may be null */
};

/* What fails has reported why. */
typedef struct coir_backend_calls {
    void (*destroy)(coir_backend *backend);

    /* Sets up a new context, in place of one that was lost. Null if that takes nothing. */
    bool (*restore)(coir_backend *backend);

    coir_texture *(*texture_create)(coir_backend *backend, const coir_bitmap *bitmap);
    coir_texture *(*target_create)(coir_backend *backend, int width, int height, int samples);
    void (*texture_destroy)(coir_backend *backend, coir_texture *texture);

    /* A square texture that is filled a box at a time, and holds anything elsewhere. Writing overwrites `pixels`. */
    coir_texture *(*page_create)(coir_backend *backend, int side);
    bool (*page_write)(coir_backend *backend, coir_texture *page, coir_box box, coir_color *pixels);

    /* A target's pixels, in rows from the top, with premultiplied alpha. */
    bool (*target_read)(coir_backend *backend, coir_texture *target, coir_color *pixels);

    /* The reverse, for a target that is not multisampled. It leaves `pixels` as they were. */
    bool (*target_write)(coir_backend *backend, coir_texture *target, coir_color *pixels);

    /* False if the context has gone, though nothing has said so yet. It reports nothing. Null if that cannot be told. */
    bool (*target_intact)(coir_backend *backend, coir_texture *target);

    /* `changed` is false if the list is as it was at the last call, and need not be uploaded. */
    bool (*draw)(coir_backend *backend, const coir_draw_list *list, bool changed);

    /* Null in a back end with no shaders. */
    coir_program *(*program_create)(coir_backend *backend, const char *name, const char *source, size_t length);
    void (*program_destroy)(coir_backend *backend, coir_program *program);
    bool (*program_set)(coir_backend *backend, coir_program *program, const char *name, const float *values, int count);

    /* Whether the program uses a uniform of this name. It reports nothing. */
    bool (*program_uses)(coir_program *program, const char *name);

    /* Which of the program's `textures` a sampler uniform reads, or -1. */
    int (*program_sampler)(coir_backend *backend, coir_program *program, const char *name);
} coir_backend_calls;

/* What a back end has been asked for, at four bytes a pixel. The director resets the first two in each frame. */
typedef struct coir_render_stats {
    int draw_calls;
    int64_t uploaded_bytes; /* of geometry and of pixels */
    int64_t texture_bytes;  /* in use now */
} coir_render_stats;

static inline int64_t coir_pixel_bytes(int width, int height)
{
    return (int64_t)width * height * (int64_t)sizeof(coir_color);
}

struct coir_backend {
    const coir_backend_calls *calls;
    uint32_t batch_textures; /* how many it can bind at once */
    bool instances_quads;    /* so quads and triangles take separate draw calls, unless the list merges them */
    bool whole_pixels;       /* it rounds each corner to the nearest pixel, and a half up */
    int max_side;            /* of a texture, in pixels */
    bool lost;               /* the names that it holds may mean something else by now, so it must not delete them */
    bool software;           /* its textures are in plain memory, so they outlive a lost context */
    coir_render_stats render_stats;
};

static inline coir_color coir_color_premultiply(coir_color c)
{
    return (coir_color){(uint8_t)((c.r * c.a + 127) / 255), (uint8_t)((c.g * c.a + 127) / 255),
                        (uint8_t)((c.b * c.a + 127) / 255), c.a};
}

void coir_pixels_premultiply(coir_color *pixels, size_t count);

/* A copy of the bitmap's pixels, to be freed with coir_free. */
coir_color *coir_bitmap_premultiplied(const coir_bitmap *bitmap);
