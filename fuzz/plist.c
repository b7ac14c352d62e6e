#include "io/plist.h"
#include "support/harness.h"

const char fuzz_seeds[] = ".plist";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    coir_plist plist;
    (void)coir_plist_recognise(bytes, size);
    if (!coir_plist_read(&plist, "list", bytes, size)) {
        return false;
    }
    for (const coir_plist_value *value = plist.root; value < plist.root + plist.root->span; value++) {
        const coir_plist_value *item = coir_plist_first(value);
        if (item && value->type == COIR_PLIST_DICT) {
            double number = 0;
            bool flag = false;
            (void)coir_plist_number(&plist, value, item->key, &number);
            (void)coir_plist_bool(&plist, value, item->key, &flag);
        }
        while (item) {
            item = coir_plist_next(item);
        }
    }
    coir_plist_free(&plist);
    return true;
}
