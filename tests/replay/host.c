/* Takes the place of coir::main in any game, and records it while it is played at random and every
 * frame is drawn.
 *
 * usage: PROGRAM gl|sdl SEED TURNS RECORDING PICTURE [ARGUMENTS FOR THE GAME] */
#include "director/director.h"
#include "monkey.h"
#include "render/sdl/sdl.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    OWN_ARGUMENTS = 5
};

static coir_director *open_director(const coir_app_desc *game, bool on_gl, uint64_t seed)
{
    coir_director_desc desc = {.width = game->width,
                               .height = game->height,
                               .fit = game->fit,
                               .frame_width = 320,
                               .frame_height = 200,
                               .background = game->background,
                               .filter = game->filter,
                               .samples = game->samples,
                               .seed = seed,
                               .suspend_when_inactive = seed % 2,
                               .speaker = COIR_SPEAKER_HOST};
    return on_gl ? picture_director(DRAWER_GL, desc) : coir_director_open(&desc, coir_sdl_create(NULL), true);
}

int main(int argc, char **argv)
{
    if (argc <= OWN_ARGUMENTS) {
        return 2;
    }
    uint64_t seed = strtoull(argv[2], NULL, 10);
    coir_app_desc game = coir_main(argc - OWN_ARGUMENTS, argv + OWN_ARGUMENTS);
    coir_director *director = open_director(&game, strcmp(argv[1], "gl") == 0, seed);
    coir_store_set_int(coir_director_store(director), "visits", 7);

    coir_record_desc recording = {argv[4],   game.id ? game.id : game.title, game.start,
                                  game.user, argc - OWN_ARGUMENTS,           argv + OWN_ARGUMENTS};
    bool played = coir_record_start(director, &recording);
    if (played) {
        /* The overlay is not to change the game, and the replay has none. */
        coir_director_set_stats_visible(director, seed % 2 == 0);
        monkey_play(director, seed, (int)strtol(argv[3], NULL, 10));
        coir_director_set_stats_visible(director, false);
        coir_director_set_physics_visible(director, false);
        played = coir_director_send(director, &(coir_event){.type = COIR_EVENT_TERMINATE}) &&
                 coir_director_screenshot(director, argv[5]) && coir_record_stop(director);
    }
    coir_director_destroy(director);
    if (game.cleanup) {
        game.cleanup(game.user);
    }
    return played ? 0 : 1;
}
