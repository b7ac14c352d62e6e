/* Every length is in ems. The track is the upper row, and the buttons and the text are the lower one. */
#include "debug/timeline.h"

#include "debug/hud.h"

#include <SDL3/SDL_stdinc.h>

#include <math.h>

#define TRACK ((coir_color){52, 58, 84, 255})
#define BUTTON ((coir_color){38, 43, 64, 255})
#define HOVERED ((coir_color){68, 76, 110, 255})

#define MARGIN 1.0F
#define TRACK_ROW 1.7F
#define BUTTON_ROW 2.3F
#define BUTTON_WIDTH 2.4F
#define TAKE_OVER_WIDTH 7.6F

static coir_rect bar_of(coir_hud_area area)
{
    float height = roundf((TRACK_ROW + BUTTON_ROW) * area.em);
    return (coir_rect){area.safe.x, area.safe.y + area.safe.height - height, area.safe.width, height};
}

/* A narrow window has room only for the text. */
static bool has_buttons(coir_hud_area area)
{
    return area.safe.width >= 28 * area.em;
}

static coir_rect place_of(coir_hud_area area, coir_timeline_part part)
{
    coir_rect bar = bar_of(area);
    float em = area.em, top = bar.y + TRACK_ROW * em, height = (BUTTON_ROW - 0.5F) * em;
    if (part == COIR_TIMELINE_TRACK) {
        return (coir_rect){bar.x + MARGIN * em, bar.y + 0.7F * em, bar.width - 2 * MARGIN * em, 0.4F * em};
    }
    if (part == COIR_TIMELINE_TAKE_OVER) {
        return (coir_rect){bar.x + bar.width - (MARGIN + TAKE_OVER_WIDTH) * em, top, TAKE_OVER_WIDTH * em, height};
    }
    float left = MARGIN + (float)(part - COIR_TIMELINE_BACK) * (BUTTON_WIDTH + 0.25F);
    return (coir_rect){bar.x + left * em, top, BUTTON_WIDTH * em, height};
}

int coir_timeline_height(const coir_director *director)
{
    coir_hud_area area = coir_hud_measure(director);
    return (int)bar_of(area).height;
}

coir_timeline_part coir_timeline_part_at(const coir_director *director, coir_vec2 point)
{
    coir_hud_area area = coir_hud_measure(director);
    coir_rect bar = bar_of(area);
    if (point.y < bar.y + TRACK_ROW * area.em) {
        return point.y >= bar.y ? COIR_TIMELINE_TRACK : COIR_TIMELINE_NOTHING;
    }
    for (coir_timeline_part part = COIR_TIMELINE_BACK; has_buttons(area) && part <= COIR_TIMELINE_TAKE_OVER; part++) {
        coir_rect place = place_of(area, part);
        if (point.x >= place.x && point.x < place.x + place.width) {
            return part;
        }
    }
    return COIR_TIMELINE_NOTHING;
}

float coir_timeline_share_at(const coir_director *director, float x)
{
    coir_rect track = place_of(coir_hud_measure(director), COIR_TIMELINE_TRACK);
    return fminf(fmaxf((x - track.x) / fmaxf(track.width, 1), 0), 1);
}

/* ---- Drawing ---- */

static float x_of(coir_rect track, const coir_timeline *timeline, int64_t frame)
{
    return track.x + track.width * fminf((float)frame / (float)SDL_max(timeline->frames, 1), 1);
}

static void add_span(coir_debug_draw *debug, coir_rect track, float from, float to, coir_color color)
{
    coir_debug_draw_fill(debug, (coir_rect){from, track.y, to - from, track.height}, color);
}

/* An upright mark across the track. `reach` is how far it sticks out. */
static void add_mark(coir_debug_draw *debug, coir_rect track, float x, float width, float reach, coir_color color)
{
    coir_debug_draw_fill(debug, (coir_rect){x - width / 2, track.y - reach, width, track.height + 2 * reach}, color);
}

static void add_track(coir_debug_draw *debug, coir_hud_area area, const coir_timeline *timeline, bool hovered)
{
    coir_rect track = place_of(area, COIR_TIMELINE_TRACK);
    float em = area.em, reached = x_of(track, timeline, timeline->reached),
          loop = x_of(track, timeline, timeline->loop_from);
    coir_debug_draw_fill(debug, track, hovered ? HOVERED : TRACK);
    add_span(debug, track, track.x, reached, timeline->loop_from > 0 ? COIR_HUD_DIM : COIR_HUD_ACCENT);
    if (timeline->loop_from > 0) {
        add_span(debug, track, loop, reached, COIR_HUD_ACCENT);
        add_mark(debug, track, loop, 0.2F * em, 0.25F * em, COIR_HUD_ACCENT);
    }
    if (timeline->fault > 0) {
        add_mark(debug, track, x_of(track, timeline, timeline->fault), 0.3F * em, 0.25F * em, COIR_HUD_FAULT);
    }
    add_mark(debug, track, x_of(track, timeline, timeline->handle), 0.45F * em, (hovered ? 0.45F : 0.35F) * em,
             COIR_HUD_BRIGHT);
}

/* A triangle that points right if `direction` is 1, and left if it is -1, one column of pixels at a time. */
static void add_arrow(coir_debug_draw *debug, coir_vec2 middle, float side, float direction)
{
    int columns = (int)(0.85F * side);
    for (int i = 0; i < columns; i++) {
        float half = roundf(side / 2 * (1 - (float)i / (float)columns));
        float x = roundf(middle.x) + direction * ((float)i - roundf((float)columns / 2)) - (direction < 0 ? 1.0F : 0);
        coir_debug_draw_fill(debug, (coir_rect){x, roundf(middle.y) - half, 1, 2 * half}, COIR_HUD_BRIGHT);
    }
}

static void add_post(coir_debug_draw *debug, coir_vec2 middle, float offset, float width, float side)
{
    float half = roundf(side / 2);
    coir_debug_draw_fill(
        debug, (coir_rect){roundf(middle.x + offset - width / 2), roundf(middle.y) - half, roundf(width), 2 * half},
        COIR_HUD_BRIGHT);
}

static void add_button(coir_debug_draw *debug, coir_hud_area area, coir_timeline_part part, bool paused, bool hovered)
{
    coir_rect place = place_of(area, part);
    coir_vec2 middle = {place.x + place.width / 2, place.y + place.height / 2};
    float em = area.em, direction = part == COIR_TIMELINE_BACK ? -1 : 1;
    coir_debug_draw_fill(debug, place, hovered ? HOVERED : BUTTON);
    if (part == COIR_TIMELINE_TAKE_OVER) {
        coir_debug_draw_write(debug, "Take over (T)", (coir_vec2){middle.x, middle.y + 0.36F * em}, 0.5F, COIR_HUD_BRIGHT);
    } else if (part != COIR_TIMELINE_PLAY) {
        add_arrow(debug, (coir_vec2){middle.x - direction * 0.12F * em, middle.y}, 0.75F * em, direction);
        add_post(debug, middle, direction * 0.36F * em, 0.16F * em, 0.75F * em);
    } else if (paused) {
        add_arrow(debug, middle, em, 1);
    } else {
        add_post(debug, middle, -0.24F * em, 0.26F * em, 0.9F * em);
        add_post(debug, middle, 0.24F * em, 0.26F * em, 0.9F * em);
    }
}

static void add_text(coir_debug_draw *debug, coir_hud_area area, const char *text)
{
    coir_rect first = place_of(area, COIR_TIMELINE_BACK), last = place_of(area, COIR_TIMELINE_TAKE_OVER);
    coir_vec2 at = {first.x + (has_buttons(area) ? 3 * BUTTON_WIDTH + 1.4F : 0) * area.em,
                    first.y + first.height / 2 + 0.36F * area.em};
    float end = has_buttons(area) ? last.x - 0.5F * area.em : last.x + last.width;
    for (coir_color color = COIR_HUD_BRIGHT; *text != '\0'; color = COIR_HUD_DIM) {
        char part[128];
        const char *gap = SDL_strstr(text, "  ");
        size_t length = gap ? (size_t)(gap - text) : SDL_strlen(text);
        SDL_strlcpy(part, text, SDL_min(length + 1, sizeof part));
        float width = coir_debug_draw_measure(debug, part);
        if (at.x + width > end) {
            return;
        }
        coir_debug_draw_write(debug, part, at, 0, color);

        /* In steps, so that what follows a counter does not tremble. */
        at.x += (ceilf(width / area.em) + 1) * area.em;
        text += length + (gap ? 2 : 0);
    }
}

void coir_timeline_draw(coir_director *director, const coir_timeline *timeline, coir_timeline_part hovered)
{
    coir_debug_draw *debug = coir_hud_begin(director, false);
    if (!debug) {
        return;
    }
    coir_hud_area area = coir_hud_measure(director);
    coir_debug_draw_fill(debug, bar_of(area), COIR_HUD_PANEL);
    add_track(debug, area, timeline, hovered == COIR_TIMELINE_TRACK);
    for (coir_timeline_part part = COIR_TIMELINE_BACK; has_buttons(area) && part <= COIR_TIMELINE_TAKE_OVER; part++) {
        add_button(debug, area, part, timeline->paused, hovered == part);
    }
    add_text(debug, area, timeline->text);
    coir_hud_end(director, debug);
}
