/* Shapes a changing number without HarfBuzz, and to the same result.
 *
 * HarfBuzz can flag each glyph that one of the font's rules looked at, whether or not the rule then
 * applied. If no rule begins at any digit, and none looked at this digit from elsewhere, another
 * may take its place and nothing else will change. So a short line is shaped once, as a pattern, and
 * later lines that differ only in such digits are made from that. A font that kerns its digits, or
 * joins them, fails the test and is shaped in full. */
#include "assets/text_setter.h"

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

/* Each character's cluster is its index. */
static coir_shaped shape_with_flags(hb_buffer_t *buffer, const coir_face *face, hb_script_t script, const uint32_t *codes,
                                    uint32_t count)
{
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, codes, (int)count, 0, (int)count);
    hb_buffer_set_flags(buffer, FLAG_WHAT_RULES_SEE);
    coir_shaped shaped = coir_text_run_harfbuzz(buffer, face, script, HB_DIRECTION_LTR);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_DEFAULT);
    return shaped;
}

static void try_digits(hb_buffer_t *buffer, const coir_face *face, coir_digits *digits)
{
    static const uint32_t codes[] = {'0', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '0'};
    uint32_t count = sizeof codes / sizeof *codes;
    coir_shaped shaped = shape_with_flags(buffer, face, digits->script, codes, count);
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

/* The same for lines that differ only in their digits, and zero for one with none. */
static uint32_t hash_of(const uint32_t *codes, uint32_t count)
{
    uint32_t hash = 0;
    bool numbered = false;
    for (uint32_t i = 0; i < count; i++) {
        numbered |= is_digit(codes[i]);
        hash = hash * 33 + (is_digit(codes[i]) ? '0' : codes[i]);
    }
    return numbered ? hash | UINT32_C(1) << 31 : 0;
}

static bool fits(const coir_pattern *pattern, const coir_digits *digits, const uint32_t *codes, uint32_t count)
{
    bool same = pattern->face == digits->face && pattern->script == digits->script && pattern->code_count == count;
    for (uint32_t i = 0; same && i < count; i++) {
        same = pattern->codes[i] == COIR_ANY_DIGIT ? is_digit(codes[i]) : pattern->codes[i] == codes[i];
    }
    return same;
}

/* A flag on the next glyph counts too, as it speaks of the boundary between the two. */
static void keep(coir_pattern *pattern, const coir_digits *digits, const uint32_t *codes, uint32_t count,
                 coir_shaped shaped)
{
    pattern->face = digits->face;
    pattern->script = digits->script;
    pattern->code_count = count;
    pattern->glyph_count = shaped.count;
    memcpy(pattern->codes, codes, count * sizeof *codes);
    memcpy(pattern->glyphs, shaped.glyphs, shaped.count * sizeof *shaped.glyphs);
    memcpy(pattern->positions, shaped.positions, shaped.count * sizeof *shaped.positions);

    for (uint32_t i = 0; i < shaped.count; i++) {
        const hb_glyph_info_t *glyph = &shaped.glyphs[i];
        bool last = i + 1 == shaped.count;
        bool alone =
            (i == 0 || glyph[-1].cluster < glyph->cluster) && (last ? count : glyph[1].cluster) == glyph->cluster + 1;
        if (is_digit(codes[glyph->cluster]) && alone && !is_flagged(glyph) && (last || !is_flagged(glyph + 1))) {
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

coir_shaped coir_text_shape_number(coir_typesetter *setter, const coir_face *face, coir_span line)
{
    const coir_grapheme *first = &setter->graphemes[line.start];
    const uint32_t *codes = &setter->codes[first->first];
    uint32_t count = setter->graphemes[line.end].first - first->first;
    uint32_t hash = count <= COIR_PATTERN_LENGTH && count == line.end - line.start ? hash_of(codes, count) : 0;
    const coir_digits *digits = hash ? digits_of(setter, face, first->script) : NULL;
    if (!digits || !digits->independent) {
        return (coir_shaped){0};
    }

    coir_numbers *numbers = &setter->numbers;
    for (int i = 0; i < COIR_PATTERNS; i++) {
        if (numbers->hashes[i] == hash && fits(&numbers->patterns[i], digits, codes, count)) {
            return fill_in(&numbers->patterns[i], digits, codes);
        }
    }
    coir_shaped shaped = shape_with_flags(setter->buffer, face, first->script, codes, count);
    if (shaped.count > 0 && shaped.count <= COIR_PATTERN_LENGTH) {
        uint32_t slot = numbers->patterns_made++ % COIR_PATTERNS;
        numbers->hashes[slot] = hash;
        keep(&numbers->patterns[slot], digits, codes, count, shaped);
    }
    return shaped;
}
