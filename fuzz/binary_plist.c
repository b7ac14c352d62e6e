/* Apart from the other formats, so that a fuzzer spends all its time on this one. */
#include "io/plist.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

const char fuzz_seeds[] = "-binary.plist";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    if (size >= 6) {
        memcpy(bytes, (const uint8_t[]){'b', 'p', 'l', 'i', 's', 't'}, 6);
    }
    (void)coir_plist_has_key(bytes, size, "frames");
    (void)coir_plist_has_key_anywhere(bytes, size, "frames");
    coir_plist plist;
    if (!coir_plist_read_any(&plist, "list", bytes, size)) {
        return false;
    }
    for (const coir_plist_value *value = plist.root; value < plist.root + plist.root->span; value++) {
        uint32_t count = 0;
        for (const coir_plist_value *item = coir_plist_first(value); item; item = coir_plist_next(item)) {
            count += strlen(item->key) + strlen(item->text) <= 3 * size + 64;
        }
        if (count != value->count) {
            abort();
        }
    }
    coir_plist_free(&plist);
    return true;
}
