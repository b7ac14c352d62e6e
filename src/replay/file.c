#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "replay/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <SDL3/SDL_stdinc.h>

#include <io.h>
#include <share.h>
#include <stdlib.h>

enum {
    SHARING_VIOLATION = 32
};

FILE *coir_recording_file_open(const char *path)
{
    wchar_t *wide = (wchar_t *)SDL_iconv_string("UTF-16LE", "UTF-8", path, SDL_strlen(path) + 1);
    int descriptor =
        wide ? _wsopen(wide, _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT, _SH_DENYWR, _S_IREAD | _S_IWRITE) : -1;
    if (descriptor < 0 && _doserrno == SHARING_VIOLATION) {
        errno = EBUSY;
    }
    SDL_free(wide);
    return descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
}

bool coir_recording_file_truncate(FILE *file, uint32_t size)
{
    return _isatty(_fileno(file)) || _chsize(_fileno(file), (long)size) == 0;
}

#else

#include <sys/file.h>
#include <unistd.h>

FILE *coir_recording_file_open(const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666); /* a mapping needs to read */
    if (descriptor < 0) {
        return NULL;
    }

    /* Any other error means a file system without locks. */
    bool busy = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    FILE *file = busy ? NULL : fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        errno = busy ? EBUSY : ENOMEM;
    }
    return file;
}

bool coir_recording_file_truncate(FILE *file, uint32_t size)
{
    return ftruncate(fileno(file), (off_t)size) == 0 || errno == EINVAL;
}

#endif
