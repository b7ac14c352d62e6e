/* A game for rewind.sh and edit.sh, which is built twice with different values of EDITION.
 *
 * It says what each frame is, and shows its number as the place of a red square. The Right key moves a green square, and a blue
 * bar is as wide as the edition. C earns a coin, which is saved, S tells the state, and X kills the game. In the
 * first edition A aborts, V raises SIGSEGV, and H hangs.
 *
 * With the argument `paint` it leaves a yellow trail on a canvas. With `scripted` it obeys the file `script`, which is a word
 * and a frame. */
#include <coir/coir.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef EDITION
#define EDITION 1
#endif

static struct {
    coir_director *director;
    coir_node clock, player, brush;
    bool paints, scripted;
    char script[64];
    int frame, script_frame, walked, coins;
    int64_t launches, secret;
    bool loaded;
} game;

static bool script_says(const char *word)
{
    return strncmp(game.script, word, strlen(word)) == 0 && game.frame == game.script_frame;
}

static void die(void)
{
    (void)fputs("last words\n", stderr);
    (void)fflush(NULL);
#ifdef SIGKILL
    (void)raise(SIGKILL);
#endif
    _Exit(137);
}

static void hang(void)
{
    puts("hanging");
    (void)fflush(stdout);
    for (volatile bool spins = true; spins;) {
    }
}

static void update(void *user, float dt)
{
    (void)user, (void)dt;
    game.frame++;
    game.walked += coir_key_down(game.director, COIR_KEY_RIGHT);
    coir_node_set_position(game.clock, (coir_vec2){(float)(game.frame % 300) + 5, 195});
    coir_node_set_position(game.player, (coir_vec2){(float)(game.walked % 300) + 5, 175});
    if (game.paints) {
        coir_node_set_position(game.brush, (coir_vec2){(float)game.frame - 195, 0});
    }
    printf("frame %d\n", game.frame);
    (void)fflush(stdout);
    if (script_says("crash")) {
        die();
    } else if (script_says("quit")) {
        coir_director_quit(game.director, 0);
    } else if (script_says("fail")) {
        coir_app_fail(game.director, "script:7: no such field\nstack traceback:\n\tscript:7: in function 'update'");
    } else if (game.frame == 2 && game.scripted) {
        coir_director_set_fps(game.director, -1);
    }
}

static void earn_coin(void)
{
    coir_store store = coir_director_store(game.director), slot = coir_slot_open(game.director, "purse");
    coir_store_set_int(store, "coins", coir_store_int(store, "coins", 0) + 1);
    coir_store_set_int(slot, "coins", coir_store_int(slot, "coins", 0) + 1);
    coir_slot_close(game.director, "purse");
    game.coins++;
}

static void tell_state(void)
{
    int64_t slot_coins = coir_store_int(coir_slot_open(game.director, "purse"), "coins", 0);
    printf("state: edition %d, launch %d, coins %d %d %d, secret %d, loaded %d, replaying %d\n", EDITION,
           (int)game.launches, game.coins, (int)coir_store_int(coir_director_store(game.director), "coins", 0),
           (int)slot_coins, (int)game.secret, game.loaded, coir_director_replaying(game.director));
    coir_slot_close(game.director, "purse");
}

static bool on_event(void *user, const coir_event *event)
{
    (void)user;
    if (event->type == COIR_EVENT_TERMINATE) {
        printf("bye from edition %d, after walking %d\n", EDITION, game.walked);
    } else if (event->type == COIR_EVENT_TEXT) {
        printf("text %s\n", event->text.utf8);
    } else if (event->type == COIR_EVENT_POINTER_DOWN) {
        printf("click %.0f %.0f\n", (double)event->pointer.position.x, (double)event->pointer.position.y);
    } else if (event->type == COIR_EVENT_KEY_UP) {
        printf("up %d\n", (int)event->key.code);
    } else if (event->key.code == COIR_KEY_C && strncmp(game.script, "poor", 4) != 0) {
        earn_coin();
    } else if (event->key.code == COIR_KEY_S) {
        tell_state();
    } else if (event->key.code == COIR_KEY_X && EDITION == 1) {
        die();
    } else if (event->key.code == COIR_KEY_A && EDITION == 1) {
        abort();
    } else if (event->key.code == COIR_KEY_V && EDITION == 1) {
        (void)raise(SIGSEGV);
    } else if (event->key.code == COIR_KEY_H && EDITION == 1) {
        hang();
    }
    (void)fflush(stdout);
    return true;
}

static void note_load(void *user, const char *error)
{
    (void)user;
    game.loaded = !error;
}

static bool read_script(coir_director *director)
{
    FILE *file = coir_app_watch_file("script") ? fopen("script", "r") : NULL;
    if (file && fgets(game.script, sizeof game.script, file)) {
        game.script_frame = (int)strtol(game.script + strcspn(game.script, " "), NULL, 10);
    }
    if (file) {
        fclose(file);
    }
    if (script_says("other")) {
        game.secret = coir_store_int(coir_director_store(director), "coins", 0);
        coir_load_start(director, &(coir_load_desc){.on_done = note_load});
    }
    return !script_says("fail") || !coir_app_fail(director, "script:1: unexpected symbol");
}

static coir_node add_box(coir_node parent, float width, coir_color color, coir_vec2 position)
{
    coir_node box = coir_rect_create(parent, (coir_vec2){width, 10}, color);
    coir_node_set_position(box, position);
    return box;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    coir_store store = coir_director_store(director);
    game.launches = coir_store_int(store, "launches", 0) + 1;
    coir_store_set_int(store, "launches", game.launches);
    if (game.scripted && !read_script(director)) {
        return false;
    }

    coir_node scene = coir_scene_create(director);
    game.clock = add_box(scene, 10, (coir_color){255, 0, 0, 255}, (coir_vec2){5, 195});
    game.player = add_box(scene, 10, (coir_color){0, 255, 0, 255}, (coir_vec2){5, 175});
    add_box(scene, 20 * EDITION, (coir_color){0, 0, 255, 255}, (coir_vec2){10 * EDITION, 125});
    if (game.paints) {
        coir_node canvas = coir_canvas_create(scene, &(coir_canvas_desc){.size = {400, 10}, .keep = true});
        coir_node_set_position(canvas, (coir_vec2){200, 105});
        game.brush = add_box(canvas, 10, (coir_color){255, 255, 0, 255}, (coir_vec2){-195, 0});
    }
    static const coir_event_type types[] = {COIR_EVENT_KEY_DOWN, COIR_EVENT_KEY_UP, COIR_EVENT_POINTER_DOWN,
                                            COIR_EVENT_TEXT, COIR_EVENT_TERMINATE};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        coir_director_on(director, types[i], on_event, NULL);
    }
    coir_text_input_start(director, (coir_rect){0, 0, 10, 10});
    printf("start of edition %d\n", EDITION);
    return coir_each_frame(coir_node_scope(scene), update, NULL).id && coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    game.paints = argc > 1 && strcmp(argv[1], "paint") == 0;
    game.scripted = argc > 1 && strcmp(argv[1], "scripted") == 0;
    return (coir_app_desc){.title = "Traveller",
                           .id = "org.example.traveller",
                           .width = 400,
                           .height = 200,
                           .background = {40, 40, 40, 255},
                           .start = start,
                           .renderer = COIR_RENDERER_SDL};
}
