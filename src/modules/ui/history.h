/* Undo and redo for a coir_line. A step is a copy of the whole text, which is at most 32 KiB. */
#pragma once

#include "modules/ui/line.h"

/* Edits of one of the last two kinds that follow each other are one step. */
typedef enum coir_edit_kind {
    COIR_EDIT_ALONE,
    COIR_EDIT_TYPING,
    COIR_EDIT_ERASING,
} coir_edit_kind;

typedef struct coir_history_step {
    uint32_t size; /* of its text, with the zero */
    int caret, selection_anchor;
} coir_history_step;

/* Zeroed, it is empty. */
typedef struct coir_history {
    coir_history_step *steps; /* those before `position` are for undo, and the rest for redo */
    uint32_t position, count, capacity;
    char *texts; /* of the steps, one after another, so that typing seldom allocates */
    uint32_t texts_capacity;
    coir_edit_kind open; /* an edit of this kind joins the last step */
} coir_history;

void coir_history_free(coir_history *history);
void coir_history_clear(coir_history *history);

/* The line has just changed, and had this selection before. If there is no memory, the edit joins the last step. */
void coir_history_note(coir_history *history, const coir_line *line, int caret, int selection_anchor, coir_edit_kind kind);

/* Undoes or redoes a step, and returns whether it did. */
bool coir_history_move(coir_history *history, coir_line *line, bool forward);
