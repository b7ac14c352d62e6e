/* The pause menu and the results. Both are on the UI clock, so they move while the game stands still. */
#include "flight.h"

#include <stdio.h>

/* A modal layer takes the focus and all pointer input. */
static coir_node open_dialog(flight *game, const char *heading)
{
    coir_node dialog = game->hud.dialog = named(coir_layer_create(game->scene, COIR_CLOCK_UI), heading);
    coir_node_set_z(dialog, 1);
    coir_ui_set_modal(dialog, true);
    coir_node shade = tinted(coir_rect_create(dialog, (coir_vec2){WIDTH, HEIGHT}, INK), INK, 0);
    coir_action_fade_to(coir_action_create(place(shade, WIDTH / 2, HEIGHT / 2)), 0.25, 0.5F, COIR_EASE_LINEAR);

    coir_node page = scaled(add_page(dialog, heading, 360, 32), 0.8F);
    coir_action_scale_to(coir_action_create(page), 0.3, (coir_vec2){1, 1}, COIR_EASE_OUT_BACK);

    coir_action bob = coir_action_create(page);
    coir_action_move_by(bob, 1.6, (coir_vec2){0, 8}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(bob, 1.6, (coir_vec2){0, -8}, COIR_EASE_IN_OUT_SINE);
    coir_action_repeat(bob, COIR_FOREVER);
    return page;
}

/* The pause is the director's, and would continue in the next scene. */
static void leave(flight *game)
{
    game->over = true;
    coir_director_set_paused(app.director, false);
    play_sound("click.wav", WIDTH / 2);
}

static void fly_again(void *user, coir_node button)
{
    (void)button;
    leave(user);
    coir_director_replace(app.director, flight_create(), &(coir_transition_desc){.seconds = 0.7, .color = INK});
}

static void back_to_title(void *user, coir_node button)
{
    (void)button;
    leave(user);
    play_music("title.ogg");
    coir_director_pop(app.director, &(coir_transition_desc){.seconds = 0.7, .color = INK});
}

/* ---- The pause ---- */

static void set_paused(bool paused)
{
    coir_director_set_paused(app.director, paused);
    play_sound("click.wav", WIDTH / 2);
    if (coir_voice_alive(app.music)) {
        coir_voice_fade_to(app.music, 0.3, paused ? 0.35F : 1);
    }
}

static void resume(void *user, coir_node button)
{
    (void)button;
    coir_node_destroy(((flight *)user)->hud.dialog);
    set_paused(false);
}

static bool resume_on_binding(void *user, const coir_event *event)
{
    resume(user, event->node);
    return true;
}

void dialog_pause(flight *game)
{
    if (game->over) {
        return;
    }
    set_paused(true);
    coir_node page = open_dialog(game, "Paused");
    on_binding(game->hud.dialog, "Pause", resume_on_binding, game);
    on_binding(game->hud.dialog, "Back", resume_on_binding, game);
    coir_ui_set_focus(add_button(page, "Resume", resume, game));
    add_button(page, "Settings", settings_open, NULL);
    add_button(page, "Give up", back_to_title, game);
}

/* ---- The results ---- */

static void count_up(void *user, float score)
{
    char text[16];
    snprintf(text, sizeof text, "%d", (int)score);
    coir_label_set_text(coir_node_find(((flight *)user)->hud.dialog, "total"), text);
}

void dialog_results(flight *game)
{
    coir_node page = open_dialog(game, game->won ? "Clear skies!" : "Shot down");
    char text[48];
    if (game->won) {
        int bonus = 10000 * game->pilot.hearts;
        flight_bonus(game, bonus);
        snprintf(text, sizeof text, "Hearts left  +%d", bonus);
    } else if (game->boss.node.id) {
        snprintf(text, sizeof text, "The Manta had %d%% left", 1 + (int)(99 * coir_progress_value(game->hud.boss_bar)));
    } else {
        snprintf(text, sizeof text, "%d%% of the way", (int)(100 * flight_progress(game)));
    }
    add_text(page, text, SMALL_TEXT, AQUA);

    coir_node total = named(add_text(page, "0", 48, CREAM), "total");
    coir_action_tween(
        coir_action_create(total),
        &(coir_tween_desc){
            .fn = count_up, .user = game, .seconds = 1.2, .to = (float)game->score, .ease = COIR_EASE_OUT_CUBIC});

    snprintf(text, sizeof text, "Best  %lld", (long long)coir_store_int(app.store, "best", 0));
    named(add_text(page, game->is_best ? "A new best!" : text, SMALL_TEXT, GOLD), "best");
    coir_ui_set_focus(add_button(page, "Fly again", fly_again, game));
    add_button(page, "Title", back_to_title, game);
}
