/* What a game sets is in a replay's check, and debug drawing is not. */
#include "rig.h"

#include "support/picture.h"

#define RECORDING "physics-settings.rec"

enum {
    CHANGES = 16,
    FRAMES = 20,
};

static coir_director *director;
static int change; /* 0 for none */

/* None of these moves a node in the first frame, which has no step. */
static void make_change(coir_node space, coir_node crate, coir_joint joint)
{
    assert_true(change == 0    ? true
                : change == 1  ? coir_physics_set_gravity(space, (coir_vec2){0, -1})
                : change == 2  ? coir_body_set_friction(crate, 0)
                : change == 3  ? coir_body_set_bounce(crate, 1)
                : change == 4  ? coir_body_set_damping(crate, 0, 1)
                : change == 5  ? coir_body_set_gravity_scale(crate, 2)
                : change == 6  ? coir_body_set_fixed_rotation(crate, true)
                : change == 7  ? coir_body_set_categories(crate, 1, ~1U)
                : change == 8  ? coir_body_set_velocity(crate, (coir_vec2){1, 0})
                : change == 9  ? coir_body_apply_torque(crate, 1)
                : change == 10 ? coir_body_set_sleeping(crate, true)
                : change == 11 ? coir_body_set_kind(crate, COIR_BODY_KINEMATIC)
                : change == 12 ? coir_body_add_shape(crate, &(coir_collider){.size = {1, 1}})
                : change == 13 ? coir_body_remove(crate)
                : change == 14 ? coir_joint_set_limits(joint, 0, 500)
                : change == 15 ? coir_joint_set_breaking(joint, 1e9F, 1e9F)
                               : coir_joint_destroy(joint));
}

static bool start(coir_director *given, void *user)
{
    (void)user;
    director = given;
    coir_node scene = coir_scene_create(director),
              space = coir_physics_create(scene, &(coir_physics_desc){.gravity = {0, -980}});
    coir_node crate = add_crate(space, 20, 20);
    add_ground(space);
    make_change(space, crate, coir_joint_create(&(coir_joint_desc){COIR_JOINT_SPRING, crate, .other_anchor = {0, 0}}));
    return coir_director_push(director, scene, NULL);
}

static coir_director *open_director(void)
{
    return picture_director(picture_drawer(), (coir_director_desc){.width = 64, .height = 64});
}

static void record(bool debug)
{
    change = 0;
    coir_director *recording = open_director();
    coir_director_set_physics_visible(recording, debug);
    assert_true(coir_record_start(recording, &(coir_record_desc){.path = RECORDING, .id = "physics", .start = start}));
    coir_director_advance(director, 0.001);
    run_frames(director, FRAMES);
    coir_director_destroy(director);
}

/* The frame in which it diverges, or 0. */
static int64_t replay(bool debug)
{
    coir_replay *played = coir_replay_open(RECORDING);
    coir_director *replaying = open_director();
    coir_director_set_physics_visible(replaying, debug);
    assert_true(coir_replay_start(played, replaying, "physics", start, NULL));
    while (coir_replay_step(played)) {
    }
    int64_t frame = coir_replay_status(played) == 3 ? coir_director_frame_count(director) : -coir_replay_status(played);
    coir_director_destroy(director);
    coir_replay_close(played);
    return frame;
}

static void a_replay_diverges_at_once_on_any_other_setting(void **state)
{
    (void)state;
    if (picture_drawer() == DRAWER_SDL_SOFTWARE) {
        record(false);
        for (change = 0; change <= CHANGES; change++) {
            assert_int_equal(replay(false), change > 0);
        }
    }
}

static void debug_drawing_changes_no_replay(void **state)
{
    (void)state;
    record(true);
    assert_int_equal(replay(false), 0);
    record(false);
    assert_int_equal(replay(true), 0);
}

static int count_in_window(uint32_t value)
{
    const coir_color *pixels = read_window(), wanted = rgb(value);
    int count = 0;
    for (int i = 0; i < PICTURE_WINDOW_SIDE * PICTURE_WINDOW_SIDE; i++) {
        count += pixels[i].r == wanted.r && pixels[i].g == wanted.g && pixels[i].b == wanted.b;
    }
    return count;
}

static void debug_drawing_shows_shapes_contacts_and_joints(void **state)
{
    fixture *game = *state;
    if (picture_drawer() == DRAWER_SDL_SOFTWARE) {
        return; /* it has no window */
    }
    coir_node space = add_space(game, -980), crate = add_solid(space, COIR_BODY_DYNAMIC, 20, 20, 20, 20);
    add_solid(space, COIR_BODY_STATIC, 32, 0, 100, 19);
    coir_joint_create(&(coir_joint_desc){COIR_JOINT_DISTANCE, crate, .other_anchor = {60, 20}});
    const uint32_t colors[] = {0x5ae678, 0xff82c8, 0xff3c3c, 0x50f0f0};
    for (int visible = 0; visible < 2; visible++) {
        coir_director_set_physics_visible(game->director, visible);
        run_frames(game->director, 5);
        for (size_t i = 0; i < COUNT(colors); i++) {
            assert_int_equal(count_in_window(colors[i]) > 10, visible);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_diverges_at_once_on_any_other_setting),
        cmocka_unit_test(debug_drawing_changes_no_replay),
        picture_test(debug_drawing_shows_shapes_contacts_and_joints),
    };
    return picture_run(tests, COUNT(tests));
}
