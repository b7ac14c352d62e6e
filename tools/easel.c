#include "easel.h"

#include "director/director.h"
#include "render/shelf.h"

#include <math.h>
#include <stdio.h>

enum {
    BAR_HEIGHT = 44,
    MARGIN = 16,
    ARROW_STEP = 64,
};

const char coir_easel_controls[] = "  drag, arrows         pan\n"
                                   "  wheel, + and -       zoom\n"
                                   "  F, 1                 fit the window, or show at 1:1\n"
                                   "  Space, R             pause, or restart\n"
                                   "  [ and ]              play slower or faster\n"
                                   "  right button         move an emitter, or seek in a sound\n"
                                   "  B, H                 change the backdrop, or hide the bar\n"
                                   "  Escape               quit\n";

/* ---- The exhibit ---- */

/* The director has nothing loaded but the exhibit and what that needs. */
static uint32_t count_edits(const coir_easel *easel)
{
    const coir_graphics *graphics = &easel->exhibit.director->graphics;
    uint32_t sum = 0;
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        sum += graphics->documents[i] ? graphics->documents[i]->revision : 0;
    }
    if (easel->exhibit.image.id) {
        coir_vec2 size = coir_image_size(easel->exhibit.image);
        sum += (uint32_t)size.x << 16 | (uint32_t)size.y;
    }
    return sum;
}

static void set_filter(const coir_easel *easel, coir_filter filter)
{
    const coir_graphics *graphics = &easel->exhibit.director->graphics;
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        const coir_document *document = graphics->documents[i];
        for (uint32_t k = 0; document && k < document->image_count; k++) {
            coir_image_set_filter(document->images[k], filter);
        }
    }
    if (easel->exhibit.image.id) {
        coir_image_set_filter(easel->exhibit.image, filter);
    }
}

static void paint_backdrop(const coir_easel *easel)
{
    coir_color own = easel->exhibit.backdrop.a > 0 ? easel->exhibit.backdrop : (coir_color){36, 39, 46, 255};
    const coir_color backdrops[] = {own, {0, 0, 0, 255}, {255, 255, 255, 255}};
    coir_director_set_background(easel->exhibit.director, backdrops[easel->backdrop % 3]);
}

/* ---- The view ---- */

/* The exhibit's top left goes on a whole pixel, so that at 1:1 its pixels are the frame's. */
static void look(coir_easel *easel)
{
    coir_rect bounds = easel->exhibit.bounds;
    coir_vec2 corner = {bounds.x, bounds.y + bounds.height};
    coir_vec2 at = {roundf(easel->frame.x / 2 + (corner.x - easel->centre.x) * easel->zoom),
                    roundf(easel->frame.y / 2 + (corner.y - easel->centre.y) * easel->zoom)};
    coir_node_set_position(easel->exhibit.root, coir_vec2_subtract(at, coir_vec2_scale(corner, easel->zoom)));
    coir_node_set_scale(easel->exhibit.root, (coir_vec2){easel->zoom, easel->zoom});
    set_filter(easel, easel->show->crisp && easel->zoom >= 1 ? COIR_FILTER_NEAREST : COIR_FILTER_LINEAR);
}

static float limit_zoom(float zoom)
{
    return coir_clamp(zoom, 1.0F / 4096, 256);
}

static void fit(coir_easel *easel, float most_zoom)
{
    coir_rect bounds = easel->exhibit.bounds;
    float bar = easel->show->picture ? 0 : BAR_HEIGHT, margins = easel->show->picture ? 0 : 2 * MARGIN;
    float across = (easel->frame.x - margins) / bounds.width, up = (easel->frame.y - margins - bar) / bounds.height;
    easel->zoom = limit_zoom(fminf(fminf(across, up), most_zoom));
    easel->centre = (coir_vec2){bounds.x + bounds.width / 2, bounds.y + (bounds.height - bar / easel->zoom) / 2};
    look(easel);
}

static void pan(coir_easel *easel, coir_vec2 pixels)
{
    easel->centre = coir_vec2_subtract(easel->centre, coir_vec2_scale(pixels, 1 / easel->zoom));
    easel->steered = true;
    look(easel);
}

/* What is at `pivot`, a point of the frame, stays there. */
static void zoom_to(coir_easel *easel, float zoom, coir_vec2 pivot)
{
    coir_vec2 arm = coir_vec2_subtract(pivot, coir_vec2_scale(easel->frame, 0.5F));
    easel->centre = coir_vec2_add(easel->centre, coir_vec2_scale(arm, 1 / easel->zoom));
    easel->zoom = limit_zoom(zoom);
    pan(easel, arm);
}

static void look_again(coir_easel *easel)
{
    if (easel->steered) {
        look(easel);
    } else {
        fit(easel, 1);
    }
}

static bool build(coir_easel *easel)
{
    coir_node_destroy_children(easel->exhibit.root);
    bool built = easel->show->build(&easel->exhibit);
    easel->exhibit.bounds.width = fmaxf(easel->exhibit.bounds.width, 1);
    easel->exhibit.bounds.height = fmaxf(easel->exhibit.bounds.height, 1);
    easel->edits = count_edits(easel);
    paint_backdrop(easel);
    look_again(easel);
    return built;
}

static bool take_frame(coir_easel *easel)
{
    coir_view view = coir_director_view(easel->exhibit.director);
    coir_vec2 frame = {(float)view.frame_width, (float)view.frame_height};
    if (frame.x == easel->frame.x && frame.y == easel->frame.y) {
        return false;
    }
    easel->frame = frame;
    coir_node_set_size(easel->bar, (coir_vec2){frame.x, BAR_HEIGHT});
    return coir_director_set_design(easel->exhibit.director, view.frame_width, view.frame_height, COIR_FIT_STRETCH);
}

/* ---- The bar ---- */

static bool add_bar(coir_easel *easel, coir_node scene)
{
    char help[200];
    (void)snprintf(help, sizeof help,
                   "Drag pans    Wheel zooms    F fits    1 is 1:1    Space pauses    R restarts    [ ] speed    "
                   "B backdrop    H hides this    %s",
                   easel->show->point ? easel->show->point_help : "");
    const coir_vec2 corner = {0, 0};
    easel->bar = coir_exhibit_place(coir_rect_create(scene, corner, (coir_color){16, 18, 22, 230}), corner, 0, 0);
    easel->caption = coir_exhibit_place(coir_label_create(easel->bar, "", &(coir_text_style){.size = 14}), corner, 10, 22);
    easel->help = coir_label_create(easel->bar, help, &(coir_text_style){.size = 12, .color = COIR_EXHIBIT_INK});
    easel->greeted = !easel->show->picture;
    return easel->caption.id && coir_exhibit_place(easel->help, corner, 10, 5).id &&
           coir_node_set_visible(easel->bar, easel->greeted);
}

static void write_caption(const coir_easel *easel)
{
    char speed[32] = "", text[sizeof easel->exhibit.caption + 64];
    double scale = coir_director_time_scale(easel->exhibit.director);
    if (scale != 1) {
        (void)snprintf(speed, sizeof speed, "    speed × %g", scale);
    }
    (void)snprintf(text, sizeof text, "%s    %.*f%%%s%s", easel->exhibit.caption, easel->zoom < 0.1F ? 2 : 0,
                   (double)easel->zoom * 100, speed, coir_director_paused(easel->exhibit.director) ? "    paused" : "");
    coir_label_set_text(easel->caption, text);
}

static void greet(coir_easel *easel)
{
    if (!easel->greeted) {
        easel->greeted = coir_node_set_visible(easel->bar, true);
    }
}

/* ---- Events ---- */

static bool on_pointer(void *user, const coir_event *event)
{
    coir_easel *easel = user;
    const coir_pointer_event *pointer = &event->pointer;
    bool pressed = event->type == COIR_EVENT_POINTER_DOWN || event->type == COIR_EVENT_POINTER_MOVE;
    greet(easel);
    if (event->type == COIR_EVENT_POINTER_WHEEL) {
        zoom_to(easel, easel->zoom * coir_pow(2, pointer->wheel.y / 4), pointer->position);
    } else if (event->type == COIR_EVENT_POINTER_MOVE && pointer->button != COIR_BUTTON_RIGHT) {
        pan(easel, pointer->delta);
    }
    easel->exhibit.pointer = coir_node_from_world(easel->exhibit.root, pointer->position);
    if (pressed && pointer->button == COIR_BUTTON_RIGHT && easel->show->point) {
        easel->show->point(&easel->exhibit);
    }
    return true;
}

/* These are the keys that repeat. */
static bool steer(void *user, const coir_event *event)
{
    coir_easel *easel = user;
    coir_key key = event->key.code;
    int right = (key == COIR_KEY_RIGHT) - (key == COIR_KEY_LEFT), up = (key == COIR_KEY_UP) - (key == COIR_KEY_DOWN);
    bool in = event->key.character == '+' || event->key.character == '=' || key == COIR_KEY_KEYPAD_PLUS;
    bool out = event->key.character == '-' || key == COIR_KEY_KEYPAD_MINUS;
    if (in || out) {
        zoom_to(easel, in ? easel->zoom * 2 : easel->zoom / 2, coir_vec2_scale(easel->frame, 0.5F));
    } else if (right || up) {
        pan(easel, (coir_vec2){(float)(-right * ARROW_STEP), (float)(-up * ARROW_STEP)});
    }
    return in || out || right || up;
}

static bool on_key(void *user, const coir_event *event)
{
    coir_easel *easel = user;
    coir_director *director = easel->exhibit.director;
    greet(easel);
    if (steer(easel, event)) {
        return true;
    }
    switch (event->key.code) {
    case COIR_KEY_F:
        easel->steered = true;
        fit(easel, INFINITY);
        return true;
    case COIR_KEY_1:
        zoom_to(easel, 1, coir_vec2_scale(easel->frame, 0.5F));
        return true;
    case COIR_KEY_SPACE:
        return coir_director_set_paused(director, !coir_director_paused(director));
    case COIR_KEY_R:
        return build(easel) && coir_director_set_paused(director, false);
    case COIR_KEY_LEFT_BRACKET:
        return coir_director_set_time_scale(director, fmax(coir_director_time_scale(director) / 2, 0.125));
    case COIR_KEY_RIGHT_BRACKET:
        return coir_director_set_time_scale(director, fmin(coir_director_time_scale(director) * 2, 8));
    case COIR_KEY_B:
        easel->backdrop++;
        paint_backdrop(easel);
        return true;
    case COIR_KEY_H:
        return coir_node_set_visible(easel->bar, !coir_node_visible(easel->bar));
    case COIR_KEY_ESCAPE:
        return coir_director_quit(director, 0);
    default:
        return false;
    }
}

static bool on_resize(void *user, const coir_event *event)
{
    (void)event;
    if (take_frame(user)) {
        look_again(user);
    }
    return false;
}

static bool before_draw(void *user, const coir_event *event)
{
    (void)event;
    coir_easel *easel = user;
    if (count_edits(easel) != easel->edits) {
        build(easel);
    }
    if (easel->show->update) {
        easel->show->update(&easel->exhibit);
    }
    write_caption(easel);
    return false;
}

bool coir_easel_start(coir_director *director, void *easel)
{
    static const struct {
        coir_event_type type;
        coir_event_fn *fn;
    } listeners[] = {
        {COIR_EVENT_POINTER_DOWN, on_pointer},  {COIR_EVENT_POINTER_MOVE, on_pointer},
        {COIR_EVENT_POINTER_HOVER, on_pointer}, {COIR_EVENT_POINTER_WHEEL, on_pointer},
        {COIR_EVENT_KEY_DOWN, on_key},          {COIR_EVENT_KEY_REPEAT, steer},
        {COIR_EVENT_RESIZE, on_resize},         {COIR_EVENT_BEFORE_DRAW, before_draw},
    };
    coir_easel *self = easel;
    coir_node scene = coir_scene_create(director);
    self->exhibit.director = director;
    self->exhibit.pointer = (coir_vec2){INFINITY, INFINITY};
    self->exhibit.root = coir_layer_create(scene, COIR_CLOCK_PARENT);
    bool ready = self->exhibit.root.id && add_bar(self, scene) && take_frame(self) && build(self);
    for (size_t i = 0; ready && i < sizeof listeners / sizeof *listeners; i++) {
        ready = coir_director_on(director, listeners[i].type, listeners[i].fn, self).id != 0;
    }
    return ready && coir_director_push(director, scene, NULL);
}
