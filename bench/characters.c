/* What 1,000 characters cost in a frame, and what changing a tile costs on a small map and a large one. */
#include "support/support.h"

#include <coir/coir.h>

#include <stdio.h>

enum {
    CHARACTERS = 1000,
    FRAMES = 120,
    EDITS = 300,
    TILE = 16,
    SMALL = 64,
    LARGE = 1024,
};

enum {
    BLOCK = 1,
    RAMP_UP,
    RAMP_DOWN,
    PLANK,
};

static const char tileset[] =
    "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='platformer.png'/>"
    "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>"
    "<tile id='1'><objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup></tile>"
    "<tile id='2'><objectgroup><object><polygon points='0,0 16,16 0,16'/></object></objectgroup></tile>"
    "<tile id='3' type='one_way'><objectgroup><object width='16' height='4'/></objectgroup></tile></tileset>";

/* The map is this pattern over and over, so every region of it has edges. */
static int tile_at(int column, int row)
{
    static const char *const pattern[] = {
        "................................", "................................",  "................................",
        ".........====..............===..", "..................../#\\.........", "..../##\\......#..../###\\........",
        "################################", "################################",
    };
    switch (pattern[row % 8][column % 32]) {
    case '#':
        return BLOCK;
    case '/':
        return RAMP_UP;
    case '\\':
        return RAMP_DOWN;
    case '=':
        return PLANK;
    default:
        return 0;
    }
}

typedef struct level {
    coir_director *director;
    coir_node world, ground;
} level;

static level open_level(int side)
{
    static char text[2 * LARGE * LARGE + 2048];
    size_t size = (size_t)snprintf(text, sizeof text,
                                   "<map width='%d' height='%d' tilewidth='16' tileheight='16'>%s<layer name='ground'>"
                                   "<data encoding='csv'>",
                                   side, side, tileset);
    for (int i = 0; i < side * side; i++) {
        text[size++] = (char)('0' + tile_at(i % side, i / side));
        text[size++] = i + 1 < side * side ? ',' : '\n';
    }
    size += (size_t)snprintf(text + size, sizeof text - size, "</data></layer></map>");

    level made = {.director = coir_director_create(&(coir_director_desc){0})};
    coir_director_add_search_path(made.director, EXAMPLE_ASSETS, 1);
    coir_director_add_file(made.director, "level", &(coir_file){.bytes = (const uint8_t *)text, .size = size});
    coir_node scene = coir_scene_create(made.director);
    made.world = coir_physics_create(scene, &(coir_physics_desc){.gravity = {0, -980}});
    made.ground = coir_node_find(coir_tilemap_create(made.world, coir_map_load(made.director, "level")), "ground");
    bench_require(coir_body_add_tiles(made.ground, NULL) && coir_director_push(made.director, scene, NULL),
                  "making the level");
    for (int i = 0; i < 3; i++) {
        coir_director_advance(made.director, 1.0 / 60);
    }
    return made;
}

/* ---- Characters ---- */

static struct walker {
    coir_node node;
    coir_vec2 velocity;
    float run;
} walkers[CHARACTERS];

static int steps;
static double walked;

/* Each turns round at a wall, and jumps now and then. */
static void move_all(void *user, float dt)
{
    (void)user;
    steps++;
    for (int i = 0; i < CHARACTERS; i++) {
        struct walker *walker = &walkers[i];
        bool jumps = (steps + i) % 90 == 0 && coir_character_on_floor(walker->node);
        walker->velocity =
            coir_character_move(walker->node, (coir_vec2){walker->run, jumps ? 300 : walker->velocity.y - 980 * dt});
        walker->run = coir_character_on_wall(walker->node) ? -walker->run : walker->run;
        walked += (walker->velocity.x != 0) / (double)CHARACTERS;
    }
}

/* They are three tiles apart on average, and bump into each other. Returns milliseconds for a frame. */
static double run_characters(void *kind)
{
    level made = open_level(192);
    coir_collider shape = {*(coir_collider_kind *)kind, .size = {12, 24}};
    for (int i = 0; i < CHARACTERS; i++) {
        int column = 20 + i % 50 * 3, row = 4 + 8 * (2 + i / 50);
        coir_node node = coir_node_create(made.world);
        coir_node_set_position(node, (coir_vec2){(float)(column * TILE), (float)(row * TILE + 16)});
        bench_require(coir_character_add(node, &(coir_character_desc){.shape = &shape}), "adding a character");
        walkers[i] = (struct walker){.node = node, .run = (float)(i % 3 ? 60 + i % 61 : -90)};
    }
    coir_physics_each_step(made.world, move_all, NULL);

    double start = 0;
    for (int frame = -30; frame < FRAMES; frame++) {
        start = frame == 0 ? bench_now() : start;
        walked = frame == 0 ? 0 : walked;
        coir_director_advance(made.director, 1.0 / 60);
    }
    double cost = (bench_now() - start) / FRAMES / 1e6;
    bench_require(walked > 0.9 * FRAMES, "walking");
    coir_director_destroy(made.director);
    return cost;
}

static double run_nothing(void *user)
{
    (void)user;
    return 1000.0 / 60;
}

/* ---- Changing tiles ---- */

/* Returns microseconds for a change, with the rebuilding that a ray then forces, or with a whole step. */
static double change_tiles(level made, int side, bool stepping)
{
    coir_director_advance(made.director, 1.0 / 60);
    double start = bench_now();
    for (int i = 0; i < EDITS; i++) {
        coir_cell cell = {side / 2 - 16 + i / 2 % 3, side / 2 + 6};
        coir_vec2 above = {(float)(cell.x * TILE + 8), (float)((side - cell.y) * TILE + 4)};
        coir_tilemap_set_tile(made.ground, cell, (coir_tile){.id = i % 2 ? BLOCK : 0});
        if (stepping) {
            coir_director_advance(made.director, 1.0 / 60);
        }
        coir_hit hit;
        int hits = coir_physics_cast_ray(made.world, above, (coir_vec2){above.x, above.y - 8}, NULL, &hit, 1);
        bench_require(hits == i % 2, "following the change");
    }
    return (bench_now() - start) / EDITS / 1e3;
}

static level small, large;

static double change_large(void *stepping)
{
    return change_tiles(large, LARGE, stepping);
}

static double change_small(void *stepping)
{
    return change_tiles(small, SMALL, stepping);
}

int main(void)
{
    static coir_collider_kind box = COIR_COLLIDER_BOX, capsule = COIR_COLLIDER_CAPSULE;
    bench_print(&(bench_row){"a frame of 1,000 characters on a map", "a 60 Hz frame", "ms",
                             .costs = bench_compare(run_characters, run_nothing, &box), .limit = 0.25});
    bench_print(&(bench_row){"the same, as capsules", "a 60 Hz frame", "ms",
                             .costs = bench_compare(run_characters, run_nothing, &capsule), .limit = 0.25});

    small = open_level(SMALL);
    large = open_level(LARGE);
    bench_print(&(bench_row){"changing a tile of 1024 x 1024", "64 x 64", "us",
                             .costs = bench_compare(change_large, change_small, NULL), .limit = 1.5});
    bench_print(&(bench_row){"the same, with a step after each", "64 x 64", "us",
                             .costs = bench_compare(change_large, change_small, &large), .limit = 1.5});
    coir_director_destroy(small.director);
    coir_director_destroy(large.director);
    return bench_status();
}
