#include "game_folder.h"

#include "asset_file.h"
#include "paths.h"

#include "base/error.h"
#include "io/disk.h"
#include "io/zip.h"

#include <SDL3/SDL_filesystem.h>

#include <string.h>

#define SCRIPT "main.lua"

/* The number of folders above a game's main.lua, or -1 if the name is something else. A Mac's zips have a hidden copy of each
 * name. */
static int depth_of_script(const char *name)
{
    if (strcmp(coir_path_last(name), SCRIPT) != 0 || name[0] == '.' || strstr(name, "/.") || strstr(name, "__MACOSX/")) {
        return -1;
    }
    int depth = 0;
    for (; *name != '\0'; name++) {
        depth += *name == '/';
    }
    return depth;
}

/* People zip a folder as often as what is in it, so this takes the main.lua that is nearest to the top. */
static bool find_script(const coir_zip *zip, const char *given, char script[COIR_ZIP_NAME_SIZE])
{
    char other[COIR_ZIP_NAME_SIZE] = "";
    int least = -1;
    for (uint32_t i = 0; i < zip->name_count; i++) {
        char buffer[COIR_ZIP_NAME_SIZE];
        const char *name = coir_zip_spell(zip, &zip->names[i], buffer);
        int depth = zip->names[i].best ? depth_of_script(name) : -1;
        if (depth >= 0 && (least < 0 || depth < least)) {
            least = depth;
            SDL_strlcpy(script, name, COIR_ZIP_NAME_SIZE);
            other[0] = '\0';
        } else if (depth >= 0 && depth == least && strcmp(name, script) != 0) {
            SDL_strlcpy(other, name, sizeof other);
        }
    }
    if (least < 0) {
        return coir_fail(COIR_ERROR_FILE, "%s: the zip has no " SCRIPT, given);
    }
    return other[0] == '\0' ||
           coir_fail(COIR_ERROR_FILE, "%s: the zip has two games, %.200s and %.200s. Name one, as in %s/FOLDER", given,
                     script, other, given);
}

static bool find_in_zip(char path[COIR_PATH_SIZE], const char *given)
{
    coir_asset asset;
    if (!coir_asset_read_again(&coir_shell_files, path, &asset)) {
        return false;
    }
    coir_zip zip;
    char script[COIR_ZIP_NAME_SIZE];
    bool found = coir_zip_open(&zip, given, asset.file.bytes, asset.file.size) && find_script(&zip, given, script) &&
                 coir_path_join(path, asset.path, script);
    coir_zip_close(&zip);
    coir_asset_close(&asset);
    return found;
}

static bool is_zip_name(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && SDL_strcasecmp(extension, ".zip") == 0;
}

bool coir_game_find(char path[COIR_PATH_SIZE], const char *given)
{
    SDL_PathInfo info;
    if (given[0] == '\0') {
        return coir_fail(COIR_ERROR_FILE, "the folder's name is empty");
    }
    if (!coir_path_from_shell(path, given)) {
        return false;
    }
    if (!SDL_GetPathInfo(path, &info)) {
        /* Whoever opens a folder in a zip checks it. */
        return SDL_strcasestr(path, ".zip/") || coir_fail(COIR_ERROR_FILE, "%s: there is no such folder or zip", given);
    }
    if (info.type == SDL_PATHTYPE_DIRECTORY) {
        char script[COIR_PATH_SIZE];
        return coir_path_join(script, path, SCRIPT) &&
               (coir_disk_has_file(script) ||
                coir_fail(COIR_ERROR_FILE, "%s: the folder has no " SCRIPT ". `coir new --lua NAME` makes a game", given));
    }
    if (info.type != SDL_PATHTYPE_FILE || (!is_zip_name(path) && strcmp(coir_path_last(path), SCRIPT) != 0)) {
        return coir_fail(COIR_ERROR_FILE, "%s: a game is a folder with " SCRIPT " in it, or a .zip of one", given);
    }
    if (is_zip_name(path) && !find_in_zip(path, given)) {
        return false;
    }
    path[strlen(path) - strlen("/" SCRIPT)] = '\0';
    return true;
}
