#pragma once

#include <mote/components.h>
#include <mote/host_macros.h>
#include <mote/shader_affector.h>
#include <mote/surroundings.h>
#include <mote/value.h>

#include <optional>
#include <vector>

/// The built-in affectors. Members match the keys of the file; docs/reference.md explains each.
/// Their functions are for the simulation to call.
namespace mote {

namespace detail {
struct NoiseWave;
}

struct Acceleration {
    static constexpr std::string_view type = "acceleration";
    static constexpr std::string_view help = "Gravity, wind, or any other steady push.";

    Value<glm::vec3> value = glm::vec3(0, -9.81F, 0);
    Space space = Space::World;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct Drag {
    static constexpr std::string_view type = "drag";
    static constexpr std::string_view help = "Slows particles as air does. Exact for any tick length.";

    Value<float> value = 1;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct LimitSpeed {
    static constexpr std::string_view type = "limit_speed";
    static constexpr std::string_view help = "Caps speed.";

    Value<float> value = 1;
    float damping = forever;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct VelocityOverLife {
    static constexpr std::string_view type = "velocity_over_life";
    static constexpr std::string_view help = "Adds to the motion, not to the velocity, so nothing builds up.";

    Value<glm::vec3> value = glm::vec3(0);
    Value<float> speedScale = 1;
    Space space = Space::Local;

    void describe(Fields& fields);
    void steer(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct MoveOverLife {
    static constexpr std::string_view type = "move_over_life";
    static constexpr std::string_view help = "Displaces particles, so that an eased move ends exactly where it should.";

    Value<glm::vec3> value = glm::vec3(0);
    Space space = Space::Local;

    void describe(Fields& fields);
    [[nodiscard]] std::vector<std::string> channels() const;
    void init(ParticleBlock& particles) const;
    void steer(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct FollowPath {
    static constexpr std::string_view type = "follow_path";
    static constexpr std::string_view help =
        "Carries particles along a smooth curve. Each keeps its distance from it that the shape has given it.";

    std::vector<Value<glm::vec3>> points{glm::vec3(0), glm::vec3(0, 1, 0)};
    bool closed = false;
    Value<float> progress = Curve<float>{{{0, 0}, {1, 1}}};
    Space space = Space::Local;

    void describe(Fields& fields);
    [[nodiscard]] std::vector<std::string> channels() const;
    void init(ParticleBlock& particles) const;
    void steer(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
    void constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const;
};

struct Home {
    static constexpr std::string_view type = "home";
    static constexpr std::string_view help = "Turns the velocity towards a target, and keeps the speed.";

    Value<glm::vec3> target = glm::vec3(0);
    Value<float> turnRate = 180;
    Space space = Space::Local;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct TowardsPoint {
    static constexpr std::string_view type = "towards_point";
    static constexpr std::string_view help = "Pulls particles to a point.";

    Value<glm::vec3> point = glm::vec3(0);
    Value<float> strength = 1;
    Value<float> radius = forever;
    Value<float> killRadius = 0;
    Space space = Space::Local;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    void constrain(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct AwayFromPoint {
    static constexpr std::string_view type = "away_from_point";
    static constexpr std::string_view help = "Pushes particles from a point.";

    Value<glm::vec3> point = glm::vec3(0);
    Value<float> strength = 1;
    Value<float> radius = forever;
    Value<float> killRadius = 0;
    Space space = Space::Local;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    void constrain(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct Orbit {
    static constexpr std::string_view type = "orbit";
    static constexpr std::string_view help =
        "Carries particles around an axis on exact circles. Their velocity stays as it is.";

    Value<glm::vec3> center = glm::vec3(0);
    Value<glm::vec3> axis = glm::vec3(0, 1, 0);
    Value<float> speed = 90;
    Value<float> radial = 0;
    Space space = Space::Local;

    void describe(Fields& fields);
    void steer(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct Vortex {
    static constexpr std::string_view type = "vortex";
    static constexpr std::string_view help = "Speeds particles up around an axis, which flings them outward.";

    Value<glm::vec3> center = glm::vec3(0);
    Value<glm::vec3> axis = glm::vec3(0, 1, 0);
    Value<float> strength = 1;
    Space space = Space::Local;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct Turbulence {
    static constexpr std::string_view type = "turbulence";
    static constexpr std::string_view help =
        "Smooth, swirling noise. It is free of divergence, so it doesn't herd particles into clumps.";

    Value<PerAxis> strength = 1;
    float frequency = 1;
    int octaves = 1;
    float scrollSpeed = 0;
    Value<PerAxis> positionAmount = 0;
    std::uint32_t seed = 0;
    std::shared_ptr<const std::vector<detail::NoiseWave>> waves{};  ///< Made by `prepare`.

    void describe(Fields& fields);
    Status prepare(const Files& files);
    [[nodiscard]] std::vector<std::string> channels() const;
    void init(ParticleBlock& particles) const;
    void apply(ParticleBlock& particles) const;
    void steer(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
    void constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const;
};

struct WorldForces {
    static constexpr std::string_view type = "world_forces";
    static constexpr std::string_view help =
        "Opts in to the wind and the force fields that the game has put in the world.";

    Value<float> strength = 1;
    Value<float> windDrag = 1;

    void describe(Fields& fields);
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
    void constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const;
};

enum class Axis { X, Y, Z };
constexpr std::array<std::string_view, 3> choiceNames(Axis /*tag*/) { return {"x", "y", "z"}; }

struct DiePastAxis {
    static constexpr std::string_view type = "die_past_axis";
    static constexpr std::string_view help = "Kills particles where they cross a coordinate.";

    Axis axis = Axis::Y;
    std::optional<Value<float>> below{};
    std::optional<Value<float>> above{};
    Space space = Space::World;

    void describe(Fields& fields);
    void constrain(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

struct Collision {
    static constexpr std::string_view type = "collision";
    static constexpr std::string_view help =
        "Bounces or kills particles at solids. Each way is swept, so nothing tunnels.";

    std::vector<Collider> colliders{};
    bool scene = false;
    Value<float> bounce = 0.5F;
    Value<float> friction = 0;
    Value<float> radius = 0;
    bool kill = false;
    Space space = Space::World;
    bool depth = false;
    float thickness = 0.5F;

    void describe(Fields& fields);
    Status prepare(const Files& files);
    [[nodiscard]] std::vector<std::string> channels() const;
    void constrain(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
    void constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const;
};

struct FadeOverLife {
    static constexpr std::string_view type = "fade_over_life";
    static constexpr std::string_view help = "Multiplies alpha.";

    Value<float> value = Curve<float>{{{0, 1}, {1, 0}}};

    void describe(Fields& fields);
    void shade(AppearanceBlock& looks) const;
    [[nodiscard]] Glsl glsl() const;
};

struct ScaleOverLife {
    static constexpr std::string_view type = "scale_over_life";
    static constexpr std::string_view help = "Multiplies size.";

    Value<float> value = 1;
    Value<float> x = 1;
    Value<float> y = 1;
    std::optional<Value<float>> z{};

    void describe(Fields& fields);
    void shade(AppearanceBlock& looks) const;
    [[nodiscard]] Glsl glsl() const;
};

struct ColorOverLife {
    static constexpr std::string_view type = "color_over_life";
    static constexpr std::string_view help = "Multiplies colour.";

    Value<Color> value = Color{};

    void describe(Fields& fields);
    void shade(AppearanceBlock& looks) const;
    [[nodiscard]] Glsl glsl() const;
};

struct ColorOverSpeed {
    static constexpr std::string_view type = "color_over_speed";
    static constexpr std::string_view help = "Multiplies colour by a curve that runs over speed.";

    Value<Color> value = Color{};
    glm::vec2 range{0, 1};

    void describe(Fields& fields);
    void shade(AppearanceBlock& looks) const;
    [[nodiscard]] Glsl glsl() const;
};

struct RotateOverLife {
    static constexpr std::string_view type = "rotate_over_life";
    static constexpr std::string_view help = "Turns particles, on top of `start.spin`.";

    Value<Angles> value = 90;

    void describe(Fields& fields);
    [[nodiscard]] std::vector<std::string> channels() const;
    void apply(ParticleBlock& particles) const;
    [[nodiscard]] Glsl glsl() const;
};

namespace detail {

template <class T, class... Types>
concept OneOf = (std::is_same_v<T, Types> || ...);

template <OneOf<Acceleration, Drag, LimitSpeed, VelocityOverLife, TowardsPoint, AwayFromPoint, Orbit, Vortex,
                Turbulence, WorldForces, DiePastAxis, Collision, FadeOverLife, ScaleOverLife, ColorOverLife,
                ColorOverSpeed, RotateOverLife, MoveOverLife, FollowPath, Home>
              T>
inline constexpr bool spansInstances<T> = true;

void foldAcceleration(const void* self, ParticleBlock& particles, LinearMotion& motion);
void foldDrag(const void* self, ParticleBlock& particles, LinearMotion& motion);
bool displaces(const void* turbulence);

template <class PointForce>
bool killsNear(const void* self) {
    return static_cast<const PointForce*>(self)->killRadius != Value<float>(0.0F);
}

constexpr void addBuiltinHooks(Tag<Acceleration> /*tag*/, ComponentType& type) {
    type.fold = foldAcceleration;
    type.braking = Braking::Never;
}
constexpr void addBuiltinHooks(Tag<Drag> /*tag*/, ComponentType& type) {
    type.fold = foldDrag;
    type.braking = Braking::ByDecay;
}
constexpr void addBuiltinHooks(Tag<Turbulence> /*tag*/, ComponentType& type) {
    type.steers = displaces;
    type.braking = Braking::Never;
}
constexpr void addBuiltinHooks(Tag<Collision> /*tag*/, ComponentType& type) {
    type.meetsScene = [](const void* self) { return static_cast<const Collision*>(self)->scene; };
    type.meetsDepth = [](const void* self) { return static_cast<const Collision*>(self)->depth; };
}
constexpr void addBuiltinHooks(Tag<TowardsPoint> /*tag*/, ComponentType& type) {
    type.constrains = killsNear<TowardsPoint>;
    type.braking = Braking::Never;
}
constexpr void addBuiltinHooks(Tag<AwayFromPoint> /*tag*/, ComponentType& type) {
    type.constrains = killsNear<AwayFromPoint>;
    type.braking = Braking::Never;
}
constexpr void addBuiltinHooks(Tag<Home> /*tag*/, ComponentType& type) { type.braking = Braking::Never; }
constexpr void addBuiltinHooks(Tag<DiePastAxis> /*tag*/, ComponentType& type) { type.braking = Braking::Never; }
constexpr void addBuiltinHooks(Tag<ScaleOverLife> /*tag*/, ComponentType& type) {
    type.resizing = Resizing::ByItsValues;
    type.scalesDepth = [](const void* self) { return static_cast<const ScaleOverLife*>(self)->z.has_value(); };
}
constexpr void addBuiltinHooks(Tag<FadeOverLife> /*tag*/, ComponentType& type) { type.resizing = Resizing::Never; }
constexpr void addBuiltinHooks(Tag<ColorOverLife> /*tag*/, ComponentType& type) { type.resizing = Resizing::Never; }
constexpr void addBuiltinHooks(Tag<ColorOverSpeed> /*tag*/, ComponentType& type) { type.resizing = Resizing::Never; }

}  // namespace detail
}  // namespace mote
