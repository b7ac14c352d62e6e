#include "io/zip.h"
#include "support/harness.h"

#include <stdlib.h>

const char fuzz_seeds[] = ".zip";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    coir_zip zip;
    if (!coir_zip_open(&zip, "data", bytes, size)) {
        return false;
    }
    coir_zip_find(&zip, "text/green.png");

    bool accepted = true;
    for (uint32_t i = 0; i < zip.name_count && i < 16; i++) {
        coir_file file = {0};
        accepted &= coir_zip_read(&zip, &zip.names[i], "data", &file);
        if (file.size > COIR_ZIP_MAX_UNPACKED) {
            abort();
        }
        if (file.cleanup) {
            file.cleanup(file.user);
        }
    }
    coir_zip_close(&zip);
    return accepted;
}
