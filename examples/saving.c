/* Saved data and the date: a game that remembers its last visit, and where the ship was left. */
#include "example.h"

#include <stdio.h>

static coir_store store;
static coir_node ship;

/* Just set a value. Coir writes the file about a second later, and when the game ends. */
static bool park(void *user, const coir_event *event)
{
    (void)user;
    coir_store_set_number(store, "x", event->pointer.position.x);
    coir_store_set_number(store, "y", event->pointer.position.y);
    coir_action_cancel_all(ship);
    return coir_action_move_to(coir_action_create(ship), 0.4, event->pointer.position, COIR_EASE_OUT_CUBIC);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    store = coir_director_store(director);
    int64_t visit = coir_store_int(store, "visits", 0) + 1;

    char greeting[128];
    snprintf(greeting, sizeof greeting, "Visit %d\nLast seen: %s", (int)visit,
             coir_store_string(store, "last seen", "never"));
    coir_date now = coir_director_date(director);
    char today[64];
    snprintf(today, sizeof today, "%d-%02d-%02d at %02d:%02d", now.year, now.month, now.day, now.hour, now.minute);
    coir_store_set_int(store, "visits", visit);
    coir_store_set_string(store, "last seen", today);

    coir_node scene = coir_scene_create(director);
    place(add_text(scene, greeting, 32), 480, 450);
    ship = coir_sprite_create(scene, coir_image_load(director, "ship.png"));
    place(ship, (float)coir_store_number(store, "x", 480), (float)coir_store_number(store, "y", 240));
    add_help(director, scene, "Click or tap to park the ship. Then run this again, or reload its page.");
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, park, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Saving", .id = "org.example.saving", .background = NIGHT, .start = start};
}
