foreach(name emitters looks files)
    coir_test(${name} LIBRARIES test-game SDL3::SDL3 coir-libraries)
    target_compile_definitions(test-particles-${name} PRIVATE FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")
endforeach()

coir_test(presets LIBRARIES test-game)

coir_test(exact LIBRARIES test-game)
target_include_directories(test-particles-exact PRIVATE ${PROJECT_SOURCE_DIR}/src)

# The engine only decompresses.
file(GLOB compressor ${COIR_SOURCES}/zstd/lib/compress/*.c)
add_library(zstd-compress STATIC ${compressor})
target_compile_definitions(zstd-compress PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTD_NO_INLINE)
target_compile_options(zstd-compress PRIVATE -w -O0)
target_link_libraries(zstd-compress PRIVATE coir-libraries)
coir_test(unpack LIBRARIES coir::coir zstd-compress coir-libraries)
target_include_directories(test-particles-unpack PRIVATE ${PROJECT_SOURCE_DIR}/src)
