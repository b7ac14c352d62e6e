/* A line of text, or several, that is being edited: its selection, and what an input method has so far.
 *
 * Offsets count bytes. The label that shows the line also knows where its characters begin, so an
 * edit is tried on the label first, and kept only if all of it worked. */
#pragma once

#include <coir/node.h>

typedef struct coir_line {
    coir_node label;
    char *text, *draft; /* null until they are needed */
    uint32_t text_capacity, draft_capacity;
    int size;
    bool multiline;              /* it keeps line breaks */
    int max_length;              /* in characters */
    int caret, selection_anchor; /* the selection lies between them */

    /* While there is a composition, the draft has it in place of the selection, and the label shows that. */
    int composed_size, composed_caret;
} coir_line;

static inline const char *coir_line_text(const coir_line *line)
{
    return line->text ? line->text : "";
}

/* Just after an edit that has changed the text, what that was before. */
static inline const char *coir_line_previous(const coir_line *line)
{
    return line->draft ? line->draft : "";
}

static inline int coir_line_start(const coir_line *line)
{
    return line->caret < line->selection_anchor ? line->caret : line->selection_anchor;
}

static inline int coir_line_end(const coir_line *line)
{
    return line->caret > line->selection_anchor ? line->caret : line->selection_anchor;
}

void coir_line_free(coir_line *line);

/* Puts as much of `text` as fits in place of `from` to `to`, and the caret after it. That ends any
 * composition. `changed` is left alone unless the text is now different. */
bool coir_line_replace(coir_line *line, int from, int to, const char *text, bool *changed);

/* A copy of what that would put in, for the caller to free, or null if out of memory. There must be no composition. */
char *coir_line_fit(coir_line *line, int from, int to, const char *text);

/* `cursor` counts code points. Empty text ends the composition. */
bool coir_line_compose(coir_line *line, const char *text, int cursor);

/* Puts as much of the composition as fits in place of the selection. There must be one. */
bool coir_line_commit(coir_line *line, bool *changed);

/* The offset one character or one word from the caret; `direction` is 1 or -1. */
int coir_line_step(const coir_line *line, int direction, bool by_word);
