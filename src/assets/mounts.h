/* The lists in a coir_files. Each grows at its front, and nothing in one ever changes. */
#pragma once

#include "assets/files.h"
#include "assets/zip.h"

struct coir_search_path {
    coir_search_path *next;
    float scale;
    bool zipped;   /* so `folder` begins with the zip's path, as it was found */
    char folder[]; /* empty, or ends in a slash */
};

struct coir_zip_mount {
    coir_zip_mount *next;
    coir_asset asset;
    coir_zip zip;
    char name[];
};

struct coir_memory_file {
    coir_memory_file *next;
    coir_file file;
    char path[];
};

const coir_memory_file *coir_files_in_memory(const coir_files *files, const char *path);

/* As a coir_read_fn does: from memory, from a zip, or else through the reader. */
bool coir_files_read(const coir_files *files, const char *path, coir_file *file);
