#include "app/remote/shown.h"

#if COIR_HAS_WORKERS

#include "app/remote/mirror.h"
#include "base/error.h"
#include "director/director.h"
#include "replay/record.h"

#include <stdlib.h>

static struct {
    coir_game *game;
    coir_worker_link *link; /* null while the game is this process's own */
    bool audible, crash_reported;
    SDL_Point drawn;    /* the size of the last picture */
    bool is_drawn;      /* that would be the same again */
    uint64_t inspector; /* as it was last heard of */
    char crash[128];
} shown;

static const coir_worker_answer *call(coir_order order)
{
    bool is_idle = order.kind == COIR_ORDER_SILENCE || (order.kind == COIR_ORDER_INSPECT && !shown.link->answer.inspects);
    shown.is_drawn = shown.is_drawn && is_idle;
    coir_link_call(shown.link, order, NULL, 0);
    return &shown.link->answer;
}

/* ---- The worker's inspector, in place of this process's ---- */

static bool inspect(const SDL_Event *event)
{
    bool is_key = event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP;
    bool is_mouse = event->type >= SDL_EVENT_MOUSE_MOTION && event->type <= SDL_EVENT_MOUSE_WHEEL;
    bool is_finger = event->type >= SDL_EVENT_FINGER_DOWN && event->type <= SDL_EVENT_FINGER_CANCELED;
    if (!is_key && !is_mouse && !is_finger && event->type != SDL_EVENT_WINDOW_MOUSE_LEAVE) {
        return false;
    }

    /* It has no window, so it is given pixels. */
    coir_order order = {COIR_ORDER_INSPECT, .inspect = *event};
    int width = 1;
    SDL_GetWindowSize(shown.game->loop.window.sdl, &width, NULL);
    float scale = (float)coir_link_picture_size().x / (float)width;
    if (event->type == SDL_EVENT_MOUSE_MOTION) {
        order.inspect.motion.x *= scale;
        order.inspect.motion.y *= scale;
    } else if (event->type == SDL_EVENT_MOUSE_WHEEL) {
        order.inspect.wheel.mouse_x *= scale;
        order.inspect.wheel.mouse_y *= scale;
    } else if (is_mouse) {
        order.inspect.button.x *= scale;
        order.inspect.button.y *= scale;
    }
    return call(order)->done && !shown.link->dead;
}

static coir_inspection_request take_request(void)
{
    return shown.link->answer.request;
}

static bool inspects(void)
{
    return shown.link->answer.inspects && !shown.link->dead;
}

static uint64_t inspector_state(void)
{
    const coir_worker_answer *answer = call((coir_order){.kind = COIR_ORDER_SAVE_INSPECTOR});
    return shown.link->dead ? shown.inspector : answer->inspector;
}

static void restore_inspector(uint64_t state)
{
    shown.inspector = state;
    call((coir_order){COIR_ORDER_RESTORE_INSPECTOR, .inspector = state});
}

static const coir_inspection_calls inspection = {.handle = inspect,
                                                 .take_request = take_request,
                                                 .is_open = inspects,
                                                 .state = inspector_state,
                                                 .restore = restore_inspector};

/* ---- Which game is shown ---- */

void coir_shown_open(coir_game *game)
{
    shown.game = game;
}

void coir_shown_close(void)
{
    coir_link_drop(&shown.link);
}

/* That is how Xlib ends a program that has lost its window, and a game that is played must still save. */
static void end_at_exit(void)
{
    if (shown.link && shown.link->answer.state.live && !shown.link->busy && SDL_IsMainThread()) {
        coir_remote_end(COIR_STATUS_FAILURE, false);
    }
}

bool coir_shown_replace(coir_worker_link **link)
{
    coir_loop *loop = &shown.game->loop;
    uint64_t inspector = coir_inspection_state();
    if (shown.link) {
        /* A replay has nothing to save. */
        if (shown.link->answer.state.live) {
            call((coir_order){.kind = COIR_ORDER_RETIRE});
        }
        coir_link_drop(&shown.link);
    } else {
        coir_director *mirror = coir_mirror_create(shown.game->director);
        if (!mirror) {
            coir_link_drop(link);
            return false;
        }
        coir_game_retire(shown.game);
        loop->director = mirror;
        (void)atexit(end_at_exit);
    }
    coir_mirror_follow(NULL);
    shown.link = *link;
    shown.audible = shown.is_drawn = shown.crash_reported = false;
    *link = NULL;
    if (shown.link->title.size > 0) {
        SDL_SetWindowTitle(loop->window.sdl, (const char *)shown.link->title.bytes);
    }
    if (coir_inspection_present()) {
        coir_inspection_use(&inspection);
        restore_inspector(inspector);
    }
    return true;
}

const coir_process *coir_shown_process(void)
{
    static const coir_process own = {0};
    return shown.link ? (shown.link->dead ? NULL : &shown.link->process) : &own;
}

coir_blob coir_shown_tape(void)
{
    return shown.link ? coir_bytes_blob(&shown.link->tape) : coir_tape_blob(coir_record_tape(shown.game->director));
}

bool coir_remote_active(void)
{
    return shown.link != NULL;
}

coir_game_state coir_remote_state(void)
{
    coir_game_state state = shown.link->answer.state;
    if (shown.link->dead) {
        state.status = shown.link->exit_status;
        state.quit = true;
    }
    return state;
}

/* A game that is only played ends with its crash, as it would in this process. */
const char *coir_remote_failure(void)
{
    const coir_worker_link *link = shown.link;
    bool stays = !link->answer.state.live || coir_flags_follow_edits(&shown.game->flags);
    if (link->failure.size > 0) {
        return (const char *)link->failure.bytes;
    }
    if (!link->dead || link->exit_status == 0 || !stays) {
        return "";
    }
    char how[64];
    coir_link_describe_death(link, how, sizeof how);
    SDL_snprintf(shown.crash, sizeof shown.crash, "The game %s after frame %lld", how, (long long)link->answer.state.frame);
    return shown.crash;
}

void coir_shown_report_crash(void)
{
    if (shown.link && !shown.crash_reported && coir_remote_failure() == shown.crash) {
        shown.crash_reported = true;
        char how[64];
        coir_link_describe_death(shown.link, how, sizeof how);
        coir_warn("the game %s after frame %lld; waiting for the next edit", how,
                  (long long)shown.link->answer.state.frame);
    }
}

/* ---- Orders ---- */

void coir_remote_play(coir_play_order order)
{
    shown.audible = order.audible;
    call((coir_order){COIR_ORDER_PLAY, .play = order});
}

void coir_remote_silence(void)
{
    if (shown.audible || shown.link->answer.state.live) {
        call((coir_order){.kind = COIR_ORDER_SILENCE});
    }
    shown.audible = false;
}

void coir_remote_draw(bool paused, int bottom)
{
    SDL_Point size = coir_link_picture_size();
    bottom = bottom * size.y / SDL_max(shown.game->loop.director->screen.output_height, 1);
    coir_order order = {COIR_ORDER_DRAW, .draw = {paused, bottom}};

    /* In a replay it is often only the timeline that has changed. */
    const coir_worker_answer *answer = &shown.link->answer;
    bool is_same = shown.is_drawn && !answer->state.live && !answer->inspects && size.x == shown.drawn.x &&
                   size.y == shown.drawn.y && coir_mirror_has_picture();
    if (!is_same && call(order)->done && !shown.link->dead) {
        coir_mirror_take_picture(size);
        shown.drawn = size;
        shown.is_drawn = true;
    }
    coir_mirror_draw();
}

void coir_remote_take_over(const coir_take_over_order *order, const char *path)
{
    coir_director *mirror = shown.game->loop.director;
    mirror->inactive = order->inactive;
    mirror->in_background = order->in_background;
    coir_link_call(shown.link, (coir_order){COIR_ORDER_TAKE_OVER, .take_over = *order}, path, path ? strlen(path) + 1 : 0);
    shown.link->answer.state.live = true;
    coir_mirror_follow(shown.link);
}

void coir_remote_quit(void)
{
    call((coir_order){.kind = COIR_ORDER_QUIT});
}

/* What happens after its answer counts too, such as a sanitizer's report of a leak. */
int coir_remote_end(int status, bool whole)
{
    coir_worker_link *link = shown.link;
    coir_mirror_follow(NULL);
    call((coir_order){COIR_ORDER_END, .end = {status, whole}});
    if (!link->dead) {
        link->exit_status = coir_process_join(&link->process);
        link->dead = true;
    }

    /* The game of this process was retired, and its end is the worker's. SDL would list its threads as leaks. */
    shown.game->desc.cleanup = NULL;
    SDL_SetLogPriorities(SDL_LOG_PRIORITY_CRITICAL);
    return link->exit_status;
}

#endif
