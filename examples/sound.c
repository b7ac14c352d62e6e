/* Sound: music that loops, an effect wherever you click, and a beat that keeps time with the music. */
#include "example.h"

#include <math.h>

#define BEAT 0.6 /* seconds, as in theme.ogg */

static coir_director *game;
static coir_sound click, coin;
static coir_voice music;
static coir_node drum;

/* In a timer, the scheduler's time is the exact deadline, however late the frame is. */
static void beat(void *user, float dt)
{
    (void)user, (void)dt;
    coir_scheduler *scheduler = coir_director_scheduler(game);
    coir_sound_play_at(click, scheduler, coir_scheduler_now(scheduler), &(coir_voice_desc){.attenuation = 0.6F});

    coir_node_set_scale(drum, (coir_vec2){1.25F, 1.25F});
    coir_action_scale_to(coir_action_create(drum), 0.4, (coir_vec2){1, 1}, COIR_EASE_OUT_QUAD);
}

/* Left and right pan the coin, and up and down change its pitch. It ends by itself. */
static bool tapped(void *user, const coir_event *event)
{
    (void)user;
    float across = fminf(fmaxf(event->pointer.position.x / 960, 0), 1);
    float up = fminf(fmaxf(event->pointer.position.y / 540, 0), 1);
    coir_sound_play(coin, &(coir_voice_desc){.pan = 2 * across - 1, .pitch = 0.5F + up});
    return true;
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    switch (event->key.code) {
    case COIR_KEY_F:
        return coir_voice_fade_to(music, 1.5, coir_voice_volume(music) > 0.5F ? 0 : 1);
    case COIR_KEY_E:
        return coir_director_set_volume(game, COIR_SOUND_EFFECTS, 1 - coir_director_volume(game, COIR_SOUND_EFFECTS));
    case COIR_KEY_P:
        return coir_director_set_paused(game, !coir_director_paused(game));
    default:
        return false;
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    click = coir_sound_load(director, "click.wav");
    coin = coir_sound_load(director, "coin.wav");

    /* Starting the music at a time too puts it exactly in step with the beat. */
    coir_voice_desc looping = {.loop = true, .pausable = true};
    music = coir_sound_play_at(coir_music_load(director, "theme.ogg"), coir_director_scheduler(director), BEAT, &looping);
    coir_every(coir_scope_create(coir_director_scheduler(director)), BEAT, beat, NULL);

    coir_node scene = coir_scene_create(director);
    drum = place(add_disc(scene, 80, AMBER), 480, 330);
    coir_node help = add_help(director, scene,
                              "Click or tap for a coin: the place sets its pan and pitch. A page is silent until you do.");
    add_key_button(help, "Fade music (F)", COIR_KEY_F, pressed, NULL);
    add_key_button(help, "Mute effects (E)", COIR_KEY_E, pressed, NULL);
    add_key_button(help, "Pause (P)", COIR_KEY_P, pressed, NULL);

    coir_director_on(director, COIR_EVENT_POINTER_DOWN, tapped, NULL);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, pressed, NULL);
    return click.id && coin.id && music.id && coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Sound", .background = NIGHT, .start = start};
}
