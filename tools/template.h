/* The files of template/ and lua_template/, which the build puts into the command. */
#pragma once

#include <stddef.h>

typedef struct coir_template_file {
    const char *path;
    const unsigned char *bytes;
    const size_t *size;
} coir_template_file;

/* A null path ends each. */
extern const coir_template_file coir_template[], coir_lua_template[];
