#include "director/transition.h"

#include "render/images.h"
#include "render/shaders.h"
#include "scene/space.h"

enum {
    IRIS_SIDES = 120,
    FLIP_STRIPS = 48, /* a back end maps textures with no perspective, so the card is cut into strips */
};

/* One frame of a transition. */
typedef struct frame {
    coir_director *director;
    const coir_destination *to;
    const coir_transition_desc *desc;
    coir_node scenes[2];
    float progress;
    coir_program *program; /* null unless a shader draws it */

    /* For those in two halves: the index of this half's scene, and how much of it there is. */
    int half;
    float presence;
} frame;

static frame frame_of(coir_director *director, const coir_destination *to)
{
    const coir_scenes *scenes = &director->scenes;
    float progress = coir_scenes_progress(director);
    return (frame){.director = director,
                   .to = to,
                   .desc = &scenes->request.transition,
                   .scenes = {scenes->leaving, scenes->shown},
                   .progress = progress,
                   .program = coir_shaders_program(&director->graphics, scenes->request.transition.shader),
                   .half = progress < 0.5F ? COIR_OLD_SCENE : COIR_NEW_SCENE,
                   .presence = fabsf(2 * progress - 1)};
}

static float ease(float t)
{
    return t * t * (3 - 2 * t);
}

static coir_color with_alpha(coir_color color, float alpha)
{
    color.a = (uint8_t)(255 * alpha + 0.5F);
    return color;
}

static coir_rect rect_of(coir_box box)
{
    return (coir_rect){(float)box.left, (float)box.top, (float)(box.right - box.left), (float)(box.bottom - box.top)};
}

/* ---- Scenes as images ---- */

static bool needs_image(const frame *now, int scene)
{
    if (now->program || now->desc->fn) {
        return true;
    }

    /* The new scene of a cross-fade is drawn whole first, or its own layers would show through each other. */
    return (now->desc->kind == COIR_TRANSITION_CROSS_FADE && scene == COIR_NEW_SCENE) ||
           (now->desc->kind == COIR_TRANSITION_FLIP && scene == now->half);
}

/* Null if there was no memory for it. */
static coir_texture *texture_of(const frame *now, int scene)
{
    const coir_image_record *image = coir_images_find(&now->director->graphics, now->director->scenes.images[scene]);
    return image ? image->texture : NULL;
}

/* The image has the pixels of the viewport, without the bars. */
static void draw_into_image(const frame *now, int scene)
{
    coir_graphics *graphics = &now->director->graphics;
    coir_image_record *image = coir_images_find(graphics, now->director->scenes.images[scene]);
    coir_box clip = now->to->clip, whole = {0, 0, clip.right - clip.left, clip.bottom - clip.top};
    if (!image || coir_box_empty(whole)) {
        return;
    }
    if (!image->texture || image->texture->width != whole.right || image->texture->height != whole.bottom) {
        coir_graphics_release(graphics, &image->texture);
        image->texture =
            coir_graphics_target(graphics, "the transition", whole.right, whole.bottom, now->director->screen.samples);
        coir_graphics_invalidate(graphics);
    }
    if (!image->texture) {
        return;
    }
    image->texture->filter = image->filter;

    coir_destination inner = {
        .pass = {image->texture, whole.right, whole.bottom, .cleared = whole, .background = now->to->pass.background},
        .space = now->to->space,
        .viewport = rect_of(whole),
        .clip = whole};
    inner.space.origin = coir_vec2_subtract(inner.space.origin, (coir_vec2){(float)clip.left, (float)clip.top});
    coir_draw_begin_pass(&now->director->walk, inner.pass);
    coir_compose_scene(now->director, &inner, now->scenes[scene]);
}

void coir_transition_draw_images(coir_director *director, const coir_destination *to)
{
    const frame now = frame_of(director, to);
    for (int scene = COIR_OLD_SCENE; scene <= COIR_NEW_SCENE; scene++) {
        if (needs_image(&now, scene)) {
            draw_into_image(&now, scene);
        }
    }
}

/* Covers the viewport with a scene's image. */
static void show_image(const frame *now, int scene, float opacity, coir_program *program)
{
    coir_draw_list *list = &now->director->graphics.list;
    coir_texture *texture = texture_of(now, scene);
    coir_list_set_render_state(list, &(coir_render_state){.program = program, .clip = now->to->clip});
    coir_quad *quad = texture ? coir_list_add_quad(list, texture) : NULL;
    if (quad) {
        coir_rect rect = rect_of(now->to->clip);
        *quad = (coir_quad){.corner = {rect.x, rect.y},
                            .across = {rect.width, 0},
                            .down = {0, rect.height},
                            .uv_to = {1, 1},
                            .color = with_alpha((coir_color){255, 255, 255, 255}, opacity),
                            .style = coir_list_style(list, texture)};
    }
}

/* Adds a grid of vertices with two triangles in each cell, and leaves their positions, uvs and colours to the caller. Null if
 * there is no memory. */
static coir_list_vertex *add_grid(const frame *now, coir_texture *texture, uint32_t columns, uint32_t rows)
{
    coir_draw_list *list = &now->director->graphics.list;
    coir_list_triangles added;
    coir_list_set_render_state(list, &(coir_render_state){.clip = now->to->clip});
    if (!coir_list_add_triangles(list, texture, columns * rows, 6 * (columns - 1) * (rows - 1), &added)) {
        return NULL;
    }
    for (uint32_t i = 0; i < columns * rows; i++) {
        added.vertices[i] = (coir_list_vertex){.style = added.style, .uv_to = {1, 1}};
        for (int corner = 0; corner < 6 && i / rows + 1 < columns && i % rows + 1 < rows; corner++) {
            uint32_t which = coir_quad_indices[corner];
            *added.indices++ = added.base + i + which % 2 * rows + which / 2;
        }
    }
    return added.vertices;
}

/* ---- The kinds ---- */

/* A scene, scaled about the middle of the viewport and then moved by so many viewports. */
static void draw_moved(const frame *now, int scene, float scale, coir_vec2 offset)
{
    coir_destination to = *now->to;
    coir_rect port = to.viewport;
    coir_vec2 origin = {(port.x + port.width / 2) * (1 - scale) + floorf(offset.x * port.width),
                        (port.y + port.height / 2) * (1 - scale) + floorf(offset.y * port.height)};
    coir_transform move = coir_transform_scaling((coir_vec2){scale, scale}, origin);
    to.space = coir_transform_combine(&move, &to.space);
    to.clip = coir_box_cut(to.clip, coir_transform_bounds(&move, port));
    coir_compose_scene(now->director, &to, now->scenes[scene]);
}

/* Left, right, up and down, in pixels. */
static const coir_vec2 directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static void draw_slide(const frame *now, coir_vec2 way)
{
    draw_moved(now, COIR_OLD_SCENE, 1, coir_vec2_scale(way, ease(now->progress)));
    draw_moved(now, COIR_NEW_SCENE, 1, coir_vec2_scale(way, ease(now->progress) - 1));
}

/* Each scene stays where it is, and shows in the part of the viewport that it would have in a slide. */
static void draw_wipe(const frame *now, coir_vec2 way)
{
    for (int scene = COIR_OLD_SCENE; scene <= COIR_NEW_SCENE; scene++) {
        coir_destination to = *now->to;
        coir_rect part = rect_of(to.clip);
        part.x += way.x * (floorf(ease(now->progress) * part.width + 0.5F) - (float)scene * part.width);
        part.y += way.y * (floorf(ease(now->progress) * part.height + 0.5F) - (float)scene * part.height);
        to.clip = coir_box_cut(to.clip, part);
        coir_compose_scene(now->director, &to, now->scenes[scene]);
    }
}

/* In pixels, and within the viewport. */
static coir_vec2 iris_center(const frame *now, coir_rect port)
{
    coir_found focus = coir_stage_find_silently(now->desc->focus), scene = coir_stage_find_silently(now->scenes[now->half]);
    coir_transform space;
    if (!focus.stage || !scene.stage || !coir_space_to(focus.stage, focus.index, scene.index, &space)) {
        return (coir_vec2){port.x + port.width / 2, port.y + port.height / 2};
    }
    coir_space_to(focus.stage, focus.index, 0, &space);
    coir_vec2 center = coir_transform_point(&now->to->space, space.origin);
    return (coir_vec2){coir_clamp(center.x, port.x, port.x + port.width),
                       coir_clamp(center.y, port.y, port.y + port.height)};
}

/* A ring of the colour, whose inner edge fades over one pixel. */
static void draw_iris(const frame *now)
{
    coir_compose_scene(now->director, now->to, now->scenes[now->half]);
    coir_rect port = rect_of(now->to->clip);
    coir_vec2 center = iris_center(now, port);
    coir_vec2 corner = {fmaxf(center.x - port.x, port.x + port.width - center.x),
                        fmaxf(center.y - port.y, port.y + port.height - center.y)};
    float widest = 1.001F * coir_vec2_length(corner) + 2, radius = widest * ease(now->presence);
    const float radii[] = {fmaxf(radius - 1, 0), radius, widest + 1};

    coir_list_vertex *vertex = add_grid(now, now->director->graphics.white, IRIS_SIDES + 1, 3);
    for (int side = 0; vertex && side <= IRIS_SIDES; side++) {
        coir_vec2 way = coir_vec2_rotate((coir_vec2){1, 0}, (float)side * 360 / IRIS_SIDES);
        for (int ring = 0; ring < 3; ring++, vertex++) {
            vertex->position = coir_vec2_add(center, coir_vec2_scale(way, radii[ring]));
            vertex->color = with_alpha(now->desc->color, ring > 0 ? 1 : 0);
        }
    }
}

/* The card turns about its upright axis, and moves back so that its nearer edge keeps the viewport's height. */
static void draw_flip(const frame *now)
{
    const float eye = 4; /* its distance, in half widths */
    coir_draw_fill(&now->director->walk, now->to->clip, with_alpha(now->desc->color, 1), NULL);
    coir_rect port = rect_of(now->to->clip);
    float degrees = 180 * (ease(now->progress) - (float)now->half), sine = coir_sin(degrees), cosine = coir_cos(degrees);

    coir_texture *texture = texture_of(now, now->half);
    coir_list_vertex *vertex = texture ? add_grid(now, texture, FLIP_STRIPS + 1, 2) : NULL;
    for (int strip = 0; vertex && strip <= FLIP_STRIPS; strip++) {
        float u = (float)strip / FLIP_STRIPS, along = 2 * u - 1, scale = eye / (eye + fabsf(sine) - along * sine);
        for (int v = 0; v <= 1; v++, vertex++) {
            vertex->position = (coir_vec2){port.x + port.width * (1 + along * cosine * scale) / 2,
                                           port.y + port.height * (0.5F + ((float)v - 0.5F) * scale)};
            vertex->uv = (coir_vec2){u, (float)v};
            vertex->color = (coir_color){255, 255, 255, 255};
        }
    }
}

/* The uniforms go straight to the program, since they are no part of what the game has set. */
static void draw_shader(const frame *now)
{
    coir_backend *backend = now->director->graphics.backend;
    if (backend->calls->program_uses(now->program, "progress")) {
        backend->calls->program_set(backend, now->program, "progress", &now->progress, 1);
    }
    int sampler = backend->calls->program_uses(now->program, "old_scene")
                      ? backend->calls->program_sampler(backend, now->program, "old_scene")
                      : -1;
    if (sampler >= 0) {
        now->program->textures[sampler] = texture_of(now, COIR_OLD_SCENE);
    }
    show_image(now, COIR_OLD_SCENE, 1, NULL);
    show_image(now, COIR_NEW_SCENE, 1, now->program);
}

static void draw_kind(const frame *now, coir_transition_kind kind)
{
    switch (kind) {
    case COIR_TRANSITION_FADE:
        coir_compose_scene(now->director, now->to, now->scenes[now->half]);
        coir_draw_fill(&now->director->walk, now->to->clip, with_alpha(now->desc->color, 1 - now->presence), NULL);
        break;
    case COIR_TRANSITION_CROSS_FADE:
        coir_compose_scene(now->director, now->to, now->scenes[COIR_OLD_SCENE]);
        show_image(now, COIR_NEW_SCENE, now->progress, NULL);
        break;
    case COIR_TRANSITION_SLIDE_LEFT:
    case COIR_TRANSITION_SLIDE_RIGHT:
    case COIR_TRANSITION_SLIDE_UP:
    case COIR_TRANSITION_SLIDE_DOWN:
        draw_slide(now, directions[kind - COIR_TRANSITION_SLIDE_LEFT]);
        break;
    case COIR_TRANSITION_ZOOM:
        draw_moved(now, now->half, ease(now->presence), (coir_vec2){0, 0});
        break;
    case COIR_TRANSITION_WIPE_LEFT:
    case COIR_TRANSITION_WIPE_RIGHT:
    case COIR_TRANSITION_WIPE_UP:
    case COIR_TRANSITION_WIPE_DOWN:
        draw_wipe(now, directions[kind - COIR_TRANSITION_WIPE_LEFT]);
        break;
    case COIR_TRANSITION_IRIS:
        draw_iris(now);
        break;
    case COIR_TRANSITION_FLIP:
        draw_flip(now);
        break;
    }
}

void coir_transition_draw(coir_director *director, const coir_destination *to)
{
    const frame now = frame_of(director, to);
    if (now.program) {
        draw_shader(&now);
    } else if (now.desc->fn) {
        coir_compose_scene(director, to, director->scenes.request.root);
    } else {
        draw_kind(&now, now.desc->kind);
    }
}
