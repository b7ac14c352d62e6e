/* An image on its way from a file to a texture: first what is wanted, then what was found. */
#pragma once

#include "codec/bitmap.h"
#include "io/files.h"

/* What the asset that names an image says of its transparency. Zero is a plain image. */
typedef struct coir_alpha {
    coir_color key;     /* unless its alpha is zero, pixels of this colour become clear */
    bool premultiplied; /* the file's colours have been multiplied by their alpha */
} coir_alpha;

bool coir_alpha_same(coir_alpha a, coir_alpha b);

/* Gives decoded pixels the straight alpha that a bitmap has. */
void coir_alpha_apply(coir_alpha alpha, coir_bitmap *bitmap);

/* It owns its strings and its pixels. */
typedef struct coir_image_source {
    char *name; /* tidy; null for pixels that have no file */
    coir_alpha alpha;

    /* A file in a known format that Coir lacks is then no failure, and gives a bitmap of 1 x 1 with no pixels. */
    bool may_be_foreign;

    char *path; /* where the file was found */
    float scale;
    coir_bitmap bitmap;
} coir_image_source;

/* Whether the picture is that of this file and alpha. One that has no file is like no other. */
bool coir_image_source_same(const coir_image_source *picture, const char *name, coir_alpha alpha);

/* Finds and decodes the named file, unless that has been done or there are pixels already. */
bool coir_image_source_read(coir_image_source *picture, const coir_files *files);

/* The same for a file that has been found. */
bool coir_image_source_decode(coir_image_source *picture, const coir_asset *asset);

void coir_image_source_free(coir_image_source *picture);
