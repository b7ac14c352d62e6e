/* The rule in a .po file's header that chooses a plural form. It is an expression of C, in `n`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    COIR_PLURAL_MAX_FORMS = 16,
    COIR_PLURAL_MAX_TERMS = 512, /* numbers and operators */
    COIR_PLURAL_MAX_DEPTH = 64,
};

typedef struct coir_plural_term {
    uint8_t kind;
    uint16_t operands[3];
    uint32_t number;
} coir_plural_term;

/* Zero is English's rule. */
typedef struct coir_plural_rule {
    coir_plural_term *terms; /* free it with coir_free */
    uint32_t term_count, term_capacity;
    uint32_t form_count;
} coir_plural_rule;

/* Reads "nplurals=2; plural=n != 1;" up to the end of its line. `place` begins the message of a failure, after which the
 * caller still frees the terms. */
bool coir_plural_read(coir_plural_rule *rule, const char *place, const char *text);

/* As in gettext, a result that is no form gives the first. So does a division by zero. */
uint32_t coir_plural_form(const coir_plural_rule *rule, uint64_t n);
