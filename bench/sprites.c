/* Whole frames of sprites through the public API, for each sprite, beside SDL's renderer.
 *
 * With `--pictures FOLDER` nothing is timed: each row's last frame is really drawn, and saved there. */
#include "support/memory.h"
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MANY = 100000,
    MILLION = 1000000,
    TEXTURES = 8,
    WARM_UP = 5,
};

typedef struct world {
    coir_director *director;
    coir_random *random;
    coir_node root;
    coir_image images[TEXTURES];
    int count;
} world;

typedef struct work {
    const char *name;
    double limit;
    void (*build)(world *game);
    void (*change)(world *game, int frame);
    int count; /* 0 means MANY */
} work;

static coir_node sprites[MILLION];

static coir_node add_sprite(coir_node parent, coir_image image, coir_vec2 position)
{
    coir_node sprite = coir_sprite_create(parent, image);
    bench_require(coir_node_set_position(sprite, position), "making a sprite");
    return sprite;
}

static coir_vec2 anywhere(world *game, float views)
{
    float x = coir_random_float(game->random, 0, views * BENCH_WIDTH);
    return (coir_vec2){x, coir_random_float(game->random, 0, views * BENCH_HEIGHT)};
}

static int any_sprite(world *game)
{
    return coir_random_int(game->random, 0, game->count - 1);
}

/* ---- Scenes ---- */

static void build_flat(world *game)
{
    for (int i = 0; i < game->count; i++) {
        sprites[i] = add_sprite(game->root, game->images[0], bench_place(i, 0));
    }
}

static void build_mixed(world *game)
{
    for (int i = 0; i < game->count; i++) {
        coir_image image = game->images[coir_random_int(game->random, 0, TEXTURES - 1)];
        sprites[i] = add_sprite(game->root, image, bench_place(i, 0));
    }
}

static void build_under_a_label(world *game)
{
    build_flat(game);
    coir_node score = coir_label_create(game->root, "0", &(coir_text_style){.size = 48});
    coir_node_set_position(score, (coir_vec2){1150, 650});
    game->root = score;
}

static void build_by_z(world *game)
{
    build_flat(game);
    for (int i = 0; i < game->count; i++) {
        coir_node_set_z(sprites[i], coir_random_int(game->random, 0, 999));
    }
}

/* Both kinds of tree are numbered so that every `TREE_SIZE`th or fifth sprite is a root. */
enum {
    BRANCHES = 5,
    TREE_SIZE = 1 + 5 + 25 + 125 + 625,
};

static void build_bushes(world *game)
{
    for (int i = 0; i < game->count; i++) {
        int within = i % TREE_SIZE;
        coir_node parent = within == 0 ? game->root : sprites[i - within + (within - 1) / BRANCHES];
        sprites[i] = add_sprite(parent, game->images[0], (coir_vec2){0});
    }
}

static void build_chains(world *game)
{
    for (int i = 0; i < game->count; i++) {
        sprites[i] = add_sprite(i % 5 == 0 ? game->root : sprites[i - 1], game->images[0], (coir_vec2){0});
    }
}

static void build_wide_world(world *game)
{
    game->root = coir_layer_create(game->root, COIR_CLOCK_PARENT);
    coir_camera_set(game->root, &(coir_camera_desc){0});
    for (int i = 0; i < game->count; i++) {
        sprites[i] = add_sprite(game->root, game->images[0], anywhere(game, 10));
    }
}

/* ---- What changes in a frame ---- */

static void change_nothing(world *game, int frame)
{
    (void)game, (void)frame;
}

static void move_all(world *game, int frame)
{
    for (int i = 0; i < game->count; i++) {
        coir_node_set_position(sprites[i], bench_place(i, frame));
    }
}

static void move_a_few(world *game, int frame)
{
    for (int n = 0; n < game->count / 100; n++) {
        int i = any_sprite(game);
        coir_node_set_position(sprites[i], bench_place(i, frame));
    }
}

static void move_a_few_and_count(world *game, int frame)
{
    char text[16];
    snprintf(text, sizeof text, "%d", frame);
    coir_label_set_text(game->root, text);
    move_a_few(game, frame);
}

static void stir_trees(world *game, int frame, int tree_size)
{
    for (int i = 0, within = 0; i < game->count; i++, within = within + 1 < tree_size ? within + 1 : 0) {
        coir_vec2 place = bench_place(i, frame);
        coir_node_set_position(sprites[i], within == 0 ? (coir_vec2){place.x + 128, place.y + 104}
                                                       : (coir_vec2){place.x / 64, place.y / 32});
        coir_node_set_rotation(sprites[i], (float)(i * 37 % 360 + frame));
        coir_node_set_color(sprites[i], (coir_color){(uint8_t)(i + frame), (uint8_t)(i >> 3), (uint8_t)(i >> 6), 255});
    }
}

static void stir_bushes(world *game, int frame)
{
    stir_trees(game, frame, TREE_SIZE);
}

static void stir_chains(world *game, int frame)
{
    stir_trees(game, frame, 5);
}

static void churn(world *game, int frame)
{
    for (int n = 0; n < game->count / 100; n++) {
        int i = any_sprite(game);
        coir_node_destroy(sprites[i]);
        sprites[i] = add_sprite(game->root, game->images[0], bench_place(i, frame));
        i = any_sprite(game);
        coir_node_set_z(sprites[i], coir_random_int(game->random, 0, 999));
    }
}

static void pan(world *game, int frame)
{
    coir_vec2 position = {2 * BENCH_WIDTH + 31 * (float)frame, 2 * BENCH_HEIGHT + 17 * (float)frame};
    bench_require(coir_camera_set_position(game->root, position), "moving the camera");
}

/* ---- Measuring ---- */

static world open_world(const work *job)
{
    world game = {.director = bench_director_open(), .count = job->count ? job->count : MANY};
    game.random = coir_director_random(game.director);
    game.root = coir_director_scene(game.director);
    for (int i = 0; i < TEXTURES; i++) {
        game.images[i] = bench_image(game.director);
    }
    return game;
}

static void play(world *game, const work *job, int from, int to)
{
    for (int frame = from; frame < to; frame++) {
        job->change(game, frame);
        bench_frame(game->director);
    }
}

static coir_stats last_stats;

/* The cost of a frame. */
static double run(void *user)
{
    const work *job = user;
    world game = open_world(job);
    job->build(&game);
    int frames = job->change == move_all && game.count == MILLION ? 8 : 40;
    play(&game, job, 0, WARM_UP);
    double start = bench_now();
    play(&game, job, WARM_UP, WARM_UP + frames);
    double cost = (bench_now() - start) / frames;

    last_stats = coir_director_stats(game.director);
    int in_view = job->change == pan ? game.count / 100 : game.count;
    double margin = job->change == pan ? 4 : 1.1; /* a scrolling world keeps quads round the view */
    bench_require(last_stats.quads >= in_view * 0.97 && last_stats.quads <= in_view * margin, "drawing what is in view");
    bench_require(last_stats.batches == 1 || job->build == build_under_a_label, "drawing in one batch");
    bench_director_close(game.director);
    return cost;
}

static double run_each(void *user)
{
    const work *job = user;
    return run(user) / (job->count ? job->count : MANY);
}

/* What the rows of 1M are compared with. Its own row is in scenes.c. */
static work all_moved = {.build = build_flat, .change = move_all};

static work jobs[] = {
    {"a sprite among 100,000, none changed", 0.02, build_flat, change_nothing, 0},
    {"1% moved", 0.05, build_flat, move_a_few, 0},
    {"1% moved, under a label that changes", 0.05, build_under_a_label, move_a_few_and_count, 0},
    {"all moved, turned and tinted, five deep", 0.35, build_bushes, stir_bushes, 0},
    {"the same, with one child each", 0, build_chains, stir_chains, 0},
    {"1% replaced, and 1% given a new z", 0.35, build_by_z, churn, 0},
    {"all moved, from eight textures", 0.3, build_mixed, move_all, 0},
    {"a frame of 1M, 1% in view, the camera moving", 1, build_wide_world, pan, MILLION},
    {"a sprite, all of 1M moved", 1.5, build_flat, move_all, MILLION},
};

static double run_first(void *user)
{
    coir_stats ours = last_stats;
    double cost = ((const work *)user)->change == pan ? run(&all_moved) : run_each(&all_moved);
    last_stats = ours;
    return cost;
}

static void time_job(work *job)
{
    bench_row row = {job->name, job->count ? "100,000 moved" : "SDL_RenderTexture", .limit = job->limit};
    bench_run_fn *ours = job->change == pan ? run : run_each;
    row.costs = bench_compare(ours, job->count ? run_first : bench_render_texture, job);
    char remark[64];
    snprintf(remark, sizeof remark, "draw calls: %d, uploaded: %.2f MB", last_stats.draw_calls,
             (double)last_stats.uploaded_bytes / 1e6);
    row.remark = remark;
    bench_print(&row);
}

/* The most that is held at once, with the draw list and the director itself. */
static void weigh(const work *job, const char *name)
{
    bench_memory_begin();
    world game = open_world(job);
    job->build(&game);
    play(&game, job, 0, WARM_UP);
    bench_director_close(game.director);
    bench_print(&(bench_row){name, .unit = "bytes", .costs = {.ours = bench_memory_end() / game.count}, .limit = 200});
}

static void save_picture(const work *job, const char *folder)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/sprites-%02d.png", folder, (int)(job - jobs));
    world game = open_world(job);
    job->build(&game);
    play(&game, job, 0, 3);
    bench_require(coir_director_screenshot(game.director, path), "saving a picture");
    printf("%s: %s\n", path, job->name);
    bench_director_close(game.director);
}

int main(int argc, char **argv)
{
    const size_t count = sizeof jobs / sizeof *jobs;
    if (argc == 3 && strcmp(argv[1], "--pictures") == 0) {
        bench_really_draw();
        for (size_t i = 0; i < count; i++) {
            save_picture(&jobs[i], argv[2]);
        }
        return 0;
    }

    for (size_t i = 0; i < count; i++) {
        time_job(&jobs[i]);
    }
    weigh(&all_moved, "memory for a sprite, among 100,000");
    weigh(&jobs[count - 1], "the same, among 1M");
    return bench_status();
}
