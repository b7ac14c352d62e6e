#include "base/error.h"

#include "base/lookup.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Thread_local const char *coir_current_call;

static _Thread_local uint32_t failures;
static _Thread_local coir_error last_code;
static _Thread_local char last_message[COIR_MESSAGE_SIZE];
static _Thread_local size_t cause_at; /* in that */

static void log_to_stderr(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;

    /* A mistake in an update would otherwise print sixty times a second. */
    static _Thread_local char previous[COIR_MESSAGE_SIZE];
    if (level != COIR_LOG_DEBUG && strcmp(message, previous) != 0) {
        (void)snprintf(previous, sizeof previous, "%s", message);
        (void)fprintf(stderr, "coir: %s\n", message);
    }
}

static coir_log_fn *hook = log_to_stderr;
static void *hook_user;

void coir_log_set_hook(coir_log_fn *fn, void *user)
{
    hook = fn ? fn : log_to_stderr;
    hook_user = user;
}

static _Thread_local coir_log_fn *diversion;
static _Thread_local void *diversion_user;

void coir_log_divert(coir_log_fn *fn, void *user)
{
    diversion = fn;
    diversion_user = user;
}

void (*coir_log_observer)(coir_log_level level, const char *message);

void coir_log_ignore(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code, (void)message;
}

void coir_report(coir_log_level level, coir_error code, const char *format, ...)
{
    char message[COIR_MESSAGE_SIZE];
    bool named = code != COIR_ERROR_NONE && coir_current_call && coir_current_call[0] != '\0';
    size_t start = named ? (size_t)snprintf(message, sizeof message, "%s: ", coir_current_call) : 0;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + start, sizeof message - start, format, arguments);
    va_end(arguments);

    if (code != COIR_ERROR_NONE) {
        failures++;
        last_code = code;
        cause_at = start;
        memcpy(last_message, message, strlen(message) + 1);
    }
    if (coir_log_observer && !diversion) {
        coir_log_observer(level, message);
    }
    (diversion ? diversion : hook)(diversion ? diversion_user : hook_user, level, code, message);
}

uint32_t coir_error_count(void)
{
    return failures;
}

coir_error coir_error_code(void)
{
    return last_code;
}

const char *coir_error_message(void)
{
    return last_message;
}

const char *coir_error_cause(void)
{
    return last_message + cause_at;
}

void coir_error_clear(void)
{
    coir_lookup_forget();
    cause_at = 0;
    last_code = COIR_ERROR_NONE;
    last_message[0] = '\0';
}
