#include "scene/properties.h"

#include "modules/drawable/triangles.h"

static void put_submission(coir_property_sink *sink, const coir_triangles *triangles, const coir_submission *part)
{
    coir_put_group(sink, NULL);
    coir_put_image(sink, "image", part->material.image);
    coir_put_blend(sink, "blend", (int)part->material.blend);
    coir_put_bool(sink, "premultiplied", part->material.premultiplied);
    coir_put_floats(sink, "clip", (const float[]){part->clip.low.x, part->clip.low.y, part->clip.high.x, part->clip.high.y},
                    4);
    coir_put_list(sink, "vertices");
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const coir_vertex *vertex = &triangles->vertices[part->first_vertex + i];
        coir_put_group(sink, NULL);
        coir_put_vec2(sink, "position", vertex->position);
        coir_put_vec2(sink, "uv", vertex->uv);
        coir_put_color(sink, "color", vertex->color);
        coir_put_end(sink);
    }
    coir_put_end(sink);
    coir_put_list(sink, "indices");
    for (uint32_t i = 0; i + 2 < part->index_count; i += 3) {
        const uint16_t *corners = &triangles->indices[part->first_index + i];
        coir_put_floats(sink, NULL, (const float[]){corners[0], corners[1], corners[2]}, 3);
    }
    coir_put_end(sink);
    coir_put_end(sink);
}

/* A mesh has the same state as a drawable. */
static void put_node(coir_property_sink *sink, uint32_t index)
{
    if (coir_node_is(sink->stage, index, "drawable") || coir_node_is(sink->stage, index, "mesh")) {
        const coir_triangles *triangles = coir_triangles_of(sink->stage, index);
        coir_put_list(sink, "triangles");
        for (uint32_t i = 0; i < triangles->submission_count; i++) {
            put_submission(sink, triangles, &triangles->submissions[i]);
        }
        coir_put_end(sink);
    }
}

const coir_describer coir_drawable_describer = {.node = put_node};
