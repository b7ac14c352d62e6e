#include "rig.h"

#include "base/memory.h"
#include "director/director.h"
#include "modules/atlas/resource.h"
#include "scene/sprite.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct stored_file {
    char name[64];
    uint8_t *bytes;
    size_t size;
} stored_file;

static stored_file files[16];
static char warnings[4096];

static stored_file *find(const char *name)
{
    for (size_t i = 0; i < COUNT(files); i++) {
        if (strcmp(files[i].name, name) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

static bool read_stored(void *user, const char *path, coir_file *file)
{
    (void)user;
    const stored_file *stored = find(path);
    if (stored) {
        *file = (coir_file){.bytes = stored->bytes, .size = stored->size};
    }
    return stored != NULL;
}

void put_bytes(const char *name, const void *bytes, size_t size)
{
    stored_file *file = find(name) ? find(name) : find("");
    assert_non_null(file);
    void *copy = memcpy(malloc(size + 1), bytes, size);
    free(file->bytes);
    *file = (stored_file){.bytes = copy, .size = size};
    snprintf(file->name, sizeof file->name, "%s", name);
}

void put_sheet(const char *name, int width, int height, coir_color *pixels)
{
    uint8_t *bytes;
    size_t size;
    assert_true(coir_bitmap_encode_png(&(coir_bitmap){width, height, pixels}, &bytes, &size));
    put_bytes(name, bytes, size);
    coir_free(bytes);
}

void put_text(const char *name, const char *text)
{
    put_bytes(name, text, strlen(text));
    stored_file *file = find(name);
    for (size_t i = 0; i < file->size; i++) {
        file->bytes[i] = file->bytes[i] == '\'' ? '"' : file->bytes[i];
    }
}

coir_atlas load_text(fixture *game, const char *name, const char *text)
{
    put_text(name, text);
    return coir_atlas_load(game->director, name);
}

bool reload_text(fixture *game, const char *name, const char *text)
{
    put_text(name, text);
    coir_graphics *graphics = &game->director->graphics;
    coir_asset asset;
    if (!coir_asset_find(graphics->files, name, &asset)) {
        return false;
    }
    coir_resource *resource = coir_resource_read(&coir_atlas_type, name, &asset, graphics->files);
    coir_asset_close(&asset);
    bool reloaded = resource && coir_cache_put(graphics, resource);
    coir_sprites_refresh(&game->director->stage);
    return reloaded;
}

static void keep_warning(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    size_t length = strlen(warnings);
    if (level == COIR_LOG_WARNING) {
        snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
    }
}

void assert_warned(const char *words)
{
    if (words ? !strstr(warnings, words) : warnings[0] != '\0') {
        fail_msg("the warnings were \"%s\"", warnings);
    }
    warnings[0] = '\0';
}

static fixture *open_on(drawer way)
{
    static coir_color white[64 * 64];
    memset(white, 255, sizeof white);
    put_sheet("sheet.png", 64, 64, white);
    coir_log_set_hook(keep_warning, NULL);
    warnings[0] = '\0';
    return fixture_open(picture_director(
        way, (coir_director_desc){.width = 64, .height = 64, .filter = COIR_FILTER_NEAREST, .read = read_stored}));
}

int atlas_set_up(void **state)
{
    *state = open_on(DRAWER_SDL_SOFTWARE);
    return 0;
}

int atlas_picture_set_up(void **state)
{
    picture_set_up(state);
    game_tear_down(state);
    *state = open_on(picture_drawer());
    return 0;
}

int atlas_tear_down(void **state)
{
    game_tear_down(state);
    for (size_t i = 0; i < COUNT(files); i++) {
        free(files[i].bytes);
        files[i] = (stored_file){0};
    }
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
