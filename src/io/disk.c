/* SDL's streams take UTF-8 paths, and reach into an Android package. */
#include "io/disk.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/spin.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

bool coir_disk_read(void *user, const char *path, coir_file *file)
{
    (void)user;

    /* A folder of the same name is not the file, and opening a pipe could wait for ever. */
    SDL_PathInfo info;
    bool listed = SDL_GetPathInfo(path, &info);
    if (listed && info.type != SDL_PATHTYPE_FILE) {
        return false;
    }
    SDL_IOStream *stream = SDL_IOFromFile(path, "rb");
    if (!stream) {
        return listed;
    }

    Sint64 size = SDL_GetIOSize(stream);
    file->size = (size_t)SDL_clamp(size, 0, (Sint64)COIR_MAX_FILE_SIZE + 1);
    uint8_t *bytes = file->size <= COIR_MAX_FILE_SIZE ? coir_realloc(NULL, file->size) : NULL;
    file->cleanup = coir_free;
    file->user = bytes;
    if (bytes && SDL_ReadIO(stream, bytes, file->size) == file->size) {
        file->bytes = bytes;
    }
    SDL_CloseIO(stream);
    return true;
}

bool coir_disk_has_file(const char *path)
{
    SDL_PathInfo info;
    if (SDL_GetPathInfo(path, &info)) {
        return info.type == SDL_PATHTYPE_FILE;
    }
    SDL_IOStream *stream = SDL_IOFromFile(path, "rb");
    return stream && SDL_CloseIO(stream);
}

bool coir_disk_has_folder(const char *path)
{
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_DIRECTORY;
}

typedef struct listing {
    coir_string_list *names;
    bool whole;
} listing;

static SDL_EnumerationResult add_name(void *user, const char *folder, const char *name)
{
    (void)folder;
    listing *list = user;
    list->whole = coir_string_list_add(list->names, name);
    return list->whole ? SDL_ENUM_CONTINUE : SDL_ENUM_FAILURE;
}

bool coir_disk_list(const char *folder, coir_string_list *names)
{
    listing list = {names, true};
    SDL_EnumerateDirectory(*folder ? folder : ".", add_name, &list);
    return list.whole;
}

bool coir_disk_write(const char *path, const uint8_t *bytes, size_t size)
{
    /* A full disk may show only at the close, which SDL_SaveFile does not look at. */
    SDL_IOStream *stream = SDL_IOFromFile(path, "wb");
    bool written = stream && SDL_WriteIO(stream, bytes, size) == size;
    written = stream && SDL_CloseIO(stream) && written;
    return written || coir_fail(COIR_ERROR_FILE, "%s: the file cannot be written (%s)", path, SDL_GetError());
}

FILE *coir_disk_create(const char *path)
{
#ifdef _WIN32
    wchar_t *wide = (wchar_t *)SDL_iconv_string("UTF-16LE", "UTF-8", path, SDL_strlen(path) + 1);
    FILE *file = wide ? _wfopen(wide, L"wb") : NULL;
    SDL_free(wide);
    return file;
#else
    return fopen(path, "wb");
#endif
}

const char *coir_disk_home(void)
{
    /* SDL fills its cache with no lock, and directors may be created on different threads. */
    static atomic_flag cache = ATOMIC_FLAG_INIT;
    coir_spin_lock(&cache);
    const char *home = SDL_GetBasePath();
    coir_spin_unlock(&cache);
    return home ? home : "";
}
