#include "modules/language/tag.h"

#include <stdio.h>
#include <string.h>

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* ---- Reading ---- */

/* One run of letters and digits. */
typedef struct subtag {
    char text[9]; /* in lower case */
    size_t length, letters;
} subtag;

static subtag take_subtag(const char **at, const char *end)
{
    subtag part = {0};
    for (; *at < end; (*at)++, part.length++) {
        bool letter = (**at | 32) >= 'a' && (**at | 32) <= 'z';
        if (!letter && (**at < '0' || **at > '9')) {
            break;
        }
        part.letters += letter;
        if (part.length < sizeof part.text - 1) {
            part.text[part.length] = (char)(**at | 32);
        }
    }
    return part;
}

/* `out` has room for it. */
static void copy(char *out, const char *text, size_t capitals)
{
    memcpy(out, text, strlen(text) + 1);
    for (size_t i = 0; i < capitals; i++) {
        out[i] = (char)(out[i] & ~32);
    }
}

/* gettext writes a script or a variant after an at sign. */
static void add_subtag(coir_language_tag *tag, char separator, const subtag *part)
{
    if (separator == '@' && (same(part->text, "latin") || same(part->text, "cyrillic"))) {
        copy(tag->script, part->text[0] == 'l' ? "Latn" : "Cyrl", 0);
    } else if (separator != '@' && part->length == 4 && part->letters == 4) {
        copy(tag->script, part->text, 1);
    } else if (!*tag->region && (part->length == 2 ? part->letters == 2 : part->length == 3 && part->letters == 0)) {
        copy(tag->region, part->text, part->letters);
    } else if (part->length >= 5 && !*tag->variant) {
        copy(tag->variant, part->text, 0);
    }
}

bool coir_language_tag_read(coir_language_tag *tag, const char *text, size_t length)
{
    const char *end = text + length;
    subtag part = take_subtag(&text, end);
    if (part.length < 2 || part.length > 3 || part.letters != part.length) {
        return false;
    }
    *tag = (coir_language_tag){0};
    copy(tag->language, part.text, 0);

    /* An encoding follows a dot, and a single letter begins an extension. */
    for (bool skipping = false; text < end;) {
        char separator = *text++;
        if (separator == '\0' || !strchr("-_.@", separator)) {
            return false;
        }
        part = take_subtag(&text, end);
        skipping = separator != '@' && (skipping || separator == '.' || part.length == 1);
        if (!skipping) {
            add_subtag(tag, separator, &part);
        }
    }
    char code[sizeof tag->code];
    (void)snprintf(code, sizeof code, "%s%s%s%s%s%s%s", tag->language, *tag->script ? "-" : "", tag->script,
                   *tag->region ? "-" : "", tag->region, *tag->variant ? "-" : "", tag->variant);
    copy(tag->code, code, 0);
    return true;
}

/* ---- Matching ---- */

/* Systems still use some older codes. */
static const char *language_of(const coir_language_tag *tag)
{
    static const char *const renamed[][2] = {{"no", "nb"}, {"iw", "he"}, {"in", "id"}, {"tl", "fil"}, {"ji", "yi"}};
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++) {
        if (same(tag->language, renamed[i][0])) {
            return renamed[i][1];
        }
    }
    return tag->language;
}

static const char *script_of(const coir_language_tag *tag)
{
    if (!*tag->script && same(tag->language, "zh")) {
        return same(tag->region, "TW") || same(tag->region, "HK") || same(tag->region, "MO") ? "Hant" : "Hans";
    }
    return !*tag->script && same(tag->language, "sr") ? "Cyrl" : tag->script;
}

static int match_region(const coir_language_tag *wanted, const coir_language_tag *offered)
{
    if (same(wanted->region, offered->region)) {
        return 3;
    }

    /* 419 is Latin America, where nearly all the Spanish outside Spain is spoken. */
    if (same(wanted->language, "es") && *wanted->region && !same(wanted->region, "ES") && *offered->region &&
        !same(offered->region, "ES")) {
        return 2;
    }
    return *offered->region ? 0 : 1;
}

int coir_language_tag_match(const coir_language_tag *wanted, const coir_language_tag *offered)
{
    const char *script = script_of(wanted), *other_script = script_of(offered);
    if (!same(language_of(wanted), language_of(offered)) || (*script && *other_script && !same(script, other_script))) {
        return 0;
    }
    int variant = same(wanted->variant, offered->variant) ? 2 : !*offered->variant;
    return 1 + 16 * variant + 4 * match_region(wanted, offered) + 2 * same(script, other_script) +
           same(wanted->code, offered->code);
}

bool coir_language_tag_extends(const coir_language_tag *tag, const coir_language_tag *base)
{
    return same(language_of(tag), language_of(base)) && same(script_of(tag), script_of(base)) &&
           (!*base->region || same(base->region, tag->region)) && (!*base->variant || same(base->variant, tag->variant));
}
