#include "rig.h"

#include "monkey.h"

#include <stdio.h>

static bool hear(void *user, const coir_event *event)
{
    box_game *game = user;
    game->heard = (game->heard * 31 + event->type) * 31 + (uint64_t)coir_director_frame_count(game->director);
    if (event->type == COIR_EVENT_POINTER_DOWN) {
        float angle = coir_random_float(coir_director_random(game->director), -90, 90);
        coir_node_set_position(game->box, event->pointer.position);
        coir_action_rotate_by(coir_action_create(game->box), 0.5, angle, COIR_EASE_OUT_BACK);
    }
    return false;
}

static void update(void *user, float dt)
{
    (void)dt;
    box_game *game = user;
    game->heard_by_update = game->heard;
    if (game->each_frame) {
        game->each_frame(game, coir_director_frame_count(game->director) + 1);
    }
}

bool box_game_start(coir_director *director, void *game)
{
    box_game *own = game;
    own->director = director;
    own->heard = 0;
    own->scene = coir_scene_create(director);
    own->box = coir_rect_create(own->scene, (coir_vec2){20, 20}, (coir_color){255, 255, 255, 255});
    bool started = own->box.id && coir_each_frame(coir_node_scope(own->scene), update, own).id;
    for (coir_event_type type = COIR_EVENT_POINTER_DOWN; started && type <= COIR_EVENT_DATE; type++) {
        started = coir_director_on(director, type, hear, own).id != 0;
    }
    return started && coir_director_push(director, own->scene, NULL);
}

void box_game_record(box_game *game, const char *path)
{
    coir_director *director = coir_director_create(&(coir_director_desc){.seed = 7});
    assert_true(coir_record_start(director, &(coir_record_desc){path, "box", box_game_start, game, 0, NULL}));
}

void box_game_record_play(box_game *game, const char *path, uint64_t seed, int turns)
{
    box_game_record(game, path);
    monkey_play(game->director, seed, turns);
    assert_true(coir_record_stop(game->director));
    coir_director_destroy(game->director);
}

outcome box_game_replay(box_game *game, const char *path)
{
    coir_replay *replay = coir_replay_open(path);
    if (!replay) {
        return (outcome){.status = 1};
    }
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    if (coir_replay_start(replay, director, "box", box_game_start, game)) {
        while (coir_replay_step(replay)) {
        }
    }
    outcome result = {coir_replay_status(replay), coir_director_frame_count(director), coir_replay_describe(replay).cut};
    coir_director_destroy(director);
    coir_replay_close(replay);
    return result;
}

void read_file(const char *path, contents *file)
{
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    assert_true(file->size < sizeof file->bytes);
    assert_int_equal(fclose(stream), 0);
}

void write_file(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}
