/* What a frame looks like. The test packs pictures itself, so each can be held against its original. */
#include "rig.h"

#include "director/director.h"
#include "render/image_resource.h"

#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 9, /* of each picture */
    HEIGHT = 7,
    PICTURES = 12,
    CELL = 16,
    SIDE = 64,
};

typedef struct packed {
    int left, top, width, height; /* what is not clear */
    int x, y;
    bool rotated;
    coir_image original;
} packed;

typedef enum format {
    PLIST_0,
    PLIST_1,
    PLIST_2,
    PLIST_3,
    JSON_HASH,
    JSON_ARRAY,
    FORMAT_COUNT
} format;

static packed pictures[PICTURES];

/* The rest of the sheet is magenta, so that reading past a frame shows. */
static void pack(fixture *game, uint64_t *dice, bool may_rotate)
{
    static coir_color sheet[SIDE * SIDE];
    for (size_t i = 0; i < COUNT(sheet); i++) {
        sheet[i] = rgb(0xFF00FF);
    }
    for (int i = 0; i < PICTURES; i++) {
        packed *p = &pictures[i];
        *p = (packed){.left = (int)roll(dice, 4), .top = (int)roll(dice, 3), .rotated = may_rotate && i % 2};
        p->x = i % 4 * CELL + 1;
        p->y = i / 4 * CELL + 2;
        p->width = WIDTH - p->left - (int)roll(dice, 3);
        p->height = HEIGHT - p->top - (int)roll(dice, 3);

        coir_color pixels[WIDTH * HEIGHT] = {0};
        for (int y = 0; y < p->height; y++) {
            for (int x = 0; x < p->width; x++) {
                coir_color color = {(uint8_t)(28 * x), (uint8_t)(40 + 30 * y), (uint8_t)(20 * i), 255};
                pixels[(p->top + y) * WIDTH + p->left + x] = color;
                sheet[p->rotated ? (p->y + x) * SIDE + p->x + p->height - 1 - y : (p->y + y) * SIDE + p->x + x] = color;
            }
        }
        p->original = coir_image_create(game->director, WIDTH, HEIGHT, pixels);
    }
    put_sheet("sheet.png", SIDE, SIDE, sheet);
}

static int write_frame(char *text, size_t room, format how, int i)
{
    const packed *p = &pictures[i];
    double right = p->left + (p->width - WIDTH) / 2.0, up = (HEIGHT - p->height) / 2.0 - p->top;
    const char *rotated = p->rotated ? "true" : "false";
    if (how == PLIST_0) {
        return snprintf(text, room,
                        DICT("%d", NUMBER("x", "%d") NUMBER("y", "%d") NUMBER("width", "%d") NUMBER("height", "%d")
                                       NUMBER("offsetX", "%g") NUMBER("offsetY", "%g") NUMBER("originalWidth", "9")
                                           NUMBER("originalHeight", "7")),
                        i, p->x, p->y, p->width, p->height, right, up);
    }
    if (how < JSON_HASH) {
        bool newer = how == PLIST_3;
        return snprintf(
            text, room,
            DICT("%d", TEXT("%s", "{{%d,%d},{%d,%d}}") TEXT("%s", "{%g,%g}") TEXT("%s", "{9,7}") "<key>%s</key><%s/>"), i,
            newer ? "textureRect" : "frame", p->x, p->y, p->width, p->height, newer ? "spriteOffset" : "offset", right, up,
            newer ? "spriteSourceSize" : "sourceSize", newer ? "textureRotated" : "rotated", rotated);
    }
    return snprintf(text, room,
                    "%s%s'%d'%s'frame':{'x':%d,'y':%d,'w':%d,'h':%d},'rotated':%s,"
                    "'spriteSourceSize':{'x':%d,'y':%d,'w':%d,'h':%d},'sourceSize':{'w':9,'h':7}}",
                    i > 0 ? "," : "", how == JSON_HASH ? "" : "{'filename':", i, how == JSON_HASH ? ":{" : ",", p->x, p->y,
                    p->width, p->height, rotated, p->left, p->top, p->width, p->height);
}

static coir_atlas load_packed(fixture *game, uint64_t *dice, format how)
{
    pack(game, dice, how >= PLIST_2);
    char frames[6000], text[7000];
    for (int i = 0, size = 0; i < PICTURES; i++) {
        size += write_frame(frames + size, sizeof frames - (size_t)size, how, i);
    }
    if (how < JSON_HASH) {
        snprintf(text, sizeof text, FRAMES("%d", "%s"), frames, (int)how);
    } else {
        snprintf(text, sizeof text, "{'frames':%c%s%c}", how == JSON_HASH ? '{' : '[', frames,
                 how == JSON_HASH ? '}' : ']');
    }
    coir_atlas atlas = load_text(game, "sheet.atlas", text);
    assert_int_equal(coir_atlas_image_count(atlas), PICTURES);
    return atlas;
}

static coir_image frame_of(coir_atlas atlas, int index)
{
    return coir_atlas_image(atlas, coir_atlas_image_name(atlas, index));
}

static void assert_same_pixels(fixture *game, coir_node packed_group, coir_node original_group)
{
    static coir_color expected[SIDE * SIDE];
    coir_node_set_visible(packed_group, false);
    memcpy(expected, shoot(game->director), sizeof expected);
    coir_node_set_visible(packed_group, true);
    coir_node_destroy(original_group);
    const coir_color *drawn = shoot(game->director);
    coir_node_destroy(packed_group);

    int lit = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        lit += expected[i].g > 0;
        if (memcmp(&drawn[i], &expected[i], sizeof *drawn) != 0) {
            fail_msg("(%d, %d) is %d %d %d, not %d %d %d", i % SIDE, i / SIDE, drawn[i].r, drawn[i].g, drawn[i].b,
                     expected[i].r, expected[i].g, expected[i].b);
        }
    }
    assert_true(lit > 20);
}

typedef enum cutting {
    WHOLE,
    BY_RECT,
    BY_CUT,
} cutting;

static void add_sprites(coir_node group, const coir_image *images, uint64_t dice, cutting how)
{
    for (int i = 0; i < PICTURES; i++) {
        coir_rect rect = {(float)roll(&dice, 4), (float)roll(&dice, 3), 0, 0};
        rect.width = (float)(1 + roll(&dice, 6));
        rect.height = (float)(1 + roll(&dice, 5));
        coir_node sprite = coir_sprite_create(group, how == BY_CUT ? coir_image_cut(images[i], rect) : images[i]);
        assert_true(how != BY_RECT || coir_sprite_set_rect(sprite, rect));
        coir_sprite_set_flip_x(sprite, roll(&dice, 2));
        coir_sprite_set_flip_y(sprite, roll(&dice, 2));
        coir_node_set_anchor(sprite, (coir_vec2){0, 0});
        int column = i % 4, row = i / 4;
        coir_node_set_position(sprite, (coir_vec2){(float)(column * CELL + 3), (float)(row * CELL + 3)});
    }
}

static void compare_sprites(fixture *game, coir_atlas atlas, uint64_t dice, cutting how)
{
    coir_image frames[PICTURES], originals[PICTURES];
    for (int i = 0; i < PICTURES; i++) {
        frames[i] = frame_of(atlas, i);
        originals[i] = pictures[i].original;
        assert_vec2(coir_image_size(frames[i]), WIDTH, HEIGHT);
    }
    coir_node ours = coir_node_create(game->scene), theirs = coir_node_create(game->scene);
    add_sprites(ours, frames, dice, how);
    add_sprites(theirs, originals, dice, how == WHOLE ? WHOLE : BY_RECT);
    assert_same_pixels(game, ours, theirs);
}

static void turned_and_trimmed_frames_look_as_before_packing_in_every_format(void **state)
{
    uint64_t dice = 1;
    for (format how = PLIST_0; how < FORMAT_COUNT; how++) {
        coir_atlas atlas = load_packed(*state, &dice, how);
        compare_sprites(*state, atlas, dice, WHOLE);
        assert_true(coir_atlas_unload(atlas));
    }
}

static void part_of_a_frame_is_that_part_of_its_original(void **state)
{
    uint64_t dice = 2;
    coir_atlas atlas = load_packed(*state, &dice, JSON_HASH);
    for (uint64_t seed = 1; seed <= 6; seed++) {
        compare_sprites(*state, atlas, seed, BY_RECT);
        compare_sprites(*state, atlas, seed, BY_CUT);
    }
}

static coir_node add_panel(fixture *game, coir_image image)
{
    /* The middle is 4 x 2, and is stretched by whole numbers. */
    coir_node panel = coir_panel_create(game->scene, &(coir_panel_desc){.size = {29, 21}, .skin = {image, 2, 2, 3, 3}});
    coir_node_set_position(panel, (coir_vec2){30.5F, 30.5F});
    return panel;
}

static void frames_serve_as_nine_slices(void **state)
{
    uint64_t dice = 3;
    coir_atlas atlas = load_packed(*state, &dice, PLIST_3);
    for (int i = 0; i < 4; i++) {
        coir_node ours = add_panel(*state, frame_of(atlas, i)), theirs = add_panel(*state, pictures[i].original);
        run_frames(((fixture *)*state)->director, 1);
        assert_same_pixels(*state, ours, theirs);
    }
}

static void frames_pass_through_a_shader(void **state)
{
    fixture *game = *state;
    uint64_t dice = 4;
    coir_atlas atlas = load_packed(game, &dice, PLIST_2);
    coir_shader swap = coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 c) { return coir_sample(uv).bgra; }");
    coir_node sprites[] = {coir_sprite_create(game->scene, frame_of(atlas, 5)),
                           coir_sprite_create(game->scene, pictures[5].original)};
    for (int i = 0; i < 2; i++) {
        coir_node_set_anchor(sprites[i], (coir_vec2){0, 0});
        coir_node_set_scale(sprites[i], (coir_vec2){4, 4});
        assert_true(coir_node_set_shader(sprites[i], swap));
    }
    assert_same_pixels(game, sprites[0], sprites[1]);

    assert_false(coir_shader_set_image(swap, "mask", frame_of(atlas, 5)));
    assert_error(COIR_ERROR_ARGUMENT, "part of a sheet");
}

static void frames_of_one_sheet_are_one_batch_and_outlast_low_memory(void **state)
{
    fixture *game = *state;
    uint64_t dice = 5;
    coir_atlas atlas = load_packed(game, &dice, PLIST_2);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    compare_sprites(game, atlas, dice, WHOLE);
    assert_int_equal(coir_director_stats(game->director).quads, PICTURES);
    assert_int_equal(coir_director_stats(game->director).batches, 1);
}

/* The top left half of a square that is half-clear red above and green below, in a frame with a border. */
static const char *const polygons[] = {
    FRAMES("3", DICT("half",
                     TEXT("textureRect", "{{0,0},{32,32}}") TEXT("spriteSourceSize", "{48,48}")
                         TEXT("vertices", "8 8 40 8 8 40") TEXT("verticesUV", "0 0 32 0 0 32") TEXT("triangles", "0 1 2"))),
    "{'frames':{'half':{'frame':{'x':0,'y':0,'w':32,'h':32},'spriteSourceSize':{'x':8,'y':8,'w':32,'h':32},"
    "'sourceSize':{'w':48,'h':48},'vertices':[[8,8],[40,8],[8,40]],'verticesUV':[[0,0],[32,0],[0,32]],"
    "'triangles':[[0,1,2]]}}}",
};

static void polygon_frame_draws_only_its_triangles(void **state)
{
    fixture *game = *state;
    static coir_color sheet[32 * 32];
    for (size_t i = 0; i < COUNT(sheet); i++) {
        sheet[i] = i < COUNT(sheet) / 2 ? (coir_color){255, 0, 0, 128} : rgb(0x00FF00);
    }
    put_sheet("sheet.png", 32, 32, sheet);

    for (size_t i = 0; i < COUNT(polygons); i++) {
        coir_atlas atlas = load_text(game, "sheet.atlas", polygons[i]);
        coir_image half = coir_atlas_image(atlas, "half");
        coir_node sprite = coir_sprite_create(game->scene, half);
        coir_node_set_position(sprite, (coir_vec2){32, 32});
        shoot(game->director);
        assert_pixel(18, 45, 0x800000);
        assert_pixel(18, 24, 0x00FF00);
        assert_pixel(44, 36, 0);
        assert_pixel(14, 45, 0);

        coir_sprite_set_flip_x(sprite, true);
        coir_node_set_opacity(sprite, 0.5F);
        shoot(game->director);
        assert_pixel(45, 45, 0x400000);
        assert_pixel(45, 24, 0x008000);
        assert_pixel(19, 36, 0);

        /* Its lower left quarter, by each means, stretched over 48 x 48. */
        coir_sprite_set_flip_x(sprite, false);
        coir_node_set_opacity(sprite, 1);
        coir_node_set_scale(sprite, (coir_vec2){2, 2});
        for (int cut = 0; cut < 2; cut++) {
            coir_rect quarter = {0, 24, 24, 24};
            assert_true(cut ? coir_sprite_set_image(sprite, coir_image_cut(half, quarter))
                            : coir_sprite_set_rect(sprite, quarter));
            shoot(game->director);
            assert_pixel(28, 52, 0x00FF00);
            assert_pixel(28, 58, 0);
            assert_pixel(50, 30, 0);
        }
        coir_node_destroy(sprite);
        coir_atlas_unload(atlas);
    }
}

/* Two triangles that fill one rectangle of the sheet, with no gap, and a rotated sprite frame that is no polygon. */
static const char touching[] = JSON("'upper':{'frame':{'x':0,'y':0,'w':60,'h':60},'vertices':[[0,0],[60,0],[30,30],[0,60]],"
                                    "'verticesUV':[[0,0],[60,0],[30,30],[0,60]],'triangles':[[0,1,2],[0,2,3]]},"
                                    "'lower':{'frame':{'x':0,'y':0,'w':60,'h':60},'vertices':[[60,0],[60,60],[0,60]],"
                                    "'verticesUV':[[60,0],[60,60],[0,60]],'triangles':[[0,1,2]]},"
                                    "'plain':{'frame':{'x':60,'y':0,'w':8,'h':4},'rotated':true}",
                                    "");

/* The upper triangle is a checkerboard of `even` and `odd`, and the lower is red. The third is white, then blue. */
static void put_touching_sheet(uint32_t even, uint32_t odd)
{
    static coir_color sheet[64 * 64];
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            uint32_t upper = (x + y) % 2 ? odd : even;
            sheet[y * 64 + x] = rgb(x >= 60 ? (y < 4 ? 0xFFFFFF : 0x0000FF) : x + y < 59 ? upper : 0xFF0000);
        }
    }
    put_sheet("sheet.png", 64, 64, sheet);
}

static void polygon_frame_shows_no_neighbour_and_is_averaged(void **state)
{
    fixture *game = *state;
    put_touching_sheet(0x00FF00, 0x0000FF);
    coir_image upper = coir_atlas_image(load_text(game, "a.json", touching), "upper");
    coir_node sprite = coir_sprite_create(game->scene, upper);
    coir_node_set_anchor(sprite, (coir_vec2){0.3F, 0.7F}); /* where its two triangles meet */
    uint64_t dice = 8;
    for (int round = 0; round < 24; round++) {
        bool small = round % 2;
        float scale = small ? roll_between(&dice, 0.15F, 0.4F) : roll_between(&dice, 0.5F, 2);
        coir_image_set_filter(upper, round % 3 ? COIR_FILTER_LINEAR : COIR_FILTER_NEAREST);
        coir_node_set_scale(sprite, (coir_vec2){scale, scale});
        coir_node_set_position(sprite, (coir_vec2){roll_between(&dice, 32, 33), roll_between(&dice, 32, 33)});
        coir_node_set_rotation(sprite, round % 4 < 2 ? 0 : roll_between(&dice, 0, 360));
        const coir_color *pixels = shoot(game->director);
        for (int i = 0; i < 64 * 64; i++) {
            assert_in_range(pixels[i].r, 0, 2);
        }
        assert_in_range(pixel_at(32, 32).g + pixel_at(32, 32).b, 245, 260);
        assert_pixel_near(32, 32, 0x008080, small ? 24 : 128);
    }
}

static void polygon_frames_follow_their_sheet(void **state)
{
    fixture *game = *state;
    run_frames(game->director, 1);
    int64_t before = coir_director_stats(game->director).texture_bytes;
    put_touching_sheet(0x00FF00, 0x00FF00);
    coir_atlas atlas = load_text(game, "a.json", touching);
    coir_image upper = coir_atlas_image(atlas, "upper"), sheet = coir_image_load(game->director, "sheet.png");
    coir_image cut = coir_image_cut(upper, (coir_rect){0, 0, 8, 8});
    coir_node_set_position(coir_sprite_create(game->scene, upper), (coir_vec2){32, 32});
    coir_node_set_position(coir_sprite_create(game->scene, cut), (coir_vec2){56, 8});
    coir_node_set_position(coir_sprite_create(game->scene, coir_atlas_image(atlas, "plain")), (coir_vec2){40, 8});

    for (int round = 0; round < 4; round++) {
        if (round == 1) {
            send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
        } else if (round == 2) {
            assert_true(reload_text(game, "a.json", touching));
        } else if (round == 3) {
            put_touching_sheet(0xFFFF00, 0xFFFF00);
            assert_true(coir_cache_reload(coir_cache_look_up(&game->director->cache, &coir_image_type, "sheet.png", 0)));
        }
        shoot(game->director);
        assert_pixel(10, 50, round < 3 ? 0x00FF00 : 0xFFFF00);
        assert_pixel(56, 8, round < 3 ? 0x00FF00 : 0xFFFF00);
        assert_pixel(37, 8, 0xFFFFFF);
        assert_pixel(42, 8, 0x0000FF);
    }

    assert_true(coir_image_set_filter(sheet, COIR_FILTER_LINEAR));
    assert_int_equal(coir_image_filter(upper), COIR_FILTER_LINEAR);
    assert_true(coir_image_set_filter(cut, COIR_FILTER_NEAREST));
    assert_int_equal(coir_image_filter(sheet), COIR_FILTER_NEAREST);

    assert_true(coir_image_unload(sheet));
    run_frames(game->director, 1);
    assert_int_equal(coir_director_stats(game->director).texture_bytes, before);
    assert_false(coir_image_unload(cut));
    assert_error(COIR_ERROR_HANDLE, "image");
}

static void polygons_of_absurd_size_are_refused(void **state)
{
    fixture *game = *state;
    put_text("a.json", JSON(JSON_FRAME("a", 4,
                                       ",'vertices':[[0,0],[60000,0],[0,60000]],'verticesUV':[[0,0],[4,0],[0,4]],"
                                       "'triangles':[[0,1,2]]"),
                            ""));
    assert_false(coir_atlas_load(game->director, "a.json").id);
    assert_error(COIR_ERROR_LIMIT, "too many pixels");
}

static void frame_that_spills_over_its_rectangle_is_not_culled_by_it(void **state)
{
    fixture *game = *state;
    coir_atlas atlas =
        load_text(game, "a.plist",
                  FRAMES("2", PLIST_FRAME("near", 4) DICT("far", TEXT("frame", "{{0,0},{4,4}}") TEXT("offset", "{30,0}"))));
    coir_sprite_create(game->scene, coir_atlas_image(atlas, "near"));
    coir_node_set_position(coir_sprite_create(game->scene, coir_atlas_image(atlas, "far")), (coir_vec2){-20, 32});
    shoot(game->director);
    assert_pixel(10, 32, 0xFFFFFF);
}

static void sheet_in_a_format_that_coir_lacks_is_named_when_it_is_drawn(void **state)
{
    static const char *const sheets[][2] = {
        {"PKM 20......", "PKM (ETC)"}, {"PVR\3....", "PVR"}, {"CCZ!....", "CCZ"}, {"\x1f\x8b......", "compressed PVR"}};
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(sheets); i++) {
        put_text("sheet.png", sheets[i][0]);
        coir_atlas atlas = load_text(game, "a.plist", FRAMES("2", PLIST_FRAME("a", 8)));
        assert_vec2(coir_node_size(coir_sprite_create(game->scene, coir_atlas_image(atlas, "a"))), 8, 4);
        assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
        shoot(game->director);
        assert_error(COIR_ERROR_UNSUPPORTED, sheets[i][1]);
        assert_pixel(1, 1, 0);
        coir_atlas_unload(atlas);
    }
}

static void colour_rectangle_undoes_a_rounded_offset_and_is_otherwise_ignored(void **state)
{
    fixture *game = *state;

    /* The offset alone puts the 4 white points that were kept from 2.5 to 6.5, which is 20 to 52 pixels. */
    const struct {
        const char *entry;
        int left;
    } files[] = {
        {TEXT("sourceColorRect", "{{2,0},{4,4}}"), 16},
        {TEXT("sourceColorRect", "{{5,0},{4,4}}"), 20},
        {TEXT("sourceColorRect", "{2,4}"), 20},
        {TEXT("sourceColorRect", "(null)"), 20},
        {DICT("sourceColorRect", ""), 20},
    };
    coir_director_set_background(game->director, rgb(0x000000));
    for (size_t i = 0; i < COUNT(files); i++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       FRAMES("2", DICT("a", TEXT("frame", "{{0,0},{4,4}}") TEXT("sourceSize", "{9,4}") "%s")),
                       files[i].entry);
        coir_atlas atlas = load_text(game, "a.plist", text);
        coir_node sprite = coir_sprite_create(game->scene, coir_atlas_image(atlas, "a"));
        coir_node_set_anchor(sprite, (coir_vec2){0, 0});
        coir_node_set_scale(sprite, (coir_vec2){8, 16});
        shoot(game->director);
        assert_pixel(files[i].left - 1, 32, 0x000000);
        assert_pixel(files[i].left, 32, 0xFFFFFF);
        coir_node_destroy(sprite);
        coir_atlas_unload(atlas);
    }
}

static void premultiplied_sheet_is_not_darkened_however_it_is_loaded(void **state)
{
    static const char *const texts[] = {
        PLIST(DICT("frames", PLIST_FRAME("a", 4)) DICT("metadata", NUMBER("format", "2") YES("premultiplyAlpha"))),
        PLIST(DICT("frames", PLIST_FRAME("a", 4))
                  DICT("metadata", NUMBER("format", "2") DICT("target", YES("premultipliedAlpha")))),
        "{'frames':{" JSON_FRAME("a", 4, "") "},'meta':{'premultipliedAlpha':true}}"};
    fixture *game = *state;
    coir_color mist[16];
    for (size_t i = 0; i < COUNT(mist); i++) {
        mist[i] = (coir_color){128, 64, 0, 128};
    }
    put_sheet("mist.png", 4, 4, mist);
    coir_node plain = coir_sprite_create(game->scene, coir_image_load(game->director, "mist.png"));
    coir_node_set_position(plain, (coir_vec2){20, 20});

    for (size_t i = 0; i < COUNT(texts); i++) {
        put_text("mist.atlas", texts[i]);
        if (i % 2) {
            coir_load load =
                coir_load_start(game->director, &(coir_load_desc){.paths = (const char *[]){"mist.atlas"}, .count = 1});
            assert_true(load.id);
            while (coir_load_alive(load)) {
                run_frames(game->director, 1);
            }
        }
        coir_atlas atlas = coir_atlas_load(game->director, "mist.atlas");
        coir_node_set_position(coir_sprite_create(game->scene, coir_atlas_image(atlas, "a")), (coir_vec2){10, 10});
        for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
            shoot(game->director);
            assert_pixel(10, 10, 0x804000);
            assert_pixel(20, 20, 0x402000);
            send_bare(game->director, COIR_EVENT_GRAPHICS_RESET);
        }
        assert_true(reload_text(game, "mist.atlas", "{'frames':{" JSON_FRAME("a", 4, "") "}}"));
        shoot(game->director);
        assert_pixel(10, 10, 0x402000);
        coir_atlas_unload(atlas);
    }
}

static void shader_sees_a_rotated_sprite_frame_upright(void **state)
{
    fixture *game = *state;
    coir_atlas atlas = load_text(game, "turned.json", JSON(JSON_FRAME("a", 8, ",'rotated':true"), ""));
    coir_node sprite = coir_sprite_create(game->scene, coir_atlas_image(atlas, "a"));
    coir_node_set_size(sprite, (coir_vec2){64, 64});
    coir_node_set_position(sprite, (coir_vec2){32, 32});
    coir_node_set_shader(
        sprite, coir_shader_create(
                    game->director,
                    "vec4 shade(vec2 uv, vec4 color) { return vec4(coir_frame_uv(uv), coir_frame_texel().x, 1.0); }"));
    shoot(game->director);
    assert_pixel(63, 63, picture_drawer() <= DRAWER_GLES ? 0xFD0220 : 0xFFFFFF);
    assert_pixel(16, 0, picture_drawer() <= DRAWER_GLES ? 0x42FD20 : 0xFFFFFF);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_picture_test(premultiplied_sheet_is_not_darkened_however_it_is_loaded),
        atlas_picture_test(turned_and_trimmed_frames_look_as_before_packing_in_every_format),
        atlas_picture_test(part_of_a_frame_is_that_part_of_its_original),
        atlas_picture_test(frames_serve_as_nine_slices),
        atlas_picture_test(frames_pass_through_a_shader),
        atlas_picture_test(frames_of_one_sheet_are_one_batch_and_outlast_low_memory),
        atlas_picture_test(polygon_frame_draws_only_its_triangles),
        atlas_picture_test(polygon_frame_shows_no_neighbour_and_is_averaged),
        atlas_picture_test(polygon_frames_follow_their_sheet),
        atlas_picture_test(polygons_of_absurd_size_are_refused),
        atlas_picture_test(frame_that_spills_over_its_rectangle_is_not_culled_by_it),
        atlas_picture_test(sheet_in_a_format_that_coir_lacks_is_named_when_it_is_drawn),
        atlas_picture_test(colour_rectangle_undoes_a_rounded_offset_and_is_otherwise_ignored),
        atlas_picture_test(shader_sees_a_rotated_sprite_frame_upright),
    };
    return picture_run(tests, COUNT(tests));
}
