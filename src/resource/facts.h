/* Facts about a file, as `coir inspect` prints them. */
#pragma once

#include <stdint.h>

/* Receives one fact. Both strings last only for the call. */
typedef void coir_fact_fn(const char *key, const char *value);

void coir_fact_count(coir_fact_fn *fact, const char *key, int64_t count);
void coir_fact_number(coir_fact_fn *fact, const char *key, double number);

/* One item of a list. Its key is like "page_0". */
void coir_fact_item(coir_fact_fn *fact, const char *list, uint32_t index, const char *value);
