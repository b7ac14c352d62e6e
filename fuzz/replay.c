#include "base/endian.h"
#include "replay/blocks.h"
#include "replay/play.h"
#include "support/harness.h"

#include <coir/scene.h>

#include <stdlib.h>
#include <zlib.h>

const char fuzz_seeds[] = ".rec";

static void mend_pieces(uint8_t *piece, const uint8_t *end, uLong sum)
{
    while (piece < end && piece[0] > 0 && end - piece >= 1 + piece[0] + COIR_PIECE_SUM_SIZE) {
        sum = crc32(sum, piece, 1U + piece[0]);
        coir_little_endian_put(piece + 1 + piece[0], COIR_PIECE_SUM_SIZE, sum);
        piece += 1 + piece[0] + COIR_PIECE_SUM_SIZE;
    }
}

/* Otherwise hardly any change would get past them. */
static void mend_checksums(uint8_t *bytes, size_t size)
{
    uLong sum = size >= COIR_RECORDING_HEADER_SIZE ? crc32(0, bytes, COIR_RECORDING_HEADER_SIZE) : 0;
    for (size_t at = COIR_RECORDING_HEADER_SIZE; at + COIR_BLOCK_HEADER_SIZE <= size;) {
        uint8_t *header = bytes + at, *content = header + COIR_BLOCK_HEADER_SIZE;
        size_t stated = (size_t)coir_little_endian(header + COIR_BLOCK_PACKED_SIZE_AT, 4);
        size_t left = size - at - COIR_BLOCK_HEADER_SIZE, packed = stated < left ? stated : left;
        coir_little_endian_put(header + COIR_BLOCK_CONTENT_SUM_AT, 4, crc32(0, content, (uInt)packed));
        sum = crc32(sum, header, COIR_BLOCK_HEADER_SUM_AT);
        coir_little_endian_put(header + COIR_BLOCK_HEADER_SUM_AT, 4, sum);
        if (stated == 0) {
            mend_pieces(content, bytes + size, sum);
            return;
        }
        at += COIR_BLOCK_HEADER_SIZE + packed;
    }
}

/* The game of seeds/uncompressed.rec. It does nothing, so changed input does not diverge and goes on being fed. */
static bool start(coir_director *director, void *user)
{
    (void)user;
    return coir_director_push(director, coir_scene_create(director), NULL);
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    mend_checksums(bytes, size);
    coir_replay *replay = coir_replay_open_bytes("recording", (coir_blob){bytes, size});
    if (!replay) {
        return false;
    }
    coir_replay_info info = coir_replay_describe(replay);
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    if (coir_replay_start(replay, director, info.id, start, NULL)) {
        while (coir_replay_step(replay) && coir_director_frame_count(director) < 1000) {
        }
    }
    if (info.argv[info.argc] || (coir_replay_status(replay) == 0 && coir_director_frame_count(director) != info.frames)) {
        abort();
    }
    coir_director_destroy(director);
    coir_replay_close(replay);
    return true;
}
