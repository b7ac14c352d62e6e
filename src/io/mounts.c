/* What a game adds to its files: search paths, zips and bytes in memory. */
#include "io/mounts.h"

#include "base/check.h"
#include "base/context.h"
#include "base/memory.h"
#include "io/disk.h"

#include <stdio.h>
#include <string.h>

void coir_files_free(coir_files *files)
{
    coir_free(files->root);
    files->root = NULL;
    while (files->added) {
        coir_search_path *path = files->added;
        files->added = path->next;
        coir_free(path);
    }
    while (files->zips) {
        coir_zip_mount *mount = files->zips;
        files->zips = mount->next;
        coir_zip_close(&mount->zip);
        coir_asset_close(&mount->asset);
        coir_free(mount);
    }
    while (files->in_memory) {
        coir_memory_file *file = files->in_memory;
        files->in_memory = file->next;
        if (file->file.cleanup) {
            COIR_CALLBACK(file->file.cleanup(file->file.user));
        }
        coir_free(file);
    }
}

/* Some programs unpack "game.zip" into a folder of the same name. */
static bool is_folder(const coir_files *files, const char *path, size_t length)
{
    char start[COIR_PATH_SIZE];
    (void)snprintf(start, sizeof start, "%.*s", (int)length, path);
    return files->list && coir_disk_has_folder(start);
}

/* The length of a tidy path up to the end of its first name that ends in ".zip" and is not a folder, or zero. */
static size_t zip_length(const coir_files *files, const char *path)
{
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        if ((dot[1] | 32) == 'z' && (dot[2] | 32) == 'i' && (dot[3] | 32) == 'p' && (dot[4] == '\0' || dot[4] == '/') &&
            (files->root || !is_folder(files, path, (size_t)(dot + 4 - path)))) {
            return (size_t)(dot + 4 - path);
        }
    }
    return 0;
}

/* How a zip is found: coir_asset_find or coir_asset_read_again. */
typedef bool find_fn(const coir_files *files, const char *name, coir_asset *asset);

static const coir_zip_mount *mount_zip(coir_files *files, const char *name, find_fn *find)
{
    for (const coir_zip_mount *mount = files->zips; mount; mount = mount->next) {
        if (strcmp(mount->name, name) == 0) {
            return mount;
        }
    }

    coir_zip_mount *mount = coir_alloc(sizeof *mount + strlen(name) + 1);
    if (!mount) {
        return NULL;
    }
    coir_files places = *files;
    places.added = NULL;
    coir_asset *asset = &mount->asset;
    if (!find(&places, name, asset) || !coir_zip_open(&mount->zip, asset->path, asset->file.bytes, asset->file.size)) {
        coir_asset_close(asset);
        coir_free(mount);
        return NULL;
    }
    coir_path_tidy(asset->path);
    memcpy(mount->name, name, strlen(name) + 1);
    mount->next = files->zips;
    files->zips = mount;
    return mount;
}

bool coir_files_have_scales(const coir_files *files)
{
    const coir_search_path *path = files->added;
    while (path && path->scale == 1) {
        path = path->next;
    }
    return path != NULL;
}

static coir_search_path *make_path(coir_files *files, const char *folder, find_fn *find)
{
    char tidy[COIR_PATH_SIZE];
    if (!coir_path_copy(tidy, folder)) {
        return NULL;
    }
    if (files->root && coir_path_leaves(tidy)) {
        coir_fail(COIR_ERROR_ARGUMENT, "%s is outside the game's root folder", folder);
        return NULL;
    }

    const char *head = folder, *tail = "";
    size_t length = zip_length(files, tidy);
    if (length > 0) {
        tail = tidy + length + (tidy[length] == '/');
        tidy[length] = '\0';
        const coir_zip_mount *mount = mount_zip(files, tidy, find);
        if (!mount) {
            return NULL;
        }
        head = mount->asset.path;
    }

    size_t size = strlen(head) + strlen(tail) + sizeof "//";
    coir_search_path *path = coir_alloc(sizeof *path + size);
    if (path) {
        bool ended = head[0] == '\0' || head[strlen(head) - 1] == '/';
        snprintf(path->folder, size, "%s%s%s%s", head, ended ? "" : "/", tail, tail[0] != '\0' ? "/" : "");
        path->zipped = length > 0;
    }
    return path;
}

bool coir_files_add_path(coir_files *files, const char *folder, float scale)
{
    bool valid = coir_path_check(folder) && coir_check_range("the search path's scale", scale, 1.0 / 64, 64);
    coir_search_path *path = valid ? make_path(files, folder, coir_asset_find) : NULL;
    if (!path) {
        return false;
    }
    path->scale = scale;
    path->next = files->added;
    files->added = path;
    return true;
}

bool coir_files_add_file(coir_files *files, const char *path, const coir_file *file)
{
    char tidy[COIR_PATH_SIZE];
    if (!coir_path_copy(tidy, path) || !coir_check_given("the file", file) ||
        !coir_check_given("the file's `bytes`", file->bytes) ||
        !coir_check_range("the file's size", (double)file->size, 0, COIR_MAX_FILE_SIZE)) {
        return false;
    }
    coir_memory_file *added = coir_alloc(sizeof *added + strlen(tidy) + 1);
    if (!added) {
        return false;
    }
    added->file = *file;
    added->key = coir_path_key(tidy, SIZE_MAX, COIR_ANY_CASE);
    memcpy(added->path, tidy, strlen(tidy) + 1);
    added->next = files->in_memory;
    files->in_memory = added;
    return true;
}

const coir_memory_file *coir_files_in_memory(const coir_files *files, const char *path)
{
    const coir_memory_file *file = files->in_memory;
    while (file && strcmp(file->path, path) != 0) {
        file = file->next;
    }
    return file;
}

const coir_zip_mount *coir_files_zip_of(const coir_files *files, const char *path)
{
    for (const coir_zip_mount *mount = files->zips; mount; mount = mount->next) {
        size_t length = strlen(mount->asset.path);
        if (strncmp(path, mount->asset.path, length) == 0 && path[length] == '/') {
            return mount;
        }
    }
    return NULL;
}

bool coir_files_read(const coir_files *files, const char *path, coir_file *file)
{
    const coir_memory_file *in_memory = coir_files_in_memory(files, path);
    if (in_memory) {
        *file = (coir_file){.bytes = in_memory->file.bytes, .size = in_memory->file.size};
        return true;
    }
    const coir_zip_mount *mount = coir_files_zip_of(files, path);
    if (mount) {
        const coir_zip_name *entry = coir_zip_find(&mount->zip, path + strlen(mount->asset.path) + 1);
        if (entry) {
            coir_zip_read(&mount->zip, entry, path, file);
        }
        return entry != NULL;
    }

    /* With no memory for the list, this gives a file that cannot be read. */
    return (files->sources && !coir_string_list_add(files->sources, path)) || files->read(files->user, path, file);
}

bool coir_director_add_search_path(coir_director *director, const char *folder, float scale)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context && coir_files_add_path(context->files, folder, scale);
}

bool coir_director_set_root(coir_director *director, const char *folder)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    char tidy[COIR_PATH_SIZE];
    if (!context || !coir_path_copy(tidy, folder)) {
        return false;
    }
    coir_files *files = context->files;
    if (files->root || files->added) {
        return coir_fail(COIR_ERROR_STATE, "the root is set once, before any search path is added");
    }
    files->root = make_path(files, tidy, coir_asset_read_again);
    return files->root != NULL;
}

bool coir_director_add_file(coir_director *director, const char *path, const coir_file *file)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context && coir_files_add_file(context->files, path, file);
}
