#!/bin/sh
# The tests drive a real PostgreSQL and a real browser. Installs those that are missing, where apt can.
set -eu

missing=""
command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
command -v chromium >/dev/null || missing="$missing chromium"
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "The tests need these programs on the PATH:$missing" >&2
    exit 1
fi
[ "$(id -u)" = 0 ] && as_root="" || as_root="sudo"
echo "Installing for the tests:$missing" >&2
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
