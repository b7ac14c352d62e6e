#include "support/game.h"

static void resize(coir_director *director, coir_resize_event frame)
{
    assert_true(coir_director_send(director, &(coir_event){COIR_EVENT_RESIZE, .resize = frame}));
}

static void each_fit_gives_its_visible_rectangle_and_scale(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    static const struct {
        coir_fit fit;
        coir_rect visible;
        coir_vec2 scale, top_left;
    } fits[] = {
        {COIR_FIT_SHOW_ALL, {0, 0, 400, 200}, {2.5F, 2.5F}, {0, 260}},
        {COIR_FIT_NO_BORDER, {75, 0, 250, 200}, {4, 4}, {75, 200}},
        {COIR_FIT_FIXED_WIDTH, {0, 0, 400, 320}, {2.5F, 2.5F}, {0, 320}},
        {COIR_FIT_FIXED_HEIGHT, {0, 0, 250, 200}, {4, 4}, {0, 200}},
        {COIR_FIT_STRETCH, {0, 0, 400, 200}, {2.5F, 4}, {0, 200}},
        {COIR_FIT_INTEGER, {0, 0, 400, 200}, {2, 2}, {-50, 300}},
    };
    resize(director, (coir_resize_event){.width = 1000, .height = 800});
    for (size_t i = 0; i < COUNT(fits); i++) {
        assert_true(coir_director_set_design(director, 400, 200, fits[i].fit));
        coir_view view = coir_director_view(director);
        check_rect(view.visible, fits[i].visible, __FILE__, __LINE__);
        check_rect(view.safe, fits[i].visible, __FILE__, __LINE__);
        assert_vec2(view.scale, fits[i].scale.x, fits[i].scale.y);
        assert_vec2(coir_director_point_at(director, (coir_vec2){0, 0}), fits[i].top_left.x, fits[i].top_left.y);
        assert_vec2(coir_director_pixel_at(director, fits[i].top_left), 0, 0);
    }

    resize(director, (coir_resize_event){.width = 200, .height = 800});
    assert_vec2(coir_director_view(director).scale, 0.5F, 0.5F);
}

static void safe_rectangle_loses_only_what_the_bars_do_not_cover(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_set_design(director, 400, 200, COIR_FIT_SHOW_ALL);
    resize(director, (coir_resize_event){900, 400, .left = 70, .top = 0, .right = 40, .bottom = 30});
    assert_rect(coir_director_view(director).safe, 10, 15, 390, 185);
}

static void resize_is_sent_only_when_the_view_changes(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_RESIZE, note_and_pass, WORD("resize"));
    resize(director, (coir_resize_event){.width = 960, .height = 540});
    coir_director_set_design(director, 960, 540, COIR_FIT_SHOW_ALL);
    assert_false(coir_director_set_design(director, 0, 540, COIR_FIT_SHOW_ALL));
    assert_trail("");

    resize(director, (coir_resize_event){.width = 1, .height = 16384});
    coir_director_set_design(director, 16384, 1, COIR_FIT_INTEGER);
    assert_trail("resize resize");
}

static void paused_and_covered_scenes_hear_of_a_resize_once(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_RESIZE, note_and_pass, WORD("resize"));
    coir_director_set_paused(game->director, true);
    resize(game->director, (coir_resize_event){.width = 100, .height = 200});
    assert_trail("resize");

    coir_director_set_paused(game->director, false);
    coir_director_push(game->director, coir_scene_create(game->director), NULL);
    run_frames(game->director, 1);
    coir_director_set_design(game->director, 400, 200, COIR_FIT_FIXED_WIDTH);
    coir_director_pop(game->director, NULL);
    run_frames(game->director, 2);
    assert_trail("resize");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(each_fit_gives_its_visible_rectangle_and_scale),
        game_test(safe_rectangle_loses_only_what_the_bars_do_not_cover),
        game_test(resize_is_sent_only_when_the_view_changes),
        game_test(paused_and_covered_scenes_hear_of_a_resize_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
