/* Errors and the log.
 *
 * A call that fails returns false, zero or null, records a code and a message for its thread, and sends
 * both to the log hook. The message begins with the call's name. A call that succeeds does not clear the
 * last error, so check the result first. Coir never exits or aborts. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* The values are stable, and new ones are appended. */
typedef enum coir_error {
    COIR_ERROR_NONE,
    COIR_ERROR_ARGUMENT,    /* a value is out of range, not a number, or null */
    COIR_ERROR_HANDLE,      /* a handle is null, or its object was destroyed */
    COIR_ERROR_STATE,       /* the call is valid, but not now or not on this object */
    COIR_ERROR_MEMORY,      /* the allocator refused */
    COIR_ERROR_LIMIT,       /* a documented limit of size, count or nesting was passed */
    COIR_ERROR_FILE,        /* a file is missing, or cannot be read or written */
    COIR_ERROR_FORMAT,      /* a file or a shader is damaged */
    COIR_ERROR_UNSUPPORTED, /* a valid format, version or feature that this build lacks */
    COIR_ERROR_PLATFORM,    /* the window system or the graphics driver refused */
} coir_error;

typedef enum coir_log_level {
    COIR_LOG_DEBUG,   /* a failure that is often intended, such as cancelling what has already ended */
    COIR_LOG_WARNING, /* Coir used a fallback; the code is COIR_ERROR_NONE */
    COIR_LOG_ERROR,
} coir_log_level;

/* Runs on the thread that failed, in the middle of the failing call, so it must not call back into Coir.
 * `message` is valid only during the call. */
typedef void coir_log_fn(void *user, coir_log_level level, coir_error code, const char *message);

/* The last failure on this thread. The message is empty if there was none, and is valid until the next failure. */
coir_error coir_error_code(void);
const char *coir_error_message(void);
void coir_error_clear(void);

/* Records and logs a failure as Coir's own calls do, for a library that is built on Coir. COIR_ERROR_NONE logs a warning. */
void coir_error_report(coir_error code, const char *message);

/* Replaces the hook for the whole process; call it before other threads use Coir.
 * Null restores the default, which writes warnings and errors to standard error and
 * leaves out a line that repeats the one before. */
void coir_log_set_hook(coir_log_fn *fn, void *user);

#ifdef __cplusplus
}
#endif
