#!/usr/bin/env bash
# A project from `coir new`, built for Windows and packed as docs/platforms.md says.
source "$(dirname "$0")/rig.sh"

prefix=${program%/bin/*}

test_new_game_builds_passes_its_test_and_runs_from_its_zip() {
    ends_with 0 new 'Zoë 1'
    (
        cd 'Zoë 1'
        cmake -G Ninja -B build/windows --toolchain "$checkout/cmake/toolchains/windows.cmake" \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$prefix"
        cmake --build build/windows
        ctest --test-dir build/windows --no-tests=error
        cd build/windows && cpack
    ) >out 2>err
    mv 'Zoë 1'/build/windows/zo-1-0.1.0-win64.zip game.zip
    rm -rf 'Zoë 1'

    unpack "$work/game.zip" zo-1.exe
    ends_with 0 --headless --frames 60 --screenshot played.png
    same "$(<err)" ''
    (($(convert played.png -format %k info:) > 16))
}

run_cases
