#include "shell.h"

#include "support/scratch.h"

#include <string.h>

char output[1 << 15];

int set_up_shell(void **state)
{
    (void)state;
    empty_scratch();
    assert_true(SDL_CreateDirectory(SCRATCH "/temporary"));
    SDL_Environment *environment = SDL_GetEnvironment();
    SDL_SetEnvironmentVariable(environment, "XDG_DATA_HOME", SCRATCH "/data", true);
    SDL_SetEnvironmentVariable(environment, "TMPDIR", SCRATCH "/temporary", true);
    SDL_SetEnvironmentVariable(environment, "TEMP", SCRATCH "/temporary", true);
    SDL_SetEnvironmentVariable(environment, "SDL_VIDEO_DRIVER", "dummy", true);
    SDL_SetEnvironmentVariable(environment, "SDL_AUDIO_DRIVER", "dummy", true);
    SDL_SetEnvironmentVariable(environment, "SDL_RENDER_DRIVER", "software", true);
    return 0;
}

static void name_file(char path[1024], const char *name)
{
    SDL_snprintf(path, 1024, "%s/%s", SCRATCH, name);
}

SDL_Process *launch(const char **arguments, const char *name)
{
    char path[1024];
    name_file(path, name);
    SDL_IOStream *file = SDL_IOFromFile(path, "wb");
    SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, file);
    SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    SDL_Process *process = SDL_CreateProcessWithProperties(options);
    SDL_DestroyProperties(options);
    SDL_CloseIO(file);
    if (!process) {
        fail_msg("%s cannot be started: %s", arguments[0], SDL_GetError());
    }
    return process;
}

static void read_output(const char *name)
{
    char path[1024];
    name_file(path, name);
    char *loaded = SDL_LoadFile(path, NULL);
    size_t size = 0;
    for (const char *at = loaded; at && *at != '\0' && size + 1 < sizeof output; at++) {
        if (*at != '\r') {
            output[size++] = *at;
        }
    }
    output[size] = '\0';
    SDL_free(loaded);
}

int finish(SDL_Process *process, const char *name)
{
    int status = -1;
    assert_true(SDL_WaitProcess(process, true, &status));
    SDL_DestroyProcess(process);
    read_output(name);
    return status;
}

/* Each has a file of its own, since Wine's services may keep an earlier one open. */
int run_arguments(const char **arguments)
{
    static int count;
    char name[32];
    SDL_snprintf(name, sizeof name, "output-%d", ++count);
    return finish(launch(arguments, name), name);
}

void assert_printed(const char *words)
{
    if (!strstr(output, words)) {
        fail_msg("\"%s\" is not in:\n%s", words, output);
    }
}

int count_files(const char *folder, const char *pattern)
{
    int count = 0;
    SDL_free((void *)SDL_GlobDirectory(folder, pattern, 0, &count));
    return count;
}
