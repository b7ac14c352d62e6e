/* The HUD. It reads the flight in every frame, so nothing else need tell it of a change. */
#include "flight.h"

#include <stdio.h>

/* Makes an icon `scale` times as large as a finger needs. */
static coir_node fit_icon(coir_node icon, float scale)
{
    return scaled(icon, scale * touch_size() / coir_layout_size(icon).y);
}

static void refresh(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    const hud *shown = &game->hud;
    char text[16];
    snprintf(text, sizeof text, "%06d", game->score);
    coir_label_set_text(shown->score, text);
    snprintf(text, sizeof text, "×%d", flight_multiplier(game));
    coir_label_set_text(shown->multiplier, flight_multiplier(game) > 1 ? text : "");

    for (int i = 0; i < MAX_HEARTS; i++) {
        bool full = i < game->pilot.hearts;
        tinted(shown->hearts[i], full ? CREAM : INK, full ? 1 : 0.4F);
    }

    bool ready = game->pilot.charge >= 1;
    coir_progress_set_value(shown->charge, game->pilot.charge);
    coir_node_set_visible(shown->hint, ready);
    coir_node_set_opacity(shown->dial, ready || game->pilot.in_lull ? 1 : 0.55F);
    float pulse = ready ? 0.05F + 0.05F * coir_sin(400 * (float)coir_director_time(app.director)) : 0, size = touch_size();
    place(fit_icon(shown->dial, 1.05F + pulse), WIDTH - 0.75F * size, 0.75F * size);
    place(fit_icon(shown->pause, 1), WIDTH - size / 2, HEIGHT - size / 2);

    /* In flight, the plane is the cursor. */
    coir_director_set_cursor_visible(app.director, coir_node_alive(shown->dialog));
}

static void press_pause(void *user, coir_node button)
{
    (void)button;
    dialog_pause(user);
}

static void press_lull(void *user, coir_node button)
{
    (void)button;
    pilot_start_lull(user);
}

/* If it could take the focus, the arrows and Space would go to it and not to the plane. */
static coir_node add_icon(flight *game, const char *frame, coir_node_fn *on_click)
{
    coir_button_desc desc = {.skin = {.image = coir_atlas_image(app.art, frame)}, .on_click = on_click, .user = game};
    coir_node icon = named(coir_button_create(game->hud.layer, &desc), frame);
    coir_ui_set_focusable(icon, false);
    return icon;
}

static coir_node add_figure(coir_node layer, float size, coir_color color, float y)
{
    coir_node label = place(add_text(layer, "", size, color), 16, y);
    coir_node_set_anchor(label, (coir_vec2){0, 0.5F});
    return label;
}

/* A phone's player may have touched nothing before Play, and so have seen no help for touch. */
static void add_touch_help(coir_node layer)
{
    coir_action show =
        coir_action_create(named(place(add_text(layer, help_text(), SMALL_TEXT, CREAM), WIDTH / 2, 260), "help"));
    coir_action_wait(show, 4);
    coir_action_fade_to(show, 0.5, 0, COIR_EASE_LINEAR);
    coir_action_destroy_node(show);
}

void hud_create(flight *game)
{
    hud *shown = &game->hud;
    shown->layer = coir_layer_create(game->scene, COIR_CLOCK_UI);
    shown->score = named(add_figure(shown->layer, 28, CREAM, HEIGHT - 28), "score");
    shown->multiplier = add_figure(shown->layer, SMALL_TEXT, GOLD, HEIGHT - 58);
    for (int i = 0; i < MAX_HEARTS; i++) {
        shown->hearts[i] = place(add_sprite(shown->layer, "heart"), 28 + 26 * (float)i, 26);
    }

    shown->pause = add_icon(game, "pause", press_pause);
    shown->dial = add_icon(game, "lull", press_lull);
    shown->charge =
        coir_progress_create(shown->dial, &(coir_progress_desc){.size = {62, 62}, .radial = true, .thickness = 6});
    coir_ui_set_theme(shown->charge, &(coir_theme){.accent = AQUA});
    shown->hint = place(add_text(shown->dial, "Slow time", 17, AQUA), -9, 45);

    shown->boss_bar =
        place(coir_progress_create(shown->layer, &(coir_progress_desc){.size = {280, 14}, .value = 1}), 310, HEIGHT - 30);
    coir_ui_set_theme(shown->boss_bar, &(coir_theme){.accent = ROSE});
    coir_node_set_visible(shown->boss_bar, false);

    if (coir_player_device(app.director, 0) == COIR_DEVICE_TOUCH) {
        add_touch_help(game->effects);
    }

    /* Updates are paused while the scene fades in. */
    refresh(game, 0);
    coir_each_frame(coir_node_scope(shown->layer), refresh, game);
}

/* Under the bullets, so that it hides none. */
void hud_announce(flight *game, const char *text, coir_color color)
{
    coir_node banner =
        place(coir_rect_create(game->effects, (coir_vec2){WIDTH, 70}, (coir_color){28, 22, 51, 170}), WIDTH * 1.5F, 380);
    add_text(banner, text, 34, color);
    coir_action pass = coir_action_create(banner);
    coir_action_move_by(pass, 0.4, (coir_vec2){-WIDTH, 0}, COIR_EASE_OUT_CUBIC);
    coir_action_wait(pass, 1.6);
    coir_action_move_by(pass, 0.3, (coir_vec2){-WIDTH, 0}, COIR_EASE_IN_CUBIC);
    coir_action_destroy_node(pass);
}
