#!/usr/bin/env python3
"""The commands, flags and JSON keys that 1.1 adds: commands.py MOTE"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FILES = Path(__file__).resolve().parent / "files"
PROJECT = "<EffekseerProject><Root><Children><Node><Name>spark</Name></Node></Children></Root></EffekseerProject>"
TEXTURES = "noise cells fibres slash lightning flare runes scorch crack splash pixel_puff pixel_star".split()


def mote(*words: object) -> str:
    done = subprocess.run([sys.argv[1], *map(str, words)], capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, (words, done.returncode, done.stderr)
    return done.stdout


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    (folder / "in").mkdir()
    (folder / "in/a.efkproj").write_text(PROJECT)
    mote("convert", "in/a.efkproj", "-o", "a.effect.yaml")
    mote("convert", "in", "-o", "out")
    assert "spark" in (folder / "a.effect.yaml").read_text() and (folder / "out/a.effect.yaml").exists()

    emitters = ", ".join(f"{{render: {{texture: 'builtin:{name}'}}}}" for name in TEXTURES)
    (folder / "b.effect.yaml").write_text(f"version: 1\nemitters: [{emitters}]\n")
    mote("validate", "b.effect.yaml")

    timing = json.loads(mote("bench", FILES / "thrown.effect.yaml", "--time", 0.2, "--frames", 2, "--backend", "gpu", "--size", "16x16"))
    assert timing["gpu"]["frame_ms"] > 0

    # Where Mesa can be held to OpenGL 3.3, the GPU back end's checks are left out, which take most of the time.
    os.environ.update(MESA_GL_VERSION_OVERRIDE="3.3", MESA_GLSL_VERSION_OVERRIDE="330")
    report = json.loads(mote("doctor", "--json", "--particles", 100))
    assert report["passed"] is True and report["checks"][0].keys() >= {"name", "passed", "detail"}
    assert report["driver"].keys() >= set("mote vendor renderer opengl glsl hardware gpu_back_end".split())
    assert report["limits"].keys() >= set("texture_side texture_layers buffer_texture_texels samples dual_source_draw_buffers".split())
    assert report["fountain"].keys() >= set("particles backend simulate_ms sort_ms draw_ms frame_ms dispatches".split())
