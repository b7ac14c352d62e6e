/* How records are laid out in a file. docs/replay-format.md describes it.
 *
 * Compressing needs many frames at once, and surviving a crash needs each in the file before it runs. So the last block
 * is open: records are added to it as they are, in small pieces. When it has grown it is sealed, by writing it
 * compressed over itself. */
#pragma once

#include <coir/store.h>

#define COIR_RECORDING_MAGIC "COIRPLAY"

/* Players' files outlive any release: a new version adds a reader, and never replaces one. */
enum {
    COIR_RECORDING_VERSION = 2,
    COIR_RECORDING_VERSION_AT = 8,
    COIR_RECORDING_HEADER_SIZE = 12,

    /* A block's header is four numbers. Its own checksum continues that of the one before. */
    COIR_BLOCK_PACKED_SIZE_AT = 0, /* zero for the open block */
    COIR_BLOCK_SIZE_AT = 4,
    COIR_BLOCK_CONTENT_SUM_AT = 8,
    COIR_BLOCK_HEADER_SUM_AT = 12,
    COIR_BLOCK_HEADER_SIZE = 16,
    COIR_BLOCK_MAX_SIZE = COIR_STORE_MAX_SIZE + (4 << 20), /* one saved value may be that large */

    /* A piece is a byte for its size, that many bytes, and the low half of a running checksum. */
    COIR_PIECE_MAX_SIZE = 255,
    COIR_PIECE_SUM_SIZE = 2,
};
