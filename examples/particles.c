/* Particles from presets, from files and from descs: fires, weather, a portal, a ship's trail, and explosions. */
#include "example.h"

static coir_node scene, exhaust, weather;
static bool snowing;

static coir_node add_preset(coir_particle_preset preset, float x, float y)
{
    coir_emitter_desc desc = coir_emitter_preset(preset);
    return place(coir_emitter_create(scene, &desc), x, y);
}

static void explode_at(coir_vec2 where)
{
    add_preset(COIR_PRESET_EXPLOSION, where.x, where.y);
    add_preset(COIR_PRESET_SPARKS, where.x, where.y);
}

static bool explode(void *user, const coir_event *event)
{
    (void)user;
    explode_at(event->pointer.position);
    return true;
}

static void explode_by_itself(void *user, float dt)
{
    (void)user, (void)dt;
    explode_at((coir_vec2){330, 390});
}

static bool change_weather(void *user, const coir_event *event)
{
    (void)user, (void)event;
    snowing = !snowing;
    coir_emitter_desc desc = coir_emitter_preset(snowing ? COIR_PRESET_SNOW : COIR_PRESET_RAIN);
    return coir_emitter_set_desc(weather, &desc);
}

static bool attach_or_free(void *user, const coir_event *event)
{
    (void)user, (void)event;
    bool attached = coir_emitter_space(exhaust) == COIR_PARTICLES_ATTACHED;
    return coir_emitter_set_space(exhaust, attached ? COIR_PARTICLES_FREE : COIR_PARTICLES_ATTACHED);
}

static bool on_key(void *user, const coir_event *event)
{
    return event->key.code == COIR_KEY_W ? change_weather(user, event) : attach_or_free(user, event);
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
    weather = add_preset(COIR_PRESET_RAIN, 480, 560);
    add_preset(COIR_PRESET_SMOKE, 120, 210);
    add_preset(COIR_PRESET_FIRE, 120, 130);
    coir_every(coir_node_scope(scene), 1.75, explode_by_itself, NULL);
    place(coir_emitter_create_from(scene, coir_particles_load(director, "campfire.plist")), 300, 130);
    place(coir_emitter_create_from(scene, coir_particles_load(director, "portal.plist")), 660, 290);
    add_ship(director);

    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, explode, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, on_key, NULL);
    coir_node help = add_help(director, scene, "Click or tap for an explosion.");
    add_key_button(help, "Rain or snow (W)", COIR_KEY_W, change_weather, NULL);
    add_key_button(help, "Attach or free the trail (Space)", COIR_KEY_SPACE, attach_or_free, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Particles", .background = NIGHT, .start = start};
}
