/* Where particles are drawn, and how. */
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

#define WHITE 0xffffff

/* One white square, 4 points wide, that does not fade. */
static coir_emitter_desc square(fixture *game)
{
    coir_color white = rgb(WHITE);
    return (coir_emitter_desc){.image = coir_image_create(game->director, 1, 1, &white),
                               .burst = 1,
                               .life = {2, 0},
                               .size = {4, 0},
                               .end_color = white};
}

static coir_node add(coir_node parent, coir_emitter_desc desc, float x, float y)
{
    coir_node emitter = coir_emitter_create(parent, &desc);
    assert_true(coir_node_set_position(emitter, (coir_vec2){x, y}));
    return emitter;
}

static void shoot_after(fixture *game, double seconds)
{
    assert_true(coir_director_advance(game->director, seconds));
    shoot(game->director);
}

static void gravity_is_exact_and_pulls_down_however_the_emitter_is_turned(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.speed.value = 20;
    desc.gravity.y = -30;
    coir_node emitter = add(game->scene, desc, 10, 50);
    coir_node_set_rotation(emitter, 90);
    coir_node_set_scale(emitter, (coir_vec2){2, 2});
    shoot_after(game, 1);
    assert_pixel(46, 16, WHITE);
    assert_pixel(53, 23, WHITE);
    assert_pixel(45, 20, 0);
    assert_pixel(50, 24, 0);
}

static void in_radius_mode_a_particle_spirals_clockwise(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.mode = COIR_EMITTER_RADIUS;
    desc.radius.value = 30;
    desc.end_radius.value = 10;
    desc.orbit.value = 90;
    add(game->scene, desc, 32, 32);
    shoot_after(game, 1);
    assert_pixel(50, 30, WHITE);
    assert_pixel(53, 33, WHITE);
}

static void size_colour_and_rotation_change_over_the_life(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.aspect = 0.25F;
    desc.end_size.value = 76;
    desc.end_rotation.value = 180;
    desc.color = rgb(0xff0000);
    desc.end_color = rgb(0x0000ff);
    coir_node emitter = add(game->scene, desc, 32, 32);
    shoot_after(game, 1);
    assert_pixel(32, 51, 0x800080);
    assert_pixel(36, 32, 0x800080);
    assert_pixel(32, 53, 0);
    assert_pixel(38, 32, 0);

    coir_node_set_color(emitter, rgb(0x00ffff));
    coir_node_set_opacity(emitter, 0.5F);
    shoot(game->director);
    assert_pixel(32, 32, 0x000040);
}

static void an_empty_desc_gives_a_soft_dot_that_fades(void **state)
{
    fixture *game = *state;
    coir_emitter_burst(add(game->scene, (coir_emitter_desc){0}, 32, 32), 1);
    shoot_after(game, 0);
    assert_pixel_near(32, 32, WHITE, 20);
    assert_pixel_near(36, 32, 0x505050, 25);
    assert_pixel(39, 39, 0);
    shoot_after(game, 0.5);
    assert_pixel_near(32, 32, 0x808080, 12);
    shoot_after(game, 0.5);
    assert_pixel(32, 32, 0);
}

static void particles_move_with_the_node_that_their_space_names(void **state)
{
    fixture *game = *state;
    static const int expected_x[] = {10 + 4, 10 + 4 + 10, 10 + 4 + 10 + 20};
    for (coir_particle_space space = COIR_PARTICLES_FREE; space <= COIR_PARTICLES_ATTACHED; space++) {
        coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT), parent = coir_node_create(layer);
        coir_node emitter = add(parent, square(game), 10, 32);
        coir_emitter_set_space(emitter, space);
        run_frames(game->director, 1);
        coir_camera_set_position(layer, (coir_vec2){32 - 4, 32});
        coir_node_set_position(parent, (coir_vec2){10, 0});
        coir_node_set_position(emitter, (coir_vec2){30, 32});
        shoot_after(game, 0.1);
        assert_pixel(expected_x[space] - 2, 32, WHITE);
        assert_pixel(expected_x[space] + 1, 32, WHITE);
        coir_node_destroy(layer);
    }
}

static void free_particles_outlast_the_turning_and_shrinking_of_their_emitter(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.speed.value = 20;
    coir_node ship = coir_node_create(game->scene), emitter = add(ship, desc, 32, 20);
    run_frames(game->director, 30);
    coir_node_set_rotation(emitter, 90);
    coir_node_set_scale(ship, (coir_vec2){0, 0});
    shoot_after(game, 0.5);
    assert_pixel(32, 40, WHITE);
    coir_node_set_parent(emitter, game->scene);
    shoot_after(game, 0.5);
    assert_pixel(32, 50, WHITE);
}

static void each_particle_keeps_the_axes_of_its_own_birth(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.burst = 0;
    desc.speed.value = 10;
    coir_node emitter = add(game->scene, desc, 32, 32);
    coir_emitter_burst(emitter, 20);
    coir_node_set_rotation(emitter, 90);
    coir_node_set_scale(emitter, (coir_vec2){2, 2});
    coir_emitter_burst(emitter, 20);
    shoot_after(game, 1);
    assert_pixel(33, 43, WHITE);
    assert_pixel(35, 42, 0);
    assert_pixel(55, 35, WHITE);
    assert_pixel(57, 32, 0);
}

/* A large child list that stands still keeps its quads in the list, just after those of what is behind it. */
static void particles_that_are_out_of_sight_leave_a_crowd_in_front_alone(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    coir_node emitter = add(game->scene, desc, 32, 50), crowd = coir_node_create(game->scene);
    coir_node_set_position(emitter, (coir_vec2){-100, 50});
    coir_emitter_burst(emitter, 7);
    coir_node_set_position(emitter, (coir_vec2){32, 50});
    for (int i = 0; i < 64 * 32; i++) {
        int x = i % 64, y = i / 64;
        coir_node_set_position(coir_sprite_create(crowd, desc.image), (coir_vec2){(float)x + 0.5F, (float)y + 0.5F});
    }
    for (int frame = 0; frame < 12; frame++) {
        shoot_after(game, 0.1);
        assert_int_equal(coir_director_stats(game->director).quads, 1 + 64 * 32);
        for (int x = 0; x < 64; x++) {
            assert_pixel(x, 0, WHITE);
        }
    }
}

static void one_long_frame_leaves_an_even_trail(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.burst = 0;
    desc.rate = 5;
    coir_node emitter = add(game->scene, desc, 4, 32);
    shoot_after(game, 0.1);
    coir_node_set_position(emitter, (coir_vec2){54, 32});
    shoot_after(game, 1);
    for (int x = 9; x < 54; x += 10) {
        assert_pixel(x, 32, WHITE);
        assert_pixel(x + 5, 32, 0);
    }

    coir_emitter_stop(emitter);
    coir_node_set_position(emitter, (coir_vec2){54, 10});
    coir_emitter_start(emitter);
    shoot_after(game, 0.1);
    assert_pixel(54, 10, WHITE);
    assert_pixel(54, 32, 0);
}

static void a_turned_and_trimmed_frame_is_drawn_as_a_sprite_is(void **state)
{
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.image = coir_atlas_image(coir_atlas_load(game->director, FILES "/turned.json"), "a");
    coir_image_set_filter(desc.image, COIR_FILTER_NEAREST);
    desc.size.value = 20;
    add(game->scene, desc, 16, 32);
    coir_node sprite = coir_sprite_create(game->scene, desc.image);
    coir_node_set_size(sprite, (coir_vec2){20, 40});
    coir_node_set_position(sprite, (coir_vec2){48, 32});
    shoot_after(game, 0.1);
    for (int x = 0; x <= 32; x += 32) {
        assert_pixel(x + 21, 47, 0x00ff00);
        assert_pixel(x + 21, 37, 0xff0000);
        assert_pixel(x + 21, 27, 0);
        assert_pixel(x + 11, 47, 0);
    }
}

static void the_picture_is_the_same_in_every_run_and_at_any_frame_rate(void **state)
{
    (void)state;
    static coir_color first[64 * 64];
    for (int fps = 3; fps <= 300; fps *= 10) {
        coir_director *director =
            picture_director(picture_drawer(), (coir_director_desc){.width = 64, .height = 64, .seed = (uint64_t)fps});
        coir_node scene = coir_scene_create(director);
        coir_director_push(director, scene, NULL);
        add(scene,
            (coir_emitter_desc){.rate = 40,
                                .life = {0.6F, 0.3F},
                                .direction = {0, 180},
                                .speed = {40, 20},
                                .gravity = {0, -30},
                                .color = rgb(0x805030),
                                .blend = COIR_BLEND_ADD},
            32, 32);
        for (int i = 0; i < fps; i++) {
            coir_director_advance(director, 1.0 / fps);
        }
        const coir_color *pixels = shoot(director);
        if (fps == 3) {
            memcpy(first, pixels, sizeof first);
        }
        int light = 0, difference = 0;
        for (size_t i = 0; i < COUNT(first); i++) {
            light += pixels[i].r;
            difference += abs(pixels[i].r - first[i].r);
        }
        assert_in_range(difference * 50 + 1, 1, light);
        coir_director_destroy(director);
    }
}

static void a_particle_stays_in_front_until_it_dies(void **state)
{
    /* All lie in one place, so the colour there is the front one's. */
    fixture *game = *state;
    coir_emitter_desc desc = square(game);
    desc.burst = 0;
    coir_node emitter = add(game->scene, desc, 32, 32);
    enum {
        PARTICLES = 60
    };
    int lives[PARTICLES];
    for (int i = 0; i < PARTICLES; i++) {
        lives[i] = 1 + i * 37 % PARTICLES;
        desc.life.value = ((float)lives[i] + 0.5F) / 60;
        desc.color = desc.end_color = (coir_color){(uint8_t)(4 * i), 255, 0, 255};
        coir_emitter_set_desc(emitter, &desc);
        coir_emitter_burst(emitter, 1);
    }
    for (int frame = 1, front = PARTICLES - 1; frame <= PARTICLES; frame++) {
        while (lives[front] < frame) {
            front--;
        }
        shoot_after(game, 1.0 / 60);
        assert_int_equal(coir_emitter_count(emitter), PARTICLES + 1 - frame);
        assert_pixel_near(32, 32, (uint32_t)(4 * front) << 16 | 0xFF00, 1);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(gravity_is_exact_and_pulls_down_however_the_emitter_is_turned),
        picture_test(in_radius_mode_a_particle_spirals_clockwise),
        picture_test(size_colour_and_rotation_change_over_the_life),
        picture_test(an_empty_desc_gives_a_soft_dot_that_fades),
        picture_test(particles_move_with_the_node_that_their_space_names),
        picture_test(free_particles_outlast_the_turning_and_shrinking_of_their_emitter),
        picture_test(each_particle_keeps_the_axes_of_its_own_birth),
        picture_test(particles_that_are_out_of_sight_leave_a_crowd_in_front_alone),
        picture_test(one_long_frame_leaves_an_even_trail),
        picture_test(a_turned_and_trimmed_frame_is_drawn_as_a_sprite_is),
        cmocka_unit_test(the_picture_is_the_same_in_every_run_and_at_any_frame_rate),
        picture_test(a_particle_stays_in_front_until_it_dies),
    };
    return picture_run(tests, COUNT(tests));
}
