#include "base/memory.h"
#include "modules/particles/particle_image.h"
#include "support/harness.h"

const char fuzz_seeds[] = ".tiff";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    coir_bitmap bitmap;
    if (!coir_particle_image_decode(&bitmap, "picture", bytes, size)) {
        return false;
    }
    bitmap.pixels[bitmap.width * bitmap.height - 1].a = 0;
    coir_free(bitmap.pixels);
    return true;
}
