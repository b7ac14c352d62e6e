#include "base/hash.h"

#include "base/endian.h"

uint64_t coir_text_hash(const char *text, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (uint8_t)text[i]) * 0x100000001b3U;
    }
    return hash;
}

uint64_t coir_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    hash = coir_hash_add(hash, size);
    size_t at = 0;
    for (; size - at >= 8; at += 8) {
        hash = coir_hash_add(hash, coir_little_endian((const uint8_t *)bytes + at, 8));
    }
    return at < size ? coir_hash_add(hash, coir_little_endian((const uint8_t *)bytes + at, size - at)) : hash;
}

uint64_t coir_hash_text(uint64_t hash, const char *text)
{
    return coir_hash_bytes(hash, text, text ? strlen(text) : 0);
}
