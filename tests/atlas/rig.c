#include "rig.h"

#include "director/director.h"
#include "modules/atlas/resource.h"
#include "scene/sprite.h"

#include <stdio.h>
#include <string.h>

void put_sheet(const char *name, int width, int height, coir_color *pixels)
{
    put_file(name, encode_png(width, height, pixels));
}

void put_text(const char *name, const char *text)
{
    put_file(name, make_quoted(text));
}

coir_atlas load_text(fixture *game, const char *name, const char *text)
{
    put_text(name, text);
    return coir_atlas_load(game->director, name);
}

bool reload_text(fixture *game, const char *name, const char *text)
{
    put_text(name, text);
    coir_resource *resource = coir_cache_look_up(&game->director->cache, &coir_atlas_type, name, 0);
    bool reloaded = resource && coir_cache_reload(resource);
    coir_sprites_refresh(&game->director->stage);
    return reloaded;
}

static coir_director_desc prepare(void)
{
    static coir_color white[64 * 64];
    memset(white, 255, sizeof white);
    put_sheet("sheet.png", 64, 64, white);
    collect_warnings();
    return (coir_director_desc){.width = 64, .height = 64, .filter = COIR_FILTER_NEAREST, .read = read_memory_disk};
}

int atlas_set_up(void **state)
{
    *state = fixture_open(picture_director(DRAWER_SDL_SOFTWARE, prepare()));
    return 0;
}

int atlas_picture_set_up(void **state)
{
    *state = picture_fixture(prepare());
    return 0;
}

int atlas_tear_down(void **state)
{
    game_tear_down(state);
    empty_memory_disk();
    return 0;
}

void note_widths(fixture *game, coir_action action, coir_node sprite, double dt)
{
    for (int i = 0; i < 100 && coir_action_alive(action); i++) {
        assert_true(coir_director_advance(game->director, i == 0 ? 0 : dt));
        char width[16];
        snprintf(width, sizeof width, "%g", (double)coir_node_size(sprite).x);
        note(width);
    }
}

void note_event(void *user, const char *event)
{
    (void)user;
    note(event);
}
