#!/usr/bin/env python3
"""Checks `mote schema` with an independent validator: schema.py PATH/TO/mote"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parent.parent

BROKEN = [
    "emision: {rate: 5}",
    "emission: {rate: -1}",
    "emission: {rate: fast}",
    "emission: {bursts: {count: 3}}",
    "max_particles: 1.5",
    "space: outer",
    "shape: {type: spehre}",
    "shape: {radius: 1}",
    "shape: {type: box, radius: 1}",
    "shape: {type: cone, angle: [10, 200]}",
    "start: {color: '#ff88000'}",
    "start: {color: [255, 128, 0]}",
    "start: {velocity: [0, 1]}",
    "start: {size: {min: 1}}",
    "start: {size: forever}",
    "affectors: [{type: drag, value: [[0, 1, bouncy]]}]",
    "affectors: [{type: drag, strength: 1}]",
    "affectors: [{type: collision, colliders: [{type: plane, radius: 1}]}]",
    "render: {blend: screen}",
    "file: other.effect.yaml, emission: {rate: 1}",
]


def main(mote: str) -> int:
    schema = json.loads(subprocess.run([mote, "schema"], check=True, capture_output=True).stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    failures = []

    files = [path for folder in ("assets", "bench", "tests") for path in (ROOT / folder).rglob("*.e*.yaml")]
    assert len(files) >= 19
    for path in files:
        error = jsonschema.exceptions.best_match(validator.iter_errors(yaml.safe_load(path.read_text())))
        if error:
            failures.append(f"{path}: {list(error.absolute_path)}: {error.message[:200]}")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "broken.effect.yaml"
        for text in [f"emitters: [{{{keys}}}]" for keys in BROKEN] + ["version: 2\nemitters: []", "- 1"]:
            path.write_text(text)
            if validator.is_valid(yaml.safe_load(text)):
                failures.append(f"the schema accepts {text}")
            if subprocess.run([mote, "validate", path], capture_output=True).returncode != 1:
                failures.append(f"mote accepts {text}")
    if not validator.is_valid({"version": 1, "seed": 3, "emission": {"rate": [1, 2]}}):
        failures.append("the schema refuses an emitter file")
    print("\n".join(failures))
    return len(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
