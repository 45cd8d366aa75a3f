#!/bin/sh
# Builds the judge where the package does not carry it, and proves that it starts on this machine.
set -eu
cd "$(dirname "$0")"
if [ -f judge.url ]; then
    cargo install --locked --root . --git "$(cat judge.url)" tile-judge
    cp bin/judge judge
fi
chmod +x judge
[ ! -f run ] || chmod +x run
./judge --version
