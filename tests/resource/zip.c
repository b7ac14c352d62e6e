/* Zips as search paths: those of a real tool, and ones that are put together here to be odd or damaged. */
#include "rig.h"

#include "base/endian.h"
#include "base/memory.h"

#include <zlib.h>

#include <stdio.h>
#include <string.h>

typedef struct entry {
    const char *name;
    const char *unicode_name; /* for Info-ZIP's extra field */
    const uint8_t *data;      /* null means a PNG of 5 x 5, stored */
    size_t size;
    bool deflated;
    uint32_t declared; /* in place of the true size */
} entry;

static uint8_t archive[1 << 16];
static size_t archive_size, list_place;

static void put(uint64_t value, size_t size)
{
    coir_little_endian_put(archive + archive_size, size, value);
    archive_size += size;
}

static void put_bytes(const void *bytes, size_t size)
{
    memcpy(archive + archive_size, bytes, size);
    archive_size += size;
}

/* The part that the two headers share. */
static void put_facts(const entry *file, size_t extra)
{
    put(20, 4);
    put(file->deflated ? 8 : 0, 6);
    put(crc32_z(0, file->data, file->size), 4);
    put(file->size, 4);
    put(file->declared ? file->declared : file->size, 4);
    put(strlen(file->name), 2);
    put(extra, 2);
}

static void build(entry file)
{
    coir_file png = make_png(5, 5, 0);
    if (!file.data) {
        file.data = png.bytes;
        file.size = png.size;
    }
    archive_size = 0;
    put_bytes("PK\3\4", 4);
    put_facts(&file, 0);
    put_bytes(file.name, strlen(file.name));
    put_bytes(file.data, file.size);

    list_place = archive_size;
    put_bytes("PK\1\2\0", 6);
    put_facts(&file, file.unicode_name ? 9 + strlen(file.unicode_name) : 0);
    put(0, 6), put(0, 8);
    put_bytes(file.name, strlen(file.name));
    if (file.unicode_name) {
        put(0x7075, 2), put(5 + strlen(file.unicode_name), 2), put(1, 5);
        put_bytes(file.unicode_name, strlen(file.unicode_name));
    }

    size_t list_size = archive_size - list_place;
    put_bytes("PK\5\6\0\0\0\0\1\0\1", 12);
    put(list_size, 4), put(list_place, 4), put(0, 2);
    coir_free(png.user);
}

/* Whether the archive, in memory, gives an image by this name. */
static bool gives(const char *name)
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_true(coir_director_add_file(director, "pack.zip", &(coir_file){.bytes = archive, .size = archive_size}));
    bool given = coir_director_add_search_path(director, "pack.zip", 1) && coir_image_load(director, name).id;
    coir_director_destroy(director);
    assert_int_equal(allocations_live(), 0);
    return given;
}

static void zip_is_searched_as_a_folder_however_it_was_written(void **state)
{
    (void)state;
    static const char *const zips[] = {"plain", "stored", "zip64", "piped", "appended"};
    for (size_t i = 0; i < COUNT(zips); i++) {
        fixture *game = fixture_open(coir_director_create(&(coir_director_desc){.width = 64, .height = 64}));
        char path[1024];
        snprintf(path, sizeof path, ZIPS "/%s.zip", zips[i]);
        assert_true(coir_director_add_search_path(game->director, EXAMPLE_ASSETS, 1));
        assert_true(coir_director_add_search_path(game->director, path, 1));
        assert_vec2(coir_image_size(coir_image_load(game->director, "héros ü.png")), 4, 4);
        assert_true(coir_image_load(game->director, "ship.png").id);
        assert_false(coir_image_load(game->director, "text").id);
        assert_error(COIR_ERROR_FILE, "text: no such file");

        fill_view(game->scene, coir_image_load(game->director, "hd\\..\\text\\green.png"));
        send_bare(game->director, COIR_EVENT_LOW_MEMORY);
        shoot(game->director);
        assert_pixel(32, 32, 0x00FF00);
        coir_director_destroy(game->director);
    }
}

static void folder_in_a_zip_is_a_search_path_with_a_scale(void **state)
{
    fixture *game = *state;
    assert_true(coir_director_add_search_path(game->director, ZIPS "/plain.zip/", 1));
    assert_true(coir_director_add_search_path(game->director, ZIPS "\\plain.zip\\hd", 4));
    assert_vec2(coir_image_size(coir_image_load(game->director, "héros ü.png")), 2, 2);
    assert_vec2(coir_image_size(coir_image_load(game->director, "text/green.png")), 16, 16);
}

/* Whether the archive lists one file in "art", by a name that reads it. */
static bool lists_one(void)
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    coir_director_add_file(director, "pack.zip", &(coir_file){.bytes = archive, .size = archive_size});
    coir_name_list list = {0};
    bool listed = coir_director_add_search_path(director, "pack.zip", 1) && coir_folder_list(director, "art", &list) &&
                  list.count == 1 && coir_image_load(director, list.names[0]).id &&
                  (strcmp(list.names[0], "art/héros.png") == 0 || strcmp(list.names[0], "art/he\xcc\x81ros.png") == 0);
    coir_name_list_free(&list);
    coir_director_destroy(director);
    return listed;
}

static void name_is_found_as_windows_and_a_mac_write_it(void **state)
{
    (void)state;
    static const entry entries[] = {
        {.name = "art/héros.png"},
        {.name = "art\\héros.png"},
        {.name = "./art/héros.png"},
        {.name = "/art/héros.png"},
        {.name = "art/h\x82ros.png"},
        {.name = "art/he\xcc\x81ros.png"},
        {.name = "art/h_ros.png", .unicode_name = "art/héros.png"},
    };
    for (size_t i = 0; i < COUNT(entries); i++) {
        build(entries[i]);
        assert_true(gives("art/héros.png"));
        assert_true(gives("art/he\xcc\x81ros.png"));
        assert_true(lists_one());
        assert_false(gives("art/heros.png"));
        assert_false(gives("art/hèros.png"));
    }
}

static void what_is_not_supported_is_named(void **state)
{
    fixture *game = *state;
    assert_true(coir_director_add_search_path(game->director, ZIPS "/encrypted.zip", 1));
    assert_false(coir_image_load(game->director, "text/green.png").id);
    assert_error(COIR_ERROR_UNSUPPORTED, "encrypted.zip/text/green.png: the file is encrypted");
    assert_true(coir_director_add_search_path(game->director, ZIPS "/bzip2.zip", 1));
    assert_false(coir_image_load(game->director, "text/green.png").id);
    assert_error(COIR_ERROR_UNSUPPORTED, "compression method 12");
    assert_false(coir_director_add_search_path(game->director, "lost.ZIP", 1));
    assert_error(COIR_ERROR_FILE, "lost.ZIP: no such file");
}

static void damage_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const struct {
        int place; /* from the list's entry */
        const char *cause;
    } cases[] = {{-20, "does not match its checksum"},
                 {0, "an entry of its list"},
                 {23, "runs past its end"},
                 {24, "two sizes"},
                 {29, "past the end of the list"},
                 {42, "not where the list says"},
                 {51 + 4, "several parts"},
                 {51 + 15, "lies outside it"},
                 {51 + 19, "lies outside it"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        build((entry){.name = "a.png"});
        archive[(ptrdiff_t)list_place + cases[i].place] ^= 0x41;
        assert_false(gives("a.png"));
        assert_non_null(strstr(coir_error_message(), "pack.zip"));
        assert_error(coir_error_code(), cases[i].cause);
    }

    build((entry){.name = "a.png"});
    while (archive_size-- > 0) {
        assert_false(gives("a.png"));
        assert_error(COIR_ERROR_FORMAT, archive_size >= 4 ? "cut short" : archive_size > 0 ? "not a zip" : "empty");
    }
}

static void bomb_and_false_size_are_refused(void **state)
{
    (void)state;
    static uint8_t zeros[8 << 20], packed[1 << 15];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, zeros, sizeof zeros), Z_OK);

    /* Without zlib's header and checksum. */
    entry bomb = {.name = "a.png", .data = packed + 2, .size = size - 6, .deflated = true, .declared = 100};
    build(bomb);
    assert_false(gives("a.png"));
    assert_error(COIR_ERROR_FORMAT, "pack.zip/a.png: the deflate data is longer than the 100 bytes");

    bomb.declared = (256 << 20) + 1;
    build(bomb);
    assert_false(gives("a.png"));
    assert_error(COIR_ERROR_LIMIT, "over 256 MiB");

    bomb.declared = 256 << 20;
    build(bomb);
    assert_false(gives("a.png"));
    assert_error(COIR_ERROR_FORMAT, "pack.zip/a.png");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zip_is_searched_as_a_folder_however_it_was_written),
        game_test(folder_in_a_zip_is_a_search_path_with_a_scale),
        cmocka_unit_test(name_is_found_as_windows_and_a_mac_write_it),
        game_test(what_is_not_supported_is_named),
        cmocka_unit_test(damage_is_refused_with_its_cause),
        cmocka_unit_test(bomb_and_false_size_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
