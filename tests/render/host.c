/* A host may leave any state in the OpenGL context that it shares with Coir. */
#include "support/picture.h"

#define SDL_USE_BUILTIN_OPENGL_DEFINITIONS
#include <SDL3/SDL_opengles2.h>
#include <SDL3/SDL_video.h>

enum {
    UNPACK_ROW_LENGTH = 0x0CF2,
    PACK_SKIP_ROWS = 0x0D03,
};

#define CALL(name, parameters)                                                                                             \
    ((void(GL_APIENTRY *) parameters)SDL_GL_GetProcAddress(name)) /* NOLINT(bugprone-macro-parentheses) */

static void disturb(void)
{
    CALL("glColorMask", (GLboolean, GLboolean, GLboolean, GLboolean))(0, 0, 1, 1);
    CALL("glPixelStorei", (GLenum, GLint))(UNPACK_ROW_LENGTH, 1);
    CALL("glPixelStorei", (GLenum, GLint))(PACK_SKIP_ROWS, 9);

    /* A new sampler wants mipmaps, so with it every texture reads as black. */
    GLuint sampler = 0;
    CALL("glGenSamplers", (GLsizei, GLuint *))(1, &sampler);
    CALL("glBindSampler", (GLuint, GLuint))(0, sampler);
}

static void state_that_the_host_left_does_not_show(void **state)
{
    fixture *game = *state;
    if (picture_drawer() != DRAWER_GL && picture_drawer() != DRAWER_GLES) {
        skip();
    }
    disturb();
    const coir_color pixels[] = {rgb(0xff0000), rgb(0x00ff00), rgb(0x0000ff), rgb(0xffff00)};
    coir_image image = coir_image_create(game->director, 2, 2, pixels);
    coir_image_set_filter(image, COIR_FILTER_NEAREST);
    coir_node sprite = coir_sprite_create(game->scene, image);
    coir_node_set_position(sprite, (coir_vec2){32, 32});
    coir_node_set_size(sprite, (coir_vec2){64, 64});

    disturb();
    shoot(game->director);
    assert_pixel(2, 61, 0xff0000);
    assert_pixel(61, 61, 0x00ff00);
    assert_pixel(2, 2, 0x0000ff);
    assert_pixel(61, 2, 0xffff00);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {picture_test(state_that_the_host_left_does_not_show)};
    return picture_run(tests, COUNT(tests));
}
