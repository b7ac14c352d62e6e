/* SHA-256, as FIPS 180-4 describes it. A browser checks a page's files by it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    COIR_SHA256_SIZE = 32
};

void coir_sha256(uint8_t hash[COIR_SHA256_SIZE], const uint8_t *bytes, size_t size);
