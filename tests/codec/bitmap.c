#include "support/support.h"

#include "base/memory.h"
#include "codec/bitmap.h"

#include <coir/allocator.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    WIDTH = 19,
    HEIGHT = 13,
    AFTER_PNG_HEADER = 33,
};

typedef struct file {
    uint8_t bytes[8192];
    size_t size;
} file;

typedef enum look {
    GREY = 1,
    ONE_BIT = 2,
    KEYED = 4,
    FADED = 8,
} look;

static const struct {
    const char *name;
    int look, tolerance;
} pictures[] = {
    {"rgb.png", 0, 0},
    {"interlaced.png", 0, 0},
    {"deep.png", 0, 0},
    {"palette.png", 0, 0},
    {"palette-keyed.png", KEYED, 0},
    {"rgb-keyed.png", KEYED, 0},
    {"rgba.png", FADED, 0},
    {"rgba-deep-interlaced.png", FADED, 0},
    {"grey.png", GREY, 0},
    {"grey-deep.png", GREY, 0},
    {"grey-alpha.png", GREY | FADED, 0},
    {"one-bit.png", GREY | ONE_BIT, 0},
    {"baseline.jpg", 0, 16},
    {"progressive.jpg", 0, 16},
    {"restarts.jpg", 0, 16},
    {"progressive-restarts.jpg", 0, 5},
    {"grey.jpg", GREY, 2},
    {"cmyk.jpg", 0, 8},
};

/* What pictures/make.sh draws. */
static coir_color pattern(int x, int y, int looks)
{
    coir_color color = {(uint8_t)(x * 12), (uint8_t)(y * 18), (uint8_t)((x + y) * 7), 255};
    if (looks & ONE_BIT) {
        color.r = color.r > 127 ? 255 : 0;
    }
    if (looks & GREY) {
        color.g = color.b = color.r;
    }
    if (looks & FADED) {
        color.a = (uint8_t)(x * 14);
    }
    if (looks & KEYED && x == 0) {
        color.a = 0;
    }
    return color;
}

static file load(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", PICTURES, name);
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file loaded = {0};
    loaded.size = fread(loaded.bytes, 1, sizeof loaded.bytes, stream);
    fclose(stream);
    return loaded;
}

/* From a block of the exact size, so that a read past the end is caught. */
static bool try_decode(coir_bitmap *bitmap, const file *from)
{
    uint8_t *bytes = malloc(from->size + (from->size == 0));
    memcpy(bytes, from->bytes, from->size);
    bool decoded = coir_bitmap_decode(bitmap, "hero", bytes, from->size);
    free(bytes);
    assert_true(decoded || strncmp(coir_error_message(), "hero: ", 6) == 0);
    return decoded;
}

static coir_bitmap decode(const file *from)
{
    coir_bitmap bitmap = {0};
    assert_true(try_decode(&bitmap, from));
    return bitmap;
}

static void assert_refused(const file *from, coir_error code, const char *words)
{
    coir_bitmap bitmap = {0};
    assert_false(try_decode(&bitmap, from));
    assert_error(code, words);
    assert_null(bitmap.pixels);
    assert_int_equal(allocations_live(), 0);
}

static void assert_pattern(const file *from, int looks, int tolerance)
{
    coir_bitmap bitmap = decode(from);
    assert_int_equal(bitmap.width, WIDTH);
    assert_int_equal(bitmap.height, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        coir_color found = bitmap.pixels[i], expected = pattern(i % WIDTH, i / WIDTH, looks);
        assert_int_equal(found.a, expected.a);
        if (expected.a > 0) {
            assert_near(found.r, expected.r, tolerance);
            assert_near(found.g, expected.g, tolerance);
            assert_near(found.b, expected.b, tolerance);
        }
    }
    coir_free(bitmap.pixels);
}

static void insert(file *into, size_t at, const void *bytes, size_t size)
{
    memmove(into->bytes + at + size, into->bytes + at, into->size - at);
    memcpy(into->bytes + at, bytes, size);
    into->size += size;
}

static uint8_t *find(file *in, const char *text)
{
    uint8_t *at = in->bytes;
    while (memcmp(at, text, strlen(text)) != 0) {
        assert_true(++at < in->bytes + in->size);
    }
    return at;
}

static void put_32(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void mend_checksums(file *png)
{
    for (size_t at = 8; at + 12 <= png->size;) {
        const uint8_t *length = png->bytes + at;
        size_t size = (size_t)length[2] << 8 | length[3];
        if (at + 12 + size > png->size) {
            return;
        }
        put_32(png->bytes + at + 8 + size, crc32(0, png->bytes + at + 4, (uInt)size + 4));
        at += 12 + size;
    }
}

/* Right after the header. */
static void insert_chunk(file *png, const char *type, const void *body, size_t size)
{
    uint8_t frame[12] = {0};
    put_32(frame, size);
    memcpy(frame + 4, type, 4);
    insert(png, AFTER_PNG_HEADER, frame, sizeof frame);
    insert(png, AFTER_PNG_HEADER + 8, body, size);
    mend_checksums(png);
}

static file make_png(size_t width, size_t height, uint8_t color_type, const uint8_t *rows, size_t size)
{
    file png = {"\x89PNG\r\n\x1a\n\0\0\0\rIHDRwwwwhhhh\10c\0\0\0sums\0\0\0\0IENDsums", AFTER_PNG_HEADER + 12};
    put_32(png.bytes + 16, width);
    put_32(png.bytes + 20, height);
    png.bytes[25] = color_type;

    uint8_t packed[6000];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, rows, (uLong)size), Z_OK);
    insert_chunk(&png, "IDAT", packed, packed_size);
    return png;
}

static void every_kind_of_picture_gives_its_pixels(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(pictures); i++) {
        file picture = load(pictures[i].name);
        assert_pattern(&picture, pictures[i].look, pictures[i].tolerance);
        insert(&picture, picture.size, "\xff\xd8 trailing\r\n", 13);
        assert_pattern(&picture, pictures[i].look, pictures[i].tolerance);
    }
    assert_int_equal(allocations_live(), 0);
}

static void harmless_oddities_are_ignored_as_viewers_do(void **state)
{
    (void)state;
    file png = load("rgba.png");
    insert_chunk(&png, "IDAT", "", 0);
    insert_chunk(&png, "tRNS", "\0\0\0\0\0\0", 6);
    insert_chunk(&png, "prVt", "private", 7);
    assert_pattern(&png, FADED, 0);

    file jpeg = load("baseline.jpg");
    insert(&jpeg, jpeg.size - 2, "\0\0\0\0\0\0\0\0\0\0", 10);
    insert(&jpeg, (size_t)(find(&jpeg, "\xff\xc0") - jpeg.bytes), "\0\0\xff", 3);
    insert(&jpeg, (size_t)(find(&jpeg, "\xff\xda") - jpeg.bytes), "junk\xff\0", 6);
    insert(&jpeg, 2, "\xff\xe1\0\14Exif\0\0\xff\xd8\xff\xd9", 14);
    assert_pattern(&jpeg, 0, 16);
}

static void index_past_the_palette_is_black(void **state)
{
    (void)state;
    file png = make_png(2, 1, 3, (const uint8_t[]){0, 0, 200}, 3);
    insert_chunk(&png, "PLTE", "\1\2\3", 3);
    coir_bitmap bitmap = decode(&png);
    assert_memory_equal(bitmap.pixels, "\1\2\3\xff\0\0\0\xff", 8);
    coir_free(bitmap.pixels);
}

static void palette_and_alpha_may_be_longer_than_the_image_needs(void **state)
{
    (void)state;
    file png = make_png(2, 1, 3, (const uint8_t[]){0, 0x40}, 2);
    png.bytes[24] = 1; /* bits in a pixel */
    insert_chunk(&png, "tRNS", "\x10\x20\x30\x40", 4);
    insert_chunk(&png, "PLTE", "\1\2\3\4\5\6\7\7\7", 9);
    coir_bitmap bitmap = decode(&png);
    assert_memory_equal(bitmap.pixels, "\1\2\3\x10\4\5\6\x20", 8);
    coir_free(bitmap.pixels);
}

static void assert_oriented(const file *from, const coir_bitmap *upright, uint8_t orientation)
{
    /* Where the shown top left and top right corners are in the stored picture. */
    enum {
        A = 0,
        B = WIDTH - 1,
        C = (HEIGHT - 1) * WIDTH,
        D = HEIGHT * WIDTH - 1
    };
    static const int corners[10][2] = {{A, B}, {A, B}, {B, A}, {D, C}, {C, D}, {A, C}, {C, A}, {D, B}, {B, D}, {A, B}};

    coir_bitmap shown = decode(from);
    assert_int_equal(shown.width, orientation >= 5 && orientation <= 8 ? HEIGHT : WIDTH);
    assert_int_equal(shown.width * shown.height, WIDTH * HEIGHT);
    assert_memory_equal(&shown.pixels[0], &upright->pixels[corners[orientation][0]], 4);
    assert_memory_equal(&shown.pixels[shown.width - 1], &upright->pixels[corners[orientation][1]], 4);
    coir_free(shown.pixels);
}

static file with_orientation(file jpeg, uint8_t orientation)
{
    uint8_t segment[] = "\xff\xe1\0\36Exif\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0";
    segment[28] = orientation;
    insert(&jpeg, 2, segment, sizeof segment);
    return jpeg;
}

static void exif_orientation_is_applied_in_either_byte_order(void **state)
{
    (void)state;
    const file jpeg = load("baseline.jpg"), png = load("rgb.png");
    coir_bitmap upright_jpeg = decode(&jpeg), upright_png = decode(&png);
    for (uint8_t orientation = 0; orientation <= 9; orientation++) {
        file turned = with_orientation(jpeg, orientation);
        assert_oriented(&turned, &upright_jpeg, orientation);

        uint8_t exif[] = "MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0?\0";
        exif[19] = orientation;
        turned = png;
        insert_chunk(&turned, "eXIf", exif, sizeof exif);
        assert_oriented(&turned, &upright_png, orientation);
    }
    coir_free(upright_jpeg.pixels);
    coir_free(upright_png.pixels);
}

static void file_cut_at_any_byte_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(pictures); i++) {
        file cut = load(pictures[i].name);
        while (--cut.size >= 4) {
            assert_refused(&cut, COIR_ERROR_FORMAT, "cut short");
        }
    }
    assert_refused(&(file){0}, COIR_ERROR_FORMAT, "empty");
}

static void jpeg_that_lacks_pixels_is_refused_though_it_has_an_end(void **state)
{
    (void)state;
    static const char *const names[] = {"baseline.jpg", "restarts.jpg", "grey.jpg", "progressive.jpg"};
    for (size_t i = 0; i < COUNT(names); i++) {
        file cut = load(names[i]);
        for (int lost = 0; lost < 8; lost++) {
            cut.size--;
            memcpy(cut.bytes + cut.size - 2, "\xff\xd9", 2);
            assert_refused(&cut, COIR_ERROR_FORMAT, "pixels are missing");
        }
    }
}

static void png_with_any_bit_flipped_is_refused(void **state)
{
    (void)state;
    file png = load("palette-keyed.png");
    for (size_t bit = 0; bit < png.size * 8; bit++) {
        png.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(&png, COIR_ERROR_FORMAT, "");
        png.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

static void huffman_table_with_too_many_symbols_is_refused(void **state)
{
    (void)state;
    uint8_t segment[2 + 2 + 17 + 510] = {0xff, 0xc4, 0x02, 0x11, 0x13, [19] = 255, [20] = 255};
    file jpeg = load("baseline.jpg");
    insert(&jpeg, 2, segment, sizeof segment);
    assert_refused(&jpeg, COIR_ERROR_FORMAT, "Huffman table");
}

static void *track_largest(void *user, void *block, size_t size)
{
    size_t *largest = user;
    *largest = size > *largest ? size : *largest;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

static void false_sizes_and_bombs_are_refused_in_little_memory(void **state)
{
    (void)state;
    static uint8_t zeros[4 << 20];
    size_t largest = 0;
    coir_allocator_set(track_largest, &largest);

    file png = make_png(16385, 1, 0, zeros, 16386);
    assert_refused(&png, COIR_ERROR_LIMIT, "16385 x 1 pixels");
    png = make_png(16384, 16384, 0, zeros, 100);
    assert_refused(&png, COIR_ERROR_LIMIT, "16384 x 16384 pixels");
    png = make_png(10000, 10000, 6, zeros, sizeof zeros);
    assert_refused(&png, COIR_ERROR_FORMAT, "fewer pixels");

    /* Data after the last row is never inflated. */
    png = make_png(1, 1, 6, zeros, sizeof zeros);
    coir_free(decode(&png).pixels);

    file jpeg = load("progressive.jpg");
    uint8_t *size = find(&jpeg, "\xff\xc2") + 5;
    put_32(size, 60000U << 16 | 60000);
    assert_refused(&jpeg, COIR_ERROR_LIMIT, "60000 x 60000 pixels");
    put_32(size, 10000U << 16 | 10000);
    assert_refused(&jpeg, COIR_ERROR_FORMAT, "pixels are missing");

    support_install();
    assert_in_range(largest, 1, 65536);
}

static void other_formats_are_named(void **state)
{
    (void)state;
    assert_refused(&(file){"GIF89a", 64}, COIR_ERROR_UNSUPPORTED, "GIF");
    assert_refused(&(file){"RIFF....WEBPVP8 ", 64}, COIR_ERROR_UNSUPPORTED, "WebP");
    assert_refused(&(file){"BM", 64}, COIR_ERROR_UNSUPPORTED, "BMP");
    assert_refused(&(file){"PVR\3", 64}, COIR_ERROR_UNSUPPORTED, "PVR");
    assert_refused(&(file){"version https://git-lfs", 64}, COIR_ERROR_FORMAT, "Git LFS");
    assert_refused(&(file){"<html>", 6}, COIR_ERROR_FORMAT, "not a PNG or JPEG");

    file picture = load("arithmetic.jpg");
    assert_refused(&picture, COIR_ERROR_UNSUPPORTED, "arithmetic");
    picture = load("rgb.png");
    insert(&picture, 8, "\0\0\0\4CgBIP\0 \2sums", 16);
    assert_refused(&picture, COIR_ERROR_UNSUPPORTED, "Xcode");
}

static void assert_survives_each_failed_allocation(const file *from)
{
    for (long granted = 0;; granted++) {
        coir_bitmap bitmap = {0};
        allocation_fail_after(granted);
        bool decoded = try_decode(&bitmap, from), refused = allocation_failed();
        allocation_fail_after(-1);
        coir_free(bitmap.pixels);
        assert_int_equal(allocations_live(), 0);
        assert_true(decoded != refused);
        if (decoded) {
            return;
        }
        assert_error(COIR_ERROR_MEMORY, "out of memory");
    }
}

static void decoding_survives_a_failed_allocation_anywhere(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(pictures); i++) {
        file picture = load(pictures[i].name);
        assert_survives_each_failed_allocation(&picture);
    }
    file turned = with_orientation(load("baseline.jpg"), 6);
    assert_survives_each_failed_allocation(&turned);
}

static void encoding_keeps_every_pixel_and_survives_a_failed_allocation(void **state)
{
    (void)state;
    /* Noise, which is the worst case for the size of the output. */
    static coir_color pixels[301 * 97];
    uint64_t dice = 1;
    for (size_t i = 0; i < sizeof pixels; i++) {
        ((uint8_t *)pixels)[i] = (uint8_t)roll(&dice, 256);
    }

    uint8_t *bytes = NULL;
    size_t size = 0;
    for (long granted = 0; !bytes; granted++) {
        assert_int_equal(allocations_live(), 0);
        allocation_fail_after(granted);
        if (!coir_bitmap_encode_png(&(coir_bitmap){301, 97, pixels}, &bytes, &size)) {
            assert_error(COIR_ERROR_MEMORY, "out of memory");
        }
    }
    allocation_fail_after(-1);

    coir_bitmap bitmap;
    assert_true(coir_bitmap_decode(&bitmap, "noise", bytes, size));
    assert_int_equal(bitmap.width, 301);
    assert_memory_equal(bitmap.pixels, pixels, sizeof pixels);
    coir_free(bitmap.pixels);
    coir_free(bytes);

    assert_false(coir_bitmap_encode_png(&(coir_bitmap){0, 1, pixels}, &bytes, &size));
    assert_error(COIR_ERROR_ARGUMENT, "0 x 1");
}

static void mutated_file_is_decoded_or_refused_cleanly(void **state)
{
    (void)state;
    uint64_t dice = 2;
    for (size_t i = 0; i < COUNT(pictures); i++) {
        const file original = load(pictures[i].name);
        for (int round = 0; round < 1000; round++) {
            file mutant = original;
            for (uint32_t changes = 1 + roll(&dice, 3); changes > 0; changes--) {
                mutant.bytes[roll(&dice, (uint32_t)mutant.size)] = (uint8_t)roll(&dice, roll(&dice, 2) ? 256 : 5);
            }
            if (strstr(pictures[i].name, ".png")) {
                mend_checksums(&mutant);
            }
            coir_bitmap bitmap = {0};
            assert_true(try_decode(&bitmap, &mutant) == (bitmap.pixels != NULL));
            coir_free(bitmap.pixels);
            assert_int_equal(allocations_live(), 0);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_picture_gives_its_pixels),
        cmocka_unit_test(harmless_oddities_are_ignored_as_viewers_do),
        cmocka_unit_test(index_past_the_palette_is_black),
        cmocka_unit_test(palette_and_alpha_may_be_longer_than_the_image_needs),
        cmocka_unit_test(exif_orientation_is_applied_in_either_byte_order),
        cmocka_unit_test(file_cut_at_any_byte_is_refused),
        cmocka_unit_test(jpeg_that_lacks_pixels_is_refused_though_it_has_an_end),
        cmocka_unit_test(png_with_any_bit_flipped_is_refused),
        cmocka_unit_test(huffman_table_with_too_many_symbols_is_refused),
        cmocka_unit_test(false_sizes_and_bombs_are_refused_in_little_memory),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(decoding_survives_a_failed_allocation_anywhere),
        cmocka_unit_test(encoding_keeps_every_pixel_and_survives_a_failed_allocation),
        cmocka_unit_test(mutated_file_is_decoded_or_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
