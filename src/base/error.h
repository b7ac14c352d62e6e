/* How the engine reports. A message names the cause, in lower case with no full stop. */
#pragma once

#include "base/call.h"

#include <coir/error.h>

#include <stdbool.h>
#include <stdint.h>

enum {
    COIR_MESSAGE_SIZE = 1024 /* room for a path, and a shader compiler's first errors */
};

/* To MinGW's gcc `printf` means Microsoft's old one, though C11 programs get a standard one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define COIR_PRINTF(text, first) __attribute__((format(gnu_printf, text, first), cold))
#elif defined(__GNUC__)
#define COIR_PRINTF(text, first) __attribute__((format(printf, text, first), cold))
#else
#define COIR_PRINTF(text, first)
#endif

/* Sends a message to the log hook. Unless `code` is COIR_ERROR_NONE, it also becomes the
 * thread's last error, and begins with the name of the public call. An argument may be `coir_error_cause()`, to
 * add context to it. */
COIR_PRINTF(3, 4) void coir_report(coir_log_level level, coir_error code, const char *format, ...);

/* Sends this thread's reports to `fn` in place of the hook, until it is called with null. */
void coir_log_divert(coir_log_fn *fn, void *user);
coir_log_fn coir_log_ignore;

/* Null, or a function that sees each report before the hook does, whichever hook the game has set. */
extern void (*coir_log_observer)(coir_log_level level, const char *message);

/* The last error's message without the name of the call. */
const char *coir_error_cause(void);

/* The failures on this thread so far, to tell whether a call that could not say so has reported one. */
uint32_t coir_error_count(void);

/* Reports and yields false. These are macros so that the compiler and the analyser see the false. */
#define coir_fail(code, ...) coir_false_after((coir_report(COIR_LOG_ERROR, code, __VA_ARGS__), 0))
#define coir_fail_quietly(code, ...) coir_false_after((coir_report(COIR_LOG_DEBUG, code, __VA_ARGS__), 0))
#define coir_warn(...) coir_report(COIR_LOG_WARNING, COIR_ERROR_NONE, __VA_ARGS__)

/* A call, unlike a bare `false`, may be left unused without a warning. */
static inline bool coir_false_after(int report)
{
    (void)report;
    return false;
}
