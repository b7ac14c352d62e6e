#include "modules/text/label.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/life.h"

#include <coir/label.h>

void coir_label_free(coir_label *label)
{
    if (label) {
        coir_text_layout_free(&label->layout);
        coir_free(label->text);
        coir_free(label->pieces);
        coir_free(label);
    }
}

/* `text` may be the label's own, or part of it, which never needs more room. */
static bool lay_out(coir_label *label, coir_graphics *graphics, const char *text, const coir_text_style *style)
{
    const coir_text_layout *layout = coir_fonts_lay_out(graphics, text, style);
    size_t size = layout ? strlen(text) + 1 : 0;
    if (!layout || !COIR_TEXT_RESERVE(label->text, label->text_capacity, size) ||
        !coir_text_layout_copy(&label->layout, layout)) {
        return false;
    }
    memmove(label->text, text, size);
    label->revision = graphics->fonts->revision;
    return true;
}

static coir_label *label_of(coir_found found)
{
    return found.stage ? coir_stage_extra(found.stage, found.index)->label : NULL;
}

static coir_found find_label(coir_node node)
{
    return coir_stage_find_kind(node, COIR_NODE_LABEL, "label");
}

static void show_change(coir_found found, coir_label *label)
{
    coir_stage_edit(found)->size = label->layout.size;
    label->view = (coir_label_view){0};
    label->hash = 0;
}

uint64_t coir_label_hash(coir_label *label, const coir_graphics *graphics)
{
    const coir_text_style *style = &label->style;
    if (label->hash == 0) {
        label->hash =
            COIR_HASH(coir_hash_text(0, label->text), style->size, coir_color_bits(style->color), style->width,
                      style->align, style->line_spacing, style->outline_width, coir_color_bits(style->outline_color),
                      style->shadow_offset.x, style->shadow_offset.y, coir_color_bits(style->shadow_color));
    }
    return coir_hash_add(label->hash, coir_fonts_hash(graphics, style->font));
}

coir_node coir_label_create(coir_node parent, const char *text, const coir_text_style *style)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_stage *stage = above.stage;
    coir_text_style chosen = style ? *style : (coir_text_style){0};
    if (!stage || !coir_fonts_check_style(stage->graphics, &chosen, (coir_font){0})) {
        return (coir_node){0};
    }

    coir_label *label = coir_alloc(sizeof *label);
    bool ready = label && lay_out(label, stage->graphics, text, &chosen) && coir_stage_reserve_extra(stage);
    coir_found found = ready ? coir_stage_create_node(above, COIR_NODE_LABEL) : (coir_found){0};
    if (!found.stage) {
        coir_label_free(label);
        return (coir_node){0};
    }
    label->style = chosen;
    coir_stage_need_extra(stage, found.index)->label = label;
    show_change(found, label);
    return coir_found_handle(found);
}

static bool fonts_changed(coir_found found, const coir_label *label)
{
    return label->revision != found.stage->graphics->fonts->revision;
}

/* A size that the game gave the node stands, unless the text's measure changes. */
static bool follow_fonts(coir_found found, coir_label *label)
{
    coir_vec2 measure = label->layout.size;
    if (!lay_out(label, found.stage->graphics, label->text, &label->style)) {
        return false;
    }
    coir_node_props *props = coir_stage_edit(found);
    if (label->layout.size.x != measure.x || label->layout.size.y != measure.y) {
        props->size = label->layout.size;
    }
    label->view = (coir_label_view){0};
    return true;
}

bool coir_labels_follow_fonts(coir_stage *stage)
{
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        coir_found found = {stage, i};
        coir_label *label =
            coir_pool_alive(&stage->pool, i) && stage->props[i].kind == COIR_NODE_LABEL ? label_of(found) : NULL;
        if (label && fonts_changed(found, label) && !follow_fonts(found, label)) {
            return false;
        }
    }
    return true;
}

bool coir_label_set_text(coir_node label, const char *text)
{
    COIR_API_CALL;
    coir_found found = find_label(label);
    coir_label *own = label_of(found);
    if (!own || !coir_check_given("the text", text)) {
        return false;
    }
    if (strcmp(text, own->text) == 0 && !fonts_changed(found, own)) {
        return true;
    }
    if (!lay_out(own, found.stage->graphics, text, &own->style)) {
        return false;
    }
    show_change(found, own);
    return true;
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
           a->line_spacing == b->line_spacing;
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
    if (!still_good && !lay_out(own, found.stage->graphics, own->text, &chosen)) {
        return false;
    }
    own->style = chosen;
    show_change(found, own);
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
