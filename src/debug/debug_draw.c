#include "debug/debug_draw.h"

#include "base/memory.h"

#include <math.h>

enum {
    COLUMNS = 12, /* of the grid of glyphs; the cell after the last is white, for boxes */
    ROWS = COIR_DEBUG_FONT_GLYPHS / COLUMNS + 1,
    FIRST_CAPACITY = 2048, /* quads, so that a graph that fills up never makes the list grow */
};

static coir_box cell_of(const coir_debug_draw *debug, int glyph)
{
    int side = coir_debug_font_cell(debug->size), left = glyph % COLUMNS * side, top = glyph / COLUMNS * side;
    return (coir_box){left, top, left + side, top + side};
}

static void make_texture(coir_debug_draw *debug, coir_backend *backend)
{
    int side = coir_debug_font_cell(debug->size);
    coir_bitmap sheet = {COLUMNS * side, ROWS * side,
                         coir_alloc((size_t)(COLUMNS * ROWS * side * side) * sizeof(coir_color))};
    if (!sheet.pixels) {
        return;
    }
    for (int i = 0; i < COIR_DEBUG_FONT_GLYPHS; i++) {
        coir_box cell = cell_of(debug, i);
        debug->advances[i] = coir_debug_font_draw(i, debug->size, &sheet, cell.left, cell.top);
    }
    for (int y = sheet.height - side; y < sheet.height; y++) {
        memset(&sheet.pixels[(y + 1) * sheet.width - side], 255, (size_t)side * sizeof *sheet.pixels);
    }
    debug->texture = backend->calls->texture_create(backend, &sheet);
    coir_free(sheet.pixels);
}

void coir_debug_draw_drop_texture(coir_debug_draw *debug, coir_backend *backend)
{
    coir_render_stats render_stats = backend->render_stats;
    if (debug->texture) {
        backend->calls->texture_destroy(backend, debug->texture);
        debug->texture = NULL;
    }
    backend->render_stats = render_stats;
}

bool coir_debug_draw_begin(coir_debug_draw *debug, coir_backend *backend, coir_pass pass, int size)
{
    if (!debug->texture || debug->size != size) {
        coir_render_stats render_stats = backend->render_stats;
        coir_debug_draw_drop_texture(debug, backend);
        debug->size = size;
        make_texture(debug, backend);
        backend->render_stats = render_stats;
    }
    coir_draw_list *list = &debug->list;
    if (!debug->texture || !COIR_RESERVE(list->quads, list->quad_capacity, FIRST_CAPACITY)) {
        return false;
    }

    debug->texture->filter = COIR_FILTER_NEAREST;
    list->batch_textures = 1;
    list->debug = true;
    coir_list_begin(list, false);
    coir_list_pass(list, pass);
    coir_list_set_render_state(list, &(coir_render_state){.clip = {0, 0, pass.width, pass.height}});
    return true;
}

/* Null if there is no memory. */
static coir_quad *add(coir_debug_draw *debug, coir_rect rect, coir_box source, coir_color color)
{
    coir_quad *quad = coir_list_add_quad(&debug->list, debug->texture);
    if (quad) {
        float width = (float)debug->texture->width, height = (float)debug->texture->height;
        *quad = (coir_quad){
            .corner = {rect.x, rect.y},
            .across = {rect.width, 0},
            .down = {0, rect.height},
            .uv_from = {(float)source.left / width, (float)source.top / height},
            .uv_to = {(float)source.right / width, (float)source.bottom / height},
            .color = color,
        };
    }
    return quad;
}

static coir_box white_box(const coir_debug_draw *debug)
{
    int right = debug->texture->width - 2, bottom = debug->texture->height - 2;
    return (coir_box){right - 1, bottom - 1, right, bottom};
}

void coir_debug_draw_fill(coir_debug_draw *debug, coir_rect rect, coir_color color)
{
    float left = roundf(rect.x), top = roundf(rect.y);
    rect = (coir_rect){left, top, roundf(rect.x + rect.width) - left, roundf(rect.y + rect.height) - top};
    if (rect.width > 0 && rect.height > 0) {
        add(debug, rect, white_box(debug), color);
    }
}

void coir_debug_draw_line(coir_debug_draw *debug, coir_vec2 from, coir_vec2 to, float width, coir_color color)
{
    coir_vec2 along = coir_vec2_subtract(to, from);
    coir_vec2 side = coir_vec2_scale(coir_vec2_normalize((coir_vec2){-along.y, along.x}), width);
    coir_quad *quad = add(debug, (coir_rect){from.x - side.x / 2, from.y - side.y / 2, 0, 0}, white_box(debug), color);
    if (quad) {
        quad->across = along;
        quad->down = side;
    }
}

static int glyph_of(char c)
{
    return (c >= ' ' && c <= '~' ? c : '?') - COIR_DEBUG_FONT_FIRST;
}

float coir_debug_draw_measure(const coir_debug_draw *debug, const char *text)
{
    int width = 0;
    for (; *text != '\0'; text++) {
        width += debug->advances[glyph_of(*text)];
    }
    return (float)width;
}

void coir_debug_draw_write(coir_debug_draw *debug, const char *text, coir_vec2 at, float align, coir_color color)
{
    float side = (float)coir_debug_font_cell(debug->size);
    coir_rect place = {roundf(at.x - align * coir_debug_draw_measure(debug, text)),
                       roundf(at.y) - (float)coir_debug_font_baseline(debug->size), side, side};
    for (; *text != '\0'; text++) {
        if (*text != ' ') {
            add(debug, place, cell_of(debug, glyph_of(*text)), color);
        }
        place.x += (float)debug->advances[glyph_of(*text)];
    }
}

void coir_debug_draw_draw(coir_debug_draw *debug, coir_backend *backend)
{
    coir_render_stats render_stats = backend->render_stats;
    coir_list_end(&debug->list);
    backend->calls->draw(backend, &debug->list, true);
    backend->render_stats = render_stats;
}

void coir_debug_draw_free(coir_debug_draw *debug, coir_backend *backend)
{
    coir_debug_draw_drop_texture(debug, backend);
    coir_list_free(&debug->list);
}
