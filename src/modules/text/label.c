#include "modules/text/label.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/images.h"
#include "scene/life.h"

#include <coir/label.h>

#include <stdio.h>

/* `text` may be the label's own, or part of it, which never needs more room. */
static bool lay_out(coir_label *label, coir_graphics *graphics, const char *text, const coir_text_style *style,
                    const coir_spans *spans)
{
    const coir_text_layout *layout = coir_fonts_lay_out(graphics, text, style, spans);
    size_t size = layout ? strlen(text) + 1 : 0;
    if (!layout || !COIR_TEXT_RESERVE(label->text, label->text_capacity, size) ||
        !coir_text_layout_copy(&label->layout, layout)) {
        return false;
    }
    memmove(label->text, text, size);
    label->revision = coir_fonts_of(graphics)->revision;
    label->layout_serial++;
    return true;
}

static coir_label *label_of(coir_found found)
{
    return found.stage ? coir_label_of(found.stage, found.index) : NULL;
}

static coir_found find_label(coir_node node)
{
    return coir_stage_find_type(node, &coir_label_type);
}

static void forget_quads(coir_label *label)
{
    label->view = (coir_label_view){0};
    label->layout_hash = 0;
    label->overlap = COIR_OVERLAP_UNKNOWN;
}

static void mark_changed(coir_found found, coir_label *label)
{
    coir_stage_edit(found)->size = label->layout.size;
    forget_quads(label);
    label->hash = 0;
}

void coir_label_redraw(coir_found label)
{
    coir_stage_edit(label);
    forget_quads(label_of(label));
}

/* Each part adds nothing while it is not used, so recordings of plain labels keep their checks. */
static uint64_t hash_rich_parts(const coir_stage *stage, const coir_label *label, uint64_t hash)
{
    const coir_spans *spans = &label->spans;
    for (uint32_t i = 0; i < spans->count; i++) {
        const coir_kept_span *span = &spans->items[i];
        hash = COIR_HASH(hash, span->start, span->link, span->tag, span->size, coir_color_bits(span->color), span->look,
                         span->underline);
        hash = coir_hash_add(hash, span->font.id ? coir_fonts_hash(stage->graphics, span->font) : 0);
        hash = coir_hash_add(hash, coir_images_hash(stage->graphics, span->image));
    }
    hash = spans->count > 0 ? coir_hash_bytes(hash, spans->names, spans->names_size) : hash;
    hash = label->hidden > 0 ? coir_hash_add(hash, label->hidden) : hash;
    for (uint32_t i = 0; i < label->effect_count; i++) {
        const coir_glyph_effect *effect = &label->effects[i];
        hash = COIR_HASH(hash, effect->offset.x, effect->offset.y, coir_color_bits(effect->tint));
    }
    return hash;
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    coir_label *label = coir_label_of(stage, index);
    const coir_text_style *style = &label->style;
    if (label->hash == 0) {
        label->hash =
            COIR_HASH(coir_hash_text(0, label->text), style->size, coir_color_bits(style->color), style->width,
                      style->align, style->line_spacing, style->outline_width, coir_color_bits(style->outline_color),
                      style->shadow_offset.x, style->shadow_offset.y, coir_color_bits(style->shadow_color));
        if (style->height > 0 || style->overflow != COIR_OVERFLOW_VISIBLE || style->break_korean_at_spaces) {
            label->hash = COIR_HASH(label->hash, style->height, style->overflow, style->break_korean_at_spaces);
        }
    }
    return hash_rich_parts(stage, label, coir_hash_add(label->hash, coir_fonts_hash(stage->graphics, style->font)));
}

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_label *label = coir_label_of(stage, index);
    coir_text_layout_free(&label->layout);
    coir_free(label->text);
    coir_free(label->spans.items);
    coir_free(label->spans.names);
    coir_free(label->effects);
    coir_free(label->quads);
    coir_free(label->colors);
    coir_label_motion_remove(stage, label);
}

static void describe(const coir_stage *stage, uint32_t index, char text[COIR_DESCRIPTION_SIZE])
{
    (void)snprintf(text, COIR_DESCRIPTION_SIZE, "\"%.80s\"", coir_label_of(stage, index)->text);
}

const coir_node_type coir_label_type = {
    .name = "label",
    .state_size = sizeof(coir_label),
    .destroy = destroy,
    .update = coir_label_motion_update,
    .updates_last = true,
    .draw = coir_draw_label,
    .bounds = coir_label_bounds,
    .hash = hash,
    .measured = true,
    .describe = describe,
};

coir_node coir_label_create(coir_node parent, const char *text, const coir_text_style *style)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_stage *stage = above.stage;
    coir_text_style chosen = style ? *style : (coir_text_style){0};
    if (!stage || !coir_fonts_check_style(stage->graphics, &chosen, (coir_font){0}) || !coir_label_motion_reserve(stage)) {
        return (coir_node){0};
    }

    coir_found found = coir_stage_create_node(above, &coir_label_type);
    coir_label *label = label_of(found);
    if (!label) {
        return (coir_node){0};
    }
    coir_label_motion_add(stage, found.index);
    if (!lay_out(label, stage->graphics, text, &chosen, NULL)) {
        coir_node_destroy(coir_found_handle(found));
        return (coir_node){0};
    }
    label->style = chosen;
    mark_changed(found, label);
    return coir_found_handle(found);
}

static bool fonts_changed(coir_found found, const coir_label *label)
{
    return label->revision != coir_fonts_of(found.stage->graphics)->revision;
}

/* A size that the game gave the node stands, unless the text's measure changes. */
static bool update_layout(coir_found found, coir_label *label)
{
    coir_vec2 measure = label->layout.size;
    if (!lay_out(label, found.stage->graphics, label->text, &label->style, &label->spans)) {
        return false;
    }
    coir_node_props *props = coir_stage_edit(found);
    if (label->layout.size.x != measure.x || label->layout.size.y != measure.y) {
        props->size = label->layout.size;
    }
    forget_quads(label);
    return true;
}

bool coir_labels_update_layouts(coir_stage *stage)
{
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        coir_found found = {stage, i};
        coir_label *label =
            coir_pool_alive(&stage->pool, i) && coir_stage_type(stage, i) == &coir_label_type ? label_of(found) : NULL;
        if (label && fonts_changed(found, label) && !update_layout(found, label)) {
            return false;
        }
    }
    return true;
}

bool coir_label_replace_text(coir_found label, const char *text, const coir_spans *spans)
{
    coir_label *own = label_of(label);
    if (!lay_out(own, label.stage->graphics, text, &own->style, spans)) {
        return false;
    }
    own->spans.count = own->hidden = own->effect_count = 0;
    own->effect_reach = 0;
    own->reveal_serial++;
    mark_changed(label, own);
    return true;
}

bool coir_label_refresh(coir_found label)
{
    return !fonts_changed(label, label_of(label)) || update_layout(label, label_of(label));
}

bool coir_label_set_text(coir_node label, const char *text)
{
    COIR_API_CALL;
    coir_found found = find_label(label);
    coir_label *own = label_of(found);
    if (!own || !coir_check_given("the text", text)) {
        return false;
    }
    bool same = own->spans.count == 0 && strcmp(text, own->text) == 0;
    return same ? coir_label_refresh(found) : coir_label_replace_text(found, text, NULL);
}

const char *coir_label_text(coir_node label)
{
    COIR_API_CALL;
    const coir_label *own = label_of(find_label(label));
    return own ? own->text : NULL;
}

static bool lays_out_alike(const coir_text_style *a, const coir_text_style *b)
{
    return a->font.id == b->font.id && a->size == b->size && a->width == b->width && a->align == b->align &&
           a->line_spacing == b->line_spacing && a->height == b->height && a->overflow == b->overflow &&
           a->break_korean_at_spaces == b->break_korean_at_spaces;
}

bool coir_label_set_style(coir_node label, const coir_text_style *style)
{
    COIR_API_CALL;
    coir_found found = find_label(label);
    coir_label *own = label_of(found);
    coir_text_style chosen = style ? *style : (coir_text_style){0};
    if (!own || !coir_fonts_check_style(found.stage->graphics, &chosen, own->style.font)) {
        return false;
    }
    bool still_good = lays_out_alike(&chosen, &own->style) && !fonts_changed(found, own);
    if (!still_good && !lay_out(own, found.stage->graphics, own->text, &chosen, &own->spans)) {
        return false;
    }
    own->style = chosen;
    mark_changed(found, own);
    return true;
}

coir_text_style coir_label_style(coir_node label)
{
    COIR_API_CALL;
    const coir_label *own = label_of(find_label(label));
    return own ? own->style : (coir_text_style){0};
}

coir_rect coir_label_caret(coir_node label, int offset)
{
    COIR_API_CALL;
    coir_found found = find_label(label);
    const coir_label *own = label_of(found);
    if (!own) {
        return (coir_rect){0};
    }
    coir_vec2 corner = coir_label_corner(own, &found.stage->props[found.index]);
    coir_rect caret = coir_text_layout_caret(&own->layout, offset);
    return (coir_rect){corner.x + caret.x, corner.y - caret.y - caret.height, 0, caret.height};
}

int coir_label_offset_at(coir_node label, coir_vec2 point)
{
    COIR_API_CALL;
    coir_found found = find_label(label);
    const coir_label *own = label_of(found);
    if (!own || !coir_check_vec2("the point", point)) {
        return 0;
    }
    coir_vec2 corner = coir_label_corner(own, &found.stage->props[found.index]);
    return coir_text_layout_offset_at(&own->layout, (coir_vec2){point.x - corner.x, corner.y - point.y});
}

int coir_label_step(coir_node label, int offset, int direction)
{
    COIR_API_CALL;
    const coir_label *own = label_of(find_label(label));
    return own ? coir_text_layout_step(&own->layout, offset, direction) : 0;
}

bool coir_font_add_fallback(coir_font font, coir_font fallback)
{
    COIR_API_CALL;
    coir_fonts *fonts = coir_font_owner(font);
    return fonts && coir_fonts_add_fallback(fonts, font, fallback) &&
           coir_labels_update_layouts(fonts->module.context->stage);
}

bool coir_font_set_family(coir_font font, const coir_font_family *family)
{
    COIR_API_CALL;
    coir_fonts *fonts = coir_font_owner(font);
    const coir_font_family given = family ? *family : (coir_font_family){0};
    const coir_font members[] = {[COIR_LOOK_BOLD] = given.bold,
                                 [COIR_LOOK_ITALIC] = given.italic,
                                 [COIR_LOOK_BOLD | COIR_LOOK_ITALIC] = given.bold_italic};
    for (size_t i = 0; fonts && i < sizeof members / sizeof *members; i++) {
        if (members[i].id && !coir_cache_check(fonts->module.context, members[i].id, &coir_font_type)) {
            return false;
        }
    }
    if (fonts) {
        memcpy(coir_fonts_find(font.id)->family, members, sizeof members);
        fonts->revision++;
    }
    return fonts && coir_labels_update_layouts(fonts->module.context->stage);
}

coir_vec2 coir_text_measure(coir_director *director, const char *text, const coir_text_style *style)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    coir_text_style chosen = style ? *style : (coir_text_style){0};
    if (!context || !coir_fonts_check_style(context->graphics, &chosen, (coir_font){0})) {
        return (coir_vec2){0};
    }
    const coir_text_layout *layout = coir_fonts_lay_out(context->graphics, text, &chosen, NULL);
    return layout ? layout->size : (coir_vec2){0};
}
