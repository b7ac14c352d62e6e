/* Tells the player when something has gone wrong with their save, in a line across the top of whatever screen is up. */
#include "app.h"

#define NOTICE_SECONDS 6
#define QUIET_SECONDS 60

/* A node is destroyed with its scene, so the next scene gets a new one. */
static bool keep_showing(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_node scene = coir_director_scene(app.director);
    bool due = coir_director_time(app.director) < app.notice.until;
    if (coir_node_alive(app.notice.node) && (!due || coir_node_parent(app.notice.node).id != scene.id)) {
        coir_node_destroy(app.notice.node);
    }
    if (due && scene.id && !coir_node_alive(app.notice.node)) {
        app.notice.node = place(coir_rect_create(scene, (coir_vec2){WIDTH, 36}, CORAL), WIDTH / 2, HEIGHT - 18);
        coir_node_set_z(app.notice.node, 1000);
        named(add_text(app.notice.node, app.notice.text, SMALL_TEXT, CREAM), "notice");
    }
    return false;
}

static bool hear_of_save(void *user, const coir_event *event)
{
    (void)user;

    /* Coir tries a failed save again every ten seconds, and the notice covers the score. */
    if (event->type == COIR_EVENT_SAVE_FAILED) {
        if (coir_director_time(app.director) < app.notice.quiet_until) {
            return false;
        }
        app.notice.quiet_until = coir_director_time(app.director) + QUIET_SECONDS;
    }
    app.notice.text = event->type == COIR_EVENT_SAVE_FAILED     ? "Your progress could not be saved"
                      : event->type == COIR_EVENT_SAVE_RESTORED ? "Your save was restored from its backup"
                                                                : "Your save could not be read";
    app.notice.until = coir_director_time(app.director) + NOTICE_SECONDS;
    if (coir_node_alive(app.notice.node)) {
        coir_node_destroy(app.notice.node);
    }
    return false;
}

void notice_listen(void)
{
    coir_director_on(app.director, COIR_EVENT_SAVE_FAILED, hear_of_save, NULL);
    coir_director_on(app.director, COIR_EVENT_SAVE_RESTORED, hear_of_save, NULL);
    coir_director_on(app.director, COIR_EVENT_SAVE_LOST, hear_of_save, NULL);
    coir_director_on(app.director, COIR_EVENT_BEFORE_DRAW, keep_showing, NULL);
}
