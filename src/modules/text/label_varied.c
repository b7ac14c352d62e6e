/* Draws a label whose glyphs are not all alike: see coir_label_is_varied. */
#include "base/hash.h"
#include "modules/text/label_layers.h"
#include "render/images.h"
#include "scene/draw_node.h"

static const coir_color white = {255, 255, 255, 255};

bool coir_label_style_glyph(const coir_label *label, const coir_text_glyph *glyph, coir_glyph_style *style)
{
    const coir_text_layout *layout = &label->layout;
    const coir_kept_span *span =
        label->spans.count > 0 ? coir_spans_at(&label->spans, layout->stops[glyph->stop].offset) : NULL;
    *style = (coir_glyph_style){
        .size = span && span->size > 0 ? span->size * layout->scale : layout->em,
        .color = span && coir_color_bits(span->color) ? span->color : coir_label_color(&label->style, COIR_LABEL_FILL),
        .effect = {.tint = white}};
    if (glyph->stop < label->effect_count) {
        style->effect = label->effects[glyph->stop];
    }
    return glyph->stop + label->hidden + 1 < layout->stop_count && style->effect.tint.a > 0;
}

/* In the label's pixels. A glyph moves between pixels, as a sprite does, unless its pixels must stay sharp. */
static coir_vec2 offset_of(const coir_label_layers *all, const coir_glyph_style *style)
{
    coir_vec2 offset = {style->effect.offset.x * all->density.x, -style->effect.offset.y * all->density.y};
    return all->aligned && (all->nearest || all->pixel_art) ? coir_round(offset) : offset;
}

bool coir_place_varied_glyph(coir_varied_placer *placer, const coir_face *face, const coir_text_glyph *glyph,
                             coir_placed_glyph *placed, coir_color *color)
{
    const coir_label *label = placer->label;
    coir_glyph_style style;
    if (!coir_label_style_glyph(label, glyph, &style)) {
        return false;
    }
    if (style.size != placer->size) {
        placer->size = style.size;
        placer->sized =
            style.size == label->layout.em ? *placer->all : coir_label_layers_at_size(label, placer->all, style.size);
    }
    *placed = coir_place_glyph(&placer->sized, &placer->sized.layers[placer->layer], face, glyph, placer->line_shift);
    placed->key.flags |= (uint8_t)(glyph->look << COIR_GLYPH_LOOK_SHIFT);
    placed->pen = coir_vec2_add(placed->pen, offset_of(placer->all, &style));

    coir_color tint = style.effect.tint;
    if (placer->layer != COIR_LABEL_FILL) {
        *color = coir_tint(coir_label_color(&label->style, placer->layer), white, (float)tint.a / 255);
        return true;
    }
    if (face->has_color && !(glyph->look & COIR_LOOK_UNDERLINE) && coir_face_glyph_has_color(face, glyph->glyph)) {
        style.color = (coir_color){255, 255, 255, style.color.a};
    }
    *color = coir_tint(style.color, tint, 1);
    return true;
}

bool coir_label_has_translucent_glyphs(const coir_label *label)
{
    bool found = false;
    for (uint32_t i = 0; !found && i < label->spans.count; i++) {
        found = label->spans.items[i].color.a < 255 && coir_color_bits(label->spans.items[i].color) != 0;
    }
    for (uint32_t i = 0; !found && i < label->effect_count; i++) {
        found = label->effects[i].tint.a > 0 && label->effects[i].tint.a < 255;
    }
    return found;
}

static void draw_image(coir_render_walk *walk, coir_image image, const coir_transform *area, coir_color color)
{
    coir_graphics *graphics = walk->graphics;
    const coir_image_record *record = coir_images_find(graphics, image);
    coir_texture *texture = record ? coir_images_texture(graphics, record) : NULL;
    coir_quad *quad = texture && texture != walk->target ? coir_list_add_quad(&graphics->list, texture) : NULL;
    if (quad) {
        coir_sprite_frame_to_quad(&record->sprite_frame, area, quad);
        quad->color = color;
        quad->style = coir_list_style(&graphics->list, texture) | coir_sprite_frame_style(&record->sprite_frame);
    }
}

void coir_label_draw_images(coir_render_walk *walk, uint32_t index, coir_box lines, const coir_label_view *view,
                            const coir_transform *axes, float opacity)
{
    const coir_label *label = coir_label_of(walk->stage, index);
    const coir_text_layout *layout = &label->layout;
    const coir_label_layers all = {.density = view->density,
                                   .aligned = view->aligned,
                                   .pixel_art = view->pixel_art,
                                   .nearest = walk->graphics->filter == COIR_FILTER_NEAREST};
    for (uint32_t i = layout->lines[lines.top].first_glyph,
                  end = coir_text_layout_first_glyph(layout, (uint32_t)lines.bottom);
         i < end; i++) {
        const coir_text_glyph *glyph = &layout->glyphs[i];
        coir_glyph_style style;
        if (glyph->face || !coir_label_style_glyph(label, glyph, &style)) {
            continue;
        }
        const coir_text_stop *stop = &layout->stops[glyph->stop];
        coir_vec2 corner = {glyph->pen.x * all.density.x, glyph->pen.y * all.density.y};
        coir_transform place =
            coir_transform_scaling((coir_vec2){fabsf(stop->advance) * all.density.x, style.size * all.density.y},
                                   coir_vec2_add(all.aligned ? coir_round(corner) : corner, offset_of(&all, &style)));
        coir_transform area = coir_transform_combine(axes, &place);
        draw_image(walk, coir_spans_at(&label->spans, stop->offset)->image, &area,
                   coir_tint(style.effect.tint, walk->stage->props[index].color, opacity));
    }
}
