/* Animations from files. A frame is known by its width. */
#include "rig.h"

#include <stdio.h>

#define ASEPRITE(meta)                                                                                                     \
    JSON(JSON_FRAME("a", 1, ",'duration':100") "," JSON_FRAME("b", 2, ",'duration':100") "," JSON_FRAME(                   \
             "c", 3, ",'duration':100") "," JSON_FRAME("d", 4, ",'duration':200"),                                         \
         meta)

/* Plays it on a sprite that is 64 wide, and looks every tenth of a second until it has ended. */
static void play(fixture *game, coir_animation animation)
{
    coir_node sprite = coir_sprite_create(game->scene, coir_image_load(game->director, "sheet.png"));
    coir_action action = coir_action_create(sprite);
    assert_true(coir_action_animate(action, animation));
    assert_true(coir_action_on_frame(action, note_event, NULL, NULL));
    note_widths(game, action, sprite, 0.1);
}

static void tags_play_in_their_direction_and_as_often_as_they_say(void **state)
{
    static const struct {
        const char *tag, *widths;
        double seconds;
    } tags[] = {
        {"'from':2,'to':3", "3 4 4 4", 0.3},
        {"'from':0,'to':2,'direction':'reverse'", "3 2 1 1", 0.3},
        {"'from':0,'to':1,'direction':'forward','repeat':'2'", "1 2 1 2 2", 0.4},
        {"'from':0,'to':2,'direction':'pingpong'", "1 2 3 2 2", 0.4},
        {"'from':0,'to':2,'direction':'pingpong','repeat':'1'", "1 2 3 3", 0.3},
        {"'from':0,'to':2,'direction':'pingpong','repeat':3", "1 2 3 2 1 2 3 3", 0.7},
        {"'from':0,'to':2,'direction':'pingpong_reverse','repeat':'2'", "3 2 1 2 3 3", 0.5},
        {"'from':1,'to':1,'direction':'pingpong','repeat':'2'", "2 2 2", 0.2},
    };
    for (size_t i = 0; i < COUNT(tags); i++) {
        char text[1024];
        snprintf(text, sizeof text, ASEPRITE(",'frameTags':[{'name':'go',%s}]"), tags[i].tag);
        coir_atlas atlas = load_text(*state, "a.json", text);
        assert_near(coir_animation_duration(coir_atlas_animation(atlas, "go")), tags[i].seconds, 1e-12);
        play(*state, coir_atlas_animation(atlas, "go"));
        assert_trail(tags[i].widths);
        coir_atlas_unload(atlas);
    }
}

static void file_without_tags_is_one_animation_and_cels_give_events(void **state)
{
    coir_atlas atlas =
        load_text(*state, "a.json",
                  ASEPRITE(",'frameTags':[],'layers':[{'cels':[{'frame':1,'data':'step'},{'frame':9,'data':'x'}]},"
                           "{},{'cels':[{'frame':0,'opacity':9},{'frame':1,'data':'dust'}]}]"));
    assert_int_equal(coir_atlas_animation_count(atlas), 1);
    assert_string_equal(coir_atlas_animation_name(atlas, 0), "");
    play(*state, coir_atlas_animation(atlas, ""));
    assert_trail("1 step\ndust 2 3 4 4 4");
}

static void tag_for_frames_that_were_not_exported_is_left_out(void **state)
{
    coir_atlas atlas = load_text(*state, "a.json",
                                 ASEPRITE(",'frameTags':[{'name':'far','from':3,'to':4},{'name':'go','from':0,'to':0}]"));
    assert_warned("a.json: line 2: the tag \"far\" runs past the last frame");
    assert_int_equal(coir_atlas_animation_count(atlas), 1);
    assert_int_equal(coir_atlas_animation(atlas, "far").id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "a.json has no animation named \"far\"");
}

#define FIRST(name, frames) DICT(name, NUMBER("delay", "0.1") ARRAY("frames", frames))

static void format_1_takes_frames_from_loaded_atlases_and_first_from_those_beside_it(void **state)
{
    const char *text = PLIST(DICT("animations", FIRST("go", ITEM("a") ITEM("lost") ITEM("b")) FIRST("none", ITEM("lost"))));
    assert_int_equal(load_text(*state, "hero/moves.plist", text).id, 0);
    assert_error(COIR_ERROR_STATE, "load those first");

    load_text(*state, "other.plist", FRAMES("2", PLIST_FRAME("a", 9) PLIST_FRAME("b", 2)));
    load_text(*state, "hero/art.json", "{'frames':{" JSON_FRAME("a", 1, "") "},'meta':{'image':'../sheet.png'}}");
    coir_atlas moves = load_text(*state, "hero/moves.plist", text);
    assert_warned("hero/moves.plist: line 3: \"go\" goes without \"lost\"");
    assert_int_equal(coir_atlas_image_count(moves), 0);
    play(*state, coir_atlas_animation(moves, "go"));
    assert_trail("1 2 2");
    assert_int_equal(coir_atlas_animation(moves, "none").id, 0);
    assert_error(COIR_ERROR_STATE, "any frame of \"none\"");
}

#define SECOND(loops)                                                                                                      \
    PLIST(DICT("animations", DICT("go", NUMBER("delayPerUnit", "0.2") NUMBER("loops", loops) YES("restoreOriginalFrame")   \
                                            ARRAY("frames", SHORT_FRAME LONG_FRAME)))                                      \
              DICT("properties", NUMBER("format", "2") ARRAY("spritesheets", ITEM("art.plist"))))
#define SHORT_FRAME                                                                                                        \
    "<dict>" TEXT("spriteframe", "a") NUMBER("delayUnits", "0.5") DICT("notification", YES("first")) "</dict>"
#define LONG_FRAME "<dict>" TEXT("spriteframe", "b") DICT("notification", NUMBER("hit", "12") TEXT("with", "axe")) "</dict>"

static void format_2_loads_its_atlases_and_has_units_loops_notifications_and_restoring(void **state)
{
    load_text(*state, "other.plist", FRAMES("2", PLIST_FRAME("a", 9)));
    put_text("art.plist", FRAMES("2", PLIST_FRAME("a", 1) PLIST_FRAME("b", 2)));
    play(*state, coir_atlas_animation(load_text(*state, "twice.plist", SECOND("2")), "go"));
    assert_trail("first 1 hit=12\nwith=axe 2 2 first 1 hit=12\nwith=axe 2 2 64");
    assert_true(coir_animation_duration(coir_atlas_animation(load_text(*state, "ever.plist", SECOND("-1")), "go")) > 1e9);
}

#define LISTING(path)                                                                                                      \
    PLIST(DICT("animations", FIRST("go", ITEM("a"))) DICT("properties", ARRAY("spritesheets", ITEM(path))))

static void listed_atlas_is_looked_for_from_the_plist_then_from_the_root_then_by_its_last_name(void **state)
{
    put_sheet("hero/sheet.png", 8, 4, (coir_color[32]){0});
    put_text("hero/art.plist", FRAMES("2", PLIST_FRAME("a", 1)));
    put_text("art.plist", FRAMES("2", PLIST_FRAME("a", 2)));
    put_text("hero/other.plist", FRAMES("2", PLIST_FRAME("a", 3)));
    const char *const files[][3] = {
        {"hero/beside.plist", LISTING("art.plist"), "1 1"},
        {"moves/root.plist", LISTING("hero/art.plist"), "1 1"},
        {"hero/last.plist", LISTING("Resources\\hero\\other.plist"), "3 3"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        play(*state, coir_atlas_animation(load_text(*state, files[i][0], files[i][1]), "go"));
        assert_trail(files[i][2]);
    }
    assert_int_equal(load_text(*state, "hero/lost.plist", LISTING("art/none.plist")).id, 0);
    assert_error(COIR_ERROR_FILE, "hero/art/none.plist");
}

static void frames_of_an_unloaded_atlas_are_passed_over_in_silence(void **state)
{
    coir_atlas art = load_text(*state, "art.plist", FRAMES("2", PLIST_FRAME("a", 1) PLIST_FRAME("b", 2)));
    coir_atlas moves = load_text(*state, "moves.plist", PLIST(DICT("animations", FIRST("go", ITEM("a") ITEM("b")))));
    coir_atlas_unload(art);
    play(*state, coir_atlas_animation(moves, "go"));
    assert_trail("64 64 64");
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(tags_play_in_their_direction_and_as_often_as_they_say),
        atlas_test(file_without_tags_is_one_animation_and_cels_give_events),
        atlas_test(tag_for_frames_that_were_not_exported_is_left_out),
        atlas_test(format_1_takes_frames_from_loaded_atlases_and_first_from_those_beside_it),
        atlas_test(format_2_loads_its_atlases_and_has_units_loops_notifications_and_restoring),
        atlas_test(listed_atlas_is_looked_for_from_the_plist_then_from_the_root_then_by_its_last_name),
        atlas_test(frames_of_an_unloaded_atlas_are_passed_over_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
