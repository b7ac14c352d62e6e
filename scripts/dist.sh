# shellcheck shell=bash
# ./dev dist and ./dev test dist. Sourced by ./dev.

release_name() {
    echo "coir-$(sed -n 's/^project(coir VERSION \([0-9.]*\).*/\1/p' "${root:?}/CMakeLists.txt")"
}

source_archive() {
    echo "${root:?}/dist/$(release_name).tar.gz"
}

# The working tree, and the sources of its libraries.
make_source_archive() {
    need_sources
    local archive folder
    archive=$(source_archive)
    folder=$root/build/dist/$(basename "$archive" .tar.gz)
    rm -rf "$folder"
    mkdir -p "$folder" "$root/dist"

    tar -C "$root" -c --anchored --exclude=./{.git,.cache,build,dist,libraries/sources} \
        --exclude=./{CMakeUserPresets,compile_commands}.json . | tar -C "$folder" -x
    mkdir "$folder/libraries/sources"
    grep -o '^[a-z][a-z0-9]*' "$root/libraries/list.txt" | tar -C "${library_sources:?}" -c --exclude=recipe -T - |
        tar -C "$folder/libraries/sources" -x

    # Links are copied as files, since Windows may not be able to unpack them.
    tar -C "${folder%/*}" -c --dereference --sort=name --owner=0 --group=0 "${folder##*/}" | gzip -n >"$archive.partial"
    mv "$archive.partial" "$archive"
    rm -rf "$folder"
    say "made $archive"
}

# All that it takes to make and pack a Lua game on Windows: coir.exe, and beside it what an install has in share/.
make_windows_kit() {
    local name kit zip game platform
    name=$(release_name)
    kit=$root/build/dist/windows/$name zip=$root/dist/$name-windows.zip
    need_libraries windows
    build windows coir-installed
    quietly cmake --install "$root/build/windows" --prefix "$root/build/windows/prefix"

    rm -rf "$kit"
    mkdir -p "$kit/examples" "$root/dist"
    cp -R "$root"/build/windows/prefix/{bin/coir.exe,share} "$root"/{README.md,docs} "$kit"
    for game in "${lua_games[@]:?}"; do cp -R "$root/examples/$game" "$kit/examples"; done
    for platform in linux web; do
        build_runtime "$platform"
        cp -R "$(runtimes_of "$platform")/$platform" "$kit/share/coir/runtimes"
    done
    (cd "${kit%/*}" && cmake -E tar cf "$zip.partial" --format=zip "$name")
    mv "$zip.partial" "$zip"
    rm -rf "$kit"
    say "made $zip"
}

command_dist() {
    case $* in
    '') make_source_archive ;;
    windows) make_windows_kit ;;
    *) wrong_call "usage: ./dev dist [windows]" ;;
    esac
}

# Debian 13 with CMake, Python, a compiler, and the headers of X11 and ALSA. It has no bash, apt or pkg-config.
make_bare_system() {
    local mirror
    find_mirrors
    say "installing a bare Debian 13 in $1"
    quietly as_root debootstrap --variant=minbase --include=cmake,make,python3,gcc,g++,libx11-dev,libxext-dev,libasound2-dev \
        trixie "$1" "$mirror"
    as_root rm -f "$1"/usr/bin/{bash,apt*,*pkg-config,*pkgconf}
}

test_dist() (
    need chroot
    can_be_root || fail "a chroot takes root, and there is no sudo"
    make_source_archive
    local system=$root/build/bare-system
    trap 'as_root rm -rf "$system"' EXIT
    as_root rm -rf "$system"
    make_bare_system "$system"
    as_root cp "$(source_archive)" "$root/tests/packaging/bare.sh" "$system"

    say "building in it, with no network"
    quietly as_root unshare --net chroot "$system" env -i PATH=/usr/bin sh /bare.sh "$(job_count)"
    say "the archive builds and runs hello.c and a Lua game"
)
