# shellcheck shell=bash
# ./dev test arm. Sourced by ./dev.

# There is no window and no OpenGL there, so the tests draw with the back end sdl.
test_arm() {
    need test
    need_libraries arm
    build arm
    ctest --test-dir "${root:?}/build/arm" --output-on-failure --no-tests=error -j "$(job_count)" "$@"
}
