#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "program.h"

#include "base/error.h"
#include "base/hash.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>
#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_timer.h>

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <unistd.h>
#endif

static char *join(const char *first, const char *second)
{
    char *both = NULL;
    if (SDL_asprintf(&both, "%s%s", first, second) < 0) {
        coir_fail(COIR_ERROR_MEMORY, "out of memory for a path");
        return NULL;
    }
    return both;
}

char *coir_own_path(void)
{
#ifdef _WIN32
    WCHAR wide[4096];
    DWORD length = GetModuleFileNameW(NULL, wide, ARRAYSIZE(wide));
    if (length > 0 && length < ARRAYSIZE(wide)) {
        return SDL_iconv_string("UTF-8", "UTF-16LE", (const char *)wide, (length + 1) * sizeof *wide);
    }
#else
    char path[4096] = {0};
    if (readlink("/proc/self/exe", path, sizeof path - 1) > 0) {
        return join(path, "");
    }
#endif
    const char *folder = SDL_GetBasePath();
    return join(folder ? folder : "", "coir");
}

static bool is_zip(const char *path)
{
    char start[4] = {0};
    SDL_IOStream *file = SDL_IOFromFile(path, "rb");
    if (file) {
        SDL_ReadIO(file, start, sizeof start);
        SDL_CloseIO(file);
    }
    return memcmp(start, "PK\3\4", sizeof start) == 0;
}

static bool can_be_run(const char *path)
{
#ifdef _WIN32
    (void)path;
    return true; /* starting it will tell */
#else
    return access(path, X_OK) == 0;
#endif
}

bool coir_program_find(coir_game_program *program, const char *name)
{
    /* A bare name would be looked up in PATH, and one with a dash would be taken for a flag. */
    bool bare = !strpbrk(name, "/\\:") || name[0] == '-';
    *program = (coir_game_program){.path = join(bare ? "./" : "", name)};
    if (!program->path) {
        return false;
    }
    SDL_PathInfo info;
    bool found = name[0] != '\0' && SDL_GetPathInfo(program->path, &info);
#ifdef _WIN32
    char *with_extension = found ? NULL : join(program->path, ".exe");
    if (with_extension) {
        SDL_free(program->path);
        program->path = with_extension;
        found = SDL_GetPathInfo(program->path, &info);
    }
#endif
    if (!found) {
        return coir_fail(COIR_ERROR_FILE, "%s: there is no such program, folder or zip", name);
    }

    bool is_file = info.type == SDL_PATHTYPE_FILE;
    program->is_lua = info.type == SDL_PATHTYPE_DIRECTORY || (is_file && is_zip(program->path));
    if (program->is_lua) {
        program->command = coir_own_path();
        program->words[program->count++] = program->command;
        program->words[program->count++] = "run";
    } else if (!is_file || !can_be_run(program->path)) {
        return coir_fail(COIR_ERROR_FILE, "%s: it is not a program that can be run, nor a Lua game's folder or zip", name);
    }
    program->words[program->count++] = program->path;
    return program->words[0] != NULL;
}

void coir_program_free(coir_game_program *program)
{
    SDL_free(program->path);
    SDL_free(program->command);
    *program = (coir_game_program){0};
}

/* ---- Processes ---- */

/* On Windows a new process inherits every handle that is being prepared, so only one starts at a time. */
static SDL_Process *create_process(SDL_PropertiesID properties)
{
    static SDL_AtomicInt busy;
    while (!SDL_CompareAndSwapAtomicInt(&busy, 0, 1)) {
        SDL_Delay(1);
    }
    SDL_Process *process = SDL_CreateProcessWithProperties(properties);
    SDL_SetAtomicInt(&busy, 0);
    return process;
}

SDL_Process *coir_program_start(const coir_game_program *program, const coir_start_desc *desc)
{
    size_t count = 0;
    while (desc->arguments[count]) {
        count++;
    }

    /* It appends, so that the caller may empty the file while the process runs. */
    SDL_IOStream *output = SDL_SaveFile(desc->output, "", 0) ? SDL_IOFromFile(desc->output, "ab") : NULL;
    const char **words = (const char **)SDL_calloc((size_t)program->count + count + 1, sizeof *words);
    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_Process *process = NULL;
    if (output && words && properties) {
        memcpy((void *)words, (const void *)program->words, (size_t)program->count * sizeof *words);
        memcpy((void *)(words + program->count), (const void *)desc->arguments, count * sizeof *words);
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)words);
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ENVIRONMENT_POINTER, desc->environment);
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER,
                              desc->piped ? SDL_PROCESS_STDIO_APP : SDL_PROCESS_STDIO_NULL);
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER,
                              desc->piped ? SDL_PROCESS_STDIO_APP : SDL_PROCESS_STDIO_REDIRECT);
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, desc->piped ? NULL : output);
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_POINTER, output);
        process = create_process(properties);
    }
    if (!process) {
        coir_fail(COIR_ERROR_PLATFORM, "%s: the program cannot be started (%s)", program->path, SDL_GetError());
    }
    SDL_DestroyProperties(properties);
    SDL_free((void *)words);
    if (output) {
        SDL_CloseIO(output);
    }
    return process;
}

void coir_process_end(SDL_Process *process)
{
    if (process && !SDL_WaitProcess(process, false, NULL)) {
        SDL_KillProcess(process, true);
        SDL_WaitProcess(process, true, NULL);
    }
    if (process) {
        SDL_DestroyProcess(process);
    }
}

const char *coir_crash_name(int status)
{
#ifdef _WIN32
    switch ((unsigned)status) {
    case 0x40000015:
    case 0xC0000409:
        return "abort";
    case 0xC0000005:
        return "access violation";
    case 0xC000001D:
        return "illegal instruction";
    case 0xC0000094:
        return "division by zero";
    case 0xC00000FD:
        return "stack overflow";
    default:
        return status < 0 ? "an exception" : NULL;
    }
#else
    switch (-status) {
    case SIGABRT:
        return "SIGABRT";
    case SIGBUS:
        return "SIGBUS";
    case SIGFPE:
        return "SIGFPE";
    case SIGILL:
        return "SIGILL";
    case SIGKILL:
        return "SIGKILL";
    case SIGSEGV:
        return "SIGSEGV";
    case SIGTRAP:
        return "SIGTRAP";
    default:
        return status < 0 ? "a signal" : NULL;
    }
#endif
}

/* ---- Temporary files ---- */

char *coir_temporary_create(void)
{
#ifdef _WIN32
    const char *base = SDL_getenv("TEMP");
    base = base && base[0] != '\0' ? base : ".";
    char *folder = NULL;
    unsigned long long number = coir_hash_add(GetCurrentProcessId(), SDL_GetPerformanceCounter());
    bool made = SDL_asprintf(&folder, "%s\\coir-%016llx", base, number) > 0 && !SDL_GetPathInfo(folder, NULL) &&
                SDL_CreateDirectory(folder);
    const char *cause = SDL_GetError();
#else
    const char *base = SDL_getenv("TMPDIR");
    base = base && base[0] != '\0' ? base : "/tmp";
    char *folder = join(base, "/coir-XXXXXX");
    bool made = folder && mkdtemp(folder);
    const char *cause = strerror(errno);
#endif
    if (!made) {
        coir_fail(COIR_ERROR_FILE, "%s: a folder for temporary files cannot be made there (%s)", base, cause);
        SDL_free(folder);
    }
    return made ? folder : NULL;
}

/* A link, a file or an empty folder goes at the first try, so no link is followed. */
static SDL_EnumerationResult SDLCALL remove_entry(void *user, const char *folder, const char *name)
{
    char *path = join(folder, name);
    if (path && !SDL_RemovePath(path)) {
        SDL_EnumerateDirectory(path, remove_entry, user);
        SDL_RemovePath(path);
    }
    SDL_free(path);
    return SDL_ENUM_CONTINUE;
}

void coir_temporary_remove(char *folder)
{
    if (folder) {
        remove_entry(NULL, folder, "");
    }
    SDL_free(folder);
}
