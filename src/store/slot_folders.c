#include "store/slot_folders.h"

#include "base/error.h"
#include "store/format.h"
#include "store/store.h"
#include "store/system.h"

#include <SDL3/SDL.h>

#include <stdio.h>

#define SLOTS_NAME "slots"

enum {
    MAX_PLAIN_LENGTH = 56 /* so that the whole path fits in the 260 characters that Windows allows */
};

/* A path that is too long comes out empty, and names nothing. */
static const char *join(char path[COIR_SAVE_PATH_SIZE], const char *folder, const char *name)
{
    if (snprintf(path, COIR_SAVE_PATH_SIZE, "%s/%s", folder, name) >= COIR_SAVE_PATH_SIZE) {
        path[0] = '\0';
    }
    return path;
}

char *coir_slot_folder(const char *game_folder, const char *name)
{
    char own[COIR_FOLDER_NAME_SIZE];
    coir_store_name_folder(own, name, MAX_PLAIN_LENGTH);
    size_t size = strlen(game_folder) + sizeof "/" SLOTS_NAME "/" + strlen(own);
    char *folder = coir_alloc(size);
    if (folder && game_folder[0] != '\0') {
        (void)snprintf(folder, size, "%s/" SLOTS_NAME "/%s", game_folder, own);
    }
    return folder;
}

bool coir_slot_folder_used(const char *folder)
{
    char path[COIR_SAVE_PATH_SIZE];
    SDL_PathInfo info;
    return folder[0] != '\0' && !coir_system_absent(join(path, folder, COIR_SAVE_NAME)) &&
           !(SDL_GetPathInfo(path, &info) && info.size == coir_save_size(0, 0));
}

/* Sets `name` to the text, and returns whether that is the slot whose folder is called `own`. */
static bool try_name(char name[COIR_SLOT_MAX_NAME + 1], const char *text, size_t size, const char *own)
{
    if (size == 0 || size > COIR_SLOT_MAX_NAME) {
        return false;
    }
    memcpy(name, text, size);
    name[size] = '\0';
    char expected[COIR_FOLDER_NAME_SIZE];
    coir_store_name_folder(expected, name, MAX_PLAIN_LENGTH);
    return name[0] != '\0' && strcmp(expected, own) == 0;
}

/* The file has the name on two lines, and the hash in the folder's name tells whether a line is damaged. */
static bool read_name(char name[COIR_SLOT_MAX_NAME + 1], const char *folder, const char *own)
{
    char path[COIR_SAVE_PATH_SIZE], text[COIR_SLOT_FILE_SIZE];
    size_t half = coir_system_read_start(join(path, folder, COIR_SLOT_FILE_NAME), text, sizeof text) / 2;
    return half > 0 && (try_name(name, text, half - 1, own) || try_name(name, text + half, half - 1, own));
}

typedef struct listing {
    const char *folder;
    coir_string_list *names;
    bool out_of_memory;
} listing;

static SDL_EnumerationResult SDLCALL add_slot(void *user, const char *parent, const char *own)
{
    (void)parent;
    listing *found = user;
    char folder[COIR_SAVE_PATH_SIZE], name[COIR_SLOT_MAX_NAME + 1];
    if (!coir_slot_folder_used(join(folder, found->folder, own))) {
        return SDL_ENUM_CONTINUE;
    }
    if (try_name(name, own, strlen(own), own) || read_name(name, folder, own)) {
        found->out_of_memory = !coir_string_list_add(found->names, name);
    } else {
        coir_warn("%s is not listed as a save slot, since its " COIR_SLOT_FILE_NAME " does not have its name", folder);
    }
    return found->out_of_memory ? SDL_ENUM_FAILURE : SDL_ENUM_CONTINUE;
}

bool coir_slot_folders_list(const char *game_folder, coir_string_list *names)
{
    char folder[COIR_SAVE_PATH_SIZE];
    listing found = {.folder = join(folder, game_folder, SLOTS_NAME), .names = names};
    if (game_folder[0] == '\0' || coir_system_list(folder, add_slot, &found)) {
        return true;
    }
    return !found.out_of_memory &&
           coir_fail(COIR_ERROR_FILE, "cannot list the save slots (%s): %s", SDL_GetError(), folder);
}
