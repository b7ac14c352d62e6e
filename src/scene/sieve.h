/* Finds the few of a great many siblings that may be in view, without reading their bodies.
 *
 * Each child has three bytes: the cell of a grid that its box begins in, and how many cells it spans.
 * Cell numbers wrap at 256, so the grid covers a world of any size, and a child that is a whole number
 * of laps away is merely a wrong guess, which painting culls. Moving a child rewrites its bytes alone. */
#pragma once

#include "scene/stage.h"

enum {
    COIR_SIEVE_BLOCK = 64
};

typedef struct coir_sieve_block {
    uint8_t x[COIR_SIEVE_BLOCK], y[COIR_SIEVE_BLOCK], span[COIR_SIEVE_BLOCK];
} coir_sieve_block;

typedef struct coir_sieve {
    coir_sieve_block *blocks; /* by place in the family */
    coir_child *near;
    uint32_t block_capacity, near_capacity, near_count;
    uint32_t known; /* the places that have cells; set it to zero to forget them all */
    float cells_per_point;
} coir_sieve;

void coir_sieve_free(coir_sieve *sieve);

/* After a change to the child at `place`. */
void coir_sieve_update(coir_sieve *sieve, uint32_t place, const coir_body *body);

/* Fills `near` with the children that may touch `clip`, in their order. `space` takes theirs to pixels.
 * False if it cannot tell, and any may. */
bool coir_sieve_shake(coir_sieve *sieve, const coir_body *bodies, const coir_family *family, const coir_transform *space,
                      coir_box clip);
