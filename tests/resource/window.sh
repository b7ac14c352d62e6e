#!/usr/bin/env bash
# --watch in a real window. Each asset is a square of one colour, which tells which version is showing.
source "$(dirname "$0")/../app/rig.sh"
export SDL_AUDIO_DRIVER=dummy

# By renaming, so that the game never sees half a file on a busy machine.
save() {
    cat >saving && mv saving "$1"
}

# sheet FILE COLOURS... makes a strip of squares.
sheet() {
    local colour squares=()
    for colour in "${@:2}"; do squares+=("xc:#$colour"); done
    convert -size 32x32 "${squares[@]}" +append PNG24:- | save "$1"
}

atlas() {
    echo '{"frames": {"frame": {"frame": {"x": '"$1"', "y": 0, "w": 32, "h": 32}}}, "meta": {"image": "sheet.png"}}' |
        save atlas.json
}

tileset() {
    echo '<tileset tilewidth="32" tileheight="32" tilecount="2" columns="2"><image source="'"$1"'"/></tileset>' | save tiles.tsx
}

map() {
    save map.tmx <<END
<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">
  <tileset firstgid="1" source="tiles.tsx"/>
  <layer width="1" height="1"><data encoding="csv">$1</data></layer>
</map>
END
}

# particles RED GREEN
particles() {
    {
        echo '<plist><dict><key>textureFileName</key><string>white.png</string>'
        printf '<key>%s</key><real>%s</real>\n' maxParticles 20 particleLifespan 0.5 duration -1 \
            startParticleSize 32 startColorAlpha 1 startColorRed "$1" startColorGreen "$2" \
            finishParticleSize 32 finishColorAlpha 1 finishColorRed "$1" finishColorGreen "$2"
        echo '</dict></plist>'
    } | save particles.plist
}

shader() {
    echo "vec4 shade(vec2 uv, vec4 color) { return vec4($1, 1.0); }" | save shader.glsl
}

colours() {
    photograph && convert shot.png -alpha off -depth 8 -format \
        '%[hex:p{32,32}] %[hex:p{96,32}] %[hex:p{160,32}] %[hex:p{224,32}] %[hex:p{288,32}]' info:
}

row_is() {
    eventually prints "$*" colours
}

open_gallery() {
    sheet image.png 110000
    sheet sheet.png 220000 002200
    sheet tiles.png 330000 003300
    sheet white.png FFFFFF
    atlas 0 && tileset tiles.png && map 1 && particles 1 0 && shader '1.0, 0.0, 1.0'
    open_window --watch --renderer gl --fps 30
    row_is 110000 220000 330000 FF0000 FF00FF
}

test_edit_of_each_kind_appears_and_so_does_one_of_a_file_that_it_names() {
    open_gallery
    sheet image.png 001100
    atlas 32 && map 2 && particles 0 1 && shader '0.0, 1.0, 1.0'
    row_is 001100 002200 003300 00FF00 00FFFF

    sheet sheet.png 000000 000022
    sheet other.png 000000 000033
    tileset other.png
    sheet white.png 444444
    row_is 001100 000022 000033 004400 00FFFF
    terminate
}

test_broken_edit_is_reported_and_the_old_one_stays_until_it_is_mended() {
    open_gallery
    local file
    for file in image.png atlas.json map.tmx particles.plist shader.glsl; do
        truncate -s 50 "$file"
        eventually grep -q "^coir: .*$file" err
    done
    same "$(colours)" '110000 220000 330000 FF0000 FF00FF'
    same "$(grep -c '^coir: ' err)" 5

    : >err
    sheet image.png 001100
    atlas 32 && map 2 && particles 0 1 && shader '0.0, 1.0, 1.0'
    row_is 001100 002200 003300 00FF00 00FFFF
    terminate
}

start_display
start_window_manager
run_cases
