/* Particle Designer's files. What is expected is worked out here from the keys, as Cocos2d-x 3 does it. */
#include "support/picture.h"

#include <SDL3/SDL.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define KEY(name, value) "<key>" #name "</key><real>" #value "</real>\n"
#define TEXT(name, value) "<key>" #name "</key><string>" value "</string>\n"
#define WHITE_AS(when) KEY(when##Red, 1) KEY(when##Green, 1) KEY(when##Blue, 1) KEY(when##Alpha, 1)

/* The disk that the director reads. */
static char plist[1 << 18];
static struct {
    const char *name;
    void *bytes;
    size_t size;
} picture;

static bool read_file(void *user, const char *path, coir_file *file)
{
    (void)user;
    if (strcmp(path, "fx/feu d'été.plist") == 0) {
        *file = (coir_file){.bytes = (uint8_t *)plist, .size = strlen(plist)};
    } else if (picture.name && strcmp(path, picture.name) == 0) {
        *file = (coir_file){.bytes = picture.bytes, .size = picture.size};
    }
    return file->bytes != NULL;
}

static int set_up(void **state)
{
    picture.name = NULL;
    coir_director_desc desc = {.width = 128, .height = 128, .filter = COIR_FILTER_NEAREST, .read = read_file};
    *state = fixture_open(picture_director(DRAWER_GL, desc));
    return 0;
}

#define file_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void take_picture(const char *path)
{
    SDL_free(picture.bytes);
    picture.bytes = SDL_LoadFile(path, &picture.size);
    assert_non_null(picture.bytes);
}

/* One white particle at a time, which lives for 2 s. `keys` begin on line 2, and override those. */
static void write_plist(const char *keys)
{
    snprintf(plist, sizeof plist, "%s",
             "<plist><dict>" KEY(maxParticles, 1) KEY(particleLifespan, 2) KEY(duration, -1) KEY(startParticleSize, 8)
                 KEY(finishParticleSize, -1) WHITE_AS(startColor) WHITE_AS(finishColor));
    for (char *line = strchr(plist, '\n'); line; line = strchr(line, '\n')) {
        *line = ' ';
    }
    snprintf(plist + strlen(plist), sizeof plist - strlen(plist), "\n%s</dict></plist>", keys);
}

static coir_particles load(fixture *game, const char *keys)
{
    write_plist(keys);
    return coir_particles_load(game->director, "fx\\feu d'été.plist");
}

/* The middle of the screen, a second after it began. */
static void show(fixture *game, const char *keys)
{
    coir_particles particles = load(game, keys);
    coir_node emitter = coir_emitter_create_from(game->scene, particles);
    assert_true(coir_node_set_position(emitter, (coir_vec2){64, 64}));
    run_frames(game->director, 60);
    shoot(game->director);
    coir_node_destroy(emitter);
    assert_true(coir_particles_unload(particles));
}

static void assert_light_at(double x, double y)
{
    double sum = 0, sum_x = 0, sum_y = 0;
    for (int row = 0; row < 128; row++) {
        for (int column = 0; column < 128; column++) {
            double light = pixel_at(column, row).r;
            sum += light;
            sum_x += light * (column + 0.5 - 64);
            sum_y += light * (row + 0.5 - 64);
        }
    }
    assert_near(sum_x / sum, x, 0.6);
    assert_near(sum_y / sum, y, 0.6);
}

static void gravity_mode_moves_as_in_cocos(void **state)
{
    for (int flip = -1; flip <= 1; flip += 2) {
        char keys[1024];
        snprintf(keys, sizeof keys,
                 KEY(angle, 30) KEY(speed, 4e1) KEY(gravityx, 10) KEY(gravityy, -35) KEY(radialAcceleration, -20)
                     KEY(tangentialAcceleration, 50) KEY(sourcePositionx, 160) TEXT(yCoordFlipped, "%d"),
                 flip);
        show(*state, keys);

        /* Cocos's rule, in steps so short that its frame rate does not count. */
        const int steps = 6000;
        double x = 0, y = 0, speed_x = 40 * sqrt(0.75), speed_y = 20;
        for (int i = 0; i < steps; i++) {
            double length = fmax(hypot(x, y), 1e-9);
            speed_x += ((-20 * x - 50 * y) / length + 10) / steps;
            speed_y += ((-20 * y + 50 * x) / length - 35) / steps;
            x += speed_x / steps * flip;
            y += speed_y / steps * flip;
        }
        assert_light_at(x, y);
    }
}

static void radius_mode_moves_as_in_cocos(void **state)
{
#define CIRCLING KEY(emitterType, 1) KEY(angle, 10) KEY(rotatePerSecond, 20) KEY(maxRadius, 50)
    show(*state, CIRCLING KEY(minRadius, 30));
    assert_light_at(-40 * sqrt(0.75), -20);
    show(*state, CIRCLING KEY(minRadius, -1) KEY(yCoordFlipped, -1));
    assert_light_at(-50 * sqrt(0.75), 25);
    show(*state, CIRCLING);
    assert_light_at(-25 * sqrt(0.75), -12.5);
}

#define LARGE KEY(startParticleSize, 40)
#define NAMED LARGE TEXT(textureFileName, "spark.png")

static void name_picture(const char *name)
{
    take_picture(FILES "/corners.png");
    picture.name = name;
}

static void assert_corners(uint32_t top_left, uint32_t top_right, uint32_t bottom_left, uint32_t bottom_right)
{
    assert_pixel(54, 74, top_left);
    assert_pixel(74, 74, top_right);
    assert_pixel(54, 54, bottom_left);
    assert_pixel(74, 54, bottom_right);
}

static void rotation_is_clockwise_and_may_follow_the_direction(void **state)
{
    name_picture("fx/spark.png");
    show(*state, NAMED KEY(rotationStart, 180));
    assert_corners(0x0000ff, 0xff0000, 0x808080, 0x00ff00);
    show(*state, NAMED KEY(angle, 90) "<key>rotationIsDir</key><true/>");
    assert_corners(0x00ff00, 0x808080, 0xff0000, 0x0000ff);
    show(*state, NAMED KEY(angle, 90) KEY(yCoordFlipped, -1) "<key>rotationIsDir</key><true/>");
    assert_corners(0x00ff00, 0x808080, 0xff0000, 0x0000ff);
}

static void a_zero_in_a_file_is_zero(void **state)
{
    name_picture("fx/spark.png");
    show(*state, NAMED KEY(finishParticleSize, 0) KEY(finishColorRed, 0) KEY(finishColorGreen, 0) KEY(finishColorBlue, 0)
                     KEY(finishColorAlpha, 0));
    assert_pixel(55, 72, 0x400000);
    assert_pixel(52, 72, 0);
}

static void blend_functions_act_on_a_premultiplied_picture(void **state)
{
    fixture *game = *state;
    name_picture("fx/spark.png");
    coir_director_set_background(game->director, rgb(0x404040));
#define BLEND(source, target) NAMED KEY(startColorAlpha, 0) KEY(blendFuncSource, source) KEY(blendFuncDestination, target)

    /* The picture's alpha there is a half, and so is the particle's. */
    static const struct {
        const char *keys;
        uint32_t level;
    } cases[] = {
        {BLEND(1, 771), 64 + 48}, {BLEND(770, 771), 32 + 48}, {BLEND(770, 1), 32 + 64},
        {BLEND(1, 1), 128 + 64},  {BLEND(774, 771), 16 + 48},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        show(game, cases[i].keys);
        assert_pixel(74, 54, cases[i].level * 0x010101);
    }
}

static const char *embedding(const void *bytes, size_t size, bool gzipped)
{
    static char keys[sizeof plist - 2048];
    static uint8_t packed[sizeof keys / 2];
    if (gzipped) {
        z_stream stream = {
            .next_in = (uint8_t *)bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
        assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, 31, 8, Z_RLE), Z_OK);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        deflateEnd(&stream);
        size = stream.total_out;
    } else {
        memcpy(packed, bytes, size);
    }
    char *end = keys + sprintf(keys, NAMED "<key>textureImageData</key><string>");
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        int digit = (packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8) & 63;
        *end++ = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
    }
    sprintf(end, "</string>");
    return keys;
}

static void an_embedded_picture_may_be_png_or_tiff(void **state)
{
    static const char *const paths[] = {FILES "/corners.png", FILES "/plain.tiff", FILES "/premultiplied.tiff"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        take_picture(paths[i]);
        const char *keys = embedding(picture.bytes, picture.size, i < 2);
        show(*state, keys);
        assert_corners(0xff0000, 0x00ff00, 0x0000ff, 0x808080);
    }
}

static void a_named_picture_comes_first_and_is_found_beside_the_file(void **state)
{
    name_picture("fx/spark.png");
    show(*state, LARGE TEXT(textureFileName, "C:\\art\\spark.png") TEXT(textureImageData, "damaged!"));
    assert_corners(0xff0000, 0x00ff00, 0x0000ff, 0x808080);
    name_picture("art/étincelle 2.png");
    show(*state, LARGE TEXT(textureFileName, "..\\art\\étincelle 2.png"));
    assert_corners(0xff0000, 0x00ff00, 0x0000ff, 0x808080);
}

static void the_rate_keeps_the_emitter_full(void **state)
{
    fixture *game = *state;
    coir_particles particles = load(game, KEY(maxParticles, 60) KEY(particleLifespan, 1));
    coir_node emitter = coir_emitter_create_from(game->scene, particles);
    run_frames(game->director, 30);
    assert_int_equal(coir_emitter_count(emitter), 30);
    run_frames(game->director, 30);
    for (int i = 0; i < 100; i++) {
        run_frames(game->director, 1);
        assert_in_range(coir_emitter_count(emitter), 59, 60);
    }

    /* With only a variance, half of the lives are negative, and the rest fill it at once. */
    coir_particles_unload(particles);
    particles =
        load(game, KEY(maxParticles, 20) KEY(particleLifespan, 0) KEY(particleLifespanVariance, 1) KEY(duration, 0.1));
    emitter = coir_emitter_create_from(game->scene, particles);
    run_frames(game->director, 6);
    assert_in_range(coir_emitter_count(emitter), 17, 20);
    run_frames(game->director, 59);
    assert_true(coir_node_alive(emitter));
    run_frames(game->director, 1);
    assert_false(coir_node_alive(emitter));
}

static void an_unloaded_file_draws_nothing(void **state)
{
    fixture *game = *state;
    name_picture("fx/spark.png");
    coir_particles particles = load(game, NAMED);
    assert_int_equal(load(game, NAMED).id, particles.id);
    coir_node_set_position(coir_emitter_create_from(game->scene, particles), (coir_vec2){64, 64});
    run_frames(game->director, 2);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    shoot(game->director);
    assert_pixel(54, 74, 0xff0000);
    assert_true(coir_particles_unload(particles));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(54, 74, 0);
}

static void a_bad_file_is_refused_with_its_line(void **state)
{
    static const struct {
        const char *keys;
        coir_error code;
        const char *words;
    } cases[] = {
        {KEY(maxParticles, 2e9), COIR_ERROR_LIMIT, "été.plist: line 2: maxParticles is 2000000000, outside 0 to 1000000"},
        {KEY(maxParticles, -1), COIR_ERROR_FORMAT, "line 2: maxParticles is -1"},
        {KEY(emitterType, 2), COIR_ERROR_LIMIT, "line 2: emitterType is 2"},
        {KEY(speed, 1e30), COIR_ERROR_LIMIT, "line 2: speed"},
        {TEXT(speed, "fast"), COIR_ERROR_FORMAT, "line 2"},
        {NAMED, COIR_ERROR_FILE, "line 3: the image \"spark.png\" was not found"},
        {TEXT(textureImageData, "H4sI*"), COIR_ERROR_FORMAT, "line 2: textureImageData: character 5"},
        {TEXT(textureImageData, "H4sIAAAA"), COIR_ERROR_FORMAT, "line 2: textureImageData: the gzip data is cut short"},
        {TEXT(textureImageData, "AAAA"), COIR_ERROR_FORMAT, "not a PNG"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(load(*state, cases[i].keys).id, 0);
        assert_error(cases[i].code, cases[i].words);
    }

    void *zeros = calloc(65, 1 << 20);
    assert_int_equal(load(*state, embedding(zeros, 65 << 20, true)).id, 0);
    assert_error(COIR_ERROR_LIMIT, "unpacks to more than");
    free(zeros);
}

static void want_of_memory_is_reported_and_leaks_nothing(void **state)
{
    name_picture("fx/spark.png");
    for (int embeds = 0; embeds < 2; embeds++) {
        const char *keys = embeds ? embedding(picture.bytes, picture.size, true) : NAMED;
        picture.name = embeds ? NULL : picture.name;
        coir_particles particles = {0};
        for (long granted = 0; !particles.id; granted++) {
            allocation_fail_after(granted);
            particles = load(*state, keys);
            assert_true(particles.id || (allocation_failed() && coir_error_code() == COIR_ERROR_MEMORY));
        }
        allocation_fail_after(-1);
        coir_particles_unload(particles);
    }
}

static void real_files_load_and_show_particles(void **state)
{
    (void)state;
    const char *corpus = getenv("COIR_CORPUS");
    if (!corpus || corpus[0] == '\0') {
        print_message("COIR_CORPUS is not set, so no real files are tried.\n");
        skip();
    }
    fixture *game = fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = 128, .height = 128}));
    coir_director_add_search_path(game->director, corpus, 1);
    int count = 0;
    char **names = SDL_GlobDirectory(corpus, "particles/*/*.plist", 0, &count);
    assert_true(count > 0);
    for (int i = 0; i < count; i++) {
        coir_node emitter = coir_emitter_create_from(game->scene, coir_particles_load(game->director, names[i]));
        assert_true(coir_node_set_position(emitter, (coir_vec2){64, 64}));
        run_frames(game->director, 15);
        const coir_color *pixels = shoot(game->director);
        int light = 0;
        for (int p = 0; p < 128 * 128; p++) {
            light += pixels[p].r + pixels[p].g + pixels[p].b;
        }
        assert_true(light > 1000);
        coir_node_destroy(emitter);
    }
    SDL_free(names);
    coir_director_destroy(game->director);
}

static void a_file_may_give_its_rate_and_its_space(void **state)
{
    fixture *game = *state;
    coir_particles particles = load(game, KEY(maxParticles, 100) KEY(emissionRate, 10) KEY(positionType, 2));
    coir_node emitter = coir_emitter_create_from(game->scene, particles);
    assert_int_equal(coir_emitter_space(emitter), COIR_PARTICLES_ATTACHED);
    run_frames(game->director, 60);
    assert_int_equal(coir_emitter_count(emitter), 10);
    coir_emitter_set_space(emitter, COIR_PARTICLES_FREE);
    run_frames(game->director, 1);
    assert_int_equal(coir_emitter_space(emitter), COIR_PARTICLES_FREE);

    assert_true(coir_particles_unload(particles));
    assert_int_equal(load(game, KEY(positionType, 3)).id, 0);
    assert_error(COIR_ERROR_LIMIT, "positionType is 3");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        file_test(gravity_mode_moves_as_in_cocos),
        file_test(radius_mode_moves_as_in_cocos),
        file_test(rotation_is_clockwise_and_may_follow_the_direction),
        file_test(a_zero_in_a_file_is_zero),
        file_test(blend_functions_act_on_a_premultiplied_picture),
        file_test(an_embedded_picture_may_be_png_or_tiff),
        file_test(a_named_picture_comes_first_and_is_found_beside_the_file),
        file_test(the_rate_keeps_the_emitter_full),
        file_test(an_unloaded_file_draws_nothing),
        file_test(a_bad_file_is_refused_with_its_line),
        file_test(want_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(real_files_load_and_show_particles),
        file_test(a_file_may_give_its_rate_and_its_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
