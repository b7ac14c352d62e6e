/* `coir view FILE [FLAGS]` */
#include "asset_file.h"
#include "command.h"
#include "paths.h"
#include "print.h"
#include "viewer.h"

#include "app/run.h"
#include "audio/audio.h"
#include "modules/atlas/resource.h"
#include "modules/particles/particle_file.h"
#include "modules/text/fonts.h"
#include "modules/tilemap/map_resource.h"
#include "render/image_resource.h"

#include <math.h>
#include <stdio.h>

enum {
    LEAST_WIDTH = 960,
    LEAST_HEIGHT = 540,
    MOST_WIDTH = 1280,
    MOST_HEIGHT = 720,
};

static const struct {
    const coir_resource_type *type;
    const coir_show *show;
} shows[] = {
    {&coir_atlas_type, &coir_show_atlas}, {&coir_sound_type, &coir_show_sound},
    {&coir_font_type, &coir_show_font},   {&coir_image_type, &coir_show_image},
    {&coir_map_type, &coir_show_map},     {&coir_particle_file_type, &coir_show_particles},
};

/* The game's desc points to these for as long as the program runs. */
static coir_viewer viewer;
static char path[COIR_PATH_SIZE];

static bool choose_show(const char *given)
{
    coir_asset asset;
    const coir_resource_type *type = coir_asset_file_open(given, &asset);
    if (!type) {
        return false;
    }
    coir_asset_close(&asset);
    for (size_t i = 0; i < sizeof shows / sizeof *shows; i++) {
        viewer.show = shows[i].type == type ? shows[i].show : viewer.show;
    }
    return viewer.show || coir_fail(COIR_ERROR_UNSUPPORTED, "%s: there is nothing in it to see; try `coir inspect`", given);
}

static void log_nothing(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code, (void)message;
}

/* Starts the game once with no window, to learn the preview's size, and so that a bad file opens none. */
static bool try_headless(coir_vec2 *size)
{
    coir_log_set_hook(log_nothing, NULL);
    coir_viewer copy = viewer;
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    bool started = director && coir_viewer_start(director, &copy);
    if (!started) {
        coir_print_message(coir_error_cause());
    }
    if (director) {
        coir_director_destroy(director);
    }
    coir_log_set_hook(NULL, NULL);
    *size = (coir_vec2){ceilf(copy.preview.bounds.width), ceilf(copy.preview.bounds.height)};
    return started;
}

/* With no window to fit on a screen, the framebuffer has the size of the image or map. */
static coir_vec2 choose_framebuffer_size(coir_vec2 size, const coir_flags *flags)
{
    if (!viewer.show->sized) {
        return (coir_vec2){MOST_WIDTH, MOST_HEIGHT};
    }
    if (flags->headless && flags->width == 0) {
        if (fmaxf(size.x, size.y) <= COIR_BITMAP_MAX_SIDE && size.x * size.y <= COIR_BITMAP_MAX_PIXELS) {
            return size;
        }
        coir_warn("%s: %.0f x %.0f pixels are too many for a frame, so it is shown smaller; --size chooses the frame", path,
                  (double)size.x, (double)size.y);
    }
    return (coir_vec2){coir_clamp(size.x, LEAST_WIDTH, MOST_WIDTH), coir_clamp(size.y, LEAST_HEIGHT, MOST_HEIGHT)};
}

static int describe(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc)
{
    const char *given = coir_only_argument("view", "file", argc - 1, argv + 1);
    if (!given) {
        return COIR_STATUS_WRONG_CALL;
    }
    coir_log_set_hook(log_nothing, NULL);
    if (!choose_show(given) || !coir_path_from_shell(path, given)) {
        coir_print_message(coir_error_cause());
        return COIR_STATUS_FAILURE;
    }
    viewer.preview.path = path;
    coir_vec2 size;
    if (!try_headless(&size)) {
        return COIR_STATUS_FAILURE;
    }

    coir_vec2 frame = choose_framebuffer_size(size, flags);
    *desc = (coir_app_desc){.title = given,
                            .id = "coir-view",
                            .width = (int)frame.x,
                            .height = (int)frame.y,
                            .start = coir_viewer_start,
                            .user = &viewer,
                            .resizable = true};
    return 0;
}

int coir_view_file(int count, char **arguments)
{
    /* A game's arguments begin with its name, and the one before these is "view". */
    coir_log_set_hook(NULL, NULL);
    return coir_run(count + 1, arguments - 1, describe);
}

void coir_view_print_help(void)
{
    printf("\nThe flags of `run` and `view`, which are those of every game:\n");
    coir_flags_print_list();
    printf("\nIn the window of `view`:\n%s", coir_viewer_controls);
}
