#include "codec/audio.h"
#include "store/format.h"
#include "support/harness.h"

#include <string.h>

const char fuzz_seeds[] = ".wav .ogg .mp3 .flac";

static void mend_ogg_checksums(uint8_t *page, size_t left)
{
    while (left >= 27 && memcmp(page, "OggS", 4) == 0 && left >= 27U + page[26]) {
        size_t size = 27U + page[26];
        for (int i = 0; i < page[26]; i++) {
            size += page[27 + i];
        }
        if (size > left) {
            return;
        }
        memset(page + 22, 0, 4);
        uint32_t sum = 0;
        for (size_t i = 0; i < size; i++) {
            sum ^= (uint32_t)page[i] << 24;
            for (int bit = 0; bit < 8; bit++) {
                sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7;
            }
        }
        coir_little_endian_put(page + 22, 4, sum);
        page += size;
        left -= size;
    }
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    mend_ogg_checksums(bytes, size);
    (void)coir_audio_recognise(bytes, size);
    coir_decoder *decoder = coir_decoder_open("sound", bytes, size);
    if (!decoder) {
        return false;
    }
    static float left[2048], right[2048];
    int64_t frames = coir_decoder_facts(decoder)->frames;
    coir_decoder_read(decoder, left, right, 2048);
    coir_decoder_seek(decoder, frames > 1000 ? frames - 1000 : 0);
    coir_decoder_read(decoder, left, right, 2048);
    coir_decoder_close(decoder);
    return true;
}
