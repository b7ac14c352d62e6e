#include "render/repack.h"

#include "base/memory.h"
#include "render/image_resource.h"
#include "render/images.h"

coir_image coir_repack_add(coir_graphics *graphics, coir_repack *repack)
{
    coir_image_record *original = &graphics->images[repack->original];
    original->repacked = true;
    coir_image_record record = {.sprite_frame = coir_sprite_frame_whole(),
                                .size = {(float)repack->width, (float)repack->height},
                                .filter = original->filter,
                                .repack = repack};
    return coir_images_add(graphics, &record, true);
}

uint32_t coir_repack_next(const coir_graphics *graphics, uint32_t original, uint32_t index)
{
    while (graphics->images[original].repacked && ++index < graphics->image_pool.end) {
        const coir_repack *repack = graphics->images[index].repack;
        if (repack && repack->original == original) {
            return index;
        }
    }
    return 0;
}

/* A pixel belongs to a polygon if both of these points do, which lie on either side of its centre. So one that the outline
 * halves is left out, and one that two of the polygon's triangles share is not. */
static const coir_vec2 probes[2] = {{0.48F, 0.493F}, {0.52F, 0.507F}};

typedef struct copier {
    coir_bitmap from, to;
    coir_vec2 density; /* the pixels of `from` for each point */
    bool *inside;      /* whether the first probe of each pixel of `to` is in a triangle */
} copier;

/* Where a triangle begins and ends at height `y`. Triangles that share an edge get the same number for it. */
static coir_vec2 span_at(const coir_repack_corner corners[3], float y)
{
    coir_vec2 span = {INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        coir_vec2 a = corners[i].position, b = corners[(i + 1) % 3].position;
        coir_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        if (top.y <= y && y < bottom.y) {
            float x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
            span = (coir_vec2){fminf(span.x, x), fmaxf(span.y, x)};
        }
    }
    return span;
}

static coir_transform axes_of(coir_vec2 a, coir_vec2 b, coir_vec2 c)
{
    return (coir_transform){{b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y}, a};
}

static coir_color pixel_at(const copier *copy, coir_vec2 point)
{
    float x = point.x * copy->density.x, y = point.y * copy->density.y;
    bool inside = x >= 0 && y >= 0 && x < (float)copy->from.width && y < (float)copy->from.height;
    return inside ? copy->from.pixels[(ptrdiff_t)y * copy->from.width + (ptrdiff_t)x] : (coir_color){0};
}

static int clamp_whole(float value, int most)
{
    return (int)fminf(fmaxf(ceilf(value), 0), (float)most);
}

static void copy_triangle(const copier *copy, const coir_repack_corner corners[3], int probe)
{
    coir_vec2 a = corners[0].position, b = corners[1].position, c = corners[2].position, at = probes[probe];
    coir_transform here = axes_of(a, b, c);
    coir_transform there = axes_of(corners[0].on_original, corners[1].on_original, corners[2].on_original);
    int bottom = clamp_whole(fmaxf(a.y, fmaxf(b.y, c.y)), copy->to.height);

    for (int y = clamp_whole(fminf(a.y, fminf(b.y, c.y)) - 1, copy->to.height); y < bottom; y++) {
        coir_vec2 span = span_at(corners, (float)y + at.y), share;
        int end = clamp_whole(span.y - at.x, copy->to.width);
        for (int x = clamp_whole(span.x - at.x, copy->to.width); x < end; x++) {
            ptrdiff_t index = (ptrdiff_t)y * copy->to.width + x;
            copy->inside[index] |= probe == 0;
            if (probe == 1 && copy->inside[index] &&
                coir_transform_undo(&here, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F}, &share)) {
                copy->to.pixels[index] = pixel_at(copy, coir_transform_point(&there, share));
            }
        }
    }
}

bool coir_repack_bitmap(const coir_graphics *graphics, const coir_repack *repack, coir_bitmap *bitmap)
{
    const coir_image_record *original = &graphics->images[repack->original];
    copier copy = {.to = {.width = repack->width, .height = repack->height}};
    if (!coir_image_resource_decode(original->resource, &copy.from)) {
        return false;
    }
    copy.density = (coir_vec2){(float)copy.from.width / original->size.x, (float)copy.from.height / original->size.y};

    size_t count = (size_t)repack->width * (size_t)repack->height;
    copy.to.pixels = coir_alloc(count * sizeof *copy.to.pixels);
    copy.inside = copy.to.pixels ? coir_alloc(count * sizeof *copy.inside) : NULL;
    for (int probe = 0; copy.inside && probe < 2; probe++) {
        for (uint32_t i = 0; i < repack->corner_count; i += 3) {
            copy_triangle(&copy, &repack->corners[i], probe);
        }
    }
    coir_free(copy.from.pixels);
    if (!copy.inside) {
        coir_free(copy.to.pixels);
        return false;
    }
    coir_free(copy.inside);
    *bitmap = copy.to;
    return true;
}

coir_texture *coir_repack_texture(coir_graphics *graphics, const coir_repack *repack)
{
    coir_bitmap bitmap;
    if (!coir_repack_bitmap(graphics, repack, &bitmap)) {
        return NULL;
    }
    const char *path = coir_resource_path(graphics->images[repack->original].resource);
    coir_texture *texture = coir_graphics_texture(graphics, path, &bitmap);
    coir_free(bitmap.pixels);
    return texture;
}
