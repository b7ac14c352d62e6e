#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "app/output.h"

#include "app/page.h"

#include <stdio.h>
#include <string.h>

static bool is_muted;

#ifdef __EMSCRIPTEN__

void coir_output_mute(bool muted)
{
    if (muted != is_muted) {
        is_muted = muted;
        (void)fflush(stdout);
        coir_page_mute(muted);
    }
}

#else

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#define NOWHERE "NUL"
#define KEEP(descriptor) dup(descriptor)
#else
#include <unistd.h>
#define NOWHERE "/dev/null"
#define KEEP(descriptor) fcntl(descriptor, F_DUPFD_CLOEXEC, 3)
#endif

static int kept[2] = {-1, -1}; /* the real output and errors, while they are muted */
static int diversion = -1;

/* A Windows program with no console has no descriptor for them. */
static void mute(FILE *stream, int *real, int sink)
{
    int nowhere = sink < 0 ? open(NOWHERE, O_WRONLY) : -1;
    *real = fileno(stream) >= 0 && (sink >= 0 || nowhere >= 0) ? KEEP(fileno(stream)) : -1;
    if (*real >= 0) {
        dup2(sink >= 0 ? sink : nowhere, fileno(stream));
    }
    if (nowhere >= 0) {
        close(nowhere);
    }
}

static void unmute(FILE *stream, int *real)
{
    if (*real >= 0) {
        dup2(*real, fileno(stream));
        close(*real);
        *real = -1;
    }
}

void coir_output_mute(bool muted)
{
    if (muted == is_muted) {
        return;
    }
    is_muted = muted;
    (void)fflush(stdout);
    (void)fflush(stderr);
    if (muted) {
        mute(stdout, &kept[0], -1);
        mute(stderr, &kept[1], diversion);
    } else {
        unmute(stdout, &kept[0]);
        unmute(stderr, &kept[1]);
    }
}

void coir_output_divert_errors(int descriptor)
{
    diversion = descriptor;
}

void coir_output_print_past(const char *message)
{
    const char *const parts[] = {"coir: ", message, "\n"};
    bool writes = kept[1] >= 0;
    for (size_t i = 0; writes && i < sizeof parts / sizeof *parts; i++) {
        writes = write(kept[1], parts[i], (unsigned)strlen(parts[i])) >= 0;
    }
}

#endif
