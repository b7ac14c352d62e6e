#include "support/support.h"

#include "base/memory.h"
#include "io/unpack.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum {
    SIZE = 100000
};

static uint8_t plain[SIZE], packed[SIZE];

static size_t pack(coir_packing packing, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        plain[i] = (uint8_t)(i * i >> 9);
    }
    if (packing == COIR_PACKING_ZSTD) {
        return ZSTD_compress(packed, sizeof packed, plain, size, 1);
    }
    static const int window_bits[] = {-15, 15, 31};
    z_stream stream = {.next_in = plain, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, window_bits[packing], 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static void assert_holds(coir_unpacked out, const void *bytes, size_t size)
{
    assert_int_equal(out.size, size);
    assert_int_equal(memcmp(out.bytes, bytes, size), 0);
    assert_int_equal(out.bytes[size], 0);
    coir_free(out.bytes);
}

static void data_of_any_size_comes_back_whole(void **state)
{
    (void)state;
    static const size_t sizes[] = {0, 1, 16383, 16384, 16385, 32768, SIZE};
    for (coir_packing packing = COIR_PACKING_DEFLATE; packing <= COIR_PACKING_ZSTD; packing++) {
        for (size_t i = 0; i < COUNT(sizes); i++) {
            coir_unpacked out;
            size_t size = pack(packing, sizes[i]);
            assert_true(coir_unpack_exactly(&out, "data", packing, packed, size, sizes[i]));
            assert_holds(out, plain, sizes[i]);
            assert_true(coir_unpack_at_most(&out, "data", packing, packed, size, SIZE));
            assert_holds(out, plain, sizes[i]);
        }
    }
}

static void data_that_is_too_long_too_short_or_cut_is_refused(void **state)
{
    (void)state;
    for (coir_packing packing = COIR_PACKING_DEFLATE; packing <= COIR_PACKING_ZSTD; packing++) {
        coir_unpacked out;
        size_t size = pack(packing, SIZE);
        assert_false(coir_unpack_exactly(&out, "data", packing, packed, size, SIZE - 1));
        assert_error(COIR_ERROR_FORMAT, "longer than the 99999 bytes");
        assert_false(coir_unpack_exactly(&out, "data", packing, packed, size, SIZE_MAX / 2));
        assert_error(COIR_ERROR_FORMAT, "has 100000 bytes, not the");
        assert_false(coir_unpack_at_most(&out, "data", packing, packed, size, 100));
        assert_error(COIR_ERROR_LIMIT, "more than 100 bytes");
        assert_false(coir_unpack_at_most(&out, "data", packing, packed, size - 1, SIZE));
        assert_error(COIR_ERROR_FORMAT, "cut short");
        packed[0] = 0xff;
        assert_false(coir_unpack_at_most(&out, "data", packing, packed, size, SIZE));
        assert_error(COIR_ERROR_FORMAT, "damaged");
    }
    assert_int_equal(allocations_live(), 0);
}

static void base64_may_have_white_space_and_lack_its_padding(void **state)
{
    (void)state;
    coir_unpacked out;
    assert_true(coir_base64_decode(&out, "data", "\r\n\tQ29p\r\n cg== ", 15));
    assert_holds(out, "Coir", 4);
    assert_true(coir_base64_decode(&out, "data", "+/8", 3));
    assert_holds(out, "\xfb\xff", 2);
    assert_false(coir_base64_decode(&out, "data", "Q2*p", 4));
    assert_error(COIR_ERROR_FORMAT, "data: character 3");
    assert_false(coir_base64_decode(&out, "data", "cg==cg", 6));
    assert_error(COIR_ERROR_FORMAT, "after its padding");
    assert_false(coir_base64_decode(&out, "data", "Q29pc", 5));
    assert_error(COIR_ERROR_FORMAT, "cut short");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_of_any_size_comes_back_whole),
        cmocka_unit_test(data_that_is_too_long_too_short_or_cut_is_refused),
        cmocka_unit_test(base64_may_have_white_space_and_lack_its_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
