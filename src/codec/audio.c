/* Tells the sound formats apart, and reads any of them as one or two channels. */
#include "base/memory.h"
#include "codec/audio_formats.h"
#include "codec/audio_mpeg.h"

#include <math.h>

/* ---- Recognising ---- */

static const struct {
    const char *start;
    size_t place;
    const char *mark, *name;
} strangers[] = {
    {"OggS", 28, "OpusHead", "Opus"},
    {"OggS", 28, "\177FLAC", "FLAC in an Ogg file"},
    {"OggS", 28, "Speex", "Speex"},
    {"FORM", 8, "AIF", "AIFF"},
    {"RIFX", 8, "WAVE", "big-endian WAV"},
    {"riff", 24, "wave", "Wave64"},
    {"caff", 8, "desc", "Core Audio"},
    {"MThd", 14, "MTrk", "MIDI"},
    {".snd", 0, "", "Sun audio"},
    {"", 4, "ftypM4A", "MPEG-4 audio"},
    {"\xFF\xF1", 0, "", "AAC"},
    {"\xFF\xF9", 0, "", "AAC"},
    {"wvpk", 0, "", "WavPack"},
    {"\x30\x26\xB2\x75", 0, "", "Windows Media"},
};

static const char *stranger_name(const coir_audio_file *file)
{
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) {
        if (coir_audio_has(file, file->start, strangers[i].start) &&
            coir_audio_has(file, file->start + strangers[i].place, strangers[i].mark)) {
            return strangers[i].name;
        }
    }
    return NULL;
}

/* Other sorts of file, whose bytes may look like MP3 frames or, in an archive or a video, be some. */
static const struct {
    size_t place, size;
    const char *mark, *name;
} other_files[] = {
    {0, 4, "II*\0", "a TIFF image"},
    {0, 4, "MM\0*", "a TIFF image"},
    {0, 4, "II+\0", "a TIFF image"},
    {0, 4, "MM\0+", "a TIFF image"},
    {0, 4, "\x89PNG", "a PNG image"},
    {0, 3, "\xFF\xD8\xFF", "a JPEG image"},
    {0, 4, "GIF8", "a GIF image"},
    {8, 4, "WEBP", "a WebP image"},
    {0, 2, "BM", "a BMP image or a BMFont"},
    {0, 4, "8BPS", "a Photoshop image"},
    {0, 4, "qoif", "a QOI image"},
    {0, 4, "DDS ", "a texture"},
    {0, 4, "\xABKTX", "a texture"},
    {0, 4, "PKM ", "a texture"},
    {0, 4, "PVR\3", "a texture"},
    {44, 4, "PVR!", "a texture"},
    {0, 5, "\0\1\0\0\0", "a font"},
    {0, 4, "true", "a font"},
    {0, 4, "OTTO", "a font"},
    {0, 4, "ttcf", "a font"},
    {0, 3, "wOF", "a font"},
    {0, 4, "PK\3\4", "a zip archive"},
    {0, 3, "\x1F\x8B\x08", "a gzip archive"},
    {0, 4, "\x28\xB5\x2F\xFD", "a Zstandard archive"},
    {0, 4, "7z\xBC\xAF", "a 7z archive"},
    {0, 4, "Rar!", "a RAR archive"},
    {257, 5, "ustar", "a tar archive"},
    {8, 4, "AVI ", "a video"},
    {0, 4, "FLV\1", "a video"},
    {0, 4, "\0\0\1\xBA", "a video"},
    {0, 4, "\x1A\x45\xDF\xA3", "a Matroska or WebM file"},
    {4, 4, "ftyp", "an MPEG-4 file"},
    {0, 4, "%PDF", "a PDF document"},
    {0, 4, "\177ELF", "a program"},
};

static const char *other_file_name(const coir_audio_file *file)
{
    for (size_t i = 0; i < sizeof other_files / sizeof *other_files; i++) {
        size_t place = other_files[i].place, size = other_files[i].size;
        if (place + size <= file->end - file->start &&
            memcmp(file->bytes + file->start + place, other_files[i].mark, size) == 0) {
            return other_files[i].name;
        }
    }
    return NULL;
}

/* Taggers put ID3 in front of any format, and sometimes more than once. */
static void skip_tags(coir_audio_file *file)
{
    while (file->end - file->start >= 10 && coir_audio_has(file, file->start, "ID3") && file->bytes[file->start + 3] <= 4) {
        const uint8_t *tag = file->bytes + file->start;
        size_t size = 0;
        for (int i = 6; i < 10; i++) {
            size = size << 7 | (tag[i] & 0x7FU);
        }
        size += tag[3] == 4 && (tag[5] & 0x10) ? 20 : 10;
        file->start += size < file->end - file->start ? size : file->end - file->start;
    }
}

/* Also narrows the file to what its format reads. */
static const coir_audio_format *identify(coir_audio_file *file)
{
    skip_tags(file);
    if ((coir_audio_has(file, file->start, "RIFF") || coir_audio_has(file, file->start, "RF64")) &&
        coir_audio_has(file, file->start + 8, "WAVE")) {
        return coir_wav_unwrap_mp3(file) ? &coir_mp3_format : &coir_wav_format;
    }
    if (stranger_name(file)) {
        return NULL;
    }
    if (coir_audio_has(file, file->start, "OggS")) {
        return &coir_vorbis_format;
    }
    if (coir_audio_has(file, file->start, "fLaC")) {
        return &coir_flac_format;
    }
    if (other_file_name(file)) {
        return NULL;
    }
    return file->start > 0 || coir_mpeg_recognise(file) ? &coir_mp3_format : NULL;
}

bool coir_audio_recognise(const uint8_t *bytes, size_t size)
{
    coir_audio_file file = {.bytes = bytes, .end = size};
    return size > 0 && (identify(&file) || stranger_name(&file));
}

/* ---- Opening ---- */

bool coir_decoder_set_layout(coir_decoder *decoder, size_t place, uint32_t channels, uint32_t rate)
{
    if (channels == 0 || rate == 0) {
        return coir_audio_damaged(&decoder->file, place, channels == 0 ? "it has no channels" : "its rate is zero");
    }
    if (channels > COIR_AUDIO_MAX_CHANNELS) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: at byte %zu: it has %u channels, and the limit is %d", decoder->file.name,
                         place, (unsigned)channels, COIR_AUDIO_MAX_CHANNELS);
    }
    if (rate < COIR_AUDIO_MIN_RATE || rate > COIR_AUDIO_MAX_RATE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: at byte %zu: its rate is %u Hz, outside %d to %d", decoder->file.name,
                         place, (unsigned)rate, COIR_AUDIO_MIN_RATE, COIR_AUDIO_MAX_RATE);
    }
    decoder->facts.channels = (int)channels;
    decoder->facts.rate = (int)rate;
    return true;
}

/* The mask has a bit for each speaker, and the channels come in the order of those that are set. */
void coir_decoder_set_speakers(coir_decoder *decoder, uint32_t mask)
{
    static const uint32_t usual[] = {0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};
    static const char speakers[] = "LRC-lrLRclrclcrlcr";
    if (mask == 0) {
        mask = decoder->facts.channels <= 8 ? usual[decoder->facts.channels] : UINT32_MAX;
    }

    int channel = 0;
    for (size_t bit = 0; speakers[bit] != '\0' && channel < decoder->facts.channels; bit++) {
        if (mask >> bit & 1) {
            decoder->speakers[channel++] = speakers[bit];
        }
    }
    memset(decoder->speakers + channel, 'c', (size_t)(decoder->facts.channels - channel));
}

void coir_decoder_set_interleaved(coir_decoder *decoder, const float *samples)
{
    for (int channel = 0; channel < decoder->facts.channels; channel++) {
        decoder->block.channels[channel] = samples + channel;
    }
    decoder->block.stride = decoder->facts.channels;
}

static bool check_length(const coir_decoder *decoder)
{
    return decoder->facts.frames <= (int64_t)decoder->facts.rate * COIR_AUDIO_MAX_SECONDS ||
           coir_audio_refuse(&decoder->file, COIR_ERROR_LIMIT, decoder->file.end, "it lasts over 24 hours");
}

/* Loop points that make no sense are no reason to refuse the sound. Returns false for those. */
static bool set_loop(coir_audio_facts *facts, coir_loop_points points)
{
    int64_t end = points.end > 0 && points.end < facts->frames ? points.end : facts->frames;
    bool marked = points.start != 0 || points.end != 0;
    facts->has_loop_points = marked && points.start >= 0 && points.start < end;
    facts->loop_start = facts->has_loop_points ? points.start : 0;
    facts->loop_end = facts->has_loop_points ? end : facts->frames;
    return facts->has_loop_points || !marked;
}

static void warn_of_loop(const coir_decoder *decoder)
{
    const coir_audio_file *file = &decoder->file;
    if (file->loop.start < 0) {
        coir_warn("%s: a loop point is neither a number of frames nor a time, so the whole sound will loop", file->name);
    } else {
        coir_warn("%s: the loop starts at frame %lld, which is not before %s end, so the whole sound will loop", file->name,
                  (long long)file->loop.start, file->loop.start < decoder->facts.frames ? "its" : "the sound's");
    }
}

static coir_decoder *open_as(const coir_audio_format *format, coir_audio_file file, const coir_decoder *checked)
{
    coir_decoder *decoder = coir_alloc(format->size);
    if (!decoder) {
        return NULL;
    }
    *decoder = (coir_decoder){.format = format, .file = file, .facts.format = format->name};
    if (!format->open(decoder, checked) || !check_length(decoder)) {
        coir_decoder_close(decoder);
        return NULL;
    }
    if (!set_loop(&decoder->facts, decoder->file.loop) && !checked) {
        warn_of_loop(decoder);
    }
    decoder->file.name = NULL;
    coir_decoder_seek(decoder, 0);
    return decoder;
}

coir_decoder *coir_decoder_open(const char *name, const uint8_t *bytes, size_t size)
{
    coir_audio_file file = {.name = name, .bytes = bytes, .end = size};
    if (size == 0) {
        coir_audio_damaged(&file, 0, "the file is empty");
        return NULL;
    }

    const coir_audio_format *format = identify(&file);
    if (format) {
        return open_as(format, file, NULL);
    }
    if (stranger_name(&file)) {
        coir_fail(COIR_ERROR_UNSUPPORTED, "%s: at byte %zu: %s is not supported; use WAV, Ogg Vorbis, MP3 or FLAC", name,
                  file.start, stranger_name(&file));
    } else if (other_file_name(&file)) {
        coir_fail(COIR_ERROR_FORMAT, "%s: at byte %zu: this is %s, not a WAV, Ogg Vorbis, MP3 or FLAC file", name,
                  file.start, other_file_name(&file));
    } else {
        coir_audio_damaged(&file, 0, "this is not a WAV, Ogg Vorbis, MP3 or FLAC file");
    }
    return NULL;
}

coir_decoder *coir_decoder_copy(const coir_decoder *decoder, const char *name)
{
    coir_audio_file file = decoder->file;
    file.name = name;
    return open_as(decoder->format, file, decoder);
}

void coir_decoder_close(coir_decoder *decoder)
{
    if (decoder) {
        decoder->format->close(decoder);
        coir_free(decoder);
    }
}

const coir_audio_facts *coir_decoder_facts(const coir_decoder *decoder)
{
    return &decoder->facts;
}

bool coir_audio_describe(const char *name, const uint8_t *bytes, size_t size, coir_audio_facts *facts)
{
    coir_decoder *decoder = coir_decoder_open(name, bytes, size);
    if (!decoder) {
        return false;
    }
    *facts = decoder->facts;
    coir_decoder_close(decoder);
    return true;
}

/* ---- Reading ---- */

/* A NaN or an infinity would poison the whole mix, and a subnormal number would slow it. */
static float tame(float sample)
{
    float size = fabsf(sample);
    if (size > 8) {
        return copysignf(8, sample);
    }
    return size > 1e-15f ? sample : 0;
}

/* How much of a channel one side hears. Beyond stereo these are the weights of ITU-R BS.775. */
static float weight(const coir_decoder *decoder, int channel, int side)
{
    if (decoder->facts.channels <= 2) {
        return channel == side ? 1 : 0;
    }
    char speaker = decoder->speakers[channel];
    if (speaker == "LR"[side]) {
        return 1;
    }
    if (speaker == "lr"[side] || speaker == 'C') {
        return 0.70710678f;
    }
    return speaker == 'c' ? 0.5f : 0;
}

static void add_side(const coir_decoder *decoder, int side, float *out, int frames)
{
    const coir_audio_block *block = &decoder->block;
    int64_t first = decoder->position - decoder->block_start;
    for (int channel = 0; channel < decoder->facts.channels; channel++) {
        float share = weight(decoder, channel, side);
        for (int i = 0; share > 0 && i < frames; i++) {
            out[i] += share * tame(block->channels[channel][(first + i) * block->stride]);
        }
    }
}

/* Returns how many frames the block has from the position on; zero at the end. */
static int64_t reach_position(coir_decoder *decoder)
{
    while (decoder->position < decoder->facts.frames) {
        int64_t end = decoder->block_start + decoder->block.frames;
        if (end > decoder->position) {
            return (end < decoder->facts.frames ? end : decoder->facts.frames) - decoder->position;
        }
        decoder->block_start = end;
        decoder->block.frames = 0;
        if (!decoder->format->next(decoder)) {
            decoder->position = decoder->facts.frames;
        }
    }
    return 0;
}

void coir_decoder_read(coir_decoder *decoder, float *left, float *right, int frames)
{
    float *sides[] = {left, right};
    int side_count = decoder->facts.channels > 1 ? 2 : 1;
    for (int side = 0; side < side_count; side++) {
        memset(sides[side], 0, (size_t)frames * sizeof(float));
    }

    int64_t ready = 0;
    for (int done = 0; done < frames && (ready = reach_position(decoder)) > 0;) {
        int count = ready < frames - done ? (int)ready : frames - done;
        for (int side = 0; side < side_count; side++) {
            add_side(decoder, side, sides[side] + done, count);
        }
        decoder->position += count;
        done += count;
    }
}

void coir_decoder_seek(coir_decoder *decoder, int64_t frame)
{
    decoder->position = frame;
    decoder->block.frames = 0;
    if (frame < decoder->facts.frames) {
        decoder->block_start = decoder->format->seek(decoder, frame);
        reach_position(decoder);
    }
}
