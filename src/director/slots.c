/* The public calls for save slots. What they learn from the disk passes the input boundary. */
#include "director/director.h"

#include "base/names.h"
#include "store/slot_folders.h"

#include <SDL3/SDL_stdinc.h>

static bool check_slot(const coir_director *director, const char *name)
{
    if (!coir_director_given(director) || !coir_check_given("the slot's name", name)) {
        return false;
    }
    size_t size = strlen(name);
    if (size == 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the slot's name is empty");
    }
    if (size > COIR_SLOT_MAX_NAME) {
        return coir_fail(COIR_ERROR_LIMIT, "the slot's name is %zu bytes long, and the limit is %d", size,
                         COIR_SLOT_MAX_NAME);
    }
    return true;
}

/* A node's cleanup may still save while the director is destroyed, as it may to the main store. */
static bool check_saves(const coir_director *director)
{
    return director->saves.count > 0 || coir_fail(COIR_ERROR_STATE, "the director has been destroyed");
}

/* Whether a closed slot is still in memory depends on how fast the disk is. */
static coir_save *load(coir_director *director, const char *name)
{
    bool replaying = director->hook && director->hook->replaying;
    bool fits =
        replaying || director->saves.count <= COIR_MAX_OPEN_SLOTS || coir_saves_find(director, name) ||
        coir_fail(COIR_ERROR_LIMIT, "%d save slots are open or not yet saved, which is the limit", COIR_MAX_OPEN_SLOTS);
    return coir_boundary_outcome(director, COIR_RESULT_SLOT, fits) ? coir_saves_load(director, name) : NULL;
}

coir_store coir_slot_open(coir_director *director, const char *name)
{
    COIR_API_CALL;
    coir_save *save = check_slot(director, name) && check_saves(director) ? load(director, name) : NULL;
    if (!save) {
        return (coir_store){0};
    }
    save->open = true;
    return save->store;
}

bool coir_slot_close(coir_director *director, const char *name)
{
    COIR_API_CALL;
    if (!check_slot(director, name)) {
        return false;
    }
    coir_save *save = coir_saves_find(director, name);
    if (save && save->open) {
        save->open = false;
        save->store = coir_store_renew(save->store);
    }
    return true;
}

static bool delete_files(const coir_director *director, const coir_save *save, const char *name)
{
    if (save) {
        return coir_store_delete_files(save->store);
    }
    char *folder = director->saves.folder ? coir_slot_folder(director->saves.folder, name) : NULL;
    bool deleted = folder ? coir_store_delete_folder(folder) : !director->saves.folder;
    coir_free(folder);
    return deleted;
}

bool coir_slot_delete(coir_director *director, const char *name)
{
    COIR_API_CALL;
    if (!check_slot(director, name) || !check_saves(director)) {
        return false;
    }
    const coir_save *save = coir_saves_find(director, name);
    bool deleted = coir_boundary_outcome(director, COIR_RESULT_SLOT, delete_files(director, save, name));
    if (deleted && save) {
        coir_store_forget(save->store);
    }
    return deleted;
}

static bool is_used(const coir_director *director, const char *name)
{
    const coir_save *save = coir_saves_find(director, name);
    if (save) {
        return coir_store_used(save->store);
    }
    char *folder = director->saves.folder ? coir_slot_folder(director->saves.folder, name) : NULL;
    bool used = folder && coir_slot_folder_used(folder);
    coir_free(folder);
    return used;
}

bool coir_slot_exists(coir_director *director, const char *name)
{
    COIR_API_CALL;
    if (!check_slot(director, name) || !check_saves(director)) {
        return false;
    }
    char answer[2] = {is_used(director, name) ? '1' : '\0'};
    coir_boundary_text(director, COIR_RESULT_TEXT, answer, sizeof answer);
    return answer[0] != '\0';
}

/* ---- Listing ---- */

/* What is in memory is newer than what is on the disk. */
static bool find_slots(const coir_director *director, coir_string_list *names)
{
    const coir_saves *saves = &director->saves;
    coir_string_list on_disk = {0};
    bool found = !saves->folder || coir_slot_folders_list(saves->folder, &on_disk);
    for (uint32_t i = 0; found && i < on_disk.count; i++) {
        found = coir_saves_find(director, on_disk.items[i]) || coir_string_list_add(names, on_disk.items[i]);
    }
    for (uint32_t i = 1; found && i < saves->count; i++) {
        found = !coir_store_used(saves->items[i]->store) || coir_string_list_add(names, saves->items[i]->name);
    }
    coir_string_list_free(&on_disk);
    coir_names_sort(names);
    return found;
}

/* An empty name ends the list. */
static bool pass_boundary(coir_director *director, const coir_string_list *found, coir_string_list *names)
{
    for (;;) {
        char name[COIR_SLOT_MAX_NAME + 1];
        SDL_strlcpy(name, names->count < found->count ? found->items[names->count] : "", sizeof name);
        coir_boundary_text(director, COIR_RESULT_TEXT, name, sizeof name);
        if (name[0] == '\0' || !coir_string_list_add(names, name)) {
            return name[0] == '\0';
        }
    }
}

bool coir_slot_list(coir_director *director, coir_name_list *list)
{
    COIR_API_CALL;
    if (!coir_check_given("the list", list)) {
        return false;
    }
    coir_string_list found = {0}, names = {0};
    bool listed = coir_director_given(director) && check_saves(director) &&
                  coir_boundary_outcome(director, COIR_RESULT_SLOT, find_slots(director, &found)) &&
                  pass_boundary(director, &found, &names);
    coir_string_list_free(&found);
    return coir_names_hand_over(&names, listed, list);
}
