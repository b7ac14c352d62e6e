/* Particles have the same bits on every platform, and with vector instructions of any width or none. It reads the draw
 * list, since rasterisers differ. */
#include "support/game.h"

#include "director/director.h"

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(1099511628211);
    }
    return hash;
}

static coir_node add_emitter(coir_node parent, coir_emitter_mode mode)
{
    coir_emitter_desc desc = {.rate = 150,
                              .life = {1, 0.5F},
                              .size = {3, 1},
                              .end_size = {4, 2},
                              .color_variance = {50, 50, 50, 0},
                              .end_rotation = {0, 360},
                              .mode = mode,
                              .direction = {0, 180},
                              .speed = {40, 20},
                              .gravity = {0, -10},
                              .radial_acceleration = {-10, 5},
                              .tangential_acceleration = {10, 5},
                              .radius = {20, 15},
                              .orbit = {90, 30}};
    coir_node emitter = coir_emitter_create(parent, &desc);
    assert_true(coir_node_set_position(emitter, (coir_vec2){30, 30}));
    return emitter;
}

static void every_build_draws_the_same_quads(void **state)
{
    *state = fixture_open(coir_director_create(&(coir_director_desc){.width = 64, .height = 64}));
    fixture *game = *state;
    add_emitter(game->scene, COIR_EMITTER_GRAVITY);
    add_emitter(game->scene, COIR_EMITTER_RADIUS);
    coir_node turning = add_emitter(game->scene, COIR_EMITTER_GRAVITY);
    coir_node_set_opacity(turning, 0.7F);
    for (int frame = 0; frame < 90; frame++) {
        coir_node_set_rotation(turning, (float)frame);
        assert_true(coir_director_advance(game->director, 1.0 / 47));
    }
    static coir_color pixels[64 * 64];
    assert_true(coir_director_capture(game->director, pixels, COUNT(pixels)));

    const coir_draw_list *list = &game->director->graphics.list;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < list->quad_count; i++) {
        const coir_quad *quad = &list->quads[i];
        const coir_vec2 place[] = {quad->corner, quad->across, quad->down};
        hash = mix(mix(hash, place, sizeof place), &quad->color, sizeof quad->color);
    }
    assert_in_range(list->quad_count, 300, 450);
    assert_int_equal(hash, UINT64_C(0xe31a2dd33e46509e));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_build_draws_the_same_quads, game_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
