/* Sprite frames by name, in all the atlases that are loaded. A frame is known by its width. */
#include "rig.h"

#include "resource/cache.h"

#include <stdio.h>

static int width_of(fixture *game, const char *name)
{
    return coir_image_exists(game->director, name) ? (int)coir_image_size(coir_image_find(game->director, name)).x : 0;
}

static void the_first_atlas_loaded_that_has_a_name_wins(void **state)
{
    fixture *game = *state;
    assert_int_equal(width_of(game, "a"), 0);
    coir_atlas first = load_text(game, "1.json", JSON(JSON_FRAME("a", 9, "") "," JSON_FRAME("a", 1, ""), ""));
    load_text(game, "2.plist", FRAMES("2", PLIST_FRAME("a", 2) PLIST_FRAME("b", 3)));
    assert_int_equal(coir_image_find(game->director, "a").id, coir_atlas_image(first, "a").id);
    assert_int_equal(width_of(game, "a"), 1);
    assert_int_equal(width_of(game, "b"), 3);

    assert_true(reload_text(game, "1.json", JSON(JSON_FRAME("b", 4, "") "," JSON_FRAME("c", 5, ""), "")));
    assert_int_equal(width_of(game, "a"), 2);
    assert_int_equal(width_of(game, "b"), 4);
    coir_atlas_unload(first);
    assert_int_equal(width_of(game, "b"), 3);
    assert_int_equal(width_of(game, "c"), 0);
    coir_image_unload(coir_image_load(game->director, "sheet.png"));
    assert_int_equal(width_of(game, "b"), 0);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void any_order_of_loading_and_unloading_agrees_with_asking_each_atlas(void **state)
{
    fixture *game = *state;
    coir_atlas atlases[12] = {{0}};
    int loaded_at[12] = {0};
    uint64_t dice = 3;
    for (int turn = 1; turn <= 120; turn++) {
        uint32_t which = roll(&dice, 12);
        char text[2048], name[16];
        int length = snprintf(text, sizeof text, "{'meta':{'image':'sheet.png'},'frames':{");
        for (int i = 0; i < 20; i++) {
            length += snprintf(text + length, sizeof text - (size_t)length, JSON_FRAME("%d", 1, "") "%s",
                               (int)roll(&dice, 99), i < 19 ? "," : "}}");
        }
        snprintf(name, sizeof name, "%d.json", (int)which);
        bool unloaded = atlases[which].id && coir_atlas_unload(atlases[which]);
        atlases[which] = unloaded ? (coir_atlas){0} : load_text(game, name, text);
        loaded_at[which] = turn;

        for (int number = 0; number < 99; number++) {
            snprintf(name, sizeof name, "%d", number);
            int best = -1;
            for (int i = 0; i < 12; i++) {
                bool has = atlases[i].id && coir_atlas_has_image(atlases[i], name);
                best = has && (best < 0 || loaded_at[i] < loaded_at[best]) ? i : best;
            }
            assert_int_equal(coir_image_exists(game->director, name), best >= 0);
            assert_true(best < 0 || coir_image_find(game->director, name).id == coir_atlas_image(atlases[best], name).id);
        }
    }
}

static void animations_have_names_of_their_own_and_a_miss_suggests_one(void **state)
{
    fixture *game = *state;
    coir_atlas art = load_text(
        game, "hero.json",
        JSON(JSON_FRAME("Run.png", 1, "") "," JSON_FRAME("walk", 2, ""), ",'frameTags':[{'name':'walk','from':0,'to':1}]"));
    long before = allocations_made();
    assert_int_equal(coir_animation_find(game->director, "walk").id, coir_atlas_animation(art, "walk").id);
    assert_int_equal(width_of(game, "walk"), 2);
    assert_true(coir_animation_exists(game->director, "walk") && coir_atlas_has_animation(art, "walk"));
    assert_false(coir_animation_exists(game->director, "Run.png") || coir_atlas_has_animation(art, "Run.png"));
    assert_int_equal(allocations_made(), before);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);

    assert_int_equal(coir_image_find(game->director, "run").id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "no loaded atlas has the frame \"run\", but hero.json has \"Run.png\"");
    assert_int_equal(coir_animation_find(game->director, "fly").id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "no loaded atlas has the animation \"fly\"");
}

static void play(fixture *game, coir_animation animation)
{
    coir_node sprite = coir_sprite_create(game->scene, coir_image_load(game->director, "sheet.png"));
    coir_action action = coir_sprite_play(sprite, animation, 1);
    coir_director_advance(game->director, 0.25);
    for (; coir_action_alive(action); coir_director_advance(game->director, 0.5)) {
        note((char[]){(char)('0' + (int)coir_node_size(sprite).x), '\0'});
    }
}

static void numbered_frames_make_an_animation_in_either_direction(void **state)
{
    fixture *game = *state;
    load_text(game, "1.plist", FRAMES("2", PLIST_FRAME("go_08.png", 1) PLIST_FRAME("go_09.png", 2) PLIST_FRAME("9%", 4)));
    load_text(game, "2.plist", FRAMES("2", PLIST_FRAME("go_10.png", 3) PLIST_FRAME("10%", 5)));
    play(game, coir_animation_create_numbered(game->director, "go_%02d.png", 8, 10, 0.5));
    assert_trail("1 2 3");
    play(game, coir_animation_create_numbered(game->director, "%d%%", 10, 9, 0.5));
    assert_trail("5 4");
    static const char *const spellings[] = {"go_%02i.png", "go_%02u.png", "go_%.2d.png"};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        play(game, coir_animation_create_numbered(game->director, spellings[i], 9, 10, 0.5));
        assert_trail("2 3");
    }

    assert_int_equal(coir_animation_create_numbered(game->director, "go_%02d.png", 8, 11, 0.5).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "coir_animation_create_numbered: no loaded atlas has the frame \"go_11.png\"");
    static const char *const patterns[] = {"go", "%s", "%d%d", "%d%", "%0", "%099d", "%n"};
    for (size_t i = 0; i < COUNT(patterns); i++) {
        assert_int_equal(coir_animation_create_numbered(game->director, patterns[i], 1, 2, 0.5).id, 0);
        assert_error(COIR_ERROR_ARGUMENT, "must have one %d");
    }
    assert_int_equal(coir_animation_create_numbered(game->director, "%d", 0, INT32_MAX, 0.5).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "the number of frames");
}

static void one_file_serves_several_sheets_also_after_a_reload(void **state)
{
    fixture *game = *state;
    put_file("red.png", make_png(8, 8, 0xFF0000));
    put_file("blue.png", make_png(8, 8, 0x0000FF));
    put_text("knight.json", "{'frames':{" JSON_FRAME("a", 4, "") "},'meta':{'image':'gone.png'}}");
    coir_atlas red = coir_atlas_load_with_sheet(game->director, "knight.json", "red.png");
    coir_atlas blue = coir_atlas_load_with_sheet(game->director, "knight.json", "blue.png");
    assert_int_not_equal(red.id, blue.id);
    assert_int_equal(coir_atlas_load_with_sheet(game->director, "./knight.json", "./red.png").id, red.id);
    assert_int_equal(coir_atlas_sheet(red).id, coir_image_load(game->director, "red.png").id);

    put_text("knight.json", JSON(JSON_FRAME("a", 6, ""), ""));
    assert_non_null(coir_cache_reload(coir_cache_find_any(blue.id)));
    assert_vec2(coir_image_size(coir_atlas_image(blue, "a")), 6, 4);
    coir_node_set_position(coir_sprite_create(game->scene, coir_atlas_image(red, "a")), (coir_vec2){10, 32});
    coir_node_set_position(coir_sprite_create(game->scene, coir_atlas_image(blue, "a")), (coir_vec2){30, 32});
    shoot(game->director);
    assert_pixel(10, 32, 0xFF0000);
    assert_pixel(30, 32, 0x0000FF);

    assert_int_equal(coir_atlas_load_with_sheet(game->director, "knight.json", "green.png").id, 0);
    assert_error(COIR_ERROR_FILE, "green.png");
    coir_atlas moves = load_text(game, "moves.plist",
                                 PLIST(DICT("animations", DICT("go", NUMBER("delay", "1") ARRAY("frames", ITEM("a"))))));
    assert_int_equal(coir_atlas_sheet(moves).id, 0);
    assert_error(COIR_ERROR_STATE, "has no sheet");
    assert_int_equal(coir_atlas_load_with_sheet(game->director, "moves.plist", "red.png").id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "takes no sheet");
}

static void json_and_plists_may_be_in_utf16(void **state)
{
    fixture *game = *state;
    static const char *const texts[] = {JSON(JSON_FRAME("\xe9", 3, ""), ""), FRAMES("2", PLIST_FRAME("\xe9", 3))};
    for (size_t i = 0; i < 2 * COUNT(texts); i++) {
        const char *text = texts[i / 2];
        size_t low = i % 2, size = 2;
        uint8_t bytes[1024] = {0xFE, 0xFE};
        bytes[low] = 0xFF;
        for (; *text; text++, size += 2) {
            bytes[size + low] = *text == '\'' ? '"' : (uint8_t)*text;
        }
        put_bytes("wide", bytes, size);
        coir_atlas atlas = coir_atlas_load(game->director, "wide");
        assert_near(coir_image_size(coir_atlas_image(atlas, "é")).x, 3, 0);
        assert_true(coir_atlas_unload(atlas));
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(the_first_atlas_loaded_that_has_a_name_wins),
        atlas_test(any_order_of_loading_and_unloading_agrees_with_asking_each_atlas),
        atlas_test(animations_have_names_of_their_own_and_a_miss_suggests_one),
        atlas_test(numbered_frames_make_an_animation_in_either_direction),
        atlas_test(one_file_serves_several_sheets_also_after_a_reload),
        atlas_test(json_and_plists_may_be_in_utf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
