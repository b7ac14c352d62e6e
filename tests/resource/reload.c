/* Hot reload of sounds and fonts, and the event that follows any reload. */
#include "rig.h"

#include "modules/text/face.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    RATE = 48000
};

static bool note_path(void *user, const coir_event *event)
{
    (void)user;
    note(event->asset.path);
    return false;
}

static int set_up(void **state)
{
    empty_scratch();
    save_png("a.png", 4, 4, 0xFF0000);
    coir_director_desc desc = {.width = 64, .height = 64, .watch = true, .speaker = COIR_SPEAKER_HOST, .mix_rate = RATE};
    fixture *game = *state = fixture_open(coir_director_create(&desc));
    collect_errors();
    coir_director_on(game->director, COIR_EVENT_ASSET_RELOADED, note_path, NULL);
    return !coir_director_add_search_path(game->director, SCRATCH, 1);
}
#define reload_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

/* Two polls, which take half a second. */
static void settle(const fixture *game)
{
    assert_true(coir_director_advance(game->director, 0.25) && coir_director_advance(game->director, 0.25));
}

/* ---- Sounds ---- */

static void put_number(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

/* 8-bit mono at 8 kHz, with every sample at `level`, from -1 to 1. */
static void save_wav(const char *name, double seconds, double level)
{
    static uint8_t file[44 + 4 * 8000] = "RIFF....WAVEfmt \20\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\10\0data";
    size_t count = (size_t)(seconds * 8000);
    put_number(file + 4, 36 + count);
    put_number(file + 40, count);
    memset(file + 44, 128 + (int)(level * 128), count);
    save_bytes(name, file, 44 + count);
}

/* The left channel, after any change has faded in. */
static float heard(const fixture *game)
{
    static float samples[2048][2];
    assert_true(coir_director_mix(game->director, samples[0], COUNT(samples)));
    return samples[COUNT(samples) - 1][0];
}

static void playing_sounds_and_music_go_on_with_the_new_data(void **state)
{
    fixture *game = *state;
    for (int music = 0; music < 2; music++) {
        save_wav("a.wav", 2, 0.25);
        coir_sound sound = (music ? coir_music_load : coir_sound_load)(game->director, "a.wav");
        settle(game);
        take_trail();
        coir_voice voice = coir_sound_play(sound, NULL);
        float before = heard(game);
        assert_true(before > 0.1F);

        save_wav("a.wav", 3, -0.25);
        settle(game);
        assert_trail("a.wav");
        assert_true(coir_sound_duration(sound) == 3 && coir_voice_position(voice) == 0.5);
        assert_true(fabsf(heard(game) + before) < 0.01F);
        assert_true(coir_sound_unload(sound));
        assert_false(coir_voice_alive(voice));
    }
    assert_string_equal(take_errors(), "");
}

static void voices_past_the_new_end_finish_or_loop(void **state)
{
    fixture *game = *state;
    save_wav("a.wav", 4, 0.25);
    coir_sound sound = coir_sound_load(game->director, "a.wav"), music = coir_music_load(game->director, "a.wav");
    coir_sound_play(sound, &(coir_voice_desc){.position = 2, .on_end = note_call, .user = WORD("finished")});
    coir_voice loop = coir_sound_play(music, &(coir_voice_desc){.position = 2, .loop = true});
    heard(game);

    save_wav("a.wav", 1, -0.25);
    settle(game);
    assert_trail("a.wav finished");
    assert_true(coir_voice_position(loop) == 0.5);
    assert_true(heard(game) < -0.1F);
}

static void broken_sound_keeps_the_old_one_and_sends_no_event(void **state)
{
    fixture *game = *state;
    save_wav("a.wav", 2, 0.25);
    coir_sound sound = coir_sound_load(game->director, "a.wav");
    coir_sound_play(sound, NULL);
    save_text("a.wav", "RIFF");
    settle(game);
    assert_trail("");
    assert_non_null(strstr(take_errors(), "a.wav: "));
    assert_true(coir_sound_duration(sound) == 2 && heard(game) > 0.1F);
}

/* ---- Fonts ---- */

/* It has one character, which is a square of the page. */
static void save_font(const char *name, char character, int advance)
{
    char text[256];
    snprintf(text, sizeof text,
             "info size=8\ncommon lineHeight=8 base=8\npage id=0 file=\"a.png\"\n"
             "char id=%d x=0 y=0 width=4 height=4 xadvance=%d\n",
             character, advance);
    save_text(name, text);
}

static coir_node add_label(const fixture *game, const char *text, coir_font font)
{
    coir_node label = coir_label_create(game->scene, text, &(coir_text_style){.font = font});
    assert_true(coir_node_set_anchor(label, (coir_vec2){0, 1}) && coir_node_set_position(label, (coir_vec2){0, 64}));
    return label;
}

static bool shows_color(const fixture *game, uint32_t color)
{
    static coir_color pixels[64 * 64];
    assert_true(coir_director_capture(game->director, pixels, COUNT(pixels)));
    coir_color pixel = pixels[2 * 64 + 2];
    return ((uint32_t)pixel.r << 16 | (uint32_t)pixel.g << 8 | pixel.b) == color;
}

static void labels_follow_a_bitmap_font_and_its_pages(void **state)
{
    fixture *game = *state;
    save_font("a.fnt", 'A', 5);
    coir_node label = add_label(game, "AA", coir_font_load(game->director, "a.fnt"));
    settle(game);
    assert_true(shows_color(game, 0xFF0000));

    save_png("a.png", 4, 4, 0x00FF00);
    settle(game);
    assert_trail("a.fnt");
    assert_true(shows_color(game, 0x00FF00));

    save_font("a.fnt", 'A', 10);
    settle(game);
    assert_trail("a.fnt");
    assert_vec2(coir_node_size(label), 20, 8);
    assert_string_equal(take_errors(), "");
}

static void reloaded_font_keeps_its_fallbacks_and_is_still_one(void **state)
{
    fixture *game = *state;
    save_font("a.fnt", 'A', 5);
    save_font("b.fnt", 'B', 6);
    coir_font font = coir_font_load(game->director, "a.fnt");
    assert_true(coir_font_add_fallback(font, coir_font_load(game->director, "b.fnt")));
    coir_node label = add_label(game, "AB", font);
    save_font("a.fnt", 'A', 10);
    save_font("b.fnt", 'B', 20);
    settle(game);
    assert_trail("a.fnt b.fnt");
    assert_vec2(coir_node_size(label), 30, 8);
}

static void controls_are_resized_to_fit(void **state)
{
    fixture *game = *state;
    save_font("a.fnt", 'A', 5);
    coir_theme theme = {.font = coir_font_load(game->director, "a.fnt"), .text_size = 8};
    assert_true(coir_director_set_theme(game->director, &theme));
    coir_node button = coir_button_create(game->scene, &(coir_button_desc){.text = "AAAAAAAAAA"});
    settle(game);
    coir_vec2 size = coir_node_size(button);
    save_font("a.fnt", 'A', 10);
    settle(game);
    assert_trail("a.fnt");
    assert_vec2(coir_node_size(button), size.x + 50, size.y);
}

static void bitmap_font_may_become_an_outline_font(void **state)
{
    fixture *game = *state;
    save_font("font", '1', 5);
    coir_text_style style = {.font = coir_font_load(game->director, "font"), .size = 8};
    coir_node label = coir_label_create(game->scene, "1111", &style);
    settle(game);
    save_bytes("font", coir_default_font, coir_default_font_size);
    settle(game);
    assert_trail("font");
    coir_vec2 size = coir_text_measure(game->director, "1111", &(coir_text_style){.size = 8});
    assert_vec2(coir_node_size(label), size.x, size.y);
    assert_false(shows_color(game, 0xFF0000));
}

/* ---- The event ---- */

static void save_atlas(void)
{
    save_text(
        "art.json",
        "{\"frames\": {\"f\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}}, \"meta\": {\"image\": \"a.png\"}}");
}

static void event_has_the_path_that_the_game_wrote(void **state)
{
    fixture *game = *state;
    save_atlas();
    save_png("b.png", 4, 4, 0xFF0000);
    assert_true(coir_atlas_load(game->director, "./art.json").id);
    start(game->director, NOTING("", "x/../b.png"));
    run_until_ended(game->director);
    take_trail();

    save_png("a.png", 4, 4, 0x00FF00);
    save_png("b.png", 4, 4, 0x00FF00);
    settle(game);
    assert_trail("./art.json x/../b.png");

    assert_true(coir_image_load(game->director, "a.png").id);
    save_png("a.png", 8, 8, 0x0000FF);
    settle(game);
    settle(game);
    assert_trail("a.png ./art.json");
}

static void unloaded_asset_sends_no_event(void **state)
{
    fixture *game = *state;
    assert_true(coir_image_unload(coir_image_load(game->director, "a.png")));
    save_png("a.png", 4, 4, 0x00FF00);
    settle(game);
    assert_trail("");
}

static void event_cannot_be_sent_from_outside(void **state)
{
    fixture *game = *state;
    assert_false(coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_ASSET_RELOADED, .asset.path = "a"}));
    assert_error(COIR_ERROR_ARGUMENT, "");
}

static bool destroy_director(void *user, const coir_event *event)
{
    (void)event;
    fixture *game = user;
    coir_director_destroy(game->director);
    game->director = NULL;
    return false;
}

static void listener_may_destroy_the_director(void **state)
{
    fixture *game = *state;
    save_atlas();
    assert_true(coir_atlas_load(game->director, "art.json").id && coir_image_load(game->director, "a.png").id);
    coir_director_on(game->director, COIR_EVENT_ASSET_RELOADED, destroy_director, game);
    save_png("a.png", 4, 4, 0x00FF00);
    assert_true(coir_director_advance(game->director, 0.25));
    assert_false(coir_director_advance(game->director, 0.25));
    assert_trail("a.png");
}

/* ---- Refused memory ---- */

static void each_refusal_of_memory_leaves_a_version_that_works(void **state)
{
    fixture *game = *state;
    save_atlas();
    save_font("a.fnt", 'A', 5);
    save_wav("a.wav", 1, 0.25);
    coir_atlas atlas = coir_atlas_load(game->director, "art.json");
    coir_sound sound = coir_sound_load(game->director, "a.wav");
    add_label(game, "AB", coir_font_load(game->director, "a.fnt"));
    coir_voice voice = coir_sound_play(sound, &(coir_voice_desc){.loop = true});

    bool refused = true;
    for (int granted = 0; refused; granted++) {
        save_png("a.png", 4 + granted % 2, 4, 0x00FF00);
        save_font("a.fnt", (char)('A' + granted % 2), 5);
        save_wav("a.wav", 1 + granted % 2, 0.25);
        assert_true(coir_director_advance(game->director, 0.25));
        allocation_fail_after(granted);
        assert_true(coir_director_advance(game->director, 0.25));
        refused = allocation_failed();
        allocation_fail_after(-1);

        shows_color(game, 0);
        assert_true(heard(game) > 0.1F && coir_voice_alive(voice));
        assert_vec2(coir_image_size(coir_atlas_image(atlas, "f")), 4, 4);
        take_trail();
        take_errors();
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        reload_test(playing_sounds_and_music_go_on_with_the_new_data),
        reload_test(voices_past_the_new_end_finish_or_loop),
        reload_test(broken_sound_keeps_the_old_one_and_sends_no_event),
        reload_test(labels_follow_a_bitmap_font_and_its_pages),
        reload_test(reloaded_font_keeps_its_fallbacks_and_is_still_one),
        reload_test(controls_are_resized_to_fit),
        reload_test(bitmap_font_may_become_an_outline_font),
        reload_test(event_has_the_path_that_the_game_wrote),
        reload_test(unloaded_asset_sends_no_event),
        reload_test(event_cannot_be_sent_from_outside),
        reload_test(listener_may_destroy_the_director),
        reload_test(each_refusal_of_memory_leaves_a_version_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
