/* Lookups by name that found nothing. Each gives the game a null, which fails some later call, and that call's error says
 * where the null may have come from. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* For a public call that has looked for the `noun` of this name, and returns `found`. `noun` is as handle errors have
 * it, and is not copied. A null `name` is ignored. */
bool coir_lookup_note(const char *noun, const char *name, bool found);

/* The same for one that returns a handle. */
static inline uint64_t coir_lookup_result(const char *noun, const char *name, uint64_t id)
{
    coir_lookup_note(noun, name, id != 0);
    return id;
}

/* Words to end the message for a null `noun` with. They are empty if no lookup can have caused it. */
const char *coir_lookup_cause(const char *noun);

void coir_lookup_forget(void);
