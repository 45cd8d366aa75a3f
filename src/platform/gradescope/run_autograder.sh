#!/bin/sh
# Gradescope runs a copy of this, in the folder above `source`, for each submission.
set -eu
cd "$(dirname "$0")"
[ -d source ] || cd ..
mkdir -p results
exec source/judge validate gradescope source/cases submission results/results.json
