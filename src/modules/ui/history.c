#include "modules/ui/history.h"

#include "base/memory.h"

#include <string.h>

enum {
    MAX_STEPS = 100,
    LEAST_CAPACITY = 4096,
};

void coir_history_free(coir_history *history)
{
    coir_free(history->steps);
    coir_free(history->texts);
}

void coir_history_clear(coir_history *history)
{
    history->position = history->count = 0;
    history->open = COIR_EDIT_ALONE;
}

/* Where a step's text begins. `index` may be one past the last. */
static uint32_t start_of(const coir_history *history, uint32_t index)
{
    uint32_t start = 0;
    for (uint32_t i = 0; i < index; i++) {
        start += history->steps[i].size;
    }
    return start;
}

static bool make_room(coir_history *history, const char *text)
{
    size_t needed = start_of(history, history->count) + strlen(text) + 1;
    return COIR_RESERVE(history->steps, history->capacity, MAX_STEPS) &&
           COIR_RESERVE(history->texts, history->texts_capacity, needed > LEAST_CAPACITY ? needed : LEAST_CAPACITY);
}

/* There is room for it. */
static void set_step(coir_history *history, uint32_t index, const char *text, int caret, int selection_anchor)
{
    char *start = history->texts + start_of(history, index);
    uint32_t size = (uint32_t)strlen(text) + 1, after = start_of(history, history->count) - start_of(history, index + 1);
    memmove(start + size, start + history->steps[index].size, after);
    memcpy(start, text, size);
    history->steps[index] = (coir_history_step){size, caret, selection_anchor};
}

static void drop_oldest(coir_history *history)
{
    uint32_t size = history->steps[0].size;
    memmove(history->texts, history->texts + size, start_of(history, history->count) - size);
    memmove(history->steps, history->steps + 1, --history->count * sizeof *history->steps);
}

void coir_history_note(coir_history *history, const coir_line *line, int caret, int selection_anchor, coir_edit_kind kind)
{
    history->count = history->position;
    if ((kind != COIR_EDIT_ALONE && kind == history->open) || !make_room(history, coir_line_previous(line))) {
        return;
    }
    if (history->count == MAX_STEPS) {
        drop_oldest(history);
    }
    history->steps[history->count++] = (coir_history_step){0};
    set_step(history, history->count - 1, coir_line_previous(line), caret, selection_anchor);
    history->position = history->count;
    history->open = kind;
}

/* The step and the line change places, which leaves the step ready for the move back. */
bool coir_history_move(coir_history *history, coir_line *line, bool forward)
{
    if (history->position == (forward ? history->count : 0) || !make_room(history, coir_line_text(line))) {
        return false;
    }
    uint32_t index = forward ? history->position : history->position - 1;
    coir_history_step step = history->steps[index];
    int caret = line->caret, anchor = line->selection_anchor;
    bool changed = false;
    if (!coir_line_replace(line, 0, line->size, history->texts + start_of(history, index), &changed)) {
        return false;
    }
    set_step(history, index, changed ? coir_line_previous(line) : coir_line_text(line), caret, anchor);
    line->caret = step.caret < line->size ? step.caret : line->size;
    line->selection_anchor = step.selection_anchor < line->size ? step.selection_anchor : line->size;
    history->position = forward ? index + 1 : index;
    history->open = COIR_EDIT_ALONE;
    return true;
}
