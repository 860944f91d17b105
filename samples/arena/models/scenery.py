"""The arena's floor and what stands on it."""
import math
import random

from figures import BLUE, GOLD, MAIL, WOOD
from glb import Material, Model, Vector, png, unit

STONE = Material("stone", 0x9C968E)
DARK_STONE = Material("dark stone", 0x726E70)
NEEDLES = Material("needles", 0x2E5C44)
CRYSTAL = Material("crystal", 0x48B8FF, roughness=0.2, glow=1.1)


def flagstones(side: int = 256, cells: int = 6) -> tuple[bytes, bytes]:
    """A tiling colour texture and its normal map."""
    dice = random.Random(7)
    stones = {(x, y): (dice.random() * 0.7 + 0.15, dice.random() * 0.7 + 0.15, dice.random(), dice.random())
              for x in range(cells) for y in range(cells)}

    def stone_at(x: int, y: int) -> tuple[float, float, float]:
        """The height, and two random numbers of the stone there."""
        u, v = x / side * cells, y / side * cells
        near = sorted((math.hypot(i + own[0] - u, j + own[1] - v), own) for i in range(int(u) - 1, int(u) + 2)
                      for j in range(int(v) - 1, int(v) + 2) for own in [stones[i % cells, j % cells]])
        edge = min((near[1][0] - near[0][0]) / 0.13, 1)
        return edge * edge * (3 - 2 * edge), near[0][1][2], near[0][1][3]

    field = [[stone_at(x, y) for x in range(side)] for y in range(side)]

    def color(x: int, y: int) -> Vector:
        height, shade, warmth = field[y][x]
        grey = (0.66 + 0.13 * shade) * (0.72 + 0.28 * height)
        return grey * (0.98 + 0.06 * warmth), grey * 0.96, grey * (0.93 - 0.07 * warmth)

    def normal(x: int, y: int) -> Vector:
        tilt = field[y][x]
        way = unit((field[y][x - 1][0] - field[y][(x + 1) % side][0] + (tilt[1] - 0.5) * 0.2,
                    field[(y + 1) % side][x][0] - field[y - 1][x][0] + (tilt[2] - 0.5) * 0.2, 1.5))
        return 0.5 + way[0] / 2, 0.5 + way[1] / 2, 0.5 + way[2] / 2

    return png(side, color), png(side, normal)


def floor() -> Model:
    """A paved ring of 9 m, with a low wall around it."""
    model = Model()
    model.lathe(Material("paving", 0xB4BEC4, roughness=0.75, textures=flagstones(), tile=4), [(9.4, 0), (0, 0)], sides=32, smooth=False)
    model.lathe(DARK_STONE, [(3.3, 0), (3.28, 0.012), (3.02, 0.012), (3, 0)], sides=48, smooth=False)
    dice = random.Random(3)
    for course in range(3):
        for block in range(48):
            degrees = (block + course % 2 / 2) * 7.5
            # The wall is lower towards the camera, and has lost some of its top.
            if course > 0 and (math.cos(math.radians(degrees)) > 0.3 or dice.random() < 0.3 * (course - 1)):
                continue
            place = 9.6 * math.sin(math.radians(degrees)), 0.2 + 0.4 * course, 9.6 * math.cos(math.radians(degrees))
            model.box(STONE if dice.random() < 0.7 else DARK_STONE, (1.24, 0.4, 0.62), place, 0.07,
                      turn=(0, degrees + dice.random() * 5 - 2.5, 0))
    return model


def pillar() -> Model:
    """With a banner towards +Z."""
    model = Model()
    model.box(DARK_STONE, (1.15, 0.5, 1.15), (0, 0.25, 0))
    model.lathe(STONE, [(0.52, 0.5), (0.52, 0.62), (0.42, 0.72), (0.36, 3.3), (0.48, 3.45), (0.48, 3.55)], sides=10, smooth=False)
    model.box(DARK_STONE, (1.1, 0.3, 1.1), (0, 3.7, 0))
    model.box(WOOD, (1, 0.06, 0.06), (0, 3.25, 0.47))
    model.box(BLUE, (0.76, 1.5, 0.02), (0, 2.5, 0.48), 0.01)
    model.box(BLUE, (0.537, 0.537, 0.018), (0, 1.75, 0.48), 0.01, turn=(0, 0, 45))
    model.box(GOLD, (0.26, 0.26, 0.04), (0, 2.5, 0.48), turn=(0, 0, 45))
    return model


def brazier() -> Model:
    model = Model()
    model.lathe(DARK_STONE, [(0.42, 0), (0.42, 0.14), (0.22, 0.24), (0.17, 0.7)], sides=8, smooth=False)
    model.lathe(MAIL, [(0.17, 0.68), (0.42, 0.8), (0.52, 1), (0.45, 1), (0.3, 0.9), (0, 0.9)], sides=12)
    model.lathe(GOLD, [(0.51, 0.95), (0.55, 1), (0.5, 1.04), (0.45, 1)], sides=12)
    return model


def crystal() -> Model:
    model = Model()
    model.lathe(CRYSTAL, [(0, -0.8), (0.36, -0.2), (0.3, 0.35), (0, 0.85)], sides=5, smooth=False)
    return model


def pine() -> Model:
    model = Model()
    model.lathe(WOOD, [(0.25, 0), (0.15, 1.6)], sides=6, smooth=False)
    for tier in range(4):
        model.lathe(NEEDLES, [(0, 0.2), (1.7 - 0.34 * tier, 0), (0, 2)], (0, 1 + tier, 0), sides=7, turn=(0, 25 * tier, 0), smooth=False)
    return model
