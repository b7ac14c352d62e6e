#include "io/resolver.h"

#include "base/error.h"
#include "io/mounts.h"

#include <stdio.h>

enum {
    MAX_SPELLINGS = 64 /* of one folder, since links could make them endless */
};

struct coir_folder_listing {
    coir_folder_listing *next;
    coir_string_list names;
    uint64_t *keys; /* beside the names, and blind to their case */
    char folder[];
};

/* One name, as it is looked for in each search path. */
typedef struct lookup {
    coir_resolver *resolver;
    char *name;
    size_t parts; /* how many at its end were written in the asset, and so may be in another case */
} lookup;

/* Where the last `count` parts of a tidy path begin. */
static size_t start_of_parts(const char *path, size_t count)
{
    size_t start = strlen(path);
    while (count > 0 && start > 0 && (path[start - 1] != '/' || --count > 0)) {
        start--;
    }
    return start;
}

static bool add_joined(coir_string_list *paths, const char *head, size_t length, const char *tail, const char *end)
{
    char path[COIR_FULL_PATH_SIZE];
    return snprintf(path, sizeof path, "%.*s%s%s", (int)length, head, tail, end) >= (int)sizeof path ||
           coir_string_list_has(paths, path) || coir_string_list_add(paths, path);
}

/* ---- The files that match a path but for case ---- */

static const coir_folder_listing *list_folder(coir_resolver *resolver, const char *folder)
{
    static const coir_folder_listing empty = {0};
    for (const coir_folder_listing *listing = resolver->listings; listing; listing = listing->next) {
        if (strcmp(listing->folder, folder) == 0) {
            return listing;
        }
    }

    coir_string_list names = {0};
    bool listed = resolver->files->list(folder, &names);
    if (listed && names.count == 0) {
        return &empty;
    }
    uint64_t *keys = listed ? coir_alloc(names.count * sizeof *keys) : NULL;
    coir_folder_listing *listing = keys ? coir_alloc(sizeof *listing + strlen(folder) + 1) : NULL;
    if (!listing) {
        coir_string_list_free(&names);
        coir_free(keys);
        return NULL;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        keys[i] = coir_path_key(names.items[i], SIZE_MAX, COIR_ANY_CASE);
    }
    *listing = (coir_folder_listing){resolver->listings, names, keys};
    memcpy(listing->folder, folder, strlen(folder) + 1);
    resolver->listings = listing;
    return listing;
}

/* Goes down one part at a time, keeping every spelling so far: "Art/" and "art/" may both be there. */
static bool match_on_disk(const lookup *wanted, const char *path, coir_string_list *matches)
{
    const char *part = path + start_of_parts(path, wanted->parts);
    bool worked = add_joined(matches, path, (size_t)(part - path), "", "");
    while (worked && *part && matches->count > 0) {
        size_t length = strcspn(part, "/");
        uint64_t key = coir_path_key(part, length, COIR_ANY_CASE);
        coir_string_list folders = *matches;
        *matches = (coir_string_list){0};
        for (uint32_t i = 0; worked && i < folders.count; i++) {
            const coir_folder_listing *listing = list_folder(wanted->resolver, folders.items[i]);
            worked = listing != NULL;
            for (uint32_t k = 0; worked && k < listing->names.count && matches->count < MAX_SPELLINGS; k++) {
                worked = listing->keys[k] != key || add_joined(matches, listing->folder, strlen(listing->folder),
                                                               listing->names.items[k], part[length] ? "/" : "");
            }
        }
        coir_string_list_free(&folders);
        part += length + (part[length] != '\0');
    }
    return worked;
}

/* The start of a path, which is the game's own, must match exactly. */
static bool add_match(const lookup *wanted, const char *path, const char *match, coir_string_list *matches)
{
    size_t start = start_of_parts(path, wanted->parts), match_start = start_of_parts(match, wanted->parts);
    return matches->count == MAX_SPELLINGS ||
           coir_path_key(path, start, COIR_SAME_CASE) != coir_path_key(match, match_start, COIR_SAME_CASE) ||
           add_joined(matches, path, start, match + match_start, "");
}

static bool match_in_zip(const lookup *wanted, const coir_zip *zip, const char *path, coir_string_list *matches)
{
    if (coir_zip_find(zip, path)) {
        return coir_string_list_add(matches, path);
    }
    uint32_t count;
    const coir_zip_name *names = coir_zip_find_any_case(zip, path, &count);
    bool worked = true;
    for (uint32_t i = 0; worked && i < count; i++) {
        char spelling[COIR_ZIP_NAME_SIZE];
        worked = add_match(wanted, path, coir_zip_spell(zip, &names[i], spelling), matches);
    }
    return worked;
}

static bool match_in_memory(const lookup *wanted, const char *path, coir_string_list *matches)
{
    uint64_t key = coir_path_key(path, SIZE_MAX, COIR_ANY_CASE);
    bool worked = true;
    for (const coir_memory_file *file = wanted->resolver->files->in_memory; worked && file; file = file->next) {
        worked = file->key != key || add_match(wanted, path, file->path, matches);
    }
    return worked;
}

/* ---- One name ---- */

/* Gives the name the spelling of the match that has its own case, or else of the only one. */
static coir_search_result choose(const lookup *wanted, const coir_string_list *matches)
{
    size_t start = start_of_parts(wanted->name, wanted->parts);
    const char *least[2] = {NULL, NULL}; /* the message must not depend on the order of a listing */
    for (uint32_t i = 0; i < matches->count; i++) {
        const char *spelling = matches->items[i] + start_of_parts(matches->items[i], wanted->parts);
        if (strcmp(spelling, wanted->name + start) == 0) {
            return COIR_SEARCH_FOUND;
        }
        if (!least[0] || strcmp(spelling, least[0]) < 0) {
            least[1] = least[0];
            least[0] = spelling;
        } else if (!least[1] || strcmp(spelling, least[1]) < 0) {
            least[1] = spelling;
        }
    }
    if (least[1]) {
        coir_fail(COIR_ERROR_FILE, "%s is ambiguous: it could be %s or %s, which differ only in letter case", wanted->name,
                  least[0], least[1]);
        return COIR_SEARCH_FAILED;
    }
    if (!least[0] || start + strlen(least[0]) >= COIR_PATH_SIZE) {
        return COIR_SEARCH_MISSING;
    }
    memcpy(wanted->name + start, least[0], strlen(least[0]) + 1);
    return COIR_SEARCH_FOUND;
}

/* Only a read can ask a host, or a folder that cannot be listed. It does not make the file one of the asset's sources. */
static coir_search_result probe(const coir_files *files, const char *path)
{
    coir_files unlisted = *files;
    unlisted.sources = NULL;
    coir_file file = {0};
    uint32_t errors = coir_error_count();
    if (!coir_files_read(&unlisted, path, &file)) {
        return COIR_SEARCH_MISSING;
    }
    if (file.cleanup) {
        file.cleanup(file.user);
    }
    return coir_error_count() == errors ? COIR_SEARCH_FOUND : COIR_SEARCH_FAILED;
}

static coir_search_result look_at(void *user, const char *path, bool in_memory)
{
    const lookup *wanted = user;
    const coir_files *files = wanted->resolver->files;
    const coir_zip_mount *mount = coir_files_zip_of(files, path);
    coir_string_list matches = {0};
    bool worked = true;
    if (in_memory) {
        worked = match_in_memory(wanted, path, &matches);
    } else if (mount) {
        worked = match_in_zip(wanted, &mount->zip, path + strlen(mount->asset.path) + 1, &matches);
    } else if (files->list && wanted->parts > 0) {
        worked = match_on_disk(wanted, path, &matches);
    }
    coir_search_result result = worked ? choose(wanted, &matches) : COIR_SEARCH_FAILED;
    coir_string_list_free(&matches);
    return result == COIR_SEARCH_MISSING && !in_memory ? probe(files, path) : result;
}

/* What a tidy path has after its drive, its root and any "..". */
static const char *skip_root(const char *path)
{
    path += path[0] != '\0' && path[1] == ':' ? 2 : 0;
    path += strspn(path, "/");
    while (strncmp(path, "..", 2) == 0 && (path[2] == '/' || path[2] == '\0')) {
        path += path[2] == '/' ? 3 : 2;
    }
    return path;
}

static size_t count_parts(const char *path)
{
    size_t count = *path != '\0';
    for (; *path; path++) {
        count += *path == '/';
    }
    return count;
}

/* Looks for the first `length` bytes of `folder` followed by the tidy `path`. */
static coir_search_result look_for(coir_resolver *resolver, const char *folder, size_t length, const char *path,
                                   char name[COIR_PATH_SIZE])
{
    char joined[2 * COIR_PATH_SIZE];
    (void)snprintf(joined, sizeof joined, "%.*s%s", (int)length, folder, path);
    coir_path_tidy(joined);
    if (strlen(joined) >= COIR_PATH_SIZE) {
        return COIR_SEARCH_MISSING;
    }
    lookup wanted = {resolver, joined, count_parts(skip_root(path))};
    float scale;
    coir_search_result result = coir_files_search(resolver->files, joined, look_at, &wanted, &scale);
    if (result == COIR_SEARCH_FOUND) {
        memcpy(name, joined, strlen(joined) + 1);
    }
    return result;
}

/* ---- The rule ---- */

/* The length of the folder around the one that is the first `length` bytes of `file`. */
static size_t parent_length(const char *file, size_t length)
{
    do {
        length--;
    } while (length > 0 && file[length - 1] != '/');
    return length;
}

/* Each ending of the path, longest first, from each folder around the file, nearest first. */
static coir_search_result look_for_endings(coir_resolver *resolver, const char *file, const char *path,
                                           coir_resolve_range range, char name[COIR_PATH_SIZE])
{
    size_t own = (size_t)(coir_path_last(file) - file);
    for (const char *ending = skip_root(path); *ending; ending += *ending == '/') {
        for (size_t length = own;; length = parent_length(file, length)) {
            bool tried = ending == path && length == own;
            coir_search_result result = tried ? COIR_SEARCH_MISSING : look_for(resolver, file, length, ending, name);
            if (result != COIR_SEARCH_MISSING) {
                return result;
            }
            if (length == 0 || range == COIR_RESOLVE_NEARBY) {
                break;
            }
        }
        ending += strcspn(ending, "/");
    }
    return COIR_SEARCH_MISSING;
}

/* Tiled writes a path on another drive as "file:///D:/art/tiles.png". */
static const char *skip_scheme(const char *written)
{
    static const char scheme[] = "file:///";
    if (strncmp(written, scheme, sizeof scheme - 1) != 0) {
        return written;
    }
    written += sizeof scheme - 1;
    return coir_path_absolute(written) ? written : written - 1;
}

bool coir_resolve(coir_resolver *resolver, const char *file, const char *written, coir_resolve_range range,
                  coir_resolved *resolved)
{
    char from[COIR_PATH_SIZE], path[COIR_PATH_SIZE];
    char *as_written = coir_path_resolve(file, skip_scheme(written));
    bool fits = as_written && coir_path_copy(resolved->name, as_written) && coir_path_copy(from, file) &&
                coir_path_copy(path, skip_scheme(written));
    coir_free(as_written);
    resolved->found = false;
    if (!fits || *skip_root(path) == '\0') {
        return fits;
    }

    bool absolute = coir_path_absolute(path);
    size_t folder = (size_t)(coir_path_last(from) - from);
    coir_search_result result = absolute ? COIR_SEARCH_MISSING : look_for(resolver, from, folder, path, resolved->name);
    if (result == COIR_SEARCH_MISSING) {
        /* Hot reload must notice if the file that was meant is saved later. */
        if (!absolute && !coir_files_note_missing(resolver->files, resolved->name)) {
            return false;
        }
        result = look_for_endings(resolver, from, path, range, resolved->name);
    }

    /* An absolute path comes last, so that its author sees what a player will. No server is asked for a file. */
    if (result == COIR_SEARCH_MISSING && absolute && !resolver->files->root && strncmp(path, "//", 2) != 0) {
        result = probe(resolver->files, path);
    }
    resolved->found = result == COIR_SEARCH_FOUND;
    return result != COIR_SEARCH_FAILED;
}

void coir_resolver_free(coir_resolver *resolver)
{
    while (resolver->listings) {
        coir_folder_listing *listing = resolver->listings;
        resolver->listings = listing->next;
        coir_string_list_free(&listing->names);
        coir_free(listing->keys);
        coir_free(listing);
    }
}
