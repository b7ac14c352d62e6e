/* Where a game's save slots are. Each has a folder of its own, with the same files as the game's. */
#pragma once

#include "base/string_list.h"

/* The folder of a slot, under the game's. It is empty if that is. Free it with coir_free. */
char *coir_slot_folder(const char *game_folder, const char *name);

/* Whether the slot has a save that is not empty. One that is damaged counts, since its backup may be whole. */
bool coir_slot_folder_used(const char *folder);

/* Adds the names of all such slots, in no particular order. */
bool coir_slot_folders_list(const char *game_folder, coir_string_list *names);
