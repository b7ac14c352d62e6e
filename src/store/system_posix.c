#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "store/system.h"

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)

#include <SDL3/SDL_error.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool checked(bool succeeded)
{
    return succeeded || SDL_SetError("%s", strerror(errno));
}

/* Some file systems cannot sync, and say so with EINVAL. Nothing more can be done for them. */
static bool sync_file(int file)
{
#ifdef F_FULLFSYNC
    /* Apple's fsync stops at the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    int result = 0;
    do {
        result = fsync(file);
    } while (result != 0 && errno == EINTR);
    return checked(result == 0 || errno == EINVAL);
}

static bool write_all(int file, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, bytes + done, size - done);
        if (!checked(count >= 0 || errno == EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool coir_system_absent(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

bool coir_system_follow_links(char path[COIR_SAVE_PATH_SIZE])
{
    for (int depth = 0; depth < 40; depth++) {
        char target[COIR_SAVE_PATH_SIZE];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0) {
            return true;
        }
        const char *slash = strrchr(path, '/');
        size_t kept = target[0] == '/' || !slash ? 0 : (size_t)(slash + 1 - path);
        if (kept + (size_t)length >= COIR_SAVE_PATH_SIZE) {
            return SDL_SetError("%s", strerror(ENAMETOOLONG));
        }
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return SDL_SetError("%s", strerror(ELOOP));
}

SDL_IOStream *coir_system_open(const char *path)
{
    return SDL_IOFromFile(path, "rb");
}

bool coir_system_remove(const char *path)
{
    return checked(remove(path) == 0 || errno == ENOENT || errno == ENOTDIR);
}

bool coir_system_list(const char *folder, SDL_EnumerateDirectoryCallback visit, void *user)
{
    return coir_system_absent(folder) || SDL_EnumerateDirectory(folder, visit, user);
}

bool coir_system_write(const char *path, const uint8_t *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (!checked(file >= 0)) {
        return false;
    }
    bool written = write_all(file, bytes, size) && sync_file(file);
    bool closed = close(file) == 0;
    return written && checked(closed);
}

bool coir_system_rename(const char *from, const char *to)
{
    return checked(rename(from, to) == 0);
}

bool coir_system_sync_folder(const char *folder)
{
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (!checked(file >= 0)) {
        return false;
    }
    bool synced = sync_file(file);
    close(file);
    return synced;
}

coir_lock_result coir_system_lock(const char *path, intptr_t *lock)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (!checked(file >= 0)) {
        return COIR_LOCK_FAILED;
    }

    /* Any other error means a file system without locks, where saving unlocked beats never saving. */
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && (errno == EWOULDBLOCK || errno == EINTR)) {
        close(file);
        return COIR_LOCK_BUSY;
    }
    *lock = file;
    return COIR_LOCK_TAKEN;
}

void coir_system_unlock(intptr_t lock)
{
    /* Closing alone would leave it locked if the game has forked since. */
    flock((int)lock, LOCK_UN);
    close((int)lock);
}

int64_t coir_system_process(void)
{
    return getpid();
}

#endif
