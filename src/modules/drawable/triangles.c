#include "modules/drawable/triangles.h"

#include "base/hash.h"
#include "base/memory.h"
#include "render/images.h"
#include "scene/draw_node.h"

void coir_triangles_destroy(coir_stage *stage, uint32_t index)
{
    coir_triangles *triangles = coir_triangles_of(stage, index);
    coir_free(triangles->vertices);
    coir_free(triangles->indices);
    coir_free(triangles->submissions);
}

bool coir_triangles_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    *bounds = coir_extent_rect(coir_triangles_of(stage, index)->positions);
    return true;
}

/* Adding zero makes a negative zero positive. */
static uint64_t hash_vec2(uint64_t hash, coir_vec2 v)
{
    return coir_hash_stir(hash + (coir_float_bits(v.x + 0.0F) | (uint64_t)coir_float_bits(v.y + 0.0F) << 32));
}

static uint64_t hash_triangles(const coir_triangles *triangles)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < triangles->submission_count; i++) {
        const coir_submission *part = &triangles->submissions[i];
        hash = COIR_HASH(hash, part->vertex_count, part->index_count, part->material.blend, part->material.premultiplied,
                         part->clip.low.x, part->clip.low.y, part->clip.high.x, part->clip.high.y);
    }
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        const coir_vertex *vertex = &triangles->vertices[i];
        hash = coir_hash_stir(hash_vec2(hash_vec2(hash, vertex->position), vertex->uv) + coir_color_bits(vertex->color));
    }
    for (uint32_t i = 0; i < triangles->index_count; i++) {
        hash = coir_hash_stir(hash + triangles->indices[i]);
    }
    return hash;
}

/* The images are not in the cached part, since one may be unloaded at any time. */
uint64_t coir_triangles_hash(const coir_stage *stage, uint32_t index)
{
    coir_triangles *triangles = coir_triangles_of(stage, index);
    if (!triangles->hashed) {
        triangles->hash = hash_triangles(triangles);
        triangles->hashed = true;
    }
    uint64_t hash = triangles->hash;
    for (uint32_t i = 0; i < triangles->submission_count; i++) {
        hash = coir_hash_add(hash, coir_images_hash(stage->graphics, triangles->submissions[i].material.image));
    }
    return hash;
}

void coir_triangles_draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                         float opacity)
{
    const coir_triangles *triangles = coir_triangles_of(walk->stage, index);
    for (uint32_t i = 0; i < triangles->submission_count; i++) {
        const coir_submission *part = &triangles->submissions[i];
        coir_quad box = coir_place_rect(coir_extent_rect(part->positions), space, false);
        coir_triangle_writer writer;
        if (coir_in_view(box.corner, box.across, box.down, level->view, 0) &&
            coir_triangle_writer_open(&writer, walk, index, space, level, opacity, part->material, part->uvs)) {
            coir_triangle_writer_clip(&writer, part->clip, part->positions);
            coir_triangle_writer_add(&writer, &triangles->vertices[part->first_vertex], part->vertex_count,
                                     &triangles->indices[part->first_index], part->index_count);
        }
    }
}

/* A side that is too short to divide by has no anchor. */
static float anchor_for(float start, float length)
{
    return length > 0 && isfinite(start / length) ? -start / length : 0;
}

void coir_triangles_set_rect(coir_found found, coir_rect rect)
{
    coir_node_props *props = coir_stage_edit(found);
    props->size = (coir_vec2){rect.width, rect.height};
    props->anchor = (coir_vec2){anchor_for(rect.x, rect.width), anchor_for(rect.y, rect.height)};
}
