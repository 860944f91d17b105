#pragma once

#include <mote/effect.h>
#include <mote/look_detail.h>
#include <mote/shader_affector.h>

#include <glm/mat4x4.hpp>

#include "channels.h"
#include "records.h"
#include "sampler.h"

/// An effect as the simulation runs it: nested effects flattened, and every name resolved. Instances share it.
namespace mote::detail {

/// A field of a component, as its GLSL reads it.
struct GlslField {
    std::string_view key{};
    bool isPresent = true;
    std::optional<std::size_t> sampler{};  ///< Index in the component's `samplers`. Without one, the value is `bits`.
    glm::uvec4 bits{0};
    std::size_t components = 1;
    std::string_view wholeType{};  ///< `int`, `uint` or `bool`. Empty for floats.
};

[[noreturn]] void throwUnlistedValue();

inline const Sampler& samplerOf(const std::vector<Sampler>& samplers, const void* value) {
    for (const Sampler& sampler : samplers) {
        if (sampler.source == value) return sampler;
    }
    throwUnlistedValue();
}

/// A compiled affector, shape or spawner.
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
    std::size_t firstField = 0;  ///< Index among the fields of all the emitter's components.
    std::vector<GlslField> fields{};

    /// The sampler of a `Value` member. Throws `std::logic_error` unless the component's `describe` lists that member.
    [[nodiscard]] const Sampler& samplerOf(const void* value) const { return detail::samplerOf(samplers, value); }
};

struct BurstProgram {
    const Burst* definition = nullptr;
    Sampler count{};
    bool isTimed = true;
    double time = 0;  ///< In seconds, through `asDecimal`, as is `interval`.
    double interval = 0;
};

/// A compiled `sub_emitters` entry. The child emitter holds it.
struct LinkProgram {
    const SubEmitter* definition = nullptr;
    std::size_t parent = 0;
    std::uint32_t salt = 0;
    std::optional<Sampler> count{};
    std::size_t carrier = 0;     ///< For an attached link, its index among the parent's `carriers`.
    std::size_t groupIndex = 0;  ///< Index among the parent's `groupCount` groups.
    std::size_t groupCount = 0;  ///< 0 if the entry is in no group.
    /// As the entry says, but `Attached` for a child that plays its emission in the frame of a newborn parent.
    When when = When::Death;
    /// A salt that all emitters of a nested effect share, so that they pass or fail `probability` together.
    std::optional<std::uint32_t> chanceSalt{};
    bool carries = false;  ///< The child's particles go on following their parent's frame.

    /// Whether the child's particles look their parent up in each tick.
    [[nodiscard]] bool tracksParent() const { return carries || definition->diesWithParent; }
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
    std::optional<Sampler> curve{};  ///< If set, replaces all of the above.
};

/// A varying value of `render`, which is added to a `LookDetail` from the float at index `place` on.
struct DetailProgram {
    Sampler sampler{};
    std::size_t place = 0;
    bool isPerSecond = false;  ///< The value is multiplied by the particle's age.
};

enum class GeometryKind { Quad, Mesh, Ring, Beam, Decal };
constexpr std::array<std::string_view, 5> choiceNames(GeometryKind /*tag*/) {
    return {"quad", "mesh", "ring", "beam", "decal"};
}

inline GeometryKind geometryOf(const RenderDef& render) {
    if (render.ring) return GeometryKind::Ring;
    if (render.beam) return GeometryKind::Beam;
    if (render.decal) return GeometryKind::Decal;
    return render.mesh.isEmpty() ? GeometryKind::Quad : GeometryKind::Mesh;
}

/// How many strips of four vertices one particle is drawn as.
inline std::uint32_t piecesOf(const RenderDef& render) {
    constexpr int sidesOfBox = 6;
    if (render.beam) return static_cast<std::uint32_t>(render.beam->segments * (1 + render.beam->branches));
    return static_cast<std::uint32_t>(render.ring ? render.ring->segments : (render.decal ? sidesOfBox : 1));
}

/// How many strips are drawn between two trail points. Without smoothing, the second strip fills a sharp corner.
inline std::uint32_t piecesPerBand(int smoothing) { return static_cast<std::uint32_t>(std::max(smoothing + 1, 2)); }

/// The distance, in texture widths, after which a scrolling texture looks the same again. 0 if it never does.
inline float scrollPeriodOf(const RenderDef& render) {
    return render.wrap == Wrap::Clamp ? 0.0F : (render.wrap == Wrap::Mirror ? 2.0F : 1.0F);
}

inline bool swivels(const RenderDef& render) { return render.swivel && render.facing == Facing::Fixed && !render.beam; }

/// Whether `render` has `layers`, `dissolve_edge`, `fresnel`, `wrap`, `filter` or `uv_tiling`.
bool hasLayeredSurface(const RenderDef& render);

/// Whether the emitter's trails take the surface of its particles.
inline bool sharesSurface(const EmitterDef& emitter) {
    return emitter.trail && emitter.trail->surface.value_or(hasLayeredSurface(emitter.render));
}

/// The local transform of an emitter, or of a nested effect around it.
struct PartProgram {
    Sampler offset{};
    Sampler rotation{};
    glm::vec3 scale{1};
};

/// Where an emitter is, under one instance's parameters.
struct Placement {
    glm::mat4x3 inEffect{1};    ///< From the emitter's space into the outermost effect's.
    glm::mat4x3 inParent{1};    ///< Into the space of the effect that holds the emitter's parent.
    glm::vec3 parentOffset{0};  ///< From the parent particle, along the outermost effect's axes.

    bool operator==(const Placement&) const = default;
};

/// The channels of a particle that tracks its parent, as offsets from `EmitterProgram::parentChannels`.
enum ParentChannel : unsigned {
    AnchorX,  ///< The origin of the particle's frame, in the simulation's space. `TurnX` to `TurnW` are its axes.
    AnchorY,
    AnchorZ,
    AnchorScale,  ///< The frame's scale, as far as it has been applied to the particle's size.
    ParentId,
    ParentLink,  ///< One more than the index of the link, or 0 for an orphan.
};

/// The compiled `render` and `trail` of an emitter.
struct RenderProgram {
    Asset<Image> texture{}, trailTexture{};  ///< Never empty.
    Sampler frame{}, uvOffset{}, uvScroll{}, dissolve{};
    std::array<Sampler, 4> remaps{};  ///< The colour's low and high, and then the alpha's.
    /// Each particle needs its own `Look`, because of a value above, the facing or a material.
    bool varies = false;
    bool readsParameters = false;  ///< The `Look` may differ between instances in more than its scale.
    std::vector<Color> ramp{};
    /// No part of a particle is further from its position than this, times the diagonal of its width and height.
    float reach = 0.5F;
    /// `reach` doesn't cover all that is drawn, so no particle is culled by itself.
    bool reachesFurther = false;
    std::vector<UniformProgram> uniforms{};
    bool tilts = false;     ///< The particles turn about x and y too.
    bool hasDepth = false;  ///< The particles have a stretch factor of their own for z.

    bool isDetailed = false;  ///< Each `Look` is followed by a `LookDetail`.
    LookDetail detail{};      ///< Holds the constant values. `details` are added to it.
    std::vector<DetailProgram> details{};
    std::vector<Color> ringColors{};

    std::optional<Sampler> trailWidth{};
    Sampler trailColor{};
    float trailLifetime = 0;
    std::size_t trailPoints = 0;  ///< Trail points that each particle remembers.
    /// The most trail points that a particle records in `trailLifetime`: on a straight path, and on a curved one.
    float trailSteps = 0;
    float trailStepsOnBends = 0;

    [[nodiscard]] bool movesTexture() const { return !uvOffset.isConstant(0) || !uvScroll.isConstant(0); }
};

/// A set of `When`s.
using WhenMask = unsigned;
constexpr WhenMask maskOf(When when) { return 1U << static_cast<unsigned>(when); }

struct EmitterProgram {
    const EmitterDef* definition = nullptr;
    std::string name{};
    std::uint32_t nameHash = 0;
    std::uint32_t index = 0;  ///< Index in `EffectProgram::emitters`.
    bool enabled = true;
    std::vector<PartProgram> parts{};  ///< From the outermost nested effect to the emitter itself.
    /// How many of the last `parts` lie within the effect that holds the emitter's parent.
    std::size_t partsInParent = 1;
    Placement placement{};  ///< Under the default parameters.
    bool isPlacedByParameters = false;
    bool simulatesLocally = false;
    /// With `sort_as_one`: the point of the outermost effect that the emitter is sorted by.
    std::optional<glm::vec3> sortOrigin{};

    Sampler rate{};
    Sampler rateOverDistance{};
    std::vector<BurstProgram> bursts{};
    std::vector<ComponentProgram> spawners{};
    double duration = 0;  ///< In seconds, through `asDecimal`, as is `delay`.
    double delay = 0;
    bool hasRate = false;
    bool hasRateOverDistance = false;
    /// The emitter has only bursts, of particles that never die and can't collide. So a dropped birth is never made up
    /// for.
    bool isPermanent = false;

    ComponentProgram shape{};
    StartProgram start{};

    std::vector<ComponentProgram> affectors{};  ///< Only the enabled ones.
    bool steers = false;
    bool constrains = false;
    bool hasBuiltinConstraints = false;  ///< Drawing applies built-in constraints between ticks too.
    bool shadesAcrossInstances = true;   ///< No `shade` hook needs a block of one instance.
    /// The first of three channels with each particle's last direction of travel, if its facing needs that at rest.
    std::optional<unsigned> heading{};
    // The indices of further channels, which only some emitters have.
    std::optional<unsigned> stepChannel{};   ///< From 0 at the shape's first step to 1 at its last.
    std::optional<unsigned> depthChannel{};  ///< The third factor of `stretch`.
    std::optional<unsigned> frameChannel{};  ///< Is added to the flipbook's frame. It is stored once something sets it.
    std::optional<unsigned> diedAtChannel{};  ///< The age at death of a particle whose trail lives on, or else 0.
    std::optional<unsigned> parentChannels{};
    /// All affectors that change velocity fold into one `v * k + b` for the whole emitter.
    bool isLinear = true;
    /// The `k` and `b` of a linear emitter depend on nothing but the parameters and the transform.
    bool isSteady = true;
    bool emitsFromMesh = false;
    bool readsPhase = false;  ///< An affector has a curve over the emitter's duration.
    /// The channels that the affectors and integration read or write in a tick. All of them, if an affector may touch
    /// any.
    ChannelMask tickChannels = maskOf(0, Id + 1) | maskOf(DriftX, 3) | maskOf(Hits) | maskOf(BirthPhase);
    /// The rate, if it is constant, lasts for ever, and is the only scheduled source of births. Otherwise 0.
    float steadyRate = 0;

    RenderProgram render{};

    bool needsCpu = false;  ///< The shape or an affector has no GLSL.
    const ShaderAffector* shader = nullptr;
    std::vector<UniformProgram> shaderUniforms{};
    /// GLSL or a trail may change when a particle goes, so the start values don't tell.
    bool mayChangeLifetimes = false;
    bool meetsScene = false;
    bool meetsDepth = false;
    Writes glslWrites = Writes::Nothing;  ///< What all the components' GLSL writes.
    std::size_t glslFieldCount = 0;
    std::vector<std::string> glslChannels{};

    ChannelMask channels = basicChannels;
    std::array<float, FirstCustom> constants{};  ///< The value of each built-in channel that isn't stored.
    std::vector<std::string> customChannels{};

    std::vector<LinkProgram> links{};       ///< What triggers the emitter. With any, it doesn't emit by itself.
    WhenMask triggers = 0;                  ///< The events that the emitter's children listen for.
    std::vector<std::uint32_t> carriers{};  ///< The salts of the links that are attached to this emitter.
    bool childrenNeedLooks = false;
    bool childrenNeedFrames = false;
    bool livesInParent = false;  ///< The emitter has `space: parent`, and a parent.
    /// Emitters are updated in order of rising wave, so that a particle which tracks its parent comes after that
    /// parent.
    int updateWave = 0;
    int level = 0;          ///< Sub-emitter depth: greater than that of any of the emitter's parents.
    std::size_t group = 0;  ///< Index in `EffectProgram::groups`.

    [[nodiscard]] bool isChild() const { return !links.empty(); }
    [[nodiscard]] bool isLocal() const { return simulatesLocally; }
    [[nodiscard]] bool follows(Follow part) const {
        if ((part == Follow::Rotation && definition->ignoreRotation) ||
            (part == Follow::Scale && definition->ignoreScale))
            return false;
        const std::optional<std::vector<Follow>>& listed = definition->follow;
        return livesInParent && (!listed || std::find(listed->begin(), listed->end(), part) != listed->end());
    }
    /// Seconds that a particle stays in its storage after its death.
    [[nodiscard]] float afterlife() const { return diedAtChannel ? render.trailLifetime : 0; }
    [[nodiscard]] Placement placementUnder(std::span<const glm::vec4> parameters) const;
    /// The transform from the effect that the emitter is written in, into the outermost effect.
    [[nodiscard]] glm::mat4 ownEffectUnder(std::span<const glm::vec4> parameters) const;
    /// Adds channels for these names, and returns the first. `formGroups` reports if there was no room.
    unsigned addChannels(std::initializer_list<std::string_view> names);
    [[nodiscard]] bool isOverlay() const { return definition->channel == DrawChannel::Overlay; }
    [[nodiscard]] std::optional<unsigned> findChannel(std::string_view channelName) const;
};

/// Emitters that are linked as sub-emitters, or a single unlinked emitter. A group ticks, prewarms and sleeps as one.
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

    /// Checks and compiles a definition. Diagnostics that `site` already has are part of the result, and may fail it.
    static Result<Effect> build(EffectDef definition, const Site& site, AssetPath file = {});
    /// Whether the effect has emitters, and all of them are on the overlay. Then its transform is in pixels.
    [[nodiscard]] bool isOverlay() const;
    static const EffectProgram& of(const Effect& effect) { return *effect.program_; }
    static const std::shared_ptr<const EffectProgram>& shared(const Effect& effect) { return effect.program_; }
};

/// A `LookDetail`, as the floats that `DetailProgram::place` counts.
using DetailFloats = std::array<float, sizeof(LookDetail) / sizeof(float)>;

/// The lower and upper bounds of an emitter's `LookDetail`, without the values that grow with age.
std::pair<LookDetail, LookDetail> detailLimits(const RenderProgram& render, const SampleInputs& inputs);

/// Whether the emitter asks for half resolution, and is drawn in a way that allows it.
inline bool isDrawnAtHalfResolution(const EmitterDef& emitter) {
    const Blend blend = emitter.render.blendMode();
    return emitter.render.halfResolution && emitter.channel != DrawChannel::Overlay && emitter.render.distortion == 0 &&
           blend != Blend::Opaque && blend != Blend::Multiply && blend != Blend::MultiplyAdd &&
           blend != Blend::Subtract;
}

/// Whether `dissolve` runs along the emitter's trails, as their own curves do. A trail has no speed and no step.
inline bool dissolvesTrails(const EmitterProgram& emitter) {
    const Sampler& dissolve = emitter.render.dissolve;
    return !dissolve.isConstant(0) && (!dissolve.isOverParticle() || dissolve.over == Sampler::Over::Life) &&
           sharesSurface(*emitter.definition);
}

/// The channel that affectors list to change a particle's frame.
inline constexpr std::string_view frameChannelName = "flipbook.frame";

/// The values of the effect's parameters before the game has set any.
std::vector<glm::vec4> defaultsOf(const EffectDef& definition);

/// The decimal number that was written as this float: 0.1, not 0.100000001.
double asDecimal(float number);

/// `value`, kept within a parameter's limits.
glm::vec4 clampToParameter(const Parameter& parameter, glm::vec4 value);

}  // namespace mote::detail
