#pragma once

#include <mote/color.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>

namespace mote {

/// Names something in the `World` that gave it. Once that is destroyed, the handle is stale, and calls with it do
/// nothing.
template <class Kind>
struct Handle {
    std::uint32_t slot = 0;
    std::uint64_t serial = 0;  ///< Never used twice by a world; 0 names nothing.

    bool operator==(const Handle&) const = default;
};

class Effect;
struct Collider;
struct ForceField;
using EffectHandle = Handle<Effect>;
using ColliderHandle = Handle<Collider>;
using ForceFieldHandle = Handle<ForceField>;

/// A copy of one particle, in world space, and as it would be drawn.
struct Particle {
    std::uint32_t emitter = 0;  ///< For `Effect::emitterName`.
    std::uint32_t id = 0;  ///< The particle's spawn number in that emitter; for a child, made from its parent's id.
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float age = 0;
    float lifetime = 0;
    float size = 0;
    float rotation = 0;  ///< Degrees.
    Color color{};
};

/// A particle to emit by hand, in world space. What is left out comes from the emitter's `shape` and `start`.
struct ParticleDef {
    std::optional<glm::vec3> position{};
    std::optional<glm::vec3> velocity{};
    std::optional<float> lifetime{};
    std::optional<float> size{};
    std::optional<float> rotation{};
    std::optional<Color> color{};
    std::optional<glm::vec4> custom{};
    std::optional<float> spin{};  ///< Degrees a second, about z.
    std::optional<glm::vec2> stretch{};
    std::optional<float> frame{};  ///< An offset to the flipbook frame that `render.frames` gives.
};

/// `spawned` is always `alive + died`. Births that found no room are `dropped`.
struct Counts {
    std::uint64_t alive = 0;
    std::uint64_t spawned = 0;
    std::uint64_t died = 0;
    std::uint64_t dropped = 0;

    bool operator==(const Counts&) const = default;
};

struct Event {
    enum class Type { Collision, Death, Finished };

    Type type = Type::Finished;
    EffectHandle effect{};
    std::uint64_t tag = 0;  ///< The game's own, from `SpawnOptions`.
    double time = 0;        ///< On the world's clock.
    /// The particle at `time`; for a collision, with the velocity that it hit at. For `Finished`, only `position` is
    /// set.
    Particle particle{};
    glm::vec3 normal{0};  ///< For a collision: the normal of the surface that was hit.
};

/// Which of an instance's particles the game hears about. It always hears when the instance has finished.
struct EventFilter {
    bool deaths = false;
    bool collisions = false;
};

}  // namespace mote
