# Compression, XML and JSON.

coir_third_party(zlib FOLDER . HEADERS zlib.h zconf.h
    SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)

coir_third_party(zstd FOLDER lib HEADERS zstd.h zstd_errors.h
    SOURCES common/entropy_common.c common/error_private.c common/fse_decompress.c common/xxhash.c common/zstd_common.c
        decompress/huf_decompress.c decompress/zstd_ddict.c decompress/zstd_decompress.c decompress/zstd_decompress_block.c
    DEFINE ZSTD_DISABLE_ASM DYNAMIC_BMI2=0 ZSTD_TRACE=0 ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=
        HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

coir_header(include/expat_external.h FROM expat/expat/lib/expat_external.h DEFINE "XML_STATIC 1")
coir_header(expat/expat_config.h DEFINE "BYTEORDER 1234" "XML_CONTEXT_BYTES 1024" "XML_DTD 1" "XML_GE 1" "XML_NS 1" "XML_STATIC 1")
if(WIN32)
    set(entropy SOURCES random_rand_s.c)
else()
    set(entropy SOURCES random_dev_urandom.c DEFINE XML_DEV_URANDOM)
endif()
coir_third_party(expat FOLDER expat/lib HEADERS expat.h SOURCES xcs.c xmlparse.c xmlrole.c xmltok.c ${entropy})

coir_third_party(yyjson FOLDER src HEADERS yyjson.h SOURCES yyjson.c DEFINE YYJSON_DISABLE_WRITER=1 YYJSON_DISABLE_UTILS=1)
