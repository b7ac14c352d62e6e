/* The alpha of an image's pixels, for pointers. It comes from the image's source, and never from a texture, so it is the
 * same on every back end. A sheet that has a file is read again when it is first asked, and keeps one byte a pixel. */
#include "base/memory.h"
#include "render/image_resource.h"
#include "render/images.h"
#include "render/repack.h"

typedef struct coir_alpha_map {
    int width, height;
    uint8_t values[];
} coir_alpha_map;

static coir_alpha_map *read_alpha_map(const coir_graphics *graphics, const coir_image_record *sheet)
{
    coir_bitmap bitmap = {0};
    bool read = sheet->repack ? coir_repack_bitmap(graphics, sheet->repack, &bitmap)
                              : coir_image_resource_decode(sheet->resource, &bitmap);
    if (!read && coir_error_code() == COIR_ERROR_MEMORY) {
        return NULL;
    }

    /* A file that has gone bad gets an empty map, so that it is reported once. */
    size_t count = read ? (size_t)bitmap.width * (size_t)bitmap.height : 0;
    coir_alpha_map *map = coir_alloc(sizeof *map + count);
    if (map && read) {
        map->width = bitmap.width;
        map->height = bitmap.height;
        for (size_t i = 0; i < count; i++) {
            map->values[i] = bitmap.pixels[i].a;
        }
    }
    coir_free(read ? bitmap.pixels : NULL);
    return map;
}

static size_t pixel_index(int width, int height, coir_vec2 uv)
{
    size_t x = (size_t)coir_clamp(uv.x * (float)width, 0, (float)width - 1);
    size_t y = (size_t)coir_clamp(uv.y * (float)height, 0, (float)height - 1);
    return y * (size_t)width + x;
}

float coir_images_alpha_at(coir_graphics *graphics, const coir_image_record *record, coir_vec2 uv)
{
    coir_image_record *sheet = &graphics->images[record->sheet];
    const coir_bitmap *bitmap = &sheet->bitmap;
    if (bitmap->pixels) {
        return (float)bitmap->pixels[pixel_index(bitmap->width, bitmap->height, uv)].a / 255;
    }
    if (!sheet->alpha_map && (sheet->repack || coir_images_name(sheet))) {
        sheet->alpha_map = read_alpha_map(graphics, sheet);
    }
    const coir_alpha_map *map = sheet->alpha_map;
    return map && map->width > 0 ? (float)map->values[pixel_index(map->width, map->height, uv)] / 255 : 1;
}
