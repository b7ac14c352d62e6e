#include "store/system.h"

#ifdef _WIN32

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_timer.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    RETRY_LIMIT_MS = 2000
};

typedef struct wide_path {
    WCHAR text[4096];
} wide_path;

/* A path that cannot be converted comes out empty, and the call that is given it fails. */
static const WCHAR *widen(wide_path *wide, const char *path)
{
    if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, ARRAYSIZE(wide->text)) == 0) {
        wide->text[0] = 0;
    }
    return wide->text;
}

static bool checked(bool succeeded)
{
    if (succeeded) {
        return true;
    }
    DWORD code = GetLastError();
    WCHAR wide[256] = {0};
    char text[3 * ARRAYSIZE(wide)] = {0};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, NULL, code,
                   0, wide, ARRAYSIZE(wide), NULL);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL);
    return SDL_SetError("%s(error %lu)", text, code);
}

/* A file cannot be replaced while a virus scanner, an indexer or another copy of the game has it open, nor be opened
 * while it is replaced. That soon passes. Returns whether to try again, after a pause. */
static bool wait_to_retry(Uint64 began)
{
    if (SDL_GetTicks() - began > RETRY_LIMIT_MS) {
        return false;
    }
    SDL_Delay(2);
    return true;
}

/* With no sharing, so that holding a file open is holding a lock. */
static HANDLE open_exclusive(const char *path, DWORD creation)
{
    wide_path wide;
    return CreateFileW(widen(&wide, path), GENERIC_WRITE, 0, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
}

bool coir_system_absent(const char *path)
{
    wide_path wide;
    return GetFileAttributesW(widen(&wide, path)) == INVALID_FILE_ATTRIBUTES &&
           (GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND);
}

/* Windows follows a link only to a file that exists, so one that leads nowhere is an error. */
bool coir_system_follow_links(char path[COIR_SAVE_PATH_SIZE])
{
    wide_path wide;
    DWORD attributes = GetFileAttributesW(widen(&wide, path));
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return true;
    }
    HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    if (!checked(file != INVALID_HANDLE_VALUE)) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, ARRAYSIZE(wide.text), 0);
    bool found = checked(length > 0 && length < ARRAYSIZE(wide.text) &&
                         WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, path, COIR_SAVE_PATH_SIZE, NULL, NULL) > 0);
    CloseHandle(file);
    return found;
}

/* SDL does not keep the cause of a failure, so every failure is retried. */
SDL_IOStream *coir_system_open(const char *path)
{
    SDL_IOStream *stream = NULL;
    Uint64 began = SDL_GetTicks();
    do {
        stream = SDL_IOFromFile(path, "rb");
    } while (!stream && wait_to_retry(began));
    return stream;
}

/* A folder that is not empty stays so, and is not worth a retry. */
bool coir_system_remove(const char *path)
{
    SDL_PathInfo info;
    bool is_file = SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_FILE, removed = false;
    Uint64 began = SDL_GetTicks();
    do {
        removed = coir_system_absent(path) || SDL_RemovePath(path);
    } while (!removed && is_file && wait_to_retry(began));
    return removed;
}

bool coir_system_list(const char *folder, SDL_EnumerateDirectoryCallback visit, void *user)
{
    return coir_system_absent(folder) || SDL_EnumerateDirectory(folder, visit, user);
}

bool coir_system_write(const char *path, const uint8_t *bytes, size_t size)
{
    HANDLE file = open_exclusive(path, CREATE_ALWAYS);
    if (!checked(file != INVALID_HANDLE_VALUE)) {
        return false;
    }
    DWORD count = 0;
    bool written = checked(WriteFile(file, bytes, (DWORD)size, &count, NULL) && count == size && FlushFileBuffers(file));
    CloseHandle(file);
    return written;
}

bool coir_system_rename(const char *from, const char *to)
{
    wide_path wide_from, wide_to;
    DWORD code = ERROR_SUCCESS;
    Uint64 began = SDL_GetTicks();
    do {
        DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
        code = MoveFileExW(widen(&wide_from, from), widen(&wide_to, to), flags) ? ERROR_SUCCESS : GetLastError();
    } while ((code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED) && wait_to_retry(began));
    SetLastError(code);
    return checked(code == ERROR_SUCCESS);
}

/* Windows has no such call; the rename writes through instead. */
bool coir_system_sync_folder(const char *folder)
{
    (void)folder;
    return true;
}

coir_lock_result coir_system_lock(const char *path, intptr_t *lock)
{
    HANDLE file = open_exclusive(path, OPEN_ALWAYS);
    if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION) {
        return COIR_LOCK_BUSY;
    }
    *lock = (intptr_t)file;
    return checked(file != INVALID_HANDLE_VALUE) ? COIR_LOCK_TAKEN : COIR_LOCK_FAILED;
}

void coir_system_unlock(intptr_t lock)
{
    CloseHandle((HANDLE)lock);
}

int64_t coir_system_process(void)
{
    return GetCurrentProcessId();
}

#endif
