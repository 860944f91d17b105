#pragma once

#include <mote/effect.h>
#include <mote/shader_affector.h>

#include <glm/mat4x4.hpp>

#include "channels.h"
#include "records.h"
#include "sampler.h"

/// An effect as the simulation runs it: nested effects laid out flat, and every name resolved. Instances share it.
namespace mote::detail {

/// A field of a component, as its GLSL reads it.
struct GlslField {
    std::string_view key{};
    bool isPresent = true;
    std::optional<std::size_t> sampler{};  ///< Index in the component's `samplers`. Without one, the value is `bits`.
    glm::uvec4 bits{0};
    std::size_t components = 1;
    std::string_view wholeType{};  ///< Empty for floats.
};

[[noreturn]] void throwUnlistedValue();

inline const Sampler& samplerOf(const std::vector<Sampler>& samplers, const void* value) {
    for (const Sampler& sampler : samplers) {
        if (sampler.source == value) return sampler;
    }
    throwUnlistedValue();
}

/// An affector, shape or spawner.
struct ComponentProgram {
    struct NamedChannel {
        std::string name;
        unsigned channel;
    };

    const ComponentType* type = nullptr;
    const void* self = nullptr;
    std::uint32_t salt = 0;
    std::vector<Sampler> samplers{};
    std::vector<NamedChannel> channels{};

    Glsl glsl{};
    std::size_t number = 0;      ///< 0 for the shape, and from 1 for the affectors.
    std::size_t firstField = 0;  ///< Among the fields of all the emitter's components.
    std::vector<GlslField> fields{};

    /// Throws `std::logic_error` unless the struct's `describe` lists this `Value`.
    [[nodiscard]] const Sampler& samplerOf(const void* value) const { return detail::samplerOf(samplers, value); }
};

struct BurstProgram {
    const Burst* definition = nullptr;
    Sampler count{};
    bool isTimed = true;
    double time = 0;  ///< As the decimals that were written.
    double interval = 0;
};

/// A sub-emitter entry, kept by the child.
struct LinkProgram {
    const SubEmitter* definition = nullptr;
    std::size_t parent = 0;
    std::uint32_t salt = 0;
    std::optional<Sampler> count{};
    std::size_t carrier = 0;     ///< For an attached link, its index among the parent's `carriers`.
    std::size_t groupIndex = 0;  ///< Among the parent's `groupCount` groups.
    std::size_t groupCount = 0;  ///< 0 if the entry is in no group.
};

struct StartProgram {
    Sampler lifetime, speed, size, velocity, velocityJitter, inheritVelocity, stretch, rotation, spin, color, alpha;
    std::vector<Sampler> custom{};
};

/// A material's uniform: a constant, or one of the outermost effect's parameters times `numbers`.
struct UniformProgram {
    std::string_view name{};
    glm::dvec4 numbers{0};
    std::optional<std::size_t> parameter{};
    const Asset<Image>* texture = nullptr;
};

/// What of `render` and `trail` has to be worked out.
struct RenderProgram {
    Asset<Image> texture{}, trailTexture{};  ///< Never empty.
    Sampler frame{}, uvScroll{}, dissolve{};
    std::array<Sampler, 4> remaps{};  ///< The colour's low and high, and then the alpha's.
    /// One of the above, the facing or a material calls for a `Look` per particle.
    bool varies = false;
    bool readsParameters = false;  ///< The `Look` may differ between instances in more than its scale.
    std::vector<Color> ramp{};
    /// No part of a particle is further from its position than this, times the diagonal of its width and height.
    float reach = 0.5F;
    std::vector<UniformProgram> uniforms{};

    std::optional<Sampler> trailWidth{};
    Sampler trailColor{};
    float trailLifetime = 0;
    std::size_t trailPoints = 0;  ///< Trail points that each particle remembers.
    /// How many points a particle records in `trailLifetime`: at most, on a straight way and on a bend.
    float trailSteps = 0;
    float trailStepsOnBends = 0;
};

/// A set of `When`s.
using WhenMask = unsigned;
constexpr WhenMask maskOf(When when) { return 1U << static_cast<unsigned>(when); }

struct EmitterProgram {
    const EmitterDef* definition = nullptr;
    std::string name{};
    std::uint32_t nameHash = 0;
    std::uint32_t index = 0;  ///< In `EffectProgram::emitters`.
    bool enabled = true;
    glm::mat4 transform{1};     ///< Into the outermost effect.
    glm::vec3 parentOffset{0};  ///< From the parent particle, along the outermost effect's axes.

    Sampler rate{};
    Sampler rateOverDistance{};
    std::vector<BurstProgram> bursts{};
    std::vector<ComponentProgram> spawners{};
    double duration = 0;  ///< As the decimals that were written.
    double delay = 0;
    bool hasRate = false;
    bool hasRateOverDistance = false;
    /// The emitter has only bursts, of particles that never die, and nothing that they could hit. So a birth that is
    /// lost is lost for good.
    bool isPermanent = false;

    ComponentProgram shape{};
    StartProgram start{};

    std::vector<ComponentProgram> affectors{};  ///< Only the enabled ones.
    bool steers = false;
    bool constrains = false;
    bool hasBuiltinConstraints = false;  ///< Drawing applies these between ticks too.
    bool shadesAcrossInstances = true;   ///< No `shade` hook needs a block of one instance.
    /// The first of three channels with the way that each particle last moved, if its facing needs that at rest.
    std::optional<unsigned> heading{};
    /// All that changes velocity comes to one `v * k + b` for the whole emitter.
    bool isLinear = true;
    /// The `k` and `b` of a linear emitter depend on nothing but the parameters and the transform.
    bool isSteady = true;
    bool emitsFromMesh = false;
    bool readsPhase = false;  ///< An affector has a curve over the emitter's duration.
    /// The channels that the affectors and the move read or write in a tick. All, if an affector may touch any.
    ChannelMask tickChannels = maskOf(0, Id + 1) | maskOf(DriftX, 3) | maskOf(Hits) | maskOf(BirthPhase);
    /// The rate, if it is a constant, lasts for ever, and nothing else is born by the clock. Otherwise 0.
    float steadyRate = 0;

    RenderProgram render{};

    bool needsCpu = false;  ///< Something has no GLSL.
    const ShaderAffector* shader = nullptr;
    std::vector<UniformProgram> shaderUniforms{};
    bool mayChangeLifetimes = false;  ///< The emitter's GLSL may, so the start values needn't say when a particle dies.
    bool meetsScene = false;
    bool meetsDepth = false;
    Writes glslWrites = Writes::Nothing;  ///< Of all components together.
    std::size_t glslFieldCount = 0;
    std::vector<std::string> glslChannels{};

    ChannelMask channels = basicChannels;
    std::array<float, FirstCustom> constants{};  ///< The values of built-in channels that don't exist.
    std::vector<std::string> customChannels{};

    std::vector<LinkProgram> links{};       ///< What triggers the emitter. With any, it doesn't emit by itself.
    WhenMask triggers = 0;                  ///< What the emitter's children listen for.
    std::vector<std::uint32_t> carriers{};  ///< The salts of the links that are attached to this emitter.
    bool childrenNeedLooks = false;
    int level = 0;          ///< Sub-emitter depth: above that of all the emitter's parents.
    std::size_t group = 0;  ///< In `EffectProgram::groups`.

    [[nodiscard]] bool isChild() const { return !links.empty(); }
    [[nodiscard]] bool isLocal() const { return definition->space == Space::Local; }
    [[nodiscard]] bool isOverlay() const { return definition->channel == DrawChannel::Overlay; }
    [[nodiscard]] std::optional<unsigned> findChannel(std::string_view channelName) const;
};

/// Emitters that are linked as sub-emitters, or one that isn't. They tick, prewarm and sleep together.
struct GroupProgram {
    std::vector<std::size_t> members{};  ///< Parents before children.
    std::optional<int> tickRate{};
    double prewarm = 0;
    Offscreen offscreen = Offscreen::Simulate;
    Backend backend = Backend::Auto;
    bool needsCpu = false;
    bool needsGpu = false;
};

struct EffectProgram {
    EffectDef definition;  ///< The programs point into this definition.
    std::vector<EmitterProgram> emitters;
    std::vector<GroupProgram> groups;
    AssetPath file;
    Files files;

    /// Checks and compiles. Whatever `site` has already collected is part of the result, and may fail it.
    static Result<Effect> build(EffectDef definition, const Site& site, AssetPath file = {});
    /// Whether the effect has emitters, and all of them are on the overlay. Then its transform is in pixels.
    [[nodiscard]] bool isOverlay() const;
    static const EffectProgram& of(const Effect& effect) { return *effect.program_; }
    static const std::shared_ptr<const EffectProgram>& shared(const Effect& effect) { return effect.program_; }
};

/// Whether the emitter asks for half resolution, and is drawn in a way that allows it.
inline bool isDrawnAtHalfResolution(const EmitterDef& emitter) {
    const Blend blend = emitter.render.blendMode();
    return emitter.render.halfResolution && emitter.channel != DrawChannel::Overlay && emitter.render.distortion == 0 &&
           blend != Blend::Opaque && blend != Blend::Multiply && blend != Blend::MultiplyAdd;
}

/// The decimal number that was written as this float: 0.1, not 0.100000001.
double asDecimal(float number);

/// `value`, kept within a parameter's limits.
glm::vec4 clampToParameter(const Parameter& parameter, glm::vec4 value);

}  // namespace mote::detail
