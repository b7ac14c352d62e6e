/* Turns a run of graphemes into glyphs: with HarfBuzz, or from a bitmap font's tables. */
#include "base/error.h"
#include "modules/text/layout_engine.h"

static bool reserve_glyphs(coir_text_layout *layout, uint32_t count)
{
    return COIR_TEXT_RESERVE(layout->glyphs, layout->glyph_capacity, (size_t)layout->glyph_count + count);
}

/* Leaves the glyphs in the layout engine's buffer. A glyph's cluster counts graphemes from the run's first. */
static bool run_harfbuzz(coir_layout_engine *engine, const coir_face *face, const coir_run *run, coir_span line)
{
    const coir_grapheme *graphemes = engine->graphemes;
    uint32_t context = graphemes[line.start].first, first = graphemes[run->span.start].first;
    hb_buffer_t *buffer = engine->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, &engine->codes[context], (int)(graphemes[line.end].first - context), first - context,
                             (int)(graphemes[run->span.end].first - first));

    unsigned count = 0;
    hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    for (uint32_t i = 0, grapheme = run->span.start; i < count; i++) {
        grapheme += first + i == graphemes[grapheme + 1].first;
        characters[i].cluster = grapheme - run->span.start;
    }
    hb_buffer_set_direction(buffer, run->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, graphemes[run->span.start].script);
    hb_shape(face->shaper, buffer, NULL, 0);
    return hb_buffer_allocation_successful(buffer);
}

/* The graphemes of a ligature share its advance, so that a caret can stand inside it. */
static void share_ligatures(coir_grapheme *graphemes, coir_span span)
{
    for (uint32_t end = span.end, i = span.end; i-- > span.start;) {
        if (graphemes[i].has_glyph) {
            for (uint32_t part = end - 1; end - i > 1 && part + 1 > i; part--) {
                graphemes[part].advance = graphemes[i].advance / (float)(end - i);
            }
            end = i;
        }
    }
}

static bool shape_outlines(coir_layout_engine *engine, const coir_face *face, coir_run *run, coir_span line)
{
    coir_text_layout *layout = &engine->layout;
    if (!run_harfbuzz(engine, face, run, line)) {
        return coir_fail(COIR_ERROR_MEMORY, "HarfBuzz is out of memory for shaping");
    }
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(engine->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(engine->buffer, NULL);
    if (!reserve_glyphs(layout, count)) {
        return false;
    }

    const coir_grapheme *first = &engine->graphemes[run->span.start];
    const coir_run_format *format = coir_format_of(engine, first);
    uint8_t look = format->looks[first->face];
    int32_t widening = look & COIR_LOOK_BOLD ? coir_face_bold_units(face) : 0;
    float scale = format->size * layout->scale * face->ems_per_unit;
    int64_t pen = 0;
    for (uint32_t i = 0; i < count; i++) {
        const hb_glyph_position_t *position = &positions[i];
        uint32_t stop = run->span.start + glyphs[i].cluster;
        int64_t advance = (int64_t)position->x_advance + (position->x_advance > 0 ? widening : 0);
        coir_vec2 place = {(float)(pen + position->x_offset) * scale, -(float)position->y_offset * scale};
        layout->glyphs[layout->glyph_count++] =
            (coir_text_glyph){face->id, glyphs[i].codepoint, place, stop & COIR_TEXT_STOP_MASK, look};
        engine->graphemes[stop].advance += (float)advance * scale;
        engine->graphemes[stop].has_glyph = true;
        pen += advance;
    }
    run->width = (float)pen * scale;
    share_ligatures(engine->graphemes, run->span);
    return true;
}

/* The glyph for one character of a grapheme, or null if it is to be left out. */
static const coir_bmfont_glyph *bitmap_glyph(const coir_layout_engine *engine, const coir_face *face, uint32_t code,
                                             bool right_to_left)
{
    if (coir_text_ignorable(code)) {
        return NULL;
    }
    const coir_bmfont *font = &face->bitmap;
    const coir_bmfont_glyph *glyph =
        right_to_left ? coir_bmfont_find(font, hb_unicode_mirroring(engine->unicode, code)) : NULL;
    glyph = glyph ? glyph : coir_bmfont_find(font, code);
    return glyph ? glyph : font->invalid;
}

static bool shape_bitmap(coir_layout_engine *engine, const coir_face *face, coir_run *run)
{
    coir_text_layout *layout = &engine->layout;
    coir_span span = run->span;
    if (!reserve_glyphs(layout, engine->graphemes[span.end].first - engine->graphemes[span.start].first)) {
        return false;
    }

    const coir_run_format *format = coir_format_of(engine, &engine->graphemes[span.start]);
    uint8_t look = format->looks[engine->graphemes[span.start].face];
    float widening = look & COIR_LOOK_BOLD ? (float)coir_face_bold_units(face) : 0;
    float scale = format->size * layout->scale / face->bitmap.size, pen = 0;
    const coir_bmfont_glyph *before = NULL;
    coir_grapheme *owner = NULL; /* of that glyph */
    for (uint32_t step = 0; step < span.end - span.start; step++) {
        uint32_t stop = run->level & 1 ? span.end - 1 - step : span.start + step;
        coir_grapheme *grapheme = &engine->graphemes[stop];
        for (const uint32_t *next = &engine->codes[grapheme->first], *end = &engine->codes[grapheme[1].first];
             next < end;) {
            uint32_t code = coir_text_compose(engine, face, &next, end);
            const coir_bmfont_glyph *glyph = bitmap_glyph(engine, face, code, run->level & 1);
            if (!glyph) {
                continue;
            }
            if (owner) {
                float kerning = coir_bmfont_kerning(&face->bitmap, before->code, glyph->code);
                owner->advance += kerning * scale;
                pen += kerning;
            }
            uint32_t number = glyph == face->bitmap.invalid ? COIR_INVALID_GLYPH : glyph->code;
            layout->glyphs[layout->glyph_count++] =
                (coir_text_glyph){face->id, number, {pen * scale, 0}, stop & COIR_TEXT_STOP_MASK, look};
            grapheme->advance += (glyph->advance + widening) * scale;
            pen += glyph->advance + widening;
            before = glyph;
            owner = grapheme;
        }
    }
    run->width = pen * scale;
    return true;
}

bool coir_text_shape(coir_layout_engine *engine, coir_run *run, coir_span line)
{
    for (uint32_t i = run->span.start; i < run->span.end; i++) {
        engine->graphemes[i].advance = 0;
        engine->graphemes[i].has_glyph = false;
    }
    const coir_grapheme *first = &engine->graphemes[run->span.start];
    const coir_face *face = coir_format_of(engine, first)->faces[first->face];
    engine->layout.has_color |= face->has_color;
    return face->shaper ? shape_outlines(engine, face, run, line) : shape_bitmap(engine, face, run);
}
