/* FLAC, through miniaudio. */
#include "base/memory.h"
#include "codec/audio_flac_frames.h"

#include <miniaudio_flac.h>

enum {
    BLOCK_FRAMES = 512,
    MAX_CHANNELS = 8,
};

typedef struct flac_decoder {
    coir_decoder decoder;
    ma_dr_flac *stream;
    coir_loop_comments loop;
    int rate; /* for the comments, which are read before `stream` is set */
    bool out_of_memory;
    bool lost; /* a seek has failed */
    float samples[BLOCK_FRAMES * MAX_CHANNELS];
} flac_decoder;

static void *reallocate(void *block, size_t size, void *user)
{
    flac_decoder *flac = user;
    void *moved = coir_realloc(block, size);
    flac->out_of_memory |= moved == NULL;
    return moved;
}

static void release(void *block, void *user)
{
    (void)user;
    coir_free(block);
}

static void read_metadata(void *user, ma_dr_flac_metadata *metadata)
{
    flac_decoder *flac = user;
    if (metadata->type == MA_DR_FLAC_METADATA_BLOCK_TYPE_STREAMINFO) {
        flac->rate = (int)metadata->data.streaminfo.sampleRate;
    } else if (metadata->type == MA_DR_FLAC_METADATA_BLOCK_TYPE_VORBIS_COMMENT) {
        ma_dr_flac_vorbis_comment_iterator comments;
        ma_dr_flac_init_vorbis_comment_iterator(&comments, metadata->data.vorbis_comment.commentCount,
                                                metadata->data.vorbis_comment.pComments);
        ma_uint32 size = 0;
        for (const char *comment = NULL; (comment = ma_dr_flac_next_vorbis_comment(&comments, &size)) != NULL;) {
            coir_loop_read_comment(&flac->loop, comment, size, flac->rate);
        }
    }
}

/* After a failed seek, the library seeks back, and that can fail in turn without end. From the start it cannot. */
static int64_t seek_flac(coir_decoder *decoder, int64_t frame)
{
    flac_decoder *flac = (flac_decoder *)decoder;
    flac->lost =
        !ma_dr_flac_seek_to_pcm_frame(flac->stream, 0) || !ma_dr_flac_seek_to_pcm_frame(flac->stream, (ma_uint64)frame);
    return frame;
}

static bool next_flac(coir_decoder *decoder)
{
    flac_decoder *flac = (flac_decoder *)decoder;
    decoder->block.frames = flac->lost ? 0 : (int)ma_dr_flac_read_pcm_frames_f32(flac->stream, BLOCK_FRAMES, flac->samples);
    return decoder->block.frames > 0;
}

static bool measure(flac_decoder *flac)
{
    coir_decoder *decoder = &flac->decoder;
    decoder->facts.frames = (int64_t)flac->stream->totalPCMFrameCount;

    /* An encoder that wrote to a pipe could not go back to fill in the length. */
    bool stated = decoder->facts.frames > 0;
    size_t first = decoder->file.start + (size_t)flac->stream->firstFLACFramePosInBytes;
    if (!coir_flac_check_frames(&decoder->file, first, &decoder->facts.frames)) {
        return false;
    }
    if (!stated) {
        return true;
    }
    seek_flac(decoder, decoder->facts.frames - 1);
    return next_flac(decoder) ||
           coir_audio_damaged(&decoder->file, decoder->file.end, "the last FLAC frame is damaged or cut short");
}

static bool open_flac(coir_decoder *decoder, const coir_decoder *checked)
{
    flac_decoder *flac = (flac_decoder *)decoder;
    coir_audio_file *file = &decoder->file;
    ma_allocation_callbacks allocator = {.pUserData = flac, .onRealloc = reallocate, .onFree = release};
    flac->stream = ma_dr_flac_open_memory_with_metadata(file->bytes + file->start, file->end - file->start,
                                                        checked ? NULL : read_metadata, flac, &allocator);
    if (flac->out_of_memory) {
        return coir_audio_out_of_memory(file);
    }
    if (!flac->stream) {
        return coir_audio_damaged(file, file->start, "the FLAC headers are damaged or cut short");
    }
    if (flac->stream->bitsPerSample > 24) {
        return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, file->start,
                                 "FLAC of 32 bits is not supported; use 16 or 24");
    }
    if (!coir_decoder_set_layout(decoder, file->start, flac->stream->channels, flac->stream->sampleRate)) {
        return false;
    }
    coir_decoder_set_speakers(decoder, 0);
    coir_decoder_set_interleaved(decoder, flac->samples);

    if (checked) {
        decoder->facts.frames = checked->facts.frames;
    } else if (measure(flac)) {
        file->loop = coir_loop_from_comments(flac->loop);
    } else {
        return false;
    }
    flac->stream->totalPCMFrameCount = (ma_uint64)decoder->facts.frames; /* which limits a seek */
    return true;
}

static void close_flac(coir_decoder *decoder)
{
    ma_dr_flac_close(((flac_decoder *)decoder)->stream);
}

const coir_audio_format coir_flac_format = {"flac", sizeof(flac_decoder), open_flac, close_flac, next_flac, seek_flac};
