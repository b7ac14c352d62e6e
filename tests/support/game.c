#include "support/game.h"

#include <stdio.h>
#include <string.h>

static char trail[4096];

fixture *fixture_open(coir_director *director)
{
    static fixture game;
    assert_non_null(director);
    game = (fixture){director, coir_scene_create(director)};
    assert_true(coir_director_push(director, game.scene, NULL));
    assert_true(coir_director_advance(director, 0));
    trail[0] = '\0';
    coir_error_clear();
    return &game;
}

int game_set_up(void **state)
{
    *state = fixture_open(coir_director_create(&(coir_director_desc){0}));
    return 0;
}

int game_tear_down(void **state)
{
    fixture *game = *state;
    allocation_fail_after(-1);
    coir_director_destroy(game->director);
    assert_int_equal(allocations_live(), 0);
    return 0;
}

void run_frames(coir_director *director, int count)
{
    for (int i = 0; i < count; i++) {
        assert_true(coir_director_advance(director, 1.0 / 60));
    }
}

void send_pointer(coir_director *director, coir_event_type type, float x, float y)
{
    assert_true(coir_director_send(director, &(coir_event){.type = type, .pointer = {.position = {x, y}}}));
}

void send_key(coir_director *director, coir_event_type type, coir_key key)
{
    assert_true(coir_director_send(director, &(coir_event){.type = type, .key = {.code = key}}));
}

void send_bare(coir_director *director, coir_event_type type)
{
    assert_true(coir_director_send(director, &(coir_event){.type = type}));
}

coir_node add_box(coir_node parent, float x, float y, float width, float height)
{
    coir_node box = coir_rect_create(parent, (coir_vec2){width, height}, (coir_color){255, 255, 255, 255});
    assert_true(coir_node_set_position(box, (coir_vec2){x, y}));
    return box;
}

void check_vec2(coir_vec2 value, float x, float y, const char *file, int line)
{
    check_near(value.x, x, 1e-3, file, line);
    check_near(value.y, y, 1e-3, file, line);
}

void check_rect(coir_rect value, coir_rect expected, const char *file, int line)
{
    check_vec2((coir_vec2){value.x, value.y}, expected.x, expected.y, file, line);
    check_vec2((coir_vec2){value.width, value.height}, expected.width, expected.height, file, line);
}

void note(const char *word)
{
    size_t length = strlen(trail);
    snprintf(trail + length, sizeof trail - length, "%s%s", length > 0 ? " " : "", word);
}

void note_call(void *word)
{
    note(word);
}

void note_tick(void *word, float dt)
{
    (void)dt;
    note(word);
}

bool note_and_pass(void *word, const coir_event *event)
{
    (void)event;
    note(word);
    return false;
}

bool note_and_handle(void *word, const coir_event *event)
{
    return !note_and_pass(word, event);
}

const char *take_trail(void)
{
    static char taken[sizeof trail];
    memcpy(taken, trail, sizeof trail);
    trail[0] = '\0';
    return taken;
}
