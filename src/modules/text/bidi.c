#include "modules/text/bidi.h"

#include "base/memory.h"
#include "modules/text/bidi_tables.h"

#include <stddef.h>

#define NONE UINT32_MAX
#define BIT(name) (1U << COIR_BIDI_##name)

enum {
    MAX_LEVEL = 125,        /* BD2 */
    MAX_OPEN_BRACKETS = 63, /* BD16 */

    /* Sets of classes. */
    LETTERS = BIT(L) | BIT(R) | BIT(AL),
    NUMBERS = BIT(EN) | BIT(AN),
    SEPARATORS = BIT(B) | BIT(S),
    EMBEDDINGS = BIT(LRE) | BIT(LRO) | BIT(RLE) | BIT(RLO),
    INITIATORS = BIT(LRI) | BIT(RLI) | BIT(FSI),
    REMOVED = EMBEDDINGS | BIT(PDF) | BIT(BN),
    NEUTRALS = SEPARATORS | INITIATORS | BIT(PDI) | BIT(WS) | BIT(ON),
    WHITE_SPACE = REMOVED | INITIATORS | BIT(PDI) | BIT(WS),
};

static bool is(uint8_t type, uint32_t set)
{
    return set >> type & 1;
}

static uint8_t direction_of(uint8_t level)
{
    return level & 1 ? COIR_BIDI_R : COIR_BIDI_L;
}

/* ---- Properties ---- */

/* The last entry that is at most `key`, or else the first. */
static uint32_t look_up(const uint32_t *table, size_t count, uint32_t key)
{
    while (count > 1) {
        size_t half = count / 2;
        table += table[half] <= key ? half : 0;
        count -= half;
    }
    return *table;
}

coir_bidi_class coir_bidi_class_of(uint32_t code)
{
    return (coir_bidi_class)(look_up(class_ranges, sizeof class_ranges / sizeof *class_ranges, code << 8 | 0xFF) & 0xFF);
}

/* What both brackets of a pair have in common, or zero for any other character. */
static uint32_t pair_of(uint32_t code, bool *opens)
{
    size_t count = sizeof brackets / sizeof *brackets;
    uint32_t entry = look_up(brackets, count, code << 16 | 0xFFFF);

    /* U+2329 is the one opening bracket whose canonical form is another character. */
    *opens = code == (entry & 0xFFFF) || code == 0x2329;
    return entry >> 16 == code ? entry & 0xFFFF : 0;
}

bool coir_bidi_is_needed(const uint32_t *codes, uint32_t count)
{
    /* The blocks that Unicode keeps for right-to-left scripts, and the controls of direction. */
    static const uint32_t ranges[][2] = {{0x590, 0x8FF},   {0x200F, 0x200F}, {0x202B, 0x202E},   {0x2067, 0x2067},
                                         {0xFB1D, 0xFDFF}, {0xFE70, 0xFEFE}, {0x10800, 0x10FFF}, {0x1E800, 0x1EFFF}};
    for (uint32_t i = 0; i < count; i++) {
        for (size_t j = 0; j < sizeof ranges / sizeof *ranges && codes[i] >= ranges[j][0]; j++) {
            if (codes[i] <= ranges[j][1]) {
                return true;
            }
        }
    }
    return false;
}

/* ---- Explicit levels ---- */

/* BD9, P2 and P3. An FSI takes the direction of its first letter too. Open isolates are a stack, linked by `partner`. */
static void match_isolates(coir_bidi *bidi, coir_bidi_direction direction)
{
    coir_bidi_char *chars = bidi->chars;
    uint32_t open = NONE;
    for (uint32_t i = 0; i < bidi->count; i++) {
        uint8_t type = chars[i].original;
        if (is(type, INITIATORS)) {
            chars[i].partner = open;
            open = i;
        } else if (type == COIR_BIDI_PDI && open != NONE) {
            uint32_t outer = chars[open].partner;
            chars[open].partner = i;
            chars[i].partner = open;
            open = outer;
        } else if (is(type, LETTERS) && open == NONE && direction == COIR_BIDI_AUTOMATIC) {
            direction = type == COIR_BIDI_L ? COIR_BIDI_LEFT_TO_RIGHT : COIR_BIDI_RIGHT_TO_LEFT;
        } else if (is(type, LETTERS) && open != NONE && chars[open].type == COIR_BIDI_FSI) {
            chars[open].type = type == COIR_BIDI_L ? COIR_BIDI_LRI : COIR_BIDI_RLI;
        }
        while (open != NONE && (type == COIR_BIDI_B || i + 1 == bidi->count)) {
            uint32_t outer = chars[open].partner;
            chars[open].partner = NONE;
            open = outer;
        }
    }
    bidi->base_level = direction == COIR_BIDI_RIGHT_TO_LEFT;
}

typedef struct status {
    uint8_t level;
    uint8_t opener; /* the class that began it */
} status;

/* X1. What is nested too deep is only counted. */
typedef struct status_stack {
    status entries[MAX_LEVEL + 1];
    uint32_t top, isolates, extra_isolates, extra_embeddings;
} status_stack;

/* X2 to X5c. */
static void push(status_stack *stack, uint8_t opener)
{
    int outer = stack->entries[stack->top].level;
    int level = is(opener, BIT(RLE) | BIT(RLO) | BIT(RLI)) ? (outer + 1) | 1 : (outer + 2) & ~1;
    if (level <= MAX_LEVEL && stack->extra_isolates == 0 && stack->extra_embeddings == 0) {
        stack->entries[++stack->top] = (status){(uint8_t)level, opener};
        stack->isolates += is(opener, INITIATORS);
    } else if (is(opener, INITIATORS)) {
        stack->extra_isolates++;
    } else if (stack->extra_isolates == 0) {
        stack->extra_embeddings++;
    }
}

/* X6a. */
static void pop_isolate(status_stack *stack)
{
    if (stack->extra_isolates > 0) {
        stack->extra_isolates--;
    } else if (stack->isolates > 0) {
        while (!is(stack->entries[stack->top].opener, INITIATORS)) {
            stack->top--;
        }
        stack->top--;
        stack->isolates--;
        stack->extra_embeddings = 0;
    }
}

/* X7. */
static void pop_embedding(status_stack *stack)
{
    if (stack->extra_isolates == 0 && stack->extra_embeddings > 0) {
        stack->extra_embeddings--;
    } else if (stack->extra_isolates == 0 && is(stack->entries[stack->top].opener, EMBEDDINGS)) {
        stack->top--;
    }
}

/* X1 to X8. The later rules treat all neutrals alike, so they become ON. */
static void find_explicit_levels(coir_bidi *bidi)
{
    status_stack stack = {.entries = {{bidi->base_level, COIR_BIDI_ON}}};
    for (coir_bidi_char *c = bidi->chars; c < bidi->chars + bidi->count; c++) {
        uint8_t type = c->type;
        if (type == COIR_BIDI_PDI) {
            pop_isolate(&stack);
        } else if (type == COIR_BIDI_PDF) {
            pop_embedding(&stack);
        } else if (type == COIR_BIDI_B) {
            stack.top = stack.isolates = stack.extra_isolates = stack.extra_embeddings = 0;
        }

        status current = stack.entries[stack.top];
        c->level = current.level;
        if (is(current.opener, BIT(LRO) | BIT(RLO))) {
            c->type = direction_of(current.level);
        } else if (is(type, NEUTRALS)) {
            c->type = COIR_BIDI_ON;
        }
        if (is(type, EMBEDDINGS | INITIATORS)) {
            push(&stack, type);
        }
    }
}

/* ---- One isolating run sequence (BD13) ---- */

typedef struct coir_bidi_item {
    uint32_t index;  /* in the paragraph */
    uint32_t closer; /* for the opening bracket of a pair, the item that closes it; or else zero */
    uint8_t inside;  /* the set of the directions between those two */
    uint8_t type;
} item;

typedef struct sequence {
    item *items;
    uint32_t count;
    uint8_t direction, before, after; /* L or R: of its level, and the standard's sos and eos */
} sequence;

/* W1 to W3. */
static void resolve_marks_and_arabic(const sequence *run)
{
    uint8_t previous = run->before, letter = run->before;
    for (item *at = run->items; at < run->items + run->count; at++) {
        previous = at->type == COIR_BIDI_NSM ? previous : at->type;
        letter = is(previous, LETTERS) ? previous : letter;
        if (previous == COIR_BIDI_EN && letter == COIR_BIDI_AL) {
            at->type = COIR_BIDI_AN;
        } else {
            at->type = previous == COIR_BIDI_AL ? (uint8_t)COIR_BIDI_R : previous;
        }
    }
}

/* W4 to W7. */
static void resolve_numbers(const sequence *run)
{
    item *items = run->items;
    for (uint32_t i = 1; i + 1 < run->count; i++) {
        uint8_t number = items[i - 1].type;
        if (number == items[i + 1].type && ((items[i].type == COIR_BIDI_CS && is(number, NUMBERS)) ||
                                            (items[i].type == COIR_BIDI_ES && number == COIR_BIDI_EN))) {
            items[i].type = number;
        }
    }
    for (uint32_t i = 1; i < run->count; i++) {
        if (items[i].type == COIR_BIDI_ET && items[i - 1].type == COIR_BIDI_EN) {
            items[i].type = COIR_BIDI_EN;
        }
    }
    for (uint32_t i = run->count; i > 1; i--) {
        if (items[i - 2].type == COIR_BIDI_ET && items[i - 1].type == COIR_BIDI_EN) {
            items[i - 2].type = COIR_BIDI_EN;
        }
    }

    uint8_t letter = run->before;
    for (item *at = items; at < items + run->count; at++) {
        if (is(at->type, LETTERS)) {
            letter = at->type;
        } else if (is(at->type, BIT(ES) | BIT(ET) | BIT(CS))) {
            at->type = COIR_BIDI_ON;
        } else if (at->type == COIR_BIDI_EN && letter == COIR_BIDI_L) {
            at->type = COIR_BIDI_L;
        }
    }
}

/* How a letter or a number acts on the neutrals beside it. */
static uint8_t influence_of(uint8_t type)
{
    return type == COIR_BIDI_L ? COIR_BIDI_L : COIR_BIDI_R;
}

/* BD16. Each pair also learns which directions are inside it, so that N0 need not search. */
static void pair_brackets(const sequence *run, const uint32_t *codes)
{
    struct {
        uint32_t pair;
        item *opener;
    } open[MAX_OPEN_BRACKETS];
    uint32_t depth = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        item *at = &run->items[i];
        if (at->type != COIR_BIDI_ON) {
            if (depth > 0) {
                open[depth - 1].opener->inside |= (uint8_t)(1U << influence_of(at->type));
            }
            continue;
        }
        bool opens = false;
        uint32_t pair = pair_of(codes[at->index], &opens);
        if (pair && opens) {
            if (depth == MAX_OPEN_BRACKETS) {
                return;
            }
            open[depth].pair = pair;
            open[depth++].opener = at;
            continue;
        }

        uint32_t match = pair ? depth : 0;
        while (match > 0 && open[match - 1].pair != pair) {
            match--;
        }
        if (match > 0) {
            open[match - 1].opener->closer = i;
            while (depth >= match && --depth > 0) {
                open[depth - 1].opener->inside |= open[depth].opener->inside;
            }
        }
    }
}

/* The marks on a bracket go with it. */
static void set_bracket(const sequence *run, const coir_bidi_char *chars, uint32_t i, uint8_t direction)
{
    do {
        run->items[i++].type = direction;
    } while (i < run->count && chars[run->items[i].index].original == COIR_BIDI_NSM);
}

/* N0. */
static void resolve_brackets(const sequence *run, const coir_bidi_char *chars)
{
    uint8_t context = run->before;
    for (uint32_t i = 0; i < run->count; i++) {
        const item *at = &run->items[i];
        if (at->closer && at->inside) {
            uint8_t direction = is(run->direction, at->inside) ? run->direction : context;
            set_bracket(run, chars, i, direction);
            set_bracket(run, chars, at->closer, direction);
        }
        context = at->type == COIR_BIDI_ON ? context : influence_of(at->type);
    }
}

/* N1 and N2. */
static void resolve_neutrals(const sequence *run)
{
    uint8_t before = run->before;
    for (uint32_t start = 0, i = 0; i <= run->count; i++) {
        if (i == run->count || run->items[i].type != COIR_BIDI_ON) {
            uint8_t after = i == run->count ? run->after : influence_of(run->items[i].type);
            for (; start < i; start++) {
                run->items[start].type = before == after ? after : run->direction;
            }
            before = after;
            start = i + 1;
        }
    }
}

/* X9: the first character from `i` on that is not removed, or the count. */
static uint32_t skip_removed(const coir_bidi *bidi, uint32_t i)
{
    while (i < bidi->count && is(bidi->chars[i].original, REMOVED)) {
        i++;
    }
    return i;
}

/* X10: the sequence that begins at `first`, after a character of `level_before`. */
static sequence gather(const coir_bidi *bidi, uint32_t first, uint8_t level_before)
{
    const coir_bidi_char *chars = bidi->chars;
    uint8_t level = chars[first].level, level_after = bidi->base_level;
    sequence run = {.items = bidi->items, .direction = direction_of(level)};
    for (uint32_t i = first; i < bidi->count;) {
        run.items[run.count++] = (item){.index = i, .type = chars[i].type};
        uint32_t next = skip_removed(bidi, i + 1);
        if (next < bidi->count && chars[next].level != level) {
            bool initiator = is(chars[i].original, INITIATORS);
            level_after = initiator ? level_after : chars[next].level;
            next = initiator ? chars[i].partner : NONE;
        }
        i = next;
    }
    run.before = direction_of(level > level_before ? level : level_before);
    run.after = direction_of(level > level_after ? level : level_after);
    return run;
}

static void resolve_types(const coir_bidi *bidi, const uint32_t *codes)
{
    coir_bidi_char *chars = bidi->chars;
    uint8_t level_before = bidi->base_level;
    for (uint32_t first = skip_removed(bidi, 0), i = first; i < bidi->count; i = skip_removed(bidi, i + 1)) {
        bool continues = chars[i].original == COIR_BIDI_PDI && chars[i].partner != NONE;
        if (i == first || (chars[i].level != level_before && !continues)) {
            sequence run = gather(bidi, i, level_before);
            resolve_marks_and_arabic(&run);
            resolve_numbers(&run);
            pair_brackets(&run, codes);
            resolve_brackets(&run, chars);
            resolve_neutrals(&run);
            for (uint32_t j = 0; j < run.count; j++) {
                chars[run.items[j].index].type = run.items[j].type;
            }
        }
        level_before = chars[i].level;
    }
}

/* ---- The paragraph ---- */

uint32_t coir_bidi_trailing_space(const coir_bidi *bidi, uint32_t start, uint32_t end)
{
    while (end > start && is(bidi->chars[end - 1].original, WHITE_SPACE)) {
        end--;
    }
    return end;
}

/* I1, I2, and the part of L1 that does not depend on where lines end. */
static void find_implicit_levels(const coir_bidi *bidi)
{
    coir_bidi_char *chars = bidi->chars;
    for (uint32_t i = 0; i < bidi->count; i++) {
        coir_bidi_char *c = &chars[i];
        if (is(c->original, SEPARATORS)) {
            for (uint32_t j = coir_bidi_trailing_space(bidi, 0, i); j <= i; j++) {
                chars[j].level = bidi->base_level;
            }
        } else if (is(c->original, REMOVED)) {
            c->level = i > 0 ? c[-1].level : bidi->base_level;
        } else if (c->type != direction_of(c->level)) {
            c->level = (uint8_t)(c->level + (is(c->type, NUMBERS) && c->level % 2 == 0 ? 2 : 1));
        }
    }
}

bool coir_bidi_resolve(coir_bidi *bidi, const uint32_t *codes, uint32_t count, coir_bidi_direction direction)
{
    /* With room to spare, for a score that gains digits. */
    size_t room = (size_t)count + 16;
    if ((count >= bidi->char_capacity && !COIR_RESERVE(bidi->chars, bidi->char_capacity, room)) ||
        (count >= bidi->item_capacity && !COIR_RESERVE(bidi->items, bidi->item_capacity, room))) {
        return false;
    }
    bidi->count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t type = (uint8_t)coir_bidi_class_of(codes[i]);
        bidi->chars[i] = (coir_bidi_char){.partner = NONE, .original = type, .type = type};
    }
    match_isolates(bidi, direction);
    find_explicit_levels(bidi);
    resolve_types(bidi, codes);
    find_implicit_levels(bidi);
    return true;
}

void coir_bidi_free(coir_bidi *bidi)
{
    coir_free(bidi->chars);
    coir_free(bidi->items);
}
