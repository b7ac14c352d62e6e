/* In a page, files last only in localStorage, under their paths, a character to a byte. It is the only storage that has
 * finished a save when the call returns, which a closing tab needs. The files in memory are copies: one is loaded from
 * localStorage when it is looked up, and stored there when it is renamed into place. */
#include "store/system.h"

#ifdef __EMSCRIPTEN__

#include <SDL3/SDL_iostream.h>

#include <emscripten.h>

/* clang-format off */
EM_JS_DEPS(coir_storage, "$FS,$PATH,$UTF8ToString,$stringToUTF8")

/* A browser that forbids storage has none to read, and says so when the game saves. */
EM_JS(bool, coir_storage_load, (const char *path), {
    const name = UTF8ToString(path);
    let text = null;
    try {
        text = localStorage.getItem(name);
    } catch {}
    if (text !== null) {
        FS.mkdirTree(PATH.dirname(name));
        FS.writeFile(name, Uint8Array.from(text, (character) => character.charCodeAt(0)));
    }
    return text !== null;
})

EM_JS(bool, coir_storage_store, (const char *from, const char *to, char *cause, size_t size), {
    const name = UTF8ToString(from);
    try {
        localStorage.setItem(UTF8ToString(to), Array.from(FS.readFile(name), (byte) => String.fromCharCode(byte)).join(""));
        localStorage.removeItem(name);
        FS.unlink(name);
        return true;
    } catch (error) {
        stringToUTF8(error.name === "QuotaExceededError" ? "the browser's storage is full" : error.message, cause, size);
        return false;
    }
})

/* Returns whether there was one. */
EM_JS(bool, coir_storage_drop_sibling, (const char *path, const char *sibling), {
    const name = PATH.dirname(UTF8ToString(path)) + "/" + UTF8ToString(sibling);
    try {
        const stored = localStorage.getItem(name) !== null;
        localStorage.removeItem(name);
        return stored;
    } catch {
        return false;
    }
})

EM_JS(void, coir_storage_remove, (const char *path), {
    try {
        localStorage.removeItem(UTF8ToString(path));
    } catch {}
})

/* Makes the folder in memory, with every folder in it that has a stored file. */
EM_JS(void, coir_storage_make_folders, (const char *path), {
    const folder = UTF8ToString(path);
    FS.mkdirTree(folder);
    try {
        for (const name of Object.keys(localStorage).filter((key) => key.startsWith(folder + "/"))) {
            FS.mkdirTree(PATH.dirname(name));
        }
    } catch {}
})
/* clang-format on */

bool coir_system_absent(const char *path)
{
    return !coir_storage_load(path);
}

bool coir_system_follow_links(char path[COIR_SAVE_PATH_SIZE])
{
    (void)path;
    return true;
}

SDL_IOStream *coir_system_open(const char *path)
{
    return SDL_IOFromFile(path, "rb");
}

bool coir_system_remove(const char *path)
{
    coir_storage_remove(path);
    return SDL_RemovePath(path);
}

bool coir_system_list(const char *folder, SDL_EnumerateDirectoryCallback visit, void *user)
{
    coir_storage_make_folders(folder);
    return SDL_EnumerateDirectory(folder, visit, user);
}

bool coir_system_write(const char *path, const uint8_t *bytes, size_t size)
{
    return SDL_SaveFile(path, bytes, size);
}

bool coir_system_rename(const char *from, const char *to)
{
    /* A site has only a few megabytes, so the backup gives up its room to the save. */
    char cause[200];
    bool is_save = SDL_strcmp(SDL_strrchr(to, '/') + 1, COIR_SAVE_NAME) == 0;
    return coir_storage_store(from, to, cause, sizeof cause) ||
           (is_save && coir_storage_drop_sibling(to, COIR_BACKUP_NAME) &&
            coir_storage_store(from, to, cause, sizeof cause)) ||
           SDL_SetError("%s", cause);
}

bool coir_system_sync_folder(const char *folder)
{
    (void)folder;
    return true;
}

/* Each tab writes a file of its own, and replaces the stored one in a single step. */
coir_lock_result coir_system_lock(const char *path, intptr_t *lock)
{
    (void)path;
    *lock = 0;
    return COIR_LOCK_TAKEN;
}

void coir_system_unlock(intptr_t lock)
{
    (void)lock;
}

int64_t coir_system_process(void)
{
    return 1;
}

#endif
