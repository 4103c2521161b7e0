#!/usr/bin/env bash
# Cut the app's typefaces down to Latin letters for the phones, whose first load must be small.
# A phone draws any other letter in a typeface of its own. Needs: pip install fonttools brotli
set -euo pipefail
out=$(cd "$(dirname "$0")/.." && pwd)/desktop/moondice/phones/static
folder() { python -c "from importlib.resources import files; print(files('$1'))"; }
serif=$(folder fontpkg_eb_garamond)
sans=$(folder fontpkg_alegreya_sans)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

subset() {
    fonttools subset "$1" --output-file="$out/$2.woff2" --flavor=woff2 --no-hinting \
        --unicodes=20-17F,218-21B,2010-2026,2190-2193,2212,2264,2265 \
        --layout-features=kern,liga,lnum,mark --name-IDs='*'
}
fonttools varLib.instancer --quiet "$serif/files/EBGaramond[wght].ttf" wght=600 -o "$work/serif.ttf"
subset "$work/serif.ttf" serif
subset "$sans/files/AlegreyaSans-Regular.ttf" sans
subset "$sans/files/AlegreyaSans-Bold.ttf" sans-bold
{ head -n 1 "$serif/LICENSE"; cat "$sans/LICENSE"; } >"$out/fonts-licence.txt"
