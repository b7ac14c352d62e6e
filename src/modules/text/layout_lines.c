/* Lays out paragraphs as lines: wraps them, orders their runs and aligns them. */
#include "base/error.h"
#include "modules/text/layout_engine.h"

#include <math.h>

enum {
    EMS_PER_TAB = 2
};

coir_layout_engine *coir_layout_engine_create(void)
{
    coir_layout_engine *engine = coir_alloc(sizeof *engine);
    if (!engine) {
        return NULL;
    }
    engine->buffer = hb_buffer_create();
    engine->unicode = hb_unicode_funcs_get_default();
    if (!hb_buffer_allocation_successful(engine->buffer)) {
        coir_layout_engine_destroy(engine);
        coir_fail(COIR_ERROR_MEMORY, "HarfBuzz is out of memory");
        return NULL;
    }
    return engine;
}

void coir_layout_engine_destroy(coir_layout_engine *engine)
{
    if (engine) {
        hb_buffer_destroy(engine->buffer);
        coir_text_layout_free(&engine->layout);
        coir_free(engine->codes);
        coir_free(engine->graphemes);
        coir_free(engine->runs);
        coir_free(engine->breaks);
        coir_free(engine->reported);
        coir_bidi_free(&engine->bidi);
        coir_free(engine);
    }
}

/* ---- One line ---- */

static bool is_blank(const coir_grapheme *grapheme)
{
    return grapheme->kind == COIR_GRAPHEME_SPACE || grapheme->kind == COIR_GRAPHEME_TAB;
}

uint32_t coir_text_ink_end(const coir_layout_engine *engine, coir_span line)
{
    while (line.end > line.start && is_blank(&engine->graphemes[line.end - 1])) {
        line.end--;
    }
    return line.end;
}

/* A tab moves on by at least a small amount, or rounding would decide whether one at a stop moves at all. */
static float tab_advance(const coir_text_layout *layout, float pen)
{
    float gap = EMS_PER_TAB * layout->em;
    return (floorf(pen / gap + 0.01F) + 1) * gap - pen;
}

/* A change of colour does not end a run, so letters still join and kern across it. After an f it does, or a ligature
 * such as "fi" would give both letters one colour. `a` is after `b`. */
static bool shape_alike(const coir_layout_engine *engine, const coir_grapheme *a, const coir_grapheme *b)
{
    if (a->format == b->format) {
        return a->face == b->face;
    }
    if (a->format != a[-1].format && engine->codes[a[-1].first] == 'f') {
        return false;
    }
    const coir_run_format *one = coir_format_of(engine, a), *other = coir_format_of(engine, b);
    return one->faces[a->face] == other->faces[b->face] && one->looks[a->face] == other->looks[b->face] &&
           one->size == other->size;
}

static uint32_t run_end(const coir_layout_engine *engine, coir_span rest)
{
    const coir_grapheme *graphemes = engine->graphemes, *first = &graphemes[rest.start];
    uint32_t i = rest.start + 1;
    while (first->kind < COIR_GRAPHEME_TAB && i < rest.end && graphemes[i].kind < COIR_GRAPHEME_TAB &&
           shape_alike(engine, &graphemes[i], first) && graphemes[i].script == first->script &&
           graphemes[i].level == first->level) {
        i++;
    }
    return i;
}

static bool add_glyph(coir_text_layout *layout, coir_text_glyph glyph)
{
    if (!COIR_TEXT_RESERVE(layout->glyphs, layout->glyph_capacity, layout->glyph_count + 1)) {
        return false;
    }
    layout->glyphs[layout->glyph_count++] = glyph;
    return true;
}

/* An image is centred on the middle of the text beside it. */
static bool add_image(coir_layout_engine *engine, coir_run *run)
{
    coir_grapheme *grapheme = &engine->graphemes[run->span.start];
    const coir_run_format *format = coir_format_of(engine, grapheme);
    float size = format->size * engine->layout.scale;
    float top = ((format->faces[0]->line_height - 1) / 2 - format->faces[0]->ascent) * size;
    run->width = grapheme->advance = format->image_width * size;
    return add_glyph(&engine->layout, (coir_text_glyph){.pen = {0, top}, .stop = run->span.start & COIR_TEXT_STOP_MASK});
}

bool coir_text_add_runs(coir_layout_engine *engine, coir_span line, coir_span part, bool trailing, float *pen)
{
    while (part.start < part.end) {
        coir_grapheme *first = &engine->graphemes[part.start];
        coir_run run = {.span = {part.start, run_end(engine, part)},
                        .first_glyph = engine->layout.glyph_count,
                        .level = trailing ? engine->base_level : first->level};
        if (first->kind == COIR_GRAPHEME_TAB || first->kind == COIR_GRAPHEME_CONTROL) {
            run.width = first->advance = first->kind == COIR_GRAPHEME_TAB ? tab_advance(&engine->layout, *pen) : 0;
        } else if (!(first->kind == COIR_GRAPHEME_IMAGE ? add_image(engine, &run) : coir_text_shape(engine, &run, line))) {
            return false;
        }
        if (!COIR_TEXT_RESERVE(engine->runs, engine->run_capacity, engine->run_count + 1)) {
            return false;
        }
        run.glyph_end = engine->layout.glyph_count;
        engine->runs[engine->run_count++] = run;
        *pen += run.width;
        part.start = run.span.end;
    }
    return true;
}

bool coir_text_shape_line(coir_layout_engine *engine, coir_line_builder *line)
{
    engine->layout.glyph_count = line->first_glyph;
    engine->run_count = 0;
    coir_span ink = {line->span.start, coir_text_ink_end(engine, line->span)};

    /* Some white space, such as the end of an isolate, does not hang, and yet goes the paragraph's way. */
    coir_span white = {ink.end, ink.end};
    while (white.start > ink.start && engine->graphemes[white.start - 1].is_white_space) {
        white.start--;
    }
    line->ink_width = 0;
    if (!coir_text_add_runs(engine, line->span, (coir_span){ink.start, white.start}, false, &line->ink_width) ||
        !coir_text_add_runs(engine, line->span, white, true, &line->ink_width)) {
        return false;
    }
    line->full_width = line->ink_width;
    return coir_text_add_runs(engine, line->span, (coir_span){ink.end, line->span.end}, true, &line->full_width);
}

/* Moves a run's glyphs to `corner`, and sets its stops. Returns where a caret stands after it. */
static float place_run(coir_layout_engine *engine, const coir_run *run, coir_vec2 corner)
{
    coir_text_layout *layout = &engine->layout;
    for (uint32_t i = run->first_glyph; i < run->glyph_end; i++) {
        layout->glyphs[i].pen.x += corner.x;
        layout->glyphs[i].pen.y += corner.y;
    }
    bool backwards = run->level & 1;
    float x = backwards ? corner.x + run->width : corner.x;
    for (uint32_t i = run->span.start; i < run->span.end; i++) {
        layout->stops[i].x = x;
        layout->stops[i].advance = backwards ? -engine->graphemes[i].advance : engine->graphemes[i].advance;
        x += layout->stops[i].advance;
    }
    return x;
}

/* Sets the top and the height of the next line, and returns its baseline. In rich text the largest font in it decides. */
static float measure_line(const coir_layout_engine *engine, coir_span span, coir_text_line *line)
{
    const coir_text_layout *layout = &engine->layout;
    if (!layout->uneven) {
        line->top = (float)layout->line_count * layout->line_step;
        line->height = layout->line_height;
        return line->top + engine->request->formats[0].faces[0]->ascent * layout->em;
    }
    float ascent = -INFINITY, descent = -INFINITY;
    for (uint32_t i = span.start; i == span.start || i < span.end; i++) {
        const coir_run_format *format = coir_format_of(engine, &engine->graphemes[i]);
        const coir_face *face = format->faces[0];
        ascent = fmaxf(ascent, face->ascent * format->size * layout->scale);
        descent = fmaxf(descent, (face->line_height - face->ascent) * format->size * layout->scale);
    }
    line->top = layout->line_count > 0 ? line[-1].top + line[-1].height * engine->request->line_spacing : 0;
    line->height = ascent + descent;
    return line->top + ascent;
}

/* Each grapheme has its own part of an underline, which is revealed and moved with it. */
static bool add_underlines(coir_layout_engine *engine, coir_span span, float baseline)
{
    coir_text_layout *layout = &engine->layout;
    bool added = true;
    for (uint32_t i = span.start; added && i < span.end; i++) {
        const coir_run_format *format = coir_format_of(engine, &engine->graphemes[i]);
        coir_text_stop stop = layout->stops[i];
        if (format->underline && stop.advance != 0 && engine->graphemes[i].kind != COIR_GRAPHEME_IMAGE) {
            float ems = fminf(fabsf(stop.advance) / (format->size * layout->scale), 64);
            added = add_glyph(layout, (coir_text_glyph){engine->request->underline_face,
                                                        (uint32_t)ceilf(ems * COIR_UNDERLINE_STEPS),
                                                        {stop.x + fminf(stop.advance, 0), baseline},
                                                        i & COIR_TEXT_STOP_MASK,
                                                        COIR_LOOK_UNDERLINE});
        }
    }
    return added;
}

bool coir_text_add_line(coir_layout_engine *engine, const coir_line_builder *line)
{
    coir_text_layout *layout = &engine->layout;
    if (!COIR_RESERVE(layout->lines, layout->line_capacity, layout->line_count + 1)) {
        return false;
    }

    /* Spaces hang outside a line that was wrapped. Those that end a paragraph count, as far as they fit. */
    float limit = engine->request->width > 0 ? engine->request->width : INFINITY;
    bool last = engine->graphemes[line->span.end].kind == COIR_GRAPHEME_END;
    float width = fmaxf(fmaxf(line->ink_width, last ? fminf(line->full_width, limit) : 0), 0);

    coir_text_line *added = &layout->lines[layout->line_count];
    *added = (coir_text_line){line->first_glyph, line->span.start, width, .right_to_left = engine->base_level};
    coir_vec2 corner = {engine->base_level ? width - line->full_width : 0, measure_line(engine, line->span, added)};
    layout->stops[line->span.end].x = layout->stops[line->span.end].advance = 0;
    coir_text_reorder(engine->runs, engine->run_count);
    for (uint32_t i = 0; i < engine->run_count; i++) {
        float after = place_run(engine, &engine->runs[i], corner);
        if (engine->runs[i].span.end == line->span.end) {
            layout->stops[line->span.end].x = after;
        }
        corner.x += engine->runs[i].width;
    }
    layout->line_count++;
    layout->size = (coir_vec2){fmaxf(layout->size.x, width), added->top + added->height};
    layout->tallest = fmaxf(layout->tallest, added->height);
    return !layout->uneven ||
           add_underlines(engine, (coir_span){line->span.start, coir_text_ink_end(engine, line->span)}, corner.y);
}

/* ---- Wrapping ---- */

/* The last place up to `end` where a line may break, or `end` itself inside a word that fills the line. */
static uint32_t break_before(const coir_layout_engine *engine, uint32_t start, uint32_t end)
{
    uint32_t i = end;
    while (i > start && !engine->graphemes[i].may_begin_line) {
        i--;
    }
    return i > start ? i : end;
}

/* Where the first line of `rest` should end, going by the advances. It has at least one grapheme. */
static uint32_t estimate_end(const coir_layout_engine *engine, coir_span rest, double limit)
{
    double pen = 0;
    for (uint32_t i = rest.start; i < rest.end; i++) {
        const coir_grapheme *grapheme = &engine->graphemes[i];
        pen += grapheme->kind == COIR_GRAPHEME_TAB ? tab_advance(&engine->layout, (float)pen) : grapheme->advance;
        if (pen > limit && i > rest.start && !is_blank(grapheme)) {
            return break_before(engine, rest.start, i);
        }
    }
    return rest.end;
}

static bool ends_at_soft_hyphen(const coir_layout_engine *engine, coir_span line)
{
    const coir_grapheme *next = &engine->graphemes[line.end];
    return line.end > line.start + 1 && next->may_begin_line && engine->codes[next[-1].first] == COIR_SOFT_HYPHEN;
}

/* If the hyphen does not fit, the line is tried again, and the soft hyphen must have no width for that. */
static bool shape_with_hyphen(coir_layout_engine *engine, coir_line_builder *line)
{
    coir_grapheme *last = &engine->graphemes[line->span.end - 1];
    engine->codes[last->first] = '-';
    bool shaped = coir_text_shape_line(engine, line);
    engine->codes[last->first] = COIR_SOFT_HYPHEN;
    last->advance = line->ink_width <= engine->request->width ? last->advance : 0;
    return shaped;
}

/* Shapes the first line of `rest`. Kerning and joining change at a break, so a line that was expected
 * to fit may not, and then it gives up more. The first guess is generous, so that rounding loses no word. */
static bool fit_line(coir_layout_engine *engine, coir_span rest, coir_line_builder *line)
{
    float limit = engine->request->width;
    *line = (coir_line_builder){.span = {rest.start, estimate_end(engine, rest, limit * 1.0001)},
                                .first_glyph = engine->layout.glyph_count};
    while (ends_at_soft_hyphen(engine, line->span) ? shape_with_hyphen(engine, line) : coir_text_shape_line(engine, line)) {
        uint32_t end = coir_text_ink_end(engine, line->span);
        if (line->ink_width <= limit || end <= rest.start + 1) {
            engine->split_word |= line->span.end < rest.end && !engine->graphemes[line->span.end].may_begin_line;
            return true;
        }
        end = break_before(engine, rest.start, end - 1);
        line->span.end = estimate_end(engine, (coir_span){rest.start, end}, limit);
    }
    return false;
}

static bool lay_out_paragraph(coir_layout_engine *engine, coir_span paragraph)
{
    const coir_text_request *request = engine->request;
    coir_line_builder line = {.span = paragraph, .first_glyph = engine->layout.glyph_count};
    if (!coir_text_find_levels(engine, paragraph) || !coir_text_shape_line(engine, &line)) {
        return false;
    }
    bool wraps = request->overflow == COIR_OVERFLOW_VISIBLE || request->height > 0;
    if (request->width == 0 || line.ink_width <= request->width || (!wraps && request->overflow == COIR_OVERFLOW_SHRINK)) {
        return coir_text_add_line(engine, &line);
    }

    engine->layout.glyph_count = line.first_glyph;
    if (!wraps) {
        return coir_text_add_cut_line(engine, paragraph, paragraph.end);
    }
    bool worked = coir_text_find_breaks(engine, paragraph);
    for (coir_span rest = paragraph; worked && rest.start < rest.end; rest.start = line.span.end) {
        worked = fit_line(engine, rest, &line) && coir_text_add_line(engine, &line);
    }
    return worked;
}

/* ---- The whole ---- */

static void align_lines(coir_text_layout *layout, const float indents[2])
{
    for (uint32_t i = 0; i < layout->line_count; i++) {
        coir_text_line *line = &layout->lines[i];
        float shift = (layout->size.x - line->width) * indents[line->right_to_left];
        line->indent = shift;
        for (uint32_t j = line->first_glyph; shift != 0 && j < coir_text_layout_first_glyph(layout, i + 1); j++) {
            layout->glyphs[j].pen.x += shift;
        }
        for (uint32_t j = line->first_stop; shift != 0 && j < coir_text_layout_first_stop(layout, i + 1); j++) {
            layout->stops[j].x += shift;
        }
    }
}

bool coir_text_lay_out_lines(coir_layout_engine *engine, float scale)
{
    const coir_text_request *request = engine->request;
    coir_text_layout *layout = &engine->layout;
    layout->glyph_count = layout->line_count = 0;
    layout->stop_count = engine->grapheme_count;
    layout->size.x = 0;
    layout->scale = scale;
    layout->em = request->formats[0].size * scale;
    layout->tallest = layout->line_height = request->formats[0].faces[0]->line_height * layout->em;
    layout->line_step = layout->line_height * request->line_spacing;
    layout->uneven = request->format_count > 1;
    layout->has_color = engine->split_word = false;

    for (uint32_t start = 0, i = 0; i < engine->grapheme_count; i++) {
        layout->stops[i].offset = engine->graphemes[i].offset;
        if (engine->graphemes[i].kind == COIR_GRAPHEME_END) {
            if (!lay_out_paragraph(engine, (coir_span){start, i})) {
                return false;
            }
            start = i + 1;
        }
    }
    return true;
}

const coir_text_layout *coir_lay_out_text(coir_layout_engine *engine, const coir_text_request *request)
{
    coir_text_layout *layout = &engine->layout;
    engine->request = request;
    if (!coir_text_read(engine) ||
        !COIR_TEXT_RESERVE(layout->stops, layout->stop_capacity, engine->grapheme_count + COIR_ELLIPSIS_ROOM) ||
        !coir_text_lay_out_lines(engine, 1) || (request->overflow != COIR_OVERFLOW_VISIBLE && !coir_text_fit(engine))) {
        return NULL;
    }
    align_lines(layout, request->indents);
    return layout;
}
