#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "monkey/system.h"

#include <SDL3/SDL_timer.h>

#include <signal.h>
#include <stdatomic.h>

static atomic_bool interrupted;

static void interrupt(int number)
{
    (void)signal(number, interrupt);
    interrupted = true;
}

bool coir_monkey_interrupted(void)
{
    return interrupted;
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#define PSAPI_VERSION 2
#include <windows.h>

#include <psapi.h>

void coir_monkey_guard(void)
{
    (void)signal(SIGINT, interrupt);
    (void)signal(SIGBREAK, interrupt);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
        AssignProcessToJobObject(job, GetCurrentProcess());
    }
}

static HANDLE handle_of(SDL_IOStream *pipe)
{
    return SDL_GetPointerProperty(SDL_GetIOProperties(pipe), SDL_PROP_IOSTREAM_WINDOWS_HANDLE_POINTER, NULL);
}

void coir_pipe_make_blocking(SDL_IOStream *pipe)
{
    SetNamedPipeHandleState(handle_of(pipe), &(DWORD){PIPE_WAIT}, NULL, NULL);
}

/* Such a pipe cannot be waited for with a limit. Most answers come at once, so it sleeps only when one is late. */
long coir_pipe_read(SDL_IOStream *pipe, uint8_t *bytes, size_t room, int milliseconds)
{
    HANDLE handle = handle_of(pipe);
    Uint64 began = SDL_GetTicks();
    DWORD count = 0;
    while (PeekNamedPipe(handle, NULL, 0, NULL, &count, NULL)) {
        if (count > 0) {
            return ReadFile(handle, bytes, (DWORD)SDL_min(room, count), &count, NULL) ? (long)count : -1;
        }
        Uint64 waited = SDL_GetTicks() - began;
        if (waited >= (Uint64)milliseconds) {
            return 0;
        }
        Sleep(waited > 2);
    }
    return -1;
}

static double seconds_of(FILETIME time)
{
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

coir_usage coir_usage_of(int64_t process)
{
    coir_usage usage = {0};
    HANDLE handle = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, (DWORD)process);
    FILETIME created, exited, kernel, user;
    PROCESS_MEMORY_COUNTERS memory;
    if (handle && GetProcessTimes(handle, &created, &exited, &kernel, &user)) {
        usage.cpu_seconds = seconds_of(kernel) + seconds_of(user);
    }
    if (handle && GetProcessMemoryInfo(handle, &memory, sizeof memory)) {
        usage.memory = memory.PagefileUsage;
    }
    if (handle) {
        CloseHandle(handle);
    }
    return usage;
}

bool coir_peek(int64_t process, uint64_t address, uint8_t *bytes, size_t size)
{
    HANDLE handle = OpenProcess(PROCESS_VM_READ, FALSE, (DWORD)process);
    bool copied = handle && ReadProcessMemory(handle, (const void *)(uintptr_t)address, bytes, size, NULL);
    if (handle) {
        CloseHandle(handle);
    }
    return copied;
}

void coir_kill(int64_t process)
{
    HANDLE handle = OpenProcess(PROCESS_TERMINATE, FALSE, (DWORD)process);
    if (handle) {
        TerminateProcess(handle, 1);
        CloseHandle(handle);
    }
}

#else

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>
#endif

/* A game asks for its own end when its parent dies; see replay/monkey/process.c. */
void coir_monkey_guard(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (signal(numbers[i], interrupt) == SIG_IGN) {
            (void)signal(numbers[i], SIG_IGN);
        }
    }
    (void)signal(SIGPIPE, SIG_IGN);
}

static int descriptor_of(SDL_IOStream *pipe)
{
    return (int)SDL_GetNumberProperty(SDL_GetIOProperties(pipe), SDL_PROP_IOSTREAM_FILE_DESCRIPTOR_NUMBER, -1);
}

void coir_pipe_make_blocking(SDL_IOStream *pipe)
{
    fcntl(descriptor_of(pipe), F_SETFL, 0);
}

long coir_pipe_read(SDL_IOStream *pipe, uint8_t *bytes, size_t room, int milliseconds)
{
    struct pollfd watched = {.fd = descriptor_of(pipe), .events = POLLIN};
    if (poll(&watched, 1, milliseconds) <= 0) {
        return 0;
    }
    long count = (long)read(watched.fd, bytes, room);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
        return 0;
    }
    return count > 0 ? count : -1;
}

void coir_kill(int64_t process)
{
    if (process > 0) {
        kill((pid_t)process, SIGKILL);
    }
}

#ifdef __APPLE__

coir_usage coir_usage_of(int64_t process)
{
    struct proc_taskinfo task;
    mach_timebase_info_data_t unit;
    if (proc_pidinfo((int)process, PROC_PIDTASKINFO, 0, &task, sizeof task) <= 0 || mach_timebase_info(&unit) != 0) {
        return (coir_usage){0};
    }
    double time = (double)(task.pti_total_user + task.pti_total_system) * unit.numer / unit.denom;
    return (coir_usage){time / 1e9, task.pti_resident_size, task.pti_numrunning > 0};
}

#else

static void read_about(int64_t process, const char *name, char *text, size_t room)
{
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/%d/%s", (int)process, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file >= 0 ? read(file, text, room - 1) : 0;
    text[size > 0 ? size : 0] = '\0';
    if (file >= 0) {
        close(file);
    }
}

coir_usage coir_usage_of(int64_t process)
{
    coir_usage usage = {0};
    clockid_t clock = 0;
    struct timespec time;
    if (clock_getcpuclockid((pid_t)process, &clock) == 0 && clock_gettime(clock, &time) == 0) {
        usage.cpu_seconds = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    }

    char text[4096];
    read_about(process, "status", text, sizeof text);
    const char *state = strstr(text, "\nState:\t"), *memory = strstr(text, "\nRssAnon:");
    usage.runnable = state && state[strlen("\nState:\t")] != 'S';
    usage.memory = memory ? strtoull(memory + strlen("\nRssAnon:"), NULL, 10) * 1024 : 0;
    return usage;
}

#endif

bool coir_peek(int64_t process, uint64_t address, uint8_t *bytes, size_t size)
{
#ifdef __linux__
    struct iovec here = {.iov_len = size}, there = {.iov_len = size};
    here.iov_base = bytes;
    memcpy((void *)&there.iov_base, &(uintptr_t){(uintptr_t)address}, sizeof there.iov_base);
    return process_vm_readv((pid_t)process, &here, 1, &there, 1, 0) == (ssize_t)size;
#else
    (void)process, (void)address, (void)bytes, (void)size;
    return false;
#endif
}

#endif
