/* The results that a replay has read ahead, for the calls that the game is about to make. */
#pragma once

#include "director/replay_hook.h"

typedef struct coir_recorded_result {
    coir_result_kind kind;
    uint32_t call;
    uint32_t start, size; /* in `bytes` */
} coir_recorded_result;

/* Zeroed, it is empty. */
typedef struct coir_results {
    coir_recorded_result *items;
    uint32_t count, capacity;
    uint32_t first_unused;
    uint8_t *bytes;
    uint32_t size, byte_capacity;
} coir_results;

/* Copies the result. Fails if out of memory, or past 512 MiB. */
bool coir_results_add(coir_results *results, const coir_result *result);

/* Gives `result` the bytes that were recorded for its kind and call, or none. */
void coir_results_find(coir_results *results, coir_result *result);

void coir_results_clear(coir_results *results);
void coir_results_free(coir_results *results);
