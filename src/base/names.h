/* Builds the lists of names that a game is given. */
#pragma once

#include "base/string_list.h"

#include <coir/names.h>

/* Adds a name that need not end in a zero. */
bool coir_names_add(coir_string_list *names, const char *name, size_t size);

void coir_names_sort(coir_string_list *names);

/* If the list is `whole`, gives it to the game. Otherwise frees it, and leaves `list` empty. Returns `whole`. */
bool coir_names_hand_over(coir_string_list *names, bool whole, coir_name_list *list);
