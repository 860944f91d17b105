#!/usr/bin/env python3
"""Gives the command a file past each limit, with 1 GB of memory, and checks what it says. It prints how long each took."""

import argparse
import json
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

Files = dict[str, str | bytes]  # The first is the one that is loaded.


def effect(emitters: str, top: str = "") -> Files:
    return {"a.effect.yaml": f"{top}\nemitters: [{emitters}]"}


def emitter(keys: str) -> Files:
    return effect(f"{{{keys}}}")


def scene(nodes: str) -> Files:
    return {"a.scene.yaml": f"nodes: [{nodes}]"}


def mesh(name: str, content: str) -> Files:
    return emitter(f"render: {{mesh: {name}}}") | {name: content}


def png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)) + chunk(b"IDAT", b"")


def saved_world(slots: int, free: int) -> Files:
    """A world of tests/support/saved_game.h without instances, which once had `slots`."""
    data = b"MOTEWRLD" + struct.pack("<IiI?3fIQ", 1, 60, 5, False, 1, 1, 1, 0, slots)
    data += struct.pack("<qd3dIQff", 0, 0, 0, 0, 0, slots, 6000, 1, 1)
    data += struct.pack(f"<I{free}II", free, *range(free), slots) + bytes(25)
    checksum = 0xCBF29CE484222325
    for byte in data:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    return {"a.save": data + struct.pack("<Q", checksum)}


def family(depth: int) -> str:
    """Emitters of which each lives in the frame of the one before."""
    link = "sub_emitters: [{emitter: e%d, when: attached}]"
    return "".join(f"{{name: e{i}, max_particles: 1, emission: {{bursts: [{{count: 1}}]}}, {'space: parent,' if i > 0 else ''}"
                   f" {link % (i + 1) if i + 1 < depth else ''}}}," for i in range(depth))


def past_limits() -> Iterator[tuple[str, str, Files]]:
    curve = "[" + "[0, 1]," * 256 + "]"
    heavy = emitter(f"affectors: [&d {{type: drag, value: {curve}}}" + ", *d" * 60 + "]")["a.effect.yaml"]
    triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
    yield "file size", "over 4 MB", {"a.effect.yaml": "#" * 5_000_000}
    yield "nesting", "more than 64 deep", {"a.effect.yaml": "[" * 300_000}
    yield "values in brackets", "more than 500000 values", {"a.effect.yaml": "[" + "0," * 2_000_000 + "]"}
    yield "values in lines", "more than 500000 values", {"a.effect.yaml": "- 0\n" * 1_000_000}
    laughs = "a0: &a0 [1, 1]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 50))
    yield "aliases", "what aliases repeat", {"a.effect.yaml": laughs}
    yield "mistakes", "there may be more", {"a.effect.yaml": "".join(f"key{i}: 0\n" for i in range(100_000))}
    yield "itself", "a.effect.yaml -> a.effect.yaml", effect("{file: a.effect.yaml}")
    chain: Files = {f"{i}.yaml": f"emitters: [{{file: {i + 1}.yaml}}]" for i in range(40)}
    yield "included deeply", "more than 16 deep", effect("{file: 0.yaml}") | chain
    fan: Files = {f"{i}.yaml": "emitters: [" + f"{{file: {i + 1}.yaml}}," * 10 + "]" for i in range(9)} | {"9.yaml": "emitters: [{}]"}
    yield "included widely", "more than 1024 emitters", effect("{file: 0.yaml}") | fan
    yield "included often", "what is named or nested", effect("{file: b.yaml}," * 500) | {"b.yaml": heavy}
    many: Files = {f"{i}.yaml": "emitters: [{file: b.yaml}]" for i in range(500)} | {"b.yaml": "emitters: [" + "{}," * 500 + "]"}
    yield "included by many", "more than 4096 emitters", effect("".join(f"{{file: {i}.yaml}}," for i in range(500))) | many
    shader = "void vertex() {}" + " " * 4_000_000
    yield "shaders", "what is named or nested", effect("{render: {material: {vertex: a.glsl}}}," * 500) | {"a.glsl": shader}
    yield "emitters", "more than 1024 emitters", effect("{}," * 1025)
    yield "list items", "more than 50000 items", effect("{}," * 100_000)
    yield "affectors", "more than 256 affectors", emitter("affectors: [" + "{type: drag}," * 257 + "]")
    yield "parameters", "at most 256 names", effect("", "parameters: {" + "".join(f"a{i}: 0," for i in range(257)) + "}")
    yield "a name", "at most 200 bytes", emitter("name: " + "a" * 201)
    yield "a path", "at most 4096 bytes", emitter("render: {texture: " + "a/" * 500_000 + "}")
    yield "particles", "'max_particles' must be", emitter("max_particles: 50000001")
    yield "particles in all", "lower 'max_particles'", effect("{max_particles: 50000000}," * 5)
    yield "trails", "points of trails", emitter("max_particles: 10000000, trail: {}")
    yield "children", "'count' must be", effect("{sub_emitters: [{emitter: b, count: 100001}]}, {name: b}")
    links = "sub_emitters: [" + "{emitter: b, when: attached}," * 256 + "]"
    bursts = "emission: {bursts: [" + "{cycles: forever, interval: 0.001}," * 256 + "]}"
    yield "fan-out", "set off more than", effect(f"{{{links}}}, {{name: b, {bursts}}}")
    yield "parents' depth", "more than 1024 emitters", effect(family(1025))
    yield "a loop of children", "form a loop", effect(family(1000).replace("name: e999,", "name: e999, sub_emitters: [{emitter: e0}],"))
    nest = "emitters: [{sub_emitters: [{emitter: b}]}, {name: b, file: %d.yaml}]"
    yield "nested sub-emitters", "more than 16 deep", effect("{file: 0.yaml}") | {f"{i}.yaml": nest % (i + 1) for i in range(40)}
    yield "a ring's segments", "'segments' must be from 1 to 256", emitter("render: {ring: {segments: 257}}")
    yield "a beam's segments", "'segments' must be from 1 to 256", emitter("render: {beam: {segments: 2000000000}}")
    yield "a beam's branches", "'branches' must be from 0 to 16", emitter("render: {beam: {branches: 17}}")
    yield "smoothing", "'smoothing' must be from 0 to 15", emitter("trail: {smoothing: 16}")
    yield "layers", "at most three", emitter("render: {layers: [{}, {}, {}, {}]}")
    yield "steps", "'steps' must be from 1 to 1000000", emitter("shape: {type: line, steps: 1000001}")
    yield "a path's points", "64", emitter("shape: {type: path, points: [" + "[0, 0, 0]," * 65 + "]}")
    yield "rate", "'rate' must be", emitter("emission: {rate: 1e9}")
    yield "burst", "'interval' must be", emitter("emission: {bursts: [{interval: 1e-9}]}")
    yield "prewarm", "'prewarm' must be", emitter("prewarm: 3601")
    endless = "prewarm: 3600, max_particles: 1000000, emission: {rate: 1000}, start: {lifetime: forever}"
    yield "prewarm's particles", "prewarming would take", emitter(endless)
    yield "prewarm's bursts", "prewarming would take", emitter(f"prewarm: 3600, {bursts}")
    yield "tick rate", "'tick_rate' must be", emitter("tick_rate: 1001")
    yield "scales", "multiply to more", effect("{file: b.yaml, scale: 1e6}") | {"b.yaml": "emitters: [{scale: 1e6}]"}
    yield "image size", "the limit is 8192", emitter("emission: {rate: 9}, render: {texture: a.png}") | {"a.png": png(30_000, 30_000)}
    yield "mesh file", "over 128 MB", mesh("a.obj", " " * 135_000_000)
    yield "vertices", "more than 2000000 vertices", mesh("a.obj", "v 0 0 0\n" * 3_000_000)
    yield "triangles", "more than 2000000 vertices", mesh("a.obj", triangle + "f 1 2 3\n" * 3_000_000)
    yield "corners", "more than 255 corners", mesh("a.obj", triangle + "f" + " 1 2 3" * 100_000)
    yield "glTF nesting", "nested too deeply", mesh("a.gltf", '{"extras": ' + "[" * 100_000 + "]" * 100_000 + "}")
    yield "glTF values", "too many values", mesh("a.gltf", '{"extras": [' + "0," * 20_000_000 + "0]}")
    buffers = {"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 20_000_000}] * 500}
    yield "glTF buffers", "it is too large", mesh("a.gltf", json.dumps(buffers)) | {"a.bin": bytes(20_000_000)}
    bones = {"asset": {"version": "2.0"}, "nodes": [{}] * 20_000}
    yield "a model's bones", "more than 20,000 nodes", scene("{type: model, file: a.gltf}") | {"a.gltf": json.dumps(bones | {"nodes": [{}] * 20_001})}
    yield "a scene's bones", "more than a million bones", scene("{type: model, file: a.gltf}," * 51) | {"a.gltf": json.dumps(bones)}
    keys = [{"bufferView": 0, "componentType": 5126, "type": kind, "count": 100_000} for kind in ("SCALAR", "VEC3")]
    clip = {"channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}] * 9000, "samplers": [{"input": 0, "output": 1}]}
    clips = bones | {"accessors": keys, "animations": [clip], "bufferViews": [{"buffer": 0, "byteLength": 1_200_000}],
                     "buffers": [{"uri": "a.bin", "byteLength": 1_200_000}]}
    yield "clips", "more than 4 million keys", scene("{type: model, file: a.gltf}") | {"a.gltf": json.dumps(clips), "a.bin": bytes(1_200_000)}
    yield "keyframes", "1 to 4096 keys", scene("{type: group, animate: {scale: [" + "[0, 1]," * 4097 + "]}}")
    yield "cues", "256", scene("{type: effect, effect: {emitters: []}, cues: [" + "{clip: a}," * 257 + "]}")
    joints = {"asset": {"version": "2.0"}, "nodes": [{}], "skins": [{"joints": [0] * 20_001}]}
    yield "a model's joints", "20,000", scene("{type: model, file: a.gltf}") | {"a.gltf": json.dumps(joints)}
    yield "nodes", "more than 50000 items", scene("&a {type: group}," + "*a," * 60_000)
    yield "a scene's emitters", "more than 100000 emitters", scene("{type: effect, file: b.yaml}," * 300) | {"b.yaml": many["b.yaml"]}
    slow = "prewarm: 1000\nemission: {rate: 9}\nstart: {lifetime: forever}"
    yield "a scene's prewarm", "prewarming the scene", scene("{type: effect, file: b.yaml}," * 99) | {"b.yaml": slow}
    yield "imported size", "over 32 MB", {"a.json": " " * 34_000_000}
    yield "imported values", "more than 500000 values", {"a.json": "[" + "0," * 15_000_000 + "0]"}
    yield "imported nesting", "more than 64 deep", {"a.json": "[" * 100_000}
    yield "imported tags", "more than 10000 tags", {"a.plist": "<a>" * 5_000_000}
    yield "Effekseer elements", "more than 1000000 elements", {"a.efkproj": "<a>" * 5_000_000}
    yield "Effekseer nodes", "at most 1024 emitters", {
        "a.efkproj": "<EffekseerProject><Root><Children>" + "<Node/>" * 900_000 + "</Children></Root></EffekseerProject>"}
    yield "Effekseer nesting", "32 deep", {
        "a.efkproj": "<EffekseerProject><Root>" + "<Children><Node>" * 40 + "</Node></Children>" * 40 + "</Root></EffekseerProject>"}
    packed = zlib.compress(bytes(500_000_000), 1)
    yield "Effekseer unpacked", "32 MB", {"a.efkefc": b"EFKE\0\0\0\0EDIT" + struct.pack("<I", len(packed)) + packed}
    yield "saved world", "over 256 MB", {"a.save": bytes(257 * 2**20)}
    yield "saved instances", "over 256 MB", saved_world(4_000_000_000, 0)
    yield "imported emitters", "at most 1024 emitters", {"a.json": json.dumps({"systems": [{"capacity": 9}] * 1100})}


def of_any_size() -> Iterator[tuple[str, Callable[[int], Files]]]:
    usual = "{emission: {rate: 9}, start: {size: [1, 2]}, affectors: [{type: drag}, {type: fade_over_life}, {type: turbulence}]},"
    yield "Effect", lambda size: effect(usual * size * 100)
    yield "Scene", lambda size: scene("{type: mesh, mesh: 'builtin:cube', position: [1, 2, 3]}," * size * 1000)
    yield "Mesh", lambda size: mesh("a.obj", "".join(f"v {i} 0 0\nv {i} 1 0\nv {i} 0 1\nf -1 -2 -3\n" for i in range(size * 20_000)))
    yield "Model", lambda size: scene("{type: model, file: a.gltf}") | {"a.gltf": json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(size * 2000))}], "nodes": [{"name": f"b{i}"} for i in range(size * 2000)]})}
    yield "Effekseer", lambda size: {
        "a.efkproj": "<EffekseerProject><Root><Children>" + "<Node/>" * size * 100 + "</Children></Root></EffekseerProject>"}
    yield "Saved world", lambda size: saved_world(size * 25_000, size * 25_000)
    yield "Import", lambda size: {"a.json": json.dumps({"systems": [{"name": f"s{i}", "capacity": 9} for i in range(size * 100)]})}


def load(files: Files, options: argparse.Namespace, draws: bool = False) -> tuple[int, str, float]:
    """Its exit status, its messages, and its seconds of CPU time."""

    def cap() -> None:
        if not options.any_memory:
            resource.setrlimit(resource.RLIMIT_DATA if draws else resource.RLIMIT_AS, (2**30, 2**30))

    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
        first = next(iter(files))
        words = ["validate", first] if first.endswith(".yaml") else ["convert", first, "-o", "out.effect.yaml"]
        if draws:
            words = ["render", first, "-o", "out.png", "--size", "8x8", "--plain"]
        program = options.mote.resolve()
        if first.endswith(".save"):
            program, words = program.with_name("save-game"), ["check", first]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([program, *words], cwd=folder, capture_output=True, text=True, preexec_fn=cap)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.returncode, done.stderr, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mote", type=Path)
    parser.add_argument("--any-memory", action="store_true", help="for a sanitizer, which needs more addresses")
    parser.add_argument("--scaling", action="store_true", help="also time good files of one and of ten times a size")
    options = parser.parse_args()

    failures = 0
    for title, expected, files in past_limits():
        # Only a renderer reads a texture, and it draws one that it refuses white.
        draws = "a.png" in files
        status, said, seconds = load(files, options, draws)
        print(f"{seconds:5.2f} s  {title}", flush=True)
        if status != (0 if draws else 1) or expected not in said or said.count("\n") > 500 or "Sanitizer" in said:
            failures += 1
            print(f"FAILED with status {status}: wanted '{expected}' in\n{said[:1000]}")
    for title, make in of_any_size() if options.scaling else ():
        rounds = [[load(make(size), options) for size in (0, 1, 10)] for _ in range(15)]
        failures += any(status != 0 for results in rounds for status, _, _ in results[1:])
        start, one, ten = (statistics.median(results[index][2] for results in rounds) for index in range(3))
        print(f"{title}: ten times the size takes {(ten - start) / (one - start):.1f} times as long")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
