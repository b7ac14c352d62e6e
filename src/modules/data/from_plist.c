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

/* NOLINTNEXTLINE(misc-no-recursion): the plist's depth has been checked */
static bool convert(coir_data_tree *tree, const coir_plist *plist, const coir_plist_value *value, uint32_t index)
{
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
    node->type = keyed ? COIR_VALUE_OBJECT : COIR_VALUE_ARRAY;
    node->first = tree->count;
    node->count = value->count;
    tree->count += value->count;
    tree->indexed_count += keyed && value->count > COIR_DATA_INDEXED_COUNT ? value->count : 0;
    uint32_t member = node->first;
    for (const coir_plist_value *item = coir_plist_first(value); item; item = coir_plist_next(item), member++) {
        tree->nodes[member].key = keyed ? (uint32_t)(item->key - plist->strings) : 0;
        if (!convert(tree, plist, item, member)) {
            return false;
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
    tree->count = 1;
    tree->nodes = coir_alloc(plist.root->span * sizeof *tree->nodes);
    tree->lines = tree->nodes ? coir_alloc(plist.root->span * sizeof *tree->lines) : NULL;
    bool converted = tree->lines && convert(tree, &plist, plist.root, 0);
    tree->strings = plist.strings;
    plist.strings = NULL;
    coir_plist_free(&plist);
    return converted;
}
