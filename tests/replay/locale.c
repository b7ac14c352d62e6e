/* The player's preferred languages: how a list is read, and that a recording has it. */
#include "rig.h"

#include <stdio.h>

#define PLAYED "languages.rec"

static const char *listed(const coir_director *director)
{
    static char list[1024];
    int length = 0;
    list[0] = '\0';
    for (int i = 0; coir_director_preferred_language(director, i); i++) {
        length +=
            snprintf(list + length, sizeof list - (size_t)length, "%s ", coir_director_preferred_language(director, i));
    }
    return list;
}

static coir_director *director_with(const char *languages)
{
    return coir_director_create(&(coir_director_desc){.width = 16, .height = 16, .preferred_languages = languages});
}

static void tags_get_their_usual_spelling_and_the_rest_is_skipped(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {NULL, ""},
        {"", ""},
        {"pt-BR,en", "pt-BR en "},
        {"pt_br.UTF-8:DE_at@euro", "pt-BR de-AT "},
        {"ZH-hans-cn, es-419;q=0.8 , fil", "zh-Hans-CN es-419 fil "},
        {"C,POSIX,,en-,../fr,русский,12,en,EN", "en "},
        {"en-aaaaaaaa-bbbbbbbb-cccccccc-dddddddd,fr", "fr "},
        {"aa,ab,ac,ad,ae,af,ag,ah,ai,aj,ak,al,am,an,ao,ap,aq", "aa ab ac ad ae af ag ah ai aj ak al am an ao ap "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        coir_director *director = director_with(cases[i][0]);
        assert_string_equal(listed(director), cases[i][1]);
        assert_null(coir_director_preferred_language(director, -1));
        assert_int_equal(coir_error_code(), COIR_ERROR_ARGUMENT);
        coir_director_destroy(director);
    }
}

static bool start_expecting(coir_director *director, void *expected)
{
    assert_string_equal(listed(director), expected);
    return true;
}

static void record_and_replay(const char *recorded_with, const char *replayed_with, char *expected)
{
    coir_director *director = director_with(recorded_with);
    assert_true(coir_record_start(director, &(coir_record_desc){PLAYED, "game", start_expecting, expected, 0, NULL}));
    run_frames(director, 2);
    coir_director_destroy(director);

    coir_replay *replay = coir_replay_open(PLAYED);
    director = director_with(replayed_with);
    assert_true(coir_replay_start(replay, director, "game", start_expecting, expected));
    while (coir_replay_step(replay)) {
    }
    assert_int_equal(coir_replay_status(replay), 0);
    assert_string_equal(listed(director), expected);
    coir_director_destroy(director);
    coir_replay_close(replay);
    assert_int_equal(remove(PLAYED), 0);
}

static void a_replay_has_the_recorded_languages_and_not_its_own(void **state)
{
    (void)state;
    record_and_replay("ja-JP,en", "de", (char[]){"ja-JP en "});
    record_and_replay("fr", NULL, (char[]){"fr "});
    record_and_replay(NULL, "de,en", (char[]){""});
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_get_their_usual_spelling_and_the_rest_is_skipped),
        cmocka_unit_test(a_replay_has_the_recorded_languages_and_not_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
