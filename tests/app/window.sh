#!/usr/bin/env bash
# The window and its back ends. The probe's design is 320 x 200.
source "$(dirname "$0")/rig.sh"

test_window_is_centred_and_titled_and_has_a_fixed_size() {
    local renderer
    for renderer in gl sdl; do
        open_window --renderer $renderer
        same "$(xdotool getwindowname "$window") $(geometry)" 'Probe é 320x200+480+300'
        xprop -id "$window" WM_NORMAL_HINTS | grep 'maximum size: 320 by 200' >/dev/null
        shows lime 40x40+60+30
        terminate
    done
}

test_sdl_back_end_also_draws_through_an_accelerated_renderer() {
    SDL_RENDER_DRIVER=opengl open_window --renderer sdl --screenshot frame.png
    shows lime 40x40+60+30
    terminate
    same "$(patch frame.png lime)" 40x40+60+30
}

test_zoom_shrinks_the_window_and_not_the_frame() {
    local renderer
    for renderer in gl sdl; do
        open_window --renderer $renderer --size 1601x1000 --zoom 0.4 fit=4 --screenshot frame.png
        same "$(geometry)" 640x400+320+200
        shows lime 80x80+120+60
        point 160 100 click 1
        hear 'down 0/0 at 80,150 .*'
        terminate
        same "$(said ^view) $(size_of frame.png)" 'view 1601x1000 shows 320x200 1601x1000'
    done
}

# resized FIT VISIBLE GREEN X Y: what a fit makes of 800 x 400, and where the point 80,150 is then.
resized() {
    open_window --renderer "${renderer:-sdl}" resizable "fit=$1"
    xdotool windowsize "$window" 800 400
    hear "view 800x400 shows $2"
    shows lime "$3"
    point "$4" "$5" click 1
    hear 'down 0/0 at 80,150 .*'
    terminate
}

test_resizing_follows_the_fit() {
    renderer=gl resized 0 320x200 80x80+200+60 240 100
    resized 0 320x200 80x80+200+60 240 100
    resized 1 320x160 100x100+150+25 200 75
    resized 2 320x160 100x75+150+0 200 25
    resized 3 400x200 80x80+120+60 160 100
    resized 4 320x200 100x80+150+60 200 100
}

test_stopped_game_is_drawn_again_when_resized() {
    local renderer
    for renderer in gl sdl; do
        open_window --renderer $renderer resizable 2:stop 2:stopped
        hear stopped
        xdotool windowsize "$window" 640 400
        shows lime 80x80+120+60
        terminate
    done
}

test_fullscreen_at_the_start_and_while_running() {
    local renderer
    for renderer in gl sdl; do
        open_window --renderer $renderer --fps 20 fullscreen 'key-down w:fullscreen=0' 'key-down f:fullscreen'
        hear 'view 1280x800 .*'
        shows lime 160x160+240+120
        xdotool key w
        hear 'view 320x200 .*'
        eventually prints 320x200+480+300 geometry
        shows lime 40x40+60+30
        xdotool key f
        hear 'view 1280x800 .*'
        shows lime 160x160+240+120
        terminate
    done
}

test_size_overrides_fullscreen_and_may_pass_the_screens() {
    ends_with 0 --renderer sdl fullscreen --size 1500x900 --frames 5 --screenshot frame.png
    same "$(said ^view) $(size_of frame.png)" 'view 1500x900 shows 320x200 1500x900'
}

colours() {
    convert "$1" -format %k info:
}

test_multisampling_smooths_the_window_and_the_screenshot() {
    open_window --renderer gl samples=4 --screenshot smooth.png
    shows lime 40x40+60+30
    terminate
    (($(colours shot.png) > 3 && $(colours smooth.png) > 3))
    ends_with 0 --renderer gl --frames 1 --screenshot rough.png
    same "$(colours rough.png)" 3
    ends_with 0 --renderer gl --frames 1 samples=64 --screenshot smooth.png
    complained 'cannot have 64 samples'
}

test_opengl_es_serves_where_opengl_is_too_old() {
    MESA_GL_VERSION_OVERRIDE=2.1 open_window --renderer gl
    shows lime 40x40+60+30
    terminate
}

test_without_opengl_the_default_falls_back_and_gl_fails() {
    local -x MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0
    open_window
    shows lime 40x40+60+30
    complained 'no OpenGL.*sdl back end draws instead'
    : >err
    terminate
    SDL_OPENGL_LIBRARY=$work/none SDL_EGL_LIBRARY=$work/none ends_with 1 --renderer gl
    complained 'gl back end needs OpenGL'
}

test_closing_the_window_ends_the_game() {
    open_window --renderer sdl
    close_window
    ends
    same "$(said '^(terminate|cleanup)')" 'terminate;cleanup'
}

test_fullscreen_game_ends_cleanly() {
    for _ in {1..5}; do
        ends_with 0 --renderer sdl fullscreen --frames 3
    done
}

# SDL asks about the window manager's frame after each change of size, and hiding the window destroys that frame.
test_game_outlives_the_frames_around_its_window() {
    local steps=() width
    open_window --renderer sdl resizable
    for width in {401..500}; do
        steps+=(windowsize "$window" "$width" 300 windowsize "$window" "$width" 301)
        steps+=(windowunmap "$window" windowmap "$window" sleep 0.005)
    done
    xdotool "${steps[@]}" windowmap --sync "$window" windowsize "$window" 640 400
    hear 'view 640x400 .*'
    terminate
}

test_game_does_not_outlive_its_own_window() {
    open_window --renderer sdl
    xdotool windowclose "$window"
    exits_with 1
    grep -q 'Bad\(Window\|Drawable\)' err
}

start_display
start_window_manager
run_cases
