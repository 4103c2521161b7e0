#!/usr/bin/env bash
# Try an installed Moondice as a user would, in an empty folder. Needs no Python.
#
#   installer/smoke.sh PROGRAM [FOLDER [PHOTO DICE]]
#
# The campaign and the PDF are left in FOLDER. DICE is what PHOTO shows, such as "5 4 m6 m3".
# With DISPLAY set and xdotool installed the window is a real one; otherwise it is offscreen.
set -euo pipefail

absolute() { echo "$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"; }
fail() { echo "Smoke test failed: $*" >&2; exit 1; }

program=$(absolute "$1")
folder=${2:-$(mktemp -d)}
photo=$(absolute "${3:-$(dirname "$0")/../resources/moondice_resources/photos/prowl.jpg}")
dice=${4:-5 4 m6 m3}
mkdir -p "$folder/logs"
cd "$folder"
export XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data XDG_STATE_HOME=$PWD/logs

# expect TEXT WORDS...: the command succeeds, and prints TEXT.
expect() {
    local said
    echo "\$ moondice ${*:2}"
    said=$("$program" "${@:2}") || fail "it said: $said"
    echo "$said"
    [[ $said == *"$1"* ]] || fail "expected: $1"
}

expect "moondice " --version
expect 529/1296 odds 2 --moon 2
expect "$dice:" roll --photo "$photo"
expect crew.moondice new crew.moondice --sample
expect "" export crew.moondice sheets.pdf
[[ $(head -c 5 sheets.pdf) == %PDF- ]] || fail "sheets.pdf is no PDF"
grep -aq Garamond sheets.pdf || fail "the PDF lacks the app's own fonts"

if [[ -z ${DISPLAY:-} ]] || ! command -v xdotool >/dev/null; then
    export QT_QPA_PLATFORM=offscreen
fi
expect "Nothing is broken" doctor

echo "\$ moondice crew.moondice"
"$program" crew.moondice 2>logs/app.log &
app=$!
trap 'kill $app 2>/dev/null || true' EXIT
if [[ ${QT_QPA_PLATFORM:-} != offscreen ]]; then
    window=$(timeout 60 xdotool search --sync --onlyvisible --name Moondice | head -n 1) ||
        fail "no window opened: $(cat logs/app.log)"
    xdotool getwindowname "$window"
fi
# The app notes its last campaign once that is open. Only Linux keeps the note in this folder.
for _ in {1..60}; do
    [[ $OSTYPE != linux* ]] || grep -rqs crew.moondice config && break
    sleep 1
done
sleep 5
[[ $OSTYPE != linux* ]] || grep -rqs crew.moondice config || fail "the campaign did not open"
kill "$app" || fail "the app did not stay open: $(cat logs/app.log)"
wait "$app" || true
! grep -r -A 40 Traceback logs || fail "the app hit a bug"
expect "" check crew.moondice
echo "Smoke test passed."
