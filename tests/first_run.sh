#!/usr/bin/env bash
# What a newcomer sees: scripts/run writes a picture without a display, and opens a window with one.
# Needs xvfb, xauth and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} == --in-display ]]; then
    timeout 120 scripts/run &
    sample=$!
    window=$(timeout 100 xdotool search --sync --onlyvisible --name '^Mote: campfire$')
    sleep 2
    xdotool mousemove --window "$window" 200 200 windowfocus "$window" key Escape
    wait "$sample"
    exit
fi

for sample in samples/*/; do
    picture=build/$(basename "$sample").png
    rm -f "$picture"
    env -u DISPLAY -u WAYLAND_DISPLAY scripts/run "$(basename "$sample")" | grep -F "$picture"
    # An empty picture of this size packs into a few kilobytes.
    (($(wc -c <"$picture") > 100000))
done
xvfb-run -a -s '-screen 0 1400x900x24' "$0" --in-display
echo "The samples draw, and the window opens and closes."
