#include "modules/language/plural.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

typedef enum term_kind {
    TERM_OR,
    TERM_AND,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_AT_MOST,
    TERM_AT_LEAST,
    TERM_LESS,
    TERM_GREATER,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_NOT, /* the first that is not a binary operator */
    TERM_CHOICE,
    TERM_N,
    TERM_NUMBER,
} term_kind;

/* A longer sign comes before one that it begins with. */
static const struct {
    const char *sign;
    int precedence;
} operators[TERM_NOT] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                         {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

/* ---- Reading. A term follows its operands, so what was read last is the last term. ---- */

typedef struct reader {
    coir_plural_rule *rule;
    const char *place, *at;
} reader;

static bool comes_next(reader *in, const char *word)
{
    in->at += strspn(in->at, " \t\r");
    return strncmp(in->at, word, strlen(word)) == 0;
}

static bool take(reader *in, const char *word)
{
    bool found = comes_next(in, word);
    in->at += found ? strlen(word) : 0;
    return found;
}

static bool refuse(const reader *in, const char *wanted)
{
    size_t length = strcspn(in->at, "\n");
    if (length == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: Plural-Forms ends where it needs %s", in->place, wanted);
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: Plural-Forms needs %s before \"%.*s\"", in->place, wanted,
                     length < 20 ? (int)length : 20, in->at);
}

static bool expect(reader *in, const char *word, const char *wanted)
{
    return take(in, word) || refuse(in, wanted);
}

static bool take_number(reader *in, uint32_t *number, const char *wanted)
{
    in->at += strspn(in->at, " \t\r");
    size_t digits = strspn(in->at, "0123456789");
    if (digits == 0 || digits > 9) {
        return refuse(in, digits == 0 ? wanted : "a number of up to 9 digits");
    }
    for (*number = 0; digits > 0; digits--) {
        *number = *number * 10 + (uint32_t)(*in->at++ - '0');
    }
    return true;
}

static uint16_t last_term(const reader *in)
{
    return (uint16_t)(in->rule->term_count - 1);
}

static bool add_term(reader *in, coir_plural_term term)
{
    coir_plural_rule *rule = in->rule;
    if (rule->term_count == COIR_PLURAL_MAX_TERMS) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: Plural-Forms has over %d numbers and operators, which is the limit",
                         in->place, COIR_PLURAL_MAX_TERMS);
    }
    if (!COIR_RESERVE(rule->terms, rule->term_capacity, rule->term_count + 1)) {
        return false;
    }
    rule->terms[rule->term_count++] = term;
    return true;
}

/* NOLINTBEGIN(misc-no-recursion): reading stops at COIR_PLURAL_MAX_DEPTH, and a rule has only so many terms */
static bool read_choice(reader *in, int depth);

static bool read_operand(reader *in, int depth)
{
    if (depth > COIR_PLURAL_MAX_DEPTH) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: Plural-Forms is nested over %d deep, which is the limit", in->place,
                         COIR_PLURAL_MAX_DEPTH);
    }
    if (take(in, "(")) {
        return read_choice(in, depth + 1) && expect(in, ")", "a closing bracket");
    }
    if (take(in, "!")) {
        return read_operand(in, depth + 1) && add_term(in, (coir_plural_term){TERM_NOT, {last_term(in)}, 0});
    }
    coir_plural_term term = {.kind = take(in, "n") ? TERM_N : TERM_NUMBER};
    return (term.kind == TERM_N || take_number(in, &term.number, "n or a number")) && add_term(in, term);
}

/* Reads operands for as long as the operators between them bind more tightly than `precedence`. */
static bool read_binary(reader *in, int precedence, int depth)
{
    for (bool read = read_operand(in, depth); read;) {
        uint8_t kind = 0;
        while (kind < TERM_NOT && !comes_next(in, operators[kind].sign)) {
            kind++;
        }
        if (kind == TERM_NOT || operators[kind].precedence <= precedence) {
            return true;
        }
        take(in, operators[kind].sign);
        uint16_t left = last_term(in);
        read = read_binary(in, operators[kind].precedence, depth) &&
               add_term(in, (coir_plural_term){kind, {left, last_term(in)}, 0});
    }
    return false;
}

static bool read_choice(reader *in, int depth)
{
    if (!read_binary(in, 0, depth)) {
        return false;
    }
    if (!take(in, "?")) {
        return true;
    }
    uint16_t condition = last_term(in);
    if (!read_choice(in, depth + 1) || !expect(in, ":", "a colon")) {
        return false;
    }
    uint16_t if_true = last_term(in);
    return read_choice(in, depth + 1) &&
           add_term(in, (coir_plural_term){TERM_CHOICE, {condition, if_true, last_term(in)}, 0});
}

bool coir_plural_read(coir_plural_rule *rule, const char *place, const char *text)
{
    reader in = {rule, place, text};
    if (!expect(&in, "nplurals", "\"nplurals\"") || !expect(&in, "=", "\"=\"") ||
        !take_number(&in, &rule->form_count, "the number of forms")) {
        return false;
    }
    if (rule->form_count < 1 || rule->form_count > COIR_PLURAL_MAX_FORMS) {
        return coir_fail(rule->form_count ? COIR_ERROR_LIMIT : COIR_ERROR_FORMAT, "%s: nplurals is %lu, outside 1 to %d",
                         place, (unsigned long)rule->form_count, COIR_PLURAL_MAX_FORMS);
    }
    return expect(&in, ";", "a semicolon") && expect(&in, "plural", "\"plural\"") && expect(&in, "=", "\"=\"") &&
           read_choice(&in, 0) && (take(&in, ";") || *in.at == '\n' || *in.at == '\0' || refuse(&in, "an operator"));
}

/* ---- Choosing a form ---- */

static uint64_t combine(term_kind kind, uint64_t a, uint64_t b, bool *undefined)
{
    switch (kind) {
    case TERM_EQUAL:
        return a == b;
    case TERM_UNEQUAL:
        return a != b;
    case TERM_AT_MOST:
        return a <= b;
    case TERM_AT_LEAST:
        return a >= b;
    case TERM_LESS:
        return a < b;
    case TERM_GREATER:
        return a > b;
    case TERM_ADD:
        return a + b;
    case TERM_SUBTRACT:
        return a - b;
    case TERM_MULTIPLY:
        return a * b;
    default:
        *undefined |= b == 0;
        return b == 0 ? 0 : kind == TERM_DIVIDE ? a / b : a % b;
    }
}

static uint64_t evaluate(const coir_plural_term *terms, uint32_t index, uint64_t n, bool *undefined)
{
    const coir_plural_term *term = &terms[index];
    if (term->kind == TERM_N || term->kind == TERM_NUMBER) {
        return term->kind == TERM_N ? n : term->number;
    }
    uint64_t first = evaluate(terms, term->operands[0], n, undefined);
    switch (term->kind) {
    case TERM_NOT:
        return !first;
    case TERM_CHOICE:
        return evaluate(terms, term->operands[first ? 1 : 2], n, undefined);
    case TERM_OR:
        return first || evaluate(terms, term->operands[1], n, undefined);
    case TERM_AND:
        return first && evaluate(terms, term->operands[1], n, undefined);
    default:
        return combine((term_kind)term->kind, first, evaluate(terms, term->operands[1], n, undefined), undefined);
    }
}
/* NOLINTEND(misc-no-recursion) */

uint32_t coir_plural_form(const coir_plural_rule *rule, uint64_t n)
{
    if (rule->term_count == 0) {
        return n != 1;
    }
    bool undefined = false;
    uint64_t form = evaluate(rule->terms, rule->term_count - 1, n, &undefined);
    return form < rule->form_count && !undefined ? (uint32_t)form : 0;
}
