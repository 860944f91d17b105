#pragma once

#include "appearance.h"
#include "glsl_binding.h"

/// The inputs of the compute shaders. Each list below makes both a C++ struct and a GLSL uniform block. Members go from
/// the largest type to the smallest, so that std140 lays them out as C++ does.
namespace mote::detail {

// clang-format off
#define MOTE_TICK_INPUTS(X) \
    /* Into the simulation's space: points and directions that are measured by the emitter, or by the world. */ \
    X(mat4, emitterToSim) X(mat4, fileToSim) X(mat4, turnLocal) X(mat4, turnWorld) \
    /* At the end of the tick, and at its start. */ \
    X(mat4, simToWorld) X(mat4, simToWorldBefore) X(mat4, worldToSim) X(mat4, worldToSimBefore) \
    /* The emitter's axes when its turning began, and those that an inherited direction turns. */ \
    X(mat4, fromBasis) X(mat4, aimedBasis) \
    X(vec4, emitterVelocity) X(vec4, parentOffset) \
    X(float, seconds) X(float, time) X(float, scale) X(float, phase) X(float, duration) \
    X(float, until) X(float, textureIndex) X(float, rateScale) X(float, lodFraction) X(float, lodCarry) \
    X(float, trailLifetime) X(float, trailMinDistance) X(float, trailSteps) X(float, trailStepsOnBends) \
    X(uint, isLocal) X(uint, isZUp) X(uint, loops) X(uint, moves) X(uint, turnsOnTheWay) \
    X(uint, watched) X(uint, reported) \
    X(uint, seed) X(uint, jitterKey) X(uint, ribbon) X(uint, epoch) X(uint, birthMode) \
    X(uint, wanted) X(uint, kept) X(uint, granted) X(uint, maxAlive) X(uint, childBudget) \
    /* Places in the table of words. */ \
    X(uint, batchesAt) X(uint, batchCount) X(uint, overridesAt) \
    X(uint, scheduleAt) X(uint, linksAt) X(uint, channelsAt) \
    X(uint, carrierRow) X(uint, trailRow) X(uint, rowCount) X(uint, trailPoints) X(uint, hasLocalTrails) \
    X(uint, headingRow)

#define MOTE_LOOK_INPUTS(X) \
    X(mat4, view) X(mat4, toWorld) X(mat4, sidePlanes) X(mat4, frameCounts) \
    X(vec4, nearPlane) X(vec4, farPlane) X(vec4, eye) X(vec4, forward) \
    X(vec4, tint) X(vec4, up) X(vec4, normal) X(vec4, across) X(vec4, origin) X(vec4, frameTurn) \
    X(float, lead) X(float, reach) X(float, cullReach) X(float, bias) X(float, stretchBySpeed) X(float, fps) \
    X(float, light) X(float, tileLength) X(float, widestTrail) \
    X(uint, isOrthographic) X(uint, facing) X(uint, sort) X(uint, isMesh) X(uint, varies) \
    X(uint, style) X(uint, firstOverride) X(uint, sharedLook) \
    X(uint, frameMode) X(uint, blendsFrames) X(uint, frameKey) \
     X(uint, hasTrailWidth) X(uint, isRibbon) X(uint, leadsRibbon) X(uint, tiles) X(uint, hasPreview)
// clang-format on

namespace glsl {

using glm::mat4;
using glm::uint;
using glm::vec4;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration.
#define MOTE_MEMBER(type, name) type name{};
#define MOTE_DECLARATION(type, name) #type " " #name "; "

/// The largest alignment that OpenGL may ask of a buffer's range.
inline constexpr std::size_t alignment = 256;

struct TickInputs {
    /// For each built-in channel: its row, or -1 and its constant.
    std::array<std::int32_t, 40> rows{};
    std::array<float, 40> constants{};
    MOTE_TICK_INPUTS(MOTE_MEMBER)

    static constexpr std::string_view members =
        "ivec4 rows[10]; vec4 constants[10]; " MOTE_TICK_INPUTS(MOTE_DECLARATION);
};

struct LookInputs {
    MOTE_LOOK_INPUTS(MOTE_MEMBER)

    static constexpr std::string_view members = MOTE_LOOK_INPUTS(MOTE_DECLARATION);
};

static_assert(FirstCustom <= 40);

}  // namespace glsl

/// What becomes of a command's births.
enum class BirthMode : std::uint32_t { InTick, AtOnce, Preview };

/// A pool's rows, each an array of one 32-bit item per particle: its channels, the state of each child that is attached
/// to it, and its trail's history.
struct RowLayout {
    static constexpr std::size_t rowsPerCarrier = 12;

    ChannelMask channels = basicChannels;
    std::size_t carriers = 0;
    std::size_t trailItems = 0;  ///< Of four rows each: the ring's newest index and its size, and then its points.

    static RowLayout of(const Emitter& emitter) {
        const std::size_t points = emitter.program->render.trailPoints;
        return {emitter.storage.channels(), emitter.program->carriers.size(), points > 0 ? points + 1 : 0};
    }
    /// -1 if the channel isn't stored.
    [[nodiscard]] int rowOf(unsigned channel) const {
        return (channels >> channel & 1U) != 0 ? std::popcount(channels & maskOf(0, channel)) : -1;
    }
    [[nodiscard]] std::size_t carrierRow(std::size_t carrier) const {
        return static_cast<std::size_t>(std::popcount(channels)) + carrier * rowsPerCarrier;
    }
    [[nodiscard]] std::size_t trailRow() const { return carrierRow(carriers); }
    [[nodiscard]] std::size_t count() const { return trailRow() + 4 * trailItems; }
    bool operator==(const RowLayout&) const = default;
};

using Word = glm::uvec4;

inline constexpr std::size_t wordsPerBurst = 2 + wordsPerValue;
inline constexpr std::size_t wordsPerLink = 4 + wordsPerValue;

/// In words: a `TickInputs`, then the table of words, and then maybe a `LookInputs`.
struct InputRange {
    std::size_t tick = 0;
    std::size_t table = 0;
    std::size_t end = 0;
};

/// The inputs of many commands, for one upload.
class InputList {
public:
    std::vector<Word> words;

    /// `tick` has what differs between the kinds of command; the emitter's own values are added to it.
    InputRange add(glsl::TickInputs tick, BlockContext context, const Instance& instance, const Emitter& emitter,
                   const SpawnRequest& request);
    /// Returns the index of the first word of `look`.
    std::size_t add(const glsl::LookInputs& look);

private:
    [[nodiscard]] std::uint32_t next() const { return static_cast<std::uint32_t>(words.size() - table_); }
    std::size_t reserve(std::size_t bytes);
    void setValue(std::size_t at, const Sampler& sampler, const SampleInputs& inputs);
    void addFixedValues(const EmitterProgram& program, const SampleInputs& inputs);
    void addComponent(const ComponentProgram& component, BlockContext& context, const Emitter& emitter);
    void addBirths(glsl::TickInputs& tick, const SpawnRequest& request);
    void addSchedule(const Instance& instance, const Emitter& child);
    void addLinks(const Instance& instance, const Emitter& child);

    std::size_t table_ = 0;
    std::vector<glm::vec4> constants_;
};

/// Fills in all of the `LookInputs` but the camera and the styles.
glsl::LookInputs lookInputsOf(const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint);

inline glm::mat4 matrixOf(const Pose& pose) {
    return {glm::vec4(pose.basis[0], 0), glm::vec4(pose.basis[1], 0), glm::vec4(pose.basis[2], 0),
            glm::vec4(pose.origin, 1)};
}

inline std::uint32_t bitsOf(float number) { return std::bit_cast<std::uint32_t>(number); }
inline Word wordOf(glm::vec4 numbers) { return glm::floatBitsToUint(numbers); }
inline Word wordOf(glm::vec3 numbers, std::uint32_t last) { return {glm::floatBitsToUint(numbers), last}; }
inline Word wordOf(double a, double b) { return std::bit_cast<Word>(std::array{a, b}); }

}  // namespace mote::detail
