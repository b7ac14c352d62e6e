#include "rig.h"

#include "director/director.h"
#include "render/sdl/sdl.h"

coir_director *create_live_director(coir_director_desc desc)
{
    desc.speaker = COIR_SPEAKER_NONE;
    return coir_director_open(&desc, coir_sdl_create(NULL), true);
}

coir_node fill_view(coir_node parent, coir_image image)
{
    coir_node sprite = coir_sprite_create(parent, image);
    assert_true(coir_node_set_anchor(sprite, (coir_vec2){0, 0}));
    assert_true(coir_node_set_size(sprite, (coir_vec2){64, 64}));
    return sprite;
}
