#include "support/scratch.h"

#include "io/disk.h"
#include "support/files.h"

#include <SDL3/SDL.h>

#include <stdio.h>
#include <string.h>

static SDL_EnumerationResult SDLCALL remove_entry(void *user, const char *folder, const char *name)
{
    (void)user;
    char path[1024];
    snprintf(path, sizeof path, "%s%s", folder, name);
    remove_tree(path);
    return SDL_ENUM_CONTINUE;
}

void remove_tree(const char *path)
{
    /* To SDL on Windows, the empty path is the folder that holds every drive. */
    assert_true(path[0] != '\0');

    /* This comes first so that a link to a folder is removed, and not followed. */
    if (!SDL_RemovePath(path)) {
        SDL_EnumerateDirectory(path, remove_entry, NULL);
        SDL_RemovePath(path);
    }
    assert_false(SDL_GetPathInfo(path, NULL));
}

void empty_folder(const char *folder)
{
    /* On Windows, SDL makes a missing parent only if a backslash follows it. */
    char parent[1024];
    for (const char *slash = SDL_strchr(folder + 1, '/'); slash; slash = SDL_strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - folder), folder);
        SDL_CreateDirectory(parent);
    }
    assert_true(SDL_CreateDirectory(folder));
    assert_true(SDL_EnumerateDirectory(folder, remove_entry, NULL));
}

void save_bytes_in(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    SDL_PathInfo before = {0}, after = {0};
    SDL_GetPathInfo(path, &before);
    do {
        assert_true(coir_disk_write(path, bytes, size));
        assert_true(SDL_GetPathInfo(path, &after));
    } while (after.modify_time == before.modify_time && after.size == before.size);
}

void save_text_in(const char *folder, const char *name, const char *text)
{
    save_bytes_in(folder, name, text, strlen(text));
}

void save_png_in(const char *folder, const char *name, int width, int height, uint32_t color)
{
    coir_file file = make_png(width, height, color);
    save_bytes_in(folder, name, file.bytes, file.size);
    file.cleanup(file.user);
}
