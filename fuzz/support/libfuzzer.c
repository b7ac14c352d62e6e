/* libFuzzer's entry points. Its first argument is the folder of inputs, which gets the seeds. */
#include "support/driver.h"

#include <coir/error.h>

#include <SDL3/SDL.h>

#include <stdio.h>

/* NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer chose these. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void ignore_log(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code, (void)message;
}

static void plant(void *folder, const char *path, const uint8_t *bytes, size_t size)
{
    (void)path;
    char copy[4096];
    (void)snprintf(copy, sizeof copy, "%s/seed-%08x", (const char *)folder, (unsigned)SDL_crc32(0, bytes, size));
    SDL_SaveFile(copy, bytes, size);
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    coir_log_set_hook(ignore_log, NULL);
    SDL_PathInfo info;
    if (*count > 1 && SDL_GetPathInfo((*arguments)[1], &info) && info.type == SDL_PATHTYPE_DIRECTORY) {
        fuzz_each_seed(128 << 10, plant, (*arguments)[1]);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_try(bytes, size);
    return 0;
}
/* NOLINTEND(readability-identifier-naming, readability-non-const-parameter) */
