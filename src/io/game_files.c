/* A game's own use of the search paths: reading a file, and asking whether there is one. */
#include "base/context.h"
#include "base/memory.h"
#include "io/disk.h"
#include "io/mounts.h"

#include <stdio.h>

/* Gives the asset's bytes to `file`, with a zero after them. They are copied unless they are Coir's own block already. */
static bool take_bytes(coir_file *from, coir_file *file)
{
    bool own = from->cleanup == coir_free && from->user == from->bytes;
    uint8_t *bytes = coir_realloc(own ? from->user : NULL, from->size + 1);
    if (!bytes) {
        return false;
    }
    if (own) {
        from->cleanup = NULL;
    } else {
        memcpy(bytes, from->bytes, from->size);
    }
    bytes[from->size] = 0;
    *file = (coir_file){bytes, from->size, coir_free, bytes};
    return true;
}

bool coir_file_read(coir_director *director, const char *path, coir_file *file)
{
    COIR_API_CALL;
    if (!coir_check_given("the file", file)) {
        return false;
    }
    *file = (coir_file){0};
    const coir_context *context = coir_context_of(director);
    char name[COIR_PATH_SIZE];
    coir_asset asset;
    if (!context || !coir_path_copy(name, path) || !coir_asset_find(context->files, name, &asset)) {
        return false;
    }
    bool taken = take_bytes(&asset.file, file);
    coir_asset_close(&asset);
    return taken;
}

void coir_file_close(coir_file *file)
{
    if (file) {
        coir_file closed = *file;
        *file = (coir_file){0};
        if (closed.cleanup) {
            closed.cleanup(closed.user);
        }
    }
}

static bool is_there(const coir_files *files, const char *path)
{
    const coir_zip_mount *mount = coir_files_zip_of(files, path);
    if (mount) {
        return coir_zip_find(&mount->zip, path + strlen(mount->asset.path) + 1) != NULL;
    }
    if (files->list) {
        return coir_disk_has_file(path);
    }

    /* A host can only be asked for the whole file. */
    coir_file file = {0};
    bool found = files->read(files->user, path, &file);
    if (found) {
        coir_file_close(&file);
    }
    return found;
}

static coir_search_result look_at(void *files, const char *path, bool in_memory)
{
    bool found = coir_files_in_memory(files, path) || (!in_memory && is_there(files, path));
    return found ? COIR_SEARCH_FOUND : COIR_SEARCH_MISSING;
}

bool coir_file_exists(coir_director *director, const char *path)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    char name[COIR_PATH_SIZE];
    float scale;
    return context && coir_path_copy(name, path) && name[0] != '\0' &&
           coir_files_search(context->files, name, look_at, context->files, &scale) == COIR_SEARCH_FOUND;
}

typedef struct location {
    coir_files *files;
    char place[COIR_FULL_PATH_SIZE];
} location;

static coir_search_result note_place(void *user, const char *path, bool in_memory)
{
    location *found = user;
    (void)snprintf(found->place, sizeof found->place, "%s", path);
    return look_at(found->files, path, in_memory);
}

bool coir_file_locate(coir_director *director, const char *path, char *place, size_t size)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    char name[COIR_PATH_SIZE];
    if (!context || !coir_path_copy(name, path) || !coir_check_given("the place", place)) {
        return false;
    }
    location found = {.files = context->files};
    float scale;
    coir_files_search(context->files, name, note_place, &found, &scale);
    size_t needed = strlen(found.place) + 1;
    if (needed > size) {
        return coir_fail(COIR_ERROR_LIMIT, "the place of %s needs %zu bytes, and has %zu", name, needed, size);
    }
    memcpy(place, found.place, needed);
    return true;
}
