# shellcheck shell=bash
# ./dev test arm. Sourced by ./dev.

# That build has no OpenGL, so its tests draw in software, and only when they capture a frame. Three kinds are left out: those
# that need OpenGL, those that need every frame to be drawn, and those that start programs, which QEMU does not follow.
left_out_on_arm=(
    render/alike render/host resource/reset resource/watch
    scene/large_parents scene/random_trees scene/steady scene/uploads text/atlas tilemap/play
    store/endings store/sharing tools/command
)

test_arm() {
    need test windows
    need_libraries arm
    build arm
    COIR_TEST_SOFTWARE_ONLY=1 ctest --test-dir "${root:?}/build/arm" --output-on-failure --no-tests=error -j "$(job_count)" \
        -E "^($(IFS='|' && echo "${left_out_on_arm[*]}"))\$" "$@"
}
