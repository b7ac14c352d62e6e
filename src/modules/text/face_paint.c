/* Draws the glyphs of a COLR table. In version 0, as in Twemoji, one is a list of outlines with a colour each. In version 1 it
 * is a tree of "paints": layers, transforms, outlines that clip, and fills. */
#include "base/error.h"
#include "base/memory.h"
#include "base/transform.h"
#include "modules/text/face_color.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <string.h>

enum {
    /* Where the header has these. */
    BASE_COUNT = 2,
    BASE_RECORDS = 4,
    LAYER_RECORDS = 8,
    BASE_PAINTS = 14,
    LAYER_PAINTS = 18,

    /* The formats of paints. */
    LAYERS = 1,
    LAST_FILL = 9,
    OUTLINE = 10,
    OTHER_GLYPH = 11,
    MATRIX = 12,
    TRANSLATE = 14,
    SCALE = 16,
    SCALE_BOTH = 20,
    ROTATE = 24,
    SKEW = 28,
    COMPOSITE = 32,

    /* A damaged tree may have cycles. What is past these is left out. */
    MAX_DEPTH = 32,
    MAX_PAINTS = 1 << 14,
    MAX_PIXELS = 1 << 28, /* visited, in all */
    MAX_COORDINATE = 1 << 14,
};

typedef struct painter {
    const coir_face *face;
    int width, height; /* zero while it only measures */
    coir_vec2 low, high;
    int paints;
    int64_t pixels;
    coir_fill fill;
} painter;

/* Where a paint draws. Pixels are counted from the bottom left, as FreeType does. */
typedef struct paint_target {
    coir_transform space;         /* from the paint's units to pixels */
    coir_paint_pixel *pixels;     /* null while it only measures */
    int left, bottom, right, top; /* the clip's box */
    const uint8_t *clip;          /* for each pixel of that box; null if all are inside */
    int depth;
} paint_target;

/* The place of a glyph's record among sorted ones of 6 bytes, or zero. */
static uint64_t find_record(coir_font_table colr, uint64_t records, uint32_t count, uint32_t glyph)
{
    for (uint32_t low = 0, high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2, found = coir_table_number(colr, records + 6 * (uint64_t)middle, 2);
        if (found == glyph) {
            return records + 6 * (uint64_t)middle;
        }
        low = found < glyph ? middle + 1 : low;
        high = found < glyph ? high : middle;
    }
    return 0;
}

static uint64_t find_layers(coir_font_table colr, uint32_t glyph)
{
    return find_record(colr, coir_table_number(colr, BASE_RECORDS, 4), coir_table_number(colr, BASE_COUNT, 2), glyph);
}

static uint64_t find_paint(coir_font_table colr, uint32_t glyph)
{
    uint64_t list = coir_table_number(colr, 0, 2) >= 1 ? coir_table_number(colr, BASE_PAINTS, 4) : 0;
    uint64_t record = list ? find_record(colr, list + 4, coir_table_number(colr, list, 4), glyph) : 0;
    return record ? list + coir_table_number(colr, record + 2, 4) : 0;
}

bool coir_face_has_paint(const coir_face *face, uint32_t glyph)
{
    return find_paint(face->colr, glyph) || find_layers(face->colr, glyph);
}

/* Of a paint of format 12 to 31. Those after TRANSLATE come in fours: plain, variable, and both of those around a centre. */
static coir_transform transform_of(coir_font_table colr, uint64_t paint, uint32_t format)
{
    if (format < TRANSLATE) {
        uint64_t matrix = paint + coir_table_number(colr, paint + 4, 3);
        float m[6];
        for (uint64_t i = 0; i < 6; i++) {
            m[i] = (float)(int32_t)coir_table_number(colr, matrix + 4 * i, 4) / 65536;
        }
        return (coir_transform){{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}};
    }
    if (format < SCALE) {
        return (coir_transform){{1, 0}, {0, 1}, {coir_table_word(colr, paint + 4), coir_table_word(colr, paint + 6)}};
    }
    uint32_t kind = format & ~3U;
    uint64_t last = paint + (kind == SCALE || kind == SKEW ? 6 : 4);
    float a = coir_table_fraction(colr, paint + 4), b = coir_table_fraction(colr, last);
    float sine = coir_sin(a * 180), cosine = coir_cos(a * 180);
    coir_transform own = {.x = {a, 0}, .y = {0, b}};
    if (kind == ROTATE) {
        own = (coir_transform){.x = {cosine, sine}, .y = {-sine, cosine}};
    } else if (kind == SKEW) {
        own = (coir_transform){.x = {1, coir_sin(b * 180) / coir_cos(b * 180)}, .y = {-sine / cosine, 1}};
    }
    if (format & 2) {
        coir_vec2 center = {coir_table_word(colr, last + 2), coir_table_word(colr, last + 4)};
        own.origin = coir_vec2_subtract(center, coir_transform_vector(&own, center));
    }
    return own;
}

static uint8_t clip_at(const paint_target *target, int x, int y)
{
    return target->clip ? target->clip[(y - target->bottom) * (target->right - target->left) + x - target->left] : 255;
}

/* Draws the painter's fill, or else `layer`, over what the target has. */
static void cover(painter *own, const paint_target *target, const coir_paint_pixel *layer)
{
    own->pixels += (int64_t)(target->right - target->left) * (target->top - target->bottom);
    for (int y = target->bottom; target->pixels && y < target->top; y++) {
        for (int x = target->left; x < target->right; x++) {
            float share = (float)clip_at(target, x, y) / 255;
            coir_vec2 point = {0, 0};
            if (share == 0 || !coir_transform_undo(&target->space, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F}, &point)) {
                continue;
            }
            coir_paint_pixel color = layer ? layer[y * own->width + x] : coir_fill_at(&own->fill, point);
            float *parts = target->pixels[y * own->width + x].parts;
            for (int i = 0; i < 4; i++) {
                parts[i] += (color.parts[i] - parts[i] * color.parts[3]) * share;
            }
        }
    }
}

/* Loads an outline, in 64ths of a pixel. Null if it is empty or damaged. */
static FT_Outline *load_outline(const painter *own, const coir_transform *space, uint32_t glyph)
{
    FT_Outline *outline = &own->face->outlines->glyph->outline;
    if (FT_Load_Glyph(own->face->outlines, glyph, FT_LOAD_NO_SCALE) != 0 || outline->n_points == 0) {
        return NULL;
    }
    for (FT_Vector *point = outline->points; point < outline->points + outline->n_points; point++) {
        coir_vec2 moved = coir_transform_point(space, (coir_vec2){(float)point->x, (float)point->y});
        if (!(fabsf(moved.x) < MAX_COORDINATE && fabsf(moved.y) < MAX_COORDINATE)) {
            return NULL;
        }
        *point = (FT_Vector){lrintf(moved.x * 64), lrintf(moved.y * 64)};
    }
    return outline;
}

/* NOLINTBEGIN(misc-no-recursion): 32 deep at most */

static void draw_paint(painter *own, paint_target target, uint64_t paint);

/* Draws `paint` inside an outline, or with none the painter's fill. */
static void draw_outline(painter *own, const paint_target *target, uint32_t glyph, uint64_t paint)
{
    FT_Outline *outline = load_outline(own, &target->space, glyph);
    if (!outline) {
        return;
    }
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    coir_vec2 low = {(float)box.xMin / 64, (float)box.yMin / 64}, high = {(float)box.xMax / 64, (float)box.yMax / 64};
    if (own->width == 0) {
        own->low = (coir_vec2){fminf(own->low.x, low.x), fminf(own->low.y, low.y)};
        own->high = (coir_vec2){fmaxf(own->high.x, high.x), fmaxf(own->high.y, high.y)};
        return;
    }

    paint_target inner = *target;
    inner.left = (int)fmaxf(low.x, (float)target->left);
    inner.bottom = (int)fmaxf(low.y, (float)target->bottom);
    inner.right = (int)fminf(ceilf(high.x), (float)target->right);
    inner.top = (int)fminf(ceilf(high.y), (float)target->top);
    int width = inner.right - inner.left, height = inner.top - inner.bottom;
    uint8_t *clip = width > 0 && height > 0 ? coir_alloc((size_t)width * (size_t)height) : NULL;
    if (!clip) {
        return;
    }
    FT_Outline_Translate(outline, (FT_Pos)inner.left * -64, (FT_Pos)inner.bottom * -64);
    FT_Bitmap bitmap = {(unsigned)height, (unsigned)width, -width, clip, 256, FT_PIXEL_MODE_GRAY, 0, NULL};
    FT_Outline_Get_Bitmap(own->face->library, outline, &bitmap);
    for (int i = 0; target->clip && i < width * height; i++) {
        clip[i] = (uint8_t)((clip[i] * clip_at(target, inner.left + i % width, inner.bottom + i / width) + 127) / 255);
    }
    inner.clip = clip;
    own->pixels += (int64_t)width * height;
    if (paint) {
        draw_paint(own, inner, paint);
    } else {
        cover(own, &inner, NULL);
    }
    coir_free(clip);
}

static void draw_composite(painter *own, const paint_target *target, uint64_t paint)
{
    coir_font_table colr = own->face->colr;
    size_t count = (size_t)own->width * (size_t)own->height;
    coir_paint_pixel *layers = coir_alloc((2 * count + 1) * sizeof *layers);
    if (!layers) {
        return;
    }
    own->pixels += 16 * (int64_t)count; /* so that deep nesting cannot take much memory */
    paint_target inner = {target->space, layers,      target->left, target->bottom,
                          target->right, target->top, NULL,         target->depth};
    draw_paint(own, inner, paint + coir_table_number(colr, paint + 1, 3));
    inner.pixels += count;
    draw_paint(own, inner, paint + coir_table_number(colr, paint + 5, 3));
    for (size_t i = 0; i < count; i++) {
        layers[i] = coir_paint_composite(layers[i], layers[count + i], coir_table_number(colr, paint + 4, 1));
    }
    cover(own, target, layers);
    coir_free(layers);
}

static bool may_go_on(painter *own)
{
    return own->paints++ < MAX_PAINTS && own->pixels < MAX_PIXELS;
}

static void draw_paint(painter *own, paint_target target, uint64_t paint)
{
    coir_font_table colr = own->face->colr;
    uint32_t format = paint && target.depth++ < MAX_DEPTH && may_go_on(own) ? coir_table_number(colr, paint, 1) : 0;
    uint64_t child = paint + coir_table_number(colr, paint + 1, 3);
    if (format == LAYERS) {
        uint64_t list = coir_table_number(colr, LAYER_PAINTS, 4), first = coir_table_number(colr, paint + 2, 4);
        for (uint32_t i = 0; i < coir_table_number(colr, paint + 1, 1); i++) {
            draw_paint(own, target, list + coir_table_number(colr, list + 4 + 4 * (first + i), 4));
        }
    } else if (format > LAYERS && format <= LAST_FILL) {
        coir_fill_read(&own->fill, own->face, paint);
        cover(own, &target, NULL);
    } else if (format == OUTLINE) {
        draw_outline(own, &target, coir_table_number(colr, paint + 4, 2), child);
    } else if (format == OTHER_GLYPH) {
        draw_paint(own, target, find_paint(colr, coir_table_number(colr, paint + 1, 2)));
    } else if (format >= MATRIX && format < COMPOSITE) {
        coir_transform inner = transform_of(colr, paint, format);
        target.space = coir_transform_combine(&target.space, &inner);
        draw_paint(own, target, child);
    } else if (format == COMPOSITE) {
        draw_composite(own, &target, paint);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void draw_glyph(painter *own, paint_target target, uint32_t glyph)
{
    coir_font_table colr = own->face->colr;
    uint64_t paint = find_paint(colr, glyph), record = paint ? 0 : find_layers(colr, glyph);
    uint64_t layer = coir_table_number(colr, LAYER_RECORDS, 4) + 4 * (uint64_t)coir_table_number(colr, record + 2, 2);
    draw_paint(own, target, paint);
    for (uint32_t i = 0; record && i < coir_table_number(colr, record + 4, 2) && may_go_on(own); i++, layer += 4) {
        coir_fill_solid(&own->fill, own->face, coir_table_number(colr, layer + 2, 2), 1);
        draw_outline(own, &target, coir_table_number(colr, layer, 2), 0);
    }
}

/* The tree is walked twice: first for the box around its outlines. */
bool coir_face_paint(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image)
{
    const float em = 256; /* in the pixels of the first walk */
    uint32_t errors = coir_error_count();
    float unit = face->ems_per_unit;
    painter own = {face, .low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    draw_glyph(&own, (paint_target){.space = {.x = {em * unit, 0}, .y = {0, em * unit}}}, desc->glyph);
    coir_rect ink = {own.low.x / em, -own.high.y / em, (own.high.x - own.low.x) / em, (own.high.y - own.low.y) / em};
    if (!coir_glyph_image_begin(image, ink, desc) || image->blank) {
        return coir_error_count() == errors;
    }

    int width = image->bitmap.width, height = image->bitmap.height;
    coir_transform space = {{image->density.x * unit, 0},
                            {0, image->density.y * unit},
                            {desc->shift - image->corner.x, image->corner.y + (float)height}};
    paint_target target = {space, coir_alloc((size_t)width * (size_t)height * sizeof *target.pixels), .right = width,
                           .top = height};
    if (!target.pixels) {
        return false;
    }
    own = (painter){face, .width = width, .height = height};
    draw_glyph(&own, target, desc->glyph);
    for (int i = 0; i < width * height; i++) {
        coir_glyph_image_put(image, i, target.pixels[(height - 1 - i / width) * width + i % width]);
    }
    coir_free(target.pixels);
    return coir_error_count() == errors;
}
