#include "codec/audio_loop.h"

#include "base/endian.h"

#include <stdbool.h>

/* ---- WAV ---- */

enum {
    SAMPLER_LOOP_COUNT = 28,
    SAMPLER_LOOPS = 36,

    /* Offsets in one loop. */
    LOOP_TYPE = 4,
    LOOP_FIRST = 8,
    LOOP_LAST = 12,
    LOOP_SIZE = 24,
};

/* The first loop that runs forwards, or else the first of any type. */
coir_loop_points coir_loop_from_sampler(const uint8_t *chunk, size_t size)
{
    coir_loop_points found = {0};
    uint64_t count = size >= SAMPLER_LOOPS ? coir_little_endian(chunk + SAMPLER_LOOP_COUNT, 4) : 0;
    for (size_t i = 0; i < count && i < (size - SAMPLER_LOOPS) / LOOP_SIZE; i++) {
        const uint8_t *loop = chunk + SAMPLER_LOOPS + i * LOOP_SIZE;
        int64_t last = (int64_t)coir_little_endian(loop + LOOP_LAST, 4);
        coir_loop_points points = {(int64_t)coir_little_endian(loop + LOOP_FIRST, 4), last > 0 ? last + 1 : 0};
        if (coir_little_endian(loop + LOOP_TYPE, 4) == 0) {
            return points;
        }
        found = i == 0 ? points : found;
    }
    return found;
}

/* ---- Vorbis comments ---- */

#define MAX_NUMBER INT64_C(1000000000000) /* above the frames of any sound, and safe to multiply by a rate */

typedef struct text {
    const uint8_t *at, *end;
} text;

static bool take_character(text *rest, uint8_t wanted)
{
    bool found = rest->at < rest->end && *rest->at == wanted;
    rest->at += found;
    return found;
}

static bool at_digit(const text *rest)
{
    return rest->at < rest->end && *rest->at >= '0' && *rest->at <= '9';
}

/* Takes the name and its "=". Letter case, spaces, hyphens and underscores do not count. */
static bool take_name(text *comment, const char *name)
{
    text rest = *comment;
    for (; rest.at < rest.end && *rest.at != '='; rest.at++) {
        int letter = *rest.at >= 'a' && *rest.at <= 'z' ? *rest.at - 'a' + 'A' : *rest.at;
        if (letter != ' ' && letter != '-' && letter != '_' && (*name == '\0' || letter != *name++)) {
            return false;
        }
    }
    if (*name != '\0' || !take_character(&rest, '=')) {
        return false;
    }
    *comment = rest;
    return true;
}

static text trim(text value)
{
    while (value.at < value.end && *value.at <= ' ') {
        value.at++;
    }
    while (value.at < value.end && value.end[-1] <= ' ') {
        value.end--;
    }
    return value;
}

/* Negative if there is no number, or it is too large. */
static int64_t take_number(text *rest)
{
    int64_t number = at_digit(rest) ? 0 : -1;
    for (; at_digit(rest) && number < MAX_NUMBER; rest->at++) {
        number = number * 10 + (*rest->at - '0');
    }
    return number < MAX_NUMBER ? number : -1;
}

/* The digits after a decimal point in seconds, as the nearest frame. */
static int64_t take_fraction(text *rest, int rate)
{
    int64_t parts = 0, whole = 1;
    for (; at_digit(rest); rest->at++) {
        if (whole < MAX_NUMBER) {
            parts = parts * 10 + (*rest->at - '0');
            whole *= 10;
        }
    }
    return (parts * rate + whole / 2) / whole;
}

/* A whole number is frames. With a colon or a point it is a time, such as 1:02.5. Negative if it is neither. */
static int64_t read_frames(text value, int rate)
{
    int64_t number = take_number(&value);
    if (value.at == value.end) {
        return number;
    }
    while (number >= 0 && take_character(&value, ':')) {
        int64_t part = take_number(&value);
        number = part >= 0 && number * 60 + part < MAX_NUMBER ? number * 60 + part : -1;
    }
    int64_t fraction = take_character(&value, '.') ? take_fraction(&value, rate) : 0;
    return number >= 0 && value.at == value.end ? number * rate + fraction : -1;
}

void coir_loop_read_comment(coir_loop_comments *loop, const char *bytes, size_t size, int rate)
{
    text comment = {(const uint8_t *)bytes, (const uint8_t *)bytes + size};
    int64_t *point = NULL;
    if (take_name(&comment, "LOOPSTART") || take_name(&comment, "LOOPBEGIN")) {
        point = &loop->start;
    } else if (take_name(&comment, "LOOPLENGTH") || take_name(&comment, "LOOPLEN")) {
        point = &loop->length;
    } else if (take_name(&comment, "LOOPEND")) {
        point = &loop->end;
    }
    text value = trim(comment);
    if (point && value.at < value.end) {
        *point = read_frames(value, rate);
    }
}

/* Tools disagree on whether the end is in the loop, so a length is trusted first. */
coir_loop_points coir_loop_from_comments(coir_loop_comments loop)
{
    if (loop.start < 0 || loop.length < 0 || (loop.length == 0 && loop.end < 0)) {
        return (coir_loop_points){.start = -1};
    }
    return (coir_loop_points){loop.start, loop.length > 0 ? loop.start + loop.length : loop.end};
}
