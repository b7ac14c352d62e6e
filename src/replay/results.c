#include "replay/results.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    MAX_BYTES = 512 << 20,
    MAX_RESULTS = 1 << 20,
};

bool coir_results_add(coir_results *results, const coir_result *result)
{
    if (result->size > MAX_BYTES - results->size || results->count == MAX_RESULTS) {
        return coir_fail(COIR_ERROR_LIMIT, "one frame has over 512 MiB of results, or over a million");
    }
    if (!COIR_RESERVE(results->items, results->capacity, results->count + 1) ||
        !COIR_RESERVE(results->bytes, results->byte_capacity, results->size + result->size)) {
        return false;
    }
    results->items[results->count++] =
        (coir_recorded_result){result->kind, result->call, results->size, (uint32_t)result->size};
    memcpy(results->bytes + results->size, result->bytes, result->size);
    results->size += (uint32_t)result->size;
    return true;
}

void coir_results_find(coir_results *results, coir_result *result)
{
    result->size = 0;
    for (uint32_t i = results->first_unused; i < results->count; i++) {
        const coir_recorded_result *item = &results->items[i];
        if (item->kind == result->kind && item->call == result->call) {
            results->first_unused += i == results->first_unused;
            result->bytes = results->bytes + item->start;
            result->size = item->size;
            return;
        }
    }
}

void coir_results_clear(coir_results *results)
{
    results->count = results->first_unused = results->size = 0;
}

void coir_results_free(coir_results *results)
{
    coir_free(results->items);
    coir_free(results->bytes);
}
