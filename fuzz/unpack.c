#include "io/unpack.h"
#include "base/memory.h"
#include "support/harness.h"

#include <stdlib.h>

const char fuzz_seeds[] = ".packed";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    bool accepted = false;
    coir_unpacked once, again;
    for (coir_packing packing = COIR_PACKING_DEFLATE; packing <= COIR_PACKING_ZSTD; packing++) {
        if (coir_unpack_at_most(&once, "data", packing, bytes, size, 1 << 20)) {
            if (once.bytes[once.size] != 0 || !coir_unpack_exactly(&again, "data", packing, bytes, size, once.size)) {
                abort();
            }
            coir_free(once.bytes);
            coir_free(again.bytes);
            accepted = true;
        }
    }
    if (coir_base64_decode(&once, "data", (const char *)bytes, size)) {
        coir_free(once.bytes);
        accepted = true;
    }
    return accepted;
}
