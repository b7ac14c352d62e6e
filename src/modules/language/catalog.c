/* The meaning of a .po file: its header, and finding its entries. */
#include "modules/language/catalog.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "io/files.h"
#include "io/unicode.h"

#include <stdio.h>

/* ---- Entries ---- */

static bool has_key(const coir_catalog_entry *entry, const char *context, const char *id)
{
    return strcmp(entry->id, id) == 0 &&
           (context && entry->context ? strcmp(entry->context, context) == 0 : context == entry->context);
}

/* The slot that has the entry, or else the empty one for it. */
static uint32_t *slot_of(const coir_catalog *catalog, const char *context, const char *id)
{
    uint64_t at = coir_hash_add(coir_text_hash(id, strlen(id)), context ? coir_text_hash(context, strlen(context)) : 0);
    for (;; at++) {
        uint32_t *slot = &catalog->slots[at & catalog->slot_mask];
        if (!*slot || has_key(&catalog->entries[*slot - 1], context, id)) {
            return slot;
        }
    }
}

static bool index_entries(coir_catalog *catalog, const char *name)
{
    uint32_t size = 2;
    while (size < 2 * catalog->entry_count) {
        size *= 2;
    }
    catalog->slots = coir_alloc(size * sizeof *catalog->slots);
    catalog->slot_mask = size - 1;
    for (uint32_t i = 0; catalog->slots && i < catalog->entry_count; i++) {
        const coir_catalog_entry *entry = &catalog->entries[i];
        uint32_t *slot = slot_of(catalog, entry->context, entry->id);
        if (*slot) {
            return coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: \"%.60s\" already has an entry, on line %lu", name,
                             (unsigned long)entry->line, entry->id, (unsigned long)catalog->entries[*slot - 1].line);
        }
        *slot = i + 1;
    }
    return catalog->slots != NULL;
}

const char *coir_catalog_find(const coir_catalog *catalog, const char *context, const char *id, const uint64_t *n)
{
    /* The entry with no text is the header. */
    uint32_t slot = *id || context ? *slot_of(catalog, context, id) : 0;
    const coir_catalog_entry *entry = slot ? &catalog->entries[slot - 1] : NULL;
    uint32_t form = entry && entry->plural_id && n ? coir_plural_form(&catalog->rule, *n) : 0;
    if (!entry || entry->fuzzy || form >= entry->form_count) {
        return NULL;
    }
    const char *text = entry->forms;
    for (; form > 0; form--) {
        text += strlen(text) + 1;
    }
    return *text ? text : NULL;
}

/* ---- The header. It counts even if it is marked as fuzzy, as that of a new file is. ---- */

/* What follows "Key:" on its line, or an empty string. */
static const char *find_field(const char *header, const char *key)
{
    for (const char *line = header; *line; line += *line == '\n') {
        if (strncmp(line, key, strlen(key)) == 0) {
            return line + strlen(key) + strspn(line + strlen(key), " \t");
        }
        line += strcspn(line, "\n");
    }
    return "";
}

static bool read_language(coir_catalog *catalog, const char *name, const char *place, const char *header)
{
    const char *field = find_field(header, "Language:"), *own = coir_path_last(name);
    return coir_language_tag_read(&catalog->tag, field, strcspn(field, " \t\r\n")) ||
           coir_language_tag_read(&catalog->tag, own, strcspn(own, ".")) ||
           coir_fail(COIR_ERROR_FORMAT, "%s: the header names no language; add a line such as \"Language: de\\n\"", place);
}

static bool read_rule(coir_catalog *catalog, const char *name, const char *place, const char *header)
{
    /* The second is what a template has. */
    const char *field = find_field(header, "Plural-Forms:");
    if (*field != '\0' && *field != '\n' && strncmp(field, "nplurals=INTEGER", 16) != 0) {
        return coir_plural_read(&catalog->rule, place, field);
    }
    for (const coir_catalog_entry *entry = catalog->entries; entry < catalog->entries + catalog->entry_count; entry++) {
        if (entry->plural_id && entry->form_count != 2 && *entry->forms && !entry->fuzzy) {
            return coir_fail(COIR_ERROR_FORMAT,
                             "%s: line %lu: the entry's plural forms need a Plural-Forms line in the header", name,
                             (unsigned long)entry->line);
        }
    }
    return true;
}

static bool read_header(coir_catalog *catalog, const char *name)
{
    uint32_t slot = *slot_of(catalog, NULL, "");
    const char *header = slot ? catalog->entries[slot - 1].forms : "";
    char place[COIR_PATH_SIZE + 32];
    (void)snprintf(place, sizeof place, "%s: line %lu", name, slot ? (unsigned long)catalog->entries[slot - 1].line : 1);
    return read_language(catalog, name, place, header) && read_rule(catalog, name, place, header);
}

/* ---- The file ---- */

static bool read_text(coir_catalog *catalog, const char *name, const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty", name);
    }
    if (size > COIR_PO_MAX_SIZE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the file is over %d MiB, the limit for a .po file", name,
                         COIR_PO_MAX_SIZE >> 20);
    }
    if (size >= 4 && (memcmp(bytes, "\xde\x12\x04\x95", 4) == 0 || memcmp(bytes, "\x95\x04\x12\xde", 4) == 0)) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: this is a compiled .mo file; load the .po file", name);
    }
    if (!coir_utf16_marked(bytes, size)) {
        return coir_po_read(catalog, name, (const char *)bytes, size);
    }
    uint8_t *converted = coir_utf16_convert(bytes, &size);
    bool read = converted && coir_po_read(catalog, name, (const char *)converted, size);
    coir_free(converted);
    return read;
}

coir_catalog *coir_catalog_read(const char *name, const uint8_t *bytes, size_t size)
{
    coir_catalog *catalog = coir_alloc(sizeof *catalog);
    if (!catalog || !read_text(catalog, name, bytes, size) || !index_entries(catalog, name) ||
        !read_header(catalog, name)) {
        coir_catalog_free(catalog);
        return NULL;
    }
    coir_placeholders_check(catalog, name);
    return catalog;
}

void coir_catalog_free(coir_catalog *catalog)
{
    while (catalog) {
        coir_catalog *older = catalog->older;
        coir_free(catalog->rule.terms);
        coir_free(catalog->strings);
        coir_free(catalog->entries);
        coir_free(catalog->slots);
        coir_free(catalog);
        catalog = older;
    }
}
