/* Loop points in WAV and Ogg files. */
#include "audio/rig.h"
#include "base/error.h"
#include "codec/audio.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAMES = 30001, /* of sweep.ogg, and of the WAV files that are made here */
    SWEEP_RATE = 22050,
    FORWARDS = 0,
    BACKWARDS = 2,
};

static buffer file;
static float whole[FRAMES];

/* ---- Files ---- */

static void put_bytes(const void *bytes, size_t size)
{
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
}

/* Each loop is a type, its first frame and its last. */
static void put_sampler(const uint32_t (*loops)[3], size_t count)
{
    put_text(&file, "smpl");
    put_number(&file, 36 + 24 * count, 4);
    put_bytes((uint8_t[28]){0}, 28);
    put_number(&file, count, 8);
    for (size_t i = 0; i < count; i++) {
        put_number(&file, i, 4);
        for (int field = 0; field < 3; field++) {
            put_number(&file, loops[i][field], 4);
        }
        put_number(&file, 0, 8);
    }
}

static void make_wav(const uint32_t (*loops)[3], size_t count)
{
    uint64_t dice = 1;
    put_header(&file);
    put_format(&file, 16, 1, 1, SWEEP_RATE, 16);
    put_text(&file, "data");
    put_number(&file, (uint64_t)2 * FRAMES, 4);
    for (int i = 0; i < FRAMES; i++) {
        put_number(&file, roll(&dice, 8000), 2);
    }
    put_sampler(loops, count);
}

/* Pages of up to 200 segments, numbered on from `sequence`, which hold the packet alone. */
static void put_packet(const uint8_t *first_page, const uint8_t *packet, size_t size, uint32_t *sequence)
{
    for (size_t done = 0, left = size / 255 + 1; left > 0;) {
        size_t count = left < 200 ? left : 200, length = count < left ? 255 * count : size - done;
        put_text(&file, "OggS");
        put_number(&file, done > 0 ? 0x100 : 0, 2);
        put_number(&file, 0, 8);
        put_bytes(first_page + 14, 4);
        put_number(&file, (*sequence)++, 8);
        put_number(&file, count, 1);
        for (size_t i = 0; i < count; i++) {
            put_number(&file, --left > 0 ? 255 : size % 255, 1);
        }
        put_bytes(packet + done, length);
        done += length;
    }
}

static void put_string(buffer *packet, const char *text, size_t size)
{
    put_number(packet, size, 4);
    memcpy(packet->bytes + packet->size, text, size);
    packet->size += size;
}

/* sweep.ogg, with cover art of `art_size` bytes and then `comments`, each of which ends in a semicolon. */
static void make_ogg(const char *comments, size_t art_size)
{
    static buffer sweep, packet;
    static const char art[100000] = "METADATA_BLOCK_PICTURE=";
    assert_true(load(&sweep, "sweep.ogg"));
    size_t count = 1;
    for (const char *c = comments; *c != '\0'; c++) {
        count += *c == ';';
    }
    packet.size = 0;
    put_text(&packet, "\3vorbis");
    put_string(&packet, "LOOPSTART=1", 11); /* the vendor, which is no comment */
    put_number(&packet, count, 4);
    put_string(&packet, art, art_size);
    for (const char *c = comments; *c != '\0'; c = strchr(c, ';') + 1) {
        put_string(&packet, c, strcspn(c, ";"));
    }
    put_number(&packet, 1, 1);

    /* The second page has the old comments, in one segment, and then the setup. */
    size_t second = ogg_page_size(sweep.bytes), third = second + ogg_page_size(sweep.bytes + second);
    size_t setup = second + 27 + sweep.bytes[second + 26] + sweep.bytes[second + 27];
    uint32_t sequence = 1;
    file.size = 0;
    put_bytes(sweep.bytes, second);
    put_packet(sweep.bytes, packet.bytes, packet.size, &sequence);
    put_packet(sweep.bytes, sweep.bytes + setup, third - setup, &sequence);
    for (size_t page = third; page < sweep.size; page += ogg_page_size(sweep.bytes + page)) {
        sweep.bytes[page + 18] = (uint8_t)sequence++;
    }
    put_bytes(sweep.bytes + third, sweep.size - third);
    mend_checksums(&file);
}

static void make_looping(bool ogg, uint32_t start, uint32_t end)
{
    char comments[64];
    snprintf(comments, sizeof comments, "LOOPSTART=%u;LOOPLENGTH=%u;", (unsigned)start, (unsigned)(end - start));
    if (ogg) {
        make_ogg(comments, 0);
    } else {
        make_wav((const uint32_t[][3]){{FORWARDS, start, end - 1}}, 1);
    }
    coir_decoder *decoder = coir_decoder_open("x", file.bytes, file.size);
    assert_non_null(decoder);
    coir_decoder_read(decoder, whole, NULL, FRAMES);
    coir_decoder_close(decoder);
}

/* ---- Reading the points ---- */

static int warnings;

static void count_warning(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user;
    (void)code;
    warnings += level == COIR_LOG_WARNING && strstr(message, "the whole sound will loop");
}

/* An `end` of zero is for no loop points. */
static void assert_loop(int start, int end, int expected_warnings)
{
    coir_audio_facts facts;
    warnings = 0;
    coir_log_divert(count_warning, NULL);
    assert_true(coir_audio_describe("x", file.bytes, file.size, &facts));
    coir_log_divert(NULL, NULL);
    assert_int_equal(facts.has_loop_points, end > 0);
    assert_int_equal(facts.loop_start, start);
    assert_int_equal(facts.loop_end, end > 0 ? end : FRAMES);
    assert_int_equal(warnings, expected_warnings);
}

static void a_wav_files_loop_includes_its_last_frame(void **state)
{
    (void)state;
    make_wav((const uint32_t[][3]){{BACKWARDS, 1, 2}, {FORWARDS, 100, 199}, {FORWARDS, 3, 4}}, 3);
    assert_loop(100, 200, 0);
    file.size -= 25;
    assert_loop(1, 3, 0);
    make_wav((const uint32_t[][3]){{FORWARDS, 100, UINT32_MAX}}, 1);
    assert_loop(100, FRAMES, 0);
    make_wav((const uint32_t[][3]){{FORWARDS, 0, 0}}, 1);
    assert_loop(0, 0, 0);
    make_wav(NULL, 0);
    assert_loop(0, 0, 0);
    make_wav((const uint32_t[][3]){{FORWARDS, 200, 100}}, 1);
    assert_loop(0, 0, 1);
}

static void ogg_comments_are_read_in_their_usual_spellings(void **state)
{
    (void)state;
    static const struct {
        const char *comments;
        int start, end, warnings;
    } cases[] = {
        {"LOOPSTART=100;LOOPLENGTH=50;", 100, 150, 0},
        {"LoopLength=50;TITLE=x;loopstart=100;", 100, 150, 0},
        {"LOOP_START=100;LOOP_END=150;", 100, 150, 0},
        {"Loop-Begin= 100 ;loop len=50\r\n;", 100, 150, 0},
        {"LOOPSTART=100;LOOPLENGTH=50;LOOPEND=149;", 100, 150, 0},
        {"LOOPSTART=100;", 100, FRAMES, 0},
        {"LOOPSTART=100;LOOPLENGTH=0;LOOPEND=;", 100, FRAMES, 0},
        {"LOOPSTART=100;LOOPLENGTH=99999999;", 100, FRAMES, 0},
        {"LOOPEND=150;", 0, 150, 0},
        {"LOOPSTART=0.5;LOOPEND=00:00:01.20;", SWEEP_RATE / 2, SWEEP_RATE * 6 / 5, 0},
        {"LOOPSTART=0:01;", SWEEP_RATE, FRAMES, 0},
        {"LOOP=1;LOOPSTARTS=5;LOOPSTAR=5;LOOPSTART;", 0, 0, 0},
        {"LOOPSTART=soon;", 0, 0, 1},
        {"LOOPSTART=-5;", 0, 0, 1},
        {"LOOPSTART=1,000;", 0, 0, 1},
        {"LOOPSTART=99999999999999999999999;", 0, 0, 1},
        {"LOOPSTART=999999999999:999999999999;", 0, 0, 1},
        {"LOOPSTART=1:00;", 0, 0, 1},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        make_ogg(cases[i / 2].comments, i % 2 == 0 ? 0 : 100000);
        assert_loop(cases[i / 2].start, cases[i / 2].end, cases[i / 2].warnings);
    }
}

/* ---- Playing them ---- */

static bool read_made_file(void *user, const char *path, coir_file *found)
{
    (void)user;
    (void)path;
    *found = (coir_file){.bytes = file.bytes, .size = file.size};
    return true;
}

static coir_sound load_made_file(bool streamed, int mix_rate)
{
    coir_director_destroy(director);
    taped = 0;
    director = coir_director_create(
        &(coir_director_desc){.read = read_made_file, .speaker = COIR_SPEAKER_HOST, .mix_rate = mix_rate});
    return (streamed ? coir_music_load : coir_sound_load)(director, "made");
}

static uint32_t looped(uint32_t frame, uint32_t start, uint32_t end)
{
    return frame < end ? frame : start + (frame - start) % (end - start);
}

static void the_intro_plays_once_and_the_loop_repeats_to_the_sample(void **state)
{
    (void)state;
    uint64_t dice = 3;
    for (uint32_t round = 0; round < 24; round++) {
        uint32_t start = roll(&dice, 15000), end = start + 2 + roll(&dice, round < 8 ? 40 : 15000);
        uint32_t first = round % 3 == 0 ? roll(&dice, 3 * FRAMES) : 0;
        make_looping(round & 1, start, end);
        coir_voice_desc desc = {.loop = true, .position = (double)first / SWEEP_RATE};
        coir_sound_play(load_made_file(round & 2, SWEEP_RATE), &desc);

        long before = allocations_made();
        record(3 * FRAMES);
        assert_int_equal(allocations_made(), before);
        for (uint32_t i = first > 0 ? 256 : 0; i < 3 * FRAMES; i++) {
            assert_near(tape[i][LEFT], whole[looped(first + i, start, end)], 1e-5);
        }
    }
}

/* The filter reads on both sides of the seam, and must find the loop there, not the intro or the tail. */
static void a_resampled_loop_sounds_the_same_loaded_and_streamed(void **state)
{
    (void)state;
    static float loaded[TAPE_FRAMES][2];
    make_looping(false, 3000, 3000 + 4099);
    for (int streamed = 0; streamed < 2; streamed++) {
        memcpy(loaded, tape, sizeof loaded);
        coir_sound_play(load_made_file(streamed, RATE), &(coir_voice_desc){.loop = true, .pitch = 1.3f});
        record(TAPE_FRAMES);
    }
    assert_true(peak(LEFT, TAPE_FRAMES - 100) > 0.1);
    assert_memory_equal(loaded, tape, sizeof loaded);
}

static void the_position_follows_the_loop_at_any_frame_rate(void **state)
{
    (void)state;
    const int rates[] = {1, 30, 60, 144};
    make_looping(false, 5000, 12001);
    for (size_t i = 0; i < COUNT(rates); i++) {
        coir_voice voice = coir_sound_play(load_made_file(i % 2, RATE), &(coir_voice_desc){.loop = true});
        for (int frame = 0; frame < 10 * rates[i]; frame++) {
            coir_director_advance(director, 1.0 / rates[i]);
        }
        assert_near(coir_voice_position(voice) * SWEEP_RATE, looped(10 * SWEEP_RATE, 5000, 12001), 1e-6);
        coir_voice_seek(voice, 0.1);
        assert_near(coir_voice_position(voice), 0.1, 1e-9);
        coir_voice_seek(voice, 1);
        assert_near(coir_voice_position(voice) * SWEEP_RATE, looped(SWEEP_RATE, 5000, 12001), 1e-6);
    }
}

static void a_voice_that_does_not_loop_plays_the_whole_file(void **state)
{
    (void)state;
    make_looping(true, 5000, 12001);
    for (int streamed = 0; streamed < 2; streamed++) {
        coir_sound sound = load_made_file(streamed, SWEEP_RATE);
        coir_voice voice = coir_sound_play(sound, NULL);
        record(FRAMES + 100);
        for (int i = 0; i < taped; i++) {
            assert_near(tape[i][LEFT], i < FRAMES ? whole[i] : 0, 1e-5);
        }
        assert_near(coir_sound_duration(sound) * SWEEP_RATE, FRAMES, 1e-6);
        coir_director_advance(director, 1);
        assert_near(coir_voice_position(voice), 1, 0);
        coir_director_advance(director, 1);
        assert_false(coir_voice_alive(voice));
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wav_files_loop_includes_its_last_frame),
        cmocka_unit_test(ogg_comments_are_read_in_their_usual_spellings),
        audio_test(the_intro_plays_once_and_the_loop_repeats_to_the_sample),
        audio_test(a_resampled_loop_sounds_the_same_loaded_and_streamed),
        audio_test(the_position_follows_the_loop_at_any_frame_rate),
        audio_test(a_voice_that_does_not_loop_plays_the_whole_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
