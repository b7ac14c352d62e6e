#!/usr/bin/env bash
# The example with Chipmunk2D.
source "$(dirname "$0")/../app/rig.sh"

ball='#ff6b6b'

# shoot FPS FRAMES FILE
shoot() {
    ends_with 0 --headless --renderer sdl --fps "$1" --frames "$2" --screenshot "$3"
    same "$(<err)" ''
}

test_crates_fall_alike_at_any_frame_rate() {
    local rate
    shoot 60 1 standing.png
    shoot 60 120 fallen.png
    [[ $(patch standing.png '#ffc44d') != "$(patch fallen.png '#ffc44d')" ]]
    for rate in 24 50 144; do
        shoot $rate $((2 * rate)) other.png
        cmp fallen.png other.png
    done
}

# The ball leaves x = 60 at 916 points a second, has a radius of 22, and is drawn one step late.
test_ball_moves_evenly_between_steps() {
    local frame left
    for frame in 40 41 42 43 44; do
        shoot 240 $frame ball.png
        IFS=+ read -r _ left _ <<<"$(patch ball.png $ball)"
        local error=$((left - (38 + 916 * (frame - 4) / 240)))
        ((error >= 0 && error <= 2)) || fail "in frame $frame the ball's left edge is at $left"
    done
}

ball_is_on_the_left() {
    photograph && convert shot.png -crop 100x540+0+0 +repage left.png && [[ $(patch left.png $ball) == [1-9][0-9]* ]]
}

ball_has_left() {
    ! ball_is_on_the_left && [[ $(patch shot.png '#ffc44d') == [1-9][0-9]* ]]
}

# It goes straight up, and lands where it stays.
test_click_throws_a_ball() {
    needs openbox
    start_display
    start_window_manager
    open_window --renderer sdl
    eventually ball_has_left
    point 60 10 click 1
    eventually ball_is_on_the_left
    terminate
}

needs convert
run_cases
