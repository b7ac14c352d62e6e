/* `coir new NAME`: copies the template, with the new game's name in place of its own. */
#include "command.h"
#include "print.h"
#include "template.h"

#include "base/error.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

#include <stdio.h>
#include <string.h>

#define TEMPLATE_TITLE "New Game"
#define TEMPLATE_PROGRAM "new-game"

enum {
    NAME_BYTES = 100,
    FOLDER_BYTES = 1024,
    PATH_BYTES = FOLDER_BYTES + 64,
};

typedef struct project {
    char folder[FOLDER_BYTES + 1];
    const char *title; /* the last part of that */
    char markdown[2 * NAME_BYTES + 1];
    char program[NAME_BYTES + sizeof "-game"];
} project;

/* ---- Names ---- */

/* Windows allows the first nine in no folder's name, and CMake or make cannot build in one with any of the rest.
 * What is left needs no escape in a C string. */
static const char refused[] = "\\/:*?\"<>|;$#[]";

static bool check_title(const char *title)
{
    size_t length = strlen(title);
    if (length == 0 || title[0] == ' ' || title[length - 1] == ' ' || title[length - 1] == '.') {
        return coir_fail(COIR_ERROR_ARGUMENT,
                         "a game's name cannot be empty, begin with a space, or end with a space or a dot");
    }
    if (length > NAME_BYTES) {
        return coir_fail(COIR_ERROR_LIMIT, "a game's name can have only %d bytes", NAME_BYTES);
    }
    for (const char *at = title; *at != '\0';) {
        Uint32 code = SDL_StepUTF8(&at, NULL);
        if (code < ' ' || code == 0x7F || code == SDL_INVALID_UNICODE_CODEPOINT) {
            return coir_fail(COIR_ERROR_ARGUMENT, "a game's name must be UTF-8, with no control character");
        }
    }
    const char *bad = strpbrk(title, refused);
    return !bad || coir_fail(COIR_ERROR_ARGUMENT,
                             "a game's name is also its folder's, so it cannot contain '%c'. "
                             "The title can be changed later, in src/main.c",
                             *bad);
}

static void escape_markdown(char *out, const char *title)
{
    for (; *title != '\0'; title++) {
        if (strchr("_`&~", *title)) {
            *out++ = '\\';
        }
        *out++ = *title;
    }
    *out = '\0';
}

/* The title's ASCII letters and digits, with a dash between words: a name that no tool needs quoted. */
static void name_program(char *program, size_t room, const char *title)
{
    /* What a build folder, an archive or Windows already has a use for. */
    static const char taken[] = " all assets aux clean con depend help install lib licenses makefile nul package "
                                "preinstall prn test ";
    size_t length = 0;
    for (bool gap = false; *title != '\0'; title++) {
        bool kept = (*title & 0x80) == 0 && SDL_isalnum(*title);
        if (kept && gap && length > 0) {
            program[length++] = '-';
        }
        if (kept) {
            program[length++] = (char)SDL_tolower(*title);
        }
        gap = !kept && (*title & 0x80) == 0 && *title != '\'';
    }
    program[length] = '\0';

    char word[NAME_BYTES + 3];
    (void)snprintf(word, sizeof word, " %.*s ", NAME_BYTES, program);
    SDL_strlcat(program, length == 0 ? "game" : strstr(taken, word) ? "-game" : "", room);
}

static bool is_separator(char c)
{
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

static bool name_project(project *game, const char *path)
{
    size_t end = SDL_strlcpy(game->folder, path, sizeof game->folder);
    if (end > FOLDER_BYTES) {
        return coir_fail(COIR_ERROR_LIMIT, "the path can have only %d bytes", FOLDER_BYTES);
    }
    while (end > 0 && is_separator(game->folder[end - 1])) {
        game->folder[--end] = '\0';
    }
    while (end > 0 && !is_separator(game->folder[end - 1])) {
        end--;
    }
    game->title = game->folder + end;
    if (!check_title(game->title)) {
        return false;
    }
    escape_markdown(game->markdown, game->title);
    name_program(game->program, sizeof game->program, game->title);
    return true;
}

/* ---- Files ---- */

static bool begins_with(const unsigned char *at, const unsigned char *end, const char *word)
{
    return (size_t)(end - at) >= strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

/* In one pass, so that nothing in the new name is taken for the template's. */
static bool write_text(SDL_IOStream *stream, const coir_template_file *file, const project *game)
{
    const char *title = strstr(file->path, ".md") ? game->markdown : game->title;
    bool written = true;
    for (const unsigned char *at = file->bytes, *end = at + *file->size; written && at < end;) {
        if (begins_with(at, end, TEMPLATE_TITLE)) {
            written = SDL_IOprintf(stream, "%s", title) > 0;
            at += strlen(TEMPLATE_TITLE);
        } else if (begins_with(at, end, TEMPLATE_PROGRAM)) {
            written = SDL_IOprintf(stream, "%s", game->program) > 0;
            at += strlen(TEMPLATE_PROGRAM);
        } else {
            written = SDL_WriteU8(stream, *at++);
        }
    }
    return written;
}

/* Gives the file's path, and returns its last slash, which ends the path of its folder. */
static char *place(char path[PATH_BYTES], const coir_template_file *file, const project *game)
{
    (void)snprintf(path, PATH_BYTES, "%s/%s", game->folder, file->path);
    return strrchr(path, '/');
}

static bool write_file(const coir_template_file *file, const project *game)
{
    char path[PATH_BYTES];
    char *slash = place(path, file, game);
    *slash = '\0';
    if (!SDL_CreateDirectory(path)) {
        return coir_fail(COIR_ERROR_FILE, "%s: the folder cannot be made (%s)", path, SDL_GetError());
    }
    *slash = '/';

    SDL_IOStream *stream = SDL_IOFromFile(path, "wb");
    bool is_asset = strncmp(file->path, "assets/", strlen("assets/")) == 0;
    bool written = stream && (is_asset ? SDL_WriteIO(stream, file->bytes, *file->size) == *file->size
                                       : write_text(stream, file, game));
    written = stream && SDL_CloseIO(stream) && written;
    return written || coir_fail(COIR_ERROR_FILE, "%s: the file cannot be written (%s)", path, SDL_GetError());
}

/* Half a project would only be in the way of the next try. A folder goes when it is empty. */
static void take_back(const project *game)
{
    for (const coir_template_file *file = coir_template; file->path; file++) {
        char path[PATH_BYTES];
        char *slash = place(path, file, game);
        SDL_RemovePath(path);
        *slash = '\0';
        SDL_RemovePath(path);
    }
    SDL_RemovePath(game->folder);
}

static bool create(const project *game)
{
    if (SDL_GetPathInfo(game->folder, NULL)) {
        return coir_fail(COIR_ERROR_FILE, "%s: this is already there, and has been left as it is", game->folder);
    }
    if (!SDL_CreateDirectory(game->folder)) {
        return coir_fail(COIR_ERROR_FILE, "%s: the folder cannot be made (%s)", game->folder, SDL_GetError());
    }
    for (const coir_template_file *file = coir_template; file->path; file++) {
        if (!write_file(file, game)) {
            take_back(game);
            return false;
        }
    }
    return true;
}

int coir_new(int count, char **arguments)
{
    const char *path = coir_only_argument("new", "name", count, arguments);
    project game;
    if (!path) {
        return COIR_STATUS_WRONG_CALL;
    }
    if (!name_project(&game, path)) {
        return coir_wrong_call(coir_error_cause(), NULL);
    }
    if (!create(&game)) {
        coir_print_message(coir_error_cause());
        return COIR_STATUS_FAILURE;
    }
    printf("Made %s. In its folder, with PREFIX as where Coir is installed:\n\n"
           "    cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/%s\n",
           game.title, game.program);
    return 0;
}
