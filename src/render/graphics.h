/* A back end, the list that it draws, and the images, shaders and animations that live in it. */
#pragma once

#include "base/context.h"
#include "base/pool.h"
#include "codec/bitmap.h"
#include "render/backend.h"
#include "render/sprite_frame.h"
#include "resource/resource.h"

#include <coir/shader.h>

typedef struct coir_repack coir_repack;

typedef struct coir_image_record {
    coir_sprite_frame sprite_frame;
    uint32_t sheet;        /* the index of the image that has its texture: its own, unless it is a part */
    coir_texture *texture; /* null while it is dropped, and in a part */
    coir_vec2 size;        /* in points */
    coir_vec2 share_per_point;
    coir_filter filter;
    bool target;
    bool lost;     /* it could not be rebuilt, which has been reported once */
    uint64_t hash; /* see coir_images_hash; 0 until that is first needed for a whole image */

    /* Its source. An image that was loaded has a `resource`. One with no file keeps its pixels, unless it is a target. */
    coir_resource *resource;
    float scale; /* of the resource */
    coir_bitmap bitmap;
    coir_repack *repack; /* the source of a repacked sheet; see repack.h */
    bool repacked;       /* it has been the original of one */

    /* For pointers; see image_alpha.c. It is null until it is needed. */
    struct coir_alpha_map *alpha_map;

    /* See sub_images.h. */
    uint32_t earlier, later; /* in its sheet's ring */
    bool from_atlas;         /* it is an atlas's, and has a `pivot` */
    coir_vec2 pivot;
} coir_image_record;

/* What the game last set a uniform to: numbers, or an image. */
typedef struct coir_uniform {
    char *name;
    float *values;
    uint32_t count, capacity;
    coir_image image;
} coir_uniform;

typedef struct coir_shader_record {
    coir_program *program; /* null in a back end with no shaders */
    coir_image images[COIR_PROGRAM_TEXTURES];
    uint64_t hash; /* of its name or source, and all that its uniforms have been set to, on any back end */

    /* All that it takes to build the program again. */
    coir_resource *resource; /* null unless it came from a file */
    char *source;
    coir_uniform *uniforms;
    uint32_t uniform_count, uniform_capacity;
} coir_shader_record;

/* See offscreens.h. */
typedef struct coir_offscreen_texture {
    coir_texture *texture;
    uint32_t slot;
    uint64_t used_in; /* the serial number of a list */
} coir_offscreen_texture;

typedef struct coir_graphics {
    coir_pool image_pool, shader_pool;
    coir_image_record *images;
    coir_shader_record *shaders;
    uint32_t image_capacity, shader_capacity;

    coir_pool animation_pool; /* see animations.h; it opens with the first */
    struct coir_animation_clip **clips;
    uint32_t animation_clip_capacity;

    coir_context *context;
    coir_backend *backend;
    coir_texture *white; /* one pixel, for what has no image */
    coir_filter filter;  /* for new images */

    uint64_t filter_hash; /* the sum of the hashes of the images whose filter is not that one */
    uint32_t targets_made;

    coir_offscreen_texture *offscreens;
    uint32_t offscreen_count, offscreen_capacity;

    bool lost; /* and not yet restored */

    coir_draw_list list;
    uint64_t invalidations; /* counts the calls of coir_graphics_invalidate */
    bool changed;           /* something that the list was made from has changed */
} coir_graphics;

/* For a change to what any number of nodes draw: no quad of an earlier list is used again. */
static inline void coir_graphics_invalidate(coir_graphics *graphics)
{
    graphics->invalidations++;
    graphics->changed = true;
}

/* It owns `backend` from this call on. After a failure, close it all the same. */
bool coir_graphics_open(coir_graphics *graphics, coir_backend *backend, coir_context *context, coir_filter filter);

/* Destroys every image, shader and animation, and the back end. The resource cache has been closed. */
void coir_graphics_close(coir_graphics *graphics);

/* For a context that has gone: frees every texture and program, and asks nothing of the driver. Until the
 * second has succeeded, nothing may be drawn; it does nothing unless the context was lost. */
void coir_graphics_lose(coir_graphics *graphics);
bool coir_graphics_restore(coir_graphics *graphics);

/* These check the size against the back end's limit, and name the texture `name` if it is too large. */
coir_texture *coir_graphics_texture(coir_graphics *graphics, const char *name, const coir_bitmap *bitmap);
coir_texture *coir_graphics_target(coir_graphics *graphics, const char *name, int width, int height, int samples);

/* Destroys `*texture`, if there is one, and leaves it null. */
void coir_graphics_release(coir_graphics *graphics, coir_texture **texture);
