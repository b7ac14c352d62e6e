#include "app/console.h"

#ifdef _WIN32

#include <coir/error.h>

#include <SDL3/SDL_messagebox.h>

#include <stdio.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The first ones name the cause, and fill a box. Only those of the thread that shows them are kept. */
static _Thread_local char errors[1024];
static UINT shell_code_page;

static void keep_error(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    if (level == COIR_LOG_ERROR) {
        SDL_utf8strlcpy(errors + SDL_strlen(errors), message, sizeof errors - SDL_strlen(errors));
        SDL_strlcat(errors, "\n", sizeof errors);
    }
}

static bool leads_somewhere(DWORD stream)
{
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

static void restore_code_page(void)
{
    (void)fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

void coir_console_open(void)
{
    bool has_output = leads_somewhere(STD_OUTPUT_HANDLE), has_errors = leads_somewhere(STD_ERROR_HANDLE);
    if (!(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (!has_output) {
            (void)freopen("CONOUT$", "w", stdout);
        }
        has_errors = has_errors || freopen("CONOUT$", "w", stderr);
    }
    if (!has_errors) {
        coir_log_set_hook(keep_error, NULL);
    }

    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        (void)atexit(restore_code_page);
    }
}

void coir_console_show_errors(const char *title)
{
    if (errors[0] != '\0') {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, errors, NULL);
    }
}

#else

void coir_console_open(void)
{
}

void coir_console_show_errors(const char *title)
{
    (void)title;
}

#endif
