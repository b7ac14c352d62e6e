/* Which language a game is in, and changing it. Each language translates "code" as its own code. */
#include "support/loads.h"
#include "support/log.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

static void save_language(const char *name, const char *code, const char *entries)
{
    char text[512];
    snprintf(text, sizeof text, "msgid \"\" msgstr \"Language: %s\\n\"\n%s", code, entries);
    save_text(name, text);
}

static int save_all(void **state)
{
    (void)state;
    static const char *const codes[] = {"de", "pt_BR",  "pt",       "zh_Hans", "zh_TW",
                                        "es", "es_419", "sr@latin", "nb_NO",   "en_GB"};
    empty_scratch();
    empty_folder(SCRATCH "/all");
    for (size_t i = 0; i < COUNT(codes); i++) {
        char name[32], entries[128];
        snprintf(name, sizeof name, "all/%d.po", (int)i);
        snprintf(entries, sizeof entries, "msgid \"code\" msgstr \"%s\" msgid \"only %s\" msgstr \"yes\"", codes[i],
                 codes[i]);
        save_language(name, codes[i], entries);
    }
    save_text("all/game.pot", "not read");
    return 0;
}

static coir_director *create(const char *preferred)
{
    coir_director *director = coir_director_create(
        &(coir_director_desc){.width = 8, .height = 8, .watch = true, .preferred_languages = preferred});
    assert_true(coir_director_add_search_path(director, SCRATCH, 1));
    return director;
}

static int set_up(void **state)
{
    fixture *game = *state = fixture_open(create("de-AT"));
    return !coir_language_load(game->director, "all");
}
#define german_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void the_players_first_language_that_the_game_has_is_chosen(void **state)
{
    (void)state;
    static const char *const choices[][3] = {
        {"", "en", "code"},
        {"ja,de-CH,es", "de", "de"},
        {"en-US,de", "en", "code"},
        {"en-GB", "en-GB", "en_GB"},
        {"pt-BR", "pt-BR", "pt_BR"},
        {"pt-PT", "pt", "pt"},
        {"zh-CN", "zh-Hans", "zh_Hans"},
        {"zh-Hant-HK", "zh-TW", "zh_TW"},
        {"zh", "zh-Hans", "zh_Hans"},
        {"es-MX", "es-419", "es_419"},
        {"es-ES", "es", "es"},
        {"sr-Latn-RS", "sr-Latn", "sr@latin"},
        {"sr,de", "de", "de"},
        {"no", "nb-NO", "nb_NO"},
        {"ja", "en", "code"},
    };
    for (size_t i = 0; i < COUNT(choices); i++) {
        coir_director *director = create(choices[i][0]);
        assert_true(coir_language_load(director, "all/"));
        assert_string_equal(coir_language_current(director), choices[i][1]);
        assert_string_equal(coir_translate(director, "code"), choices[i][2]);
        coir_director_destroy(director);
    }
}

static void languages_are_listed_once_each_in_order(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    save_language("more.po", "de", "");
    assert_true(coir_language_load(director, "more.po") && coir_language_load(director, "all"));
    for (int i = 0; i < coir_language_count(director); i++) {
        note(coir_language_code(director, i));
    }
    assert_trail("de en en-GB es es-419 nb-NO pt pt-BR sr-Latn zh-Hans zh-TW");
    assert_null(coir_language_code(director, 11));
    assert_error(COIR_ERROR_ARGUMENT, "index");
    assert_false(coir_language_load(director, "lost"));
    assert_error(COIR_ERROR_FILE, "lost: this is not a .po file, or a folder");
}

static void a_missing_text_comes_from_the_base_language_and_then_the_source(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_true(coir_language_set(director, "PT_br.UTF-8"));
    assert_string_equal(coir_translate(director, "only pt"), "yes");
    assert_string_equal(coir_translate(director, "only de"), "only de");
    assert_true(coir_language_set_source(director, "de"));
    assert_string_equal(coir_translate(director, "only de"), "yes");
    assert_string_equal(coir_translate(director, "code"), "pt_BR");

    save_language("mod.po", "pt_BR", "msgid \"code\" msgstr \"mod\"");
    assert_true(coir_language_load(director, "mod.po"));
    assert_string_equal(coir_translate(director, "code"), "mod");
    assert_string_equal(coir_translate(director, "only pt_BR"), "yes");
    assert_true(coir_language_set(director, "pt"));
    assert_string_equal(coir_translate(director, "only pt_BR"), "only pt_BR");
}

static bool note_code(void *director, const coir_event *event)
{
    (void)event;
    note(coir_translate(director, "code"));
    return true;
}

static void a_change_reaches_paused_nodes_at_once_and_only_if_it_is_one(void **state)
{
    fixture *game = *state;
    const char *before = coir_translate(game->director, "code"), *code = coir_language_current(game->director);
    coir_node_on(game->scene, COIR_EVENT_LANGUAGE_CHANGED, note_code, game->director);
    coir_director_on(game->director, COIR_EVENT_LANGUAGE_CHANGED, note_and_pass, WORD("too"));
    coir_node_set_paused(game->scene, true);
    assert_true(coir_language_set(game->director, "es"));
    assert_trail("es too");
    assert_string_equal(before, "de");
    assert_string_equal(code, "de");

    assert_true(coir_language_set(game->director, "es-ES"));
    assert_false(coir_language_set(game->director, "ja"));
    assert_error(COIR_ERROR_ARGUMENT, "has the language \"ja\"");
    assert_false(coir_language_set(game->director, "German"));
    assert_error(COIR_ERROR_ARGUMENT, "not a language's code");
    run_frames(game->director, 1);
    assert_trail("");

    assert_true(coir_language_set(game->director, "en") && coir_language_set(game->director, NULL));
    assert_trail("code too de too");
}

static bool destroy_director(void *game, const coir_event *event)
{
    (void)event;
    coir_director_destroy(((fixture *)game)->director);
    ((fixture *)game)->director = NULL;
    return false;
}

static void a_listener_may_destroy_the_director(void **state)
{
    fixture *game = *state;
    coir_director_on(game->director, COIR_EVENT_LANGUAGE_CHANGED, destroy_director, game);
    assert_true(coir_language_set(game->director, "es"));
    assert_null(game->director);
}

static void a_background_load_and_an_edit_are_announced_in_their_frame(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_LANGUAGE_CHANGED, note_code, director);
    save_language("austria.po", "de_AT", "msgid \"code\" msgstr \"first\"");
    start(director, (coir_load_desc){.paths = (const char *[]){"austria.po"}, .count = 1});
    run_frames(director, 1);
    assert_trail("first");
    const char *older = coir_translate(director, "code");

    collect_errors();
    static const char *const edits[][2] = {{"msgid \"code\" msgstr \"second\"", "second"}, {"msgid \"code", ""}};
    for (size_t i = 0; i < COUNT(edits); i++) {
        save_language("austria.po", "de_AT", edits[i][0]);
        coir_director_advance(director, 0.25);
        coir_director_advance(director, 0.25);
        assert_trail(edits[i][1]);
        assert_string_equal(coir_translate(director, "code"), "second");
    }
    assert_non_null(strstr(take_errors(), "austria.po: line 2"));
    assert_string_equal(older, "first");
}

/* ---- Replay ---- */

static const char *forced;

static bool start_game(coir_director *director, void *user)
{
    (void)user;
    bool loaded = coir_language_load(director, "all") && coir_language_set(director, forced);
    note(coir_translate(director, "code"));
    return loaded && coir_director_push(director, coir_scene_create(director), NULL);
}

static int replay_in(const char *preferred)
{
    coir_director *director = create(preferred);
    coir_replay *replay = coir_replay_open(SCRATCH "/play.rec");
    coir_replay_start(replay, director, "game", start_game, NULL);
    while (coir_replay_step(replay)) {
    }
    int status = coir_replay_status(replay);
    coir_replay_close(replay);
    coir_director_destroy(director);
    return status;
}

static void a_replay_has_the_players_language_and_notices_another(void **state)
{
    (void)state;
    coir_director *director = create("pt-BR");
    assert_true(
        coir_record_start(director, &(coir_record_desc){.path = SCRATCH "/play.rec", .id = "game", .start = start_game}));
    run_frames(director, 3);
    coir_director_destroy(director);
    assert_int_equal(replay_in(NULL), 0);
    assert_int_equal(replay_in("de"), 0);
    assert_trail("pt_BR pt_BR pt_BR");
    forced = "es";
    assert_int_not_equal(replay_in("pt-BR"), 0);
    assert_trail("es");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_players_first_language_that_the_game_has_is_chosen),
        german_test(languages_are_listed_once_each_in_order),
        german_test(a_missing_text_comes_from_the_base_language_and_then_the_source),
        german_test(a_change_reaches_paused_nodes_at_once_and_only_if_it_is_one),
        german_test(a_listener_may_destroy_the_director),
        german_test(a_background_load_and_an_edit_are_announced_in_their_frame),
        cmocka_unit_test(a_replay_has_the_players_language_and_notices_another),
    };
    return cmocka_run_group_tests(tests, save_all, NULL);
}
