#!/usr/bin/env python3
"""Compiles the manual's C and C++, loads its YAML and follows its links: manual.py BUILD_FOLDER"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# What the examples take as given.
GIVEN = """
#include <map>
extern mote::World world;
extern mote::ParticleRenderer renderer;
extern mote::Scene scene;
extern mote::DrawList list;
extern mote::View view;
extern mote::Effect campfire;
extern glm::mat4 transform, torch, viewMatrix, projectionMatrix;
extern float dt, paneDepth;
extern bool running;
extern unsigned shadowTexture;
extern mote::View sunView;
extern std::map<std::string, std::string> pack;
void drawGlass(), drawScene(), logLine(const std::string&);
"""


def blocks(language: str) -> list[tuple[Path, int, str]]:
    found = []
    for page in PAGES:
        text = page.read_text()
        for match in re.finditer(rf"^```{language}\n(.*?)^```", text, re.M | re.S):
            found.append((page, text.count("\n", 0, match.start(1)) + 1, match.group(1)))
    assert found
    return found


def compile_code(folder: Path) -> bool:
    public = [path for top in ("engine", "modules") for path in (ROOT / top).rglob("include")]
    source = "".join(f"#include <mote/{header.name}>\n" for path in public for header in path.glob("mote/*.h")) + GIVEN
    for number, (page, line, code) in enumerate(blocks("cpp")):
        types, statements = re.fullmatch(r"(.*^};\n)?(.*)", re.sub(r"#include.*", "", code), re.M | re.S).groups("")
        source += f'#line {line} "{page}"\nnamespace example{number} {{ {types} void run() {{ {statements} }} }}\n'
    (folder / "examples.cpp").write_text(source)
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-Werror", folder / "examples.cpp"]
    return subprocess.run(command + [f"-I{path}" for path in public]).returncode == 0


def compile_c(folder: Path) -> bool:
    (folder / "examples.c").write_text("".join(f'#line {line} "{page}"\n{code}' for page, line, code in blocks("c")))
    command = [os.environ.get("CC", "cc"), "-std=c99", "-pedantic", "-fsyntax-only", "-Wall", "-Werror", folder / "examples.c"]
    return subprocess.run([*command, f"-I{ROOT}/modules/particles/c/include"]).returncode == 0


def load_yaml(mote: Path, folder: Path) -> bool:
    shutil.copytree(ROOT / "assets/effects", folder, dirs_exist_ok=True)
    shutil.copy(next((ROOT / "docs/images/effects").iterdir()), folder / "clouds.png")
    shutil.copy(ROOT / "samples/arena/models/knight.glb", folder)
    (folder / "wobble.vert").write_text("void vertex(Particle particle, inout Vertex point) {}\n")
    paths = []
    for page, line, text in blocks("yaml"):
        kind = "scene" if "\nnodes:" in text else "effect" if re.search("^emitters:", text, re.M) else "emitter"
        paths.append(folder / f"{page.stem}-{line}.{kind}.yaml")
        paths[-1].write_text(text)
    result = subprocess.run([mote, "validate", *paths], capture_output=True, text=True)
    print(result.stderr, end="")
    return result.returncode == 0 and not result.stderr


def follow_links() -> bool:
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"[^[]\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            if name.startswith("https://"):
                continue
            target = page.parent / name if name else page
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor and target.exists() else []
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page}: {name}#{anchor} leads nowhere")
    print("\n".join(broken))
    return not broken


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = [compile_code(Path(scratch)), compile_c(Path(scratch)), load_yaml(Path(sys.argv[1]) / "bin/mote", Path(scratch)), follow_links()]
    sys.exit(0 if all(results) else 1)
