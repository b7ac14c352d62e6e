/* A game's own files: reading them, asking for them and listing them, wherever they are. */
#include "rig.h"

#include "support/memory_disk.h"

#include <stdio.h>
#include <string.h>

static const char *listing(coir_director *director, const char *folder)
{
    static char text[1024];
    coir_name_list list;
    assert_true(coir_folder_list(director, folder, &list));
    text[0] = '\0';
    for (int i = 0; i < list.count; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", i ? "|" : "", list.names[i]);
        assert_int_equal(coir_file_exists(director, list.names[i]), list.names[i][strlen(list.names[i]) - 1] != '/');
    }
    coir_name_list_free(&list);
    assert_null(list.names);
    return text;
}

static coir_director *with_scratch(void **state, const char *folder)
{
    coir_director *director = ((fixture *)*state)->director;
    empty_scratch();
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", SCRATCH, folder);
    empty_folder(path);
    assert_true(coir_director_add_search_path(director, SCRATCH, 1));
    return director;
}

static void assert_text(coir_director *director, const char *path, const char *text)
{
    coir_file file;
    assert_true(coir_file_read(director, path, &file));
    assert_int_equal(file.size, strlen(text));
    assert_string_equal((const char *)file.bytes, text);
    coir_file_close(&file);
    coir_file_close(&file);
}

static void a_file_is_read_from_the_first_place_that_has_it(void **state)
{
    coir_director *director = with_scratch(state, "mod");
    save_text("story é.txt", "base");
    save_text("empty.txt", "");
    save_text("mod/story é.txt", "mod");
    assert_text(director, "story é.txt", "base");
    assert_text(director, "mod\\..\\empty.txt", "");
    coir_director_add_search_path(director, SCRATCH "/mod", 1);
    assert_text(director, "story é.txt", "mod");
    coir_director_add_file(director, "story é.txt", &(coir_file){.bytes = (const uint8_t *)"memory, and more", .size = 6});
    assert_text(director, "story é.txt", "memory");

    assert_false(coir_file_exists(director, "absent.txt") || coir_file_exists(director, "mod"));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    coir_file file = {.size = 1};
    assert_false(coir_file_read(director, "absent.txt", &file));
    assert_error(COIR_ERROR_FILE, "coir_file_read: absent.txt: no such file");
    assert_int_equal(file.size, 0);
}

static void a_zip_is_read_and_listed_however_it_was_written(void **state)
{
    (void)state;
    static const char *const zips[] = {"plain", "stored", "zip64", "piped", "appended"};
    for (size_t i = 0; i < COUNT(zips); i++) {
        coir_director *director = coir_director_create(&(coir_director_desc){0});
        char path[1024];
        snprintf(path, sizeof path, ZIPS "/%s.zip", zips[i]);
        assert_true(coir_director_add_search_path(director, path, 1));
        assert_string_equal(listing(director, "hd"), "hd/héros ü.png");
        assert_string_equal(listing(director, ".\\text\\"), "text/green.png");
        assert_string_equal(listing(director, "tex"), "");
        assert_false(coir_file_exists(director, "text"));

        coir_file file;
        assert_false(coir_file_exists(director, "") || coir_file_exists(director, "."));
        assert_false(coir_file_read(director, "", &file));
        assert_error(COIR_ERROR_FILE, "the path is empty");
        assert_true(coir_file_read(director, "text/green.png", &file));
        coir_director_destroy(director);
        assert_int_equal(file.size, 852);
        assert_memory_equal(file.bytes + file.size - 8, "IEND\xae\x42\x60\x82", 9);
        coir_file_close(&file);
        assert_int_equal(allocations_live(), 0);
    }
}

static void a_list_joins_the_search_paths_in_one_order(void **state)
{
    coir_director *director = with_scratch(state, "text/b/c");
    empty_folder(SCRATCH "/text/empty/inner");
    static const char *const names[] = {"text/z",  "text/b/c/d",     "text/Z9",   "text/.hidden", "text/empty/.keep",
                                        "text/10", "text/green.png", "text/日本", "text/9",       "text/ém"};
    for (size_t i = 0; i < COUNT(names); i++) {
        save_text(names[i], "");
    }
    coir_director_add_search_path(director, ZIPS "/plain.zip", 1);
    add_text(director, "text/b/other", "");
    add_text(director, "text/f", "");
    add_text(director, "text/.git/config", "");
    add_text(director, "texture", "");

    /* As a Mac writes it. */
    add_text(director, "text/e\xcc\x81m", "");
    assert_string_equal(listing(director, "text"),
                        "text/10|text/9|text/Z9|text/b/|text/e\xcc\x81m|text/f|text/green.png|text/z|text/日本");
    assert_string_equal(listing(director, "text/b/"), "text/b/c/|text/b/other");
    assert_string_equal(listing(director, "absent"), "");
    assert_string_equal(listing(director, "text/z"), "");
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void a_hosts_reader_is_asked_for_files_but_cannot_list(void **state)
{
    (void)state;
    put_bytes("assets/levels/one.txt", "abc", 3);
    coir_director *director = coir_director_create(&(coir_director_desc){.read = read_memory_disk});
    assert_text(director, "levels/one.txt", "abc");
    assert_true(coir_file_exists(director, "levels/one.txt"));
    assert_false(coir_file_exists(director, "levels/two.txt"));
    coir_name_list list;
    assert_false(coir_folder_list(director, "levels", &list));
    assert_error(COIR_ERROR_UNSUPPORTED, "cannot list a folder");

    add_text(director, "levels/two.txt", "");
    add_text(director, "top", "");
    assert_string_equal(listing(director, ""), "levels/|top");
    coir_director_destroy(director);
    empty_memory_disk();
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    coir_director *director = with_scratch(state, "levels/deep");
    save_text("levels/a", "text");
    save_text("levels/deep/b", "text");
    for (long granted = 0, refused = 1; refused; granted++) {
        coir_name_list list;
        coir_file file = {0};
        allocation_fail_after(granted);
        bool worked = coir_folder_list(director, "levels", &list) && coir_file_read(director, list.names[0], &file);
        refused = allocation_failed();
        assert_int_equal(worked, !refused);
        assert_true(refused ? coir_error_code() == COIR_ERROR_MEMORY : list.count == 2 && file.size == 4);
        coir_name_list_free(&list);
        coir_file_close(&file);
    }
    allocation_fail_after(-1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zip_is_read_and_listed_however_it_was_written),
        cmocka_unit_test(a_hosts_reader_is_asked_for_files_but_cannot_list),
        game_test(a_file_is_read_from_the_first_place_that_has_it),
        game_test(a_list_joins_the_search_paths_in_one_order),
        game_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
