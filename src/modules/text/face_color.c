/* Colour glyphs that are PNG images: those of the CBDT table, as in Noto Color Emoji, and of Apple's sbix. */
#include "modules/text/face_color.h"

#include "base/error.h"
#include "base/memory.h"

#include <hb.h>

#include <math.h>

enum {
    MAX_STRIKES = 64, /* sizes at which a font has its images */
    MAX_PNG_SIDE = 2048,
    CBLC_STRIKE_SIZE = 48,
    TAG_PNG = 0x706E6720,
    TAG_DUPLICATE = 0x64757065,
};

typedef struct glyph_png {
    coir_font_table file; /* empty if there is none */
    float em;             /* in its pixels */
    coir_vec2 corner;     /* from the pen, with y up */
    bool from_bottom;     /* that is its bottom left, and not its top left */
} glyph_png;

static coir_font_table part_of(coir_font_table table, uint64_t at, uint64_t size)
{
    return at + size <= table.size ? (coir_font_table){table.bytes + at, (uint32_t)size} : (coir_font_table){0};
}

/* The offsets of a range are 32 bits in format 1, and 16 in format 3. Images of format 17 and 18 differ in their metrics. */
static glyph_png read_cbdt_glyph(const coir_face *face, uint64_t range, uint32_t place)
{
    uint32_t index_format = coir_table_number(face->cblc, range, 2),
             image_format = coir_table_number(face->cblc, range + 2, 2);
    unsigned size = index_format == 1 ? 4 : 2;
    uint64_t entry = range + 8 + (uint64_t)place * size, offset = coir_table_number(face->cblc, entry, size);
    if ((index_format != 1 && index_format != 3) || (image_format != 17 && image_format != 18) ||
        coir_table_number(face->cblc, entry + size, size) <= offset) {
        return (glyph_png){0};
    }
    uint64_t metrics = coir_table_number(face->cblc, range + 4, 4) + offset,
             length = metrics + (image_format == 17 ? 5 : 8);
    return (glyph_png){.file = part_of(face->cbdt, length + 4, coir_table_number(face->cbdt, length, 4)),
                       .corner = {(int8_t)coir_table_number(face->cbdt, metrics + 2, 1),
                                  (int8_t)coir_table_number(face->cbdt, metrics + 3, 1)}};
}

static glyph_png find_in_cbdt(const coir_face *face, uint32_t strike, uint32_t glyph)
{
    coir_font_table cblc = face->cblc;
    uint64_t record = 8 + (uint64_t)strike * CBLC_STRIKE_SIZE, ranges = coir_table_number(cblc, record, 4);
    uint64_t end = ranges + 8 * (uint64_t)coir_table_number(cblc, record + 8, 4);
    for (uint64_t at = ranges; at < end && at < cblc.size; at += 8) {
        uint32_t first = coir_table_number(cblc, at, 2);
        if (glyph >= first && glyph <= coir_table_number(cblc, at + 2, 2)) {
            glyph_png found = read_cbdt_glyph(face, ranges + coir_table_number(cblc, at + 4, 4), glyph - first);
            found.em = (float)coir_table_number(cblc, record + 45, 1);
            return found;
        }
    }
    return (glyph_png){0};
}

static glyph_png find_in_sbix(const coir_face *face, uint32_t strike, uint32_t glyph)
{
    coir_font_table sbix = face->sbix;
    uint64_t record = coir_table_number(sbix, 8 + 4 * (uint64_t)strike, 4);
    for (int tries = 0; tries < 2 && glyph < hb_face_get_glyph_count(hb_font_get_face(face->shaper)); tries++) {
        uint64_t start = record + coir_table_number(sbix, record + 4 + 4 * (uint64_t)glyph, 4);
        uint64_t end = record + coir_table_number(sbix, record + 8 + 4 * (uint64_t)glyph, 4);
        uint32_t tag = end > start + 8 ? coir_table_number(sbix, start + 4, 4) : 0;
        if (tag == TAG_PNG) {
            return (glyph_png){part_of(sbix, start + 8, end - start - 8),
                               (float)coir_table_number(sbix, record, 2),
                               {coir_table_word(sbix, start), coir_table_word(sbix, start + 2)},
                               true};
        }
        glyph = tag == TAG_DUPLICATE ? coir_table_number(sbix, start + 8, 2) : UINT32_MAX;
    }
    return (glyph_png){0};
}

/* The smallest image that is at least `em` large, or else the largest. */
static glyph_png find_png(const coir_face *face, uint32_t glyph, float em)
{
    bool sbix = face->cbdt.size == 0;
    uint32_t strikes = coir_table_number(sbix ? face->sbix : face->cblc, 4, 4);
    glyph_png best = {0};
    for (uint32_t i = 0; i < strikes && i < MAX_STRIKES; i++) {
        glyph_png png = sbix ? find_in_sbix(face, i, glyph) : find_in_cbdt(face, i, glyph);
        bool better = best.em < em || best.em == 0 ? png.em > best.em : png.em >= em && png.em < best.em;
        best = png.file.size > 0 && better ? png : best;
    }
    return best;
}

bool coir_face_glyph_has_color(const coir_face *face, uint32_t glyph)
{
    return coir_face_has_paint(face, glyph) || find_png(face, glyph, 0).file.size > 0;
}

void coir_glyph_image_put(coir_glyph_image *image, int index, coir_paint_pixel color)
{
    float alpha = color.parts[3];
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(fminf(fmaxf(i < 3 ? color.parts[i] / (alpha + 1e-6F) : alpha, 0), 1) * 255 + 0.5F);
    }
    image->bitmap.pixels[index] = (coir_color){bytes[0], bytes[1], bytes[2], bytes[3]};
    image->coverage[index] = bytes[3];
}

/* The mean of the pixels under a rectangle, each by its share of it. */
static coir_paint_pixel mean_of(const coir_bitmap *bitmap, coir_rect area)
{
    coir_paint_pixel sum = {0};
    float right = area.x + area.width, bottom = area.y + area.height;
    for (int y = (int)fmaxf(area.y, 0); y < bitmap->height && (float)y < bottom; y++) {
        float high = fminf(bottom, (float)y + 1) - fmaxf(area.y, (float)y);
        for (int x = (int)fmaxf(area.x, 0); x < bitmap->width && (float)x < right; x++) {
            coir_color pixel = bitmap->pixels[y * bitmap->width + x];
            float wide = fminf(right, (float)x + 1) - fmaxf(area.x, (float)x);
            float weight = wide * high / (area.width * area.height) * (float)pixel.a / (255 * 255);
            const uint8_t parts[4] = {pixel.r, pixel.g, pixel.b, 255};
            for (int i = 0; i < 4; i++) {
                sum.parts[i] += (float)parts[i] * weight;
            }
        }
    }
    return sum;
}

/* A glyph that is larger than its image keeps the image's size, and the filter magnifies it. */
static bool scale_png(const coir_bitmap *bitmap, glyph_png png, coir_glyph_desc desc, coir_glyph_image *image)
{
    coir_vec2 corner = {png.corner.x, -png.corner.y - (png.from_bottom ? (float)bitmap->height : 0)};
    desc.shift *= fminf(png.em / desc.size.x, 1);
    desc.size = (coir_vec2){fminf(desc.size.x, png.em), fminf(desc.size.y, png.em)};
    coir_rect ink = {corner.x / png.em, corner.y / png.em, (float)bitmap->width / png.em, (float)bitmap->height / png.em};
    if (!coir_glyph_image_begin(image, ink, &desc)) {
        return false;
    }
    coir_vec2 step = {png.em / image->density.x, png.em / image->density.y};
    for (int y = 0; !image->blank && y < image->bitmap.height; y++) {
        for (int x = 0; x < image->bitmap.width; x++) {
            coir_rect area = {((float)x + image->corner.x - desc.shift) * step.x - corner.x,
                              ((float)y + image->corner.y) * step.y - corner.y, step.x, step.y};
            coir_glyph_image_put(image, y * image->bitmap.width + x, mean_of(bitmap, area));
        }
    }
    return true;
}

bool coir_face_draw_color(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image)
{
    if (coir_face_has_paint(face, desc->glyph)) {
        return coir_face_paint(face, desc, image);
    }
    glyph_png png = find_png(face, desc->glyph, fmaxf(desc->size.x, desc->size.y));
    bool plausible = coir_table_number(png.file, 12, 4) == HB_TAG('I', 'H', 'D', 'R') &&
                     coir_table_number(png.file, 16, 4) <= MAX_PNG_SIDE &&
                     coir_table_number(png.file, 20, 4) <= MAX_PNG_SIDE;
    coir_bitmap bitmap = {0};
    if (!plausible || !coir_bitmap_decode(&bitmap, "the image of a font's glyph", png.file.bytes, png.file.size)) {
        return (!plausible || coir_error_code() != COIR_ERROR_MEMORY) &&
               coir_glyph_image_begin(image, (coir_rect){0}, desc);
    }
    bool drawn = scale_png(&bitmap, png, *desc, image);
    coir_free(bitmap.pixels);
    return drawn;
}
