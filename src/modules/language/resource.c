/* A .po file as a resource. The director's languages take its catalog, and the resource stays for hot reload. */
#include "modules/language/languages.h"
#include "resource/cache.h"

#include <coir/language.h>

typedef struct translation {
    coir_resource resource;
    coir_catalog *catalog; /* until it is adopted */
    uint32_t index;        /* from then on, among the director's */
} translation;

static bool read_translation(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    (void)files;
    translation *file = (translation *)resource;
    file->catalog = coir_catalog_read(asset->path, asset->file.bytes, asset->file.size);
    return file->catalog != NULL;
}

static bool adopt_translation(coir_resource *resource, coir_resource *older)
{
    translation *file = (translation *)resource;
    coir_languages *languages = coir_languages_of(resource->context);
    if (!languages) {
        return false;
    }
    file->index = older ? ((translation *)older)->index : languages->count;
    if (!coir_languages_put(languages, file->index, file->catalog)) {
        return false;
    }
    file->catalog = NULL;
    return true;
}

static void free_translation(coir_resource *resource)
{
    coir_catalog_free(((translation *)resource)->catalog);
}

static bool is_translated(const coir_catalog_entry *entry)
{
    const char *text = entry->forms;
    for (int i = 0; i < entry->form_count; i++, text += strlen(text) + 1) {
        if (!*text) {
            return false;
        }
    }
    return true;
}

static bool describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    coir_catalog *catalog = coir_catalog_read(asset->path, asset->file.bytes, asset->file.size);
    if (!catalog) {
        return false;
    }
    int64_t translated = 0, fuzzy = 0, untranslated = 0;
    for (const coir_catalog_entry *entry = catalog->entries; entry < catalog->entries + catalog->entry_count; entry++) {
        if (*entry->id || entry->context) {
            *(!is_translated(entry) ? &untranslated : entry->fuzzy ? &fuzzy : &translated) += 1;
        }
    }
    fact("kind", "translation");
    fact("format", "po");
    fact("language", catalog->tag.code);
    coir_fact_count(fact, "plural_forms", catalog->rule.form_count ? catalog->rule.form_count : 2);
    coir_fact_count(fact, "translated", translated);
    coir_fact_count(fact, "fuzzy", fuzzy);
    coir_fact_count(fact, "untranslated", untranslated);
    coir_fact_count(fact, "obsolete", catalog->obsolete_count);
    coir_catalog_free(catalog);
    return true;
}

const coir_resource_type coir_translation_type = {
    .noun = "translation",
    .formats = "translations: gettext's .po files",
    .size = sizeof(translation),
    .rank = COIR_RANK_CONTENT,
    .recognise = coir_po_recognise,
    .read = read_translation,
    .adopt = adopt_translation,
    .free = free_translation,
    .describe = describe,
};

/* ---- Loading ---- */

static bool ends_in_po(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (dot[1] | 32) == 'p' && (dot[2] | 32) == 'o' && dot[3] == '\0';
}

static bool load_folder(coir_context *context, const char *folder)
{
    coir_name_list list;
    if (!coir_folder_list((coir_director *)context, folder, &list)) {
        return false;
    }
    bool any = false, all = true;
    for (int i = 0; i < list.count; i++) {
        if (ends_in_po(list.names[i])) {
            any = true;
            all &= coir_cache_obtain(context, &coir_translation_type, list.names[i], 0) != NULL;
        }
    }
    coir_name_list_free(&list);
    return any ? all : coir_fail(COIR_ERROR_FILE, "%s: this is not a .po file, or a folder with one in it", folder);
}

bool coir_language_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    coir_context *context = coir_context_of(director);
    coir_languages *languages = context && coir_path_check(path) ? coir_languages_of(context) : NULL;
    if (!languages) {
        return false;
    }
    bool loaded =
        ends_in_po(path) ? coir_cache_obtain(context, &coir_translation_type, path, 0) != NULL : load_folder(context, path);
    coir_languages_announce(languages);
    return loaded;
}
