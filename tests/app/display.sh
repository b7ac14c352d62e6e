#!/usr/bin/env bash
# The window on a display of 1920 x 1080 at 150%, with title bars. The probe's design is 320 x 200.
source "$(dirname "$0")/rig.sh"

export SDL_VIDEO_X11_SCALING_FACTOR=1.5

usable_height=1020

has_panel() {
    [[ $(xprop -root _NET_WORKAREA) == *"= 0, 0, 1920, $usable_height"* ]]
}

# Another game, which reserves the bottom of the screen as a panel does.
start_panel() {
    open_window --renderer sdl --size 20x20 1:stop
    xdotool windowmove "$window" 0 0
    xprop -id "$window" -f _NET_WM_STRUT 32c -set _NET_WM_STRUT "0, 0, 0, $((1080 - usable_height))"
    eventually has_panel
    mv out panel.out
    mv err panel.err
    servers+=("$game")
    game=''
}

probe() {
    open_window --renderer sdl "$@"
    hear start
}

# Whether the window, with its borders, is inside the usable area and about as tall as it.
just_fits() {
    local width height x y left right top bottom
    IFS='x+' read -r width height x y <<<"$(geometry)"
    IFS=', ' read -r _ _ left right top bottom <<<"$(xprop -id "$window" _NET_FRAME_EXTENTS)"
    ((top > 10 && x >= left && x + width + right <= 1920 && y >= top && y + height + bottom <= usable_height)) &&
        ((top + height + bottom > usable_height - 10))
}

test_window_and_frame_follow_the_displays_scale() {
    local renderer
    for renderer in gl sdl; do
        probe --renderer $renderer
        eventually prints 480x300+720+360 geometry
        shows lime 60x60+90+45
        point 120 75 click 1
        hear 'down 0/0 at 80,150 .*'
        terminate
        same "$(said ^view)" 'view 480x300 shows 320x200'
    done
}

test_large_design_is_shrunk_to_fit_with_its_title_bar() {
    local options size
    for options in fixed resizable; do
        probe width=1280 height=720 $options
        eventually just_fits
        size=$(geometry)
        eventually grep -qx "view ${size%%+*} shows 1280x720" out
        terminate
    done
}

test_game_that_starts_fullscreen_fits_when_it_leaves() {
    probe width=1280 height=720 --fps 10 fullscreen 'key-down w:fullscreen=0'
    eventually prints 1920x1080+0+0 geometry
    xdotool key w
    eventually just_fits
    terminate
}

test_size_in_pixels_keeps_its_frame_whether_or_not_it_fits() {
    probe --size 400x300
    eventually prints 400x300+760+360 geometry
    terminate
    same "$(said ^view)" 'view 400x300 shows 320x200'

    probe --size 1920x1200 --fps 10 --screenshot frame.png
    eventually just_fits
    terminate
    same "$(said ^view) $(size_of frame.png)" 'view 1920x1200 shows 320x200 1920x1200'
}

test_zoom_grows_with_the_scale_and_leaves_the_frame_alone() {
    probe --zoom 2
    eventually prints 960x600+480+210 geometry
    shows lime 120x120+180+90
    terminate
    same "$(said ^view)" 'view 320x200 shows 320x200'
}

test_headless_runs_and_replays_do_not_depend_on_the_display() {
    ends_with 0 --renderer sdl --headless --frames 3 --record plain.replay
    same "$(said ^view)" 'view 320x200 shows 320x200'
    ends_with 0 --renderer sdl --replay plain.replay
    same "$(said ^view)" 'view 320x200 shows 320x200'

    ends_with 0 --renderer sdl --frames 3 --record scaled.replay
    SDL_VIDEO_X11_SCALING_FACTOR=3 ends_with 0 --renderer sdl --replay scaled.replay
    same "$(said ^view)" 'view 480x300 shows 320x200'
}

screen=1920x1080 start_display
decorated=yes start_window_manager
start_panel
run_cases
