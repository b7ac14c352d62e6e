/* `coir pack FOLDER [--for PLATFORM] [--out FILE]`: zips a Lua game with a runtime, for players. */
#include "command.h"
#include "game_folder.h"
#include "pack/package.h"
#include "pack/scripts.h"
#include "print.h"

#include "base/error.h"
#include "io/disk.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>

typedef struct platform {
    const char *name;
    const char *extension; /* of its programs; null for the web */
} platform;

static const platform platforms[] = {{"linux", ""}, {"windows", ".exe"}, {"web", NULL}};

typedef struct request {
    const char *folder, *out;
    const platform *target;
} request;

/* ---- The call ---- */

/* Takes `--NAME VALUE` or `--NAME=VALUE`. A missing value is empty. */
static bool take_flag(const char *flag, int count, char **arguments, int *index, const char **value)
{
    const char *word = arguments[*index];
    size_t length = strlen(flag);
    if (strncmp(word, flag, length) != 0 || (word[length] != '\0' && word[length] != '=')) {
        return false;
    }
    bool follows = word[length] == '\0' && *index + 1 < count && strncmp(arguments[*index + 1], "--", 2) != 0;
    *value = follows ? arguments[++*index] : word + length + (word[length] == '=');
    return true;
}

/* Zero, or the status after saying what is wrong. */
static int read_call(request *wanted, int count, char **arguments)
{
#ifdef _WIN32
    const char *target = "windows";
#else
    const char *target = "linux";
#endif
    bool flags = true;
    for (int i = 0; i < count; i++) {
        if (flags && strcmp(arguments[i], "--") == 0) {
            flags = false;
        } else if (flags && arguments[i][0] == '-') {
            if (!take_flag("--for", count, arguments, &i, &target) &&
                !take_flag("--out", count, arguments, &i, &wanted->out)) {
                return coir_wrong_call("pack has no flag", arguments[i]);
            }
        } else if (wanted->folder) {
            return coir_wrong_call("pack takes one folder, and was also given", arguments[i]);
        } else {
            wanted->folder = arguments[i];
        }
    }
    while (SDL_strcasecmp(target, wanted->target->name) != 0) {
        if (++wanted->target == platforms + sizeof platforms / sizeof *platforms) {
            return coir_wrong_call("--for takes linux, windows or web, and not", target);
        }
    }
    if (wanted->out && wanted->out[0] == '\0') {
        return coir_wrong_call("--out needs the name of a file", NULL);
    }
    return wanted->folder ? 0 : coir_wrong_call("pack needs a folder, such as . for this one", NULL);
}

/* ---- The runtime ---- */

static bool has_this_version(const char *folder)
{
    char path[COIR_PATH_SIZE];
    char *version = coir_path_join(path, folder, "version.txt") ? SDL_LoadFile(path, NULL) : NULL;
    if (version) {
        version[strcspn(version, "\r\n")] = '\0';
    }
    bool same = version && strcmp(version, COIR_VERSION) == 0;
    SDL_free(version);
    return same;
}

static bool list_runtime(coir_contents *runtime, const platform *target)
{
    char runtimes[COIR_PATH_SIZE], folder[COIR_PATH_SIZE], prefix[COIR_PATH_SIZE];
    const char *chosen = SDL_getenv("COIR_RUNTIMES");
    if (chosen && chosen[0] != '\0') {
        return coir_path_join(folder, chosen, target->name) &&
               (has_this_version(folder) ||
                coir_fail(COIR_ERROR_FILE, "%s, in COIR_RUNTIMES, is not a runtime of Coir " COIR_VERSION, folder)) &&
               coir_contents_list(runtime, folder);
    }
    if (coir_path_of_shared(runtimes, "runtimes") && coir_path_join(folder, runtimes, target->name) &&
        has_this_version(folder)) {
        return coir_contents_list(runtime, folder);
    }
    coir_path_of_prefix(prefix);
    return coir_fail(COIR_ERROR_FILE,
                     "Coir " COIR_VERSION "'s runtime for %s is not installed. In Coir's checkout, run: "
                     "./dev install runtime %s \"%s\"",
                     target->name, target->name, prefix);
}

/* ---- The game ---- */

static bool list_game(coir_package *package, const request *wanted)
{
    char folder[COIR_PATH_SIZE];
    if (!coir_game_find(folder, wanted->folder)) {
        return false;
    }
    if (!SDL_GetPathInfo(folder, NULL) || coir_disk_has_file(folder)) {
        return coir_fail(COIR_ERROR_FILE, "%s: pack takes a folder, so unzip this first", wanted->folder);
    }
    return coir_contents_list(&package->game, folder) &&
           (coir_string_list_has(&package->game.files, "main.lua") ||
            coir_fail(COIR_ERROR_FILE, "%s: .coirignore leaves out main.lua, or its name is not in lower case",
                      wanted->folder)) &&
           (strcmp(wanted->target->name, "windows") != 0 || coir_contents_check_for_windows(&package->game));
}

static bool name_game(coir_package *package)
{
    if (!coir_scripts_read_title(&package->game, &package->title)) {
        return false;
    }
    if (package->title.size == 0) {
        coir_buffer_add_text(&package->title, coir_path_last(package->game.folder));
    }
    coir_name_program(package->program, coir_buffer_text(&package->title), COIR_LETTERS_ANY);
    return !package->title.failed;
}

/* ---- The zip ---- */

/* No system has a portable way to tell that two paths lead to one file, but these facts together do. */
static bool is_same_file(const char *path, const SDL_PathInfo *info, const coir_contents *game, const char *file)
{
    char other_path[COIR_PATH_SIZE];
    SDL_PathInfo other;
    return SDL_strcasecmp(coir_path_last(path), coir_path_last(file)) == 0 &&
           coir_path_join(other_path, game->folder, file) && SDL_GetPathInfo(other_path, &other) &&
           other.size == info->size && other.create_time == info->create_time && other.modify_time == info->modify_time;
}

static bool make_room(const char *path, const coir_contents *game)
{
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info)) {
        char folder[COIR_PATH_SIZE];
        SDL_strlcpy(folder, path, (size_t)(coir_path_last(path) - path) + 1);
        return folder[0] == '\0' || SDL_CreateDirectory(folder) ||
               coir_fail(COIR_ERROR_FILE, "%s: the folder cannot be made (%s)", folder, SDL_GetError());
    }
    if (info.type != SDL_PATHTYPE_FILE) {
        return coir_fail(COIR_ERROR_FILE, "%s: this is %s, and --out takes the name of a file", path,
                         info.type == SDL_PATHTYPE_DIRECTORY ? "a folder" : "a pipe or a device");
    }
    for (uint32_t i = 0; i < game->files.count; i++) {
        if (is_same_file(path, &info, game, game->files.items[i])) {
            return coir_fail(COIR_ERROR_FILE, "%s: this is one of the game's files. Choose another name with --out", path);
        }
    }
    return true;
}

static bool copy_file(coir_package *package, const coir_contents *from, const char *file, const char *folder,
                      const char *name, coir_file_mode mode)
{
    char path[COIR_PATH_SIZE];
    coir_asset asset;
    if (!coir_path_join(path, folder, name) || !coir_contents_read(from, file, &asset)) {
        return false;
    }
    bool added = coir_zip_writer_add(&package->zip, path, asset.file.bytes, asset.file.size, mode);
    coir_asset_close(&asset);
    return added;
}

/* Copies the files whose paths begin with `start` into a folder of the zip. */
static bool copy_files(coir_package *package, const coir_contents *from, const char *start, const char *folder)
{
    bool added = true;
    for (uint32_t i = 0; added && i < from->files.count; i++) {
        const char *file = from->files.items[i];
        added = strncmp(file, start, strlen(start)) != 0 || copy_file(package, from, file, folder, file, COIR_MODE_PLAIN);
    }
    return added;
}

/* All is in one folder, which a player can unpack anywhere. */
static bool add_program(coir_package *package, const platform *target)
{
    char runtime[16], program[COIR_PATH_SIZE], assets[COIR_PATH_SIZE];
    (void)snprintf(runtime, sizeof runtime, "game%s", target->extension);
    (void)snprintf(program, sizeof program, "%s%s", package->program, target->extension);
    return copy_file(package, &package->runtime, runtime, package->program, program, COIR_MODE_PROGRAM) &&
           coir_path_join(assets, package->program, "assets") && copy_files(package, &package->game, "", assets);
}

static bool write_zip(coir_package *package, const platform *target, const char *path)
{
    if (!coir_path_check(path) || !make_room(path, &package->game) || !coir_zip_writer_open(&package->zip, path)) {
        return false;
    }
    /* Sites that host games look for index.html at the top. */
    bool whole = (target->extension ? add_program(package, target) : coir_package_add_page(package)) &&
                 copy_files(package, &package->runtime, "licenses/", target->extension ? package->program : "");
    return coir_zip_writer_close(&package->zip, whole);
}

static void print_result(const coir_package *package, const char *path)
{
    for (uint32_t i = 0; i < package->game.left_out.count; i++) {
        coir_print_line("Left out ", package->game.left_out.items[i]);
    }
    char lead[64];
    unsigned count = package->game.files.count;
    (void)snprintf(lead, sizeof lead, "Packed %u file%s in ", count, count == 1 ? "" : "s");
    coir_print_line(lead, path);
}

int coir_pack(int count, char **arguments)
{
    request wanted = {.target = platforms};
    int status = read_call(&wanted, count, arguments);
    if (status != 0) {
        return status;
    }

    coir_package package = {0};
    char name[COIR_PATH_SIZE];
    bool packed = list_game(&package, &wanted) && list_runtime(&package.runtime, wanted.target) &&
                  coir_scripts_check(&package.game) && name_game(&package);
    (void)snprintf(name, sizeof name, "%s-%s.zip", package.program, wanted.target->name);
    packed = packed && write_zip(&package, wanted.target, wanted.out ? wanted.out : name);
    if (packed) {
        print_result(&package, wanted.out ? wanted.out : name);
    } else {
        coir_print_message(coir_error_cause());
    }
    coir_contents_free(&package.game);
    coir_contents_free(&package.runtime);
    coir_buffer_free(&package.title);
    return packed ? 0 : COIR_STATUS_FAILURE;
}
