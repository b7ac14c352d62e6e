/* Paths as files and games write them, made into the one form that caches and zips know. */
#include "io/files.h"

#include "base/check.h"
#include "base/memory.h"
#include "io/number.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

bool coir_path_absolute(const char *path)
{
    return is_slash(path[0]) || (path[0] != '\0' && path[1] == ':');
}

bool coir_path_leaves(const char *path)
{
    return coir_path_absolute(path) || strcmp(path, "..") == 0 || strncmp(path, "../", 3) == 0;
}

bool coir_path_check(const char *path)
{
    return coir_check_given("the path", path) &&
           (strlen(path) < COIR_PATH_SIZE ||
            coir_fail(COIR_ERROR_LIMIT, "the path \"%.40s...\" has over %d bytes", path, COIR_PATH_SIZE - 1));
}

void coir_path_tidy(char *path)
{
    /* Two slashes begin the name of a server on Windows. */
    char *root = path + (path[0] != '\0' && path[1] == ':' ? 2 : 0);
    for (; is_slash(*root) && root < path + 2 + (path[1] == ':'); root++) {
        *root = '/';
    }

    char *out = root;
    size_t depth = 0; /* the names written that a ".." can take back */
    for (const char *in = root; *in != '\0';) {
        size_t length = strcspn(in, "/\\");
        bool up = length == 2 && in[0] == '.' && in[1] == '.';
        if (up && depth > 0) {
            while (out > root && *--out != '/') {
            }
            depth--;
        } else if (length > 1 || (length == 1 && in[0] != '.')) {
            if (out > root) {
                *out++ = '/';
            }
            memmove(out, in, length);
            out += length;
            depth += !up;
        }
        in += length + (in[length] != '\0');
    }
    *out = '\0';
}

const char *coir_path_last(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = is_slash(*at) ? at + 1 : name;
    }
    return name;
}

float coir_path_scale(const char *name, float otherwise)
{
    const char *at = strrchr(coir_path_last(name), '@');
    size_t digits = at ? strspn(at + 1, "0123456789.") : 0;
    double scale = 0;
    bool marked = digits > 0 && (at[digits + 1] == 'x' || at[digits + 1] == 'X') && strchr(".-_~ ", at[digits + 2]) &&
                  coir_number_read(at + 1, digits, &scale) && scale >= 1.0 / 64 && scale <= 64;
    return marked ? (float)scale : otherwise;
}

char *coir_path_resolve(const char *file, const char *written)
{
    if (!coir_path_check(written)) {
        return NULL;
    }
    size_t folder = coir_path_absolute(written) ? 0 : strlen(file);
    while (folder > 0 && !is_slash(file[folder - 1])) {
        folder--;
    }

    size_t size = folder + strlen(written) + 1;
    char *path = coir_alloc(size);
    if (path) {
        snprintf(path, size, "%.*s%s", (int)folder, file, written);
        coir_path_tidy(path);
    }
    return path;
}

bool coir_path_copy(char tidy[COIR_PATH_SIZE], const char *path)
{
    if (!coir_path_check(path)) {
        return false;
    }
    memcpy(tidy, path, strlen(path) + 1);
    coir_path_tidy(tidy);
    return true;
}
