/* JSON, XML plists and binary plists, however they were saved. */
#include "rig.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static coir_value load_sample(fixture *game, const char *name)
{
    assert_true(coir_director_add_search_path(game->director, SAMPLES, 1));
    coir_value root = coir_data_root(coir_data_load(game->director, name));
    assert_int_not_equal(root.id, 0);
    return root;
}

static void assert_same(coir_value a, coir_value b) /* NOLINT(misc-no-recursion) */
{
    assert_int_equal(coir_value_type_of(a), coir_value_type_of(b));
    assert_int_equal(coir_value_count(a), coir_value_count(b));
    assert_string_equal(coir_value_key(a) ? coir_value_key(a) : "none", coir_value_key(b) ? coir_value_key(b) : "none");
    if (coir_value_type_of(a) == COIR_VALUE_STRING) {
        assert_string_equal(coir_value_string(a, "a"), coir_value_string(b, "b"));
    } else if (coir_value_type_of(a) == COIR_VALUE_NUMBER) {
        assert_near(coir_value_number(a, 1), coir_value_number(b, 2), 0);
        assert_int_equal(coir_value_int(a, 7), coir_value_int(b, 7));
    } else if (coir_value_type_of(a) == COIR_VALUE_BOOL) {
        assert_int_equal(coir_value_bool(a, true), coir_value_bool(b, false));
    }
    for (int i = 0; i < coir_value_count(a); i++) {
        assert_same(coir_value_at(a, i), coir_value_at(b, i));
    }
}

static void all_three_formats_give_one_tree_in_any_locale(void **state)
{
    (void)setlocale(LC_NUMERIC, "de_DE.UTF-8");
    coir_value json = load_sample(*state, "game.json"), binary = load_sample(*state, "game-binary.plist");
    assert_same(json, load_sample(*state, "game.plist"));
    assert_same(json, binary);
    (void)setlocale(LC_NUMERIC, "C");

    assert_string_equal(coir_value_key(coir_value_at(binary, 0)), "zebra");
    coir_value shield = coir_value_at(coir_value_find(binary, "items"), 1);
    assert_string_equal(coir_value_string(coir_value_find(shield, "name"), ""), "盾 🛡");
    assert_int_equal(coir_value_int(coir_value_at(coir_value_find(binary, "numbers"), 4), 0), 9007199254740993);
    assert_near(coir_value_number(coir_value_at(coir_value_find(binary, "numbers"), 9), 0), 1.0 / 3, 0);
    assert_int_equal(coir_value_line(shield), 0);
    assert_int_equal(coir_value_int(shield, 3), 3);
    assert_error(COIR_ERROR_FORMAT, "game-binary.plist: an item is an object");
}

static size_t put_unit(uint8_t *out, size_t size, uint32_t unit, bool big_endian)
{
    out[size + !big_endian] = (uint8_t)(unit >> 8);
    out[size + big_endian] = (uint8_t)unit;
    return size + 2;
}

static size_t to_utf16(uint8_t *out, const uint8_t *text, bool big_endian)
{
    size_t size = 0;
    while (*text) {
        int more = (*text >= 0xC0) + (*text >= 0xE0) + (*text >= 0xF0);
        uint32_t code = *text++ & (more ? 0x3FU >> more : 0x7FU);
        for (; more > 0; more--) {
            code = code << 6 | (*text++ & 0x3FU);
        }
        size = code > 0xFFFF ? put_unit(out, size, 0xD7C0 + (code >> 10), big_endian) : size;
        size = put_unit(out, size, code > 0xFFFF ? 0xDC00 | (code & 0x3FF) : code, big_endian);
    }
    return size;
}

static void files_from_windows_read_the_same_with_the_same_lines(void **state)
{
    fixture *game = *state;
    static const char *const names[] = {"game.json", "game.plist"};
    for (size_t i = 0; i < COUNT(names); i++) {
        coir_value clean = load_sample(game, names[i]);
        coir_file file;
        assert_true(coir_file_read(game->director, names[i], &file));
        static uint8_t text[8192], wide[2 * sizeof text];
        size_t size = 3;
        memcpy(text, "\xef\xbb\xbf", size);
        for (size_t k = 0; k <= file.size; k++) {
            text[size] = '\r';
            size += file.bytes[k] == '\n' && file.bytes[k - 1] != '\r';
            text[size++] = file.bytes[k];
        }
        coir_file_close(&file);

        coir_value saved[] = {load_bytes(game, text, size - 1), load_bytes(game, wide, to_utf16(wide, text, false)),
                              load_bytes(game, wide, to_utf16(wide, text, true))};
        for (size_t k = 0; k < COUNT(saved); k++) {
            assert_same(clean, saved[k]);
            assert_int_equal(coir_value_line(coir_value_find(saved[k], "dates")),
                             coir_value_line(coir_value_find(clean, "dates")));
        }
    }
}

static void a_plists_root_may_be_an_array(void **state)
{
    assert_same(load_text(*state, "<plist><array><integer> 0x1F </integer><real/><string/></array></plist>"),
                load_text(*state, "[31,0,'']"));
}

static void a_mistake_gives_the_file_and_the_line(void **state)
{
    static const char *const files[][2] = {
        {"", "data: the file is empty"},
        {"{'a':1,\n'b':2,\n}", "data: line 2: the JSON is damaged at column 6: trailing comma"},
        {"{'a':1\n'b':2}", "data: line 2: the JSON is damaged at column 1"},
        {"[1,\n2", "data: line 2: the file is cut short"},
        {"{\n// cheap\n}", "; JSON has no comments"},
        {"[\xc2\xa0]", "; this is a no-break space"},
        {"['C:\\art']", "; write \\\\ for a backslash"},
        {"[NaN]", "; JSON has no NaN"},
        {"{“a”:1}", "; use straight double quotes"},
        {"[]\n[]", "data: line 2: there is more after the end"},
        {"[\n'caf\xe9']", "save the file as UTF-8"},
        {"[\n1e999]", "data: line 2: the JSON is damaged"},
        {"<plist><dict>\n<key>a</key>\n<real>1,5</real></dict></plist>", "data: line 3: \"1,5\" is not a finite number"},
        {"<plist><dict>\n<key>a</key></dict></plist>", "data: line 2: <dict> ends with a <key>"},
        {"<plist><true/>\n<true/></plist>", "data: line 2: <true> is out of place"},
        {"<map/>", "data: line 1: <map> is not <plist>"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_int_equal(load_text(*state, files[i][0]).id, 0);
        assert_error(COIR_ERROR_FORMAT, files[i][1]);
    }
}

static void json_past_a_limit_is_refused(void **state)
{
    size_t size = 2 * (4 << 20) + 1;
    char *text = malloc(size);
    assert_non_null(text);
    for (size_t depth = 128; depth <= 129; depth++) {
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        assert_int_equal(load_bytes(*state, text, 2 * depth).id != 0, depth == 128);
    }
    assert_error(COIR_ERROR_LIMIT, "line 1: values are nested over 128 deep");

    for (size_t i = 0; i < size; i++) {
        text[i] = i % 2 ? '0' : ',';
    }
    text[0] = '[';
    text[size - 1] = ']';
    assert_int_equal(load_bytes(*state, text, size).id, 0);
    assert_error(COIR_ERROR_LIMIT, "over 4194304 values");
    free(text);
}

/* ---- Binary plists ---- */

/* Each object has `width` bytes, and the first is the root. Offsets have two bytes, and references one. */
static coir_value load_objects(fixture *game, const void *objects, size_t width, size_t count)
{
    uint8_t file[2048] = "bplist00";
    size_t table = 8 + width * count, size = table;
    memcpy(file + 8, objects, width * count);
    for (size_t i = 0; i < count; i++) {
        size = put_unit(file, size, (uint32_t)(8 + width * i), true);
    }
    file[size + 6] = 2;
    file[size + 7] = 1;
    file[size + 15] = (uint8_t)count;
    return load_bytes(game, file, put_unit(file, size + 30, (uint32_t)table, true));
}

/* Each array holds the next, `times` times over. */
static coir_value load_chain(fixture *game, uint8_t arrays, uint8_t times)
{
    uint8_t objects[256][3];
    for (uint8_t i = 0; i < arrays; i++) {
        memcpy(objects[i], (uint8_t[]){0xA0 | times, (uint8_t)(i + 1), (uint8_t)(i + 1)}, 3);
    }
    memcpy(objects[arrays], (uint8_t[]){0x10, 42, 0}, 3);
    return load_objects(game, objects, 3, (size_t)arrays + 1);
}

static void a_binary_plist_may_share_objects_but_not_without_end(void **state)
{
    assert_same(load_chain(*state, 2, 2), load_text(*state, "[[42,42],[42,42]]"));
    assert_int_not_equal(load_chain(*state, 126, 1).id, 0);
    assert_int_equal(load_chain(*state, 127, 1).id, 0);
    assert_error(COIR_ERROR_LIMIT, "nested over 127 deep");

    long before = allocations_made();
    assert_int_equal(load_chain(*state, 60, 2).id, 0);
    assert_error(COIR_ERROR_LIMIT, "over 4194304 values");
    assert_in_range(allocations_made() - before, 1, 12);

    assert_int_equal(load_objects(*state, "\xa1\x00", 2, 1).id, 0);
    assert_error(COIR_ERROR_LIMIT, "nested over");
}

static void a_damaged_binary_plist_gives_the_byte(void **state)
{
    assert_near(coir_value_number(load_objects(*state, "\x22\x3f\xc0\0\0", 5, 1), 0), 1.5, 0);
    static const char *const objects[][2] = {
        {"\xa1\x05\x09", "byte 8: the binary plist is damaged: an object refers to one that is not there"},
        {"\x5f\x10\x7f", "runs past the end"},
        {"\x13\x01\x01", "runs past the end"},
        {"\x5f\x50\x01", "no valid length"},
        {"\x21\x01\x01", "no valid size"},
        {"\x52\xff\xfe", "not valid text"},
        {"\x70\x01\x01", "no known type"},
    };
    for (size_t i = 0; i < COUNT(objects); i++) {
        assert_int_equal(load_objects(*state, objects[i][0], 3, 1).id, 0);
        assert_error(COIR_ERROR_FORMAT, objects[i][1]);
    }
    assert_int_equal(load_objects(*state, "\xd1\x01\x01\x09\x09\x09", 3, 2).id, 0);
    assert_error(COIR_ERROR_FORMAT, "a key that is not a string");
    assert_int_equal(load_objects(*state, "\x80\x01", 2, 1).id, 0);
    assert_error(COIR_ERROR_UNSUPPORTED, "NSKeyedArchiver");

    coir_file file;
    assert_true(coir_file_read(((fixture *)*state)->director, SAMPLES "/game-binary.plist", &file));
    for (size_t size = 7; size < file.size; size += 13) {
        assert_int_equal(load_bytes(*state, file.bytes, size).id, 0);
        assert_error(COIR_ERROR_FORMAT, "data: byte ");
    }
    coir_file_close(&file);
}

static void atlases_and_particles_may_be_binary(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
    assert_same(load_sample(*state, "props-binary.plist"), load_sample(*state, "props.plist"));
    coir_atlas xml = coir_atlas_load(director, "props.plist"), binary = coir_atlas_load(director, "props-binary.plist");
    assert_true(coir_atlas_image_count(binary) > 1);
    assert_int_equal(coir_atlas_image_count(binary), coir_atlas_image_count(xml));
    for (int i = 0; i < coir_atlas_image_count(xml); i++) {
        coir_vec2 size = coir_image_size(coir_atlas_image(xml, coir_atlas_image_name(xml, i)));
        assert_vec2(coir_image_size(coir_atlas_image(binary, coir_atlas_image_name(binary, i))), size.x, size.y);
    }

    coir_node scene = ((fixture *)*state)->scene;
    coir_emitter_desc expected =
        coir_emitter_describe(coir_emitter_create_from(scene, coir_particles_load(director, "campfire.plist")));
    coir_emitter_desc desc =
        coir_emitter_describe(coir_emitter_create_from(scene, coir_particles_load(director, "campfire-binary.plist")));
    assert_true(desc.rate > 0 && desc.image.id);
    assert_near(desc.rate, expected.rate, 0);
    assert_near(desc.life.value, expected.life.value, 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(all_three_formats_give_one_tree_in_any_locale),
        game_test(files_from_windows_read_the_same_with_the_same_lines),
        game_test(a_plists_root_may_be_an_array),
        game_test(a_mistake_gives_the_file_and_the_line),
        game_test(json_past_a_limit_is_refused),
        game_test(a_binary_plist_may_share_objects_but_not_without_end),
        game_test(a_damaged_binary_plist_gives_the_byte),
        game_test(atlases_and_particles_may_be_binary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
