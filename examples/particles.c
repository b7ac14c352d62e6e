/* Particles from files and from descs: a fire, a portal, a ship's trail, and bursts that destroy themselves. */
#include "example.h"

static coir_node scene, exhaust;

static bool explode(void *user, const coir_event *event)
{
    (void)user;
    coir_emitter_desc sparks = {.burst = 150,
                                .life = {0.9F, 0.4F},
                                .direction = {0, 180},
                                .speed = {170, 150},
                                .gravity = {0, -260},
                                .size = {20, 8},
                                .end_size = {4, 0},
                                .color = AMBER,
                                .color_variance = {0, 60, 60, 0},
                                .blend = COIR_BLEND_ADD};
    coir_node_set_position(coir_emitter_create(scene, &sparks), event->pointer.position);
    return true;
}

static bool attach_or_free(void *user, const coir_event *event)
{
    (void)user, (void)event;
    bool attached = coir_emitter_space(exhaust) == COIR_PARTICLES_ATTACHED;
    return coir_emitter_set_space(exhaust, attached ? COIR_PARTICLES_FREE : COIR_PARTICLES_ATTACHED);
}

static void add_ship(coir_director *director)
{
    coir_node pivot = place(coir_node_create(scene), 660, 290);
    coir_node ship = place(coir_sprite_create(pivot, coir_image_load(director, "ship.png")), -200, 0);
    coir_action turn = coir_action_create(pivot);
    coir_action_rotate_by(turn, 4, 360, COIR_EASE_LINEAR);
    coir_action_repeat(turn, COIR_FOREVER);

    coir_emitter_desc jet = {.rate = 120,
                             .life = {1, 0.3F},
                             .direction = {180, 14},
                             .speed = {90, 30},
                             .size = {26, 6},
                             .end_size = {6, 0},
                             .color = MINT,
                             .blend = COIR_BLEND_ADD};
    exhaust = place(coir_emitter_create(ship, &jet), 0, -24);
    coir_node_set_z(exhaust, -1);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    scene = coir_scene_create(director);
    place(coir_emitter_create_from(scene, coir_particles_load(director, "campfire.plist")), 220, 170);
    place(coir_emitter_create_from(scene, coir_particles_load(director, "portal.plist")), 660, 290);
    add_ship(director);

    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, explode, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, attach_or_free, NULL);
    coir_node help = add_help(director, scene, "Click or tap for sparks.");
    add_key_button(help, "Attach or free the ship's trail (any key)", COIR_KEY_SPACE, attach_or_free, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Particles", .background = NIGHT, .start = start};
}
