/* WAV: its chunks, and its samples of whole bytes. */
#include "base/memory.h"
#include "codec/audio_adpcm.h"
#include "codec/audio_formats.h"

#include <math.h>

enum {
    TAG_PCM = 1,
    TAG_MS_ADPCM = 2,
    TAG_FLOAT = 3,
    TAG_A_LAW = 6,
    TAG_MU_LAW = 7,
    TAG_IMA_ADPCM = 0x11,
    TAG_MP2 = 0x50,
    TAG_MP3 = 0x55,
    TAG_EXTENSIBLE = 0xFFFE,

    PLAIN_BLOCK_FRAMES = 512,
};

/* A chunk's contents. `place` is zero if the file has none. */
typedef struct chunk {
    size_t place, size;
} chunk;

typedef struct chunks {
    chunk format, data, fact, sizes, sampler;
} chunks;

typedef struct wav_decoder {
    coir_decoder decoder;
    chunk data;
    unsigned tag;
    int width; /* bytes in a sample; 0 for ADPCM */
    coir_adpcm adpcm;
    size_t block_size, next_block;
    int block_frames;
    float *samples;
} wav_decoder;

/* ---- Chunks ---- */

static bool is_chunk(const coir_audio_file *file, size_t place)
{
    if (place > file->end || file->end - place < 8) {
        return false;
    }
    for (size_t i = place; i < place + 4; i++) {
        if (file->bytes[i] < ' ' || file->bytes[i] > '~') {
            return false;
        }
    }
    return true;
}

static bool is_whole_chunk(const coir_audio_file *file, size_t place)
{
    return is_chunk(file, place) && coir_little_endian(file->bytes + place + 4, 4) <= file->end - place - 8;
}

/* A writer that could not go back, or that died, leaves a size of zero or one that is too large. */
static uint64_t data_size(const coir_audio_file *file, const chunks *found, size_t place, uint64_t stated)
{
    if (stated == UINT32_MAX && found->sizes.size >= 16) {
        stated = coir_little_endian(file->bytes + found->sizes.place + 8, 8);
    }
    return stated == 0 && !is_whole_chunk(file, place) ? UINT64_MAX : stated;
}

/* The size of the whole, in the header, is wrong too often to be used. */
static chunks find_chunks(const coir_audio_file *file)
{
    chunks found = {0};
    for (size_t place = file->start + 12; is_chunk(file, place);) {
        size_t body = place + 8;
        uint64_t size = coir_little_endian(file->bytes + place + 4, 4);
        chunk *known = NULL;
        if (coir_audio_has(file, place, "data")) {
            size = data_size(file, &found, body, size);
            known = &found.data;
        } else if (coir_audio_has(file, place, "fmt ")) {
            known = &found.format;
        } else if (coir_audio_has(file, place, "fact")) {
            known = &found.fact;
        } else if (coir_audio_has(file, place, "ds64")) {
            known = &found.sizes;
        } else if (coir_audio_has(file, place, "smpl")) {
            known = &found.sampler;
        }

        place = size < file->end - body ? body + (size_t)size : file->end;
        if (known && known->place == 0) {
            *known = (chunk){body, place - body};
        }

        /* Some writers forget the byte that pads an odd size. */
        if (size % 2 == 1 && !is_whole_chunk(file, place) && place < file->end &&
            (file->bytes[place] == 0 || is_whole_chunk(file, place + 1))) {
            place++;
        }
    }
    return found;
}

bool coir_wav_unwrap_mp3(coir_audio_file *file)
{
    chunks found = find_chunks(file);
    uint64_t tag = found.format.size >= 2 ? coir_little_endian(file->bytes + found.format.place, 2) : 0;
    if ((tag != TAG_MP3 && tag != TAG_MP2) || found.data.place == 0) {
        return false;
    }
    file->loop = coir_loop_from_sampler(file->bytes + found.sampler.place, found.sampler.size);
    file->start = found.data.place;
    file->end = found.data.place + found.data.size;
    return true;
}

/* ---- The format ---- */

/* The mask has a bit for each speaker, and the channels come in the order of those that are set. */
static void place_speakers(coir_decoder *decoder, uint32_t mask)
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

static bool set_up_plain(wav_decoder *wav, size_t place, int bits, size_t alignment)
{
    /* The alignment is often wrong, and is believed only where it pads 24 bits to 32. */
    size_t channels = (size_t)wav->decoder.facts.channels;
    wav->width = bits == 24 && alignment == 4 * channels ? 4 : (bits + 7) / 8;

    bool known = wav->width == 1;
    if (wav->tag == TAG_PCM) {
        known = wav->width >= 1 && wav->width <= 4;
    } else if (wav->tag == TAG_FLOAT) {
        known = bits == 32 || bits == 64;
    }
    if (!known) {
        return coir_fail(bits == 0 ? COIR_ERROR_FORMAT : COIR_ERROR_UNSUPPORTED,
                         "%s: at byte %zu: samples of %d bits cannot be read in this encoding", wav->decoder.file.name,
                         place + 14, bits);
    }

    size_t frame_size = channels * (size_t)wav->width;
    wav->block_frames = PLAIN_BLOCK_FRAMES;
    wav->block_size = PLAIN_BLOCK_FRAMES * frame_size;
    wav->decoder.facts.frames = (int64_t)(wav->data.size / frame_size);
    return true;
}

static int frames_in_block(const wav_decoder *wav, size_t size)
{
    int frames =
        wav->width > 0 ? (int)size / (wav->width * wav->decoder.facts.channels) : coir_adpcm_frames(&wav->adpcm, size);
    return frames < wav->block_frames ? frames : wav->block_frames;
}

static bool set_up_adpcm(wav_decoder *wav, const chunks *found, int bits, size_t alignment)
{
    const coir_audio_file *file = &wav->decoder.file;
    const uint8_t *format = file->bytes + found->format.place;
    if (bits != 4) {
        return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, found->format.place + 14,
                                 "only ADPCM of 4 bits is supported");
    }

    wav->adpcm = (coir_adpcm){.microsoft = wav->tag == TAG_MS_ADPCM, .channels = wav->decoder.facts.channels};
    if (found->format.size >= 22) {
        size_t stated = (size_t)coir_little_endian(format + 20, 2), room = (found->format.size - 22) / 4;
        wav->adpcm.predictors = format + 22;
        wav->adpcm.predictor_count = stated < room ? stated : room;
    }
    wav->block_size = alignment;
    wav->block_frames = coir_adpcm_frames(&wav->adpcm, alignment);
    if (wav->block_frames == 0) {
        return coir_audio_damaged(file, found->format.place + 12, "an ADPCM block is too small for its header");
    }
    int stated = found->format.size >= 20 ? (int)coir_little_endian(format + 18, 2) : 0;
    wav->block_frames = stated > 0 && stated < wav->block_frames ? stated : wav->block_frames;

    /* The last block is padded, and the fact chunk says by how much, if it is anywhere near. */
    int64_t frames =
        (int64_t)(wav->data.size / alignment) * wav->block_frames + frames_in_block(wav, wav->data.size % alignment);
    int64_t fact = found->fact.size >= 4 ? (int64_t)coir_little_endian(file->bytes + found->fact.place, 4) : 0;
    wav->decoder.facts.frames = fact > 0 && fact <= frames && fact > frames - wav->block_frames ? fact : frames;
    return true;
}

static bool read_format(wav_decoder *wav, const chunks *found)
{
    coir_decoder *decoder = &wav->decoder;
    size_t place = found->format.place;
    const uint8_t *format = decoder->file.bytes + place;
    wav->tag = found->format.size >= 16 ? (unsigned)coir_little_endian(format, 2) : 0;
    bool extensible = wav->tag == TAG_EXTENSIBLE;
    if (found->format.size < (extensible ? 40U : 16U)) {
        return coir_audio_damaged(&decoder->file, place + found->format.size, "the format chunk is cut short");
    }
    if (!coir_decoder_set_layout(decoder, place + 2, (uint32_t)coir_little_endian(format + 2, 2),
                                 (uint32_t)coir_little_endian(format + 4, 4))) {
        return false;
    }
    place_speakers(decoder, extensible ? (uint32_t)coir_little_endian(format + 20, 4) : 0);
    wav->tag = extensible ? (unsigned)coir_little_endian(format + 24, 2) : wav->tag;

    size_t alignment = (size_t)coir_little_endian(format + 12, 2);
    int bits = (int)coir_little_endian(format + 14, 2);
    if (wav->tag == TAG_PCM || wav->tag == TAG_FLOAT || wav->tag == TAG_A_LAW || wav->tag == TAG_MU_LAW) {
        return set_up_plain(wav, place, bits, alignment);
    }
    if (!extensible && (wav->tag == TAG_MS_ADPCM || wav->tag == TAG_IMA_ADPCM)) {
        return set_up_adpcm(wav, found, bits, alignment);
    }
    return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: at byte %zu: the WAV encoding 0x%04X is not supported",
                     decoder->file.name, place, wav->tag);
}

static bool open_wav(coir_decoder *decoder, const coir_decoder *checked)
{
    (void)checked;
    wav_decoder *wav = (wav_decoder *)decoder;
    chunks found = find_chunks(&decoder->file);
    if (found.format.place == 0) {
        return coir_audio_damaged(&decoder->file, decoder->file.end, "the file ends with no format chunk");
    }
    wav->data = found.data;
    decoder->file.loop = coir_loop_from_sampler(decoder->file.bytes + found.sampler.place, found.sampler.size);
    if (!read_format(wav, &found)) {
        return false;
    }
    if (found.data.place == 0) {
        return coir_audio_damaged(&decoder->file, decoder->file.end, "the file ends with no data chunk");
    }

    wav->samples = coir_alloc((size_t)wav->block_frames * (size_t)decoder->facts.channels * sizeof(float));
    for (int channel = 0; wav->samples && channel < decoder->facts.channels; channel++) {
        decoder->block.channels[channel] = wav->samples + channel;
    }
    decoder->block.stride = decoder->facts.channels;
    return wav->samples != NULL;
}

static void close_wav(coir_decoder *decoder)
{
    coir_free(((wav_decoder *)decoder)->samples);
}

/* ---- Samples ---- */

/* One byte is unsigned, and more are signed. */
static float from_integer(const uint8_t *bytes, int width)
{
    int64_t half = (int64_t)1 << (8 * width - 1);
    int64_t value = (int64_t)coir_little_endian(bytes, (size_t)width);
    return (float)((width == 1 ? value : value ^ half) - half) / (float)half;
}

static float from_float(const uint8_t *bytes, int width)
{
    uint64_t bits = coir_little_endian(bytes, (size_t)width);
    if (width == 4) {
        float single = 0;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return single;
    }
    double wide = 0;
    memcpy(&wide, &bits, sizeof wide);
    return isnan(wide) ? 0 : (float)fmin(fmax(wide, -1e30), 1e30);
}

/* Both laws of ITU-T G.711 are a sign, three bits of exponent and four of mantissa. */
static float from_a_law(uint8_t byte)
{
    int code = byte ^ 0x55, exponent = code >> 4 & 7, mantissa = (code & 15) * 16 + 8;
    int size = exponent == 0 ? mantissa : (mantissa + 256) << (exponent - 1);
    return (float)(code & 0x80 ? size : -size) / 32768;
}

static float from_mu_law(uint8_t byte)
{
    int code = byte ^ 0xFF;
    int size = (((code & 15) * 8 + 132) << (code >> 4 & 7)) - 132;
    return (float)(code & 0x80 ? -size : size) / 32768;
}

static float read_sample(const wav_decoder *wav, const uint8_t *bytes)
{
    switch (wav->tag) {
    case TAG_PCM:
        return from_integer(bytes, wav->width);
    case TAG_FLOAT:
        return from_float(bytes, wav->width);
    case TAG_A_LAW:
        return from_a_law(*bytes);
    default:
        return from_mu_law(*bytes);
    }
}

static void read_usual_samples(const uint8_t *restrict bytes, float *restrict samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        samples[i] = (float)(((bytes[2 * i] | bytes[2 * i + 1] << 8) ^ 0x8000) - 0x8000) / 32768;
    }
}

static bool next_wav(coir_decoder *decoder)
{
    wav_decoder *wav = (wav_decoder *)decoder;
    size_t offset = wav->next_block++ * wav->block_size;
    if (offset >= wav->data.size) {
        return false;
    }

    const uint8_t *bytes = decoder->file.bytes + wav->data.place + offset;
    size_t left = wav->data.size - offset;
    decoder->block.frames = frames_in_block(wav, left < wav->block_size ? left : wav->block_size);
    size_t count = (size_t)decoder->block.frames * (size_t)decoder->facts.channels;
    if (wav->width == 0) {
        coir_adpcm_decode(&wav->adpcm, bytes, wav->samples, decoder->block.frames);
    } else if (wav->tag == TAG_PCM && wav->width == 2) {
        read_usual_samples(bytes, wav->samples, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            wav->samples[i] = read_sample(wav, bytes + i * (size_t)wav->width);
        }
    }
    return true;
}

static int64_t seek_wav(coir_decoder *decoder, int64_t frame)
{
    wav_decoder *wav = (wav_decoder *)decoder;
    wav->next_block = (size_t)(frame / wav->block_frames);
    return frame - frame % wav->block_frames;
}

const coir_audio_format coir_wav_format = {"wav", sizeof(wav_decoder), open_wav, close_wav, next_wav, seek_wav};
