#!/bin/sh
here=$(dirname "$0")
exec "$here/judge" validate kattis --cases "$here/cases.yaml" "$@"
