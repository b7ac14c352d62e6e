#include "modules/text/properties.h"

#include "base/hash.h"
#include "modules/text/fonts.h"
#include "modules/text/label.h"

#include <stdio.h>

enum {
    FONT_TEXT_SIZE = 1024
};

static void append_font(char text[FONT_TEXT_SIZE], const char *role, coir_font font)
{
    const coir_font_record *record = (const coir_font_record *)coir_cache_find_any(font.id);
    if (record) {
        size_t used = strlen(text);
        const char *name = record->resource.name ? record->resource.name : "built in";
        bool plain = record->resource.variant == 0;
        (void)snprintf(text + used, FONT_TEXT_SIZE - used, plain ? "%s%s" : "%s%s #%08x", role, name,
                       (unsigned)record->hash);
    }
}

void coir_put_font(coir_property_sink *sink, const char *name, coir_font font)
{
    static const char *const looks[] = {[COIR_LOOK_BOLD] = " + bold ",
                                        [COIR_LOOK_ITALIC] = " + italic ",
                                        [COIR_LOOK_BOLD + COIR_LOOK_ITALIC] = " + bold italic "};
    const coir_fonts *fonts = (const coir_fonts *)coir_module_named(sink->stage, "fonts");
    font = font.id || !fonts ? font : fonts->built_in;
    const coir_font_record *record = (const coir_font_record *)coir_cache_find_any(font.id);
    char text[FONT_TEXT_SIZE] = "";
    append_font(text, "", font);
    for (uint32_t i = 0; record && i < record->fallback_count; i++) {
        append_font(text, " + ", record->fallbacks[i]);
    }
    for (size_t look = 1; record && look < sizeof looks / sizeof *looks; look++) {
        append_font(text, looks[look], record->family[look]);
    }
    coir_put_text(sink, name, record ? text : font.id ? "unloaded" : "built in");
}

static void put_style(coir_property_sink *sink, const coir_text_style *style)
{
    coir_put_group(sink, "style");
    coir_put_font(sink, "font", style->font);
    coir_put_float(sink, "size", style->size);
    coir_put_color(sink, "color", style->color);
    coir_put_float(sink, "width", style->width);
    coir_put_float(sink, "height", style->height);
    coir_put_choice(sink, "align", (int)style->align, "natural left center right");
    coir_put_choice(sink, "overflow", (int)style->overflow, "visible ellipsis shrink");
    coir_put_float(sink, "line_spacing", style->line_spacing);
    coir_put_float(sink, "outline_width", style->outline_width);
    coir_put_color(sink, "outline_color", style->outline_color);
    coir_put_vec2(sink, "shadow_offset", style->shadow_offset);
    coir_put_color(sink, "shadow_color", style->shadow_color);
    coir_put_bool(sink, "break_korean_at_spaces", style->break_korean_at_spaces);
    coir_put_end(sink);
}

static void put_spans(coir_property_sink *sink, const coir_spans *spans)
{
    coir_put_list(sink, "spans");
    for (uint32_t i = 0; i < spans->count; i++) {
        const coir_kept_span *span = &spans->items[i];
        coir_put_group(sink, NULL);
        coir_put_number(sink, "start", span->start);
        if (span->font.id) {
            coir_put_font(sink, "font", span->font);
        }
        coir_put_float(sink, "size", span->size);
        coir_put_color(sink, "color", span->color);
        coir_put_bool(sink, "bold", span->look & COIR_LOOK_BOLD);
        coir_put_bool(sink, "italic", span->look & COIR_LOOK_ITALIC);
        coir_put_bool(sink, "underline", span->underline);
        coir_put_image(sink, "image", span->image);
        coir_put_text(sink, "link", span->link ? spans->names + span->link : NULL);
        coir_put_text(sink, "tag", span->tag ? spans->names + span->tag : NULL);
        coir_put_end(sink);
    }
    coir_put_end(sink);
}

static void put_effects(coir_property_sink *sink, const coir_label *label)
{
    coir_put_list(sink, "glyph_effects");
    for (uint32_t i = 0; i < label->effect_count; i++) {
        coir_put_group(sink, NULL);
        coir_put_vec2(sink, "offset", label->effects[i].offset);
        coir_put_color(sink, "tint", label->effects[i].tint);
        coir_put_end(sink);
    }
    coir_put_end(sink);
}

static void put_node(coir_property_sink *sink, uint32_t index)
{
    if (!coir_node_is(sink->stage, index, "label")) {
        return;
    }
    const coir_label *label = coir_label_of(sink->stage, index);
    coir_put_text(sink, "text", label->text ? label->text : "");
    if (label->hidden > 0) {
        coir_put_number(sink, "revealed", coir_label_character_count(label) - label->hidden);
    }
    put_style(sink, &label->style);
    if (label->spans.count > 0) {
        put_spans(sink, &label->spans);
    }
    if (label->effect_count > 0) {
        put_effects(sink, label);
    }
}

const coir_describer coir_text_describer = {.node = put_node};
