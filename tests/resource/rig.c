#include "rig.h"

#include "base/memory.h"
#include "director/director.h"
#include "render/sdl/sdl.h"

#include <SDL3/SDL.h>

#include <stdio.h>

char last_failure[1024];
int loads_ended;

coir_file make_png(int width, int height, uint32_t color)
{
    coir_bitmap bitmap = {width, height, coir_alloc((size_t)width * (size_t)height * sizeof(coir_color))};
    for (int i = 0; i < width * height; i++) {
        bitmap.pixels[i] = rgb(color);
    }
    uint8_t *bytes = NULL;
    size_t size = 0;
    assert_true(coir_bitmap_encode_png(&bitmap, &bytes, &size));
    coir_free(bitmap.pixels);
    return (coir_file){bytes, size, coir_free, bytes};
}

void add_png(coir_director *director, const char *path, int width, int height, uint32_t color)
{
    coir_file file = make_png(width, height, color);
    assert_true(coir_director_add_file(director, path, &file));
}

void add_text(coir_director *director, const char *path, const char *text)
{
    assert_true(coir_director_add_file(director, path, &(coir_file){.bytes = (const uint8_t *)text, .size = strlen(text)}));
}

void save_bytes(const char *name, const void *bytes, size_t size)
{
    char path[1024];
    snprintf(path, sizeof path, SCRATCH "/%s", name);
    SDL_PathInfo before = {0}, after = {0};
    SDL_GetPathInfo(path, &before);
    do {
        assert_true(coir_disk_write(path, bytes, size));
        assert_true(SDL_GetPathInfo(path, &after));
    } while (after.modify_time == before.modify_time && after.size == before.size);
}

void save_text(const char *name, const char *text)
{
    save_bytes(name, text, strlen(text));
}

void save_png(const char *name, int width, int height, uint32_t color)
{
    coir_file file = make_png(width, height, color);
    save_bytes(name, file.bytes, file.size);
    coir_free(file.user);
}

void empty_scratch(void)
{
    assert_true(SDL_CreateDirectory(SCRATCH));
    char **names = SDL_GlobDirectory(SCRATCH, NULL, 0, NULL);
    for (char **name = names; *name; name++) {
        char path[1024];
        snprintf(path, sizeof path, SCRATCH "/%s", *name);
        assert_true(SDL_RemovePath(path));
    }
    SDL_free((void *)names);
}

coir_director *create_live_director(coir_director_desc desc)
{
    desc.speaker = COIR_SPEAKER_NONE;
    return coir_director_open(&desc, coir_sdl_create(NULL), true);
}

static void note_after(const char *word, const char *what)
{
    char text[64];
    snprintf(text, sizeof text, "%s%s", word, what);
    note(text);
}

static void note_progress(void *word, float progress)
{
    char text[16];
    snprintf(text, sizeof text, "%.0f%%", 100 * progress);
    note_after(word, text);
}

static void note_done(void *word, const char *failure)
{
    snprintf(last_failure, sizeof last_failure, "%s", failure ? failure : "");
    note_after(word, failure ? "failed" : "done");
}

static void note_ended(void *word)
{
    note_after(word, "ended");
    loads_ended++;
}

coir_load_desc noting(const char *word, const char *const *paths, int count)
{
    return (coir_load_desc){.paths = paths,
                            .count = count,
                            .on_progress = note_progress,
                            .on_done = note_done,
                            .user = WORD(word),
                            .cleanup = note_ended};
}

coir_load start(coir_director *director, coir_load_desc desc)
{
    coir_load load = coir_load_start(director, &desc);
    assert_true(load.id);
    return load;
}

void run_until_ended(coir_director *director)
{
    for (int before = loads_ended; loads_ended == before;) {
        run_frames(director, 1);
    }
}

coir_node fill_view(coir_node parent, coir_image image)
{
    coir_node sprite = coir_sprite_create(parent, image);
    assert_true(coir_node_set_anchor(sprite, (coir_vec2){0, 0}));
    assert_true(coir_node_set_size(sprite, (coir_vec2){64, 64}));
    return sprite;
}

static char errors[8192];

static void collect(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    if (level == COIR_LOG_ERROR) {
        SDL_strlcat(errors, message, sizeof errors);
        SDL_strlcat(errors, "\n", sizeof errors);
    }
}

void collect_errors(void)
{
    coir_log_set_hook(collect, NULL);
    errors[0] = '\0';
}

const char *take_errors(void)
{
    static char taken[sizeof errors];
    memcpy(taken, errors, sizeof errors);
    errors[0] = '\0';
    return taken;
}
