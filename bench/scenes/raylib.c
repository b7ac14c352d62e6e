/* The scenes in raylib, as a careful programmer would write them: plain arrays, with culling and sorting by hand.
 *
 * Everything is drawn with premultiplied alpha, and shapes take their white from the ball's texture. So neither an
 * additive sprite nor a shape ends raylib's batch. Its shapes have no antialiasing, which Coir's have. */
#include "scenes/layout.h"
#include "scenes/scenes.h"
#include "support/support.h"

#include <raylib.h>

#include <math.h>
#include <stdlib.h>

enum {
    MARGIN = BENCH_SPRITE, /* no sprite or unit reaches further from its position */
    PARTICLES = PARTICLES_A_FRAME * BULLET_FRAMES,
};

typedef struct sprite {
    coir_vec2 position;
    coir_color color;
} sprite;

static Texture2D ball, tileset;
static sprite sprites[CHUNKS * CHUNK_SIZE];
static tween tweens[SPRITES];
static walker walkers[CROWD_UNITS];

const char *scene_raylib_name(void)
{
    return "raylib " RAYLIB_VERSION;
}

/* ---- Drawing. raylib's y is down, so each y is negated here. ---- */

static Color to_color(coir_color color)
{
    return (Color){color.r, color.g, color.b, color.a};
}

/* Returns the area in which a sprite's position must be for it to be seen. */
static coir_rect look_at(coir_vec2 center)
{
    BeginMode2D((Camera2D){.offset = {layout_middle.x, layout_middle.y}, .target = {center.x, -center.y}, .zoom = 1});
    return (coir_rect){center.x - layout_middle.x - MARGIN, center.y - layout_middle.y - MARGIN, BENCH_WIDTH + 2 * MARGIN,
                       BENCH_HEIGHT + 2 * MARGIN};
}

static bool is_inside(coir_vec2 point, coir_rect area)
{
    return point.x >= area.x && point.x <= area.x + area.width && point.y >= area.y && point.y <= area.y + area.height;
}

static coir_vec2 sum(coir_vec2 a, coir_vec2 b)
{
    return (coir_vec2){a.x + b.x, a.y + b.y};
}

static void draw_scaled(coir_vec2 center, float scale, coir_color color)
{
    float size = BENCH_SPRITE * scale;
    DrawTexturePro(ball, (Rectangle){0, 0, BENCH_SPRITE, BENCH_SPRITE},
                   (Rectangle){center.x - size / 2, -center.y - size / 2, size, size}, (Vector2){0}, 0, to_color(color));
}

static void draw_ball(coir_vec2 center, coir_color color)
{
    draw_scaled(center, 1, color);
}

static void draw_unit(coir_vec2 position)
{
    for (int n = 0; n < UNIT_PARTS; n++) {
        draw_scaled(sum(position, layout_parts[n].offset), layout_parts[n].scale, layout_parts[n].color);
    }
}

/* ---- Sprites in one array. All are in view, so none is tested. ---- */

static void build_flat(void)
{
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = (sprite){layout_scatter(i, layout_screen), layout_tint(i)};
    }
}

static void draw_flat(int frame)
{
    look_at(layout_middle);
    for (int i = 0; i < SPRITES; i++) {
        draw_ball(bench_place(i, frame), sprites[i].color);
    }
}

static void build_eased(void)
{
    build_flat();
    for (int i = 0; i < SPRITES; i++) {
        tweens[i] = layout_tween(i);
    }
}

static void draw_eased(int frame)
{
    look_at(layout_middle);
    float time = (float)(frame + 1) / 60;
    for (int i = 0; i < SPRITES; i++) {
        const tween *move = &tweens[i];
        float t = time < move->seconds ? time / move->seconds : 1;
        float eased = t < 0.5F ? 2 * t * t : 1 - 2 * (1 - t) * (1 - t);
        coir_vec2 way = {(move->to.x - move->from.x) * eased, (move->to.y - move->from.y) * eased};
        draw_ball(sum(move->from, way), sprites[i].color);
    }
}

static void draw_snapped(int frame)
{
    look_at(layout_middle);
    for (int i = 0; i < SPRITES; i++) {
        coir_vec2 place = layout_unsnapped(i, frame);
        draw_ball((coir_vec2){floorf(place.x + 0.5F), floorf(place.y + 0.5F)}, sprites[i].color);
    }
}

/* A premultiplied colour with no alpha is added. BeginBlendMode for each sprite would cost a draw call. */
static void build_additive(void)
{
    build_flat();
    for (int i = 1; i < SPRITES; i += 2) {
        sprites[i].color.a = 0;
    }
}

/* ---- Groups and chunks ---- */

static void build_groups(void)
{
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = (sprite){layout_in_group(i, 0), layout_tint(i)};
    }
}

static void draw_groups(int frame)
{
    for (int nth = 0; nth < SPRITES / 100; nth++) {
        int i = layout_mover(nth, frame);
        sprites[i].position = layout_in_group(i, frame + 1);
    }
    look_at(layout_middle);
    for (int group = 0; group < GROUPS; group++) {
        coir_vec2 origin = layout_group(group);
        for (int i = group * GROUP_SIZE; i < (group + 1) * GROUP_SIZE; i++) {
            draw_ball(sum(origin, sprites[i].position), sprites[i].color);
        }
    }
}

static void build_chunks(void)
{
    for (int i = 0; i < CHUNKS * CHUNK_SIZE; i++) {
        sprites[i] = (sprite){sum(layout_chunk(i / CHUNK_SIZE), layout_in_chunk(i)), layout_tint(i)};
    }
}

static void draw_visible(int from, int to, coir_rect view)
{
    for (int i = from; i < to; i++) {
        if (is_inside(sprites[i].position, view)) {
            draw_ball(sprites[i].position, sprites[i].color);
        }
    }
}

/* The chunks are a grid, so only those under the view are visited. */
static void draw_chunks(int frame)
{
    coir_rect view = look_at(layout_pan(frame));
    for (int row = (int)view.y / CHUNK_HEIGHT; row <= (int)(view.y + view.height) / CHUNK_HEIGHT; row++) {
        int first = row * CHUNKS_ACROSS + (int)view.x / CHUNK_WIDTH;
        int last = row * CHUNKS_ACROSS + (int)(view.x + view.width) / CHUNK_WIDTH;
        draw_visible(first * CHUNK_SIZE, (last + 1) * CHUNK_SIZE, view);
    }
}

/* ---- Units ---- */

static coir_vec2 sorted_units[CROWD_UNITS];

static void add_walkers(int count, coir_rect area)
{
    for (int i = 0; i < count; i++) {
        walkers[i] = layout_walker(i, area);
    }
}

/* Fills `sorted_units` with those in view, from the top down, and returns how many. It is a counting sort by whole y. */
static int sort_units(int count, int frame, coir_rect view)
{
    enum {
        ROWS = BENCH_HEIGHT + 2 * MARGIN + 1
    };
    static coir_vec2 visible[CROWD_UNITS];
    int starts[ROWS + 1] = {0}, top = (int)(view.y + view.height), found = 0;
    for (int i = 0; i < count; i++) {
        coir_vec2 position = layout_walk(walkers[i], frame);
        if (is_inside(position, view)) {
            visible[found++] = position;
            starts[top - (int)position.y + 1]++;
        }
    }
    for (int row = 0; row < ROWS; row++) {
        starts[row + 1] += starts[row];
    }
    for (int i = 0; i < found; i++) {
        sorted_units[starts[top - (int)visible[i].y]++] = visible[i];
    }
    return found;
}

static void build_crowd(void)
{
    add_walkers(CROWD_UNITS, layout_inner_area);
}

static void draw_crowd(int frame)
{
    int count = sort_units(CROWD_UNITS, frame, look_at(layout_middle));
    for (int i = 0; i < count; i++) {
        draw_unit(sorted_units[i]);
    }
}

static uint8_t tiles[MAP_SIDE * MAP_SIDE];

static void build_tile_map(void)
{
    for (int cell = 0; cell < MAP_SIDE * MAP_SIDE; cell++) {
        tiles[cell] = (uint8_t)layout_tile(cell);
    }
    add_walkers(FEW_UNITS, layout_wide_area);
}

static void draw_tile_map(int frame)
{
    coir_vec2 center = layout_walk(walkers[0], frame);
    coir_rect view = look_at(center);
    int left = (int)(center.x - layout_middle.x) / TILE, right = (int)(center.x + layout_middle.x) / TILE;
    int bottom = (int)(center.y - layout_middle.y) / TILE, top = (int)(center.y + layout_middle.y) / TILE;
    int columns = tileset.width / TILE;
    for (int y = top; y >= bottom; y--) {
        for (int x = left; x <= right; x++) {
            int tile = tiles[(MAP_SIDE - 1 - y) * MAP_SIDE + x], column = tile % columns, row = tile / columns;
            DrawTextureRec(tileset, (Rectangle){(float)(column * TILE), (float)(row * TILE), TILE, TILE},
                           (Vector2){(float)(x * TILE), (float)(-(y + 1) * TILE)}, WHITE);
        }
    }
    for (int i = 0; i < FEW_UNITS; i++) {
        coir_vec2 position = layout_walk(walkers[i], frame);
        if (is_inside(position, view)) {
            draw_unit(position);
        }
    }
}

/* The props are sorted once, from the top down. This is the first of them that is lower than each whole y. */
static int first_below[PROPS_HEIGHT + 1];

static int compare_heights(const void *a, const void *b)
{
    return (int)((const sprite *)b)->position.y - (int)((const sprite *)a)->position.y;
}

static void build_props(void)
{
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = (sprite){layout_scatter(i, layout_props_area), layout_tint(i)};
    }
    qsort(sprites, SPRITES, sizeof *sprites, compare_heights);
    for (int y = PROPS_HEIGHT, i = 0; y >= 0; y--) {
        while (i < SPRITES && (int)sprites[i].position.y >= y) {
            i++;
        }
        first_below[y] = i;
    }
    add_walkers(FEW_UNITS, layout_wide_area);
}

/* Merges the units with the band of props that crosses the view. */
static void draw_props(int frame)
{
    coir_rect view = look_at(layout_props_camera);
    int count = sort_units(FEW_UNITS, frame, view), next = first_below[(int)(view.y + view.height) + 1];
    for (int i = 0; i < count; i++) {
        int end = first_below[(int)sorted_units[i].y];
        draw_visible(next, end, view);
        draw_unit(sorted_units[i]);
        next = end;
    }
    draw_visible(next, first_below[(int)view.y], view);
}

/* ---- Sprites mixed with shapes and particles ---- */

static void build_rings(void)
{
    build_flat();
    add_walkers(RINGS, layout_inner_area);
}

/* With 0 segments, raylib chooses how many it needs. */
static void draw_rings(int frame)
{
    look_at(layout_middle);
    for (int i = 0; i < RINGS; i++) {
        coir_vec2 position = layout_walk(walkers[i], frame);
        draw_ball(position, sprites[i].color);
        DrawRing((Vector2){position.x, -position.y}, RING_RADIUS - 0.5F * RING_WIDTH, RING_RADIUS + 0.5F * RING_WIDTH, 0,
                 360, 0, to_color(layout_fire));
    }
}

/* A border, a track and a fill, in the colours of Coir's default theme. */
static void draw_bars(int frame)
{
    look_at(layout_middle);
    for (int i = 0; i < BARS; i++) {
        coir_vec2 position = layout_bar_owner(i, frame);
        float x = position.x - 0.5F * BAR_WIDTH, y = -position.y - BAR_RISE - 0.5F * BAR_HEIGHT;
        draw_ball(position, sprites[i].color);
        DrawRectangleRounded((Rectangle){x, y, BAR_WIDTH, BAR_HEIGHT}, 1, 0, (Color){78, 88, 130, 255});
        DrawRectangleRounded((Rectangle){x + 1, y + 1, BAR_WIDTH - 2, BAR_HEIGHT - 2}, 1, 0, (Color){17, 19, 33, 255});
        DrawRectangleRounded((Rectangle){x, y, BAR_WIDTH * layout_bar_value(i), BAR_HEIGHT}, 1, 0,
                             (Color){77, 171, 247, 255});
    }
}

static void draw_polygons(coir_vec2 camera, coir_vec2 mover)
{
    look_at(camera);
    for (int i = 0; i < POLYGONS; i++) {
        if (i == POLYGONS / 2) {
            draw_ball(mover, layout_white);
        }
        coir_vec2 position = sprites[i].position;
        DrawPoly((Vector2){position.x, -position.y}, POLYGON_SIDES, POLYGON_RADIUS, 0, to_color(sprites[i].color));
    }
}

static void build_polygons(void)
{
    for (int i = 0; i < POLYGONS; i++) {
        sprites[i] = (sprite){layout_polygon(i), layout_tint(i)};
    }
}

static void draw_still_polygons(int frame)
{
    draw_polygons(layout_middle, layout_sway(frame));
}

static void draw_panned_polygons(int frame)
{
    draw_polygons(layout_sway(frame), layout_middle);
}

/* The number of the oldest that is alive, when `each_frame` are made in every frame. */
static int oldest(int frame, int each_frame)
{
    return frame < BULLET_FRAMES ? 0 : (frame + 1 - BULLET_FRAMES) * each_frame;
}

/* The particles are like Coir's, but have other random numbers. */
static void draw_particles(int frame)
{
    for (int number = frame * PARTICLES_A_FRAME; number < (frame + 1) * PARTICLES_A_FRAME; number++) {
        float angle = layout_between(number, 12, 0, 2 * PI);
        float step = layout_between(number, 13, 0.5F, 1.5F) * PARTICLE_SPEED / 60;
        walkers[number % PARTICLES] = (walker){layout_middle, {step * cosf(angle), step * sinf(angle)}};
    }
    for (int number = oldest(frame, PARTICLES_A_FRAME); number < (frame + 1) * PARTICLES_A_FRAME; number++) {
        int age = frame - number / PARTICLES_A_FRAME, left = BULLET_FRAMES - age;
        coir_color faded = {(uint8_t)(layout_fire.r * left / BULLET_FRAMES),
                            (uint8_t)(layout_fire.g * left / BULLET_FRAMES),
                            (uint8_t)(layout_fire.b * left / BULLET_FRAMES), (uint8_t)(255 * left / BULLET_FRAMES)};
        draw_ball(layout_walk(walkers[number % PARTICLES], age), faded);
    }
}

static void draw_bullets(int frame)
{
    look_at(layout_middle);
    for (int i = 0; i < SPRITES; i++) {
        draw_ball(sprites[i].position, sprites[i].color);
    }
    draw_particles(frame);
    for (int number = oldest(frame, BULLETS_A_FRAME); number < (frame + 1) * BULLETS_A_FRAME; number++) {
        draw_ball(layout_walk(layout_bullet(number), frame - number / BULLETS_A_FRAME), layout_white);
    }
}

/* ---- Playing ---- */

typedef struct script {
    void (*build)(void);
    void (*draw)(int frame); /* begins with look_at */
} script;

static const script scripts[SCENE_COUNT] = {
    [SCENE_FLAT] = {build_flat, draw_flat},
    [SCENE_EASED] = {build_eased, draw_eased},
    [SCENE_SNAPPED] = {build_flat, draw_snapped},
    [SCENE_ADDITIVE] = {build_additive, draw_flat},
    [SCENE_GROUPS] = {build_groups, draw_groups},
    [SCENE_CHUNKS] = {build_chunks, draw_chunks},
    [SCENE_CROWD] = {build_crowd, draw_crowd},
    [SCENE_RINGS] = {build_rings, draw_rings},
    [SCENE_BARS] = {build_flat, draw_bars},
    [SCENE_TILE_MAP] = {build_tile_map, draw_tile_map},
    [SCENE_BULLETS] = {build_flat, draw_bullets},
    [SCENE_PROPS] = {build_props, draw_props},
    [SCENE_POLYGONS] = {build_polygons, draw_still_polygons},
    [SCENE_POLYGONS_PANNED] = {build_polygons, draw_panned_polygons},
};

static void open_raylib(void)
{
    bench_choose_video();
    SetTraceLogLevel(LOG_ERROR);
    InitWindow(BENCH_WIDTH, BENCH_HEIGHT, "");
    bench_require(IsWindowReady(), "opening raylib's window");
    /* A new window restarts raylib's clock, but keeps the time of the last window's last frame. The first frame would seem
     * to take a negative time, and EndDrawing would sleep to make up for it. This call takes the time afresh. */
    BeginDrawing();

    coir_color pixels[BENCH_SPRITE * BENCH_SPRITE];
    for (int i = 0; i < BENCH_SPRITE * BENCH_SPRITE; i++) {
        pixels[i] = layout_ball_pixel(i);
    }
    ball = LoadTextureFromImage((Image){pixels, BENCH_SPRITE, BENCH_SPRITE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    tileset = LoadTexture(EXAMPLE_ASSETS "/island.png");
    bench_require(IsTextureValid(ball) && IsTextureValid(tileset), "loading raylib's textures");
    SetTextureFilter(ball, TEXTURE_FILTER_BILINEAR);
    SetShapesTexture(ball, (Rectangle){0.5F * BENCH_SPRITE - 1, 0.5F * BENCH_SPRITE - 1, 2, 2});
}

static void play_frame(const script *scene, int frame, const char *picture)
{
    BeginDrawing();
    ClearBackground(BLACK);
    BeginBlendMode(BLEND_ALPHA_PREMULTIPLY);
    scene->draw(frame);
    EndMode2D();
    EndBlendMode();
    if (picture) {
        Image image = LoadImageFromScreen();
        bench_require(ExportImage(image, picture), "saving raylib's picture");
        UnloadImage(image);
    }
    EndDrawing();
}

double scene_play_raylib(const scene_run *run)
{
    const script *scene = &scripts[run->scene];
    open_raylib();
    scene->build();
    for (int frame = 0; frame < run->warm_up; frame++) {
        play_frame(scene, frame, NULL);
    }

    int last = run->warm_up + run->frames - 1;
    double start = bench_drawing_now();
    for (int frame = run->warm_up; frame <= last; frame++) {
        play_frame(scene, frame, frame == last ? run->picture : NULL);
    }
    double cost = (bench_drawing_now() - start) / run->frames;

    UnloadTexture(ball);
    UnloadTexture(tileset);
    CloseWindow();
    return cost;
}
