/* A drop-down and two radio buttons, over pages of a long list and a button. It prints what happens to them.
 *
 * From the top left, the drop-down is at (80, 25) and the radio buttons at (200, 25) and (280, 25). The list's rows are 40
 * high, and the first begins at 62. Escape quits. */
#include <coir/coir.h>

#include <stdio.h>

static void clicked(void *user, coir_node button)
{
    (void)user;
    printf("item %d\n", coir_list_index(button));
}

static void fill(void *user, coir_node item, int index)
{
    (void)user;
    char text[16];
    snprintf(text, sizeof text, "%d", index);
    coir_button_create(item, &(coir_button_desc){.text = text, .size = {0, 40}, .on_click = clicked});
}

static void chosen(void *user, coir_node dropdown)
{
    (void)user;
    printf("option %d\n", coir_dropdown_value(dropdown));
}

static void selected(void *user, coir_node radio)
{
    (void)user;
    printf("radio %d\n", coir_radio_value(radio));
}

static void turned(void *user, coir_node pages)
{
    (void)user;
    printf("page %d\n", coir_pages_value(pages));
}

static bool key_down(void *director, const coir_event *event)
{
    if (event->key.code == COIR_KEY_ESCAPE) {
        coir_director_quit(director, 0);
    }
    return false;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    static const char *const options[] = {"One", "Two", "Three"};
    coir_node dropdown =
        coir_dropdown_create(scene, &(coir_dropdown_desc){options, 3, .size = {140, 40}, .on_change = chosen});
    coir_node_set_position(dropdown, (coir_vec2){80, 175});
    for (int i = 0; i < 2; i++) {
        coir_node radio = coir_radio_create(scene, &(coir_radio_desc){.on_change = selected});
        coir_node_set_position(radio, (coir_vec2){200 + 80 * (float)i, 175});
    }

    coir_node pages = coir_pages_create(scene, &(coir_pages_desc){.on_change = turned});
    coir_node_set_edge_anchor(pages, &(coir_anchor_desc){COIR_ANCHOR_VIEW, COIR_EDGE_ALL, .top = 50});
    coir_list_create(coir_pages_content(pages), &(coir_list_desc){.count = 1000000, .fill = fill});
    coir_button_create(coir_pages_content(pages), &(coir_button_desc){.text = "Back", .on_click = clicked});
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, key_down, director);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return (coir_app_desc){.title = "Lists", .width = 320, .height = 200, .start = start};
}
