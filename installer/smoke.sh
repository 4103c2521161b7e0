#!/usr/bin/env bash
# Try an installed Moondice as a user would, in an empty folder. Needs curl, and no Python.
#
#   installer/smoke.sh PROGRAM [FOLDER]
#
# The campaign and the PDF are left in FOLDER.
# With DISPLAY set and xdotool installed the window is a real one; otherwise it is offscreen.
set -euo pipefail

fail() { echo "Smoke test failed: $*" >&2; exit 1; }

repo=$(cd "$(dirname "$0")/.." && pwd)
program=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
folder=${2:-$(mktemp -d)}
mkdir -p "$folder/logs"
cd "$folder"
export XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data XDG_STATE_HOME=$PWD/logs
if [[ -z ${DISPLAY:-} ]] || ! command -v xdotool >/dev/null; then
    export QT_QPA_PLATFORM=offscreen
fi

# expect TEXT WORDS...: the command succeeds, and prints TEXT, which is left in $said.
expect() {
    echo "\$ moondice ${*:2}"
    said=$("$program" "${@:2}") || fail "it said: $said"
    echo "$said"
    [[ $said == *"$1"* ]] || fail "expected: $1"
}

expect "moondice " --version
expect 529/1296 odds 2 --moon 2
expect "5 4 m6 m3:" roll --photo "$repo/resources/moondice_resources/photos/prowl.jpg"
expect "6 4 2 m5 m3 m1:" roll --photo "$repo/resources/moondice_resources/photos/numerals.jpg"
expect "3 2 1 m6 m2" scan "$repo/tests/devices/camera/three-throws.mp4"
expect "Nothing is broken" doctor
heic=$repo/tests/vision/sideways.heic
if [[ $said == *"no HEIC decoder"* ]]; then
    said=$("$program" scan "$heic" 2>&1) && fail "a HEIC photo was read with no decoder"
    [[ $said == *"save it as a JPEG"* ]] || fail "a HEIC photo got no cure: $said"
else
    expect "5 4 m6 m3:" roll --photo "$heic"
fi

expect crew.moondice new crew.moondice --sample
expect "Eel Wives" import crew.moondice "$repo/tests/campaign/factions.xls"
# Telling an old encoding takes data files that a build could leave out.
printf 'name;tier\nCaf\xe9 Noir;2\n' >old.csv
expect "" import crew.moondice old.csv
expect "" export crew.moondice factions.csv
grep -q "Café Noir" factions.csv || fail "the encoding of old.csv was not recognised"
expect "" export crew.moondice sheets.pdf
[[ $(head -c 5 sheets.pdf) == %PDF- ]] || fail "sheets.pdf is no PDF"
grep -aq Garamond sheets.pdf || fail "the PDF lacks the app's own fonts"

echo "\$ moondice crew.moondice --phones 127.0.0.1:0"
"$program" crew.moondice --phones 127.0.0.1:0 >links.json 2>logs/app.log &
app=$!
trap 'kill $app 2>/dev/null || true' EXIT
for _ in {1..120}; do
    if [[ -s links.json ]] || ! kill -0 "$app"; then break; fi
    sleep 1
done
[[ -s links.json ]] || fail "the campaign did not open: $(cat logs/app.log)"

fetch() { curl --silent --show-error --fail --noproxy '*' --max-time 60 "$1"; }
join=$(sed 's/.*"join": "\([^"]*\)".*/\1/' links.json)
seat=$(sed 's/.*"Wren": "\([^"]*\)".*/\1/' links.json)
[[ $(fetch "$join") == *Brack* ]] || fail "the page for joining does not offer Brack"
[[ $(fetch "$seat") == *Prowl* ]] || fail "Wren's page lacks her actions"
for file in "$repo"/desktop/moondice/phones/static/*.{css,js,svg,woff2}; do
    fetch "${join%/join/*}/static/${file##*/}" | cmp - "$file" || fail "${file##*/} is not served"
done
echo "The phones' pages, styles, scripts and fonts are served."

if [[ ${QT_QPA_PLATFORM:-} != offscreen ]]; then
    window=$(timeout 60 xdotool search --sync --onlyvisible --name Moondice | head -n 1) ||
        fail "no window opened: $(cat logs/app.log)"
    xdotool getwindowname "$window" windowfocus --sync "$window" sleep 2 key F1
    timeout 60 xdotool search --sync --onlyvisible --name "Moondice manual" getwindowname ||
        fail "the manual did not open"
fi
sleep 3
kill "$app" || fail "the app did not stay open: $(cat logs/app.log)"
wait "$app" || true
! grep -r -A 40 Traceback logs || fail "the app hit a bug"
expect "is whole" check crew.moondice
echo "Smoke test passed."
