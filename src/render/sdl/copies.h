/* A cache of copies of sprite frames, since SDL's renderer has no mipmaps and cannot clamp to a part of a texture.
 *
 * A copy has about as many texels as the pixels that it covers, each the mean of those that it stands for, and a border that
 * repeats its edge. The renderer draws it on first use. Copies share pages, so that they share draw calls. */
#pragma once

#include "render/backend.h"

typedef struct coir_sdl coir_sdl;
typedef struct coir_sdl_texture coir_sdl_texture;

enum {
    COIR_SDL_COPY_PAGES = 64
};

typedef struct coir_sdl_copy_key {
    coir_sdl_texture *source;
    coir_box texels;
    int width, height; /* of the copy, without its border; no larger than `texels` */
    bool white;        /* it has only the alpha of its source, for a flash */
} coir_sdl_copy_key;

typedef struct coir_sdl_copy {
    coir_sdl_copy_key key;
    uint64_t revision;   /* the source's, when it was drawn */
    uint32_t generation; /* the page's, when it was placed */
    int page, left, top; /* inside its border */
} coir_sdl_copy;

typedef struct coir_sdl_copy_page {
    coir_sdl_texture *texture; /* null if the page is not in use */
    uint64_t last_draw;
    uint32_t generation; /* counts the times that it has been emptied */
    coir_box shelf;      /* the room that is left on the last one */
} coir_sdl_copy_page;

typedef struct coir_sdl_copies {
    coir_sdl_copy *table; /* open addressing; an empty slot has no source */
    uint32_t count, table_size;
    coir_sdl_copy_page pages[COIR_SDL_COPY_PAGES];
    coir_sdl_copy_page scratch[2]; /* each step of a reduction reads one and writes the other */
    uint64_t draws;
} coir_sdl_copies;

/* Null if there is no such copy, or its source has changed. */
const coir_sdl_copy *coir_sdl_copies_find(coir_sdl_copies *copies, const coir_sdl_copy_key *key);

/* Draws a copy. It may overwrite others, and changes the modes of textures, so all that was drawn must have been sent to
 * SDL. Null if there is no memory. The result lasts until the next call. */
const coir_sdl_copy *coir_sdl_copies_make(coir_sdl *sdl, const coir_sdl_copy_key *key);

/* Call it after drawing a list. It frees the textures that have long gone unused. */
void coir_sdl_copies_end_draw(coir_sdl *sdl);

void coir_sdl_copies_drop(coir_sdl *sdl);
