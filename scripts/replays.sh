# shellcheck shell=bash
# ./dev test replays. Sourced by ./dev.

# replay_across FROM TO SEED: every game is played at random in one build, and replayed in another.
replay_across() {
    local from=${root:?}/build/$1 to=$root/build/$2 played game count=0 status=0
    while read -r played; do
        game=$to${played#"$from"}
        if ! SEED=$3 TURNS=250 quietly bash "$root/tests/replay/example.sh" "$played" "${game%-played}"; then
            say "FAILED: $played, with the seed $3"
            status=1
        fi
        count=$((count + 1))
    done < <(find "$from" -type f -name '*-played' | sort)
    say "$count games were recorded in build/$1 and replayed in build/$2"
    ((count > 0 && status == 0))
}

# Builds only the games of tests/replay/kept for a platform, and replays their recordings there.
replay_kept() {
    local tests=(ctest --test-dir "${root:?}/build/$1" --output-on-failure --no-tests=error -R '^replay/kept')
    case $1 in
    windows)
        need graphics test windows wine
        need_libraries windows
        build windows kept-games
        with_wine "${tests[@]}"
        ;;
    arm)
        need test
        need_libraries arm
        build arm kept-games
        "${tests[@]}"
        ;;
    web) replay_kept_in_browser ;;
    *) wrong_call "usage: ./dev test replays [windows] [web] [arm]" ;;
    esac
}

test_replays() {
    local platform
    (($#)) || replay_across_compilers
    for platform; do replay_kept "$platform"; done
}

# Each build is replayed by the next, so the order changes one thing at a time.
replay_across_compilers() {
    local builds=(replay-gcc-O0 replay-gcc-O2 replay-clang-O2 replay-clang-O0) folder compiler level flags i runs=() status=0
    need build graphics test fuzz
    for folder in "${builds[@]}"; do
        IFS=- read -r _ compiler level <<<"$folder"
        flags=-$level
        # One takes the plain C that stands in for vector instructions on other compilers and processors.
        [[ $folder != replay-clang-O0 ]] || flags+=' -DCOIR_PLAIN_FLOAT4'
        say "building in build/$folder"
        configure release "$folder" -DCOIR_TESTS=ON "-DCMAKE_C_COMPILER=$compiler" "-DCMAKE_C_FLAGS_RELEASE=$flags"
        compile "$root/build/$folder" played-games kept-games
        quietly ctest --test-dir "$root/build/$folder" --output-on-failure --no-tests=error -R '^replay/kept' || status=1
    done
    for i in "${!builds[@]}"; do
        replay_across "${builds[i]}" "${builds[(i + 1) % ${#builds[@]}]}" $((10 * i + 11)) &
        runs+=($!)
    done
    for i in "${runs[@]}"; do wait "$i" || status=1; done
    return $status
}
