#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "app/remote/log.h"

#include "app/flags.h"

#if COIR_HAS_WORKERS

#include "app/output.h"
#include "app/remote/process.h"
#include "base/error.h"
#include "base/hash.h"

#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum {
    MOST_PRINTED = 16 << 10
};

static coir_shared_memory *shared;

static void observe(coir_log_level level, const char *message)
{
    uint8_t *printed = &shared->printed[coir_hash_text(0, message) % COIR_PRINTED_SIZE];
    if (level != COIR_LOG_DEBUG && !*printed) {
        *printed = true;
        coir_output_print_past(message);
    }
}

void coir_muted_log_follow(void)
{
    shared = coir_process_shared();
    coir_log_observer = shared ? observe : NULL;
}

/* The processes share the file's position, which is taken for its end. */
void coir_muted_log_clear(void)
{
    if (coir_process_log() >= 0) {
        lseek(coir_process_log(), 0, SEEK_SET);
    }
}

void coir_muted_log_print(void)
{
    static char text[MOST_PRINTED];
    int log = coir_process_log();
    long end = log >= 0 ? (long)lseek(log, 0, SEEK_CUR) : 0, start = SDL_max(end - MOST_PRINTED, 0);
    if (end > 0 && lseek(log, start, SEEK_SET) == start && read(log, text, (unsigned)(end - start)) == end - start) {
        (void)fwrite(text, 1, (size_t)(end - start), stderr);
    }
    coir_muted_log_clear();
}

#endif
