#pragma once

#include <mote/components.h>
#include <mote/render_def.h>
#include <mote/value.h>

#include <optional>
#include <string>
#include <vector>

/// What an emitter is, as plain structs. Members match the keys of the file; docs/reference.md explains each.
/// Units are metres, seconds and degrees.
namespace mote {

struct Box {
    glm::vec3 min{0};
    glm::vec3 max{0};

    void describe(Fields& fields);
};

struct Burst {
    std::optional<float> time{};  ///< Left out: 0, or for a burst with a `name`, only when it is fired.
    Value<float> count = 10;
    float cycles = 1;  ///< A whole number, or `forever`.
    float interval = 1;
    float probability = 1;
    std::string name{};

    void describe(Fields& fields);
};

struct Emission {
    Value<float> rate = 0;
    Value<float> rateOverDistance = 0;
    std::vector<Burst> bursts{};
    std::vector<Spawner> spawners{};

    void describe(Fields& fields);
};

struct Start {
    Value<float> lifetime = 1;
    Value<float> speed = 0;
    Value<float> size = 0.1F;
    Value<glm::vec3> velocity = glm::vec3(0);
    Value<PerAxis> velocityJitter = 0;
    Value<float> inheritVelocity = 0;
    Value<glm::vec2> stretch = glm::vec2(1);
    Value<Angles> rotation = 0;
    Value<Angles> spin = 0;
    Value<Color> color = Color{};
    Value<float> alpha = 1;
    std::vector<Value<float>> custom{};                  ///< Up to four.
    std::optional<Value<glm::vec3>> stretchWithDepth{};  ///< Takes the place of `stretch`, for a mesh or a ring.

    void describe(Fields& fields);
};

enum class When { Birth, Death, Collision, Attached };
constexpr std::array<std::string_view, 4> choiceNames(When /*tag*/) {
    return {"birth", "death", "collision", "attached"};
}

struct SubEmitter {
    When when = When::Death;
    std::string emitter{};
    std::optional<Value<float>> count{};  ///< Left out, the child plays its own `emission`.
    float probability = 1;
    std::optional<int> group{};
    float inheritVelocity = 0;
    bool inheritDirection = false;
    bool inheritColor = false;
    bool inheritSize = false;
    bool inheritRotation = false;
    bool diesWithParent = false;

    void describe(Fields& fields);
};

/// Thins births by the distance to the nearest viewer.
struct Lod {
    float nearDistance = 20;
    float farDistance = 100;
    float farShare = 0;

    void describe(Fields& fields);
};

enum class Offscreen { Simulate, Sleep, Stop };
constexpr std::array<std::string_view, 3> choiceNames(Offscreen /*tag*/) { return {"simulate", "sleep", "stop"}; }

enum class Backend { Auto, Cpu, Gpu };
constexpr std::array<std::string_view, 3> choiceNames(Backend /*tag*/) { return {"auto", "cpu", "gpu"}; }

/// `Overlay` is in pixels from the top left, with +Y down and +Z away, and is drawn after the scene.
enum class DrawChannel { World, Overlay };
constexpr std::array<std::string_view, 2> choiceNames(DrawChannel /*tag*/) { return {"world", "overlay"}; }

/// What an emitter and a nested effect have in common: a name and a place in the effect.
struct Part {
    std::string name{};
    bool enabled = true;
    glm::vec3 offset{0};
    glm::vec3 rotation{0};
    PerAxis scale = 1;
    /// A `Param` here takes the place of `offset` or `rotation`.
    std::optional<Value<glm::vec3>> varyingOffset{};
    std::optional<Value<glm::vec3>> varyingRotation{};

    void describe(Fields& fields);
};

/// What a child with `Space::Parent` can go on taking from its parent.
enum class Follow { Position, Rotation, Scale };
constexpr std::array<std::string_view, 3> choiceNames(Follow /*tag*/) { return {"position", "rotation", "scale"}; }

struct EmitterDef : Part {
    Space space = Space::World;
    DrawChannel channel = DrawChannel::World;
    int maxParticles = 4096;
    float duration = forever;
    bool loop = false;
    float delay = 0;
    float prewarm = 0;
    std::optional<int> tickRate{};
    Backend backend = Backend::Auto;
    std::optional<Box> bounds{};
    int priority = 0;
    std::optional<Lod> lod{};
    Offscreen offscreen = Offscreen::Simulate;
    Emission emission{};
    Shape shape{};
    Start start{};
    std::vector<Affector> affectors{};
    std::vector<SubEmitter> subEmitters{};
    RenderDef render{};
    std::optional<TrailDef> trail{};
    std::optional<std::vector<Follow>> follow{};  ///< Left out: all.
    bool ignoreRotation = false;
    bool ignoreScale = false;

    void describe(Fields& fields);
};

}  // namespace mote
