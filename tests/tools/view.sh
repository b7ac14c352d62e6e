#!/usr/bin/env bash
# `coir view`, headless and in a window. Usage: view.sh COIR [CASES]
tests=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=../app/rig.sh
source "$tests/app/rig.sh"
needs convert

# shoots FILE [FLAGS], into shot.png
shoots() {
    ends_with 0 view --headless --frames 1 --screenshot shot.png "$@"
    same "$(<err)" ''
}

# A map of 4 x 3 cells. Its one layer is offset, and has a red tile in its second cell.
write_map() {
    convert -size 10x10 xc:red tile.png
    cat >'carte é.tmx' <<END
<map orientation="orthogonal" width="${1:-4}" height="3" tilewidth="10" tileheight="10">
 <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="1" columns="1">
  <image source="tile.png" width="10" height="10"/>
 </tileset>
 <layer name="a" width="2" height="1" offsetx="-5" offsety="7" parallaxx="0.5"><data encoding="csv">0,1</data></layer>
 <objectgroup><object id="1" gid="1" x="30" y="30" width="10" height="10"/><object id="2" x="0" y="20" width="9" height="9"/></objectgroup>
</map>
END
}

# write_atlas FILE FRAMES..., of a sheet whose left half is red and whose right is lime.
write_atlas() {
    local name frames=()
    convert -size 100x100 xc:red xc:lime +append sheet.png
    for name in "${@:2}"; do
        frames+=("{\"filename\": \"$name\", \"frame\": {\"x\": $name, \"y\": 0, \"w\": 100, \"h\": 100}, \"duration\": 500}")
    done
    (IFS=, && echo "{\"frames\": [${frames[*]}], \"meta\": {\"app\": \"https://www.aseprite.org/\", \"image\": \"sheet.png\"}}") >"$1"
}

count() {
    convert shot.png -alpha off -fill black +opaque "$1" -fill white -opaque "$1" -precision 12 -format '%[fx:round(mean*w*h)]' info:
}

count_on_screen() {
    photograph && count "$1"
}

test_a_wrong_call_or_a_bad_file_opens_no_window() {
    ends_with 2 view && complained 'view needs a file'
    ends_with 2 view a b && complained 'takes one file'
    ends_with 2 view --wrong && complained 'has no flag "--wrong"'
    ends_with 2 view a --frames x && complained '--frames takes a whole number'
    ends_with 1 view absent.png && complained 'absent.png: the file cannot be opened'
    ends_with 1 view "$tests/store/version-1.coir" && complained 'nothing in it to see'
    write_map && rm tile.png
    ends_with 1 view 'carte é.tmx' && complained 'tile.png'
    same "$(wc -l <err)" 1
    ends_with 0 view --help
    grep -q -- --watch out
}

test_an_image_is_its_own_frame() {
    convert -size 31x17 xc:blue -fill red -draw 'point 30,0' ./-a.png
    shoots -- -a.png
    same "$(size_of shot.png) $(patch shot.png red) $(count blue)" '31x17 1x1+30+0 526'
}

test_a_map_is_drawn_whole_with_its_tile_objects_and_no_shapes() {
    write_map
    for renderer in gl sdl; do
        shoots 'carte é.tmx' --renderer $renderer
        same "$(size_of shot.png) $(patch shot.png red) $(count red)" '45x37 35x23+10+7 200'
        same "$(convert shot.png -format %k info:)" 2
    done
}

test_a_map_too_large_for_a_frame_is_fitted() {
    write_map 2000
    ends_with 0 view 'carte é.tmx' --headless --frames 1 --screenshot shot.png
    complained '20005 x 37 pixels'
    same "$(size_of shot.png)" 1280x540
}

test_real_maps_look_as_tiled_draws_them() {
    local file reference opaque wrong
    [[ -n ${COIR_CORPUS:-} ]] || { echo 'COIR_CORPUS is not set, so no real maps are tried' && return; }
    for reference in "$COIR_CORPUS"/maps/*/reference.png; do
        file=$(grep -m 1 -F "maps/$(basename "${reference%/*}")/" "$COIR_CORPUS/expected.tsv" | cut -f 1)
        shoots "$COIR_CORPUS/$file"
        same "$(size_of shot.png)" "$(size_of "$reference")"
        convert "$reference" -alpha extract -threshold 99.9% opaque.miff
        opaque=$(convert opaque.miff -precision 12 -format '%[fx:round(mean*w*h)]' info:)
        wrong=$(convert "$reference" shot.png -alpha off -compose difference -composite -separate -evaluate-sequence max \
            -threshold 3.3% opaque.miff -compose multiply -composite -precision 12 -format '%[fx:round(mean*w*h)]' info:)
        ((opaque > 0 && wrong * 50 <= opaque)) || fail "$file: $wrong of $opaque pixels differ"
    done
}

test_an_atlas_shows_its_frames_and_plays_its_animations() {
    write_atlas walk.json 0 100
    shoots walk.json
    same "$(count red) $(count lime)" '20000 10000'
    shoots walk.json --frames 45
    same "$(count red) $(count lime)" '10000 20000'
}

test_an_animation_plist_finds_the_atlases_beside_it() {
    mkdir art && convert -size 20x10 xc:red art/a.png
    echo '<plist><dict><key>frames</key><dict><key>f</key><dict><key>frame</key><string>{{0,0},{20,10}}</string>
<key>sourceSize</key><string>{20,10}</string></dict></dict><key>metadata</key><dict><key>format</key><integer>2</integer>
</dict></dict></plist>' >art/a.plist
    echo '<plist><dict><key>animations</key><dict><key>idle</key><dict><key>delay</key><real>1</real>
<key>frames</key><array><string>f</string></array></dict></dict></dict></plist>' >art/moves.plist
    shoots art/moves.plist
    same "$(count red)" 200
}

# write_effect RED GREEN: one still particle, which lives for half a second.
write_effect() {
    local pair keys=''
    convert -size 4x4 xc:white spark.png
    for pair in maxParticles=1 particleLifespan=0.5 duration=0.1 startParticleSize=20 finishParticleSize=-1 \
        {start,finish}Color{Red="$1",Green="$2",Alpha=1}; do
        keys+="<key>${pair%=*}</key><real>${pair#*=}</real>"
    done
    echo "<plist><dict>$keys<key>textureFileName</key><string>spark.png</string></dict></plist>" >effect.plist
}

test_an_effect_that_has_ended_starts_again() {
    write_effect 1 0
    shoots effect.plist --frames 100
    same "$(patch shot.png red)" 20x20+630+328
}

test_fonts_and_sounds_are_drawn() {
    convert -size 8x8 xc:red page.png
    printf 'common lineHeight=8\npage file=page.png\nchar id=20320 x=0 y=0 width=8 height=8 xadvance=8\n' >one.fnt
    shoots one.fnt
    same "$(count red)" 64
    shoots "$FONT" --size 640x360
    (($(count white) > 100))

    # One second of silence. The playhead is half way along its 1,200 pixels.
    printf 'RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\x40\x1f\0\0' >quiet.wav
    head -c 8000 /dev/zero | tr '\0' '\200' >>quiet.wav
    shoots quiet.wav --frames 30
    same "$(patch shot.png '#ffbe46')" 2x240+639+218
}

test_the_mouse_and_keys_pan_and_zoom_and_are_replayed() {
    start_display
    convert -size 100x50 xc:red box.png
    open_window view box.png --renderer sdl --record steered.replay --screenshot last.png
    shows red 100x50+430+245
    point 430 245 mousedown 1 && point 330 145 mouseup 1
    shows red 100x50+330+145
    xdotool click --repeat 4 --delay 1 4
    shows red 200x100+330+145
    xdotool key 1
    shows red 100x50+405+207
    xdotool key Left Up
    shows red 100x50+469+271
    xdotool key f minus
    shows red 480x240+240+150
    xdotool key Escape
    ends
    ends_with 0 view box.png --renderer sdl --headless --replay steered.replay --screenshot again.png
    cmp last.png again.png
}

test_an_edit_appears_with_watch() {
    write_atlas frames.json 0
    open_window view frames.json --renderer sdl --watch
    eventually prints 20000 count_on_screen red
    write_atlas frames.json 100 100
    eventually prints 30000 count_on_screen lime
    terminate

    write_effect 1 0
    open_window view effect.plist --renderer sdl --watch
    point 100 100 click 3
    shows red 20x20+90+90
    write_effect 0 1
    shows lime 20x20+90+90
    terminate
}

run_cases
