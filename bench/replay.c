/* What recording costs, in time and on the disk: in Tradewind, and in a game that is nothing but nodes. */
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

enum {
    SCENERY = 200,
    ACTORS = 300, /* half moved by actions, half by an update */
    LABELS = 6,
    FRAMES = 1800,
    HOUR = 60 * 60 * 60,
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

static void play(coir_director *director, coir_random *hand, int frame)
{
    static int x = 800, y = 450, speed_x, speed_y;
    speed_x += coir_random_int(hand, -2, 2) - (x - 800) / 300 - speed_x / 8;
    speed_y += coir_random_int(hand, -2, 2) - (y - 450) / 200 - speed_y / 8;
    x += speed_x, y += speed_y;
    coir_event event = {COIR_EVENT_POINTER_HOVER, .pointer = {.position = {(float)x / 1.5F, (float)y / 1.5F}}};
    coir_director_send(director, &event);

    static coir_key key;
    if (frame % 15 == 0 || frame % 15 == 9) {
        key = frame % 15 == 0 ? (coir_key)coir_random_int(hand, COIR_KEY_A, COIR_KEY_H) : key;
        coir_director_send(director, &(coir_event){frame % 15 == 0 ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP,
                                                   .key = {key, (uint32_t)('a' + key - COIR_KEY_A), 0}});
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

static double cost_of_frame(bool recorded, bool bare)
{
    game own = {0};
    coir_random hand = {0};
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

    double began = bench_now();
    for (int frame = 0; frame < FRAMES; frame++) {
        play(director, &hand, frame);
        bench_frame(director);
    }
    double cost = (bench_now() - began) / FRAMES / 1000;
    bench_require(!recorded || coir_record_stop(director), "recording");
    bench_director_close(director);
    return cost;
}

static double recorded_frame(void *bare)
{
    return cost_of_frame(true, *(bool *)bare);
}

static double plain_frame(void *bare)
{
    return cost_of_frame(false, *(bool *)bare);
}

static double megabytes_in_an_hour(void)
{
    game own = {0};
    coir_random hand = {0};
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    bench_require(
        coir_record_start(director, &(coir_record_desc){.path = path, .id = "bench", .start = start, .user = &own}),
        "starting");
    for (int frame = 0; frame < HOUR; frame++) {
        play(director, &hand, frame);
        coir_director_advance(director, coir_random_chance(&hand, 0.01F) ? 2.0 / 60 : 1.0 / 60);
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
    bench_costs costs = bench_compare(recorded_frame, plain_frame, &bare);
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
