/* The end of a recording, mapped into memory. What is stored there needs no system call, and the system keeps it if the
 * process dies. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct coir_mapping {
    uint8_t *bytes;             /* null while nothing is mapped */
    uint32_t at, size;          /* the part of the file */
    volatile sig_atomic_t lost; /* the system refused a store: the file was truncated, or the disk is full */
} coir_mapping;

/* Makes sure that `size` bytes from `end` on are mapped, by adding zeros to the file there. It reports nothing, and
 * returns false if they cannot be, as on a device, on Windows and on the web. */
bool coir_mapping_reserve(coir_mapping *mapping, FILE *file, uint32_t end, uint32_t size);

/* The first byte is stored last, so a process that is killed leaves all of them or a zero. */
bool coir_mapping_store(coir_mapping *mapping, uint32_t at, const uint8_t *bytes, uint32_t size);

void coir_mapping_close(coir_mapping *mapping);
