/* Text: labels, styles, wrapping, other scripts, and a number that changes. It needs no asset. */
#include "example.h"

#include <stdio.h>

static const coir_color gold = {255, 205, 90, 255};
static const coir_color mist = {200, 212, 235, 255};

static struct {
    coir_node label;
    int points;
} score;

static coir_node write_at(coir_node parent, float x, float y, const char *text, coir_text_style style)
{
    coir_node label = coir_label_create(parent, text, &style);
    coir_node_set_position(label, (coir_vec2){x, y});
    return label;
}

/* A label knows its size at once, so a card can be cut to fit it. */
static void add_card(coir_node scene, float x, const char *text, coir_align align)
{
    coir_text_style style = {.size = 19, .color = mist, .width = 245, .align = align, .line_spacing = 1.2F};
    coir_node label = write_at(scene, x, 260, text, style);
    coir_node card = coir_rect_create(label, (coir_vec2){285, coir_node_size(label).y + 40}, (coir_color){0, 0, 0, 70});
    coir_node_set_z(card, -1);
}

static void count_up(void *user, float dt)
{
    (void)user, (void)dt;
    char text[32];
    snprintf(text, sizeof text, "Score %06d", score.points += 7);
    coir_label_set_text(score.label, text);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    coir_node sky =
        coir_gradient_create(scene, (coir_vec2){960, 540}, (coir_color){28, 36, 78, 255}, (coir_color){92, 52, 96, 255}, 0);
    coir_node_set_position(sky, (coir_vec2){480, 270});

    write_at(
        scene, 480, 440, "The Voyage",
        (coir_text_style){
            .size = 84, .color = gold, .outline_width = 4, .outline_color = {70, 28, 20, 255}, .shadow_offset = {0, -7}});
    write_at(scene, 480, 365, "Ταξίδι · Путешествие · מסע · رحلة", (coir_text_style){.color = mist});

    add_card(scene, 170, "Lines wrap at the width that you give, with kerning and with ligatures, as in “difficult”.",
             COIR_ALIGN_LEFT);
    add_card(scene, 480, "Glyphs are drawn for the screen’s own pixels. They stay sharp at every size.", COIR_ALIGN_CENTER);
    add_card(scene, 790, "أبحرت السفينة Coir عند الفجر وعلى متنها 42 بحارا، نحو جزيرة بعيدة لم يرها أحد من قبل.",
             COIR_ALIGN_NATURAL);

    /* Anchored at its left, so that it does not shift as its width changes. */
    score.label = write_at(scene, 28, 120, "Score 000000", (coir_text_style){.size = 32, .shadow_offset = {2, -2}});
    coir_node_set_anchor(score.label, (coir_vec2){0, 0.5F});
    coir_every(coir_node_scope(score.label), 0.05, count_up, NULL);

    /* It is a node like any other. */
    coir_node prompt = write_at(scene, 790, 120, "★ New record ★", (coir_text_style){.size = 28, .color = gold});
    coir_node_set_rotation(prompt, -6);
    coir_action pulse = coir_action_create(prompt);
    coir_action_scale_to(pulse, 0.6, (coir_vec2){1.15F, 1.15F}, COIR_EASE_IN_OUT_SINE);
    coir_action_scale_to(pulse, 0.6, (coir_vec2){1, 1}, COIR_EASE_IN_OUT_SINE);
    coir_action_repeat(pulse, COIR_FOREVER);

    add_help(director, scene, "Just read. Each piece of text is one label.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Text", .width = 960, .height = 540, .start = start};
}
