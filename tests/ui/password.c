/* Password fields, and what a recording holds of them and of the clipboard. The proof that a recording does not hold
 * something is that it has the same bytes when that thing is different. */
#include "ui/rig.h"

#include <stdio.h>
#include <string.h>

#define PATH "password.rec"

typedef struct login {
    coir_node name, password;
    char heard[4096]; /* all that listeners and callbacks were told */
    int accepted;
} login;

typedef struct recording {
    uint8_t bytes[16384];
    size_t size;
} recording;

static void hear(login *form, const char *text, int number)
{
    size_t size = strlen(form->heard);
    assert_true(size + 80 < sizeof form->heard);
    (void)snprintf(form->heard + size, 80, "%.60s%d ", text, number);
}

static bool on_input(void *user, const coir_event *event)
{
    bool is_text = event->type >= COIR_EVENT_TEXT;
    hear(user, is_text ? event->text.utf8 : "key", is_text ? 0 : (int)event->key.code);
    return false;
}

static void on_name(void *user, coir_node field)
{
    hear(user, coir_field_text(field), 0);
}

static void on_password(void *user, coir_node field)
{
    (void)field;
    hear(user, "changed", 0);
}

static void on_submit(void *user, coir_node field)
{
    login *form = user;
    form->accepted = coir_field_record_result(field, strcmp(coir_field_text(field), "Hunter") == 0);
    coir_node_set_visible(form->name, !form->accepted);
    coir_node_destroy(field);
}

static bool open_password(void *user, const coir_event *event)
{
    login *form = user;
    if (!coir_node_alive(form->password) && event->key.code == COIR_KEY_F1) {
        form->password = at(coir_field_create(event->node, &(coir_field_desc){.password = true}), 200, 200);
        coir_ui_set_focus(form->password);
    }
    return false;
}

static bool start(coir_director *director, void *user)
{
    login *form = user;
    coir_node scene = coir_scene_create(director);
    coir_field_desc name = {.max_length = 6, .on_change = on_name, .user = form};
    coir_field_desc password = {
        .max_length = 8, .on_change = on_password, .on_submit = on_submit, .user = form, .password = true};
    form->name = at(coir_field_create(scene, &name), 200, 300);
    form->password = at(coir_field_create(scene, &password), 200, 200);
    coir_ui_set_focus(form->name);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, open_password, form);
    for (int type = COIR_EVENT_KEY_DOWN; type <= COIR_EVENT_TEXT_COMPOSITION; type++) {
        coir_director_listen(director, &(coir_listener_desc){(coir_event_type)type, on_input, form, .priority = -2000});
    }
    return coir_director_push(director, scene, NULL);
}

static void tap(coir_director *director, coir_key key, uint32_t modifiers)
{
    coir_director_send(director, &(coir_event){COIR_EVENT_KEY_DOWN, .key = {key, .modifiers = modifiers}});
    coir_director_send(director, &(coir_event){COIR_EVENT_KEY_UP, .key = {key, .modifiers = modifiers}});
}

/* As a keyboard sends a letter, with a composition too. The key is left down. */
static void hold_letter(coir_director *director, char letter)
{
    bool capital = letter < 'a';
    coir_key_event key = {(coir_key)(COIR_KEY_A + (letter | 32) - 'a'), (uint32_t)letter | 32,
                          capital ? COIR_MODIFIER_SHIFT : 0U};
    if (capital) {
        tap(director, COIR_KEY_LEFT_SHIFT, COIR_MODIFIER_SHIFT);
    }
    coir_director_send(director, &(coir_event){COIR_EVENT_KEY_DOWN, .key = key});
    coir_director_send(director, &(coir_event){COIR_EVENT_KEY_REPEAT, .key = key});
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT_COMPOSITION, .text.utf8 = (char[]){letter, 0}});
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT, .text.utf8 = (char[]){letter, 0}});
}

static void release_letter(coir_director *director, char letter)
{
    send_key(director, COIR_EVENT_KEY_UP, (coir_key)(COIR_KEY_A + (letter | 32) - 'a'));
}

static coir_director *begin(login *form)
{
    coir_director *director = coir_director_create(&(coir_director_desc){.seed = 1});
    assert_true(coir_record_start(director, &(coir_record_desc){PATH, "login", start, .user = form}));
    run_frames(director, 1);
    return director;
}

/* Checks that the recording replays, and that the game is told the same things. */
static void finish(coir_director *director, const login *form, recording *file)
{
    run_frames(director, 1);
    assert_true(coir_record_stop(director));
    coir_director_destroy(director);

    login replayed = {0};
    coir_replay *replay = coir_replay_open(PATH);
    director = coir_director_create(&(coir_director_desc){0});
    assert_true(coir_replay_start(replay, director, "login", start, &replayed));
    while (coir_replay_step(replay)) {
    }
    assert_int_equal(coir_replay_status(replay), 0);
    assert_string_equal(replayed.heard, form->heard);
    assert_int_equal(replayed.accepted, form->accepted);
    coir_director_destroy(director);
    coir_replay_close(replay);

    FILE *stream = fopen(PATH, "rb");
    assert_non_null(stream);
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(remove(PATH), 0);
}

static void assert_same(const recording *a, const recording *b)
{
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->bytes, b->bytes, a->size);
}

/* Frames come at random among the events. The last letter is released after the field has gone. */
static int log_in(const char *password, uint64_t seed, bool settles, recording *file)
{
    login form = {0};
    coir_director *director = begin(&form);
    hold_letter(director, 'j');
    tap(director, COIR_KEY_TAB, 0);
    run_frames(director, settles || roll(&seed, 2));
    release_letter(director, 'j');
    for (const char *next = password; *next; next++) {
        hold_letter(director, *next);
        run_frames(director, roll(&seed, 3) == 0);
        if (next[1]) {
            release_letter(director, *next);
        }
    }
    tap(director, COIR_KEY_ENTER, 0);
    run_frames(director, roll(&seed, 2) > 0);
    release_letter(director, password[strlen(password) - 1]);
    run_frames(director, 1);
    assert_string_equal(coir_field_text(form.name), "j");
    assert_false(coir_key_down(director, COIR_KEY_J));
    finish(director, &form, file);
    return form.accepted;
}

static void a_recording_is_the_same_for_any_password_of_that_length(void **state)
{
    (void)state;
    static recording first, second;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        assert_false(log_in("abcdef", seed, false, &first));
        assert_false(log_in("zzywvu", seed, false, &second));
        assert_same(&first, &second);
    }
    log_in("abcdef", 1, true, &first);
    log_in("ZyXWvU", 1, true, &second);
    assert_same(&first, &second);
}

static void what_the_game_concludes_from_a_password_replays(void **state)
{
    (void)state;
    static recording file;
    assert_true(log_in("Hunter", 3, false, &file));
}

static void paste_twice(const char *name, const char *password, const char *expected, recording *file)
{
    login form = {0};
    coir_director *director = begin(&form);
    coir_clipboard_set_text(director, name);
    tap(director, COIR_KEY_V, COIR_MODIFIER_CONTROL);
    tap(director, COIR_KEY_TAB, 0);
    run_frames(director, 1);
    coir_clipboard_set_text(director, password);
    for (int i = 0; i < 2; i++) {
        tap(director, COIR_KEY_A, COIR_MODIFIER_CONTROL);
        tap(director, COIR_KEY_V, COIR_MODIFIER_CONTROL);
    }
    tap(director, COIR_KEY_TAB, 0);
    tap(director, COIR_KEY_BACKSPACE, 0);
    hold_letter(director, 'Q');
    run_frames(director, 1);
    assert_string_equal(coir_field_text(form.name), "AdeliQ");
    assert_string_equal(coir_field_text(form.password), expected);
    finish(director, &form, file);
}

static void a_recording_holds_only_what_was_pasted(void **state)
{
    (void)state;
    static recording first, second;
    paste_twice("Adelina", "12345678", "12345678", &first);
    paste_twice("Adeline's diary", "\xC3\xA9\n\xE4\xB8\x96 45678 and more", "\xC3\xA9\xE4\xB8\x96 45678", &second);
    assert_same(&first, &second);
}

static void a_password_is_edited_but_never_copied(void **state)
{
    fixture *game = *state;
    coir_node field = at(coir_field_create(game->scene, &(coir_field_desc){"a \xC3\xA9z", .password = true}), 200, 200);
    coir_ui_set_focus(field);
    press(game, COIR_KEY_LEFT);
    type(game, "\xF0\x9F\x94\x91!");
    press(game, COIR_KEY_BACKSPACE);
    press(game, COIR_KEY_HOME);
    press(game, COIR_KEY_DELETE);
    for (int command = COIR_FIELD_SELECT_ALL; command <= COIR_FIELD_UNDO; command++) {
        assert_true(coir_field_edit(field, (coir_field_command)command));
    }
    assert_string_equal(coir_field_text(field), " \xC3\xA9\xF0\x9F\x94\x91z");
    assert_string_equal(coir_clipboard_text(game->director), "");
    assert_true(coir_field_set_text(field, coir_field_text(field) + 7));
    assert_string_equal(coir_field_text(field), "z");

    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_W);
    run_frames(game->director, 1);
    assert_false(coir_key_down(game->director, COIR_KEY_W));
}

static void type_ahead(const char *password, recording *file)
{
    login form = {0};
    coir_director *director = begin(&form);
    tap(director, COIR_KEY_TAB, 0);
    tap(director, COIR_KEY_ENTER, 0);
    run_frames(director, 2);
    assert_false(coir_node_alive(form.password));
    tap(director, COIR_KEY_F1, 0);
    for (const char *next = password; *next; next++) {
        hold_letter(director, *next);
        release_letter(director, *next);
    }
    run_frames(director, 1);
    assert_string_equal(coir_field_text(form.password), password);
    finish(director, &form, file);
}

static void typing_that_waits_behind_the_key_that_creates_the_field_is_hidden(void **state)
{
    (void)state;
    static recording first, second;
    type_ahead("abcdef", &first);
    type_ahead("zzywvu", &second);
    assert_same(&first, &second);
}

static void text_that_was_sent_before_a_password_field_existed_does_not_enter_it(void **state)
{
    const fixture *game = *state;
    coir_director_send(game->director, &(coir_event){COIR_EVENT_TEXT, .text.utf8 = "early"});
    coir_node field = at(coir_field_create(game->scene, &(coir_field_desc){.password = true}), 200, 200);
    coir_ui_set_focus(field);
    type(game, "late");
    assert_string_equal(coir_field_text(field), "late");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_is_the_same_for_any_password_of_that_length),
        cmocka_unit_test(what_the_game_concludes_from_a_password_replays),
        cmocka_unit_test(a_recording_holds_only_what_was_pasted),
        game_test(a_password_is_edited_but_never_copied),
        cmocka_unit_test(typing_that_waits_behind_the_key_that_creates_the_field_is_hidden),
        game_test(text_that_was_sent_before_a_password_field_existed_does_not_enter_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
