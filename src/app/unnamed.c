/* A rebuilt program is known by its place, and a moved one by its content. The folder of its saved data has a note of both. */
#include "app/unnamed.h"

#include "base/hash.h"
#include "base/memory.h"
#include "store/store.h"
#include "store/system.h"

#include <SDL3/SDL.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PREFIX "coir-game"
#define NOTE_NAME "program.txt"

static const char *file_name(const char *path)
{
    const char *name = path + SDL_strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

/* Windows starts a program by a path in any letter case, with or without the extension. */
static const char *make_id(const char *name, const char *place)
{
    static char id[256];
    char text[COIR_SAVE_PATH_SIZE];
    SDL_strlcpy(text, place, sizeof text);
#ifdef SDL_PLATFORM_WINDOWS
    SDL_strlwr(text);
#endif
    uint64_t hash = coir_text_hash(text, SDL_strlen(text));

    SDL_strlcpy(text, name, sizeof text);
    char *extension = SDL_strrchr(SDL_strlwr(text), '.');
    if (extension && SDL_strcmp(extension, ".exe") == 0) {
        *extension = '\0';
    }
    snprintf(id, sizeof id, PREFIX ".%.200s.%016" PRIx64, text, hash);
    return id;
}

#if defined(__EMSCRIPTEN__)

#include <emscripten.h>

/* clang-format off */
EM_JS_DEPS(coir_unnamed, "$stringToUTF8")
EM_JS(void, coir_unnamed_address, (char *text, size_t size), {
    const path = globalThis.location ? location.pathname : "";
    stringToUTF8(path.endsWith("/index.html") ? path.slice(0, -"index.html".length) : path, text, size);
})
/* clang-format on */

const char *coir_unnamed_id(const char *argv0)
{
    char address[COIR_SAVE_PATH_SIZE];
    coir_unnamed_address(address, sizeof address);
    return make_id(file_name(argv0), address);
}

#elif defined(SDL_PLATFORM_ANDROID) || defined(SDL_PLATFORM_IOS)

/* A phone keeps each app's data apart, and moves the app at every update. */
const char *coir_unnamed_id(const char *argv0)
{
    return make_id(file_name(argv0), "");
}

#else

enum {
    HASH_LENGTH = 17, /* with the space after it */
    NOTE_SIZE = HASH_LENGTH + COIR_SAVE_PATH_SIZE,
};

static struct {
    char program[COIR_SAVE_PATH_SIZE], folder[COIR_SAVE_PATH_SIZE];
    char note[NOTE_SIZE]; /* the hash of the program's file, and its path; empty until it is needed */
} own;

static bool make_note(void)
{
    size_t size = 0;
    void *bytes = own.note[0] == '\0' ? SDL_LoadFile(own.program, &size) : NULL;
    if (bytes) {
        snprintf(own.note, sizeof own.note, "%016" PRIx64 " %s", coir_hash_bytes(0, bytes, size), own.program);
        SDL_free(bytes);
    }
    return own.note[0] != '\0';
}

static size_t read_note(const char *folder, char path[COIR_SAVE_PATH_SIZE], char note[NOTE_SIZE])
{
    SDL_snprintf(path, COIR_SAVE_PATH_SIZE, "%s/" NOTE_NAME, folder);
    size_t size = coir_system_read_start(path, note, NOTE_SIZE - 1);
    note[size] = '\0';
    return size;
}

/* A game that has never saved gets no folder for this. */
static void write_note(void)
{
    char path[COIR_SAVE_PATH_SIZE], found[NOTE_SIZE];
    read_note(own.folder, path, found);
    if (!coir_system_absent(own.folder) && make_note() && SDL_strcmp(found, own.note) != 0) {
        SDL_SaveFile(path, own.note, SDL_strlen(own.note));
    }
}

static SDL_EnumerationResult SDLCALL adopt_if_moved(void *user, const char *parent, const char *name)
{
    (void)user;
    char folder[COIR_SAVE_PATH_SIZE], path[COIR_SAVE_PATH_SIZE], found[NOTE_SIZE];
    SDL_snprintf(folder, sizeof folder, "%s%s", parent, name);
    bool moved = SDL_strncmp(name, PREFIX, sizeof PREFIX - 1) == 0 && read_note(folder, path, found) > HASH_LENGTH &&
                 coir_system_absent(found + HASH_LENGTH) && make_note() && SDL_memcmp(found, own.note, HASH_LENGTH) == 0;
    return moved && SDL_RenamePath(folder, own.folder) ? SDL_ENUM_SUCCESS : SDL_ENUM_CONTINUE;
}

static void follow_move(void)
{
    /* Some systems make the folder when they are asked for it. Only an empty one can be removed. */
    SDL_PathInfo info;
    if (coir_system_absent(own.folder) ||
        (SDL_GetPathInfo(own.folder, &info) && info.type == SDL_PATHTYPE_DIRECTORY && SDL_RemovePath(own.folder))) {
        char parent[COIR_SAVE_PATH_SIZE];
        SDL_strlcpy(parent, own.folder, (size_t)(file_name(own.folder) - own.folder) + 1);
        SDL_EnumerateDirectory(parent, adopt_if_moved, NULL);
    }
}

const char *coir_unnamed_id(const char *argv0)
{
    const char *place = SDL_GetBasePath() ? SDL_GetBasePath() : "";
    const char *id = make_id(file_name(argv0), place);
    SDL_snprintf(own.program, sizeof own.program, "%s%s", place, file_name(argv0));
    if (coir_system_absent(own.program)) {
        SDL_strlcat(own.program, ".exe", sizeof own.program);
    }

    char *folder = NULL;
    if (coir_store_folder(id, &folder) && folder[0] != '\0') {
        SDL_strlcpy(own.folder, folder, sizeof own.folder);
        follow_move();
        write_note();

        /* This is before any store asks for the same, so it runs after the last save. */
        (void)atexit(write_note);
    }
    coir_free(folder);
    return id;
}

#endif
