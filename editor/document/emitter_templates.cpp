#include "emitter_templates.h"

#include <array>

namespace mote::editor {
namespace {

constexpr std::array<EmitterTemplate, 14> allTemplates{{
    {"Still sprite", "One particle that stays in place: a flash, a glow or an icon", R"(
name: sprite
emission: {bursts: [{count: 1}]}
start: {lifetime: 0.8, size: 1.5, color: "#ffd9a0"}
affectors:
  - {type: scale_over_life, value: [[0, 0, ease_out], [0.2, 1], [1, 0.7]]}
  - {type: fade_over_life}
render: {texture: "builtin:flare", blend: additive, intensity: 3}
)"},
    {"Burst", "Many particles at once, in all directions", R"(
name: burst
emission: {bursts: [{count: 30}]}
shape: {type: sphere, radius: 0.1}
start: {lifetime: [0.5, 1], speed: [1.5, 5], size: [0.15, 0.35], spin: [-200, 200], color: "#80c8ff"}
affectors:
  - {type: drag, value: 4}
  - {type: scale_over_life, value: [[0.4, 1], [1, 0]]}
render: {texture: "builtin:star", blend: additive, intensity: 3}
)"},
    {"Sparks", "Streaks that fly out, cool and fall", R"(
name: sparks
emission: {bursts: [{count: 40}]}
shape: {type: cone, angle: 50, radius: 0.05}
start: {lifetime: [0.4, 0.9], speed: [2, 7], size: [0.03, 0.06]}
affectors:
  - {type: drag, value: 2}
  - {type: acceleration}
  - {type: color_over_life, value: [[0, "#fff0c0"], [0.4, "#ffb040"], [1, "#ff401000"]]}
render: {texture: "builtin:spark", blend: additive, intensity: 6, facing: stretched, stretch_by_speed: 0.04}
)"},
    {"Smoke", "Lit puffs that rise, grow and thin out", R"(
name: smoke
emission: {rate: 10}
shape: {type: cone, angle: 10, radius: 0.1}
start: {lifetime: [2, 2.6], speed: [0.6, 0.9], size: [0.5, 0.7], rotation: [0, 360], spin: [-25, 25], color: "#9a9ca4"}
affectors:
  - {type: scale_over_life, value: [[0, 0.5], [1, 2]]}
  - {type: fade_over_life, value: [[0, 0], [0.15, 0.7], [1, 0]]}
render: {texture: "builtin:smoke", frames: {mode: fps, fps: 20, frame: [0, 63], blend: true}, lit: true, soft: 0.3}
)"},
    {"Trail", "Particles that each draw a ribbon behind them", R"(
name: trail
emission: {bursts: [{count: 6}]}
shape: {type: cone, angle: 35, radius: 0.05}
start: {lifetime: [0.8, 1.1], speed: [4, 5.5], size: 0.3, color: "#ffc060"}
affectors:
  - {type: acceleration}
  - {type: fade_over_life, value: [[0.6, 1], [1, 0]]}
render: {texture: "builtin:flare", blend: additive, intensity: 3}
trail: {lifetime: 0.4, width: [[0, 0.08], [1, 0]], color: [[0, "#ffffff"], [1, "#ff208000"]]}
)"},
    {"Ring", "A shock wave along the ground", R"(
name: ring
offset: [0, 0.02, 0]
emission: {bursts: [{count: 1}]}
start: {lifetime: 0.7, size: 1, color: "#60a8ff"}
affectors:
  - {type: fade_over_life, value: [[0.4, 1], [1, 0]]}
render:
  facing: fixed
  blend: additive
  intensity: 3
  ring:
    inner: [[0, 0, ease_in], [1, 1.4]]
    outer: [[0, 0.1, ease_out], [1, 1.6]]
    color: [[0, "#ffffff00"], [0.7, "#ffffff50"], [0.96, "#ffffff"], [1, "#ffffff00"]]
)"},
    {"Slash", "An arc that wipes in and wears away", R"(
name: slash
emission: {bursts: [{count: 1}]}
start: {lifetime: 0.45, size: 1, rotation: -25}
affectors:
  - {type: rotate_over_life, value: [[0, 160], [1, 20]]}
render:
  texture: builtin:slash
  facing: fixed
  blend: additive
  intensity: 3
  ring:
    inner: 0.55
    outer: 1.6
    arc: [[0, 10, ease_out], [0.3, 205]]
    color: [[0, "#5020e0"], [0.55, "#2078ff"], [0.82, "#90e0ff"], [0.93, "#ffffff"]]
  layers:
    - {texture: "builtin:fibres", use: erode, tiling: [0.7, 0.8]}
  dissolve: [[0.25, 0], [1, 1]]
)"},
    {"Beam", "A forked bolt between the parameters from and to", R"(
name: beam
space: local
offset: $from
emission: {bursts: [{count: 1}]}
start: {lifetime: 0.5, size: 0.07, color: "#90b8ff"}
affectors:
  - {type: scale_over_life, value: [[0, 1.8, ease_out], [0.3, 0.5, step], [0.34, 1.4, ease_out], [1, 0.2]]}
  - {type: fade_over_life, value: [[0.6, 1], [1, 0]]}
render:
  blend: additive
  intensity: 8
  beam: {to: $to, space: effect, segments: 24, jitter: 0.3, jitter_rate: 10, taper: 0.4, branches: 3}
)",
     false, "{from: [0, 2.5, 0], to: [0, 0, 0]}"},
    {"Decal", "A mark that lies on the floor and on whatever stands there", R"(
name: decal
emission: {bursts: [{count: 1}]}
start: {lifetime: 2, size: 2.5, rotation: [0, 360], color: "#ff7020"}
affectors:
  - {type: fade_over_life, value: [[0, 0], [0.05, 1], [0.5, 1], [1, 0]]}
render: {texture: "builtin:crack", facing: fixed, blend: additive, intensity: 4, decal: {depth: 0.5}}
)",
     true},
    {"Mesh", "Solid pieces that tumble", R"(
name: debris
emission: {bursts: [{count: 12}]}
shape: {type: cone, angle: 35, radius: 0.15}
start: {lifetime: [0.8, 1.1], speed: [3, 5], size: [0.1, 0.25], spin: [-300, 300], color: "#a09080"}
affectors:
  - {type: acceleration}
  - {type: scale_over_life, value: [[0.7, 1], [1, 0]]}
render: {mesh: "builtin:rock", blend: opaque, lit: true}
)"},
    {"Flames", "Fire that burns in place, and leaves a wake when it is carried", R"(
name: flames
emission: {rate: 30, rate_over_distance: 12}
shape: {type: sphere, radius: 0.07}
start: {lifetime: [0.3, 0.5], speed: [0.1, 0.5], size: [0.45, 0.7], rotation: [0, 360], spin: [-200, 200]}
affectors:
  - {type: acceleration, value: [0, 6, 0]}
  - {type: scale_over_life, value: [[0, 0.8], [0.2, 1], [1, 0.5]]}
render:
  texture: builtin:smoke
  frames: {mode: random}
  blend: additive
  intensity: 2.2
  ramp: [[0, "#40081000"], [0.3, "#c02808a0"], [0.65, "#ff7818"], [1, "#ffc868"]]
  color_remap: {high: [[0, 0.9], [1, 3]]}
  dissolve: [[0.1, 0], [1, 1]]
  layers: [{use: erode, tiling: [0.6, 0.6], offset: {min: [0, 0], max: [1, 1]}}]
)"},
    {"Motes", "Specks of light that circle upwards from a disc", R"(
name: motes
duration: 1.5
emission: {rate: 30}
shape: {type: ellipse, radii: [0.85, 0.85], inner_radius: 0.4, direction: [0, 1, 0]}
start: {lifetime: [0.7, 1.2], speed: [0.8, 2.2], size: [0.1, 0.3], color: "#ffe8b0"}
affectors:
  - {type: orbit, speed: 70}
  - {type: scale_over_life, value: [[0, 0, ease_out], [0.2, 1], [1, 0]]}
render: {texture: "builtin:star", blend: additive, intensity: 3}
)"},
    {"Column", "A tube of streaked light that rises and fades", R"(
name: column
emission: {bursts: [{count: 1}]}
start: {lifetime: 2, size: 1, color: "#80b0ff"}
affectors:
  - {type: fade_over_life, value: [[0, 0], [0.12, 1], [0.55, 0.75], [1, 0]]}
render:
  facing: fixed
  blend: additive
  intensity: 2
  ring:
    inner: 0.85
    outer: 0.75
    outer_height: [[0, 0.2, ease_out], [0.25, 2.4], [1, 2.8]]
    color: [[0, "#ffffff00"], [0.1, "#ffffffb0"], [0.4, "#c0e0ff48"], [1, "#4080ff00"]]
  fresnel: {center: "#ffffff", edge: "#ffffff00", power: 0.7}
  layers: [{use: mask, tiling: [6, 0.3], scroll: [0.1, 0.45], amount: 0.9}]
)"},
    {"Projectile", "A light with a trail that steers for the parameter target, and dies there", R"(
name: projectile
emission: {bursts: [{count: 1}]}
shape: {type: point, direction: [0.3, 1, 0]}
start: {lifetime: 3, speed: 7, size: 1.1, spin: 500, color: "#80c0ff"}
affectors:
  - {type: home, target: $target, turn_rate: [[0, 120], [0.15, 300], [0.4, 900]], space: world}
  - {type: towards_point, point: $target, strength: 0, kill_radius: 0.2, space: world}
  - {type: collision, scene: true, kill: true}
render: {texture: "builtin:flare", blend: additive, intensity: 4, light: 2}
trail: {lifetime: 0.5, outlives: true, smoothing: 2, width: [[0, 0.3], [1, 0.03]], color: [[0, "#ffffffa0"], [1, "#8020c000"]]}
)",
     false, "{target: [4, 0.1, 0]}"},
}};

}  // namespace

std::span<const EmitterTemplate> emitterTemplates() { return allTemplates; }

const EmitterTemplate& emitterTemplate(std::string_view label) {
    for (const EmitterTemplate& each : allTemplates) {
        if (each.label == label) return each;
    }
    return allTemplates.front();
}

}  // namespace mote::editor
