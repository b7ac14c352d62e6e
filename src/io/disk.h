/* Files on the disk, by their UTF-8 paths. */
#pragma once

#include "io/files.h"

#include <stdio.h>

bool coir_disk_read(void *user, const char *path, coir_file *file);
bool coir_disk_has_file(const char *path);
bool coir_disk_has_folder(const char *path);
coir_list_fn coir_disk_list;
bool coir_disk_write(const char *path, const uint8_t *bytes, size_t size);

/* For a file that grows while the game runs. Flushing one of SDL's streams waits for the disk, and on Windows no other
 * program could read it meanwhile. Null on failure, with the cause in errno. */
FILE *coir_disk_create(const char *path);

/* The executable's folder, with its slash; empty where there is none. */
const char *coir_disk_home(void);
