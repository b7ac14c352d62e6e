/* Aseprite's exports that leave frames out or repeat them. A frame's width is one more than its number on the timeline. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

static char frames[4096];

static void add_frame(const char *name, int number)
{
    size_t length = strlen(frames);
    snprintf(frames + length, sizeof frames - length,
             "%s{'filename':'%s','frame':{'x':0,'y':0,'w':%d,'h':4},'duration':100}", length > 0 ? "," : "", name,
             number + 1);
}

/* Takes the frames that have been added. */
static coir_atlas load_export(fixture *game, const char *meta)
{
    char text[8192];
    snprintf(text, sizeof text, "{'frames':[%s],'meta':{'app':'https://www.aseprite.org/','image':'sheet.png',%s}}", frames,
             meta);
    frames[0] = '\0';
    coir_atlas atlas = load_text(game, "imp.json", text);
    assert_true(atlas.id);
    return atlas;
}

/* Notes the width of each frame, and each event. */
static void play(fixture *game, coir_atlas atlas, const char *name)
{
    coir_node sprite = coir_sprite_create(game->scene, coir_image_load(game->director, "sheet.png"));
    coir_action action = coir_action_create(sprite);
    assert_true(coir_action_animate(action, coir_atlas_animation(atlas, name)));
    assert_true(coir_action_on_frame(action, note_event, NULL, NULL));
    note_widths(game, action, sprite, 0.1);
}

#define TAGS "'frameTags':[{'name':'idle','from':0,'to':2},{'name':'hit2','from':3,'to':3},{'name':'run','from':4,'to':7}]"

static void tag_plays_its_own_frames_whichever_were_left_out(void **state)
{
    static const struct {
        const char *before, *after;
        int base;
    } forms[] = {{"imp 2 ", ".aseprite", 0}, {"imp ", ".ase", 0}, {"", "", 0}, {"imp_00", ".png", 0}, {"imp-", "", 1}};
    uint64_t dice = 12;
    for (int trial = 0; trial < 100; trial++) {
        /* With a form of the artist's own, an end of the timeline must be there to tell what it counts from. */
        uint32_t form = roll(&dice, COUNT(forms)), kept = roll(&dice, 256);
        kept |= 1U << (form > 1 ? 7 : 4 + roll(&dice, 4));
        char name[32], expected[32] = "";
        for (int number = 0; number < 8; number++) {
            if (kept >> number & 1) {
                snprintf(name, sizeof name, "%s%d%s", forms[form].before, number + forms[form].base, forms[form].after);
                add_frame(name, number);
            }
            if (kept >> number & 1 && number >= 4) {
                /* The last frame is still showing when the action ends. */
                snprintf(expected + strlen(expected), 8, kept >> number == 1 ? "%d %d" : "%d ", number + 1, number + 1);
            }
        }
        coir_atlas atlas = load_export(*state, TAGS);
        assert_int_equal(coir_atlas_animation_count(atlas), 1 + ((kept & 7) != 0) + ((kept & 8) != 0));
        play(*state, atlas, "run");
        assert_trail(expected);
        coir_atlas_unload(atlas);
    }
}

static void split_tags_count_from_their_own_start(void **state)
{
    static const char *const forms[][5] = {{"imp #idle 0.aseprite", "imp #idle 2.aseprite", "imp #hit2.aseprite",
                                            "imp #run 1.aseprite", "imp #run 3.aseprite"},
                                           {"idle_0", "idle_2", "hit2_0", "run_1", "run_3"},
                                           {"idle/1", "idle/3", "hit2/1", "run/2", "run/4"}};
    for (size_t form = 0; form < COUNT(forms); form++) {
        for (int i = 0; i < 5; i++) {
            add_frame(forms[form][i], (int[]){0, 2, 3, 5, 7}[i]);
        }
        coir_atlas atlas = load_export(*state, TAGS);
        play(*state, atlas, "idle");
        play(*state, atlas, "hit2");
        play(*state, atlas, "run");
        assert_trail("1 3 3 4 4 6 8 8");
        coir_atlas_unload(atlas);
    }
}

static void export_of_one_tag_has_only_that_animation(void **state)
{
    add_frame("imp #run 0.aseprite", 4);
    add_frame("imp #run 1.aseprite", 5);
    coir_atlas atlas = load_export(*state, TAGS);
    assert_warned("the tag \"idle\" has no frame in the file");
    assert_int_equal(coir_atlas_animation_count(atlas), 1);
    play(*state, atlas, "run");
    assert_trail("5 6 6");
}

static void events_and_pivots_follow_the_timeline_in_every_layer(void **state)
{
    add_frame("imp (body) 0.aseprite", 0);
    add_frame("imp (body) 3.aseprite", 3);
    add_frame("imp (arm) 1.aseprite", 1);
    add_frame("imp (arm) 3.aseprite", 3);
    coir_atlas atlas =
        load_export(*state, "'frameTags':[{'name':'go','from':0,'to':3}],'layers':[{'cels':[{'frame':1,'data':'no'},{'"
                            "frame':3,'data':'step'}]}],"
                            "'slices':[{'keys':[{'frame':0,'pivot':{'x':1,'y':0}},{'frame':2,'pivot':{'x':1,'y':4}}]}]");
    play(*state, atlas, "go");
    assert_trail("1 step 4 4");
    assert_vec2(coir_image_pivot(coir_atlas_image(atlas, "imp (body) 3.aseprite")), 0.25, 0);
    assert_vec2(coir_image_pivot(coir_atlas_image(atlas, "imp (arm) 1.aseprite")), 0.5, 1);
    assert_vec2(coir_image_pivot(coir_atlas_image(atlas, "imp (arm) 3.aseprite")), 0.25, 0);
}

static void numbers_in_the_names_of_another_tool_mean_nothing(void **state)
{
    coir_atlas atlas = load_text(
        *state, "a.json",
        JSON(JSON_FRAME("turn0", 1, "") "," JSON_FRAME("turn90", 2, ""), ",'frameTags':[{'name':'go','from':0,'to':1}]"));
    play(*state, atlas, "go");
    assert_trail("1 2 2");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(tag_plays_its_own_frames_whichever_were_left_out),
        atlas_test(split_tags_count_from_their_own_start),
        atlas_test(export_of_one_tag_has_only_that_animation),
        atlas_test(events_and_pivots_follow_the_timeline_in_every_layer),
        atlas_test(numbers_in_the_names_of_another_tool_mean_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
