/* The paths inside assets: every format, from every source of files, in the foreground and the background. */
#include "rig.h"

#include "base/endian.h"
#include "base/memory.h"

#include <SDL3/SDL.h>
#include <zlib.h>

#include <stdio.h>

/* ---- The same files from each source ---- */

typedef enum source {
    MEMORY,
    ZIP,
    HOST,
    DISK,
    SOURCE_COUNT,
} source;

static struct {
    char name[64];
    uint8_t bytes[1024];
    size_t size;
} files[8];
static size_t file_count;

static void put_file(const char *name, const void *bytes, size_t size)
{
    assert_true(file_count < COUNT(files) && size <= sizeof files->bytes);
    SDL_strlcpy(files[file_count].name, name, sizeof files->name);
    memcpy(files[file_count].bytes, bytes, size);
    files[file_count++].size = size;
}

/* A picture is known by its width. */
static void put_png(const char *name, int width)
{
    coir_file png = make_png(width, 4, 0xFFFFFF);
    put_file(name, png.bytes, png.size);
    coir_free(png.user);
}

/* The text has `written` in place of its "@". */
static void put_text(const char *name, const char *text, const char *written)
{
    char whole[1024];
    const char *at = strchr(text, '@');
    put_file(name, whole, (size_t)snprintf(whole, sizeof whole, "%.*s%s%s", (int)(at - text), text, written, at + 1));
}

static bool read_as_host(void *user, const char *path, coir_file *file)
{
    (void)user;
    for (size_t i = 0; i < file_count; i++) {
        if (strcmp(files[i].name, path) == 0) {
            *file = (coir_file){.bytes = files[i].bytes, .size = files[i].size};
            return true;
        }
    }
    return false;
}

static uint8_t *put_number(uint8_t *out, uint64_t value, size_t size)
{
    coir_little_endian_put(out, size, value);
    return out + size;
}

/* What a zip's two headers for a file share. */
static uint8_t *put_facts(uint8_t *out, size_t i)
{
    out = put_number(put_number(out, 20, 4), 0, 6);
    out = put_number(out, crc32_z(0, files[i].bytes, files[i].size), 4);
    return put_number(put_number(put_number(out, files[i].size, 4), files[i].size, 4), strlen(files[i].name), 4);
}

static uint8_t *put_span(uint8_t *out, const void *bytes, size_t size)
{
    return (uint8_t *)memcpy(out, bytes, size) + size;
}

static coir_file make_zip(void)
{
    static uint8_t zip[1 << 14];
    size_t places[COUNT(files)] = {0};
    uint8_t *out = zip;
    for (size_t i = 0; i < file_count; i++) {
        places[i] = (size_t)(out - zip);
        out = put_span(put_facts(put_span(out, "PK\3\4", 4), i), files[i].name, strlen(files[i].name));
        out = put_span(out, files[i].bytes, files[i].size);
    }
    uint8_t *list = out;
    for (size_t i = 0; i < file_count; i++) {
        out = put_number(put_number(put_facts(put_span(out, "PK\1\2\0", 6), i), 0, 2), 0, 8);
        out = put_span(put_number(out, places[i], 4), files[i].name, strlen(files[i].name));
    }
    size_t list_size = (size_t)(out - list);
    out = put_number(put_number(put_span(out, "PK\5\6\0\0\0", 8), file_count, 2), file_count, 2);
    out = put_number(put_number(put_number(out, list_size, 4), (size_t)(list - zip), 4), 0, 2);
    return (coir_file){.bytes = zip, .size = (size_t)(out - zip)};
}

static void clear_disk(void)
{
    assert_true(SDL_CreateDirectory(SCRATCH));
    int count = 0;
    char **names = SDL_GlobDirectory(SCRATCH, NULL, 0, &count);
    while (count-- > 0) {
        char path[1024];
        snprintf(path, sizeof path, SCRATCH "/%s", names[count]);
        assert_true(SDL_RemovePath(path));
    }
    SDL_free((void *)names);
}

static void save_file(size_t i)
{
    char folder[1024];
    SDL_snprintf(folder, sizeof folder, SCRATCH "/%s", files[i].name);

    /* On Windows, SDL makes the parents of a folder only where the path has backslashes. */
    for (char *slash = strchr(folder + strlen(SCRATCH), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        assert_true(SDL_CreateDirectory(folder));
        *slash = '/';
    }
    save_bytes(files[i].name, files[i].bytes, files[i].size);
}

static coir_director *open_on(source from)
{
    coir_director *director = coir_director_create(
        &(coir_director_desc){.width = 8, .height = 8, .read = from == HOST ? read_as_host : NULL, .watch = from == DISK});
    if (from == ZIP) {
        coir_file zip = make_zip();
        assert_true(coir_director_add_file(director, "all.zip", &zip) &&
                    coir_director_add_search_path(director, "all.zip", 1));
    } else if (from == DISK) {
        clear_disk();
        assert_true(coir_director_add_search_path(director, SCRATCH, 1));
    }
    for (size_t i = 0; i < file_count; i++) {
        if (from == DISK) {
            save_file(i);
        } else if (from == MEMORY) {
            assert_true(coir_director_add_file(director, files[i].name,
                                               &(coir_file){.bytes = files[i].bytes, .size = files[i].size}));
        }
    }
    return director;
}

/* ---- The formats. Each loads "game/levels/asset", and gives the width of the image that it found. ---- */

#define ASSET "game/levels/asset"
#define KEY(key, type, value) "<key>" key "</key><" type ">" value "</" type ">"
#define PLIST(body) "<plist><dict>" body "</dict></plist>"
#define ATLAS                                                                                                              \
    PLIST(KEY("frames", "dict", KEY("a", "dict", KEY("frame", "string", "{{0,0},{2,2}}")))                                 \
              KEY("metadata", "dict", KEY("format", "integer", "2") KEY("textureFileName", "string", "@")))
#define MAP(body) "<map width='1' height='1' tilewidth='1' tileheight='1'>" body "</map>"
#define TILESET "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='@'/></tileset>"
#define LAYER "<layer><data encoding='csv'>1</data></layer>"
#define PARTICLES(more) PLIST(KEY("maxParticles", "integer", "1") more KEY("textureFileName", "string", "@"))

static float width_of(coir_image image)
{
    return image.id ? coir_image_size(image).x : 0;
}

static float tileset_width(coir_director *director)
{
    coir_map map = coir_map_load(director, ASSET);
    return map.id ? width_of(coir_map_describe(map).tilesets[0].image) : 0;
}

static float property_width(coir_director *director)
{
    coir_map map = coir_map_load(director, ASSET);
    return map.id ? width_of(coir_image_load(director, coir_properties_find(coir_map_describe(map).properties, "p").text))
                  : 0;
}

static float particle_width(coir_director *director)
{
    coir_particles particles = coir_particles_load(director, ASSET);
    return particles.id
               ? width_of(coir_emitter_describe(coir_emitter_create_from(coir_scene_create(director), particles)).image)
               : 0;
}

/* A frame does not show its sheet's width, so this gives that of a frame. */
static float frame_width(coir_director *director)
{
    coir_atlas atlas = coir_atlas_load(director, ASSET);
    return atlas.id ? width_of(coir_atlas_image(atlas, "a")) : 0;
}

#define FONT                                                                                                               \
    "info size=8\ncommon lineHeight=8 base=8\npage id=0 file=\"@\"\nchar id=65 x=0 y=0 width=2 height=2 xadvance=2\n"

static float letter_width(coir_director *director)
{
    coir_font font = coir_font_load(director, ASSET);
    return font.id ? coir_text_measure(director, "A", &(coir_text_style){.font = font}).x : 0;
}

static const struct {
    const char *text;
    float (*load)(coir_director *director);
} formats[] = {
    {MAP(TILESET LAYER), tileset_width},
    {MAP("<properties><property name='p' type='file' value='@'/></properties>"), property_width},
    {PARTICLES(""), particle_width},
    {ATLAS, frame_width},
    {FONT, letter_width},
};

static void load_in_background(coir_director *director)
{
    start(director, NOTING("", ASSET));
    run_until_ended(director);
    assert_trail("100% done ended");
}

/* ---- Tests ---- */

/* The wrong file is not a picture, so a format that takes it fails. */
static void every_format_finds_the_same_file_in_every_source(void **state)
{
    (void)state;
    static const struct {
        const char *written, *right, *wrong;
        bool by_case;
    } paths[] = {
        {"..\\art\\a.png", "game/art/a.png", "game/levels/a.png", false},
        {"art/a.png", "game/levels/art/a.png", "game/levels/a.png", false},
        {"a.png", "game/a.png", "a.png", false},
        {"a.png", "a.png", "other/a.png", false},
        {"art/a.png", "art/a.png", "game/levels/a.png", false},
        {"D:\\Ann\\art\\a.png", "game/levels/a.png", "a.png", false},
        {"/Users/ann/art/a.png", "game/art/a.png", "game/levels/a.png", false},
        {"file:///D:/art/a.png", "art/a.png", "a.png", false},
        {"\\\\server\\art\\a.png", "game/levels/a.png", "game/a.png", false},
        {"../../../../Desktop/a.png", "game/levels/a.png", "a.png", false},
        {"A.PNG", "game/levels/a.png", "game/A.PNG", true},
        {"../ART/a.png", "game/Art/A.png", "game/levels/a.png", true},
        {"C:/x/Écran.png",
         "game/levels/e\xCC\x81"
         "cran.png",
         "Écran.png", true},
        {"ЛЕС.png", "game/levels/лес.png", "ЛЕС.png", true},
    };
    for (size_t i = 0; i < COUNT(paths) * COUNT(formats); i++) {
        size_t path = i / COUNT(formats), format = i % COUNT(formats);
        file_count = 0;
        put_text(ASSET, formats[format].text, paths[path].written);
        put_png(paths[path].right, 2);
        put_file(paths[path].wrong, "wrong", 5);
        for (source from = 0; from < SOURCE_COUNT; from++) {
            if (from == HOST && paths[path].by_case) {
                continue;
            }
            coir_director *director = open_on(from);
            if ((path + from) % 2) {
                load_in_background(director);
            }
            if (formats[format].load(director) != 2) {
                fail_msg("%s, format %d, source %d: %s", paths[path].written, (int)format, (int)from, coir_error_message());
            }
            coir_director_destroy(director);
        }
    }
}

static void names_that_differ_only_in_case_are_ambiguous_unless_one_is_exact(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(formats) * 2; i++) {
        bool exact = i % 2;
        file_count = 0;
        put_text(ASSET, formats[i / 2].text, exact ? "art/A.png" : "art/a.png");
        put_png("game/levels/art/A.png", 2);
        put_file("game/levels/Art/a.png", "wrong", 5);
        for (source from = 0; from < SOURCE_COUNT; from++) {
            coir_director *director = open_on(from);
            bool has_case = from == DISK ? !SDL_GetPathInfo(SCRATCH "/GAME", NULL) : from != HOST;
            if (has_case) {
                assert_near(formats[i / 2].load(director), exact ? 2 : 0, 0);
            }
            if (has_case && !exact) {
                assert_error(COIR_ERROR_FILE, "game/levels/art/a.png is ambiguous: it could be Art/a.png or art/A.png");
            }
            coir_director_destroy(director);
        }
    }
}

static void tilesets_templates_and_listed_atlases_follow_the_rule(void **state)
{
    (void)state;
    file_count = 0;
    put_text(ASSET, MAP("<tileset firstgid='1' source='@'/><objectgroup><object template='C:\\x\\TREE.tx'/></objectgroup>"),
             "D:/old/Sets/Wood.TSX");
    put_text("game/sets/wood.tsx", TILESET, "A.png");
    put_text("game/tree.tx", "<template><tileset firstgid='1' source='@'/><object gid='1'/></template>", "SETS\\wood.tsx");
    put_png("game/sets/a.png", 3);
    put_text("game/moves.plist",
             PLIST(KEY("animations", "dict",
                       KEY("go", "dict", KEY("delay", "real", "1") KEY("frames", "array", "<string>a</string>")))
                       KEY("properties", "dict", KEY("spritesheets", "array", "<string>@</string>"))),
             "/ann/Hero.plist");
    put_text("hero.plist", ATLAS, "Game/Sets/a.png");
    for (source from = 0; from < SOURCE_COUNT; from++) {
        if (from != HOST) {
            coir_director *director = open_on(from);
            assert_near(tileset_width(director), 3, 0);
            assert_int_equal(coir_map_describe(coir_map_load(director, ASSET)).tileset_count, 1);
            assert_near(coir_animation_duration(coir_atlas_animation(coir_atlas_load(director, "game/moves.plist"), "go")),
                        1, 0);
            coir_director_destroy(director);
        }
    }
}

static void atlas_with_a_stale_name_takes_the_sheet_of_its_own_name_beside_it(void **state)
{
    (void)state;
    static const char *const sheets[] = {ASSET ".png", "game/levels/Asset.JPG", "asset.png"};
    for (size_t i = 0; i < COUNT(sheets); i++) {
        file_count = 0;
        put_text(ASSET, ATLAS, "Export0.jpg");
        put_png(sheets[i], 2);
        coir_director *director = open_on(ZIP);
        assert_near(frame_width(director), i < 2 ? 2 : 0, 0);
        coir_director_destroy(director);
    }
    assert_error(COIR_ERROR_FILE, "game/levels/Export0.jpg: no such file");
}

static void embedded_image_is_replaced_only_by_a_file_near_it(void **state)
{
    (void)state;
    for (int beside = 0; beside < 2; beside++) {
        file_count = 0;
        put_text(
            ASSET,
            PARTICLES(KEY("textureImageData", "string",
                          "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGP4DwQACfsD/fteaysAAAAASUVORK5CYII=")),
            "dot.png");
        put_png(beside ? "game/levels/DOT.png" : "dot.png", 2);
        coir_director *director = open_on(MEMORY);
        assert_near(particle_width(director), 1 + beside, 0);
        coir_director_destroy(director);
    }
}

static void file_property_that_names_no_file_stays_as_written(void **state)
{
    (void)state;
    static const char *const values[][2] = {{"..\\Next.tmx", "game/Next.tmx"},
                                            {"https://a.example/b", "https://a.example/b"}};
    for (size_t i = 0; i < COUNT(values); i++) {
        file_count = 0;
        put_text(ASSET, formats[1].text, values[i][0]);
        coir_director *director = open_on(HOST);
        assert_string_equal(coir_map_describe(coir_map_load(director, ASSET)).properties.items[0].text, values[i][1]);
        coir_director_destroy(director);
    }
}

static void save_and_settle(coir_director *director)
{
    save_file(file_count - 1);
    for (int i = 0; i < 3; i++) {
        assert_true(coir_director_advance(director, 0.25));
    }
}

static void hot_reload_finds_what_a_fresh_start_would(void **state)
{
    (void)state;
    file_count = 0;
    put_text(ASSET, MAP(TILESET LAYER), "C:/ann/a.png");
    put_png("game/a.png", 2);
    put_png("game/b.png", 4);
    coir_director *director = open_on(DISK);
    assert_near(tileset_width(director), 2, 0);
    put_png("game/a.png", 3);
    save_and_settle(director);
    assert_near(tileset_width(director), 3, 0);

    /* The file that an edit names is saved after it. */
    put_text(ASSET, MAP(TILESET LAYER), "b.png");
    save_and_settle(director);
    assert_near(tileset_width(director), 4, 0);
    put_png("game/levels/b.png", 5);
    save_and_settle(director);
    assert_near(tileset_width(director), 5, 0);
    put_text(ASSET, MAP(TILESET LAYER), "c.png");
    save_and_settle(director);
    put_png("game/levels/C.PNG", 6);
    save_and_settle(director);
    assert_near(tileset_width(director), 6, 0);
    coir_director_destroy(director);
}

static void density_in_an_images_name_counts_in_every_format(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(formats); i++) {
        file_count = 0;
        put_text(ASSET, formats[i].text, "a@2x_0.png");
        put_png("game/levels/a@2x_0.png", 2);
        coir_director *director = open_on(MEMORY);
        assert_near(formats[i].load(director), 1, 0);
        coir_director_destroy(director);
    }
}

static void lack_of_memory_fails_the_load_and_never_picks_another_file(void **state)
{
    (void)state;
    file_count = 0;
    put_text(ASSET, MAP(TILESET LAYER), "D:/ART/a.png");
    put_png("game/art/A.png", 2);
    put_png("a.png", 3);
    for (source from = ZIP; from <= DISK; from += DISK - ZIP) {
        coir_director *director = open_on(from);
        coir_map map = {0};
        for (long granted = 0; !map.id; granted++) {
            allocation_fail_after(granted);
            map = coir_map_load(director, ASSET);
            assert_true(map.id || allocation_failed());
        }
        allocation_fail_after(-1);
        assert_near(tileset_width(director), 2, 0);
        coir_director_destroy(director);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_finds_the_same_file_in_every_source),
        cmocka_unit_test(names_that_differ_only_in_case_are_ambiguous_unless_one_is_exact),
        cmocka_unit_test(tilesets_templates_and_listed_atlases_follow_the_rule),
        cmocka_unit_test(atlas_with_a_stale_name_takes_the_sheet_of_its_own_name_beside_it),
        cmocka_unit_test(embedded_image_is_replaced_only_by_a_file_near_it),
        cmocka_unit_test(file_property_that_names_no_file_stays_as_written),
        cmocka_unit_test(hot_reload_finds_what_a_fresh_start_would),
        cmocka_unit_test(density_in_an_images_name_counts_in_every_format),
        cmocka_unit_test(lack_of_memory_fails_the_load_and_never_picks_another_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
