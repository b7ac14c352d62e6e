/* Language codes, and how well one stands in for another. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Each part may be empty, but for the first. */
typedef struct coir_language_tag {
    char language[4], script[5], region[4], variant[9];
    char code[24]; /* all of them, as in "sr-Latn-RS" */
} coir_language_tag;

/* Reads BCP 47's spelling or gettext's. False, with no report, if it does not begin with a language. */
bool coir_language_tag_read(coir_language_tag *tag, const char *text, size_t length);

/* Higher is better, and zero means that a reader of `wanted` cannot be expected to read `offered`. */
int coir_language_tag_match(const coir_language_tag *wanted, const coir_language_tag *offered);

/* Whether `base` is `tag` with some of its parts left out, as "pt" is for "pt-BR". */
bool coir_language_tag_extends(const coir_language_tag *tag, const coir_language_tag *base);
