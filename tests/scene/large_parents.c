/* A very large child list is drawn from caches, which must never show. */
#include "support/picture.h"

#include <math.h>

enum {
    SIDE = 160,
    SPRITES = 2400,
    IMAGES = 4,
    FRAMES = 90,
};

typedef struct play {
    fixture *game;
    coir_random random;
    coir_node backdrop, layer, sprites[SPRITES];
    coir_image images[IMAGES];
    int image_count; /* of those that the sprites start with */
    float reach;     /* of the world, from its middle */
} play;

static int pick(play *p, int count)
{
    return coir_random_int(&p->random, 0, count - 1);
}

static coir_vec2 somewhere(play *p)
{
    float x = coir_random_float(&p->random, -p->reach, p->reach);
    return (coir_vec2){x, coir_random_float(&p->random, -p->reach, p->reach)};
}

static coir_image make_image(play *p)
{
    coir_color pixels[4];
    for (int i = 0; i < 4; i++) {
        pixels[i] = rgb((uint32_t)pick(p, 1 << 24));
        pixels[i].a = 160;
    }
    return coir_image_create(p->game->director, 2, 2, pixels);
}

static coir_node add_sprite(play *p, coir_node parent)
{
    coir_node sprite = coir_sprite_create(parent, p->images[pick(p, p->image_count)]);
    assert_true(coir_node_set_position(sprite, somewhere(p)));
    assert_true(coir_node_set_size(sprite, (coir_vec2){5, 4}));
    return sprite;
}

static void open_play(play *p, drawer way, uint64_t seed, float reach)
{
    *p = (play){.reach = reach, .image_count = way == DRAWER_GL ? IMAGES - 1 : 1};
    p->game = fixture_open(picture_director(way, (coir_director_desc){.width = SIDE, .height = SIDE}));
    coir_random_seed(&p->random, seed);
    for (int i = 0; i < IMAGES; i++) {
        p->images[i] = make_image(p);
    }
    p->backdrop = coir_node_create(p->game->scene);
    p->layer = coir_node_create(p->game->scene);
    coir_node_set_position(p->layer, (coir_vec2){SIDE / 2.0F, SIDE / 2.0F});
    for (int i = 0; i < SPRITES; i++) {
        p->sprites[i] = add_sprite(p, p->layer);
    }
}

static void close_play(play *p)
{
    void *state = p->game;
    assert_int_equal(game_tear_down(&state), 0);
}

/* What a run can take in where it stands. */
static void change_gently(play *p, coir_node *sprite)
{
    coir_vec2 place = somewhere(p);
    switch (pick(p, 10)) {
    case 0:
        coir_node_set_rotation(*sprite, (float)pick(p, 360));
        break;
    case 1:
        coir_node_set_visible(*sprite, !coir_node_visible(*sprite));
        break;
    case 2:
        coir_node_set_opacity(*sprite, (float)pick(p, 3) / 2);
        break;
    case 3:
        coir_node_set_scale(*sprite, (coir_vec2){(float)pick(p, 60), 1});
        break;
    case 4:
        coir_sprite_set_flip_x(*sprite, true);
        coir_node_set_anchor(*sprite, (coir_vec2){(float)pick(p, 40), 0});
        break;
    case 5:
        coir_sprite_set_image(*sprite, p->images[pick(p, p->image_count)]);
        coir_sprite_set_rect(*sprite, (coir_rect){1, 0, 1, 2});
        break;
    case 6:
        coir_node_destroy(*sprite);
        *sprite = add_sprite(p, p->layer);
        break;
    case 7:
        coir_node_set_position(*sprite, (coir_vec2){place.x * 4, place.y * 4});
        break;
    default:
        coir_node_set_position(*sprite, (coir_vec2){fmodf(place.x, SIDE), fmodf(place.y, SIDE)});
    }
}

static void change_roughly(play *p, coir_node sprite)
{
    switch (pick(p, 24)) {
    case 0:
        coir_node_set_z(sprite, pick(p, 3) - 1);
        break;
    case 1:
        coir_node_set_blend(sprite, COIR_BLEND_ADD);
        break;
    case 2:
        coir_sprite_set_image(sprite, p->images[IMAGES - 1]);
        break;
    case 3:
        coir_node_set_position(add_sprite(p, sprite), coir_node_from_world(p->layer, (coir_vec2){9, 9}));
        coir_node_set_position(sprite, (coir_vec2){0, 0});
        break;
    case 4:
        for (int count = pick(p, 200); count > 0; count--) {
            add_box(p->backdrop, (float)pick(p, SIDE), 20, 3, 3);
        }
        break;
    case 5:
        coir_node_destroy_children(p->backdrop);
        break;
    case 6:
        coir_node_set_position(p->layer, somewhere(p));
        break;
    case 7:
        coir_node_set_rotation(p->layer, (float)pick(p, 360));
        coir_node_set_scale(p->layer, (coir_vec2){1, (float)(1 + pick(p, 2) * pick(p, 8))});
        break;
    case 8:
        coir_node_set_opacity(p->layer, 1 - (float)pick(p, 2) / 4);
        break;
    case 9:
        coir_image_unload(p->images[IMAGES - 1]);
        p->images[IMAGES - 1] = make_image(p);
        break;
    case 10:
        send_bare(p->game->director, COIR_EVENT_LOW_MEMORY);
        break;
    case 11:
        coir_node_set_parent(sprite, p->layer);
        break;
    case 12:
        coir_node_set_position(p->layer, (coir_vec2){SIDE / 2.0F, SIDE / 2.0F});
        break;
    default:
        break;
    }
}

/* With every sprite touched, nothing is taken from the frame before. */
static void touch_all(const play *p)
{
    for (int i = 0; i < SPRITES; i++) {
        coir_node_set_position(p->sprites[i], coir_node_position(p->sprites[i]));
    }
}

static uint64_t look(const play *p)
{
    const coir_color *pixels = shoot(p->game->director);
    uint64_t hash = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        hash = hash * 1000003 + (uint64_t)(pixels[i].r << 16 | pixels[i].g << 8 | pixels[i].b);
    }
    return hash;
}

static void record_images(drawer way, uint64_t seed, float reach, bool from_scratch, uint64_t pictures[FRAMES])
{
    static play p;
    open_play(&p, way, seed, reach);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int count = pick(&p, 30); count > 0; count--) {
            change_gently(&p, &p.sprites[pick(&p, SPRITES)]);
        }
        change_roughly(&p, p.sprites[pick(&p, SPRITES)]);
        if (from_scratch) {
            touch_all(&p);
        }
        pictures[frame] = look(&p);
    }
    close_play(&p);
}

static void compare_runs(float reach)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        drawer way = seed % 4 ? DRAWER_GL : DRAWER_SDL_SOFTWARE;
        uint64_t expected[FRAMES], seen[FRAMES];
        record_images(way, seed, reach, true, expected);
        record_images(way, seed, reach, false, seen);
        for (int frame = 0; frame < FRAMES; frame++) {
            if (seen[frame] != expected[frame]) {
                fail_msg("with seed %d, frame %d is not as it is when drawn from scratch", (int)seed, frame);
            }
        }
        assert_true(expected[0] != expected[FRAMES - 1]);
    }
}

static void a_large_parent_in_view_looks_as_if_drawn_from_scratch(void **state)
{
    (void)state;
    compare_runs(SIDE * 0.55F);
}

static void a_large_parent_mostly_out_of_view_looks_as_if_drawn_from_scratch(void **state)
{
    (void)state;
    compare_runs(SIDE * 2);
}

static void a_large_parent_wider_than_the_culling_grid_looks_as_if_drawn_from_scratch(void **state)
{
    (void)state;
    compare_runs(SIDE * 40);
}

static void a_steady_frame_of_a_large_parent_allocates_nothing(void **state)
{
    (void)state;
    static play p;
    for (int sparse = 0; sparse < 2; sparse++) {
        open_play(&p, DRAWER_GL, 1, sparse ? SIDE * 2.0F : SIDE * 0.5F);
        for (int frame = 0; frame < 40; frame++) {
            long before = allocations_made();
            for (int i = 0; i < (frame % 5 ? 20 : SPRITES); i++) {
                coir_node_set_rotation(p.sprites[pick(&p, SPRITES)], (float)frame);
            }
            run_frames(p.game->director, 1);
            assert_true(frame < 10 || allocations_made() == before);
        }
        close_play(&p);
    }
}

/* The blank quads in the list are uploaded too. */
static void assert_upload_within(const play *p, int64_t from_scratch)
{
    run_frames(p->game->director, 1);
    assert_in_range(coir_director_stats(p->game->director).uploaded_bytes, 0, 2 * from_scratch);
}

static int64_t upload_from_scratch(const play *p)
{
    run_frames(p->game->director, 1);
    touch_all(p);
    run_frames(p->game->director, 1);
    return coir_director_stats(p->game->director).uploaded_bytes;
}

static void a_large_parent_in_many_runs_stays_compact_when_what_is_behind_it_grows(void **state)
{
    (void)state;
    static play p;
    open_play(&p, DRAWER_GL, 1, SIDE * 0.4F);
    for (int i = 0; i < SPRITES; i += 200) {
        add_box(p.sprites[i], 0, 0, 1, 1);
    }
    int64_t from_scratch = upload_from_scratch(&p);
    for (int frame = 0; frame < 4; frame++) {
        add_box(p.backdrop, 9, 9, 3, 3);
        assert_upload_within(&p, from_scratch);
    }
    close_play(&p);
}

static void large_parents_that_keep_changing_places_stay_compact(void **state)
{
    (void)state;
    static play p;
    open_play(&p, DRAWER_GL, 1, SIDE * 0.4F);
    coir_node_set_position(p.backdrop, coir_node_position(p.layer));
    for (int i = 0; i < SPRITES / 2; i++) {
        coir_node_set_parent(p.sprites[i], p.backdrop);
    }
    int64_t from_scratch = upload_from_scratch(&p);
    for (int frame = 0; frame < 12; frame++) {
        coir_node_set_z(p.backdrop, frame % 2);
        assert_upload_within(&p, from_scratch);
    }
    close_play(&p);
}

static void a_large_parent_closes_up_when_much_has_gone_from_behind_it(void **state)
{
    (void)state;
    static play p;
    open_play(&p, DRAWER_GL, 1, SIDE * 0.4F);
    int64_t from_scratch = upload_from_scratch(&p);
    coir_node burst = coir_emitter_create(p.backdrop, &(coir_emitter_desc){.burst = 2 * SPRITES, .size = {1, 0}});
    coir_node_set_position(burst, (coir_vec2){9, 9});
    run_frames(p.game->director, 3);
    assert_true(coir_director_stats(p.game->director).quads > 2 * SPRITES);
    coir_node_destroy(burst);
    assert_upload_within(&p, from_scratch);
    close_play(&p);
}

static void a_large_parent_counts_its_quads_rightly_when_some_have_no_size(void **state)
{
    (void)state;
    static play p;
    open_play(&p, DRAWER_GL, 1, SIDE * 0.4F);
    coir_node_set_visible(p.sprites[5], false);
    coir_node_set_scale(p.sprites[6], (coir_vec2){0, 0});
    for (int frame = 0; frame < 6; frame++) {
        coir_node_set_scale(p.sprites[6], (coir_vec2){frame == 4, frame == 4});
        run_frames(p.game->director, 1);
        assert_int_equal(coir_director_stats(p.game->director).quads, SPRITES - 1);
    }
    close_play(&p);
}

/* Its first few pictures are those that need memory. */
static uint64_t look_after_failure(float reach, long granted, bool *failed)
{
    static play p;
    static coir_color pixels[SIDE * SIDE];
    open_play(&p, DRAWER_GL, 1, reach);
    add_box(p.backdrop, 9, 9, 3, 3);
    for (int frame = 0; frame < 4; frame++) {
        coir_node_set_position(p.sprites[frame], (coir_vec2){(float)frame * 9, 0});
        add_box(p.backdrop, 9, 9, 3, 3);
        long before = allocations_made();
        allocation_fail_after(granted);
        coir_director_capture(p.game->director, pixels, COUNT(pixels));
        *failed |= allocation_failed();
        allocation_fail_after(-1);
        granted -= allocations_made() - before;
    }
    uint64_t picture = look(&p);
    close_play(&p);
    return picture;
}

static void a_large_parent_looks_right_after_any_one_allocation_has_failed(void **state)
{
    (void)state;
    for (int sparse = 0; sparse < 2; sparse++) {
        float reach = sparse ? SIDE * 2.0F : SIDE * 0.55F;
        bool failed = true;
        uint64_t expected = look_after_failure(reach, -1, &failed);
        long granted = 0;
        for (; failed; granted++) {
            failed = false;
            assert_int_equal(look_after_failure(reach, granted, &failed), expected);
        }
        assert_true(granted > 5);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_parent_in_view_looks_as_if_drawn_from_scratch),
        cmocka_unit_test(a_large_parent_mostly_out_of_view_looks_as_if_drawn_from_scratch),
        cmocka_unit_test(a_large_parent_wider_than_the_culling_grid_looks_as_if_drawn_from_scratch),
        cmocka_unit_test(a_steady_frame_of_a_large_parent_allocates_nothing),
        cmocka_unit_test(a_large_parent_in_many_runs_stays_compact_when_what_is_behind_it_grows),
        cmocka_unit_test(large_parents_that_keep_changing_places_stay_compact),
        cmocka_unit_test(a_large_parent_closes_up_when_much_has_gone_from_behind_it),
        cmocka_unit_test(a_large_parent_counts_its_quads_rightly_when_some_have_no_size),
        cmocka_unit_test(a_large_parent_looks_right_after_any_one_allocation_has_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
