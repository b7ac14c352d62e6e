#include "pack/contents.h"

#include "asset_file.h"
#include "pack/ignore.h"
#include "pack/zip_writer.h"
#include "paths.h"

#include "base/error.h"
#include "io/disk.h"
#include "io/unicode.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>

enum {
    MAX_DEPTH = 24, /* less than the links that a system follows in one path */
    MAX_NAMES = 200000,
};

typedef struct walk {
    coir_contents *contents;
    coir_ignore ignore;
    coir_buffer scripts; /* the text of all that are packed */
    uint32_t name_count;
} walk;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static SDL_EnumerationResult SDLCALL add_name(void *names, const char *folder, const char *name)
{
    (void)folder;
    return coir_string_list_add(names, name) ? SDL_ENUM_CONTINUE : SDL_ENUM_FAILURE;
}

static bool list_names(const char *path, coir_string_list *names)
{
    if (!SDL_EnumerateDirectory(path, add_name, names)) {
        return coir_fail(COIR_ERROR_FILE, "%s: the folder cannot be read (%s)", path, SDL_GetError());
    }
    SDL_qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

/* A zip, or the folder that it was unpacked to. */
static bool is_packed_game(const char *path, bool is_folder)
{
    char licence[COIR_FULL_PATH_SIZE];
    (void)snprintf(licence, sizeof licence, "%s/licenses/coir/lua.txt", path);
    return is_folder ? coir_disk_has_file(licence) : coir_zip_writer_made(path);
}

static bool check_name(const char *path, const char *file)
{
    if (coir_utf8_span(file, strlen(file)) != strlen(file) || strchr(file, '\\')) {
        return coir_fail(COIR_ERROR_FILE, "%s: a name in a zip must be UTF-8, with no backslash. Please rename it", path);
    }
    return true;
}

/* Whether a script has the name as a string, or as a part of a path in one. */
static bool is_named_in_scripts(const walk *state, const char *name)
{
    const char *text = coir_buffer_text(&state->scripts);
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
        char after = at[strlen(name)];
        if (at > text && strchr("\"'/", at[-1]) && after != '\0' && strchr("\"'/", after)) {
            return true;
        }
    }
    return false;
}

static bool is_ignored(const walk *state, const char *file, const char *name, bool is_folder)
{
    coir_ignored ignored = coir_ignore_test(&state->ignore, file, is_folder);
    return ignored == COIR_IGNORED_BY_GAME ||
           (ignored == COIR_IGNORED_BY_DEFAULT && (strcmp(name, ".git") == 0 || !is_named_in_scripts(state, name)));
}

static bool add_folder(walk *state, const char *folder, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): it stops at MAX_DEPTH */
static bool add_entry(walk *state, const char *folder, const char *name, int depth)
{
    coir_contents *contents = state->contents;
    char file[COIR_PATH_SIZE + 1], path[COIR_PATH_SIZE];
    if (!coir_path_join(file, folder, name) || !coir_path_join(path, contents->folder, file)) {
        return false;
    }
    if (++state->name_count > MAX_NAMES) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the folder has over %d names, which is the limit", contents->folder,
                         MAX_NAMES);
    }

    SDL_PathInfo info;
    bool readable = SDL_GetPathInfo(path, &info), is_folder = readable && info.type == SDL_PATHTYPE_DIRECTORY;
    if (is_ignored(state, file, name, is_folder) ||
        (readable && (info.type == SDL_PATHTYPE_OTHER || is_packed_game(path, is_folder)))) {
        SDL_strlcat(file, is_folder ? "/" : "", sizeof file);
        return coir_string_list_add(&contents->left_out, file);
    }
    if (!readable) {
        return coir_fail(COIR_ERROR_FILE,
                         "%s: this cannot be read, or is a link to nothing. Mend it, or name it in .coirignore", path);
    }
    return is_folder ? add_folder(state, file, depth + 1)
                     : check_name(path, file) && coir_string_list_add(&contents->files, file);
}

/* NOLINTNEXTLINE(misc-no-recursion): it stops at MAX_DEPTH */
static bool add_folder(walk *state, const char *folder, int depth)
{
    char path[COIR_PATH_SIZE];
    coir_string_list names = {0};
    bool added = coir_path_join(path, state->contents->folder, folder) &&
                 (depth <= MAX_DEPTH || coir_fail(COIR_ERROR_LIMIT,
                                                  "%s: this is over %d folders deep. Does a link lead "
                                                  "back to a folder above it?",
                                                  path, MAX_DEPTH)) &&
                 list_names(path, &names);
    for (uint32_t i = 0; added && i < names.count; i++) {
        added = add_entry(state, folder, names.items[i], depth);
    }
    coir_string_list_free(&names);
    return added;
}

static bool read_scripts(walk *state)
{
    const coir_contents *contents = state->contents;
    for (uint32_t i = 0; i < contents->files.count; i++) {
        coir_asset script;
        if (!coir_is_script(contents->files.items[i])) {
            continue;
        }
        if (!coir_contents_read(contents, contents->files.items[i], &script)) {
            return false;
        }
        const uint8_t *zero = memchr(script.file.bytes, 0, script.file.size);
        coir_buffer_add(&state->scripts, script.file.bytes, zero ? (size_t)(zero - script.file.bytes) : script.file.size);
        coir_asset_close(&script);
    }
    return !state->scripts.failed;
}

bool coir_is_script(const char *file)
{
    const char *extension = strrchr(file, '.');
    return extension && SDL_strcasecmp(extension, ".lua") == 0;
}

bool coir_contents_list(coir_contents *contents, const char *folder)
{
    *contents = (coir_contents){0};
    SDL_strlcpy(contents->folder, folder, sizeof contents->folder);
    walk state = {.contents = contents};
    bool listed = coir_ignore_read(&state.ignore, folder) && add_folder(&state, "", 0) && read_scripts(&state);

    /* The second walk knows which hidden files the scripts need. */
    if (listed && state.scripts.size > 0 && contents->left_out.count > 0) {
        coir_contents_free(contents);
        state.name_count = 0;
        listed = add_folder(&state, "", 0);
    }
    coir_buffer_free(&state.scripts);
    coir_ignore_free(&state.ignore);
    return listed;
}

/* ---- Windows ---- */

static bool suits_windows(const char *file)
{
    for (const char *name = file, *at = file;; at++) {
        if (*at == '/' || *at == '\0') {
            char part[COIR_PATH_SIZE];
            SDL_strlcpy(part, name, (size_t)(at - name) + 1);
            if (coir_name_is_device(part) || at[-1] == '.' || at[-1] == ' ') {
                return false;
            }
            name = at + 1;
        }
        if ((unsigned char)*at < ' ' || strchr(":*?\"<>|", *at)) {
            return *at == '\0';
        }
    }
}

static int compare_in_any_case(const void *a, const void *b)
{
    return SDL_strcasecmp(*(char *const *)a, *(char *const *)b);
}

bool coir_contents_check_for_windows(const coir_contents *contents)
{
    size_t count = contents->files.count;
    char **files = (char **)coir_alloc((count + 1) * sizeof *files);
    if (!files) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        files[i] = contents->files.items[i];
    }
    SDL_qsort((void *)files, count, sizeof *files, compare_in_any_case);

    bool suits = true;
    for (size_t i = 0; suits && i < count; i++) {
        if (!suits_windows(files[i])) {
            suits = coir_fail(COIR_ERROR_FILE, "%s: Windows does not allow this name. Please rename it", files[i]);
        } else if (i > 0 && SDL_strcasecmp(files[i - 1], files[i]) == 0) {
            suits =
                coir_fail(COIR_ERROR_FILE, "%s and %s are one file on Windows. Please rename one", files[i - 1], files[i]);
        }
    }
    coir_free((void *)files);
    return suits;
}

/* ---- Reading ---- */

bool coir_contents_read(const coir_contents *contents, const char *file, coir_asset *asset)
{
    char path[COIR_PATH_SIZE];
    return coir_path_join(path, contents->folder, file) && coir_asset_read_again(&coir_shell_files, path, asset);
}

void coir_contents_free(coir_contents *contents)
{
    coir_string_list_free(&contents->files);
    coir_string_list_free(&contents->left_out);
}
