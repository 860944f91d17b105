#!/usr/bin/env python3
"""Every command, flag and JSON key of 1.0: commands.py MOTE"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FILES = Path(__file__).resolve().parent / "files"
PART = FILES / "part.emitter.yaml"
PLAY = "--time 1 --fps 30 --seed 2 --threads 2 --backend cpu --simd scalar --set size=3 --move 1,0,0".split()
COUNTS = {"alive": 10, "spawned": 10, "died": 0, "dropped": 0}


def mote(*words: object, status: int = 0) -> str:
    done = subprocess.run([sys.argv[1], *map(str, words)], capture_output=True, text=True, cwd=folder)
    assert done.returncode == status, (words, done.returncode, done.stderr)
    return done.stdout if status == 0 else done.stderr


def has(found: dict[str, Any], keys: str) -> None:
    assert set(keys.split()) <= found.keys(), found


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    assert mote("--version").startswith("mote ") and "simulate" in mote("--help") and "FILE" in mote("view", "--help")
    mote("validate", *FILES.glob("*.yaml"))
    (folder / "bad.effect.yaml").write_text("version: 1\nemiters: []\n")
    assert mote("validate", "bad.effect.yaml", status=1).startswith("bad.effect.yaml:2:1: error: ")
    mote("simulate", status=2)

    state = json.loads(mote("simulate", PART, *PLAY, "--particles"))
    assert state.items() >= (COUNTS | {"time": 1, "finished": False}).items() and isinstance(state["hash"], str), state
    assert state["emitters"][0].items() >= (COUNTS | {"name": "dot", "backend": "cpu"}).items()
    first = {"emitter": "dot", "id": 0, "position": [0, 0, 0], "velocity": [0, 0, 0], "lifetime": 2, "size": 3, "rotation": 0}
    assert state["particles"][0].items() >= (first | {"color": [1, 1, 1, 1]}).items()
    assert abs(state["particles"][0]["age"] - 1) < 1e-4

    view = "--size 32x32 --eye 0,0,9 --target 0,0,0 --background #102030 --plain --stats".split()
    assert json.loads(mote("render", PART, "-o", "a.png", *PLAY, *view)).items() >= {"draw_calls": 1, "particles": 10}.items()
    film = ["render", PART, "--size", "16x16", "--frames", 4, "--start", 1, "--backend", "auto"]
    assert json.loads(mote(*film, "--output", "b.png", "--sheet", "--columns", 4, "--loop", "--stats"))["grid"] == [4, 1]
    mote(*film, "-o", "c.gif")
    mote(*film, "-o", "d.png")
    mote("render", FILES / "every_key.scene.yaml", "-o", "e.png", "--size", "16x16")

    timing = json.loads(mote("bench", PART, *PLAY, "--frames", 2, "--instances", 2))
    has(timing, "live update_ns draw_ns worst_frame bytes_per_particle bytes_with_drawing allocations simd hash")
    timing = json.loads(mote("bench", PART, "--time", 0.2, "--frames", 2, "--backend", "gpu", "--simd", "best", "--size", "16x16"))
    has(timing["gpu"], "renderer simulate_ms sort_ms draw_ms dispatches")

    mote("convert", PART, "-o", "f.effect.yaml")
    mote("new", "g", "--from", "snow")
    has(json.loads(mote("schema")), "$schema")
    assert "max_particles" in mote("reference")
    for name in "a.png b.png c.gif d_0003.png e.png f.effect.yaml g.effect.yaml".split():
        assert (folder / name).exists(), name

    editor = Path(sys.argv[1]).with_name("mote-editor")
    if editor.exists():
        subprocess.run([editor, PART, *"--home h --size 640x480 --scale 1 --screenshot i.png".split()], cwd=folder, check=True)
        assert (folder / "i.png").exists()
