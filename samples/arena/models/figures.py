"""The knight and the training dummy, with their clips. Both face -Z."""
import math
from collections.abc import Callable

from glb import Material, Model, Pose, Vector, Weights, png


def pleats(side: int = 16) -> tuple[bytes, bytes]:
    """A tiling colour texture of folds, and its normal map."""
    def turn(x: int) -> float:
        return 2 * math.pi * x / side
    return (png(side, lambda x, _: (0.86 + 0.14 * math.cos(turn(x)),) * 3),
            png(side, lambda x, _: (0.5 + 0.2 * math.sin(turn(x)), 0.5, 0.95)))


STEEL = Material("steel", 0xD0D6E0, metallic=0.65, roughness=0.38)
GOLD = Material("gold", 0xF0B848, metallic=0.7, roughness=0.35)
MAIL = Material("mail", 0x4A5060, metallic=0.4, roughness=0.6)
BLUE = Material("tabard", 0x2C60D8, textures=pleats(), tile=0.09)
RED = Material("cape", 0xE02C42, textures=pleats(), tile=0.12)
LEATHER = Material("leather", 0x6A4228)
DARK = Material("visor", 0x101218)
RUNE = Material("rune", 0x60D8FF, glow=3)
WOOD = Material("wood", 0x80583A)
STRAW = Material("straw", 0xE8C060)
SACK = Material("sack", 0xC8A878)
CHALK = Material("chalk", 0xF0E8D8)


def along(*stops: tuple[float, str]) -> Callable[[Vector], Weights]:
    """Weights that blend from bone to bone between these rising heights."""
    def weights(place: Vector) -> Weights:
        for (low, below), (high, above) in zip(stops, stops[1:]):
            if place[1] < high:
                share = round(max((place[1] - low) / (high - low), 0) * 64) / 64
                return {below: 1 - share, above: share} if share else {below: 1.0}
        return {stops[-1][1]: 1.0}
    return weights


def sampled(seconds: float, pose: Callable[[float], Pose], keys: int = 16) -> list[tuple[float, Pose]]:
    return [(seconds * i / keys, pose(i / keys)) for i in range(keys + 1)]


def add_limbs(model: Model, side: str, x: float) -> None:
    arm, forearm, hand, thigh, shin, foot = (f"{name}_{side}" for name in ("arm", "forearm", "hand", "thigh", "shin", "foot"))
    for name, parent, place in ((arm, "chest", (0.33, 1.24, 0)), (forearm, arm, (0.33, 1, 0)), (hand, forearm, (0.33, 0.76, 0)),
                                (thigh, "hips", (0.13, 0.72, 0)), (shin, thigh, (0.13, 0.42, 0)), (foot, shin, (0.13, 0.1, 0))):
        model.bone(name, parent, (place[0] * x, place[1], place[2]))
    shoulder: Vector = (0.33 * x, 1.27, 0)
    model.lathe(STEEL, [(0.16, -0.09), (0.16, 0), (0.12, 0.08), (0, 0.12)], shoulder, turn=(0, 0, -25 * x), bone=arm)
    model.lathe(GOLD, [(0.15, -0.12), (0.175, -0.1), (0.16, -0.07)], shoulder, turn=(0, 0, -25 * x), bone=arm)
    model.lathe(MAIL, [(0.06, 0.8), (0.068, 0.94), (0.07, 1), (0.075, 1.06), (0.08, 1.24)], (0.33 * x, 0, 0), sides=8,
                bone=along((0.94, forearm), (1.06, arm)))
    model.lathe(STEEL, [(0.07, 0.78), (0.08, 0.86), (0.105, 0.96)], (0.33 * x, 0, 0), sides=8, bone=forearm)
    model.ball(LEATHER, 0.085, (0.33 * x, 0.72, 0), sides=8, bone=hand)
    model.lathe(MAIL, [(0.07, 0.12), (0.08, 0.35), (0.085, 0.42), (0.09, 0.49), (0.11, 0.74)], (0.13 * x, 0, 0), sides=8,
                bone=along((0.35, shin), (0.49, thigh)))
    model.lathe(STEEL, [(0.088, 0.09), (0.085, 0.18), (0.105, 0.38)], (0.13 * x, 0, 0), sides=8, bone=shin)
    model.ball(GOLD, 0.07, (0.13 * x, 0.42, -0.055), sides=8, bone=shin)
    model.lathe(STEEL, [(0, 0), (0.1, 0.001), (0.1, 0.06), (0.07, 0.12), (0, 0.14)], (0.13 * x, 0, -0.05), sides=8,
                stretch=(1, 1, 1.7), bone=foot)


def add_sword(model: Model) -> None:
    grip: Vector = (0.33, 0.72, 0)
    forward: Vector = (-90, 0, 0)
    model.bone("sword", "hand_right", grip)
    model.lathe(STEEL, [(0.06, 0.12), (0.085, 0.95), (0, 1.2)], grip, sides=4, arc=359.9, stretch=(0.25, 1, 1), turn=forward,
                smooth=False, bone="sword")
    model.box(RUNE, (0.046, 0.02, 0.62), (0.33, 0.72, -0.52), bone="sword")
    model.box(GOLD, (0.06, 0.34, 0.05), (0.33, 0.72, -0.11), bone="sword")
    model.ball(GOLD, 0.045, (0.33, 0.72, 0.13), sides=8, bone="sword")


def knight_body() -> Model:
    model = Model()
    for name, parent, place in (("hips", None, (0, 0.76, 0)), ("chest", "hips", (0, 0.95, 0)), ("head", "chest", (0, 1.36, 0)),
                                ("plume", "head", (0, 1.8, 0.04)), ("cape", "chest", (0, 1.32, 0.14)),
                                ("hem", "cape", (0, 0.9, 0.22))):
        model.bone(name, parent, place)
    oval: Vector = (1, 1, 0.78)
    model.lathe(BLUE, [(0.31, 0.54), (0.25, 0.72), (0.21, 0.86), (0.22, 1)], stretch=oval, bone=along((0.86, "hips"), (1, "chest")))
    model.lathe(GOLD, [(0.322, 0.52), (0.305, 0.57)], stretch=oval, bone="hips")
    model.lathe(LEATHER, [(0.24, 0.8), (0.225, 0.89)], stretch=oval, bone="hips")
    model.box(GOLD, (0.1, 0.1, 0.04), (0, 0.845, -0.18), bone="hips")
    model.lathe(STEEL, [(0.21, 0.93), (0.28, 1.06), (0.29, 1.2), (0.22, 1.32), (0.08, 1.38)], stretch=oval, bone="chest")
    model.ball(RUNE, 0.05, (0, 1.16, -0.215), sides=4, smooth=False, stretch=(1, 1.5, 0.6), bone="chest")
    model.lathe(RED, [(0.2, 1.3), (0.22, 1.35), (0.15, 1.41)], bone="chest")
    model.lathe(RED, [(0.42, 0.36), (0.38, 0.6), (0.35, 0.85), (0.32, 1.1), (0.27, 1.28), (0.19, 1.36)], (0, 0, 0.02), arc=130,
                sides=7, stretch=(1, 1, 0.8), smooth=False, bone=along((0.6, "hem"), (1.1, "cape"), (1.36, "chest")))
    model.lathe(STEEL, [(0.17, 1.38), (0.21, 1.45), (0.215, 1.6), (0.19, 1.72), (0.11, 1.8), (0, 1.83)], sides=14, bone="head")
    model.lathe(DARK, [(0.22, 1.54), (0.222, 1.61)], arc=130, turn=(0, 180, 0), bone="head")
    model.lathe(GOLD, [(0.222, 1.61), (0.23, 1.635), (0.21, 1.66)], sides=14, bone="head")
    model.box(GOLD, (0.04, 0.24, 0.03), (0, 1.53, -0.218), bone="head")
    for x in -0.085, 0.085:
        model.ball(RUNE, 0.024, (x, 1.575, -0.2), sides=6, stretch=(1.6, 0.9, 1), bone="head")
    for i, radius in enumerate((0.09, 0.115, 0.105, 0.08)):
        model.ball(RED, radius, (0, 1.87 + 0.05 * i - 0.035 * i * i, 0.11 * i), sides=6, stretch=(0.6, 1, 1.2), bone="plume")
    add_limbs(model, "left", -1)
    add_limbs(model, "right", 1)
    add_sword(model)
    return model


STANCE: Pose = {
    "hips+": (0, -0.035, 0), "hips": (0, -14, 0), "chest": (-4, 6, 0), "head": (2, 8, 0),
    "arm_right": (8, -10, 16), "forearm_right": (42, 0, 0), "hand_right": (-18, 0, 0),
    "arm_left": (-4, 0, -16), "forearm_left": (36, 0, 0), "cape": (-4, 0, 0),
    "thigh_left": (24, 0, -7), "shin_left": (-26, 0, 0), "foot_left": (2, 0, 7),
    "thigh_right": (-2, 0, 7), "shin_right": (-22, 0, 0), "foot_right": (24, 0, -7)}
LUNGE: Pose = STANCE | {"hips+": (0, -0.12, -0.1), "thigh_left": (52, 0, -7), "shin_left": (-52, 0, 0), "foot_left": (0, 0, 7),
                        "thigh_right": (-20, 0, 7), "shin_right": (-26, 0, 0), "foot_right": (40, 0, -7)}


def idle(at: float) -> Pose:
    breath = math.sin(at * math.tau)
    return STANCE | {"chest": (-4 + 2 * breath, 6, 0), "chest+": (0, 0.008 * breath, 0), "plume": (4 * breath, 0, 0),
                     "forearm_right": (42 + 4 * breath, 0, 0), "cape": (-7 - 3 * breath, 0, 0),
                     "hem": (-6 + 6 * math.cos(at * math.tau), 0, 0)}


def run(at: float) -> Pose:
    """The left foot lands at a quarter of the cycle, and the right at three quarters."""
    angle = at * math.tau
    stride, bounce = math.sin(angle), math.cos(2 * angle)
    pose: Pose = {"hips+": (0, -0.02 - 0.045 * math.cos(2 * angle + 0.6), 0), "hips": (-6, -9 * stride, 0), "chest": (-10, 20 * stride, 0),
                  "head": (12, -10 * stride, 0), "plume": (-10 + 12 * bounce, 0, 0), "cape": (-30 - 6 * bounce, 0, 5 * stride),
                  "hem": (-22 + 16 * math.sin(2 * angle), 0, 0), "arm_left": (-45 * stride, 0, -14), "forearm_left": (70, 0, 0),
                  "arm_right": (26 * stride - 6, -12, 20), "forearm_right": (52, 0, 0), "hand_right": (-24, 0, 0)}
    for side, own in ("left", angle), ("right", angle + math.pi):
        pose |= {f"thigh_{side}": (16 + 44 * math.sin(own), 0, 0), f"foot_{side}": (10 * math.sin(own), 0, 0),
                 f"shin_{side}": (-16 - 78 * max(math.cos(own + 0.5), 0), 0, 0)}
    return pose


def knight() -> Model:
    model = knight_body()

    def cut(base: Pose, twist: float, sweep: float, cape: float) -> Pose:
        return base | {"hips": (0, twist * 0.4, 0), "chest": (-8, twist * 0.6, 0), "head": (6, -twist * 0.8, 0),
                       "arm_right": (84, sweep, 0), "forearm_right": (8, 0, 0), "hand_right": (-82, 0, 0),
                       "arm_left": (-twist * 0.5, 0, -35), "cape": (cape, 0, 0), "hem": (cape, 0, 0)}

    gather = STANCE | {"chest": (4, 38, 0), "head": (0, -24, 0), "arm_left": (-30, 0, -42), "forearm_left": (100, 0, 0)}
    hurl = LUNGE | {"hips": (0, -24, 0), "chest": (-10, -22, 0), "head": (8, 42, 0), "arm_left": (104, 36, 0),
                    "forearm_left": (4, 0, 0), "arm_right": (-30, -20, 30), "cape": (-24, 0, 0), "hem": (-20, 0, 0)}
    raised = STANCE | {"hips+": (0, 0, 0), "chest": (8, 0, 0), "head": (14, 0, 0), "arm_right": (168, 0, 0),
                       "forearm_right": (6, 0, 0), "hand_right": (-84, 0, 0), "arm_left": (-10, 0, -40), "cape": (-22, 0, 0)}
    pointing = cut(LUNGE, 30, -28, -30) | {"arm_right": (104, -28, 0)}
    guarding = LUNGE | {"hips+": (0, -0.12, 0), "hips": (0, 0, 0), "chest": (-6, 0, 0), "head": (-8, 0, 0),
                        "arm_right": (48, 42, 0), "forearm_right": (46, 0, 0), "hand_right": (-2, 0, 0),
                        "arm_left": (44, -42, 0), "forearm_left": (46, 0, 0), "cape": (-26, 0, 0), "hem": (-24, 0, 0)}
    model.clips = {
        "idle": sampled(2.4, idle),
        "run": sampled(0.6, run),
        "swing": [(0, STANCE), (0.12, cut(STANCE, -50, -55, -6)), (0.18, cut(STANCE, -58, -62, -8)), (0.25, cut(LUNGE, 0, 0, -20)),
                  (0.32, cut(LUNGE, 52, 42, -34)), (0.44, cut(LUNGE, 58, 46, -20)), (0.64, STANCE)],
        "hurl": [(0, STANCE), (0.16, gather), (0.32, gather), (0.42, hurl), (0.66, hurl), (0.88, STANCE)],
        "smite": [(0, STANCE), (0.18, raised), (0.36, raised), (0.46, pointing), (0.9, pointing), (1.1, STANCE)],
        "guard": [(0, STANCE), (0.16, guarding), (0.8, guarding), (1, STANCE)]}
    return model


def dummy() -> Model:
    model = Model()
    for name, parent, height in ("base", None, 0), ("post", "base", 0.12), ("body", "post", 0.8), ("head", "body", 1.42):
        model.bone(name, parent, (0, height, 0))
    for turn in 45, -45:
        model.box(WOOD, (0.95, 0.13, 0.16), (0, 0.065, 0), turn=(0, turn, 0), bone="base")
    model.lathe(WOOD, [(0.07, 0.1), (0.06, 0.8)], sides=6, smooth=False, bone="post")
    model.lathe(STRAW, [(0.33, 0.52), (0.18, 0.76)], sides=9, smooth=False, bone="post")
    model.lathe(SACK, [(0.18, 0.74), (0.29, 0.9), (0.32, 1.1), (0.28, 1.3), (0.1, 1.43)], stretch=(1, 1, 0.8),
                bone=along((0.74, "post"), (1.1, "body")))
    model.lathe(LEATHER, [(0.2, 0.72), (0.22, 0.76), (0.21, 0.8)], bone="post")
    for material, radius, depth in (RED, 0.2, 0.05), (CHALK, 0.135, 0.056), (RED, 0.07, 0.062):
        model.lathe(material, [(radius, 0), (radius, depth), (0, depth)], (0, 1.08, -0.22), sides=18, turn=(-90, 0, 0),
                    smooth=False, bone="body")
    model.box(WOOD, (1.2, 0.09, 0.09), (0, 1.25, 0), bone="body")
    for x in -1, 1:
        model.lathe(STRAW, [(0.08, 0.25), (0.07, 0.5), (0.15, 0.7), (0, 0.64)], (0, 1.25, 0), sides=7, turn=(0, 0, 90 * x),
                    smooth=False, bone="body")
        model.ball(DARK, 0.032, (0.08 * x, 1.6, -0.18), sides=6, bone="head")
    model.ball(SACK, 0.2, (0, 1.58, 0), bone="head")
    model.lathe(MAIL, [(0.3, 1.66), (0.2, 1.7), (0.16, 1.8), (0, 1.86)], bone="head")

    def wobble(at: float) -> Pose:
        def lean(degrees: float, lag: float) -> Vector:
            return degrees * math.sin(max(at - lag, 0) * 19) * (1 - at) ** 2, 0, 0
        return {"post": lean(26, 0), "body": lean(20, 0.03), "head": lean(24, 0.06)}

    def lying(degrees: float) -> Pose:
        return {"post": (degrees, 0, 0), "post+": (0, degrees / 900, 0), "head": (-degrees / 4, 0, degrees / 4)}

    model.clips = {
        "idle": sampled(3, lambda at: {"body": (0, 0, 2 * math.sin(at * math.tau)), "head": (0, 0, 4 * math.cos(at * math.tau))}),
        "hit": sampled(1, wobble, 30),
        "fall": [(0, lying(0)), (0.2, lying(84)), (0.32, lying(68)), (0.44, lying(84)), (2.2, lying(84)), (2.5, lying(-22)),
                 (2.7, lying(10)), (2.9, lying(0))]}
    return model
