/* Keeps a failure out of the log for a moment, in case a script's error is about to say the same with a file and a line. */
#include "app/program.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

static char held[COIR_MESSAGE_SIZE];

/* With no code, since the thread's last error may be a later one. */
static void log_held(void)
{
    coir_log_divert(NULL, NULL);
    if (held[0] != '\0') {
        coir_report(COIR_LOG_ERROR, COIR_ERROR_NONE, "%s", held);
        held[0] = '\0';
    }
}

static void hold(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    if (SDL_strcmp(message, held) == 0) {
        return;
    }
    log_held();
    if (level == COIR_LOG_ERROR) {
        SDL_strlcpy(held, message, sizeof held);
    } else {
        coir_report(level, COIR_ERROR_NONE, "%s", message);
    }
    coir_log_divert(hold, NULL);
}

void coir_app_hold_errors(bool holds)
{
    COIR_API_CALL;
    if (!coir_program_is_app()) {
        return;
    }
    if (holds) {
        coir_log_divert(hold, NULL);
    } else {
        COIR_CALLBACK(log_held());
    }
}

void coir_app_drop_error(void)
{
    COIR_API_CALL;
    if (coir_program_is_app() && SDL_strcmp(held, coir_error_message()) == 0) {
        held[0] = '\0';
    }
}
