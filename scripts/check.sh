# shellcheck shell=bash
# ./dev check: compiles the engine, the command and the examples as each platform's compiler would see them. Nothing
# is linked, so the headers of this system's libraries serve, and none has to be built. Sourced by ./dev.

# It has the headers of macOS's C library, and of musl.
zig=${cache:?}/zig-0.15.2
zig_clang=("$zig/bin/zig" clang -nostdinc -isystem "$zig/lib/zig/include")

# Sets `compiler` for a platform.
choose_compiler() {
    case $1 in
    windows)
        need mingw
        compiler=(x86_64-w64-mingw32-gcc-win32 -Wno-float-conversion)
        ;;
    msvc)
        # MSVC does not run here. This takes the branches that it would, with Wine's headers for Microsoft's, and
        # refuses GCC's extensions. Wine's lack sig_atomic_t and CaptureStackBackTrace.
        need msvc
        compiler=(clang --target=x86_64-pc-windows-msvc19.35 -pedantic-errors -Wgnu -DSDL_DISABLE_ANALYZE_MACROS -Dsig_atomic_t=int
            '-DCaptureStackBackTrace(...)=0' -nostdlibinc -isystem /usr/include/wine/wine/msvcrt -isystem /usr/include/wine/wine/windows)
        ;;
    macos | ios)
        conda_package "$zig"
        compiler=("${zig_clang[@]}" -target "arm64-apple-${1}14" -isystem "$zig/lib/zig/libc/include/any-macos-any")
        ;;
    android)
        conda_package "$zig"
        compiler=("${zig_clang[@]}" -target aarch64-linux-android24
            -isystem "$zig"/lib/zig/libc/include/aarch64-linux-musl -isystem "$zig"/lib/zig/libc/include/generic-musl)
        ;;
    *) wrong_call "there is no platform '$1'. There are: windows msvc macos ios android" ;;
    esac
}

command_check() {
    (($#)) || set -- windows msvc
    need build
    cd "${root:?}" || exit

    local platform compiler files failed=''
    local library_headers=(-isystem "${prebuilt_sdl_native:?}/include" -isystem "${prebuilt_libraries_native:?}/include")

    # Lua's headers and the binding's are made in a build folder.
    configure release
    compile build/release coir-api
    library_headers+=(-isystem build/release/libraries/lua/include -Ibuild/release/bindings/generated -Ilibraries)
    mapfile -t files < <(find src bindings tools examples -name '*.c' -not -path 'examples/interop/*' | sort)
    for platform; do
        choose_compiler "$platform"
        say "check: $platform"
        # Newer clangs count a rule of C++ as a conversion, and heed only the last flag. GCC passes over this one.
        in_parallel "${compiler[@]}" -fsyntax-only -std=c11 -Werror -W{all,extra,pedantic,shadow,conversion,undef,vla} \
            -Wno-enum-float-conversion \
            -Iinclude -Isrc -Itools -Ibindings/lua "${library_headers[@]}" -DCOIR_VERSION='""' -- "${files[@]}" ||
            failed+=" $platform"
    done
    [[ -z $failed ]] || fail "check failed:$failed"
}
