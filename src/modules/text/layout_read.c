/* Cuts text into graphemes, and finds the face and the script of each, and where lines may break. */
#include "base/error.h"
#include "modules/text/layout_engine.h"

#include <linebreak.h>

enum {
    ZERO_WIDTH_NON_JOINER = 0x200C,
    ZERO_WIDTH_JOINER = 0x200D,
    ZERO_WIDTH_SPACE = 0x200B,
    TEXT_SELECTOR = 0xFE0E,
    EMOJI_SELECTOR = 0xFE0F,
    REPLACEMENT = 0xFFFD,
    CODE_POINTS = 0x110000,
    FIRST_MARK = 0x300,
    MAX_MARKS = 31, /* on one letter; Unicode's stream-safe text has 30 */
};

static bool between(uint32_t code, uint32_t low, uint32_t high)
{
    return code >= low && code <= high;
}

/* Those that HarfBuzz hides. Not every format character is one: the Arabic number signs have glyphs. */
bool coir_text_ignorable(uint32_t code)
{
    static const uint32_t ranges[][2] = {
        {0xAD, 0xAD},     {0x34F, 0x34F},     {0x61C, 0x61C},     {0x17B4, 0x17B5}, {0x180B, 0x180E},
        {0x200B, 0x200F}, {0x202A, 0x202E},   {0x2060, 0x206F},   {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
        {0xFFF0, 0xFFF8}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

/* ---- Graphemes, after Unicode's annex 29 ---- */

static coir_grapheme_kind kind_of(uint32_t code)
{
    if (between(code, '!', '~')) {
        return COIR_GRAPHEME_INK;
    }
    if (between(code, '\n', '\r') || code == 0x85 || code == 0x2028 || code == 0x2029) {
        return COIR_GRAPHEME_END;
    }
    if (code == ' ' || code == 0x3000 || (between(code, 0x2000, 0x200A) && code != 0x2007)) {
        return COIR_GRAPHEME_SPACE;
    }
    if (code == '\t') {
        return COIR_GRAPHEME_TAB;
    }
    return code < 0xA0 ? COIR_GRAPHEME_CONTROL : COIR_GRAPHEME_INK;
}

static bool extends(const coir_layout_engine *engine, uint32_t code)
{
    hb_unicode_general_category_t category = hb_unicode_general_category(engine->unicode, code);
    bool skin_tone = between(code, 0x1F3FB, 0x1F3FF), tag = between(code, 0xE0020, 0xE007F);
    bool voicing = between(code, 0xFF9E, 0xFF9F), thai_or_lao_am = code == 0xE33 || code == 0xEB3;
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           code == ZERO_WIDTH_JOINER || code == ZERO_WIDTH_NON_JOINER || skin_tone || tag || voicing || thai_or_lao_am;
}

static bool is_pictograph(uint32_t code)
{
    return between(code, 0x2190, 0x2BFF) || between(code, 0x1F000, 0x1FAFF);
}

static bool is_flag_letter(uint32_t code)
{
    return between(code, 0x1F1E6, 0x1F1FF);
}

/* A Korean syllable may be spelled as leading consonants, vowels and trailing consonants. */
static bool continues_syllable(uint32_t before, uint32_t code)
{
    bool vowel = between(code, 0x1160, 0x11A7), trailing = between(code, 0x11A8, 0x11FF);
    if (between(before, 0x1100, 0x115F)) {
        return between(code, 0x1100, 0x11A7) || between(code, 0xAC00, 0xD7A3);
    }
    bool whole = between(before, 0xAC00, 0xD7A3);
    bool open = between(before, 0x1160, 0x11A7) || (whole && (before - 0xAC00) % 28 == 0);
    return (open && vowel) || (trailing && (whole || between(before, 0x1160, 0x11FF)));
}

/* Whether the character at `index` belongs to the grapheme before it. */
static bool continues(const coir_layout_engine *engine, const coir_grapheme *grapheme, uint32_t index)
{
    uint32_t base = engine->codes[grapheme->first], before = engine->codes[index - 1], code = engine->codes[index];
    if (code < FIRST_MARK || grapheme->kind >= COIR_GRAPHEME_TAB) {
        return before == '\r' && code == '\n';
    }
    return extends(engine, code) || continues_syllable(before, code) ||
           (before == ZERO_WIDTH_JOINER && is_pictograph(base) && is_pictograph(code)) ||
           (index == grapheme->first + 1 && is_flag_letter(base) && is_flag_letter(code));
}

/* Marks past the limit are left out: HarfBuzz looks back from each for its letter, over all the
 * others and over anything ignorable, in time that grows with the square of their number. */
static void cut(coir_layout_engine *engine, const hb_glyph_info_t *characters, uint32_t count)
{
    coir_grapheme *next = engine->graphemes;
    uint32_t kept = 0, marks = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t code = engine->codes[kept] = characters[i].codepoint;
        if (i == 0 || !continues(engine, next - 1, kept)) {
            *next++ = (coir_grapheme){.offset = characters[i].cluster, .first = kept++, .kind = (uint8_t)kind_of(code)};
            marks = coir_text_ignorable(code) ? marks : 0;
        } else if (marks++ < MAX_MARKS) {
            next[-1].kind = next[-1].kind == COIR_GRAPHEME_SPACE ? COIR_GRAPHEME_INK : next[-1].kind;
            kept++;
        }
    }
    *next++ = (coir_grapheme){.offset = (uint32_t)engine->request->length, .first = kept, .kind = COIR_GRAPHEME_END};
    engine->grapheme_count = (uint32_t)(next - engine->graphemes);
}

/* ---- Faces and scripts ---- */

uint32_t coir_text_compose(const coir_layout_engine *engine, const coir_face *face, const uint32_t **next,
                           const uint32_t *end)
{
    uint32_t code = *(*next)++;
    hb_codepoint_t both = 0;
    while (*next < end && hb_unicode_compose(engine->unicode, code, **next, &both) && coir_face_has(face, both)) {
        code = both;
        ++*next;
    }
    return code;
}

/* HarfBuzz builds a letter that a face lacks out of a plainer one and accents. */
static bool can_show(const coir_layout_engine *engine, const coir_face *face, uint32_t code)
{
    while (!coir_face_has(face, code) && !coir_text_ignorable(code)) {
        hb_codepoint_t accent = 0;
        if (!face->shaper || !hb_unicode_decompose(engine->unicode, code, &code, &accent) ||
            (accent != 0 && !coir_face_has(face, accent))) {
            return false;
        }
    }
    return true;
}

/* Whether a grapheme is shown as a coloured emoji by default (Emoji_Presentation), or asks to be. */
static bool is_emoji(const uint32_t *codes, uint32_t count)
{
    static const uint16_t ranges[][2] = {
        {0x231A, 0x231B}, {0x23E9, 0x23EC}, {0x23F0, 0x23F0}, {0x23F3, 0x23F3}, {0x25FD, 0x25FE}, {0x2614, 0x2615},
        {0x2648, 0x2653}, {0x267F, 0x267F}, {0x2693, 0x2693}, {0x26A1, 0x26A1}, {0x26AA, 0x26AB}, {0x26BD, 0x26BE},
        {0x26C4, 0x26C5}, {0x26CE, 0x26CE}, {0x26D4, 0x26D4}, {0x26EA, 0x26EA}, {0x26F2, 0x26F3}, {0x26F5, 0x26F5},
        {0x26FA, 0x26FA}, {0x26FD, 0x26FD}, {0x2705, 0x2705}, {0x270A, 0x270B}, {0x2728, 0x2728}, {0x274C, 0x274C},
        {0x274E, 0x274E}, {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27B0, 0x27B0}, {0x27BF, 0x27BF},
        {0x2B1B, 0x2B1C}, {0x2B50, 0x2B50}, {0x2B55, 0x2B55},
    };
    if (count > 1 && (codes[1] == TEXT_SELECTOR || codes[1] == EMOJI_SELECTOR)) {
        return codes[1] == EMOJI_SELECTOR;
    }
    bool found = between(codes[0], 0x1F000, 0x1FAFF) || (count > 1 && between(codes[1], 0x1F3FB, 0x1F3FF));
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && codes[0] >= ranges[i][0]; i++) {
        found |= codes[0] <= ranges[i][1];
    }
    return found;
}

static bool can_show_all(const coir_layout_engine *engine, const coir_face *face, const uint32_t *codes, uint32_t count)
{
    bool shown = true;
    for (const uint32_t *next = codes; shown && next < codes + count;) {
        shown = can_show(engine, face, coir_text_compose(engine, face, &next, codes + count));
    }
    return shown;
}

/* Text fonts have emoji with no colours, and emoji fonts have wide digits and spaces. So each kind is tried first for what it
 * is made for. The style's own font is always tried for text, and a bitmap font for emoji too. */
static int face_by_kind(const coir_layout_engine *engine, const coir_run_format *format, const uint32_t *codes,
                        uint32_t count)
{
    bool emoji = is_emoji(codes, count);
    for (int i = 0; i < format->face_count; i++) {
        const coir_face *face = format->faces[i];
        bool suits = emoji ? face->has_color || !face->shaper : !face->has_color || i == 0;
        if (suits && can_show_all(engine, face, codes, count)) {
            return i;
        }
    }
    return -1;
}

/* The first face that can show all of these characters, or -1. */
static int face_for(const coir_layout_engine *engine, const coir_run_format *format, const uint32_t *codes, uint32_t count)
{
    int face = format->has_color ? face_by_kind(engine, format, codes, count) : -1;
    for (int i = 0; face < 0 && i < format->face_count; i++) {
        face = can_show_all(engine, format->faces[i], codes, count) ? i : -1;
    }
    return face;
}

static bool is_space(const coir_layout_engine *engine, uint32_t code)
{
    return hb_unicode_general_category(engine->unicode, code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

/* As UTF-8. */
static void encode(uint32_t code, char bytes[4])
{
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = more; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(more > 0 ? (0xF80U >> more | code) & 0xFF : code);
}

/* Warns, once, of a character that no face has. Fails only for want of memory. */
static bool report_missing(coir_layout_engine *engine, uint32_t code)
{
    engine->reported = engine->reported ? engine->reported : coir_alloc(CODE_POINTS / 8);
    if (!engine->reported) {
        return false;
    }
    uint8_t bit = (uint8_t)(1U << code % 8);
    if (!(engine->reported[code / 8] & bit)) {
        engine->reported[code / 8] |= bit;
        char character[5] = "";
        encode(code, character);
        coir_warn("no font has the character U+%04X \"%s\"; coir_font_add_fallback can add one that does", (unsigned)code,
                  character);
    }
    return true;
}

/* For a grapheme whose first character no face has. HarfBuzz makes any kind of space out of the plain one. */
static uint8_t replace(const coir_layout_engine *engine, const coir_run_format *format, uint32_t *codes, uint32_t count)
{
    bool space = is_space(engine, codes[0]);
    uint8_t face = 0;
    for (; face + 1U < format->face_count; face++) {
        const coir_face *candidate = format->faces[face];
        if (space ? candidate->shaper != NULL : coir_face_has(candidate, REPLACEMENT) || candidate->bitmap.invalid) {
            break;
        }
    }
    for (uint32_t i = 0; !space && i < count; i++) {
        codes[i] = i == 0 ? REPLACEMENT : ZERO_WIDTH_NON_JOINER;
    }
    return face;
}

static bool choose_face(coir_layout_engine *engine, coir_grapheme *grapheme)
{
    uint32_t *codes = &engine->codes[grapheme->first], count = grapheme[1].first - grapheme->first;
    const coir_run_format *format = coir_format_of(engine, grapheme);
    if (count == 1 && codes[0] < 128 && format->faces[0]->has_ascii[codes[0]]) {
        return true;
    }
    static const uint32_t hyphen = '-';
    int face = codes[0] == COIR_SOFT_HYPHEN && count == 1 ? face_for(engine, format, &hyphen, 1) : -1;
    face = face < 0 ? face_for(engine, format, codes, count) : face;
    for (uint32_t i = 0; face < 0 && i < count; i++) {
        if (face_for(engine, format, &codes[i], 1) < 0 && !is_space(engine, codes[i]) &&
            !report_missing(engine, codes[i])) {
            return false;
        }
    }
    face = face < 0 && count > 1 ? face_for(engine, format, codes, 1) : face;
    grapheme->face = face >= 0 ? (uint8_t)face : replace(engine, format, codes, count);
    return true;
}

static hb_script_t script_of(const coir_layout_engine *engine, uint32_t code)
{
    if (code < 128) {
        return between(code | 0x20, 'a', 'z') ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    }
    hb_script_t script = hb_unicode_script(engine->unicode, code);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/* A grapheme has the format of its first byte. */
static void assign_formats(coir_layout_engine *engine)
{
    const coir_text_request *request = engine->request;
    uint16_t format = 0;
    for (coir_grapheme *grapheme = engine->graphemes; grapheme < engine->graphemes + engine->grapheme_count; grapheme++) {
        while (format + 1U < request->format_count && request->formats[format + 1].start <= grapheme->offset) {
            format++;
        }
        grapheme->format = format;
        if (request->formats[format].image_width >= 0 && request->formats[format].start == grapheme->offset) {
            grapheme->kind = COIR_GRAPHEME_IMAGE;
        }
    }
}

/* Digits, spaces and punctuation take the script before them or, to open a paragraph, the one after. */
static bool classify(coir_layout_engine *engine)
{
    coir_grapheme *graphemes = engine->graphemes;
    hb_script_t current = HB_SCRIPT_COMMON;
    uint32_t start = 0;
    for (uint32_t i = 0; i < engine->grapheme_count; i++) {
        if (graphemes[i].kind == COIR_GRAPHEME_END) {
            current = HB_SCRIPT_COMMON;
            start = i + 1;
            continue;
        }
        hb_script_t script = script_of(engine, engine->codes[graphemes[i].first]);
        for (; script != HB_SCRIPT_COMMON && current == HB_SCRIPT_COMMON && start < i; start++) {
            graphemes[start].script = script;
        }
        current = script == HB_SCRIPT_COMMON ? current : script;
        graphemes[i].script = current;
        if (graphemes[i].kind < COIR_GRAPHEME_TAB && !choose_face(engine, &graphemes[i])) {
            return false;
        }
    }
    return true;
}

bool coir_text_read(coir_layout_engine *engine)
{
    /* HarfBuzz decodes, and gives U+FFFD for each byte that is out of place. */
    int length = (int)engine->request->length;
    hb_buffer_clear_contents(engine->buffer);
    hb_buffer_add_utf8(engine->buffer, engine->request->text, length, 0, length);
    unsigned count = 0;
    const hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(engine->buffer, &count);
    if (!hb_buffer_allocation_successful(engine->buffer)) {
        return coir_fail(COIR_ERROR_MEMORY, "HarfBuzz is out of memory for %d bytes of text", length);
    }
    if (!COIR_TEXT_RESERVE(engine->codes, engine->code_capacity, count + COIR_ELLIPSIS_ROOM) ||
        !COIR_TEXT_RESERVE(engine->graphemes, engine->grapheme_capacity, count + 1 + COIR_ELLIPSIS_ROOM)) {
        return false;
    }
    cut(engine, characters, count);
    if (engine->request->format_count > 1) {
        assign_formats(engine);
    }
    return classify(engine);
}

/* ---- Breaks ---- */

/* Whether the grapheme and the one before it are in one Korean word, with its digits, particles and punctuation. */
static bool is_in_korean_word(const coir_layout_engine *engine, const coir_grapheme *grapheme)
{
    uint32_t before = engine->codes[grapheme[-1].first];
    return grapheme[-1].kind == COIR_GRAPHEME_INK && before != ZERO_WIDTH_SPACE && before != COIR_SOFT_HYPHEN &&
           (script_of(engine, before) == HB_SCRIPT_HANGUL ||
            script_of(engine, engine->codes[grapheme->first]) == HB_SCRIPT_HANGUL);
}

bool coir_text_find_breaks(coir_layout_engine *engine, coir_span paragraph)
{
    coir_grapheme *graphemes = engine->graphemes;
    uint32_t first = graphemes[paragraph.start].first, count = graphemes[paragraph.end].first - first;
    if (!COIR_TEXT_RESERVE(engine->breaks, engine->break_capacity, count)) {
        return false;
    }

    /* No language, but the strict rules: Japanese keeps a small kana or the long vowel mark with the letter before. */
    set_linebreaks_utf32((const utf32_t *)&engine->codes[first], count, "-strict", engine->breaks);
    for (uint32_t i = paragraph.start + 1; i < paragraph.end; i++) {
        graphemes[i].may_begin_line =
            engine->breaks[graphemes[i].first - first - 1] == LINEBREAK_ALLOWBREAK &&
            !(engine->request->break_korean_at_spaces && is_in_korean_word(engine, &graphemes[i]));
    }
    return true;
}
