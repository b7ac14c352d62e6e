/* Sound files: WAV, Ogg Vorbis, MP3 and FLAC, known by their content.
 *
 * `name` only begins the message of a failure, which goes on to the place and the cause:
 * COIR_ERROR_FORMAT, _UNSUPPORTED, _LIMIT or _MEMORY. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_AUDIO_MAX_CHANNELS = 16,
    COIR_AUDIO_MIN_RATE = 1000,
    COIR_AUDIO_MAX_RATE = 384000,
    COIR_AUDIO_MAX_SECONDS = 24 * 60 * 60,
};

typedef struct coir_audio_facts {
    const char *format; /* "wav", "ogg", "mp3" or "flac" */
    int channels;       /* in the file; more than two are mixed down to two as they are read */
    int rate;           /* frames a second */
    int64_t frames;     /* exactly those that are played, so without an encoder's padding */

    /* A loop plays up to the frame before `loop_end`, and goes on from `loop_start`. They are the
     * sound's own ends unless the file has loop points. */
    int64_t loop_start, loop_end;
    bool has_loop_points;
} coir_audio_facts;

/* Whether this is a sound file, even of a kind that is only named as unsupported. Reports nothing. */
bool coir_audio_recognise(const uint8_t *bytes, size_t size);

/* Checks the file's structure and finds its facts. */
bool coir_audio_describe(const char *name, const uint8_t *bytes, size_t size, coir_audio_facts *facts);

typedef struct coir_decoder coir_decoder;

/* Checks the file and finds its facts, as coir_audio_describe does. `bytes` must outlast it. */
coir_decoder *coir_decoder_open(const char *name, const uint8_t *bytes, size_t size);

/* Another reader of the same bytes, at their start, without the cost of checking them again. */
coir_decoder *coir_decoder_copy(const coir_decoder *decoder, const char *name);

void coir_decoder_close(coir_decoder *decoder);
const coir_audio_facts *coir_decoder_facts(const coir_decoder *decoder);

/* These two never report or fail. On a copy they do not allocate, so the audio thread may
 * call them: what cannot be decoded, or lies past the end, is silence. `right` is left alone if
 * there is one channel. */
void coir_decoder_read(coir_decoder *decoder, float *left, float *right, int frames);
void coir_decoder_seek(coir_decoder *decoder, int64_t frame);
