/* A character among bodies that stand still. */
#include "rig.h"

static void it_lands_exactly_on_the_floor_at_any_speed(void **state)
{
    EACH_COURSE(state)
    {
        add_path(COIR_COLLIDER_CHAIN, way < 0, 1, PATH(-50, 0, 50, 0));
        add_hero(0, 3000);
        track.velocity.y = -500000;
        run_steps(1);
        assert_feet(0, 0);
        assert_true(coir_character_on_floor(track.hero));
        assert_vec2(coir_character_floor_normal(track.hero), 0, 1);
        assert_vec2(track.velocity, 0, 0);
        assert_still(10);
    }
}

static void seams_in_a_floor_catch_nothing(void **state)
{
    EACH_COURSE(state)
    {
        for (int i = -2; i < 40; i++) {
            add_block((float)(way * i) * 16, -16, (float)(way * (i + 1)) * 16, i > 20 ? (float)(i % 2) * 0.1F : 0);
        }
        add_hero(0, 0);
        assert_walks(way * 120, 30);
        assert_walks(way * 1, 10);
        assert_walks(way * 2000, 15);
        assert_walks(way * -77, 60);
    }
}

static void seams_in_a_wall_catch_nothing(void **state)
{
    EACH_COURSE(state)
    {
        for (int i = -30; i < 16; i++) {
            float lip = track.kind == COIR_COLLIDER_BOX && i % 3 == 0 ? 0.1F : 0;
            add_block((float)way * (6 - lip), (float)i * 16, (float)way * 22, (float)(i + 1) * 16);
        }
        add_hero(0, 40);
        track.run = (float)way * 120;
        track.velocity.y = 500;
        float speed = 500, height = 40;
        for (int i = 0; i < 85; i++) {
            run_steps(1);
            speed -= 980 * (1.0F / 60);
            height += speed / 60;
            assert_near(track.velocity.y, speed, 0.01);
            assert_near(feet().y, height, 0.3);
            assert_false(coir_character_on_floor(track.hero) || coir_character_on_ceiling(track.hero));
            assert_true(coir_character_on_wall(track.hero));
            assert_vec2(coir_character_wall_normal(track.hero), (float)-way, 0);
        }
    }
}

static void seams_in_a_ceiling_catch_nothing(void **state)
{
    EACH_COURSE(state)
    {
        for (int i = -2; i < 20; i++) {
            add_block((float)(way * i) * 16, 24, (float)(way * (i + 1)) * 16, 40);
        }
        add_hero(0, 0);
        track.steered = true;
        for (int i = 1; i < 120; i++) {
            track.velocity = (coir_vec2){(float)way * 120, i % 2 ? 900 : 10};
            run_steps(1);
            assert_feet(way * 2 * i, 0);
            assert_vec2(track.velocity, (float)way * 120, 0);
            assert_true(coir_character_on_ceiling(track.hero) && !coir_character_on_wall(track.hero));
        }
    }
}

static void it_fits_a_tunnel_and_a_shaft_of_its_own_size(void **state)
{
    EACH_COURSE(state)
    {
        float side = (float)way;
        add_block(side * -20, -200, side * 94, 0);
        add_block(side * 106, -200, side * 200, 0);
        for (int i = 1; i < 10; i++) {
            add_block(side * (float)i * 16, 24, side * (float)(i + 1) * 16, 40);
        }
        add_hero(0, 0);
        assert_walks(way * 120, 40);
        assert_walks(way * 120, track.kind == COIR_COLLIDER_BOX ? 30 : 0);

        track.run = 0;
        set_place(track.hero, side * 100, 12);
        run_steps(30);
        assert_near(track.velocity.y, -490, 0.1);
        assert_near(feet().x, way * 100, track.slack);
    }
}

static void it_enters_an_opening_of_its_own_size_in_a_wall(void **state)
{
    for (int way = -1; way <= 1; way += 2) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(6, -200, 60, 0);
        add_block(6, 24, 60, 200);
        add_hero(0, (float)way * 41.3F);
        track.run = 120;
        track.velocity.y = (float)way * -500;
        run_steps(15);
        assert_true(feet().x > 12);
        assert_near(feet().y, 0, 1e-3);
    }
}

static void it_keeps_to_slopes_of_45_degrees_over_crests_and_valleys(void **state)
{
    static const float speeds[] = {31, 120, 700, 5000};
    for (size_t i = 0; i < 2 * COUNT(speeds); i++) {
        EACH_COURSE(state)
        {
            add_path(i % 2 ? COIR_COLLIDER_POLYGON : COIR_COLLIDER_CHAIN, false, way,
                     PATH(-30, -60, -30, 0, 10, 0, 30, 20, 50, 40, 70, 20, 100, -10, 120, 10, 140, 10, 180, -10, 400, -10,
                          400, -60));
            add_hero(0, 0);
            assert_walks((float)way * speeds[i / 2], (int)(200 * 60 / speeds[i / 2]) + 1);
            assert_near(feet().y, -10, track.slack);
        }
    }
}

static void it_does_not_slide_down_a_slope_that_it_can_walk(void **state)
{
    EACH_COURSE(state)
    {
        add_path(COIR_COLLIDER_POLYGON, false, way, PATH(-50, -50, 50, 50, 50, -50));
        add_hero(0, 40);
        run_steps(30);
        assert_near(feet().x, 0, track.slack);
        assert_near(coir_character_floor_normal(track.hero).x, -way * sqrt(0.5), 1e-3);
        assert_still(30);
    }
}

static void a_steeper_slope_is_a_wall_that_it_slides_down(void **state)
{
    EACH_COURSE(state)
    {
        add_block(-200, -16, 200, 0);
        add_path(COIR_COLLIDER_POLYGON, false, way, PATH(20, 0, 120, 120, 120, 0));
        add_hero((float)way * 80, 110);
        track.run = (float)way * 120;
        run_steps(90);
        assert_near(feet().y, 0, track.slack);
        assert_true(coir_character_on_wall(track.hero) && coir_character_on_floor(track.hero));
        assert_still(20);

        assert_true(coir_character_set_max_slope(track.hero, 51));
        assert_walks(way * 120, 30);
        assert_true(feet().y > 60);
    }
}

static void it_does_not_shake_where_a_slope_meets_a_wall_or_a_ceiling(void **state)
{
    for (int kind = 0; kind < 4; kind++) {
        EACH_COURSE(state)
        {
            float rise = kind % 2 ? 0.7F : -0.7F;
            add_path(COIR_COLLIDER_POLYGON, false, way, PATH(-50, -50 * rise, 100, 100 * rise, 100, -99, -50, -99));
            if (kind < 2) {
                add_block((float)way * 50, -99, (float)way * 66, 200);
            } else {
                add_path(COIR_COLLIDER_POLYGON, false, way, PATH(0, 90, 80, 80 * rise, 80, 90));
            }
            add_hero(0, 10);
            track.run = (float)way * 200;
            run_steps(45);
            assert_still(30);
            assert_true(coir_character_on_floor(track.hero) && coir_character_on_wall(track.hero));
            assert_vec2(track.velocity, 0, 0);
            assert_walks(way * -60, 10);
        }
    }
}

static void it_stands_between_two_steep_slopes(void **state)
{
    EACH_COURSE(state)
    {
        add_path(COIR_COLLIDER_CHAIN, false, way, PATH(-50, 100, 0, 0, 30, 100));
        add_hero((float)way * -20, 90);
        run_steps(60);
        assert_true(coir_character_on_floor(track.hero));
        track.run = 50;
        assert_still(20);
        assert_vec2(track.velocity, 0, 0);
    }
}

static void it_walks_up_and_down_small_steps_only(void **state)
{
    EACH_COURSE(state)
    {
        float side = (float)way;
        add_block(side * -20, -16, side * 300, 0);
        for (int i = 1; i <= 4; i++) {
            add_block(side * (float)i * 20, 0, side * (180 - (float)i * 15), (float)i * 4);
        }
        add_block(side * 220, 0, side * 260, 6);
        add_hero(0, 0);
        assert_walks(way * 120, 50);
        assert_feet(way * 100, 16);
        assert_walks(way * 300, 20);
        run_steps(10);
        assert_feet(way * 214, 0);
        assert_true(coir_character_on_wall(track.hero));

        assert_true(coir_character_set_step_height(track.hero, 6));
        run_steps(5);
        assert_near(feet().y, 6, track.slack);
    }
}

static void it_steps_into_a_tunnel_but_not_under_a_lower_ceiling(void **state)
{
    for (int low = 0; low < 2; low++) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(-20, -16, 200, 0);
        add_block(20, 0, 200, 2);
        add_block(20, low ? 25 : 26, 200, 60);
        add_hero(0, 0);
        track.run = 120;
        run_steps(30);
        assert_feet(low ? 14 : 60, low ? 0 : 2);
    }
}

static void it_falls_off_a_ledge_and_a_jump_leaves_the_floor(void **state)
{
    EACH_COURSE(state)
    {
        add_block((float)way * -20, -16, (float)way * 20, 0);
        add_block(-200, -32, 200, -16);
        add_hero(0, 0);
        track.run = (float)way * 120;
        run_steps(16);
        assert_false(coir_character_on_floor(track.hero));
        assert_true(feet().y > -8 && !coir_character_floor(track.hero).id);
        run_steps(20);
        assert_feet(way * 72, -16);

        track.velocity.y = 20;
        run_steps(1);
        assert_false(coir_character_on_floor(track.hero));
    }
}

static void a_thin_wall_stops_it_at_any_speed(void **state)
{
    EACH_COURSE(state)
    {
        add_block(-2000, -16, 2000, 0);
        add_path(COIR_COLLIDER_CHAIN, false, way, PATH(1500, 0, 1500, 50));
        add_hero(0, 0);
        track.run = (float)way * 1e30F;
        run_steps(2);
        assert_feet(way * 1494, 0);
    }
}

static void it_gets_out_of_a_solid_that_it_starts_in(void **state)
{
    EACH_COURSE(state)
    {
        for (int i = -8; i < 8; i++) {
            for (int row = 0; row < 8; row++) {
                add_block((float)i * 16, (float)row * -16, (float)(i + 1) * 16, (float)(row + 1) * -16);
            }
        }
        add_block((float)way * 60, 0, (float)way * 128, 200);
        add_hero(3, -12);
        run_steps(1);
        assert_feet(3, 0);
        assert_true(coir_character_on_floor(track.hero) && !coir_character_crushed(track.hero));

        set_place(track.hero, -5, -60);
        run_steps(1);
        assert_feet(-5, 0);

        set_place(track.hero, (float)way * 58, 9);
        run_steps(1);
        assert_feet(way * 54, 0);
    }
}

/* ---- One-way platforms ---- */

static void it_jumps_through_a_platform_lands_on_it_and_drops(void **state)
{
    EACH_COURSE(state)
    {
        add_block(-99, -16, 99, 0);
        add_block_with(-99, 12, 99, 16, (coir_body_desc){.one_way = true});
        add_block_with(-99, 28, 0, 32, (coir_body_desc){.one_way = true});
        add_block_with(0, 28, 99, 32, (coir_body_desc){.one_way = true});
        add_hero((float)way * -120, 0);
        add_block(-150, -16, 150, 0);
        assert_walks(way * 120, 60);
        assert_false(coir_character_drop_through(track.hero));

        track.run = 0;
        track.velocity.y = 290;
        run_steps(40);
        assert_feet(0, 32);
        for (int level = 1; level >= 0; level--) {
            assert_true(coir_character_drop_through(track.hero));
            assert_false(coir_character_on_floor(track.hero));
            run_steps(20);
            assert_feet(0, 16 * level);
        }
    }
}

static void a_jump_that_is_too_low_does_not_land_on_a_platform(void **state)
{
    EACH_COURSE(state)
    {
        add_block(-99, -16, 99, 0);
        add_block_with(-99, 24, 99, 40, (coir_body_desc){.one_way = true});
        add_hero(0, 0);
        track.velocity.y = 270;
        run_steps(45);
        assert_feet(0, 0);
    }
}

static void it_never_sinks_into_a_one_way_slope(void **state)
{
    EACH_COURSE(state)
    {
        /* A box rests on its corner, and a capsule on its side. */
        double lift = track.kind == COIR_COLLIDER_BOX ? 6 : 6 * (sqrt(2) - 1);
        add_block(-200, -16, 200, 0);
        for (int i = 0; i < 10; i++) {
            float x = (float)i * 10;
            add_path(i < 5 ? COIR_COLLIDER_CHAIN : COIR_COLLIDER_POLYGON, true, way,
                     (const float[]){x, x, x + 10, x + 10, x + 10, x}, i < 5 ? 2 : 3);
        }
        add_hero((float)way * -20, 0);
        assert_walks(way * 120, 15);
        for (int i = 0; i < 150; i++) {
            assert_walks(way * (i % 50 < 30 ? 130 : -190), 1);
            assert_near(feet().y, (float)way * feet().x + lift, 4 * track.slack);
        }

        /* From under it, a jump ends on top of it or on the ground. */
        track.run = 0;
        for (int speed = 200; speed < 380; speed += 20) {
            set_place(track.hero, (float)way * 42, 12);
            track.velocity.y = (float)speed;
            run_steps(50);
            assert_near(feet().y, feet().y > 1 ? 42 + lift : 0, 4 * track.slack);
        }
        assert_true(feet().y > 1 && coir_character_drop_through(track.hero));
        track.run = (float)way * -60;
        run_steps(20);
        assert_near(feet().y, 0, track.slack);
    }
}

/* ---- Seen from above ---- */

static void top_down_it_slides_along_walls_and_stops_in_corners(void **state)
{
    EACH_COURSE(state)
    {
        for (int i = -2; i < 10; i++) {
            add_block((float)(way * i) * 16, -16, (float)(way * (i + 1)) * 16, 0);
        }
        add_path(COIR_COLLIDER_CHAIN, false, way, PATH(150, 0, 50, 80));
        add_hero_with(0, 0, (coir_character_desc){.top_down = true});
        track.steered = true;
        for (int i = 1; i < 90; i++) {
            coir_vec2 before = feet();
            track.velocity = (coir_vec2){(float)way * 120, -120};
            run_steps(1);
            assert_true(coir_character_on_wall(track.hero) && !coir_character_on_floor(track.hero));
            assert_feet(i < 50 ? (float)way * 2 * (float)i : (i < 70 ? feet().x : before.x), 0);
            assert_true(i >= 50 || (track.velocity.x == (float)way * 120 && track.velocity.y == 0));
        }
        assert_vec2(track.velocity, 0, 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(it_lands_exactly_on_the_floor_at_any_speed),
        game_test(seams_in_a_floor_catch_nothing),
        game_test(seams_in_a_wall_catch_nothing),
        game_test(seams_in_a_ceiling_catch_nothing),
        game_test(it_fits_a_tunnel_and_a_shaft_of_its_own_size),
        game_test(it_enters_an_opening_of_its_own_size_in_a_wall),
        game_test(it_keeps_to_slopes_of_45_degrees_over_crests_and_valleys),
        game_test(it_does_not_slide_down_a_slope_that_it_can_walk),
        game_test(a_steeper_slope_is_a_wall_that_it_slides_down),
        game_test(it_does_not_shake_where_a_slope_meets_a_wall_or_a_ceiling),
        game_test(it_stands_between_two_steep_slopes),
        game_test(it_walks_up_and_down_small_steps_only),
        game_test(it_steps_into_a_tunnel_but_not_under_a_lower_ceiling),
        game_test(it_falls_off_a_ledge_and_a_jump_leaves_the_floor),
        game_test(a_thin_wall_stops_it_at_any_speed),
        game_test(it_gets_out_of_a_solid_that_it_starts_in),
        game_test(it_jumps_through_a_platform_lands_on_it_and_drops),
        game_test(a_jump_that_is_too_low_does_not_land_on_a_platform),
        game_test(it_never_sinks_into_a_one_way_slope),
        game_test(top_down_it_slides_along_walls_and_stops_in_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
