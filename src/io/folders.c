/* Lists a folder as all the search paths together have it. The list is the same whether the game's files are on a disk, in a
 * zip or in a web bundle, so it leaves out what packing does: hidden files, and folders with no file in them. */
#include "base/context.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/sort.h"
#include "io/disk.h"
#include "io/mounts.h"

#include <stdio.h>

enum {
    MAX_NAMES = 1 << 20,
    MAX_DEPTH = 16, /* to look for a file, since links could make a folder endless */
};

typedef struct listing {
    const coir_files *files;
    coir_string_list names; /* a folder's ends in a slash; one may be there many times */
} listing;

/* Of a path from the listed folder. The other name is where a Mac's zips keep their metadata. */
static bool is_hidden(const char *path)
{
    return path[0] == '.' || strstr(path, "/.") || strncmp(path, "__MACOSX/", 9) == 0;
}

/* Adds the first name of a file's path from the listed folder. */
static bool add_name(listing *list, const char *path)
{
    if (!*path || is_hidden(path)) {
        return true;
    }
    char name[COIR_ZIP_NAME_SIZE];
    size_t length = strcspn(path, "/");
    (void)snprintf(name, sizeof name, "%.*s", (int)length + (path[length] == '/'), path);
    if (list->names.count == MAX_NAMES) {
        return coir_fail(COIR_ERROR_LIMIT, "the folder has over %d names, which is the limit", MAX_NAMES);
    }
    return coir_string_list_add(&list->names, name);
}

/* What follows `folder` in `path`, or nothing if it is not in there. Accents are matched as a zip matches them. */
static const char *path_within(const char *path, const char *folder)
{
    const char *rest = path;
    for (const char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        rest = strchr(rest, '/');
        if (!rest++) {
            return "";
        }
    }
    return coir_path_key(path, (size_t)(rest - path), COIR_SAME_CASE) == coir_path_key(folder, SIZE_MAX, COIR_SAME_CASE)
               ? rest
               : "";
}

static bool list_memory(listing *list, const char *folder)
{
    bool worked = true;
    for (const coir_memory_file *file = list->files->in_memory; worked && file; file = file->next) {
        worked = strncmp(file->path, folder, strlen(folder)) != 0 || (!*folder && coir_path_absolute(file->path)) ||
                 add_name(list, file->path + strlen(folder));
    }
    return worked;
}

static bool list_zip(listing *list, const coir_zip *zip, const char *folder)
{
    bool worked = true;
    for (uint32_t i = 0; worked && i < zip->name_count; i++) {
        char path[COIR_ZIP_NAME_SIZE];
        worked = !zip->names[i].best || add_name(list, path_within(coir_zip_spell(zip, &zip->names[i], path), folder));
    }
    return worked;
}

/* `path` ends in a slash, and is used as a buffer. With no `list`, this only sets `*has_file`. */
/* NOLINTNEXTLINE(misc-no-recursion): it stops at MAX_DEPTH */
static bool list_disk(listing *list, char path[COIR_FULL_PATH_SIZE], int depth, bool *has_file)
{
    coir_string_list names = {0};
    size_t length = strlen(path);
    bool worked = coir_disk_list(path, &names);
    for (uint32_t i = 0; worked && i < names.count && (list || !*has_file); i++) {
        size_t end = length + strlen(names.items[i]);
        if (names.items[i][0] == '.' || end + 2 > COIR_FULL_PATH_SIZE) {
            continue;
        }
        memcpy(path + length, names.items[i], end - length + 1);
        bool counts = depth == MAX_DEPTH || coir_disk_has_file(path);
        if (!counts) {
            memcpy(path + end, "/", 2);
            worked = list_disk(NULL, path, depth + 1, &counts);
            path[end + 1] = '\0';
        }
        *has_file |= counts;
        worked = worked && (!list || !counts || add_name(list, path + length));
    }
    coir_string_list_free(&names);
    return worked;
}

static coir_search_result list_place(void *user, const char *path, bool in_memory)
{
    listing *list = user;
    char folder[COIR_FULL_PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%s%s", path, *coir_path_last(path) ? "/" : "");
    const coir_zip_mount *mount = in_memory ? NULL : coir_files_zip_of(list->files, folder);
    bool worked = list_memory(list, folder), has_file = false;
    if (worked && mount) {
        worked = list_zip(list, &mount->zip, folder + strlen(mount->asset.path) + 1);
    } else if (worked && !in_memory && list->files->list) {
        worked = list_disk(list, folder, 0, &has_file);
    }
    return worked ? COIR_SEARCH_MISSING : COIR_SEARCH_FAILED;
}

static bool name_before(const void *a, const void *b)
{
    return coir_path_compare(*(char *const *)a, *(char *const *)b) < 0;
}

/* Of equal names, that of the first search path stays. */
static bool make_paths(const coir_string_list *names, const char *folder, coir_string_list *paths)
{
    char **scratch = (char **)coir_realloc(NULL, names->count / 2 * sizeof *scratch);
    if (!scratch) {
        return false;
    }
    coir_sort((void *)names->items, names->count, sizeof *scratch, (void *)scratch, name_before);
    coir_free((void *)scratch);

    bool worked = true;
    for (uint32_t i = 0; worked && i < names->count; i++) {
        char path[COIR_FULL_PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s%s%s", folder, *coir_path_last(folder) ? "/" : "", names->items[i]);
        worked =
            (i > 0 && coir_path_compare(names->items[i - 1], names->items[i]) == 0) || coir_string_list_add(paths, path);
    }
    return worked;
}

bool coir_folder_list(coir_director *director, const char *folder, coir_name_list *list)
{
    COIR_API_CALL;
    if (!coir_check_given("the list", list)) {
        return false;
    }
    *list = (coir_name_list){0};
    const coir_context *context = coir_context_of(director);
    char name[COIR_PATH_SIZE];
    if (!context || !coir_path_copy(name, folder)) {
        return false;
    }

    listing found = {.files = context->files};
    coir_string_list paths = {0};
    float scale;
    bool worked = coir_files_search(context->files, name, list_place, &found, &scale) != COIR_SEARCH_FAILED;
    if (worked && found.names.count > 0) {
        worked = make_paths(&found.names, name, &paths);
    } else if (worked && !context->files->list) {
        worked =
            coir_fail(COIR_ERROR_UNSUPPORTED, "%s: the host's `read` cannot list a folder; put the files in a zip", name);
    }
    coir_string_list_free(&found.names);
    return coir_names_hand_over(&paths, worked, list);
}
