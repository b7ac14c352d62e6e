/* MP3, and the two older layers of MPEG audio, through libmpg123. */
#include "assets/audio_formats.h"

/* The size of the frame whose header is at `place`, or zero if there is none (ISO/IEC 11172-3). */
static size_t frame_size(const coir_audio_file *file, size_t place)
{
    static const uint16_t kilobits[5][15] = {
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},     /* MPEG-1, layer 3 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},    /* layer 2 */
        {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448}, /* layer 1 */
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},         /* MPEG-2, layers 2 and 3 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},    /* layer 1 */
    };
    static const size_t rates[] = {44100, 48000, 32000};
    if (place > file->end || file->end - place < 4) {
        return 0;
    }

    const uint8_t *header = file->bytes + place;
    int version = header[1] >> 3 & 3, layer = 4 - (header[1] >> 1 & 3);
    int bit_rate = header[2] >> 4, rate = header[2] >> 2 & 3;
    if (header[0] != 0xFF || header[1] < 0xE0 || version == 1 || layer == 4 || bit_rate % 15 == 0 || rate == 3) {
        return 0;
    }
    size_t bits = (size_t)1000 * kilobits[version == 3 ? 3 - layer : 3 + (layer == 1)][bit_rate];
    size_t hertz = rates[rate] >> (version == 0 ? 2 : 3 - version), padding = header[2] >> 1 & 1;
    if (layer == 1) {
        return (12 * bits / hertz + padding) * 4;
    }
    return (layer == 3 && version != 3 ? 72 : 144) * bits / hertz + padding;
}

static bool frames_follow(const coir_audio_file *file, size_t place, int count)
{
    for (int i = 0; i < count; i++) {
        size_t size = frame_size(file, place);
        if (size == 0) {
            return false;
        }
        place += size;
    }
    return true;
}

/* A header is only eleven set bits, so it takes a run of them, and a longer one after padding or the
 * rest of a frame that was cut. */
bool coir_mp3_recognise(const coir_audio_file *file)
{
    for (size_t skipped = 0; skipped < 8192; skipped++) {
        if (frames_follow(file, file->start + skipped, skipped == 0 ? 2 : 4)) {
            return true;
        }
    }
    return false;
}

#if COIR_HAVE_MPG123

#include <mpg123.h>
#include <stdio.h>

enum {
    BLOCK_FRAMES = 1152
};

typedef struct mp3_decoder {
    coir_decoder decoder;
    mpg123_handle *handle;
    size_t place;
    bool gapless; /* whether the encoder's padding is cut off */
    bool lost;    /* a seek has failed */
    float samples[2 * BLOCK_FRAMES];
} mp3_decoder;

static mpg123_ssize_t read_bytes(void *user, void *bytes, size_t size)
{
    mp3_decoder *mp3 = user;
    size_t left = mp3->decoder.file.end - mp3->place;
    size = size < left ? size : left;
    memcpy(bytes, mp3->decoder.file.bytes + mp3->place, size);
    mp3->place += size;
    return (mpg123_ssize_t)size;
}

static off_t seek_bytes(void *user, off_t offset, int whence)
{
    mp3_decoder *mp3 = user;
    const coir_audio_file *file = &mp3->decoder.file;
    size_t from = whence == SEEK_CUR ? mp3->place : file->start;
    int64_t place = (int64_t)(whence == SEEK_END ? file->end : from) + offset;
    if (place < (int64_t)file->start) {
        return -1;
    }
    mp3->place = place < (int64_t)file->end ? (size_t)place : file->end;
    return (off_t)(mp3->place - file->start);
}

static bool refuse(const mp3_decoder *mp3)
{
    int code = mp3->handle ? mpg123_errcode(mp3->handle) : MPG123_OUT_OF_MEM;
    if (code == MPG123_OUT_OF_MEM) {
        return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the MP3 decoder", mp3->decoder.file.name);
    }
    return coir_audio_damaged(&mp3->decoder.file, mp3->place,
                              code == MPG123_OK ? "the file ends with no MP3 frames" : mpg123_plain_strerror(code));
}

static bool start(mp3_decoder *mp3, bool gapless)
{
    mpg123_delete(mp3->handle);
    mpg123_handle *handle = mp3->handle = mpg123_new(NULL, NULL);
    mp3->place = mp3->decoder.file.start;
    mp3->gapless = gapless;

    /* An index of fixed size never allocates as the file plays. At low bit rates a frame draws on
     * many before it, so a seek has to begin well ahead. */
    return handle && mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2, 0) == MPG123_OK &&
           mpg123_param(handle, gapless ? MPG123_ADD_FLAGS : MPG123_REMOVE_FLAGS, MPG123_GAPLESS, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_INDEX_SIZE, 1000, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_PREFRAMES, 32, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_RESYNC_LIMIT, 1 << 20, 0) == MPG123_OK && mpg123_format_none(handle) == MPG123_OK &&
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
    mpg123_delete(((mp3_decoder *)decoder)->handle);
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
