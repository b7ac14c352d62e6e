#include "rig.h"

#include "store/merge.h"

#include <stdlib.h>
#include <zlib.h>

typedef struct file {
    uint8_t bytes[256];
    size_t size;
} file;

static file load(const char *path)
{
    file loaded = {0};
    void *bytes = SDL_LoadFile(path, &loaded.size);
    assert_true(bytes && loaded.size <= sizeof loaded.bytes);
    memcpy(loaded.bytes, bytes, loaded.size);
    SDL_free(bytes);
    return loaded;
}

static void plant(const file *save)
{
    assert_true(SDL_CreateDirectory(FOLDER) && SDL_SaveFile(SAVE, save->bytes, save->size));
}

static void assert_kept(int number, const file *expected)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/save.kept-%d.coir", FOLDER, number);
    file kept = load(path);
    assert_int_equal(kept.size, expected->size);
    assert_memory_equal(kept.bytes, expected->bytes, kept.size);
}

static void mend_checksum(file *save)
{
    coir_little_endian_put(save->bytes + save->size - 4, 4, crc32(0, save->bytes, (uInt)save->size - 4));
}

static file newer_save(void)
{
    file save = load(FIXTURES "/version-1.coir");
    save.bytes[8] = 2;
    mend_checksum(&save);
    return save;
}

static void version_1_stays_readable(void **state)
{
    (void)state;
    file save = load(FIXTURES "/version-1.coir");
    plant(&save);
    coir_store store = coir_store_open(FOLDER);
    assert_int_equal(coir_store_int(store, "score", 0), -9007199254740993);
    assert_true(coir_store_number(store, "volume", 0) == 0.1);
    assert_true(coir_store_bool(store, "muted", false));
    assert_string_equal(coir_store_string(store, "名前", ""), "Zoë");
    size_t size = 0;
    assert_memory_equal(coir_store_bytes(store, "map", "?????", 0, &size), "\0\xff\0\r\n", 5);
    assert_int_equal(size, 5);
    coir_store_close(store);
}

static void nothing_is_written_without_a_change(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    coir_store_clear(store);
    coir_store_tick(store, 100);
    assert_true(coir_store_flush(store));
    assert_false(exists(SCRATCH));

    coir_store_set_int(store, "score", 1);
    assert_true(coir_store_flush(store));
    assert_true(SDL_RemovePath(SAVE));
    coir_store_set_int(store, "score", 1);
    coir_store_remove(store, "absent");
    coir_store_close(store);
    assert_false(exists(SAVE));
}

static void each_unusable_save_is_kept_under_its_own_name(void **state)
{
    (void)state;
    file saves[] = {load(FIXTURES "/version-1.coir"), load(FIXTURES "/version-1.coir"), {{0}, 0}, {{0}, 100}, newer_save()};
    static const char *const causes[] = {"checksum", "checksum", "empty", "not saved data", "newer version"};
    saves[0].bytes[30] ^= 1;
    saves[1].size--;

    for (size_t i = 0; i < COUNT(saves); i++) {
        plant(&saves[i]);
        assert_int_equal(saved_score(), i == 0 ? -1 : 4 + (int)i);
        assert_non_null(strstr(coir_error_message(), "kept as save.kept-"));
        assert_error(i == 4 ? COIR_ERROR_UNSUPPORTED : COIR_ERROR_FORMAT, causes[i]);
        save_score(5 + (int)i);
        assert_int_equal(saved_score(), 5 + i);
    }
    for (size_t i = 0; i < COUNT(saves); i++) {
        assert_kept((int)i + 1, &saves[i]);
    }
}

static void newer_save_that_appears_during_play_is_kept_too(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    file newer = newer_save();
    plant(&newer);
    coir_store_set_int(store, "score", 5);
    assert_true(coir_store_flush(store));
    assert_error(COIR_ERROR_UNSUPPORTED, "newer version");
    coir_store_close(store);
    assert_kept(1, &newer);
    assert_int_equal(saved_score(), 5);
}

/* A folder in the save's place cannot be read even by the superuser. */
static void save_that_could_not_be_read_is_left_for_the_next_run(void **state)
{
    (void)state;
    save_score(1);
    assert_true(SDL_RenamePath(SAVE, FOLDER "/away") && SDL_CreateDirectory(SAVE) && SDL_RemovePath(BACKUP));
    coir_store store = coir_store_open(FOLDER);
    assert_error(COIR_ERROR_FILE, "cannot read");
    assert_true(coir_store_take_news(store).lost);
    assert_true(SDL_RemovePath(SAVE) && SDL_RenamePath(FOLDER "/away", SAVE));

    assert_true(coir_store_set_int(store, "score", 2));
    assert_false(coir_store_flush(store));
    assert_error(COIR_ERROR_FILE, "not replaced");
    assert_int_equal(saved_score(), 1);

    assert_true(SDL_RemovePath(SAVE));
    assert_true(coir_store_flush(store));
    assert_int_equal(saved_score(), 2);
    coir_store_close(store);
}

static void unreadable_save_falls_back_to_its_backup_and_is_not_replaced(void **state)
{
    (void)state;
    save_score(1);
    assert_true(SDL_RenamePath(SAVE, FOLDER "/away") && SDL_CreateDirectory(SAVE));
    coir_store store = coir_store_open(FOLDER);
    assert_error(COIR_ERROR_FILE, "its backup is used");
    assert_true(coir_store_take_news(store).restored);
    assert_true(coir_store_set_int(store, "score", coir_store_int(store, "score", 0) + 1));
    assert_false(coir_store_flush(store));

    assert_true(SDL_RemovePath(SAVE) && SDL_RenamePath(FOLDER "/away", SAVE));
    assert_true(coir_store_close(store));
    assert_int_equal(saved_score(), 2);
}

static void one_damaged_bit_in_either_file_loses_nothing(void **state)
{
    static const char *const paths[] = {SAVE, BACKUP};
    const size_t bits = 320;
    for (size_t bit = 0; bit < 2 * bits; bit += 7) {
        remove_scratch(state);
        save_score(40);
        const char *path = paths[bit / bits];
        file damaged = load(path);
        assert_int_equal(damaged.size * 8, bits);
        damaged.bytes[bit % bits / 8] ^= (uint8_t)(1 << bit % 8);
        assert_true(SDL_SaveFile(path, damaged.bytes, damaged.size));
        assert_int_equal(saved_score(), 40);

        /* It was repaired when it was loaded. */
        coir_error_clear();
        assert_int_equal(saved_score(), 40);
        assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    }
}

static void deleted_save_is_not_brought_back_from_the_backup(void **state)
{
    (void)state;
    save_score(1);
    assert_true(SDL_RemovePath(SAVE));
    assert_int_equal(saved_score(), -1);
}

static void save_that_is_deleted_during_play_is_written_whole(void **state)
{
    (void)state;
    save_score(1);
    coir_store store = coir_store_open(FOLDER);
    assert_true(SDL_RemovePath(SAVE));
    assert_true(coir_store_set_bool(store, "muted", true) && coir_store_close(store));
    assert_int_equal(saved_score(), 1);
}

static void with_no_folder_a_store_works_and_its_saves_fail(void **state)
{
    (void)state;
    coir_store store = coir_store_open("");
    assert_true(coir_store_flush(store) && coir_store_set_int(store, "score", 3));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_false(coir_store_flush(store));
    assert_error(COIR_ERROR_FILE, "has no folder");
    assert_int_equal(coir_store_int(store, "score", 0), 3);
    assert_false(coir_store_close(store));
}

static void folder_that_cannot_be_made_is_an_error_until_it_can(void **state)
{
    (void)state;
    assert_true(SDL_SaveFile(SCRATCH, "in the way", 10));
    coir_store store = coir_store_open(FOLDER);
    coir_store_set_int(store, "score", 1);
    assert_false(coir_store_flush(store));
    assert_error(COIR_ERROR_FILE, "cannot save");

    assert_true(SDL_RemovePath(SCRATCH));
    coir_store_close(store);
    assert_int_equal(saved_score(), 1);
}

/* From a block of the exact size, so that a read past the end is caught. */
static bool reads(const file *save)
{
    uint8_t *bytes = malloc(save->size + (save->size == 0));
    memcpy(bytes, save->bytes, save->size);
    const char *cause = NULL;
    bool whole = coir_save_check(bytes, save->size, &cause) == COIR_ERROR_NONE;
    assert_true(whole == (cause == NULL));

    coir_table table = {0};
    if (whole) {
        size_t size = 0;
        uint8_t *again = coir_save_merge(coir_save_contents(bytes, save->size), (coir_save_records){0}, &size);
        assert_true(coir_save_decode(&table, bytes));
        assert_int_equal(size, save->size);
        assert_memory_equal(again, bytes, size);
        SDL_free(again);
    }
    coir_table_clear(&table);
    free(bytes);
    return whole;
}

static void any_flipped_bit_or_cut_is_noticed(void **state)
{
    (void)state;
    const file original = load(FIXTURES "/version-1.coir");
    for (size_t bit = 0; bit < original.size * 8; bit++) {
        file flipped = original, cut = original;
        flipped.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        cut.size = bit / 8;
        assert_false(reads(&flipped) || reads(&cut));
    }
}

static void mutated_save_with_a_right_checksum_is_read_or_refused_cleanly(void **state)
{
    (void)state;
    const file original = load(FIXTURES "/version-1.coir");
    uint64_t dice = 4;
    int read = 0;
    for (int round = 0; round < 100000; round++) {
        file mutant = original;
        for (uint32_t changes = 1 + roll(&dice, 3); changes > 0; changes--) {
            mutant.bytes[roll(&dice, (uint32_t)mutant.size)] = (uint8_t)roll(&dice, roll(&dice, 2) ? 256 : 9);
        }
        mutant.size = roll(&dice, 4) ? mutant.size : 4 + roll(&dice, 200);
        mend_checksum(&mutant);
        read += reads(&mutant);
    }
    assert_in_range(read, 1000, 99000);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(version_1_stays_readable),
        store_test(nothing_is_written_without_a_change),
        store_test(each_unusable_save_is_kept_under_its_own_name),
        store_test(newer_save_that_appears_during_play_is_kept_too),
        store_test(save_that_could_not_be_read_is_left_for_the_next_run),
        store_test(unreadable_save_falls_back_to_its_backup_and_is_not_replaced),
        store_test(one_damaged_bit_in_either_file_loses_nothing),
        store_test(deleted_save_is_not_brought_back_from_the_backup),
        store_test(save_that_is_deleted_during_play_is_written_whole),
        store_test(with_no_folder_a_store_works_and_its_saves_fail),
        store_test(folder_that_cannot_be_made_is_an_error_until_it_can),
        store_test(any_flipped_bit_or_cut_is_noticed),
        store_test(mutated_save_with_a_right_checksum_is_read_or_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
