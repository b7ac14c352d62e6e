/* Adds a drawable's triangles to the draw list.
 *
 * Triangles are cut here, and not with a scissor, so a clip turns with its node and ends no batch. They are also cut to
 * the part of their image that is on the sheet, since other sprite frames lie where a packer has trimmed this one. */
#include "modules/drawable/cut.h"
#include "modules/drawable/drawable.h"
#include "render/images.h"
#include "scene/draw_node.h"

/* One submission on its way to the list. */
typedef struct drawing {
    coir_draw_list *list;
    const coir_submission *part;
    const coir_vertex *vertices;
    const uint16_t *indices;
    coir_texture *texture;
    coir_sprite_frame sprite_frame;
    uint32_t style; /* the bits that the submission adds */
    coir_transform to_pixels;
    coir_transform to_sheet; /* from the image's texture coordinates */
    coir_color tint;         /* with its alpha in the same form as the vertices' */
} drawing;

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static void write_vertices(const drawing *to, const coir_list_triangles *added, const coir_vertex *vertices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        coir_color c = vertices[i].color, tint = to->tint;
        added->vertices[i] =
            (coir_list_vertex){coir_transform_point(&to->to_pixels, vertices[i].position),
                               coir_transform_point(&to->to_sheet, vertices[i].uv),
                               {multiply(c.r, tint.r), multiply(c.g, tint.g), multiply(c.b, tint.b), multiply(c.a, tint.a)},
                               added->style | to->style,
                               to->sprite_frame.uv_from,
                               to->sprite_frame.uv_to};
    }
}

static void add_cut_triangle(const drawing *to, const coir_cut_region *region, const uint16_t indices[3])
{
    coir_vertex corners[COIR_MAX_CUT_CORNERS] = {to->vertices[indices[0]], to->vertices[indices[1]],
                                                 to->vertices[indices[2]]};
    uint32_t count = coir_cut_triangle(region, corners);
    coir_list_triangles added;
    if (count < 3 || !coir_list_add_triangles(to->list, to->texture, count, 3 * (count - 2), &added)) {
        return;
    }
    write_vertices(to, &added, corners, count);
    for (uint32_t i = 2; i < count; i++) {
        *added.indices++ = added.base;
        *added.indices++ = added.base + i - 1;
        *added.indices++ = added.base + i;
    }
}

/* Adds the indices of triangles that need no cutting. All the vertices go with the first, and `*base` is where. */
static void add_whole(const drawing *to, const uint16_t *indices, uint32_t count, uint32_t *base)
{
    uint32_t vertex_count = *base == UINT32_MAX ? to->part->vertex_count : 0;
    coir_list_triangles added;
    if (!coir_list_add_triangles(to->list, to->texture, vertex_count, count, &added)) {
        return;
    }
    write_vertices(to, &added, to->vertices, vertex_count);
    *base = vertex_count > 0 ? added.base : *base;
    for (uint32_t i = 0; i < count; i++) {
        added.indices[i] = *base + indices[i];
    }
}

static void add_inside(const drawing *to, const coir_cut_region *region)
{
    uint32_t base = UINT32_MAX;
    if (region->count == 0) {
        add_whole(to, to->indices, to->part->index_count, &base);
        return;
    }
    for (const uint16_t *triangle = to->indices; triangle < to->indices + to->part->index_count; triangle += 3) {
        uint32_t a = coir_cut_outcode(region, &to->vertices[triangle[0]]),
                 b = coir_cut_outcode(region, &to->vertices[triangle[1]]),
                 c = coir_cut_outcode(region, &to->vertices[triangle[2]]);
        if ((a | b | c) == 0) {
            add_whole(to, triangle, 3, &base);
        } else if ((a & b & c) == 0) {
            add_cut_triangle(to, region, triangle);
        }
    }
}

/* ---- Regions ---- */

/* Adds those sides of `box` that `used` crosses. Usually there are none. */
static void add_sides(coir_cut_region *region, coir_extent box, coir_extent used, bool of_uv)
{
    const coir_cut_edge sides[] = {{{1, 0}, box.low.x, of_uv},
                                   {{0, 1}, box.low.y, of_uv},
                                   {{-1, 0}, -box.high.x, of_uv},
                                   {{0, -1}, -box.high.y, of_uv}};
    const float reached[] = {used.low.x, used.low.y, -used.high.x, -used.high.y};
    for (int i = 0; i < 4; i++) {
        if (reached[i] < sides[i].limit) {
            region->edges[region->count++] = sides[i];
        }
    }
}

/* The transform that takes each point of `in_image` to the same point of `on_sheet`. False if the first has no area. */
static bool find_mapping(coir_transform in_image, coir_transform on_sheet, coir_transform *to_sheet)
{
    float determinant = coir_transform_determinant(&in_image);
    if (fabsf(determinant) < 1e-12F) {
        return false;
    }
    coir_transform inverse = {.x = {in_image.y.y / determinant, -in_image.x.y / determinant},
                              .y = {-in_image.y.x / determinant, in_image.x.x / determinant}};
    inverse.origin = coir_transform_vector(&inverse, (coir_vec2){-in_image.origin.x, -in_image.origin.y});
    *to_sheet = coir_transform_combine(&on_sheet, &inverse);
    return true;
}

static void add_on_rectangle(drawing *to, coir_cut_region region, const coir_sprite_frame *sprite_frame)
{
    coir_vec2 span = {sprite_frame->uv_to.x - sprite_frame->uv_from.x, sprite_frame->uv_to.y - sprite_frame->uv_from.y};
    if (find_mapping(sprite_frame->place, coir_transform_scaling(span, sprite_frame->uv_from), &to->to_sheet)) {
        coir_extent packed = {sprite_frame->place.origin, coir_transform_point(&sprite_frame->place, (coir_vec2){1, 1})};
        add_sides(&region, packed, to->part->uvs, true);
        add_inside(to, &region);
    }
}

static void add_submission(drawing *to, const coir_image_record *image)
{
    to->sprite_frame = image ? image->sprite_frame : coir_sprite_frame_whole();
    to->style = coir_sprite_frame_style(&to->sprite_frame) | (to->part->premultiplied ? COIR_STYLE_PREMULTIPLIED : 0U);

    coir_cut_region region = {.count = 0};
    add_sides(&region, to->part->clip, to->part->positions, false);
    if (!image) {
        to->to_sheet = coir_transform_scaling((coir_vec2){1, 1}, (coir_vec2){0, 0});
        add_inside(to, &region);
    } else {
        add_on_rectangle(to, region, &image->sprite_frame);
    }
}

void coir_draw_drawable(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                        float opacity)
{
    coir_graphics *graphics = walk->graphics;
    const coir_drawable *drawable = coir_drawable_of(walk->stage, index);
    const coir_node_props *props = &walk->stage->props[index];
    coir_render_state state = coir_node_render_state(walk, index, level);
    coir_color tint = props->color;
    tint.a = coir_fade(tint.a, opacity);

    for (uint32_t i = 0; i < drawable->submission_count; i++) {
        const coir_submission *part = &drawable->submissions[i];
        coir_quad box = coir_place_rect(coir_extent_rect(part->positions), space, false);
        const coir_image_record *image = part->image.id ? coir_images_find(graphics, part->image) : NULL;
        if ((part->image.id && !image) || !coir_in_view(box.corner, box.across, box.down, level->view, 0)) {
            continue;
        }
        drawing to = {.list = &graphics->list,
                      .part = part,
                      .vertices = &drawable->vertices[part->first_vertex],
                      .indices = &drawable->indices[part->first_index],
                      .texture = image ? coir_images_texture(graphics, image) : graphics->white,
                      .to_pixels = *space,
                      .tint = part->premultiplied ? coir_color_premultiply(tint) : tint};
        if (to.texture && to.texture != walk->target) {
            state.blend = part->blend != COIR_BLEND_NORMAL ? part->blend : (coir_blend)props->blend;
            coir_list_set_render_state(to.list, &state);
            add_submission(&to, image);
        }
    }
}
