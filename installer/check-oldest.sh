#!/usr/bin/env bash
# Install the oldest version of each package that pyproject.toml admits, and smoke-test that.
#
#   installer/check-oldest.sh [PYTHON]
#
# PYTHON should be the oldest that Moondice admits: old packages have no wheels for a new one.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${1:-python3.11}" -m venv "$work/venv"
cd "$work"
venv/bin/pip install --quiet uv
venv/bin/pip wheel --quiet --no-deps "$root"
# Only what is named here counts as direct, so the project's list is given besides its wheel.
venv/bin/uv pip install --python venv --resolution lowest-direct --only-binary :all: \
    --requirements "$root/pyproject.toml" moondice-*.whl
"$root/installer/smoke.sh" venv/bin/moondice "$work/table"
