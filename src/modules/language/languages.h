/* The languages of one director. */
#pragma once

#include "base/context.h"
#include "modules/language/catalog.h"
#include "resource/resource.h"

enum {
    COIR_MAX_CATALOGS = 1024
};

typedef struct coir_languages {
    coir_module module;
    coir_catalog **catalogs; /* in the order of loading; it owns them */
    uint32_t count, capacity;

    const coir_catalog **search_order; /* those that have a say in the current language */
    uint32_t search_count, search_capacity;

    coir_language_tag source, current;
    coir_language_tag chosen; /* its code is empty while the player's preference decides */
    bool changed;             /* and the game has not been told */
} coir_languages;

extern const coir_resource_type coir_translation_type;

/* Null, with an error, on failure or for a null `context`. */
coir_languages *coir_languages_of(coir_context *context);

/* Takes a catalog, unless it fails. `index` is that of the one which it replaces, or `count` for a new one. */
bool coir_languages_put(coir_languages *languages, uint32_t index, coir_catalog *catalog);

/* Dispatches the event, if anything has changed. The director may be gone when this returns. */
void coir_languages_announce(coir_languages *languages);
