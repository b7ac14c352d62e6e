/* After a crash, offers the player the recording that Coir has kept of it. */
#include "app.h"

static void close_dialog(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_node scene = coir_director_scene(app.director);
    play_sound("click.wav", WIDTH / 2);
    coir_node_destroy(coir_node_find(scene, "crash"));
    coir_ui_set_focus(coir_node_find(scene, "Play"));
}

static void copy_path(void *user, coir_node button)
{
    (void)user;
    play_sound("click.wav", WIDTH / 2);
    coir_clipboard_set_text(app.director, coir_crash_recording(app.director));
    coir_button_set_text(button, "Copied");
}

static void delete_recording(void *user, coir_node button)
{
    coir_crash_recording_discard(app.director);
    close_dialog(user, button);
}

void crash_offer(coir_node scene)
{
    if (!coir_crash_recording(app.director)) {
        return;
    }
    coir_node dialog = named(coir_layer_create(scene, COIR_CLOCK_UI), "crash");
    coir_ui_set_modal(dialog, true);
    place(tinted(coir_rect_create(dialog, (coir_vec2){WIDTH, HEIGHT}, INK), INK, 0.5F), WIDTH / 2, HEIGHT / 2);

    coir_node page = add_page(dialog, "Sorry!", 440, 32);
    add_text(page,
             "Tradewind crashed. A recording\nof that game was kept. Send it\nwith a bug report, and we can\nsee what went "
             "wrong.",
             SMALL_TEXT, CREAM);
    coir_ui_set_focus(add_button(page, "Copy its path", copy_path, NULL));
    add_button(page, "Delete it", delete_recording, NULL);
    add_button(page, "Not now", close_dialog, NULL);
}
