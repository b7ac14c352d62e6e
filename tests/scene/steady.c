/* Each kind of frame that the benchmarks time allocates nothing, once it has warmed up. */
#include "support/files.h"
#include "support/picture.h"

enum {
    SIDE = 64,
    SPRITES = 5000, /* more than the largest array of children that is kept for reuse */
    IMAGES = 8,
    WARM_UP = 20,
    FRAMES = 60,
};

static struct {
    fixture *game;
    uint64_t dice;
    float reach;
    coir_node layer, sprites[SPRITES];
    coir_image images[IMAGES];
    uint32_t image_count;
} world;

static coir_vec2 somewhere(void)
{
    float x = roll_between(&world.dice, -world.reach, world.reach);
    return (coir_vec2){x, roll_between(&world.dice, -world.reach, world.reach)};
}

static coir_node *any_sprite(void)
{
    return &world.sprites[roll(&world.dice, SPRITES)];
}

static coir_node add_sprite(void)
{
    coir_node sprite = coir_sprite_create(world.layer, world.images[roll(&world.dice, world.image_count)]);
    assert_true(coir_node_set_position(sprite, somewhere()));
    return sprite;
}

static int set_up(void **state)
{
    *state = world.game = fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = SIDE, .height = SIDE}));
    world.dice = 1;
    world.layer = coir_layer_create(world.game->scene, COIR_CLOCK_PARENT);
    for (int i = 0; i < IMAGES; i++) {
        world.images[i] = coir_image_create(world.game->director, 1, 1, &(coir_color){(uint8_t)(i * 30), 99, 0, 255});
    }
    return !coir_camera_set_position(world.layer, (coir_vec2){0, 0});
}
#define steady_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

/* `breadth` is the world's, in views. */
static void populate(float breadth, uint32_t image_count)
{
    world.reach = breadth * SIDE / 2;
    world.image_count = image_count;
    for (int i = 0; i < SPRITES; i++) {
        world.sprites[i] = add_sprite();
    }
}

static void assert_steady(void (*update)(int frame))
{
    long before = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        before = frame == WARM_UP ? allocations_made() : before;
        if (update) {
            update(frame);
        }
        run_frames(world.game->director, 1);
    }
    assert_int_equal(allocations_made() - before, 0);
    assert_true(coir_director_stats(world.game->director).quads > 0);
}

/* ---- Updates ---- */

static void move_all(int frame)
{
    (void)frame;
    for (int i = 0; i < SPRITES; i++) {
        coir_node_set_position(world.sprites[i], somewhere());
    }
}

static void move_some(int frame)
{
    (void)frame;
    for (int i = 0; i < SPRITES / 100; i++) {
        coir_node sprite = *any_sprite();
        coir_node_set_position(sprite, somewhere());
    }
}

static void move_turn_and_tint(int frame)
{
    for (int i = 0; i < SPRITES; i++) {
        coir_node_set_position(world.sprites[i], (coir_vec2){(float)(frame % 3), 1});
        coir_node_set_rotation(world.sprites[i], (float)(frame + i));
        coir_node_set_color(world.sprites[i], rgb((uint32_t)(frame * i)));
    }
}

static void churn(int frame)
{
    (void)frame;
    for (int i = 0; i < SPRITES / 100; i++) {
        coir_node *sprite = any_sprite();
        coir_node_destroy(*sprite);
        *sprite = add_sprite();
        sprite = any_sprite();
        coir_node_set_z(*sprite, (int)roll(&world.dice, 100));
    }
}

/* It warms up with a lap, as the arrays grow to suit the busiest view. */
static void pan(int frame)
{
    float step = (float)(frame % (WARM_UP - 2));
    coir_camera_set_position(world.layer, (coir_vec2){step * 9, step * 5});
}

/* ---- Tests ---- */

static void with_every_sprite_moved(void **state)
{
    (void)state;
    populate(1, 1);
    assert_steady(move_all);
}

static void with_every_sprite_moved_by_an_action(void **state)
{
    (void)state;
    populate(1, 1);
    for (int i = 0; i < SPRITES; i++) {
        coir_action action = coir_action_create(world.sprites[i]);
        coir_action_move_to(action, 0.1 + i % 7 * 0.02, somewhere(), COIR_EASE_IN_OUT_QUAD);
        coir_action_move_to(action, 0.1, somewhere(), COIR_EASE_IN_OUT_QUAD);
        assert_true(coir_action_repeat(action, COIR_FOREVER));
    }
    assert_steady(NULL);
}

static void with_nothing_changed(void **state)
{
    (void)state;
    populate(1, 1);
    assert_steady(NULL);
}

static void with_a_few_moved(void **state)
{
    (void)state;
    populate(1, 1);
    assert_steady(move_some);
}

static void with_a_deep_tree_moved_turned_and_tinted(void **state)
{
    (void)state;
    populate(1, 1);
    for (int i = 6; i < SPRITES; i++) {
        assert_true(coir_node_set_parent(world.sprites[i], world.sprites[i / 6 - 1]));
    }
    assert_steady(move_turn_and_tint);
}

static void with_a_few_replaced_and_a_few_given_a_new_z(void **state)
{
    (void)state;
    populate(1, 1);
    assert_steady(churn);
}

static void with_eight_textures_in_one_batch(void **state)
{
    (void)state;
    populate(1, IMAGES);
    assert_steady(move_all);
    assert_int_equal(coir_director_stats(world.game->director).batches, 1);
}

static void with_the_camera_moving_over_a_wide_world(void **state)
{
    (void)state;
    populate(10, 1);
    assert_steady(pan);
}

static void with_a_map_particles_and_animations_about_a_crowd(void **state)
{
    (void)state;
    coir_director *director = world.game->director;
    add_png(director, "a.png", 16, 8, 0xFF0000);
    add_text(director, "a.tmx",
             "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/><tile id='0'><animation>"
             "<frame tileid='0' duration='50'/><frame tileid='1' duration='50'/></animation></tile></tileset>"
             "<layer width='2' height='1'><data encoding='csv'>1,2</data></layer></map>");
    assert_true(coir_tilemap_create(world.layer, coir_map_load(director, "a.tmx")).id);
    coir_emitter_desc sparks = {.rate = 3000, .life = {0.1F, 0.05F}, .size = {1, 0}, .speed = {99, 0}};
    assert_true(coir_emitter_create(world.layer, &sparks).id);
    populate(1, 2);
    assert_true(coir_emitter_create(world.layer, &sparks).id);

    coir_animation walk = coir_animation_create(
        director, (coir_animation_frame[]){{world.images[0], 0.03, NULL}, {world.images[1], 0.05, "step"}}, 2);
    for (int i = 0; i < SPRITES; i += 50) {
        coir_action action = coir_action_create(world.sprites[i]);
        assert_true(coir_action_animate(action, walk) && coir_action_repeat(action, COIR_FOREVER));
    }
    coir_director_set_stats_visible(director, true);
    assert_steady(move_some);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        steady_test(with_every_sprite_moved),
        steady_test(with_every_sprite_moved_by_an_action),
        steady_test(with_nothing_changed),
        steady_test(with_a_few_moved),
        steady_test(with_a_deep_tree_moved_turned_and_tinted),
        steady_test(with_a_few_replaced_and_a_few_given_a_new_z),
        steady_test(with_eight_textures_in_one_batch),
        steady_test(with_the_camera_moving_over_a_wide_world),
        steady_test(with_a_map_particles_and_animations_about_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
