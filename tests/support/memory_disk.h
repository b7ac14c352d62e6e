/* A disk in memory. A test can fill it before its director exists, and change a file at any time. */
#pragma once

#include "support/files.h"

/* For the `read` of a coir_director_desc. */
bool read_memory_disk(void *user, const char *path, coir_file *file);

/* These copy the data, and replace any file of the same name. put_file also calls the file's cleanup. */
void put_bytes(const char *name, const void *bytes, size_t size);
void put_file(const char *name, coir_file file);

void empty_memory_disk(void);
