/* Placeholders in braces, as gettext's python-brace-format has them. */
#include "base/check.h"
#include "io/number.h"
#include "modules/language/catalog.h"

#include <coir/language.h>

#include <string.h>

enum {
    MAX_PLACEHOLDERS = 256,
    MAX_CHECKED_LENGTH = 4096, /* of a source text, which is searched for each placeholder of its translation */
};

/* A placeholder with its braces, or some plain text. */
typedef struct piece {
    const char *text;
    size_t length;
    bool is_placeholder;
} piece;

static piece take_piece(const char **pattern)
{
    const char *text = *pattern;
    if ((*text == '{' || *text == '}') && text[1] == *text) {
        *pattern += 2;
        return (piece){text, 1, false};
    }
    size_t length = 1 + strcspn(text + 1, "{}");
    bool is_placeholder = *text == '{' && text[length] == '}';
    *pattern += length + is_placeholder;
    return (piece){text, length + is_placeholder, is_placeholder};
}

/* ---- Filling them in ---- */

static const coir_placeholder *find_value(piece name, const coir_placeholder *placeholders, int count)
{
    for (int i = 0; name.is_placeholder && i < count; i++) {
        if (strlen(placeholders[i].name) == name.length - 2 &&
            memcmp(placeholders[i].name, name.text + 1, name.length - 2) == 0) {
            return &placeholders[i];
        }
    }
    return NULL;
}

static bool check_placeholders(const coir_placeholder *placeholders, int count)
{
    bool right = coir_check_range("the number of placeholders", count, 0, MAX_PLACEHOLDERS) &&
                 coir_check_given("the array of placeholders", count == 0 || placeholders);
    for (int i = 0; right && i < count; i++) {
        right = coir_check_given("a placeholder's name", placeholders[i].name);
    }
    return right;
}

/* Appends as many whole characters as fit, and returns whether all did. */
static bool append(char *buffer, size_t size, size_t *used, piece part)
{
    size_t length = part.length < size - *used ? part.length : size - *used - 1;
    while (length > 0 && length < part.length && (part.text[length] & 0xC0) == 0x80) {
        length--;
    }
    memmove(buffer + *used, part.text, length);
    *used += length;
    buffer[*used] = '\0';
    return length == part.length;
}

bool coir_text_format(char *buffer, size_t size, const char *pattern, const coir_placeholder *placeholders, int count)
{
    COIR_API_CALL;
    if (!coir_check_given("the buffer", buffer && size > 0)) {
        return false;
    }
    buffer[0] = '\0';
    if (!coir_check_given("the pattern", pattern) || !check_placeholders(placeholders, count)) {
        return false;
    }

    size_t used = 0;
    for (const char *rest = pattern; *rest;) {
        piece part = take_piece(&rest);
        const coir_placeholder *value = find_value(part, placeholders, count);
        char number[COIR_NUMBER_SIZE];
        if (value && !value->text) {
            coir_number_write_rounded(number, value->number, 15);
        }
        if (value) {
            part.text = value->text ? value->text : number;
            part.length = strlen(part.text);
        }
        if (!append(buffer, size, &used, part)) {
            return coir_fail(COIR_ERROR_LIMIT, "the text for \"%.60s\" does not fit in %zu bytes", pattern, size);
        }
    }
    return true;
}

/* ---- Checking a translation ---- */

/* With a null `wanted`, whether it has any. */
static bool has_placeholder(const char *pattern, const piece *wanted)
{
    while (pattern && *pattern) {
        piece part = take_piece(&pattern);
        if (part.is_placeholder &&
            (!wanted || (part.length == wanted->length && memcmp(part.text, wanted->text, part.length) == 0))) {
            return true;
        }
    }
    return false;
}

/* Source text with no placeholder at all may be a key, such as "hud.score", which says nothing of them. */
static bool find_unknown(const coir_catalog_entry *entry, piece *unknown)
{
    if (entry->fuzzy || strlen(entry->id) + (entry->plural_id ? strlen(entry->plural_id) : 0) > MAX_CHECKED_LENGTH ||
        (!has_placeholder(entry->id, NULL) && !has_placeholder(entry->plural_id, NULL))) {
        return false;
    }
    const char *text = entry->forms;
    for (int form = 0, checked = 0; form < entry->form_count; form++, text++) {
        while (*text) {
            *unknown = take_piece(&text);
            if (unknown->is_placeholder && checked++ < MAX_PLACEHOLDERS && !has_placeholder(entry->id, unknown) &&
                !has_placeholder(entry->plural_id, unknown)) {
                return true;
            }
        }
    }
    return false;
}

void coir_placeholders_check(const coir_catalog *catalog, const char *name)
{
    for (const coir_catalog_entry *entry = catalog->entries; entry < catalog->entries + catalog->entry_count; entry++) {
        piece unknown;
        if (find_unknown(entry, &unknown)) {
            coir_warn("%s: line %lu: the translation has the placeholder %.*s, which \"%.60s\" does not", name,
                      (unsigned long)entry->line, unknown.length < 40 ? (int)unknown.length : 40, unknown.text, entry->id);
            return;
        }
    }
}
