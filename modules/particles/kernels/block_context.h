#pragma once

#include <mote/blocks.h>

#include <algorithm>
#include <memory_resource>

#include "channels.h"
#include "placed.h"
#include "prefetcher.h"
#include "program.h"
#include "scratch.h"

namespace mote::detail {

class MeshSampler;

/// The combined effect of one tick of uniform forces and drag: the new velocity is `velocity * keep + add`.
struct LinearMotion {
    float keep = 1;
    glm::vec3 add{0};
};

/// A particle of the block hitting something, in the simulation's space.
struct Contact {
    std::uint32_t index = 0;
    std::uint32_t occurrence = 0;  ///< How many collisions the particle had before.
    float timeLeft = 0;            ///< Seconds until the end of the tick.
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    glm::vec3 rebound{0};
    glm::vec3 normal{0};
    std::uint32_t order = 0;  ///< Among the contacts of the block, as they were found.
};

/// The last straight segment of each particle's path in this tick. Only `constrain` hooks may rely on a sweep.
struct Sweep {
    VectorArray position{};  ///< At the start of the segment, which ends at the particle's present position.
    VectorArray velocity{};
    float* seconds = nullptr;   ///< How long the segment takes.
    float* timeLeft = nullptr;  ///< From the end of the segment to the end of the tick: 0 unless the particle has died.
};

/// A bit for each particle of a block.
using BlockBits = std::array<std::uint64_t, blockSize / 64>;

/// What kernels may read of one instance of an emitter, and where its particles lie in a block.
struct BlockInstance {
    const Frame* frame = nullptr;
    SampleInputs inputs{};
    const MeshSampler* mesh = nullptr;  ///< The game's, in place of the shape's own.
    double time = 0;                    ///< Seconds that the emitter has been simulated, at the start of this tick.
    /// Where the emitter's tick lies in the world's, which runs from 0 to 1.
    float tickStart = 1;
    float tickEnd = 1;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// What kernels need to know about a block of particles, beyond what the public `Block` shows.
///
/// A block holds particles of one emitter definition, and may hold those of many instances, one after the other. Then
/// whatever differs by instance has to come from `scale`, `sample`, `perInstance` or `forEachInstance`.
struct BlockContext {
    InstructionSet simd;
    Scratch& scratch;
    const Surroundings& surroundings;
    const Frame& frame;                 ///< Of the first instance. The flags hold for all instances.
    SampleInputs inputs;                ///< Of the first instance, as are the next four.
    const MeshSampler* mesh = nullptr;  ///< The game's, in place of the shape's own.
    double time = 0;
    float tickStart = 1;
    float tickEnd = 1;
    float tickSeconds = 0;
    bool isOverlay = false;
    const EmitterProgram* program = nullptr;
    bool isInParents = false;     ///< Hooks are running for which `Space::Local` is each particle's own frame.
    bool isBetweenTicks = false;  ///< The sweep only extrapolates particles for drawing.

    std::size_t count = 0;
    ChannelTable channels{};
    const ComponentProgram* component = nullptr;  ///< The affector or shape whose hook is running.

    // Set by `spanInstances`. Empty and null in a block of one instance.
    std::span<const BlockInstance> instances{};
    const std::uint32_t* instanceOfLane = nullptr;  ///< Each particle's index in `instances`.
    const std::uint32_t* seeds = nullptr;           ///< The `spread` of each particle's seed.
    Numbers scale = frame.scale;                    ///< Of each particle's emitter.

    Numbers phase{};  ///< The fraction of the emitter's duration that has passed.
    /// Seconds to look ahead. A particle's life is `(age + lead * leadFraction) / lifetime`, cached in `lifeArray`.
    Numbers lead{};
    float leadFraction = 0;
    float* lifeArray = nullptr;
    bool knowsLife = false;

    Prefetcher* upcoming = nullptr;  ///< Prefetches the next block. Null if that block isn't known.
    std::uint64_t* dead = nullptr;   ///< A bit for each particle of the block.
    Sweep sweep{};
    std::pmr::vector<Contact>* contacts = nullptr;  ///< Null if nobody listens for collisions.

    /// Call between passes over the block.
    void prefetchSome(int channelCount = 2) const {
        if (upcoming != nullptr) upcoming->fetchSome(channelCount);
    }
    [[nodiscard]] const float* life();
    /// Each particle's x coordinate on a curve that goes by its life, its speed or its step of the shape.
    [[nodiscard]] const float* placesOn(const Sampler& curve);
    /// A result for each component of the sampler.
    [[nodiscard]] std::array<Numbers, 4> sample(const Sampler& sampler);
    [[nodiscard]] const float* random(std::uint32_t salt);
    /// Where the simulation's zero lies in the coordinates that files are written in. Origin shifts spare the overlay.
    [[nodiscard]] glm::dvec3 origin() const { return isOverlay ? glm::dvec3(0) : surroundings.origin; }
    /// From positions that are measured in `space` to the simulation's, for an emitter at `emitterFrame`.
    [[nodiscard]] Pose poseOf(Space space, const Frame& emitterFrame) const;
    [[nodiscard]] Pose poseOf(Space space) const { return poseOf(space, frame); }

    /// Ends a particle's sweep and its life at `fraction` of the sweep.
    void killOnSweep(std::size_t i, float fraction);

    /// Makes this a block of two or more instances, whose particles follow each other without gaps.
    void spanInstances(std::span<const BlockInstance> all);
    /// One instance's part of the block, as a block of its own. The caller has to give the result its `dead` bits.
    [[nodiscard]] BlockContext narrowedTo(const BlockInstance& instance) const;

    [[nodiscard]] BlockInstance firstInstance() const {
        return instances.empty()
                   ? BlockInstance{&frame, inputs, mesh, time, tickStart, tickEnd, 0, static_cast<std::uint32_t>(count)}
                   : instances.front();
    }

    template <class Visit>
    void forEachInstance(Visit visit) const {
        if (instances.empty()) visit(firstInstance());
        for (const BlockInstance& instance : instances) visit(instance);
    }

    /// Gives each particle the `Size` numbers that `get(instance)` returns for its instance. Those that are the same
    /// for all instances take no array.
    template <std::size_t Size, class Get>
    [[nodiscard]] std::array<Numbers, Size> perInstance(Get get) const {
        const std::array<float, Size> first = get(firstInstance());
        std::array<Numbers, Size> results;
        std::array<float*, Size> tables{};
        for (std::size_t n = 1; n < instances.size(); n++) {
            const std::array<float, Size> own = get(instances[n]);
            for (std::size_t c = 0; c < Size; c++) {
                if (tables[c] == nullptr && own[c] == first[c]) continue;
                if (tables[c] == nullptr) std::fill_n(tables[c] = scratch.take(), n, first[c]);
                tables[c][n] = own[c];
            }
        }
        for (std::size_t c = 0; c < Size; c++)
            results[c] = tables[c] != nullptr ? Numbers(spreadOverLanes(tables[c])) : Numbers(first[c]);
        return results;
    }

    template <class Get>
    [[nodiscard]] Numbers numberPerInstance(Get get) const {
        return perInstance<1>([&get](const BlockInstance& instance) { return std::array<float, 1>{get(instance)}; })[0];
    }

    template <class Get>
    [[nodiscard]] Vectors vectorPerInstance(Get get) const {
        const std::array<Numbers, 3> parts = perInstance<3>([&get](const BlockInstance& instance) {
            const glm::vec3 vector = get(instance);
            return std::array{vector.x, vector.y, vector.z};
        });
        return {parts[0], parts[1], parts[2]};
    }

    /// Turns a scratch array with an item for each instance into one with an item for each particle, and returns it.
    const float* spreadOverLanes(float* table) const;
};

/// The same values for the particles from `first` on.
inline Numbers offsetBy(Numbers values, std::size_t first) {
    return values.each != nullptr ? values.each + first : values;
}
inline float* offsetBy(float* array, std::size_t first) { return array != nullptr ? array + first : nullptr; }
inline VectorArray offsetBy(const VectorArray& array, std::size_t first) {
    return {offsetBy(array.x, first), offsetBy(array.y, first), offsetBy(array.z, first)};
}

/// The values of a built-in channel, or the emitter's constant if the channel isn't stored.
inline Numbers valuesOf(const BlockContext& context, const EmitterProgram& program, unsigned channel) {
    return context.channels.has(channel) ? Numbers(context.channels[channel]) : Numbers(program.constants[channel]);
}

/// A channel that only some emitters have, and that is 0 in the others.
inline Numbers valuesOf(const BlockContext& context, std::optional<unsigned> channel) {
    return channel && context.channels.has(*channel) ? Numbers(context.channels[*channel]) : Numbers();
}

inline VectorArray vectorsAt(const ChannelTable& channels, unsigned x) {
    return {channels[x], channels[x + 1], channels[x + 2]};
}

inline glm::quat turnAt(const ChannelTable& channels, std::size_t i) {
    return {channels[TurnW][i], vectorsAt(channels, TurnX)[i]};
}

inline void setTurn(const ChannelTable& channels, std::size_t i, glm::quat turn) {
    vectorsAt(channels, TurnX).set(i, {turn.x, turn.y, turn.z});
    channels[TurnW][i] = turn.w;
}

inline Vectors sameVector(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }

inline bool isUniform(const Vectors& vectors) {
    return vectors.x.each == nullptr && vectors.y.each == nullptr && vectors.z.each == nullptr;
}

/// Calls `visit(first + n)` for each bit `n` that is set, from the lowest.
template <class Visit>
void forEachBit(std::uint64_t bits, std::size_t first, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
}

// Arithmetic on whole blocks.
void fill(const BlockContext& context, float* target, Numbers values);
void multiply(const BlockContext& context, float* target, Numbers factors);
/// `target += values * factors`
void addProduct(const BlockContext& context, float* target, Numbers values, Numbers factors);
/// The box around the points from `begin` to `end`.
Bounds boundsOf(const BlockContext& context, const VectorArray& points, std::size_t begin, std::size_t end);

Vectors transform(const BlockContext& context, const Pose& pose, const Vectors& points);
/// Transforms each point by a pose of its own. `poses` has the three axes, and then the origin.
Vectors transform(const BlockContext& context, const std::array<Vectors, 4>& poses, const Vectors& points);

enum class Quantity { Point, Displacement, Direction };
/// From the frame that each particle has in its parent to the simulation's space. Only while `isInParents`.
Vectors fromOwnFrames(const BlockContext& context, const Vectors& vectors, Quantity quantity);
/// A displacement from `space` to the simulation's space. An emitter's scale counts, as it does for a point.
Vectors displacementIn(const BlockContext& context, const Vectors& vectors, Space space);

inline void fill(const BlockContext& context, const VectorArray& target, const Vectors& values) {
    fill(context, target.x, values.x);
    fill(context, target.y, values.y);
    fill(context, target.z, values.z);
}

inline void addProduct(const BlockContext& context, const VectorArray& target, const Vectors& values, Numbers factors) {
    addProduct(context, target.x, values.x, factors);
    addProduct(context, target.y, values.y, factors);
    addProduct(context, target.z, values.z, factors);
}

inline void multiply(const AppearanceBlock& block, const Colors& colors) {
    multiply(*block.context, block.red, colors.r);
    multiply(*block.context, block.green, colors.g);
    multiply(*block.context, block.blue, colors.b);
    multiply(*block.context, block.alpha, colors.a);
}

}  // namespace mote::detail
