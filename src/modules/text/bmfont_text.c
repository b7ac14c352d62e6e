/* The text form: on each line a tag, then key=value pairs.
 *
 * It has no escapes, and tools put any character between quotes: letter=""" and letter="\" are both
 * common. So a value ends not at its next quote or space, but where the next pair begins. */
#include "modules/text/bmfont_record.h"

#include <string.h>

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static bool is_in_word(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_' || letter == '-';
}

static bool take(coir_bmfont_text *text, char wanted)
{
    bool found = text->at < text->end && *text->at == wanted;
    text->at += found;
    return found;
}

static void skip_blanks(coir_bmfont_text *text)
{
    while (text->at < text->end && is_blank(*text->at)) {
        text->at++;
    }
}

static coir_bmfont_text take_word(coir_bmfont_text *text)
{
    skip_blanks(text);
    const char *start = text->at;
    while (text->at < text->end && is_in_word(*text->at)) {
        text->at++;
    }
    return (coir_bmfont_text){start, text->at};
}

static coir_bmfont_text take_line(coir_bmfont_text *file)
{
    const char *start = file->at;
    while (file->at < file->end && *file->at != '\n' && *file->at != '\r') {
        file->at++;
    }
    coir_bmfont_text line = {start, file->at};
    take(file, '\r');
    take(file, '\n');
    return line;
}

/* The format has no comments, but other readers pass over them, so people write them. */
static bool is_spent(coir_bmfont_text line)
{
    skip_blanks(&line);
    return line.at == line.end || take(&line, '#') || (take(&line, '/') && line.at < line.end && *line.at == '/');
}

static bool take_key(coir_bmfont_text *line, coir_bmfont_text *key)
{
    *key = take_word(line);
    skip_blanks(line);
    return key->at < key->end && take(line, '=');
}

static bool at_key(coir_bmfont_text line)
{
    coir_bmfont_text key;
    return take_key(&line, &key);
}

static coir_bmfont_text take_bare(coir_bmfont_text *line)
{
    coir_bmfont_text value = {line->at, line->at};
    while (line->at < line->end && !(is_blank(*line->at) && (is_spent(*line) || at_key(*line)))) {
        skip_blanks(line);
        value.end = ++line->at;
    }
    skip_blanks(&value);
    return value;
}

/* From just after the opening quote. False if the line ends first. */
static bool take_quoted(coir_bmfont_text *line, coir_bmfont_text *value)
{
    value->at = line->at;
    while (line->at < line->end) {
        value->end = line->at++;
        if (*value->end == '"' && (is_spent(*line) || at_key(*line))) {
            return true;
        }
    }
    return false;
}

static bool read_field(coir_bmfont_record *record, coir_bmfont_text *line)
{
    coir_bmfont_text key, value;
    if (!take_key(line, &key)) {
        return coir_bmfont_fail(record->builder, COIR_ERROR_FORMAT, "the line is cut short, or is not key=value pairs");
    }
    coir_bmfont_text quoted = *line;
    skip_blanks(&quoted);
    if (!take(&quoted, '"')) {
        return coir_bmfont_add_field(record, key, take_bare(line));
    }

    *line = quoted;
    if (line->at == line->end) {
        return true; /* the letter is itself a line break */
    }
    if (!take_quoted(line, &value)) {
        return coir_bmfont_fail(record->builder, COIR_ERROR_FORMAT, "the line ends inside a quoted value");
    }
    return coir_bmfont_add_field(record, key, value);
}

static bool read_line(coir_bmfont_record *record, coir_bmfont_text line)
{
    /* What follows a letter that is a line break. */
    take(&line, '"');
    if (is_spent(line)) {
        return true;
    }

    record->tag = take_word(&line);
    record->field_count = 0;
    if (!coir_bmfont_is_tag(record->tag) || take(&line, '=')) {
        return memchr(record->tag.at, '=', (size_t)(line.end - record->tag.at)) ||
               coir_bmfont_fail(record->builder, COIR_ERROR_FORMAT, "the line is cut short, or is not a BMFont record");
    }
    while (!is_spent(line)) {
        if (!read_field(record, &line)) {
            return false;
        }
    }
    return coir_bmfont_add_record(record);
}

bool coir_bmfont_is_text(coir_bmfont_text file)
{
    coir_bmfont_text line = take_line(&file);
    while (is_spent(line) && file.at < file.end) {
        line = take_line(&file);
    }
    return coir_bmfont_is_tag(take_word(&line)) && at_key(line);
}

bool coir_bmfont_read_text(coir_bmfont_builder *builder, coir_bmfont_text file)
{
    coir_bmfont_record record = {.builder = builder};
    for (size_t number = 1; file.at < file.end; number++) {
        builder->place = number;
        if (!read_line(&record, take_line(&file))) {
            return false;
        }
    }
    return true;
}
