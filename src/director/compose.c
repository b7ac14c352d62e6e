/* Draws a frame: canvases, the bars, and one scene or a transition between two. */
#include "director/compose.h"

#include "base/memory.h"
#include "director/transition.h"
#include "scene/canvas.h"

static coir_destination lay_out(const coir_screen *screen, coir_texture *target, int width, int height)
{
    coir_vec2 zoom = {(float)width / (float)screen->frame.width, (float)height / (float)screen->frame.height};
    coir_transform shrink = coir_transform_scaling(zoom, (coir_vec2){0, 0});
    coir_destination result = {.space = coir_transform_combine(&shrink, &screen->to_pixels),
                               .viewport = coir_transform_bounds(&shrink, screen->viewport)};
    result.clip = coir_box_cut((coir_box){0, 0, width, height}, result.viewport);
    result.pass = (coir_pass){target, width, height, .cleared = result.clip, .background = screen->background};
    result.pass.background.a = 255;
    return result;
}

void coir_compose_scene(coir_director *director, const coir_destination *to, coir_node scene)
{
    coir_found found = coir_stage_find_silently(scene);
    if (found.stage) {
        coir_draw_scene(&director->walk, found.index, to->space, to->clip);
    }
}

static void draw_frame(coir_director *director, const coir_destination *to)
{
    bool in_transition = coir_director_in_transition(director);
    if (in_transition) {
        coir_transition_draw_images(director, to);
    }

    coir_box whole = {0, 0, to->pass.width, to->pass.height};
    if (memcmp(&whole, &to->clip, sizeof whole) != 0) {
        coir_draw_begin_pass(&director->walk, (coir_pass){to->pass.target, whole.right, whole.bottom, .cleared = whole,
                                                          .background = {0, 0, 0, 255}});
    }

    coir_draw_begin_pass(&director->walk, to->pass);
    if (in_transition) {
        coir_transition_draw(director, to);
    } else {
        coir_compose_scene(director, to, director->scenes.shown);
    }
}

static void enter_phase(coir_director *director, coir_phase phase)
{
    if (director->in_frame) {
        coir_profile_enter(&director->profile, phase);
    }
}

/* Fills the list and draws it. With no destination, only the canvases are drawn. */
static bool compose(coir_director *director, const coir_destination *to, bool advancing)
{
    coir_graphics *graphics = &director->graphics;
    coir_draw_begin(&director->walk, advancing, director->frame_count);
    coir_draw_canvases(&director->walk, director->screen.view.scale);
    uint32_t canvas_passes = graphics->list.pass_count;
    if (to) {
        draw_frame(director, to);
    }
    coir_list_end(&graphics->list);
    coir_list_order_passes(&graphics->list, canvas_passes);
    if (advancing) {
        enter_phase(director, COIR_PHASE_DRAW);
    }
    return graphics->backend->calls->draw(graphics->backend, &graphics->list, true) && !graphics->list.provisional &&
           !director->walk.unsettled;
}

static void draw(coir_director *director)
{
    coir_graphics *graphics = &director->graphics;
    coir_screen *screen = &director->screen;
    if (!coir_graphics_restore(graphics)) {
        return;
    }
    if (!screen->draws) {
        if (coir_canvases_keep(&director->stage)) {
            compose(director, NULL, true);
        }
        return;
    }

    bool zoomed = screen->output_width > 0;
    int width = zoomed ? screen->output_width : screen->frame.width;
    int height = zoomed ? screen->output_height : screen->frame.height;
    if (screen->outdated || coir_director_in_transition(director) || coir_canvases_keep(&director->stage)) {
        coir_destination to = lay_out(screen, NULL, width, height);
        screen->outdated = !compose(director, &to, director->in_frame);
    } else {
        enter_phase(director, COIR_PHASE_DRAW);
        graphics->backend->calls->draw(graphics->backend, &graphics->list, false);
    }
    const coir_profile *profile = &director->profile;
    if (profile->draw_overlay && (profile->visible || director->stage.shows_tracked)) {
        enter_phase(director, COIR_PHASE_OVERLAY);
        profile->draw_overlay(director, NULL, width, height);
    }
}

/* Controls read `changed` too, and must not learn from it what was drawn. So every frame clears it,
 * whether it is drawn or not, and drawing leaves it as it was. */
void coir_compose_frame(coir_director *director)
{
    bool *changed = &director->graphics.changed, kept = *changed && !director->in_frame;
    director->screen.outdated |= *changed;
    *changed = false;
    draw(director);
    director->screen.outdated |= *changed;
    *changed = kept;
}

bool coir_director_set_background(coir_director *director, coir_color color)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    director->screen.background = color;
    director->graphics.changed = true;
    return true;
}

coir_color coir_director_background(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->screen.background : (coir_color){0};
}

static bool capture(coir_director *director, coir_color *pixels, bool with_stats)
{
    coir_graphics *graphics = &director->graphics;
    int width = director->screen.frame.width, height = director->screen.frame.height;
    if (!coir_graphics_restore(graphics)) {
        return false;
    }
    coir_texture *target = coir_graphics_target(graphics, "the capture", width, height, director->screen.samples);
    if (!target) {
        return false;
    }

    bool changed = graphics->changed;
    coir_destination to = lay_out(&director->screen, target, width, height);
    bool captured = compose(director, &to, false);
    if (captured && with_stats && (director->profile.visible || director->stage.shows_tracked)) {
        director->profile.draw_overlay(director, target, width, height);
    }
    captured = captured && graphics->backend->calls->target_read(graphics->backend, target, pixels);
    graphics->backend->calls->texture_destroy(graphics->backend, target);
    graphics->changed = changed;
    director->screen.outdated = true;
    return captured;
}

bool coir_director_capture(coir_director *director, coir_color *pixels, size_t count)
{
    COIR_API_CALL;
    if (!coir_director_usable(director) || !coir_check_given("`pixels`", pixels)) {
        return false;
    }
    int width = director->screen.frame.width, height = director->screen.frame.height;
    if (count < (size_t)width * (size_t)height) {
        return coir_fail(COIR_ERROR_ARGUMENT, "there is room for %zu pixels, and the framebuffer has %d x %d", count, width,
                         height);
    }
    if (!coir_boundary_outcome(director, COIR_RESULT_CAPTURE, capture(director, pixels, false))) {
        return false;
    }

    /* Each GPU draws a little differently, so a replay gets the pixels that the player's drew. */
    coir_boundary_result(director, COIR_RESULT_PIXELS, (uint8_t *)pixels, (size_t)width * (size_t)height * sizeof *pixels);
    return true;
}

bool coir_director_screenshot(coir_director *director, const char *path)
{
    COIR_API_CALL;
    if (!coir_director_usable(director) || !coir_check_given("the path", path)) {
        return false;
    }
    if (coir_director_drops_files) {
        return coir_boundary_outcome(director, COIR_RESULT_SCREENSHOT, true);
    }
    coir_bitmap bitmap = {director->screen.frame.width, director->screen.frame.height, NULL};
    size_t count = (size_t)bitmap.width * (size_t)bitmap.height;
    bitmap.pixels = coir_realloc(NULL, count * sizeof *bitmap.pixels);

    uint8_t *bytes = NULL;
    size_t size = 0;
    bool saved = bitmap.pixels && capture(director, bitmap.pixels, true) &&
                 coir_bitmap_encode_png(&bitmap, &bytes, &size) && coir_disk_write(path, bytes, size);
    coir_free(bytes);
    coir_free(bitmap.pixels);
    return coir_boundary_outcome(director, COIR_RESULT_SCREENSHOT, saved);
}
