#include "assets/files.h"

#include "assets/mounts.h"
#include "base/check.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 4096
};

typedef enum outcome {
    MISSING,
    FOUND,
    FAILED,
} outcome;

void coir_asset_close(coir_asset *asset)
{
    if (asset->file.cleanup) {
        asset->file.cleanup(asset->file.user);
    }
    coir_free(asset->path);
    *asset = (coir_asset){0};
}

static outcome try_path(const coir_files *files, const char *path, coir_asset *asset)
{
    *asset = (coir_asset){.scale = 1};
    uint32_t errors = coir_error_count();
    if (!coir_files_read(files, path, &asset->file)) {
        return MISSING;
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
        return FAILED;
    }
    return FOUND;
}

/* Looks for `folder` followed by `name` in each of the default places. */
static outcome try_places(const coir_files *files, const char *folder, const char *name, coir_asset *asset)
{
    const char *places[][2] = {{files->home, "assets/"}, {files->home, ""}, {"", ""}};
    size_t end = files->home[0] != '\0' ? 3 : 2;
    bool absolute = coir_path_absolute(folder[0] != '\0' ? folder : name);

    outcome result = MISSING;
    for (size_t i = absolute ? 2 : 0; result == MISSING && i < (absolute ? 3 : end); i++) {
        char path[2 * PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s%s", places[i][0], places[i][1], folder, name);

        /* Paths written on Windows work everywhere, and Windows takes slashes too. */
        for (char *c = path + strlen(places[i][0]); *c != '\0'; c++) {
            if (*c == '\\') {
                *c = '/';
            }
        }
        result = try_path(files, path, asset);
    }
    return result;
}

static outcome try_zip(const coir_files *files, const char *folder, const char *name, coir_asset *asset)
{
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", folder, name);
    coir_path_tidy(path);
    return try_path(files, path, asset);
}

float coir_path_scale(const char *name, float otherwise)
{
    const char *at = strrchr(name, '@');
    bool marked = at && at[1] >= '1' && at[1] <= '9' && at[2] == 'x' && (at[3] == '.' || at[3] == '\0');
    return marked ? (float)(at[1] - '0') : otherwise;
}

static outcome search(const coir_files *files, const char *name, coir_asset *asset)
{
    char tidy[COIR_PATH_SIZE];
    coir_path_copy(tidy, name);
    outcome result = coir_files_in_memory(files, tidy) ? try_path(files, tidy, asset) : MISSING;
    float scale = 1;
    const coir_search_path *path = coir_path_absolute(name) ? NULL : files->added;
    for (; result == MISSING && path; path = path->next) {
        result = (path->zipped ? try_zip : try_places)(files, path->folder, name, asset);
        scale = path->scale;
    }
    if (result == MISSING) {
        result = try_places(files, "", name, asset);
        scale = 1;
    }
    asset->scale = coir_path_scale(name, scale);
    return result;
}

bool coir_asset_exists(const coir_files *files, const char *name)
{
    coir_asset asset = {0};
    outcome result = strlen(name) < COIR_PATH_SIZE ? search(files, name, &asset) : MISSING;
    if (result == FOUND) {
        coir_asset_close(&asset);
    }
    return result != MISSING;
}

bool coir_asset_find(const coir_files *files, const char *name, coir_asset *asset)
{
    if (!coir_path_check(name)) {
        return false;
    }

    outcome result = search(files, name, asset);
    if (result == MISSING && (coir_path_absolute(name) || files->home[0] == '\0')) {
        return coir_fail(COIR_ERROR_FILE, "%s: no such file", name);
    }
    if (result == MISSING) {
        return coir_fail(COIR_ERROR_FILE, "%s: no such file in %s%sassets, %s or the working directory", name,
                         files->added ? "the added search paths, " : "", files->home, files->home);
    }
    return result == FOUND;
}

bool coir_asset_read_again(const coir_files *files, const char *path, coir_asset *asset)
{
    outcome result = try_path(files, path, asset);
    return result == FOUND || (result == MISSING && coir_fail(COIR_ERROR_FILE, "%s: the file has gone", path));
}
