/* For window.sh: a game with one button, which F1 rebinds. It prints the button's presses, and its name when that changes. */
#include <coir/coir.h>

#include <stdio.h>
#include <string.h>

static coir_node scene;

static void update(void *director, float dt)
{
    (void)dt;
    static char last[32];
    const char *name = coir_source_name(director, 0, coir_binding_prompt(director, 0, "jump"));
    if (strcmp(name, last) != 0) {
        snprintf(last, sizeof last, "%s", name);
        printf("jump is %s\n", name);
    }
    if (coir_binding_pressed(director, 0, "jump")) {
        puts("jumped");
    }
    if (coir_key_pressed(director, COIR_KEY_F1) &&
        coir_rebind_start(scene, &(coir_rebind_desc){"jump", .seconds = 600}).id) {
        puts("listening");
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    scene = coir_scene_create(director);
    coir_bindings_add(director, 0, &(coir_binding_desc){"jump", .sources = {COIR_KEY_W}}, 1);
    coir_each_frame(coir_node_scope(scene), update, director);
    update(director, 0);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return (coir_app_desc){.title = "Bindings", .width = 160, .height = 100, .start = start};
}
