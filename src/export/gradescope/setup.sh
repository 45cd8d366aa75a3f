#!/bin/sh
# Gradescope runs this once, when it builds the autograder's image.
set -eu
cd "$(dirname "$0")"

# Each is a command and the package that has it. Remove those that your course does not need.
toolchains="python3:python3 gcc:gcc g++:g++ javac:default-jdk-headless node:nodejs rustc:cargo"
if [ -f judge.url ]; then
    toolchains="$toolchains git:git curl:curl"
fi
missing=
for pair in $toolchains; do
    command -v "${pair%:*}" >/dev/null || missing="$missing ${pair#*:}"
done
if [ -n "$missing" ]; then
    apt-get update -q
    # shellcheck disable=SC2086 # It is a list of words.
    DEBIAN_FRONTEND=noninteractive apt-get install -qy $missing
fi

if [ -f judge.url ]; then
    # A distribution's Rust is too old to build the judge.
    if ! command -v rustup >/dev/null; then
        curl -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
        PATH=$HOME/.cargo/bin:$PATH
    fi
    cargo install --locked --root . --git "$(cat judge.url)" tile-judge
    cp bin/judge judge
fi
chmod +x judge

# A judge that cannot start, or a bad case, should fail now and not before a student.
./judge run cases
./judge doctor || echo "Programs in the languages marked broken will get judge-error."
