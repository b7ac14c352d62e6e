/* WAV, through miniaudio.
 *
 * The library is given one block at a time, behind a plain header. Its own reader refuses the wrong sizes and missing padding
 * of real files, plays the padding of ADPCM, and seeks in ADPCM by decoding from the start. */
#include "base/memory.h"
#include "codec/audio_formats.h"

#include <miniaudio_wav.h>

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
    HEADER_SIZE = 44,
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
    size_t block_size, next_block;
    int block_frames;
    uint8_t *block; /* the header, and a copy of one block */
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
    size_t channels = (size_t)wav->decoder.facts.channels, frames = 0;
    if (wav->width > 0) {
        frames = size / ((size_t)wav->width * channels);
    } else if (wav->tag == TAG_MS_ADPCM && size >= 7 * channels) {
        frames = 2 + (size - 7 * channels) * 2 / channels;
    } else if (wav->tag == TAG_IMA_ADPCM && size >= 4 * channels) {
        frames = 1 + (size / (4 * channels) - 1) * 8;
    }
    return frames < (size_t)wav->block_frames ? (int)frames : wav->block_frames;
}

/* A file may list coefficients of its own for Microsoft's ADPCM, but the library knows only the usual seven pairs. */
static bool has_usual_coefficients(const uint8_t *format, size_t size)
{
    static const int16_t usual[] = {7, 256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232};
    for (size_t i = 0; i < sizeof usual / sizeof *usual && 22 + 2 * i <= size; i++) {
        if (coir_little_endian(format + 20 + 2 * i, 2) != (uint16_t)usual[i]) {
            return false;
        }
    }
    return true;
}

/* A block's header picks a row of a table. The library plays silence for one that is not there. */
static bool check_blocks(const wav_decoder *wav)
{
    const coir_audio_file *file = &wav->decoder.file;
    for (size_t offset = 0; wav->data.size - offset >= wav->block_size; offset += wav->block_size) {
        const uint8_t *block = file->bytes + wav->data.place + offset;
        for (int channel = 0; channel < wav->decoder.facts.channels; channel++) {
            if (wav->tag == TAG_MS_ADPCM ? block[channel] > 6 : block[4 * channel + 2] > 88) {
                return coir_audio_damaged(file, wav->data.place + offset, "an ADPCM block is damaged");
            }
        }
    }
    return true;
}

static bool set_up_adpcm(wav_decoder *wav, const chunks *found, int bits, size_t alignment)
{
    const coir_audio_file *file = &wav->decoder.file;
    const uint8_t *format = file->bytes + found->format.place;
    if (bits != 4 || wav->decoder.facts.channels > 2) {
        return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, found->format.place + 14,
                                 "only ADPCM of 4 bits, in mono or stereo, is supported");
    }
    if (wav->tag == TAG_MS_ADPCM && !has_usual_coefficients(format, found->format.size)) {
        return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, found->format.place + 20,
                                 "ADPCM with coefficients of its own is not supported");
    }

    int stated = found->format.size >= 20 ? (int)coir_little_endian(format + 18, 2) : 0;
    wav->block_size = alignment;
    wav->block_frames = stated > 0 ? stated : INT32_MAX;
    wav->block_frames = frames_in_block(wav, alignment);
    if (wav->block_frames == 0) {
        return coir_audio_damaged(file, found->format.place + 12, "an ADPCM block is too small for its header");
    }

    /* The last block is padded, and the fact chunk says by how much, if it is anywhere near. */
    int64_t frames =
        (int64_t)(wav->data.size / alignment) * wav->block_frames + frames_in_block(wav, wav->data.size % alignment);
    int64_t fact = found->fact.size >= 4 ? (int64_t)coir_little_endian(file->bytes + found->fact.place, 4) : 0;
    wav->decoder.facts.frames = fact > 0 && fact <= frames && fact > frames - wav->block_frames ? fact : frames;
    return check_blocks(wav);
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
    coir_decoder_set_speakers(decoder, extensible ? (uint32_t)coir_little_endian(format + 20, 4) : 0);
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

static void write_header(const wav_decoder *wav)
{
    uint64_t channels = (uint64_t)wav->decoder.facts.channels, width = (uint64_t)wav->width;
    static const uint8_t blank[HEADER_SIZE] = "RIFF\0\0\0\0WAVEfmt \20\0\0\0................data";
    uint8_t *header = memcpy(wav->block, blank, sizeof blank);
    coir_little_endian_put(header + 4, 4, HEADER_SIZE - 8 + wav->block_size);
    coir_little_endian_put(header + 20, 2, wav->tag);
    coir_little_endian_put(header + 22, 2, channels);
    coir_little_endian_put(header + 24, 4, (uint64_t)wav->decoder.facts.rate);
    coir_little_endian_put(header + 32, 2, width > 0 ? width * channels : wav->block_size);
    coir_little_endian_put(header + 34, 2, width > 0 ? 8 * width : 4);
    coir_little_endian_put(header + 40, 4, wav->block_size);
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

    wav->block = coir_alloc(HEADER_SIZE + wav->block_size);
    wav->samples = coir_alloc((size_t)wav->block_frames * (size_t)decoder->facts.channels * sizeof(float));
    if (!wav->block || !wav->samples) {
        return false;
    }
    write_header(wav);
    coir_decoder_set_interleaved(decoder, wav->samples);
    return true;
}

static void close_wav(coir_decoder *decoder)
{
    wav_decoder *wav = (wav_decoder *)decoder;
    coir_free(wav->block);
    coir_free(wav->samples);
}

/* ---- Samples ---- */

static bool next_wav(coir_decoder *decoder)
{
    wav_decoder *wav = (wav_decoder *)decoder;
    size_t offset = wav->next_block++ * wav->block_size;
    if (offset >= wav->data.size) {
        return false;
    }

    size_t left = wav->data.size - offset, size = left < wav->block_size ? left : wav->block_size;
    memcpy(wav->block + HEADER_SIZE, decoder->file.bytes + wav->data.place + offset, size);
    decoder->block.frames = frames_in_block(wav, size);
    memset(wav->samples, 0, (size_t)decoder->block.frames * (size_t)decoder->facts.channels * sizeof(float));

    /* None of these allocates. */
    ma_dr_wav reader;
    if (ma_dr_wav_init_memory(&reader, wav->block, HEADER_SIZE + wav->block_size, NULL)) {
        ma_dr_wav_read_pcm_frames_f32(&reader, (ma_uint64)decoder->block.frames, wav->samples);
        ma_dr_wav_uninit(&reader);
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
