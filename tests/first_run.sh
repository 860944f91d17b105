#!/usr/bin/env bash
# What a newcomer sees: scripts/run writes a picture without a display, and opens a window with one.
# Needs xvfb, xauth and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} == --in-display ]]; then
    log=build/first_run.log
    : >"$log"
    prints() { timeout 60 bash -c 'until grep -q "^$0" "$1"; do sleep 0.2; done' "$1" "$log"; }

    find_window() { timeout 100 xdotool search --sync --onlyvisible --name "$1"; }
    press() { sleep 1 && xdotool mousemove --window "$window" 640 360 windowfocus "$window" key "$1"; }

    timeout 180 scripts/run gallery >"$log" &
    window=$(find_window '^Mote: gallery$')
    prints "Showing campfire"
    press n
    prints "Showing chain_lightning"
    press Escape
    wait $!

    home=$(mktemp -d)
    trap 'rm -rf "$home"' EXIT
    XDG_DATA_HOME=$home timeout 180 scripts/run &
    window=$(find_window '^camp.scene.yaml - Mote$')
    press ctrl+q
    wait $!

    build/bin/mote new "$home/live" --from snow
    timeout 180 build/bin/mote view "$home/live.effect.yaml" >"$log" &
    window=$(find_window '^live.effect.yaml$')
    prints "Save the file"
    sed -i 's/^name: .*/name: Changed/' "$home/live.effect.yaml"
    prints "Reloaded live.effect.yaml"
    press Escape
    wait $!

    # Work that a killed editor leaves is offered back.
    cp bench/effects/spark.effect.yaml "$home"
    build/bin/mote-editor "$home/spark.effect.yaml" --home "$home" &
    window=$(find_window '^spark.effect.yaml - Mote$')
    press ctrl+d
    find_window '^\*spark' >/dev/null
    sleep 1
    kill -9 $!
    wait $! 2>/dev/null || true
    timeout 180 build/bin/mote-editor "$home/spark.effect.yaml" --home "$home" &
    window=$(find_window '^spark.effect.yaml - Mote$')
    press Return
    find_window '^\*spark' >/dev/null
    press ctrl+s
    press ctrl+q
    wait $!
    (($(grep -c emission "$home/spark.effect.yaml") == 2))
    exit
fi

# The editor's picture is never written over what it shows.
cp assets/effects/campfire.effect.yaml build/shown.effect.yaml
if env -u DISPLAY -u WAYLAND_DISPLAY build/bin/mote-editor --home build/shown-home build/shown.effect.yaml --screenshot build/shown.effect.yaml; then
    echo "The editor has taken its document for the name of a picture." >&2
    exit 1
fi
cmp assets/effects/campfire.effect.yaml build/shown.effect.yaml

for main in "" samples/*/main.cpp; do
    sample=${main:+$(basename "$(dirname "$main")")}
    picture=build/${sample:-editor}.png
    rm -f "$picture"
    env -u DISPLAY -u WAYLAND_DISPLAY XDG_DATA_HOME="$PWD/build" scripts/run ${sample:+"$sample"} | grep -F "$picture"
    # An empty picture of this size packs into less than 40 kB, and pixel art into not much more.
    (($(wc -c <"$picture") > $([[ $sample == sprites ]] && echo 50000 || echo 100000)))
done
xvfb-run -a -s '-screen 0 1400x900x24' "$0" --in-display
echo "The editor and the samples draw, open and close, and unsaved work survives a kill."
