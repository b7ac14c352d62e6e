# PNG, JPEG and TIFF.

coir_header(include/spng.h FROM spng/spng/spng.h DEFINE "SPNG_STATIC 1")
coir_third_party(spng FOLDER spng DEFINE SPNG_STATIC)

# Some programs write a whole palette, or its alpha, when the image needs less. libspng would refuse the first and drop the second.
file(READ ${COIR_SOURCES}/spng/spng/spng.c text)
string(REPLACE "plte->n_entries > (1U << ihdr->bit_depth)" "plte->n_entries > 256" text "${text}")
string(REPLACE "chunk.length > ctx->plte.n_entries" "chunk.length > 256" text "${text}")
file(CONFIGURE OUTPUT spng/spng.c CONTENT "@text@" @ONLY)
target_sources(coir-spng PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/spng/spng.c)

# Without its assembly code, libjpeg gives the same pixels everywhere. Coir supplies the allocator, in place of jmemnobs.c.
coir_header(include/jconfig.h DEFINE "JPEG_LIB_VERSION 62" "BITS_IN_JSAMPLE 8" "MEM_SRCDST_SUPPORTED 1")
coir_header(jpeg/jconfigint.h DEFINE "BUILD \"\"" "VERSION \"\"" "PACKAGE_NAME \"libjpeg-turbo\"" "INLINE inline" FALLTHROUGH
    "SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P}")
coir_header(jpeg/jversion.h FROM jpeg/jversion.h.in)
coir_third_party(jpeg FOLDER . HEADERS jpeglib.h jmorecfg.h jerror.h jmemsys.h DEFINE NO_GETENV NO_PUTENV
    SOURCES jcomapi.c jdapimin.c jdapistd.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c jdinput.c jdmainct.c jdmarker.c
        jdmaster.c jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidctflt.c jidctfst.c jidctint.c jidctred.c jmemmgr.c
        jquant1.c jquant2.c jsimd_none.c jutils.c)

function(coir_configure_tiff)
    foreach(bits 8 16 32 64)
        set(TIFF_INT${bits}_T int${bits}_t)
        set(TIFF_UINT${bits}_T uint${bits}_t)
    endforeach()
    foreach(feature LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT DEFAULT_EXTRASAMPLE_AS_ALPHA HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H
            HAVE_SYS_TYPES_H)
        set(${feature} 1)
    endforeach()
    set(HAVE_UNISTD_H ${UNIX})
    set(HAVE_IO_H ${WIN32})
    set(HOST_BIG_ENDIAN 0)
    set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
    math(EXPR bits "8 * ${SIZEOF_SIZE_T}")
    set(TIFF_SSIZE_T int${bits}_t)
    set(TIFF_MAX_DIR_COUNT 1024)
    set(STRIP_SIZE_DEFAULT 8192)
    file(STRINGS ${COIR_SOURCES}/tiff/RELEASE-DATE LIBTIFF_RELEASE_DATE)
    file(STRINGS ${COIR_SOURCES}/tiff/VERSION LIBTIFF_VERSION)
    foreach(header include/tiffconf.h include/tiffvers.h tiff/tif_config.h)
        cmake_path(GET header FILENAME name)
        configure_file(${COIR_SOURCES}/tiff/libtiff/${name}.cmake.in ${header} @ONLY)
    endforeach()
endfunction()
coir_configure_tiff()
set(parts aux close codec color compress dir dirinfo dirread dirwrite dumpmode error extension flush getimage hash_set lzw open
    packbits predict read strip swab tile unix warning write zip)
list(TRANSFORM parts REPLACE "(.+)" "tif_\\1.c")
coir_third_party(tiff FOLDER libtiff HEADERS tiff.h tiffio.h SOURCES ${parts})
