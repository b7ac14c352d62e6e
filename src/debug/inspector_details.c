/* The pane with the selected node's properties, or with one list of its tasks. The description runs twice: once to count the
 * rows, and once to draw those in view. */
#include "base/memory.h"
#include "debug/director_properties.h"
#include "debug/inspector.h"
#include "io/number.h"

#include <stdio.h>

#define NAMES 0.44F /* their share of the width */

enum {
    MOST_ITEMS = 50 /* that are shown of a list among the properties */
};

typedef struct level {
    coir_datum_kind kind;
    char heading[48];
    bool untitled; /* it has no row of its own, and its members no indent */
    uint32_t items;
} level;

typedef struct details {
    coir_property_sink sink;
    coir_inspector *inspector;
    uint32_t *counts;
    bool draws;
    uint32_t row;

    level levels[COIR_DATUM_MAX_DEPTH];
    int depth;
    int headed;  /* the levels whose headings have been written. That waits for a value, so an empty list shows nothing */
    int skipped; /* the depth from which nothing is shown, or 0 */
    coir_inspector_command list; /* the tab of the list of tasks that it is in */

    /* Of a line that has yet to be written. */
    char title[COIR_INSPECTOR_TEXT_SIZE], line[COIR_INSPECTOR_TEXT_SIZE];
    float progress; /* negative for none */
    bool in_line;
} details;

static void append(char text[COIR_INSPECTOR_TEXT_SIZE], const char *separator, const char *more)
{
    size_t used = strlen(text);
    (void)snprintf(text + used, COIR_INSPECTOR_TEXT_SIZE - used, "%s%s", used > 0 ? separator : "", more);
}

static void format(char text[COIR_INSPECTOR_TEXT_SIZE], const coir_datum *datum, int digits)
{
    char number[COIR_NUMBER_SIZE];
    text[0] = '\0';
    if (datum->kind == COIR_DATUM_TEXT) {
        coir_inspector_escape(text, datum->text ? datum->text : "none");
    } else if (datum->kind == COIR_DATUM_BOOL) {
        append(text, "", datum->number != 0 ? "true" : "false");
    } else if (datum->kind == COIR_DATUM_COLOR) {
        (void)snprintf(text, COIR_INSPECTOR_TEXT_SIZE, "%d, %d, %d, %d", datum->color.r, datum->color.g, datum->color.b,
                       datum->color.a);
    }
    for (int i = 0; i < (datum->kind == COIR_DATUM_NUMBER ? 1 : datum->count); i++) {
        double value = datum->kind == COIR_DATUM_NUMBER ? datum->number : (double)datum->floats[i];
        coir_number_write_rounded(number, value, value == floor(value) ? 10 : digits);
        append(text, ", ", number);
    }
}

/* ---- Rows ---- */

/* Takes the next row, without its margins and its indent. Returns whether to draw in it. */
static bool take_row(details *out, int depth, coir_rect *rect)
{
    const coir_inspector *inspector = out->inspector;
    float indent = 0.6F;
    for (int i = 0; i < depth; i++) {
        indent += out->levels[i].untitled ? 0 : 0.8F;
    }
    *rect = coir_pane_row(inspector, &inspector->details, out->row++);
    rect->x += roundf(indent * inspector->em);
    rect->width -= roundf((indent + 0.9F) * inspector->em);
    return out->draws && coir_rect_overlaps(*rect, inspector->details.rect);
}

/* From `x` in the row just taken, and on in further rows. It breaks at two spaces if it can, or else at one. */
static void write_wrapped(details *out, const char *text, float x, coir_rect rect, bool shown, coir_color color)
{
    for (;;) {
        rect = (coir_rect){x, rect.y, fmaxf(rect.x + rect.width - x, 3 * out->inspector->em), rect.height};
        size_t fits = coir_inspector_fit(out->inspector, text, rect.width), count = fits > 0 ? fits : 1;
        bool wide = false;
        for (size_t i = 1; text[fits] != '\0' && i <= fits; i++) {
            if (text[i] == ' ' && (text[i + 1] == ' ' || !wide)) {
                count = i;
                wide = text[i + 1] == ' ';
            }
        }
        char part[COIR_INSPECTOR_TEXT_SIZE];
        (void)snprintf(part, sizeof part, "%.*s", (int)count, text);
        if (shown) {
            coir_inspector_write(out->inspector, part, rect, color);
        }
        text += strlen(part);
        text += strspn(text, " ");
        if (*text == '\0') {
            return;
        }
        shown = take_row(out, out->depth, &rect);
    }
}

static void write_headings(details *out)
{
    for (; out->headed < out->depth; out->headed++) {
        const level *group = &out->levels[out->headed];
        coir_rect rect;
        if (!group->untitled && group->kind != COIR_DATUM_LINE && take_row(out, out->headed, &rect)) {
            coir_inspector_write(out->inspector, group->heading, rect, COIR_INSPECTOR_ACCENT);
        }
    }
}

static void write_value(details *out, const char *name, const coir_datum *datum)
{
    coir_inspector *inspector = out->inspector;
    char text[COIR_INSPECTOR_TEXT_SIZE] = "";
    coir_rect rect;
    write_headings(out);
    bool shown = take_row(out, out->depth, &rect);
    float x = inspector->details.rect.x + roundf(fminf(NAMES * inspector->details.rect.width, 12 * inspector->em));
    if (shown) {
        coir_inspector_write(inspector, name, (coir_rect){rect.x, rect.y, x - rect.x - 0.4F * inspector->em, rect.height},
                             COIR_INSPECTOR_DIM);
    }
    if (datum->kind == COIR_DATUM_COLOR) {
        float side = roundf(0.85F * inspector->em), top = rect.y + floorf((rect.height - side) / 2);
        if (shown) {
            coir_color solid = {datum->color.r, datum->color.g, datum->color.b, 255};
            coir_debug_draw_fill(&inspector->debug, (coir_rect){x, top, side, side}, COIR_INSPECTOR_FAINT);
            coir_debug_draw_fill(&inspector->debug, (coir_rect){x + 1, top + 1, side - 2, side - 2}, solid);
        }
        x += side + roundf(0.4F * inspector->em);
    }
    format(text, datum, 6);
    write_wrapped(out, text, x, rect, shown, COIR_INSPECTOR_BRIGHT);
}

/* ---- Lines ---- */

static void add_to_line(details *out, const coir_datum *datum)
{
    char text[COIR_INSPECTOR_TEXT_SIZE];
    format(text, datum, 4);
    if (out->title[0] == '\0' || !datum->name) {
        append(out->title, "", text);
    } else if (strcmp(datum->name, "progress") == 0) {
        out->progress = coir_clamp(datum->floats[0], 0, 1);
    } else if (datum->kind != COIR_DATUM_BOOL || datum->number != 0) {
        append(out->line, "  ", datum->name);
        if (datum->kind != COIR_DATUM_BOOL) {
            append(out->line, " ", text);
        }
    }
}

static void write_line(details *out)
{
    coir_inspector *inspector = out->inspector;
    coir_rect rect;
    bool shown = take_row(out, out->depth - 1, &rect);
    float x = rect.x + fminf(coir_debug_draw_measure(&inspector->debug, out->title), rect.width / 2);
    if (shown && out->progress >= 0) {
        coir_rect bar = {rect.x - 0.3F * inspector->em, rect.y + 1, rect.width + 0.3F * inspector->em, rect.height - 2};
        coir_debug_draw_fill(&inspector->debug, bar, COIR_INSPECTOR_BAR);
        bar.width *= out->progress;
        coir_debug_draw_fill(&inspector->debug, bar, (coir_color){38, 72, 136, 255});
    }
    if (shown) {
        coir_inspector_write(inspector, out->title, (coir_rect){rect.x, rect.y, x - rect.x + 1, rect.height},
                             COIR_INSPECTOR_BRIGHT);
    }
    write_wrapped(out, out->line, x + 0.7F * inspector->em, rect, shown, COIR_INSPECTOR_DIM);
    out->in_line = false;
}

/* ---- The sink ---- */

static void open_level(details *out, const char *name, coir_datum_kind kind)
{
    bool tasks = out->list != COIR_INSPECTOR_PROPERTIES;
    level *opened = &out->levels[out->depth++];
    *opened = (level){.kind = kind, .untitled = tasks && kind == COIR_DATUM_LIST};
    (void)snprintf(opened->heading, sizeof opened->heading, "%s", name);
    if (out->skipped == 0 && kind == COIR_DATUM_LINE) {
        out->in_line = true;
        out->title[0] = out->line[0] = '\0';
        out->progress = -1;
    }
}

static void close_level(details *out)
{
    const level *closed = &out->levels[out->depth - 1];
    coir_rect rect;
    if (out->skipped == out->depth && closed->items > MOST_ITEMS && !closed->untitled && take_row(out, out->depth, &rect)) {
        char text[64];
        (void)snprintf(text, sizeof text, "and %u more, which --dump lists", (unsigned)(closed->items - MOST_ITEMS));
        coir_inspector_write(out->inspector, text, rect, COIR_INSPECTOR_FAINT);
    }
    if (out->depth == 1 && out->list != COIR_INSPECTOR_PROPERTIES) {
        out->counts[out->list] = closed->items;
    }
    out->skipped = out->skipped == out->depth ? 0 : out->skipped;
    out->depth--;
    out->headed = out->headed < out->depth ? out->headed : out->depth;
}

static void put(coir_property_sink *sink, const coir_datum *datum)
{
    details *out = COIR_CONTAINER(sink, details, sink);
    if (out->in_line && datum->kind >= COIR_DATUM_GROUP) {
        write_line(out);
    }
    if (datum->kind == COIR_DATUM_END) {
        close_level(out);
        return;
    }

    char index[16] = "";
    level *list = out->depth > 0 && !datum->name ? &out->levels[out->depth - 1] : NULL;
    if (list && ++list->items > MOST_ITEMS && !list->untitled && out->skipped == 0) {
        out->skipped = out->depth;
    }
    if (list && out->skipped == 0) {
        (void)snprintf(index, sizeof index, "[%u]", (unsigned)(list->items - 1));
    }
    const char *name = datum->name ? datum->name : index;
    if (datum->kind >= COIR_DATUM_GROUP) {
        open_level(out, name, datum->kind);
    } else if (out->in_line) {
        add_to_line(out, datum);
    } else if (out->skipped == 0) {
        write_value(out, name, datum);
    }
}

/* All three lists are counted, and only that of the chosen tab is shown. */
static void put_task(coir_property_sink *sink, const coir_datum *datum)
{
    details *out = COIR_CONTAINER(sink, details, sink);
    if (out->depth == 0) {
        out->list = strcmp(datum->name, "timers") == 0    ? COIR_INSPECTOR_TIMERS
                    : strcmp(datum->name, "actions") == 0 ? COIR_INSPECTOR_ACTIONS
                                                          : COIR_INSPECTOR_LISTENERS;
        out->skipped = out->list != out->inspector->tab;
    }
    put(sink, datum);
}

static uint32_t describe(coir_inspector *inspector, uint32_t *counts, bool draws)
{
    const coir_director *director = coir_inspector_director(inspector);
    coir_found found = coir_stage_find_silently(inspector->selected);
    details out = {
        .sink = {put, &director->stage}, .inspector = inspector, .draws = draws, .list = COIR_INSPECTOR_PROPERTIES};
    out.counts = counts;
    if (inspector->selected.id && !found.stage) {
        return 0;
    }
    if (inspector->tab == COIR_INSPECTOR_PROPERTIES && found.stage) {
        coir_properties_of_node(&out.sink, found.index);
    } else if (inspector->tab == COIR_INSPECTOR_PROPERTIES) {
        coir_properties_of_director(&out.sink, director);
    }
    out.sink.put = put_task;
    coir_properties_of_tasks(&out.sink, director, found.stage ? found.index : 0);
    return out.row;
}

void coir_inspector_draw_details(coir_inspector *inspector, uint32_t counts[COIR_INSPECTOR_BUTTON_END])
{
    coir_pane *pane = &inspector->details;
    pane->count = describe(inspector, counts, false);
    coir_pane_limit(inspector, pane);
    coir_inspector_clip(inspector, pane->rect);
    describe(inspector, counts, true);
    coir_pane_draw_thumb(inspector, pane);
}
