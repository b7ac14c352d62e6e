#include "render/slate.h"

#include "assets/font.h"
#include "base/memory.h"

#include <hb.h>

#include <math.h>

enum {
    COLUMNS = 12, /* of the grid of letters; the cell after the last is white, for boxes */
    ROWS = COIR_SLATE_LETTERS / COLUMNS + 1,
    FIRST_ROOM = 2048, /* quads, so that a graph that fills up never makes the list grow */
};

static int cell_side(int size)
{
    return size * 5 / 4 + 2 * COIR_GLYPH_BORDER + 2;
}

static bool draw_letter(coir_slate *slate, const coir_face *face, int index, coir_glyph_picture *picture,
                        coir_bitmap *sheet)
{
    float size = (float)slate->size;
    coir_glyph_recipe recipe = {.size = {size, size}, .silhouette = true};
    hb_font_get_nominal_glyph(face->shaper, (hb_codepoint_t)(COIR_SLATE_FIRST + index), &recipe.glyph);
    if (!coir_face_draw(face, &recipe, picture)) {
        return false;
    }

    int cell = cell_side(slate->size), left = index % COLUMNS * cell, top = index / COLUMNS * cell;
    int width = picture->bitmap.width < cell ? picture->bitmap.width : cell;
    int height = picture->bitmap.height < cell ? picture->bitmap.height : cell;
    for (int y = 0; y < height; y++) {
        memcpy(&sheet->pixels[(top + y) * sheet->width + left],
               &picture->bitmap.pixels[(ptrdiff_t)y * picture->bitmap.width], (size_t)width * sizeof *sheet->pixels);
    }

    /* Whole advances keep every letter on the pixels, and so sharp. */
    float advance = (float)hb_font_get_glyph_h_advance(face->shaper, recipe.glyph) * face->ems_per_unit * size;
    slate->letters[index] = (coir_slate_letter){{left, top, left + width, top + height}, picture->corner, roundf(advance)};
    return true;
}

static void make_texture(coir_slate *slate, coir_backend *backend)
{
    int cell = cell_side(slate->size);
    coir_bitmap sheet = {COLUMNS * cell, ROWS * cell,
                         coir_alloc((size_t)(COLUMNS * ROWS * cell * cell) * sizeof(coir_color))};
    coir_face face = {0};
    coir_glyph_picture picture = {0};
    bool drawn = sheet.pixels && coir_face_open(&face, "the default font", coir_default_font, coir_default_font_size, 0);
    for (int i = 0; drawn && i < COIR_SLATE_LETTERS; i++) {
        drawn = draw_letter(slate, &face, i, &picture, &sheet);
    }
    for (int y = sheet.height - cell; drawn && y < sheet.height; y++) {
        memset(&sheet.pixels[(y + 1) * sheet.width - cell], 255, (size_t)cell * sizeof *sheet.pixels);
    }
    slate->texture = drawn ? backend->calls->texture_create(backend, &sheet) : NULL;
    coir_glyph_picture_free(&picture);
    coir_face_close(&face);
    coir_free(sheet.pixels);
}

static void release_texture(coir_slate *slate, coir_backend *backend)
{
    coir_tally tally = backend->tally;
    if (slate->texture) {
        backend->calls->texture_destroy(backend, slate->texture);
        slate->texture = NULL;
    }
    backend->tally = tally;
}

bool coir_slate_begin(coir_slate *slate, coir_backend *backend, coir_pass pass, int size)
{
    if (!slate->texture || slate->size != size) {
        coir_tally tally = backend->tally;
        release_texture(slate, backend);
        slate->size = size;
        make_texture(slate, backend);
        backend->tally = tally;
    }
    coir_draw_list *list = &slate->list;
    if (!slate->texture || !COIR_RESERVE(list->quads, list->quad_capacity, FIRST_ROOM)) {
        return false;
    }

    slate->texture->filter = COIR_FILTER_NEAREST;
    list->batch_textures = 1;
    list->aside = true;
    coir_list_begin(list);
    coir_list_pass(list, pass);
    coir_list_set_pen(list, (coir_box){0, 0, pass.width, pass.height}, COIR_BLEND_NORMAL, NULL);
    return true;
}

static void add(coir_slate *slate, coir_rect rect, coir_box source, coir_color color)
{
    coir_quad *quad = coir_list_add_quad(&slate->list, slate->texture);
    if (quad) {
        float width = (float)slate->texture->width, height = (float)slate->texture->height;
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

void coir_slate_fill(coir_slate *slate, coir_rect rect, coir_color color)
{
    float left = roundf(rect.x), top = roundf(rect.y);
    rect = (coir_rect){left, top, roundf(rect.x + rect.width) - left, roundf(rect.y + rect.height) - top};
    int right = slate->texture->width - 2, bottom = slate->texture->height - 2;
    if (rect.width > 0 && rect.height > 0) {
        add(slate, rect, (coir_box){right - 2, bottom - 2, right, bottom}, color);
    }
}

static const coir_slate_letter *letter_of(const coir_slate *slate, char c)
{
    return &slate->letters[(c >= ' ' && c <= '~' ? c : '?') - COIR_SLATE_FIRST];
}

float coir_slate_measure(const coir_slate *slate, const char *text)
{
    float width = 0;
    for (; *text != '\0'; text++) {
        width += letter_of(slate, *text)->advance;
    }
    return width;
}

void coir_slate_write(coir_slate *slate, const char *text, coir_vec2 at, float align, coir_color color)
{
    coir_vec2 pen = {roundf(at.x - align * coir_slate_measure(slate, text)), roundf(at.y)};
    for (; *text != '\0'; text++) {
        const coir_slate_letter *letter = letter_of(slate, *text);
        coir_box box = letter->box;
        if (*text != ' ') {
            add(slate,
                (coir_rect){pen.x + letter->corner.x, pen.y + letter->corner.y, (float)(box.right - box.left),
                            (float)(box.bottom - box.top)},
                box, color);
        }
        pen.x += letter->advance;
    }
}

void coir_slate_draw(coir_slate *slate, coir_backend *backend)
{
    coir_tally tally = backend->tally;
    coir_list_cut(&slate->list);
    backend->calls->draw(backend, &slate->list, true);
    backend->tally = tally;
}

void coir_slate_free(coir_slate *slate, coir_backend *backend)
{
    release_texture(slate, backend);
    coir_list_free(&slate->list);
}
