/* Several copies of one game, each with a store on the same folder. */
#include "rig.h"

enum {
    COPIES = 3,
    KEYS = 12,
    UNCHANGED = -1,
};

/* Zero stands for a key that is absent. */
typedef struct copy {
    coir_store store;
    int seen[KEYS], unsaved[KEYS];
} copy;

static const char *key_of(uint32_t index)
{
    static char key[16];
    snprintf(key, sizeof key, "key %u", (unsigned)index);
    return key;
}

static void change(copy *own, uint32_t key, int value)
{
    assert_true(value ? coir_store_set_int(own->store, key_of(key), value) : coir_store_remove(own->store, key_of(key)));
    own->unsaved[key] = value != own->seen[key] ? value : own->unsaved[key];
    own->seen[key] = value;
}

static void note_saved(copy *own, int disk[KEYS])
{
    for (int key = 0; key < KEYS; key++) {
        disk[key] = own->unsaved[key] != UNCHANGED ? own->unsaved[key] : disk[key];
        own->unsaved[key] = UNCHANGED;
    }
}

static void open_copy(copy *own, const int disk[KEYS])
{
    own->store = coir_store_open(FOLDER);
    for (int key = 0; key < KEYS; key++) {
        own->seen[key] = disk[key];
        own->unsaved[key] = UNCHANGED;
    }
}

static void take_turn(copy *own, int disk[KEYS], uint64_t *dice, int turn)
{
    uint32_t deed = roll(dice, 40);
    if (deed < 24) {
        change(own, roll(dice, KEYS), deed < 18 ? turn : 0);
    } else if (deed < 25) {
        assert_true(coir_store_clear(own->store));
        for (uint32_t key = 0; key < KEYS; key++) {
            change(own, key, 0);
        }
    } else if (deed < 32) {
        assert_true(coir_store_flush(own->store));
        note_saved(own, disk);
    } else if (deed < 38) {
        coir_store_refresh(own->store);
        note_saved(own, disk);
        assert_int_equal(coir_store_merge(own->store), memcmp(own->seen, disk, sizeof own->seen) != 0);
        memcpy(own->seen, disk, sizeof own->seen);
    } else {
        assert_true(coir_store_close(own->store));
        note_saved(own, disk);
        open_copy(own, disk);
    }
}

static void each_key_holds_the_last_change_that_was_saved(void **state)
{
    (void)state;
    int disk[KEYS] = {0};
    copy copies[COPIES];
    for (int i = 0; i < COPIES; i++) {
        open_copy(&copies[i], disk);
    }
    uint64_t dice = 12;
    for (int turn = 1; turn <= 800; turn++) {
        copy *own = &copies[roll(&dice, COPIES)];
        take_turn(own, disk, &dice, turn);
        for (uint32_t key = 0; key < KEYS; key++) {
            assert_int_equal(coir_store_int(own->store, key_of(key), 0), own->seen[key]);
            assert_int_equal(coir_store_has(own->store, key_of(key)), own->seen[key] != 0);
        }
    }
    for (int i = 0; i < COPIES; i++) {
        coir_store_close(copies[i].store);
    }
}

static void change_made_after_a_save_outlasts_what_that_save_brought(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    save_score(5);
    assert_true(coir_store_set_bool(store, "muted", true) && coir_store_flush(store));
    assert_true(coir_store_set_int(store, "score", 6));
    assert_false(coir_store_merge(store));
    assert_int_equal(coir_store_int(store, "score", 0), 6);
    coir_store_close(store);
    assert_int_equal(saved_score(), 6);
}

static void string_that_the_game_holds_outlasts_another_copys_change(void **state)
{
    (void)state;
    coir_store ours = coir_store_open(FOLDER), theirs = coir_store_open(FOLDER);
    assert_true(coir_store_set_string(ours, "name", "Ada") && coir_store_flush(ours));
    const char *first = coir_store_string(ours, "name", "");

    assert_true(coir_store_set_string(theirs, "name", "Bea") && coir_store_flush(theirs));
    coir_store_refresh(ours);
    assert_true(coir_store_merge(ours));
    const char *second = coir_store_string(ours, "name", "");

    assert_true(coir_store_remove(theirs, "name") && coir_store_close(theirs));
    coir_store_refresh(ours);
    assert_true(coir_store_merge(ours));
    assert_false(coir_store_has(ours, "name"));
    assert_string_equal(second, "Bea");
    assert_true(coir_store_set_string(ours, "name", first));
    assert_string_equal(coir_store_string(ours, "name", ""), "Ada");
    coir_store_close(ours);
}

static void merge_that_lacks_memory_is_made_later(void **state)
{
    bool refused = true;
    for (long granted = 0; refused; granted++) {
        remove_scratch(state);
        coir_store store = coir_store_open(FOLDER);
        save_score(9);
        coir_store_refresh(store);
        allocation_fail_after(granted);
        coir_store_merge(store);
        refused = allocation_failed();
        allocation_fail_after(-1);

        coir_store_refresh(store);
        coir_store_merge(store);
        assert_int_equal(coir_store_int(store, "score", 0), 9);
        coir_store_close(store);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(each_key_holds_the_last_change_that_was_saved),
        store_test(change_made_after_a_save_outlasts_what_that_save_brought),
        store_test(string_that_the_game_holds_outlasts_another_copys_change),
        store_test(merge_that_lacks_memory_is_made_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
