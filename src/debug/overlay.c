/* The overlay: the stats and the lines of physics, over a finished frame. Every length is in ems, so they look the same on any
 * screen. The director reaches it only through a function pointer in its profile, so a host that never asks for it does not
 * link it. */
#include "base/memory.h"
#include "debug/debug_draw.h"
#include "director/director.h"

#include <coir/physics.h>
#include <coir/profile.h>

#include <stdio.h>
#include <string.h>

#define PANEL ((coir_color){14, 16, 26, 224})
#define BRIGHT ((coir_color){240, 242, 250, 255})
#define DIM ((coir_color){156, 164, 190, 255})
#define WAITING ((coir_color){52, 58, 84, 255})
#define LATE ((coir_color){150, 52, 62, 255})

#define MARGIN 0.7F
#define LINE 1.3F
#define INNER 16.0F /* the panel's width inside its margins */
#define GRAPH 3.6F
#define FULL_HEIGHT (2 * MARGIN + GRAPH + 15.6F * LINE)
#define SHORT_HEIGHT (2 * MARGIN + GRAPH + 1.2F * LINE)

enum {
    MIN_SIZE = 10,
    MAX_SIZE = 64,
    REFRESH_NS = 250000000, /* figures that changed in every frame could not be read */
};

static const coir_color phase_colors[COIR_PHASE_COUNT] = {
    [COIR_PHASE_INPUT] = {255, 146, 76, 255},  [COIR_PHASE_GAME] = {105, 219, 124, 255},
    [COIR_PHASE_UI] = {255, 212, 90, 255},     [COIR_PHASE_SCENES] = {247, 131, 192, 255},
    [COIR_PHASE_WALK] = {77, 171, 247, 255},   [COIR_PHASE_DRAW] = {167, 139, 250, 255},
    [COIR_PHASE_OTHER] = {102, 217, 232, 255}, [COIR_PHASE_PRESENT] = {92, 100, 128, 255},
};

/* Of the frames in the graph. */
typedef struct summary {
    coir_frame_times mean, worst;
    float work; /* the mean of the phases before the present */
    coir_stats stats;
} summary;

typedef struct overlay {
    coir_module module;
    coir_debug_draw debug;
    summary shown;
    uint64_t shown_since;
    coir_vec2 cursor; /* the top left of the next row, in pixels */
    float em;
} overlay;

static uint32_t frames_kept(const coir_profile *profile)
{
    return profile->finished < COIR_PROFILE_FRAMES ? (uint32_t)profile->finished : COIR_PROFILE_FRAMES;
}

static summary summarise(const coir_director *director)
{
    summary result = {.stats = coir_profile_stats(director)};
    uint32_t count = frames_kept(&director->profile);
    for (uint32_t i = 0; i < count; i++) {
        const coir_frame_times *frame = &director->profile.history[i];
        result.mean.interval += frame->interval / (float)count;
        for (int phase = COIR_PHASE_INPUT; phase <= COIR_PHASE_PRESENT; phase++) {
            result.mean.phases[phase] += frame->phases[phase] / (float)count;
            result.worst.phases[phase] = fmaxf(result.worst.phases[phase], frame->phases[phase]);
            result.work += phase != COIR_PHASE_PRESENT ? frame->phases[phase] / (float)count : 0;
        }
    }
    return result;
}

/* In the current row, `x` ems from its left. */
static void add_text(overlay *out, const char *text, float x, float align, coir_color color)
{
    coir_debug_draw_write(&out->debug, text, (coir_vec2){out->cursor.x + x * out->em, out->cursor.y + 0.9F * out->em},
                          align, color);
}

static void add_time(overlay *out, float milliseconds, float x, coir_color color)
{
    char text[48];
    snprintf(text, sizeof text, "%.*f", milliseconds < 100 ? 2 : 0, (double)milliseconds);
    add_text(out, text, x, 1, color);
}

static void add_headline(overlay *out)
{
    char text[64];
    float interval = out->shown.mean.interval;
    snprintf(text, sizeof text, "%.0f fps", interval > 0 ? 1000 / (double)interval : 0);
    add_text(out, text, 0, 0, BRIGHT);
    snprintf(text, sizeof text, "%.2f ms of work", (double)out->shown.work);
    add_text(out, text, INNER, 1, BRIGHT);
    out->cursor.y += 1.2F * LINE * out->em;
}

/* A bar for each frame, newest on the right: its phases, and above them the wait for the next. The
 * line across the middle is the time that a frame is meant to take. */
static void add_graph(overlay *out, const coir_profile *profile, float budget)
{
    coir_rect area = {out->cursor.x, out->cursor.y, INNER * out->em, GRAPH * out->em};
    float step = area.width / COIR_PROFILE_FRAMES, floor = area.y + area.height, scale = area.height / (2 * budget);
    coir_debug_draw_fill(&out->debug, area, (coir_color){0, 0, 0, 110});

    for (uint32_t age = 0; age < frames_kept(profile); age++) {
        const coir_frame_times *frame = &profile->history[(profile->finished - 1 - age) % COIR_PROFILE_FRAMES];
        float x = area.x + area.width - (float)(age + 1) * step, height = fminf(frame->interval * scale, area.height);
        coir_debug_draw_fill(&out->debug, (coir_rect){x, floor - height, step, height},
                             frame->interval > 1.5F * budget ? LATE : WAITING);
        float below = 0;
        for (int phase = COIR_PHASE_INPUT; phase <= COIR_PHASE_PRESENT; phase++) {
            float above = fminf(below + frame->phases[phase] * scale, area.height);
            coir_debug_draw_fill(&out->debug, (coir_rect){x, floor - above, step, above - below}, phase_colors[phase]);
            below = above;
        }
    }

    char text[48];
    snprintf(text, sizeof text, "%.1f ms", (double)budget);
    coir_debug_draw_fill(&out->debug, (coir_rect){area.x, area.y + area.height / 2, area.width, ceilf(out->em / 16)},
                         (coir_color){255, 255, 255, 110});
    out->cursor.y += GRAPH / 2 * out->em - 1.15F * out->em;
    coir_debug_draw_fill(
        &out->debug,
        (coir_rect){area.x, out->cursor.y, coir_debug_draw_measure(&out->debug, text) + out->em / 2, 1.15F * out->em},
        PANEL);
    add_text(out, text, 0.25F, 0, DIM);
    out->cursor.y = floor + 0.4F * LINE * out->em;
}

static void add_phases(overlay *out)
{
    add_text(out, "ms", 0, 0, DIM);
    add_text(out, "mean", INNER - 4.2F, 1, DIM);
    add_text(out, "worst", INNER, 1, DIM);
    for (int phase = COIR_PHASE_INPUT; phase <= COIR_PHASE_PRESENT; phase++) {
        out->cursor.y += LINE * out->em;
        float side = roundf(0.6F * out->em);
        coir_debug_draw_fill(&out->debug,
                             (coir_rect){out->cursor.x, roundf(out->cursor.y + 0.9F * out->em) - side, side, side},
                             phase_colors[phase]);
        add_text(out, coir_phase_names[phase], 1.1F, 0, DIM);
        add_time(out, out->shown.mean.phases[phase], INNER - 4.2F, BRIGHT);
        add_time(out, out->shown.worst.phases[phase], INNER, BRIGHT);
    }
    out->cursor.y += 1.3F * LINE * out->em;
}

static void add_count(overlay *out, const char *name, const char *value)
{
    add_text(out, name, 0, 0, DIM);
    add_text(out, value, INNER, 1, BRIGHT);
    out->cursor.y += LINE * out->em;
}

static void add_bytes(overlay *out, const char *name, int64_t bytes)
{
    char text[48];
    snprintf(text, sizeof text, bytes < 1000000 ? "%.1f kB" : "%.1f MB", (double)bytes / (bytes < 1000000 ? 1e3 : 1e6));
    add_count(out, name, text);
}

static void add_pair(overlay *out, const char *names, int first, int second)
{
    char text[48];
    snprintf(text, sizeof text, "%d, %d", first, second);
    add_count(out, names, text);
}

static void add_stats(overlay *out, const coir_director *director, coir_rect safe)
{
    /* On a small screen the tables would hide the game, or not fit. */
    bool full = safe.height >= (FULL_HEIGHT + 2 * MARGIN) * out->em;
    float gap = safe.width >= 2 * INNER * out->em ? MARGIN * out->em : 0;
    coir_rect panel = {roundf(safe.x + gap), roundf(safe.y + gap), (INNER + 2 * MARGIN) * out->em,
                       (full ? FULL_HEIGHT : SHORT_HEIGHT) * out->em};
    coir_debug_draw_fill(&out->debug, panel, PANEL);
    out->cursor = (coir_vec2){roundf(panel.x + MARGIN * out->em), roundf(panel.y + MARGIN * out->em)};

    add_headline(out);
    add_graph(out, &director->profile, 1000 / (director->fps > 0 ? (float)director->fps : 60));
    if (full) {
        const coir_stats *stats = &out->shown.stats;
        add_phases(out);
        add_pair(out, "nodes, tasks", stats->nodes, stats->tasks);
        add_pair(out, "quads, triangles", stats->quads, stats->triangles);
        add_pair(out, "batches, calls", stats->batches, stats->draw_calls);
        add_bytes(out, "uploaded", stats->uploaded_bytes);
        add_bytes(out, "textures", stats->texture_bytes);
    }
}

/* ---- Physics ---- */

typedef struct line_drawing {
    coir_line_sink sink;
    coir_debug_draw *debug;
    coir_transform to_pixels;
    coir_rect viewport;
    float width;
} line_drawing;

static void add_line(coir_line_sink *sink, coir_vec2 from, coir_vec2 to, coir_color color)
{
    const line_drawing *out = COIR_CONTAINER(sink, line_drawing, sink);
    from = coir_transform_point(&out->to_pixels, from);
    to = coir_transform_point(&out->to_pixels, to);
    coir_rect bounds = {fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x), fabsf(to.y - from.y)};
    if (bounds.width + bounds.height < 1e8F && coir_rect_overlaps(bounds, out->viewport)) {
        coir_debug_draw_line(out->debug, from, to, out->width, color);
    }
}

static void add_physics(overlay *out, const coir_director *director, float zoom)
{
    coir_transform shrink = coir_transform_scaling((coir_vec2){zoom, zoom}, (coir_vec2){0, 0});
    line_drawing lines = {{add_line},
                          &out->debug,
                          coir_transform_combine(&shrink, &director->screen.to_pixels),
                          coir_transform_bounds(&shrink, director->screen.viewport),
                          fmaxf(out->em / 12, 1)};
    director->stage.tracker->draw_debug(director->stage.tracker, &lines.sink);
}

/* ---- The module ---- */

static void drop_texture(coir_module *module)
{
    coir_debug_draw_drop_texture(&((overlay *)module)->debug, module->context->graphics->backend);
}

static void close_overlay(coir_module *module)
{
    coir_debug_draw_free(&((overlay *)module)->debug, module->context->graphics->backend);
}

static const coir_module_type overlay_module = {
    .size = sizeof(overlay), .close = close_overlay, .drop_textures = drop_texture};

static void draw(coir_director *director, coir_texture *target, int width, int height)
{
    coir_profile *profile = &director->profile;
    const coir_resize_event *frame = &director->screen.frame;
    float zoom = (float)width / (float)frame->width;
    coir_rect safe = {(float)frame->left * zoom, (float)frame->top * zoom,
                      (float)width - (float)(frame->left + frame->right) * zoom,
                      (float)height - (float)(frame->top + frame->bottom) * zoom};
    float em = fminf(fmaxf(roundf(fminf(safe.width, safe.height) / 44), MIN_SIZE), MAX_SIZE);

    overlay *out = (overlay *)coir_module_attach(&director->context, &overlay_module);
    coir_backend *backend = director->graphics.backend;
    if (!out || !coir_debug_draw_begin(&out->debug, backend,
                                       (coir_pass){.target = target, .width = width, .height = height}, (int)em)) {
        return;
    }
    out->em = em;
    if (director->stage.shows_tracked && director->stage.tracker) {
        add_physics(out, director, zoom);
    }
    if (profile->visible) {
        if (target || profile->finished < 3 || profile->frame_began - out->shown_since > REFRESH_NS) {
            out->shown = summarise(director);
            out->shown_since = profile->frame_began;
        }
        add_stats(out, director, safe);
    }
    coir_debug_draw_draw(&out->debug, backend);
}

bool coir_director_set_stats_visible(coir_director *director, bool visible)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    director->profile.draw_overlay = draw;
    director->profile.visible = visible;
    return true;
}

bool coir_director_stats_visible(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->profile.visible;
}

bool coir_director_set_physics_visible(coir_director *director, bool visible)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    director->profile.draw_overlay = draw;
    director->stage.shows_tracked = visible;
    return true;
}
