#include "kinds.h"
#include "print.h"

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
static void print_date(coir_date_event date)
{
    SDL_DateTime local = {0};
    SDL_TimeToDateTime((date.seconds + date.utc_offset) * SDL_NS_PER_SECOND, &local, false);
    char text[96];
    int minutes = SDL_abs(date.utc_offset) / 60;
    SDL_snprintf(text, sizeof text, "%d-%02d-%02dT%02d:%02d:%02d%c%02d:%02d", local.year, local.month, local.day,
                 local.hour, local.minute, local.second, date.utc_offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    coir_print_text("date", text);
}

static void print_facts(const coir_summary *summary)
{
    const coir_replay_info *info = &summary->info;
    char text[32];
    coir_print_text("kind", "recording");
    coir_print_text("format", "coir");
    coir_print_count("version", summary->version);
    coir_print_text("game", info->id);
    coir_print_count("frames", info->frames);
    coir_print_number("seconds", info->seconds);
    coir_print_count("events", summary->events);
    coir_print_count("cut", info->cut);
    coir_print_count("width", info->frame_width);
    coir_print_count("height", info->frame_height);
    (void)snprintf(text, sizeof text, "%" PRIu64, summary->seed);
    coir_print_text("seed", text);
    print_date(summary->date);
    coir_print_count("saved_keys", summary->saved_values);
    coir_print_count("arguments", info->argc - 1);
    for (int i = 1; i < info->argc; i++) {
        SDL_snprintf(text, sizeof text, "argument_%d", i);
        coir_print_text(text, info->argv[i]);
    }
}

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    coir_summary summary;
    bool sound = coir_summary_read(&summary, path, (coir_blob){bytes, size});
    if (sound) {
        print_facts(&summary);
    }
    coir_summary_free(&summary);
    return sound;
}

const coir_kind coir_kind_replay = {"recordings: Coir's own, from --record", recognise, inspect};
