#include "support/picture.h"

#include <math.h>
#include <string.h>

static bool has_shaders(void)
{
    return picture_drawer() <= DRAWER_GLES;
}

static void shader_draws_one_node_with_its_uniforms(void **state)
{
    fixture *game = *state;
    coir_shader shader = coir_shader_create(game->director, "uniform vec3 ink; uniform float parts[2]; uniform mat3 swap;\n"
                                                            "vec4 shade(vec2 uv, vec4 color) {\n"
                                                            "    float part = uv.y < 0.5 ? parts[0] : parts[1];\n"
                                                            "    return vec4(swap * ink * part, 1.0) * color;\n"
                                                            "}");
    assert_true(coir_shader_set_floats(shader, "ink", (float[]){1, 0.5F, 0}, 3));
    assert_true(coir_shader_set_floats(shader, "parts", (float[]){1, 0.5F}, 2));
    assert_true(coir_shader_set_floats(shader, "swap", (float[]){0, 0, 1, 0, 1, 0, 1, 0, 0}, 9));
    coir_node box = add_box(game->scene, 16, 32, 32, 64);
    add_box(box, 32, 0, 32, 64);
    assert_true(coir_node_set_shader(box, shader));
    shoot(game->director);
    assert_pixel(16, 48, has_shaders() ? 0x0080FF : 0xFFFFFF);
    assert_pixel(16, 16, has_shaders() ? 0x004080 : 0xFFFFFF);
    assert_pixel(48, 16, 0xFFFFFF);

    run_frames(game->director, 1);
    assert_true(coir_shader_destroy(shader));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(16, 48, 0xFFFFFF);
    assert_false(coir_node_set_shader(box, shader));
    assert_error(COIR_ERROR_HANDLE, "stale");
}

static void shader_reads_neighbours_and_a_second_image(void **state)
{
    fixture *game = *state;
    coir_shader shader =
        coir_shader_create(game->director, "precision mediump float; uniform sampler2D mask;\n"
                                           "vec4 shade(vec2 uv, vec4 color) {\n"
                                           "    return coir_sample(uv + vec2(coir_texel().x, 0.0)) * texture(mask, uv);\n"
                                           "}");
    coir_image image = coir_image_create(game->director, 2, 1, (coir_color[]){rgb(0xFF0000), rgb(0x00FFFF)});
    coir_image_set_filter(image, COIR_FILTER_NEAREST);
    assert_true(
        coir_shader_set_image(shader, "mask", coir_image_create(game->director, 1, 1, &(coir_color){255, 255, 0, 255})));
    coir_node sprite = coir_sprite_create(game->scene, image);
    coir_node_set_anchor(sprite, (coir_vec2){0, 0});
    coir_node_set_size(sprite, (coir_vec2){64, 64});
    coir_node_set_shader(sprite, shader);

    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    shoot(game->director);
    assert_pixel(16, 32, has_shaders() ? 0x00FF00 : 0xFF0000);
}

/* The recipe in docs/drawing.md. */
static void canvas_post_processes_the_whole_view(void **state)
{
    fixture *game = *state;
    coir_node world = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {64, 64}, .background = rgb(0x00FF00)});
    coir_node_set_anchor(world, (coir_vec2){0, 0});
    coir_node_set_shader(
        world, coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 c) { return coir_sample(uv).gbra; }"));
    add_box(world, 48, 48, 8, 8);
    shoot(game->director);
    for (int i = 0; i < 4; i++) {
        assert_pixel(i & 1 ? 63 : 0, i & 2 ? 63 : 0, has_shaders() ? 0xFF0000 : 0x00FF00);
    }
    assert_pixel(48, 48, 0xFFFFFF);
}

static void mistakes_are_named(void **state)
{
    fixture *game = *state;
    coir_shader shader =
        coir_shader_create(game->director, "uniform vec2 v; vec4 shade(vec2 uv, vec4 c) { return v.xyxy; }");
    assert_false(coir_shader_set_floats(shader, "v", (float[]){1, NAN}, 2));
    assert_error(COIR_ERROR_ARGUMENT, "not a finite number");
    if (!has_shaders()) {
        return;
    }
    assert_false(coir_shader_set_floats(shader, "w", (float[]){1, 2}, 2));
    assert_error(COIR_ERROR_ARGUMENT, "no uniform named \"w\"");
    assert_false(coir_shader_set_floats(shader, "v", (float[]){1, 2, 3}, 3));
    assert_error(COIR_ERROR_ARGUMENT, "takes 2 numbers, not 3");
    assert_false(coir_shader_set_image(shader, "v", coir_image_create(game->director, 1, 1, &(coir_color){0})));
    assert_error(COIR_ERROR_ARGUMENT, "not a sampler2D");

    assert_int_equal(coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 c) {\n\nreturn oops; }").id, 0);
    assert_non_null(strstr(coir_error_message(), "0:3"));
    assert_error(COIR_ERROR_FORMAT, "oops");
    assert_int_equal(coir_shader_create(game->director, "").id, 0);
    assert_error(COIR_ERROR_FORMAT, "shade");
}

static bool read_shader(void *user, const char *path, coir_file *file)
{
    (void)user;
    static const char windows[] =
        "\xEF\xBB\xBF// caf\xC3\xA9\r\nvec4 shade(vec2 uv, vec4 c)\r\n{ return vec4(0, 1, 0, 1); }\r\n";
    static const char wide[] = "\xFF\xFEv\0e\0c\0";
    bool is_wide = strstr(path, "wide") != NULL;
    *file = (coir_file){.bytes = (const uint8_t *)(is_wide ? wide : windows),
                        .size = (is_wide ? sizeof wide : sizeof windows) - 1};
    return true;
}

static void file_saved_on_windows_loads(void **state)
{
    fixture *game = *state;
    coir_director_destroy(game->director);
    fixture_open(picture_director(picture_drawer(), (coir_director_desc){.width = 64, .height = 64, .read = read_shader}));

    assert_true(coir_node_set_shader(add_box(game->scene, 32, 32, 8, 8), coir_shader_load(game->director, "green.glsl")));
    shoot(game->director);
    assert_pixel(32, 32, has_shaders() ? 0x00FF00 : 0xFFFFFF);
    assert_int_equal(coir_shader_load(game->director, "wide.glsl").id, 0);
    assert_error(COIR_ERROR_FORMAT, "wide.glsl: a shader must be saved as UTF-8");
}

static void multisampling_softens_a_turned_edge_on_gl(void **state)
{
    fixture *game = *state;
    coir_director_destroy(game->director);
    fixture_open(picture_director(picture_drawer(), (coir_director_desc){.width = 64, .height = 64, .samples = 4}));
    coir_node_set_rotation(add_box(game->scene, 32, 32, 30, 30), 20);

    const coir_color *pixels = shoot(game->director);
    int soft = 0;
    for (int i = 0; i < 64 * 64; i++) {
        soft += pixels[i].r > 8 && pixels[i].r < 247;
    }
    assert_in_range(soft, has_shaders() ? 50 : 0, has_shaders() ? 200 : 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(shader_draws_one_node_with_its_uniforms),
        picture_test(shader_reads_neighbours_and_a_second_image),
        picture_test(canvas_post_processes_the_whole_view),
        picture_test(mistakes_are_named),
        picture_test(file_saved_on_windows_loads),
        picture_test(multisampling_softens_a_turned_edge_on_gl),
    };
    return picture_run(tests, COUNT(tests));
}
