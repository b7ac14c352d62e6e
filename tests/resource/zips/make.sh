#!/bin/bash
# Makes the zips here with Info-ZIP. They need to be made again only if this changes.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LC_ALL=C.UTF-8

mkdir text hd
/usr/bin/convert -size 16x16 xc:'#00ff00' -strip -define png:compression-level=0 PNG24:text/green.png
/usr/bin/convert -size 4x4 xc:'#ff0000' -strip 'PNG24:héros ü.png'
/usr/bin/convert -size 8x8 xc:'#0000ff' -strip 'PNG24:hd/héros ü.png'

rm -f "$here"/*.zip
zip -qrX "$here/plain.zip" .
zip -qr0 "$here/stored.zip" .
zip -qr -fz "$here/zip64.zip" .
zip -qr - . | cat >"$here/piped.zip"
zip -qr -P secret "$here/encrypted.zip" text
zip -qr -Z bzip2 "$here/bzip2.zip" text
echo 'A comment' | zip -qrz "$work/comment.zip" .
cat <(echo 'A program') "$work/comment.zip" >"$here/appended.zip"
