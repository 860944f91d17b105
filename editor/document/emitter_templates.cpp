#include "emitter_templates.h"

#include <array>

namespace mote::editor {
namespace {

constexpr std::array<EmitterTemplate, 10> allTemplates{{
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
    {"Beam", "A forked bolt between two points", R"(
name: beam
space: local
emission: {bursts: [{count: 1}]}
start: {lifetime: 0.5, size: 0.07, color: "#90b8ff"}
affectors:
  - {type: scale_over_life, value: [[0, 1.6, ease_out], [1, 0.2]]}
render:
  blend: additive
  intensity: 8
  beam: {to: [0, 2.5, 0], space: effect, segments: 24, jitter: 0.3, jitter_rate: 10, taper: 0.4, branches: 3}
)"},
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
}};

}  // namespace

std::span<const EmitterTemplate> emitterTemplates() { return allTemplates; }

}  // namespace mote::editor
