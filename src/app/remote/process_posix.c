#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "app/remote/process.h"

#include "app/flags.h"
#include "app/remote/posix.h"

#if COIR_HAS_WORKERS && !defined(_WIN32)

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#else
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

#define WORKER_VARIABLE "COIR_WORKER"
#define RESTART_VARIABLE "COIR_RESTART"

enum {
    MOST_DYING = 64,
    MOST_VARIABLES = 8192,
};

static struct {
    char program[COIR_POSIX_PATH_SIZE], folder[COIR_POSIX_PATH_SIZE];
    char *line;       /* the arguments, each with its zero */
    char **arguments; /* into that */
    pid_t first;      /* the process with the window */
    int shared_file, log;
    coir_shared_memory *shared;
    pid_t dying[MOST_DYING];
    int dying_count;
} own = {.shared_file = -1, .log = -1};

static bool fail_with_errno(void)
{
    return SDL_SetError("%s", strerror(errno));
}

static int close_on_exec(int descriptor)
{
    if (descriptor >= 0) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    return descriptor;
}

/* ---- In any process ---- */

static void note_start(void)
{
    size_t size = 0, count = 0;
    own.line = coir_posix_read_start(own.program, &size);
    own.arguments = own.line ? (char **)SDL_calloc(size + 1, sizeof *own.arguments) : NULL;
    for (size_t at = 0; own.arguments && at < size; at += strlen(own.line + at) + 1) {
        own.arguments[count++] = own.line + at;
    }
    if (!getcwd(own.folder, sizeof own.folder)) {
        own.folder[0] = '\0';
    }
    own.first = getpid();
}

static int take_number(const char **text)
{
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    *text = end + (*end == ' ');
    return (int)number;
}

/* A closed pipe raises this too. */
static void pass_on_signal(int number)
{
    kill(own.first, number);
}

bool coir_process_begin(coir_process *parent)
{
    const char *text = getenv(WORKER_VARIABLE);
    if (!text) {
        note_start();
        return false;
    }
    own.first = take_number(&text);
    int channel = close_on_exec(take_number(&text));
    own.shared_file = close_on_exec(take_number(&text));
    own.log = close_on_exec(take_number(&text));
    *parent = (coir_process){own.first, channel, channel};
    coir_posix_die_with(own.first);
    if (text[0] != '\0' && chdir(text) != 0) {
        perror(text);
    }
    unsetenv(WORKER_VARIABLE);

    /* These come to the whole group, and the first process then ends the game properly. */
    (void)signal(SIGINT, SIG_IGN);
    (void)signal(SIGHUP, SIG_IGN);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = pass_on_signal, .sa_flags = SA_RESTART}, NULL);
    return true;
}

const char *coir_process_program(void)
{
    return own.program;
}

coir_shared_memory *coir_process_shared(void)
{
    if (own.shared_file < 0) {
        own.shared_file = coir_posix_create_file(true);
        if (own.shared_file >= 0 && ftruncate(own.shared_file, sizeof *own.shared) != 0) {
            close(own.shared_file);
            own.shared_file = -1;
        }
    }
    if (!own.shared && own.shared_file >= 0) {
        void *mapped = mmap(NULL, sizeof *own.shared, PROT_READ | PROT_WRITE, MAP_SHARED, own.shared_file, 0);
        own.shared = mapped != MAP_FAILED ? mapped : NULL;
    }
    return own.shared || fail_with_errno() ? own.shared : NULL;
}

int coir_process_log(void)
{
    own.log = own.log >= 0 ? own.log : coir_posix_create_file(false);
    return own.log;
}

bool coir_process_write(const coir_process *process, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send((int)process->to, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)SDL_max(count, 0);
    }
    return true;
}

bool coir_process_read(const coir_process *process, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read((int)process->from, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += (size_t)SDL_max(count, 0);
    }
    return true;
}

bool coir_process_wait(const coir_process *process, double seconds)
{
    return poll(&(struct pollfd){.fd = (int)process->from, .events = POLLIN}, 1, (int)(seconds * 1000)) > 0;
}

/* ---- In the process with the window ---- */

void coir_process_release_program(void)
{
}

/* Linux keeps a program that is running, even if its file has been replaced. */
static const char *program_to_start(const coir_process *like)
{
    static char running[64];
    struct stat old, now;
    (void)snprintf(running, sizeof running, "/proc/%d/exe", like && like->id > 0 ? (int)like->id : (int)getpid());
    bool replaced = like && stat(running, &old) == 0 && (stat(own.program, &now) != 0 || now.st_ino != old.st_ino);
    return replaced ? running : own.program;
}

static bool open_channel(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return fail_with_errno();
    }
    for (int i = 0; i < 2; i++) {
        close_on_exec(ends[i]);
#ifdef SO_NOSIGPIPE
        setsockopt(ends[i], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    }
    return true;
}

/* Returns the error's number, or 0. */
static int spawn(pid_t *id, int channel, const coir_process *like)
{
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **variables = (char **)SDL_calloc(count + 2, sizeof *variables);
    if (!variables) {
        return ENOMEM;
    }

    /* Copies of descriptors are inherited. */
    int passed[] = {fcntl(channel, F_DUPFD, 3), fcntl(own.shared_file, F_DUPFD, 3), fcntl(coir_process_log(), F_DUPFD, 3)};
    char setting[COIR_POSIX_PATH_SIZE + 128];
    (void)snprintf(setting, sizeof setting, WORKER_VARIABLE "=%d %d %d %d %s", (int)own.first, passed[0], passed[1],
                   passed[2], own.folder);
    memcpy((void *)variables, (const void *)environ, count * sizeof *variables);
    variables[count] = setting;
    int error = posix_spawn(id, program_to_start(like), NULL, NULL, own.arguments, variables);
    for (size_t i = 0; i < SDL_arraysize(passed); i++) {
        if (passed[i] >= 0) {
            close(passed[i]);
        }
    }
    SDL_free((void *)variables);
    return error;
}

bool coir_process_spawn(coir_process *process, const coir_process *like)
{
    int ends[2];
    if (!own.arguments) {
        return SDL_SetError("the system does not say where the program is");
    }
    if (!coir_process_shared() || !open_channel(ends)) {
        return false;
    }
    pid_t id = 0;
    int error = spawn(&id, ends[1], like);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return SDL_SetError("%s", strerror(error));
    }
    *process = (coir_process){id, ends[0], ends[0]};
    return true;
}

static void join_dying(int options)
{
    int kept = 0;
    for (int i = 0; i < own.dying_count; i++) {
        if (waitpid(own.dying[i], NULL, options) == 0) {
            own.dying[kept++] = own.dying[i];
        }
    }
    own.dying_count = kept;
}

void coir_process_kill(coir_process *process)
{
    join_dying(own.dying_count < MOST_DYING ? WNOHANG : 0);
    if (process->id > 0) {
        kill((pid_t)process->id, SIGKILL);
        own.dying[own.dying_count++] = (pid_t)process->id;
    }
    close((int)process->from);
}

int coir_process_join(coir_process *process)
{
    int status = 0;
    pid_t joined = -1;
    close((int)process->from);
    while (process->id > 0 && (joined = waitpid((pid_t)process->id, &status, 0)) < 0 && errno == EINTR) {
    }
    return joined < 0 ? 1 : WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void coir_process_join_all(void)
{
    join_dying(0);
}

/* ---- Forking ---- */

typedef struct channel_message {
    struct msghdr header;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char control[64];
} channel_message;

static struct msghdr *prepare_message(channel_message *message)
{
    *message = (channel_message){.part = {&message->byte, 1}};
    message->header = (struct msghdr){.msg_iov = &message->part,
                                      .msg_iovlen = 1,
                                      .msg_control = message->control,
                                      .msg_controllen = CMSG_SPACE(sizeof(int))};
    return &message->header;
}

bool coir_process_offer_channel(const coir_process *original, coir_process *copy)
{
    int ends[2];
    if (!open_channel(ends)) {
        return false;
    }
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    channel_message message;
    struct cmsghdr *control = CMSG_FIRSTHDR(prepare_message(&message));
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &ends[1], sizeof(int));
    while (sendmsg((int)original->to, &message.header, MSG_NOSIGNAL) < 0 && errno == EINTR) {
    }
    close(ends[1]);
    *copy = (coir_process){0, ends[0], ends[0]};
    return true;
}

/* It forks twice, and the one in the middle ends. So the copy is a child of the first process, like any other worker. */
bool coir_process_fork(coir_process *parent)
{
    channel_message message;
    int channel = -1;
    if (recvmsg((int)parent->from, prepare_message(&message), 0) != 1 || message.header.msg_controllen == 0) {
        return false;
    }
    memcpy(&channel, CMSG_DATA((struct cmsghdr *)(void *)message.control), sizeof channel);
    (void)fflush(NULL);
    pid_t middle = fork();
    if (middle != 0) {
        close(channel);
        while (middle > 0 && waitpid(middle, NULL, 0) < 0 && errno == EINTR) {
        }
        return false;
    }
    middle = getpid();
    if (fork() != 0) {
        _exit(0);
    }
    while (getppid() == middle) {
        usleep(100);
    }
    coir_posix_die_with(own.first);
    close((int)parent->from);
    parent->from = parent->to = close_on_exec(channel);
    return true;
}

/* ---- Starting again in place ---- */

bool coir_process_replace(const void *const *parts, const size_t *sizes, int count, bool rebuilt)
{
    int file = coir_posix_create_file(false);
    bool written = file >= 0 && own.arguments;
    for (int i = 0; written && i < count; i++) {
        written = sizes[i] == 0 || write(file, parts[i], sizes[i]) == (ssize_t)sizes[i];
    }

    /* setenv would allocate. */
    static char *variables[MOST_VARIABLES + 2];
    static char setting[sizeof RESTART_VARIABLE + 16];
    (void)snprintf(setting, sizeof setting, RESTART_VARIABLE "=%d", file);
    size_t copied = 0;
    for (; environ[copied] && copied < MOST_VARIABLES; copied++) {
        variables[copied] = environ[copied];
    }
    variables[copied] = setting;
    variables[copied + 1] = NULL;
    if (written && fcntl(file, F_SETFD, 0) == 0 && chdir(own.folder) == 0) {
        execve(program_to_start(rebuilt ? NULL : &(coir_process){0}), own.arguments, variables);
    }
    fail_with_errno();
    if (file >= 0) {
        close(file);
    }
    return false;
}

const uint8_t *coir_process_inheritance(size_t *size)
{
    const char *text = getenv(RESTART_VARIABLE);
    if (!text) {
        return NULL;
    }
    int file = take_number(&text);
    unsetenv(RESTART_VARIABLE);
    off_t end = lseek(file, 0, SEEK_END);
    *size = (size_t)SDL_max(end, 0);
    void *mapped = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return mapped != MAP_FAILED ? mapped : NULL;
}

#endif
