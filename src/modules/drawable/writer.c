#include "modules/drawable/writer.h"

#include "modules/drawable/probe.h"
#include "render/images.h"
#include "scene/draw_node.h"

/* One call's triangles. */
typedef struct source {
    const coir_vertex *vertices;
    uint32_t vertex_count;
    uint32_t base; /* where they are in the list, or UINT32_MAX until they are needed there */
} source;

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static void write_vertices(const coir_triangle_writer *to, const coir_list_triangles *added, const coir_vertex *vertices,
                           uint32_t count)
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

static void add_cut_triangle(const coir_triangle_writer *to, const coir_vertex *vertices, const uint16_t indices[3])
{
    coir_vertex corners[COIR_MAX_CUT_CORNERS] = {vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]};
    uint32_t count = coir_cut_triangle(&to->region, corners);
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

/* Adds the indices of triangles that need no cutting. All the vertices go with the first. */
static void add_whole(const coir_triangle_writer *to, source *from, const uint16_t *indices, uint32_t count)
{
    uint32_t vertex_count = from->base == UINT32_MAX ? from->vertex_count : 0;
    coir_list_triangles added;
    if (!coir_list_add_triangles(to->list, to->texture, vertex_count, count, &added)) {
        return;
    }
    write_vertices(to, &added, from->vertices, vertex_count);
    from->base = vertex_count > 0 ? added.base : from->base;
    for (uint32_t i = 0; i < count; i++) {
        added.indices[i] = from->base + indices[i];
    }
}

void coir_triangle_writer_add(const coir_triangle_writer *writer, const coir_vertex *vertices, uint32_t vertex_count,
                              const uint16_t *indices, uint32_t index_count)
{
    const coir_cut_region *region = &writer->region;
    source from = {vertices, vertex_count, UINT32_MAX};
    if (writer->probe) {
        coir_alpha_probe_add(writer, vertices, indices, index_count);
        return;
    }
    if (region->count == 0) {
        add_whole(writer, &from, indices, index_count);
        return;
    }
    for (const uint16_t *triangle = indices; triangle < indices + index_count; triangle += 3) {
        uint32_t a = coir_cut_outcode(region, &vertices[triangle[0]]), b = coir_cut_outcode(region, &vertices[triangle[1]]),
                 c = coir_cut_outcode(region, &vertices[triangle[2]]);
        if ((a | b | c) == 0) {
            add_whole(writer, &from, triangle, 3);
        } else if ((a & b & c) == 0) {
            add_cut_triangle(writer, vertices, triangle);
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

void coir_triangle_writer_clip(coir_triangle_writer *writer, coir_extent clip, coir_extent positions)
{
    add_sides(&writer->region, clip, positions, false);
}

static bool map_to_sheet(coir_triangle_writer *writer, coir_extent uvs)
{
    const coir_sprite_frame *sprite_frame = &writer->sprite_frame;
    coir_vec2 span = {sprite_frame->uv_to.x - sprite_frame->uv_from.x, sprite_frame->uv_to.y - sprite_frame->uv_from.y};
    coir_extent packed = {sprite_frame->place.origin, coir_transform_point(&sprite_frame->place, (coir_vec2){1, 1})};
    add_sides(&writer->region, packed, uvs, true);
    return find_mapping(sprite_frame->place, coir_transform_scaling(span, sprite_frame->uv_from), &writer->to_sheet);
}

bool coir_triangle_writer_open(coir_triangle_writer *writer, coir_render_walk *walk, uint32_t index,
                               const coir_transform *space, const coir_walk_level *level, float opacity,
                               coir_material material, coir_extent uvs)
{
    coir_graphics *graphics = walk->stage->graphics;
    const coir_image_record *image = material.image.id ? coir_images_find(graphics, material.image) : NULL;
    if (material.image.id && !image) {
        return false;
    }
    coir_color tint = walk->stage->props[index].color;
    tint.a = coir_fade(tint.a, opacity);
    *writer = (coir_triangle_writer){.list = &graphics->list,
                                     .probe = walk->graphics ? NULL : (coir_alpha_probe *)walk,
                                     .image = image,
                                     .sprite_frame = image ? image->sprite_frame : coir_sprite_frame_whole(),
                                     .to_pixels = *space,
                                     .to_sheet = coir_transform_scaling((coir_vec2){1, 1}, (coir_vec2){0, 0}),
                                     .tint = material.premultiplied ? coir_color_premultiply(tint) : tint};
    writer->style =
        coir_sprite_frame_style(&writer->sprite_frame) | (material.premultiplied ? COIR_STYLE_PREMULTIPLIED : 0U);
    if (image && !map_to_sheet(writer, uvs)) {
        return false;
    }
    if (writer->probe) {
        return true;
    }

    writer->texture = image ? coir_images_texture(graphics, image) : graphics->white;
    if (!writer->texture || writer->texture == walk->target) {
        return false;
    }
    coir_render_state state = coir_node_render_state(walk, index, level);
    state.blend = material.blend != COIR_BLEND_NORMAL ? material.blend : state.blend;
    coir_list_set_render_state(writer->list, &state);
    return true;
}
