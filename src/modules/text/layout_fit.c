/* Fits text in a box: cuts it short with an ellipsis, or makes it smaller. */
#include "modules/text/layout_engine.h"

#include <math.h>

enum {
    ELLIPSIS = 0x2026,
    SCALE_STEPS = 256,
};

/* ---- The ellipsis ---- */

/* Puts it after the end of the text, in the format of the grapheme at `beside`. A font that has a full stop and no ellipsis,
 * as many bitmap fonts do, gives three full stops. */
static coir_span write_ellipsis(coir_layout_engine *engine, uint32_t beside)
{
    uint32_t index = engine->grapheme_count, first = engine->graphemes[index - 1].first;
    uint16_t format = engine->graphemes[beside].format;
    const coir_run_format *own = &engine->request->formats[format];
    uint8_t face = 0;
    while (face + 1U < own->face_count && !coir_face_has(own->faces[face], ELLIPSIS) &&
           !coir_face_has(own->faces[face], '.')) {
        face++;
    }
    uint32_t count = coir_face_has(own->faces[face], ELLIPSIS) ? 1 : 3;
    for (uint32_t i = 0; i < count; i++) {
        engine->codes[first + i] = count == 1 ? ELLIPSIS : '.';
    }
    engine->graphemes[index] = (coir_grapheme){
        .first = first, .script = HB_SCRIPT_COMMON, .format = format, .face = face, .level = engine->base_level};
    engine->graphemes[index + 1] = (coir_grapheme){.first = first + count};
    return (coir_span){index, index + 1};
}

/* Shapes the line with an ellipsis after it, which is drawn as part of its last grapheme. */
static bool shape_with_ellipsis(coir_layout_engine *engine, coir_line_builder *line)
{
    coir_text_layout *layout = &engine->layout;
    line->span.end = coir_text_ink_end(engine, line->span);
    uint32_t beside = line->span.end - (line->span.end > line->span.start);
    coir_span ellipsis = write_ellipsis(engine, beside);
    if (!coir_text_shape_line(engine, line)) {
        return false;
    }
    uint32_t first = layout->glyph_count;
    if (!coir_text_add_runs(engine, ellipsis, ellipsis, true, &line->ink_width)) {
        return false;
    }
    for (uint32_t i = first; i < layout->glyph_count; i++) {
        layout->glyphs[i].stop = beside & COIR_TEXT_STOP_MASK;
    }
    line->full_width = line->ink_width;
    return true;
}

bool coir_text_add_cut_line(coir_layout_engine *engine, coir_span span, uint32_t last_hidden)
{
    float limit = engine->request->width > 0 ? engine->request->width : INFINITY;
    coir_line_builder line = {.span = span, .first_glyph = engine->layout.glyph_count};
    for (;;) {
        if (!shape_with_ellipsis(engine, &line)) {
            return false;
        }
        if (line.ink_width <= limit || line.span.end == span.start) {
            break;
        }

        /* The advances tell how much to drop, but kerning and joining then change, so it is shaped again. */
        double room = (double)limit - engine->graphemes[engine->grapheme_count].advance;
        uint32_t end = span.start;
        while (end + 1 < line.span.end && (room -= engine->graphemes[end].advance) >= 0) {
            end++;
        }
        line.span.end = end;
    }
    if (!coir_text_add_line(engine, &line)) {
        return false;
    }
    coir_text_stop *stops = engine->layout.stops;
    for (uint32_t i = line.span.end; i <= last_hidden; i++) {
        stops[i].x = stops[engine->grapheme_count].x;
        stops[i].advance = 0;
    }
    return true;
}

static float bottom_of(const coir_text_line *line)
{
    return line->top + line->height;
}

/* Lays out again the last line that fits, or else the first, as the end of the text. */
static bool cut_lines(coir_layout_engine *engine)
{
    coir_text_layout *layout = &engine->layout;
    uint32_t last = 0;
    while (last + 1 < layout->line_count && bottom_of(&layout->lines[last + 1]) <= engine->request->height * 1.00001F) {
        last++;
    }
    if (last + 1 == layout->line_count) {
        return true;
    }

    const coir_grapheme *graphemes = engine->graphemes;
    coir_span line = {layout->lines[last].first_stop, layout->lines[last + 1].first_stop};
    line.end -= graphemes[line.end - 1].kind == COIR_GRAPHEME_END;
    coir_span paragraph = line;
    while (paragraph.start > 0 && graphemes[paragraph.start - 1].kind != COIR_GRAPHEME_END) {
        paragraph.start--;
    }
    while (graphemes[paragraph.end].kind != COIR_GRAPHEME_END) {
        paragraph.end++;
    }

    layout->glyph_count = layout->lines[last].first_glyph;
    layout->line_count = last;
    layout->size.x = 0;
    for (uint32_t i = 0; i < last; i++) {
        layout->size.x = fmaxf(layout->size.x, layout->lines[i].width);
    }
    return coir_text_find_levels(engine, paragraph) && coir_text_add_cut_line(engine, line, engine->grapheme_count - 1);
}

/* ---- Shrinking ---- */

static bool fits(const coir_layout_engine *engine)
{
    const coir_text_request *request = engine->request;
    const coir_text_layout *layout = &engine->layout;
    return !engine->split_word && (request->width == 0 || layout->size.x <= request->width) &&
           (request->height == 0 || layout->size.y <= request->height);
}

/* Bisects for the largest scale that fits. */
static bool shrink(coir_layout_engine *engine)
{
    int low = 1, high = SCALE_STEPS;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (!coir_text_lay_out_lines(engine, (float)middle / SCALE_STEPS)) {
            return false;
        }
        *(fits(engine) ? &low : &high) = middle;
    }
    return engine->layout.scale == (float)low / SCALE_STEPS || coir_text_lay_out_lines(engine, (float)low / SCALE_STEPS);
}

bool coir_text_fit(coir_layout_engine *engine)
{
    if (engine->request->overflow == COIR_OVERFLOW_SHRINK) {
        return fits(engine) || shrink(engine);
    }
    return engine->request->height == 0 || cut_lines(engine);
}
