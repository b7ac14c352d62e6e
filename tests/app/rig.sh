# shellcheck shell=bash
# What the scripts here share. Each is run as SCRIPT PROGRAM [CASES], and its cases are its functions
# named test_*. A case waits for what it expects, and gives up only after a minute, or PATIENCE seconds.
set -euo pipefail -o errtrace

script=$(readlink -f -- "$0")
program=$(readlink -f -- "$1")
chosen=("${@:2}")
work=$(mktemp -d)
game='' window='' servers=() seen=0
cd "$work"

unset DISPLAY WAYLAND_DISPLAY WAYLAND_SOCKET XDG_RUNTIME_DIR XDG_SESSION_TYPE SDL_VIDEO_DRIVER XMODIFIERS
export XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8 LP_NUM_THREADS=0

# The desktop that runs the tests keeps its buses and its gamepads to itself.
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: SDL_JOYSTICK_HIDAPI=0
export SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT=0x0000/0x0000

# With these, --renderer sdl loads no OpenGL at all, and starts in a fraction of the time.
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# SDL drops a click that it reads just after a change of focus, as it may on a busy machine.
export SDL_MOUSE_FOCUS_CLICKTHROUGH=1

tidy() {
    [[ -z $game ]] || kill -KILL "$game" 2>/dev/null || true
    ((${#servers[@]} == 0)) || kill "${servers[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap tidy EXIT

fail() {
    local frame=0
    {
        echo "FAILED: $*"
        while caller $((frame++)); do :; done
        tail -n 40 out err
    } >&2
    exit 1
}
trap 'fail "$BASH_COMMAND"' ERR

same() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

eventually() {
    local deadline=$((SECONDS + ${PATIENCE:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.02
    done
}

# prints TEXT COMMAND...
prints() {
    [[ $("${@:2}" 2>/dev/null || true) == "$1" ]]
}

run_cases() {
    local name
    ((${#chosen[@]})) || mapfile -t chosen < <(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$script")
    for name in "${chosen[@]}"; do
        echo "$name"
        "$name"
    done
}

# ---- A game that runs to its end, into the files out and err ----

# ends_with STATUS ARGUMENTS...
ends_with() {
    local status=0
    ${launcher:-} "$program" "${@:2}" >out 2>err || status=$?
    same "$status" "$1"
    sanitizers_are_silent
}

# Their reports end in the status 1, which some cases expect.
sanitizers_are_silent() {
    ! grep -q 'Sanitizer\|runtime error' err || fail "a sanitizer spoke"
}

complained() {
    grep -q -- "^coir: .*$1" err || fail "no complaint of '$1'"
}

# said PATTERN gives the lines that match, joined by semicolons.
said() {
    { grep -E -- "$1" out || true; } | paste -sd ';'
}

# ---- A game that runs on ----

# Uses launcher, if set, to start it.
launch() {
    : >out
    seen=0
    ${launcher:-} "$program" "$@" >out 2>err &
    game=$!
}

next_match() {
    local found
    found=$(tail -n "+$((seen + 1))" out | grep -n -E -x -- "$1" || true)
    [[ -n $found ]] || return 1
    found=${found%%$'\n'*}
    seen=$((seen + ${found%%:*}))
    # shellcheck disable=SC2034
    line=${found#*:}
}

# Waits for lines that match, in this order and after those already heard. The last is left in `line`.
hear() {
    local pattern
    for pattern; do eventually next_match "$pattern"; done
}

has_ended() {
    ! kill -0 "$game" 2>/dev/null
}

# Waits for the game to end with this status.
exits_with() {
    local status=0
    eventually has_ended
    wait "$game" || status=$?
    game=''
    same "$status" "$1"
}

# Waits for the game to end well, and without a complaint.
ends() {
    exits_with 0
    same "$(<err)" ''
}

terminate() {
    kill -TERM "$game"
    ends
}

# ---- A desktop ----

needs() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null || { echo "skipped: there is no $tool" && exit 77; }
    done
}

# Uses screen, if set, as its size.
start_display() {
    needs Xvfb xdotool xwd xprop xwininfo convert
    Xvfb -displayfd 3 -screen 0 "${screen:-1280x800}x24" -nolisten tcp -noreset 3>display 2>display.log &
    servers+=($!)
    eventually grep -qs '[0-9]' display
    DISPLAY=:$(<display)
    export DISPLAY
    rest_mouse
}

rest_mouse() {
    xdotool mousemove 1279 799
}

# Windows have title bars if decorated is yes.
start_window_manager() {
    needs openbox
    cat >openbox.xml <<END
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <applications><application class="*"><decor>${decorated:-no}</decor></application></applications>
</openbox_config>
END

    # The first key that xdotool sends changes the server's keyboard map. If Openbox were running it would drop
    # its shortcuts and bind them again, and miss one that came in between.
    xdotool key shift
    openbox --sm-disable --config-file openbox.xml --startup "touch $work/managed" >openbox.log 2>&1 &
    servers+=($!)
    eventually test -e managed
}

find_window() {
    window=$(xdotool search --onlyvisible --all --pid "$game" --name . 2>/dev/null || true)
    [[ -n $window ]]
}

# Launches the game, and waits until its window has the keyboard.
open_window() {
    rest_mouse
    launch "$@"
    eventually find_window
    eventually prints "$window" xdotool getwindowfocus
}

# Alt-F4 closes the window that the window manager takes to be active, which it learns after the focus has moved.
close_window() {
    eventually prints "$window" xdotool getactivewindow
    xdotool key alt+F4
}

# point X Y [MORE FOR XDOTOOL], in the window's pixels.
point() {
    xdotool mousemove --window "$window" "$@"
}

geometry() {
    xwininfo -id "$window" | awk '/Absolute.*X/ {x = $NF} /Absolute.*Y/ {y = $NF} /Width/ {w = $NF} /Height/ {h = $NF}
                                  END {print w "x" h "+" x "+" y}'
}

# The window as the player sees it, into shot.png.
photograph() {
    xwd -silent -id "$window" | convert xwd:- shot.png
}

# patch FILE COLOUR gives the box around the pixels of that colour, as WxH+X+Y.
patch() {
    convert "$1" -alpha off -fill black +opaque "$2" -bordercolor black -border 1 -trim \
        -format '%wx%h+%[fx:page.x-1]+%[fx:page.y-1]' info: 2>/dev/null
}

patch_on_screen() {
    photograph && patch shot.png "$1"
}

# shows COLOUR BOX
shows() {
    eventually prints "$2" patch_on_screen "$1"
}

size_of() {
    convert "$1" -format '%wx%h' info:
}
