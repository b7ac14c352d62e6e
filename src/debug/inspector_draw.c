/* Text and panes, for all the parts of the inspector. */
#include "debug/inspector.h"

#include <SDL3/SDL_stdinc.h>

#include <stdio.h>
#include <string.h>

void coir_inspector_clip(coir_inspector *inspector, coir_rect rect)
{
    coir_box whole = {0, 0, (int)inspector->area.width, (int)inspector->area.height};
    coir_list_set_render_state(&inspector->debug.list, &(coir_render_state){.clip = coir_box_cut(whole, rect)});
}

void coir_inspector_escape(char escaped[COIR_INSPECTOR_TEXT_SIZE], const char *text)
{
    size_t used = 0;
    while (*text != '\0' && used + sizeof "\\U00000000..." < COIR_INSPECTOR_TEXT_SIZE) {
        unsigned code = SDL_StepUTF8(&text, NULL);
        if (code >= ' ' && code <= '~') {
            escaped[used++] = (char)code;
        } else if (code == '\n' || code == '\t') {
            escaped[used++] = '\\';
            escaped[used++] = code == '\n' ? 'n' : 't';
        } else {
            used += (size_t)snprintf(escaped + used, 11, code > 0xFFFF ? "\\U%08X" : "\\u%04X", code);
        }
    }
    (void)snprintf(escaped + used, COIR_INSPECTOR_TEXT_SIZE - used, "%s", *text != '\0' ? "..." : "");
}

size_t coir_inspector_fit(const coir_inspector *inspector, const char *text, float width)
{
    size_t count = 0;
    for (; text[count] != '\0'; count++) {
        width -= coir_debug_draw_measure(&inspector->debug, (const char[]){text[count], '\0'});
        if (width < 0) {
            break;
        }
    }
    return count;
}

float coir_inspector_write(coir_inspector *inspector, const char *text, coir_rect rect, coir_color color)
{
    char cut[COIR_INSPECTOR_TEXT_SIZE];
    if (text[coir_inspector_fit(inspector, text, rect.width)] != '\0') {
        float room = rect.width - coir_debug_draw_measure(&inspector->debug, "...");
        (void)snprintf(cut, sizeof cut, "%.*s%s", (int)coir_inspector_fit(inspector, text, room), text,
                       room > 0 ? "..." : "");
        text = cut;
    }
    float baseline = rect.y + (rect.height + (float)coir_debug_font_baseline(inspector->debug.size)) / 2;
    coir_debug_draw_write(&inspector->debug, text, (coir_vec2){rect.x, floorf(baseline)}, 0, color);
    return rect.x + coir_debug_draw_measure(&inspector->debug, text);
}

static double most_scroll(const coir_inspector *inspector, const coir_pane *pane)
{
    return fmax(pane->count - (double)(pane->rect.height / inspector->row_height), 0);
}

void coir_pane_limit(const coir_inspector *inspector, coir_pane *pane)
{
    pane->scroll = fmin(fmax(pane->scroll, 0), most_scroll(inspector, pane));
}

coir_rect coir_pane_row(const coir_inspector *inspector, const coir_pane *pane, uint32_t row)
{
    float down = (float)round((row - pane->scroll) * (double)inspector->row_height);
    return (coir_rect){pane->rect.x, pane->rect.y + down, pane->rect.width, inspector->row_height};
}

coir_rect coir_pane_thumb(const coir_inspector *inspector, const coir_pane *pane)
{
    double most = most_scroll(inspector, pane);
    if (most <= 0) {
        return (coir_rect){0};
    }
    coir_rect rect = pane->rect;
    float length = fmaxf(rect.height * (float)(1 - most / pane->count), fminf(2 * inspector->em, rect.height / 2));
    return (coir_rect){rect.x + rect.width - inspector->em, rect.y + (rect.height - length) * (float)(pane->scroll / most),
                       inspector->em, length};
}

void coir_pane_draw_thumb(coir_inspector *inspector, const coir_pane *pane)
{
    coir_rect thumb = coir_pane_thumb(inspector, pane);
    thumb.x += 0.5F * thumb.width;
    thumb.width *= 0.35F;
    bool held = inspector->drag == COIR_DRAG_THUMB && inspector->dragged == pane;
    coir_debug_draw_fill(&inspector->debug, thumb, held ? COIR_INSPECTOR_DIM : COIR_INSPECTOR_FAINT);
}
