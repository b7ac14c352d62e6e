/* Keeping the quads of the last list, and noting which have changed, so that only those are uploaded. */
#include "base/memory.h"
#include "render/list.h"

enum {
    MAX_UPLOADED_GAP = 8, /* uploading this many unchanged quads costs less than another call */
};

static void note_change(coir_draw_list *list, uint32_t first, uint32_t end)
{
    uint32_t count = list->change_count;
    bool joins = count > 0 && first - list->changes[count - 1].end <= MAX_UPLOADED_GAP;
    if (joins) {
        list->written += end - list->changes[count - 1].end;
        list->changes[count - 1].end = end;
    } else if (COIR_RESERVE(list->changes, list->change_capacity, count + 1)) {
        list->written += end - first;
        list->changes[list->change_count++] = (coir_quad_range){first, end};
    } else {
        list->written = UINT32_MAX / 2; /* so that all is uploaded */
    }
}

void coir_list_note_changes(coir_draw_list *list)
{
    if (list->quad_count > list->resumed_end) {
        note_change(list, list->resumed_end, list->quad_count);
    }
}

void coir_list_pad(coir_draw_list *list, uint32_t count)
{
    if (COIR_RESERVE(list->quads, list->quad_capacity, (size_t)list->quad_count + count)) {
        memset(&list->quads[list->quad_count], 0, count * sizeof *list->quads);
        list->quad_count += count;
    }
}

static void blank_up_to(coir_draw_list *list, uint32_t end)
{
    for (uint32_t i = list->quad_count; i < end; i++) {
        if (!coir_quad_is_blank(&list->quads[i])) {
            list->quads[i] = (coir_quad){0};
            list->blanked++;
            note_change(list, i, i + 1);
        }
    }
    list->quad_count = end;
}

/* Whether each texture that both have is in the same slot. */
static bool slots_agree(const coir_batch *a, const coir_batch *b)
{
    for (uint32_t slot = 0; slot < a->texture_count && slot < b->texture_count; slot++) {
        if (a->textures[slot] != b->textures[slot]) {
            return false;
        }
    }
    return true;
}

/* Leaves a batch open that can take the run's quads as they are. */
static void reopen(coir_draw_list *list, const coir_batch *run)
{
    coir_list_set_render_state(list, &run->render_state);
    if (list->open && !slots_agree(&list->batches[list->batch_count - 1], run)) {
        coir_list_cut(list);
    }
    for (uint32_t slot = 0; slot < run->texture_count; slot++) {
        if (run->textures[slot]->stamp != list->stamp) {
            coir_list_bind(list, run->textures[slot]);
        }
    }
}

bool coir_list_resume(coir_draw_list *list, uint32_t from, uint32_t to)
{
    if (list->out_of_memory || from - list->quad_count > 64 + list->old_quad_count / 4) {
        return false;
    }
    coir_list_note_changes(list);
    blank_up_to(list, from);

    for (; list->next_old_run < list->old_runs.count && list->quad_count < to; list->next_old_run++) {
        const coir_batch *run = &list->old_runs.items[list->next_old_run];
        uint32_t end = run->first + run->count;
        if (run->first >= to) {
            break;
        }
        if (end > list->quad_count) {
            reopen(list, run);
            list->quad_count = end < to ? end : to;
        }
        if (end > to) {
            break;
        }
    }
    list->quad_count = list->resumed_end = to;
    return true;
}

static bool is_in_margin(const coir_draw_list *list, const coir_quad *quad, coir_box clip)
{
    return quad->style >> COIR_STYLE_SCROLL_SHIFT != 0 &&
           !coir_in_view(coir_list_scrolled(list, quad->corner, quad->style), quad->across, quad->down, clip, 0);
}

uint32_t coir_list_shown_quads(const coir_draw_list *list)
{
    uint32_t shown = 0;
    for (uint32_t i = 0; i < list->runs.count; i++) {
        const coir_batch *run = &list->runs.items[i];
        for (const coir_quad *quad = &list->quads[run->first]; quad < &list->quads[run->first + run->count]; quad++) {
            shown += !coir_quad_is_blank(quad) && !is_in_margin(list, quad, run->render_state.clip);
        }
    }
    return shown;
}
