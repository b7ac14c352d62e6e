#include "kinds.h"
#include "print.h"

#include "codec/audio.h"

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    coir_audio_facts facts;
    if (!coir_audio_describe(path, bytes, size, &facts)) {
        return false;
    }
    coir_print_text("kind", "audio");
    coir_print_text("format", facts.format);
    coir_print_count("channels", facts.channels);
    coir_print_count("rate", facts.rate);
    coir_print_count("frames", facts.frames);
    coir_print_number("seconds", (double)facts.frames / facts.rate);
    if (facts.has_loop_points) {
        coir_print_count("loop_start", facts.loop_start);
        coir_print_count("loop_end", facts.loop_end);
    }
    return true;
}

const coir_kind coir_kind_audio = {"audio: WAV, Ogg Vorbis, MP3", coir_audio_recognise, inspect};
