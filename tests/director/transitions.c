/* What wipes, the iris, the flip and a game's own transitions draw, on every back end. */
#include "support/picture.h"

enum {
    RED = 0xFF0000,
    YELLOW = 0xFFFF00,
    GREEN = 0x00FF00,
    CYAN = 0x00FFFF,
    BLUE = 0x0000FF,
};

/* One colour, with another in its top left quarter. */
static coir_node fill(coir_node scene, uint32_t color, uint32_t corner)
{
    coir_node_set_color(add_box(scene, 32, 32, 64, 64), rgb(color));
    coir_node_set_color(add_box(scene, 16, 48, 32, 32), rgb(corner));
    return scene;
}

/* From a red and yellow scene to a green and cyan one, in a second. */
static void begin(const fixture *game, coir_transition_desc desc)
{
    fill(coir_director_scene(game->director), RED, YELLOW);
    desc.seconds = 1;
    desc.color = rgb(BLUE);
    assert_true(coir_director_push(game->director, fill(coir_scene_create(game->director), GREEN, CYAN), &desc));
    coir_director_advance(game->director, 0);
}

static void look_after(const fixture *game, double seconds)
{
    coir_director_advance(game->director, seconds);
    shoot(game->director);
}

static void assert_whole(uint32_t color, uint32_t corner)
{
    assert_pixel(0, 63, corner);
    assert_pixel(30, 33, corner);
    assert_pixel(33, 33, color);
    assert_pixel(30, 30, color);
    assert_pixel(0, 0, color);
    assert_pixel(63, 63, color);
}

static void a_wipe_moves_an_edge_and_not_the_scenes(void **state)
{
    /* Half way, at the top left, the top right and the bottom left. */
    static const uint32_t expected[4][3] = {
        {YELLOW, GREEN, RED}, {CYAN, RED, GREEN}, {YELLOW, RED, GREEN}, {CYAN, GREEN, RED}};
    const fixture *game = *state;
    for (int i = 0; i < 4; i++) {
        begin(game, (coir_transition_desc){.kind = (coir_transition_kind)(COIR_TRANSITION_WIPE_LEFT + i)});
        look_after(game, 0);
        assert_whole(RED, YELLOW);
        look_after(game, 0.5);
        assert_pixel(31, 32, expected[i][0]);
        assert_pixel(32, 32, expected[i][1]);
        assert_pixel(31, 31, expected[i][2]);
        look_after(game, 0.5);
        assert_whole(GREEN, CYAN);
    }
}

static void an_iris_closes_on_its_focus_and_opens_from_the_middle(void **state)
{
    const fixture *game = *state;
    coir_node focus = coir_node_create(game->scene);
    coir_node_set_position(focus, (coir_vec2){50, 14});
    begin(game, (coir_transition_desc){.kind = COIR_TRANSITION_IRIS, .focus = focus});
    look_after(game, 0);
    assert_whole(RED, YELLOW);

    /* The radius is 11 pixels. */
    look_after(game, 0.375);
    assert_pixel(50, 22, RED);
    assert_pixel(42, 14, RED);
    assert_pixel(40, 23, BLUE);
    assert_pixel(0, 63, BLUE);
    coir_director_advance(game->director, 0.125);
    const coir_color *closed = shoot(game->director);
    for (int i = 0; i < 64 * 64; i++) {
        assert_true(closed[i].b == 255 && closed[i].g == 0);
    }
    look_after(game, 0.25);
    assert_pixel(28, 36, CYAN);
    assert_pixel(51, 32, GREEN);
    assert_pixel(52, 52, BLUE);
}

static void a_flip_turns_the_screen_over_with_perspective(void **state)
{
    const fixture *game = *state;
    begin(game, (coir_transition_desc){.kind = COIR_TRANSITION_FLIP});
    look_after(game, 0);
    assert_whole(RED, YELLOW);
    look_after(game, 0.35);
    assert_pixel(26, 40, YELLOW);
    assert_pixel(44, 60, RED);
    assert_pixel(22, 60, BLUE);
    assert_pixel(56, 32, BLUE);
    look_after(game, 0.3);
    assert_pixel(19, 60, CYAN);
    assert_pixel(38, 40, GREEN);
    assert_pixel(41, 60, BLUE);
    look_after(game, 0.345);
    assert_whole(GREEN, CYAN);
}

static void push_down(void *user, coir_node old_scene, coir_node new_scene, float progress)
{
    note(user);
    coir_node_set_position(new_scene, (coir_vec2){32, 96 - 64 * progress});
    coir_node_set_opacity(old_scene, 1 - progress);
}

static void a_callback_arranges_two_sprites_once_a_frame(void **state)
{
    const fixture *game = *state;
    begin(game, (coir_transition_desc){.fn = push_down, .user = WORD("frame")});
    shoot(game->director);
    assert_whole(RED, YELLOW);
    look_after(game, 0.75);
    assert_trail("frame frame");
    assert_pixel(0, 48, CYAN);
    assert_pixel(0, 47, GREEN);
    assert_pixel(63, 16, GREEN);
    assert_pixel(63, 15, 0x400000);
    look_after(game, 0.25);
    assert_trail("");
    assert_whole(GREEN, CYAN);

    /* The scene that it covered is as it was. */
    coir_director_pop(game->director, NULL);
    look_after(game, 0);
    assert_whole(RED, YELLOW);
}

static void scenes_keep_their_place_between_the_bars(void **state)
{
    const fixture *game = *state;
    coir_director_set_design(game->director, 64, 32, COIR_FIT_SHOW_ALL);
    begin(game, (coir_transition_desc){.kind = COIR_TRANSITION_CROSS_FADE});
    coir_node_set_color(add_box(coir_director_scene(game->director), 4, 4, 8, 8), rgb(BLUE));
    look_after(game, 0.5);
    assert_pixel(4, 15, 0);
    assert_pixel(4, 16, 0x800080);
    assert_pixel(4, 23, 0x800080);
    assert_pixel(4, 24, 0x808000);
    assert_pixel(4, 48, 0);
}

static void a_shader_reads_both_scenes_or_else_the_kind_is_drawn(void **state)
{
    const fixture *game = *state;
    coir_shader shader = coir_shader_create(game->director, "uniform float progress; uniform sampler2D old_scene;\n"
                                                            "vec4 shade(vec2 uv, vec4 color) {\n"
                                                            "    return uv.x < progress ? coir_sample(uv) :\n"
                                                            "        vec4(texture(old_scene, uv).brg, 1.0); }");
    begin(game, (coir_transition_desc){.kind = COIR_TRANSITION_WIPE_LEFT, .shader = shader});
    look_after(game, 0.25);
    bool shaded = picture_drawer() <= DRAWER_GLES;
    assert_pixel(15, 60, shaded ? CYAN : YELLOW);
    assert_pixel(15, 4, shaded ? GREEN : RED);
    assert_pixel(16, 60, shaded ? CYAN : YELLOW);
    assert_pixel(16, 4, shaded ? GREEN : RED);
    assert_pixel(60, 60, GREEN);
    look_after(game, 0.25);
    assert_pixel(31, 4, shaded ? GREEN : RED);

    coir_shader_destroy(shader);
    look_after(game, 0);
    assert_pixel(4, 4, RED);
    assert_pixel(60, 4, GREEN);
    assert_false(coir_director_pop(game->director, &(coir_transition_desc){.shader = shader}));
    assert_error(COIR_ERROR_HANDLE, "shader");
}

static void a_shader_needs_no_uniforms_and_is_drawn_over_the_old_scene(void **state)
{
    const fixture *game = *state;
    coir_shader shader =
        coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 color) { return coir_sample(uv) * 0.5; }");
    coir_error_clear();
    begin(game, (coir_transition_desc){.kind = COIR_TRANSITION_CROSS_FADE, .shader = shader});
    look_after(game, picture_drawer() <= DRAWER_GLES ? 0.1 : 0.5);
    assert_pixel(60, 4, 0x808000);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void destroy_director(void *user, coir_node old_scene, coir_node new_scene, float progress)
{
    (void)old_scene, (void)new_scene, (void)progress;
    coir_director_destroy(((fixture *)user)->director);
    ((fixture *)user)->director = NULL;
}

static void the_cleanup_is_called_once_however_a_request_ends(void **state)
{
    fixture *game = *state;
    coir_transition_desc desc = {.seconds = 0.1, .user = WORD("cleanup"), .cleanup = note_call};
    assert_false(coir_director_push(game->director, game->scene, &desc));
    assert_true(coir_director_push(game->director, coir_scene_create(game->director), &desc));
    run_frames(game->director, 3);
    assert_trail("");
    run_frames(game->director, 6);
    assert_trail("cleanup");

    coir_node dropped = coir_scene_create(game->director);
    coir_director_push(game->director, dropped, &desc);
    coir_node_destroy(dropped);
    run_frames(game->director, 1);
    assert_trail("cleanup");

    coir_director_push(game->director, coir_scene_create(game->director),
                       &(coir_transition_desc){.fn = destroy_director, .user = game});
    coir_director_pop(game->director, &desc);
    assert_false(coir_director_advance(game->director, 0.01));
    assert_trail("cleanup");
}

static void a_request_with_no_memory_changes_nothing(void **state)
{
    const fixture *game = *state;
    coir_node scene = coir_scene_create(game->director);
    const coir_transition_desc desc = {.fn = push_down, .user = WORD("called"), .cleanup = note_call};
    long granted = 0;
    do {
        assert_trail("");
        allocation_fail_after(granted++);
    } while (!coir_director_push(game->director, scene, &desc));
    allocation_fail_after(-1);
    assert_true(granted > 1);
    coir_director_advance(game->director, 0);
    coir_director_advance(game->director, 0.5);
    assert_trail("called called");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        picture_test(a_wipe_moves_an_edge_and_not_the_scenes),
        picture_test(an_iris_closes_on_its_focus_and_opens_from_the_middle),
        picture_test(a_flip_turns_the_screen_over_with_perspective),
        picture_test(a_callback_arranges_two_sprites_once_a_frame),
        picture_test(scenes_keep_their_place_between_the_bars),
        picture_test(a_shader_reads_both_scenes_or_else_the_kind_is_drawn),
        picture_test(a_shader_needs_no_uniforms_and_is_drawn_over_the_old_scene),
        picture_test(the_cleanup_is_called_once_however_a_request_ends),
        picture_test(a_request_with_no_memory_changes_nothing),
    };
    support_install();
    return picture_run(tests, COUNT(tests));
}
