/* The view: what each fit does in a window of another aspect ratio, and keeping nodes in its corners. */
#include "example.h"

static const char *const fit_names[] = {"Show all", "No border", "Fixed width", "Fixed height", "Stretch", "Whole number"};

static coir_director *game;
static coir_node name, corners[4];
static coir_fit fit;

static bool lay_out(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_rect safe = coir_director_view(game).safe;
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {(float)(i % 2), (float)(i >= 2)};
        coir_node_set_anchor(corners[i], corner);
        place(corners[i], safe.x + corner.x * safe.width, safe.y + corner.y * safe.height);
    }
    return coir_label_set_text(name, fit_names[fit]);
}

static bool next_fit(void *user, const coir_event *event)
{
    (void)user, (void)event;
    fit = (coir_fit)((fit + 1) % (COIR_FIT_INTEGER + 1));
    return coir_director_set_design(game, 960, 540, fit);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    coir_node design = place(coir_rect_create(scene, (coir_vec2){960, 540}, SLATE), 480, 270);
    name = add_text(add_disc(design, 170, NIGHT), "", 40);
    for (int i = 0; i < 4; i++) {
        corners[i] = coir_rect_create(scene, (coir_vec2){48, 48}, AMBER);
    }
    add_help(director, scene, "Click or tap for the next fit. Resize the window, or turn the phone.");

    coir_node_on(scene, COIR_EVENT_RESIZE, lay_out, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, next_fit, NULL);
    lay_out(NULL, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "View", .frame_width = 900, .frame_height = 640, .resizable = true, .background = NIGHT, .start = start};
}
