/* Operations, each as one triangle that the scissor cuts to its box. */
#include "render/gl/context.h"

void coir_gl_clear(coir_gl *gl, coir_color color)
{
    color = coir_color_premultiply(color);
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void set_blend(coir_gl *gl, const coir_operation *operation)
{
    if (operation->kind == COIR_OPERATION_MASK) {
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_ALPHA, GL_ZERO, GL_SRC_ALPHA);
    } else if (operation->kind == COIR_OPERATION_OUTLINE) {
        gl->BlendFuncSeparate(GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    } else if (operation->kind != COIR_OPERATION_BLEND) {
        gl->BlendFuncSeparate(GL_ONE, GL_ZERO, GL_ONE, GL_ZERO);
    } else if (operation->blend == COIR_BLEND_MULTIPLY) {
        gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else if (operation->blend == COIR_BLEND_ADD) {
        gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    } else {
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
}

void coir_gl_operate(coir_gl *gl, const coir_operation *operation, int flipped_height)
{
    if (operation->kind == COIR_OPERATION_CLEAR) {
        coir_gl_clear(gl, operation->color);
        return;
    }
    const coir_gl_operation *program = coir_gl_operation_program(gl, operation->kind);
    if (!program) {
        return;
    }

    coir_box from = operation->from;
    coir_color color = coir_color_premultiply(operation->color);
    const GLfloat settings[4][4] = {
        {(float)from.left, (float)from.top, (float)from.right, (float)from.bottom},
        {operation->scale, operation->values[0], operation->values[1], operation->values[2]},
        {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255},
        {1 / (float)operation->source->width, 1 / (float)operation->source->height, (float)flipped_height, 0},
    };
    gl->UseProgram(program->name);
    gl->Uniform4fv(program->settings, 4, (const GLfloat *)settings);
    coir_gl_texture_bind(gl, 0, operation->source);
    gl->BindSampler(0, gl->samplers[COIR_FILTER_LINEAR]);
    set_blend(gl, operation);
    gl->BindVertexArray(gl->arrays[2]);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->base.render_stats.draw_calls++;
}
