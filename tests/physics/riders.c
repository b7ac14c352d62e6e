/* Pixel art on a moving platform. */
#include "physics/rig.h"
#include "support/picture.h"

enum {
    SIDE = 64,
    PLATFORM = 0xFF0000,
    HERO = 0x00FF00,
    CRATE = 0x0000FF,
};

static coir_node tinted(coir_node node, uint32_t color)
{
    coir_node_set_color(node, rgb(color));
    return node;
}

/* The bottom left pixel of this colour. */
static coir_vec2 corner_of(uint32_t color)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        coir_color seen = pixel_at(x, y), wanted = rgb(color);
        if (seen.r == wanted.r && seen.g == wanted.g && seen.b == wanted.b) {
            return (coir_vec2){(float)x, (float)y};
        }
    }
    fail();
    return (coir_vec2){0};
}

static void stand(void *hero, float dt)
{
    coir_character_move(*(const coir_node *)hero, (coir_vec2){0, -300 * dt});
}

static void ride(fixture *game, bool followed, float zoom)
{
    coir_node space = add_space(game, -300);
    coir_node platform = tinted(add_solid(space, COIR_BODY_KINEMATIC, 0.1F, 0.2F, 16, 2), PLATFORM);
    coir_node hero = tinted(add_box(space, -3.37F, 3.7F, 2, 5), HERO);
    coir_node crate = tinted(add_solid(space, COIR_BODY_DYNAMIC, 3.6F, 3.6F, 4, 4), CRATE);
    assert_true(coir_character_add(hero, NULL));
    coir_physics_each_step(hero, stand, &hero);
    coir_body_set_friction(crate, 100);
    coir_camera_set(space, &(coir_camera_desc){.follow = followed ? hero : (coir_node){0}, .snap = true});
    coir_camera_set_position(space, (coir_vec2){3, 3});
    coir_camera_set_zoom(space, zoom);
    run_frames(game->director, 10);
    coir_action_move_by(coir_action_create(platform), 0.9, (coir_vec2){5.3F, 3.1F}, COIR_EASE_IN_OUT_SINE);
    run_frames(game->director, 8);

    /* It goes on until after the platform has stopped. */
    coir_vec2 first[3];
    for (int frame = 0; frame < 45; frame++) {
        coir_director_advance(game->director, 1.0 / 47);
        shoot(game->director);
        coir_vec2 base = corner_of(PLATFORM), on_screen = corner_of(HERO);
        const coir_vec2 now[] = {coir_vec2_subtract(on_screen, base), coir_vec2_subtract(corner_of(CRATE), base),
                                 on_screen};
        for (int i = 0; i < (followed ? 3 : 2); i++) {
            first[i] = frame == 0 ? now[i] : first[i];
            assert_vec2(now[i], first[i].x, first[i].y);
        }
    }
    coir_node_destroy(space);
}

static void a_character_and_a_crate_keep_their_pixels_on_a_platform(void **state)
{
    for (int variant = 0; variant < 4; variant++) {
        ride(*state, variant % 2 != 0, variant < 2 ? 1 : 2);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(a_character_and_a_crate_keep_their_pixels_on_a_platform),
    };
    return picture_run(tests, sizeof tests / sizeof *tests);
}
