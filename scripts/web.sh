# shellcheck shell=bash
# ./dev build web and ./dev test web. Sourced by ./dev.

largest_wasm=1650000 # with physics, maps, text, controls and the inspector together
largest_game_wasm=1500000
largest_hello_wasm=600000
largest_lua_wasm=2000000 # with every module

wasm_size() {
    gzip -9 -c "${root:?}/dist/web/$1/game.wasm" | wc -c
}

# check_size NAME LIMIT
check_size() {
    local size
    size=$(wasm_size "$1")
    ((size <= $2)) || fail "the wasm of $1 is $size bytes gzipped, which is over $2"
    say "the wasm of $1 is $size bytes gzipped, and may be $2"
}

check_sizes() {
    local name
    read -r _ name < <(for name; do [[ $name == lua ]] || echo "$(wasm_size "$name") $name"; done | sort -n | tail -n 1)
    check_size hello "$largest_hello_wasm"
    check_size shooter "$largest_game_wasm"
    check_size "$name" "$largest_wasm"
    for name in lua "${lua_games[@]:?}"; do check_size "$name" "$largest_lua_wasm"; done
}

# The pictures are screenshots, which this system's build of each example takes.
make_gallery() {
    need build
    build release coir-tool "${@/#/example-}"
    "${emscripten:?}/bin/node" "$root/examples/gallery/make.mjs" "$root/examples" "$root/build/release/examples" "$root/dist/web" \
        "$@" "${lua_games[@]:?}"
}

build_web() {
    local built=${root:?}/build/web dist=$root/dist/web names name targets=()
    mapfile -t names < <(example_names)
    for name in "${names[@]}"; do targets+=("example-${name}_page"); done
    need_libraries web
    build web coir-installed "${targets[@]}"
    quietly cmake --install "$built" --prefix "$built/prefix"

    rm -rf "$dist"
    mkdir -p "$dist"
    for name in "${names[@]}"; do
        cp -R "$built/examples/pages/$name" "$dist"
        cp -R "$built/prefix/share/licenses/coir" "$dist/$name/licenses"
    done
    for name in "${lua_games[@]:?}"; do
        pack_game web "$root/examples/$name" "$built/$name.zip"
        mkdir "$dist/$name"
        (cd "$dist/$name" && cmake -E tar xf "$built/$name.zip" --touch)
    done
    make_gallery "${names[@]}"
    check_sizes "${names[@]}"
    say "built for the web in $dist. To play, run this and open http://localhost:8000
  python3 -m http.server --bind localhost --directory $(printf %q "$dist")"
}

# The tests compare pages with the same games on this system.
build_native_games() {
    quietly cmake --install "$root/build/release" --prefix "$root/build/web/native/coir"
    quietly cmake -G Ninja -S "$root/tests/web/native" -B "$root/build/web/native" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_PREFIX_PATH="$root/build/web/native/coir"
    compile "$root/build/web/native"
}

test_web() {
    need build graphics browser browsers
    build_web
    compile "$root/build/web" probe_page form_page lists_page traveller_page kept-pages
    build release
    build_native_games
    "${emscripten:?}/bin/node" --test --test-concurrency=1 "$@" "$root"/tests/web/*.test.mjs
}

# In Chromium alone, and without the recording that needs the examples.
replay_kept_in_browser() {
    need build graphics browser
    need_libraries web
    build web kept-pages coir-runtime
    build release coir-installed
    build_native_games
    "$emscripten/bin/node" --test --test-concurrency=1 --test-name-pattern='^Chromium: (?!clicker)' \
        "$root"/tests/web/{kept,lua}.test.mjs
}
