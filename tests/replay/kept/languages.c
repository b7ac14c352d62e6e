/* The game of languages.rec. Its state is all that third-party libraries decide: where wrapped Arabic and Chinese text puts
 * each character, when an MP3 ends, and every sample of that MP3. It prints a summary, for comparing platforms by eye. */
#include <coir/coir.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const paragraphs[] = {
    "أبحرت السفينة (Tradewind 2) في الساعة 10:30، وعادت بعد ثلاثة أيام ومعها 25% من الكنز [gold].",
    "帆船在十点半出发，三天以后回来了。船长说：“我们找到了宝藏（25%）！”大家都很高兴。",
    "What?… HP+10% will cost$5, or ١٢٣ دينارا.",
};

enum {
    PARAGRAPH_COUNT = sizeof paragraphs / sizeof *paragraphs
};

static struct {
    coir_director *director;
    coir_node labels[PARAGRAPH_COUNT];
    float width;
    uint32_t text_hash;
} game;

static uint32_t add_to_hash(uint32_t hash, const void *bytes, size_t size)
{
    coir_replay_add_state(game.director, bytes, size);
    for (size_t i = 0; i < size; i++) {
        hash = hash * 31 + ((const unsigned char *)bytes)[i];
    }
    return hash;
}

static void wrap_narrower(void *user, float dt)
{
    (void)user, (void)dt;
    game.width -= 7;
    for (int i = 0; i < PARAGRAPH_COUNT; i++) {
        coir_node label = game.labels[i];
        coir_text_style style = coir_label_style(label);
        style.width = game.width;
        coir_label_set_style(label, &style);
        for (int offset = 0; offset < (int)strlen(paragraphs[i]); offset = coir_label_step(label, offset, 1)) {
            coir_rect caret = coir_label_caret(label, offset);
            game.text_hash = add_to_hash(game.text_hash, &caret, sizeof caret);
        }
    }
}

/* A second director mixes it, since the game's own has no speaker in a headless run. */
static uint32_t hash_sound(const char *path)
{
    coir_director *mixer = coir_director_create(&(coir_director_desc){.speaker = COIR_SPEAKER_HOST});
    coir_voice voice = coir_sound_play(coir_sound_load(mixer, path), NULL);
    if (!coir_voice_alive(voice)) {
        coir_director_quit(game.director, 1);
    }
    uint32_t hash = 0;
    for (int block = 0; block < 90; block++) {
        float samples[2 * 800];
        coir_director_advance(mixer, 1.0 / 60);
        coir_director_mix(mixer, samples, 800);
        hash = add_to_hash(hash, samples, sizeof samples);
    }
    coir_director_destroy(mixer);
    return hash;
}

static void sound_ended(void *user)
{
    (void)user;
    printf("the sound ended in frame %" PRId64 "\n", coir_director_frame_count(game.director));
    printf("text %08" PRIx32 ", samples %08" PRIx32 "\n", game.text_hash, hash_sound("sweep.mp3"));
    coir_director_quit(game.director, 0);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    game.width = 460;
    coir_font font = coir_font_default(director);
    coir_node scene = coir_scene_create(director);
    for (int i = 0; i < PARAGRAPH_COUNT; i++) {
        game.labels[i] = coir_label_create(scene, paragraphs[i], &(coir_text_style){.size = 20});
        coir_node_set_position(game.labels[i], (coir_vec2){240, 80 + 160 * (float)i});
    }
    coir_each_frame(coir_node_scope(scene), wrap_narrower, NULL);
    return coir_font_add_fallback(font, coir_font_load(director, "chinese.ttc")) &&
           coir_voice_alive(
               coir_sound_play(coir_sound_load(director, "sweep.mp3"), &(coir_voice_desc){.on_end = sound_ended})) &&
           coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.id = "coir.test.languages", .width = 480, .height = 480, .fps = 30, .start = start};
}
