/* The order of text that runs both ways, after Unicode's annex 9. */
#include "base/error.h"
#include "modules/text/layout_engine.h"

#if COIR_HAVE_FRIBIDI
#include <fribidi.h>
#endif

enum {
    FIRST_RIGHT_TO_LEFT = 0x590
};

#if COIR_HAVE_FRIBIDI

enum {
    MAX_PAIRED = 1024 /* brackets and isolates in a paragraph */
};

/* FriBidi searches the paragraph for each bracket and isolate, so those past the limit become plain neutrals. */
static void limit_pairing(FriBidiCharType *types, FriBidiBracketType *brackets, uint32_t count)
{
    for (uint32_t paired = 0, i = 0; i < count; i++) {
        if ((brackets[i] != FRIBIDI_NO_BRACKET || FRIBIDI_IS_ISOLATE(types[i])) && ++paired > MAX_PAIRED) {
            types[i] = FRIBIDI_TYPE_ON;
            brackets[i] = FRIBIDI_NO_BRACKET;
        }
    }
}

static bool resolve(coir_layout_engine *engine, coir_span paragraph)
{
    coir_grapheme *graphemes = engine->graphemes;
    uint32_t first = graphemes[paragraph.start].first, count = graphemes[paragraph.end].first - first;
    if (!COIR_TEXT_RESERVE(engine->spare, engine->spare_capacity, 3 * count)) {
        return false;
    }
    FriBidiCharType *types = engine->spare;
    FriBidiBracketType *brackets = types + count;
    FriBidiLevel *levels = (FriBidiLevel *)(brackets + count);
    FriBidiParType direction = FRIBIDI_PAR_ON;

    fribidi_get_bidi_types(&engine->codes[first], (int)count, types);
    fribidi_get_bracket_types(&engine->codes[first], (int)count, types, brackets);
    limit_pairing(types, brackets, count);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, (int)count, &direction, levels)) {
        return coir_fail(COIR_ERROR_MEMORY, "FriBidi is out of memory for %u characters", (unsigned)count);
    }
    engine->base_level = FRIBIDI_IS_RTL(direction) != 0;
    for (uint32_t i = paragraph.start; i < paragraph.end; i++) {
        graphemes[i].level = (uint8_t)levels[graphemes[i].first - first];
    }
    return true;
}

#else

/* Without FriBidi: letters and numbers go their own way, and what lies between follows its
 * neighbours if they agree. Brackets are not paired, and embeddings and isolates are ignored. */
typedef enum leaning {
    LEFT_TO_RIGHT,
    RIGHT_TO_LEFT,
    NUMBER,
    NEUTRAL,
} leaning;

static leaning leaning_of(const coir_layout_engine *engine, uint32_t index)
{
    uint32_t code = engine->codes[engine->graphemes[index].first];
    hb_script_t script = hb_unicode_script(engine->unicode, code);
    if (code == 0x200E || code == 0x200F) {
        return code == 0x200E ? LEFT_TO_RIGHT : RIGHT_TO_LEFT;
    }
    if (hb_unicode_general_category(engine->unicode, code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) {
        return NUMBER;
    }
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) {
        return NEUTRAL;
    }
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
}

/* Whether a grapheme is the point of 3.14, or the like. */
static bool inside_number(const coir_layout_engine *engine, coir_span paragraph, uint32_t index)
{
    uint32_t code = engine->codes[engine->graphemes[index].first];
    return ((code >= ',' && code <= '/') || code == ':') && index > paragraph.start && index + 1 < paragraph.end &&
           leaning_of(engine, index - 1) == NUMBER && leaning_of(engine, index + 1) == NUMBER;
}

static bool resolve(coir_layout_engine *engine, coir_span paragraph)
{
    leaning base = NEUTRAL;
    for (uint32_t i = paragraph.start; base > RIGHT_TO_LEFT && i < paragraph.end; i++) {
        base = leaning_of(engine, i);
    }
    engine->base_level = base == RIGHT_TO_LEFT;

    const uint8_t levels[] = {[LEFT_TO_RIGHT] = (uint8_t)(2 * engine->base_level), [RIGHT_TO_LEFT] = 1, [NUMBER] = 2};
    leaning before = engine->base_level ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
    uint32_t neutral = paragraph.start;
    for (uint32_t i = paragraph.start; i < paragraph.end; i++) {
        leaning own = inside_number(engine, paragraph, i) ? NUMBER : leaning_of(engine, i);
        engine->graphemes[i].level = engine->base_level;
        if (own == NEUTRAL) {
            continue;
        }
        leaning way = own == NUMBER ? before : own;
        for (; way == before && neutral < i; neutral++) {
            engine->graphemes[neutral].level = levels[way];
        }
        engine->graphemes[i].level = levels[way == LEFT_TO_RIGHT ? way : own];
        before = way;
        neutral = i + 1;
    }
    return true;
}

#endif

bool coir_text_find_levels(coir_layout_engine *engine, coir_span paragraph)
{
    engine->base_level = 0;
    for (uint32_t i = engine->graphemes[paragraph.start].first; i < engine->graphemes[paragraph.end].first; i++) {
        if (engine->codes[i] >= FIRST_RIGHT_TO_LEFT) {
            return resolve(engine, paragraph);
        }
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
