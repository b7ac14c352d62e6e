/* A label's layers in pixels: which image each glyph has, and where it goes. Both ways of drawing a label use these,
 * so they put its glyphs in the same places. */
#pragma once

#include "modules/text/label.h"

/* The shadow, the outline or the fill. */
typedef struct coir_label_layer {
    bool shown;
    coir_glyph_key key; /* except for what differs by glyph */
    coir_vec2 offset;   /* in pixels */
} coir_label_layer;

typedef struct coir_label_layers {
    coir_label_layer layers[COIR_LABEL_LAYERS];
    coir_vec2 density;   /* pixels for each point */
    coir_vec2 em;        /* in pixels, as shown */
    coir_vec2 raster_em; /* as glyphs with outlines are rasterised */
    bool aligned;        /* glyphs are placed on the pixel grid */
    bool one_to_one;     /* and their images are not scaled */
    bool nearest;        /* the director's filter is */
    bool pixel_art;
    bool scaling; /* glyphs are rasterised at a size near their own */
} coir_label_layers;

coir_label_layers coir_label_layers_for(const coir_label *label, const coir_label_view *view, coir_filter filter);

/* The same for those of its glyphs whose em is `points`. */
coir_label_layers coir_label_layers_at_size(const coir_label *label, const coir_label_layers *all, float points);

/* The style's colour for a layer, with its default. */
coir_color coir_label_color(const coir_text_style *style, int layer);

/* One glyph of one layer. Its image is scaled by `em`, and placed from `pen`. */
typedef struct coir_placed_glyph {
    coir_glyph_key key;
    coir_vec2 pen, em;
} coir_placed_glyph;

/* Rounds by way of an integer, as floorf is slow on processors that are not known to have SSE 4. */
static inline int64_t coir_nearest_whole(float value)
{
    return (int64_t)(value + copysignf(0.5F, value));
}

/* What moves the start of a line to a whole pixel, so that a centred line is as sharp as any other. */
static inline float coir_line_shift(const coir_label_layers *all, const coir_text_line *line)
{
    float indent = line->indent * all->density.x;
    return all->aligned ? (float)coir_nearest_whole(indent) - indent : 0;
}

/* Moves the pen to a whole pixel, and returns the rest of the way, which the glyph's image is shifted by. */
static inline uint8_t coir_snap_pen(coir_vec2 *pen, bool shifted)
{
    int64_t steps =
        shifted ? coir_nearest_whole(pen->x * COIR_GLYPH_SHIFT_STEPS) : coir_nearest_whole(pen->x) * COIR_GLYPH_SHIFT_STEPS;
    uint8_t shift = (uint8_t)((uint64_t)steps % COIR_GLYPH_SHIFT_STEPS);
    *pen = (coir_vec2){(float)(steps - shift) / COIR_GLYPH_SHIFT_STEPS, (float)coir_nearest_whole(pen->y)};
    return shift;
}

static inline coir_placed_glyph coir_place_glyph(const coir_label_layers *all, const coir_label_layer *layer,
                                                 const coir_face *face, const coir_text_glyph *glyph, float line_shift)
{
    const float max_shifted_em = 48; /* above this, nobody sees a glyph that is half a pixel off */
    bool outlines = face->outlines != NULL;
    coir_placed_glyph placed = {layer->key,
                                {glyph->pen.x * all->density.x + line_shift, glyph->pen.y * all->density.y},
                                outlines && all->one_to_one ? all->raster_em : all->em};
    placed.key.face = glyph->face;
    placed.key.glyph = glyph->glyph;
    placed.key.shift =
        all->aligned ? coir_snap_pen(&placed.pen, outlines && !all->pixel_art && placed.em.x <= max_shifted_em) : 0;
    placed.pen = (coir_vec2){placed.pen.x + layer->offset.x, placed.pen.y + layer->offset.y};
    if (outlines) {
        placed.key.flags = all->nearest && all->one_to_one ? COIR_GLYPH_NEAREST : 0;
    } else {
        placed.key.flags |= all->nearest ? COIR_GLYPH_NEAREST : 0;
        placed.key.width = placed.key.height = 0;
    }
    placed.key.flags |= all->pixel_art ? COIR_GLYPH_ALIASED | COIR_GLYPH_NEAREST : 0;
    return placed;
}

/* From ems to the label's pixels. */
static inline coir_rect coir_placed_rect(const coir_placed_glyph *placed, coir_rect rect)
{
    return (coir_rect){placed->pen.x + rect.x * placed->em.x, placed->pen.y + rect.y * placed->em.y,
                       rect.width * placed->em.x, rect.height * placed->em.y};
}

/* ---- Labels that are varied ---- */

typedef struct coir_glyph_style {
    float size;
    coir_color color;
    coir_glyph_effect effect;
} coir_glyph_style;

/* False if the glyph is not drawn. */
bool coir_label_style_glyph(const coir_label *label, const coir_text_glyph *glyph, coir_glyph_style *style);

/* For one layer of one line. The last two members start as zero. */
typedef struct coir_varied_placer {
    const coir_label *label;
    const coir_label_layers *all;
    int layer;
    float line_shift;
    float size; /* of the last glyph */
    coir_label_layers sized;
} coir_varied_placer;

/* As coir_place_glyph, and gives its colour too. False if the glyph is not drawn. */
bool coir_place_varied_glyph(coir_varied_placer *placer, const coir_face *face, const coir_text_glyph *glyph,
                             coir_placed_glyph *placed, coir_color *color);

/* Whether a span or an effect makes any so. */
bool coir_label_has_translucent_glyphs(const coir_label *label);

/* Draws the images in the lines from `lines.top` to `lines.bottom`. They have no outline and no shadow. `axes` takes the
 * label's pixels to the screen's. */
void coir_label_draw_images(coir_render_walk *walk, uint32_t index, coir_box lines, const coir_label_view *view,
                            const coir_transform *axes, float opacity);

/* ---- Flattening ---- */

/* Whether blending the label glyph by glyph would differ from blending it as one image. `covers` says that its node is
 * opaque, and has the normal blend mode. */
bool coir_label_needs_flattening(coir_label *label, bool covers);

/* Sets the view's `range` to the tiles that `visible` touches, which is in points from the text's top left. False if there
 * are too many. */
bool coir_label_find_tiles(const coir_label *label, coir_rect visible, coir_label_view *view);

/* Makes a quad for each of the view's tiles, as the fill layer. False if one could not be made. */
bool coir_label_flatten(coir_label *label, coir_graphics *graphics, const coir_label_view *view);
