/* Random play with callbacks that wreck things, an allocator that refuses, and frames that cost nothing. */
#include "ui/rig.h"

#include <stdlib.h>

enum {
    NODES = 24,
    KINDS = 10,
};

static struct {
    uint64_t dice;
    coir_director *director;
    coir_node nodes[NODES];
    coir_image image;
    int owed; /* cleanups */
    int calls;
    bool wrecking;
} world;

static void meddle(void);

/* `user` is a block of its own, so a call after its cleanup, or a second cleanup, is a fault. */
static void called(void *user, coir_node control)
{
    assert_true(coir_node_alive(control));
    world.calls++;
    if (world.wrecking) {
        meddle();
    }
    ++*(int *)user;
}

static void cleaned(void *user)
{
    free(user);
    world.owed--;
    if (world.wrecking && roll(&world.dice, 8) == 0) {
        meddle();
    }
}

static coir_node create_with(coir_node parent, uint32_t kind, void *user)
{
    coir_skin skin = {world.image, 1, 1, 1, 1};
    switch (kind) {
    case 0:
        return coir_button_create(parent, &(coir_button_desc){"Go", .on_click = called, user, cleaned});
    case 1:
        return coir_button_create(parent, &(coir_button_desc){"Art", .skin = skin, .on_click = called, user, cleaned});
    case 2:
        return coir_toggle_create(parent, &(coir_toggle_desc){"On", .on_change = called, user, cleaned});
    case 3:
        return coir_slider_create(parent, &(coir_slider_desc){.on_change = called, user, cleaned});
    case 4:
        return coir_field_create(parent, &(coir_field_desc){"ab", "Name", .max_length = 9, called, called, user, cleaned});
    case 5:
        return coir_progress_create(parent, &(coir_progress_desc){.value = 0.4F, .radial = true});
    case 6:
        return coir_panel_create(parent, &(coir_panel_desc){.skin = skin});
    case 7:
        return coir_row_create(parent, &(coir_layout_desc){.panel = true, .padding = 4});
    case 8:
        return coir_column_create(parent, &(coir_layout_desc){.align = COIR_LAYOUT_FILL});
    default:
        return coir_scroll_create(parent, &(coir_scroll_desc){.size = {150, 60}});
    }
}

static coir_node create(coir_node parent, uint32_t kind)
{
    int *user = calloc(1, sizeof *user);
    coir_node node = create_with(parent, kind, user);
    if (node.id && kind <= 4) {
        world.owed++;
    } else {
        free(user);
    }
    return node; /* NOLINT(clang-analyzer-unix.Malloc): the control owns it */
}

static coir_vec2 somewhere(void)
{
    return (coir_vec2){roll_between(&world.dice, 0, 300), roll_between(&world.dice, 0, 200)};
}

static void create_somewhere(coir_node *slot, coir_node other)
{
    coir_node parent = coir_scroll_content(other).id ? coir_scroll_content(other) : other;
    if (!coir_node_alive(parent) || roll(&world.dice, 2)) {
        parent = coir_director_scene(world.director);
    }
    *slot = create(parent, roll(&world.dice, KINDS));
    coir_node_set_position(*slot, somewhere());
}

static void meddle_with_the_director(void)
{
    coir_director *director = world.director;
    uint32_t what = roll(&world.dice, 60);
    if (what == 0) {
        world.director = NULL;
        coir_director_destroy(director);
    } else if (what < 6) {
        coir_director_replace(director, coir_scene_create(director),
                              what % 2 ? &(coir_transition_desc){.seconds = 0.05} : NULL);
    } else if (what < 40) {
        coir_director_set_paused(director, what < 9);
    } else {
        coir_director_clear_focus(director);
    }
}

static void meddle(void)
{
    coir_node *slot = &world.nodes[roll(&world.dice, NODES)], other = world.nodes[roll(&world.dice, NODES)];
    if (!world.director) {
        return;
    }
    if (!coir_node_alive(*slot)) {
        create_somewhere(slot, other);
        return;
    }
    coir_node node = roll(&world.dice, 2) ? *slot : coir_director_focus(world.director);
    bool mostly = roll(&world.dice, 5) > 0;
    switch (roll(&world.dice, 14)) {
    case 0:
        coir_node_destroy(node);
        break;
    case 1:
        coir_node_destroy_children(mostly ? (coir_node){0} : node);
        break;
    case 2:
        coir_node_set_visible(node, mostly);
        break;
    case 3:
        coir_node_set_paused(node, !mostly);
        break;
    case 4:
        coir_ui_set_enabled(node, mostly);
        break;
    case 5:
        coir_ui_set_modal(node, !mostly);
        break;
    case 6:
        coir_ui_set_focus(*slot);
        break;
    case 7:
        coir_node_set_parent(node, other);
        break;
    case 8:
        coir_node_set_size(node, mostly ? somewhere() : (coir_vec2){0.01F, 3e38F});
        break;
    case 9:
        coir_node_set_scale(node, (coir_vec2){mostly, 1});
        break;
    case 10:
        coir_ui_set_theme(node, &(coir_theme){.text_size = somewhere().x / 8, .radius = somewhere().y - 50});
        break;
    case 11:
        coir_field_set_text(node, "x y\xFF");
        coir_layout_size(node);
        break;
    case 12:
        coir_node_set_parent(coir_node_first_child(mostly ? (coir_node){0} : node), other);
        break;
    default:
        meddle_with_the_director();
    }
}

static coir_event random_input(void)
{
    static const coir_key keys[] = {COIR_KEY_TAB,    COIR_KEY_ENTER, COIR_KEY_SPACE, COIR_KEY_LEFT,
                                    COIR_KEY_RIGHT,  COIR_KEY_UP,    COIR_KEY_DOWN,  COIR_KEY_BACKSPACE,
                                    COIR_KEY_DELETE, COIR_KEY_HOME,  COIR_KEY_A};
    static const char *const texts[] = {"", "a b", "\xCC\x81", "אב", "🇳", "\xE2\x80", "\x80\n", "\xE2\x80\x8D"};
    uint64_t *dice = &world.dice;
    coir_event event = {.type = (coir_event_type)(1 + roll(dice, COIR_EVENT_GAMEPAD_AXIS))};
    if (event.type <= COIR_EVENT_POINTER_WHEEL) {
        event.pointer =
            (coir_pointer_event){(int)roll(dice, 2), .position = somewhere(), .wheel = {0, (float)roll(dice, 3) - 1}};
    } else if (event.type <= COIR_EVENT_KEY_UP) {
        event.key = (coir_key_event){keys[roll(dice, COUNT(keys))], .modifiers = roll(dice, 2) * roll(dice, 4)};
    } else if (event.type <= COIR_EVENT_TEXT_COMPOSITION) {
        event.text = (coir_text_event){.utf8 = texts[roll(dice, COUNT(texts))], .cursor = (int)roll(dice, 5) - 1};
    } else {
        event.gamepad =
            (coir_gamepad_event){.button = (coir_gamepad_button)(roll(dice, 2) * (COIR_GAMEPAD_UP + roll(dice, 4))),
                                 .axis = (coir_axis)roll(dice, 2),
                                 .value = (float)roll(dice, 3) - 1};
    }
    return event;
}

static void open_world(uint64_t seed)
{
    const coir_color pixels[16] = {{0}};
    world.dice = seed;
    world.director = fixture_open(coir_director_create(&(coir_director_desc){0}))->director;
    world.image = coir_image_create(world.director, 4, 4, pixels);
}

static void close_world(void)
{
    coir_director *director = world.director;
    world.director = NULL;
    coir_director_destroy(director);
    assert_int_equal(world.owed, 0);
    assert_int_equal(allocations_live(), 0);
}

static void play_a_frame(void)
{
    for (int i = 0; i < 6; i++) {
        coir_event event = random_input();
        coir_director_send(world.director, &event);
    }
    coir_director_advance(world.director, roll_between(&world.dice, 0, 0.2F));
}

static void check_the_focus(void)
{
    coir_node focus = coir_director_focus(world.director);
    for (coir_node node = focus; node.id; node = coir_node_parent(node)) {
        assert_true(coir_node_running(node) && coir_node_visible(node) && !coir_node_paused(node) && coir_ui_enabled(node));
    }
    assert_true(focus.id || !coir_text_input_active(world.director, NULL));
}

static void any_callback_may_do_anything(void **state)
{
    (void)state;
    const char *seeds = getenv("COIR_SEEDS");
    world.wrecking = true;
    for (uint64_t seed = 1; seed <= (seeds ? strtoull(seeds, NULL, 10) : 30); seed++) {
        open_world(seed);
        for (int frame = 0; frame < 300 && world.director; frame++) {
            check_the_focus();
            allocation_fail_after(seed % 3 ? -1 : (long)roll(&world.dice, 20));
            meddle();
            if (world.director) {
                play_a_frame();
            }
            allocation_fail_after(-1);
        }
        close_world();
    }
    world.wrecking = false;
    assert_true(world.calls > 1000);
}

static void creation_that_runs_out_of_memory_leaves_nothing(void **state)
{
    (void)state;
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        bool failed = true;
        for (long granted = 0; failed; granted++) {
            open_world(0);
            coir_node scene = coir_director_scene(world.director);
            allocation_fail_after(granted);
            coir_node node = create(scene, kind);
            failed = allocation_failed();
            allocation_fail_after(-1);
            if (!node.id) {
                assert_true(failed);
                assert_int_equal(coir_error_code(), COIR_ERROR_MEMORY);
                assert_int_equal(coir_director_stats(world.director).nodes, 1);
                assert_true(create(scene, kind).id);
            }
            play_a_frame();
            close_world();
        }
    }
}

static void text_is_old_or_new_when_memory_runs_out(void **state)
{
    (void)state;
    bool failed = true;
    for (long granted = 0; failed; granted++) {
        open_world(0);
        coir_node field = create(coir_director_scene(world.director), 4);
        allocation_fail_after(granted);
        bool set = coir_field_set_text(field, "a good deal more than the nine characters that it may hold");
        failed = allocation_failed();
        allocation_fail_after(-1);
        assert_string_equal(coir_field_text(field), set ? "a good de" : "ab");
        close_world();
    }
}

static void work_everything(const fixture *game, coir_node column)
{
    for (coir_node node = coir_node_first_child(column); node.id; node = coir_node_next_sibling(node)) {
        click_on(game, node);
        press(game, COIR_KEY_RIGHT);
        press(game, COIR_KEY_BACKSPACE);
        type(game, "b");
        press(game, COIR_KEY_TAB);
    }
}

static void steady_play_allocates_nothing(void **state)
{
    (void)state;
    open_world(0);
    fixture game = {world.director, coir_director_scene(world.director)};
    coir_node column = at(coir_column_create(game.scene, NULL), 480, 270);
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        create(column, kind);
    }
    work_everything(&game, column);
    work_everything(&game, column);
    long before = allocations_made();
    work_everything(&game, column);
    assert_int_equal(allocations_made(), before);
    close_world();
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_callback_may_do_anything),
        cmocka_unit_test(creation_that_runs_out_of_memory_leaves_nothing),
        cmocka_unit_test(text_is_old_or_new_when_memory_runs_out),
        cmocka_unit_test(steady_play_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
