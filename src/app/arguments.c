#include "app/arguments.h"

#include "app/run.h"
#include "base/error.h"

#include <coir/replay.h>

#include <SDL3/SDL_stdinc.h>

#include <stdio.h>
#include <string.h>

char **coir_arguments_copy(int argc, char **argv)
{
    size_t size = ((size_t)argc + 1) * sizeof *argv;
    for (int i = 0; i < argc; i++) {
        size += strlen(argv[i]) + 1;
    }
    char **copy = SDL_calloc(1, size);
    if (!copy) {
        coir_fail(COIR_ERROR_MEMORY, "out of memory for the arguments");
        return NULL;
    }
    char *next = (char *)(copy + argc + 1);
    for (int i = 0; i < argc; i++) {
        copy[i] = memcpy(next, argv[i], strlen(argv[i]) + 1);
        next += strlen(argv[i]) + 1;
    }
    return copy;
}

typedef struct command_line {
    char text[COIR_MESSAGE_SIZE / 2];
    bool too_long;
} command_line;

static void append(command_line *line, const char *text)
{
    line->too_long = line->too_long || SDL_strlcat(line->text, text, sizeof line->text) >= sizeof line->text;
}

/* As a shell reads it back. Only printable ASCII is shown, so that nothing can hide or steer the terminal. */
static void append_quoted(command_line *line, const char *argument)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+:,./";
    append(line, " ");
    if (argument[0] != '\0' && argument[strspn(argument, plain)] == '\0') {
        append(line, argument);
        return;
    }
    bool escaped = false;
    for (const unsigned char *at = (const unsigned char *)argument; *at; at++) {
        escaped = escaped || *at < ' ' || *at > '~' || *at == '\'';
    }
    append(line, escaped ? "$'" : "'");
    for (const unsigned char *at = (const unsigned char *)argument; *at && !line->too_long; at++) {
        char piece[8] = {(char)*at};
        if (escaped && (*at < ' ' || *at > '~' || *at == '\'' || *at == '\\')) {
            (void)snprintf(piece, sizeof piece, "\\x%02x", *at);
        }
        append(line, piece);
    }
    append(line, "'");
}

/* The recording is not kept open, because coir_main may replace the allocator. */
int coir_arguments_check_recording(const char *path)
{
    coir_replay *replay = coir_replay_open(path);
    if (!replay) {
        return COIR_STATUS_FAILURE;
    }
    coir_replay_info info = coir_replay_describe(replay);
    command_line line = {0};
    for (int i = 1; i < info.argc; i++) {
        append_quoted(&line, info.argv[i]);
    }
    coir_replay_close(replay);
    if (info.argc == 1) {
        return 0;
    }
    coir_fail(COIR_ERROR_ARGUMENT,
              "%s: the game was recorded with arguments. If you trust them, add them to this command; to replay without "
              "them, add --. They are:%s",
              path, line.too_long ? " too long to show here, but `coir inspect` lists them" : line.text);
    return COIR_STATUS_WRONG_CALL;
}
