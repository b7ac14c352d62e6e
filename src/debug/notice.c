#include "debug/notice.h"

#include "debug/hud.h"

#include <math.h>
#include <string.h>

#define LINE 1.4F /* of the letters' size */

enum {
    LINE_SIZE = 400,
    MOST_NOTICE_LINES = 4,
};

/* Copies as much of one line as fits in `room`, breaking it at a space if it can. Returns the rest. The font has only ASCII, so
 * any other character becomes one question mark. */
static const char *take_line(const coir_debug_draw *debug, const char *text, float room, char line[LINE_SIZE])
{
    size_t size = 0, size_at_space = 0;
    const char *after_space = NULL;
    line[0] = '\0';
    for (float width = 0; *text != '\0' && *text != '\n'; text++) {
        char letter[] = {*text, '\0'};
        const char *piece = *text == '\t' ? "    " : (*text & 0xC0) == 0x80 || *text == '\r' ? "" : letter;
        width += coir_debug_draw_measure(debug, piece);
        if (size > 0 && (width > room || size + 5 > LINE_SIZE)) {
            line[after_space ? size_at_space : size] = '\0';
            return after_space ? after_space : text;
        }
        if (*text == ' ' && size > 0) {
            size_at_space = size;
            after_space = text + 1;
        }
        memcpy(line + size, piece, strlen(piece) + 1);
        size += strlen(piece);
    }
    return text + (*text == '\n');
}

/* Writes from the top of `box`, until the text gets to `end` or the box is full. What is left of the box stays in it. */
static void add_lines(coir_debug_draw *debug, const char *text, const char *end, coir_rect *box, coir_color color)
{
    float step = roundf(LINE * (float)debug->size);
    while (text < end && box->height >= step) {
        char line[LINE_SIZE];
        text = take_line(debug, text, box->width, line);
        coir_debug_draw_write(debug, line, (coir_vec2){box->x, box->y + (float)debug->size}, 0, color);
        box->y += step;
        box->height -= step;
    }
}

void coir_notice_draw(coir_director *director, const char *text, bool fault)
{
    coir_debug_draw *debug = coir_hud_begin(director, false);
    if (!debug) {
        return;
    }
    coir_hud_area area = coir_hud_measure(director);
    float em = area.em, room = area.safe.width - 4 * em, width = 0, height = 0;
    const char *rest = text;
    for (int i = 0; i < MOST_NOTICE_LINES && *rest != '\0'; i++) {
        char line[LINE_SIZE];
        rest = take_line(debug, rest, room, line);
        width = fmaxf(width, coir_debug_draw_measure(debug, line));
        height += roundf(LINE * em);
    }
    coir_rect panel = {area.safe.x + (area.safe.width - width) / 2 - em, area.safe.y + 0.7F * em, width + 2 * em,
                       height + em};
    coir_debug_draw_fill(debug, panel, COIR_HUD_PANEL);
    coir_debug_draw_fill(debug, (coir_rect){panel.x, panel.y, 0.25F * em, panel.height},
                         fault ? COIR_HUD_FAULT : COIR_HUD_ACCENT);
    add_lines(debug, text, rest, &(coir_rect){panel.x + 1.1F * em, panel.y + 0.55F * em, room, height}, COIR_HUD_BRIGHT);
    coir_hud_end(director, debug);
}

void coir_notice_draw_failure(coir_director *director, const char *text, const char *advice, int bottom)
{
    coir_debug_draw *debug = coir_hud_begin(director, true);
    if (!debug) {
        return;
    }
    coir_hud_area area = coir_hud_measure(director);
    coir_rect all = {area.safe.x, area.safe.y, area.safe.width, area.safe.height - (float)bottom};
    float em = area.em, margin = fminf(3 * em, fminf(all.width, all.height) / 12), footer = 3 * em;
    coir_rect box = {all.x + margin, all.y + margin, all.width - 2 * margin, all.height - 2 * margin - footer};
    const char *details = text + strcspn(text, "\n");
    coir_debug_draw_fill(debug, all, (coir_color){14, 16, 26, 236});
    coir_debug_draw_fill(debug, (coir_rect){all.x, all.y, all.width, 0.35F * em}, COIR_HUD_FAULT);
    add_lines(debug, text, details, &box, COIR_HUD_BRIGHT);
    coir_hud_end(director, debug);

    debug = coir_hud_begin(director, false);
    if (debug) {
        coir_rect last = {box.x, box.y + box.height + 0.8F * em, box.width, footer};
        add_lines(debug, details, details + strlen(details), &box, COIR_HUD_DIM);
        add_lines(debug, advice, advice + strlen(advice), &last, COIR_HUD_ACCENT);
        coir_hud_end(director, debug);
    }
}
