/* PNG, through libspng. */
#include "base/memory.h"
#include "codec/bitmap_formats.h"

#include <spng.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    MAX_DEFLATE_RATIO = 1032,
    MAX_METADATA_GROWTH = 64 << 20, /* libspng inflates text and colour profiles, though nothing uses them */
    MAX_METADATA_CHUNKS = 1 << 16,
};

/* ---- Memory ---- */

/* libspng reports a failed allocation inside zlib as damage, and its allocator has no user data. */
static _Thread_local bool out_of_memory;

static void *SPNG_CDECL reallocate(void *block, size_t size)
{
    void *moved = coir_realloc(block, size);
    out_of_memory |= moved == NULL;
    return moved;
}

static void *SPNG_CDECL allocate(size_t size)
{
    return reallocate(NULL, size);
}

static void *SPNG_CDECL allocate_zeroed(size_t count, size_t size)
{
    void *block = allocate(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

static spng_ctx *create_context(int flags)
{
    out_of_memory = false;
    return spng_ctx_new2(&(struct spng_alloc){allocate, reallocate, allocate_zeroed, coir_free}, flags);
}

/* ---- Decoding ---- */

typedef struct png_reader {
    spng_ctx *context;
    const char *name;
    coir_span file;
    size_t place;
} png_reader;

static int read_bytes(spng_ctx *context, void *user, void *bytes, size_t size)
{
    (void)context;
    png_reader *png = user;
    if (size > png->file.size - png->place) {
        return SPNG_IO_ERROR; /* in a checksum, libspng takes SPNG_IO_EOF for success */
    }
    memcpy(bytes, png->file.bytes + png->place, size);
    png->place += size;
    return 0;
}

/* Reports the result of a call to libspng, if it is a failure. */
static bool check(const png_reader *png, int result)
{
    if (out_of_memory) {
        return coir_bitmap_out_of_memory(png->name);
    }
    switch (result) {
    case SPNG_OK:
        return true;
    case SPNG_IO_ERROR:
        return coir_bitmap_cut_short(png->name, png->file.size);
    case SPNG_ESIGNATURE:
        return coir_bitmap_damaged(png->name, 4, "its line endings were changed, as if it were text");
    case SPNG_ECHUNK_CRC:
        return coir_bitmap_damaged(png->name, png->place - 4, "a checksum does not match");
    case SPNG_EIDAT_TOO_SHORT:
        return coir_bitmap_damaged(png->name, png->place, "it holds fewer pixels than its size says");
    case SPNG_EIDAT_STREAM:
        return coir_bitmap_damaged(png->name, png->place, "its pixels cannot be decompressed");
    default:
        return coir_bitmap_damaged(png->name, png->place, spng_strerror(result));
    }
}

static bool read_header(png_reader *png, struct spng_ihdr *header)
{
    size_t metadata_limit = png->file.size + MAX_METADATA_GROWTH;
    spng_set_png_stream(png->context, read_bytes, png);
    spng_set_crc_action(png->context, SPNG_CRC_ERROR, SPNG_CRC_ERROR);
    spng_set_chunk_limits(png->context, metadata_limit, metadata_limit);
    spng_set_option(png->context, SPNG_CHUNK_COUNT_LIMIT, MAX_METADATA_CHUNKS);

    /* This reads up to the pixels, so the header's checksum is verified before its size is believed. */
    if (!check(png, spng_decode_chunks(png->context)) || !check(png, spng_get_ihdr(png->context, header)) ||
        !coir_bitmap_check_size(png->name, SIGNATURE_SIZE, header->width, header->height)) {
        return false;
    }

    /* A small file that claims a huge size is refused before the memory is allocated. */
    uint64_t least_bytes = (uint64_t)header->width * header->height * header->bit_depth / 8;
    return least_bytes / MAX_DEFLATE_RATIO <= png->file.size || check(png, SPNG_EIDAT_TOO_SHORT);
}

/* From 16 bits a channel to the nearest 8, in place. libspng would round down. */
static void narrow(uint8_t *channels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t wide = 0;
        memcpy(&wide, channels + 2 * i, sizeof wide);
        channels[i] = (uint8_t)((wide + 128) / 257);
    }
}

static bool read_pixels(png_reader *png, const struct spng_ihdr *header, coir_bitmap *bitmap)
{
    bool wide = header->bit_depth == 16;
    size_t size = (size_t)header->width * header->height * sizeof(coir_color), room = wide ? 2 * size : size;
    *bitmap = (coir_bitmap){(int)header->width, (int)header->height, allocate(room)};
    int format = wide ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
    if (!check(png, spng_decode_image(png->context, bitmap->pixels, room, format, SPNG_DECODE_TRNS)) ||
        !check(png, spng_decode_chunks(png->context))) {
        return false;
    }
    if (wide) {
        narrow((uint8_t *)bitmap->pixels, size);
        coir_color *shrunk = reallocate(bitmap->pixels, size);
        bitmap->pixels = shrunk ? shrunk : bitmap->pixels;
    }
    return check(png, SPNG_OK);
}

bool coir_png_decode(coir_bitmap *bitmap, const char *name, coir_span file, uint32_t *orientation)
{
    if (file.size >= 16 && memcmp(file.bytes + 12, "CgBI", 4) == 0) {
        return coir_fail(COIR_ERROR_UNSUPPORTED,
                         "%s: Xcode has rewritten this PNG in Apple's own form; turn off \"Compress PNG Files\"", name);
    }
    png_reader png = {.context = create_context(0), .name = name, .file = file};
    if (!png.context) {
        return coir_bitmap_out_of_memory(name);
    }

    struct spng_ihdr header = {0};
    struct spng_exif exif = {0};
    bool decoded = read_header(&png, &header) && read_pixels(&png, &header, bitmap);
    if (decoded && spng_get_exif(png.context, &exif) == SPNG_OK) {
        *orientation = coir_exif_orientation((coir_span){(const uint8_t *)exif.data, exif.length});
    }
    spng_ctx_free(png.context);
    return decoded;
}

/* ---- Encoding ---- */

bool coir_bitmap_encode_png(const coir_bitmap *bitmap, uint8_t **bytes, size_t *size)
{
    if (bitmap->width < 1 || bitmap->width > COIR_BITMAP_MAX_SIDE || bitmap->height < 1 ||
        bitmap->height > COIR_BITMAP_MAX_SIDE) {
        return coir_fail(COIR_ERROR_ARGUMENT, "cannot save an image of %d x %d pixels: a side must be 1 to %d",
                         bitmap->width, bitmap->height, COIR_BITMAP_MAX_SIDE);
    }
    spng_ctx *context = create_context(SPNG_CTX_ENCODER);
    if (!context) {
        return false;
    }
    struct spng_ihdr header = {.width = (uint32_t)bitmap->width,
                               .height = (uint32_t)bitmap->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_ihdr(context, &header);
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);

    /* Each row is stored as its difference from the row above, which is fast and suits what games draw. */
    spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);

    size_t pixels_size = (size_t)header.width * header.height * sizeof(coir_color);
    int result = spng_encode_image(context, bitmap->pixels, pixels_size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    uint8_t *file = result == SPNG_OK && !out_of_memory ? spng_get_png_buffer(context, size, NULL) : NULL;
    spng_ctx_free(context);
    if (!file) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory for a PNG of %d x %d pixels", bitmap->width, bitmap->height);
    }
    *bytes = file;
    return true;
}
