/* What `coir pack` puts into a zip. */
#pragma once

#include "pack/contents.h"
#include "pack/zip_writer.h"
#include "paths.h"

typedef struct coir_package {
    coir_contents game;
    coir_contents runtime; /* tools/CMakeLists.txt makes it */
    coir_buffer title;
    char program[COIR_PROGRAM_SIZE];
    coir_zip_writer zip;
} coir_package;

/* Adds the files of the game's web page. */
bool coir_package_add_page(coir_package *package);
