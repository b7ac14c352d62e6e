#include "asset_file.h"

#include "io/disk.h"

#include <SDL3/SDL_filesystem.h>

const coir_resource_type *const coir_command_types[] = {&coir_zip_type, &coir_save_type, &coir_recording_type, NULL};

const coir_files coir_shell_files = {.read = coir_disk_read, .list = coir_disk_list, .home = ""};

static bool read_file(const char *path, coir_asset *asset)
{
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info)) {
        return coir_fail(COIR_ERROR_FILE, "%s: the file cannot be opened (%s)", path, SDL_GetError());
    }
    if (info.type != SDL_PATHTYPE_FILE) {
        return coir_fail(COIR_ERROR_FILE, "%s: this is %s, not a file", path,
                         info.type == SDL_PATHTYPE_DIRECTORY ? "a folder" : "a pipe or a device");
    }
    return coir_asset_read_again(&coir_shell_files, path, asset);
}

const coir_resource_type *coir_asset_file_open(const char *path, coir_asset *asset)
{
    if (!read_file(path, asset)) {
        return NULL;
    }
    const coir_resource_type *type =
        coir_resource_type_of(asset, coir_command_types,
                              "byte 0: the file does not begin as any asset that Coir reads; `coir --help` lists them");
    if (!type) {
        coir_asset_close(asset);
    }
    return type;
}
