#include "monkey/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_OUTPUT_LINES = 40,
    LEAST_LONG_RUN = 3600, /* frames; the memory of a shorter run says little */
};

static double megabytes(uint64_t bytes)
{
    return (double)bytes / (1 << 20);
}

static void report_memory(const coir_memory_log *log, bool in_full)
{
    uint32_t last = log->count - 1, middle = last / 2;
    if (log->count < 2 || log->samples[last].bytes == 0 || (!in_full && log->samples[last].frame < LEAST_LONG_RUN)) {
        return;
    }
    if (in_full) {
        printf("  %12s %10s %8s\n", "frame", "MiB", "nodes");
        for (uint32_t i = 0; i < log->count; i++) {
            printf("  %12" PRIu64 " %10.2f %8" PRIu32 "\n", log->samples[i].frame, megabytes(log->samples[i].bytes),
                   log->samples[i].nodes);
        }
    }
    printf("Memory in the longest run: %.2f MiB at frame %" PRIu64 ", and %.2f MiB at frame %" PRIu64 " (%+.2f MiB).\n",
           megabytes(log->samples[middle].bytes), log->samples[middle].frame, megabytes(log->samples[last].bytes),
           log->samples[last].frame, megabytes(log->samples[last].bytes) - megabytes(log->samples[middle].bytes));
}

static uint64_t length_of(const coir_memory_log *log)
{
    return log->count > 0 ? log->samples[log->count - 1].frame : 0;
}

void coir_report_play(coir_search *const *searches, int count, double seconds)
{
    uint64_t runs = 0, frames = 0, events = 0, replays = 0;
    double played = 0;
    const coir_memory_log *longest = &searches[0]->longest;
    for (int i = 0; i < count; i++) {
        const coir_monkey_game *game = searches[i]->game;
        runs += game->runs;
        frames += game->frames;
        events += game->events;
        replays += game->replays;
        played += game->seconds;
        longest = length_of(&searches[i]->longest) > length_of(longest) ? &searches[i]->longest : longest;
    }
    printf("Played for %.1f s: runs %" PRIu64 ", frames %" PRIu64 " (%.1f minutes of play), events %" PRIu64
           ", replays %" PRIu64 ".\n",
           seconds, runs, frames, played / 60, events, replays);
    report_memory(longest, searches[0]->hunt->long_runs);
}

/* Indented, and with nothing that could steer a terminal. */
static void print_lines(const char *text)
{
    for (int lines = 0; *text && lines < MOST_OUTPUT_LINES; lines++) {
        printf("  ");
        for (; *text && *text != '\n'; text++) {
            if ((unsigned char)*text >= ' ' || *text == '\t') {
                putchar(*text);
            }
        }
        putchar('\n');
        text += *text == '\n';
    }
}

/* From where a sanitizer's report begins, or else the last few lines. */
static const char *end_of_output(const char *output)
{
    const char *at = strstr(output, "Sanitizer: ");
    int lines = at ? 1 : 10;
    for (at = at ? at : output + strlen(output); at > output && (at[-1] != '\n' || --lines > 0);) {
        at--;
    }
    return at;
}

void coir_report_fault(const coir_fault *fault)
{
    static const char *const kinds[] = {
        [COIR_FAULT_CRASH] = "The game crashed",
        [COIR_FAULT_HANG] = "The game hangs",
        [COIR_FAULT_ERROR] = "The game logged an error",
        [COIR_FAULT_DIVERGED] = "A run does not replay",
    };
    if (fault->kind != COIR_FAULT_TROUBLE) {
        printf("\n%s:\n", kinds[fault->kind]);
        print_lines(fault->text);
    }
    if (fault->kind != COIR_FAULT_ERROR && fault->output[0] != '\0' && fault->frame == 0) {
        printf("It printed:\n");
        print_lines(end_of_output(fault->output));
    }
}

static void print_word(const char *word)
{
#ifdef _WIN32
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+:,./\\";
    static const char quote = '"', *const escaped = "\\\"";
#else
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+:,./";
    static const char quote = '\'', *const escaped = "'\\''";
#endif
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        printf(" %s", word);
        return;
    }
    printf(" %c", quote);
    for (; *word; word++) {
        if (*word == quote) {
            fputs(escaped, stdout);
        } else {
            putchar(*word);
        }
    }
    putchar(quote);
}

void coir_report_replay_command(const coir_monkey_settings *settings, const char *recording)
{
    printf(" ");
    for (int i = 0; i < settings->program.count; i++) {
        print_word(settings->program.words[i]);
    }
    printf(" --replay");
    print_word(recording);
    for (int i = 0; i < settings->argument_count; i++) {
        print_word(settings->arguments[i]);
    }
    printf("\n");
}
