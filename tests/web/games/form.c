/* Two text fields and a button, which print what happens to them. The button gives the second field the focus.
 * With any argument, it starts in fullscreen. F2, F3 and F4 hide the controls: it then consumes Tab, polls it, or ignores it.
 * F8 makes the second field a password's, and F9 gives it several lines. */
#include <coir/coir.h>

#include <stdio.h>

static coir_director *game;
static coir_node controls[3];
static coir_key tab_mode;

static int index_of(coir_node node)
{
    for (int i = 0; i < 3; i++) {
        if (controls[i].id == node.id) {
            return i;
        }
    }
    return -1;
}

static void changed(void *user, coir_node field)
{
    (void)user;
    printf("field %d [%s]\n", index_of(field), coir_field_text(field));
}

static void submitted(void *user, coir_node field)
{
    (void)user;
    printf("submit %d [%s]\n", index_of(field), coir_field_text(field));
    coir_field_set_text(field, "");
}

static void clicked(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_ui_set_focus(controls[1]);
}

static void replace_second_field(coir_node scene, bool password)
{
    coir_node_destroy(controls[1]);
    coir_field_desc field = {.size = {280, 40}, .on_change = changed, .multiline = !password, .password = password};
    controls[1] = coir_field_create(scene, &field);
    coir_node_set_position(controls[1], (coir_vec2){160, 100});
    coir_ui_set_focus(controls[1]);
}

static bool key_down(void *user, const coir_event *event)
{
    (void)user;
    if (event->key.code == COIR_KEY_F8 || event->key.code == COIR_KEY_F9) {
        replace_second_field(event->node, event->key.code == COIR_KEY_F8);
    }
    if (event->key.code >= COIR_KEY_F2 && event->key.code <= COIR_KEY_F4) {
        tab_mode = event->key.code;
        for (int i = 0; i < 3; i++) {
            coir_node_set_visible(controls[i], false);
        }
    }
    bool takes = tab_mode == COIR_KEY_F2 && event->key.code == COIR_KEY_TAB;
    if (takes) {
        printf("consumed Tab\n");
    }
    return takes;
}

static void follow(void *user, float dt)
{
    (void)user, (void)dt;
    static int focus = -1, fullscreen = -1, top;
    if (tab_mode == COIR_KEY_F3 && coir_key_pressed(game, COIR_KEY_TAB)) {
        printf("polled Tab\n");
    }
    if (focus != index_of(coir_director_focus(game))) {
        focus = index_of(coir_director_focus(game));
        printf("focus %d\n", focus);
    }
    if (fullscreen != coir_director_fullscreen(game)) {
        fullscreen = coir_director_fullscreen(game);
        printf("fullscreen %d\n", fullscreen);
    }
    coir_rect safe = coir_director_view(game).safe;
    if (top != (int)(safe.y + safe.height)) {
        top = (int)(safe.y + safe.height);
        printf("safe %d,%d to %d,%d\n", (int)safe.x, (int)safe.y, (int)(safe.x + safe.width), top);
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    const coir_field_desc field = {.size = {280, 40}, .on_change = changed, .on_submit = submitted};
    controls[0] = coir_field_create(scene, &field);
    controls[1] = coir_field_create(scene, &field);
    controls[2] = coir_button_create(scene, &(coir_button_desc){.text = "Rename", .on_click = clicked});
    for (int i = 0; i < 3; i++) {
        coir_node_set_position(controls[i], (coir_vec2){160, 160 - 60 * (float)i});
    }
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, key_down, NULL);
    coir_each_frame(coir_node_scope(scene), follow, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argv;
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return (coir_app_desc){.title = "Form", .width = 320, .height = 200, .fullscreen = argc > 1, .start = start};
}
