/* Lays out the panel, and draws its bars. Every length is in ems. */
#include "debug/inspector.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

#define EM 13.0F /* in pixels, at a display scale of 1 */
#define WIDTH 25.0F
#define BAR 2.3F
#define GAP 0.3F

enum {
    MIN_SIZE = 10,
    MAX_SIZE = 64,
};

/* ---- The module ---- */

static bool open_inspector(coir_module *module)
{
    coir_inspector *inspector = (coir_inspector *)module;
    inspector->picks = true;
    inspector->tab = COIR_INSPECTOR_PROPERTIES;
    inspector->divider = 0.42F;
    inspector->row_height = 1;
    inspector->pointer = (coir_vec2){-1, -1};
    return true;
}

static void drop_texture(coir_module *module)
{
    coir_debug_draw_drop_texture(&((coir_inspector *)module)->debug, module->context->graphics->backend);
}

static void close_inspector(coir_module *module)
{
    coir_inspector *inspector = (coir_inspector *)module;
    coir_debug_draw_free(&inspector->debug, module->context->graphics->backend);
    coir_free(inspector->rows);
    coir_free(inspector->toggled);
    coir_free(inspector->spaces);
}

static const coir_module_type inspector_module = {
    .size = sizeof(coir_inspector), .open = open_inspector, .close = close_inspector, .drop_textures = drop_texture};

coir_inspector *coir_inspector_of(coir_director *director, bool make)
{
    if (!director || director->destroyed) {
        return NULL;
    }
    return (coir_inspector *)(make ? coir_module_attach(&director->context, &inspector_module)
                                   : coir_module_find(&director->context, &inspector_module));
}

/* ---- The layout ---- */

static coir_rect take_top(coir_rect *rest, float height)
{
    coir_rect top = {rest->x, rest->y, rest->width, fminf(roundf(height), rest->height)};
    rest->y += top.height;
    rest->height -= top.height;
    return top;
}

/* In a tall window the panel lies across, and otherwise down one side. */
static void place_panel(coir_inspector *inspector, coir_rect safe)
{
    coir_rect panel = safe;
    if (safe.height > safe.width && safe.width < 2.2F * WIDTH * inspector->em) {
        panel.height = roundf(0.55F * safe.height);
        panel.y += inspector->moved ? 0 : safe.height - panel.height;
    } else {
        panel.width = fminf(roundf(WIDTH * inspector->em), safe.width);
        panel.x += inspector->moved ? 0 : safe.width - panel.width;
    }
    inspector->panel = panel;
}

/* Shares a bar between the buttons from `first` to `last`, by their weights. */
static void place_buttons(coir_inspector *inspector, coir_rect bar, int first, int last, float gap)
{
    static const float weights[COIR_INSPECTOR_BUTTON_END] = {0, 4, 3.5F, 3.5F, 4.6F, 3.6F, 2, 5.6F, 5, 5.2F, 6};
    float total = 0, x = bar.x + gap;
    for (int i = first; i <= last; i++) {
        total += weights[i];
    }
    for (int i = first; i <= last; i++) {
        float width = (bar.width - gap) * weights[i] / total;
        inspector->buttons[i] =
            (coir_rect){roundf(x), bar.y + gap, roundf(x + width) - roundf(x) - gap, bar.height - 2 * gap};
        x += width;
    }
}

static void lay_out(coir_inspector *inspector, coir_rect safe)
{
    float em = inspector->em;
    inspector->row_height = roundf(1.4F * em);
    place_panel(inspector, safe);
    coir_rect rest = inspector->panel;
    place_buttons(inspector, take_top(&rest, BAR * em), COIR_INSPECTOR_PAUSE, COIR_INSPECTOR_CLOSE, roundf(GAP * em));
    inspector->tree.rect = take_top(&rest, fmaxf(rest.height - 3.7F * em, 0) * inspector->divider);
    inspector->heading = take_top(&rest, 1.9F * em);
    place_buttons(inspector, take_top(&rest, 1.8F * em), COIR_INSPECTOR_PROPERTIES, COIR_INSPECTOR_LISTENERS, 0);
    inspector->details.rect = rest;
}

/* ---- The bars ---- */

static void write_centered(coir_inspector *inspector, const char *text, coir_rect rect, coir_color color)
{
    float spare = fmaxf(rect.width - coir_debug_draw_measure(&inspector->debug, text), 0);
    coir_inspector_write(inspector, text, (coir_rect){rect.x + spare / 2, rect.y, rect.width - spare / 2, rect.height},
                         color);
}

static void draw_hover(coir_inspector *inspector, coir_rect rect)
{
    if (coir_rect_contains(rect, inspector->pointer)) {
        coir_debug_draw_fill(&inspector->debug, rect, COIR_INSPECTOR_HOVER);
    }
}

static void draw_buttons(coir_inspector *inspector, bool paused)
{
    const char *const texts[] = {NULL, paused ? "Play" : "Pause", "Step", "Pick", "Bounds", "Side", "x"};
    const bool on[] = {false, paused, false, inspector->picks, inspector->outlines_all, false, false};
    coir_rect bar = inspector->panel;
    coir_debug_draw_fill(&inspector->debug, take_top(&bar, BAR * inspector->em), COIR_INSPECTOR_BAR);
    for (int i = COIR_INSPECTOR_PAUSE; i <= COIR_INSPECTOR_CLOSE; i++) {
        coir_debug_draw_fill(&inspector->debug, inspector->buttons[i],
                             on[i] ? COIR_INSPECTOR_CHOSEN : COIR_INSPECTOR_BUTTON);
        draw_hover(inspector, inspector->buttons[i]);
        write_centered(inspector, texts[i], inspector->buttons[i], COIR_INSPECTOR_BRIGHT);
    }
}

static void draw_heading(coir_inspector *inspector)
{
    float em = inspector->em;
    coir_rect rect = inspector->heading;
    coir_debug_draw_fill(&inspector->debug, rect, COIR_INSPECTOR_BAR);
    draw_hover(inspector, rect);

    char text[COIR_INSPECTOR_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "frame %" PRId64, coir_inspector_director(inspector)->frame_count);
    float width = coir_debug_draw_measure(&inspector->debug, text), end = rect.x + rect.width - 0.6F * em - width;
    coir_inspector_write(inspector, text, (coir_rect){end, rect.y, width, rect.height}, COIR_INSPECTOR_DIM);

    coir_found found = coir_stage_find_silently(inspector->selected);
    const char *name = found.stage ? coir_stage_extra(found.stage, found.index)->name : NULL;
    const char *kind = found.stage              ? coir_node_kind(inspector->selected)
                       : inspector->selected.id ? "destroyed"
                                                : "director";
    rect.x += 0.6F * em;
    rect.width = end - em - rect.x;
    rect.x = coir_inspector_write(inspector, kind, rect, COIR_INSPECTOR_ACCENT) + 0.6F * em;
    rect.width = end - em - rect.x;
    coir_inspector_escape(text, name ? name : "");
    coir_inspector_write(inspector, text, rect, COIR_INSPECTOR_BRIGHT);
}

static void draw_tabs(coir_inspector *inspector, const uint32_t *counts)
{
    static const char *const names[] = {"Properties", "Timers", "Actions", "Listeners"};
    for (int i = COIR_INSPECTOR_PROPERTIES; i <= COIR_INSPECTOR_LISTENERS; i++) {
        coir_rect rect = inspector->buttons[i];
        bool chosen = i == (int)inspector->tab, filled = i == COIR_INSPECTOR_PROPERTIES || counts[i] > 0;
        char text[32];
        (void)snprintf(text, sizeof text, counts[i] > 0 ? "%s %u" : "%s", names[i - COIR_INSPECTOR_PROPERTIES],
                       (unsigned)counts[i]);
        coir_debug_draw_fill(&inspector->debug, rect, COIR_INSPECTOR_BAR);
        draw_hover(inspector, rect);
        write_centered(inspector, text, rect,
                       chosen   ? COIR_INSPECTOR_BRIGHT
                       : filled ? COIR_INSPECTOR_DIM
                                : COIR_INSPECTOR_FAINT);
        if (chosen) {
            float line = ceilf(inspector->em / 8);
            coir_debug_draw_fill(&inspector->debug, (coir_rect){rect.x, rect.y + rect.height - line, rect.width, line},
                                 COIR_INSPECTOR_ACCENT);
        }
    }
}

void coir_inspector_draw(coir_inspector *inspector, float scale, int bottom, bool paused)
{
    coir_director *director = coir_inspector_director(inspector);
    const coir_screen *screen = &director->screen;
    const coir_resize_event *frame = &screen->frame;
    int width = screen->output_width > 0 ? screen->output_width : frame->width;
    int height = screen->output_width > 0 ? screen->output_height : frame->height;
    coir_vec2 zoom = {(float)width / (float)frame->width, (float)height / (float)frame->height};
    coir_transform shrink = coir_transform_scaling(zoom, (coir_vec2){0, 0});
    inspector->to_pixels = coir_transform_combine(&shrink, &screen->to_pixels);
    inspector->area = (coir_rect){0, 0, (float)width, fmaxf((float)(height - bottom), 0)};
    coir_rect safe = {roundf((float)frame->left * zoom.x), roundf((float)frame->top * zoom.y),
                      roundf((float)(frame->width - frame->left - frame->right) * zoom.x),
                      roundf((float)(frame->height - frame->top - frame->bottom) * zoom.y)};
    safe = coir_rect_intersection(safe, inspector->area);

    /* Letters shrink before the panel covers half of a small window. */
    float fitting = (safe.height > safe.width ? safe.width : safe.width / 2) / WIDTH;
    inspector->em = coir_clamp(fminf(roundf(EM * scale), floorf(fitting)), MIN_SIZE, MAX_SIZE);
    coir_backend *backend = director->graphics.backend;
    if (!coir_graphics_restore(&director->graphics) ||
        !coir_debug_draw_begin(&inspector->debug, backend, (coir_pass){.width = width, .height = height},
                               (int)inspector->em)) {
        return;
    }
    lay_out(inspector, safe);
    coir_inspector_list_rows(inspector);
    coir_inspector_clip(inspector, inspector->area);
    coir_inspector_draw_bounds(inspector);

    uint32_t counts[COIR_INSPECTOR_BUTTON_END] = {0};
    coir_debug_draw_fill(&inspector->debug, inspector->panel, COIR_INSPECTOR_PANEL);
    coir_inspector_draw_tree(inspector);
    coir_inspector_draw_details(inspector, counts);
    coir_inspector_clip(inspector, inspector->panel);
    draw_buttons(inspector, paused);
    draw_heading(inspector);
    draw_tabs(inspector, counts);
    coir_debug_draw_draw(&inspector->debug, backend);
}
