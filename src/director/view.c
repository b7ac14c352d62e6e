/* Fitting the design to the framebuffer. */
#include "director/director.h"

#include "render/images.h"

bool coir_view_check(int width, int height, coir_fit fit)
{
    return coir_check_range("the design's width", width, 1, COIR_BITMAP_MAX_SIDE) &&
           coir_check_range("the design's height", height, 1, COIR_BITMAP_MAX_SIDE) &&
           coir_check_enum("fit", (int)fit, COIR_FIT_INTEGER);
}

bool coir_view_check_frame(const coir_resize_event *frame)
{
    return coir_check_range("the frame's width", frame->width, 1, COIR_BITMAP_MAX_SIDE) &&
           coir_check_range("the frame's height", frame->height, 1, COIR_BITMAP_MAX_SIDE) &&
           coir_check_range("the left inset", frame->left, 0, frame->width) &&
           coir_check_range("the right inset", frame->right, 0, frame->width - frame->left) &&
           coir_check_range("the top inset", frame->top, 0, frame->height) &&
           coir_check_range("the bottom inset", frame->bottom, 0, frame->height - frame->top);
}

static coir_vec2 choose_scale(coir_fit fit, coir_vec2 exact)
{
    float scale = fminf(exact.x, exact.y);
    switch (fit) {
    case COIR_FIT_SHOW_ALL:
        break;
    case COIR_FIT_NO_BORDER:
        scale = fmaxf(exact.x, exact.y);
        break;
    case COIR_FIT_FIXED_WIDTH:
        scale = exact.x;
        break;
    case COIR_FIT_FIXED_HEIGHT:
        scale = exact.y;
        break;
    case COIR_FIT_STRETCH:
        return exact;
    case COIR_FIT_INTEGER:
        scale = scale >= 1 ? floorf(scale) : scale;
        break;
    }
    return (coir_vec2){scale, scale};
}

void coir_view_update(coir_director *director)
{
    coir_screen *screen = &director->screen;
    const coir_resize_event *edges = &screen->frame;
    coir_vec2 design = {(float)screen->width, (float)screen->height};
    coir_vec2 frame = {(float)edges->width, (float)edges->height};
    coir_vec2 scale = choose_scale(screen->fit, (coir_vec2){frame.x / design.x, frame.y / design.y});

    coir_rect viewport = {0, 0, frame.x, frame.y};
    coir_rect visible = {0, 0, design.x, design.y};
    if (screen->fit == COIR_FIT_SHOW_ALL || screen->fit == COIR_FIT_INTEGER) {
        /* The bars are whole pixels, so that art drawn at a whole scale stays sharp. */
        coir_vec2 size = coir_round((coir_vec2){design.x * scale.x, design.y * scale.y});
        viewport = (coir_rect){floorf((frame.x - size.x) / 2), floorf((frame.y - size.y) / 2), size.x, size.y};
    } else if (screen->fit != COIR_FIT_STRETCH) {
        visible.width = scale.x == frame.x / design.x ? design.x : frame.x / scale.x;
        visible.height = scale.y == frame.y / design.y ? design.y : frame.y / scale.y;
    }
    if (screen->fit == COIR_FIT_NO_BORDER) {
        visible.x = (design.x - visible.width) / 2;
        visible.y = (design.y - visible.height) / 2;
    }

    /* An inset takes from the view only what the bar on that side does not already cover. */
    float left = fmaxf((float)edges->left - viewport.x, 0) / scale.x;
    float top = fmaxf((float)edges->top - viewport.y, 0) / scale.y;
    float right = fmaxf((float)edges->right - (frame.x - viewport.x - viewport.width), 0) / scale.x;
    float bottom = fmaxf((float)edges->bottom - (frame.y - viewport.y - viewport.height), 0) / scale.y;
    coir_rect safe = {visible.x + left, visible.y + bottom, fmaxf(visible.width - left - right, 0),
                      fmaxf(visible.height - top - bottom, 0)};

    screen->view = (coir_view){visible, safe, scale, edges->width, edges->height};
    screen->viewport = viewport;
    const coir_transform before = screen->to_pixels;
    screen->to_pixels = coir_transform_scaling(
        (coir_vec2){scale.x, -scale.y},
        (coir_vec2){viewport.x - visible.x * scale.x, viewport.y + viewport.height + visible.y * scale.y});
    coir_pointers_change_view(&director->input, &before, &screen->to_pixels);
    director->stage.visible = visible;
    director->stage.to_pixels = screen->to_pixels;
    director->graphics.changed = true;
}

coir_view coir_director_view(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->screen.view : (coir_view){0};
}

bool coir_director_set_design(coir_director *director, int width, int height, coir_fit fit)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_view_check(width, height, fit)) {
        return false;
    }
    coir_screen *screen = &director->screen;
    if (screen->width != width || screen->height != height || screen->fit != fit) {
        screen->width = width;
        screen->height = height;
        screen->fit = fit;
        coir_view_update(director);

        coir_lifetime_pin(&director->lifetime);
        coir_route(&director->input.listeners, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = screen->frame}, NULL);
        coir_lifetime_unpin(&director->lifetime);
    }
    return true;
}

/* Makes it the filter of every image, and of those to come. */
static void set_filter(coir_graphics *graphics, coir_filter filter)
{
    for (uint32_t i = 1; i < graphics->image_pool.end; i++) {
        if (coir_pool_alive(&graphics->image_pool, i) && graphics->images[i].sheet == i && !graphics->images[i].repack) {
            coir_image_set_filter((coir_image){coir_pool_handle(&graphics->image_pool, i)}, filter);
        }
    }
    graphics->filter = filter;
    graphics->filter_hash = 0;
}

bool coir_director_set_pixel_art(coir_director *director, bool pixel_art)
{
    COIR_API_CALL;
    if (!coir_director_usable(director)) {
        return false;
    }
    if (director->stage.pixel_art == pixel_art) {
        return true;
    }
    director->stage.pixel_art = pixel_art;
    set_filter(&director->graphics, pixel_art ? COIR_FILTER_NEAREST : COIR_FILTER_LINEAR);
    coir_graphics_invalidate(&director->graphics);
    return coir_director_set_design(director, director->screen.width, director->screen.height,
                                    pixel_art ? COIR_FIT_INTEGER : COIR_FIT_SHOW_ALL);
}

bool coir_director_pixel_art(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->stage.pixel_art;
}

coir_vec2 coir_director_point_at(const coir_director *director, coir_vec2 pixel)
{
    COIR_API_CALL;
    coir_vec2 point = {0};
    if (coir_director_given(director) && coir_check_vec2("the pixel", pixel)) {
        coir_transform_undo(&director->screen.to_pixels, pixel, &point);
    }
    return point;
}

coir_vec2 coir_director_pixel_at(const coir_director *director, coir_vec2 point)
{
    COIR_API_CALL;
    return coir_director_given(director) && coir_check_vec2("the point", point)
               ? coir_transform_point(&director->screen.to_pixels, point)
               : (coir_vec2){0};
}
