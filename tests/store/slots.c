/* Save slots, and lists of keys. */
#include "rig.h"

#include "director/director.h"
#include "store/slot_folders.h"

#include <coir/coir.h>

#define RECORDING "store-slots.rec"
#define SLOTS FOLDER "/slots"

/* Not every system has a variable that moves the user's folder, so the test tells the director where it is. */
static coir_director *launch(void)
{
    coir_director *director = coir_director_create(&(coir_director_desc){.width = 16, .height = 16});
    director->saves.folder = coir_string_copy(FOLDER);
    return director;
}

static void save_gold(const char *slot, int64_t gold)
{
    coir_director *director = launch();
    assert_true(coir_store_set_int(coir_slot_open(director, slot), "gold", gold));
    coir_director_destroy(director);
}

static int64_t saved_gold(const char *slot)
{
    coir_director *director = launch();
    int64_t gold = coir_store_int(coir_slot_open(director, slot), "gold", -1);
    coir_director_destroy(director);
    return gold;
}

static const char *joined(coir_name_list list)
{
    static char text[4096];
    text[0] = '\0';
    for (int i = 0; i < list.count; i++) {
        SDL_strlcat(text, list.names[i], sizeof text);
        SDL_strlcat(text, "|", sizeof text);
    }
    coir_name_list_free(&list);
    return text;
}

static const char *slots_of(coir_director *director)
{
    coir_name_list list;
    assert_true(coir_slot_list(director, &list));
    return joined(list);
}

static const char *keys_of(coir_store store)
{
    coir_name_list list;
    assert_true(coir_store_keys(store, &list));
    return joined(list);
}

static const char *file_of(const char *slot, const char *name)
{
    static char path[1024];
    char *folder = coir_slot_folder(FOLDER, slot);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    coir_free(folder);
    return path;
}

static void keys_are_listed_in_order_and_the_list_outlives_them(void **state)
{
    (void)state;
    coir_director *director = launch();
    coir_store store = coir_slot_open(director, "a");
    assert_string_equal(keys_of(store), "");
    assert_true(coir_store_set_int(store, "名前", 1) && coir_store_set_bool(store, "b", true) &&
                coir_store_set_string(store, "ab", "") && coir_store_set_int(store, "a", 1) &&
                coir_store_set_int(store, "Z", 1) && coir_store_remove(store, "b"));
    coir_name_list list;
    assert_true(coir_store_keys(store, &list) && coir_store_clear(store));
    assert_string_equal(keys_of(store), "");
    coir_director_destroy(director);
    assert_string_equal(joined(list), "Z|a|ab|名前|");
    assert_false(coir_store_keys(store, &list));
    assert_int_equal(list.count, 0);
}

static void any_text_names_a_slot_of_its_own(void **state)
{
    (void)state;
    char longest[COIR_SLOT_MAX_NAME + 2] = "";
    memset(longest, 'x', COIR_SLOT_MAX_NAME);
    const char *const names[] = {
        " ",     "%s\n",      ".",     "..",  "../../out", "/",       "CON",        "Save",
        "a/b",   "a\\b:*?",   "com1",  "con", "e\xCC\x81", "nul.txt", "save",       "save ",
        "save.", "save.coir", longest, "é",   "Игра",      "игра",    "冒険の書 1", "\xFF",
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        save_gold(names[i], (int64_t)i);
    }
    coir_director *director = launch();
    coir_name_list list;
    assert_true(coir_slot_list(director, &list));
    assert_int_equal(list.count, COUNT(names));
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_string_equal(list.names[i], names[i]);
        assert_int_equal(saved_gold(names[i]), i);
    }
    coir_name_list_free(&list);

    /* The folders differ in more than letter case, and have nothing that a disk might refuse or change. */
    int count = 0;
    char **folders = SDL_GlobDirectory(SLOTS, "*", 0, &count);
    assert_int_equal(count, COUNT(names));
    for (int i = 0; i < count; i++) {
        const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-._";
        assert_true(strspn(folders[i], allowed) == strlen(folders[i]) && strlen(folders[i]) < 60);
        SDL_strlwr(folders[i]);
        assert_true(strcmp(folders[i], "con") != 0 && strcmp(folders[i], "nul.txt") != 0);
        for (int j = 0; j < i; j++) {
            assert_string_not_equal(folders[i], folders[j]);
        }
    }
    SDL_free((void *)folders);

    longest[COIR_SLOT_MAX_NAME] = 'x';
    assert_int_equal(coir_slot_open(director, longest).id, 0);
    assert_error(COIR_ERROR_LIMIT, "256 bytes");
    assert_false(coir_slot_delete(director, ""));
    assert_error(COIR_ERROR_ARGUMENT, "name is empty");
    assert_false(coir_slot_exists(director, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "name is null");
    coir_director_destroy(director);
}

static void a_slot_exists_while_it_has_a_key(void **state)
{
    (void)state;
    for (int on_disk = 0; on_disk < 2; on_disk++) {
        coir_director *director = on_disk ? launch() : coir_director_create(&(coir_director_desc){0});
        coir_store store = coir_slot_open(director, "One");
        assert_int_equal(coir_slot_open(director, "One").id, store.id);
        assert_false(coir_slot_exists(director, "One"));
        assert_true(coir_store_set_int(store, "gold", 1) && coir_store_set_int(coir_director_store(director), "main", 1));
        assert_string_equal(slots_of(director), "One|");

        assert_true(coir_store_flush(store) && coir_slot_close(director, "One"));
        assert_false(coir_store_has(store, "gold"));
        assert_error(COIR_ERROR_HANDLE, "stale");
        coir_director_advance(director, 0.01);
        assert_true(coir_slot_exists(director, "One") && !coir_slot_exists(director, "one"));
        assert_string_equal(slots_of(director), "One|");

        store = coir_slot_open(director, "One");
        assert_string_equal(keys_of(store), "gold|");
        assert_true(coir_store_clear(store));
        assert_string_equal(slots_of(director), "");
        assert_true(coir_store_flush(store) && coir_slot_close(director, "One"));
        coir_director_advance(director, 0.01);
        assert_string_equal(slots_of(director), "");
        coir_director_destroy(director);
    }
}

static void a_closed_slot_is_saved_in_the_background_and_then_freed(void **state)
{
    (void)state;
    coir_director *director = launch();
    coir_slot_open(director, "a");
    coir_slot_close(director, "a");
    coir_director_advance(director, 0.01);
    long idle = allocations_live();
    assert_true(coir_store_set_int(coir_slot_open(director, "a"), "gold", 7) && coir_slot_close(director, "a"));
    coir_director_advance(director, 1.5);
    while (allocations_live() > idle) {
        coir_director_advance(director, 0);
        SDL_Delay(1);
    }
    assert_int_equal(saved_gold("a"), 7);
    coir_director_destroy(director);
}

static void deleting_removes_the_files_and_empties_an_open_slot(void **state)
{
    (void)state;
    save_gold("Open", 1);
    save_gold("Closed", 2);
    save_gold("kept", 3);
    coir_director *director = launch();
    coir_store store = coir_slot_open(director, "Open");
    assert_true(coir_store_set_int(store, "level", 4));
    coir_director_advance(director, 1.5); /* which starts a save */
    assert_true(coir_store_set_int(store, "later", 4));
    assert_true(coir_slot_delete(director, "Open") && coir_slot_delete(director, "Closed") &&
                coir_slot_delete(director, "never"));
    assert_string_equal(keys_of(store), "");
    assert_string_equal(slots_of(director), "kept|");
    assert_true(coir_store_flush(store));
    assert_false(exists(file_of("Open", "")) || exists(file_of("Closed", "")));

    assert_true(coir_store_set_int(store, "level", 1));
    coir_director_destroy(director);
    director = launch();
    assert_string_equal(keys_of(coir_slot_open(director, "Open")), "level|");
    coir_director_destroy(director);
}

static void a_damaged_line_of_its_name_does_not_hide_a_slot(void **state)
{
    (void)state;
    save_gold("Hero", 1);
    coir_director *director = launch();
    assert_true(SDL_SaveFile(file_of("Hero", "name.txt"), "Zero\nHero\n", 10));
    assert_string_equal(slots_of(director), "Hero|");
    assert_true(SDL_RemovePath(file_of("Hero", "name.txt")));
    assert_string_equal(slots_of(director), "");
    save_gold("Hero", 2);
    assert_string_equal(slots_of(director), "Hero|");
    coir_director_destroy(director);
}

static void only_so_many_are_open_at_once(void **state)
{
    (void)state;
    coir_director *director = launch();
    for (int i = 0; i < COIR_MAX_OPEN_SLOTS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        assert_true(coir_slot_open(director, name).id);
    }
    assert_false(coir_slot_open(director, "more").id);
    assert_error(COIR_ERROR_LIMIT, "1024 save slots");
    assert_true(coir_slot_open(director, "5").id && coir_slot_close(director, "5"));
    coir_director_advance(director, 0.01);
    assert_true(coir_slot_open(director, "more").id);
    coir_director_destroy(director);
}

static void running_out_of_memory_loses_nothing(void **state)
{
    (void)state;
    save_gold("One", 1);
    save_gold("Two", 2);
    bool refused = true;
    for (long granted = 0; refused; granted++) {
        coir_director *director = launch();
        coir_name_list slots = {0}, keys = {0};
        allocation_fail_after(granted);
        coir_store store = coir_slot_open(director, "One");
        bool done = store.id && coir_slot_list(director, &slots) && coir_store_keys(store, &keys);
        refused = allocation_failed();
        allocation_fail_after(-1);
        assert_true(done != refused && (!done || (slots.count == 2 && keys.count == 1)));
        coir_name_list_free(&slots);
        coir_name_list_free(&keys);
        coir_director_destroy(director);
        assert_int_equal(allocations_live(), 0);
    }
    assert_int_equal(saved_gold("One"), 1);
}

/* ---- Events and replays ---- */

typedef struct game {
    coir_director *director;
    uint64_t dice; /* if it is not 0, the game uses its slots at random */
    uint64_t seen;
    char heard[512];
} game;

static bool hear(void *user, const coir_event *event)
{
    static const char *const words[] = {"restored", "lost", "failed", "changed"};
    game *own = user;
    const char *slot = event->save.slot;
    coir_store store = slot ? coir_slot_open(own->director, slot) : coir_director_store(own->director);
    size_t length = strlen(own->heard);
    snprintf(own->heard + length, sizeof own->heard - length, "%s %s %d, ", slot ? slot : "main",
             words[event->type - COIR_EVENT_SAVE_RESTORED], (int)coir_store_int(store, "gold", 0));
    return false;
}

static uint64_t sum_of(const char *text)
{
    return SDL_crc32(0, text, strlen(text));
}

static uint64_t use_at_random(coir_director *director, uint64_t *dice)
{
    static const char *const slots[] = {"a", "B", "ц", "d/e"}, *const keys[] = {"gold", "level", "name"};
    const char *slot = slots[roll(dice, COUNT(slots))], *key = keys[roll(dice, COUNT(keys))];
    switch (roll(dice, 16)) {
    case 0:
        return sum_of(slots_of(director));
    case 1:
        return coir_slot_exists(director, slot);
    case 2:
        return roll(dice, 3) == 0 && coir_slot_delete(director, slot);
    case 3:
        return sum_of(keys_of(coir_slot_open(director, slot)));
    case 4:
        return coir_store_set_int(coir_slot_open(director, slot), key, roll(dice, 100));
    case 5:
        return coir_store_remove(coir_slot_open(director, slot), key);
    case 6:
        return coir_store_flush(coir_slot_open(director, slot));
    case 7:
        return (uint64_t)coir_store_int(coir_director_store(director), key, -1);
    case 8:
    case 9:
    case 10:
        return (uint64_t)coir_store_int(coir_slot_open(director, slot), key, -1);
    default:
        return coir_slot_close(director, slot);
    }
}

static bool play(void *user, const coir_event *event)
{
    (void)event;
    game *own = user;
    for (int i = 0; own->dice && i < 5; i++) {
        own->seen = own->seen * 31 + use_at_random(own->director, &own->dice);
    }
    return !coir_replay_add_state(own->director, &own->seen, sizeof own->seen);
}

static bool start(coir_director *director, void *user)
{
    ((game *)user)->director = director;
    for (coir_event_type type = COIR_EVENT_SAVE_RESTORED; type <= COIR_EVENT_SAVE_CHANGED; type++) {
        coir_director_on(director, type, hear, user);
    }
    return coir_director_on(director, COIR_EVENT_AFTER_UPDATE, play, user).id != 0;
}

static void record(game *own)
{
    assert_true(
        coir_record_start(launch(), &(coir_record_desc){.path = RECORDING, .id = "game", .start = start, .user = own}));
}

static void regain_focus(const game *own)
{
    coir_director_send(own->director, &(coir_event){.type = COIR_EVENT_INACTIVE});
    coir_director_send(own->director, &(coir_event){.type = COIR_EVENT_ACTIVE});
}

/* On a machine whose only slot is one that the replay must neither see nor change. */
static void end_and_replay(game *own, uint64_t dice)
{
    coir_director_destroy(own->director);
    remove_tree(SCRATCH);
    save_gold("a", 12345);

    game again = {.dice = dice};
    coir_replay *replay = coir_replay_open(RECORDING);
    assert_true(coir_replay_start(replay, launch(), "game", start, &again));
    while (coir_replay_step(replay)) {
    }
    assert_int_equal(coir_replay_status(replay), 0);
    coir_director_destroy(again.director);
    coir_replay_close(replay);
    assert_string_equal(again.heard, own->heard);
    assert_int_equal(again.seen, own->seen);

    coir_director *director = launch();
    assert_string_equal(slots_of(director), "a|");
    coir_director_destroy(director);
    assert_int_equal(saved_gold("a"), 12345);
}

static void events_name_the_slot(void **state)
{
    (void)state;
    save_gold("Backed up", 5);
    save_gold("Gone", 6);
    assert_true(SDL_SaveFile(file_of("Backed up", "save.coir"), "?", 1) &&
                SDL_SaveFile(file_of("Gone", "save.coir"), "?", 1) && SDL_RemovePath(file_of("Gone", "save.backup.coir")));
    game own = {0};
    record(&own);
    assert_true(coir_slot_open(own.director, "Backed up").id && coir_slot_open(own.director, "Gone").id &&
                coir_slot_close(own.director, "Gone"));
    coir_director_advance(own.director, 0.01);
    coir_director_send(own.director, &(coir_event){.type = COIR_EVENT_SAVE_FAILED});
    assert_string_equal(own.heard, "Backed up restored 5, Gone lost 0, main failed 0, ");
    end_and_replay(&own, 0);
}

static void two_copies_merge_a_slot_and_see_it_deleted(void **state)
{
    (void)state;
    game own = {0};
    record(&own);
    coir_store store = coir_slot_open(own.director, "Hero");
    assert_true(coir_store_set_int(store, "level", 2));
    save_gold("Hero", 9);
    regain_focus(&own);
    assert_string_equal(keys_of(store), "gold|level|");

    coir_director *other = launch();
    assert_string_equal(keys_of(coir_slot_open(other, "Hero")), "gold|level|");
    assert_true(coir_slot_delete(other, "Hero"));
    coir_director_destroy(other);
    regain_focus(&own);
    assert_string_equal(own.heard, "Hero changed 9, Hero changed 0, ");
    assert_string_equal(slots_of(own.director), "");
    end_and_replay(&own, 0);
}

static void a_closed_slot_that_cannot_be_saved_keeps_its_changes(void **state)
{
    (void)state;
    assert_true(SDL_CreateDirectory(FOLDER) && SDL_SaveFile(SLOTS, "in the way", 10));
    coir_director *director = launch();
    coir_store store = coir_slot_open(director, "a");
    assert_true(coir_store_set_int(store, "gold", 3) && !coir_store_flush(store) && coir_slot_close(director, "a"));
    coir_director_advance(director, 0.01);
    coir_director_advance(director, 0.01);
    assert_true(SDL_RemovePath(SLOTS));
    coir_director_destroy(director);
    assert_int_equal(saved_gold("a"), 3);
}

static void any_use_of_slots_replays_on_a_machine_without_them(void **state)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        remove_scratch(state);
        save_gold("B", 1);
        save_gold("ц", 2);
        game own = {.dice = seed};
        record(&own);
        for (int frame = 1; frame <= 30; frame++) {
            coir_director_advance(own.director, 0.2);
            if (frame % 6 == 0) {
                save_gold(frame % 4 == 0 ? "a" : "B", 100 + frame);
                regain_focus(&own);
            }
        }
        end_and_replay(&own, seed);
    }
}

static void a_recording_holds_only_what_was_read(void **state)
{
    (void)state;
    static uint32_t noise[10000];
    uint64_t dice = 1;
    for (size_t i = 0; i < COUNT(noise); i++) {
        noise[i] = roll(&dice, UINT32_MAX);
    }
    coir_director *director = launch();
    assert_true(coir_store_set_bytes(coir_slot_open(director, "big"), "map", noise, sizeof noise));
    coir_director_destroy(director);

    game own = {0};
    record(&own);
    assert_string_equal(keys_of(coir_slot_open(own.director, "big")), "map|");
    coir_director_destroy(own.director);
    SDL_PathInfo info;
    assert_true(SDL_GetPathInfo(RECORDING, &info));
    assert_in_range(info.size, 1, 1000);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(keys_are_listed_in_order_and_the_list_outlives_them),
        store_test(any_text_names_a_slot_of_its_own),
        store_test(a_slot_exists_while_it_has_a_key),
        store_test(a_closed_slot_is_saved_in_the_background_and_then_freed),
        store_test(deleting_removes_the_files_and_empties_an_open_slot),
        store_test(a_damaged_line_of_its_name_does_not_hide_a_slot),
        store_test(only_so_many_are_open_at_once),
        store_test(running_out_of_memory_loses_nothing),
        store_test(events_name_the_slot),
        store_test(two_copies_merge_a_slot_and_see_it_deleted),
        store_test(a_closed_slot_that_cannot_be_saved_keeps_its_changes),
        store_test(any_use_of_slots_replays_on_a_machine_without_them),
        store_test(a_recording_holds_only_what_was_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
