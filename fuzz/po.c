/* A .po file, with its language's code, its plural rule and its placeholders. */
#include "modules/language/catalog.h"
#include "support/harness.h"

#include <coir/language.h>

const char fuzz_seeds[] = ".po";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    (void)coir_po_recognise(bytes, size);
    coir_catalog *catalog = coir_catalog_read("de.po", bytes, size);
    if (!catalog) {
        return false;
    }
    (void)coir_language_tag_match(&catalog->tag, &catalog->tag);
    for (uint32_t i = 0; i < catalog->entry_count; i++) {
        static const uint64_t counts[] = {0, 1, 2, 5, 111, UINT64_MAX};
        for (size_t k = 0; k < sizeof counts / sizeof *counts; k++) {
            const char *pattern =
                coir_catalog_find(catalog, catalog->entries[i].context, catalog->entries[i].id, &counts[k]);
            coir_placeholder values[] = {{"n", NULL, (double)counts[k]}, {"name", catalog->entries[i].id, 0}};
            char text[48];
            (void)coir_text_format(text, sizeof text, pattern ? pattern : "", values, 2);
        }
    }
    coir_catalog_free(catalog);
    return true;
}
