/* The colours of a COLR table: its palette, its gradients and its ways to composite. */
#include "modules/text/face_color.h"

#include <math.h>

enum {
    SOLID = 2,
    LINEAR = 4,
    RADIAL = 6,
    SWEEP = 8,

    EXTEND_REPEAT = 1,
    EXTEND_REFLECT = 2,
};

/* From the first palette. The index that stands for the text's own colour is past its end, and gives white. */
static coir_paint_pixel palette_color(const coir_face *face, uint32_t index, float alpha)
{
    coir_font_table cpal = face->cpal;
    uint64_t record = coir_table_number(cpal, 8, 4) + 4 * ((uint64_t)coir_table_number(cpal, 12, 2) + index);
    uint32_t bgra = index < coir_table_number(cpal, 2, 2) ? coir_table_number(cpal, record, 4) : UINT32_MAX;
    alpha = fminf(fmaxf(alpha, 0), 1) * (float)(bgra & 255) / 255;
    float scale = alpha / 255;
    return (coir_paint_pixel){
        {(float)(bgra >> 8 & 255) * scale, (float)(bgra >> 16 & 255) * scale, (float)(bgra >> 24) * scale, alpha}};
}

void coir_fill_solid(coir_fill *fill, const coir_face *face, uint32_t palette_index, float alpha)
{
    fill->format = SOLID;
    fill->colors[0] = palette_color(face, palette_index, alpha);
}

/* An odd format is the variable kind of the one before, and is drawn with its default values. */
void coir_fill_read(coir_fill *fill, const coir_face *face, uint64_t paint)
{
    coir_font_table colr = face->colr;
    uint32_t format = coir_table_number(colr, paint, 1);
    if (format < LINEAR) {
        coir_fill_solid(fill, face, coir_table_number(colr, paint + 1, 2), coir_table_fraction(colr, paint + 3));
        return;
    }
    uint64_t line = paint + coir_table_number(colr, paint + 1, 3);
    uint32_t count = coir_table_number(colr, line + 1, 2);
    *fill = (coir_fill){.format = count > 0 ? format & ~1U : SOLID, .extend = coir_table_number(colr, line, 1)};
    for (uint64_t i = 0; i < 6; i++) {
        fill->values[i] = coir_table_word(colr, paint + 4 + 2 * i);
    }
    for (uint64_t stop = line + 3; fill->stop_count < count && fill->stop_count < COIR_FILL_MAX_STOPS;
         stop += format & 1 ? 10 : 6) {
        float offset = coir_table_fraction(colr, stop);
        uint32_t place = fill->stop_count++;
        for (; place > 0 && fill->offsets[place - 1] > offset; place--) {
            fill->offsets[place] = fill->offsets[place - 1];
            fill->colors[place] = fill->colors[place - 1];
        }
        fill->offsets[place] = offset;
        fill->colors[place] =
            palette_color(face, coir_table_number(colr, stop + 2, 2), coir_table_fraction(colr, stop + 4));
    }
}

/* The largest share of the way from the first circle to the second at which one passes through the point. NaN if none does. */
static float radial_share(const float values[6], coir_vec2 point)
{
    float x = point.x - values[0], y = point.y - values[1], radius = values[2];
    float dx = values[3] - values[0], dy = values[4] - values[1], growth = values[5] - radius;
    float a = dx * dx + dy * dy - growth * growth, b = x * dx + y * dy + radius * growth,
          c = x * x + y * y - radius * radius;
    float root = sqrtf(b * b - a * c);
    float one = a == 0 ? c / (2 * b) : (b + root) / a, other = a == 0 ? one : (b - root) / a;
    float share = radius + fmaxf(one, other) * growth >= 0 ? fmaxf(one, other) : fminf(one, other);
    return radius + share * growth >= 0 ? share : NAN;
}

static float share_at(const coir_fill *fill, coir_vec2 point)
{
    const float *values = fill->values;
    float x = point.x - values[0], y = point.y - values[1];
    if (fill->format == LINEAR) {
        /* The colour is the same along the line from the first point to the third. */
        float dx = values[4] - values[0], dy = values[5] - values[1];
        return (x * dy - y * dx) / ((values[2] - values[0]) * dy - (values[3] - values[1]) * dx);
    }
    if (fill->format == RADIAL) {
        return radial_share(values, point);
    }
    float degrees = coir_atan2(y, x), start = (values[2] / 16384 + 1) * 180, end = (values[3] / 16384 + 1) * 180;
    return ((degrees < 0 ? degrees + 360 : degrees) - start) / (end - start);
}

coir_paint_pixel coir_fill_at(const coir_fill *fill, coir_vec2 point)
{
    if (fill->format == SOLID) {
        return fill->colors[0];
    }
    float share = share_at(fill, point), first = fill->offsets[0], length = fill->offsets[fill->stop_count - 1] - first;
    if (!isfinite(share)) {
        return (coir_paint_pixel){0};
    }
    if ((fill->extend == EXTEND_REPEAT || fill->extend == EXTEND_REFLECT) && length > 0) {
        float turns = (share - first) / length;
        share = first + length * (fill->extend == EXTEND_REPEAT ? turns - floorf(turns)
                                                                : fabsf(turns - 2 * floorf(turns / 2 + 0.5F)));
    }
    uint32_t next = 0;
    while (next < fill->stop_count && fill->offsets[next] <= share) {
        next++;
    }
    coir_paint_pixel color = fill->colors[next > 0 ? next - 1 : 0];
    for (int i = 0; next > 0 && next < fill->stop_count && i < 4; i++) {
        float part = (share - fill->offsets[next - 1]) / (fill->offsets[next] - fill->offsets[next - 1]);
        color.parts[i] += (fill->colors[next].parts[i] - color.parts[i]) * part;
    }
    return color;
}

/* ---- Compositing, as in the W3C's Compositing and Blending ---- */

enum {
    PLUS = 12, /* the last of Porter and Duff's */
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    HARD_LIGHT = 19,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    MULTIPLY,
};

static float hard_light(float top, float under)
{
    return top <= 0.5F ? 2 * top * under : 1 - 2 * (1 - top) * (1 - under);
}

/* Dodging, burning and the modes of hue, saturation and luminosity give the source's own colour. */
static float blend(float source, float backdrop, uint32_t mode)
{
    switch (mode) {
    case SCREEN:
        return source + backdrop - source * backdrop;
    case OVERLAY:
        return hard_light(backdrop, source);
    case DARKEN:
        return fminf(source, backdrop);
    case LIGHTEN:
        return fmaxf(source, backdrop);
    case HARD_LIGHT:
        return hard_light(source, backdrop);
    case SOFT_LIGHT: {
        float light = backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
        return backdrop + (2 * source - 1) * (source <= 0.5F ? backdrop * (1 - backdrop) : light - backdrop);
    }
    case DIFFERENCE:
        return fabsf(source - backdrop);
    case EXCLUSION:
        return source + backdrop - 2 * source * backdrop;
    case MULTIPLY:
        return source * backdrop;
    default:
        return source;
    }
}

coir_paint_pixel coir_paint_composite(coir_paint_pixel source, coir_paint_pixel backdrop, uint32_t mode)
{
    /* For each mode up to PLUS, what is kept of the source and of the backdrop: nothing, all, the part that is inside the other,
     * or the part outside it. */
    static const uint8_t kept[][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 3}, {3, 1}, {2, 0}, {0, 2},
                                      {3, 0}, {0, 3}, {2, 3}, {3, 2}, {3, 3}, {1, 1}};
    float top = source.parts[3], under = backdrop.parts[3];
    const float of_source[] = {0, 1, under, 1 - under}, of_backdrop[] = {0, 1, top, 1 - top};
    coir_paint_pixel result;
    for (int i = 0; i < 4; i++) {
        float a = source.parts[i], b = backdrop.parts[i];
        if (mode <= PLUS) {
            result.parts[i] = fminf(a * of_source[kept[mode][0]] + b * of_backdrop[kept[mode][1]], 1);
        } else {
            float mixed = i < 3 && top > 0 && under > 0 ? blend(a / top, b / under, mode) : 1;
            result.parts[i] = a * (1 - under) + b * (1 - top) + top * under * mixed;
        }
    }
    return result;
}
