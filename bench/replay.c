/* What recording costs, in time and on the disk: in Tradewind, and in a game that is nothing but nodes. */
#include "support/screen.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SCENERY = 200,
    ACTORS = 300, /* half moved by actions, half by an update */
    LABELS = 6,
    FPS = 60,
    SECONDS = 30,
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
    coir_director_send(director, &(coir_event){COIR_EVENT_POINTER_HOVER, .pointer = {.position = position}});

    int beat = hand->frame++ % 15;
    if (beat == 0) {
        hand->key = (coir_key)coir_random_int(&hand->whim, COIR_KEY_A, COIR_KEY_H);
    }
    if (beat == 0 || beat == 9) {
        coir_director_send(director, &(coir_event){beat == 0 ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP,
                                                   .key = {hand->key, (uint32_t)('a' + hand->key - COIR_KEY_A), 0}});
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

/* Lowers each second's entry in `best` to what it cost in this run. Returns a mark of how the game went. */
static uint64_t play_through(bool recorded, bool bare, double best[SECONDS])
{
    game own = {0};
    player hand = {0};
    coir_app_desc tradewind = coir_main(0, NULL);
    coir_director *director = bench_director_open_bare();
    coir_director_add_search_path(director, SHOOTER_ASSETS, 1);
    if (!bare) {
        coir_director_set_design(director, tradewind.width, tradewind.height, tradewind.fit);
    }
    coir_record_desc desc = {.path = path, .id = "bench", .start = bare ? start : tradewind.start, .user = &own};
    bench_require(recorded ? coir_record_start(director, &desc) : desc.start(director, &own), "starting");
    if (!bare) {
        take_off(director);
    }
    for (int frame = 0; frame < 20; frame++) {
        bench_frame(director);
    }

    for (int second = 0; second < SECONDS; second++) {
        double began = bench_now();
        for (int frame = 0; frame < FPS; frame++) {
            play(director, &hand);
            bench_frame(director);
        }
        best[second] = fmin(best[second], bench_now() - began);
    }
    uint64_t mark = coir_director_random(director)->state;
    bench_require(!recorded || coir_record_stop(director), "recording");
    bench_director_close(director);
    return mark;
}

/* A whole run is too long to escape a shared host's noise, which is larger than the difference sought.
 * Every run is the same game, so each second of it counts at its best. */
static bench_costs costs_of_frame(bool bare)
{
    double recorded[SECONDS], plain[SECONDS];
    for (int second = 0; second < SECONDS; second++) {
        recorded[second] = plain[second] = INFINITY;
    }
    for (int run = 0; run < BENCH_RUNS; run++) {
        uint64_t mark = play_through(true, bare, recorded);
        bench_require(play_through(false, bare, plain) == mark, "playing the same game twice");
    }
    bench_costs costs = {0};
    for (int second = 0; second < SECONDS; second++) {
        costs.ours += recorded[second] / (SECONDS * FPS) / 1000;
        costs.peer += plain[second] / (SECONDS * FPS) / 1000;
    }
    return costs;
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

static void print_cost(const char *work, bool bare, double limit)
{
    bench_costs costs = costs_of_frame(bare);
    char remark[64];
    snprintf(remark, sizeof remark, "%.3f%% of 1/60 s", (costs.ours - costs.peer) * 60 / 1e4);
    bench_print(&(bench_row){work, "one not recorded", "us", costs, limit, remark});
}

int main(void)
{
    print_cost("a recorded frame of Tradewind", false, 1.05);
    print_cost("the same, of 500 nodes and nothing else", true, 0);
    bench_print(
        &(bench_row){.work = "an hour's recording", .unit = "MB", .costs = {megabytes_in_an_hour(), 0}, .limit = 2});
    remove(path);
    return bench_status();
}
