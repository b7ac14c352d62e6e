/* JPEG, through libjpeg-turbo. */
#include "base/memory.h"
#include "codec/bitmap_formats.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

/* jpeglib.h needs stdio.h first, and the other two need jpeglib.h. */
#include <jpeglib.h>

#include <jerror.h>
#include <jmemsys.h>

enum {
    MAX_SCANS = 100, /* encoders write about ten; each costs a pass over the image, and can be a few bytes long */
    EXIF_MARKER = JPEG_APP0 + 1,
};

/* libjpeg leaves a failed call by longjmp. Only this file's functions and its own are on the stack then. */
typedef struct jpeg_reader {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    const char *name;
    coir_span file;
} jpeg_reader;

/* ---- Failures ---- */

static size_t place(const jpeg_reader *jpeg)
{
    return jpeg->decoder.src ? jpeg->file.size - jpeg->decoder.src->bytes_in_buffer : 0;
}

static bool unsupported(const jpeg_reader *jpeg, const char *kind)
{
    return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: %s is not supported; save the image as an ordinary JPEG or a PNG",
                     jpeg->name, kind);
}

static bool lacks_pixels(const jpeg_reader *jpeg)
{
    return coir_bitmap_damaged(jpeg->name, place(jpeg), "some of its pixels are missing or garbled");
}

static bool report(jpeg_reader *jpeg)
{
    char cause[JMSG_LENGTH_MAX];
    switch (jpeg->errors.msg_code) {
    case JERR_OUT_OF_MEMORY:
        return coir_bitmap_out_of_memory(jpeg->name);
    case JWRN_JPEG_EOF:
        return coir_bitmap_cut_short(jpeg->name, jpeg->file.size);
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_MUST_RESYNC:
        return lacks_pixels(jpeg);
    case JERR_ARITH_NOTIMPL:
    case JERR_SOF_UNSUPPORTED:
        return unsupported(jpeg, "lossless or arithmetic-coded JPEG");
    case JERR_BAD_PRECISION:
        return unsupported(jpeg, "12-bit JPEG");
    case JERR_FRACT_SAMPLE_NOTIMPL:
        return unsupported(jpeg, "a JPEG with fractional colour subsampling");
    default:
        jpeg->errors.format_message((j_common_ptr)&jpeg->decoder, cause);
        return coir_bitmap_damaged(jpeg->name, place(jpeg), cause);
    }
}

static void on_error(j_common_ptr decoder)
{
    jpeg_reader *jpeg = decoder->client_data;
    report(jpeg);
    longjmp(jpeg->on_failure, 1);
}

/* After these warnings, libjpeg would invent the pixels that are missing. The others are harmless. */
static void on_message(j_common_ptr decoder, int level)
{
    (void)level;
    int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) {
        on_error(decoder);
    }
}

static void limit_scans(j_common_ptr decoder)
{
    jpeg_reader *jpeg = decoder->client_data;
    if (jpeg->decoder.input_scan_number > MAX_SCANS) {
        coir_fail(COIR_ERROR_LIMIT, "%s: the image has more than %d progressive passes", jpeg->name, MAX_SCANS);
        longjmp(jpeg->on_failure, 1);
    }
}

/* ---- Decoding ---- */

static uint32_t find_orientation(const jpeg_reader *jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->decoder.marker_list; marker; marker = marker->next) {
        if (marker->data_length >= 6 && memcmp(marker->data, "Exif\0", 6) == 0) {
            return coir_exif_orientation((coir_span){marker->data + 6, marker->data_length - 6});
        }
    }
    return 0;
}

static bool check_header(const jpeg_reader *jpeg)
{
    const struct jpeg_decompress_struct *decoder = &jpeg->decoder;
    if (!coir_bitmap_check_size(jpeg->name, place(jpeg), decoder->image_width, decoder->image_height)) {
        return false;
    }

    /* Each block takes at least a bit, so a small file that claims a huge size is refused before the memory is allocated. */
    if ((size_t)decoder->comp_info->width_in_blocks * decoder->comp_info->height_in_blocks / 8 > jpeg->file.size) {
        return lacks_pixels(jpeg);
    }
    return decoder->num_components != 4 || decoder->saw_Adobe_marker ||
           unsupported(jpeg, "CMYK JPEG without Adobe's marker");
}

/* Adobe stores each ink inverted, so 255 is no ink. Black is where alpha will be. */
static void convert_cmyk(coir_color *pixels, int count)
{
    for (int i = 0; i < count; i++) {
        coir_color inks = pixels[i];
        pixels[i] = (coir_color){(uint8_t)((inks.r * inks.a + 127) / 255), (uint8_t)((inks.g * inks.a + 127) / 255),
                                 (uint8_t)((inks.b * inks.a + 127) / 255), 255};
    }
}

static bool read_image(jpeg_reader *jpeg, coir_bitmap *bitmap, uint32_t *orientation)
{
    struct jpeg_decompress_struct *decoder = &jpeg->decoder;
    jpeg_create_decompress(decoder);
    decoder->progress = &jpeg->progress;
    jpeg_mem_src(decoder, jpeg->file.bytes, (unsigned long)jpeg->file.size);
    jpeg_save_markers(decoder, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(decoder, TRUE);
    if (!check_header(jpeg)) {
        return false;
    }
    *orientation = find_orientation(jpeg);

    bool cmyk = decoder->num_components == 4;
    decoder->out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    size_t width = decoder->output_width, height = decoder->output_height;
    *bitmap = (coir_bitmap){(int)width, (int)height, coir_realloc(NULL, width * height * sizeof(coir_color))};
    if (!bitmap->pixels) {
        return coir_bitmap_out_of_memory(jpeg->name);
    }
    while (decoder->output_scanline < height) {
        JSAMPROW row = (JSAMPROW)(bitmap->pixels + decoder->output_scanline * width);
        jpeg_read_scanlines(decoder, &row, 1);
    }
    jpeg_finish_decompress(decoder);
    if (cmyk) {
        convert_cmyk(bitmap->pixels, bitmap->width * bitmap->height);
    }
    return true;
}

/* A function of its own, so that no local variable changes between setjmp and longjmp. */
static bool try_read_image(jpeg_reader *jpeg, coir_bitmap *bitmap, uint32_t *orientation)
{
    if (setjmp(jpeg->on_failure) != 0) {
        return false;
    }
    return read_image(jpeg, bitmap, orientation);
}

bool coir_jpeg_decode(coir_bitmap *bitmap, const char *name, coir_span file, uint32_t *orientation)
{
    jpeg_reader jpeg = {.progress.progress_monitor = limit_scans, .name = name, .file = file};
    jpeg.decoder.client_data = &jpeg;
    jpeg.decoder.err = jpeg_std_error(&jpeg.errors);
    jpeg.errors.error_exit = on_error;
    jpeg.errors.emit_message = on_message;
    bool decoded = try_read_image(&jpeg, bitmap, orientation);
    jpeg_destroy_decompress(&jpeg.decoder);
    return decoded;
}

/* ---- Memory: the functions of jmemsys.h, which libjpeg leaves to the program ---- */

void *jpeg_get_small(j_common_ptr cinfo, size_t sizeofobject)
{
    return jpeg_get_large(cinfo, sizeofobject);
}

void jpeg_free_small(j_common_ptr cinfo, void *object, size_t sizeofobject)
{
    jpeg_free_large(cinfo, object, sizeofobject);
}

/* libjpeg would try again for less, though the failure has been reported. */
void *jpeg_get_large(j_common_ptr cinfo, size_t sizeofobject)
{
    void *block = coir_realloc(NULL, sizeofobject);
    if (!block) {
        ERREXIT(cinfo, JERR_OUT_OF_MEMORY);
    }
    return block;
}

void jpeg_free_large(j_common_ptr cinfo, void *object, size_t sizeofobject)
{
    (void)cinfo, (void)sizeofobject;
    coir_free(object);
}

size_t jpeg_mem_available(j_common_ptr cinfo, size_t min_bytes_needed, size_t max_bytes_needed, size_t already_allocated)
{
    (void)cinfo, (void)min_bytes_needed, (void)already_allocated;
    return max_bytes_needed;
}

void jpeg_open_backing_store(j_common_ptr cinfo, backing_store_ptr info, long total_bytes_needed)
{
    (void)info, (void)total_bytes_needed;
    ERREXIT(cinfo, JERR_NO_BACKING_STORE);
}

long jpeg_mem_init(j_common_ptr cinfo)
{
    (void)cinfo;
    return 0;
}

void jpeg_mem_term(j_common_ptr cinfo)
{
    (void)cinfo;
}
