"""Builds small glTF models out of turned shapes, and writes them as GLB."""
import json
import math
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
Weights = dict[str, float]
Pose = dict[str, Vector]  # Euler angles by bone. The key "BONE+" moves a bone from its rest position.

ZERO: Vector = (0, 0, 0)


def add(a: Vector, b: Vector, factor: float = 1) -> Vector:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vector) -> Vector:
    return add(ZERO, a, 1 / math.hypot(*a)) if math.hypot(*a) > 1e-12 else (0, 1, 0)


def quaternion(degrees: Vector) -> Quaternion:
    """About z first, then x, then y, as in Mote's files."""
    (cx, sx), (cy, sy), (cz, sz) = ((math.cos(math.radians(a) / 2), math.sin(math.radians(a) / 2)) for a in degrees)
    return (cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz)


def turned(point: Vector, degrees: Vector) -> Vector:
    x, y, z, w = quaternion(degrees)
    return add(point, cross((x, y, z), add(cross((x, y, z), point), point, w)), 2)


def linear(color: int) -> list[float]:
    return [round(((color >> shift & 255) / 255) ** 2.2, 4) for shift in (16, 8, 0)]


def png(side: int, pixel: Callable[[int, int], Vector]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + bytes(max(0, min(255, round(part * 255))) for x in range(side) for part in pixel(x, y))
                    for y in range(side))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


@dataclass(frozen=True)
class Material:
    name: str
    color: int
    metallic: float = 0
    roughness: float = 0.85
    glow: float = 0
    textures: tuple[bytes, bytes] | None = None  # Colour and normals, laid on from above.
    tile: float = 1  # Metres to one repeat of the textures.


@dataclass
class Surface:
    vertices: dict[tuple[Vector, Vector, tuple[tuple[str, float], ...]], int] = field(default_factory=dict)
    indices: list[int] = field(default_factory=list)


class Model:
    """Shapes are given in the model's space, with all bones at rest and unturned."""

    def __init__(self) -> None:
        self.bones: dict[str, tuple[str | None, Vector]] = {}
        self.surfaces: dict[Material, Surface] = {}
        self.clips: dict[str, list[tuple[float, Pose]]] = {}
        self.file: dict[str, Any] = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        self.buffer = b""

    def bone(self, name: str, parent: str | None, place: Vector) -> None:
        self.bones[name] = parent, place

    def lathe(self, material: Material, profile: Sequence[tuple[float, float]], at: Vector = ZERO, *, sides: int = 12,
              stretch: Vector = (1, 1, 1), turn: Vector = ZERO, arc: float = 360, smooth: bool = True,
              bone: str | Callable[[Vector], Weights] = "") -> None:
        """Sweeps (radius, height) pairs, from the bottom up, around Y. An `arc` is centred on +Z."""
        def point(row: int, side: float) -> Vector:
            radius, height = profile[max(0, min(row, len(profile) - 1))]
            angle = math.radians(arc * (side / sides - 0.5)) + (math.pi / sides if arc == 360 else 0)
            own = radius * math.sin(angle) * stretch[0], height * stretch[1], radius * math.cos(angle) * stretch[2]
            return add(at, turned(own, turn))

        def normal(row: int, side: float, below: int, above: int) -> Vector:
            around = add(add(point(below, side + 0.01), point(above, side + 0.01)), point(row, side + 0.01))
            around = add(around, add(add(point(below, side - 0.01), point(above, side - 0.01)), point(row, side - 0.01)), -1)
            return unit(cross(around, add(point(above, side), point(below, side), -1)))

        surface = self.surfaces.setdefault(material, Surface())
        for row in range(len(profile) - 1):
            for side in range(sides):
                for up, on in (0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0):
                    place = point(row + up, side + on)
                    facing = (normal(row + up, side + on, row + up - 1, row + up + 1) if smooth else
                              normal(row, side + (on if sides > 16 else 0.5), row, row + 1))
                    weights = bone(place) if callable(bone) else {bone: 1.0}
                    key = place, facing, tuple(weights.items())
                    surface.indices.append(surface.vertices.setdefault(key, len(surface.vertices)))

    def ball(self, material: Material, radius: float, at: Vector, **more: Any) -> None:
        angles = (math.pi * i / 6 for i in range(7))
        self.lathe(material, [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles], at, **more)

    def box(self, material: Material, size: Vector, at: Vector, bevel: float = 0.12, **more: Any) -> None:
        rim, corner = 0.5 - bevel / 2, math.sqrt(0.5)
        profile = [(0, -0.5), (corner * (1 - bevel), -0.5), (corner, -rim), (corner, rim), (corner * (1 - bevel), 0.5), (0, 0.5)]
        self.lathe(material, profile, at, sides=4, stretch=size, smooth=False, **more)

    def view(self, data: bytes) -> int:
        self.file["bufferViews"].append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        return len(self.file["bufferViews"]) - 1

    def accessor(self, items: Sequence[Sequence[float]], code: str = "f") -> int:
        width = len(items[0])
        rows = [[round(part * 4096) / 4096 if code == "f" else part for part in item] for item in items]
        self.file["accessors"].append({
            "bufferView": self.view(b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)),
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code], "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
            "min": [min(column) for column in zip(*rows)], "max": [max(column) for column in zip(*rows)]})
        return len(self.file["accessors"]) - 1

    def material(self, source: Material) -> int:
        pbr: dict[str, Any] = {"baseColorFactor": [*linear(source.color), 1], "metallicFactor": source.metallic,
                               "roughnessFactor": source.roughness}
        made: dict[str, Any] = {"name": source.name, "pbrMetallicRoughness": pbr, "doubleSided": True}
        if source.glow:
            made["emissiveFactor"] = linear(source.color)
            made["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": source.glow}}
            self.file["extensionsUsed"] = ["KHR_materials_emissive_strength"]
        for owner, key, image in zip((pbr, made), ("baseColorTexture", "normalTexture"), source.textures or ()):
            images = self.file.setdefault("images", [])
            owner[key] = {"index": len(images)}
            self.file.setdefault("textures", []).append({"source": len(images)})
            images.append({"bufferView": self.view(image), "mimeType": "image/png"})
        self.file.setdefault("materials", []).append(made)
        return len(self.file["materials"]) - 1

    def primitive(self, material: Material, surface: Surface) -> dict[str, Any]:
        places, normals, weights = zip(*surface.vertices)
        attributes = {"POSITION": self.accessor(places), "NORMAL": self.accessor(normals)}
        if material.textures:
            attributes["TEXCOORD_0"] = self.accessor([(x / material.tile, z / material.tile) for x, _, z in places])
        if self.bones:
            names = list(self.bones)
            attributes["JOINTS_0"] = self.accessor([([names.index(name) for name, _ in own] + [0] * 3)[:4] for own in weights], "B")
            attributes["WEIGHTS_0"] = self.accessor([([weight for _, weight in own] + [0] * 3)[:4] for own in weights])
        return {"attributes": attributes, "indices": self.accessor([[index] for index in surface.indices], "H"),
                "material": self.material(material)}

    def rest(self, name: str) -> Vector:
        parent, place = self.bones[name]
        return add(place, self.bones[parent][1], -1) if parent else place

    def animation(self, name: str, keys: list[tuple[float, Pose]]) -> dict[str, Any]:
        times = self.accessor([[time] for time, _ in keys])
        made: dict[str, Any] = {"name": name, "channels": [], "samplers": []}
        for key in sorted({key for _, pose in keys for key in pose}):
            bone, moves = key.rstrip("+"), key.endswith("+")
            values = [add(self.rest(bone), pose.get(key, ZERO)) if moves else quaternion(pose.get(key, ZERO)) for _, pose in keys]
            target = {"node": list(self.bones).index(bone), "path": "translation" if moves else "rotation"}
            made["channels"].append({"sampler": len(made["samplers"]), "target": target})
            made["samplers"].append({"input": times, "output": self.accessor(values)})
        return made

    def save(self, path: Path) -> None:
        names = list(self.bones)
        nodes: list[dict[str, Any]] = [{"name": name, "translation": [round(part, 4) for part in self.rest(name)]} for name in names]
        for index, (parent, _) in enumerate(self.bones.values()):
            if parent:
                nodes[names.index(parent)].setdefault("children", []).append(index)
        nodes.append({"name": path.stem, "mesh": 0} | ({"skin": 0} if names else {}))
        self.file |= {"nodes": nodes, "scenes": [{"nodes": sorted({0, len(names)})}],
                      "meshes": [{"primitives": [self.primitive(*each) for each in self.surfaces.items()]}]}
        if names:
            binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in self.bones.values()]
            self.file["skins"] = [{"joints": list(range(len(names))), "inverseBindMatrices": self.accessor(binds)}]
            self.file["animations"] = [self.animation(*each) for each in self.clips.items()]
        text = json.dumps(self.file | {"buffers": [{"byteLength": len(self.buffer)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.buffer), len(text), b"JSON") + text +
                         struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer)
