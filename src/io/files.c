#include "io/files.h"

#include "base/check.h"
#include "base/memory.h"
#include "io/mounts.h"

#include <stdio.h>
#include <string.h>

void coir_asset_close(coir_asset *asset)
{
    if (asset->file.cleanup) {
        asset->file.cleanup(asset->file.user);
    }
    coir_free(asset->path);
    *asset = (coir_asset){0};
}

static coir_search_result try_path(const coir_files *files, const char *path, coir_asset *asset)
{
    *asset = (coir_asset){.scale = 1};
    uint32_t errors = coir_error_count();
    if (!coir_files_read(files, path, &asset->file)) {
        return COIR_SEARCH_MISSING;
    }

    if (asset->file.size > COIR_MAX_FILE_SIZE) {
        coir_fail(COIR_ERROR_LIMIT, "%s: the file is larger than 1 GiB", path);
    } else if (asset->file.bytes) {
        asset->path = coir_string_copy(path);
    } else if (coir_error_count() == errors) {
        coir_fail(COIR_ERROR_FILE, "%s: the file is there, but cannot be read", path);
    }
    if (!asset->path) {
        coir_asset_close(asset);
        return COIR_SEARCH_FAILED;
    }
    return COIR_SEARCH_FOUND;
}

static coir_search_result search_root(const char *root, const char *folder, const char *name, coir_search_fn *look,
                                      void *user)
{
    char path[COIR_FULL_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%s", root, folder, name);
    coir_path_tidy(path + strlen(root));
    return coir_path_leaves(path + strlen(root)) ? COIR_SEARCH_MISSING : look(user, path, false);
}

/* Looks for `folder` followed by `name` in each of the default places. */
static coir_search_result search_places(const coir_files *files, const char *folder, const char *name, coir_search_fn *look,
                                        void *user)
{
    if (files->root) {
        return search_root(files->root->folder, folder, name, look, user);
    }
    const char *places[][2] = {{files->home, "assets/"}, {files->home, ""}, {"", ""}};
    size_t end = files->home[0] != '\0' ? 3 : 2;
    bool absolute = coir_path_absolute(folder[0] != '\0' ? folder : name);

    coir_search_result result = COIR_SEARCH_MISSING;
    for (size_t i = absolute ? 2 : 0; result == COIR_SEARCH_MISSING && i < (absolute ? 3 : end); i++) {
        char path[COIR_FULL_PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s%s", places[i][0], places[i][1], folder, name);

        /* Paths written on Windows work everywhere, and Windows takes slashes too. */
        for (char *c = path + strlen(places[i][0]); *c != '\0'; c++) {
            if (*c == '\\') {
                *c = '/';
            }
        }
        result = look(user, path, false);
    }
    return result;
}

static coir_search_result search_zip(const char *folder, const char *name, coir_search_fn *look, void *user)
{
    char path[COIR_FULL_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", folder, name);
    coir_path_tidy(path);
    return look(user, path, false);
}

coir_search_result coir_files_search(const coir_files *files, const char *name, coir_search_fn *look, void *user,
                                     float *scale)
{
    char tidy[COIR_PATH_SIZE];
    coir_search_result result = coir_path_copy(tidy, name) ? look(user, tidy, true) : COIR_SEARCH_FAILED;
    *scale = 1;
    if (result == COIR_SEARCH_MISSING && files->root && coir_path_leaves(tidy)) {
        return result;
    }
    const coir_search_path *path = result != COIR_SEARCH_MISSING || coir_path_absolute(name) ? NULL : files->added;
    for (; result == COIR_SEARCH_MISSING && path; path = path->next) {
        result = path->zipped ? search_zip(path->folder, name, look, user)
                              : search_places(files, path->folder, name, look, user);
        *scale = path->scale;
    }
    if (result == COIR_SEARCH_MISSING) {
        result = search_places(files, "", name, look, user);
        *scale = 1;
    }
    return result;
}

static coir_search_result note_path(void *sources, const char *path, bool in_memory)
{
    return in_memory || coir_string_list_add(sources, path) ? COIR_SEARCH_MISSING : COIR_SEARCH_FAILED;
}

bool coir_files_note_missing(const coir_files *files, const char *name)
{
    float scale;
    return !files->sources || coir_files_search(files, name, note_path, files->sources, &scale) == COIR_SEARCH_MISSING;
}

typedef struct request {
    const coir_files *files;
    coir_asset *asset;
} request;

static coir_search_result read_path(void *user, const char *path, bool in_memory)
{
    const request *wanted = user;
    return in_memory && !coir_files_in_memory(wanted->files, path) ? COIR_SEARCH_MISSING
                                                                   : try_path(wanted->files, path, wanted->asset);
}

bool coir_asset_find(const coir_files *files, const char *name, coir_asset *asset)
{
    if (!coir_path_check(name)) {
        return false;
    }

    /* It would name the search path itself, which may be a zip. */
    if (name[0] == '\0') {
        return coir_fail(COIR_ERROR_FILE, "no such file: the path is empty");
    }

    float scale;
    coir_search_result result = coir_files_search(files, name, read_path, &(request){files, asset}, &scale);
    asset->scale = coir_path_scale(name, scale);
    if (result == COIR_SEARCH_MISSING && (files->root || coir_path_absolute(name) || files->home[0] == '\0')) {
        return coir_fail(COIR_ERROR_FILE, "%s: no such file", name);
    }
    if (result == COIR_SEARCH_MISSING) {
        return coir_fail(COIR_ERROR_FILE, "%s: no such file in %s%sassets, %s or the working directory", name,
                         files->added ? "the added search paths, " : "", files->home, files->home);
    }
    return result == COIR_SEARCH_FOUND;
}

bool coir_asset_read_again(const coir_files *files, const char *path, coir_asset *asset)
{
    coir_search_result result = try_path(files, path, asset);
    return result == COIR_SEARCH_FOUND ||
           (result == COIR_SEARCH_MISSING && coir_fail(COIR_ERROR_FILE, "%s: the file has gone", path));
}
