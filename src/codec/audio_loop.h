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

/* What the comments of an Ogg or FLAC file say, in frames. A value that cannot be read is negative. */
typedef struct coir_loop_comments {
    int64_t start, length, end;
} coir_loop_comments;

/* Takes one comment, NAME=VALUE, and ignores it unless it is a loop point. */
void coir_loop_read_comment(coir_loop_comments *loop, const char *bytes, size_t size, int rate);

coir_loop_points coir_loop_from_comments(coir_loop_comments loop);
