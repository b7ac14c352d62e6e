# shellcheck shell=bash
# What the inspector does in a window on every system, with game.c. Its panel is the right 300 of 640 x 400 pixels.

panel='rgb(20,22,33)'

# colour_at X Y
colour_at() {
    photograph && convert shot.png -alpha off -depth 8 -format "%[pixel:p{$1,$2}]" info: | sed 's/^s//'
}

is_open() {
    eventually prints "$panel" colour_at 500 150
}

is_closed() {
    eventually prints 'rgb(0,0,0)' colour_at 500 150
}

# The first button is lit while the game is paused. The mouse must not be over it.
is_paused() {
    eventually prints 'rgb(48,96,184)' colour_at 346 6
}

# The hero's outline is on the edge of its square.
shows_the_hero() {
    eventually prints 'rgb(96,200,255)' colour_at 80 100
}

# picks_and_takes_its_input RENDERER
picks_and_takes_its_input() {
    open_window --renderer "$1" --fps 30
    shows lime 40x40+80+80
    xdotool key ctrl+shift+F8
    is_open
    point 90 90 click 1
    shows_the_hero
    xdotool key F8
    is_paused

    # Closing it lets the game go on.
    xdotool key ctrl+shift+F8
    is_closed
    point 50 200 click 1
    hear 'down 50\s?' 'up 50\s?'
    terminate
    same "$(said '^(down|up|key-(down|up) 65)' | tr -d '\r')" 'down 50;up 50'
}
