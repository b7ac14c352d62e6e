/* The XML form: an element for each record.
 *
 * Several tools print it as they print the text form, with nothing escaped, so Expat is given a
 * mended copy. Its lines are the file's. */
#include "modules/text/bmfont_record.h"

#include "base/memory.h"
#include "io/xml.h"

#include <string.h>

static bool follows(coir_bmfont_text file, const char *at, const char *word)
{
    size_t size = strlen(word);
    return (size_t)(at - file.at) >= size && memcmp(at - size, word, size) == 0;
}

/* The one byte of letter="<", which only repeats the glyph's id. */
static bool is_letter(coir_bmfont_text file, const char *at)
{
    return at + 1 < file.end && at[1] == '"' && *at != '\n' &&
           (follows(file, at, "letter=\"") || follows(file, at, "char=\""));
}

/* The ampersand of face="Black & White", unlike that of &amp; or &#38;. */
static bool is_bare_ampersand(coir_bmfont_text file, const char *at)
{
    if (*at != '&') {
        return false;
    }
    do {
        at++;
    } while (at < file.end && !strchr("&;\"'<> \t\r\n", *at));
    return at == file.end || *at != ';';
}

/* Returns the size of the copy, and writes it unless `copy` is null. */
static size_t mend(coir_bmfont_text file, uint8_t *copy)
{
    size_t size = 0;
    for (const char *at = file.at; at < file.end; at++) {
        const char *piece = at;
        size_t piece_size = 1;
        if (is_letter(file, at)) {
            piece = "?";
        } else if (is_bare_ampersand(file, at)) {
            piece = "&amp;";
            piece_size = 5;
        }
        if (copy) {
            memcpy(copy + size, piece, piece_size);
        }
        size += piece_size;
    }
    return size;
}

static coir_bmfont_text text_of(const char *string)
{
    return (coir_bmfont_text){string, string + strlen(string)};
}

static bool read_element(void *user, const coir_xml_element *element)
{
    coir_bmfont_record *record = user;
    record->builder->place = element->line;
    record->tag = text_of(element->name);
    record->field_count = 0;
    for (const char *const *attribute = element->attributes; *attribute; attribute += 2) {
        if (!coir_bmfont_add_field(record, text_of(attribute[0]), text_of(attribute[1]))) {
            return false;
        }
    }
    return coir_bmfont_add_record(record);
}

bool coir_bmfont_read_xml(coir_bmfont_builder *builder, coir_bmfont_text file)
{
    uint8_t *copy = coir_realloc(NULL, mend(file, NULL));
    if (!copy) {
        return coir_bmfont_out_of_memory(builder);
    }
    coir_bmfont_record record = {.builder = builder};
    coir_xml_handlers handlers = {.start = read_element, .user = &record};
    bool read = coir_xml_read(builder->name, copy, mend(file, copy), &handlers);
    coir_free(copy);
    return read;
}
