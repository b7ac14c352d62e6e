#include "modules/ui/line.h"

#include "base/memory.h"

#include <coir/label.h>

#include <string.h>

/* A character may have any number of accents, so a limit on characters does not limit the bytes. */
enum {
    MAX_SIZE = 32 * 1024
};

void coir_line_free(coir_line *line)
{
    coir_free(line->text);
    coir_free(line->draft);
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The size of the control character or line break that `text` begins with, or 0. */
static int unwanted(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x20 || bytes[0] == 0x7F) {
        return 1;
    }
    if (bytes[0] == 0xC2 && bytes[1] >= 0x80 && bytes[1] < 0xA0) {
        return 2;
    }
    return bytes[0] == 0xE2 && bytes[1] == 0x80 && (bytes[2] == 0xA8 || bytes[2] == 0xA9) ? 3 : 0;
}

/* Ends the draft at `end` with the line from `to` on, and shows it. */
static bool show_draft(coir_line *line, int end, int to)
{
    memcpy(line->draft + end, coir_line_text(line) + to, (size_t)(line->size - to) + 1);
    return coir_label_set_text(line->label, line->draft);
}

/* Shows the line with `text` in place of `from` to `to`, and gives the offset where that ends. In a single line,
 * breaks and tabs between `pasted` words become a space. */
static bool preview_edit(coir_line *line, int from, int to, const char *text, bool pasted, int *end)
{
    size_t size = strlen(text), room = (size_t)(MAX_SIZE - line->size + to - from);
    if (size > room) {
        size = room;
        while (size > 0 && is_continuation(text[size])) {
            size--;
        }
    }
    if (!COIR_RESERVE(line->draft, line->draft_capacity, (size_t)line->size + size + 1)) {
        return false;
    }

    memcpy(line->draft, coir_line_text(line), (size_t)from);
    *end = from;
    for (const char *next = text; next < text + size;) {
        if (unwanted(next)) {
            bool breaks = *next == '\n' || (*next == '\r' && next[1] != '\n') || unwanted(next) == 3;
            if (line->multiline && (breaks || *next == '\t')) {
                line->draft[(*end)++] = breaks ? '\n' : ' ';
            } else if (pasted && (breaks || *next == '\t') && *end > from && line->draft[*end - 1] != ' ' &&
                       next[strspn(next, "\r\n\t")] != '\0') {
                line->draft[(*end)++] = ' ';
            }
            next += unwanted(next);
        } else {
            line->draft[(*end)++] = *next++;
        }
    }
    if (show_draft(line, *end, to)) {
        return true;
    }

    /* The draft held any composition. */
    if (line->composed_size > 0) {
        line->composed_size = 0;
        coir_label_set_text(line->label, coir_line_text(line));
    }
    return false;
}

static int excess(const coir_line *line)
{
    int count = 0;
    for (int at = 0; line->draft[at]; at = coir_label_step(line->label, at, 1)) {
        count++;
    }
    return count - line->max_length;
}

/* Takes characters off the end of what was put in. Joining the rest may take more than one pass. */
static bool trim(coir_line *line, int from, int to, int *end)
{
    for (int extra = excess(line); extra > 0 && *end > from; extra = excess(line)) {
        while (extra-- > 0 && *end > from) {
            *end = coir_label_step(line->label, *end, -1);
        }
        *end = *end > from ? *end : from;
        if (!show_draft(line, *end, to)) {
            return false;
        }
    }
    return true;
}

/* Makes the draft that is shown the line's text. */
static bool keep_draft(coir_line *line, int from, int to, int end, bool *changed)
{
    line->composed_size = 0;
    if (!trim(line, from, to, &end)) {
        coir_label_set_text(line->label, coir_line_text(line));
        return false;
    }

    int size = end + line->size - to;
    if (strcmp(line->draft, coir_line_text(line)) != 0) {
        coir_line old = *line;
        line->text = old.draft;
        line->text_capacity = old.draft_capacity;
        line->draft = old.text;
        line->draft_capacity = old.text_capacity;
        line->size = size;
        *changed = true;
    }

    /* What was typed may have joined the character after it. */
    int after = end > 0 ? coir_label_step(line->label, end - 1, 1) : 0;
    line->caret = line->selection_anchor = after;
    return true;
}

bool coir_line_replace(coir_line *line, int from, int to, const char *text, bool *changed)
{
    int end = 0;
    return preview_edit(line, from, to, text, false, &end) && keep_draft(line, from, to, end, changed);
}

char *coir_line_fit(coir_line *line, int from, int to, const char *text)
{
    int end = 0;
    bool tried = preview_edit(line, from, to, text, true, &end) && trim(line, from, to, &end);
    char *fitted = tried ? coir_alloc((size_t)(end - from) + 1) : NULL;
    if (fitted) {
        memcpy(fitted, line->draft + from, (size_t)(end - from));
        fitted[end - from] = 0;
    }
    coir_label_set_text(line->label, coir_line_text(line));
    return fitted;
}

bool coir_line_commit(coir_line *line, bool *changed)
{
    int from = coir_line_start(line);
    return keep_draft(line, from, coir_line_end(line), from + line->composed_size, changed);
}

bool coir_line_compose(coir_line *line, const char *text, int cursor)
{
    int from = coir_line_start(line), end = from;
    if (*text && !preview_edit(line, from, coir_line_end(line), text, false, &end)) {
        return false;
    }
    line->composed_size = end - from;
    if (end == from) {
        return coir_label_set_text(line->label, coir_line_text(line));
    }

    int caret = from;
    for (; cursor > 0 && caret < end; cursor--) {
        do {
            caret++;
        } while (caret < end && is_continuation(line->draft[caret]));
    }
    line->composed_caret = caret;
    return true;
}

/* Whether the character on that side of `at` is a space or a line break. */
static bool is_space(const coir_line *line, int at, int direction)
{
    char byte = line->text[direction > 0 ? at : at - 1];
    return byte == ' ' || byte == '\n';
}

int coir_line_step(const coir_line *line, int direction, bool by_word)
{
    int at = line->caret, stop = direction > 0 ? line->size : 0;
    bool in_word = false;
    while (at != stop && !(in_word && is_space(line, at, direction))) {
        in_word = !is_space(line, at, direction);
        int next = coir_label_step(line->label, at, direction);
        if (!by_word || (next - at) * direction <= 0 || next > line->size) {
            return next < line->size ? next : line->size;
        }
        at = next;
    }
    return at;
}
