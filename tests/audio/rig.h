/* What the tests of sound share: files, a director whose mix is recorded, and ways to measure it. */
#pragma once

#include "support/support.h"

#include <coir/coir.h>

#define TURN 6.283185307179586

enum {
    RATE = 48000,
    FRAME = RATE / 60,
    LEFT = 0,
    RIGHT = 1,
    TAPE_FRAMES = 8 * RATE,
    TONE_RATE = 44100, /* of tone.wav, tone.ogg and tone.mp3 */
    TONE_FRAMES = 11025,
};

/* ---- Files ---- */

typedef struct buffer {
    uint8_t bytes[1 << 18];
    size_t size;
} buffer;

void put_text(buffer *file, const char *text);
void put_number(buffer *file, uint64_t value, int width);

/* A header whose size of the whole is zero, and the 16 bytes that every format chunk begins with. */
void put_header(buffer *file);
void put_format(buffer *file, int size, int tag, int channels, int rate, int bits);

size_t ogg_page_size(const uint8_t *page);

/* Gives each Ogg page the checksum of what it now holds, so that a change reaches the decoder. */
void mend_checksums(buffer *file);

/* Fills `file` from sounds/, or with one of these: "tone.wav", which is as tone.ogg is; "level.wav",
 * a second of 0.5; "tick.wav", a frame of 0.5 and 99 of silence; "N.wav", a second of N Hz at 44.1 kHz. */
bool load(buffer *file, const char *name);
bool load_path(buffer *file, const char *path);

/* The tone's exact value, `frame` frames in. */
double tone(int side, double frame);

enum {
    TONE_COUNT = 4
};
extern const char *const tones[TONE_COUNT]; /* the same sound in each format */

/* ---- The director ---- */

extern coir_director *director; /* a test that destroys it sets this to null */
extern float tape[TAPE_FRAMES][2];
extern int taped;

/* In place of the last, with an empty tape. Its files come from `load`. */
bool open_director(coir_speaker speaker, int rate);

int audio_set_up(void **state);
int audio_tear_down(void **state);
#define audio_test(test) cmocka_unit_test_setup_teardown(test, audio_set_up, audio_tear_down)

coir_voice play(const char *name, coir_voice_desc desc);

/* Adds to the tape: with no frame, or after each of `count` frames of 1/60 s. */
void record(int frames);
void run(int count);

/* ---- Measures of the tape, from frame `first` to its end ---- */

double peak(int side, int first);
double largest_step(int side, int first);

/* The amplitude of the sine of that frequency, and of all that is left without it. */
double strength(int side, int first, double hertz, double *rest);
