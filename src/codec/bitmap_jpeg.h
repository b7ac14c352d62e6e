/* The parts of a JPEG that are needed to follow its scans. */
#pragma once

#include "codec/bitmap_formats.h"

enum {
    COIR_JPEG_QUICK_BITS = 9
};

/* The codes of one length are consecutive numbers, and stand for consecutive symbols. */
typedef struct coir_jpeg_codes {
    const uint8_t *symbols;                     /* in the file; null until the table is defined */
    uint32_t end[17];                           /* by length: one past the last code */
    uint32_t symbol_end[17];                    /* by length: one past the last symbol */
    uint8_t lengths[1 << COIR_JPEG_QUICK_BITS]; /* by the next bits: a short code's length, or zero */
} coir_jpeg_codes;

typedef struct coir_jpeg_component {
    uint8_t id, quantization;
    uint32_t across, down;  /* its blocks in one unit of an interleaved scan */
    uint32_t columns, rows; /* its blocks in a scan of its own */
    bool begun;             /* a scan has given every block a first value */
    uint64_t *nonzero;      /* in a progressive file, a bit for each coefficient of each block */

    /* For the scan being read. */
    const coir_jpeg_codes *dc_codes, *ac_codes;
    int32_t dc;
} coir_jpeg_component;

typedef struct coir_jpeg_scan {
    coir_jpeg_component *components[4];
    uint32_t component_count;
    uint32_t unit_count;
    uint32_t restart_interval;
    uint32_t first, last; /* the band of coefficients that it carries */
    bool progressive, refining;
} coir_jpeg_scan;

/* `definition` is 16 counts and then the symbols. Returns its size, or zero if it is not valid. */
size_t coir_jpeg_codes_read(coir_jpeg_codes *codes, coir_span definition);

/* Whether `data` holds every block of `scan`. If so, `used` is the bytes that they take. */
bool coir_jpeg_scan_check(const coir_jpeg_scan *scan, coir_span data, size_t *used);
