#include "support/log.h"

#include <stdio.h>
#include <string.h>

static char messages[8192];
static coir_log_level kept_level;

static void keep(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    if (level == kept_level) {
        size_t length = strlen(messages);
        snprintf(messages + length, sizeof messages - length, "%s\n", message);
    }
}

static void collect(coir_log_level level)
{
    kept_level = level;
    messages[0] = '\0';
    coir_log_set_hook(keep, NULL);
}

void collect_errors(void)
{
    collect(COIR_LOG_ERROR);
}

void collect_warnings(void)
{
    collect(COIR_LOG_WARNING);
}

const char *take_errors(void)
{
    static char taken[sizeof messages];
    memcpy(taken, messages, sizeof messages);
    messages[0] = '\0';
    return taken;
}

void check_warned(const char *words, const char *file, int line)
{
    if (words ? !strstr(messages, words) : messages[0] != '\0') {
        print_error("the warnings were \"%s\"\n", messages);
        _fail(file, line);
    }
    messages[0] = '\0';
}
