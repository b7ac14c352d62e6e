/* The files of template/, which the build puts into the command. */
#pragma once

#include <stddef.h>

typedef struct coir_template_file {
    const char *path;
    const unsigned char *bytes;
    const size_t *size;
} coir_template_file;

/* A null path ends it. */
extern const coir_template_file coir_template[];
