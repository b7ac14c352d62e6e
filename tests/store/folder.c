#define _DEFAULT_SOURCE

#include "rig.h"

#include "base/memory.h"

#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_folder(const char *id, const char *expected)
{
    char *folder = NULL;
    assert_true(coir_store_folder(id, &folder));
    assert_string_equal(folder, expected);
    coir_free(folder);
}

static void folder_is_under_the_data_home_and_is_not_created(void **state)
{
    (void)state;
    setenv("HOME", SCRATCH "/home", 1);
    setenv("XDG_DATA_HOME", SCRATCH "/data/", 1);
    assert_folder("org.example.clicker", SCRATCH "/data/org.example.clicker");
    assert_folder("My Game: 2/3", SCRATCH "/data/My-Game-2-3+2aa8820228e2e793");

    setenv("XDG_DATA_HOME", "", 1);
    assert_folder("console", SCRATCH "/home/.local/share/console");
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_folder("com.example.go", SCRATCH "/home/.local/share/com.example.go");
    assert_false(exists(SCRATCH));

    char expected[1024] = "", *folder = NULL;
    const struct passwd *account = getpwuid(getuid());
    if (account) {
        snprintf(expected, sizeof expected, "%s/.local/share/go", strcmp(account->pw_dir, "/") == 0 ? "" : account->pw_dir);
    }
    unsetenv("HOME");
    assert_folder("go", expected);
    assert_false(coir_store_folder("", &folder));
    assert_error(COIR_ERROR_ARGUMENT, "id");
    assert_null(folder);
}

static void any_text_gets_a_safe_folder_of_its_own(void **state)
{
    (void)state;
    static char long_id[1000];
    memset(long_id, 'a', sizeof long_id - 1);
    const char *const ids[] = {"go",  "Go",  "go.", "go ",   "g/o",      "g\\o", "g-o",  ".",     "..",       "../go",
                               "-go", "con", "CON", "nul.x", "com1.a.b", "碁",   "将棋", long_id, long_id + 1};
    setenv("XDG_DATA_HOME", "/", 1);
    char *folders[COUNT(ids)];
    for (size_t i = 0; i < COUNT(ids); i++) {
        assert_true(coir_store_folder(ids[i], &folders[i]));
        const char *name = folders[i] + 1;
        assert_in_range(strlen(name), 1, 128);
        assert_null(strpbrk(name, "/\\:*?\"<>|. "));
        assert_true(name[0] != '-' && SDL_strcasecmp(name, "con") != 0);
        for (size_t other = 0; other < i; other++) {
            assert_true(SDL_strcasecmp(folders[i], folders[other]) != 0);
        }
    }
    for (size_t i = 0; i < COUNT(ids); i++) {
        coir_free(folders[i]);
    }
}

static bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static void linked_save_is_written_through_its_links(void **state)
{
    (void)state;
    assert_true(SDL_CreateDirectory(FOLDER) && SDL_CreateDirectory(SCRATCH "/synced"));
    assert_true(symlink("../first", SAVE) == 0 && symlink(SCRATCH "/synced/game.coir", SCRATCH "/first") == 0);
    for (int score = 1; score <= 2; score++) {
        save_score(score);
        assert_int_equal(saved_score(), score);
        assert_true(is_link(SAVE) && is_link(SCRATCH "/first") && exists(SCRATCH "/synced/game.coir"));
    }

    assert_true(SDL_SaveFile(SCRATCH "/synced/game.coir", "damaged", 7));
    assert_int_equal(saved_score(), 2);
    assert_true(is_link(SAVE) && exists(FOLDER "/save.kept-1.coir"));
    assert_true(unlink(SAVE) == 0 && unlink(SCRATCH "/first") == 0);
}

static void link_to_a_missing_drive_is_no_empty_save(void **state)
{
    (void)state;
    save_score(7);
    assert_true(unlink(SAVE) == 0 && symlink(SCRATCH "/drive/game.coir", SAVE) == 0);
    coir_store store = coir_store_open(FOLDER);
    assert_error(COIR_ERROR_FILE, "a folder that is not there");
    assert_int_equal(coir_store_int(store, "score", 0), 7);
    assert_true(coir_store_set_int(store, "score", 8));
    assert_false(coir_store_close(store));
    assert_true(is_link(SAVE) && unlink(SAVE) == 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(folder_is_under_the_data_home_and_is_not_created),
        store_test(linked_save_is_written_through_its_links),
        store_test(link_to_a_missing_drive_is_no_empty_save),
        store_test(any_text_gets_a_safe_folder_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
