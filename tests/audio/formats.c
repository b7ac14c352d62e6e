/* The decoders, on files as tools write them and on damaged ones. */
#include "audio/rig.h"
#include "codec/audio.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    ROOM = 70000
};

static buffer file;
static float heard[2][ROOM];

static coir_audio_facts decode(void)
{
    assert_true(coir_audio_recognise(file.bytes, file.size));
    coir_decoder *decoder = coir_decoder_open("x", file.bytes, file.size);
    assert_non_null(decoder);
    coir_audio_facts facts = *coir_decoder_facts(decoder);
    coir_decoder_read(decoder, heard[LEFT], heard[RIGHT], ROOM);
    coir_decoder_close(decoder);
    return facts;
}

static coir_audio_facts decode_named(const char *name)
{
    assert_true(load(&file, name));
    return decode();
}

static void assert_refused(coir_error code, const char *words)
{
    coir_audio_facts facts;
    assert_false(coir_audio_describe("x", file.bytes, file.size, &facts));
    assert_error(code, words);
    assert_int_equal(allocations_live(), 0);
}

static void put_chunk(const char *id, uint32_t size, const char *contents)
{
    put_text(&file, id);
    put_number(&file, size, 4);
    put_text(&file, contents);
}

static void put_extensible(int tag, int channels, int bits, uint32_t speakers)
{
    put_format(&file, 40, 0xFFFE, channels, 8000, bits);
    put_number(&file, 22, 2);
    put_number(&file, (uint64_t)bits, 2);
    put_number(&file, speakers, 4);
    put_number(&file, 0x0010000000000000U | (uint64_t)tag, 8);
    put_number(&file, 0x719B3800AA000080U, 8);
}

static void every_wav_encoding_gives_its_exact_values(void **state)
{
    (void)state;
    static const struct {
        int tag, bits;
        uint64_t code;
        double value;
    } cases[] = {
        {1, 8, 0x00, -1},
        {1, 8, 0xC0, 0.5},
        {1, 12, 0x4000, 0.5},
        {1, 16, 0x8000, -1},
        {1, 16, 1, 1.0 / 32768},
        {1, 24, 0xFFFFFF, -1.0 / 8388608},
        {1, 32, 0xC0000000, -0.5},
        {3, 32, 0x3E800000, 0.25},
        {3, 64, 0xBFE8000000000000U, -0.75},
        {3, 32, 0x7FC00000, 0},
        {3, 32, 0x7F800000, 8},
        {3, 64, 0xFFEFFFFFFFFFFFFFU, -8},
        {6, 8, 0xD5, 8.0 / 32768},
        {6, 8, 0x2A, -32256.0 / 32768},
        {7, 8, 0xFF, 0},
        {7, 8, 0x80, 32124.0 / 32768},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        int tag = cases[i / 2].tag, bits = cases[i / 2].bits, width = (bits + 7) / 8;
        put_header(&file);
        if (i % 2 == 0) {
            put_format(&file, 16, tag, 1, 8000, bits);
        } else {
            put_extensible(tag, 1, bits, 4);
        }
        put_chunk("data", (uint32_t)width, "");
        put_number(&file, cases[i / 2].code, width);
        assert_int_equal(decode().frames, 1);
        assert_near(heard[LEFT][0], cases[i / 2].value, 0);
    }
}

static void other_chunks_are_passed_whether_padded_or_not(void **state)
{
    (void)state;
    for (int padding = 0; padding < 2; padding++) {
        put_header(&file);
        put_chunk("JUNK", 3, "abc");
        put_number(&file, 0, padding);
        put_chunk("data", 3, "\xC0\xC0\xC0");
        put_number(&file, 0, padding);
        put_chunk("bext", 4, "data");
        put_format(&file, 16, 1, 1, 8000, 8);
        put_chunk("LIST", 4, "INFO");
        assert_int_equal(decode().frames, 3);
        assert_near(heard[LEFT][2], 0.5, 0);
        assert_near(heard[LEFT][3], 0, 0);
    }
}

static void a_wrong_size_of_data_means_the_rest_of_the_file(void **state)
{
    (void)state;
    const uint32_t sizes[] = {0, 1000, 0x7FFFFFFF, UINT32_MAX};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        put_header(&file);
        put_format(&file, 16, 1, 2, 8000, 16);
        put_chunk("data", sizes[i], "fourteen bytes");
        assert_int_equal(decode().frames, 3);
    }

    put_header(&file);
    put_format(&file, 16, 1, 2, 8000, 16);
    put_chunk("data", 0, "");
    put_chunk("LIST", 4, "INFO");
    assert_int_equal(decode().frames, 0);
}

static void assert_tone(int first, int end, double tolerance)
{
    for (int i = first; i < end; i++) {
        assert_near(heard[LEFT][i], tone(LEFT, i), tolerance);
        assert_near(heard[RIGHT][i], tone(RIGHT, i), tolerance);
    }
}

static void both_kinds_of_adpcm_decode_without_their_padding(void **state)
{
    (void)state;
    assert_int_equal(decode_named("ima.wav").frames, 1500);

    /* This encoder takes a few frames to settle at the start of each block. */
    assert_tone(30, 505, 0.01);
    assert_tone(1030, 1500, 0.01);
    assert_int_equal(decode_named("ms.wav").frames, 1500);
    assert_tone(30, 1500, 0.01);

    file.bytes[46] ^= 1; /* the second pair of coefficients */
    assert_refused(COIR_ERROR_UNSUPPORTED, "coefficients of its own");
}

static void more_than_two_channels_are_mixed_down_by_their_speakers(void **state)
{
    (void)state;
    put_header(&file);
    put_extensible(1, 4, 8, 0x20D); /* front left, centre, bass, side left */
    put_chunk("data", 16, "\xC0\x80\x80\x80\x80\xC0\x80\x80\x80\x80\xC0\x80\x80\x80\x80\xC0");
    assert_int_equal(decode().channels, 4);
    const double expected[2][4] = {{0.5, 0.35355, 0, 0.35355}, {0, 0.35355, 0, 0}};
    for (int i = 0; i < 8; i++) {
        assert_near(heard[i / 4][i % 4], expected[i / 4][i % 4], 1e-4);
    }

    assert_int_equal(decode_named("four.ogg").channels, 4);
    for (int i = 0; i < 2900; i++) {
        assert_near(heard[LEFT][i], tone(LEFT, i), 0.04);
        assert_near(heard[RIGHT][i], sqrt(0.5) * tone(RIGHT, i), 0.04);
    }
    assert_int_equal(decode_named("six.ogg").channels, 6);
}

static void compressed_files_have_the_length_and_place_of_their_source(void **state)
{
    (void)state;
    for (int i = 0; i < TONE_COUNT; i++) {
        coir_audio_facts facts = decode_named(tones[i]);
        assert_string_equal(facts.format, tones[i] + strlen("tone."));
        assert_true(facts.channels == 2 && facts.rate == TONE_RATE && facts.frames == TONE_FRAMES);
        assert_tone(0, TONE_FRAMES, 0.015);
    }
}

/* Sound is the same on every platform, bit for bit. These change only with a new version of a library. */
static void decoded_samples_have_their_known_hashes(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        int frames;
        uint32_t crc;
    } cases[] = {
        {"ima.wav", 1500, 0xC34CDA09},         {"ms.wav", 1500, 0xBBB8EE09},     {"tone.flac", TONE_FRAMES, 0xE12C6449},
        {"tone.ogg", TONE_FRAMES, 0x08BC116D}, {"sweep.ogg", 30001, 0xCEA9AED2}, {"four.ogg", 3000, 0xFE5072C4},
        {"tone.mp3", TONE_FRAMES, 0x371BD347}, {"sweep.mp3", 30001, 0x1DB2756A}, {"mixed.mp3", 28044, 0x2BE81AA9},
    };
    int wrong = 0;
    for (size_t i = 0; i < COUNT(cases); i++) {
        memset(heard, 0, sizeof heard);
        assert_int_equal(decode_named(cases[i].name).frames, cases[i].frames);
        uint32_t crc = (uint32_t)crc32(0, (const Bytef *)heard, sizeof heard);
        if (crc != cases[i].crc) {
            print_message("%s has the hash 0x%08X\n", cases[i].name, (unsigned)crc);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void flac_has_its_loop_points_and_needs_no_stated_length(void **state)
{
    (void)state;
    coir_audio_facts facts = decode_named("piped.flac");
    assert_true(facts.frames == 5000 && facts.loop_start == 100 && facts.loop_end == TONE_RATE / 10);
    assert_tone(0, 5000, 1e-4);

    assert_true(load(&file, "tone.flac"));
    put_text(&file, "TAG and the rest of one");
    assert_int_equal(decode().frames, TONE_FRAMES);
    file.size -= 100;
    assert_refused(COIR_ERROR_FORMAT, "cut short");
}

static void any_damage_to_a_flac_frame_is_refused(void **state)
{
    (void)state;
    const char *const names[] = {"tone.flac", "piped.flac"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_true(load(&file, names[i]));
        size_t first = 42;
        while (file.bytes[first] != 0xFF || file.bytes[first + 1] != 0xF8) {
            first++;
        }
        for (size_t place = first; place < file.size; place += 1 + (place - first) / 100) {
            file.bytes[place] ^= (uint8_t)(1 << place % 8);
            assert_refused(COIR_ERROR_FORMAT, "FLAC frame");
            file.bytes[place] ^= (uint8_t)(1 << place % 8);
        }
    }
}

static void a_damaged_mp3_frame_or_adpcm_block_is_refused(void **state)
{
    (void)state;
    const char *const names[] = {"bare.mp3", "tone.mp3", "sweep.mp3"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_true(load(&file, names[i]));
        memset(file.bytes + file.size / 4, 0, file.size / 8);
        assert_refused(COIR_ERROR_FORMAT, "an MP3 frame is damaged");
    }

    const char *const adpcm[] = {"ms.wav", "ima.wav"};
    for (size_t i = 0; i < COUNT(adpcm); i++) {
        assert_true(load(&file, adpcm[i]));
        size_t place = 12;
        while (memcmp(file.bytes + place, "data", 4) != 0) {
            place++;
        }
        file.bytes[place + 8 + 2 * i] = 89;
        assert_refused(COIR_ERROR_FORMAT, "an ADPCM block is damaged");
    }
}

static void vorbis_survives_any_refusal_of_memory(void **state)
{
    (void)state;
    assert_true(load(&file, "sweep.ogg"));
    long granted = 0;
    for (bool refused = true; refused; granted++) {
        allocation_fail_after(granted);
        coir_decoder *decoder = coir_decoder_open("x", file.bytes, file.size);
        coir_decoder *copy = decoder ? coir_decoder_copy(decoder, "x") : NULL;
        if (copy) {
            coir_decoder_read(copy, heard[LEFT], heard[RIGHT], 1000);
        } else {
            assert_int_equal(coir_error_code(), COIR_ERROR_MEMORY);
        }
        refused = allocation_failed();
        coir_decoder_close(copy);
        coir_decoder_close(decoder);
        assert_int_equal(allocations_live(), 0);
    }
    allocation_fail_after(-1);

    /* So the libraries' own requests were among them. */
    assert_true(granted > 100);
}

static void a_vorbis_stream_that_was_cut_begins_at_the_cut(void **state)
{
    (void)state;
    static float whole[ROOM];
    assert_int_equal(decode_named("sweep.ogg").frames, 30001);
    memcpy(whole, heard[LEFT], sizeof whole);
    assert_int_equal(decode_named("tail.ogg").frames, 30001 - 10007);
    assert_memory_equal(heard[LEFT], whole + 10007, (30001 - 10007) * sizeof(float));

    put_text(&file, "TAG and the rest of one");
    assert_int_equal(decode().frames, 30001 - 10007);
}

static void assert_copy_seeks_exactly(void)
{
    int frames = (int)decode().frames;
    coir_decoder *original = coir_decoder_open("x", file.bytes, file.size), *copy = coir_decoder_copy(original, "x");
    coir_decoder_close(original);
    uint64_t dice = 1;
    for (int i = 0; i < 30; i++) {
        int first = i % 10 == 9 ? 0 : (int)roll(&dice, (uint32_t)frames);
        float left[600], right[600];
        coir_decoder_seek(copy, first);
        coir_decoder_read(copy, left, right, 600);
        for (int k = 0; k < 600; k++) {
            assert_near(left[k], heard[LEFT][first + k], 0);
        }
    }
    coir_decoder_close(copy);
}

static void a_seek_gives_what_reading_from_the_start_does(void **state)
{
    (void)state;
    const char *names[] = {"tone.wav", "ima.wav",  "ms.wav",    "sweep.ogg", "tail.ogg",  "sweep.mp3",
                           "bare.mp3", "free.mp3", "mixed.mp3", "tone.flac", "piped.flac"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_true(load(&file, names[i]));
        assert_copy_seeks_exactly();
    }
}

static void mp3_frames_are_counted_whatever_the_header_says(void **state)
{
    (void)state;
    assert_true(load(&file, "sweep.mp3"));
    assert_int_equal(decode().frames, 30001);
    memcpy(file.bytes + file.size, file.bytes, file.size);
    file.size *= 2;
    assert_in_range(decode().frames, 60002, 65000);
    assert_copy_seeks_exactly();
    file.size /= 4;
    assert_in_range(decode().frames, 10000, 20000);

    static buffer frames;
    int64_t length = decode_named("bare.mp3").frames;
    frames = file;
    put_header(&file);
    put_format(&file, 16, 0x55, 1, 22050, 0);
    put_chunk("data", (uint32_t)frames.size, "");
    memcpy(file.bytes + file.size, frames.bytes, frames.size);
    file.size += frames.size;
    assert_int_equal(decode().frames, length);

    /* A recording of a stream begins in the middle of a frame. */
    file.size = frames.size - 9;
    memcpy(file.bytes, frames.bytes + 9, file.size);
    assert_int_equal(decode().frames, length - 576);
}

/* Bytes such as a picture has, with a lone header of another layout in every 50. */
static void put_false_frames(void)
{
    put_text(&file, "cover art");
    for (int i = 0; i < 60; i++) {
        put_text(&file, "\xFF\xFB\x90\x44 and then the forty-six bytes that follow it..");
    }
}

static void only_true_mp3_frames_are_played(void **state)
{
    (void)state;
    assert_int_equal(decode_named("free.mp3").frames, 30001);

    static buffer whole;
    static float clean[ROOM];
    int64_t length = decode_named("bare.mp3").frames;
    memcpy(clean, heard[LEFT], sizeof clean);
    whole = file;

    /* Ten frames take this much, at 16 kilobits a second. */
    size_t gap = 720;
    file.size = gap;
    put_false_frames();
    memcpy(file.bytes + file.size, whole.bytes + gap, whole.size - gap);
    file.size += whole.size - gap;
    put_false_frames();
    assert_int_equal(decode().frames, length);
    assert_memory_equal(heard[LEFT], clean, sizeof clean);
    assert_copy_seeks_exactly();
}

static void put_file(const char *name)
{
    static buffer other;
    assert_true(load(&other, name));
    memcpy(file.bytes + file.size, other.bytes, other.size);
    file.size += other.size;
}

static void put_noise(uint64_t *dice, size_t size, uint32_t values)
{
    for (size_t i = 0; i < size; i++) {
        put_number(&file, roll(dice, values), 1);
    }
}

static void an_mp3_loads_whatever_is_saved_around_it(void **state)
{
    (void)state;
    static const struct {
        const char *before;
        size_t zeros;
        const char *after;
        size_t noise;
    } cases[] = {
        {"", 20000, "", 0},
        {"\xEF\xBB\xBF\r\n", 0, "", 0},
        {"ICY 200 OK\r\ncontent-type: audio/mpeg\r\n\r\n", 0, "", 0},
        {"APETAGEX", 500, "TAG", 125},
        {"", 0, "APETAGEX", 200000},
        {"", 3, "LYRICSBEGIN", 3000},
    };
    uint64_t dice = 5;
    for (size_t i = 0; i < COUNT(cases); i++) {
        file.size = 0;
        put_text(&file, cases[i].before);
        put_noise(&dice, cases[i].zeros, 1);
        put_file("tone.mp3");
        put_text(&file, cases[i].after);
        put_noise(&dice, cases[i].noise, 256);
        assert_int_equal(decode().frames, TONE_FRAMES);
    }
}

static void assert_no_sound(const char *words)
{
    assert_false(coir_audio_recognise(file.bytes, file.size));
    assert_refused(COIR_ERROR_FORMAT, words);
}

static void another_sort_of_file_is_refused_even_with_mp3_frames_in_it(void **state)
{
    (void)state;
    const char *cases[][2] = {{"II*", "a TIFF image"},    {"\x89PNG", "a PNG image"},   {"BM", "a BMP image"},
                              {"OTTO", "a font"},         {"PK\3\4", "a zip archive"},  {"RIFF....AVI ", "a video"},
                              {"\xFF\xD8\xFF", "a JPEG"}, {"....ftypisom", "an MPEG-4"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        file.size = 0;
        put_text(&file, cases[i][0]);
        put_number(&file, 0, 8);
        put_file("tone.mp3");
        assert_no_sound(cases[i][1]);
    }
}

/* Raw pixels have no signature, and a flat colour that looks like a header is followed by another at any distance. */
static void pixels_and_random_bytes_are_not_an_mp3(void **state)
{
    (void)state;
    uint64_t dice = 11;
    for (uint32_t round = 0; round < 2 * 32 * 64; round++) {
        uint32_t color = 0xFF | (0xE0 + round / 2 % 32) << 8 | (round / 64) << 18 | roll(&dice, 256) << 24;
        file.size = 0;
        put_noise(&dice, roll(&dice, 2) ? 18 : 0, 2);
        for (int i = 0; i < 800; i++) {
            put_number(&file, color, round % 2 ? 3 : 4);
        }
        coir_audio_facts facts;
        assert_false(coir_audio_describe("x", file.bytes, file.size, &facts));
    }
    for (int round = 0; round < 200; round++) {
        file.size = 0;
        put_noise(&dice, 1 + roll(&dice, 12000), 256);
        assert_no_sound("not a WAV");
    }
}

static void a_refusal_names_the_file_the_place_and_the_cause(void **state)
{
    (void)state;
    static const struct {
        int tag, channels, rate, bits;
        coir_error code;
        const char *words;
    } cases[] = {
        {1, 0, 8000, 16, COIR_ERROR_FORMAT, "x: at byte 22: it has no channels"},
        {1, 17, 8000, 16, COIR_ERROR_LIMIT, "17 channels"},
        {1, 1, 384001, 16, COIR_ERROR_LIMIT, "384001 Hz"},
        {3, 1, 8000, 16, COIR_ERROR_UNSUPPORTED, "at byte 34: samples of 16 bits"},
        {0x31, 1, 8000, 0, COIR_ERROR_UNSUPPORTED, "0x0031"},
        {0x11, 1, 8000, 4, COIR_ERROR_FORMAT, "too small"},
        {1, 1, 8000, 16, COIR_ERROR_FORMAT, "at byte 36: the file ends with no data chunk"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        put_header(&file);
        put_format(&file, 16, cases[i].tag, cases[i].channels, cases[i].rate, cases[i].bits);
        assert_refused(cases[i].code, cases[i].words);
    }

    load(&file, "tone.flac");
    file.bytes[20] |= 1; /* the highest bit of the samples' size, which makes 16 into 32 */
    assert_refused(COIR_ERROR_UNSUPPORTED, "FLAC of 32 bits");

    load(&file, "sweep.ogg");
    file.bytes[200] ^= 1;
    assert_refused(COIR_ERROR_FORMAT, "x: at byte 58: an Ogg page does not match its checksum");
    file.size = 100;
    assert_refused(COIR_ERROR_FORMAT, "at byte 58: the file is cut short");
    file.size = 0;
    assert_refused(COIR_ERROR_FORMAT, "empty");
    put_text(&file, "\xFF\xFE<\1?\1x\1m\1l\1");
    assert_false(coir_audio_recognise(file.bytes, file.size));
    assert_refused(COIR_ERROR_FORMAT, "not a WAV");
}

static void other_formats_are_named(void **state)
{
    (void)state;
    load(&file, "sweep.ogg");
    memcpy(file.bytes + 28, "OpusHead", 8);
    mend_checksums(&file);
    assert_refused(COIR_ERROR_UNSUPPORTED, "Opus is not supported");

    load(&file, "sweep.ogg");
    memcpy(file.bytes + file.size, file.bytes, file.size);
    file.size *= 2;
    assert_refused(COIR_ERROR_UNSUPPORTED, "chain");

    file.size = 0;
    put_text(&file, "FORM....AIFF");
    assert_true(coir_audio_recognise(file.bytes, file.size));
    assert_refused(COIR_ERROR_UNSUPPORTED, "AIFF is not supported");
}

/* The copy is exactly as long as the file, so that the sanitizer sees a read past its end. */
static bool survives(void)
{
    uint8_t *bytes = malloc(file.size);
    assert_non_null(bytes);
    coir_decoder *decoder = coir_decoder_open("x", memcpy(bytes, file.bytes, file.size), file.size);
    if (decoder) {
        coir_decoder_read(decoder, heard[LEFT], heard[RIGHT], 4000);
        coir_decoder_seek(decoder, coir_decoder_facts(decoder)->frames / 2);
        coir_decoder_read(decoder, heard[LEFT] + 4000, heard[RIGHT], 1000);
        for (int i = 0; i < 5000; i++) {
            assert_true(isfinite(heard[LEFT][i]));
        }
    } else {
        assert_non_null(strstr(coir_error_message(), "x: at byte "));
    }
    coir_decoder_close(decoder);
    free(bytes);
    return decoder != NULL;
}

static void damaged_files_are_refused_or_play_finite_samples(void **state)
{
    (void)state;
    const char *names[] = {"ima.wav",  "ms.wav",    "tone.wav", "sweep.ogg", "tone.ogg",
                           "four.ogg", "sweep.mp3", "free.mp3", "tone.flac", "piped.flac"};
    uint64_t dice = 7;
    int played = 0;
    for (size_t round = 0; round < 100 * COUNT(names); round++) {
        load(&file, names[round % COUNT(names)]);
        for (uint32_t hits = 1 + roll(&dice, 4); hits > 0; hits--) {
            file.bytes[roll(&dice, roll(&dice, 3) == 0 ? 90 : (uint32_t)file.size)] ^= (uint8_t)(1 + roll(&dice, 255));
        }
        file.size = roll(&dice, 8) == 0 ? 1 + roll(&dice, (uint32_t)file.size) : file.size;
        mend_checksums(&file);
        played += survives();
    }
    assert_in_range(played, 100, 950);
    assert_int_equal(allocations_live(), 0);
}

static void files_from_real_games_have_their_known_facts(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        int frames;
    } cases[] = {{"wav-pickup/pickup_coin.wav", 23882}, {"ogg-gem/gem-0.ogg", 56420}, {"mp3-coin/Coin.mp3", 17201}};
    const char *corpus = getenv("COIR_CORPUS");
    if (!corpus) {
        print_message("COIR_CORPUS does not name a folder of real games' files\n");
        skip();
    }
    for (size_t i = 0; i < COUNT(cases); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/audio/%s", corpus, cases[i].path);
        assert_true(load_path(&file, path));
        coir_audio_facts facts = decode();
        assert_true(facts.channels == 1 && facts.rate == 44100 && facts.frames == cases[i].frames);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wav_encoding_gives_its_exact_values),
        cmocka_unit_test(other_chunks_are_passed_whether_padded_or_not),
        cmocka_unit_test(a_wrong_size_of_data_means_the_rest_of_the_file),
        cmocka_unit_test(both_kinds_of_adpcm_decode_without_their_padding),
        cmocka_unit_test(more_than_two_channels_are_mixed_down_by_their_speakers),
        cmocka_unit_test(compressed_files_have_the_length_and_place_of_their_source),
        cmocka_unit_test(decoded_samples_have_their_known_hashes),
        cmocka_unit_test(flac_has_its_loop_points_and_needs_no_stated_length),
        cmocka_unit_test(any_damage_to_a_flac_frame_is_refused),
        cmocka_unit_test(a_damaged_mp3_frame_or_adpcm_block_is_refused),
        cmocka_unit_test(vorbis_survives_any_refusal_of_memory),
        cmocka_unit_test(a_vorbis_stream_that_was_cut_begins_at_the_cut),
        cmocka_unit_test(a_seek_gives_what_reading_from_the_start_does),
        cmocka_unit_test(mp3_frames_are_counted_whatever_the_header_says),
        cmocka_unit_test(only_true_mp3_frames_are_played),
        cmocka_unit_test(an_mp3_loads_whatever_is_saved_around_it),
        cmocka_unit_test(another_sort_of_file_is_refused_even_with_mp3_frames_in_it),
        cmocka_unit_test(pixels_and_random_bytes_are_not_an_mp3),
        cmocka_unit_test(a_refusal_names_the_file_the_place_and_the_cause),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(damaged_files_are_refused_or_play_finite_samples),
        cmocka_unit_test(files_from_real_games_have_their_known_facts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
