/* A sound plays once, under its waveform. */
#include "preview.h"

#include "codec/audio.h"
#include "director/director.h"

#include <math.h>
#include <stdio.h>

enum {
    COLUMNS = 400,
    WIDTH = 3 * COLUMNS,
    LANE = 240,     /* the height of a channel */
    SAMPLED = 4096, /* of a column's frames, so that an hour of music opens as quickly as a minute */
};

static coir_sound sound;
static coir_audio_facts facts;
static coir_voice voice;
static coir_node playhead;

static bool add_column(coir_node parent, const float *samples, int count, coir_vec2 middle)
{
    float low = 0, high = 0;
    for (int i = 0; i < count; i++) {
        low = fmaxf(fminf(low, samples[i]), -1);
        high = fminf(fmaxf(high, samples[i]), 1);
    }
    const float reach = 0.48F * LANE;
    coir_node column = coir_rect_create(parent, (coir_vec2){2, 1 + (high - low) * reach}, (coir_color){96, 200, 170, 255});
    return coir_preview_place(column, (coir_vec2){0, 0}, middle.x, middle.y + low * reach).id != 0;
}

static bool add_peaks(coir_node parent, coir_decoder *decoder)
{
    static float left[SAMPLED], right[SAMPLED];
    bool added = true;
    int64_t at = 0;
    for (int i = 0; added && i < COLUMNS; i++) {
        int64_t from = facts.frames * i / COLUMNS, span = facts.frames * (i + 1) / COLUMNS - from;
        int count = span < SAMPLED ? (int)span : SAMPLED;
        if (at != from) {
            coir_decoder_seek(decoder, from);
        }
        coir_decoder_read(decoder, left, right, count);
        at = from + count;
        float x = (float)i * WIDTH / COLUMNS;
        added = add_column(parent, left, count, (coir_vec2){x, -0.5F * LANE}) &&
                (facts.channels == 1 || add_column(parent, right, count, (coir_vec2){x, -1.5F * LANE}));
    }
    return added;
}

static bool add_waveform(const coir_preview *preview)
{
    coir_asset asset;
    if (!coir_asset_find(&preview->director->files, preview->path, &asset)) {
        return false;
    }
    coir_decoder *decoder = coir_decoder_open(preview->path, asset.file.bytes, asset.file.size);
    bool added = false;
    if (decoder) {
        facts = *coir_decoder_facts(decoder);
        added = add_peaks(preview->root, decoder);
        coir_decoder_close(decoder);
    }
    coir_asset_close(&asset);
    return added;
}

static bool play_from(double seconds)
{
    if (coir_voice_alive(voice)) {
        return coir_voice_seek(voice, seconds);
    }
    voice = coir_sound_play(sound, &(coir_voice_desc){.pausable = true, .position = seconds});
    return voice.id != 0;
}

static bool build(coir_preview *preview)
{
    sound = coir_music_load(preview->director, preview->path);
    if (!sound.id || !add_waveform(preview)) {
        return false;
    }
    float height = facts.channels == 1 ? LANE : 2 * LANE;
    preview->bounds = (coir_rect){0, -height, WIDTH, height};
    playhead = coir_rect_create(preview->root, (coir_vec2){2, height}, (coir_color){255, 190, 70, 255});
    return coir_preview_place(playhead, (coir_vec2){0.5F, 1}, 0, 0).id && play_from(0);
}

static void update(coir_preview *preview)
{
    double duration = coir_sound_duration(sound), position = duration;
    if (coir_voice_alive(voice)) {
        coir_voice_set_pitch(voice, (float)coir_director_time_scale(preview->director));
        position = coir_voice_position(voice);
    }
    coir_node_set_position(playhead, (coir_vec2){duration > 0 ? (float)(position / duration * WIDTH) : 0, 0});
    (void)snprintf(preview->caption, sizeof preview->caption, "%.2f of %.2f s    %d Hz    %d channel%s", position, duration,
                   facts.rate, facts.channels, facts.channels == 1 ? "" : "s");
}

static void point(coir_preview *preview)
{
    play_from(coir_clamp(preview->pointer.x / WIDTH, 0, 1) * coir_sound_duration(sound));
}

const coir_show coir_show_sound = {.build = build, .update = update, .point = point, .point_help = "Right button seeks"};
