/* The player's preferred languages. */
#include "director/director.h"

#include <SDL3/SDL_stdinc.h>

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/* Gives a tag its usual spelling, as in "zh-Hans-CN". Returns false for anything else, such as the "C" and "POSIX" of Unix. */
static bool normalise(char *tag)
{
    for (char *part = tag;; part++) {
        size_t length = strcspn(part, "-_");
        if (length == 0 || (part == tag && (length < 2 || length > 3))) {
            return false;
        }
        for (size_t i = 0; i < length; i++) {
            if (!is_letter(part[i]) && (part == tag || !SDL_isdigit(part[i]))) {
                return false;
            }
            bool capital = part != tag && (length == 2 || (length == 4 && i == 0));
            part[i] = (char)(capital ? SDL_toupper(part[i]) : SDL_tolower(part[i]));
        }
        part += length;
        if (*part == '\0') {
            return true;
        }
        *part = '-';
    }
}

static bool has_language(const coir_locale *locale, const char *tag)
{
    for (int i = 0; i < locale->count; i++) {
        if (strcmp(locale->languages[i], tag) == 0) {
            return true;
        }
    }
    return false;
}

void coir_locale_add(coir_locale *locale, const char *list)
{
    static const char separators[] = ",: ";
    while (list && *list != '\0' && locale->count < COIR_MAX_PREFERRED_LANGUAGES) {
        /* Unix adds an encoding or a variant to a tag, and HTTP a weight. */
        size_t length = strcspn(list, ",: .@;");
        if (length < COIR_LANGUAGE_TAG_SIZE) {
            char *tag = locale->languages[locale->count];
            memcpy(tag, list, length);
            tag[length] = '\0';
            locale->count += normalise(tag) && !has_language(locale, tag);
        }
        list += strcspn(list, separators);
        list += strspn(list, separators);
    }
}

void coir_locale_exchange(coir_director *director)
{
    coir_locale *locale = &director->locale;
    char list[COIR_LANGUAGE_LIST_SIZE] = "";
    for (int i = 0; i < locale->count; i++) {
        SDL_strlcat(list, i > 0 ? "," : "", sizeof list);
        SDL_strlcat(list, locale->languages[i], sizeof list);
    }
    coir_boundary_text(director, COIR_RESULT_TEXT, list, sizeof list);
    locale->count = 0;
    coir_locale_add(locale, list);
}

const char *coir_director_preferred_language(const coir_director *director, int index)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_range("the index", index, 0, INT32_MAX)) {
        return NULL;
    }
    return index < director->locale.count ? director->locale.languages[index] : NULL;
}
