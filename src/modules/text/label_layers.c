#include "modules/text/label_layers.h"

enum {
    MAX_EM = 512 /* in pixels; larger glyphs are magnified */
};

/* The size to rasterise glyphs at, as a key counts it. While scaling, it is the next of two sizes for each doubling. */
static uint16_t size_for(float em, bool scaling)
{
    if (scaling) {
        int octave = 0;
        float fraction = frexpf(fmaxf(em, 8), &octave);
        em = ldexpf(fraction <= 0.75F ? 0.75F : 1, octave);
    }
    return (uint16_t)(fminf(fmaxf(em, 1), MAX_EM) * COIR_GLYPH_SIZE_STEPS + 0.5F);
}

/* Sets all that follows from the em and the density. */
static void set_size(coir_label_layers *all, const coir_text_style *style, float points)
{
    all->em = (coir_vec2){points * all->density.x, points * all->density.y};
    coir_glyph_key key = {.width = size_for(all->em.x, all->scaling), .height = size_for(all->em.y, all->scaling)};
    all->raster_em = (coir_vec2){(float)key.width / COIR_GLYPH_SIZE_STEPS, (float)key.height / COIR_GLYPH_SIZE_STEPS};
    all->one_to_one =
        all->aligned && fabsf(all->raster_em.x - all->em.x) < 0.04F && fabsf(all->raster_em.y - all->em.y) < 0.04F;
    all->layers[COIR_LABEL_FILL] = (coir_label_layer){.shown = true, .key = key};

    key.outline = (uint32_t)(fminf(style->outline_width / points, 1) * COIR_GLYPH_OUTLINE_STEPS + 0.5F);
    key.flags = COIR_GLYPH_SILHOUETTE;
    all->layers[COIR_LABEL_OUTLINE] = (coir_label_layer){.shown = key.outline > 0, .key = key};
    all->layers[COIR_LABEL_SHADOW].key = key;
}

coir_label_layers coir_label_layers_at_size(const coir_label *label, const coir_label_layers *all, float points)
{
    coir_label_layers sized = *all;
    set_size(&sized, &label->style, points);
    return sized;
}

coir_label_layers coir_label_layers_for(const coir_label *label, const coir_label_view *view, coir_filter filter)
{
    const coir_text_style *style = &label->style;
    float points = label->layout.em;
    coir_label_layers all = {.density = view->density,
                             .aligned = view->aligned,
                             .nearest = filter == COIR_FILTER_NEAREST,
                             .pixel_art = view->pixel_art,
                             .scaling = view->scaling};
    set_size(&all, style, points);

    /* A flattened label is put together at the size of its glyphs' images, and is then scaled and rotated as a whole. */
    if (view->flattened && !all.one_to_one) {
        all.em = all.raster_em;
        all.density = (coir_vec2){all.em.x / points, all.em.y / points};
        all.aligned = true;
        all.scaling = false;
    }

    coir_vec2 offset = {style->shadow_offset.x * all.density.x, -style->shadow_offset.y * all.density.y};
    if (view->aligned) {
        offset = (coir_vec2){(float)coir_nearest_whole(offset.x), (float)coir_nearest_whole(offset.y)};
    }
    all.layers[COIR_LABEL_SHADOW].shown = style->shadow_offset.x != 0 || style->shadow_offset.y != 0;
    all.layers[COIR_LABEL_SHADOW].offset = offset;
    return all;
}

static coir_color or_default(coir_color color, coir_color otherwise)
{
    return (color.r | color.g | color.b | color.a) == 0 ? otherwise : color;
}

coir_color coir_label_color(const coir_text_style *style, int layer)
{
    if (layer == COIR_LABEL_SHADOW) {
        return or_default(style->shadow_color, (coir_color){0, 0, 0, 128});
    }
    return layer == COIR_LABEL_OUTLINE ? or_default(style->outline_color, (coir_color){0, 0, 0, 255})
                                       : or_default(style->color, (coir_color){255, 255, 255, 255});
}
