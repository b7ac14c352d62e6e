/* Retained batches, mixed with all else that a game draws and does. Each game runs twice, once with the batches
 * invalidated in every frame, and the two must draw the same. */
#include "support/files.h"
#include "support/picture.h"
#include "support/scratch.h"

#include <string.h>

enum {
    SIDE = 96,
    BATCHES = 3,
    EACH = 1040,
    SPRITES = BATCHES * EACH,
    IMAGES = 5,
    OTHERS = 10,
    FRAMES = 140,
};

/* Two batches are in the first scene, and one is in the second. */
typedef struct play {
    fixture *game;
    coir_director *director;
    uint64_t dice;
    bool full_redraw;
    coir_node scenes[2], canvas, window, batches[BATCHES], sprites[SPRITES], others[OTHERS];
    float spreads[BATCHES];
    coir_image images[IMAGES]; /* the first two are on one sheet, and the last is the canvas's */
    coir_map map;
    coir_shader shader;
    coir_animation animation;
    int saves;
} play;

typedef struct snapshot {
    uint64_t pixels;
    int quads, triangles;
} snapshot;

#define ATLAS(trim)                                                                                                        \
    "{\"frames\":{\"plain\":{\"frame\":{\"x\":0,\"y\":0,\"w\":4,\"h\":4}},"                                                \
    "\"odd\":{\"frame\":{\"x\":4,\"y\":0,\"w\":3,\"h\":4}," trim "}},\"meta\":{\"image\":\"sheet.png\"}}"

/* In the second, the sprite frame extends far outside its rectangle. */
static const char *const atlases[] = {
    ATLAS("\"rotated\":true"),
    ATLAS("\"trimmed\":true,\"spriteSourceSize\":{\"x\":30,\"y\":0,\"w\":3,\"h\":4},\"sourceSize\":{\"w\":4,\"h\":4}")};

static int pick(play *p, int count)
{
    return (int)roll(&p->dice, (uint32_t)count);
}

static coir_vec2 within(play *p, float spread)
{
    float x = roll_between(&p->dice, -spread, spread);
    return (coir_vec2){x, roll_between(&p->dice, -spread, spread)};
}

static coir_color any_color(play *p)
{
    coir_color color = rgb((uint32_t)pick(p, 1 << 24));
    color.a = 150;
    return color;
}

static coir_image make_image(play *p)
{
    return coir_image_create(p->director, 3, 1, (coir_color[]){any_color(p), {9, 200, 90, 150}, {200, 9, 90, 150}});
}

static coir_node add_sprite(play *p, int batch)
{
    coir_node sprite = coir_sprite_create(p->batches[batch], p->images[pick(p, 8) == 0]);
    assert_true(coir_node_set_position(sprite, within(p, p->spreads[batch])));
    coir_node_set_color(sprite, any_color(p));
    return sprite;
}

static void load_assets(play *p)
{
    save_png("sheet.png", 8, 8, 0xFFFFFF);
    save_text("sheet.json", atlases[0]);
    assert_true(coir_director_add_search_path(p->director, SCRATCH, 1));
    coir_atlas atlas = coir_atlas_load(p->director, "sheet.json");
    p->images[0] = coir_atlas_image(atlas, "plain");
    p->images[1] = coir_atlas_image(atlas, "odd");
    p->images[2] = make_image(p);
    p->images[3] = make_image(p);
    p->animation = coir_animation_create(
        p->director, (coir_animation_frame[]){{p->images[0], 0.03, NULL}, {p->images[1], 0.05, NULL}}, 2);

    add_text(p->director, "a.tmx",
             "<map orientation='orthogonal' width='4' height='2' tilewidth='4' tileheight='4'>"
             "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='sheet.png'/></tileset>"
             "<layer width='4' height='2'><data encoding='csv'>1,0,2,0,0,3,0,4</data></layer></map>");
    p->map = coir_map_load(p->director, "a.tmx");
    p->shader = coir_shader_create(p->director, "vec4 shade(vec2 uv, vec4 color) { return vec4(uv, 0.0, 1.0); }");
    assert_true(p->animation.id && p->map.id && p->shader.id);
}

static void open_play(play *p, drawer way, uint64_t seed, bool full_redraw)
{
    *p = (play){.dice = seed, .full_redraw = full_redraw};
    p->game = fixture_open(picture_director(way, (coir_director_desc){.width = SIDE, .height = SIDE, .watch = true}));
    p->director = p->game->director;
    load_assets(p);

    p->scenes[0] = p->game->scene;
    p->scenes[1] = coir_scene_create(p->director);
    p->window = coir_node_create(p->scenes[0]);
    coir_node_set_size(p->window, (coir_vec2){SIDE - 9, SIDE - 20});
    p->canvas = coir_canvas_create(p->scenes[0], &(coir_canvas_desc){.size = {SIDE, SIDE}, .keep = seed % 3 == 0});
    coir_node_set_anchor(p->canvas, (coir_vec2){0, 0});
    p->images[IMAGES - 1] = coir_sprite_image(p->canvas);

    const coir_node parents[BATCHES] = {p->window, p->canvas, p->scenes[1]};
    for (int batch = 0; batch < BATCHES; batch++) {
        p->spreads[batch] = (seed + (uint64_t)batch) % 3 ? SIDE * 0.55F : SIDE * 1.5F;
        p->batches[batch] = coir_layer_create(parents[batch], COIR_CLOCK_PARENT);
        assert_true(coir_camera_set_position(p->batches[batch], (coir_vec2){0, 0}));
    }
    for (int i = 0; i < SPRITES; i++) {
        p->sprites[i] = add_sprite(p, i % BATCHES);
    }
}

/* ---- What happens ---- */

/* With so many nodes touched, nothing is reused from the last frame. */
static void invalidate(const play *p)
{
    for (int i = 0; p->full_redraw && i < SPRITES / 4; i++) {
        coir_node_set_position(p->sprites[i], coir_node_position(p->sprites[i]));
    }
}

static void advance(const play *p, double dt)
{
    invalidate(p);
    assert_true(coir_director_advance(p->director, dt));
}

static void change_sprite(play *p)
{
    int which = pick(p, SPRITES);
    coir_node sprite = p->sprites[which];
    coir_action action = {0};
    switch (pick(p, 10)) {
    case 0:
        coir_action_move_to(coir_action_create(sprite), 0.1, within(p, SIDE), COIR_EASE_LINEAR);
        break;
    case 1:
        action = coir_action_create(sprite);
        coir_action_move_by(action, 0.05, within(p, SIDE), COIR_EASE_LINEAR);
        coir_action_blink(action, 0.05, 2);
        break;
    case 2:
        coir_action_animate(coir_action_create(sprite), p->animation);
        break;
    case 3:
        coir_node_set_color(sprite, any_color(p));
        coir_sprite_set_flip_y(sprite, pick(p, 2));
        break;
    case 4:
        coir_node_set_size(sprite, (coir_vec2){(float)pick(p, 30), (float)pick(p, 3)});
        coir_node_set_skew(sprite, within(p, 60));
        break;
    case 5:
        coir_node_destroy(sprite);
        p->sprites[which] = add_sprite(p, which % BATCHES);
        break;
    case 6:
        coir_node_set_parent(sprite, p->batches[pick(p, BATCHES)]);
        break;
    case 7:
        coir_node_detach(sprite);
        break;
    default:
        coir_node_set_position(sprite, within(p, SIDE));
    }
}

/* What takes a sprite out of a run. */
static void unbatch(play *p, coir_node sprite)
{
    coir_node_set_position(sprite, within(p, SIDE / 3.0F));
    switch (pick(p, 6)) {
    case 0:
        coir_node_set_shader(sprite, p->shader);
        break;
    case 1:
        coir_node_set_clipping(sprite, true);
        add_box(sprite, 2, 2, 5, 5);
        break;
    case 2:
        coir_node_set_blend(sprite, COIR_BLEND_MULTIPLY);
        break;
    case 3:
        coir_sprite_set_rect(sprite, (coir_rect){1, 0, 2, 1});
        break;
    default:
        coir_sprite_set_image(sprite, p->images[2 + pick(p, IMAGES - 2)]);
        coir_node_set_size(sprite, (coir_vec2){9, 9});
    }
}

static coir_node make_other_node(play *p, coir_node parent)
{
    coir_node node = {0};
    switch (pick(p, 7)) {
    case 0:
        return coir_tilemap_create(parent, p->map);
    case 1:
        return coir_label_create(parent, "Coir", &(coir_text_style){.size = 12});
    case 2:
        node = coir_shape_create(parent);
        coir_shape_add_line(node, (coir_vec2[]){{0, 0}, {9, 20}}, 2, 2, any_color(p));
        return node;
    case 3:
        return coir_slider_create(parent, &(coir_slider_desc){.max = 1});
    case 4:
        node = coir_layer_create(parent, COIR_CLOCK_PARENT);
        coir_layer_set_parallax(node, (coir_vec2){0.5F, 0});
        add_box(node, 0, 0, 6, 6);
        return node;
    default:
        return coir_emitter_create(parent, &(coir_emitter_desc){.image = p->images[0],
                                                                .burst = pick(p, 300),
                                                                .rate = 200,
                                                                .life = {0.1F, 0.09F},
                                                                .size = {2, 1},
                                                                .direction = {0, 180},
                                                                .speed = {300, 200}});
    }
}

/* Behind the batches, in front of them, among a batch's children, or under one of those. */
static void replace_other_node(play *p, coir_node *other)
{
    const coir_node parents[] = {p->scenes[pick(p, 2)], p->canvas, p->batches[pick(p, BATCHES)],
                                 p->sprites[pick(p, SPRITES)]};
    if (coir_node_alive(*other)) {
        coir_node_destroy(*other);
    }
    int place = pick(p, COUNT(parents));
    *other = make_other_node(p, parents[place]);
    assert_true(coir_node_set_position(*other, within(p, SIDE / 2.0F)));
    if (place < 2) {
        coir_node_set_position(*other, (coir_vec2){(float)pick(p, SIDE), SIDE / 2.0F});
        coir_node_set_z(*other, pick(p, 4) ? -1 : 1);
    }
}

static void change_view(play *p, coir_node batch)
{
    switch (pick(p, 8)) {
    case 0:
        coir_camera_set_position(batch, within(p, SIDE / 4.0F));
        break;
    case 1:
        coir_camera_set_zoom(batch, (const float[]){1, 1, 0.3F, 6}[pick(p, 4)]);
        break;
    case 2:
        coir_camera_set(batch, &(coir_camera_desc){.snap = pick(p, 3) == 0});
        break;
    case 3:
        coir_node_set_clipping(p->window, !coir_node_clipping(p->window));
        break;
    case 4:
        coir_node_set_z(p->window, pick(p, 2));
        break;
    case 5:
        coir_node_set_parent(p->batches[1], pick(p, 2) ? p->canvas : p->scenes[0]);
        break;
    case 6:
        coir_node_set_visible(p->canvas, pick(p, 3));
        break;
    default:
        coir_node_set_visible(batch, pick(p, 4));
    }
}

/* Popping would destroy the second scene, so its batch moves to another. */
static void change_scene(play *p)
{
    if (coir_director_in_transition(p->director)) {
        return;
    }
    coir_transition_desc transition = {.kind = (coir_transition_kind)pick(p, COIR_TRANSITION_ZOOM + 1), .seconds = 0.1};
    if (coir_director_scene(p->director).id == p->scenes[0].id) {
        coir_node_set_parent(p->batches[2], p->scenes[1]);
        assert_true(coir_director_push(p->director, p->scenes[1], &transition));
    } else {
        p->scenes[1] = coir_scene_create(p->director);
        coir_node_set_parent(p->batches[2], p->scenes[0]);
        assert_true(coir_director_pop(p->director, pick(p, 2) ? &transition : NULL));
    }
    advance(p, 0);
}

static void change_assets(play *p)
{
    switch (pick(p, 6)) {
    case 0:
        send_bare(p->director, COIR_EVENT_LOW_MEMORY);
        return;
    case 1:
        send_bare(p->director, COIR_EVENT_GRAPHICS_RESET);
        return;
    case 2:
        coir_image_unload(p->images[3]);
        p->images[3] = make_image(p);
        return;
    case 3:
        coir_director_set_stats_visible(p->director, !coir_director_stats_visible(p->director));
        return;
    case 4:
        save_png("sheet.png", 8 << pick(p, 2), 8, 0x808080 | (uint32_t)pick(p, 1 << 24));
        break;
    default:
        save_text("sheet.json", atlases[++p->saves % 2]);
    }

    /* A change to a file counts the second time that it is polled. */
    advance(p, 0.25);
    advance(p, 0.25);
}

static void play_frame(play *p)
{
    for (int count = pick(p, 12); count > 0; count--) {
        change_sprite(p);
    }
    int event = pick(p, 32);
    if (event < 5) {
        replace_other_node(p, &p->others[pick(p, OTHERS)]);
    } else if (event < 8) {
        unbatch(p, p->sprites[pick(p, SPRITES)]);
    } else if (event < 12) {
        change_view(p, p->batches[pick(p, BATCHES)]);
    } else if (event < 14) {
        change_assets(p);
    } else if (event < 15) {
        change_scene(p);
    }
    for (int count = pick(p, 3); count > 0; count--) {
        advance(p, 1.0 / 60);
    }
}

/* ---- Comparing ---- */

static snapshot take_snapshot(const play *p)
{
    invalidate(p);
    const coir_color *pixels = shoot(p->director);
    coir_stats stats = coir_director_stats(p->director);
    snapshot seen = {.quads = stats.quads, .triangles = stats.triangles};
    for (int i = 0; i < SIDE * SIDE; i++) {
        seen.pixels = seen.pixels * 1000003 + (uint64_t)(pixels[i].r << 16 | pixels[i].g << 8 | pixels[i].b);
    }
    return seen;
}

static void run_game(drawer way, uint64_t seed, bool full_redraw, snapshot snapshots[FRAMES])
{
    static play p;
    open_play(&p, way, seed, full_redraw);
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(&p);
        snapshots[frame] = take_snapshot(&p);
    }
    void *state = p.game;
    assert_int_equal(game_tear_down(&state), 0);
}

static void compare_runs(drawer way, uint64_t seed)
{
    snapshot expected[FRAMES], seen[FRAMES];
    run_game(way, seed, true, expected);
    run_game(way, seed, false, seen);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (memcmp(&seen[frame], &expected[frame], sizeof(snapshot)) != 0) {
            fail_msg("with seed %d, frame %d has %d quads, and differs from a full redraw, with %d", (int)seed, frame,
                     seen[frame].quads, expected[frame].quads);
        }
    }
    assert_true(expected[0].pixels != expected[FRAMES - 1].pixels);
}

static void retained_quads_match_a_full_redraw(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        compare_runs(DRAWER_GL, seed);
    }
}

static void retained_quads_match_a_full_redraw_on_sdl(void **state)
{
    (void)state;
    compare_runs(DRAWER_SDL_HARDWARE, 4);
}

/* Its frames draw nothing, or only a canvas that keeps its pixels. */
static void retained_quads_match_a_full_redraw_when_headless(void **state)
{
    (void)state;
    compare_runs(DRAWER_SDL_SOFTWARE, 5);
    compare_runs(DRAWER_SDL_SOFTWARE, 6);
}

int main(void)
{
    support_install();
    empty_scratch();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(retained_quads_match_a_full_redraw),
        cmocka_unit_test(retained_quads_match_a_full_redraw_on_sdl),
        cmocka_unit_test(retained_quads_match_a_full_redraw_when_headless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
