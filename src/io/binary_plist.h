/* The binary form of a property list, "bplist00", for plist.c. */
#pragma once

#include "io/plist.h"

bool coir_binary_plist_recognise(const uint8_t *bytes, size_t size);

/* Whether its root is a dict with this key, which is in ASCII. It allocates and reports nothing. */
bool coir_binary_plist_has_key(const uint8_t *bytes, size_t size, const char *key);

/* The same for a key or a string anywhere in it. */
bool coir_binary_plist_has_string(const uint8_t *bytes, size_t size, const char *text);

/* Fills a plist that has only its name, with the tree that the XML form would give. The caller frees it, also after a
 * failure. */
bool coir_binary_plist_read(coir_plist *plist, const uint8_t *bytes, size_t size);
