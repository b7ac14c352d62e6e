#include "app/program.h"

#include "app/run.h"
#include "debug/notice.h"
#include "director/director.h"

#include <SDL3/SDL_stdinc.h>

static struct {
    coir_program_file_fn *listener;
    char failure[8 << 10];
} program;

void (*coir_program_draw_failure)(coir_director *director, const char *text, const char *advice, int bottom);

void coir_program_listen(coir_program_file_fn *listener)
{
    program.listener = listener;
}

bool coir_program_is_app(void)
{
    return program.listener;
}

const char *coir_program_failure(void)
{
    return program.failure;
}

bool coir_app_watch_file(const char *path)
{
    COIR_API_CALL;
    return coir_check_given("the path", path) && (!program.listener || program.listener(path));
}

/* The fault is the game's, so the message names no call. One that is too long for the log goes there in parts. */
static void report(const char *message)
{
    do {
        int length = (int)SDL_strnlen(message, COIR_MESSAGE_SIZE - 1), part = length;
        for (int i = 1; message[length] != '\0' && i < length; i++) {
            part = message[i] == '\n' ? i : part;
        }
        coir_fail(COIR_ERROR_STATE, "%.*s", part, message);
        message += part + (message[part] == '\n');
    } while (message[0] != '\0');
}

bool coir_app_fail(coir_director *director, const char *message)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_given("the message", message)) {
        return false;
    }

    /* Only an app listens. A host may have directors on many threads. */
    if (program.listener && program.failure[0] == '\0') {
        coir_program_draw_failure = coir_notice_draw_failure;
        SDL_utf8strlcpy(program.failure, message[0] != '\0' ? message : "the game has failed", sizeof program.failure);
    }
    coir_director_quit(director, COIR_STATUS_FAILURE);
    COIR_CALLBACK(report(message));
    return true;
}
