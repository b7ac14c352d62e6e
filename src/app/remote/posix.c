#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "app/remote/posix.h"

#include "app/flags.h"
#include "app/remote/process.h"

#if COIR_HAS_WORKERS && !defined(_WIN32)

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#else
#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#endif

#ifdef __linux__

/* Such a file claims to be empty, which SDL_LoadFile believes. The text ends in a zero. Free it with SDL_free. */
static char *read_process_file(const char *path, size_t *size)
{
    enum {
        STEP = 4096
    };
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char *text = NULL;
    *size = 0;
    for (ssize_t count = 1; file >= 0 && count > 0;) {
        char *grown = SDL_realloc(text, *size + STEP + 1);
        if (!grown) {
            SDL_free(text);
            text = NULL;
            break;
        }
        text = grown;
        count = read(file, text + *size, STEP);
        *size += (size_t)SDL_max(count, 0);
        text[*size] = '\0';
    }
    if (file >= 0) {
        close(file);
    }
    return text;
}

char *coir_posix_read_start(char program[COIR_POSIX_PATH_SIZE], size_t *size)
{
    if (readlink("/proc/self/exe", program, COIR_POSIX_PATH_SIZE - 1) < 0) {
        return NULL;
    }

    /* So it is after a start in place, if the file has been replaced. */
    char *mark = strstr(program, " (deleted)");
    if (mark && mark[strlen(" (deleted)")] == '\0' && access(program, F_OK) != 0) {
        *mark = '\0';
    }
    return read_process_file("/proc/self/cmdline", size);
}

int coir_posix_create_file(bool mapped)
{
    (void)mapped;
    return memfd_create("coir", MFD_CLOEXEC);
}

void coir_posix_die_with(int first)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != first) {
        _exit(1);
    }
}

bool coir_process_is_debugged(void)
{
    size_t size = 0;
    char *status = read_process_file("/proc/self/status", &size);
    const char *line = status ? strstr(status, "TracerPid:") : NULL;
    bool debugged = line && strtol(line + strlen("TracerPid:"), NULL, 10) != 0;
    SDL_free(status);
    return debugged;
}

bool coir_process_is_alone(void)
{
    struct stat threads;
    return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
}

#else

char *coir_posix_read_start(char program[COIR_POSIX_PATH_SIZE], size_t *size)
{
    char path[COIR_POSIX_PATH_SIZE], **arguments = *_NSGetArgv();
    uint32_t room = sizeof path;
    if (_NSGetExecutablePath(path, &room) != 0 || !realpath(path, program)) {
        return NULL;
    }
    for (int i = 0; arguments[i]; i++) {
        *size += strlen(arguments[i]) + 1;
    }
    char *line = SDL_malloc(*size), *end = line;
    for (int i = 0; line && arguments[i]; i++) {
        end = stpcpy(end, arguments[i]) + 1;
    }
    return line;
}

int coir_posix_create_file(bool mapped)
{
    char name[COIR_POSIX_PATH_SIZE];
    const char *folder = getenv("TMPDIR");
    if (mapped) {
        snprintf(name, sizeof name, "/coir-%d", (int)getpid());
    } else {
        snprintf(name, sizeof name, "%s/coir-XXXXXX", folder ? folder : "/tmp");
    }
    int descriptor = mapped ? shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600) : mkstemp(name);
    if (descriptor >= 0) {
        (mapped ? shm_unlink : unlink)(name);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    return descriptor;
}

/* A worker whose game hangs would never see that its channel has closed. */
static int SDLCALL watch_first(void *user)
{
    while (getppid() == *(const int *)user) {
        SDL_Delay(250);
    }
    _exit(1);
}

void coir_posix_die_with(int first)
{
    static int parent;
    parent = first;
    SDL_DetachThread(SDL_CreateThread(watch_first, "coir worker", &parent));
}

bool coir_process_is_debugged(void)
{
    struct kinfo_proc info = {0};
    size_t size = sizeof info;
    int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
    return sysctl(name, 4, &info, &size, NULL, 0) == 0 && (info.kp_proc.p_flag & P_TRACED);
}

bool coir_process_is_alone(void)
{
    return false;
}

#endif

#endif
