#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "app/remote/recovery.h"

#if COIR_HAS_WORKERS && !defined(_WIN32)

#include "app/output.h"
#include "app/remote/shown.h"
#include "base/memory.h"
#include "director/director.h"
#include "replay/record.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
/* A sanitizer reports a crash itself, and then ends the process with no signal. */
void set_death_callback(void (*callback)(void)) __asm__("__sanitizer_set_death_callback") __attribute__((weak));
#endif

enum {
    STACK_SIZE = 1 << 17 /* for the handler, since the game's own stack may have overflowed */
};

static struct {
    coir_game *game;
    pid_t process; /* 0 if there is no recovery. A child that the game forks has none either */
    sigset_t blocked;
    coir_restart restart;
    uint32_t tape_size;
    atomic_bool marked;
    bool stops_at_exit;
} recovery;

/* ---- In the process that crashes. Its heap may be damaged or locked, so this allocates nothing. ---- */

static void recover(int status)
{
    const coir_game *game = recovery.game;
    if (getpid() != recovery.process || !atomic_exchange(&recovery.marked, false) || game->director->destroyed ||
        !game->director->hook) {
        return;
    }
    coir_playback source = {{coir_record_tape(game->director)->bytes, recovery.tape_size}, game->source.saves, true, false};
    recovery.restart.crash_status = status;
    pthread_sigmask(SIG_SETMASK, &recovery.blocked, NULL);
    coir_restart_replace(recovery.restart, &source);
}

static void on_crash(int number)
{
    (void)signal(number, SIG_DFL);
    recover(128 + number);
    (void)raise(number);
}

#ifdef __linux__
static void on_sanitizer_report(void)
{
    recover(COIR_STATUS_FAILURE);
}
#endif

void coir_recovery_open(coir_game *game)
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    static void *memory;
    recovery.game = game;

    /* A replay is in its file, a debugger must see the crash, and with --frames nobody would read the message. */
    if (game->flags.replay || game->flags.frames >= 0 || coir_process_is_debugged()) {
        return;
    }
    recovery.process = getpid();
    pthread_sigmask(SIG_SETMASK, NULL, &recovery.blocked);
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE) && (memory = SDL_malloc(STACK_SIZE))) {
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = STACK_SIZE}, NULL);
    }
    for (size_t i = 0; i < SDL_arraysize(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            sigaction(numbers[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, NULL);
        }
    }
#ifdef __linux__
    if (set_death_callback) {
        set_death_callback(on_sanitizer_report);
    }
#endif
}

void coir_recovery_mark(void)
{
    const coir_game *game = recovery.game;
    const coir_director *director = game->director;
    coir_recovery_stop();
    if (coir_remote_active() || !game->live || director->destroyed || !director->hook || coir_record_tape(director)->full) {
        return;
    }
    recovery.stops_at_exit = recovery.stops_at_exit || atexit(coir_recovery_stop) == 0;
    recovery.tape_size = coir_record_tape(director)->size;
    recovery.restart.crash_frame = director->frame_count;
    recovery.restart.window = coir_restart_window(game);
    atomic_store(&recovery.marked, true);
}

void coir_recovery_stop(void)
{
    atomic_store(&recovery.marked, false);
}

/* ---- In the new start ---- */

/* The game that crashed is shown as a worker that has died. */
bool coir_recovery_show(const coir_restart *restart)
{
    coir_game *game = recovery.game;
    coir_output_mute(false);
    coir_worker_link *link = coir_alloc(sizeof *link);
    if (!link) {
        return false;
    }
    *link = (coir_worker_link){.dead = true,
                               .exit_status = restart->crash_status,
                               .answer.state = {.frame = restart->crash_frame, .live = true, .started = true}};
    if (!coir_bytes_add(&link->tape, game->source.recording.bytes, game->source.recording.size)) {
        coir_link_drop(&link);
        return false;
    }
    if (!coir_shown_replace(&link)) {
        return false;
    }
    coir_loop_start(&game->loop);
    return true;
}

#endif
