/* Traces, read back with a JSON parser. */
#include "support/game.h"

#include "director/director.h"
#include "io/json.h"

#include <SDL3/SDL.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifdef __linux__
#include <signal.h>
#include <sys/resource.h>
#endif

#define TRACE SCRATCH "/une trace é.json"

static coir_director *director;

static const char *text_of(const coir_json *event, const char *key)
{
    const char *text = "";
    assert_true(coir_json_string("trace", event, key, &text));
    return text;
}

static double number_of(const coir_json *event, const char *key)
{
    double number = NAN;
    assert_true(coir_json_number("trace", event, key, &number));
    return number;
}

/* On Windows, SDL will not open a file that is still being written. */
static char *load_trace(void)
{
#ifdef _WIN32
    FILE *file = _wfopen(L"" TRACE, L"rb");
#else
    FILE *file = fopen(TRACE, "rb");
#endif
    SDL_PathInfo info = {0};
    assert_true(file && SDL_GetPathInfo(TRACE, &info));
    char *text = SDL_calloc(1, (size_t)info.size + 1);
    assert_int_equal(fread(text, 1, (size_t)info.size, file), info.size);
    fclose(file);
    return text;
}

/* Parses the file followed by `ending`, and checks that each row's spans pair up and its time runs forwards. */
static const coir_json *read_trace(coir_arena *arena, const char *ending)
{
    char *bytes = load_trace(), *text = NULL;
    SDL_asprintf(&text, "%s%s", bytes, ending);
    const coir_json *events = coir_json_read(arena, "trace", (const uint8_t *)text, strlen(text), NULL);
    assert_true(coir_json_is(events, COIR_JSON_ARRAY));
    SDL_free(bytes);
    SDL_free(text);

    int depths[9] = {0};
    double times[9] = {0};
    for (const coir_json *event = events->child; event; event = event->next) {
        char type = text_of(event, "ph")[0];
        int row = (int)number_of(event, "tid");
        assert_in_range(row, 1, 8);
        depths[row] += (type == 'B') - (type == 'E');
        assert_true(depths[row] >= 0);
        if (type != 'M') {
            assert_true(number_of(event, "ts") >= times[row]);
            times[row] = number_of(event, "ts");
        }
    }
    assert_memory_equal(depths, (int[9]){0}, sizeof depths);
    return events;
}

/* Stops the trace, and gives the spans of one row as "outer(inner()next())". */
static const char *outline(int row)
{
    static char text[8192];
    text[0] = '\0';
    assert_true(coir_director_stop_trace(director));
    coir_arena arena = {0};
    const coir_json *events = read_trace(&arena, "");
    for (const coir_json *event = events->child; event; event = event->next) {
        char type = text_of(event, "ph")[0];
        if ((int)number_of(event, "tid") == row && (type == 'B' || type == 'E')) {
            SDL_strlcat(text, text_of(event, "name"), sizeof text);
            SDL_strlcat(text, type == 'B' ? "(" : ")", sizeof text);
        }
    }
    coir_arena_free(&arena);
    return text;
}

/* The number of events with this name. */
static int count_named(const char *ending, const char *name)
{
    int count = 0;
    coir_arena arena = {0};
    const coir_json *events = read_trace(&arena, ending);
    for (const coir_json *event = events->child; event; event = event->next) {
        count += strcmp(text_of(event, "name"), name) == 0;
    }
    coir_arena_free(&arena);
    return count;
}

#define FRAME(game) "frame(input()game(" game ")ui()scenes()draw list()other())"

static int start_tracing(void **state)
{
    game_set_up(state);
    director = ((fixture *)*state)->director;
    return !coir_director_start_trace(director, TRACE);
}

#define trace_test(test) cmocka_unit_test_setup_teardown(test, start_tracing, game_tear_down)

static void start_named(coir_node node, const char *name, coir_tick_fn *fn)
{
    assert_true(coir_update_start(coir_node_scope(node), &(coir_update_desc){.fn = fn, .name = name}).id);
}

static void idle(void *user, float dt)
{
    (void)user, (void)dt;
}

static void frame_holds_its_phases_and_the_tasks_that_have_names(void **state)
{
    fixture *game = *state;
    coir_scope scope = coir_node_scope(game->scene);
    start_named(game->scene, "steer", idle);
    coir_each_frame(scope, idle, NULL);
    coir_timer_start(scope, &(coir_timer_desc){.fn = idle, .interval = 1.0 / 120, .count = 3, .name = "tick"});
    coir_timer_start(scope, &(coir_timer_desc){.fn = idle, .count = 1, .name = "soon"});
    run_frames(director, 2);
    assert_string_equal(outline(1), FRAME("steer()tick()tick()soon()") FRAME("steer()tick()"));
}

static void task_on_a_child_scheduler_is_traced_until_the_trace_stops(void **state)
{
    fixture *game = *state;
    coir_scheduler *child = coir_scheduler_create_child(coir_node_scope(game->scene));
    coir_update_start(coir_scope_create(child), &(coir_update_desc){.fn = idle, .name = "slow"});
    run_frames(director, 1);
    assert_string_equal(outline(1), FRAME("child scheduler(slow())"));
    run_frames(director, 3);
    assert_int_equal(count_named("", "slow"), 1);
    coir_scheduler_destroy(child);
}

static void load_is_a_span_unless_it_was_cached(void **state)
{
    (void)state;
    assert_true(coir_director_add_search_path(director, EXAMPLE_ASSETS, 1));
    for (int i = 0; i < 2; i++) {
        assert_true(coir_image_load(director, "ship.png").id);
        assert_true(coir_sound_load(director, "coin.wav").id);
    }
    assert_false(coir_font_load(director, "absent.ttf").id);
    assert_string_equal(outline(1), "ship.png()coin.wav()absent.ttf()");
}

static void mark_badly(void *user, float dt)
{
    (void)user, (void)dt;
    assert_true(coir_span_end(director));
    coir_span_begin(director, "whole");
    coir_span_end(director);
    coir_span_begin(director, "outer");
    coir_span_begin(director, "inner");
}

static void own_spans_nest_and_cannot_unbalance_the_engines(void **state)
{
    start_named(((fixture *)*state)->scene, "task", mark_badly);
    coir_span_begin(director, "host");
    run_frames(director, 1);
    coir_span_end(director);
    coir_span_begin(director, "left open");
    assert_string_equal(outline(1), "host(" FRAME("task(whole()outer(inner()))") ")left open()");
}

static void any_name_stays_text(void **state)
{
    (void)state;
    coir_span_begin(director, "\"},{\\ \n\t\x01\x7F é日🎮 %s");
    coir_span_begin(director, "a\xFFz\xC3");
    coir_span_begin(director, "");
    assert_string_equal(outline(1), "\"},{\\ \n\t\x01\x7F é日🎮 %s(a\uFFFDz\uFFFD(()))");
}

static void random_names_of_any_length_give_valid_utf8_json(void **state)
{
    (void)state;
    uint64_t dice = 6;
    for (int i = 0; i < 400; i++) {
        char name[3000] = "";
        for (uint32_t at = 0, length = roll(&dice, sizeof name); at < length; at++) {
            name[at] = (char)(1 + roll(&dice, i % 2 ? 255 : 31));
        }
        coir_span_begin(director, name);
    }
    assert_true(coir_director_stop_trace(director));
    coir_arena arena = {0};
    read_trace(&arena, "");
    coir_arena_free(&arena);

    char *text = load_trace();
    for (const char *at = text, *before = at; *at != '\0'; before = at) {
        Uint32 code = SDL_StepUTF8(&at, NULL);
        assert_true(code == SDL_INVALID_UNICODE_CODEPOINT ? at - before == 3 : code >= ' ' || code == '\n');
    }
    SDL_free(text);
}

static void unfinished_file_has_every_frame_and_lacks_only_its_bracket(void **state)
{
    (void)state;
    for (int frames = 1; frames <= 20; frames++) {
        run_frames(director, 1);
        assert_int_equal(count_named("]", "frame"), frames);
    }
}

static void mark_many(void *user, float dt)
{
    (void)user, (void)dt;
    for (int i = 0; i < 5000; i++) {
        coir_span_begin(director, "one of many");
        coir_span_end(director);
    }
}

static void long_trace_allocates_nothing_and_loses_nothing(void **state)
{
    start_named(((fixture *)*state)->scene, "many", mark_many);
    run_frames(director, 1);
    long before = allocations_made();
    run_frames(director, 3);
    assert_int_equal(allocations_made(), before);
    assert_int_equal(count_named("]", "one of many"), 20000);
}

static void counts_are_written_when_they_change(void **state)
{
    run_frames(director, 5);
    coir_node_create(((fixture *)*state)->scene);
    run_frames(director, 5);
    assert_int_equal(count_named("]", "nodes"), 2);
    assert_int_equal(count_named("]", "tasks"), 1);
}

static void restart(void *user, float dt)
{
    (void)user, (void)dt;
    assert_true(coir_director_stop_trace(director) && coir_director_start_trace(director, TRACE));
}

static void trace_may_stop_and_start_inside_a_span(void **state)
{
    start_named(((fixture *)*state)->scene, "restart", restart);
    run_frames(director, 1);
    assert_string_equal(outline(1), "ui()scenes()draw list()other()");
}

static void destroy(void *user, float dt)
{
    (void)user, (void)dt;
    coir_director_destroy(director);
}

static void director_destroyed_in_a_task_finishes_its_trace(void **state)
{
    fixture *game = *state;
    start_named(game->scene, "the end", destroy);
    game->director = NULL;
    assert_false(coir_director_advance(director, 0.01));
    assert_int_equal(count_named("", "the end"), 1);
}

static int SDLCALL work(void *tracer)
{
    for (int i = 0; i < 300; i++) {
        coir_tracer_begin(tracer, "load", "far");
        coir_tracer_end(tracer);
    }
    return 0;
}

static void other_threads_have_rows_of_their_own(void **state)
{
    (void)state;
    SDL_Thread *threads[3];
    for (size_t i = 0; i < COUNT(threads); i++) {
        threads[i] = SDL_CreateThread(work, "worker", director->files.tracer);
    }
    run_frames(director, 50);
    for (size_t i = 0; i < COUNT(threads); i++) {
        SDL_WaitThread(threads[i], NULL);
    }
    assert_null(strstr(outline(1), "far"));
    assert_int_equal(count_named("", "far"), 900);
}

static void refusals_name_their_cause(void **state)
{
    (void)state;
    assert_false(coir_director_start_trace(director, TRACE));
    assert_error(COIR_ERROR_STATE, "already being written");
    assert_true(coir_director_stop_trace(director) && coir_director_stop_trace(director));
    assert_false(coir_director_start_trace(director, SCRATCH "/nowhere/trace.json"));
    assert_error(COIR_ERROR_FILE, "nowhere/trace.json: the trace cannot be written");
    assert_false(coir_director_start_trace(director, NULL) || coir_director_start_trace(NULL, TRACE) ||
                 coir_director_stop_trace(NULL) || coir_span_begin(director, NULL) || coir_span_begin(NULL, "") ||
                 coir_span_end(NULL));
    assert_true(coir_span_begin(director, "with no trace") && coir_span_end(director));

    for (long granted = 0; granted < 2; granted++) {
        allocation_fail_after(granted);
        assert_false(coir_director_start_trace(director, TRACE));
        assert_error(COIR_ERROR_MEMORY, "");
    }
}

static void full_disk_ends_the_trace_and_not_the_game(void **state)
{
    (void)state;
#ifdef __linux__
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max});
    bool goes_on = coir_director_advance(director, 0.01);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_true(goes_on);
    assert_error(COIR_ERROR_FILE, "é.json: the trace cannot be written");
    run_frames(director, 2);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_false(coir_director_stop_trace(director));
#else
    skip();
#endif
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        trace_test(frame_holds_its_phases_and_the_tasks_that_have_names),
        trace_test(task_on_a_child_scheduler_is_traced_until_the_trace_stops),
        trace_test(load_is_a_span_unless_it_was_cached),
        trace_test(own_spans_nest_and_cannot_unbalance_the_engines),
        trace_test(any_name_stays_text),
        trace_test(random_names_of_any_length_give_valid_utf8_json),
        trace_test(unfinished_file_has_every_frame_and_lacks_only_its_bracket),
        trace_test(long_trace_allocates_nothing_and_loses_nothing),
        trace_test(counts_are_written_when_they_change),
        trace_test(trace_may_stop_and_start_inside_a_span),
        trace_test(director_destroyed_in_a_task_finishes_its_trace),
        trace_test(other_threads_have_rows_of_their_own),
        trace_test(refusals_name_their_cause),
        trace_test(full_disk_ends_the_trace_and_not_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
