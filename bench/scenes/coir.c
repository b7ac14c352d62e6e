/* The scenes in Coir, through the public API and with no hints: the game neither culls nor sorts. */
#include "scenes/layout.h"
#include "scenes/scenes.h"
#include "support/support.h"

#include <stdio.h>

typedef struct world {
    coir_director *director;
    coir_node root;
    coir_image ball;
} world;

/* The nodes that a scene changes. */
static coir_node nodes[SPRITES];
static walker walkers[CROWD_UNITS];

static coir_node placed(coir_node node, coir_vec2 position)
{
    bench_require(coir_node_set_position(node, position), "making a node");
    return node;
}

static coir_node add_ball(const world *game, coir_node parent, coir_vec2 position, coir_color color)
{
    coir_node sprite = placed(coir_sprite_create(parent, game->ball), position);
    coir_node_set_color(sprite, color);
    return sprite;
}

static void add_camera(world *game, const coir_camera_desc *desc)
{
    game->root = coir_layer_create(game->root, COIR_CLOCK_PARENT);
    bench_require(coir_camera_set(game->root, desc), "making a camera");
}

/* ---- Sprites in one parent ---- */

static void build_flat(world *game)
{
    for (int i = 0; i < SPRITES; i++) {
        nodes[i] = add_ball(game, game->root, bench_place(i, 0), layout_tint(i));
    }
}

static void move_all(const world *game, int frame)
{
    (void)game;
    for (int i = 0; i < SPRITES; i++) {
        coir_node_set_position(nodes[i], bench_place(i, frame));
    }
}

static void build_eased(world *game)
{
    build_flat(game);
    for (int i = 0; i < SPRITES; i++) {
        tween move = layout_tween(i);
        coir_action action = coir_action_create(nodes[i]);
        bench_require(coir_action_move_to(action, (double)move.seconds, move.to, COIR_EASE_IN_OUT_QUAD), "a move");
    }
}

static void change_nothing(const world *game, int frame)
{
    (void)game, (void)frame;
}

static void build_snapped(world *game)
{
    add_camera(game, &(coir_camera_desc){.snap = true});
    build_flat(game);
}

static void move_all_between_pixels(const world *game, int frame)
{
    (void)game;
    for (int i = 0; i < SPRITES; i++) {
        coir_node_set_position(nodes[i], layout_unsnapped(i, frame));
    }
}

static void build_additive(world *game)
{
    build_flat(game);
    for (int i = 1; i < SPRITES; i += 2) {
        coir_node_set_blend(nodes[i], COIR_BLEND_ADD);
    }
}

/* ---- Groups and chunks ---- */

static void build_groups(world *game)
{
    for (int group = 0; group < GROUPS; group++) {
        coir_node parent = placed(coir_node_create(game->root), layout_group(group));
        for (int i = group * GROUP_SIZE; i < (group + 1) * GROUP_SIZE; i++) {
            nodes[i] = add_ball(game, parent, layout_in_group(i, 0), layout_tint(i));
        }
    }
}

static void move_a_few(const world *game, int frame)
{
    (void)game;
    for (int nth = 0; nth < SPRITES / 100; nth++) {
        int i = layout_mover(nth, frame);
        coir_node_set_position(nodes[i], layout_in_group(i, frame + 1));
    }
}

static void build_chunks(world *game)
{
    add_camera(game, &(coir_camera_desc){0});
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        coir_node parent = placed(coir_node_create(game->root), layout_chunk(chunk));
        for (int i = chunk * CHUNK_SIZE; i < (chunk + 1) * CHUNK_SIZE; i++) {
            add_ball(game, parent, layout_in_chunk(i), layout_tint(i));
        }
    }
}

static void pan(const world *game, int frame)
{
    bench_require(coir_camera_set_position(game->root, layout_pan(frame)), "moving the camera");
}

/* ---- Units ---- */

static void add_units(const world *game, int count, coir_rect area)
{
    for (int i = 0; i < count; i++) {
        walkers[i] = layout_walker(i, area);
        nodes[i] = add_ball(game, game->root, walkers[i].start, layout_parts[UNIT_BODY].color);
        for (int n = 0; n < UNIT_PARTS; n++) {
            if (n != UNIT_BODY) {
                unit_part part = layout_parts[n];
                coir_node child = add_ball(game, nodes[i], part.offset, part.color);
                coir_node_set_scale(child, (coir_vec2){part.scale, part.scale});
                coir_node_set_z(child, n < UNIT_BODY ? -1 : 0);
            }
        }
    }
}

static void walk(int count, int frame)
{
    for (int i = 0; i < count; i++) {
        coir_node_set_position(nodes[i], layout_walk(walkers[i], frame));
    }
}

static void walk_and_sort(int count, int frame)
{
    for (int i = 0; i < count; i++) {
        coir_vec2 position = layout_walk(walkers[i], frame);
        coir_node_set_position(nodes[i], position);
        coir_node_set_z(nodes[i], -(int)position.y);
    }
}

static void build_crowd(world *game)
{
    add_units(game, CROWD_UNITS, layout_inner_area);
}

static void move_crowd(const world *game, int frame)
{
    (void)game;
    walk_and_sort(CROWD_UNITS, frame);
}

static coir_map load_map(coir_director *director)
{
    static char text[3 * MAP_SIDE * MAP_SIDE + 256];
    int size = snprintf(text, sizeof text,
                        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>"
                        "<tileset firstgid='1' source='island.tsx'/><layer><data encoding='csv'>",
                        MAP_SIDE, MAP_SIDE, TILE, TILE);
    for (int cell = 0; cell < MAP_SIDE * MAP_SIDE; cell++) {
        const char *after = cell + 1 < MAP_SIDE * MAP_SIDE ? "," : "</data></layer></map>";
        size += snprintf(text + size, sizeof text - (size_t)size, "%d%s", 1 + layout_tile(cell), after);
    }
    coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
    coir_director_add_file(director, "level", &(coir_file){.bytes = (const uint8_t *)text, .size = (size_t)size});
    return coir_map_load(director, "level");
}

static void build_tile_map(world *game)
{
    game->root = coir_layer_create(game->root, COIR_CLOCK_PARENT);
    bench_require(coir_tilemap_create(game->root, load_map(game->director)).id, "showing the map");
    add_units(game, FEW_UNITS, layout_wide_area);
    bench_require(coir_camera_set(game->root, &(coir_camera_desc){.follow = nodes[0]}), "following a unit");
}

static void move_units(const world *game, int frame)
{
    (void)game;
    walk(FEW_UNITS, frame);
}

static void build_props(world *game)
{
    add_camera(game, &(coir_camera_desc){0});
    coir_camera_set_position(game->root, layout_props_camera);
    for (int i = 0; i < SPRITES; i++) {
        coir_vec2 position = layout_scatter(i, layout_props_area);
        coir_node_set_z(add_ball(game, game->root, position, layout_tint(i)), -(int)position.y);
    }
    add_units(game, FEW_UNITS, layout_wide_area);
}

static void move_units_among_props(const world *game, int frame)
{
    (void)game;
    walk_and_sort(FEW_UNITS, frame);
}

/* ---- Sprites mixed with other kinds of node ---- */

static void build_rings(world *game)
{
    const coir_shape_style style = {.stroke = layout_fire, .width = RING_WIDTH};
    for (int i = 0; i < RINGS; i++) {
        walkers[i] = layout_walker(i, layout_inner_area);
        nodes[i] = add_ball(game, game->root, walkers[i].start, layout_tint(i));
        coir_node ring = coir_shape_create(nodes[i]);
        bench_require(coir_shape_add_circle(ring, (coir_circle){.radius = RING_RADIUS}, &style), "making a ring");
    }
}

static void move_rings(const world *game, int frame)
{
    (void)game;
    walk(RINGS, frame);
}

static void build_bars(world *game)
{
    for (int i = 0; i < BARS; i++) {
        const coir_progress_desc bar = {.size = {BAR_WIDTH, BAR_HEIGHT}, .value = layout_bar_value(i)};
        nodes[i] = add_ball(game, game->root, layout_bar_owner(i, 0), layout_tint(i));
        placed(coir_progress_create(nodes[i], &bar), (coir_vec2){0, BAR_RISE});
    }
}

static void move_one_bar(const world *game, int frame)
{
    (void)game;
    coir_node_set_position(nodes[MOVING_BAR], layout_bar_owner(MOVING_BAR, frame));
}

/* The sprite is drawn after half of them. */
static void build_polygons(world *game)
{
    coir_vec2 corners[POLYGON_SIDES];
    for (int i = 0; i < POLYGON_SIDES; i++) {
        float degrees = 360.0F / POLYGON_SIDES * (float)i;
        corners[i] = (coir_vec2){POLYGON_RADIUS * coir_cos(degrees), POLYGON_RADIUS * coir_sin(degrees)};
    }
    add_camera(game, &(coir_camera_desc){0});
    for (int i = 0; i < POLYGONS; i++) {
        if (i == POLYGONS / 2) {
            nodes[0] = add_ball(game, game->root, layout_middle, layout_white);
        }
        coir_node shape = placed(coir_shape_create(game->root), layout_polygon(i));
        bench_require(coir_shape_add_polygon(shape, corners, POLYGON_SIDES, &(coir_shape_style){.fill = layout_tint(i)}),
                      "making a polygon");
    }
}

static void move_among_polygons(const world *game, int frame)
{
    (void)game;
    coir_node_set_position(nodes[0], layout_sway(frame));
}

static void sway(const world *game, int frame)
{
    bench_require(coir_camera_set_position(game->root, layout_sway(frame)), "moving the camera");
}

static void build_bullets(world *game)
{
    for (int i = 0; i < SPRITES; i++) {
        add_ball(game, game->root, layout_scatter(i, layout_screen), layout_tint(i));
    }
    const coir_emitter_desc sparks = {
        .image = game->ball,
        .rate = 60 * PARTICLES_A_FRAME,
        .life = {BULLET_FRAMES / 60.0F, 0},
        .color = layout_fire,
        .direction = {0, 180},
        .speed = {PARTICLE_SPEED, 0.5F * PARTICLE_SPEED},
    };
    placed(coir_emitter_create(game->root, &sparks), layout_middle);
}

/* The bullets are siblings of the still sprites. Each new one replaces the oldest. */
static void fire_bullets(const world *game, int frame)
{
    int fired = frame * BULLETS_A_FRAME;
    for (int number = fired; number < fired + BULLETS_A_FRAME; number++) {
        if (number >= BULLETS) {
            coir_node_destroy(nodes[number % BULLETS]);
        }
        nodes[number % BULLETS] = add_ball(game, game->root, layout_bullet(number).start, layout_white);
    }
    for (int number = fired - 1; number >= 0 && number >= fired + BULLETS_A_FRAME - BULLETS; number--) {
        int age = frame - number / BULLETS_A_FRAME;
        coir_node_set_position(nodes[number % BULLETS], layout_walk(layout_bullet(number), age));
    }
}

/* ---- Playing ---- */

typedef struct script {
    void (*build)(world *game);
    void (*change)(const world *game, int frame);
    int in_view; /* about how many sprites, tiles or triangles */
} script;

static const script scripts[SCENE_COUNT] = {
    [SCENE_FLAT] = {build_flat, move_all, SPRITES},
    [SCENE_EASED] = {build_eased, change_nothing, SPRITES},
    [SCENE_SNAPPED] = {build_snapped, move_all_between_pixels, SPRITES},
    [SCENE_ADDITIVE] = {build_additive, move_all, SPRITES},
    [SCENE_GROUPS] = {build_groups, move_a_few, SPRITES},
    [SCENE_CHUNKS] = {build_chunks, pan, CHUNKS *CHUNK_SIZE / 100},
    [SCENE_CROWD] = {build_crowd, move_crowd, (CROWD_UNITS * UNIT_PARTS)},
    [SCENE_RINGS] = {build_rings, move_rings, RINGS},
    [SCENE_BARS] = {build_bars, move_one_bar, BARS},
    [SCENE_TILE_MAP] = {build_tile_map, move_units, BENCH_WIDTH *BENCH_HEIGHT / (TILE * TILE)},
    [SCENE_BULLETS] = {build_bullets, fire_bullets, SPRITES},
    [SCENE_PROPS] = {build_props, move_units_among_props, SPRITES / 20},
    [SCENE_POLYGONS] = {build_polygons, move_among_polygons, (POLYGONS * (POLYGON_SIDES - 2))},
    [SCENE_POLYGONS_PANNED] = {build_polygons, sway, (POLYGONS * (POLYGON_SIDES - 2))},
};

static world open_world(void)
{
    coir_color pixels[BENCH_SPRITE * BENCH_SPRITE];
    for (int i = 0; i < BENCH_SPRITE * BENCH_SPRITE; i++) {
        pixels[i] = layout_ball_pixel(i);
    }
    coir_director *director = bench_director_open();
    return (world){director, coir_director_scene(director),
                   coir_image_create(director, BENCH_SPRITE, BENCH_SPRITE, pixels)};
}

scene_result scene_play_coir(const scene_run *run)
{
    const script *scene = &scripts[run->scene];
    world game = open_world();
    scene->build(&game);
    for (int frame = 0; frame < run->warm_up; frame++) {
        scene->change(&game, frame);
        bench_frame(game.director);
    }

    scene_result result = {0};
    double start = bench_drawing_now();
    for (int frame = run->warm_up; frame < run->warm_up + run->frames; frame++) {
        scene->change(&game, frame);
        bench_frame(game.director);
        coir_stats stats = coir_director_stats(game.director);
        result.uploaded_bytes += (double)stats.uploaded_bytes / run->frames;
        result.draw_calls = stats.draw_calls > result.draw_calls ? stats.draw_calls : result.draw_calls;
    }
    result.cost = (bench_drawing_now() - start) / run->frames;

    coir_stats last = coir_director_stats(game.director);
    bench_require(last.quads + last.triangles >= 0.95 * scene->in_view, "drawing what is in view");
    bench_require(!run->picture || coir_director_screenshot(game.director, run->picture), "saving a picture");
    bench_director_close(game.director);
    return result;
}
