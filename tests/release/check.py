#!/usr/bin/env python3
"""Checks that no release's tests have been edited, that their files use every key, and runs their commands: check.py MOTE"""

import hashlib
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# A folder without checksums has what the next release adds, and may still change.
RELEASES = sorted(path.with_suffix("") for path in HERE.glob("*.sha256"))


def edits(release: Path) -> list[str]:
    pinned = dict(reversed(line.split("  ")) for line in (HERE / f"{release.name}.sha256").read_text().splitlines())
    files = (path for path in release.rglob("*") if path.is_file())
    found = {path.relative_to(HERE).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    return [f"{name} is released, and may not change" for name in pinned | found if pinned.get(name) != found.get(name)]


def unused_words(mote: str) -> list[str]:
    """The keys, types and choices of the reference."""
    reference = subprocess.run([mote, "reference"], capture_output=True, text=True, check=True).stdout
    text = "".join(path.read_text() for path in HERE.rglob("*.yaml"))
    keys = set(re.findall(r"^\| `(\w+)`", reference, re.M))
    names = set(re.findall(r"^### (?:\w+ )?`(\w+)`$", reference, re.M))
    for choices in re.findall(r"^\| `\w+` \|[^|]*\|([^|]*)\|", reference, re.M):
        names.update(re.findall(r"`(\w+)`", choices))
    assert len(keys) > 100
    unused = (keys - set(re.findall(r"(\w+):", text))) | (names - set(re.findall(r"\w+", text)))
    return [f"no release's file uses '{word}'" for word in sorted(unused)]


if __name__ == "__main__":
    problems = [problem for release in RELEASES for problem in edits(release)] + unused_words(sys.argv[1])
    files = [*HERE.glob("*/files/*.effect.yaml"), *HERE.glob("*/files/*.scene.yaml")]
    if subprocess.run([sys.argv[1], "validate", *files], capture_output=True).returncode != 0:
        problems.append("an effect or a scene of a release doesn't load")
    for release in RELEASES:
        if subprocess.run([sys.executable, release / "commands.py", Path(sys.argv[1]).resolve()]).returncode != 0:
            problems.append(f"the commands of {release.name} have changed")
    sys.exit("\n".join(problems) or None)
