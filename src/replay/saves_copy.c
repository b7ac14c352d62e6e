/* The copy is records: the folder as the game's name, and then each store's name and its values. */
#include "replay/saves_copy.h"

#include "base/memory.h"
#include "director/director.h"
#include "store/saver.h"
#include "store/slot_folders.h"

typedef struct cursor {
    coir_blob left;
    coir_record_memory memory;
    coir_record record;
} cursor;

static bool next(cursor *at)
{
    return at->left.size > 0 && coir_record_decode(&at->memory, &at->left, &at->record) == COIR_DECODED;
}

static const char *folder_of(coir_blob copy)
{
    cursor at = {.left = copy};
    return next(&at) ? at.record.text : "";
}

static char *store_folder(const char *game_folder, const char *name)
{
    return name[0] != '\0' ? coir_slot_folder(game_folder, name) : coir_string_copy(game_folder);
}

/* ---- Taking and loading ---- */

static bool take_store(coir_tape *copy, const char *game_folder, const char *name)
{
    coir_saver saver = {.sync.slot = name[0] != '\0' ? name : NULL};
    coir_table table = {0};
    char *folder = store_folder(game_folder, name);
    bool read = folder && coir_saver_open(&saver, folder, &table);
    coir_tape_add(copy, &(coir_record){COIR_RECORD_SAVED_SLOT, .text = name});
    for (uint32_t i = 0; i < table.slot_count; i++) {
        const coir_entry *entry = &table.slots[i];
        if (entry->block) {
            coir_tape_add(
                copy, &(coir_record){COIR_RECORD_SAVED_VALUE, .entry = {coir_entry_key(entry), coir_entry_value(entry)}});
        }
    }
    coir_table_clear(&table);
    coir_saver_close(&saver);
    coir_free(folder);
    return read;
}

bool coir_saves_copy_take(coir_tape *copy, const char *folder)
{
    /* A damaged save is reported when the game opens it. */
    coir_log_divert(coir_log_ignore, NULL);
    coir_string_list slots = {0};
    coir_tape_add(copy, &(coir_record){COIR_RECORD_GAME, .text = folder});
    bool taken = take_store(copy, folder, "") && coir_slot_folders_list(folder, &slots);
    for (uint32_t i = 0; taken && i < slots.count; i++) {
        taken = take_store(copy, folder, slots.items[i]);
    }
    coir_string_list_free(&slots);
    coir_log_divert(NULL, NULL);
    return (taken && !copy->full) || coir_fail(COIR_ERROR_FILE, "%s: --watch cannot keep a copy of the saved data (%s)",
                                               folder, taken ? "it is too large" : coir_error_cause());
}

bool coir_saves_copy_is_of(coir_blob copy, const char *folder)
{
    return strcmp(folder_of(copy), folder) == 0;
}

bool coir_saves_copy_load(coir_blob copy, coir_director *director)
{
    const coir_save *save = NULL;
    bool loaded = true;
    for (cursor at = {.left = copy}; loaded && next(&at);) {
        if (at.record.kind == COIR_RECORD_SAVED_SLOT) {
            save = coir_saves_load(director, at.record.text);
            loaded = save != NULL;
        } else if (save) {
            loaded = coir_store_import(save->store, at.record.entry.key, at.record.entry.value);
        }
    }
    return loaded;
}

/* ---- Attaching ---- */

static bool read_table(coir_blob copy, const char *name, coir_table *table)
{
    bool inside = false, read = true;
    for (cursor at = {.left = copy}; read && next(&at);) {
        if (at.record.kind == COIR_RECORD_SAVED_SLOT) {
            inside = strcmp(at.record.text, name) == 0;
        } else if (inside) {
            read = coir_table_set(table, at.record.entry.key, at.record.entry.value) != NULL;
        }
    }
    return read;
}

static bool attach(coir_blob copy, const coir_save *save, bool undoes)
{
    coir_table before = {0};
    char *folder = store_folder(folder_of(copy), save->name);
    bool attached =
        folder && (undoes || read_table(copy, save->name, &before)) &&
        coir_store_attach(save->store, folder, save->name[0] != '\0' ? save->name : NULL, undoes ? NULL : &before);
    coir_table_clear(&before);
    coir_free(folder);
    return attached;
}

bool coir_saves_copy_attach(coir_blob copy, coir_director *director, bool undoes)
{
    /* A slot that is no longer in memory is empty, and its file may not be. */
    coir_string_list slots = {0};
    bool attached = coir_slot_folders_list(folder_of(copy), &slots);
    for (uint32_t i = 0; attached && i < slots.count; i++) {
        attached = coir_saves_load(director, slots.items[i]) != NULL;
    }
    coir_string_list_free(&slots);

    coir_saves *saves = &director->saves;
    saves->folder = coir_string_copy(folder_of(copy));
    for (uint32_t i = 0; i < saves->count; i++) {
        attached &= attach(copy, saves->items[i], undoes);
    }
    return attached && saves->folder;
}
