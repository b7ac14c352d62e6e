#!/usr/bin/env bash
# The example with its own window, context and loop, which stands in for a phone.
source "$(dirname "$0")/../app/rig.sh"

# GLFW 3.4 tries Wayland first, whose library complains if this is not set.
export XDG_RUNTIME_DIR=$work

first_finger='#69db7c' second_finger='#be82ff' safe_edge='#343a54'

# hears EVENT... leaves the frame and the milliseconds of the last in `frame` and `time`.
hears() {
    local event
    for event; do hear "$event, at frame [0-9]+ and [0-9.]+ s"; done
    read -r frame _ time _ <<<"${line#*at frame }"
    time=$((10#${time/./}))
}

open_host() {
    # shellcheck disable=SC2119 # it takes no flags
    open_window
    shows $safe_edge 8x540+40+0
}

close_host() {
    close_window
    hears terminate
    ends
}

is_gone() {
    [[ $(patch_on_screen "$1") != 60x60* ]]
}

# What stands still: the stars in their canvas, a sprite and a label.
top_of_screen() {
    photograph && convert shot.png -crop 960x200+0+0 +repage -format '%#' info:
}

test_fingers_land_where_they_touch_in_a_window_of_any_size() {
    open_host
    point 200 300 mousedown 1
    shows $first_finger 60x60+170+270
    point 260 320
    shows $first_finger 60x60+230+290
    xdotool mouseup 1
    eventually is_gone $first_finger

    point 300 200 mousedown 3
    shows $first_finger 60x60+270+170
    shows $second_finger 60x60+630+310
    xdotool mouseup 3
    eventually is_gone $second_finger

    xdotool windowsize "$window" 480 370
    shows $safe_edge 4x270+40+50
    point 100 200 mousedown 1
    shows $first_finger 30x30+85+185
    xdotool mouseup 1
    close_host
}

# A busy machine may miss a refresh, and a step is capped at 250 ms. So what holds is that no step is under 100 ms.
test_frames_keep_to_the_interval_that_the_game_asks_for() {
    open_host
    point 480 100 click 1
    hears '10 frames a second'
    xdotool key m
    hears 'low memory'
    local first_frame=$frame first_time=$time
    while ((frame < first_frame + 10)); do
        sleep 0.3
        xdotool key m
        hears 'low memory'
    done
    local frames=$((frame - first_frame - 1)) span=$((time - first_time))
    ((span >= 100 * frames && span <= 250 * (frames + 1))) || fail "$frames frames took $span ms"
    close_host
}

test_background_cancels_fingers_and_its_time_is_not_counted() {
    open_host
    point 200 300 mousedown 1
    shows $first_finger 60x60+170+270
    xdotool windowminimize "$window"
    hears inactive background
    local before="$frame $time"
    xdotool mouseup 1
    sleep 0.5
    xdotool windowactivate "$window"
    hears foreground
    same "$frame $time" "$before"
    hears active
    shows $safe_edge 8x540+40+0
    eventually is_gone $first_finger
    close_host
}

test_picture_is_the_same_after_low_memory_and_in_a_new_context() {
    open_host
    local picture old
    picture=$(top_of_screen)
    (($(convert shot.png -crop 300x200+50+0 -format %k info:) > 10)) || fail "there are no stars"

    # The finger shows that a frame has been drawn since.
    xdotool key m
    hears 'low memory'
    point 200 300 mousedown 1
    shows $first_finger 60x60+170+270
    xdotool mouseup 1
    same "$(top_of_screen)" "$picture"

    for _ in 1 2; do
        old=$window
        xdotool key l
        hears inactive background 'graphics reset' foreground active
        eventually find_window
        [[ $window != "$old" ]]
        eventually prints "$picture" top_of_screen
    done
    point 600 300 mousedown 1
    shows $first_finger 60x60+570+270
    xdotool mouseup 1
    close_host
}

start_display
start_window_manager
run_cases
