#!/bin/sh
# Gradescope runs a copy of this, in the folder above `source`, for each submission.
set -eu
cd "$(dirname "$0")"
[ -d source ] || cd ..
mkdir -p results
# Where programs run as another user, this keeps them from `judge solve` too.
chmod go= source
# The deadline must come before the timeout that is set in Gradescope.
exec source/judge validate gradescope --deadline DEADLINE source/cases submission results/results.json
