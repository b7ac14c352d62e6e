#include "io/unicode.h"

#include "base/memory.h"

#include <SDL3/SDL_stdinc.h>

size_t coir_utf8_span(const char *text, size_t size)
{
    size_t done = 0;
    while (done < size && text[done] != '\0') {
        const char *at = text + done;
        size_t left = size - done;
        if ((uint8_t)*at < 0x80) {
            done++;
        } else if (SDL_StepUTF8(&at, &left) != SDL_INVALID_UNICODE_CODEPOINT || at == text + done + 3) {
            done = (size_t)(at - text); /* a real U+FFFD has three bytes, and SDL passes a wrong byte alone */
        } else {
            break;
        }
    }
    return done;
}

static uint32_t unit_at(const uint8_t *units, size_t index, bool big_endian)
{
    return (uint32_t)units[2 * index + !big_endian] << 8 | units[2 * index + big_endian];
}

size_t coir_utf16_decode(char *out, const uint8_t *units, size_t count, bool big_endian)
{
    char *end = out;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = unit_at(units, i, big_endian), next = i + 1 < count ? unit_at(units, i + 1, big_endian) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        }
        end = SDL_UCS4ToUTF8(code, end);
    }
    return (size_t)(end - out);
}

uint8_t *coir_utf16_convert(const uint8_t *bytes, size_t *size)
{
    size_t count = *size / 2 - 1;
    char *text = coir_realloc(NULL, 3 * count);
    if (text) {
        *size = coir_utf16_decode(text, bytes + 2, count, bytes[0] == 0xFE);
    }
    return (uint8_t *)text;
}

const uint8_t *coir_utf8_peek(const uint8_t *bytes, size_t *size, uint8_t buffer[COIR_PEEK_SIZE])
{
    if (!coir_utf16_marked(bytes, *size)) {
        return bytes;
    }
    *size = coir_utf16_decode((char *)buffer, bytes + 2, SDL_min(*size / 2 - 1, COIR_PEEK_SIZE / 3), bytes[0] == 0xFE);
    return buffer;
}
