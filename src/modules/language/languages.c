/* Choosing the language, and translating into it. */
#include "modules/language/languages.h"

#include "base/hash.h"
#include "event/input.h"
#include "event/route.h"

#include <coir/director.h>
#include <coir/language.h>

#include <limits.h>

/* ---- Choosing ---- */

/* The source language is the last. */
static const coir_language_tag *tag_at(const coir_languages *languages, uint32_t index)
{
    return index < languages->count ? &languages->catalogs[index]->tag : &languages->source;
}

/* Null if none matches. A tie goes by the codes, so that the order of loading does not matter. */
static const coir_language_tag *best_match(const coir_languages *languages, const coir_language_tag *wanted)
{
    const coir_language_tag *best = &languages->source;
    int best_score = coir_language_tag_match(wanted, best);
    for (uint32_t i = 0; i < languages->count; i++) {
        const coir_language_tag *offered = &languages->catalogs[i]->tag;
        int score = coir_language_tag_match(wanted, offered);
        /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): no catalog is null */
        if (score > best_score || (score == best_score && strcmp(offered->code, best->code) <= 0)) {
            best = offered;
            best_score = score;
        }
    }
    return best_score > 0 ? best : NULL;
}

static const coir_language_tag *choose(const coir_languages *languages)
{
    const coir_director *director = (const coir_director *)languages->module.context;
    const coir_language_tag *best = *languages->chosen.code ? best_match(languages, &languages->chosen) : NULL;
    const char *code;
    for (int i = 0; !best && (code = coir_director_preferred_language(director, i)) != NULL; i++) {
        coir_language_tag wanted;
        best = coir_language_tag_read(&wanted, code, strlen(code)) ? best_match(languages, &wanted) : NULL;
    }
    return best ? best : &languages->source;
}

typedef enum search_rank {
    RANK_CURRENT,
    RANK_BASE,
    RANK_SOURCE,
    RANK_NONE,
} search_rank;

static search_rank rank_of(const coir_languages *languages, const coir_language_tag *tag)
{
    if (strcmp(tag->code, languages->current.code) == 0) {
        return RANK_CURRENT;
    }
    if (coir_language_tag_extends(&languages->current, tag)) {
        return RANK_BASE;
    }
    return coir_language_tag_extends(&languages->source, tag) ? RANK_SOURCE : RANK_NONE;
}

static void refresh(coir_languages *languages)
{
    const coir_language_tag *current = choose(languages);
    languages->changed |= strcmp(current->code, languages->current.code) != 0;
    languages->current = *current;

    uint32_t count = 0;
    for (search_rank rank = RANK_CURRENT; rank < RANK_NONE; rank++) {
        for (uint32_t i = languages->count; i-- > 0;) {
            const coir_catalog *catalog = languages->catalogs[i];
            if (rank_of(languages, &catalog->tag) == rank) {
                languages->changed |= count >= languages->search_count || languages->search_order[count] != catalog;
                languages->search_order[count++] = catalog;
            }
        }
    }
    languages->changed |= count != languages->search_count;
    languages->search_count = count;
}

void coir_languages_announce(coir_languages *languages)
{
    coir_context *context = languages->module.context;
    if (languages->changed) {
        languages->changed = false;
        coir_lifetime_pin(context->lifetime);
        coir_route(&context->input->listeners, &(coir_event){.type = COIR_EVENT_LANGUAGE_CHANGED}, NULL);
        coir_lifetime_unpin(context->lifetime);
    }
}

/* ---- The module ---- */

/* A background load or a hot reload cannot call the game, so its change is announced before the frame is drawn. */
static bool before_draw(void *languages, const coir_event *event)
{
    (void)event;
    coir_languages_announce(languages);
    return false;
}

static bool open_languages(coir_module *module)
{
    coir_languages *languages = (coir_languages *)module;
    coir_language_tag_read(&languages->source, "en", 2);
    languages->current = languages->source;
    coir_listener_desc desc = {.type = COIR_EVENT_BEFORE_DRAW, .fn = before_draw, .user = languages, .priority = INT_MIN};
    return coir_director_listen((coir_director *)module->context, &desc).id != 0;
}

static void close_languages(coir_module *module)
{
    coir_languages *languages = (coir_languages *)module;
    for (uint32_t i = 0; i < languages->count; i++) {
        coir_catalog_free(languages->catalogs[i]);
    }
    coir_free((void *)languages->catalogs);
    coir_free((void *)languages->search_order);
}

static uint64_t hash_languages(const coir_module *module)
{
    const coir_languages *languages = (const coir_languages *)module;
    return languages->count > 0 ? coir_hash_text(0, languages->current.code) : 0;
}

static const coir_module_type module_type = {.name = "language",
                                             .size = sizeof(coir_languages),
                                             .open = open_languages,
                                             .close = close_languages,
                                             .hash = hash_languages};

coir_languages *coir_languages_of(coir_context *context)
{
    return context ? (coir_languages *)coir_module_attach(context, &module_type) : NULL;
}

bool coir_languages_put(coir_languages *languages, uint32_t index, coir_catalog *catalog)
{
    if (index == COIR_MAX_CATALOGS) {
        return coir_fail(COIR_ERROR_LIMIT, "a director can have only %d .po files", COIR_MAX_CATALOGS);
    }
    if (!COIR_RESERVE(languages->catalogs, languages->capacity, index + 1) ||
        !COIR_RESERVE(languages->search_order, languages->search_capacity, index + 1)) {
        return false;
    }
    catalog->older = index < languages->count ? languages->catalogs[index] : NULL;
    languages->count += index == languages->count;
    languages->catalogs[index] = catalog;
    refresh(languages);
    return true;
}

/* ---- The public calls ---- */

static bool read_code(const char *code, coir_language_tag *tag)
{
    return coir_check_given("the language's code", code) &&
           (coir_language_tag_read(tag, code, strlen(code)) ||
            coir_fail(COIR_ERROR_ARGUMENT, "\"%.40s\" is not a language's code, such as \"de\" or \"pt-BR\"", code));
}

bool coir_language_set(coir_director *director, const char *code)
{
    COIR_API_CALL;
    coir_languages *languages = coir_languages_of(coir_context_of(director));
    coir_language_tag chosen = {0};
    if (!languages || (code && !read_code(code, &chosen))) {
        return false;
    }
    if (code && !best_match(languages, &chosen)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "no .po file that is loaded has the language \"%s\"", chosen.code);
    }
    languages->chosen = chosen;
    refresh(languages);
    coir_languages_announce(languages);
    return true;
}

bool coir_language_set_source(coir_director *director, const char *code)
{
    COIR_API_CALL;
    coir_languages *languages = coir_languages_of(coir_context_of(director));
    coir_language_tag source;
    if (!languages || !read_code(code, &source)) {
        return false;
    }
    languages->source = source;
    refresh(languages);
    coir_languages_announce(languages);
    return true;
}

const char *coir_language_current(coir_director *director)
{
    COIR_API_CALL;
    const coir_languages *languages = coir_languages_of(coir_context_of(director));

    /* Not `current`, whose text changes with the language. */
    return languages ? choose(languages)->code : NULL;
}

/* The least code that comes after `previous`, or null. */
static const char *code_after(const coir_languages *languages, const char *previous)
{
    const char *least = NULL;
    for (uint32_t i = 0; i <= languages->count; i++) {
        const char *code = tag_at(languages, i)->code;
        least = strcmp(code, previous) > 0 && (!least || strcmp(code, least) < 0) ? code : least;
    }
    return least;
}

int coir_language_count(coir_director *director)
{
    COIR_API_CALL;
    const coir_languages *languages = coir_languages_of(coir_context_of(director));
    int count = 0;
    for (const char *code = ""; languages && (code = code_after(languages, code)) != NULL;) {
        count++;
    }
    return count;
}

const char *coir_language_code(coir_director *director, int index)
{
    COIR_API_CALL;
    int count = coir_language_count(director);
    if (count == 0 || !coir_check_range("the language's index", index, 0, count - 1)) {
        return NULL;
    }
    const coir_languages *languages = coir_languages_of(coir_context_of(director));
    const char *code = "";
    for (int i = 0; code && i <= index; i++) {
        code = code_after(languages, code);
    }
    return code;
}

/* `n` is null for the singular. */
static const char *translate(const coir_director *director, const char *context, const char *id, const uint64_t *n,
                             const char *otherwise)
{
    if (!coir_context_of(director) || !coir_check_given("the text", id) || !coir_check_given("the text", otherwise)) {
        return NULL;
    }
    const coir_languages *languages = (const coir_languages *)coir_module_find(coir_context_of(director), &module_type);
    for (uint32_t i = 0; languages && i < languages->search_count; i++) {
        const char *text = coir_catalog_find(languages->search_order[i], context, id, n);
        if (text) {
            return text;
        }
    }
    return otherwise;
}

const char *coir_translate(coir_director *director, const char *text)
{
    COIR_API_CALL;
    return translate(director, NULL, text, NULL, text);
}

const char *coir_translate_context(coir_director *director, const char *context, const char *text)
{
    COIR_API_CALL;
    return translate(director, context, text, NULL, text);
}

const char *coir_translate_plural(coir_director *director, const char *one, const char *other, int64_t count)
{
    COIR_API_CALL;
    return coir_translate_context_plural(director, NULL, one, other, count);
}

const char *coir_translate_context_plural(coir_director *director, const char *context, const char *one, const char *other,
                                          int64_t count)
{
    COIR_API_CALL;
    uint64_t n = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    return coir_check_given("the text", other) ? translate(director, context, one, &n, n == 1 ? one : other) : NULL;
}
