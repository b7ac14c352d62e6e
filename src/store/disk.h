/* The files in a store's folder. The rule here is that only a whole save of a known version is
 * ever replaced; anything else in its place is moved aside, or stops the write. */
#pragma once

#include "store/table.h"

#include <coir/error.h>

/* An error that has yet to be reported, because it may have arisen on another thread. */
typedef struct coir_problem {
    coir_error code;
    char message[1024];
} coir_problem;

/* A write, and how it went. A problem's code is COIR_ERROR_NONE if it did not arise. */
typedef struct coir_disk_write {
    const char *folder;
    const uint8_t *bytes;
    size_t size;
    bool unread; /* see coir_disk_load; cleared once that file has gone */
    coir_problem kept_aside, failure;
} coir_disk_write;

/* Fills an empty `table`, or reports why not. `unread` tells that a file is there which could not be
 * read; it may be a good save, so a write must leave it be. Fails only for want of memory. */
bool coir_disk_load(const char *folder, coir_table *table, bool *unread);

/* For any thread: it reports nothing, and does not use Coir's allocator. */
void coir_disk_save(coir_disk_write *write);

void coir_problem_report(const coir_problem *problem);
