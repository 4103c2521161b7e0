#!/usr/bin/env bash
# Build the wheel, install it in a new environment away from the checkout, and smoke-test it.
# Given a pip requirement, such as a git URL, it installs that instead.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

python3 -m venv venv
if (($# == 0)); then
    venv/bin/pip wheel --quiet --no-deps "$root"
    set -- moondice-*.whl
fi
venv/bin/pip install --quiet "$1"
"$root/installer/smoke.sh" venv/bin/moondice "$work/table"
