#include "scene/canvas_backup.h"

#include "base/memory.h"
#include "render/images.h"
#include "scene/canvas.h"

/* The seconds between two copies: of a canvas that has come to rest, and of one that changes in every frame. */
static const double shortest_interval = 1;
static const double longest_interval = 10;

static bool reserve(coir_canvas_backup *backup, const coir_texture *texture)
{
    coir_bitmap *bitmap = &backup->bitmap;
    if (!bitmap->pixels || bitmap->width != texture->width || bitmap->height != texture->height) {
        coir_free(bitmap->pixels);
        size_t size = (size_t)coir_pixel_bytes(texture->width, texture->height);
        *bitmap = (coir_bitmap){.width = texture->width, .height = texture->height, .pixels = coir_realloc(NULL, size)};
        backup->valid = false;
    }
    return bitmap->pixels != NULL;
}

void coir_backup_begin(coir_canvas_backup *backup, const coir_backend *backend, const coir_texture *texture)
{
    *backup =
        (coir_canvas_backup){.bitmap = backup->bitmap, .age = backup->bitmap.pixels ? backup->age : shortest_interval};
    if (!backend->software) {
        reserve(backup, texture);
    }
}

/* Fletcher's, which costs far less than drawing the same bytes. */
static uint64_t checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sum = 0, sum_of_sums = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, bytes + at, sizeof word);
        sum += word;
        sum_of_sums += sum;
    }
    return sum_of_sums;
}

void coir_backup_note_drawing(coir_canvas_backup *backup, const coir_draw_list *list, uint32_t first_quad,
                              uint32_t first_vertex)
{
    uint64_t sum = 0;
    for (uint32_t i = first_quad; i < list->quad_count; i++) {
        if (!coir_quad_is_blank(&list->quads[i])) {
            sum = 3 * sum + checksum((const uint8_t *)&list->quads[i], sizeof *list->quads);
        }
    }
    if (list->vertex_count > first_vertex) {
        sum += checksum((const uint8_t *)&list->vertices[first_vertex],
                        (list->vertex_count - first_vertex) * sizeof *list->vertices);
    }
    backup->outdated |= sum != 0;
    backup->changing = sum != 0 && sum != backup->checksum;
    backup->changed |= backup->changing;
    backup->checksum = sum;
}

bool coir_backup_restore(coir_canvas_backup *backup, coir_graphics *graphics, coir_image_record *image)
{
    coir_backend *backend = graphics->backend;
    if (!coir_images_fit_target(graphics, image, backup->bitmap.width, backup->bitmap.height) ||
        !backend->calls->target_write(backend, image->texture, backup->bitmap.pixels)) {
        coir_graphics_release(graphics, &image->texture);
        return false;
    }
    backup->outdated = backup->changed = false;
    backup->checksum = 0;
    return true;
}

static void take_copy(coir_stage *stage, uint32_t index)
{
    coir_canvas *canvas = coir_canvas_of(stage, index);
    coir_canvas_backup *backup = &canvas->backup;
    coir_backend *backend = stage->graphics->backend;
    coir_texture *texture = coir_images_find(stage->graphics, stage->props[index].image)->texture;
    if (!backup->outdated || canvas->needs_clearing || !texture) {
        return;
    }
    backup->age = 0;
    if ((!backend->calls->target_intact || backend->calls->target_intact(backend, texture)) && reserve(backup, texture) &&
        backend->calls->target_read(backend, texture, backup->bitmap.pixels)) {
        backup->valid = true;
        backup->outdated = backup->changed = false;
    }
}

void coir_canvases_back_up_due(coir_stage *stage, double dt)
{
    for (uint32_t i = 0; i < stage->canvases.count && !stage->graphics->backend->software; i++) {
        coir_canvas_backup *backup = &coir_canvas_of(stage, stage->canvases.nodes[i])->backup;
        backup->age = backup->changed ? backup->age + dt : fmin(backup->age + dt, shortest_interval);
        if (backup->changed && backup->age >= (backup->changing ? longest_interval : shortest_interval)) {
            take_copy(stage, stage->canvases.nodes[i]);
        }
        backup->changing = false;
    }
}

void coir_canvases_back_up(coir_stage *stage)
{
    for (uint32_t i = 0; i < stage->canvases.count; i++) {
        take_copy(stage, stage->canvases.nodes[i]);
    }
}
