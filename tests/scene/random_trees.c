/* Random trees, edited at random, must look in every frame as they do when drawn from scratch.
 *
 * This reads the window, and not a capture, since only the window scrolls. Positions are quarters of a pixel and turns
 * are right angles, so that scrolling rounds nothing. */
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = PICTURE_WINDOW_SIDE,
    MAX_NODES = 3000,
    IMAGES = 10,
    FRAMES = 100,
    FRAMES_TO_REST = 22,
    PIXELS = SIDE * SIDE,
};

typedef struct forest {
    fixture *game;
    coir_random random;
    coir_image images[IMAGES];
    coir_node camera, score, spare, nodes[MAX_NODES], parents[MAX_NODES];
    int node_count, parent_count, image_count;
    int spread;   /* of the top parents' children, in pixels */
    int variety;  /* one node in this many is not a sprite */
    int violence; /* one edit in this many changes the tree or the render state */
    int depths;   /* how many values of z there are on each side of zero */
    coir_node shapes[MAX_NODES], drawables[MAX_NODES];
    int shape_count, drawable_count;
    bool planting;
    bool has_effects; /* and masks, and nodes on top */
    coir_node edited[MAX_NODES];
    int edited_count;
    coir_shader shader;
    coir_vec2 pan;
} forest;

static int pick(forest *f, int count)
{
    return coir_random_int(&f->random, 0, count - 1);
}

static coir_vec2 within(forest *f, int pixels)
{
    float x = (float)coir_random_int(&f->random, -4 * pixels, 4 * pixels) / 4;
    return (coir_vec2){x, (float)coir_random_int(&f->random, -4 * pixels, 4 * pixels) / 4};
}

static coir_color any_color(forest *f)
{
    coir_color color = rgb((uint32_t)pick(f, 1 << 24));
    color.a = 120;
    return color;
}

static coir_image any_image(forest *f)
{
    return f->images[pick(f, f->image_count)];
}

/* The first few are chosen most often, so they get large. */
static coir_node any_parent(forest *f)
{
    coir_node parent = f->parents[pick(f, pick(f, 2) && f->parent_count > 4 ? 4 : f->parent_count)];
    return coir_node_alive(parent) ? parent : f->camera;
}

/* Each call gives another number of triangles, and another image. */
static void draw_strip(void *user, coir_node node)
{
    forest *f = user;
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    for (int count = pick(f, 5); count > 0; count--) {
        float x = 2 * (float)count;
        coir_color color = any_color(f);
        const coir_vertex vertices[] = {{.position = {x, 0}, .color = color},
                                        {.position = {x + 3, 0}, .color = color},
                                        {.position = {x, 4}, .color = color},
                                        {.position = {x + 3, 4}, .color = color}};
        assert_true(coir_drawable_submit(node, &(coir_triangles_desc){.vertices = vertices,
                                                                      .vertex_count = 4,
                                                                      .indices = indices,
                                                                      .index_count = 3 + 3 * pick(f, 2),
                                                                      .image = any_image(f)}));
    }
}

static void add_polygon(forest *f, coir_node shape)
{
    assert_true(coir_shape_add_polygon(shape, (coir_vec2[]){{0, 0}, {8, 0}, {8, 8}, {4, 4}, {0, 8}}, 3 + 2 * pick(f, 2),
                                       &(coir_shape_style){.fill = any_color(f)}));
}

static coir_node create_other(forest *f, coir_node parent)
{
    coir_node node = {0};
    switch (pick(f, 9)) {
    case 0:
        node = f->shapes[f->shape_count++ % MAX_NODES] = coir_shape_create(parent);
        add_polygon(f, node);
        return node;
    case 3: {
        coir_color color = any_color(f);
        return coir_gradient_create(parent, (coir_vec2){6, 4}, color, color, 0);
    }
    case 4:
        node = coir_drawable_create(parent, &(coir_drawable_desc){.draw = draw_strip, .user = f, .on_demand = pick(f, 30)});
        return f->drawables[f->drawable_count++ % MAX_NODES] = node;
    case 1:
        node = coir_layer_create(parent, COIR_CLOCK_PARENT);
        coir_layer_set_parallax(node, (coir_vec2){(float)pick(f, 3), 1});
        return node;
    case 2:
        return coir_rect_create(parent, (coir_vec2){6, 4}, any_color(f));
    default:
        return coir_node_create(parent);
    }
}

static void add_node(forest *f, coir_node parent)
{
    bool is_sprite = pick(f, f->variety) != 0;
    coir_node node = is_sprite ? coir_sprite_create(parent, any_image(f)) : create_other(f, parent);
    bool is_top = parent.id == f->camera.id || coir_node_parent(parent).id == f->camera.id;
    assert_true(coir_node_set_position(node, within(f, is_top ? f->spread : 10)));
    if (is_sprite) {
        coir_node_set_size(node, (coir_vec2){4, 4});
    }
    if (f->depths > 1 ? f->planting : pick(f, 4 * f->violence) == 0) {
        coir_node_set_z(node, pick(f, 2 * f->depths + 1) - f->depths);
    }
    f->nodes[f->node_count < MAX_NODES ? f->node_count++ : pick(f, MAX_NODES)] = node;
    if ((!is_sprite || pick(f, 20) == 0) && f->parent_count < MAX_NODES) {
        f->parents[f->parent_count++] = node;
    }
}

static void plant(forest *f, drawer way, uint64_t seed)
{
    *f = (forest){.game = fixture_open(picture_director(way, (coir_director_desc){.width = SIDE, .height = SIDE}))};
    coir_random_seed(&f->random, seed);
    f->spread = (int[]){24, 60, 200}[seed % 3];
    f->variety = (int[]){2, 8, 200, 1000}[pick(f, 4)];
    f->depths = (int[]){1, 100}[seed % 2];
    f->planting = true;
    f->has_effects = seed % 4 < 2;
    f->shader = coir_shader_create(
        f->game->director,
        "vec4 shade(vec2 uv, vec4 color) { return coir_sample(uv).gbra * color * (1.0 - coir_parameters[1] * 0.5); }");
    f->violence = (int[]){3, 40}[pick(f, 2)];
    f->image_count = (int[]){1, 3, IMAGES}[pick(f, 3)];
    for (int i = 0; i < IMAGES; i++) {
        f->images[i] = coir_image_create(f->game->director, 1, 1, (coir_color[]){any_color(f)});
    }

    f->camera = coir_layer_create(f->game->scene, COIR_CLOCK_PARENT);
    assert_true(coir_camera_set(f->camera, &(coir_camera_desc){.snap = seed % 5 == 0}));
    coir_camera_set_position(f->camera, (coir_vec2){0, 0});
    f->score = coir_label_create(f->game->scene, "0", &(coir_text_style){.size = 10});
    coir_node_set_position(f->score, (coir_vec2){20, 50});
    coir_node_set_z(f->score, pick(f, 2) - 1);
    f->spare = coir_node_create(f->game->scene);

    f->parents[f->parent_count++] = f->camera;
    f->parents[f->parent_count++] = coir_node_create(f->camera);
    f->parents[f->parent_count++] = coir_node_create(f->camera);
    f->parents[f->parent_count++] = coir_sprite_create(f->camera, f->images[0]);
    for (int count = 600 + pick(f, 1800); count > 0; count--) {
        add_node(f, any_parent(f));
    }
    f->planting = f->violence < 10;
}

static void edit_gently(forest *f, coir_node node)
{
    coir_vec2 at = coir_node_position(node), step = within(f, pick(f, 4) ? 3 : 40);
    switch (pick(f, 10)) {
    case 0:
        coir_node_set_visible(node, !coir_node_visible(node));
        break;
    case 1:
        coir_node_set_opacity(node, (float)pick(f, 3) / 2);
        break;
    case 2:
        coir_node_set_scale(node, (coir_vec2){(float)(2 * pick(f, 2) - 1), (float)(1 + pick(f, 2))});
        break;
    case 3:
        coir_node_set_color(node, any_color(f));
        break;
    case 4:
        add_node(f, any_parent(f));
        break;
    case 5:
        if (coir_node_child_count(node) < 20) {
            coir_node_destroy(node);
        }
        break;
    default:
        coir_node_set_position(node, (coir_vec2){at.x + step.x, at.y + step.y});
    }
}

static bool is_under(coir_node node, coir_node ancestor)
{
    while (node.id && node.id != ancestor.id) {
        node = coir_node_parent(node);
    }
    return node.id != 0;
}

static void edit_roughly(forest *f, coir_node node)
{
    coir_node parent = any_parent(f);
    switch (pick(f, 9)) {
    case 0:
        coir_node_set_blend(node, (coir_blend)pick(f, 3));
        break;
    case 1:
        coir_node_set_size(node, (coir_vec2){16, 12});
        coir_node_set_clipping(node, pick(f, 2));
        break;
    case 2:
        if (!is_under(parent, node)) {
            assert_true(coir_node_set_parent(node, parent));
        }
        break;
    case 3:
        for (int count = pick(f, 60); count > 0; count--) {
            add_node(f, parent);
        }
        break;
    case 4:
        coir_node_destroy_children(node);
        break;
    case 5:
        coir_node_set_rotation(node, (float)(90 * pick(f, 4)));
        break;
    case 6:
        coir_node_set_position(parent, parent.id == f->camera.id ? (coir_vec2){0, 0} : within(f, 6));
        break;
    default:
        coir_node_set_z(node, pick(f, 5) - 2);
        coir_node_next_sibling(node);
    }
}

static coir_node any_of(forest *f, const coir_node *nodes, int count)
{
    return count > 0 ? nodes[pick(f, count < MAX_NODES ? count : MAX_NODES)] : (coir_node){0};
}

static void edit_triangles(forest *f)
{
    coir_node shape = any_of(f, f->shapes, f->shape_count), drawable = any_of(f, f->drawables, f->drawable_count);
    if (coir_node_alive(shape) && pick(f, 3) == 0) {
        coir_shape_clear(shape);
    } else if (coir_node_alive(shape)) {
        add_polygon(f, shape);
    }
    if (coir_node_alive(drawable)) {
        coir_drawable_redraw(drawable);
    }
}

/* Small changes of z, as in a y-sort. Now and then the node goes to the front and back again, or is destroyed. */
static void edit_order(forest *f)
{
    coir_node node = any_of(f, f->nodes, f->node_count);
    if (!coir_node_alive(node)) {
        return;
    }
    int z = coir_node_z(node);
    if (pick(f, 4 * f->violence) == 0) {
        coir_node_set_z(node, 200);
        coir_node_set_z(node, z);
    }
    coir_node_set_z(node, z + pick(f, 7) - 3);
    if (pick(f, 10) == 0 && coir_node_child_count(node) < 20) {
        coir_node_destroy(node);
    }
}

static void edit_appearance(forest *f)
{
    coir_node node = pick(f, 2) ? any_of(f, f->nodes, f->node_count) : any_parent(f);
    node = pick(f, 2) ? node : any_of(f, f->edited, f->edited_count);
    if (!coir_node_alive(node)) {
        return;
    }
    f->edited[f->edited_count++ % MAX_NODES] = node;
    bool on = pick(f, 3);
    switch (pick(f, 9)) {
    case 0: {
        /* Most are inverted or large, so that the picture does not go blank. */
        coir_node mask =
            pick(f, 2) ? coir_node_first_child(node) : coir_rect_create(node, (coir_vec2){90, 50}, any_color(f));
        coir_mask_desc desc = {(coir_mask_kind)pick(f, 2), 0.25F, coir_node_size(mask).x < 90 || pick(f, 2)};
        assert_true(coir_node_set_mask(node, on ? mask : (coir_node){0}, &desc));
        break;
    }
    case 1:
        if (coir_node_mask(node).id) {
            coir_node_set_position(coir_node_mask(node), within(f, 20));
        }
        break;
    case 2:
        assert_true(coir_node_flash(node, any_color(f), 0.1 * pick(f, 8)));
        break;
    case 3:
        assert_true(coir_node_set_cascade_color(node, on));
        coir_node_set_color(node, pick(f, 2) ? rgb(0xFFFFFF) : rgb(0x80FFC0));
        break;
    case 4:
        assert_true(coir_node_set_on_top(node, on));
        break;
    case 5:
        coir_node_set_shader(node, on ? f->shader : (coir_shader){0});
        assert_true(coir_node_set_parameter(node, 1, (float)pick(f, 3) / 2));
        break;
    case 6: {
        coir_effect effect = {(coir_effect_kind)pick(f, 4), f->shader, 2, 1, 0.25F, any_color(f)};
        assert_true(coir_node_set_effects(pick(f, 8) ? node : f->game->scene, &effect, on));
        break;
    }
    case 7:
        /* A skew of 45 degrees turns the clip, and rounds nothing. */
        if (coir_node_child_count(node) < 20) {
            coir_node_set_size(node, (coir_vec2){16, 12});
            coir_node_set_clipping(node, true);
            coir_node_set_skew(node, (coir_vec2){on ? 45 : 0, 0});
        }
        break;
    default:
        coir_node_set_blend(node, on ? COIR_BLEND_SCREEN : COIR_BLEND_NORMAL);
    }
}

static void edit(forest *f)
{
    for (int count = f->has_effects ? pick(f, 3) : 0; count > 0; count--) {
        edit_appearance(f);
    }
    if (pick(f, 2)) {
        edit_triangles(f);
    }
    for (int count = f->depths > 1 ? pick(f, 20) : 0; count > 0; count--) {
        edit_order(f);
    }
    for (int count = pick(f, 4) ? pick(f, 12) : 0; count > 0; count--) {
        coir_node node = pick(f, 4) ? f->nodes[pick(f, f->node_count)] : f->parents[pick(f, f->parent_count)];
        if (coir_node_alive(node) && node.id != f->camera.id) {
            (pick(f, f->violence) ? edit_gently : edit_roughly)(f, node);
        }
    }
    if (pick(f, 15) == 0) {
        f->pan = within(f, (int[]){0, 1, 3}[pick(f, 3)]);
    }
    coir_vec2 at = coir_camera_position(f->camera);
    coir_camera_set_position(f->camera, (coir_vec2){at.x + f->pan.x, at.y + f->pan.y});
    if (pick(f, 3) == 0) {
        coir_label_set_text(f->score, &"1234567"[pick(f, 7)]);
    }
}

/* So many changes make the engine give up its caches. */
static void overwhelm(const forest *f)
{
    for (int i = 0; i < 1000; i++) {
        coir_node_set_position(f->spare, (coir_vec2){(float)i, 0});
    }
}

static int pixels_that_differ(const coir_color *a, const coir_color *b)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        count += abs(a[i].r - b[i].r) + abs(a[i].g - b[i].g) + abs(a[i].b - b[i].b) > 0;
    }
    return count;
}

/* Returns the bytes that were uploaded. */
static int64_t play(drawer way, uint64_t seed, bool from_scratch, coir_color expected[FRAMES][PIXELS])
{
    static forest f;
    plant(&f, way, seed);
    int64_t uploaded = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        edit(&f);
        if (from_scratch) {
            overwhelm(&f);
        }
        run_frames(f.game->director, 1);
        uploaded += coir_director_stats(f.game->director).uploaded_bytes;
        const coir_color *seen = read_window();
        if (from_scratch) {
            memcpy(expected[frame], seen, sizeof expected[frame]);
        } else if (pixels_that_differ(seen, expected[frame]) > 0) {
            fail_msg("with seed %d, %d pixels of frame %d are wrong", (int)seed, pixels_that_differ(seen, expected[frame]),
                     frame);
        }
    }

    /* Once nothing scrolls, the counts are those of a list that is built from scratch. */
    static coir_stats counted;
    for (int frame = 0; frame < FRAMES_TO_REST; frame++) {
        if (from_scratch) {
            overwhelm(&f);
        }
        run_frames(f.game->director, 1);
    }
    counted = from_scratch ? coir_director_stats(f.game->director) : counted;
    assert_int_equal(coir_director_stats(f.game->director).quads, counted.quads);
    assert_int_equal(coir_director_stats(f.game->director).triangles, counted.triangles);

    void *state = f.game;
    assert_int_equal(game_tear_down(&state), 0);
    return uploaded;
}

/* COIR_SEEDS asks for a longer run. */
static void every_frame_is_as_if_drawn_from_scratch(void **state)
{
    (void)state;
    static coir_color expected[FRAMES][PIXELS];
    const char *asked = getenv("COIR_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 10;
    int64_t from_scratch = 0, retained = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        drawer way = seed % 7 == 2 || seed % 7 == 5 ? DRAWER_SDL_HARDWARE : DRAWER_GL;
        from_scratch += play(way, seed, true, expected);
        assert_true(pixels_that_differ(expected[0], expected[FRAMES - 1]) > 0);
        retained += play(way, seed, false, expected);
    }
    assert_true(retained != from_scratch);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_frame_is_as_if_drawn_from_scratch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
