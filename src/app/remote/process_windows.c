#include "app/remote/process.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define WORKER_VARIABLE L"COIR_WORKER"

enum {
    PATH_SIZE = 2048,
    PIPE_SIZE = 1 << 16,
};

static struct {
    wchar_t program[PATH_SIZE], folder[PATH_SIZE];
    char program_utf8[3 * PATH_SIZE];
    HANDLE job, shared_file, log_file;
    coir_shared_memory *shared;
    int log;

    wchar_t aside[PATH_SIZE]; /* the folder for the files of programs that are running; empty unless they are released */
    int aside_count;
} own = {.log = -1};

static SECURITY_ATTRIBUTES inherited = {sizeof(SECURITY_ATTRIBUTES), NULL, TRUE};

static HANDLE handle_of(intptr_t number)
{
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr) */
}

static bool fail_with_last_error(void)
{
    return SDL_SetError("Windows gives the error %lu", GetLastError());
}

/* ---- In any process ---- */

static intptr_t take_handle(wchar_t **text)
{
    intptr_t number = (intptr_t)wcstoul(*text, text, 10);
    SetHandleInformation(handle_of(number), HANDLE_FLAG_INHERIT, 0);
    return number;
}

bool coir_process_begin(coir_process *parent)
{
    wchar_t setting[128], *text = setting;
    DWORD length = GetEnvironmentVariableW(WORKER_VARIABLE, setting, SDL_arraysize(setting));
    if (length == 0 || length >= SDL_arraysize(setting)) {
        GetModuleFileNameW(NULL, own.program, PATH_SIZE - 1);
        GetCurrentDirectoryW(PATH_SIZE, own.folder);
        WideCharToMultiByte(CP_UTF8, 0, own.program, -1, own.program_utf8, sizeof own.program_utf8, NULL, NULL);
        return false;
    }
    SetEnvironmentVariableW(WORKER_VARIABLE, NULL);
    parent->from = take_handle(&text);
    parent->to = take_handle(&text);
    own.shared_file = handle_of(take_handle(&text));
    own.log_file = handle_of(take_handle(&text));

    /* The first process ends the game properly, and tells of a crash in its window. */
    SetConsoleCtrlHandler(NULL, TRUE);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    return true;
}

const char *coir_process_program(void)
{
    return own.program_utf8;
}

coir_shared_memory *coir_process_shared(void)
{
    if (!own.shared_file) {
        own.shared_file = CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0, sizeof *own.shared, NULL);
    }
    if (!own.shared && own.shared_file) {
        own.shared = MapViewOfFile(own.shared_file, FILE_MAP_WRITE, 0, 0, 0);
    }
    return own.shared || fail_with_last_error() ? own.shared : NULL;
}

int coir_process_log(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!own.log_file && GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"coi", 0, path)) {
        own.log_file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                                   FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    }
    if (own.log < 0 && own.log_file && own.log_file != INVALID_HANDLE_VALUE) {
        own.log = _open_osfhandle((intptr_t)own.log_file, _O_RDWR | _O_BINARY);
    }
    return own.log;
}

bool coir_process_write(const coir_process *process, const void *bytes, size_t size)
{
    for (DWORD count = 0; size > 0; size -= count, bytes = (const char *)bytes + count) {
        if (!WriteFile(handle_of(process->to), bytes, (DWORD)size, &count, NULL)) {
            return false;
        }
    }
    return true;
}

bool coir_process_read(const coir_process *process, void *bytes, size_t size)
{
    for (DWORD count = 0; size > 0; size -= count, bytes = (char *)bytes + count) {
        if (!ReadFile(handle_of(process->from), bytes, (DWORD)size, &count, NULL)) {
            return false;
        }
    }
    return true;
}

/* Nothing can wait for a pipe that has no name. */
bool coir_process_wait(const coir_process *process, double seconds)
{
    for (Uint64 end = SDL_GetTicks() + (Uint64)(seconds * 1000);; SDL_Delay(1)) {
        DWORD size = 0;
        if (!PeekNamedPipe(handle_of(process->from), NULL, 0, NULL, &size, NULL) || size > 0) {
            return true;
        }
        if (SDL_GetTicks() >= end) {
            return false;
        }
    }
}

/* ---- Releasing the program's file. One that runs cannot be written or deleted, but it can be moved. ---- */

static void name_aside(wchar_t path[PATH_SIZE], int number)
{
    SDL_swprintf(path, PATH_SIZE, L"%ls\\%d", own.aside, number);
}

/* The copy has the time of the original, so a build tool sees no change. */
static void move_aside(void)
{
    wchar_t path[PATH_SIZE];
    for (int i = SDL_max(own.aside_count - 16, 1); i < own.aside_count; i++) {
        name_aside(path, i);
        DeleteFileW(path);
    }
    name_aside(path, own.aside_count++);
    if (MoveFileW(own.program, path) && !CopyFileW(path, own.program, TRUE)) {
        MoveFileW(path, own.program);
    }
}

/* Only another program can remove the folder. The shell waits for its input to close, which it does however this one ends. */
static bool start_remover(const wchar_t *folder, const wchar_t *name)
{
    wchar_t shell[MAX_PATH + 16], line[256];
    UINT length = GetSystemDirectoryW(shell, MAX_PATH);
    SDL_wcslcpy(shell + SDL_min(length, MAX_PATH), L"\\cmd.exe", 16);
    SDL_swprintf(line, SDL_arraysize(line),
                 L"cmd /d /q /c set /p ended= & for /l %%i in (1,1,3000) do if exist %ls rmdir /s /q %ls", name, name);
    HANDLE input = NULL, kept = NULL;
    if (!CreatePipe(&input, &kept, NULL, 0)) {
        return false;
    }
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input};
    PROCESS_INFORMATION started;
    bool runs = CreateProcessW(shell, line, NULL, NULL, TRUE, CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP, NULL, folder,
                               &start, &started);
    CloseHandle(input);
    if (runs) {
        CloseHandle(started.hThread);
        CloseHandle(started.hProcess);
    } else {
        CloseHandle(kept);
    }
    return runs;
}

void coir_process_release_program(void)
{
    wchar_t folder[PATH_SIZE], name[64];
    SDL_wcslcpy(folder, own.program, PATH_SIZE);
    wchar_t *last = wcsrchr(folder, L'\\');
    if (!last) {
        return;
    }
    last[1] = L'\0';
    SDL_swprintf(name, SDL_arraysize(name), L"coir-running-%lu", GetCurrentProcessId());
    SDL_swprintf(own.aside, PATH_SIZE, L"%ls%ls", folder, name);
    if (start_remover(folder, name) && (CreateDirectoryW(own.aside, NULL) || GetLastError() == ERROR_ALREADY_EXISTS)) {
        move_aside();
    } else {
        own.aside[0] = L'\0';
    }
}

/* ---- Workers ---- */

/* The system kills what is in the job when this process ends. */
static bool open_job(void)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    own.job = own.job ? own.job : CreateJobObjectW(NULL, NULL);
    return own.job && SetInformationJobObject(own.job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

static HANDLE create_worker(HANDLE from, HANDLE to)
{
    wchar_t setting[128], *line = SDL_wcsdup(GetCommandLineW());
    coir_process_log();
    SDL_swprintf(setting, SDL_arraysize(setting), L"%lu %lu %lu %lu", HandleToULong(from), HandleToULong(to),
                 HandleToULong(own.shared_file), own.log >= 0 ? HandleToULong(own.log_file) : 0);
    SetHandleInformation(from, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(to, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started = {0};

    /* A file that is half written must not bring up a dialog. */
    UINT mode = SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetEnvironmentVariableW(WORKER_VARIABLE, setting);
    if (line && CreateProcessW(own.program, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, own.folder, &start, &started)) {
        AssignProcessToJobObject(own.job, started.hProcess);
        if (own.aside[0] != L'\0') {
            move_aside();
        }
        ResumeThread(started.hThread);
        CloseHandle(started.hThread);
    } else {
        fail_with_last_error();
    }
    SetEnvironmentVariableW(WORKER_VARIABLE, NULL);
    SetErrorMode(mode);
    SDL_free(line);
    return started.hProcess;
}

bool coir_process_spawn(coir_process *process, const coir_process *like)
{
    (void)like;
    HANDLE ends[4] = {0}; /* ours and theirs, for each direction */
    bool ready = coir_process_shared() && open_job() && CreatePipe(&ends[0], &ends[1], NULL, PIPE_SIZE) &&
                 CreatePipe(&ends[3], &ends[2], NULL, PIPE_SIZE);
    HANDLE worker = ready || fail_with_last_error() ? create_worker(ends[3], ends[1]) : NULL;
    for (int i = 0; i < 4; i++) {
        if (ends[i] && (i % 2 == 1 || !worker)) {
            CloseHandle(ends[i]);
        }
    }
    *process = (coir_process){(intptr_t)worker, (intptr_t)ends[0], (intptr_t)ends[2]};
    return worker != NULL;
}

void coir_process_kill(coir_process *process)
{
    TerminateProcess(handle_of(process->id), 1);
    CloseHandle(handle_of(process->from));
    CloseHandle(handle_of(process->to));
    CloseHandle(handle_of(process->id));
}

int coir_process_join(coir_process *process)
{
    DWORD status = 1;
    CloseHandle(handle_of(process->from));
    CloseHandle(handle_of(process->to));
    WaitForSingleObject(handle_of(process->id), INFINITE);
    GetExitCodeProcess(handle_of(process->id), &status);
    CloseHandle(handle_of(process->id));

    /* The code of an exception is no exit status. */
    return status <= 255 ? (int)status : 128 + SIGSEGV;
}

void coir_process_join_all(void)
{
}

/* ---- What Windows does not have ---- */

bool coir_process_is_alone(void)
{
    return false;
}

bool coir_process_offer_channel(const coir_process *original, coir_process *copy)
{
    (void)original, (void)copy;
    return SDL_Unsupported();
}

bool coir_process_fork(coir_process *parent)
{
    (void)parent;
    return false;
}

bool coir_process_is_debugged(void)
{
    return false;
}

bool coir_process_replace(const void *const *parts, const size_t *sizes, int count, bool rebuilt)
{
    (void)parts, (void)sizes, (void)count, (void)rebuilt;
    return SDL_Unsupported();
}

const uint8_t *coir_process_inheritance(size_t *size)
{
    *size = 0;
    return NULL;
}

#endif
