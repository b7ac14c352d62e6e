/* An image on its way from a file to a texture: first what is wanted, then what was found. */
#pragma once

#include "assets/bitmap.h"
#include "assets/files.h"

/* It owns its strings and its pixels. */
typedef struct coir_picture {
    char *name;     /* tidy; null for pixels that have no file */
    coir_color key; /* unless its alpha is zero, pixels of this colour become clear */

    /* A file in a known format that Coir lacks is then no failure, and gives a bitmap of 1 x 1 with no pixels. */
    bool may_be_foreign;

    char *path; /* where the file was found */
    float scale;
    coir_bitmap bitmap;
} coir_picture;

/* Whether the picture is that of this file and key. One that has no file is like no other. */
bool coir_picture_same(const coir_picture *picture, const char *name, coir_color key);

/* Finds and decodes the named file, unless that has been done or there are pixels already. */
bool coir_picture_read(coir_picture *picture, const coir_files *files);

/* The same for a file that has been found. */
bool coir_picture_decode(coir_picture *picture, const coir_asset *asset);

void coir_picture_free(coir_picture *picture);
