/* What atlas files mean, and which are refused. */
#include "rig.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_width(coir_atlas atlas, const char *name, float width)
{
    assert_vec2(coir_image_size(coir_atlas_image(atlas, name)), width, 4);
}

static void equal_names_in_two_atlases_do_not_clash(void **state)
{
    coir_atlas first = load_text(*state, "a.plist", FRAMES("2", PLIST_FRAME("hero", 5)));
    coir_atlas second = load_text(*state, "b.json", JSON(JSON_FRAME("hero", 7, ""), ""));
    assert_width(first, "hero", 5);
    assert_width(second, "hero", 7);
    assert_true(coir_atlas_unload(first));
    assert_width(second, "hero", 7);
}

static void frames_are_listed_in_order_and_an_alias_is_the_same_image(void **state)
{
    coir_atlas atlas = load_text(*state, "a.plist",
                                 FRAMES("3", DICT("z", TEXT("textureRect", "{{0,0},{5,4}}"))
                                                 DICT("a", TEXT("textureRect", "{{0,0},{4,6}}") TEXT("spriteSize", "{6,4}")
                                                               ARRAY("aliases", ITEM("twin") ITEM("z")))));
    assert_int_equal(coir_atlas_image_count(atlas), 2);
    assert_string_equal(coir_atlas_image_name(atlas, 0), "z");
    assert_string_equal(coir_atlas_image_name(atlas, 1), "a");
    assert_null(coir_atlas_image_name(atlas, 2));
    assert_error(COIR_ERROR_ARGUMENT, "outside 0 to 1");

    assert_int_equal(coir_atlas_image(atlas, "twin").id, coir_atlas_image(atlas, "a").id);
    assert_width(atlas, "twin", 6);
    assert_width(atlas, "z", 5);
    assert_int_equal(coir_atlas_image(atlas, "b").id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "a.plist has no frame named \"b\"");
    assert_int_equal(coir_atlas_image(atlas, "Twin").id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "no frame named \"Twin\", but has \"twin\"");
}

static void pivots_are_anchors_whichever_way_the_file_counts(void **state)
{
    coir_atlas plist =
        load_text(*state, "a.plist",
                  FRAMES("2", DICT("a", TEXT("frame", "{{0,0},{4,4}}") TEXT("anchor", "{0.25,0}")) PLIST_FRAME("b", 4)));
    assert_vec2(coir_image_pivot(coir_atlas_image(plist, "a")), 0.25F, 0);
    assert_vec2(coir_image_pivot(coir_atlas_image(plist, "b")), 0.5F, 0.5F);

    coir_atlas json = load_text(*state, "b.json", JSON(JSON_FRAME("a", 4, ",'pivot':{'x':0.25,'y':1}"), ""));
    assert_vec2(coir_image_pivot(coir_atlas_image(json, "a")), 0.25F, 0);

    coir_atlas sliced = load_text(
        *state, "c.json",
        JSON(JSON_FRAME("a", 8, ",'duration':1") "," JSON_FRAME("b", 8, "") "," JSON_FRAME("c", 8, ""),
             ",'slices':[{'keys':[{'frame':0}]},{'keys':[{'frame':0,'bounds':{'x':1,'y':1},'pivot':{'x':1,'y':3}},"
             "{'frame':2,'bounds':{'x':0,'y':0},'pivot':{'x':8,'y':1}}]}]"));
    assert_vec2(coir_image_pivot(coir_atlas_image(sliced, "b")), 0.25F, 0);
    assert_vec2(coir_image_pivot(coir_atlas_image(sliced, "c")), 1, 0.75F);
}

static void exponents_read_rightly_in_any_locale(void **state)
{
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("There is no German locale, so only the default is tried.\n");
    }
    coir_atlas plist =
        load_text(*state, "a.plist", FRAMES("2e0", DICT("a", TEXT("frame", "{{1e-05, 0}, {1.25E+1, 40e-1}}"))));
    coir_atlas json = load_text(*state, "b.json", JSON(JSON_FRAME("a", 1.25e1, ""), ""));
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_width(plist, "a", 12.5F);
    assert_width(json, "a", 12.5F);
}

static void marks_line_ends_backslashes_and_accents_change_nothing(void **state)
{
    put_sheet("mes dessins/été/à b.png", 8, 4, (coir_color[32]){0});
    coir_atlas plist = load_text(*state, "mes dessins/é.plist",
                                 "\xef\xbb\xbf\r\n" PLIST(DICT("frames", PLIST_FRAME("café &amp; thé", 5)) "\r\n" DICT(
                                     "metadata", NUMBER("format", "2") TEXT("textureFileName", "été\\à b.png"))));
    assert_width(plist, "café & thé", 5);
    coir_atlas json = load_text(
        *state, "mes dessins/é.json",
        "\xef\xbb\xbf{\r\n'frames':{" JSON_FRAME("caf\\u00e9", 6, "") "},\r\n'meta':{'image':'.\\\\été\\\\à b.png'}}\r\n");
    assert_width(json, "café", 6);
    assert_int_equal(coir_atlas_load(((fixture *)*state)->director, "mes dessins\\é.json").id, json.id);
}

static void sheet_is_found_as_each_tool_names_it(void **state)
{
    put_sheet("art/b@2x.png", 16, 16, (coir_color[256]){0});
    const char *const files[][2] = {
        {"art/b@2x.json", "{'frames':{" JSON_FRAME("a", 8, "") "}}"},
        {"art/c.json", "{'frames':{" JSON_FRAME("a", 8, "") "},'meta':{'image':'C:\\\\Users\\\\Ann\\\\b@2x.png'}}"},
        {"art/d.plist",
         PLIST(DICT("frames", PLIST_FRAME("a", 8)) DICT("metadata", NUMBER("format", "2") TEXT("textureFileName", "b.png")
                                                                        TEXT("realTextureFileName", "b@2x.png")))},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_vec2(coir_image_size(coir_atlas_image(load_text(*state, files[i][0], files[i][1]), "a")), 4, 2);
    }
    assert_warned(NULL);
}

static void what_will_look_wrong_is_warned_of(void **state)
{
    assert_true(load_text(*state, "a.plist", FRAMES("2", PLIST_FRAME("wide", 65))).id);
    assert_warned("a.plist: the frame \"wide\" reaches outside sheet.png, which is 64 x 64");
}

static void frames_take_the_density_of_the_sheets_name_or_else_of_the_atlass(void **state)
{
    put_sheet("b@4x.png", 16, 16, (coir_color[256]){0});
    coir_atlas plain = load_text(*state, "a@2x.json", JSON(JSON_FRAME("a", 8, ""), ""));
    coir_atlas both = load_text(*state, "b@2x.json", "{'frames':{" JSON_FRAME("a", 8, "") "},'meta':{'image':'b@4x.png'}}");
    assert_vec2(coir_image_size(coir_atlas_image(plain, "a")), 4, 2);
    assert_vec2(coir_image_size(coir_atlas_image(both, "a")), 2, 1);
}

static void sheet_that_a_dense_folder_replaces_keeps_its_frames(void **state)
{
    fixture *game = *state;
    put_sheet("hd/sheet.png", 16, 16, (coir_color[256]){0});
    coir_director_add_search_path(game->director, "hd", 2);
    coir_atlas coarse = load_text(game, "a.json", JSON(JSON_FRAME("a", 8, ""), ",'size':{'w':8,'h':8}"));
    coir_atlas fine = load_text(game, "b.json", JSON(JSON_FRAME("a", 8, ""), ",'size':{'w':16,'h':16}"));
    assert_vec2(coir_image_size(coir_atlas_image(coarse, "a")), 8, 4);
    assert_vec2(coir_image_size(coir_atlas_image(fine, "a")), 4, 2);
}

#define POLYGON(vertices, triangles)                                                                                       \
    FRAMES("2", DICT("a", TEXT("frame", "{{0,0},{4,4}}") TEXT("vertices", vertices) TEXT("verticesUV", "0 0 1 0 0 1")      \
                              TEXT("triangles", triangles)))
#define TAG(members) JSON(JSON_FRAME("a", 4, ""), ",'frameTags':[{" members "}]")

static void bad_files_are_refused_with_the_place_and_the_cause(void **state)
{
    static const struct {
        const char *text;
        coir_error code;
        const char *words;
    } files[] = {
        {"", COIR_ERROR_FORMAT, "bad: the file is empty"},
        {"bplist00\xd1\x01", COIR_ERROR_FORMAT, "bad: byte 10: the binary plist is damaged"},
        {"<plist><dict><key>frames</key><dict>", COIR_ERROR_FORMAT, "bad: line 1: the file is cut short"},
        {"{\"frames\":\n{\"a\":nan}\n}", COIR_ERROR_FORMAT, "bad: line 2: the JSON is damaged at column 6"},
        {"\x89PNG\r\n\x1a\n", COIR_ERROR_FORMAT, "bad: this is an image"},
        {"<plist><array/></plist>", COIR_ERROR_FORMAT, "must hold one <dict>"},
        {PLIST("<key>a</key>"), COIR_ERROR_FORMAT, "line 3: <dict> ends with a <key> that has no value"},
        {PLIST("<true/>"), COIR_ERROR_FORMAT, "<true> has no <key>"},
        {PLIST("<key>a</key><key>b</key>"), COIR_ERROR_FORMAT, "where a value should be"},
        {PLIST("<key>a</key><set/>"), COIR_ERROR_FORMAT, "<set> is no part"},
        {PLIST(TEXT("a", "<true/>")), COIR_ERROR_FORMAT, "can only hold text"},
        {PLIST(""), COIR_ERROR_FORMAT, "line 2: the plist has no \"frames\""},
        {PLIST(ARRAY("frames", "")), COIR_ERROR_FORMAT, "line 3: \"frames\" is an array, not a dict"},
        {FRAMES("4", ""), COIR_ERROR_UNSUPPORTED, "line 4: the atlas has format 4"},
        {FRAMES("two", ""), COIR_ERROR_FORMAT, "\"format\" is \"two\", which is not a number"},
        {FRAMES("3", PLIST_FRAME("a", 4)), COIR_ERROR_FORMAT, "line 3: the dict has no \"textureRect\""},
        {FRAMES("2", DICT("a", TEXT("frame", "{{0,0},{4,5,4}}"))), COIR_ERROR_FORMAT, "not {{x,y},{width,height}}"},
        {FRAMES("2", PLIST_FRAME("a", -4)), COIR_ERROR_FORMAT, "negative"},
        {FRAMES("2", PLIST_FRAME("a", 4e9)), COIR_ERROR_LIMIT, "line 3: the frame has a size or an offset of 4e+09"},
        {POLYGON("0 0 1 0 0 1", "0 1 3"), COIR_ERROR_FORMAT, "names vertex 3"},
        {POLYGON("0 0 1 0", "0 1 1"), COIR_ERROR_FORMAT, "as many pairs"},
        {POLYGON("0 0 1 x", "0 1 1"), COIR_ERROR_FORMAT, "\"vertices\" is not a list of numbers"},
        {"[1]", COIR_ERROR_FORMAT, "bad: line 1"},
        {"{'textures':[]}", COIR_ERROR_UNSUPPORTED, "Phaser"},
        {"{'frames':[\n{'frame':{'x':0,'y':0,'w':1,'h':1}}]}", COIR_ERROR_FORMAT, "line 2: the frame has no \"filename\""},
        {JSON("'a':{}", ""), COIR_ERROR_FORMAT, "the frame has no \"frame\""},
        {JSON(JSON_FRAME("a", "4", ""), ""), COIR_ERROR_FORMAT, "\"frame\" has no number \"w\""},
        {JSON(JSON_FRAME("a", 1e999, ""), ""), COIR_ERROR_LIMIT, "the limit is 65536"},
        {JSON(JSON_FRAME("a", 4, ",'duration':-1"), ""), COIR_ERROR_FORMAT, "duration is -1"},
        {JSON(JSON_FRAME("a", 4, ",'vertices':[[1]]"), ""), COIR_ERROR_FORMAT, "not an array of 2 numbers"},
        {TAG("'from':1,'to':0"), COIR_ERROR_FORMAT, "line 2: the tag's \"from\" and \"to\""},
        {TAG("'from':0,'to':0,'direction':'up'"), COIR_ERROR_FORMAT, "\"up\" is not a direction"},
        {TAG("'from':0,'to':0,'repeat':'often'"), COIR_ERROR_FORMAT, "\"repeat\" is not a count"},
        {"{'frames':{},'meta':{'image':'lost.png'}}", COIR_ERROR_FILE, "lost.png"},
        {"{'frames':{},'meta':{'image':'bad'}}", COIR_ERROR_FORMAT, "not a PNG"},
        {PLIST(DICT("animations", DICT("a", ""))), COIR_ERROR_FORMAT, "no \"delay\""},
        {PLIST(DICT("animations", "") DICT("properties", NUMBER("format", "3"))), COIR_ERROR_UNSUPPORTED, "format 3"},
        {PLIST(DICT("animations", "") DICT("properties", ARRAY("spritesheets", ITEM("bad")))), COIR_ERROR_FORMAT,
         "bad is listed as a sprite sheet, but holds animations"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_int_equal(load_text(*state, "bad", files[i].text).id, 0);
        assert_error(files[i].code, files[i].words);
    }
}

/* Writes `first`, `count` of `middle`, and `last`. */
static coir_atlas load_repeated(fixture *game, const char *first, const char *middle, int count, const char *last)
{
    size_t room = strlen(first) + strlen(middle) * (size_t)count + strlen(last) + 1;
    char *text = malloc(room);
    size_t size = (size_t)snprintf(text, room, "%s", first);
    for (int i = 0; i <= count; i++) {
        size += (size_t)snprintf(text + size, room - size, "%s", i < count ? middle : last);
    }
    coir_atlas atlas = load_text(game, "bad", text);
    free(text);
    return atlas;
}

static void deep_nesting_and_tags_that_multiply_are_refused(void **state)
{
    assert_int_equal(load_repeated(*state, "<plist><dict><key>a</key>", "<array>", 100000, "").id, 0);
    assert_error(COIR_ERROR_LIMIT, "nested");
    assert_int_equal(load_repeated(*state, "{'frames':", "[", 100000, "").id, 0);
    assert_error(COIR_ERROR_LIMIT, "nested");

    static char start[100000] = "{'frames':{" JSON_FRAME("a", 4, "");
    size_t size = strlen(start);
    for (int i = 0; i < 2000; i++) {
        size += (size_t)snprintf(start + size, sizeof start - size, "%s",
                                 i < 1999 ? "," JSON_FRAME("a", 4, "") : "},'meta':{'frameTags':[");
    }
    assert_int_equal(load_repeated(*state, start, "{'from':0,'to':1999},", 1000, "{'from':0,'to':0}]}}").id, 0);
    assert_error(COIR_ERROR_LIMIT, "frames in its animations");
}

static void real_atlases_load_with_every_frame(void **state)
{
    (void)state;
    const char *corpus = getenv("COIR_CORPUS");
    if (!corpus || !*corpus) {
        print_message("COIR_CORPUS is not set, so no real files are tried.\n");
        skip();
    }
    char path[2048], row[1024];
    snprintf(path, sizeof path, "%s/expected.tsv", corpus);
    FILE *table = fopen(path, "r");
    assert_non_null(table);

    coir_director *director = coir_director_create(&(coir_director_desc){0});
    coir_director_add_search_path(director, corpus, 1);
    int checked = 0;
    while (fgets(row, sizeof row, table)) {
        char *facts = strstr(row, "\tatlas\t");
        if (facts) {
            *facts = '\0';
            coir_atlas atlas = coir_atlas_load(director, row);
            assert_int_equal(coir_atlas_image_count(atlas), strtol(strstr(facts + 1, "frames=") + 7, NULL, 10));
            for (int i = 0; i < coir_atlas_image_count(atlas); i++) {
                assert_true(coir_atlas_image(atlas, coir_atlas_image_name(atlas, i)).id);
            }
            checked++;
        }
    }
    fclose(table);
    coir_director_destroy(director);
    assert_true(checked > 0);
    assert_warned(NULL);
}

static void a_sprite_follows_its_pivots_until_the_game_sets_an_anchor(void **state)
{
    fixture *game = *state;
    coir_atlas atlas = load_text(game, "a.json",
                                 JSON(JSON_FRAME("a", 4, ",'pivot':{'x':0.25,'y':1}") "," JSON_FRAME(
                                          "b", 4, ",'anchor':{'x':1,'y':0}") "," JSON_FRAME("c", 4, ""),
                                      ""));
    coir_node sprite = coir_sprite_create(game->scene, coir_atlas_image(atlas, "a"));
    assert_vec2(coir_node_anchor(sprite), 0.25F, 0);
    coir_sprite_set_image(sprite, coir_atlas_image(atlas, "b"));
    assert_vec2(coir_node_anchor(sprite), 1, 1);
    coir_sprite_set_image(sprite, coir_atlas_image(atlas, "c"));
    assert_vec2(coir_node_anchor(sprite), 0.5F, 0.5F);

    coir_node_set_anchor(sprite, (coir_vec2){0.5F, 0.5F});
    coir_sprite_set_image(sprite, coir_atlas_image(atlas, "a"));
    assert_vec2(coir_node_anchor(sprite), 0.5F, 0.5F);
}

static void the_declared_scale_is_the_density_unless_a_name_has_one(void **state)
{
    static const char halved[] = JSON(JSON_FRAME("a", 8, ""), ",'scale':'0.5'");
    assert_vec2(coir_image_size(coir_atlas_image(load_text(*state, "a.json", halved), "a")), 16, 8);
    assert_vec2(coir_image_size(coir_atlas_image(load_text(*state, "a@1x.json", halved), "a")), 8, 4);
    coir_atlas doubled = load_text(*state, "b.json", JSON(JSON_FRAME("a", 8, ""), ",'scale':2"));
    assert_vec2(coir_image_size(coir_atlas_image(doubled, "a")), 4, 2);
    assert_int_equal(load_text(*state, "c.json", JSON(JSON_FRAME("a", 8, ""), ",'scale':'0'")).id, 0);
    assert_error(COIR_ERROR_FORMAT, "line 2: \"scale\" is not a number");

    assert_true(coir_director_add_search_path(((fixture *)*state)->director, "hd", 2));
    assert_vec2(coir_image_size(coir_atlas_image(load_text(*state, "d.json", halved), "a")), 8, 4);
}

/* Its frames are read in batches, whose ends fall in another place for each count. */
static void a_long_json_keeps_its_order_and_its_lines(void **state)
{
    static const char *const endings[][2] = {
        {"]}", NULL},
        {",\n]}", "trailing comma"},
        {",{'filename':'x'}]}", "the frame has no \"frame\""},
        {",{'filename' 'x'}]}", "the JSON is damaged at column"},
        {"}}", "the JSON is damaged at column"},
        {"]}]", "more after the end"},
    };
    for (int count = 40; count < 200; count += 3) {
        static char text[32768];
        int length = snprintf(text, sizeof text, "{'meta':{'image':'sheet.png'},'frames':[");
        for (int i = 0; i < count; i++) {
            length +=
                snprintf(text + length, sizeof text - (size_t)length,
                         "%s\n{'filename':'],\\'{%d','duration':%d,'frame':{'x':0,'y':0,'w':1,'h':1}}", i ? "," : "", i, i);
        }
        for (size_t i = 0; i < COUNT(endings); i++) {
            char words[32];
            snprintf(text + length, sizeof text - (size_t)length, "%*s%s", count % 2 ? 5000 : 0, "", endings[i][0]);
            coir_atlas atlas = load_text(*state, "long", text);
            if (endings[i][1]) {
                snprintf(words, sizeof words, "long: line %d: ", count + 1);
                assert_int_equal(atlas.id, 0);
                assert_non_null(strstr(coir_error_message(), words));
                assert_error(COIR_ERROR_FORMAT, endings[i][1]);
                continue;
            }
            snprintf(words, sizeof words, "],\"{%d", count - 1);
            assert_string_equal(coir_atlas_image_name(atlas, count - 1), words);
            assert_near(coir_animation_duration(coir_atlas_animation(atlas, "")), count * (count - 1) / 2000.0, 1e-9);
            coir_atlas_unload(atlas);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(a_long_json_keeps_its_order_and_its_lines),
        atlas_test(equal_names_in_two_atlases_do_not_clash),
        atlas_test(frames_are_listed_in_order_and_an_alias_is_the_same_image),
        atlas_test(pivots_are_anchors_whichever_way_the_file_counts),
        atlas_test(exponents_read_rightly_in_any_locale),
        atlas_test(marks_line_ends_backslashes_and_accents_change_nothing),
        atlas_test(sheet_is_found_as_each_tool_names_it),
        atlas_test(what_will_look_wrong_is_warned_of),
        atlas_test(frames_take_the_density_of_the_sheets_name_or_else_of_the_atlass),
        atlas_test(sheet_that_a_dense_folder_replaces_keeps_its_frames),
        atlas_test(bad_files_are_refused_with_the_place_and_the_cause),
        atlas_test(deep_nesting_and_tags_that_multiply_are_refused),
        atlas_test(real_atlases_load_with_every_frame),
        atlas_test(a_sprite_follows_its_pivots_until_the_game_sets_an_anchor),
        atlas_test(the_declared_scale_is_the_density_unless_a_name_has_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
