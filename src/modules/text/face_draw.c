/* Makes pictures of glyphs. They are not hinted, so a word has the same shape at every size. */
#include "modules/text/face.h"

#include "base/error.h"
#include "base/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <math.h>
#include <string.h>

enum {
    FIRST_ROOM = 64 * 64, /* so that glyphs of everyday sizes never make the arrays grow */
    MAX_EMS = 256,        /* only a damaged glyph reaches further, where floats no longer tell pixels apart */
    FAINT = 12,           /* coverage below this is not outlined */
};

void coir_glyph_bitmap_free(coir_glyph_bitmap *picture)
{
    coir_free(picture->bitmap.pixels);
    coir_free(picture->coverage);
    *picture = (coir_glyph_bitmap){0};
}

static size_t pixel_count(const coir_glyph_bitmap *picture)
{
    return (size_t)picture->bitmap.width * (size_t)picture->bitmap.height;
}

/* Sets the picture around `ink`, which is in ems, as densely as fits. */
static void frame(coir_glyph_bitmap *picture, coir_rect ink, coir_vec2 density, const coir_glyph_recipe *recipe)
{
    float room = COIR_GLYPH_MAX_SIDE - 2 * COIR_GLYPH_BORDER - 6;
    float longest = fmaxf((ink.width + 2 * recipe->outline) * density.x, (ink.height + 2 * recipe->outline) * density.y);
    float coarseness = fmaxf(ceilf(longest / room), 1);
    density = (coir_vec2){density.x / coarseness, density.y / coarseness};

    coir_vec2 margin = {ceilf(recipe->outline * density.x) + COIR_GLYPH_BORDER,
                        ceilf(recipe->outline * density.y) + COIR_GLYPH_BORDER};
    picture->density = density;
    picture->corner = (coir_vec2){floorf(ink.x * density.x) - margin.x, floorf(ink.y * density.y) - margin.y};
    float width = ceilf((ink.x + ink.width) * density.x + recipe->shift) + margin.x - picture->corner.x;
    float height = ceilf((ink.y + ink.height) * density.y) + margin.y - picture->corner.y;
    picture->bitmap.width = (int)fminf(width, COIR_GLYPH_MAX_SIDE);
    picture->bitmap.height = (int)fminf(height, COIR_GLYPH_MAX_SIDE);
}

static bool clear(coir_glyph_bitmap *picture)
{
    size_t count = pixel_count(picture), room = count > FIRST_ROOM ? count : FIRST_ROOM;
    if (!COIR_RESERVE(picture->bitmap.pixels, picture->pixel_capacity, room) ||
        !COIR_RESERVE(picture->coverage, picture->coverage_capacity, 2 * room)) {
        return false;
    }
    memset(picture->coverage, 0, count);
    return true;
}

static void fill_white(coir_glyph_bitmap *picture, const uint8_t *coverage)
{
    for (size_t i = 0, count = pixel_count(picture); i < count; i++) {
        picture->bitmap.pixels[i] = (coir_color){255, 255, 255, coverage[i]};
    }
}

static bool draw_nothing(coir_glyph_bitmap *picture)
{
    frame(picture, (coir_rect){0}, (coir_vec2){1, 1}, &(coir_glyph_recipe){0});
    picture->blank = true;
    return clear(picture);
}

static bool draw_outlines(const coir_face *face, const coir_glyph_recipe *recipe, coir_glyph_bitmap *picture)
{
    uint32_t errors = coir_error_count();
    FT_Error error = FT_Load_Glyph(face->outlines, recipe->glyph, FT_LOAD_NO_SCALE);
    FT_Outline *outline = &face->outlines->glyph->outline;
    if (error || outline->n_points == 0) {
        return coir_error_count() == errors && draw_nothing(picture);
    }

    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    float unit = face->ems_per_unit;
    coir_rect ink = {(float)box.xMin * unit, -(float)box.yMax * unit, ((float)box.xMax - (float)box.xMin) * unit,
                     ((float)box.yMax - (float)box.yMin) * unit};
    if (fabsf(ink.x) + fabsf(ink.y) + ink.width + ink.height > MAX_EMS) {
        return draw_nothing(picture);
    }
    frame(picture, ink, recipe->size, recipe);
    if (!clear(picture)) {
        return false;
    }

    /* FreeType draws in 64ths of a pixel, from the bottom left. */
    coir_vec2 scale = {picture->density.x * unit * 64, picture->density.y * unit * 64};
    int width = picture->bitmap.width, height = picture->bitmap.height;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        point->x = lrintf((float)point->x * scale.x + (recipe->shift - picture->corner.x) * 64);
        point->y = lrintf((float)point->y * scale.y + (picture->corner.y + (float)height) * 64);
    }
    FT_Bitmap target = {(unsigned)height, (unsigned)width, width, picture->coverage, 256, FT_PIXEL_MODE_GRAY, 0, NULL};
    FT_Outline_Get_Bitmap(face->library, outline, &target);
    return coir_error_count() == errors;
}

static bool copy_from_page(const coir_face *face, const coir_glyph_recipe *recipe, coir_glyph_bitmap *picture)
{
    const coir_bmfont_glyph *glyph = coir_face_bitmap_glyph(face, recipe->glyph);
    if (!glyph) {
        return draw_nothing(picture); /* the font was reloaded, and there was no memory to lay the label out again */
    }
    const coir_bitmap *page = &face->pages[glyph->page];
    int left = (int)glyph->x, top = (int)glyph->y;
    int width = (int)fminf(ceilf(glyph->width), (float)(page->width - left));
    int height = (int)fminf(ceilf(glyph->height), (float)(page->height - top));
    if (width <= 0 || height <= 0) {
        return draw_nothing(picture);
    }

    float size = face->bitmap.size;
    frame(picture, (coir_rect){0, 0, (float)width / size, (float)height / size}, (coir_vec2){size, size}, recipe);
    if (!clear(picture)) {
        return false;
    }
    fill_white(picture, picture->coverage);

    int step = (int)(size / picture->density.x + 0.5F), margin = (int)-picture->corner.x;
    for (int y = 0; y < height / step; y++) {
        const coir_color *row = &page->pixels[(ptrdiff_t)(top + y * step) * page->width + left];
        for (int x = 0; x < width / step; x++) {
            int place = (y + margin) * picture->bitmap.width + x + margin;
            picture->bitmap.pixels[place] = coir_face_bitmap_color(face, glyph, row[(ptrdiff_t)x * step]);
            picture->coverage[place] = picture->bitmap.pixels[place].a;
        }
    }
    picture->corner.x += glyph->x_offset / (float)step;
    picture->corner.y += (glyph->y_offset - face->bitmap.base) / (float)step;
    return true;
}

/* Adds one row of a soft disc that fades to nothing at `reach`. `rise` is the row's distance from the centre. */
static void stamp_row(uint8_t *centre, float reach, float rise, int most)
{
    int x = 0;
    if (reach - 1 >= rise) {
        x = (int)fminf(sqrtf((reach - 1) * (reach - 1) - rise * rise), (float)most);
        memset(centre - x, 255, 2 * (size_t)x + 1);
        x++;
    }
    for (; x <= most; x++) {
        float share = reach - sqrtf((float)(x * x) + rise * rise);
        if (share <= 0) {
            break;
        }
        uint8_t value = (uint8_t)(fminf(share, 1) * 255);
        centre[x] = value > centre[x] ? value : centre[x];
        centre[-x] = value > centre[-x] ? value : centre[-x];
    }
}

/* Stamps a disc on each pixel of the shape's edge, whose coverage tells where in it the edge runs.
 * Unlike stroking the curves, this serves bitmap glyphs too, and does not mind contours that cross. */
static const uint8_t *grow(coir_glyph_bitmap *picture, float ems)
{
    int width = picture->bitmap.width, height = picture->bitmap.height;
    const uint8_t *shape = picture->coverage;
    uint8_t *grown = memcpy(picture->coverage + pixel_count(picture), shape, pixel_count(picture));
    float radius = ems * picture->density.x, aspect = picture->density.x / picture->density.y;
    int columns = (int)ceilf(radius), rows = (int)ceilf(ems * picture->density.y);

    for (int y = rows + 1; y < height - rows - 1; y++) {
        for (int x = columns + 1; x < width - columns - 1; x++) {
            int i = y * width + x;
            bool inner = (shape[i - 1] & shape[i + 1] & shape[i - width] & shape[i + width]) == 255;
            for (int row = -rows; shape[i] >= FAINT && !inner && row <= rows; row++) {
                stamp_row(&grown[i + row * width], radius + (float)shape[i] / 255, fabsf((float)row) * aspect, columns);
            }
        }
    }
    return grown;
}

bool coir_face_draw(const coir_face *face, const coir_glyph_recipe *recipe, coir_glyph_bitmap *picture)
{
    picture->blank = false;
    if (!(face->outlines ? draw_outlines(face, recipe, picture) : copy_from_page(face, recipe, picture))) {
        return false;
    }
    if (recipe->outline > 0 && !picture->blank) {
        fill_white(picture, grow(picture, recipe->outline));
    } else if (face->outlines || recipe->silhouette || picture->blank) {
        fill_white(picture, picture->coverage);
    }
    return true;
}
