/* The nodes of tile objects.
 *
 * To the game each is a sprite, whose image is its tile. While it has that image it is drawn as Tiled draws it, with the
 * tile's animation, offset and turn. With any other, it is drawn as a plain sprite. */
#include "modules/tilemap/tilemap_sort.h"

#include "base/hash.h"
#include "scene/draw_node.h"
#include "scene/hash.h"

static bool shows_tile(const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    return props->image.id == coir_map_part_at(stage, index)->object.image.id && !(props->flags & COIR_NODE_CROPPED);
}

bool coir_tile_object_sync(coir_found node, coir_map_resource *resource, coir_tile tile)
{
    coir_image image;
    if (!coir_maps_tile_image(resource, (uint32_t)tile.id, &image)) {
        return false;
    }
    coir_node_props *props = coir_stage_edit(node);
    props->image = shows_tile(node.stage, node.index) ? image : props->image;

    /* As with its other settings, only a flip that the file has changed is set. */
    coir_map_part *part = coir_map_part_at(node.stage, node.index);
    unsigned flips = (tile.flip_x ? COIR_NODE_FLIP_X : 0U) | (tile.flip_y ? COIR_NODE_FLIP_Y : 0U);
    unsigned changed = flips ^ part->object.flips;
    coir_props_set_flag(props, changed & flips, true);
    coir_props_set_flag(props, changed & ~flips, false);

    coir_vec2 offset = coir_map_tile_ref(&resource->version->data, (uint32_t)tile.id).tileset->offset;
    part->object = (coir_tile_object){image, flips, offset.x != 0 || offset.y != 0 || tile.flip_diagonal || tile.turn_120};
    return true;
}

coir_transform coir_tile_object_pose(coir_live_part layer, coir_found object)
{
    coir_transform pose = object.stage->props[object.index].local, between;
    uint32_t home = coir_handle_index(layer.tilemap->layers[layer.part->index].id);
    uint32_t parent = object.stage->links[object.index].parent;
    bool moved = layer.part->layer.sorted && parent != home && coir_space_between(object.stage, parent, home, &between);
    return moved ? coir_transform_combine(&between, &pose) : pose;
}

uint32_t coir_tile_object_gid(coir_tile tile, const coir_node_props *props)
{
    tile.flip_x = props->flags & COIR_NODE_FLIP_X;
    tile.flip_y = props->flags & COIR_NODE_FLIP_Y;
    return coir_tile_gid(tile);
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    (shows_tile(walk->stage, index) ? coir_draw_map : coir_draw_quad)(walk, index, space, level, opacity);
}

static bool bounds(const coir_stage *stage, uint32_t index, coir_rect *rect)
{
    const coir_node_props *props = &stage->props[index];
    *rect = coir_props_rect(props);
    return shows_tile(stage, index) ? !coir_map_part_at(stage, index)->object.spills
                                    : !(props->flags & COIR_NODE_IRREGULAR);
}

/* The image and the flips that the file gave it are not the game's doing, and do not count. */
static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    unsigned flips = coir_map_part_at(stage, index)->object.flips;
    return coir_map_part_type.hash(stage, index) + (flips ? coir_stage_hash_toggled(stage, index, flips) : 0) +
           (shows_tile(stage, index) ? 0 : coir_sprite_type.hash(stage, index));
}

const coir_node_type coir_tile_object_type = {
    .name = "tile object",
    .state_size = sizeof(coir_map_part),
    .draw = draw,
    .bounds = bounds,
    .alpha_at = coir_sprite_alpha_at,
    .hash = hash,
    .is_sprite = true,
};
