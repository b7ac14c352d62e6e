#include "paths.h"

#include "base/error.h"
#include "io/disk.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>
#include <string.h>

bool coir_path_join(char path[COIR_PATH_SIZE], const char *folder, const char *name)
{
    const char *slash = *coir_path_last(folder) != '\0' ? "/" : "";
    int length = snprintf(path, COIR_PATH_SIZE, "%s%s%s", folder, slash, name);
    return length < COIR_PATH_SIZE ||
           coir_fail(COIR_ERROR_LIMIT, "%.200s: the whole path has more than %d bytes", name, COIR_PATH_SIZE - 1);
}

bool coir_path_from_shell(char path[COIR_PATH_SIZE], const char *given)
{
    char *folder = coir_path_absolute(given) ? NULL : SDL_GetCurrentDirectory();
    bool fits = coir_path_join(path, folder ? folder : "", given);
    SDL_free(folder);
    coir_path_tidy(path);
    return fits;
}

void coir_path_of_prefix(char path[COIR_PATH_SIZE])
{
    SDL_strlcpy(path, coir_disk_home(), COIR_PATH_SIZE);
    coir_path_tidy(path);
    if (strcmp(coir_path_last(path), "bin") == 0) {
        SDL_strlcat(path, "/..", COIR_PATH_SIZE);
        coir_path_tidy(path);
    }
}

bool coir_path_of_shared(char path[COIR_PATH_SIZE], const char *name)
{
    char prefix[COIR_PATH_SIZE], folder[COIR_PATH_SIZE];
    coir_path_of_prefix(prefix);
    return coir_path_join(folder, prefix, "share/coir") && coir_path_join(path, folder, name) &&
           SDL_GetPathInfo(path, NULL);
}

static bool is_among(const char *words, const char *name, size_t length)
{
    char word[16];
    return snprintf(word, sizeof word, " %.*s ", (int)length, name) < (int)sizeof word && !memchr(name, ' ', length) &&
           SDL_strcasestr(words, word);
}

bool coir_name_is_device(const char *name)
{
    size_t length = strcspn(name, ".");
    return is_among(" aux con nul prn ", name, length) ||
           (length == 4 && SDL_isdigit(name[3]) && is_among(" com lpt ", name, 3));
}

/* Of what is not ASCII, this leaves out the blocks of controls, punctuation and symbols. */
static bool is_foreign_letter(Uint32 code)
{
    return code >= 0xC0 && !(code >= 0x2000 && code < 0x3040) && !(code >= 0xFE00 && code < 0x20000);
}

void coir_name_program(char program[COIR_PROGRAM_SIZE], const char *title, coir_letters letters)
{
    /* What a build folder or an archive already has a use for. */
    static const char taken[] = " all assets clean depend help install lib licenses makefile package preinstall test ";
    size_t length = 0;
    for (bool gap = false; *title != '\0' && length + 5 + sizeof "-game" <= COIR_PROGRAM_SIZE;) {
        const char *start = title;
        Uint32 code = SDL_StepUTF8(&title, NULL);
        bool kept = code < 0x80 ? SDL_isalnum((int)code) : letters == COIR_LETTERS_ANY && is_foreign_letter(code);
        if (kept && gap && length > 0) {
            program[length++] = '-';
        }
        while (kept && start < title) {
            program[length++] = (char)SDL_tolower(*start++);
        }
        gap = !kept && code < 0x80 && code != '\'';
    }
    program[length] = '\0';

    bool in_use = is_among(taken, program, length) || coir_name_is_device(program);
    SDL_strlcat(program, length == 0 ? "game" : in_use ? "-game" : "", COIR_PROGRAM_SIZE);
}
