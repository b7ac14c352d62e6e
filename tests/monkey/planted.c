/* A game with planted faults, for the monkey to find. Its argument names one. */
#include <coir/coir.h>

#include <SDL3/SDL_timer.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static struct {
    coir_director *director;
    coir_node scene, menu, piece;
    int depth, progress, frame;
    bool playing;
    const char *last_argument;
} game;

/* Each fault says its name, so that a test can tell which was found. */
static void crash(const char *name)
{
    (void)fprintf(stderr, "planted: %s\n", name);
    abort();
}

static coir_node add_box(coir_node parent, coir_vec2 position, float side)
{
    coir_node box = coir_rect_create(parent, (coir_vec2){side, side}, (coir_color){200, 200, 200, 255});
    coir_node_set_position(box, position);
    return box;
}

static void every_frame(coir_tick_fn *fn)
{
    coir_every(coir_node_scope(game.scene), 0, fn, NULL);
}

/* ---- A button of 4 points, in a dialog behind two menus whose other buttons lead back ---- */

static void open_menu(int depth);

static bool go_deeper(void *user, const coir_event *event)
{
    (void)user, (void)event;
    if (game.depth == 2) {
        crash("dialog");
    }
    open_menu(game.depth + 1);
    return true;
}

static bool go_back(void *user, const coir_event *event)
{
    (void)user, (void)event;
    open_menu(0);
    return true;
}

static void open_menu(int depth)
{
    if (game.menu.id) {
        coir_node_destroy(game.menu);
    }
    game.depth = depth;
    game.menu = coir_node_create(game.scene);
    for (int i = 0; i < 12; i++) {
        bool right = i == 3 + 4 * depth;
        coir_vec2 position = {60 + 70 * (float)i, 100 + 150 * (float)depth};
        coir_node_on(add_box(game.menu, position, right && depth == 2 ? 4 : 60), COIR_EVENT_POINTER_DOWN,
                     right ? go_deeper : go_back, NULL);
    }
}

static void plant_dialog(void)
{
    open_menu(0);
}

/* ---- One of many buttons, which the keyboard can reach too ---- */

static void click_row(void *user, coir_node button)
{
    (void)user, (void)button;
    crash("row");
}

static void plant_row(void)
{
    for (int i = 0; i < 24; i++) {
        coir_button_desc desc = {.size = {30, 30}, .on_click = i == 11 ? click_row : NULL};
        coir_node_set_position(coir_button_create(game.scene, &desc), (coir_vec2){30 + 38 * (float)i, 270});
    }
}

/* ---- Eight keys that nothing shows, and that the program has no list of ---- */

static bool follow_code(void *user, const coir_event *event)
{
    int *progress = user;
    int wanted = COIR_KEY_A + (*progress * *progress * 7 + 5) % 36;
    *progress = (int)event->key.code == wanted ? *progress + 1 : 0;
    if (*progress == 8) {
        crash("code");
    }
    return false;
}

static void plant_code(void)
{
    coir_director_on(game.director, COIR_EVENT_KEY_DOWN, follow_code, &game.progress);
}

static void plant_code_on_heap(void)
{
    coir_director_listen(game.director,
                         &(coir_listener_desc){COIR_EVENT_KEY_DOWN, follow_code, calloc(1, sizeof(int)), .cleanup = free});
}

/* ---- Keys that are compared with a list, so that there is no progress to see ---- */

static bool compare_history(void *user, const coir_event *event)
{
    (void)user;
    static const coir_key code[] = {COIR_KEY_X, COIR_KEY_F3, COIR_KEY_UP, COIR_KEY_7, COIR_KEY_X, COIR_KEY_END, COIR_KEY_Q};
    static coir_key history[sizeof code / sizeof *code];
    memmove(history, history + 1, sizeof history - sizeof *history);
    history[sizeof history / sizeof *history - 1] = event->key.code;
    if (memcmp(history, code, sizeof code) == 0) {
        crash("history");
    }
    return false;
}

static void plant_history(void)
{
    coir_director_on(game.director, COIR_EVENT_KEY_DOWN, compare_history, NULL);
}

/* ---- A pause in the three frames that come five seconds after Enter ---- */

static void count_frames(void *user, float dt)
{
    (void)user, (void)dt;
    game.playing |= coir_key_pressed(game.director, COIR_KEY_ENTER);
    game.frame += game.playing;
}

static bool pause_on_key(void *user, const coir_event *event)
{
    (void)user;
    if (event->type == COIR_EVENT_BACKGROUND || event->key.code == COIR_KEY_K) {
        if (game.frame >= 300 && game.frame < 303) {
            crash("pause");
        }
        coir_director_set_paused(game.director, event->type == COIR_EVENT_KEY_DOWN && !coir_director_paused(game.director));
    }
    return false;
}

static void plant_pause(void)
{
    every_frame(count_frames);
    coir_director_on(game.director, COIR_EVENT_KEY_DOWN, pause_on_key, NULL);
}

static void plant_background(void)
{
    every_frame(count_frames);
    coir_director_on(game.director, COIR_EVENT_BACKGROUND, pause_on_key, NULL);
}

/* ---- A piece that is dropped on a small goal ---- */

static bool drag_piece(void *user, const coir_event *event)
{
    (void)user;
    coir_node_set_position(game.piece, event->pointer.position);
    if (event->type == COIR_EVENT_POINTER_UP &&
        coir_rect_contains((coir_rect){795, 395, 10, 10}, event->pointer.position)) {
        crash("drag");
    }
    return true;
}

static void plant_drag(void)
{
    add_box(game.scene, (coir_vec2){800, 400}, 10);
    game.piece = add_box(game.scene, (coir_vec2){100, 100}, 20);
    for (int type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_UP; type++) {
        coir_node_on(game.piece, (coir_event_type)type, drag_piece, NULL);
    }
}

/* ---- A word that is typed and submitted ---- */

static void submit(void *user, coir_node field)
{
    (void)user;
    if (strcmp(coir_field_text(field), "swordfish") == 0) {
        crash("text");
    }
}

static void plant_text(void)
{
    coir_node_set_position(coir_field_create(game.scene, &(coir_field_desc){.on_submit = submit}), (coir_vec2){480, 270});
}

/* ---- The other kinds of fault, each behind a double click ---- */

static void (*on_double_click)(void);

static bool detect_double_click(void *user, const coir_event *event)
{
    (void)user;
    static double last;
    if (last > 0 && event->time > last && event->time - last < 0.3) {
        on_double_click();
    }
    last = event->time;
    return true;
}

static void plant_double_click(void)
{
    game.piece = add_box(game.scene, (coir_vec2){700, 100}, 12);
    coir_node_on(game.piece, COIR_EVENT_POINTER_DOWN, detect_double_click, NULL);
}

static void ignore_log(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code, (void)message;
}

static void log_error(void)
{
    coir_node_set_opacity((coir_node){0}, 1);
}

static void log_error_unheard(void)
{
    coir_log_set_hook(ignore_log, NULL);
    log_error();
}

static void spin(void)
{
    for (volatile bool ever = true; ever;) {
    }
}

static void block(void)
{
    SDL_Delay(1000000);
}

static void read_clock(void)
{
    coir_node_set_rotation(game.piece, (float)(SDL_GetPerformanceCounter() % 1000003));
}

static void read_calendar(void)
{
    coir_node_set_rotation(game.piece, (float)(time(NULL) % 1000));
}

static void fail_exit(void)
{
    exit(7);
}

static void use_freed(void)
{
    static char *volatile name;
    name = malloc(8);
    free(name);
    name[0] = 1; /* NOLINT(clang-analyzer-unix.Malloc) */
}

/* ---- Two crashes. Only shrinking can cause the other, by removing a key's release. ---- */

static bool press_twice(void *user, const coir_event *event)
{
    (void)user;
    if (event->key.code != COIR_KEY_F9) {
        return false;
    }
    bool down = event->type == COIR_EVENT_KEY_DOWN;
    if (down && game.playing) {
        (void)fputs("planted: the other\n", stderr);
        abort();
    }
    game.playing = down;
    if (down && ++game.progress == 2) {
        crash("twice");
    }
    return false;
}

static void plant_two(void)
{
    coir_director_on(game.director, COIR_EVENT_KEY_DOWN, press_twice, NULL);
    coir_director_on(game.director, COIR_EVENT_KEY_UP, press_twice, NULL);
}

/* ---- No fault ---- */

static bool behave(void *user, const coir_event *event)
{
    (void)user;
    coir_store_set_int(coir_director_store(game.director), "keys", ++game.progress);
    printf("a game may print\n");
    if (event->key.code == COIR_KEY_ESCAPE) {
        coir_director_quit(game.director, 3);
    } else if (event->key.code == COIR_KEY_SPACE) {
        coir_director_screenshot(game.director, game.last_argument);
    }
    return true;
}

static void plant_nothing(void)
{
    coir_director_on(game.director, COIR_EVENT_KEY_DOWN, behave, NULL);
}

static void add_node(void *user, float dt)
{
    (void)user, (void)dt;
    if (++game.frame % 16 == 0) {
        coir_node_create(game.scene);
    }
    if (game.frame == 2000) {
        crash("growth");
    }
}

static void plant_growth(void)
{
    every_frame(add_node);
}

static void plant_in_start(void)
{
    crash("start");
}

static const struct {
    const char *name;
    void (*plant)(void), (*on_double_click)(void);
} faults[] = {
    {"dialog", plant_dialog, NULL},
    {"row", plant_row, NULL},
    {"code", plant_code, NULL},
    {"heap", plant_code_on_heap, NULL},
    {"history", plant_history, NULL},
    {"pause", plant_pause, NULL},
    {"background", plant_background, NULL},
    {"drag", plant_drag, NULL},
    {"text", plant_text, NULL},
    {"error", plant_double_click, log_error},
    {"unheard", plant_double_click, log_error_unheard},
    {"spin", plant_double_click, spin},
    {"block", plant_double_click, block},
    {"clock", plant_double_click, read_clock},
    {"calendar", plant_double_click, read_calendar},
    {"exit", plant_double_click, fail_exit},
    {"freed", plant_double_click, use_freed},
    {"two", plant_two, NULL},
    {"nothing", plant_nothing, NULL},
    {"growth", plant_growth, NULL},
    {"start", plant_in_start, NULL},
};

static bool start(coir_director *director, void *user)
{
    game.director = director;
    game.scene = coir_scene_create(director);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        if (strcmp(user, faults[i].name) == 0) {
            on_double_click = faults[i].on_double_click;
            faults[i].plant();
        }
    }
    return coir_director_push(director, game.scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    game.last_argument = argv[argc - 1];
    return (coir_app_desc){.title = "Planted", .start = start, .user = argv[argc > 1]};
}
