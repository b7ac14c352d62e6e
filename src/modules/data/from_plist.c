/* Turns a plist's values, which are all text, into the tree. */
#include "base/memory.h"
#include "io/number.h"
#include "io/plist.h"
#include "modules/data/tree.h"

#include <errno.h>
#include <stdlib.h>

/* Apple's tools also read hexadecimal. */
static bool read_integer(const char *text, int64_t *integer)
{
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    const char *digits = text + (*text == '-' || *text == '+');
    if (*digits < '0' || *digits > '9') {
        return false;
    }
    char *end;
    errno = 0;
    *integer = strtoll(text, &end, digits[0] == '0' && (digits[1] | 32) == 'x' ? 16 : 10);
    return errno == 0 && end[strspn(end, blanks)] == '\0';
}

bool coir_data_read_number(const char *text, coir_data_node *node)
{
    node->type = COIR_VALUE_NUMBER;
    node->is_integer = read_integer(text, &node->integer);
    return node->is_integer || coir_number_read(text, strlen(text), &node->number);
}

static bool convert(coir_data_tree *tree, const coir_plist *plist, uint32_t index)
{
    const coir_plist_value *value = &plist->root[index];
    coir_data_node *node = &tree->nodes[index];
    tree->lines[index] = value->line;
    switch (value->type) {
    case COIR_PLIST_STRING:
        node->type = COIR_VALUE_STRING;
        node->text = (uint32_t)(value->text - plist->strings);
        return true;
    case COIR_PLIST_BOOL:
        node->type = COIR_VALUE_BOOL;
        node->integer = strcmp(value->text, "true") == 0;
        return true;
    case COIR_PLIST_NUMBER:
        /* As in Cocos, an empty one is zero. */
        return coir_data_read_number(*value->text ? value->text : "0", node) ||
               coir_plist_fail(plist, value, "\"%.40s\" is not a finite number", value->text);
    default:
        break;
    }

    bool keyed = value->type == COIR_PLIST_DICT;
    if (!coir_data_add_container(tree, index, keyed, value->count, value->span != value->count + 1)) {
        return false;
    }
    uint32_t listed = node->first;
    for (const coir_plist_value *item = coir_plist_first(value); item; item = coir_plist_next(item)) {
        uint32_t member = (uint32_t)(item - plist->root);
        tree->nodes[member].key = keyed ? (uint32_t)(item->key - plist->strings) : 0;
        if (node->is_nested) {
            tree->members[listed++] = member;
        }
    }
    return true;
}

bool coir_data_from_plist(coir_data_tree *tree, const char *name, const uint8_t *bytes, size_t size)
{
    coir_plist plist;
    if (!coir_plist_read_any(&plist, name, bytes, size)) {
        return false;
    }
    tree->count = plist.root->span;
    tree->nodes = coir_alloc(tree->count * sizeof *tree->nodes);
    tree->lines = tree->nodes ? coir_alloc(tree->count * sizeof *tree->lines) : NULL;
    bool converted = tree->lines != NULL;
    for (uint32_t i = 0; converted && i < tree->count; i++) {
        converted = convert(tree, &plist, i);
    }
    tree->strings = plist.strings;
    plist.strings = NULL;
    coir_plist_free(&plist);
    return converted;
}
