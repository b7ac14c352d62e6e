#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "replay/monkey/process.h"

#ifndef __EMSCRIPTEN__

#include "base/hash.h"
#include "base/spin.h"
#include "store/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __linux__
#include <link.h>
#include <sys/prctl.h>
#endif

#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>
#define HAS_BACKTRACE
#endif

enum {
    CRASH_DEPTH = 7 /* of the stack: the handler, `abort` and what that calls, and then the game */
};

static int requests = -1, answers = -1;

/* ---- Messages ---- */

static bool transfer(bool reading, uint8_t *into, const uint8_t *from, size_t size)
{
    for (size_t done = 0; done < size;) {
        unsigned left = (unsigned)(size - done);
        long count = reading ? (long)read(requests, into + done, left) : (long)write(answers, from + done, left);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void coir_monkey_send(coir_monkey_kind kind, const void *content, size_t size)
{
    /* One write where it fits, so that the monkey wakes once. */
    struct {
        coir_monkey_header header;
        uint8_t content[2048];
    } message;
    size_t first = size < sizeof message.content ? size : sizeof message.content;
    message.header = (coir_monkey_header){(uint32_t)kind, (uint32_t)size};
    memcpy(message.content, size > 0 ? content : "", first);

    /* The monkey may read this before it is unlocked. With large bytes beside it, it is not taken for one of the game's numbers. */
    static struct {
        _Alignas(4) atomic_flag flag;
        uint8_t beside[3];
    } lock = {ATOMIC_FLAG_INIT, {255, 255, 255}};
    coir_spin_lock(&lock.flag);
    if (transfer(false, NULL, (const uint8_t *)&message, sizeof message.header + first) && first < size) {
        transfer(false, NULL, (const uint8_t *)content + first, size - first);
    }
    coir_spin_unlock(&lock.flag);
}

bool coir_monkey_receive(coir_monkey_header *header, uint8_t content[COIR_MONKEY_MAX_MESSAGE])
{
    return transfer(true, (uint8_t *)header, NULL, sizeof *header) && header->size <= COIR_MONKEY_MAX_MESSAGE &&
           transfer(true, content, NULL, header->size);
}

/* A library's address changes from run to run, but only by whole pages. This takes no lock, since a signal calls it. */
static void send_crash(void *const *stack, int depth)
{
    struct {
        coir_monkey_header header;
        uint64_t place;
    } message = {{COIR_MONKEY_CRASHED, sizeof message.place}, 0};
    for (int i = 0; i < depth; i++) {
        message.place = coir_hash_add(message.place, (uintptr_t)stack[i] % 4096);
    }
    transfer(false, NULL, (const uint8_t *)&message, sizeof message);
}

#ifdef _WIN32

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    if (answers >= 0) {
        send_crash(&exception->ExceptionRecord->ExceptionAddress, 1);
    }
    TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* Its own status would be 3, which a replay that diverged also has. */
static void on_abort(int number)
{
    (void)number;
    void *stack[CRASH_DEPTH];
    if (answers >= 0) {
        send_crash(stack, CaptureStackBackTrace(0, CRASH_DEPTH, stack, NULL));
    }
    TerminateProcess(GetCurrentProcess(), 0x40000015); /* STATUS_FATAL_APP_EXIT */
}

static void prepare_process(void)
{
    SetEnvironmentVariableA(COIR_MONKEY_VARIABLE, NULL);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    SetUnhandledExceptionFilter(on_exception);
    (void)signal(SIGABRT, on_abort);
}

static int take_stream(int stream)
{
    int own = _dup(stream), nothing = _open("NUL", _O_RDWR);
    if (own >= 0 && nothing >= 0) {
        _setmode(own, _O_BINARY);
        _dup2(nothing, stream);
        _close(nothing);
    }
    return own;
}

void coir_monkey_describe_process(coir_monkey_ready *ready, bool may_fork)
{
    (void)may_fork;
    ready->process = coir_system_process();
    const uint8_t *program = (const uint8_t *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *headers = (const void *)(program + ((const IMAGE_DOS_HEADER *)(const void *)program)->e_lfanew);
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers);
    for (int i = 0; i < headers->FileHeader.NumberOfSections; i++, section++) {
        uint64_t at = (uintptr_t)program + section->VirtualAddress;
        if (section->Characteristics & IMAGE_SCN_MEM_WRITE) {
            ready->data = ready->data ? ready->data : at;
            ready->data_size = at + section->Misc.VirtualSize - ready->data;
        }
        if (section->Characteristics & IMAGE_SCN_CNT_UNINITIALIZED_DATA) {
            ready->zeroed = at;
        }
    }
}

bool coir_monkey_fork(void)
{
    return false;
}

#else

/* The handler is reset by now, so the signal that this raises ends the process. */
static void on_crash(int number)
{
#ifdef HAS_BACKTRACE
    void *stack[CRASH_DEPTH];
    send_crash(stack, backtrace(stack, CRASH_DEPTH));
#else
    send_crash(NULL, 0);
#endif
    (void)raise(number);
}

/* A signal that a sanitizer handles is left to it. */
static void catch_crashes(void)
{
#ifdef HAS_BACKTRACE
    void *first[1];
    backtrace(first, 1); /* the first call loads a library, which a handler must not */
#endif
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = on_crash;
            action.sa_flags = (int)SA_RESETHAND;
            sigaction(numbers[i], &action, NULL);
        }
    }
}

/* A game that hangs would not notice that the monkey was killed. */
static void end_with_parent(void)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

static void prepare_process(void)
{
    unsetenv(COIR_MONKEY_VARIABLE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    end_with_parent();
}

static int take_stream(int stream)
{
    int own = fcntl(stream, F_DUPFD_CLOEXEC, 3), nothing = open("/dev/null", O_RDWR);
    if (nothing >= 0) {
        dup2(nothing, stream);
        close(nothing);
    }
    return own;
}

#ifdef __linux__

/* The first object is the program, and its last writable segment has the variables. */
static int find_variables(struct dl_phdr_info *object, size_t size, void *user)
{
    (void)size;
    coir_monkey_ready *ready = user;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            ready->data = object->dlpi_addr + segment->p_vaddr;
            ready->data_size = segment->p_memsz;
            ready->zeroed = ready->data + segment->p_filesz;
        }
    }
    return 1;
}

#endif

void coir_monkey_describe_process(coir_monkey_ready *ready, bool may_fork)
{
    ready->process = coir_system_process();
#ifdef __linux__
    dl_iterate_phdr(find_variables, ready);

    /* A copy would have only this thread. */
    int threads = 0;
    SDL_free(may_fork ? (void *)SDL_GlobDirectory("/proc/self/task", "*", 0, &threads) : NULL);
    ready->can_fork = threads == 1;
#else
    (void)may_fork;
#endif
}

bool coir_monkey_fork(void)
{
    pid_t copy = fork();
    if (copy == 0) {
        end_with_parent();
        return true;
    }
    int status = 0;
    while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) {
    }
    int32_t ending = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    coir_monkey_send(COIR_MONKEY_EXITED, &ending, sizeof ending);
    return false;
}

#endif

bool coir_monkey_connect(bool played)
{
    prepare_process();
    if (!played) {
        return false;
    }
    requests = take_stream(0);
    answers = take_stream(1);
#ifndef _WIN32
    catch_crashes();
#endif
    uint8_t greeting[] = COIR_MONKEY_GREETING;
    greeting[sizeof greeting - 1] = COIR_MONKEY_VERSION;
    return transfer(false, NULL, greeting, sizeof greeting);
}

#endif
