/* `coir new [--lua] NAME`: copies a template, with the new game's name in place of its own. */
#include "buffer.h"
#include "command.h"
#include "paths.h"
#include "print.h"
#include "template.h"

#include "base/error.h"
#include "io/disk.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>
#include <string.h>

#define TEMPLATE_TITLE "New Game"
#define TEMPLATE_PROGRAM "new-game"
#define TEMPLATE_ANNOTATIONS "PREFIX/share/coir/lua"

enum {
    NAME_BYTES = 100,
    FOLDER_BYTES = 1024,
    PATH_BYTES = FOLDER_BYTES + 64,
};

typedef struct project {
    char folder[FOLDER_BYTES + 1];
    const char *title; /* the last part of that */
    char markdown[2 * NAME_BYTES + 1];
    char program[COIR_PROGRAM_SIZE];
    const coir_template_file *files;
    coir_buffer annotations; /* their folder, as in JSON */
} project;

/* ---- Names ---- */

/* Windows allows the first nine in no folder's name, and CMake or make cannot build in one with any of the rest.
 * What is left needs no escape in a string of C or Lua. */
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
                             "The title can be changed later, in the code",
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
    coir_name_program(game->program, game->title, game->files == coir_template ? COIR_LETTERS_ASCII : COIR_LETTERS_ANY);
    return true;
}

/* ---- Files ---- */

static bool write_text(const char *path, const coir_template_file *file, const project *game)
{
    const coir_replacement names[] = {{TEMPLATE_TITLE, strstr(file->path, ".md") ? game->markdown : game->title},
                                      {TEMPLATE_PROGRAM, game->program},
                                      {TEMPLATE_ANNOTATIONS, coir_buffer_text(&game->annotations)},
                                      {0}};
    coir_buffer text = {0};
    coir_buffer_add_replacing(&text, file->bytes, *file->size, names);
    bool written = !text.failed && coir_disk_write(path, (const uint8_t *)coir_buffer_text(&text), text.size);
    coir_buffer_free(&text);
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

    bool is_asset = strncmp(file->path, "assets/", strlen("assets/")) == 0;
    return is_asset ? coir_disk_write(path, file->bytes, *file->size) : write_text(path, file, game);
}

/* Half a project would only be in the way of the next try. A folder goes when it is empty. */
static void take_back(const project *game)
{
    for (const coir_template_file *file = game->files; file->path; file++) {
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
    for (const coir_template_file *file = game->files; file->path; file++) {
        if (!write_file(file, game)) {
            take_back(game);
            return false;
        }
    }
    return true;
}

static void find_annotations(project *game)
{
    char folder[COIR_PATH_SIZE];
    bool found = coir_path_of_shared(folder, "lua");
    if (!found) {
        coir_warn("share/coir/lua is not installed with this program. For an editor to complete Coir's names, put that "
                  "folder's path in .luarc.json");
    }
    coir_buffer_add_json(&game->annotations, found ? folder : TEMPLATE_ANNOTATIONS);
}

/* Moves the flag to the end, and counts it out. */
static bool take_lua_flag(int *count, char **arguments)
{
    for (int i = 0; i < *count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--lua") == 0) {
            char *flag = arguments[i];
            --*count;
            memmove((void *)(arguments + i), (void *)(arguments + i + 1), (size_t)(*count - i) * sizeof *arguments);
            arguments[*count] = flag;
            return true;
        }
    }
    return false;
}

int coir_new(int count, char **arguments)
{
    bool lua = take_lua_flag(&count, arguments);
    const char *path = coir_only_argument("new", "name", count, arguments);
    project game = {.files = lua ? coir_lua_template : coir_template};
    if (!path) {
        return COIR_STATUS_WRONG_CALL;
    }
    if (!name_project(&game, path)) {
        return coir_wrong_call(coir_error_cause(), NULL);
    }
    if (lua) {
        find_annotations(&game);
    }
    bool created = !game.annotations.failed && create(&game);
    coir_buffer_free(&game.annotations);
    if (!created) {
        coir_print_message(coir_error_cause());
        return COIR_STATUS_FAILURE;
    }

    if (lua) {
        printf("Made %s. In its folder:\n\n    coir run . --watch\n", game.title);
    } else {
        printf("Made %s. In its folder, with PREFIX as where Coir is installed:\n\n"
               "    cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/%s\n",
               game.title, game.program);
    }
    return 0;
}
