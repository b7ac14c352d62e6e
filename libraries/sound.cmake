# WAV, MP3, FLAC and Ogg Vorbis.

# Only the decoders. With SIMD, the samples of an MP3 would differ between processors.
set(unused DEVICE_IO THREADING ENGINE NODE_GRAPH RESOURCE_MANAGER ENCODING GENERATION SSE2 AVX2 NEON)
list(TRANSFORM unused PREPEND MA_NO_)
coir_header(include/miniaudio.h FROM miniaudio/extras/miniaudio_split/miniaudio.h DEFINE ${unused})
coir_third_party(miniaudio FOLDER extras/miniaudio_split SOURCES miniaudio.c
    DEFINE ${unused} MA_DR_MP3_NO_SIMD MA_DR_FLAC_NO_SIMD)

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
coir_third_party(ogg FOLDER src HEADERS ../include/ogg SOURCES bitwise.c framing.c)

coir_third_party(vorbis FOLDER lib HEADERS ../include/vorbis
    SOURCES bitrate.c block.c codebook.c envelope.c floor0.c floor1.c info.c lookup.c lpc.c lsp.c mapping0.c mdct.c psy.c
        registry.c res0.c sharedbook.c smallft.c synthesis.c vorbisfile.c window.c)
