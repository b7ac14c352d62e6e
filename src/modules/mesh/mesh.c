/* A mesh: a drawable's triangles, which the game sets directly. */
#include "modules/drawable/triangles.h"
#include "scene/life.h"

#include <coir/mesh.h>

static const coir_node_type mesh_type = {
    .name = "mesh",
    .state_size = sizeof(coir_triangles),
    .destroy = coir_triangles_destroy,
    .draw = coir_triangles_draw,
    .alpha_at = coir_probe_alpha_at,
    .bounds = coir_triangles_bounds,
    .hash = coir_triangles_hash,
};

coir_node coir_mesh_create(coir_node parent, const coir_triangles_desc *triangles)
{
    COIR_API_CALL;
    coir_node node = coir_found_handle(coir_stage_create_node(coir_stage_find(parent), &mesh_type));
    if (node.id && triangles && !coir_mesh_set(node, triangles)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    return node;
}

bool coir_mesh_set(coir_node mesh, const coir_triangles_desc *triangles)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(mesh, &mesh_type);
    if (!found.stage || !coir_triangles_replace(found, triangles)) {
        return false;
    }
    coir_triangles_set_rect(found, coir_extent_rect(coir_triangles_of(found.stage, found.index)->positions));
    return true;
}
