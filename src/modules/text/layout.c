/* Keeps a finished layout, and finds places in it. */
#include "modules/text/layout.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

bool coir_text_layout_copy(coir_text_layout *to, const coir_text_layout *from)
{
    if (!COIR_TEXT_RESERVE(to->glyphs, to->glyph_capacity, from->glyph_count + 1) ||
        !COIR_TEXT_RESERVE(to->stops, to->stop_capacity, from->stop_count) ||
        !COIR_RESERVE(to->lines, to->line_capacity, from->line_count)) {
        return false;
    }
    if (from->glyph_count > 0) {
        memcpy(to->glyphs, from->glyphs, from->glyph_count * sizeof *to->glyphs);
    }
    memcpy(to->stops, from->stops, from->stop_count * sizeof *to->stops);
    memcpy(to->lines, from->lines, from->line_count * sizeof *to->lines);
    to->glyph_count = from->glyph_count;
    to->stop_count = from->stop_count;
    to->line_count = from->line_count;
    to->size = from->size;
    to->em = from->em;
    to->line_height = from->line_height;
    to->line_step = from->line_step;
    to->tallest = from->tallest;
    to->scale = from->scale;
    to->uneven = from->uneven;
    to->has_color = from->has_color;
    return true;
}

void coir_text_layout_free(coir_text_layout *layout)
{
    coir_free(layout->glyphs);
    coir_free(layout->stops);
    coir_free(layout->lines);
}

/* The last stop at or before `offset`, or else the first. */
static uint32_t stop_at(const coir_text_layout *layout, int offset)
{
    uint32_t low = 0, high = layout->stop_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if ((int)layout->stops[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t coir_text_layout_line_of(const coir_text_layout *layout, int offset, bool trailing)
{
    uint32_t stop = stop_at(layout, offset), low = 0, high = layout->line_count;
    stop -= trailing && stop > 0;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(layout->lines[middle].first_stop <= stop ? &low : &high) = middle;
    }
    return low;
}

coir_rect coir_text_layout_caret(const coir_text_layout *layout, int offset)
{
    const coir_text_line *line = &layout->lines[coir_text_layout_line_of(layout, offset, false)];
    return (coir_rect){layout->stops[stop_at(layout, offset)].x, line->top, 0, line->height};
}

static uint32_t uneven_line_at(const coir_text_layout *layout, float y)
{
    uint32_t low = 0, high = layout->line_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        const coir_text_line *above = &layout->lines[middle - 1];
        *(y >= (above->top + above->height + above[1].top) / 2 ? &low : &high) = middle;
    }
    return low;
}

uint32_t coir_text_layout_line_at(const coir_text_layout *layout, float y)
{
    if (layout->uneven) {
        return uneven_line_at(layout, y);
    }
    float line = (y - layout->line_height / 2) / layout->line_step + 0.5F;
    return (uint32_t)fminf(fmaxf(line, 0), (float)(layout->line_count - 1));
}

int coir_text_layout_offset_at(const coir_text_layout *layout, coir_vec2 point)
{
    uint32_t line = coir_text_layout_line_at(layout, point.y);
    const coir_text_stop *stops = layout->stops;
    uint32_t nearest = layout->lines[line].first_stop;
    for (uint32_t i = nearest + 1; i < coir_text_layout_first_stop(layout, line + 1); i++) {
        /* Against the midpoint, as the distances from a far-off point would round to the same. */
        float middle = (stops[i].x + stops[nearest].x) / 2;
        if (stops[i].x >= stops[nearest].x ? point.x >= middle : point.x < middle) {
            nearest = i;
        }
    }
    return (int)stops[nearest].offset;
}

int coir_text_layout_step(const coir_text_layout *layout, int offset, int direction)
{
    uint32_t stop = stop_at(layout, offset);
    stop += direction > 0 && stop + 1 < layout->stop_count;
    stop -= direction < 0 && stop > 0;
    return (int)layout->stops[stop].offset;
}

/* ---- For editing one line ---- */

float coir_text_layout_edge(const coir_text_layout *layout, int offset, bool trailing)
{
    const coir_text_stop *stop = &layout->stops[stop_at(layout, offset)];
    return trailing && stop > layout->stops ? stop[-1].x + stop[-1].advance : stop->x;
}

static coir_text_extent extent_of(const coir_text_stop *stop)
{
    return (coir_text_extent){stop->x + fminf(stop->advance, 0), stop->x + fmaxf(stop->advance, 0)};
}

int coir_text_layout_hit(const coir_text_layout *layout, float x, bool *trailing)
{
    return coir_text_layout_hit_line(layout, 0, x, trailing);
}

int coir_text_layout_hit_line(const coir_text_layout *layout, uint32_t line, float x, bool *trailing)
{
    /* The distances from a far-off point would round to the same. */
    x = fminf(fmaxf(x, 0), layout->size.x);
    const coir_text_stop *nearest = &layout->stops[layout->lines[line].first_stop];
    const coir_text_stop *end = &layout->stops[coir_text_layout_first_stop(layout, line + 1)];
    float least = INFINITY;
    for (const coir_text_stop *stop = nearest; stop < end; stop++) {
        coir_text_extent extent = extent_of(stop);
        float distance = fmaxf(extent.left - x, x - extent.right);
        if (stop->advance != 0 && distance < least) {
            nearest = stop;
            least = distance;
        }
    }
    *trailing = nearest->advance != 0 && (x >= nearest->x + nearest->advance / 2) == (nearest->advance > 0);
    return (int)nearest[*trailing].offset;
}

uint32_t coir_text_layout_extents(const coir_text_layout *layout, int from, int to,
                                  coir_text_extent extents[COIR_TEXT_MAX_EXTENTS])
{
    float slack = layout->em / 64; /* rounding parts the edges of two runs */
    uint32_t count = 0;
    for (uint32_t i = stop_at(layout, from), end = stop_at(layout, to); i < end; i++) {
        coir_text_extent added = extent_of(&layout->stops[i]);
        for (uint32_t j = count; j-- > 0;) {
            if (extents[j].left <= added.right + slack && added.left <= extents[j].right + slack) {
                added = (coir_text_extent){fminf(added.left, extents[j].left), fmaxf(added.right, extents[j].right)};
                extents[j] = extents[--count];
            }
        }
        if (added.left < added.right && count < COIR_TEXT_MAX_EXTENTS) {
            extents[count++] = added;
        }
    }
    return count;
}
