# WAV, MP3, FLAC and Ogg Vorbis.

# Only the decoders. With SIMD, the samples of an MP3 would differ between processors.
set(unused DEVICE_IO THREADING ENGINE NODE_GRAPH RESOURCE_MANAGER ENCODING GENERATION AVX2 NEON)
list(TRANSFORM unused PREPEND MA_NO_)
set(options ${unused} MA_DR_MP3_NO_SIMD MA_DR_FLAC_NO_SIMD MA_DR_FLAC_NO_OGG MA_DR_MP3_FLOAT_OUTPUT MA_DR_WAV_LIBSNDFILE_COMPAT)
coir_header(include/miniaudio.h FROM miniaudio/extras/miniaudio_split/miniaudio.h DEFINE ${options})
coir_third_party(miniaudio FOLDER extras/miniaudio_split SOURCES miniaudio.c DEFINE ${options} NDEBUG)

# Coir calls the three decoders without ma_decoder, which would link converters too, and cannot seek quickly in an MP3. Their
# headers are parts of miniaudio.c.
file(READ ${COIR_SOURCES}/miniaudio/extras/miniaudio_split/miniaudio.c text)
foreach(format wav flac mp3)
    string(FIND "${text}" "/* dr_${format}_h begin */" begin)
    string(FIND "${text}" "/* dr_${format}_h end */" end)
    math(EXPR length "${end} - ${begin}")
    string(SUBSTRING "${text}" ${begin} ${length} part)
    file(CONFIGURE OUTPUT include/miniaudio_${format}.h CONTENT "#include <miniaudio.h>\n@part@" @ONLY)
endforeach()

function(coir_configure_ogg)
    set(INCLUDE_INTTYPES_H 0)
    set(INCLUDE_STDINT_H 1)
    set(INCLUDE_SYS_TYPES_H 0)
    foreach(bits 16 32 64)
        set(SIZE${bits} int${bits}_t)
        set(USIZE${bits} uint${bits}_t)
    endforeach()
    configure_file(${COIR_SOURCES}/ogg/include/ogg/config_types.h.in include/ogg/config_types.h @ONLY)
endfunction()
coir_configure_ogg()

# libvorbis does not check for a failed malloc, so both libraries get their memory from src/codec/audio_ogg_heap.c.
coir_header(include/ogg/ogg.h FROM ogg/include/ogg/ogg.h)
coir_header(include/ogg/os_types_stock.h FROM ogg/include/ogg/os_types.h REMOVE "#define _ogg_[a-z]+ +[a-z]+\n")
file(CONFIGURE OUTPUT include/ogg/os_types.h @ONLY CONTENT [[
#include <ogg/os_types_stock.h>
#include <stddef.h>
void *coir_ogg_realloc(void *memory, size_t size);
void *coir_ogg_calloc(size_t count, size_t size);
void coir_ogg_free(void *memory);
#define _ogg_malloc(size) coir_ogg_realloc(NULL, size)
#define _ogg_calloc coir_ogg_calloc
#define _ogg_realloc coir_ogg_realloc
#define _ogg_free coir_ogg_free
]])
coir_third_party(ogg FOLDER src SOURCES bitwise.c framing.c)

coir_third_party(vorbis FOLDER lib HEADERS ../include/vorbis INCLUDE .
    SOURCES bitrate.c block.c codebook.c envelope.c floor1.c info.c lpc.c mapping0.c psy.c registry.c res0.c sharedbook.c
        smallft.c synthesis.c vorbisfile.c window.c)

# The C library's sin, cos and exp differ between platforms, and two parts of the decoder use them. The tables of the MDCT get a
# series instead. Floor 0, which only the earliest encoders wrote, is refused.
file(CONFIGURE OUTPUT vorbis/portable.c @ONLY CONTENT [[
#include <math.h>

/* Taylor's series, for angles up to pi. */
static double series(double x, double term, int power)
{
    double sum = 0;
    for (; power < 32; power += 2) {
        sum += term;
        term *= -x * x / ((power + 1) * (power + 2));
    }
    return sum;
}
#define sin(x) series(x, x, 1)
#define cos(x) series(x, 1, 0)
#include "mdct.c"

#include "codec_internal.h"

static vorbis_info_floor *refuse(vorbis_info *info, oggpack_buffer *bits)
{
    return NULL;
}

static void free_nothing(vorbis_info_floor *floor)
{
}

const vorbis_func_floor floor0_exportbundle = {.unpack = refuse, .free_info = free_nothing};
]])
target_sources(coir-vorbis PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/vorbis/portable.c)
