/* What the sound formats share. Each turns its file into blocks of samples, and audio.c cuts
 * those to length, mixes them down and keeps count. */
#pragma once

#include "base/endian.h"
#include "base/error.h"
#include "codec/audio.h"
#include "codec/audio_loop.h"

#include <string.h>

typedef struct coir_audio_file {
    const char *name; /* lasts only while the file is being opened */
    const uint8_t *bytes;
    size_t start, end; /* of the part that the format reads; a place is always an offset in `bytes` */
    coir_loop_points loop;
} coir_audio_file;

/* Sample `i` of a channel is at `channels[channel][i * stride]`. */
typedef struct coir_audio_block {
    const float *channels[COIR_AUDIO_MAX_CHANNELS];
    int stride, frames;
} coir_audio_block;

typedef struct coir_audio_format {
    const char *name;
    size_t size; /* of its own struct, whose first member is the coir_decoder */

    /* Sets the facts, the speakers and the file's `loop`. `checked`, if not null, has opened the same file. */
    bool (*open)(coir_decoder *decoder, const coir_decoder *checked);
    void (*close)(coir_decoder *decoder); /* also after `open` has failed */

    /* Fills `block`, which may be empty, or returns false at the end. */
    bool (*next)(coir_decoder *decoder);

    /* Returns the frame with which the next block begins: `frame`, or shortly before it. */
    int64_t (*seek)(coir_decoder *decoder, int64_t frame);
} coir_audio_format;

struct coir_decoder {
    const coir_audio_format *format;
    coir_audio_file file;
    coir_audio_facts facts;

    /* Where each of more than two channels stands: L, C and R in front, l, c and r elsewhere, and
     * anything else for one that is left out. */
    char speakers[COIR_AUDIO_MAX_CHANNELS];

    coir_audio_block block;
    int64_t block_start, position;
};

extern const coir_audio_format coir_wav_format, coir_vorbis_format, coir_mp3_format, coir_flac_format;

/* If the WAV file is only a wrapper around MP3 frames, narrows it to those, and sets its `loop`. */
bool coir_wav_unwrap_mp3(coir_audio_file *file);

/* Sets the channels and the rate that were found at `place`, if they are within the limits. */
bool coir_decoder_set_layout(coir_decoder *decoder, size_t place, uint32_t channels, uint32_t rate);

/* From a WAV file's mask of speakers. Zero gives the usual order of WAV and FLAC. */
void coir_decoder_set_speakers(coir_decoder *decoder, uint32_t mask);

/* Points the block at samples whose channels alternate. */
void coir_decoder_set_interleaved(coir_decoder *decoder, const float *samples);

static inline bool coir_audio_has(const coir_audio_file *file, size_t place, const char *mark)
{
    return place <= file->end && strlen(mark) <= file->end - place && memcmp(file->bytes + place, mark, strlen(mark)) == 0;
}

static inline bool coir_audio_refuse(const coir_audio_file *file, coir_error code, size_t place, const char *cause)
{
    return coir_fail(code, "%s: at byte %zu: %s", file->name, place, cause);
}

static inline bool coir_audio_damaged(const coir_audio_file *file, size_t place, const char *cause)
{
    return coir_audio_refuse(file, COIR_ERROR_FORMAT, place, cause);
}

static inline bool coir_audio_out_of_memory(const coir_audio_file *file)
{
    return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the decoder", file->name);
}
