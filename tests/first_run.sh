#!/usr/bin/env bash
# What a newcomer sees: scripts/run writes a picture without a display, and opens a window with one.
# Needs xvfb, xauth and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} == --in-display ]]; then
    log=build/first_run.log
    : >"$log"
    shows() { timeout 60 bash -c 'until grep -qx "Showing $0" "$1"; do sleep 0.2; done' "$1" "$log"; }

    timeout 180 scripts/run >"$log" &
    sample=$!
    window=$(timeout 100 xdotool search --sync --onlyvisible --name '^Mote: gallery$')
    shows campfire
    sleep 2
    xdotool mousemove --window "$window" 640 360 windowfocus "$window" key n
    shows confetti
    xdotool key Escape
    wait "$sample"
    exit
fi

for main in samples/*/main.cpp; do
    sample=$(dirname "$main")
    picture=build/$(basename "$sample").png
    rm -f "$picture"
    env -u DISPLAY -u WAYLAND_DISPLAY scripts/run "$(basename "$sample")" | grep -F "$picture"
    # An empty picture of this size packs into a few kilobytes.
    (($(wc -c <"$picture") > 100000))
done
xvfb-run -a -s '-screen 0 1400x900x24' "$0" --in-display
echo "The samples draw, and the gallery opens, changes its effect and closes."
