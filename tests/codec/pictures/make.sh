#!/bin/sh
# shellcheck disable=SC2086 # each of those variables holds several arguments
# Makes the pictures in this folder, with ImageMagick and libjpeg's cjpeg. tests/codec/bitmap.c has the same pattern.
set -eu
cd "$(dirname "$0")"

color() {
    convert -size 19x13 xc:black -channel R -fx 'i*12/255' -channel G -fx 'j*18/255' -channel B -fx '(i+j)*7/255' \
        +channel -depth 8 -strip "$@"
}
grey() { color -channel R -separate +channel "$@"; }

# Both leave the first column clear.
keyed="-alpha set -channel A -fx i>0 +channel"
faded="-alpha set -channel A -fx i*14/255 +channel"

color PNG24:rgb.png
color -interlace PNG PNG24:interlaced.png
color -depth 16 PNG48:deep.png
color -define png:color-type=3 palette.png
color $keyed -define png:format=png8 palette-keyed.png
color $keyed -background magenta -alpha background PNG24:rgb-keyed.png
color $faded PNG32:rgba.png
color $faded -depth 16 -interlace PNG PNG64:rgba-deep-interlaced.png
grey -define png:color-type=0 grey.png
grey -define png:color-type=0 -define png:bit-depth=16 grey-deep.png
grey $faded -define png:color-type=4 grey-alpha.png
grey -threshold 50% -define png:color-type=0 -define png:bit-depth=1 -interlace PNG one-bit.png

color ppm:- | cjpeg -quality 95 >baseline.jpg
color ppm:- | cjpeg -quality 95 -progressive >progressive.jpg
color ppm:- | cjpeg -quality 95 -optimize -sample 2x1 -restart 1B >restarts.jpg
color ppm:- | cjpeg -quality 95 -progressive -sample 1x1 -restart 2B >progressive-restarts.jpg
color ppm:- | cjpeg -quality 95 -arithmetic >arithmetic.jpg
grey pgm:- | cjpeg -quality 95 -optimize >grey.jpg
color -colorspace CMYK -quality 98 cmyk.jpg
