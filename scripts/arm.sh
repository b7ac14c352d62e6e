# shellcheck shell=bash
# ./dev test arm. Sourced by ./dev.

# That build has no OpenGL, so its tests draw in software. These are left out: the first are about OpenGL itself, and the
# others start programs, which takes an emulator that the kernel knows.
left_out_on_arm=(render/alike render/host resource/reset scene/uploads store/endings store/sharing tools/command)

test_arm() {
    need test windows
    need_libraries arm
    build arm
    COIR_TEST_SOFTWARE_ONLY=1 ctest --test-dir "${root:?}/build/arm" --output-on-failure --no-tests=error -j "$(job_count)" \
        -E "^($(IFS='|' && echo "${left_out_on_arm[*]}"))\$" "$@"
}
