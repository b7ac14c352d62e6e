#include "base/memory.h"
#include "codec/bitmap_formats.h"

#include <string.h>

enum {
    MAX_FILE_SIZE = 1 << 30
};

/* Formats that turn up where a PNG or a JPEG was meant, named so that the message can say what to convert. */
static const struct {
    const char *name;
    size_t offset, size;
    const char *magic;
} other_formats[] = {
    {"GIF", 0, 4, "GIF8"},
    {"WebP", 8, 4, "WEBP"},
    {"BMP", 0, 2, "BM"},
    {"TIFF", 0, 4, "II*\0"},
    {"TIFF", 0, 4, "MM\0*"},
    {"Photoshop", 0, 4, "8BPS"},
    {"PVR", 0, 4, "PVR\3"},
    {"PVR", 44, 4, "PVR!"},
    {"CCZ (compressed PVR)", 0, 3, "CCZ"},
    {"PKM (ETC)", 0, 4, "PKM "},
    {"KTX", 0, 4, "\xabKTX"},
    {"DDS", 0, 4, "DDS "},
    {"ASTC", 0, 4, "\x13\xab\xa1\x5c"},
    {"AVIF", 4, 7, "ftypavi"},
    {"HEIC", 4, 7, "ftyphei"},
    {"HEIC", 4, 8, "ftypmif1"},
    {"JPEG 2000", 4, 4, "jP  "},
    {"JPEG XL", 4, 4, "JXL "},
    {"JPEG XL", 0, 2, "\xff\x0a"},
    {"QOI", 0, 4, "qoif"},
    {"ICO", 0, 4, "\0\0\1\0"},
    {"SVG", 0, 4, "<svg"},
    {"gzip (such as compressed PVR)", 0, 2, "\x1f\x8b"},
};

static bool holds(coir_span file, size_t offset, const char *magic, size_t size)
{
    return file.size >= offset + size && memcmp(file.bytes + offset, magic, size) == 0;
}

const char *coir_bitmap_foreign(const uint8_t *bytes, size_t size)
{
    coir_span file = {bytes, size};
    bool own = holds(file, 0, "\x89PNG", 4) || holds(file, 0, "\xff\xd8", 2);
    for (size_t i = 0; !own && i < sizeof other_formats / sizeof *other_formats; i++) {
        if (holds(file, other_formats[i].offset, other_formats[i].magic, other_formats[i].size)) {
            return other_formats[i].name;
        }
    }
    return NULL;
}

bool coir_bitmap_recognise(const uint8_t *bytes, size_t size)
{
    coir_span file = {bytes, size};
    return holds(file, 0, "\x89PNG", 4) || holds(file, 0, "\xff\xd8", 2) || coir_bitmap_foreign(bytes, size);
}

static bool decode_any(coir_bitmap *bitmap, const char *name, coir_span file, uint32_t *orientation)
{
    if (holds(file, 0, "\x89PNG", 4)) {
        return coir_png_decode(bitmap, name, file, orientation);
    }
    if (holds(file, 0, "\xff\xd8", 2)) {
        return coir_jpeg_decode(bitmap, name, file, orientation);
    }
    const char *format = coir_bitmap_foreign(file.bytes, file.size);
    if (format) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: %s files are not supported; save the image as PNG or JPEG", name,
                         format);
    }
    if (holds(file, 0, "version https://git-lfs", 23)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is a Git LFS pointer; `git lfs pull` fetches the image", name);
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: the file is not a PNG or JPEG image", name);
}

bool coir_bitmap_check_size(const char *name, size_t at, uint32_t width, uint32_t height)
{
    if (width == 0 || height == 0) {
        return coir_bitmap_damaged(name, at, "its width or height is zero");
    }
    if (width > COIR_BITMAP_MAX_SIDE || height > COIR_BITMAP_MAX_SIDE || width * height > COIR_BITMAP_MAX_PIXELS) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the image is %lu x %lu pixels; the limit is %d on a side and %d in all",
                         name, (unsigned long)width, (unsigned long)height, COIR_BITMAP_MAX_SIDE, COIR_BITMAP_MAX_PIXELS);
    }
    return true;
}

bool coir_bitmap_decode(coir_bitmap *bitmap, const char *name, const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty", name);
    }
    if (size > MAX_FILE_SIZE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the file is over 1 GiB, the limit for an image", name);
    }

    coir_bitmap decoded = {0};
    uint32_t orientation = 0;
    if (!decode_any(&decoded, name, (coir_span){bytes, size}, &orientation)) {
        coir_free(decoded.pixels);
        return false;
    }
    if (!coir_exif_orient(&decoded, orientation)) {
        coir_free(decoded.pixels);
        return coir_bitmap_out_of_memory(name);
    }
    *bitmap = decoded;
    return true;
}
