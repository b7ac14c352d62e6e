/* A list of names that a call has filled, such as keys or save slots. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* The names are sorted by their bytes. The list is the game's own copy, which later changes leave as it is. */
typedef struct coir_name_list {
    const char *const *names;
    int count;
} coir_name_list;

/* Leaves the list empty. Null is ignored. */
void coir_name_list_free(coir_name_list *list);

#ifdef __cplusplus
}
#endif
