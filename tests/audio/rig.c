#include "audio/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const tones[TONE_COUNT] = {"tone.wav", "tone.ogg", "tone.mp3", "tone.flac"};

coir_director *director;
float tape[TAPE_FRAMES][2];
int taped;

/* ---- Files ---- */

void put_text(buffer *file, const char *text)
{
    while (*text != '\0') {
        file->bytes[file->size++] = (uint8_t)*text++;
    }
}

void put_number(buffer *file, uint64_t value, int width)
{
    for (int i = 0; i < width; i++) {
        file->bytes[file->size++] = (uint8_t)(value >> 8 * i);
    }
}

void put_header(buffer *file)
{
    file->size = 0;
    put_text(file, "RIFF");
    put_number(file, 0, 4);
    put_text(file, "WAVE");
}

void put_format(buffer *file, int size, int tag, int channels, int rate, int bits)
{
    int alignment = channels * ((bits + 7) / 8);
    const int fields[][2] = {{size, 4},      {tag, 2}, {channels, 2}, {rate, 4}, {rate * alignment, 4},
                             {alignment, 2}, {bits, 2}};
    put_text(file, "fmt ");
    for (size_t i = 0; i < COUNT(fields); i++) {
        put_number(file, (uint64_t)fields[i][0], fields[i][1]);
    }
}

size_t ogg_page_size(const uint8_t *page)
{
    size_t size = 27 + (size_t)page[26];
    for (int i = 0; i < page[26]; i++) {
        size += page[27 + i];
    }
    return size;
}

void mend_checksums(buffer *file)
{
    for (size_t page = 0, size = 0; page + 27 + 255 < sizeof file->bytes && memcmp(file->bytes + page, "OggS", 4) == 0;
         page += size) {
        uint8_t *bytes = file->bytes + page;
        size = ogg_page_size(bytes);
        uint32_t sum = 0;
        memset(bytes + 22, 0, 4);
        for (size_t bit = 0; bit < 8 * size && page + size <= file->size; bit++) {
            sum = sum << 1 ^ ((sum >> 31) != (uint32_t)(bytes[bit / 8] >> (7 - bit % 8) & 1) ? 0x04C11DB7U : 0);
        }
        for (int i = 0; i < 4; i++) {
            bytes[22 + i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

double tone(int side, double frame)
{
    return 0.5 * sin(TURN * (side == LEFT ? 440 : 660) * frame / TONE_RATE);
}

static void begin_floats(buffer *file, int channels, int rate)
{
    put_header(file);
    put_format(file, 16, 3, channels, rate, 32);
    put_text(file, "data");
    put_number(file, UINT32_MAX, 4);
}

static void put_float(buffer *file, double value)
{
    uint32_t bits = 0;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    put_number(file, bits, 4);
}

static bool make_up(buffer *file, const char *name)
{
    double hertz = strtod(name, NULL);
    bool level = strcmp(name, "level.wav") == 0;
    if (strcmp(name, "tone.wav") == 0) {
        begin_floats(file, 2, TONE_RATE);
        for (int i = 0; i < TONE_FRAMES; i++) {
            put_float(file, tone(LEFT, i));
            put_float(file, tone(RIGHT, i));
        }
    } else if (level || strcmp(name, "tick.wav") == 0) {
        begin_floats(file, 1, RATE);
        for (int i = 0; i < (level ? RATE : 100); i++) {
            put_float(file, level || i == 0 ? 0.5 : 0);
        }
    } else if (hertz > 0) {
        begin_floats(file, 1, TONE_RATE);
        for (int i = 0; i < TONE_RATE; i++) {
            put_float(file, 0.5 * sin(TURN * hertz * i / TONE_RATE));
        }
    } else {
        return false;
    }
    return true;
}

bool load_path(buffer *file, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (stream) {
        file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
        fclose(stream);
    }
    return stream != NULL;
}

bool load(buffer *file, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", SOUNDS, name);
    return load_path(file, path) || make_up(file, name);
}

static bool read_file(void *user, const char *path, coir_file *file)
{
    (void)user;
    buffer *made = malloc(sizeof *made);
    if (!made || !load(made, path)) {
        free(made);
        return false;
    }
    *file = (coir_file){made->bytes, made->size, free, made};
    return true;
}

/* ---- The director ---- */

bool open_director(coir_speaker speaker, int rate)
{
    coir_director_destroy(director);
    taped = 0;
    director = coir_director_create(&(coir_director_desc){.read = read_file, .speaker = speaker, .mix_rate = rate});
    return director != NULL;
}

int audio_set_up(void **state)
{
    (void)state;
    return open_director(COIR_SPEAKER_HOST, 0) ? 0 : 1;
}

int audio_tear_down(void **state)
{
    (void)state;
    coir_director_destroy(director);
    director = NULL;
    return allocations_live() == 0 ? 0 : 1;
}

coir_voice play(const char *name, coir_voice_desc desc)
{
    coir_voice voice = coir_sound_play(coir_sound_load(director, name), &desc);
    assert_true(voice.id != 0);
    return voice;
}

void record(int frames)
{
    assert_true(taped + frames <= TAPE_FRAMES);
    assert_true(coir_director_mix(director, &tape[taped][0], (size_t)frames));
    taped += frames;
}

void run(int count)
{
    for (int i = 0; i < count; i++) {
        assert_true(coir_director_advance(director, 1.0 / 60));
        record(FRAME);
    }
}

/* ---- Measures ---- */

double peak(int side, int first)
{
    double most = 0;
    for (int i = first; i < taped; i++) {
        assert_true(isfinite(tape[i][side]));
        most = fmax(most, fabsf(tape[i][side]));
    }
    return most;
}

double largest_step(int side, int first)
{
    double most = 0;
    for (int i = first + 1; i < taped; i++) {
        most = fmax(most, fabsf(tape[i][side] - tape[i - 1][side]));
    }
    return most;
}

/* The stretch must hold a whole number of cycles. */
double strength(int side, int first, double hertz, double *rest)
{
    double sine = 0, cosine = 0, left_over = 0, count = taped - first;
    for (int i = first; i < taped; i++) {
        sine += tape[i][side] * sin(TURN * hertz * i / RATE) * 2 / count;
        cosine += tape[i][side] * cos(TURN * hertz * i / RATE) * 2 / count;
    }
    for (int i = first; i < taped; i++) {
        left_over += pow(tape[i][side] - sine * sin(TURN * hertz * i / RATE) - cosine * cos(TURN * hertz * i / RATE), 2);
    }
    *rest = sqrt(2 * left_over / count);
    return hypot(sine, cosine);
}
