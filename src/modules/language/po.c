/* The syntax of gettext's .po files. */
#include "base/error.h"
#include "base/memory.h"
#include "io/unicode.h"
#include "modules/language/catalog.h"

#include <string.h>

typedef struct reader {
    const char *name;
    const char *start, *at, *end;
    uint32_t line;
    char *out; /* a string is never longer than the text that spells it, so there is always room */
} reader;

static bool refuse(const reader *in, const char *cause)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: %s", in->name, (unsigned long)in->line, cause);
}

static char peek(const reader *in)
{
    return in->at < in->end ? *in->at : (char)0;
}

static bool take(reader *in, const char *word)
{
    size_t size = strlen(word);
    bool found = (size_t)(in->end - in->at) >= size && memcmp(in->at, word, size) == 0;
    in->at += found ? size : 0;
    return found;
}

static bool at_line_end(const reader *in)
{
    return in->at == in->end || *in->at == '\n' || *in->at == '\r';
}

/* Shows what is there instead. Text after a string on its line is usually from a quote that has no backslash. */
static bool expected(const reader *in, const char *wanted)
{
    if (in->at == in->end) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: the file ends where it needs %s", in->name,
                         (unsigned long)in->line, wanted);
    }
    reader rest = *in;
    while (!at_line_end(&rest) && rest.at - in->at < 24) {
        rest.at++;
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: %s should be here, and not `%.*s`%s", in->name,
                     (unsigned long)in->line, wanted, (int)coir_utf8_span(in->at, (size_t)(rest.at - in->at)), in->at,
                     in->at > in->start && in->at[-1] == '"' ? "; write \\\" for a quote in a string" : "");
}

/* A byte-order mark counts as a blank, since files that were joined have one in the middle. */
static void skip_blanks(reader *in)
{
    for (;;) {
        if (take(in, "\n") || take(in, "\r\n") || take(in, "\r")) {
            in->line++;
        } else if (!take(in, " ") && !take(in, "\t") && !take(in, "\xef\xbb\xbf")) {
            return;
        }
    }
}

/* ---- Comments ---- */

static bool read_fuzzy_flag(reader *in)
{
    bool fuzzy = false;
    while (!at_line_end(in)) {
        const char *flag = in->at;
        while (!at_line_end(in) && *in->at != ',' && *in->at != ' ' && *in->at != '\t') {
            in->at++;
        }
        fuzzy |= in->at - flag == 5 && memcmp(flag, "fuzzy", 5) == 0;
        in->at += !at_line_end(in);
    }
    return fuzzy;
}

/* Passes what comes before an entry, and returns whether it is marked as fuzzy. An obsolete entry is written as comments,
 * and the flags before it are its own. */
static bool read_comments(reader *in, uint32_t *obsolete_count)
{
    bool fuzzy = false;
    for (skip_blanks(in); take(in, "#"); skip_blanks(in)) {
        if (take(in, ",") || take(in, "=")) {
            fuzzy |= read_fuzzy_flag(in);
        } else if (take(in, "~")) {
            fuzzy = false;
            *obsolete_count += take(in, " msgid ");
        }
        while (!at_line_end(in)) {
            in->at++;
        }
    }
    return fuzzy;
}

/* ---- Strings ---- */

static bool take_digits(reader *in, unsigned base, int most, unsigned *value)
{
    static const char digits[] = "0123456789abcdef";
    int count = 0;
    for (const char *digit; count < most && peek(in) >= '0' && (digit = memchr(digits, peek(in) | 32, base)) != NULL;) {
        *value = *value * base + (unsigned)(digit - digits);
        in->at++;
        count++;
    }
    return count > 0;
}

static bool read_escape(reader *in)
{
    static const char letters[] = "ntrabfv\\\"'?", meanings[] = "\n\t\r\a\b\f\v\\\"'?";
    const char *letter = memchr(letters, peek(in), sizeof letters - 1);
    unsigned value = 0;
    if (letter) {
        value = (unsigned char)meanings[letter - letters];
        in->at++;
    } else if (!(take(in, "x") ? take_digits(in, 16, 2, &value) : take_digits(in, 8, 3, &value))) {
        return refuse(in, "a backslash begins no known escape; write \\\\ for a backslash");
    }
    *in->out++ = (char)value;
    return (value > 0 && value < 256) || refuse(in, "an escape gives a byte outside 1 to 255");
}

/* Reads one or more strings in quotes, and joins them. It stops at what follows, on `in->line`. */
static const char *read_string(reader *in)
{
    char *start = in->out;
    skip_blanks(in);
    reader first = *in;
    if (peek(in) != '"') {
        expected(in, "a string in straight double quotes");
        return NULL;
    }
    for (; take(in, "\""); skip_blanks(in)) {
        while (!take(in, "\"")) {
            if (at_line_end(in)) {
                refuse(in, "the string has no closing quote");
                return NULL;
            }
            if (!take(in, "\\")) {
                *in->out++ = *in->at++;
            } else if (!read_escape(in)) {
                return NULL;
            }
        }
    }
    size_t size = (size_t)(in->out - start);
    *in->out++ = '\0';
    return coir_utf8_span(start, size) == size || refuse(&first, "the text is not UTF-8; save the file as UTF-8") ? start
                                                                                                                  : NULL;
}

/* ---- Entries ---- */

static bool read_form_index(reader *in, unsigned expected)
{
    unsigned index = 0;
    skip_blanks(in);
    if (!take(in, "[")) {
        return refuse(in, "an entry with msgid_plural needs msgstr[0], and not msgstr");
    }
    skip_blanks(in);
    bool read = take_digits(in, 10, 4, &index);
    skip_blanks(in);
    if (!read || !take(in, "]") || index != expected) {
        return refuse(in, "plural forms must be numbered in order, from msgstr[0]");
    }
    return index < COIR_PLURAL_MAX_FORMS ||
           coir_fail(COIR_ERROR_LIMIT, "%s: line %lu: the entry has over %d plural forms, which is the limit", in->name,
                     (unsigned long)in->line, COIR_PLURAL_MAX_FORMS);
}

static bool read_forms(reader *in, coir_catalog_entry *entry)
{
    entry->forms = in->out;
    for (; (entry->plural_id || entry->form_count == 0) && take(in, "msgstr"); entry->form_count++) {
        if (!entry->plural_id && peek(in) == '[') {
            return refuse(in, "an entry with plural forms needs a msgid_plural");
        }
        if ((entry->plural_id && !read_form_index(in, entry->form_count)) || !read_string(in)) {
            return false;
        }
    }
    return entry->form_count > 0 || expected(in, "msgstr");
}

static bool read_entry(reader *in, coir_catalog_entry *entry)
{
    if (take(in, "msgctxt") && (entry->context = read_string(in)) == NULL) {
        return false;
    }
    entry->line = in->line;
    if (!take(in, "msgid")) {
        return expected(in, "msgid");
    }
    entry->id = read_string(in);
    return entry->id && (!take(in, "msgid_plural") || (entry->plural_id = read_string(in)) != NULL) &&
           read_forms(in, entry);
}

bool coir_po_read(coir_catalog *catalog, const char *name, const char *text, size_t size)
{
    catalog->strings = coir_realloc(NULL, size);
    reader in = {name, text, text, text + size, 1, catalog->strings};
    while (catalog->strings) {
        coir_catalog_entry entry = {.fuzzy = read_comments(&in, &catalog->obsolete_count)};
        if (in.at == in.end) {
            return catalog->entry_count > 0 || refuse(&in, "the file has no entries");
        }
        if (catalog->entry_count == COIR_PO_MAX_ENTRIES) {
            return coir_fail(COIR_ERROR_LIMIT, "%s: line %lu: the file has over %d entries, which is the limit", name,
                             (unsigned long)in.line, COIR_PO_MAX_ENTRIES);
        }
        if (!read_entry(&in, &entry) ||
            !COIR_RESERVE(catalog->entries, catalog->entry_capacity, catalog->entry_count + 1)) {
            return false;
        }
        catalog->entries[catalog->entry_count++] = entry;
    }
    return false;
}

bool coir_po_recognise(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return false;
    }
    uint8_t buffer[COIR_PEEK_SIZE];
    const char *text = (const char *)coir_utf8_peek(bytes, &size, buffer);
    reader in = {.at = text, .end = text + size};
    read_comments(&in, &(uint32_t){0});
    return take(&in, "msgid") || take(&in, "msgctxt");
}
