#include "compare_build.h"
#include "monkey/system.h"

#include "base/error.h"
#include "base/memory.h"

#include <SDL3/SDL.h>

enum {
    PRINTED_BYTES = 4000
};

bool coir_build_open(coir_build *build, const char *name, const char *folder)
{
    build->folder = folder;
    return coir_program_find(&build->program, name);
}

/* Each run has its own. On Windows, those of the first cannot be removed while any process has them open. */
static bool name_file(const coir_build *build, char **path, uint64_t steps, const char *ending)
{
    SDL_free(*path);
    return SDL_asprintf(path, "%s/%s-%s.%s", build->folder, build->role, steps > 0 ? "again" : "first", ending) > 0;
}

static void stop(coir_build *build)
{
    coir_process_end(build->process);
    if (build->checks) {
        (void)fclose(build->checks);
    }
    build->process = NULL;
    build->checks = NULL;
}

void coir_build_close(coir_build *build)
{
    stop(build);
    coir_program_free(&build->program);
    SDL_free(build->checks_path);
    SDL_free(build->output_path);
    SDL_free(build->dump_path);
}

/* `sdl` needs no graphics driver, and what is simulated is the same on both back ends. */
bool coir_build_start(coir_build *build, const coir_build_run *run, uint64_t steps)
{
    stop(build);
    build->state = COIR_BUILD_RUNNING;
    build->steps = 0;
    build->last = (coir_whole_check){0};

    char *request = NULL;
    if (!name_file(build, &build->checks_path, steps, "checks") || !name_file(build, &build->output_path, steps, "txt") ||
        !name_file(build, &build->dump_path, steps, "json") ||
        SDL_asprintf(&request, "%.0f:%s", (double)steps, build->checks_path) < 0) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory for the names of files");
    }
    const char *const flags[] = {"--headless",   "--renderer", "sdl",   "--keep-going", "--replay",
                                 run->recording, "--checks",   request, "--dump",       build->dump_path};
    size_t count = SDL_arraysize(flags) - (steps > 0 ? 0 : 2);
    const char **words = (const char **)coir_alloc((count + (size_t)run->argument_count + 1) * sizeof *words);
    if (words) {
        memcpy((void *)words, (const void *)flags, count * sizeof *words);
        for (int i = 0; i < run->argument_count; i++) {
            words[count++] = run->arguments[i];
        }
        build->process =
            coir_program_start(&build->program, &(coir_start_desc){.arguments = words, .output = build->output_path});
    }
    coir_free((void *)words);
    SDL_free(request);
    return build->process != NULL;
}

/* On Windows, SDL cannot open a file that another program is writing. */
static FILE *open_shared(const char *path)
{
#ifdef _WIN32
    wchar_t *wide = (wchar_t *)(void *)SDL_iconv_string("UTF-16LE", "UTF-8", path, strlen(path) + 1);
    FILE *file = wide ? _wfopen(wide, L"rb") : NULL;
    SDL_free(wide);
    return file;
#else
    return fopen(path, "rb");
#endif
}

static bool take_check(coir_build *build)
{
    build->checks = build->checks ? build->checks : open_shared(build->checks_path);
    coir_whole_check check;
    if (build->checks && fread(&check, sizeof check, 1, build->checks) == 1) {
        build->last = check;
        build->steps++;
        return true;
    }

    /* A record may be only half there, and the end of the file is not for good. */
    if (build->checks) {
        (void)fseek(build->checks, (long)(build->steps * sizeof check), SEEK_SET);
    }
    return false;
}

bool coir_build_next(coir_build *build, const coir_build_run *run)
{
    Uint64 began = SDL_GetTicks();
    while (!take_check(build)) {
        if (build->state != COIR_BUILD_RUNNING || coir_monkey_interrupted()) {
            return false;
        }
        if (SDL_WaitProcess(build->process, false, &build->status)) {
            build->state = COIR_BUILD_ENDED;
        } else if ((double)(SDL_GetTicks() - began) > 1000 * run->patience) {
            build->state = COIR_BUILD_HUNG;
        } else {
            SDL_Delay(5);
        }
    }
    return true;
}

/* Ends the process. The text has a space for each zero, and is null if there is none. */
static char *read_output(coir_build *build, size_t *size)
{
    stop(build);
    char *text = SDL_LoadFile(build->output_path, size);
    for (size_t i = 0; text && i < *size; i++) {
        text[i] = text[i] == '\0' ? ' ' : text[i];
    }
    return text;
}

int64_t coir_build_divergence(coir_build *build)
{
    static const char words[] = "the replay diverged at frame ";
    size_t size = 0;
    char *text = read_output(build, &size);
    const char *found = text ? strstr(text, words) : NULL;
    int64_t frame = found ? SDL_strtoll(found + strlen(words), NULL, 10) : 0;
    SDL_free(text);
    return frame;
}

void coir_build_print_output(coir_build *build)
{
    size_t size = 0;
    char *text = read_output(build, &size);
    const char *at = text && size > PRINTED_BYTES ? strchr(text + size - PRINTED_BYTES, '\n') : text;
    while (at && *(at += strspn(at, "\r\n")) != '\0') {
        fputs("    ", stdout);
        for (const char *end = at + strcspn(at, "\r\n"); at < end; at++) {
            putchar((unsigned char)*at < ' ' ? ' ' : *at);
        }
        putchar('\n');
    }
    SDL_free(text);
}
