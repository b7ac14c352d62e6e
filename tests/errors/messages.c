/* An error names the call that failed, and the lookup that led to it. */
#include "support/game.h"

#include <math.h>
#include <string.h>

static int failures;

static void check(const char *call)
{
    const char *message = coir_error_message();
    if (coir_error_code() != COIR_ERROR_NONE) {
        failures++;
        if (strncmp(message, call, strlen(call)) != 0 || message[strlen(call)] != ':' || strstr(message + 1, ": coir_")) {
            fail_msg("%s said \"%s\"", call, message);
        }
    }
    coir_error_clear();
}

static void every_call_that_fails_gives_its_own_name(void **state) /* NOLINT(readability-function-size) */
{
    (void)state;
#include "every_call.inc"
    assert_true(failures > 330);
}

static void assert_message(const char *expected)
{
    assert_string_equal(coir_error_message(), expected);
    coir_error_clear();
}

static void bad_value_or_file_names_the_call_once(void **state)
{
    fixture *game = *state;
    coir_node_set_position(game->scene, (coir_vec2){INFINITY, 0});
    assert_message("coir_node_set_position: the position is (inf, 0), not two finite numbers");
    coir_atlas_load(game->director, "missing.json");
    assert_ptr_equal(strstr(coir_error_message(), "coir_atlas_load: missing.json: "), coir_error_message());
    check("coir_atlas_load");
}

static void fail_in_cleanup(void *user)
{
    (void)user;
    coir_node_set_z((coir_node){0}, 1);
    note(coir_error_message());
}

static void fail_in_tick(void *user, float dt)
{
    (void)dt;
    fail_in_cleanup(user);
}

static bool fail_in_listener(void *user, const coir_event *event)
{
    (void)event;
    fail_in_cleanup(user);
    return false;
}

static void fail_in_hook(void *user, coir_node node)
{
    (void)node;
    fail_in_cleanup(user);
}

static void call_from_any_callback_has_its_own_name(void **state)
{
    static const char expected[] = "coir_node_set_z: the node handle is null";
    fixture *game = *state;
    coir_error_clear();
    coir_after(coir_node_scope(game->scene), 0, fail_in_tick, NULL);
    run_frames(game->director, 1);
    assert_trail(expected);

    coir_listener_desc desc = {COIR_EVENT_CUSTOM, fail_in_listener, .cleanup = fail_in_cleanup, .name = "event"};
    coir_listener listener = coir_director_listen(game->director, &desc);
    coir_director_emit(game->director, "event", NULL);
    assert_trail(expected);
    coir_listener_cancel(listener);
    assert_trail(expected);

    coir_task_cancel(
        coir_timer_start(coir_node_scope(game->scene), &(coir_timer_desc){.fn = fail_in_tick, .cleanup = fail_in_cleanup}));
    assert_trail(expected);

    coir_node node = coir_node_create(game->scene);
    coir_node_set_user(node, NULL, fail_in_cleanup);
    coir_node_set_hooks(node, NULL, fail_in_hook);
    coir_node_detach(node);
    assert_trail(expected);
    coir_node_destroy(node);
    assert_trail(expected);
}

static void null_from_a_lookup_names_the_lookup(void **state)
{
    fixture *game = *state;
    coir_error_clear();
    coir_node_set_name(coir_node_create(game->scene), "enemy");
    coir_node player = coir_node_find(game->scene, "plyer");
    assert_true(coir_node_find(game->scene, "enemy").id);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    coir_node_set_rotation(player, 1);
    assert_message("coir_node_set_rotation: the node handle is null; before this, coir_node_find gave null for \"plyer\"");

    coir_sound_play(coir_sound_load(game->director, "bom.wav"), NULL);
    assert_message("coir_sound_play: the sound handle is null; before this, coir_sound_load gave null for \"bom.wav\"");
}

static void cause_passes_on_through_what_could_not_be_created(void **state)
{
    fixture *game = *state;
    coir_node ship = coir_sprite_create(game->scene, coir_image_load(game->director, "shpi.png"));
    coir_action_wait(coir_action_create(ship), 1);
    assert_message("coir_action_wait: the action handle is null; before this, coir_image_load gave null for \"shpi.png\"");
}

static void lookup_of_another_kind_or_that_has_since_succeeded_is_not_blamed(void **state)
{
    fixture *game = *state;
    coir_node_find(game->scene, "boss");
    coir_image_size((coir_image){0});
    assert_string_equal(coir_error_message(), "coir_image_size: the image handle is null");

    coir_node_set_name(coir_node_create(game->scene), "boss");
    coir_node_find(game->scene, "boss");
    coir_node_z((coir_node){0});
    assert_message("coir_node_z: the node handle is null");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_that_fails_gives_its_own_name),
        game_test(bad_value_or_file_names_the_call_once),
        game_test(call_from_any_callback_has_its_own_name),
        game_test(null_from_a_lookup_names_the_lookup),
        game_test(cause_passes_on_through_what_could_not_be_created),
        game_test(lookup_of_another_kind_or_that_has_since_succeeded_is_not_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
