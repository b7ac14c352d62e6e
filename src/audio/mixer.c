#include "audio/mixer.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

#define LIMITER_RELEASE_SECONDS 0.1f

/* ---- The game's side ---- */

coir_mixer *coir_mixer_create(int rate)
{
    coir_mixer *mixer = coir_alloc(sizeof *mixer);
    if (mixer) {
        mixer->rate = rate;
        atomic_store(&mixer->timed_speed, 1.0f);
        coir_triple_reset(&mixer->buses.buffer);
        coir_sinc_fill(&mixer->sinc);
    }
    return mixer;
}

void coir_channel_offer(coir_channel *channel, const coir_source *source, const coir_commands *commands)
{
    channel->source = *source;
    channel->commands[0] = *commands;
    coir_triple_reset(&channel->buffer);
    atomic_store(&channel->state, COIR_CHANNEL_OFFERED);
}

void coir_channel_command(coir_channel *channel, const coir_commands *commands)
{
    channel->commands[channel->buffer.written] = *commands;
    coir_triple_publish(&channel->buffer);
}

static bool change_state(coir_channel *channel, coir_channel_state from, coir_channel_state to)
{
    return atomic_load(&channel->state) == from && atomic_compare_exchange_strong(&channel->state, &from, to);
}

bool coir_channel_reclaim(coir_channel *channel)
{
    return change_state(channel, COIR_CHANNEL_DONE, COIR_CHANNEL_IDLE);
}

bool coir_channel_withdraw(coir_channel *channel)
{
    return change_state(channel, COIR_CHANNEL_OFFERED, COIR_CHANNEL_IDLE);
}

/* ---- Reading a sound ---- */

static int side_count(const coir_source *source)
{
    return source->facts.channels > 1 ? 2 : 1;
}

/* The sample frame before which a channel ends, or goes back to the start of its loop. */
static int64_t end_of(const coir_source *source)
{
    return source->loop ? source->facts.loop_end : source->facts.frames;
}

static void copy_frames(const coir_source *source, int64_t first, float *left, float *right, int count)
{
    if (source->decoder) {
        coir_decoder_read(source->decoder, left, right, count);
        return;
    }
    memcpy(left, source->samples + first, (size_t)count * sizeof *left);
    if (side_count(source) == 2) {
        memcpy(right, source->samples + source->facts.frames + first, (size_t)count * sizeof *right);
    }
}

/* A loop is unrolled here, ahead of the filter, which therefore never sees a seam. */
static void read_frames(coir_channel *channel, float *left, float *right, int count)
{
    const coir_source *source = &channel->source;
    int64_t *next = &channel->playing.next, end = end_of(source);
    while (count > 0 && *next < end) {
        int run = end - *next < count ? (int)(end - *next) : count;
        copy_frames(source, *next, left, right, run);
        left += run;
        right += run;
        count -= run;
        *next += run;

        if (source->loop && *next == end) {
            *next = source->facts.loop_start;
            if (source->decoder) {
                coir_decoder_seek(source->decoder, *next);
            }
        }
    }
    memset(left, 0, (size_t)count * sizeof *left);
    memset(right, 0, (size_t)count * sizeof *right);
    *next += count;
}

/* Passes `count` sample frames, and points `in` at the span that was current with those after it. */
static void gather(coir_mixer *mixer, coir_channel *channel, int count, const float **in)
{
    const coir_source *source = &channel->source;
    coir_playing *playing = &channel->playing;

    /* Away from its ends and its loop's, a decoded sound is read in place. */
    int64_t first = playing->next - COIR_SINC_SPAN;
    bool at_seam = source->loop && first < source->facts.loop_start && playing->next >= source->facts.loop_start;
    if (source->samples && first >= 0 && !at_seam && playing->next + count < end_of(source)) {
        in[0] = source->samples + first;
        in[1] = in[0] + (side_count(source) - 1) * source->facts.frames;
        playing->next += count;
    } else {
        for (int side = 0; side < 2; side++) {
            in[side] = memcpy(mixer->input[side], playing->span[side], sizeof playing->span[side]);
        }
        read_frames(channel, mixer->input[0] + COIR_SINC_SPAN, mixer->input[1] + COIR_SINC_SPAN, count);
    }
}

/* Fills the mixer's `voice` from sample frame `done` of the block on. */
static void resample(coir_mixer *mixer, coir_channel *channel, uint64_t step, int done)
{
    coir_playing *playing = &channel->playing;
    uint64_t most = (COIR_MIX_INPUT - 1) * COIR_ONE_FRAME / step;
    while (done < COIR_MIX_BLOCK) {
        int count = most < (uint64_t)(COIR_MIX_BLOCK - done) ? (int)most : COIR_MIX_BLOCK - done;
        uint64_t end = playing->fraction + (uint64_t)count * step;
        int passed = (int)(end / COIR_ONE_FRAME);

        coir_sinc_run run = {
            .out = {mixer->voice[0] + done, mixer->voice[1] + done},
            .place = playing->fraction,
            .step = step,
            .sides = side_count(&channel->source),
            .count = count,
        };
        gather(mixer, channel, passed, run.in);
        coir_sinc_resample(&mixer->sinc, &run);
        for (int side = 0; side < 2; side++) {
            memcpy(playing->span[side], run.in[side] + passed, sizeof playing->span[side]);
        }
        playing->fraction = end % COIR_ONE_FRAME;
        done += count;
    }
}

/* ---- Playing a channel ---- */

static void take(coir_channel *channel, int64_t now)
{
    coir_playing *playing = &channel->playing;
    int64_t start = channel->source.start;
    *playing = (coir_playing){.wait = start > now ? start - now : 0, .next = channel->source.first};
    read_frames(channel, playing->span[0] + COIR_SINC_MIDDLE, playing->span[1] + COIR_SINC_MIDDLE,
                COIR_SINC_SPAN - COIR_SINC_MIDDLE);
}

static const coir_commands *latest_commands(coir_channel *channel)
{
    const coir_commands *commands = &channel->commands[coir_triple_latest(&channel->buffer)];
    if (channel->playing.fades != commands->fades) {
        channel->playing.fades = commands->fades;
        channel->playing.faded = 0;
    }
    return commands;
}

static float fade_progress(const coir_mixer *mixer, const coir_channel *channel, const coir_commands *commands)
{
    double seconds = (double)channel->playing.faded / mixer->rate;
    return seconds < commands->fade ? (float)(seconds / commands->fade) : 1;
}

/* The near side keeps its level, and the far side falls as it would at constant power. */
static float pan_gain(float away)
{
    return away <= 0 ? 1 : 1.41421356f * sinf((1 - away) * 0.78539816f);
}

static float find_volume(const coir_mixer *mixer, const coir_channel *channel, const coir_commands *commands)
{
    float progress = fade_progress(mixer, channel, commands);
    float level = commands->constant_power && progress < 1 ? coir_power_between(commands->from, commands->to, progress)
                                                           : commands->from * (1 - progress) + commands->to * progress;
    float volume = level * commands->gain * mixer->buses.buses[channel->source.bus].gain;

    /* At an inaudible gain, samples could become denormals, which are slow. */
    return volume < 1e-7f ? 0 : volume;
}

static void find_gains(const coir_mixer *mixer, const coir_channel *channel, const coir_commands *commands, float *gains)
{
    float volume = find_volume(mixer, channel, commands);
    gains[0] = volume * pan_gain(commands->pan);
    gains[1] = volume * pan_gain(-commands->pan);
}

static void add_ramped(float *restrict sum, const float *restrict voice, int first, float from, float to)
{
    if (from == to && first == 0) {
        for (int i = 0; i < COIR_MIX_BLOCK; i++) {
            sum[i] += voice[i] * to;
        }
        return;
    }
    float slope = (to - from) / (float)(COIR_MIX_BLOCK - first);
    for (int i = first; i < COIR_MIX_BLOCK; i++) {
        sum[i] += voice[i] * (from + slope * (float)(i - first));
    }
}

static uint64_t find_step(coir_mixer *mixer, const coir_source *source, float pitch)
{
    double speed = source->start >= 0 ? (double)pitch * atomic_load(&mixer->timed_speed) : pitch;
    return (uint64_t)llround(speed * source->facts.rate / mixer->rate * (double)COIR_ONE_FRAME);
}

/* Adds one block of the channel to its bus, and returns whether there is more. */
static bool play(coir_mixer *mixer, coir_channel *channel, bool suspended)
{
    const coir_source *source = &channel->source;
    coir_playing *playing = &channel->playing;
    const coir_commands *commands = latest_commands(channel);
    bool quiet = commands->stop || commands->held || suspended;
    if (quiet && playing->gains[0] == 0 && playing->gains[1] == 0) {
        return !commands->stop;
    }
    if (playing->wait >= COIR_MIX_BLOCK) {
        playing->wait -= COIR_MIX_BLOCK;
        return true;
    }

    /* A sound's own start keeps its attack. Anywhere else, it rises from silence. */
    if (!playing->begun && source->first == 0) {
        find_gains(mixer, channel, commands, playing->gains);
    }
    int first = (int)playing->wait;
    playing->begun = true;
    playing->wait = 0;
    playing->faded += COIR_MIX_BLOCK - first;

    float gains[2] = {0};
    if (!quiet) {
        find_gains(mixer, channel, commands, gains);
    }
    resample(mixer, channel, find_step(mixer, source, commands->pitch), first);
    coir_mix_block *input = mixer->buses.buses[source->bus].input, *sum = input ? input : &mixer->sum;
    for (int side = 0; side < 2; side++) {
        add_ramped(sum->sides[side], mixer->voice[side % side_count(source)], first, playing->gains[side], gains[side]);
        playing->gains[side] = gains[side];
    }

    bool faded_out = commands->stop_after_fade && fade_progress(mixer, channel, commands) == 1;
    return !commands->stop && !faded_out && playing->next < source->facts.frames + COIR_SINC_SPAN;
}

/* ---- The mix ---- */

/* A limiter: lowers the gain at once when the sum is too loud, and restores it slowly. Clipping would distort. */
static void limit(coir_mixer *mixer)
{
    float keep = 1 - 1 / (LIMITER_RELEASE_SECONDS * (float)mixer->rate), squeeze = mixer->squeeze;
    for (int i = 0; i < COIR_MIX_BLOCK; i++) {
        float left = fabsf(mixer->sum.sides[0][i]), right = fabsf(mixer->sum.sides[1][i]);
        float excess = (left > right ? left : right) - 1;
        squeeze = excess > squeeze * keep ? excess : squeeze * keep;
        mixer->sum.sides[0][i] /= 1 + squeeze;
        mixer->sum.sides[1][i] /= 1 + squeeze;
    }
    mixer->squeeze = squeeze > 1e-6f ? squeeze : 0;
}

static void duck(coir_mixer *mixer, coir_channel *const *channels, int count, double seconds)
{
    for (int i = 0; i < count; i++) {
        coir_channel *channel = channels[i];
        const coir_commands *commands = latest_commands(channel);
        mixer->buses.buses[channel->source.bus].sounding |= !commands->stop && !commands->held &&
                                                            channel->playing.wait < COIR_MIX_BLOCK &&
                                                            find_volume(mixer, channel, commands) > 0;
    }
    coir_bus_mixer_duck(&mixer->buses, seconds);
}

static void mix_block(coir_mixer *mixer)
{
    /* The count moves first, so that the game never schedules a sound in a block that is being mixed. */
    bool suspended = atomic_load(&mixer->suspended);
    int64_t now = atomic_fetch_add(&mixer->mixed, suspended ? 0 : COIR_MIX_BLOCK);

    /* Channels are taken before the buses are read, so that each is heard with all that the game had set before it. */
    coir_channel *taken[COIR_CHANNEL_COUNT];
    int count = 0;
    for (int i = 0; i < COIR_CHANNEL_COUNT; i++) {
        coir_channel *channel = &mixer->channels[i];
        coir_channel_state state = atomic_load(&channel->state);
        if (state == COIR_CHANNEL_TAKEN) {
            taken[count++] = channel;
        } else if (state == COIR_CHANNEL_OFFERED && change_state(channel, COIR_CHANNEL_OFFERED, COIR_CHANNEL_TAKEN)) {
            take(channel, now);
            taken[count++] = channel;
        }
    }

    double seconds = suspended ? 0 : (double)COIR_MIX_BLOCK / mixer->rate;
    coir_bus_mixer_begin(&mixer->buses, seconds);
    if (mixer->buses.now->duck_count > 0) {
        duck(mixer, taken, count, seconds);
    }

    memset(&mixer->sum, 0, sizeof mixer->sum);
    for (int i = 0; i < count; i++) {
        if (!play(mixer, taken[i], suspended)) {
            atomic_store(&taken[i]->state, COIR_CHANNEL_DONE);
        }
    }
    coir_bus_mixer_end(&mixer->buses, mixer->rate, &mixer->sum);
    limit(mixer);
}

void coir_mixer_pull(coir_mixer *mixer, float *samples, size_t frames)
{
    for (size_t i = 0; i < frames; i++, mixer->unsent--) {
        if (mixer->unsent == 0) {
            mix_block(mixer);
            mixer->unsent = COIR_MIX_BLOCK;
        }
        samples[2 * i] = mixer->sum.sides[0][COIR_MIX_BLOCK - mixer->unsent];
        samples[2 * i + 1] = mixer->sum.sides[1][COIR_MIX_BLOCK - mixer->unsent];
    }
}
