/* The hash of nodes is what docs/replay-format.md says, worked out here from the public getters. */
#include "scene/digest.h"
#include "director/director.h"
#include "support/game.h"

static const uint32_t keys[16] = {
    0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89,
    0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c, 0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917,
};

/* The first twelve words are floats. */
static uint64_t hash(const float numbers[12], const uint32_t *last_words, int pairs)
{
    uint32_t words[16] = {0};
    for (int i = 0; i < 2 * pairs; i++) {
        if (i >= 12) {
            words[i] = last_words[i - 12];
        } else if (numbers[i] != 0) {
            memcpy(&words[i], &numbers[i], sizeof *words);
        }
    }
    uint64_t sum = 0;
    for (int i = 0; i < 2 * pairs; i += 2) {
        sum += (uint64_t)(uint32_t)(words[i] + keys[i]) * (uint32_t)(words[i + 1] + keys[i + 1]);
    }
    return (sum ^ sum >> 32) * 0x9e3779b97f4a7c15U;
}

static uint32_t hash_text(const char *text)
{
    uint64_t sum = 0xcbf29ce484222325U;
    for (; *text; text++) {
        sum = (sum ^ (uint8_t)*text) * 0x100000001b3U;
    }
    return (uint32_t)sum;
}

static uint64_t hash_node(coir_node node)
{
    const char *text = coir_label_text(node);
    coir_vec2 position = coir_node_position(node), scale = coir_node_scale(node), skew = coir_node_skew(node);
    coir_vec2 anchor = coir_node_anchor(node), size = text ? (coir_vec2){0} : coir_node_size(node);
    coir_color color = coir_node_color(node);
    uint32_t switches = !coir_node_visible(node) + 2U * coir_sprite_flip_x(node) + 4U * coir_sprite_flip_y(node) +
                        8U * coir_node_clipping(node) + 16U * coir_node_paused(node) + 32U * coir_node_running(node);
    return hash((float[]){position.x, position.y, coir_node_rotation(node), coir_node_opacity(node), scale.x, scale.y,
                          skew.x, skew.y, anchor.x, anchor.y, size.x, size.y},
                (uint32_t[]){color.r + color.g * 0x100U + color.b * 0x10000U + color.a * 0x1000000U,
                             (uint32_t)coir_node_z(node), switches, text ? hash_text(text) : 0},
                8);
}

static coir_vec2 any_vector(uint64_t *dice)
{
    float x = roll(dice, 4) ? roll_between(dice, 0, 500) : -0.0F;
    return (coir_vec2){x, roll_between(dice, 0, 50)};
}

static coir_node any_node(coir_director *director, coir_node parent, uint64_t *dice)
{
    switch (roll(dice, 8)) {
    case 0:
        return coir_label_create(parent, roll(dice, 2) ? "Zoë" : "", NULL);
    case 1:
        return coir_button_create(parent, &(coir_button_desc){.text = "Go"});
    case 2:
        return coir_field_create(parent, &(coir_field_desc){.text = "typed"});
    case 3:
        return coir_slider_create(parent, &(coir_slider_desc){0});
    case 4:
        return coir_toggle_create(parent, &(coir_toggle_desc){.text = "On"});
    case 5:
        return coir_scene_create(director);
    default:
        return coir_sprite_create(parent, coir_image_create(director, 1, 1, &(coir_color){0}));
    }
}

static void change_everything(coir_node node, uint64_t *dice)
{
    coir_node_set_position(node, any_vector(dice));
    coir_node_set_rotation(node, any_vector(dice).x);
    coir_node_set_scale(node, any_vector(dice));
    coir_node_set_skew(node, any_vector(dice));
    coir_node_set_anchor(node, any_vector(dice));
    coir_node_set_size(node, any_vector(dice));
    coir_node_set_opacity(node, roll_between(dice, 0, 1));
    coir_node_set_color(node, (coir_color){(uint8_t)roll(dice, 256), 2, 3, 200});
    coir_node_set_z(node, (int)roll(dice, 9) - 4);
    coir_node_set_visible(node, roll(dice, 2));
    coir_node_set_clipping(node, roll(dice, 2));
    coir_node_set_paused(node, roll(dice, 2));
    coir_sprite_set_flip_x(node, roll(dice, 2));
    coir_sprite_set_flip_y(node, roll(dice, 2));
}

/* The nodes that make up a control's looks are not among those counted here. */
static void hash_is_that_of_the_games_own_nodes_and_cameras(void **state)
{
    fixture *game = *state;
    coir_node nodes[200] = {game->scene, coir_layer_create(game->scene, COIR_CLOCK_PARENT)};
    uint64_t dice = 1;
    for (uint32_t i = 2; i < COUNT(nodes); i++) {
        nodes[i] = any_node(game->director, nodes[roll(&dice, i)], &dice);
        change_everything(nodes[i], &dice);
    }
    coir_camera_set_position(nodes[1], (coir_vec2){3, -4});
    coir_camera_set_zoom(nodes[1], 2);
    coir_node_destroy(nodes[150]);
    run_frames(game->director, 1);

    uint64_t expected = hash((float[12]){3, -4, 2}, NULL, 6);
    for (size_t i = 0; i < COUNT(nodes); i++) {
        expected += coir_node_alive(nodes[i]) ? hash_node(nodes[i]) : 0;
    }
    assert_int_equal(coir_stage_digest(&game->director->stage), expected);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {game_test(hash_is_that_of_the_games_own_nodes_and_cameras)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
