#!/bin/sh
# Installs the programs that the tests drive, or says how to.
set -eu
PATH="$PATH:/usr/sbin"

has() {
    for program in "$@"; do
        command -v "$program" >/dev/null 2>&1 && return 0
    done
    return 1
}

missing=""
has "${CHROMIUM:-chromium}" chromium-browser google-chrome || missing="$missing chromium"
# The same browser without its windows, which the tests prefer for speed but can do without.
if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    has "${CHROMIUM:-chromium-headless-shell}" || missing="$missing chromium-headless-shell"
fi
has "${FIREFOX:-firefox-esr}" firefox || missing="$missing firefox-esr"
has /usr/lib/postgresql/*/bin/initdb initdb || missing="$missing postgresql"
has nginx || missing="$missing nginx-light"
has openssl || missing="$missing openssl"
has git || missing="$missing git"
has node || missing="$missing nodejs"
has npm || missing="$missing npm"
[ -n "$missing" ] || exit 0

if ! has apt-get; then
    echo "The tests need these programs; install them with your package manager:$missing" >&2
    exit 1
elif [ "$(id -u)" = 0 ]; then
    as_root=""
elif sudo -n true 2>/dev/null; then
    as_root="sudo"
else
    echo "The tests need system packages. Run: sudo apt-get install$missing" >&2
    exit 1
fi
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing
