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

/* Where the line's trailing spaces begin. */
static uint32_t ink_end(const coir_layout_engine *engine, coir_span line)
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

static uint32_t run_end(const coir_grapheme *graphemes, coir_span rest)
{
    const coir_grapheme *first = &graphemes[rest.start];
    uint32_t i = rest.start + 1;
    while (first->kind < COIR_GRAPHEME_TAB && i < rest.end && graphemes[i].kind < COIR_GRAPHEME_TAB &&
           graphemes[i].face == first->face && graphemes[i].script == first->script && graphemes[i].level == first->level) {
        i++;
    }
    return i;
}

/* Shapes `part` of a line into runs, and moves `pen` on. Trailing spaces go the paragraph's way. */
static bool add_runs(coir_layout_engine *engine, coir_span line, coir_span part, bool trailing, float *pen)
{
    while (part.start < part.end) {
        coir_grapheme *first = &engine->graphemes[part.start];
        coir_run run = {.span = {part.start, run_end(engine->graphemes, part)},
                        .first_glyph = engine->layout.glyph_count,
                        .level = trailing ? engine->base_level : first->level};
        if (first->kind >= COIR_GRAPHEME_TAB) {
            run.width = first->advance = first->kind == COIR_GRAPHEME_TAB ? tab_advance(&engine->layout, *pen) : 0;
        } else if (!coir_text_shape(engine, &run, line)) {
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

/* A line that has been shaped, and may yet prove too wide. */
typedef struct builder {
    coir_span span;
    uint32_t first_glyph;
    float ink_width, full_width; /* without its trailing spaces, and with them */
} builder;

/* Shapes the line, in place of whatever was last tried for it. */
static bool shape_line(coir_layout_engine *engine, builder *line)
{
    engine->layout.glyph_count = line->first_glyph;
    engine->run_count = 0;
    coir_span ink = {line->span.start, ink_end(engine, line->span)};

    /* Some white space, such as the end of an isolate, does not hang, and yet goes the paragraph's way. */
    coir_span white = {ink.end, ink.end};
    while (white.start > ink.start && engine->graphemes[white.start - 1].is_white_space) {
        white.start--;
    }
    line->ink_width = 0;
    if (!add_runs(engine, line->span, (coir_span){ink.start, white.start}, false, &line->ink_width) ||
        !add_runs(engine, line->span, white, true, &line->ink_width)) {
        return false;
    }
    line->full_width = line->ink_width;
    return add_runs(engine, line->span, (coir_span){ink.end, line->span.end}, true, &line->full_width);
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

static bool add_line(coir_layout_engine *engine, const builder *line)
{
    coir_text_layout *layout = &engine->layout;
    if (!COIR_RESERVE(layout->lines, layout->line_capacity, layout->line_count + 1)) {
        return false;
    }

    /* Spaces hang outside a line that was wrapped. Those that end a paragraph count, as far as they fit. */
    float limit = engine->request->width > 0 ? engine->request->width : INFINITY;
    bool last = engine->graphemes[line->span.end].kind == COIR_GRAPHEME_END;
    float width = fmaxf(fmaxf(line->ink_width, last ? fminf(line->full_width, limit) : 0), 0);

    coir_vec2 corner = {engine->base_level ? width - line->full_width : 0,
                        (float)layout->line_count * layout->line_step + engine->request->faces[0]->ascent * layout->em};
    layout->stops[line->span.end].x = layout->stops[line->span.end].advance = 0;
    coir_text_reorder(engine->runs, engine->run_count);
    for (uint32_t i = 0; i < engine->run_count; i++) {
        float after = place_run(engine, &engine->runs[i], corner);
        if (engine->runs[i].span.end == line->span.end) {
            layout->stops[line->span.end].x = after;
        }
        corner.x += engine->runs[i].width;
    }
    layout->lines[layout->line_count++] =
        (coir_text_line){line->first_glyph, line->span.start, width, 0, engine->base_level};
    layout->size.x = fmaxf(layout->size.x, width);
    return true;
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

/* Shapes the first line of `rest`. Kerning and joining change at a break, so a line that was expected
 * to fit may not, and then it gives up more. The first guess is generous, so that rounding loses no word. */
static bool fit_line(coir_layout_engine *engine, coir_span rest, builder *line)
{
    float limit = engine->request->width;
    *line = (builder){.span = {rest.start, estimate_end(engine, rest, limit * 1.0001)},
                      .first_glyph = engine->layout.glyph_count};
    while (shape_line(engine, line)) {
        uint32_t end = ink_end(engine, line->span);
        if (line->ink_width <= limit || end <= rest.start + 1) {
            return true;
        }
        end = break_before(engine, rest.start, end - 1);
        line->span.end = estimate_end(engine, (coir_span){rest.start, end}, limit);
    }
    return false;
}

static bool lay_out_paragraph(coir_layout_engine *engine, coir_span paragraph)
{
    builder line = {.span = paragraph, .first_glyph = engine->layout.glyph_count};
    if (!coir_text_find_levels(engine, paragraph) || !shape_line(engine, &line)) {
        return false;
    }
    if (engine->request->width == 0 || line.ink_width <= engine->request->width) {
        return add_line(engine, &line);
    }

    engine->layout.glyph_count = line.first_glyph;
    bool worked = coir_text_find_breaks(engine, paragraph);
    for (coir_span rest = paragraph; worked && rest.start < rest.end; rest.start = line.span.end) {
        worked = fit_line(engine, rest, &line) && add_line(engine, &line);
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

const coir_text_layout *coir_lay_out_text(coir_layout_engine *engine, const coir_text_request *request)
{
    coir_text_layout *layout = &engine->layout;
    engine->request = request;
    if (!coir_text_read(engine) || !COIR_TEXT_RESERVE(layout->stops, layout->stop_capacity, engine->grapheme_count)) {
        return NULL;
    }
    layout->glyph_count = layout->line_count = 0;
    layout->stop_count = engine->grapheme_count;
    layout->size.x = 0;
    layout->em = request->size;
    layout->line_height = request->faces[0]->line_height * request->size;
    layout->line_step = layout->line_height * request->line_spacing;

    for (uint32_t start = 0, i = 0; i < engine->grapheme_count; i++) {
        layout->stops[i].offset = engine->graphemes[i].offset;
        if (engine->graphemes[i].kind == COIR_GRAPHEME_END) {
            if (!lay_out_paragraph(engine, (coir_span){start, i})) {
                return NULL;
            }
            start = i + 1;
        }
    }
    layout->size.y = layout->line_height + (float)(layout->line_count - 1) * layout->line_step;
    align_lines(layout, request->indents);
    return layout;
}
