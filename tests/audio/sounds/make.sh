#!/bin/sh
# Makes the files here, with sox, lame, flac and vorbis-tools.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# A quarter of a second that loops: 440 Hz on the left and 660 Hz on the right, at half level.
sox -D -r 44100 -c 2 -n -b 16 "$work/tone.wav" synth 11025s sine 440 sine 660 vol 0.5
oggenc -Q -s 1 -q 9 "$work/tone.wav" -o tone.ogg
lame --quiet -b 256 "$work/tone.wav" tone.mp3
flac -s -f --no-padding -b 1152 "$work/tone.wav" -o tone.flac
sox -D "$work/tone.wav" -t raw - trim 0 5000s | flac -s -c --no-padding --force-raw-format --endian=little --sign=signed \
    --channels=2 --bps=16 --sample-rate=44100 -T LOOPSTART=100 -T LOOPEND=0.1 - | cat >piped.flac
sox -D "$work/tone.wav" -e ima-adpcm ima.wav trim 0 1500s
sox -D "$work/tone.wav" -e ms-adpcm ms.wav trim 0 1500s

# No part of this is like another, and its plucks make an encoder change its windows.
sox -R -D -r 22050 -c 1 -n -b 16 "$work/sweep.wav" synth 30001s sine 200-2000 synth 30001s square amod 3 vol 0.5
oggenc -Q -s 2 -q 0 -t "A sweep" "$work/sweep.wav" -o sweep.ogg
lame --quiet -V 7 --tt "A sweep" --add-id3v2 "$work/sweep.wav" sweep.mp3
lame --quiet -b 16 -t "$work/sweep.wav" bare.mp3
lame --quiet --freeformat -b 72 "$work/sweep.wav" free.mp3
cat bare.mp3 tone.mp3 >mixed.mp3
vcut sweep.ogg "$work/head.ogg" tail.ogg 10007 >/dev/null 2>&1

# Four channels, with the tone's left side at the front left and its right at the rear right; and 5.1.
sox -D "$work/tone.wav" "$work/four.wav" remix 1 0 0 2 trim 0 3000s
oggenc -Q -s 4 -q 6 "$work/four.wav" -o four.ogg
sox -D "$work/tone.wav" "$work/six.wav" remix 0 0 1 0 0 2 trim 0 10s
oggenc -Q -s 3 -q 6 "$work/six.wav" -o six.ogg
