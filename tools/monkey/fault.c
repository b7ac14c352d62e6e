#include "monkey/fault.h"

#include "base/hash.h"

#include <SDL3/SDL_iostream.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void coir_fault_set(coir_fault *fault, coir_fault_kind kind, uint64_t identity, const char *format, ...)
{
    if (fault->kind == COIR_FAULT_NONE) {
        fault->kind = kind;
        fault->identity = identity;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(fault->text, sizeof fault->text, format, arguments);
        va_end(arguments);
    }
}

/* Numbers, such as a handle or an index, differ between runs that have one fault. One after a colon is a line's, and stays. */
static uint64_t hash_message(const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length;) {
        bool is_line = i > 0 && text[i - 1] == ':';
        size_t sign = text[i] == '-' && SDL_isdigit(text[i + 1]);
        if (SDL_isdigit(text[i + sign]) && !is_line) {
            i += sign + strspn(text + i + sign, "0123456789abcdefx.");
        } else {
            size_t run = is_line ? SDL_max(strspn(text + i, "0123456789"), 1) : 1;
            hash = coir_hash_bytes(hash, text + i, run);
            i += run;
        }
    }
    return hash;
}

/* Lines after the first, such as a script's traceback, say only how the game got there. */
void coir_fault_set_error(coir_fault *fault, const char *message)
{
    coir_fault_set(fault, COIR_FAULT_ERROR, hash_message(message, strcspn(message, "\n")), "%s", message);
}

/* The top of the report's first stack. With no symbols, each frame has a place such as (game+0x1a2b). */
static uint64_t hash_stack(const char *report)
{
    uint64_t hash = 0;
    for (int i = 0; i < 3 && (report = strstr(report + 1, "+0x")); i++) {
        hash = coir_hash_bytes(hash, report, strcspn(report, ")\n"));
    }
    return hash;
}

static void find_report(coir_fault *fault)
{
    const char *undefined = strstr(fault->output, ": runtime error: ");
    const char *report = strstr(fault->output, "Sanitizer: ");
    const char *summary = report ? strstr(report, "SUMMARY: ") : NULL;
    if (undefined && (!summary || undefined < report)) {
        while (undefined > fault->output && undefined[-1] != '\n') {
            undefined--;
        }
        size_t length = strcspn(undefined, "\r\n");
        coir_fault_set(fault, COIR_FAULT_CRASH, hash_message(undefined, length), "%.*s", (int)length, undefined);
    } else if (summary) {
        summary += strlen("SUMMARY: ");
        size_t length = strcspn(summary, "\r\n");
        uint64_t identity = hash_message(summary, length) + (strstr(summary, "stack-overflow") ? 0 : hash_stack(report));
        coir_fault_set(fault, COIR_FAULT_CRASH, identity, "%.*s", (int)length, summary);
    }
}

void coir_fault_read_output(coir_fault *fault, const char *path)
{
    SDL_IOStream *file = SDL_IOFromFile(path, "rb");
    Sint64 size = file ? SDL_GetIOSize(file) : 0, room = sizeof fault->output - 1;
    bool placed = size > 0 && SDL_SeekIO(file, SDL_max(size - room, 0), SDL_IO_SEEK_SET) >= 0;
    size_t length = placed ? SDL_ReadIO(file, fault->output, (size_t)room) : 0;
    if (file) {
        SDL_CloseIO(file);
    }
    for (size_t i = 0; i < length; i++) {
        fault->output[i] = (char)(fault->output[i] != '\0' ? fault->output[i] : ' ');
    }
    fault->output[length] = '\0';
    find_report(fault);
}
