# shellcheck shell=bash
# ./dev build windows and ./dev test windows. Sourced by ./dev.

# The game, its own assets and the licences of what is in it, as coir_package_game would pack them.
zip_game() {
    local built=$1 zip=$2 game=$1/zip/shooter
    rm -rf "$built/zip"
    mkdir -p "$game"/{assets,licenses}
    cp "$built/examples/shooter.exe" "$game"
    cp -R "$built/examples/assets/shooter" "$game/assets"
    cp -R "$built/prefix/share/licenses/coir" "$game/licenses"
    (cd "$built/zip" && cmake -E tar cf "$zip" --format=zip shooter)
}

build_windows() {
    local built=${root:?}/build/windows dist=$root/dist/windows names name
    mapfile -t names < <(example_names)
    need_libraries windows
    build windows coir-installed "${names[@]/#/example-}"
    quietly cmake --install "$built" --prefix "$built/prefix"

    rm -rf "$dist"
    mkdir -p "$dist"
    cp -R "$built"/coir.exe "$built"/examples/{*.exe,assets} "$dist"
    zip_game "$built" "$dist/shooter.zip"
    for name in "${lua_games[@]:?}"; do pack_game windows "$root/examples/$name" "$dist/$name.zip"; done
    say "built for Windows in $dist"
}

# Wine writes its own folder into what it makes, so this too is marked as whole instead of being moved into place.
make_wine_prefix() {
    [[ ! -f $WINEPREFIX/made ]] || return 0
    say "setting Wine up in $WINEPREFIX"
    rm -rf "$WINEPREFIX"
    DISPLAY='' wineboot --init &>/dev/null
    wineserver --wait
    touch "$WINEPREFIX/made"
}

# Wine links Desktop, Documents and the like to the real home folder, which a faulty test could then change.
unlink_home_folder() {
    local link
    for link in "$WINEPREFIX"/drive_c/users/*/*; do
        if [[ -L $link ]]; then rm "$link" && mkdir "$link"; fi
    done
}

# with_wine COMMAND... runs it beside one Wine and one X server, since starting those takes longer than most tests.
with_wine() (
    export WINEPREFIX=${cache:?}/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export LC_ALL=C.UTF-8 LP_NUM_THREADS=0
    exec 9>"$WINEPREFIX.lock"
    flock 9
    make_wine_prefix
    unlink_home_folder
    rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/*

    local number server
    exec 3< <(exec Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset 2>/dev/null 9>&-)
    server=$!
    trap 'wineserver --kill; kill "$server"' EXIT
    read -r -u 3 number || fail "Xvfb does not start"

    # Wine's services keep the output of the program that started them, and CTest would wait for its end.
    wineserver --persistent 9>&-
    DISPLAY=:$number wine cmd /c exit &>/dev/null 9>&-
    DISPLAY=:$number COIR_WINE_DISPLAY=:$number "$@" 9>&-
)

test_windows() {
    need graphics test windows wine
    build_windows
    compile "$root/build/windows"
    with_wine ctest --test-dir "$root/build/windows" --output-on-failure --no-tests=error -j "$(job_count)" "$@"
}
