/* Rasterises glyphs. They are not hinted, so a word has the same shape at every size. */
#include "modules/text/face.h"

#include "base/error.h"
#include "base/memory.h"
#include "modules/text/face_color.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <math.h>
#include <string.h>

enum {
    MIN_CAPACITY = 64 * 64, /* so that glyphs of everyday sizes never make the arrays grow */
    MAX_EMS = 256,          /* only a damaged glyph reaches further, where floats no longer tell pixels apart */
    FAINT = 12,             /* coverage below this is not outlined */
    MOSTLY_COVERED = 160,
    THIN_STROKE = 128, /* the least coverage across a stroke that shows with no antialiasing */
};

#define SLANT 0.2F /* of COIR_LOOK_ITALIC: to the right, for each unit of height */

void coir_glyph_image_free(coir_glyph_image *image)
{
    coir_free(image->bitmap.pixels);
    coir_free(image->coverage);
    *image = (coir_glyph_image){0};
}

static size_t pixel_count(const coir_glyph_image *image)
{
    return (size_t)image->bitmap.width * (size_t)image->bitmap.height;
}

/* Sets the image around `ink`, which is in ems, as densely as fits. */
static void fit_image(coir_glyph_image *image, coir_rect ink, coir_vec2 density, const coir_glyph_desc *desc)
{
    float room = COIR_GLYPH_MAX_SIDE - 2 * COIR_GLYPH_BORDER - 6;
    float longest = fmaxf((ink.width + 2 * desc->outline) * density.x, (ink.height + 2 * desc->outline) * density.y);
    float coarseness = fmaxf(ceilf(longest / room), 1);
    density = (coir_vec2){density.x / coarseness, density.y / coarseness};

    coir_vec2 margin = {ceilf(desc->outline * density.x) + COIR_GLYPH_BORDER,
                        ceilf(desc->outline * density.y) + COIR_GLYPH_BORDER};
    image->density = density;
    image->corner = (coir_vec2){floorf(ink.x * density.x) - margin.x, floorf(ink.y * density.y) - margin.y};
    float width = ceilf((ink.x + ink.width) * density.x + desc->shift) + margin.x - image->corner.x;
    float height = ceilf((ink.y + ink.height) * density.y) + margin.y - image->corner.y;
    image->bitmap.width = (int)fminf(width, COIR_GLYPH_MAX_SIDE);
    image->bitmap.height = (int)fminf(height, COIR_GLYPH_MAX_SIDE);
}

static bool clear(coir_glyph_image *image)
{
    size_t count = pixel_count(image), room = count > MIN_CAPACITY ? count : MIN_CAPACITY;
    if (!COIR_RESERVE(image->bitmap.pixels, image->pixel_capacity, room) ||
        !COIR_RESERVE(image->coverage, image->coverage_capacity, 2 * room)) {
        return false;
    }
    memset(image->coverage, 0, count);
    return true;
}

static void fill_white(coir_glyph_image *image, const uint8_t *coverage)
{
    for (size_t i = 0, count = pixel_count(image); i < count; i++) {
        image->bitmap.pixels[i] = (coir_color){255, 255, 255, coverage[i]};
    }
}

static bool draw_nothing(coir_glyph_image *image)
{
    fit_image(image, (coir_rect){0}, (coir_vec2){1, 1}, &(coir_glyph_desc){0});
    image->blank = true;
    return clear(image);
}

bool coir_glyph_image_begin(coir_glyph_image *image, coir_rect ink, const coir_glyph_desc *desc)
{
    if (!(ink.width > 0 && ink.height > 0 && fabsf(ink.x) + fabsf(ink.y) + ink.width + ink.height <= MAX_EMS)) {
        return draw_nothing(image);
    }
    fit_image(image, ink, desc->size, desc);
    return clear(image);
}

/* It is whole pixels, and a little too long, so that the parts of an underline meet with no seam. */
static bool draw_underline(const coir_glyph_desc *desc, coir_glyph_image *image)
{
    coir_vec2 size = desc->size;
    float length = ceilf((float)desc->glyph / COIR_UNDERLINE_STEPS * size.x + desc->shift + 0.25F);
    float top = fmaxf(floorf(size.y * 0.1F + 0.5F), 1), thickness = fmaxf(floorf(size.y / 16 + 0.5F), 1);
    fit_image(image, (coir_rect){0, top / size.y, length / size.x, thickness / size.y}, size, desc);
    if (!clear(image)) {
        return false;
    }
    float fineness = image->density.x / size.x;
    int left = (int)-image->corner.x, first = (int)(top * fineness - image->corner.y);
    int count = (int)fminf(ceilf(length * fineness), (float)(image->bitmap.width - left));
    for (int y = first; y < first + (int)ceilf(thickness * fineness) && y < image->bitmap.height && count > 0; y++) {
        memset(&image->coverage[y * image->bitmap.width + left], 255, (size_t)count);
    }
    return true;
}

static void apply_look(const coir_face *face, FT_Outline *outline, unsigned look)
{
    if (look & COIR_LOOK_BOLD) {
        FT_Pos units = coir_face_bold_units(face);
        FT_Outline_EmboldenXY(outline, units, units / 2);
        FT_Outline_Translate(outline, 0, -units / 4);
    }
    for (int i = 0; (look & COIR_LOOK_ITALIC) && i < outline->n_points; i++) {
        outline->points[i].x += lrintf(((float)outline->points[i].y - 0.3F / face->ems_per_unit) * SLANT);
    }
}

static bool draw_outlines(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image)
{
    uint32_t errors = coir_error_count();
    FT_Error error = FT_Load_Glyph(face->outlines, desc->glyph, FT_LOAD_NO_SCALE);
    FT_Outline *outline = &face->outlines->glyph->outline;
    if (error || outline->n_points == 0) {
        return coir_error_count() == errors && draw_nothing(image);
    }

    apply_look(face, outline, desc->look);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    float unit = face->ems_per_unit;
    coir_rect ink = {(float)box.xMin * unit, -(float)box.yMax * unit, ((float)box.xMax - (float)box.xMin) * unit,
                     ((float)box.yMax - (float)box.yMin) * unit};
    if (fabsf(ink.x) + fabsf(ink.y) + ink.width + ink.height > MAX_EMS) {
        return draw_nothing(image);
    }
    fit_image(image, ink, desc->size, desc);
    if (!clear(image)) {
        return false;
    }

    /* FreeType draws in 64ths of a pixel, from the bottom left. */
    coir_vec2 scale = {image->density.x * unit * 64, image->density.y * unit * 64};
    int width = image->bitmap.width, height = image->bitmap.height;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        point->x = lrintf((float)point->x * scale.x + (desc->shift - image->corner.x) * 64);
        point->y = lrintf((float)point->y * scale.y + (image->corner.y + (float)height) * 64);
    }
    FT_Bitmap target = {(unsigned)height, (unsigned)width, width, image->coverage, 256, FT_PIXEL_MODE_GRAY, 0, NULL};
    FT_Outline_Get_Bitmap(face->library, outline, &target);
    return coir_error_count() == errors;
}

static bool copy_from_page(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image)
{
    const coir_bmfont_glyph *glyph = coir_face_bitmap_glyph(face, desc->glyph);
    if (!glyph) {
        return draw_nothing(image); /* the font was reloaded, and there was no memory to lay the label out again */
    }
    const coir_bitmap *page = &face->pages[glyph->page];
    int left = (int)glyph->x, top = (int)glyph->y;
    int width = (int)fminf(ceilf(glyph->width), (float)(page->width - left));
    int height = (int)fminf(ceilf(glyph->height), (float)(page->height - top));
    if (width <= 0 || height <= 0) {
        return draw_nothing(image);
    }

    /* Bold repeats each pixel to its right, and italic moves each row by whole pixels. */
    float size = face->bitmap.size, slant = desc->look & COIR_LOOK_ITALIC ? SLANT : 0;
    int smear = desc->look & COIR_LOOK_BOLD ? coir_face_bold_units(face) : 0;
    float widened = (float)(width + smear) + floorf((float)height * slant);
    fit_image(image, (coir_rect){0, 0, widened / size, (float)height / size}, (coir_vec2){size, size}, desc);
    if (!clear(image)) {
        return false;
    }
    fill_white(image, image->coverage);

    int step = (int)(size / image->density.x + 0.5F), margin = (int)-image->corner.x;
    for (int y = 0; y < height / step; y++) {
        const coir_color *row = &page->pixels[(ptrdiff_t)(top + y * step) * page->width + left];
        int lean = (int)((float)(height / step - 1 - y) * slant); /* NOLINT(bugprone-integer-division) */
        for (int x = 0; x < width / step; x++) {
            coir_color color = coir_face_bitmap_color(face, glyph, row[(ptrdiff_t)x * step]);
            int place = (y + margin) * image->bitmap.width + x + lean + margin;
            for (int i = place; i <= place + smear / step; i++) {
                if (color.a >= image->coverage[i]) {
                    image->bitmap.pixels[i] = color;
                    image->coverage[i] = color.a;
                }
            }
        }
    }
    float rise = face->bitmap.base - glyph->y_offset - (float)height - 0.3F * size;
    image->corner.x += (glyph->x_offset + floorf(rise * slant + 0.5F)) / (float)step;
    image->corner.y += (glyph->y_offset - face->bitmap.base) / (float)step;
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
static const uint8_t *dilate(coir_glyph_image *image, float ems)
{
    int width = image->bitmap.width, height = image->bitmap.height;
    const uint8_t *shape = image->coverage;
    uint8_t *grown = memcpy(image->coverage + pixel_count(image), shape, pixel_count(image));
    float radius = ems * image->density.x, aspect = image->density.x / image->density.y;
    int columns = (int)ceilf(radius), rows = (int)ceilf(ems * image->density.y);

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

/* Whether the pixel at `middle` holds the most of a thin stroke that crosses the line through its neighbours, `step` away. */
static bool is_ridge(const uint8_t *middle, int step)
{
    int before = middle[-step], after = middle[step];
    return *middle > before && *middle >= after && before + *middle + after >= THIN_STROKE &&
           middle[-step - step] + middle[step + step] < *middle / 2;
}

/* Makes each pixel clear or opaque. Unlike a plain threshold, this neither drops nor doubles a stroke that is one pixel
 * wide and lies between two. */
static void remove_antialiasing(coir_glyph_image *image)
{
    int width = image->bitmap.width, height = image->bitmap.height;
    const uint8_t *smooth = memcpy(image->coverage + pixel_count(image), image->coverage, pixel_count(image));
    for (int i = COIR_GLYPH_BORDER * width; i < width * (height - COIR_GLYPH_BORDER); i++) {
        bool ridge = smooth[i] >= THIN_STROKE / 2 && (is_ridge(&smooth[i], 1) || is_ridge(&smooth[i], width));
        image->coverage[i] = smooth[i] >= MOSTLY_COVERED || ridge ? 255 : 0;
    }
}

/* Leaves the shape in `coverage`, and any colours in the pixels. */
static bool draw_shape(const coir_face *face, const coir_glyph_desc *desc, bool colored, coir_glyph_image *image)
{
    if (desc->look & COIR_LOOK_UNDERLINE) {
        return draw_underline(desc, image);
    }
    if (colored) {
        return coir_face_draw_color(face, desc, image);
    }
    return face->outlines ? draw_outlines(face, desc, image) : copy_from_page(face, desc, image);
}

bool coir_face_rasterise(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image)
{
    bool colored = face->has_color && !(desc->look & COIR_LOOK_UNDERLINE) && coir_face_glyph_has_color(face, desc->glyph);
    image->blank = false;
    if (!draw_shape(face, desc, colored, image)) {
        return false;
    }
    if (desc->aliased && face->outlines) {
        remove_antialiasing(image);
        for (size_t i = 0; colored && !image->blank && i < pixel_count(image); i++) {
            image->bitmap.pixels[i].a = image->coverage[i];
        }
    }
    if (desc->outline > 0 && !image->blank) {
        fill_white(image, dilate(image, desc->outline));
        for (size_t i = 0; desc->aliased && i < pixel_count(image); i++) {
            image->bitmap.pixels[i].a = image->bitmap.pixels[i].a >= 128 ? 255 : 0;
        }
    } else if ((face->outlines && !colored) || desc->silhouette || image->blank) {
        fill_white(image, image->coverage);
    }
    return true;
}
