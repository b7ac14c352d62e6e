# shellcheck shell=bash
# The compilers for Windows and the web, and the static libraries that Coir needs there. Each library is built
# once from Debian's source, into CACHE/PLATFORM/NAME, where cmake/toolchains/libraries.cmake finds it. Sourced by ./dev.

# Each line is a library, its platforms, its licence, and the source package as download_source takes it.
# Those that shape and draw text are Debian 12's, so that a label measures the same as on Linux.
libraries='
sdl3      windows,web LICENSE.txt  libsdl3/trixie
zlib      windows,web LICENSE      zlib/bookworm
zstd      windows,web LICENSE      libzstd/bookworm
expat     windows,web COPYING      expat/bookworm
cjson     windows,web LICENSE      cjson/bookworm
freetype  windows,web docs/FTL.TXT freetype/bookworm
harfbuzz  windows,web COPYING      harfbuzz/bookworm
unibreak  windows,web LICENCE      libunibreak/trixie --tar-only
cmocka    windows     COPYING      cmocka/bookworm
'

emscripten=${cache:?}/emscripten-4.0.9
# Emscripten comes with an older one, which fails to optimise for size.
binaryen=$cache/binaryen-121

# conda_package PREFIX installs the package that PREFIX is named after. It cannot be moved into place, so a mark
# shows that it is whole.
conda_package() (
    local package=${1##*/}
    mkdir -p "$cache"
    exec 9>"$1.lock"
    flock 9
    if [[ -f $1/installed ]]; then return; fi

    command -v micromamba >/dev/null ||
        fail "$package is installed from conda-forge with the program micromamba. Please install that, and put it in PATH"
    say "installing $package from conda-forge in $1"
    rm -rf "$1"
    quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${package/-/=}"
    touch "$1/installed"
)

# use_compiler PLATFORM installs it if need be, and sets `cc`, `ar` and `cflags`.
use_compiler() {
    if [[ $1 == windows ]]; then
        need cross mingw
        cc=x86_64-w64-mingw32-gcc-win32 ar=x86_64-w64-mingw32-ar cflags=(-O2 -DNDEBUG -ffunction-sections)
    else
        need cross emcc
        conda_package "$emscripten"
        conda_package "$binaryen"
        export EM_BINARYEN_ROOT=$binaryen EMSDK_PYTHON=$emscripten/bin/python3
        cc=$emscripten/bin/emcc ar=$emscripten/bin/emar cflags=(-Oz -DNDEBUG)
    fi
}

# archive MODULE HEADERS... -- FILES... -- FLAGS... makes a library that pkg-config knows as MODULE. Most of these
# are a few files, which compile in less time than their own build takes to examine the compiler.
archive() {
    local module=$1 headers=() files=()
    shift
    while [[ $1 != -- ]]; do headers+=("$1") && shift; done
    shift
    while [[ $1 != -- ]]; do files+=("$1") && shift; done
    shift

    in_parallel "$cc" "${cflags[@]}" "$@" -c -- "${files[@]}"
    mkdir -p "${stage:?}/include" "$stage/lib/pkgconfig"
    "$ar" rcs "$stage/lib/lib${name:?}.a" ./*.o
    cp -R "${headers[@]}" "$stage/include"
    cat >"$stage/lib/pkgconfig/$module.pc" <<END
prefix=\${pcfiledir}/../..
Name: $name
Description: $name, as Coir uses it
Version: 0
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -l$name
END
}

recipe_sdl3() {
    # Debian's source lacks the shaders for Direct3D.
    # shellcheck disable=SC2191 # these are flags, not assignments
    local flags=(-DSDL_SHARED=OFF -DSDL_STATIC=ON -DSDL_RENDER_D3D{,11,12}=OFF -DSDL_{DIALOG,HAPTIC,POWER,SENSOR}=OFF)
    local parts=(-DSDL_LEAN_AND_MEAN -DSDL_VIDEO_RENDER_SW -DSDL_HAVE_BLIT_{A,N})
    if [[ $platform == windows ]]; then
        parts+=(-DSDL_HAVE_BLIT_AUTO)
    else
        # Without HIDAPI itself SDL leaves out its virtual joystick, and then does not link.
        # shellcheck disable=SC2191
        flags+=(-DSDL_HIDAPI_{JOYSTICK,LIBUSB}=OFF)
    fi
    cmake_sdl --toolchain "${root:?}/cmake/toolchains/$platform.cmake" "${flags[@]}" \
        -DCMAKE_C_FLAGS_RELEASE="${cflags[*]} ${parts[*]}"
}

recipe_zlib() {
    archive zlib source/{zlib,zconf}.h -- \
        source/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c --
}

recipe_zstd() {
    local flags=(-DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0 -DZSTD_TRACE=0)
    if [[ $platform == web ]]; then
        flags+=(-DZSTD_NO_INLINE -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
    fi
    archive libzstd source/lib/zstd{,_errors}.h -- source/lib/{common,compress,decompress}/*.c -- "${flags[@]}"
}

recipe_expat() {
    printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' XML_{DTD,GE,NS}' 1' >expat_config.h
    if [[ $platform == web ]]; then echo '#define XML_DEV_URANDOM' >>expat_config.h; fi
    sed -i '1i #define XML_STATIC' source/expat/lib/expat_external.h
    archive expat source/expat/lib/expat{,_external}.h -- source/expat/lib/xml{parse,role,tok}.c -- -I.
}

recipe_cjson() {
    sed -i '1i #define CJSON_HIDE_SYMBOLS' source/cJSON.h
    mkdir cjson
    cp source/cJSON.h cjson
    archive libcjson source/cJSON.h cjson -- source/cJSON.c --
}

# Coir takes unhinted outlines from TrueType and OpenType fonts, and fills them. Without psnames, FreeType crashes on a font
# that has no Unicode table.
recipe_freetype() {
    local config=source/include/freetype/config
    local unused='USE_LZW|USE_ZLIB|MAC_FONTS|INCREMENTAL|SVG|BDF|COLOR_LAYERS|BYTECODE_INTERPRETER|SUBPIXEL_HINTING'
    unused+='|ADOBE_GLYPH_LIST'
    sed -Ei "/^#define (FT|TT)_CONFIG_OPTION_($unused)/d" $config/ftoption.h
    sed -Ei '/^FT_USE_MODULE/{/ (tt|cff|psaux|psnames|sfnt|ft_smooth)_/!d}' $config/ftmodule.h
    archive freetype2 source/include/{ft2build.h,freetype} -- \
        source/src/base/ft{base,bbox,bitmap,debug,glyph,init,mm,stroke,system}.c \
        source/src/{truetype/truetype,cff/cff,psaux/psaux,psnames/psnames,sfnt/sfnt,smooth/smooth}.c -- \
        -DFT2_BUILD_LIBRARY -Isource/include
}

# Nothing that is left out has a part in shaping a horizontal line. Built so, it needs no C++ library.
recipe_harfbuzz() {
    archive harfbuzz source/src/hb*.h -- source/src/harfbuzz.cc -- -Os -fno-{exceptions,rtti,threadsafe-statics} \
        -DHB_NO_{ATEXIT,BITMAP,BUFFER_MESSAGE,BUFFER_SERIALIZE,BUFFER_VERIFY,COLOR,DRAW,FACE_COLLECT_UNICODES,GETENV} \
        -DHB_NO_{LAYOUT_COLLECT_GLYPHS,MATH,META,MMAP,NAME,OPEN,OT_FONT_GLYPH_NAMES,SETLOCALE,STYLE,SUBSET_LAYOUT} \
        -DHB_DISABLE_DEPRECATED
}

recipe_unibreak() {
    archive libunibreak source/src/{linebreak,unibreakbase}.h -- \
        source/src/{unibreak{base,def},linebreak{,data,def},eastasianwidthdef}.c --
}

recipe_cmocka() {
    archive cmocka source/include/cmocka.h -- source/src/cmocka.c -- -Isource/include -DCMOCKA_STATIC \
        -DHAVE_{GCC_THREAD_LOCAL_STORAGE,INTTYPES_H,MALLOC_H,SIGNAL_H,STRINGS_H,STRUCT_TIMESPEC}
}

download_library() {
    cd "$stage" || exit
    download_source "$@"
}

build_library() {
    local licence=$1
    shift
    say "building $name for $platform, once, in $cache/$platform"
    build_once "$cache/sources/$name" "$*" download_library "$@"
    cp "$cache/sources/$name"/* .
    unpack_source
    "recipe_$name"
    install -D -m 644 "source/$licence" "$stage/licences/$name.txt"
}

# need_libraries PLATFORM makes sure of the compiler and the libraries. One is built again only if its recipe has changed.
need_libraries() {
    local platform=$1 cc ar cflags name users licence source
    use_compiler "$platform"
    while read -r -u 3 name users licence source; do
        [[ ,$users, == *,$platform,* ]] || continue
        # shellcheck disable=SC2086 # the package and its flags
        build_once "$cache/$platform/$name" "$source ${cflags[*]} $(declare -f "recipe_$name")" \
            build_library "$licence" $source
    done 3<<<"$libraries"
}
