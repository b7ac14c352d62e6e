#include "app/remote/mirror.h"

#if COIR_HAS_WORKERS

#include "director/director.h"

static struct {
    coir_director *director;
    coir_replay_hook hook;
    coir_worker_link *link;
    coir_texture *picture;
    coir_draw_list list;
} mirror;

/* ---- Events and frames ---- */

static bool has_password_focus(const coir_input *input, bool settle)
{
    (void)input, (void)settle;
    return true;
}

static void apply_wishes(const coir_wishes *wishes)
{
    coir_director *director = mirror.director;
    coir_input *input = &director->input;
    coir_director_set_design(director, wishes->width, wishes->height, wishes->fit);
    director->fps = wishes->fps;
    director->fullscreen = wishes->fullscreen;
    director->stopped = wishes->stopped;
    director->cursor_hidden = wishes->cursor_hidden;
    director->suspend_when_inactive = wishes->suspend_when_inactive;
    input->wants_text = wishes->wants_text;
    input->passwords.fields = wishes->wants_password;
    input->text_requests = wishes->text_requests;
    input->compositions_ended = wishes->compositions_ended;
    input->text_area = wishes->text_area;
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        input->gamepads[i].rumble = wishes->gamepads[i].rumble;
        input->gamepads[i].dead_zone = wishes->gamepads[i].dead_zone;
        input->gamepads[i].has_dead_zone = wishes->gamepads[i].has_dead_zone;
        input->gamepads[i].dead_zone_changed = wishes->gamepads[i].dead_zone_changed;
    }
}

/* The hook gets typing blanked, as it is recorded, so input is taken from the inbox. */
static void pass_event(coir_order order, const coir_event *event)
{
    const coir_inbox *inbox = &mirror.director->input.waiting;
    coir_event_kind kind = coir_event_kind_of(event->type);
    order.event = kind == COIR_KIND_SYSTEM ? *event : inbox->events[inbox->count - 1];
    if (event->type != COIR_EVENT_GRAPHICS_RESET) {
        coir_link_call(mirror.link, order, inbox->text, kind == COIR_KIND_TEXT ? inbox->text_size : 0);
    }
}

static void before(coir_replay_hook *hook, coir_host_call *host_call)
{
    (void)hook;
    bool fullscreen = mirror.director->fullscreen;
    if (mirror.link && host_call->kind == COIR_HOST_CALL_EVENT) {
        pass_event((coir_order){COIR_ORDER_SEND, .fullscreen = fullscreen}, &host_call->event);
    } else if (mirror.link) {
        coir_link_call(mirror.link, (coir_order){COIR_ORDER_ADVANCE, .fullscreen = fullscreen, .dt = host_call->dt}, NULL,
                       0);
    }
}

static void after(coir_replay_hook *hook, const coir_host_call *host_call)
{
    (void)hook, (void)host_call;
    coir_inbox *inbox = &mirror.director->input.waiting;
    inbox->count = inbox->text_size = 0;
    inbox->guarded = inbox->may_move_focus = inbox->may_open_form = false;
    if (mirror.link && !mirror.link->dead) {
        apply_wishes(&mirror.link->answer.wishes);
    }
}

void coir_mirror_follow(coir_worker_link *link)
{
    mirror.link = link;
    if (link) {
        /* Then the loop tells it of every key. */
        memset(mirror.director->input.layout, 0, sizeof mirror.director->input.layout);
        mirror.director->date.seconds = 0;
        apply_wishes(&link->answer.wishes);
    }
}

/* ---- The picture ---- */

static void drop_picture(coir_module *module)
{
    (void)module;
    coir_graphics_release(&mirror.director->graphics, &mirror.picture);
}

void coir_mirror_take_picture(SDL_Point size)
{
    coir_graphics *graphics = &mirror.director->graphics;
    if (!coir_graphics_restore(graphics)) {
        return;
    }
    if (!mirror.picture || mirror.picture->width != size.x || mirror.picture->height != size.y) {
        drop_picture(NULL);
        mirror.picture = coir_graphics_target(graphics, "the game's picture", size.x, size.y, 0);
    }
    if (mirror.picture) {
        mirror.picture->filter = COIR_FILTER_NEAREST;
        graphics->backend->calls->target_write(graphics->backend, mirror.picture, coir_process_shared()->picture);
    }
}

bool coir_mirror_has_picture(void)
{
    return mirror.picture != NULL;
}

void coir_mirror_draw(void)
{
    const coir_screen *screen = &mirror.director->screen;
    coir_box all = {0, 0, screen->output_width, screen->output_height};
    coir_draw_list *list = &mirror.list;
    list->batch_textures = 1;
    list->debug = true;
    coir_list_begin(list, false);
    coir_list_pass(list, (coir_pass){.width = all.right, .height = all.bottom, .cleared = all, .background.a = 255});
    coir_list_set_render_state(list, &(coir_render_state){.clip = all});
    coir_quad *quad = mirror.picture ? coir_list_add_quad(list, mirror.picture) : NULL;
    if (quad) {
        *quad = (coir_quad){.across = {(float)all.right, 0},
                            .down = {0, (float)all.bottom},
                            .uv_to = {1, 1},
                            .color = {255, 255, 255, 255}};
    }
    coir_list_end(list);
    coir_graphics *graphics = &mirror.director->graphics;
    if (coir_graphics_restore(graphics)) {
        graphics->backend->calls->draw(graphics->backend, list, true);
    }
}

/* Neither director is ever destroyed: the game of the first must not hear that it ends, and the two share a back end. */
coir_director *coir_mirror_create(const coir_director *retired)
{
    static const coir_module_type picture_module = {.size = sizeof(coir_module), .drop_textures = drop_picture};
    coir_director *director = coir_director_open(&(coir_director_desc){0}, retired->graphics.backend, false);
    if (!director || !coir_module_attach(&director->context, &picture_module)) {
        return NULL;
    }
    mirror.director = director;
    mirror.hook = (coir_replay_hook){.before = before, .after = after};
    director->hook = &mirror.hook;
    director->input.passwords.has_focus = has_password_focus;
    director->inactive = retired->inactive;
    director->in_background = retired->in_background;
    director->screen.frame = retired->screen.frame;
    director->screen.output_width = retired->screen.output_width;
    director->screen.output_height = retired->screen.output_height;
    coir_view_update(director);
    return director;
}

#endif
