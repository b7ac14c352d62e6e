#include "buffer.h"

#include "base/memory.h"

#include <SDL3/SDL_stdinc.h>

#include <stdio.h>
#include <string.h>

void coir_buffer_add(coir_buffer *buffer, const void *bytes, size_t size)
{
    buffer->failed = buffer->failed || !COIR_RESERVE(buffer->bytes, buffer->capacity, buffer->size + size + 1);
    if (!buffer->failed) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
        buffer->size += (uint32_t)size;
        buffer->bytes[buffer->size] = '\0';
    }
}

void coir_buffer_add_text(coir_buffer *buffer, const char *text)
{
    coir_buffer_add(buffer, text, strlen(text));
}

static bool is_plain(Uint32 code, const char *special)
{
    return code >= ' ' && code <= '~' && !strchr(special, (int)code);
}

void coir_buffer_add_json(coir_buffer *buffer, const char *text)
{
    while (*text != '\0') {
        unsigned code = SDL_StepUTF8(&text, NULL);
        char piece[32] = {(char)code};
        if (code > 0xFFFF) {
            (void)snprintf(piece, sizeof piece, "\\u%04x\\u%04x", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
        } else if (!is_plain(code, "\"\\")) {
            (void)snprintf(piece, sizeof piece, "\\u%04x", code);
        }
        coir_buffer_add_text(buffer, piece);
    }
}

void coir_buffer_add_html(coir_buffer *buffer, const char *text)
{
    while (*text != '\0') {
        unsigned code = SDL_StepUTF8(&text, NULL);
        char piece[16] = {(char)code};
        if (!is_plain(code, "&<>\"'")) {
            (void)snprintf(piece, sizeof piece, "&#%u;", code);
        }
        coir_buffer_add_text(buffer, piece);
    }
}

void coir_buffer_add_replacing(coir_buffer *buffer, const void *bytes, size_t size, const coir_replacement *replacements)
{
    for (const char *at = bytes, *end = at + size; at < end;) {
        const coir_replacement *found = replacements;
        while (found->word &&
               (strlen(found->word) > (size_t)(end - at) || memcmp(at, found->word, strlen(found->word)) != 0)) {
            found++;
        }
        if (found->word) {
            coir_buffer_add_text(buffer, found->text);
            at += strlen(found->word);
        } else {
            coir_buffer_add(buffer, at++, 1);
        }
    }
}

const char *coir_buffer_text(const coir_buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void coir_buffer_free(coir_buffer *buffer)
{
    coir_free(buffer->bytes);
    *buffer = (coir_buffer){0};
}
