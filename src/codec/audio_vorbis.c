/* Ogg Vorbis, through libvorbisfile. */
#include "codec/audio_formats.h"
#include "codec/audio_ogg_heap.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <stdio.h>
#include <vorbis/vorbisfile.h>

enum {
    MAX_PAGE_SIZE = 1 << 16,
    BLOCK_FRAMES = 4096,
};

typedef struct vorbis_decoder {
    coir_decoder decoder;
    OggVorbis_File ogg;
    coir_ogg_heap heap;
    size_t place;
    int64_t target; /* of a seek */
    bool checked;   /* another decoder has opened the same file */
    bool lost;      /* a seek has failed */
} vorbis_decoder;

/* ---- The file ---- */

static size_t read_bytes(void *bytes, size_t size, size_t count, void *user)
{
    vorbis_decoder *vorbis = user;
    const coir_audio_file *file = &vorbis->decoder.file;
    size_t left = (file->end - vorbis->place) / size;
    count = count < left ? count : left;
    memcpy(bytes, file->bytes + vorbis->place, size * count);
    vorbis->place += size * count;
    return count;
}

static long tell(void *user)
{
    const vorbis_decoder *vorbis = user;
    return (long)(vorbis->place - vorbis->decoder.file.start);
}

static int seek(void *user, ogg_int64_t offset, int whence)
{
    vorbis_decoder *vorbis = user;
    const coir_audio_file *file = &vorbis->decoder.file;
    size_t from = whence == SEEK_CUR ? vorbis->place : file->start;
    int64_t place = (int64_t)(whence == SEEK_END ? file->end : from) + offset;
    if (place < (int64_t)file->start || place > (int64_t)file->end) {
        return -1;
    }
    vorbis->place = (size_t)place;
    return 0;
}

/* Takes the page at `place`, if it is whole and matches its checksum. */
static bool read_page(const coir_audio_file *file, size_t place, ogg_sync_state *sync, ogg_page *page)
{
    for (size_t fed = place + (size_t)(sync->fill - sync->returned);;) {
        long size = ogg_sync_pageseek(sync, page);
        if (size != 0) {
            return size > 0 || coir_audio_damaged(file, place, "an Ogg page does not match its checksum");
        }
        size_t more = file->end - fed < MAX_PAGE_SIZE ? file->end - fed : MAX_PAGE_SIZE;
        if (more == 0) {
            return coir_audio_damaged(file, place, "the file is cut short in an Ogg page");
        }
        char *buffer = ogg_sync_buffer(sync, (long)more);
        if (!buffer) {
            return coir_audio_out_of_memory(file);
        }
        memcpy(buffer, file->bytes + fed, more);
        ogg_sync_wrote(sync, (long)more);
        fed += more;
    }
}

/* libvorbisfile passes over damage without a word, so the pages are read once first. This also leaves
 * out a tag or padding after the last page. */
static bool check_pages(coir_audio_file *file, ogg_sync_state *sync)
{
    ogg_page page = {0};
    int serial = 0;
    long number = -1; /* of the Vorbis stream's last page */
    bool begun = false, ended = false;
    size_t place = file->start;
    for (; coir_audio_has(file, place, "OggS"); place += (size_t)(page.header_len + page.body_len)) {
        if (!read_page(file, place, sync, &page)) {
            return false;
        }
        if (begun && ogg_page_bos(&page)) {
            return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, place, "a chain of Ogg streams is not supported");
        }
        begun = !ogg_page_bos(&page);
        if (number < 0 && coir_audio_has(file, place + (size_t)page.header_len, "\1vorbis")) {
            serial = ogg_page_serialno(&page);
            number = ogg_page_pageno(&page);
        } else if (number >= 0 && ogg_page_serialno(&page) == serial) {
            if (ogg_page_pageno(&page) - 1 != number) {
                return coir_audio_damaged(file, place, "an Ogg page is missing");
            }
            number++;
            ended = ogg_page_eos(&page);
        }
    }
    if (!ended && place < file->end && !coir_audio_has(file, place, "TAG")) {
        return coir_audio_damaged(file, place, "an Ogg page should begin here");
    }
    file->end = place;
    return true;
}

/* ---- Decoding ---- */

static bool start_library(vorbis_decoder *vorbis)
{
    const coir_audio_file *file = &vorbis->decoder.file;
    vorbis->place = file->start;
    int result = ov_open_callbacks(vorbis, &vorbis->ogg, NULL, 0, (ov_callbacks){read_bytes, seek, NULL, tell});
    if (result == OV_ENOTVORBIS) {
        return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, file->start, "the Ogg file has no Vorbis stream");
    }

    /* The first seek builds the decoder's tables. */
    if (result < 0 || (ov_pcm_total(&vorbis->ogg, 0) > 0 && ov_pcm_seek(&vorbis->ogg, 0) < 0)) {
        return coir_audio_damaged(file, vorbis->place, "the Vorbis headers are damaged, or use the obsolete floor 0");
    }
    return true;
}

/* libvorbis has this, but not in a public header. */
void *_vorbis_block_alloc(vorbis_block *block, long bytes); /* NOLINT: the name is theirs */

/* The libraries' three buffers grow when they are too small and never shrink. They grow now, and not on the audio thread. */
static bool reserve_buffers(OggVorbis_File *ogg)
{
    long size = 2L * MAX_PAGE_SIZE;
    ogg_packet filler = {.packet = (unsigned char *)ogg_sync_buffer(&ogg->oy, size), .bytes = size};
    return filler.packet && ogg_stream_packetin(&ogg->os, &filler) == 0 && ogg_stream_reset(&ogg->os) == 0 &&
           _vorbis_block_alloc(&ogg->vb, ogg->vi->channels * (8L * vorbis_info_blocksize(ogg->vi, 1) + 1024));
}

static bool open_stream(void *user)
{
    static const char *const speakers[] = {"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"};
    vorbis_decoder *vorbis = user;
    coir_decoder *decoder = &vorbis->decoder;
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    bool whole = vorbis->checked || check_pages(&decoder->file, &sync);
    ogg_sync_clear(&sync);
    if (!whole || !start_library(vorbis)) {
        return false;
    }

    const vorbis_info *info = ov_info(&vorbis->ogg, 0);
    if (!coir_decoder_set_layout(decoder, decoder->file.start, (uint32_t)info->channels, (uint32_t)info->rate)) {
        return false;
    }
    memset(decoder->speakers, 'c', sizeof decoder->speakers);
    if (info->channels >= 3 && info->channels <= 8) {
        memcpy(decoder->speakers, speakers[info->channels - 3], (size_t)info->channels);
    }
    decoder->facts.frames = ov_pcm_total(&vorbis->ogg, 0);
    decoder->block.stride = 1;

    const vorbis_comment *comments = ov_comment(&vorbis->ogg, 0);
    coir_loop_comments loop = {0};
    for (int i = 0; i < comments->comments; i++) {
        coir_loop_read_comment(&loop, comments->user_comments[i], (size_t)comments->comment_lengths[i], (int)info->rate);
    }
    decoder->file.loop = coir_loop_from_comments(loop);
    return !vorbis->checked || decoder->facts.frames == 0 || reserve_buffers(&vorbis->ogg) ||
           coir_audio_out_of_memory(&decoder->file);
}

static bool open_vorbis(coir_decoder *decoder, const coir_decoder *checked)
{
    vorbis_decoder *vorbis = (vorbis_decoder *)decoder;
    vorbis->checked = checked != NULL;
    return coir_ogg_heap_run(&vorbis->heap, open_stream, vorbis) ||
           (vorbis->heap.exhausted && coir_audio_out_of_memory(&decoder->file));
}

static bool clear_stream(void *user)
{
    return ov_clear(&((vorbis_decoder *)user)->ogg) == 0;
}

static void close_vorbis(coir_decoder *decoder)
{
    vorbis_decoder *vorbis = (vorbis_decoder *)decoder;
    coir_ogg_heap_run(&vorbis->heap, clear_stream, vorbis);
    coir_ogg_heap_free(&vorbis->heap);
}

static bool read_block(void *user)
{
    vorbis_decoder *vorbis = user;
    coir_decoder *decoder = &vorbis->decoder;
    float **channels = NULL;
    long frames = vorbis->lost ? 0 : ov_read_float(&vorbis->ogg, &channels, BLOCK_FRAMES, NULL);
    if (frames <= 0) {
        return frames == OV_HOLE;
    }
    for (int channel = 0; channel < decoder->facts.channels; channel++) {
        decoder->block.channels[channel] = channels[channel];
    }
    decoder->block.frames = (int)frames;
    return true;
}

static bool next_vorbis(coir_decoder *decoder)
{
    return coir_ogg_heap_run(&((vorbis_decoder *)decoder)->heap, read_block, decoder);
}

static bool seek_stream(void *user)
{
    vorbis_decoder *vorbis = user;
    return ov_pcm_seek(&vorbis->ogg, vorbis->target) >= 0;
}

static int64_t seek_vorbis(coir_decoder *decoder, int64_t frame)
{
    vorbis_decoder *vorbis = (vorbis_decoder *)decoder;
    vorbis->target = frame;
    vorbis->lost = !coir_ogg_heap_run(&vorbis->heap, seek_stream, vorbis);
    return frame;
}

const coir_audio_format coir_vorbis_format = {"ogg",      sizeof(vorbis_decoder), open_vorbis, close_vorbis, next_vorbis,
                                              seek_vorbis};
