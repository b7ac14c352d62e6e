#!/bin/sh
# Builds and runs hello.c from the source archive in /, as docs/building.md says to. Usage: bare.sh JOBS
set -eux

cmake -E tar xf /coir-*.tar.gz
cd /coir-*/
cmake -B build
cmake --build build --parallel "$1"
cmake --install build --prefix /opt/coir

mkdir /game
cp -R tests/packaging/consumer/. examples/hello.c examples/assets /game
cd /game
cmake -B build -DCMAKE_PREFIX_PATH=/opt/coir
cmake --build build
build/hello --headless --frames 90 --screenshot hello.png >beats
printf 'beat %d at x=%d\n' 1 300 2 500 3 500 | cmp - beats
test -s hello.png

cd /
/opt/coir/bin/coir new --lua Hop
/opt/coir/bin/coir pack Hop
cmake -E tar xf hop-linux.zip
hop/hop --headless --frames 90
