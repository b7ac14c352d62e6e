/* Languages: a game's text in the player's language, from gettext's .po files.
 *
 *     coir_language_load(director, "languages");
 *     coir_label_create(scene, coir_translate(director, "New game"), NULL);
 *
 * The game is in the loaded language that the player prefers, until coir_language_set chooses another.
 * COIR_EVENT_LANGUAGE_CHANGED comes whenever translations may differ from before.
 *
 * A language has a code, such as "de", "pt-BR" or "zh-Hant". Calls also take gettext's spelling, such as "pt_BR" or
 * "sr@latin", in any letter case. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

/* ---- Loading and choosing ---- */

/* Loads a file whose name ends in ".po" from the search paths, or every such file that is directly in a folder.
 * A file's language is the one in its header, or else its name. Several files may have one language, and the one
 * that was loaded last wins. They stay until the director is destroyed.
 *
 * Returns false if there is no such file or one is damaged. The folder's other files are still loaded. */
bool coir_language_load(coir_director *director, const char *path);

/* Changes to the language that matches `code` best, so "de-AT" finds "de". Null follows the player's preference
 * again. If the language changes, the event is dispatched before this returns. Fails, and changes nothing, if
 * neither a loaded language nor the source language matches. */
bool coir_language_set(coir_director *director, const char *code);

/* Says which language the text in the game's code is in. It is "en" at first. The game is in this language if the
 * player prefers none that is loaded. It needs no file, but may have one, as when the code has keys such as "menu.play". */
bool coir_language_set_source(coir_director *director, const char *code);

/* The code of the language that the game is in. */
const char *coir_language_current(coir_director *director);

/* Lists the loaded languages and the source language, each once, in the order of their codes. A code is valid until the
 * source language is set. */
int coir_language_count(coir_director *director);
const char *coir_language_code(coir_director *director, int index);

/* ---- Translating ---- */

/* The translation of `text`, which lasts as long as the director. If there is none, or it is marked as fuzzy, these try the
 * language without its region, then the source language's file, and at last return the pointer that you passed.
 * They take constant time, and allocate nothing. */
const char *coir_translate(coir_director *director, const char *text);

/* A `context` tells apart two meanings of the same text. Null is none. */
const char *coir_translate_context(coir_director *director, const char *context, const char *text);

/* The plural form that the language has for `count`, whose sign is ignored. With no translation that is `one` for 1, and
 * otherwise `other`. */
const char *coir_translate_plural(coir_director *director, const char *one, const char *other, int64_t count);
const char *coir_translate_context_plural(coir_director *director, const char *context, const char *one, const char *other,
                                          int64_t count);

/* ---- Placeholders ---- */

typedef struct coir_placeholder {
    const char *name;
    const char *text; /* if this is null, the number is put in */
    double number;    /* written with up to 15 digits, and a point in any language */
} coir_placeholder;

/* Copies `pattern` to `buffer`, with its value in place of each "{name}". A translator may reorder, repeat or leave out
 * placeholders. The text that is put in stays as it is, whatever braces or percent signs it has. In the pattern, "{{"
 * and "}}" are single braces, and a name that has no value stays as written.
 *
 * The buffer must not overlap the pattern or a value. If the result does not fit, the buffer gets as many whole
 * characters as do, and this fails with COIR_ERROR_LIMIT. */
bool coir_text_format(char *buffer, size_t size, const char *pattern, const coir_placeholder *placeholders, int count);

#ifdef __cplusplus
}
#endif
