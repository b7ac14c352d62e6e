/* How parts, frames and animations begin, end and outlast a reload. */
#include "rig.h"

#define TAGGED(frames, to) JSON(frames, ",'frameTags':[{'name':'go','from':0,'to':" #to "}]")

static const char before[] = TAGGED(JSON_FRAME("a", 1, "") "," JSON_FRAME("b", 2, "") "," JSON_FRAME("gone", 3, ""), 1);
static const char after[] = TAGGED(JSON_FRAME("b", 6, "") "," JSON_FRAME("new", 7, "") "," JSON_FRAME("a", 5, ""), 2);

static bool alive(coir_image image)
{
    return coir_image_size(image).x > 0;
}

static void parts_share_their_sheets_filter_and_end_with_it(void **state)
{
    fixture *game = *state;
    coir_image sheet = coir_image_load(game->director, "sheet.png");
    coir_image row = coir_image_cut(sheet, (coir_rect){0, 16, 64, 16});
    coir_image cell = coir_image_cut(row, (coir_rect){48, 0, 16, 16});
    assert_vec2(coir_image_size(cell), 16, 16);
    assert_vec2(coir_image_pivot(cell), 0.5F, 0.5F);
    assert_true(coir_image_set_filter(cell, COIR_FILTER_LINEAR));
    assert_int_equal(coir_image_filter(sheet), COIR_FILTER_LINEAR);

    assert_int_equal(coir_image_cut(cell, (coir_rect){1, 0, 16, 16}).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "does not lie within");
    assert_int_equal(coir_image_cut(cell, (coir_rect){0, 0, 0, 16}).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "no area");

    assert_true(coir_image_unload(row));
    assert_true(alive(cell));
    coir_sprite_create(game->scene, cell);
    assert_true(coir_image_unload(sheet));
    assert_false(alive(cell));
    shoot(game->director);
    assert_pixel(1, 1, 0);
}

static void frames_and_animations_end_with_their_atlas_and_no_sooner(void **state)
{
    coir_atlas atlas = load_text(*state, "a.json", before);
    coir_image frame = coir_atlas_image(atlas, "a");
    coir_animation animation = coir_atlas_animation(atlas, "go");
    assert_false(coir_image_unload(frame));
    assert_error(COIR_ERROR_STATE, "frame of an atlas");
    assert_false(coir_animation_destroy(animation));
    assert_error(COIR_ERROR_STATE, "belongs to an atlas");

    assert_true(coir_atlas_unload(atlas));
    assert_false(alive(frame));
    assert_near(coir_animation_duration(animation), 0, 0);
    assert_int_equal(coir_atlas_image_count(atlas), 0);
    assert_error(COIR_ERROR_HANDLE, "atlas");
}

static void unloading_the_sheet_destroys_the_frames_until_a_reload(void **state)
{
    fixture *game = *state;
    coir_atlas atlas = load_text(game, "a.json", before);
    assert_true(coir_image_unload(coir_image_load(game->director, "sheet.png")));
    assert_int_equal(coir_atlas_image(atlas, "a").id, 0);
    assert_error(COIR_ERROR_STATE, "the sheet of a.json has been unloaded");
    assert_true(reload_text(game, "a.json", after));
    assert_true(alive(coir_atlas_image(atlas, "a")));
}

static void reload_keeps_handles_by_name_and_sprites_follow(void **state)
{
    fixture *game = *state;
    coir_atlas atlas = load_text(game, "a.json", before);
    coir_image a = coir_atlas_image(atlas, "a"), gone = coir_atlas_image(atlas, "gone");
    coir_animation go = coir_atlas_animation(atlas, "go");
    coir_node still = coir_sprite_create(game->scene, a), sized = coir_sprite_create(game->scene, a);
    coir_node_set_size(sized, (coir_vec2){30, 30});
    coir_node moving = coir_sprite_create(game->scene, a);
    coir_action action = coir_action_create(moving);
    coir_action_animate(action, go);
    run_frames(game->director, 1);

    assert_false(reload_text(game, "a.json", "{'frames':{"));
    assert_vec2(coir_node_size(still), 1, 4);

    assert_true(reload_text(game, "a.json", after));
    assert_int_equal(coir_atlas_image(atlas, "a").id, a.id);
    assert_int_equal(coir_atlas_animation(atlas, "go").id, go.id);
    assert_false(alive(gone));
    assert_vec2(coir_node_size(still), 5, 4);
    assert_vec2(coir_node_size(sized), 30, 30);
    note_widths(game, action, moving, 0.1);
    assert_trail("5 7 5 5");
}

static void reload_may_move_frames_to_another_sheet(void **state)
{
    fixture *game = *state;
    coir_atlas atlas = load_text(game, "a.json", JSON(JSON_FRAME("a", 4, ""), ""));
    coir_sprite_create(game->scene, coir_atlas_image(atlas, "a"));
    put_sheet("red.png", 1, 1, (coir_color[]){rgb(0xFF0000)});
    assert_true(
        reload_text(game, "a.json", "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}}},'meta':{'image':'red.png'}}"));
    coir_node_set_scale(game->scene, (coir_vec2){8, 8});
    shoot(game->director);
    assert_pixel(1, 1, 0xFF0000);
}

static void load_that_runs_out_of_memory_leaves_nothing(void **state)
{
    fixture *game = *state;
    put_text("art.plist", FRAMES("3", DICT("a", TEXT("textureRect", "{{0,0},{4,4}}") ARRAY("aliases", ITEM("b"))
                                                    TEXT("vertices", "0 0 4 0 0 4") TEXT("verticesUV", "0 0 4 0 0 4")
                                                        TEXT("triangles", "0 1 2"))));
    put_text("moves.plist", PLIST(DICT("animations", DICT("go", NUMBER("delay", "1") ARRAY("frames", ITEM("b"))))
                                      DICT("properties", ARRAY("spritesheets", ITEM("art.plist")))));
    for (long granted = 0;; granted++) {
        allocation_fail_after(granted);
        coir_atlas moves = coir_atlas_load(game->director, "moves.plist");
        if (!allocation_failed()) {
            assert_near(coir_animation_duration(coir_atlas_animation(moves, "go")), 1, 0);
            break;
        }
        assert_int_equal(moves.id, 0);
        assert_error(COIR_ERROR_MEMORY, "memory");
        coir_atlas_unload(coir_atlas_load(game->director, "art.plist"));
    }
}

static void reload_that_runs_out_of_memory_changes_nothing(void **state)
{
    coir_atlas atlas = load_text(*state, "a.json", before);
    coir_image gone = coir_atlas_image(atlas, "gone"), a = coir_atlas_image(atlas, "a");
    for (long granted = 0;; granted++) {
        allocation_fail_after(granted);
        bool reloaded = reload_text(*state, "a.json", after);
        assert_int_equal(reloaded, !allocation_failed());
        assert_int_equal(alive(gone), !reloaded);
        assert_vec2(coir_image_size(a), reloaded ? 5 : 1, 4);
        assert_near(coir_animation_duration(coir_atlas_animation(atlas, "go")), reloaded ? 0.3 : 0.2, 1e-12);
        if (reloaded) {
            break;
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(parts_share_their_sheets_filter_and_end_with_it),
        atlas_test(frames_and_animations_end_with_their_atlas_and_no_sooner),
        atlas_test(unloading_the_sheet_destroys_the_frames_until_a_reload),
        atlas_test(reload_keeps_handles_by_name_and_sprites_follow),
        atlas_test(reload_may_move_frames_to_another_sheet),
        atlas_test(load_that_runs_out_of_memory_leaves_nothing),
        atlas_test(reload_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
