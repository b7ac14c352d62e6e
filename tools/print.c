#include "print.h"

#include <SDL3/SDL_stdinc.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* False for what would move a terminal's cursor or end a script's line, and for what is not UTF-8. */
static bool is_printable(uint32_t code)
{
    bool control = code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
    return !control && code != SDL_INVALID_UNICODE_CODEPOINT && code <= 0x10ffff;
}

static void print_line(FILE *stream, const char *text, const char *backslash)
{
    while (*text != '\0') {
        const char *start = text;
        uint32_t code = SDL_StepUTF8(&text, NULL);
        for (const char *byte = start; byte < text; byte++) {
            if (code == '\\') {
                fputs(backslash, stream);
            } else if (is_printable(code)) {
                fputc(*byte, stream);
            } else {
                fprintf(stream, "\\x%02x", (unsigned)(uint8_t)*byte);
            }
        }
    }
    fputc('\n', stream);
}

void coir_print_fact(const char *key, const char *text)
{
    printf("%s=", key);
    print_line(stdout, text, "\\\\");
}

void coir_print_line(const char *lead, const char *text)
{
    fputs(lead, stdout);
    print_line(stdout, text, "\\");
}

void coir_print_message(const char *message)
{
    /* A message is for a person, who would not want a Windows path with its backslashes doubled. */
    fputs("coir: ", stderr);
    print_line(stderr, message, "\\");
}
