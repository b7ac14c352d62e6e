#include "asset_file.h"

#include "replay/blocks.h"
#include "replay/summary.h"

#include <SDL3/SDL.h>

#include <inttypes.h>
#include <stdio.h>

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_has_magic(bytes, size, COIR_RECORDING_MAGIC);
}

/* As the player's clock had it. */
static void describe_date(coir_date_event date, coir_fact_fn *fact)
{
    SDL_DateTime local = {0};
    SDL_TimeToDateTime((date.seconds + date.utc_offset) * SDL_NS_PER_SECOND, &local, false);
    char text[96];
    int minutes = SDL_abs(date.utc_offset) / 60;
    SDL_snprintf(text, sizeof text, "%d-%02d-%02dT%02d:%02d:%02d%c%02d:%02d", local.year, local.month, local.day,
                 local.hour, local.minute, local.second, date.utc_offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    fact("date", text);
}

static void describe_summary(const coir_summary *summary, coir_fact_fn *fact)
{
    const coir_replay_info *info = &summary->info;
    char text[32];
    fact("kind", "recording");
    fact("format", "coir");
    coir_fact_count(fact, "version", summary->version);
    fact("game", info->id);
    coir_fact_count(fact, "frames", info->frames);
    coir_fact_number(fact, "seconds", info->seconds);
    coir_fact_count(fact, "events", summary->events);
    coir_fact_count(fact, "cut", info->cut);
    coir_fact_count(fact, "width", info->frame_width);
    coir_fact_count(fact, "height", info->frame_height);
    (void)snprintf(text, sizeof text, "%" PRIu64, summary->seed);
    fact("seed", text);
    describe_date(summary->date, fact);
    coir_fact_count(fact, "saved_keys", summary->saved_values);
    coir_fact_count(fact, "arguments", info->argc - 1);
    for (int i = 1; i < info->argc; i++) {
        coir_fact_item(fact, "argument", (uint32_t)i, info->argv[i]);
    }
}

static bool describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    coir_summary summary;
    bool valid = coir_summary_read(&summary, asset->path, (coir_blob){asset->file.bytes, asset->file.size});
    if (valid) {
        describe_summary(&summary, fact);
    }
    coir_summary_free(&summary);
    return valid;
}

const coir_resource_type coir_recording_type = {
    .formats = "recordings: Coir's own, from --record",
    .rank = COIR_RANK_SIGNATURE,
    .recognise = recognise,
    .describe = describe,
};
