#include "debug/debug_draw.h"

#include "base/memory.h"
#include "modules/text/face.h"

#include <hb.h>

#include <math.h>

enum {
    COLUMNS = 12, /* of the grid of letters; the cell after the last is white, for boxes */
    ROWS = COIR_DEBUG_DRAW_LETTERS / COLUMNS + 1,
    FIRST_ROOM = 2048, /* quads, so that a graph that fills up never makes the list grow */
};

static int cell_side(int size)
{
    return size * 5 / 4 + 2 * COIR_GLYPH_BORDER + 2;
}

static bool draw_letter(coir_debug_draw *debug, const coir_face *face, int index, coir_glyph_bitmap *picture,
                        coir_bitmap *sheet)
{
    float size = (float)debug->size;
    coir_glyph_recipe recipe = {.size = {size, size}, .silhouette = true};
    hb_font_get_nominal_glyph(face->shaper, (hb_codepoint_t)(COIR_DEBUG_DRAW_FIRST + index), &recipe.glyph);
    if (!coir_face_draw(face, &recipe, picture)) {
        return false;
    }

    int cell = cell_side(debug->size), left = index % COLUMNS * cell, top = index / COLUMNS * cell;
    int width = picture->bitmap.width < cell ? picture->bitmap.width : cell;
    int height = picture->bitmap.height < cell ? picture->bitmap.height : cell;
    for (int y = 0; y < height; y++) {
        memcpy(&sheet->pixels[(top + y) * sheet->width + left],
               &picture->bitmap.pixels[(ptrdiff_t)y * picture->bitmap.width], (size_t)width * sizeof *sheet->pixels);
    }

    /* Whole advances keep every letter on the pixels, and so sharp. */
    float advance = (float)hb_font_get_glyph_h_advance(face->shaper, recipe.glyph) * face->ems_per_unit * size;
    debug->letters[index] =
        (coir_debug_draw_letter){{left, top, left + width, top + height}, picture->corner, roundf(advance)};
    return true;
}

static void make_texture(coir_debug_draw *debug, coir_backend *backend)
{
    int cell = cell_side(debug->size);
    coir_bitmap sheet = {COLUMNS * cell, ROWS * cell,
                         coir_alloc((size_t)(COLUMNS * ROWS * cell * cell) * sizeof(coir_color))};
    coir_face face = {0};
    coir_glyph_bitmap picture = {0};
    bool drawn = sheet.pixels && coir_face_open(&face, "the default font", coir_default_font, coir_default_font_size, 0);
    for (int i = 0; drawn && i < COIR_DEBUG_DRAW_LETTERS; i++) {
        drawn = draw_letter(debug, &face, i, &picture, &sheet);
    }
    for (int y = sheet.height - cell; drawn && y < sheet.height; y++) {
        memset(&sheet.pixels[(y + 1) * sheet.width - cell], 255, (size_t)cell * sizeof *sheet.pixels);
    }
    debug->texture = drawn ? backend->calls->texture_create(backend, &sheet) : NULL;
    coir_glyph_bitmap_free(&picture);
    coir_face_close(&face);
    coir_free(sheet.pixels);
}

static void release_texture(coir_debug_draw *debug, coir_backend *backend)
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
        release_texture(debug, backend);
        debug->size = size;
        make_texture(debug, backend);
        backend->render_stats = render_stats;
    }
    coir_draw_list *list = &debug->list;
    if (!debug->texture || !COIR_RESERVE(list->quads, list->quad_capacity, FIRST_ROOM)) {
        return false;
    }

    debug->texture->filter = COIR_FILTER_NEAREST;
    list->batch_textures = 1;
    list->debug = true;
    coir_list_begin(list);
    coir_list_pass(list, pass);
    coir_list_set_render_state(list, &(coir_render_state){.clip = {0, 0, pass.width, pass.height}});
    return true;
}

static void add(coir_debug_draw *debug, coir_rect rect, coir_box source, coir_color color)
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
}

void coir_debug_draw_fill(coir_debug_draw *debug, coir_rect rect, coir_color color)
{
    float left = roundf(rect.x), top = roundf(rect.y);
    rect = (coir_rect){left, top, roundf(rect.x + rect.width) - left, roundf(rect.y + rect.height) - top};
    int right = debug->texture->width - 2, bottom = debug->texture->height - 2;
    if (rect.width > 0 && rect.height > 0) {
        add(debug, rect, (coir_box){right - 2, bottom - 2, right, bottom}, color);
    }
}

static const coir_debug_draw_letter *letter_of(const coir_debug_draw *debug, char c)
{
    return &debug->letters[(c >= ' ' && c <= '~' ? c : '?') - COIR_DEBUG_DRAW_FIRST];
}

float coir_debug_draw_measure(const coir_debug_draw *debug, const char *text)
{
    float width = 0;
    for (; *text != '\0'; text++) {
        width += letter_of(debug, *text)->advance;
    }
    return width;
}

void coir_debug_draw_write(coir_debug_draw *debug, const char *text, coir_vec2 at, float align, coir_color color)
{
    coir_vec2 pen = {roundf(at.x - align * coir_debug_draw_measure(debug, text)), roundf(at.y)};
    for (; *text != '\0'; text++) {
        const coir_debug_draw_letter *letter = letter_of(debug, *text);
        coir_box box = letter->box;
        if (*text != ' ') {
            add(debug,
                (coir_rect){pen.x + letter->corner.x, pen.y + letter->corner.y, (float)(box.right - box.left),
                            (float)(box.bottom - box.top)},
                box, color);
        }
        pen.x += letter->advance;
    }
}

void coir_debug_draw_draw(coir_debug_draw *debug, coir_backend *backend)
{
    coir_render_stats render_stats = backend->render_stats;
    coir_list_cut(&debug->list);
    backend->calls->draw(backend, &debug->list, true);
    backend->render_stats = render_stats;
}

void coir_debug_draw_free(coir_debug_draw *debug, coir_backend *backend)
{
    release_texture(debug, backend);
    coir_list_free(&debug->list);
}
