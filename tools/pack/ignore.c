#include "pack/ignore.h"

#include "asset_file.h"
#include "pack/zip_writer.h"
#include "paths.h"

#include "base/error.h"
#include "io/disk.h"
#include "io/unicode.h"

#include <SDL3/SDL_stdinc.h>

/* Hidden files, and what editors and file managers leave behind. */
static const char own_patterns[] =
    ".*\n*~\n\\#*#\n*.bak\n*.swp\n*.code-workspace\n*.sublime-*\n*.tiled-project\n*.tiled-session\n"
    "Thumbs.db\ndesktop.ini\n__MACOSX/\n__pycache__/\n*" COIR_ZIP_PARTIAL;

/* ---- Reading ---- */

static bool add_line(coir_ignore *ignore, const char *name, int number, const char *line, size_t length)
{
    while (length > 0 && SDL_isspace(line[length - 1])) {
        length--;
    }
    if (length == 0 || line[0] == '#') {
        return true;
    }
    if (length >= COIR_PATH_SIZE || coir_utf8_span(line, length) != length) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: line %d: a pattern is UTF-8, of under %d bytes", name, number,
                         COIR_PATH_SIZE);
    }
    char pattern[COIR_PATH_SIZE];
    memcpy(pattern, line, length);
    pattern[length] = '\0';
    return coir_string_list_add(&ignore->patterns, pattern);
}

static bool add_lines(coir_ignore *ignore, const char *name, const char *text, size_t size)
{
    size_t start = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool added = true;
    int number = 1;
    for (size_t end = start; added && end <= size; end++) {
        if (end == size || text[end] == '\n' || text[end] == '\r') {
            added = add_line(ignore, name, number, text + start, end - start);
            number += end < size && text[end] == '\n';
            start = end + 1;
        }
    }
    return added;
}

bool coir_ignore_read(coir_ignore *ignore, const char *folder)
{
    *ignore = (coir_ignore){0};
    char path[COIR_PATH_SIZE];
    if (!add_lines(ignore, "", own_patterns, strlen(own_patterns)) || !coir_path_join(path, folder, ".coirignore")) {
        return false;
    }
    ignore->own_count = ignore->patterns.count;
    if (!coir_disk_has_file(path)) {
        return true;
    }

    coir_asset asset;
    if (!coir_asset_read_again(&coir_shell_files, path, &asset)) {
        return false;
    }
    size_t size = asset.file.size;
    bool wide = coir_utf16_marked(asset.file.bytes, size);
    uint8_t *converted = wide ? coir_utf16_convert(asset.file.bytes, &size) : NULL;
    bool added = (!wide || converted) && add_lines(ignore, path, (const char *)(wide ? converted : asset.file.bytes), size);
    coir_free(converted);
    coir_asset_close(&asset);
    return added;
}

void coir_ignore_free(coir_ignore *ignore)
{
    coir_string_list_free(&ignore->patterns);
}

/* ---- Matching ---- */

/* Moves `*pattern` past what stands for one character: `?`, a set such as [a-z], or the character itself. */
static bool matches_character(const char **pattern, Uint32 code)
{
    Uint32 wanted = SDL_StepUTF8(pattern, NULL);
    const char *end = wanted == '[' ? strchr(*pattern, ']') : NULL;
    if (!end) {
        return wanted == '?' ? code != '/' : code == (wanted == '\\' ? SDL_StepUTF8(pattern, NULL) : wanted);
    }
    bool negated = **pattern == '!' || **pattern == '^', found = false;
    for (const char *at = *pattern + negated; at < end;) {
        Uint32 first = SDL_StepUTF8(&at, NULL), last = first;
        if (*at == '-' && at + 1 < end) {
            at++;
            last = SDL_StepUTF8(&at, NULL);
        }
        found = found || (code >= first && code <= last);
    }
    *pattern = end + 1;
    return found != negated && code != '/';
}

/* This follows every place in the path that the pattern so far can reach, so no pattern takes long. */
static bool matches(const char *pattern, const char *path)
{
    size_t length = strlen(path);
    bool reached[COIR_PATH_SIZE] = {true};
    while (*pattern != '\0') {
        size_t stars = strspn(pattern, "*");
        bool folders = stars > 1 && pattern[stars] == '/', next[COIR_PATH_SIZE] = {false}, running = false;
        const char *rest = pattern + stars + folders;
        if (stars == 0) {
            matches_character(&rest, 0);
        }
        for (size_t i = 0; i <= length; i++) {
            const char *at = path + i, *part = pattern;
            if (stars > 0) {
                next[i] = reached[i] || (running && (!folders || at[-1] == '/'));
                running = (running || reached[i]) && (stars > 1 || *at != '/');
            } else if (reached[i] && i < length && matches_character(&part, SDL_StepUTF8(&at, NULL))) {
                next[at - path] = true;
            }
        }
        memcpy(reached, next, length + 1);
        pattern = rest;
    }
    return reached[length];
}

coir_ignored coir_ignore_test(const coir_ignore *ignore, const char *path, bool is_folder)
{
    /* The last pattern that matches decides. */
    for (uint32_t i = ignore->patterns.count; i-- > 0;) {
        bool keeps = ignore->patterns.items[i][0] == '!';
        char pattern[COIR_PATH_SIZE];
        size_t length = SDL_strlcpy(pattern, ignore->patterns.items[i] + keeps, sizeof pattern);
        bool only_folders = length > 0 && pattern[length - 1] == '/';
        pattern[length - only_folders] = '\0';

        const char *name = strchr(pattern, '/') ? path : coir_path_last(path);
        if ((is_folder || !only_folders) && matches(pattern + (pattern[0] == '/'), name)) {
            return keeps ? COIR_NOT_IGNORED : i < ignore->own_count ? COIR_IGNORED_BY_DEFAULT : COIR_IGNORED_BY_GAME;
        }
    }
    return COIR_NOT_IGNORED;
}
