/* Background loads where no thread can be made, as on the web. */
#include "rig.h"

#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>

static int threads_refused, reads;
static coir_file png;

/* The linker puts this in the place of SDL_CreateThreadRuntime. */
SDL_Thread *refuse_thread(SDL_ThreadFunction fn, const char *name, void *data, SDL_FunctionPointer begin,
                          SDL_FunctionPointer end);

SDL_Thread *refuse_thread(SDL_ThreadFunction fn, const char *name, void *data, SDL_FunctionPointer begin,
                          SDL_FunctionPointer end)
{
    (void)fn, (void)name, (void)data, (void)begin, (void)end;
    threads_refused++;
    return NULL;
}

/* Each file takes longer than a frame's share. */
static bool read_slowly(void *user, const char *path, coir_file *file)
{
    (void)user, (void)path;
    reads++;
    SDL_Delay(12);
    *file = (coir_file){.bytes = png.bytes, .size = png.size};
    return true;
}

static void files_are_read_a_few_in_each_frame(void **state)
{
    (void)state;
    png = make_png(4, 4, 0);
    coir_director *director = create_live_director((coir_director_desc){.read = read_slowly});
    fixture_open(director);
    start(director, NOTING("", "a.png", "b.png"));
    coir_load unwanted = start(director, NOTING("2:", "c.png"));
    assert_true(threads_refused > 0);
    assert_int_equal(reads, 0);

    run_frames(director, 1);
    assert_trail("50%");
    run_frames(director, 1);
    assert_trail("100% done ended");
    assert_true(coir_load_cancel(unwanted));
    run_frames(director, 1);
    assert_vec2(coir_image_size(coir_image_load(director, "b.png")), 4, 4);
    assert_int_equal(reads, 2);

    coir_director_destroy(director);
    png.cleanup(png.user);
    assert_int_equal(allocations_live(), 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_are_read_a_few_in_each_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
