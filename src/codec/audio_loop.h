/* Loop points, as sound files mark them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* In frames, and not yet checked against the sound's length. Both are zero if the file marks no loop. */
typedef struct coir_loop_points {
    int64_t start; /* negative if the file's points cannot be read */
    int64_t end;   /* the frame after the loop's last; zero for the end of the sound */
} coir_loop_points;

/* From the contents of a WAV file's "smpl" chunk. */
coir_loop_points coir_loop_from_sampler(const uint8_t *chunk, size_t size);

/* From the comments of a Vorbis header, which begin with the length of the vendor's name. */
coir_loop_points coir_loop_from_comments(const uint8_t *comments, size_t size, int rate);
