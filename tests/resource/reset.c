/* A context that is really destroyed, and another made in its place. */
#include "rig.h"

#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

enum {
    SIDE = 64,
    HOST_NAMES = 32,
};

static SDL_Window *window;
static SDL_GLContext context;
static coir_node kept;
static coir_color before[SIDE * SIDE];

static int reads;

static void APIENTRY count_read(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels)
{
    typedef void(APIENTRY * read_fn)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
    reads++;
    ((read_fn)SDL_GL_GetProcAddress("glReadPixels"))(x, y, width, height, format, type, pixels);
}

static coir_gl_fn *load_gl(const char *name)
{
    return strcmp(name, "glReadPixels") == 0 ? (coir_gl_fn *)count_read : SDL_GL_GetProcAddress(name);
}

static void replace_context(void)
{
    if (context) {
        assert_true(SDL_GL_DestroyContext(context));
    }
    context = SDL_GL_CreateContext(window);
    assert_non_null(context);
}

/* One of everything that lives in a context. */
static void build(const fixture *game)
{
    coir_director *director = game->director;
    add_png(director, "a.png", 8, 8, 0xFF0000);
    coir_image file = coir_image_load(director, "a.png");
    coir_node_set_position(coir_sprite_create(game->scene, file), (coir_vec2){8, 56});
    coir_node_set_position(coir_label_create(game->scene, "Ag", &(coir_text_style){.size = 20}), (coir_vec2){32, 32});

    add_text(director, "a.tmx",
             "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>"
             "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    coir_node_set_position(coir_tilemap_create(game->scene, coir_map_load(director, "a.tmx")), (coir_vec2){52, 4});
    coir_node_set_position(coir_emitter_create(game->scene, &(coir_emitter_desc){.burst = 1, .life = {60, 0}}),
                           (coir_vec2){32, 8});

    coir_shader shader = coir_shader_create(director, "uniform float parts[2]; uniform sampler2D mask;\n"
                                                      "vec4 shade(vec2 uv, vec4 color) {\n"
                                                      "    return vec4(parts[0], parts[1], texture(mask, uv).b, 1.0);\n}");
    coir_shader_set_floats(shader, "parts", (float[]){1, 0.5F}, 2);
    coir_shader_set_floats(shader, "parts", (float[]){0.25F}, 1);
    coir_shader_set_image(shader, "mask", coir_image_create(director, 1, 1, &(coir_color){0, 0, 255, 255}));
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {8, 8}});
    coir_node_set_position(canvas, (coir_vec2){56, 56});
    coir_node_set_shader(add_box(canvas, 0, 0, 8, 8), shader);

    kept = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {16, 16}, .background = rgb(0xFF), .keep = true});
    coir_node_set_position(kept, (coir_vec2){8, 8});
    add_box(kept, 0, 0, 4, 4);
    run_frames(director, 1);
    coir_node_destroy_children(kept);
    coir_director_on(director, COIR_EVENT_GRAPHICS_RESET, note_and_pass, WORD("reset"));
    run_frames(director, 1);
    memcpy(before, shoot(director), sizeof before);
}

static void assert_as_before(coir_director *director)
{
    assert_true(coir_director_advance(director, 0));
    assert_memory_equal(shoot(director), before, sizeof before);
}

static int set_up(void **state)
{
#ifdef _WIN32
    window = window ? window : picture_window(DRAWER_GL, SIDE);
#else
    window = window ? window : picture_window(DRAWER_GLES, SIDE);
#endif
    replace_context();
    *state = fixture_open(coir_director_create(&(coir_director_desc){.width = SIDE, .height = SIDE, .gl_loader = load_gl}));
    build(*state);
    collect_errors();
    return 0;
}
#define context_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void frame_comes_back_in_a_new_context(void **state)
{
    fixture *game = *state;
    assert_pixel(56, 56, 0x4080FF);
    assert_pixel(8, 8, 0xFFFFFF);
    assert_pixel(56, 8, 0xFF0000);
    assert_true(pixel_at(32, 8).r > 128);
    for (int i = 0; i < 2; i++) {
        replace_context();
        send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
        assert_trail("reset");
        assert_as_before(game->director);
    }
    assert_int_equal(((GLenum(APIENTRY *)(void))load_gl("glGetError"))(), GL_NO_ERROR);
    assert_string_equal(take_errors(), "");
}

static void frame_is_the_same_after_low_memory(void **state)
{
    fixture *game = *state;
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    assert_as_before(game->director);
    assert_string_equal(take_errors(), "");
}

static void cross_fade_goes_on_in_a_new_context(void **state)
{
    fixture *game = *state;
    coir_node next = coir_scene_create(game->director);
    add_box(next, 32, 32, 32, 32);
    coir_director_push(game->director, next, &(coir_transition_desc){.kind = COIR_TRANSITION_CROSS_FADE, .seconds = 1});
    run_frames(game->director, 30);
    shoot(game->director);
    coir_color half = pixel_at(17, 46);
    assert_in_range(half.r, 100, 150);

    replace_context();
    send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
    shoot(game->director);
    assert_int_equal(pixel_at(17, 46).r, half.r);
}

static void names_of_the_old_context_are_not_deleted_in_the_new(void **state)
{
    fixture *game = *state;
    replace_context();
    GLuint textures[HOST_NAMES], programs[HOST_NAMES];
    ((void(APIENTRY *)(GLsizei, GLuint *))load_gl("glGenTextures"))(HOST_NAMES, textures);
    for (int i = 0; i < HOST_NAMES; i++) {
        ((void(APIENTRY *)(GLenum, GLuint))load_gl("glBindTexture"))(GL_TEXTURE_2D, textures[i]);
        programs[i] = ((PFNGLCREATEPROGRAMPROC)load_gl("glCreateProgram"))();
    }

    send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
    assert_as_before(game->director);
    coir_director_destroy(game->director);
    game->director = NULL;
    for (int i = 0; i < HOST_NAMES; i++) {
        assert_true(((GLboolean(APIENTRY *)(GLuint))load_gl("glIsTexture"))(textures[i]));
        assert_true(((PFNGLISPROGRAMPROC)load_gl("glIsProgram"))(programs[i]));
    }
}

static void reset_that_lacks_memory_is_finished_by_a_later_frame(void **state)
{
    fixture *game = *state;
    long granted = 0;
    for (bool refused = true; refused; granted++) {
        replace_context();
        allocation_fail_after(granted);
        send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
        refused = allocation_failed();
        allocation_fail_after(-1);
        assert_as_before(game->director);
    }
    assert_true(granted > 3);
}

static void lose_context(coir_director *director)
{
    replace_context();
    send_bare(director, COIR_EVENT_GRAPHICS_RESET);
}

/* One frame's stroke, in the top left quarter of the canvas. */
static void stamp(coir_director *director)
{
    coir_node_set_opacity(add_box(kept, -5, 5, 4, 4), 0.5F);
    run_frames(director, 1);
    coir_node_destroy_children(kept);
}

static void latest_stroke_is_copied_when_the_game_goes_to_the_background(void **state)
{
    fixture *game = *state;
    stamp(game->director);
    memcpy(before, shoot(game->director), sizeof before);
    send_bare(game->director, COIR_EVENT_BACKGROUND);
    lose_context(game->director);
    send_bare(game->director, COIR_EVENT_ACTIVE);
    assert_as_before(game->director);
}

static void stroke_is_copied_within_a_second_even_if_the_canvas_is_hidden(void **state)
{
    fixture *game = *state;
    stamp(game->director);
    coir_node_set_visible(kept, false);
    run_frames(game->director, 61);
    lose_context(game->director);
    run_frames(game->director, 1);
    coir_node_set_visible(kept, true);
    shoot(game->director);
    assert_pixel(3, 13, 0x8080FF);
}

static void stroke_is_copied_while_the_loop_is_stopped(void **state)
{
    fixture *game = *state;
    stamp(game->director);
    memcpy(before, shoot(game->director), sizeof before);
    coir_director_set_stopped(game->director, true);
    run_frames(game->director, 1);
    lose_context(game->director);
    assert_as_before(game->director);
}

static void context_that_has_gone_already_does_not_spoil_the_copy(void **state)
{
    fixture *game = *state;
    stamp(game->director);
    replace_context();
    send_bare(game->director, COIR_EVENT_BACKGROUND);
    send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
    send_bare(game->director, COIR_EVENT_ACTIVE);
    assert_as_before(game->director);
    assert_string_equal(take_errors(), "");
}

static void cleared_canvas_stays_clear(void **state)
{
    fixture *game = *state;
    for (int frames = 1; frames >= 0; frames--) {
        stamp(game->director);
        run_frames(game->director, 61);
        coir_canvas_clear(kept);
        run_frames(game->director, frames);
        lose_context(game->director);
        run_frames(game->director, 1);
        shoot(game->director);
        assert_pixel(3, 13, 0x0000FF);
    }
}

static void canvas_is_read_only_after_a_change_and_seldom_while_it_changes(void **state)
{
    fixture *game = *state;
    coir_node brush = add_box(kept, 0, 0, 2, 2);
    reads = 0;
    for (int frame = 0; frame < 120; frame++) {
        coir_director_advance(game->director, 0.25);
    }
    assert_int_equal(reads, 1);

    for (int frame = 0; frame < 100; frame++) {
        coir_node_set_position(brush, (coir_vec2){(float)(frame % 7) + 1, 0});
        coir_director_advance(game->director, 0.25);
    }
    assert_int_equal(reads, 3);
}

static void translucent_pixels_come_back_the_same_on_every_back_end(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x204060));
    kept = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {16, 16}, .keep = true});
    coir_node_set_position(kept, (coir_vec2){8, 8});
    coir_node_set_color(add_box(kept, 4, -2, 6, 4), (coir_color){255, 90, 10, 140});
    stamp(game->director);
    run_frames(game->director, 1);
    memcpy(before, shoot(game->director), sizeof before);
    assert_true(pixel_at(12, 6).r > 128);
    for (int i = 0; i < 2; i++) {
        send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
        assert_as_before(game->director);
    }
}

static void reset_leaves_the_frame_as_it_was_on_sdls_renderer(void **state)
{
    build(*state = fixture_open(coir_director_create(&(coir_director_desc){.width = SIDE, .height = SIDE})));
    const fixture *game = *state;
    send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
    assert_as_before(game->director);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        context_test(frame_comes_back_in_a_new_context),
        context_test(frame_is_the_same_after_low_memory),
        context_test(cross_fade_goes_on_in_a_new_context),
        context_test(names_of_the_old_context_are_not_deleted_in_the_new),
        context_test(reset_that_lacks_memory_is_finished_by_a_later_frame),
        context_test(latest_stroke_is_copied_when_the_game_goes_to_the_background),
        context_test(stroke_is_copied_within_a_second_even_if_the_canvas_is_hidden),
        context_test(stroke_is_copied_while_the_loop_is_stopped),
        context_test(context_that_has_gone_already_does_not_spoil_the_copy),
        context_test(cleared_canvas_stays_clear),
        context_test(canvas_is_read_only_after_a_change_and_seldom_while_it_changes),
        cmocka_unit_test_teardown(reset_leaves_the_frame_as_it_was_on_sdls_renderer, game_tear_down),
    };
    const struct CMUnitTest pictures[] = {picture_test(translucent_pixels_come_back_the_same_on_every_back_end)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + picture_run(pictures, sizeof pictures / sizeof *pictures);
}
