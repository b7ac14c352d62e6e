#!/usr/bin/env bash
# Makes the pictures here with ImageMagick. Each is 2 x 2: red and green, above blue and a half clear white.
set -euo pipefail
cd "$(dirname "$0")"
convert \( xc:red xc:lime +append \) \( xc:blue 'xc:#ffffff80' +append \) -background none -append -depth 8 -strip PNG32:corners.png
convert corners.png -type TrueColorAlpha -compress none -define tiff:endian=msb -define tiff:alpha=unassociated plain.tiff
convert corners.png -type TrueColorAlpha -compress lzw -define tiff:endian=lsb -define tiff:alpha=associated premultiplied.tiff
