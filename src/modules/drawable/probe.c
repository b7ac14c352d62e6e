#include "modules/drawable/probe.h"

#include "render/images.h"

/* Pixels to a point. A power of two rounds nothing. */
#define ZOOM 1024.0F

coir_alpha_probe coir_alpha_probe_at(const coir_stage *stage, coir_vec2 point)
{
    return (coir_alpha_probe){
        .walk = {.stage = stage->context->stage},
        .level = {.view = {-1, -1, 1, 1}},
        .space = coir_transform_scaling((coir_vec2){ZOOM, ZOOM}, (coir_vec2){-point.x * ZOOM, -point.y * ZOOM})};
}

float coir_probe_alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    coir_alpha_probe probe = coir_alpha_probe_at(stage, point);
    coir_stage_type(stage, index)->draw(&probe.walk, index, &probe.space, &probe.level, 1);
    return probe.alpha;
}

/* The triangle's position, texture coordinates and alpha at the probe's point. False if that is outside it. */
static bool interpolate(const coir_transform *to_pixels, const coir_vertex corners[3], coir_vertex *found)
{
    double weights[3], total = 0;
    for (int i = 0; i < 3; i++) {
        coir_vec2 a = coir_transform_point(to_pixels, corners[(i + 1) % 3].position);
        coir_vec2 b = coir_transform_point(to_pixels, corners[(i + 2) % 3].position);
        weights[i] = (double)a.x * b.y - (double)a.y * b.x;
        total += weights[i];
    }
    if (total == 0) {
        return false;
    }

    *found = (coir_vertex){{0, 0}, {0, 0}, {0, 0, 0, 0}};
    float alpha = 0;
    for (int i = 0; i < 3; i++) {
        float share = (float)(weights[i] / total);
        if (!(share >= 0)) {
            return false;
        }
        found->position = coir_vec2_add(found->position, coir_vec2_scale(corners[i].position, share));
        found->uv = coir_vec2_add(found->uv, coir_vec2_scale(corners[i].uv, share));
        alpha += (float)corners[i].color.a * share;
    }
    found->color.a = (uint8_t)(alpha + 0.5F);
    return true;
}

/* It keeps the highest alpha, so a point on the side that two triangles share does not count twice. */
void coir_alpha_probe_add(const coir_triangle_writer *writer, const coir_vertex *vertices, const uint16_t *indices,
                          uint32_t index_count)
{
    coir_alpha_probe *probe = writer->probe;
    for (uint32_t i = 0; i < index_count; i += 3) {
        const coir_vertex corners[] = {vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]};
        coir_vertex found;
        if (interpolate(&writer->to_pixels, corners, &found) && coir_cut_outcode(&writer->region, &found) == 0) {
            coir_vec2 on_sheet = coir_transform_point(&writer->to_sheet, found.uv);
            float texel = writer->image ? coir_images_alpha_at(probe->walk.stage->graphics, writer->image, on_sheet) : 1;
            probe->alpha = fmaxf(probe->alpha, texel * (float)found.color.a / 255);
        }
    }
}
