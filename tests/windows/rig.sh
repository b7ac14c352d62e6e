# shellcheck shell=bash
# The app's rig, for programs under Wine. They use the Wine and the display that `./dev test windows` has started.
[[ -n ${COIR_WINE_DISPLAY:-} ]] || { echo 'skipped: run it with ./dev test windows' && exit 77; }

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache_home=${XDG_CACHE_HOME:-$HOME/.cache}
source "$checkout/tests/app/rig.sh"

# The toolchain file finds its libraries in the cache.
export DISPLAY=$COIR_WINE_DISPLAY XDG_CACHE_HOME=$cache_home
launcher=wine

# A signal would kill the process, where on Linux it closes the window.
terminate() {
    xdotool key alt+F4
    ends
}

# unpack ZIP PROGRAM puts a game where a player might, checks that it is whole, and makes it the `program`.
unpack() {
    local folder="$work/Zoë's ゲーム" library
    rm -rf "$folder" && mkdir "$folder"
    (cd "$folder" && cmake -E tar xf "$1")
    program=$(echo "$folder"/*/"$2")
    folder=${program%/*}

    x86_64-w64-mingw32-objdump -p "$program" >headers
    grep -q 'Subsystem.*Windows GUI' headers
    local windows='advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm'
    same "$(sed -n 's/.*DLL Name: //p' headers | grep -viEx "($windows)\.dll" || true)" ''
    grep -qa '>UTF-8</activeCodePage>' "$program"
    for library in LICENSE {sdl3,zlib,zstd,expat,yyjson,freetype,harfbuzz,unibreak,spng,default-font,mingw-w64}.txt; do
        grep -qi copyright "$folder/licenses/coir/$library"
    done
}
