# shellcheck shell=bash
# raylib, which `./dev bench scenes` compares with and nothing else needs. Sourced by ./dev.

# bench/CMakeLists.txt looks in the same place.
raylib_prefix=${cache:?}/raylib

# On the same SDL3 and the same OpenGL as Coir, and without its sound and 3D models.
build_raylib() {
    local headers=${prebuilt_sdl_native:?}/include
    say "building raylib from Debian's source, once, in $raylib_prefix"
    apt_from deb-src forky source --download-only --tar-only raylib
    mkdir source
    tar -xf ./*.orig.tar.* -C source --strip-components=1
    in_parallel cc -O2 -DNDEBUG -DPLATFORM_DESKTOP_SDL -DUSING_SDL3_PROJECT -DGRAPHICS_API_OPENGL_33 \
        -Isource/src "-I$headers" "-I$headers/SDL3" -c -- source/src/r{core,shapes,textures,text}.c
    mkdir "${stage:?}/include" "$stage/lib"
    ar rcs "$stage/lib/libraylib.a" ./*.o
    cp source/src/raylib.h "$stage/include"
}

# Builds raylib if that is possible. The benchmark runs without it.
want_raylib() {
    if ! has_apt; then
        say "raylib is built for you only on Debian and Ubuntu"
        return
    fi

    # After `||`, the build would not stop at its first error.
    set +e
    (
        set -e
        build_once "$raylib_prefix" "$(declare -f build_raylib)" build_raylib
    )
    local status=$?
    set -e
    ((status == 0)) || say "raylib could not be built; going on without it"
}
