#include "support/driver.h"

#include <coir/error.h>

#include <SDL3/SDL.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_seed(const char *name)
{
    size_t length = strlen(name);
    for (const char *ending = fuzz_seeds; *ending; ending += strspn(ending, " ")) {
        size_t size = strcspn(ending, " ");
        if (size <= length && memcmp(name + length - size, ending, size) == 0) {
            return true;
        }
        ending += size;
    }
    return false;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void search(const char *folder, size_t max_size, fuzz_seed_fn *fn, void *user)
{
    int count = 0;
    char **names = SDL_GlobDirectory(folder, NULL, 0, &count);
    if (!names) {
        return;
    }
    qsort(names, (size_t)count, sizeof *names, compare_names);
    for (int i = 0; i < count; i++) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/%s", folder, names[i]);
        size_t size = 0;
        uint8_t *bytes = is_seed(names[i]) ? SDL_LoadFile(path, &size) : NULL;
        if (bytes && size <= max_size) {
            fn(user, path, bytes, size);
        }
        SDL_free(bytes);
    }
    SDL_free(names);
}

void fuzz_each_seed(size_t max_size, fuzz_seed_fn *fn, void *user)
{
    const char *folders[] = {PROJECT "/fuzz/seeds", PROJECT "/tests", PROJECT "/examples", getenv("COIR_CORPUS")};
    for (size_t i = 0; i < SDL_arraysize(folders) && folders[i]; i++) {
        search(folders[i], max_size, fn, user);
    }
}

bool fuzz_try(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = malloc(size);
    if (!copy) {
        return false;
    }
    memcpy(copy, bytes, size);
    coir_error_clear();
    bool accepted = fuzz_read(copy, size);
    free(copy);
    if (!accepted && coir_error_code() == COIR_ERROR_NONE) {
        fputs("the bytes were refused with no error\n", stderr);
        abort();
    }
    return accepted;
}
