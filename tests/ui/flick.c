/* For flick.sh: a list that fills its window. It prints each event of a drag with its time in milliseconds, and then how
 * far the list glided. */
#include <coir/coir.h>

#include <stdio.h>

static coir_node list;
static float released_at; /* the list's offset */

static void report_glide(void *user, float dt)
{
    (void)user, (void)dt;
    printf("glided %.2f\n", (double)(coir_scroll_offset(list).y - released_at));
    coir_scroll_set_offset(list, (coir_vec2){0, 0});
}

static bool report(void *word, const coir_event *event)
{
    printf("%s %.1f %.0f\n", (const char *)word, 1000 * event->time, (double)event->pointer.position.y);
    if (event->type == COIR_EVENT_POINTER_UP) {
        released_at = coir_scroll_offset(list).y;
        coir_after(coir_node_scope(list), 2, report_glide, NULL);
    }
    return false;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    list = coir_scroll_create(scene, &(coir_scroll_desc){.size = {100, 400}});
    coir_node_set_position(list, (coir_vec2){50, 200});
    coir_rect_create(coir_scroll_content(list), (coir_vec2){50, 20000}, (coir_color){90, 90, 90, 255});
    coir_node_on(list, COIR_EVENT_POINTER_DOWN, report, (void *)"down");
    coir_node_on(list, COIR_EVENT_POINTER_MOVE, report, (void *)"move");
    coir_node_on(list, COIR_EVENT_POINTER_UP, report, (void *)"up");
    coir_node_on(list, COIR_EVENT_POINTER_HOVER, report, (void *)"hover");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return (coir_app_desc){.title = "Flick", .width = 100, .height = 400, .start = start};
}
