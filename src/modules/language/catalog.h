/* The translations of one .po file. */
#pragma once

#include "modules/language/plural.h"
#include "modules/language/tag.h"

enum {
    COIR_PO_MAX_SIZE = 64 << 20,
    COIR_PO_MAX_ENTRIES = 1 << 20,
};

typedef struct coir_catalog_entry {
    const char *context; /* null for none, which differs from an empty one */
    const char *id;
    const char *plural_id; /* null unless it has plural forms */
    const char *forms;     /* one string after another; an empty one is not translated */
    uint32_t line;
    uint8_t form_count;
    bool fuzzy;
} coir_catalog_entry;

typedef struct coir_catalog {
    coir_language_tag tag;
    coir_plural_rule rule;
    char *strings;
    coir_catalog_entry *entries;
    uint32_t entry_count, entry_capacity;
    uint32_t obsolete_count;
    uint32_t *slots; /* a hash table of entries' indices plus one */
    uint32_t slot_mask;
    struct coir_catalog *older; /* the version that hot reload replaced, whose strings the game may still have */
} coir_catalog;

/* `name` begins the message of a failure, and gives the language if the header does not. Null on failure. */
coir_catalog *coir_catalog_read(const char *name, const uint8_t *bytes, size_t size);

/* It frees the older versions too. Null is ignored. */
void coir_catalog_free(coir_catalog *catalog);

/* Null if there is no translation that can be used. `n` is null for the singular. */
const char *coir_catalog_find(const coir_catalog *catalog, const char *context, const char *id, const uint64_t *n);

/* ---- po.c ---- */

/* It allocates and reports nothing. */
bool coir_po_recognise(const uint8_t *bytes, size_t size);

/* Fills in the strings and the entries, from UTF-8. The caller frees them after a failure. */
bool coir_po_read(coir_catalog *catalog, const char *name, const char *text, size_t size);

/* ---- placeholders.c ---- */

/* Warns of the first translation with a placeholder that its source text lacks. */
void coir_placeholders_check(const coir_catalog *catalog, const char *name);
