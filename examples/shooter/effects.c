/* Visual effects. Each destroys itself, so nothing keeps track of one. */
#include "flight.h"

static void swell_and_fade(coir_node node, double seconds, float scale)
{
    coir_action swell = coir_action_create(node);
    coir_action_scale_to(swell, seconds, (coir_vec2){scale, scale}, COIR_EASE_OUT_CUBIC);
    coir_action_with(swell);
    coir_action_fade_to(swell, seconds, 0, COIR_EASE_OUT_SINE);
    coir_action_destroy_node(swell);
}

static coir_node add_effect(flight *game, const char *frame, coir_vec2 position)
{
    return place(add_sprite(game->effects, frame), position.x, position.y);
}

void effect_ring(flight *game, coir_vec2 position, coir_color color, float radius)
{
    swell_and_fade(scaled(tinted(add_effect(game, "ring", position), color, 0.9F), 0.2F), 0.3 + radius / 900, radius / 60);
}

/* More sparks fly further. */
void effect_sparks(flight *game, coir_vec2 position, coir_color color, int count)
{
    float speed = 120 + 4 * (float)count;
    coir_emitter_desc sparks = {.image = coir_image_load(app.director, "spark.png"),
                                .blend = COIR_BLEND_ADD,
                                .burst = count,
                                .life = {0.2F + (float)count / 120, 0.1F},
                                .size = {6, 2},
                                .end_size = {.value = 1},
                                .aspect = 2.5F,
                                .aligned = true,
                                .color = color,
                                .end_color = color,
                                .direction = {0, 180},
                                .speed = {speed, speed * 0.6F}};
    coir_node_set_position(coir_emitter_create(game->effects, &sparks), position);
}

void effect_explode(flight *game, coir_vec2 position, float radius)
{
    coir_node fire = scaled(add_effect(game, "blast", position), radius / 26);
    coir_node_set_rotation(fire, random_between(-40, 40));
    coir_action burn = coir_action_create(fire);
    coir_action_animate(burn, coir_atlas_animation(app.art, "blast"));
    coir_action_destroy_node(burn);
    coir_action_set_speed(burn, 50 / (25 + radius));

    coir_node glare = scaled(tinted(add_effect(game, "glow", position), GOLD, 1), radius / 12);
    coir_node_set_blend(glare, COIR_BLEND_ADD);
    swell_and_fade(glare, 0.25, radius / 7);
    effect_sparks(game, position, GOLD, (int)(radius * 0.7F));

    if (radius > 20) {
        effect_ring(game, position, CREAM, radius * 3.2F);
        effect_shake(game, radius / 7);
    }
    play_sound(radius > 40 ? "boom.ogg" : "pop.ogg", position.x);
}

coir_node add_smoke(coir_node parent, float size)
{
    coir_emitter_desc smoke = {.image = coir_image_load(app.director, "puff.png"),
                               .rate = 22,
                               .life = {0.8F, 0.25F},
                               .size = {size * 0.7F, size * 0.2F},
                               .end_size = {size * 1.6F, size * 0.4F},
                               .color = {255, 150, 60, 230},
                               .end_color = {30, 24, 70, 1},
                               .position_variance = {5, 5},
                               .direction = {15, 18},
                               .speed = {size * 4, size}};
    return coir_emitter_create(parent, &smoke);
}

void effect_words(flight *game, coir_vec2 position, const char *text, coir_color color)
{
    coir_node words =
        place(add_text(game->effects, text, SMALL_TEXT, color), coir_clamp(position.x, 80, WIDTH - 80), position.y);
    coir_node_set_z(words, 1);
    coir_action rise = coir_action_create(words);
    coir_action_move_by(rise, 0.7, (coir_vec2){0, 36}, COIR_EASE_OUT_CUBIC);
    coir_action_fade_to(rise, 0.25, 0, COIR_EASE_LINEAR);
    coir_action_destroy_node(rise);
}

/* On the plane's clock, which a lull does not slow and a pause does stop. */
static void fade_veil(coir_node veil, double seconds)
{
    coir_node_set_size(place(veil, WIDTH / 2, HEIGHT / 2), VEIL_SIZE);
    coir_action fade = coir_action_create(veil);
    coir_action_fade_to(fade, seconds, 0, COIR_EASE_IN_CUBIC);
    coir_action_destroy_node(fade);
}

void effect_flash(flight *game, coir_color color, double seconds)
{
    fade_veil(coir_rect_create(game->pilot.layer, VEIL_SIZE, color), seconds);
}

void effect_edge_glow(flight *game, coir_color color, double seconds)
{
    coir_node glow = coir_sprite_create(game->pilot.layer, coir_image_load(app.director, "vignette.png"));
    fade_veil(tinted(glow, color, 1), seconds);
}

/* Screen shake. It cancels an earlier shake, so that two never add up and uncover the map's edge. */
void effect_shake(flight *game, float points)
{
    if (!settings_allow_shaking()) {
        return;
    }
    coir_action_cancel_all(game->field);
    coir_action shake = coir_action_create(game->field);
    for (int i = 6; i >= 0; i--) {
        coir_vec2 jolt = {0, coir_clamp(points, 0, 16) * (float)i / 6};
        coir_action_move_to(shake, 0.04, coir_vec2_rotate(jolt, 150 * (float)i), COIR_EASE_OUT_SINE);
    }
}
