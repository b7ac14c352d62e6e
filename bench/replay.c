/* What recording costs, in time and on the disk: in Tradewind, and in a game that is nothing but nodes. */
#include "../examples/shooter/app.h"
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCENERY = 200,
    ACTORS = 300, /* half moved by actions, half by an update */
    LABELS = 6,
    FPS = 60,
    FRAMES = 30 * FPS,
    TURN = 30, /* frames */
    HOUR = 60 * 60 * FPS,
};

static const char path[] = "bench-replay.rec";

typedef struct game {
    coir_director *director;
    coir_node actors[ACTORS / 2], score;
    int frame;
} game;

/* ---- The bare game: sprites that move, and a score that keeps changing ---- */

static void update(void *user, float dt)
{
    (void)dt;
    game *own = user;
    own->frame++;
    for (int i = 0; i < ACTORS / 2; i++) {
        coir_node_set_position(own->actors[i], bench_place(i * 5, own->frame));
    }
    if (coir_random_chance(coir_director_random(own->director), 0.1F)) {
        char text[32];
        snprintf(text, sizeof text, "Score %d", own->frame + coir_random_int(coir_director_random(own->director), 0, 9));
        coir_label_set_text(own->score, text);
    }
}

static bool start(coir_director *director, void *user)
{
    game *own = user;
    own->director = director;
    coir_node scene = coir_scene_create(director);
    const coir_image images[] = {bench_image(director), bench_image(director), bench_image(director)};
    for (int i = 0; i < SCENERY + ACTORS; i++) {
        coir_node sprite = coir_sprite_create(scene, images[i % 3]);
        coir_node_set_position(sprite, bench_place(i * 11, 0));
        if (i < ACTORS / 2) {
            own->actors[i] = sprite;
        } else if (i < ACTORS) {
            coir_action spin = coir_action_create(sprite);
            coir_action_rotate_by(spin, 1 + i % 7, 360, COIR_EASE_LINEAR);
            coir_action_repeat(spin, COIR_FOREVER);
        }
    }
    for (int i = 0; i < LABELS; i++) {
        own->score = coir_label_create(scene, "Lives 3  Wave 12", NULL);
        coir_node_set_position(own->score, (coir_vec2){200.0F * (float)(i + 1), 690});
    }
    return coir_each_frame(coir_node_scope(scene), update, own).id && coir_director_push(director, scene, NULL);
}

/* ---- The player: a mouse that moves in every frame, in a window of another size, and four keys a second ---- */

typedef struct player {
    coir_random whim;
    int x, y; /* from the middle of the window */
    int speed_x, speed_y;
    coir_key key;
    int frame;
} player;

static void play(coir_director *director, player *hand)
{
    hand->speed_x += coir_random_int(&hand->whim, -2, 2) - hand->x / 300 - hand->speed_x / 8;
    hand->speed_y += coir_random_int(&hand->whim, -2, 2) - hand->y / 200 - hand->speed_y / 8;
    hand->x += hand->speed_x, hand->y += hand->speed_y;
    coir_vec2 position = {(float)(800 + hand->x) / 1.5F, (float)(450 + hand->y) / 1.5F};
    double time = (hand->frame + 1) / 60.0 + coir_random_int(&hand->whim, 0, 16) / 1000.0;
    coir_director_send(director, &(coir_event){COIR_EVENT_POINTER_HOVER, .pointer = {.position = position}, .time = time});

    int beat = hand->frame++ % 15;
    if (beat == 0) {
        hand->key = (coir_key)coir_random_int(&hand->whim, COIR_KEY_A, COIR_KEY_H);
    }
    if (beat == 0 || beat == 9) {
        coir_director_send(director,
                           &(coir_event){beat == 0 ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP,
                                         .key = {hand->key, (uint32_t)('a' + hand->key - COIR_KEY_A), 0}, .time = time});
    }
}

/* ---- Measuring ---- */

static void take_off(coir_director *director)
{
    for (const char *scene = ""; strcmp(scene, "flight") != 0 || coir_director_in_transition(director);) {
        coir_director_send(director, &(coir_event){COIR_EVENT_KEY_DOWN, .key = {.code = COIR_KEY_ENTER}});
        coir_director_send(director, &(coir_event){COIR_EVENT_KEY_UP, .key = {.code = COIR_KEY_ENTER}});
        bench_frame(director);
        scene = coir_node_name(coir_director_scene(director));
    }
}

typedef struct contest {
    const char *work;
    bool bare;     /* not Tradewind */
    bool recorded; /* our side; its peer never is */
    double limit;
} contest;

typedef struct side {
    coir_director *director;
    app_state tradewind; /* its one global, between turns */
    game game;
    player hand;
} side;

static void open_side(side *own, bool bare, bool recorded)
{
    coir_app_desc tradewind = coir_main(0, NULL);
    own->director = bench_director_open_bare();
    coir_director_add_search_path(own->director, SHOOTER_ASSETS, 1);
    if (!bare) {
        coir_director_set_design(own->director, tradewind.width, tradewind.height, tradewind.fit);
    }
    coir_record_desc desc = {.path = path, .id = "bench", .start = bare ? start : tradewind.start, .user = &own->game};
    bench_require(recorded ? coir_record_start(own->director, &desc) : desc.start(own->director, desc.user), "starting");
    if (!bare) {
        take_off(own->director);
    }
    for (int frame = 0; frame < 20; frame++) {
        bench_frame(own->director);
    }
    own->tradewind = app;
}

static void close_side(const side *own)
{
    app = own->tradewind;
    bench_director_close(own->director);
}

/* Returns what the turn adds to the mean cost of a frame, in microseconds. */
static double take_turn(side *own)
{
    app = own->tradewind;
    double began = bench_now();
    for (int frame = 0; frame < TURN; frame++) {
        play(own->director, &own->hand);
        bench_frame(own->director);
    }
    own->tradewind = app;
    return (bench_now() - began) / FRAMES / 1000;
}

/* A shared host changes speed by more than the difference sought. So the same game is played twice at once, in turns
 * of a few milliseconds, and a slow period affects both. */
static bench_costs play_side_by_side(const contest *rules)
{
    side ours = {0}, peer = {0};
    open_side(&ours, rules->bare, rules->recorded);
    open_side(&peer, rules->bare, false);

    bench_costs costs = {0};
    for (int frame = 0; frame < FRAMES; frame += 2 * TURN) {
        /* Each leads as often as the other, since it costs less to follow through the same frames. */
        costs.ours += take_turn(&ours);
        costs.peer += take_turn(&peer);
        costs.peer += take_turn(&peer);
        costs.ours += take_turn(&ours);
    }
    bench_require(coir_director_random(ours.director)->state == coir_director_random(peer.director)->state,
                  "playing the same game twice");
    bench_require(!rules->recorded || coir_record_stop(ours.director), "recording");
    close_side(&ours);
    close_side(&peer);
    return costs;
}

static int by_ratio(const void *first, const void *second)
{
    const bench_costs *a = first, *b = second;
    return (a->ours / a->peer > b->ours / b->peer) - (a->ours / a->peer < b->ours / b->peer);
}

static void print_median_run(const contest *rules)
{
    bench_costs runs[BENCH_RUNS];
    for (int run = 0; run < BENCH_RUNS; run++) {
        runs[run] = play_side_by_side(rules);
    }
    qsort(runs, BENCH_RUNS, sizeof *runs, by_ratio);
    bench_print(&(bench_row){rules->work, "one not recorded", "us", runs[BENCH_RUNS / 2], rules->limit, NULL});
}

static double megabytes_in_an_hour(void)
{
    game own = {0};
    player hand = {0};
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    bench_require(
        coir_record_start(director, &(coir_record_desc){.path = path, .id = "bench", .start = start, .user = &own}),
        "starting");
    for (int frame = 0; frame < HOUR; frame++) {
        play(director, &hand);
        coir_director_advance(director, coir_random_chance(&hand.whim, 0.01F) ? 2.0 / 60 : 1.0 / 60);
    }
    bench_require(coir_record_stop(director), "recording");
    coir_director_destroy(director);

    FILE *file = fopen(path, "rb");
    bench_require(file && fseek(file, 0, SEEK_END) == 0, "opening the recording");
    double size = (double)ftell(file) / 1e6;
    fclose(file);
    return size;
}

int main(void)
{
    print_median_run(&(contest){"a recorded frame of Tradewind", .recorded = true, .limit = 1.10});
    print_median_run(&(contest){"the same, of 500 nodes and nothing else", .bare = true, .recorded = true});
    print_median_run(&(contest){"Tradewind not recorded, as a control", .recorded = false});
    bench_print(
        &(bench_row){.work = "an hour's recording", .unit = "MB", .costs = {megabytes_in_an_hour(), 0}, .limit = 2});
    remove(path);
    return bench_status();
}
