/* A small game to record and replay, and the files that it leaves. */
#pragma once

#include "support/game.h"

typedef struct box_game box_game;
struct box_game {
    coir_director *director;
    coir_node scene, box;
    uint64_t heard; /* a hash of its input, and of the frames that each came in */
    uint64_t heard_by_update;

    /* Called in the update of every frame, which counts from 1. */
    void (*each_frame)(box_game *game, int64_t frame);
    int64_t odd_frame; /* for that to read */
};

/* Its scene has a box that jumps to each press and spins by a random angle. */
bool box_game_start(coir_director *director, void *game);

/* On a new director, which it leaves running. */
void box_game_record(box_game *game, const char *path);

/* A recording of `turns` turns of random play, finished and with its director gone. */
void box_game_record_play(box_game *game, const char *path, uint64_t seed, int turns);

typedef struct outcome {
    int status; /* 1 if the file was refused */
    int64_t frames;
    bool cut;
} outcome;

/* To its end, on a director that is gone afterwards. */
outcome box_game_replay(box_game *game, const char *path);

typedef struct contents {
    uint8_t bytes[1 << 17];
    size_t size;
} contents;

void read_file(const char *path, contents *file);
void write_file(const char *path, const uint8_t *bytes, size_t size);
