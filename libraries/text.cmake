# Fonts, shaping and line breaks.

# Coir takes unhinted outlines from TrueType and OpenType fonts, and fills them. Without psnames, FreeType crashes on a font
# that has no Unicode table.
file(COPY ${COIR_SOURCES}/freetype/include/ DESTINATION ${headers} NO_SOURCE_PERMISSIONS
    PATTERN ftoption.h EXCLUDE PATTERN ftmodule.h EXCLUDE PATTERN public-macros.h EXCLUDE)
string(JOIN "|" unused USE_LZW USE_ZLIB MAC_FONTS INCREMENTAL SVG BDF COLOR_LAYERS BYTECODE_INTERPRETER SUBPIXEL_HINTING)
coir_header(include/freetype/config/ftoption.h FROM freetype/include/freetype/config/ftoption.h
    REMOVE "\n#define (FT|TT)_CONFIG_OPTION_(${unused}|ADOBE_GLYPH_LIST)[^\n]*")
file(CONFIGURE OUTPUT include/freetype/config/ftmodule.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
coir_header(include/freetype/config/public-macros.h FROM freetype/include/freetype/config/public-macros.h
    REMOVE "__attribute__\\(\\( *visibility\\( *\"default\" *\\) *\\)\\)")
coir_third_party(freetype FOLDER src DEFINE FT2_BUILD_LIBRARY
    SOURCES base/ftbase.c base/ftbbox.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c base/ftmm.c base/ftstroke.c
        base/ftsystem.c cff/cff.c psaux/psaux.c psnames/psnames.c sfnt/sfnt.c smooth/smooth.c truetype/truetype.c)

# Nothing that is left out has a part in shaping a horizontal line.
set(unused ATEXIT BITMAP BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY COLOR DRAW FACE_COLLECT_UNICODES GETENV
    LAYOUT_COLLECT_GLYPHS MATH META MMAP NAME OPEN OT_FONT_GLYPH_NAMES SETLOCALE STYLE SUBSET_LAYOUT PRAGMA_GCC_DIAGNOSTIC_ERROR)
list(TRANSFORM unused PREPEND HB_NO_)
file(GLOB public RELATIVE ${COIR_SOURCES}/harfbuzz/src ${COIR_SOURCES}/harfbuzz/src/hb*.h)
coir_third_party(harfbuzz FOLDER src HEADERS ${public} INCLUDE .
    DEFINE ${unused} HB_DISABLE_DEPRECATED $<$<BOOL:${UNIX}>:HAVE_PTHREAD>)

# It is C++ that needs no C++ library. CMake is told that it is C, so that a game's project links it without enabling C++.
file(CONFIGURE OUTPUT harfbuzz/harfbuzz.c CONTENT "#include \"harfbuzz.cc\"\n")
target_sources(coir-harfbuzz PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/harfbuzz/harfbuzz.c)
set_property(TARGET coir-harfbuzz PROPERTY C_STANDARD)
if(MSVC)
    target_compile_options(coir-harfbuzz PRIVATE /TP /bigobj)
else()
    target_compile_options(coir-harfbuzz PRIVATE -xc++ -std=c++14 $<$<BOOL:${EMSCRIPTEN}>:-Os>
        -fno-exceptions -fno-rtti -fno-threadsafe-statics)
endif()

coir_third_party(unibreak FOLDER src HEADERS linebreak.h unibreakbase.h
    SOURCES eastasianwidthdef.c linebreak.c linebreakdata.c linebreakdef.c unibreakbase.c unibreakdef.c)
