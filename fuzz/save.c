#include "base/error.h"
#include "store/format.h"
#include "support/harness.h"

#include <zlib.h>

const char fuzz_seeds[] = ".coir";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    if (size >= 4) {
        coir_little_endian_put(bytes + size - 4, 4, crc32(0, bytes, (uInt)size - 4));
    }
    const char *cause = NULL;
    coir_error error = coir_save_check(bytes, size, &cause);
    if (error != COIR_ERROR_NONE) {
        return coir_fail(error, "the save %s", cause);
    }
    coir_table table = {0};
    bool decoded = coir_save_decode(&table, bytes);
    coir_table_clear(&table);
    return decoded;
}
