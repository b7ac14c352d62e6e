#include "base/names.h"

#include <stdlib.h>

bool coir_names_add(coir_string_list *names, const char *name, size_t size)
{
    char *copy = COIR_RESERVE(names->items, names->capacity, names->count + 1) ? coir_alloc(size + 1) : NULL;
    if (copy) {
        names->items[names->count++] = memcpy(copy, name, size);
    }
    return copy != NULL;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

void coir_names_sort(coir_string_list *names)
{
    if (names->count > 1) {
        qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    }
}

bool coir_names_hand_over(coir_string_list *names, bool whole, coir_name_list *list)
{
    if (!whole) {
        coir_string_list_free(names);
    }
    *list = (coir_name_list){(const char *const *)names->items, (int)names->count};
    return whole;
}

void coir_name_list_free(coir_name_list *list)
{
    if (list) {
        coir_string_list_free(&(coir_string_list){.items = (char **)list->names, .count = (uint32_t)list->count});
        *list = (coir_name_list){0};
    }
}
