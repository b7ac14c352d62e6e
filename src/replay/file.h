/* The file of a recording that is being written. A failure leaves its cause in errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Opens the file for writing, or creates it, and leaves what it holds. Others may read it meanwhile. If another
 * program or director is recording to it, this fails with EBUSY. */
FILE *coir_recording_file_open(const char *path);

/* Shortens it. A device, such as /dev/null, has no length and is left alone. */
bool coir_recording_file_truncate(FILE *file, uint32_t size);
