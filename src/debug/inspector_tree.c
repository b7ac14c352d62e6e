/* The pane with the tree. Only the rows in view are drawn, and what is folded away costs nothing. */
#include "base/memory.h"
#include "debug/inspector.h"
#include "debug/tree_walk.h"
#include "scene/properties.h"

#include <stdio.h>

#define INDENT 0.9F

enum {
    MOST_INDENTS = 12
};

/* ---- Folding. At first only scenes are unfolded. ---- */

static bool is_unfolded(const coir_inspector *inspector, const coir_stage *stage, uint32_t index)
{
    bool toggled = index < inspector->toggled_count && inspector->toggled[index].id == coir_stage_handle(stage, index).id;
    return toggled != (stage->props[index].kind == COIR_NODE_SCENE);
}

static void set_unfolded(coir_inspector *inspector, const coir_stage *stage, uint32_t index, bool unfolded)
{
    if (!COIR_RESERVE(inspector->toggled, inspector->toggled_capacity, index + 1)) {
        return;
    }
    while (inspector->toggled_count <= index) {
        inspector->toggled[inspector->toggled_count++] = (coir_node){0};
    }
    bool toggled = unfolded != (stage->props[index].kind == COIR_NODE_SCENE);
    inspector->toggled[index] = toggled ? coir_stage_handle(stage, index) : (coir_node){0};
}

/* ---- The rows ---- */

/* 0, which is the director's, if the node has none. */
static uint32_t selected_row(const coir_inspector *inspector)
{
    uint32_t row = inspector->tree.count > 0 ? inspector->tree.count - 1 : 0;
    while (row > 0 && inspector->rows[row].node.id != inspector->selected.id) {
        row--;
    }
    return row;
}

static bool add_row(coir_inspector *inspector, coir_tree_row row)
{
    bool has_room = COIR_RESERVE(inspector->rows, inspector->row_capacity, inspector->tree.count + 1);
    if (has_room) {
        inspector->rows[inspector->tree.count++] = row;
    }
    return has_room;
}

void coir_inspector_list_rows(coir_inspector *inspector)
{
    coir_director *director = coir_inspector_director(inspector);
    coir_stage *stage = &director->stage;
    coir_found selected = coir_stage_find_silently(inspector->selected);
    for (uint32_t i = selected.index; inspector->to_reveal && selected.stage && stage->links[i].parent;) {
        i = stage->links[i].parent;
        set_unfolded(inspector, stage, i, true);
    }

    coir_pane *pane = &inspector->tree;
    pane->count = 0;
    coir_tree_walk walk = coir_tree_walk_all(director);
    bool has_room = add_row(inspector, (coir_tree_row){0});
    for (; has_room && walk.index; coir_tree_walk_next(&walk, is_unfolded(inspector, stage, walk.index))) {
        has_room = add_row(inspector, (coir_tree_row){coir_stage_handle(stage, walk.index), walk.depth});
    }

    if (inspector->to_reveal) {
        double row = selected_row(inspector), shown = (double)(pane->rect.height / inspector->row_height);
        bool far = row < pane->scroll - 1 || row > pane->scroll + shown + 1;
        pane->scroll = far ? row - floor(shown / 2) : fmin(fmax(pane->scroll, row + 1 - shown), row);
        inspector->to_reveal = false;
    }
    coir_pane_limit(inspector, pane);
}

const coir_tree_row *coir_inspector_row_at(const coir_inspector *inspector, coir_vec2 point)
{
    const coir_pane *pane = &inspector->tree;
    double row = floor(pane->scroll + (double)((point.y - pane->rect.y) / inspector->row_height));
    return coir_rect_contains(pane->rect, point) && row < pane->count ? &inspector->rows[(uint32_t)row] : NULL;
}

/* The left of the row's arrow. */
static float left_of(const coir_inspector *inspector, const coir_tree_row *row)
{
    uint32_t depth = row->depth > inspector->hidden_depth ? row->depth - inspector->hidden_depth : 0;
    return inspector->tree.rect.x + roundf((0.4F + INDENT * (float)depth) * inspector->em);
}

/* ---- Input ---- */

void coir_inspector_click_tree(coir_inspector *inspector, coir_vec2 point)
{
    const coir_tree_row *row = coir_inspector_row_at(inspector, point);
    if (!row) {
        return;
    }
    coir_found found = coir_stage_find_silently(row->node);
    bool on_arrow = point.x < left_of(inspector, row) + 1.2F * inspector->em;
    if (found.stage && coir_tree_first_child(found.stage, found.index) &&
        (on_arrow || row->node.id == inspector->selected.id)) {
        set_unfolded(inspector, found.stage, found.index, !is_unfolded(inspector, found.stage, found.index));
    } else {
        inspector->selected = row->node;
    }
}

void coir_inspector_move_in_tree(coir_inspector *inspector, coir_inspector_command command)
{
    coir_inspector_list_rows(inspector);
    coir_found found = coir_stage_find_silently(inspector->selected);
    bool has_children = found.stage && coir_tree_first_child(found.stage, found.index);
    bool unfolded = has_children && is_unfolded(inspector, found.stage, found.index);
    uint32_t row = selected_row(inspector);
    if (has_children && command == (unfolded ? COIR_INSPECTOR_FOLD : COIR_INSPECTOR_UNFOLD)) {
        set_unfolded(inspector, found.stage, found.index, !unfolded);
    } else if (command == COIR_INSPECTOR_FOLD && found.stage && found.stage->links[found.index].parent) {
        coir_inspector_select(inspector, coir_stage_handle(found.stage, found.stage->links[found.index].parent));
    } else if (command == COIR_INSPECTOR_UP && row > 0) {
        coir_inspector_select(inspector, inspector->rows[row - 1].node);
    } else if ((command == COIR_INSPECTOR_DOWN || (command == COIR_INSPECTOR_UNFOLD && unfolded)) &&
               row + 1 < inspector->tree.count) {
        coir_inspector_select(inspector, inspector->rows[row + 1].node);
    }
}

/* ---- Drawing ---- */

/* Its text, or else the name of its image. The caller puts in what to show of a node that has neither. */
typedef struct summary {
    coir_property_sink sink;
    int depth;
    char text[COIR_INSPECTOR_TEXT_SIZE];
} summary;

static void summarise(coir_property_sink *sink, const coir_datum *datum)
{
    summary *out = COIR_CONTAINER(sink, summary, sink);
    out->depth += datum->kind == COIR_DATUM_END ? -1 : datum->kind >= COIR_DATUM_GROUP;
    if (out->depth == 0 && datum->kind == COIR_DATUM_TEXT && datum->text &&
        (strcmp(datum->name, "text") == 0 || (strcmp(datum->name, "image") == 0 && datum->text[0] != '#'))) {
        coir_inspector_escape(out->text, datum->text);
    }
}

/* A triangle, made of level or upright strips so that it is sharp at any size. */
static void draw_arrow(coir_inspector *inspector, coir_vec2 center, bool down)
{
    int size = (int)(0.32F * inspector->em);
    center = coir_round(center);
    for (int i = 0; i < size; i++) {
        float half = (float)(size - i), along = (float)i - floorf((float)size / 2);
        coir_rect strip = down ? (coir_rect){center.x - half, center.y + along, 2 * half - 1, 1}
                               : (coir_rect){center.x + along, center.y - half, 1, 2 * half - 1};
        coir_debug_draw_fill(&inspector->debug, strip, COIR_INSPECTOR_DIM);
    }
}

static void write_next(coir_inspector *inspector, const char *text, coir_rect *rest, coir_color color)
{
    if (text[0] != '\0') {
        float end = coir_inspector_write(inspector, text, *rest, color) + 0.6F * inspector->em;
        *rest = (coir_rect){end, rest->y, rest->x + rest->width - end, rest->height};
    }
}

static void draw_node(coir_inspector *inspector, coir_found found, coir_rect rest, bool chosen)
{
    const coir_stage *stage = found.stage;
    char text[COIR_INSPECTOR_TEXT_SIZE];
    if (coir_tree_first_child(found.stage, found.index)) {
        bool unfolded = is_unfolded(inspector, stage, found.index);
        draw_arrow(inspector, (coir_vec2){rest.x - 0.6F * inspector->em, rest.y + rest.height / 2}, unfolded);
        uint32_t count = 0;
        for (coir_tree_walk walk = {found.stage, coir_tree_first_child(found.stage, found.index), .depth = 1};
             walk.index;) {
            count++;
            coir_tree_walk_next(&walk, false);
        }
        (void)snprintf(text, sizeof text, "%u", (unsigned)count);
        float width = coir_debug_draw_measure(&inspector->debug, text);
        coir_inspector_write(inspector, text, (coir_rect){rest.x + rest.width - width, rest.y, width, rest.height},
                             chosen ? COIR_INSPECTOR_BRIGHT : COIR_INSPECTOR_FAINT);
        rest.width -= width + 0.5F * inspector->em;
    }

    bool idle = !chosen &&
                (coir_props_invisible(&stage->props[found.index]) || !coir_link_has(stage, found.index, COIR_LINK_RUNNING));
    const char *name = coir_stage_extra(stage, found.index)->name;
    coir_inspector_escape(text, name ? name : "");
    write_next(inspector, text, &rest, idle ? COIR_INSPECTOR_FAINT : COIR_INSPECTOR_BRIGHT);
    write_next(inspector, coir_node_kind(coir_stage_handle(stage, found.index)), &rest,
               idle ? COIR_INSPECTOR_FAINT : COIR_INSPECTOR_ACCENT);
    summary brief = {.sink = {summarise, stage}};
    coir_vec2 at = coir_round(stage->props[found.index].local.origin);
    if (at.x != 0 || at.y != 0) {
        (void)snprintf(brief.text, sizeof brief.text, "at %.0f, %.0f", (double)at.x + 0.0, (double)at.y + 0.0);
    }
    coir_properties_of_node(&brief.sink, found.index);
    write_next(inspector, brief.text, &rest, idle ? COIR_INSPECTOR_FAINT : COIR_INSPECTOR_DIM);
}

void coir_inspector_draw_tree(coir_inspector *inspector)
{
    const coir_pane *pane = &inspector->tree;
    uint32_t first = (uint32_t)pane->scroll, deepest = 0;
    uint32_t end = (uint32_t)fmin(ceil(pane->scroll + (double)(pane->rect.height / inspector->row_height)), pane->count);
    for (uint32_t i = first; i < end; i++) {
        deepest = inspector->rows[i].depth > deepest ? inspector->rows[i].depth : deepest;
    }
    inspector->hidden_depth = deepest > MOST_INDENTS ? deepest - MOST_INDENTS : 0;

    coir_inspector_clip(inspector, pane->rect);
    const coir_tree_row *hovered = coir_inspector_row_at(inspector, inspector->pointer);
    for (uint32_t i = first; i < end; i++) {
        const coir_tree_row *row = &inspector->rows[i];
        coir_rect rect = coir_pane_row(inspector, pane, i);
        bool chosen = row->node.id == inspector->selected.id;
        if (chosen || row == hovered) {
            coir_debug_draw_fill(&inspector->debug, rect, chosen ? COIR_INSPECTOR_CHOSEN : COIR_INSPECTOR_HOVER);
        }
        float left = left_of(inspector, row) + roundf(1.1F * inspector->em);
        rect = (coir_rect){left, rect.y, rect.x + rect.width - inspector->em - left, rect.height};
        coir_found found = coir_stage_find_silently(row->node);
        if (found.stage) {
            draw_node(inspector, found, rect, chosen);
        } else {
            coir_inspector_write(inspector, "director", rect, COIR_INSPECTOR_ACCENT);
        }
    }
    coir_pane_draw_thumb(inspector, pane);
}
