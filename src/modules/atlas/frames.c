#include "modules/atlas/frames.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "io/resolver.h"
#include "render/image_resource.h"
#include "render/images.h"
#include "render/repack.h"
#include "render/sub_images.h"

#include <stdlib.h>

enum {
    MAX_REPACKED_SIDE = 4096,      /* of a sheet, unless one sprite frame is larger */
    MAX_REPACKED_PIXELS = 1 << 27, /* in the rectangles of all the sprite frames */
    MAX_TRIANGLE_PIXELS = 1 << 30, /* in those of all their triangles */
};

typedef struct sheet_info {
    uint32_t index;   /* of its image */
    coir_vec2 pixels; /* its size, in those that the file counts */
    float scale;      /* how many of those make a point of a sprite frame */
    bool decodes;     /* it has a texture, so its format is not a foreign one */
} sheet_info;

static coir_vec2 divide(coir_vec2 a, coir_vec2 b)
{
    return (coir_vec2){a.x / b.x, a.y / b.y};
}

static coir_vec2 far_corner(const coir_atlas_frame *frame)
{
    coir_rect kept = frame->kept;
    return (coir_vec2){frame->on_sheet.x + (frame->rotated ? kept.height : kept.width),
                       frame->on_sheet.y + (frame->rotated ? kept.width : kept.height)};
}

static coir_sprite_frame sprite_frame_of(const coir_atlas_frame *frame, coir_vec2 sheet_pixels)
{
    coir_vec2 origin = divide((coir_vec2){frame->kept.x, frame->kept.y}, frame->size);
    coir_vec2 size = divide((coir_vec2){frame->kept.width, frame->kept.height}, frame->size);
    coir_vec2 near = divide(frame->on_sheet, sheet_pixels), far = divide(far_corner(frame), sheet_pixels);
    if (!frame->rotated) {
        return (coir_sprite_frame){{{size.x, 0}, {0, size.y}, origin}, near, far};
    }
    /* Turned clockwise, its top left corner is the top right one on the sheet. */
    return (coir_sprite_frame){{{0, size.y}, {size.x, 0}, origin}, {far.x, near.y}, {near.x, far.y}};
}

static bool add_image(coir_atlas_record *atlas, uint32_t index, coir_sprite_frame sprite_frame, uint32_t sheet, float scale)
{
    const coir_atlas_frame *frame = &atlas->file.frames[index];
    coir_image_record part = {.sprite_frame = sprite_frame,
                              .size = {frame->size.x / scale, frame->size.y / scale},
                              .from_atlas = true,
                              .pivot = frame->pivot};
    part.hash = coir_hash_text(coir_hash_text(0, atlas->resource.name), coir_atlas_text(&atlas->file, frame->name));
    part.hash += atlas->resource.variant;
    atlas->frames[index] = coir_sub_images_add(atlas->resource.context->graphics, sheet, &part);
    return atlas->frames[index].id != 0;
}

/* ---- Polygons ---- */

/* A sprite frame's place on a repacked sheet. */
typedef struct placement {
    uint32_t frame;
    coir_rect kept; /* in the sprite frame */
    int left, top, width, height;
} placement;

typedef struct repacker {
    coir_atlas_record *atlas;
    sheet_info sheet;
    coir_vec2 points; /* the sheet's size */
    float density;    /* its real pixels for each that the file counts */
} repacker;

static coir_rect bounds_of(const coir_atlas_corner *corners, uint32_t count)
{
    coir_vec2 low = corners[0].in_frame, high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = (coir_vec2){fminf(low.x, corners[i].in_frame.x), fminf(low.y, corners[i].in_frame.y)};
        high = (coir_vec2){fmaxf(high.x, corners[i].in_frame.x), fmaxf(high.y, corners[i].in_frame.y)};
    }
    return (coir_rect){floorf(low.x), floorf(low.y), ceilf(high.x) - floorf(low.x), ceilf(high.y) - floorf(low.y)};
}

/* Gives each placement its size, and `area` their sum. */
static bool measure_frames(const repacker *packer, placement *places, double *area)
{
    const coir_atlas_file *file = &packer->atlas->file;
    double triangles = 0;
    for (uint32_t i = 0; i < file->frame_count; i++) {
        const coir_atlas_frame *frame = &file->frames[i];
        coir_rect kept =
            frame->corner_count ? bounds_of(&file->corners[frame->first_corner], frame->corner_count) : frame->kept;
        float width = fmaxf(ceilf(kept.width * packer->density), 1),
              height = fmaxf(ceilf(kept.height * packer->density), 1);
        *area += ((double)width + 1) * ((double)height + 1);
        for (uint32_t k = 0; k < frame->corner_count; k += 3) {
            coir_rect box = bounds_of(&file->corners[frame->first_corner + k], 3);
            triangles += (double)((box.width * packer->density + 1) * (box.height * packer->density + 1));
        }
        if (*area > MAX_REPACKED_PIXELS || triangles > MAX_TRIANGLE_PIXELS || fmaxf(width, height) > COIR_BITMAP_MAX_SIDE) {
            return coir_fail(COIR_ERROR_LIMIT, "%s: with the frame \"%s\", its polygons cover too many pixels",
                             packer->atlas->resource.name, coir_atlas_text(file, frame->name));
        }
        places[i] = (placement){i, kept, .width = (int)width, .height = (int)height};
    }
    return true;
}

static int tallest_first(const void *first, const void *second)
{
    const placement *a = first, *b = second;
    return a->height != b->height ? b->height - a->height : (int)a->frame - (int)b->frame;
}

/* Places as many as fit on one sheet, in rows, a pixel apart. Returns how many, which is at least one. */
static uint32_t pack_rows(placement *places, uint32_t count, coir_box room, coir_box *used)
{
    uint32_t placed = 0;
    for (int left = 0, top = 0; placed < count; left += places[placed++].width + 1) {
        placement *place = &places[placed];
        if (left > 0 && left + place->width > room.right) {
            left = 0;
            top = used->bottom + 1;
        }
        if (top > 0 && top + place->height > room.bottom) {
            break;
        }
        place->left = left;
        place->top = top;
        used->right = left + place->width > used->right ? left + place->width : used->right;
        used->bottom = top + place->height > used->bottom ? top + place->height : used->bottom;
    }
    return placed;
}

/* A corner of the two triangles of a sprite frame that is no polygon. */
static coir_atlas_corner rectangle_corner(const coir_atlas_frame *frame, uint32_t index)
{
    coir_rect kept = frame->kept;
    float x = coir_quad_indices[index] & 1 ? kept.width : 0, y = coir_quad_indices[index] & 2 ? kept.height : 0;
    coir_vec2 offset = frame->rotated ? (coir_vec2){kept.height - y, x} : (coir_vec2){x, y};
    return (coir_atlas_corner){{kept.x + x, kept.y + y}, {frame->on_sheet.x + offset.x, frame->on_sheet.y + offset.y}};
}

static uint32_t corner_count_of(const coir_atlas_frame *frame)
{
    return frame->corner_count ? frame->corner_count : 6;
}

static coir_image add_repacked_sheet(const repacker *packer, const placement *places, uint32_t count, coir_box size)
{
    const coir_atlas_file *file = &packer->atlas->file;
    size_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += corner_count_of(&file->frames[places[i].frame]);
    }
    coir_repack *repack = coir_alloc(sizeof *repack + corners * sizeof *repack->corners);
    if (!repack) {
        return (coir_image){0};
    }

    *repack = (coir_repack){packer->sheet.index, size.right, size.bottom, 0};
    coir_vec2 per_point = divide(packer->sheet.pixels, packer->points);
    for (const placement *place = places; place < places + count; place++) {
        const coir_atlas_frame *frame = &file->frames[place->frame];
        for (uint32_t i = 0; i < corner_count_of(frame); i++) {
            coir_atlas_corner corner =
                frame->corner_count ? file->corners[frame->first_corner + i] : rectangle_corner(frame, i);
            coir_vec2 position = {(float)place->left + (corner.in_frame.x - place->kept.x) * packer->density,
                                  (float)place->top + (corner.in_frame.y - place->kept.y) * packer->density};
            repack->corners[repack->corner_count++] = (coir_repack_corner){position, divide(corner.on_sheet, per_point)};
        }
    }
    return coir_repack_add(packer->atlas->resource.context->graphics, repack);
}

static bool add_repacked_images(const repacker *packer, const placement *places, uint32_t count, coir_box size)
{
    coir_graphics *graphics = packer->atlas->resource.context->graphics;
    uint32_t sheet = coir_handle_index(add_repacked_sheet(packer, places, count, size).id);
    if (!sheet) {
        return false;
    }
    coir_vec2 pixels = {(float)size.right / packer->density, (float)size.bottom / packer->density};
    for (uint32_t i = 0; i < count; i++) {
        coir_atlas_frame moved = {
            .size = packer->atlas->file.frames[places[i].frame].size,
            .kept = places[i].kept,
            .on_sheet = {(float)places[i].left / packer->density, (float)places[i].top / packer->density}};
        if (!add_image(packer->atlas, places[i].frame, sprite_frame_of(&moved, pixels), sheet, packer->sheet.scale)) {
            if (i == 0) {
                coir_images_remove(graphics, sheet);
            }
            return false;
        }
    }
    return !packer->sheet.decodes || coir_images_texture(graphics, &graphics->images[sheet]);
}

/* Sprite frames that are no polygons move too, so that all still share a texture, and the original's can be freed. */
static bool repack_frames(coir_atlas_record *atlas, sheet_info sheet)
{
    coir_graphics *graphics = atlas->resource.context->graphics;
    const coir_image_record *original = &graphics->images[sheet.index];
    repacker packer = {atlas, sheet, original->size, roundf(original->size.x * original->scale) / sheet.pixels.x};
    uint32_t count = atlas->file.frame_count;
    double area = 0;
    placement *places = coir_alloc(count * sizeof *places);
    bool worked = places && measure_frames(&packer, places, &area);
    if (worked) {
        qsort(places, count, sizeof *places, tallest_first);
    }

    int side = graphics->backend->max_side < MAX_REPACKED_SIDE ? graphics->backend->max_side : MAX_REPACKED_SIDE;
    coir_box room = {.right = (int)fmin(1.2 * sqrt(area), side), .bottom = side};
    for (uint32_t done = 0, placed = 0; worked && done < count; done += placed) {
        coir_box used = {0};
        placed = pack_rows(places + done, count - done, room, &used);
        worked = add_repacked_images(&packer, places + done, placed, used);
    }
    coir_free(places);
    if (worked) {
        coir_graphics_release(graphics, &graphics->images[sheet.index].texture);
    }
    return worked;
}

/* ---- The whole atlas ---- */

/* The size of the sheet in the pixels that the file counts, and how many of those make a point. */
static float measure_sheet(const coir_atlas_record *atlas, const coir_image_record *sheet, coir_vec2 *pixels)
{
    /* A search path may have replaced the sheet alone, with one of another density. */
    *pixels = coir_round((coir_vec2){sheet->size.x * atlas->resource.scale, sheet->size.y * atlas->resource.scale});
    if (pixels->x > 0 && pixels->y > 0 && pixels->x == atlas->file.sheet_width) {
        return atlas->resource.scale;
    }
    *pixels = coir_round((coir_vec2){sheet->size.x * sheet->scale, sheet->size.y * sheet->scale});
    return coir_path_scale(coir_images_name(sheet), coir_path_scale(atlas->resource.name, sheet->scale));
}

/* Packers always declare a scale, even for a set of variants, which a game tells apart by their names or its search paths. */
static bool uses_declared_scale(const coir_atlas_record *atlas, const coir_image_record *sheet)
{
    return atlas->file.scale > 0 &&
           coir_path_scale(coir_images_name(sheet), coir_path_scale(atlas->resource.name, 0)) == 0 &&
           !coir_files_have_scales(atlas->resource.context->files);
}

/* Only a warning, since a tool saves the two files one after the other, and the first may be reloaded alone. */
static void warn_if_outside(const coir_atlas_record *atlas, const coir_image_record *sheet, coir_vec2 pixels)
{
    const coir_atlas_file *file = &atlas->file;
    for (uint32_t i = 0; i < file->frame_count; i++) {
        coir_vec2 far = far_corner(&file->frames[i]);
        if (far.x > pixels.x || far.y > pixels.y) {
            coir_warn("%s: the frame \"%s\" reaches outside %s, which is %g x %g", atlas->resource.name,
                      coir_atlas_text(file, file->frames[i].name), coir_resource_path(sheet->resource), (double)pixels.x,
                      (double)pixels.y);
            return;
        }
    }
}

bool coir_atlas_add_images(coir_atlas_record *atlas)
{
    const coir_atlas_file *file = &atlas->file;
    if (file->frame_count == 0) {
        return true;
    }
    const coir_image_record *image =
        coir_images_find(atlas->resource.context->graphics, coir_resource_image(&atlas->resource, 0));
    sheet_info sheet = {.index = image->sheet, .decodes = image->texture != NULL};
    sheet.scale = measure_sheet(atlas, image, &sheet.pixels);
    sheet.scale = uses_declared_scale(atlas, image) ? file->scale : sheet.scale;
    if (sheet.decodes) {
        warn_if_outside(atlas, image, sheet.pixels);
    }
    if (file->corner_count > 0) {
        return repack_frames(atlas, sheet);
    }

    for (uint32_t i = 0; i < file->frame_count; i++) {
        if (!add_image(atlas, i, sprite_frame_of(&file->frames[i], sheet.pixels), sheet.index, sheet.scale)) {
            return false;
        }
    }
    return true;
}
