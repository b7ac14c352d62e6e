/* Each preset looks like its name, with no image, on every back end. */
#include "support/picture.h"

enum {
    WIDTH = 960,
    HEIGHT = 540,
    SHRINK = 2, /* points for each pixel */
};

/* What was drawn, in points. */
typedef struct look {
    float left, right, bottom, top;
    double red, blue; /* the means of the lit pixels */
    int lit;
} look;

static int set_up(void **state)
{
    *state = picture_fixture((coir_director_desc){.width = WIDTH / SHRINK, .height = HEIGHT / SHRINK});
    return 0;
}

static coir_node add_preset(fixture *game, coir_particle_preset preset, float x, float y)
{
    coir_emitter_desc desc = coir_emitter_preset(preset);
    assert_false(desc.image.id);
    coir_node_set_scale(game->scene, (coir_vec2){1.0F / SHRINK, 1.0F / SHRINK});
    coir_node emitter = coir_emitter_create(game->scene, &desc);
    assert_true(coir_node_set_position(emitter, (coir_vec2){x, y}));
    return emitter;
}

static look look_after(fixture *game, int tenths)
{
    for (int i = 0; i < tenths; i++) {
        coir_director_advance(game->director, 0.1);
    }
    shoot(game->director);
    look seen = {.left = WIDTH, .bottom = HEIGHT};
    for (int y = 0; y < HEIGHT; y += SHRINK) {
        for (int x = 0; x < WIDTH; x += SHRINK) {
            coir_color pixel = pixel_at(x / SHRINK, y / SHRINK);
            if (pixel.r > 24) {
                seen = (look){coir_clamp((float)x, 0, seen.left),
                              coir_clamp((float)x, seen.right, WIDTH),
                              coir_clamp((float)y, 0, seen.bottom),
                              (float)y,
                              seen.red + pixel.r,
                              seen.blue + pixel.b,
                              seen.lit + 1};
            }
        }
    }
    assert_true(seen.lit > 100);
    seen.red /= seen.lit;
    seen.blue /= seen.lit;
    return seen;
}

static void fire_is_warm_and_rises(void **state)
{
    add_preset(*state, COIR_PRESET_FIRE, 480, 100);
    look seen = look_after(*state, 15);
    assert_true(seen.red > 2 * seen.blue);
    assert_near(seen.right - seen.left, 75, 30);
    assert_near(seen.top, 230, 50);
    assert_true(seen.bottom > 60);
}

static void smoke_is_grey_and_spreads_as_it_rises(void **state)
{
    add_preset(*state, COIR_PRESET_SMOKE, 480, 100);
    look seen = look_after(*state, 40);
    assert_near(seen.red, seen.blue, 12);
    assert_near(seen.top, 340, 60);
    assert_true(seen.right - seen.left > 90 && seen.bottom > 70);
}

static void explosion_and_sparks_burst_outwards_and_destroy_themselves(void **state)
{
    for (int sparks = 0; sparks < 2; sparks++) {
        coir_node emitter = add_preset(*state, sparks ? COIR_PRESET_SPARKS : COIR_PRESET_EXPLOSION, 480, 270);
        look seen = look_after(*state, 4);
        assert_true(seen.red > 1.5 * seen.blue);
        assert_near(seen.right - seen.left, 280, 80);
        assert_near(seen.top - seen.bottom, 280, 80);
        run_frames(((fixture *)*state)->director, 30);
        assert_false(coir_node_alive(emitter));
    }
}

static void rain_and_snow_cover_the_view(void **state)
{
    for (int snow = 0; snow < 2; snow++) {
        coir_node emitter = add_preset(*state, snow ? COIR_PRESET_SNOW : COIR_PRESET_RAIN, 480, 540);
        look seen = look_after(*state, snow ? 90 : 12);
        assert_true(seen.blue >= seen.red);
        assert_true(seen.left < 30 && seen.right > WIDTH - 30 && seen.bottom < 30 && seen.top > HEIGHT - 30);
        coir_node_destroy(emitter);
    }
}

static void unknown_preset_is_an_error(void **state)
{
    (void)state;
    assert_int_equal(coir_emitter_preset((coir_particle_preset)(COIR_PRESET_SPARKS + 1)).burst, 0);
    assert_error(COIR_ERROR_ARGUMENT, "not a known particle preset");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(fire_is_warm_and_rises, set_up, game_tear_down),
        cmocka_unit_test_setup_teardown(smoke_is_grey_and_spreads_as_it_rises, set_up, game_tear_down),
        cmocka_unit_test_setup_teardown(explosion_and_sparks_burst_outwards_and_destroy_themselves, set_up, game_tear_down),
        cmocka_unit_test_setup_teardown(rain_and_snow_cover_the_view, set_up, game_tear_down),
        cmocka_unit_test(unknown_preset_is_an_error),
    };
    return picture_run(tests, COUNT(tests));
}
