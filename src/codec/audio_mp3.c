/* MP3, and the two older layers of MPEG audio, through libmpg123. */
#include "codec/audio_mpeg.h"

#if COIR_HAVE_MPG123

#include "base/memory.h"

#include <mpg123.h>
#include <stdio.h>

enum {
    BLOCK_FRAMES = 1152
};

typedef struct mp3_decoder {
    coir_decoder decoder;
    const uint8_t *frames; /* all that libmpg123 reads: in the file, or else in `joined` */
    uint8_t *joined;
    size_t size, place;
    mpg123_handle *handle;
    bool gapless; /* whether the encoder's padding is cut off */
    bool lost;    /* a seek has failed */
    float samples[2 * BLOCK_FRAMES];
} mp3_decoder;

/* ---- Finding the frames ---- */

/* The version, layer and rate, and whether there is one channel. */
static uint32_t layout(const uint8_t *header)
{
    return (uint32_t)(header[1] & 0x1E) << 8 | (header[2] & 0x0CU) | (header[3] >> 6 == 3);
}

/* Measures the whole frames, copies them if there is a `joined`, and returns where the last ends. */
static size_t walk_frames(mp3_decoder *mp3)
{
    const coir_audio_file *file = &mp3->decoder.file;
    size_t end = SIZE_MAX;
    mp3->size = 0;
    for (size_t place = file->start; place < file->end;) {
        const uint8_t *frame = file->bytes + place;
        size_t size = place == end || coir_mpeg_run_begins(file, place) ? coir_mpeg_frame_size(file, place) : 0;
        if (size == 0 || size > file->end - place) {
            place++;
            continue;
        }
        mp3->frames = mp3->size > 0 ? mp3->frames : frame;
        mp3->decoder.facts.irregular |= layout(frame) != layout(mp3->frames);
        if (mp3->joined) {
            memcpy(mp3->joined + mp3->size, frame, size);
        }
        mp3->size += size;
        place += size;
        end = place;
    }
    return end;
}

/* libmpg123 finds false frames in tags and damage. It would play them as noise, allocate for each,
 * and lose count in a seek. So it is shown only the true ones. */
static bool find_frames(mp3_decoder *mp3)
{
    const coir_audio_file *file = &mp3->decoder.file;
    if (coir_mpeg_is_free_format(file)) {
        mp3->frames = file->bytes + file->start;
        mp3->size = file->end - file->start;
        mp3->decoder.facts.irregular = true;
        return true;
    }

    size_t end = walk_frames(mp3);
    if (mp3->size == 0) {
        return coir_audio_damaged(file, file->end, "the file ends with no MP3 frames");
    }
    if (file->bytes + end != mp3->frames + mp3->size) {
        mp3->joined = coir_realloc(NULL, mp3->size);
        if (!mp3->joined) {
            return false;
        }
        walk_frames(mp3);
        mp3->frames = mp3->joined;
    }
    return true;
}

/* ---- Decoding ---- */

static mpg123_ssize_t read_bytes(void *user, void *bytes, size_t size)
{
    mp3_decoder *mp3 = user;
    size = size < mp3->size - mp3->place ? size : mp3->size - mp3->place;
    memcpy(bytes, mp3->frames + mp3->place, size);
    mp3->place += size;
    return (mpg123_ssize_t)size;
}

static off_t seek_bytes(void *user, off_t offset, int whence)
{
    mp3_decoder *mp3 = user;
    size_t from = whence == SEEK_CUR ? mp3->place : 0;
    int64_t place = (int64_t)(whence == SEEK_END ? mp3->size : from) + offset;
    if (place < 0) {
        return -1;
    }
    mp3->place = place < (int64_t)mp3->size ? (size_t)place : mp3->size;
    return (off_t)mp3->place;
}

static bool refuse(const mp3_decoder *mp3)
{
    int code = mp3->handle ? mpg123_errcode(mp3->handle) : MPG123_OUT_OF_MEM;
    if (code == MPG123_OUT_OF_MEM) {
        return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the MP3 decoder", mp3->decoder.file.name);
    }
    return coir_audio_damaged(&mp3->decoder.file, mp3->decoder.file.start + mp3->place,
                              code == MPG123_OK ? "the file ends with no MP3 frames" : mpg123_plain_strerror(code));
}

static bool start(mp3_decoder *mp3, bool gapless)
{
    mpg123_delete(mp3->handle);
    mpg123_handle *handle = mp3->handle = mpg123_new(NULL, NULL);
    mp3->place = 0;
    mp3->gapless = gapless;

    /* An index of fixed size never allocates as the file plays. At low bit rates a frame draws on
     * many before it, so a seek has to begin well ahead. */
    return handle && mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2, 0) == MPG123_OK &&
           mpg123_param(handle, gapless ? MPG123_ADD_FLAGS : MPG123_REMOVE_FLAGS, MPG123_GAPLESS, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_INDEX_SIZE, 1000, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_PREFRAMES, 32, 0) == MPG123_OK && mpg123_format_none(handle) == MPG123_OK &&
           mpg123_format2(handle, 0, MPG123_MONO | MPG123_STEREO, MPG123_ENC_FLOAT_32) == MPG123_OK &&
           mpg123_replace_reader_handle(handle, read_bytes, seek_bytes, NULL) == MPG123_OK &&
           mpg123_open_handle(handle, mp3) == MPG123_OK;
}

static bool begin(mp3_decoder *mp3, bool gapless)
{
    long rate = 0;
    int channels = 0, encoding = 0;

    /* The first frame's layout then stands, and any other is converted to it. */
    if (!start(mp3, gapless) || mpg123_getformat(mp3->handle, &rate, &channels, &encoding) != MPG123_OK ||
        mpg123_format_none(mp3->handle) != MPG123_OK || mpg123_format(mp3->handle, rate, channels, encoding) != MPG123_OK) {
        return refuse(mp3);
    }
    mp3->decoder.block = (coir_audio_block){.channels = {mp3->samples, mp3->samples + 1}, .stride = channels};
    return coir_decoder_set_layout(&mp3->decoder, mp3->decoder.file.start, (uint32_t)channels, (uint32_t)rate);
}

static bool count_frames(mp3_decoder *mp3)
{
    if (mpg123_scan(mp3->handle) != MPG123_OK) {
        return refuse(mp3);
    }
    int64_t frames = mpg123_length(mp3->handle);
    mp3->decoder.facts.frames = frames > 0 ? frames : 0;
    return true;
}

static bool open_mp3(coir_decoder *decoder, const coir_decoder *checked)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    if (!find_frames(mp3)) {
        return false;
    }
    if (checked) {
        decoder->facts.frames = checked->facts.frames;
        return begin(mp3, ((const mp3_decoder *)checked)->gapless);
    }
    if (!begin(mp3, true)) {
        return false;
    }

    /* A file that was cut, or joined to another, has a header whose count and padding are wrong. */
    int64_t stated = mpg123_length(mp3->handle);
    return count_frames(mp3) && (decoder->facts.frames == stated || (begin(mp3, false) && count_frames(mp3)));
}

static void close_mp3(coir_decoder *decoder)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    mpg123_delete(mp3->handle);
    coir_free(mp3->joined);
}

static bool next_mp3(coir_decoder *decoder)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    size_t frame = (size_t)decoder->facts.channels * sizeof(float), size = 0;
    int result = mp3->lost ? MPG123_DONE : mpg123_read(mp3->handle, mp3->samples, BLOCK_FRAMES * frame, &size);
    decoder->block.frames = (int)(size / frame);
    return size > 0 || result == MPG123_NEW_FORMAT;
}

static int64_t seek_mp3(coir_decoder *decoder, int64_t frame)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    mp3->lost = mpg123_seek(mp3->handle, (off_t)frame, SEEK_SET) < 0;
    return frame;
}

const coir_audio_format coir_mp3_format = {"mp3", sizeof(mp3_decoder), open_mp3, close_mp3, next_mp3, seek_mp3};

#else

static bool open_mp3(coir_decoder *decoder, const coir_decoder *checked)
{
    (void)checked;
    return coir_audio_refuse(&decoder->file, COIR_ERROR_UNSUPPORTED, decoder->file.start,
                             "MP3 needs libmpg123, which this build of Coir was made without");
}

static void close_mp3(coir_decoder *decoder)
{
    (void)decoder;
}

const coir_audio_format coir_mp3_format = {
    .name = "mp3", .size = sizeof(coir_decoder), .open = open_mp3, .close = close_mp3};

#endif
