/* Shapes a changing number, and the words around it, without HarfBuzz and to the same result.
 *
 * HarfBuzz can flag each glyph that one of the font's rules looked at, whether or not the rule then
 * applied. If no rule begins at any digit, and none looked at this digit from elsewhere, another
 * may take its place and nothing else will change. So a short run is shaped once, as a pattern, and
 * later runs that differ only in such digits are made from that. A font that kerns its digits, or
 * joins them, fails the test and is shaped in full. */
#include "modules/text/typesetter.h"

#include <string.h>

#if HB_VERSION_ATLEAST(4, 0, 0)
#define CAN_FLAG true
#define FLAG_WHAT_RULES_SEE HB_BUFFER_FLAG_PRODUCE_UNSAFE_TO_CONCAT
#else
#define CAN_FLAG false
#define FLAG_WHAT_RULES_SEE HB_BUFFER_FLAG_DEFAULT
#endif

static bool is_digit(uint32_t code)
{
    return code - '0' < 10;
}

static bool is_flagged(const hb_glyph_info_t *glyph)
{
    return hb_glyph_info_get_glyph_flags(glyph) != 0;
}

/* A run on its own. Each character's cluster is its index. */
typedef struct phrase {
    const coir_face *face;
    hb_script_t script;
    hb_direction_t direction;
    const uint32_t *codes;
    uint32_t count;
} phrase;

static coir_shaped shape_with_flags(hb_buffer_t *buffer, const phrase *words)
{
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, words->codes, (int)words->count, 0, (int)words->count);
    hb_buffer_set_flags(buffer, FLAG_WHAT_RULES_SEE);
    coir_shaped shaped = coir_text_run_harfbuzz(buffer, words->face, words->script, words->direction);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_DEFAULT);
    return shaped;
}

static void try_digits(hb_buffer_t *buffer, const coir_face *face, coir_digits *digits)
{
    static const uint32_t codes[] = {'0', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '0'};
    uint32_t count = sizeof codes / sizeof *codes;
    coir_shaped shaped = shape_with_flags(buffer, &(phrase){face, digits->script, HB_DIRECTION_LTR, codes, count});
    digits->independent = CAN_FLAG && shaped.count == count;
    for (uint32_t i = 0; digits->independent && i < count; i++) {
        /* Even a rule that swaps one glyph for another would let a rule from elsewhere see something else. */
        hb_codepoint_t plain = 0;
        hb_font_get_nominal_glyph(face->shaper, codes[i], &plain);
        digits->independent = !is_flagged(&shaped.glyphs[i]) && shaped.glyphs[i].codepoint == plain;
        digits->glyphs[codes[i] - '0'] = plain;
        digits->positions[codes[i] - '0'] = shaped.positions[i];
    }
}

static const coir_digits *digits_of(coir_typesetter *setter, const coir_face *face, hb_script_t script)
{
    coir_numbers *numbers = &setter->numbers;
    for (int i = 0; i < COIR_DIGIT_SETS; i++) {
        if (numbers->digits[i].face == face->id && numbers->digits[i].script == script) {
            return &numbers->digits[i];
        }
    }
    coir_digits *digits = &numbers->digits[numbers->digits_made++ % COIR_DIGIT_SETS];
    *digits = (coir_digits){.face = face->id, .script = script};
    try_digits(setter->buffer, face, digits);
    return digits;
}

/* The same for runs that differ only in their digits. */
static uint32_t hash_of(const phrase *words)
{
    uint32_t hash = 1;
    for (uint32_t i = 0; i < words->count; i++) {
        hash = hash * 33 + (is_digit(words->codes[i]) ? '0' : words->codes[i]);
    }
    return hash;
}

static bool fits(const coir_pattern *pattern, const phrase *words)
{
    bool same = pattern->face == words->face->id && pattern->script == words->script &&
                pattern->direction == words->direction && pattern->code_count == words->count;
    for (uint32_t i = 0; same && i < words->count; i++) {
        same = pattern->codes[i] == COIR_ANY_DIGIT ? is_digit(words->codes[i]) : pattern->codes[i] == words->codes[i];
    }
    return same;
}

static void keep(coir_pattern *pattern, const phrase *words, coir_shaped shaped)
{
    pattern->face = words->face->id;
    pattern->script = words->script;
    pattern->direction = words->direction;
    pattern->code_count = words->count;
    pattern->glyph_count = shaped.count;
    memcpy(pattern->codes, words->codes, words->count * sizeof *words->codes);
    memcpy(pattern->glyphs, shaped.glyphs, shaped.count * sizeof *shaped.glyphs);
    memcpy(pattern->positions, shaped.positions, shaped.count * sizeof *shaped.positions);
}

/* A flag speaks of the boundary before its glyph, so that on the next glyph counts too. */
static void free_digits(coir_pattern *pattern)
{
    for (uint32_t i = 0; i < pattern->glyph_count; i++) {
        const hb_glyph_info_t *glyph = &pattern->glyphs[i];
        bool last = i + 1 == pattern->glyph_count;
        bool alone = (i == 0 || glyph[-1].cluster < glyph->cluster) &&
                     (last ? pattern->code_count : glyph[1].cluster) == glyph->cluster + 1;
        if (is_digit(pattern->codes[glyph->cluster]) && alone && !is_flagged(glyph) && (last || !is_flagged(glyph + 1))) {
            pattern->codes[glyph->cluster] = COIR_ANY_DIGIT;
        }
    }
}

static coir_shaped fill_in(coir_pattern *pattern, const coir_digits *digits, const uint32_t *codes)
{
    for (uint32_t i = 0; i < pattern->glyph_count; i++) {
        uint32_t place = pattern->glyphs[i].cluster;
        if (pattern->codes[place] == COIR_ANY_DIGIT) {
            pattern->glyphs[i].codepoint = digits->glyphs[codes[place] - '0'];
            pattern->positions[i] = digits->positions[codes[place] - '0'];
        }
    }
    return (coir_shaped){pattern->glyphs, pattern->positions, pattern->glyph_count};
}

/* Nothing joins to a character of ASCII, so with one on either side of a cut, the far side does not matter. */
static bool is_clean_cut(const coir_typesetter *setter, uint32_t grapheme, coir_span line)
{
    uint32_t after = setter->graphemes[grapheme].first;
    return grapheme == line.start || grapheme == line.end || setter->codes[after - 1] < 128 || setter->codes[after] < 128;
}

coir_shaped coir_text_shape_by_pattern(coir_typesetter *setter, const coir_face *face, const coir_run *run, coir_span line)
{
    coir_span span = run->span;
    const coir_grapheme *first = &setter->graphemes[span.start];
    phrase words = {face, first->script, run->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR, &setter->codes[first->first],
                    setter->graphemes[span.end].first - first->first};
    if (words.count > COIR_PATTERN_LENGTH || words.count != span.end - span.start ||
        !is_clean_cut(setter, span.start, line) || !is_clean_cut(setter, span.end, line)) {
        return (coir_shaped){0};
    }
    const coir_digits *digits = digits_of(setter, face, words.script);
    if (!digits->independent) {
        return (coir_shaped){0};
    }

    coir_numbers *numbers = &setter->numbers;
    uint32_t hash = hash_of(&words);
    for (int i = 0; i < COIR_PATTERNS; i++) {
        if (numbers->hashes[i] == hash && fits(&numbers->patterns[i], &words)) {
            return fill_in(&numbers->patterns[i], digits, words.codes);
        }
    }
    coir_shaped shaped = shape_with_flags(setter->buffer, &words);
    if (shaped.count > 0 && shaped.count <= COIR_PATTERN_LENGTH) {
        uint32_t slot = numbers->patterns_made++ % COIR_PATTERNS;
        numbers->hashes[slot] = hash;
        keep(&numbers->patterns[slot], &words, shaped);
        if (words.direction == HB_DIRECTION_LTR) {
            free_digits(&numbers->patterns[slot]);
        }
    }
    return shaped;
}
