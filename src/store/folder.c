/* Where an app's data lives. A change to these names would make players lose their saves. */
#define _DEFAULT_SOURCE

#include "base/hash.h"
#include "store/store.h"

#include "base/error.h"
#include "base/memory.h"

#include <SDL3/SDL.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ID_LENGTH = COIR_FOLDER_NAME_SIZE - 1,
    MAX_STEM_LENGTH = 40,
};

/* Windows treats these as devices, in any folder and with any extension. */
static bool names_a_device(const char *id)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(id, ".");
    for (size_t i = 0; i < SDL_arraysize(devices); i++) {
        if (strncmp(id, devices[i], 3) == 0) {
            bool numbered = i >= 4;
            return numbered ? length == 4 && SDL_isdigit(id[3]) : length == 3;
        }
    }
    return false;
}

/* Capitals are left out because Windows and macOS would give "Go" and "go" one folder. */
static bool is_plain(const char *id, size_t most)
{
    size_t length = strlen(id);
    return length <= most && strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789._-") == length && SDL_isalnum(id[0]) &&
           id[length - 1] != '.' && !names_a_device(id);
}

/* Any other text keeps its ASCII words, for people, and gains a hash of the whole, to stay distinct. */
void coir_store_name_folder(char name[COIR_FOLDER_NAME_SIZE], const char *id, size_t most_plain)
{
    if (is_plain(id, most_plain)) {
        SDL_strlcpy(name, id, MAX_ID_LENGTH + 1);
        return;
    }
    size_t length = 0;
    for (const char *at = id; *at && length < MAX_STEM_LENGTH; at++) {
        if ((unsigned char)*at < 128 && SDL_isalnum(*at)) {
            name[length++] = *at;
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    (void)snprintf(name + length, MAX_ID_LENGTH + 1 - length, "+%016" PRIx64, coir_text_hash(id, strlen(id)));
}

#ifdef __EMSCRIPTEN__

static char *folder_path(const char *name)
{
    char folder[sizeof "/coir/" + MAX_ID_LENGTH];
    (void)snprintf(folder, sizeof folder, "/coir/%s", name);
    return coir_string_copy(folder);
}

#elif defined(__unix__) && !defined(__ANDROID__)

#include <pwd.h>
#include <unistd.h>

/* SDL_GetPrefPath would create the folder for a game that never saves, and treats an empty XDG_DATA_HOME as a path. The
 * XDG specification says to ignore one that is not absolute. */
static char *folder_path(const char *name)
{
    const char *base = getenv("XDG_DATA_HOME"), *below = "";
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        below = "/.local/share";
    }

    /* A service or a container may have no HOME. */
    struct passwd account, *found = NULL;
    char strings[4096];
    if ((!base || base[0] == '\0') && getpwuid_r(getuid(), &account, strings, sizeof strings, &found) == 0 && found) {
        base = account.pw_dir;
    }
    if (!base || base[0] == '\0') {
        return coir_string_copy("");
    }

    size_t length = strlen(base);
    length -= base[length - 1] == '/';
    size_t size = length + strlen(below) + strlen(name) + 2;
    char *folder = coir_realloc(NULL, size);
    if (folder) {
        (void)snprintf(folder, size, "%.*s%s/%s", (int)length, base, below, name);
    }
    return folder;
}

#else

static char *folder_path(const char *name)
{
    char *path = SDL_GetPrefPath("", name);
    if (!path) {
        return coir_string_copy("");
    }
    path[strlen(path) - 1] = '\0'; /* SDL ends it with a separator */
    char *folder = coir_string_copy(path);
    SDL_free(path);
    return folder;
}

#endif

bool coir_store_folder(const char *id, char **folder)
{
    if (!id || id[0] == '\0') {
        return coir_fail(COIR_ERROR_ARGUMENT, "saved data needs an id or a title for the game");
    }
    char name[MAX_ID_LENGTH + 1];
    coir_store_name_folder(name, id, MAX_ID_LENGTH);
    char *placed = folder_path(name);
    if (!placed) {
        return false;
    }
    *folder = placed;
    return true;
}

bool coir_store_folder_beside(const char *folder, const char *id, char **sibling)
{
    char name[MAX_ID_LENGTH + 1];
    coir_store_name_folder(name, id, MAX_ID_LENGTH);
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] != '/' && folder[length - 1] != '\\') {
        length--;
    }
    size_t size = length + strlen(name) + 1;
    *sibling = coir_realloc(NULL, size);
    if (*sibling) {
        (void)snprintf(*sibling, size, "%.*s%s", (int)length, folder, name);
    }
    return *sibling != NULL;
}
