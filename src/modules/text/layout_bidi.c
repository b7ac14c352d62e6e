/* The order of text that runs both ways: levels for graphemes, and runs in visual order. */
#include "modules/text/layout_engine.h"

bool coir_text_find_levels(coir_layout_engine *engine, coir_span paragraph)
{
    coir_grapheme *graphemes = engine->graphemes;
    uint32_t first = graphemes[paragraph.start].first, count = graphemes[paragraph.end].first - first;
    engine->base_level = 0;
    if (!coir_bidi_is_needed(&engine->codes[first], count)) {
        return true;
    }
    if (!coir_bidi_resolve(&engine->bidi, &engine->codes[first], count, COIR_BIDI_AUTOMATIC)) {
        return false;
    }
    engine->base_level = engine->bidi.base_level;
    for (uint32_t i = paragraph.start; i < paragraph.end; i++) {
        uint32_t start = graphemes[i].first - first, end = graphemes[i + 1].first - first;
        graphemes[i].level = engine->bidi.chars[start].level;
        graphemes[i].is_white_space = coir_bidi_trailing_space(&engine->bidi, start, end) == start;
    }
    return true;
}

static void reverse(coir_run *runs, uint32_t start, uint32_t end)
{
    for (; start + 1 < end; start++, end--) {
        coir_run kept = runs[start];
        runs[start] = runs[end - 1];
        runs[end - 1] = kept;
    }
}

void coir_text_reorder(coir_run *runs, uint32_t count)
{
    uint8_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        highest = runs[i].level > highest ? runs[i].level : highest;
    }
    for (uint8_t level = highest; level > 0; level--) {
        for (uint32_t start = 0, i = 0; i <= count; i++) {
            if (i == count || runs[i].level < level) {
                reverse(runs, start, i);
                start = i + 1;
            }
        }
    }
}
