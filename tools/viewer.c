#include "viewer.h"

#include "director/director.h"
#include "render/image_resource.h"

#include <math.h>
#include <stdio.h>

enum {
    BAR_HEIGHT = 44,
    MARGIN = 16,
    ARROW_STEP = 64,
};

const char coir_viewer_controls[] = "  drag, arrows         pan\n"
                                    "  wheel, + and -       zoom\n"
                                    "  F, 1                 fit the window, or show at 1:1\n"
                                    "  Space, R             pause, or restart\n"
                                    "  [ and ]              play slower or faster\n"
                                    "  right button         move an emitter, or seek in a sound\n"
                                    "  B, H                 change the background, or hide the bar\n"
                                    "  Escape               quit\n";

/* ---- The preview ---- */

/* The director has nothing loaded but the preview and what that needs. */
static void set_filter(const coir_viewer *viewer, coir_filter filter)
{
    for (const coir_resource *resource = viewer->preview.director->cache.first; resource; resource = resource->next) {
        if (resource->type == &coir_image_type) {
            coir_image_set_filter(((const coir_image_resource *)resource)->image, filter);
        }
    }
}

static void apply_background(const coir_viewer *viewer)
{
    coir_color own = viewer->preview.background.a > 0 ? viewer->preview.background : (coir_color){36, 39, 46, 255};
    const coir_color backgrounds[] = {own, {0, 0, 0, 255}, {255, 255, 255, 255}};
    coir_director_set_background(viewer->preview.director, backgrounds[viewer->background % 3]);
}

/* ---- The view ---- */

/* The preview's top left goes on a whole pixel, so that at 1:1 its pixels are the framebuffer's. */
static void apply_view(coir_viewer *viewer)
{
    coir_rect bounds = viewer->preview.bounds;
    coir_vec2 corner = {bounds.x, bounds.y + bounds.height};
    coir_vec2 at = {roundf(viewer->frame.x / 2 + (corner.x - viewer->centre.x) * viewer->zoom),
                    roundf(viewer->frame.y / 2 + (corner.y - viewer->centre.y) * viewer->zoom)};
    coir_node_set_position(viewer->preview.root, coir_vec2_subtract(at, coir_vec2_scale(corner, viewer->zoom)));
    coir_node_set_scale(viewer->preview.root, (coir_vec2){viewer->zoom, viewer->zoom});
    set_filter(viewer, viewer->show->pixelated && viewer->zoom >= 1 ? COIR_FILTER_NEAREST : COIR_FILTER_LINEAR);
}

static float limit_zoom(float zoom)
{
    return coir_clamp(zoom, 1.0F / 4096, 256);
}

static void fit(coir_viewer *viewer, float most_zoom)
{
    coir_rect bounds = viewer->preview.bounds;
    float bar = viewer->show->sized ? 0 : BAR_HEIGHT, margins = viewer->show->sized ? 0 : 2 * MARGIN;
    float across = (viewer->frame.x - margins) / bounds.width, up = (viewer->frame.y - margins - bar) / bounds.height;
    viewer->zoom = limit_zoom(fminf(fminf(across, up), most_zoom));
    viewer->centre = (coir_vec2){bounds.x + bounds.width / 2, bounds.y + (bounds.height - bar / viewer->zoom) / 2};
    apply_view(viewer);
}

static void pan(coir_viewer *viewer, coir_vec2 pixels)
{
    viewer->centre = coir_vec2_subtract(viewer->centre, coir_vec2_scale(pixels, 1 / viewer->zoom));
    viewer->view_moved = true;
    apply_view(viewer);
}

/* What is at `pivot`, a point of the framebuffer, stays there. */
static void zoom_to(coir_viewer *viewer, float zoom, coir_vec2 pivot)
{
    coir_vec2 arm = coir_vec2_subtract(pivot, coir_vec2_scale(viewer->frame, 0.5F));
    viewer->centre = coir_vec2_add(viewer->centre, coir_vec2_scale(arm, 1 / viewer->zoom));
    viewer->zoom = limit_zoom(zoom);
    pan(viewer, arm);
}

static void update_view(coir_viewer *viewer)
{
    if (viewer->view_moved) {
        apply_view(viewer);
    } else {
        fit(viewer, 1);
    }
}

static bool build(coir_viewer *viewer)
{
    coir_node_destroy_children(viewer->preview.root);
    bool built = viewer->show->build(&viewer->preview);
    viewer->preview.bounds.width = fmaxf(viewer->preview.bounds.width, 1);
    viewer->preview.bounds.height = fmaxf(viewer->preview.bounds.height, 1);
    apply_background(viewer);
    update_view(viewer);
    return built;
}

static bool follow_framebuffer_size(coir_viewer *viewer)
{
    coir_view view = coir_director_view(viewer->preview.director);
    coir_vec2 frame = {(float)view.frame_width, (float)view.frame_height};
    if (frame.x == viewer->frame.x && frame.y == viewer->frame.y) {
        return false;
    }
    viewer->frame = frame;
    coir_node_set_size(viewer->bar, (coir_vec2){frame.x, BAR_HEIGHT});
    return coir_director_set_design(viewer->preview.director, view.frame_width, view.frame_height, COIR_FIT_STRETCH);
}

/* ---- The bar ---- */

static bool add_bar(coir_viewer *viewer, coir_node scene)
{
    char help[200];
    (void)snprintf(help, sizeof help,
                   "Drag pans    Wheel zooms    F fits    1 is 1:1    Space pauses    R restarts    [ ] speed    "
                   "B background    H hides this    %s",
                   viewer->show->point ? viewer->show->point_help : "");
    const coir_vec2 corner = {0, 0};
    viewer->bar = coir_preview_place(coir_rect_create(scene, corner, (coir_color){16, 18, 22, 230}), corner, 0, 0);
    viewer->caption =
        coir_preview_place(coir_label_create(viewer->bar, "", &(coir_text_style){.size = 14}), corner, 10, 22);
    viewer->help = coir_label_create(viewer->bar, help, &(coir_text_style){.size = 12, .color = COIR_PREVIEW_TEXT_COLOR});
    viewer->bar_shown = !viewer->show->sized;
    return viewer->caption.id && coir_preview_place(viewer->help, corner, 10, 5).id &&
           coir_node_set_visible(viewer->bar, viewer->bar_shown);
}

static void write_caption(const coir_viewer *viewer)
{
    char speed[32] = "", text[sizeof viewer->preview.caption + 64];
    double scale = coir_director_time_scale(viewer->preview.director);
    if (scale != 1) {
        (void)snprintf(speed, sizeof speed, "    speed × %g", scale);
    }
    (void)snprintf(text, sizeof text, "%s    %.*f%%%s%s", viewer->preview.caption, viewer->zoom < 0.1F ? 2 : 0,
                   (double)viewer->zoom * 100, speed, coir_director_paused(viewer->preview.director) ? "    paused" : "");
    coir_label_set_text(viewer->caption, text);
}

static void show_bar_once(coir_viewer *viewer)
{
    if (!viewer->bar_shown) {
        viewer->bar_shown = coir_node_set_visible(viewer->bar, true);
    }
}

/* ---- Events ---- */

static bool on_pointer(void *user, const coir_event *event)
{
    coir_viewer *viewer = user;
    const coir_pointer_event *pointer = &event->pointer;
    bool pressed = event->type == COIR_EVENT_POINTER_DOWN || event->type == COIR_EVENT_POINTER_MOVE;
    show_bar_once(viewer);
    if (event->type == COIR_EVENT_POINTER_WHEEL) {
        zoom_to(viewer, viewer->zoom * coir_pow(2, pointer->wheel.y / 4), pointer->position);
    } else if (event->type == COIR_EVENT_POINTER_MOVE && pointer->button != COIR_BUTTON_RIGHT) {
        pan(viewer, pointer->delta);
    }
    viewer->preview.pointer = coir_node_from_world(viewer->preview.root, pointer->position);
    if (pressed && pointer->button == COIR_BUTTON_RIGHT && viewer->show->point) {
        viewer->show->point(&viewer->preview);
    }
    return true;
}

/* These are the keys that repeat. */
static bool pan_or_zoom(void *user, const coir_event *event)
{
    coir_viewer *viewer = user;
    coir_key key = event->key.code;
    int right = (key == COIR_KEY_RIGHT) - (key == COIR_KEY_LEFT), up = (key == COIR_KEY_UP) - (key == COIR_KEY_DOWN);
    bool in = event->key.character == '+' || event->key.character == '=' || key == COIR_KEY_KEYPAD_PLUS;
    bool out = event->key.character == '-' || key == COIR_KEY_KEYPAD_MINUS;
    if (in || out) {
        zoom_to(viewer, in ? viewer->zoom * 2 : viewer->zoom / 2, coir_vec2_scale(viewer->frame, 0.5F));
    } else if (right || up) {
        pan(viewer, (coir_vec2){(float)(-right * ARROW_STEP), (float)(-up * ARROW_STEP)});
    }
    return in || out || right || up;
}

static bool on_key(void *user, const coir_event *event)
{
    coir_viewer *viewer = user;
    coir_director *director = viewer->preview.director;
    show_bar_once(viewer);
    if (pan_or_zoom(viewer, event)) {
        return true;
    }
    switch (event->key.code) {
    case COIR_KEY_F:
        viewer->view_moved = true;
        fit(viewer, INFINITY);
        return true;
    case COIR_KEY_1:
        zoom_to(viewer, 1, coir_vec2_scale(viewer->frame, 0.5F));
        return true;
    case COIR_KEY_SPACE:
        return coir_director_set_paused(director, !coir_director_paused(director));
    case COIR_KEY_R:
        return build(viewer) && coir_director_set_paused(director, false);
    case COIR_KEY_LEFT_BRACKET:
        return coir_director_set_time_scale(director, fmax(coir_director_time_scale(director) / 2, 0.125));
    case COIR_KEY_RIGHT_BRACKET:
        return coir_director_set_time_scale(director, fmin(coir_director_time_scale(director) * 2, 8));
    case COIR_KEY_B:
        viewer->background++;
        apply_background(viewer);
        return true;
    case COIR_KEY_H:
        return coir_node_set_visible(viewer->bar, !coir_node_visible(viewer->bar));
    case COIR_KEY_ESCAPE:
        return coir_director_quit(director, 0);
    default:
        return false;
    }
}

static bool on_resize(void *user, const coir_event *event)
{
    (void)event;
    if (follow_framebuffer_size(user)) {
        update_view(user);
    }
    return false;
}

static bool on_reload(void *user, const coir_event *event)
{
    (void)event;
    build(user);
    return false;
}

static bool before_draw(void *user, const coir_event *event)
{
    (void)event;
    coir_viewer *viewer = user;
    if (viewer->show->update) {
        viewer->show->update(&viewer->preview);
    }
    write_caption(viewer);
    return false;
}

bool coir_viewer_start(coir_director *director, void *viewer)
{
    static const struct {
        coir_event_type type;
        coir_event_fn *fn;
    } listeners[] = {
        {COIR_EVENT_POINTER_DOWN, on_pointer},  {COIR_EVENT_POINTER_MOVE, on_pointer},
        {COIR_EVENT_POINTER_HOVER, on_pointer}, {COIR_EVENT_POINTER_WHEEL, on_pointer},
        {COIR_EVENT_KEY_DOWN, on_key},          {COIR_EVENT_KEY_REPEAT, pan_or_zoom},
        {COIR_EVENT_RESIZE, on_resize},         {COIR_EVENT_BEFORE_DRAW, before_draw},
        {COIR_EVENT_ASSET_RELOADED, on_reload},
    };
    coir_viewer *self = viewer;
    coir_node scene = coir_scene_create(director);
    self->preview.director = director;
    self->preview.pointer = (coir_vec2){INFINITY, INFINITY};
    self->preview.root = coir_layer_create(scene, COIR_CLOCK_PARENT);
    bool ready = self->preview.root.id && add_bar(self, scene) && follow_framebuffer_size(self) && build(self);
    for (size_t i = 0; ready && i < sizeof listeners / sizeof *listeners; i++) {
        ready = coir_director_on(director, listeners[i].type, listeners[i].fn, self).id != 0;
    }
    return ready && coir_director_push(director, scene, NULL);
}
