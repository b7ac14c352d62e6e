#include "modules/particles/particle_image.h"

#include "base/memory.h"
#include "codec/bitmap_formats.h"
#include "io/unpack.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

typedef struct tiff_source {
    coir_span file;
    uint64_t at;
    char error[160]; /* the first */
} tiff_source;

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t wanted)
{
    tiff_source *source = handle;
    if (source->at >= source->file.size || wanted <= 0) {
        return 0;
    }
    size_t left = source->file.size - (size_t)source->at, count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(to, source->file.bytes + source->at, count);
    source->at += count;
    return (tmsize_t)count;
}

static tmsize_t write_nothing(thandle_t handle, void *from, tmsize_t count)
{
    (void)handle, (void)from, (void)count;
    return 0;
}

static toff_t size_of(thandle_t handle)
{
    return ((tiff_source *)handle)->file.size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    tiff_source *source = handle;
    toff_t from = whence == SEEK_CUR ? source->at : 0;
    source->at = (whence == SEEK_END ? source->file.size : from) + offset;
    return source->at;
}

static int close_nothing(thandle_t handle)
{
    (void)handle;
    return 0;
}

/* With no source, it drops the message. */
COIR_PRINTF(4, 0) static int keep_error(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments)
{
    (void)tiff, (void)module;
    tiff_source *source = user;
    if (source && !source->error[0]) {
        (void)vsnprintf(source->error, sizeof source->error, format, arguments);
    }
    return 1;
}

static bool damaged(const char *name, const tiff_source *source)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: the TIFF is damaged: %s", name, source->error);
}

static uint8_t straight(uint32_t premultiplied, uint32_t alpha)
{
    return (uint8_t)(premultiplied < alpha ? (premultiplied * 255 + alpha / 2) / alpha : 255);
}

static bool read_pixels(coir_bitmap *bitmap, const char *name, TIFF *tiff, const tiff_source *source)
{
    uint32_t width = 0, height = 0;
    uint16_t packing = COMPRESSION_NONE;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &packing);
    if (width == 0 || height == 0 || width > COIR_TIFF_MAX_SIDE || height > COIR_TIFF_MAX_SIDE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the TIFF is %lu x %lu pixels; the limit is 1 to %d on a side", name,
                         (unsigned long)width, (unsigned long)height, COIR_TIFF_MAX_SIDE);
    }

    /* libtiff is built with no others, and would report them as damage. */
    if (packing != COMPRESSION_NONE && packing != COMPRESSION_LZW && packing != COMPRESSION_PACKBITS &&
        packing != COMPRESSION_ADOBE_DEFLATE && packing != COMPRESSION_DEFLATE) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: TIFF compression %d is not supported; use a PNG", name, packing);
    }

    uint32_t *raster = coir_alloc((size_t)width * height * sizeof *raster);
    if (!raster) {
        return coir_bitmap_out_of_memory(name);
    }
    if (!TIFFReadRGBAImageOriented(tiff, width, height, raster, ORIENTATION_TOPLEFT, 1)) {
        coir_free(raster);
        return damaged(name, source);
    }
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t pixel = raster[i], alpha = TIFFGetA(pixel);
        coir_color color = {straight(TIFFGetR(pixel), alpha), straight(TIFFGetG(pixel), alpha),
                            straight(TIFFGetB(pixel), alpha), (uint8_t)alpha};
        memcpy(&raster[i], &color, sizeof color);
    }
    *bitmap = (coir_bitmap){(int)width, (int)height, (coir_color *)raster};
    return true;
}

static bool decode_tiff(coir_bitmap *bitmap, const char *name, coir_span file)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return coir_bitmap_out_of_memory(name);
    }
    tiff_source source = {.file = file};
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, COIR_EMBEDDED_MAX_SIZE);
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_error, NULL);
    TIFF *tiff = TIFFClientOpenExt("TIFF", "rm", &source, read_bytes, write_nothing, seek, close_nothing, size_of, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff) {
        return damaged(name, &source);
    }
    bool decoded = read_pixels(bitmap, name, tiff, &source);
    TIFFClose(tiff);
    return decoded;
}

bool coir_particle_image_decode(coir_bitmap *bitmap, const char *name, const uint8_t *bytes, size_t size)
{
    bool tiff = size >= 4 && (memcmp(bytes, "II*\0", 4) == 0 || memcmp(bytes, "MM\0*", 4) == 0);
    return tiff ? decode_tiff(bitmap, name, (coir_span){bytes, size}) : coir_bitmap_decode(bitmap, name, bytes, size);
}

bool coir_particle_image_unpack(coir_bitmap *bitmap, const char *name, const char *text)
{
    coir_unpacked data = {0}, inflated = {0};
    bool done = coir_base64_decode(&data, name, text, strlen(text));

    /* These are the first bytes of gzip and of zlib, and of no image. */
    if (done && (data.bytes[0] == 0x1f || data.bytes[0] == 0x78)) {
        done = coir_unpack_at_most(&inflated, name, COIR_PACKING_GZIP, data.bytes, data.size, COIR_EMBEDDED_MAX_SIZE);
        coir_free(data.bytes);
        data = inflated;
    }
    done = done && coir_particle_image_decode(bitmap, name, data.bytes, data.size);
    coir_free(data.bytes);
    return done;
}
