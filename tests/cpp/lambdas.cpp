/* <coir/coir.hpp>: lambdas run as callbacks, and each is destroyed exactly once. */
#include <coir/coir.hpp>

#include <cstdlib>
#include <exception>
#include <string>
#include <thread>
#include <vector>

extern "C" {
#include "support/game.h"
}

namespace
{

/* A capture whose copies can be counted. */
using token = std::shared_ptr<int>;

token make_token()
{
    return std::make_shared<int>(0);
}

long copies(const token &of)
{
    return of.use_count() - 1;
}

fixture &game_of(void **state)
{
    return *static_cast<fixture *>(*state);
}

void press(const fixture &game, coir_key key)
{
    send_key(game.director, COIR_EVENT_KEY_DOWN, key);
    send_key(game.director, COIR_EVENT_KEY_UP, key);
    run_frames(game.director, 1);
}

coir_node add_body(coir_node layer, float y, coir_body_kind kind)
{
    coir_node box = add_box(layer, 0, y, 40, 40);
    coir_body_desc body = {};
    body.kind = kind;
    assert_true(coir_body_add(box, &body));
    return box;
}

void timers_and_updates_keep_their_lambdas_until_they_end(void **state)
{
    fixture &game = game_of(state);
    coir_node node = coir_node_create(game.scene);
    coir_scope scope = coir_node_scope(node);
    token once = make_token(), beats = make_token(), frames = make_token();
    float waited = 0;

    coir::after(scope, 0.25, [once, &waited](float dt) {
        ++*once;
        waited = dt;
    });
    coir_task beat = coir::every(scope, 0.25, [beats] { ++*beats; });
    coir::each_frame(scope, [frames] { ++*frames; });
    run_frames(game.director, 60);
    assert_true(*once == 1 && *beats == 4 && *frames == 60);
    assert_near(waited, 0.25, 0);
    assert_true(copies(once) == 0 && copies(beats) == 1 && copies(frames) == 1);

    coir_task_cancel(beat);
    assert_int_equal(copies(beats), 0);
    coir_node_destroy(node);
    assert_int_equal(copies(frames), 0);
}

void a_lambda_outlives_the_call_in_which_it_destroys_its_node(void **state)
{
    fixture &game = game_of(state);
    std::string word = "a word too long to be stored inside the string";
    std::vector<std::string> seen;
    auto destroyer = [&seen, word](coir_node node) {
        return [&seen, word, node] {
            coir_node_destroy(node);
            seen.push_back(word);
            return true;
        };
    };

    coir_node node = coir_node_create(game.scene);
    coir::each_frame(coir_node_scope(node), destroyer(node));
    node = coir_node_create(game.scene);
    coir::on(node, COIR_EVENT_KEY_DOWN, destroyer(node));
    node = coir_node_create(game.scene);
    coir::call(coir_action_call, coir_action_create(node), destroyer(node));
    node = coir_node_create(game.scene);
    coir::add_hooks(node, destroyer(node), nullptr);
    node = coir_node_create(game.scene);
    coir::call(coir_drawable_create, node, {}, &coir_drawable_desc::draw, destroyer(node));
    node = coir_node_create(game.scene);
    coir_ui_set_focus(coir::call(coir_button_create, node, {}, &coir_button_desc::on_click, destroyer(node)));

    press(game, COIR_KEY_A);
    press(game, COIR_KEY_ENTER);
    assert_true(seen == std::vector<std::string>(6, word));
}

void a_listener_gets_its_event_and_can_handle_it(void **state)
{
    fixture &game = game_of(state);
    std::vector<coir_key> first, second;
    coir::on(game.scene, COIR_EVENT_KEY_DOWN, [&first](const coir_event *event) {
        first.push_back(event->key.code);
        return event->key.code == COIR_KEY_A;
    });
    coir::on(game.director, COIR_EVENT_KEY_DOWN, [&second](const coir_event *event) {
        second.push_back(event->key.code);
        return false;
    });

    press(game, COIR_KEY_A);
    press(game, COIR_KEY_B);
    assert_true(first == (std::vector<coir_key>{COIR_KEY_A, COIR_KEY_B}));
    assert_true(second == std::vector<coir_key>{COIR_KEY_B});
}

void an_action_takes_lambdas_for_curves_tweens_and_calls(void **state)
{
    fixture &game = game_of(state);
    coir_node node = coir_node_create(game.scene);
    token calls = make_token();
    float value = 0;

    coir_action action = coir_action_create(node);
    coir_action_move_to(action, 1, {100, 0}, COIR_EASE_LINEAR);
    assert_true(coir::call(coir_action_curve, action, [calls](float progress) { return progress * progress; }));
    coir_tween_desc tween = {};
    tween.to = 7;
    assert_true(coir::call(coir_action_tween, action, tween, [calls, &value](float now) { value = now; }));
    assert_true(coir::call(coir_action_call, action, [calls] { ++*calls; }));

    run_frames(game.director, 30);
    assert_vec2(coir_node_position(node), 25, 0);
    assert_int_equal(copies(calls), 3);
    run_frames(game.director, 31);
    assert_near(value, 7, 0);
    assert_true(*calls == 1 && copies(calls) == 0);
}

void two_fields_with_lambdas_of_one_type_stay_apart(void **state)
{
    fixture &game = game_of(state);
    auto noting = [](const char *word) { return std::function<void(coir_node)>([word](coir_node) { note(word); }); };
    coir_field_desc desc = {};
    desc.text = "ab";
    coir_node field = coir::call(coir_field_create, game.scene, desc, &coir_field_desc::on_change, noting("change"),
                                 &coir_field_desc::on_submit, noting("submit"));
    assert_true(!desc.user && !desc.on_change);

    coir_ui_set_focus(field);
    press(game, COIR_KEY_BACKSPACE);
    press(game, COIR_KEY_ENTER);
    assert_trail("change submit");
}

void a_list_fills_its_rows_from_a_lambda(void **state)
{
    fixture &game = game_of(state);
    std::vector<std::string> names = {"sword", "shield", "rope"};
    coir_list_desc desc = {};
    desc.count = 3;
    coir_node list = coir::call(
        coir_list_create, game.scene, desc, &coir_list_desc::create,
        [](coir_node item) { coir_label_create(item, "", nullptr); }, &coir_list_desc::fill,
        [names](coir_node item, int index) {
            coir_label_set_text(coir_node_first_child(item), names.at(size_t(index)).c_str());
        });

    names.clear();
    run_frames(game.director, 1);
    assert_string_equal(coir_label_text(coir_node_first_child(coir_list_item(list, 2))), "rope");
}

void a_label_takes_lambdas_for_revealing_and_glyphs(void **state)
{
    fixture &game = game_of(state);
    coir_node label = coir_label_create(game.scene, "Hi", nullptr);
    std::string typed;
    token glyphs = make_token();
    assert_true(
        coir::call(coir_action_reveal, coir_action_create(label), {}, [&typed](const coir_text_character *character) {
            typed += static_cast<char>(character->code);
            return 0;
        }));
    run_frames(game.director, 10);
    assert_string_equal(typed.c_str(), "Hi");

    assert_true(coir::call(coir_label_on_glyph, label, [glyphs] { ++*glyphs; }));
    run_frames(game.director, 1);
    assert_true(coir::call(coir_label_on_glyph, label, [] {}));
    assert_true(*glyphs == 2 && copies(glyphs) == 0);
}

void physics_takes_lambdas_for_steps_and_filters(void **state)
{
    fixture &game = game_of(state);
    coir_physics_desc desc = {};
    desc.gravity = {0, -980};
    coir_node layer = coir_physics_create(game.scene, &desc);
    add_body(layer, 0, COIR_BODY_STATIC);
    coir_node falling = add_body(layer, 60, COIR_BODY_DYNAMIC);
    token steps = make_token(), refusals = make_token();

    coir::each_step(layer, [steps] { ++*steps; });
    assert_true(coir::call(coir_physics_set_filter, layer, [refusals](const coir_contact_event *) {
        ++*refusals;
        return false;
    }));
    run_frames(game.director, 60);
    assert_true(*steps == 60 && *refusals == 1);
    assert_true(coir_node_position(falling).y < -100);

    assert_true(coir::call(coir_physics_set_filter, layer, std::function<bool()>()));
    assert_int_equal(copies(refusals), 0);
}

void a_transition_and_a_rebinding_take_lambdas(void **state)
{
    fixture &game = game_of(state);
    token frames = make_token();
    coir_node next = coir_scene_create(game.director);
    assert_true(
        coir::call(coir_director_push, game.director, next, {}, [frames](coir_node, coir_node, float) { ++*frames; }));
    run_frames(game.director, 40);
    assert_true(*frames >= 29 && copies(frames) == 0);

    coir_binding_desc jump = {};
    jump.name = "jump";
    jump.sources[0] = COIR_KEY_SPACE;
    assert_true(coir_bindings_add(game.director, 0, &jump, 1));
    coir_rebind_desc rebind = {};
    rebind.name = "jump";
    token done = make_token();
    coir::call(coir_rebind_start, next, rebind, &coir_rebind_desc::on_done,
               [done](coir_input_source source) { *done = source != COIR_SOURCE_NONE; });
    run_frames(game.director, 1);
    press(game, COIR_KEY_J);
    assert_true(*done == 1 && copies(done) == 0);
}

void a_load_and_a_voice_take_lambdas(void **state)
{
    fixture &game = game_of(state);
    coir_director_add_search_path(game.director, EXAMPLE_ASSETS, 1);
    const char *path = "coin.wav";
    coir_load_desc load = {};
    load.paths = &path;
    load.count = 1;
    token ends = make_token();
    coir_load started = coir::call(
        coir_load_start, game.director, load, &coir_load_desc::on_progress, [ends] { note("progress"); },
        &coir_load_desc::on_done, [](const char *failure) { note(failure ? failure : "done"); });
    while (coir_load_alive(started)) {
        run_frames(game.director, 1);
    }
    assert_trail("progress done");
    assert_int_equal(copies(ends), 0);

    coir_sound sound = coir_sound_load(game.director, path);
    coir::call(coir_sound_play, sound, {}, &coir_voice_desc::on_end, [ends] { ++*ends; });
    coir::call(coir_sound_play_from, sound, game.scene, 500, {}, &coir_voice_desc::on_end, [ends] { ++*ends; });
    run_frames(game.director, static_cast<int>(coir_sound_duration(sound) * 60) + 10);
    assert_true(*ends == 2 && copies(ends) == 0);
}

void another_thread_can_post_a_lambda(void **state)
{
    fixture &game = game_of(state);
    coir_scope scope = coir_node_scope(game.scene);
    token calls = make_token();
    std::thread([&] { coir::call(coir_scope_post, scope, [calls] { ++*calls; }); }).join();
    run_frames(game.director, 1);
    assert_true(*calls == 1 && copies(calls) == 0);
}

/* It can be moved, but not copied. */
class counter
{
  public:
    void operator()()
    {
        count.reset(new int(count ? *count + 1 : 1));
        note(std::to_string(*count).c_str());
    }

  private:
    std::unique_ptr<int> count;
};

void note_function()
{
    note("function");
}

void any_callable_works(void **state)
{
    fixture &game = game_of(state);
    coir_scope scope = coir_node_scope(game.scene);
    coir::every(scope, 0.25, counter());
    coir::after(scope, 0.3, note_function);
    coir::after(scope, 0.4, std::bind(note, "bound")); /* what CC_CALLBACK_0 makes */
    run_frames(game.director, 30);
    assert_trail("1 function bound 2");
}

void an_empty_function_is_a_null_callback(void **state)
{
    fixture &game = game_of(state);
    std::function<void()> empty;
    assert_false(coir::after(coir_node_scope(game.scene), 1, empty).id);
    assert_error(COIR_ERROR_ARGUMENT, "the callback is null");

    assert_true(coir_ui_set_focus(coir::call(coir_button_create, game.scene, {}, &coir_button_desc::on_click, empty)));
    press(game, COIR_KEY_ENTER);
}

class hero
{
  public:
    explicit hero(const char *called) : name(called)
    {
    }

    ~hero()
    {
        note(name);
    }

  private:
    const char *name;
};

void a_node_owns_its_object_and_its_hooks(void **state)
{
    fixture &game = game_of(state);
    coir_node node = coir_node_create(game.scene);
    token hooks = make_token();
    coir::make_user<hero>(node, "first");
    coir::add_hooks(
        node, [hooks] { note("enter"); }, [hooks] { note("exit"); });
    hero *second = coir::make_user<hero>(node, "second");
    assert_ptr_equal(coir_node_user(node), second);
    assert_trail("enter first");

    coir_node_detach(node);
    coir_node_set_parent(node, game.scene);
    coir_node_destroy(node);
    assert_trail("exit enter exit second");
    assert_int_equal(copies(hooks), 0);

    assert_null(coir::make_user<hero>(node, "refused"));
    assert_trail("refused");
}

/* Each makes one call under a node, and says whether it succeeded. */
using attempt = std::function<bool(coir_node, const token &)>;

template <class Desc, class Field> attempt creating(coir_node (*create)(coir_node, const Desc *), Field Desc::*field)
{
    return [=](coir_node node, const token &held) { return coir::call(create, node, {}, field, [held] {}).id != 0; };
}

std::vector<attempt> attempts(coir_director *director)
{
    return {
        [](coir_node node, const token &held) { return coir::after(coir_node_scope(node), 1, [held] {}).id != 0; },
        [](coir_node node, const token &held) { return coir::each_frame(coir_node_scope(node), [held] {}).id != 0; },
        [](coir_node node, const token &held) { return coir::call(coir_scope_post, coir_node_scope(node), [held] {}); },
        [](coir_node node, const token &held) {
            return coir::on(node, COIR_EVENT_KEY_UP, [held] { return true; }).id != 0;
        },
        [](coir_node node, const token &held) { return coir::call(coir_action_call, coir_action_create(node), [held] {}); },
        [](coir_node node, const token &held) {
            return coir::call(coir_action_tween, coir_action_create(node), {}, [held] {});
        },
        [](coir_node node, const token &held) {
            return coir::each_step(coir_physics_create(node, nullptr), [held] {}).id != 0;
        },
        [](coir_node node, const token &held) {
            return coir::call(coir_physics_set_filter, coir_physics_create(node, nullptr), [held] { return true; });
        },
        [](coir_node node, const token &held) { return coir::add_hooks(node, nullptr, [held] {}).id != 0; },
        [](coir_node node, const token &held) { return coir::make_user<token>(node, held) != nullptr; },
        [director](coir_node node, const token &held) {
            return coir_node_alive(node) &&
                   coir::call(coir_director_push, director, coir_scene_create(director), {}, [held] {});
        },
        [](coir_node node, const token &held) {
            return coir::call(coir_label_on_link, coir_label_create(node, "", nullptr), [held] {});
        },
        [](coir_node node, const token &held) {
            return coir::call(coir_label_on_glyph, coir_label_create(node, "", nullptr), [held] {});
        },
        [](coir_node node, const token &held) {
            return coir::call(coir_action_reveal, coir_action_create(coir_label_create(node, "", nullptr)), {},
                              [held] { return 0; });
        },
        creating(coir_button_create, &coir_button_desc::on_click),
        creating(coir_toggle_create, &coir_toggle_desc::on_change),
        creating(coir_slider_create, &coir_slider_desc::on_change),
        creating(coir_field_create, &coir_field_desc::on_submit),
        creating(coir_list_create, &coir_list_desc::fill),
        creating(coir_pages_create, &coir_pages_desc::on_change),
        creating(coir_dropdown_create, &coir_dropdown_desc::on_change),
        creating(coir_radio_create, &coir_radio_desc::on_change),
        creating(coir_drawable_create, &coir_drawable_desc::draw),
    };
}

void a_call_with_a_stale_node_destroys_its_lambda(void **state)
{
    fixture &game = game_of(state);
    coir_node stale = coir_node_create(game.scene);
    coir_node_destroy(stale);
    for (const attempt &try_it : attempts(game.director)) {
        token held = make_token();
        assert_false(try_it(stale, held));
        assert_int_equal(copies(held), 0);
    }
}

void a_call_that_runs_out_of_memory_destroys_its_lambda_once(void ** /*state*/)
{
    for (size_t index = 0; index < attempts(nullptr).size(); index++) {
        bool refused = true;
        for (long granted = 0; refused; granted++) {
            coir_director_desc desc = {};
            fixture &game = *fixture_open(coir_director_create(&desc));
            token held = make_token();

            allocation_fail_after(granted);
            bool succeeded = attempts(game.director)[index](game.scene, held);
            refused = allocation_failed();
            allocation_fail_after(-1);
            assert_true(succeeded || refused);
            assert_int_equal(copies(held), succeeded ? 1 : 0);

            coir_director_destroy(game.director);
            assert_int_equal(copies(held), 0);
        }
    }
}

void an_app_desc_owns_its_start(void **state)
{
    fixture &game = game_of(state);
    token held = make_token();
    coir_app_desc app = {};
    app.width = 320;
    app = coir::with_start(app, [held, &game](coir_director *director) { return director == game.director; });

    assert_int_equal(app.width, 320);
    assert_true(app.start(game.director, app.user));
    app.cleanup(app.user);
    assert_int_equal(copies(held), 0);
}

void a_borrowed_lambda_serves_a_callback_with_no_cleanup(void **state)
{
    std::string logged;
    auto log = [&logged](coir_log_level, coir_error, const char *message) { logged = message; };
    coir_log_set_hook(coir::borrow(log), &log);
    coir_node_set_z({}, 1);
    support_install();
    assert_int_equal(logged.find("coir_node_set_z"), 0);

    auto start = [state](coir_director *director) { return director == game_of(state).director; };
    coir_record_desc record = {};
    record.start = coir::borrow(start);
    assert_true(record.start(game_of(state).director, &start));
}

/* This ends the process, so it is a run of its own. */
int throw_from_a_timer()
{
    std::set_terminate([] { std::_Exit(EXIT_SUCCESS); });
    coir_scheduler *scheduler = coir_scheduler_create();
    coir::after(coir_scope_create(scheduler), 1, std::function<void()>([] { throw std::exception(); }));
    try {
        coir_scheduler_advance(scheduler, 2);
    } catch (const std::exception &) {
        print_error("the exception unwound through the scheduler\n");
    }
    return EXIT_FAILURE;
}

} // namespace

int main(int argc, char ** /*argv*/)
{
    support_install();
    if (argc > 1) {
        return throw_from_a_timer();
    }

    const CMUnitTest tests[] = {
        game_test(timers_and_updates_keep_their_lambdas_until_they_end),
        game_test(a_lambda_outlives_the_call_in_which_it_destroys_its_node),
        game_test(a_listener_gets_its_event_and_can_handle_it),
        game_test(an_action_takes_lambdas_for_curves_tweens_and_calls),
        game_test(two_fields_with_lambdas_of_one_type_stay_apart),
        game_test(a_list_fills_its_rows_from_a_lambda),
        game_test(a_label_takes_lambdas_for_revealing_and_glyphs),
        game_test(physics_takes_lambdas_for_steps_and_filters),
        game_test(a_transition_and_a_rebinding_take_lambdas),
        game_test(a_load_and_a_voice_take_lambdas),
        game_test(another_thread_can_post_a_lambda),
        game_test(any_callable_works),
        game_test(an_empty_function_is_a_null_callback),
        game_test(a_node_owns_its_object_and_its_hooks),
        game_test(a_call_with_a_stale_node_destroys_its_lambda),
        cmocka_unit_test(a_call_that_runs_out_of_memory_destroys_its_lambda_once),
        game_test(an_app_desc_owns_its_start),
        game_test(a_borrowed_lambda_serves_a_callback_with_no_cleanup),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
