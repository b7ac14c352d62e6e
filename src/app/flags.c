#include "app/flags.h"

#include "app/inspection.h"
#include "base/error.h"
#include "codec/bitmap.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Digits alone, since strtoull would take a sign and spaces too. Returns where they end, or null. */
static const char *read_whole(const char *text, uint64_t most, uint64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && errno == 0 && *value <= most ? end : NULL;
}

static bool is_whole(const char *text, uint64_t most, uint64_t *value)
{
    const char *end = read_whole(text, most, value);
    return end && *end == '\0';
}

static bool is_number(const char *text, double least, double most, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && *value >= least && *value <= most;
}

static bool take_help(coir_flags *flags, const char *value)
{
    flags->help = true;
    return !value;
}

static bool take_headless(coir_flags *flags, const char *value)
{
    flags->headless = true;
    return !value;
}

static bool is_frame(const char *text, int64_t *frame)
{
    uint64_t whole = 0;
    bool valid = is_whole(text, INT64_MAX, &whole);
    *frame = (int64_t)(whole & INT64_MAX);
    return valid;
}

static bool take_watch(coir_flags *flags, const char *value)
{
    flags->watch = true;
    return !value;
}

static bool take_frames(coir_flags *flags, const char *value)
{
    return is_frame(value, &flags->frames);
}

static bool take_fps(coir_flags *flags, const char *value)
{
    return is_number(value, 0, 10000, &flags->fps) && (flags->fps == 0 || flags->fps >= 1);
}

static bool take_size(coir_flags *flags, const char *value)
{
    uint64_t width = 0, height = 0;
    const char *middle = read_whole(value, COIR_BITMAP_MAX_SIDE, &width);
    if (!middle || (*middle != 'x' && *middle != 'X') || !is_whole(middle + 1, COIR_BITMAP_MAX_SIDE, &height)) {
        return false;
    }
    flags->width = (int)width;
    flags->height = (int)height;
    return width > 0 && height > 0;
}

static bool take_zoom(coir_flags *flags, const char *value)
{
    double zoom = 0;
    bool valid = is_number(value, 0.01, 16, &zoom);
    flags->zoom = valid ? (float)zoom : 0;
    return valid;
}

static bool take_screenshot(coir_flags *flags, const char *value)
{
    flags->screenshot = value;
    return value[0] != '\0';
}

static bool take_expect(coir_flags *flags, const char *value)
{
    flags->expect = value;
    return value[0] != '\0';
}

static bool take_renderer(coir_flags *flags, const char *value)
{
    flags->renderer = strcmp(value, "gl") == 0 ? COIR_RENDERER_GL : COIR_RENDERER_SDL;
    return flags->renderer == COIR_RENDERER_GL || strcmp(value, "sdl") == 0;
}

static bool take_seed(coir_flags *flags, const char *value)
{
    flags->seeded = true;
    return is_whole(value, UINT64_MAX, &flags->seed);
}

static bool take_physics(coir_flags *flags, const char *value)
{
    flags->physics = true;
    return !value;
}

static bool take_stats(coir_flags *flags, const char *value)
{
    flags->stats = true;
    return !value;
}

static bool take_trace(coir_flags *flags, const char *value)
{
    flags->trace = value;
    return value[0] != '\0';
}

static bool take_record(coir_flags *flags, const char *value)
{
    flags->record = value;
    return value[0] != '\0';
}

static bool take_replay(coir_flags *flags, const char *value)
{
    flags->replay = value;
    return value[0] != '\0';
}

static bool take_pause_at(coir_flags *flags, const char *value)
{
    return is_frame(value, &flags->pause_at);
}

static bool take_keep_going(coir_flags *flags, const char *value)
{
    flags->keep_going = true;
    return !value;
}

static bool take_rewind(coir_flags *flags, const char *value)
{
    return is_number(value, 0, 86400, &flags->rewind);
}

static bool take_loop(coir_flags *flags, const char *value)
{
    return is_number(value, 0.1, 86400, &flags->loop);
}

static bool take_inspect(coir_flags *flags, const char *value)
{
    flags->inspect = true;
    return !value;
}

static bool take_dump(coir_flags *flags, const char *value)
{
    flags->dump = value;
    return value[0] != '\0';
}

static bool take_checks(coir_flags *flags, const char *value)
{
    flags->checks = value;
    return value[0] != '\0';
}

typedef struct flag {
    const char *name;
    const char *placeholder; /* empty if it takes no value */
    const char *takes;
    const char *help;
    bool (*take)(coir_flags *flags, const char *value);
} flag;

static const flag known[] = {
    {"--headless", "", "no value", "run with no window, as fast as it can, in steps of exactly 1/fps", take_headless},
    {"--frames", "N", "a whole number", "stop after N frames", take_frames},
    {"--fps", "N", "0, or a number from 1 to 10000", "the frame rate; 0 is no limit and no vsync", take_fps},
    {"--size", "WxH", "a size such as 1280x720, of 1 to 16384 a side", "the framebuffer's size in pixels", take_size},
    {"--zoom", "F", "a number from 0.01 to 16", "scale only the window, to preview a large screen", take_zoom},
    {"--screenshot", "FILE", "the name of a file", "save the last frame as a PNG, at the framebuffer's size",
     take_screenshot},
    {"--expect", "FILE", "the name of a file", "fail unless the last frame looks like this image", take_expect},
    {"--renderer", "gl|sdl", "gl or sdl", "the back end; by default gl where there is OpenGL", take_renderer},
    {"--seed", "N", "a whole number below 2^64", "seed the random numbers; 0 by default when headless", take_seed},
    {"--record", "FILE", "the name of a file", "save the play-through, to be replayed exactly; with --replay, upgrade that",
     take_record},
    {"--replay", "FILE", "the name of a file", "repeat one; Space pauses, Left and Right step, T takes over", take_replay},
    {"--pause-at", "N", "a whole number", "run a replay ahead to frame N, and pause there", take_pause_at},
    {"--keep-going", "", "no value", "report where a replay first diverges, and play it to its end", take_keep_going},
    {"--inspect", "", "no value", "open the inspector; Ctrl+Shift+F8 does too", take_inspect},
    {"--dump", "FILE", "the name of a file", "write the last frame's tree as JSON", take_dump},
    {"--checks", "STEPS:FILE", "a value", "for coir compare: write each frame's whole check", take_checks},
    {"--stats", "", "no value", "show frame times and counts over the game", take_stats},
    {"--show-physics", "", "no value", "draw the shapes, contacts and joints of physics", take_physics},
    {"--trace", "FILE", "the name of a file", "write where the time goes, as JSON for Perfetto", take_trace},
    {"--watch", "", "no value", "reload changed assets, and continue in the new program after a rebuild", take_watch},
    {"--rewind", "SECONDS", "a number from 0 to 86400", "with --watch, continue from this long before the rebuild",
     take_rewind},
    {"--loop", "SECONDS", "a number from 0.1 to 86400", "with --watch, repeat the last seconds of play after each rebuild",
     take_loop},
    {"--help", "", "no value", "print this", take_help},
};

static const flag *find(const char *argument)
{
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strlen(known[i].name) == length && strncmp(known[i].name, argument, length) == 0) {
            return &known[i];
        }
    }
    return NULL;
}

static bool check_together(const coir_flags *flags)
{
    if (flags->pause_at >= 0 && (!flags->replay || flags->headless)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "--pause-at is for watching a --replay in a window (see --help)");
    }
    if (flags->keep_going && !flags->replay) {
        return coir_fail(COIR_ERROR_ARGUMENT, "--keep-going is for a --replay (see --help)");
    }
    if ((flags->rewind > 0 || flags->loop > 0) && (!flags->watch || flags->headless)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "--rewind and --loop are for --watch in a window (see --help)");
    }
    if ((flags->inspect || flags->dump || flags->checks) && !coir_inspection_present()) {
        return coir_fail(COIR_ERROR_ARGUMENT, "this game was built without the inspector, --dump and --checks");
    }
    if ((flags->rewind > 0 || flags->loop > 0) && !coir_inspection_present()) {
        return coir_fail(COIR_ERROR_ARGUMENT, "this game was built without --rewind and --loop");
    }
    if (flags->inspect && flags->headless) {
        return coir_fail(COIR_ERROR_ARGUMENT, "--inspect needs a window; in a headless run, use --dump FILE");
    }
    if (flags->checks && (!flags->replay || !flags->headless)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "--checks is for a headless --replay (see --help)");
    }
    if (flags->record && flags->watch) {
        coir_warn("assets are not recorded, so a replay may diverge where --watch reloads one");
    }
    if (flags->replay && (flags->seeded || flags->width > 0 || flags->fps >= 0)) {
        coir_warn("a replay has the seed, the size and the steps of its recording, whatever --seed, --size and --fps say");
    }
    return true;
}

bool coir_flags_parse(coir_flags *flags, int *argc, char **argv)
{
    *flags = (coir_flags){.frames = -1, .fps = -1, .pause_at = -1};
    int kept = *argc > 0;
    bool ours = true;
    for (int i = 1; i < *argc; i++) {
        ours = ours && strcmp(argv[i], "--") != 0;
        const flag *found = ours ? find(argv[i]) : NULL;
        if (!found) {
            char *argument = argv[i];
            argv[i] = argv[kept];
            argv[kept++] = argument;
            continue;
        }

        const char *equals = strchr(argv[i], '=');
        const char *value = equals ? equals + 1 : NULL;
        if (!value && found->placeholder[0] != '\0') {
            if (i + 1 == *argc || strncmp(argv[i + 1], "--", 2) == 0) {
                return coir_fail(COIR_ERROR_ARGUMENT, "%s needs a value: %s (see --help)", found->name, found->takes);
            }
            value = argv[++i];
        }
        if (!found->take(flags, value)) {
            return coir_fail(COIR_ERROR_ARGUMENT, "%s takes %s, not \"%s\" (see --help)", found->name, found->takes, value);
        }
    }
    *argc = kept;
    return check_together(flags);
}

void coir_flags_print_list(void)
{
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        printf("  %s %-*s %s\n", known[i].name, 19 - (int)strlen(known[i].name), known[i].placeholder, known[i].help);
    }
}

void coir_flags_print_help(const char *program)
{
    printf("Usage: %s [FLAGS] [ARGUMENTS]\n\n", program);
    coir_flags_print_list();
    printf("\nOther arguments, and all from -- on, go to the game.\n"
           "The exit status is 0, 1 for a failure, 2 for a wrong flag, 3 for a replay that diverged, or what the game "
           "gives.\n");
}

void coir_flags_apply(const coir_flags *flags, coir_app_desc *desc)
{
    if (flags->fps >= 0) {
        desc->fps = flags->fps;
    }
    if (flags->width > 0) {
        desc->frame_width = flags->width;
        desc->frame_height = flags->height;
        desc->fullscreen = false;
    }
    if (flags->zoom > 0) {
        desc->zoom = flags->zoom;
    }
    if (flags->renderer != COIR_RENDERER_DEFAULT) {
        desc->renderer = flags->renderer;
    }
}
