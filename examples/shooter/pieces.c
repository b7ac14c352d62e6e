/* Sprites, text, buttons and sounds in the game's style. */
#include "app.h"

#include <stdio.h>

float random_between(float low, float high)
{
    return coir_random_float(coir_director_random(app.director), low, high);
}

coir_node place(coir_node node, float x, float y)
{
    coir_node_set_position(node, (coir_vec2){x, y});
    return node;
}

coir_node scaled(coir_node node, float scale)
{
    coir_node_set_scale(node, (coir_vec2){scale, scale});
    return node;
}

coir_node tinted(coir_node node, coir_color color, float opacity)
{
    coir_node_set_color(node, color);
    coir_node_set_opacity(node, opacity);
    return node;
}

coir_node named(coir_node node, const char *name)
{
    coir_node_set_name(node, name);
    return node;
}

coir_node add_sprite(coir_node parent, const char *frame)
{
    return coir_sprite_create(parent, coir_atlas_image(app.art, frame));
}

coir_node add_mask(coir_node parent, const char *frame)
{
    char name[32];
    snprintf(name, sizeof name, "%s mask", frame);
    return add_sprite(parent, name);
}

coir_node add_looping_sprite(coir_node parent, const char *animation)
{
    coir_node sprite = add_sprite(parent, animation);
    coir_action loop = coir_action_create(sprite);
    coir_action_animate(loop, coir_atlas_animation(app.art, animation));
    coir_action_repeat(loop, COIR_FOREVER);
    return sprite;
}

coir_node add_text(coir_node parent, const char *text, float size, coir_color color)
{
    coir_text_style style = {.font = app.font,
                             .size = size,
                             .color = color,
                             .align = COIR_ALIGN_CENTER,
                             .outline_width = 1 + size / 16,
                             .outline_color = INK};
    return coir_label_create(parent, text, &style);
}

coir_node add_button(coir_node parent, const char *text, coir_node_fn *on_click, void *user)
{
    coir_image lit = coir_atlas_image(app.art, "button lit");
    coir_button_desc desc = {.text = text,
                             .size = {240, 0},
                             .skin = {coir_atlas_image(app.art, "button"), 16, 16, 16, 16},
                             .hovered = lit,
                             .pressed = lit,
                             .focused = lit,
                             .on_click = on_click,
                             .user = user};
    return named(touchable(coir_button_create(parent, &desc)), text);
}

coir_node add_page(coir_node parent, const char *heading, float width, float padding)
{
    coir_layout_desc layout = {.size = {width, 0},
                               .spacing = 7,
                               .padding = padding,
                               .align = COIR_LAYOUT_FILL,
                               .skin = {coir_atlas_image(app.art, "panel"), 16, 16, 16, 16}};
    coir_node page = place(coir_column_create(parent, &layout), WIDTH / 2, HEIGHT / 2);
    add_text(page, heading, 40, GOLD);
    return page;
}

void play_sound(const char *path, float x)
{
    coir_voice_desc voice = {.pitch = random_between(0.98F, 1.02F), .pan = coir_clamp(x / WIDTH - 0.5F, -1, 1)};
    coir_sound_play(coir_sound_load(app.director, path), &voice);
}

void play_music(const char *path)
{
    if (coir_voice_alive(app.music)) {
        coir_voice_fade_out(app.music, 0.8);
    }
    if (path) {
        app.music = coir_sound_play(coir_music_load(app.director, path), &(coir_voice_desc){.loop = true, .fade_in = 0.3});
    }
}
