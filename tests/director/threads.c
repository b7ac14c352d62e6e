/* Directors share nothing but the table of handles, so each thread may have its own. */
#include "support/game.h"

#include <SDL3/SDL_thread.h>

#include <pthread.h>

/* Returns its argument if every game went as it should. */
static void *play(void *token)
{
    bool right = true;
    coir_node old = {0};
    for (int round = 0; round < 50; round++) {
        coir_director *director = coir_director_create(&(coir_director_desc){.width = 4, .height = 1});
        coir_node scene = coir_scene_create(director);
        coir_node box = coir_rect_create(scene, (coir_vec2){2, 2}, (coir_color){255, 0, 0, 255});
        coir_action_move_to(coir_action_create(box), 1, (coir_vec2){3, 0}, COIR_EASE_LINEAR);
        coir_director_push(director, scene, NULL);
        coir_director_advance(director, 1);

        coir_color pixels[4] = {{0}};
        right = right && coir_director_capture(director, pixels, 4) && pixels[1].r == 0 && pixels[2].r == 255;
        right = right && !coir_node_set_position(old, (coir_vec2){0, 0});
        coir_director_destroy(director);
        old = box;
    }

    /* SDL keeps an error buffer for each thread, and frees it only for threads of its own. */
    SDL_CleanupTLS();
    return right ? token : NULL;
}

static void directors_on_different_threads_leave_each_other_alone(void **state)
{
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, play, state), 0);
    }
    for (size_t i = 0; i < COUNT(threads); i++) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_ptr_equal(result, state);
    }
    assert_int_equal(allocations_live(), 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(directors_on_different_threads_leave_each_other_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
