/* Tells the formats apart. */
#include "modules/data/tree.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/binary_plist.h"
#include "io/json.h"
#include "io/unicode.h"

#include <yyjson.h>

/* The first character that is not blank, or zero. */
static uint8_t first_character(const uint8_t *bytes, size_t size)
{
    size_t at = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (at < size && (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\r' || bytes[at] == '\n')) {
        at++;
    }
    return at < size ? bytes[at] : 0;
}

bool coir_data_recognise(const uint8_t *bytes, size_t size)
{
    uint8_t buffer[COIR_PEEK_SIZE];
    bytes = coir_utf8_peek(bytes, &size, buffer);
    uint8_t first = first_character(bytes, size);
    return first == '{' || first == '[' || coir_plist_recognise(bytes, size);
}

static coir_data_format format_of(const uint8_t *bytes, size_t size)
{
    if (coir_binary_plist_recognise(bytes, size)) {
        return COIR_DATA_BINARY_PLIST;
    }
    uint8_t buffer[COIR_PEEK_SIZE];
    bytes = coir_utf8_peek(bytes, &size, buffer);
    return first_character(bytes, size) == '<' ? COIR_DATA_XML_PLIST : COIR_DATA_JSON;
}

/* Gives the tree the file's text, as UTF-8. A host may reuse its buffer, so bytes that are not Coir's own are copied. */
static bool take_text(coir_data_tree *tree, coir_file *file)
{
    size_t size = file->size;
    bool converts = coir_utf16_marked(file->bytes, size);
    if (size > COIR_JSON_MAX_SIZE || (!converts && file->cleanup == coir_free)) {
        tree->text = *file; /* one that is too large is about to be refused */
        *file = (coir_file){0};
        return true;
    }
    uint8_t *bytes = converts ? coir_utf16_convert(file->bytes, &size) : coir_realloc(NULL, size);
    if (bytes && !converts) {
        memcpy(bytes, file->bytes, size);
    }
    tree->text = (coir_file){bytes, size, coir_free, bytes};
    return bytes != NULL;
}

bool coir_data_tree_read(coir_data_tree *tree, const char *name, coir_file *file)
{
    *tree = (coir_data_tree){.format = format_of(file->bytes, file->size)};
    bool read = tree->format == COIR_DATA_JSON
                    ? take_text(tree, file) && coir_data_from_json(tree, name, tree->text.bytes, tree->text.size)
                    : coir_data_from_plist(tree, name, file->bytes, file->size);
    if (!read) {
        coir_data_tree_free(tree);
    }
    return read;
}

void coir_data_tree_free(coir_data_tree *tree)
{
    coir_file_close(&tree->text);
    if (tree->document) {
        yyjson_doc_free(tree->document);
    } else {
        coir_free(tree->nodes);
    }
    coir_free(tree->members);
    coir_free(tree->strings);
    coir_free(tree->lines);
    coir_free(tree->slots);
    *tree = (coir_data_tree){0};
}
