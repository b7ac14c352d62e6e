#include "resource/facts.h"

#include <stdio.h>

void coir_fact_count(coir_fact_fn *fact, const char *key, int64_t count)
{
    char value[32];
    (void)snprintf(value, sizeof value, "%lld", (long long)count);
    fact(key, value);
}

void coir_fact_number(coir_fact_fn *fact, const char *key, double number)
{
    char value[32];
    (void)snprintf(value, sizeof value, "%.7g", number);
    fact(key, value);
}

void coir_fact_item(coir_fact_fn *fact, const char *list, uint32_t index, const char *value)
{
    char key[64];
    (void)snprintf(key, sizeof key, "%s_%lu", list, (unsigned long)index);
    fact(key, value);
}
