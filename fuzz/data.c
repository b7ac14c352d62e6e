/* JSON, and both forms of plist, as a game's data. */
#include "modules/data/tree.h"
#include "support/harness.h"

#include <stdlib.h>

const char fuzz_seeds[] = ".json .plist";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    (void)coir_data_recognise(bytes, size);
    coir_data_tree tree;
    if (!coir_data_tree_read(&tree, "data", &(coir_file){.bytes = bytes, .size = size})) {
        return false;
    }
    for (uint32_t i = 0; i < tree.count; i++) {
        const coir_data_node *node = &tree.nodes[i];
        if (node->type == COIR_VALUE_STRING) {
            (void)coir_data_read_number(tree.strings + node->text, &(coir_data_node){0});
        }

        /* Each key finds its own member, or a later one. */
        for (uint32_t k = 0; node->type == COIR_VALUE_OBJECT && k < node->count; k++) {
            uint32_t member = coir_data_member(&tree, node, k);
            if (coir_data_tree_find(&tree, node, tree.strings + tree.nodes[member].key) < member ||
                coir_data_tree_line(&tree, member) < coir_data_tree_line(&tree, i)) {
                abort();
            }
        }
    }
    coir_data_tree_free(&tree);
    return true;
}
