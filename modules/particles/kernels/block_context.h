#pragma once

#include <mote/blocks.h>
#include <mote/surroundings.h>

#include "channels.h"
#include "pose.h"
#include "program.h"
#include "scratch.h"

namespace mote::detail {

class MeshSampler;

/// `velocity * keep + add`: what a whole tick of uniform forces and drag comes to.
struct LinearMotion {
    float keep = 1;
    glm::vec3 add{0};
};

/// Something in the world, with where it was at the start and is at the end of the world's tick.
template <class Thing>
struct Placed {
    Thing thing{};
    Pose from{};
    Pose to{};
};

struct Surroundings {
    std::vector<Placed<Collider>> colliders;
    std::vector<Placed<ForceField>> fields;
    RayCaster rayCaster;
    /// Where today's zero lies in the coordinates that files are written in.
    glm::dvec3 origin{0};
};

/// A particle of the block hitting something, in the simulation's space.
struct Contact {
    std::uint32_t index = 0;
    std::uint32_t occurrence = 0;  ///< How many it had before.
    float timeLeft = 0;            ///< Seconds until the end of the tick.
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    glm::vec3 rebound{0};
    glm::vec3 normal{0};
};

/// The last straight piece of each particle's way in this tick. Only `constrain` hooks have it.
struct Sweep {
    VectorArray position{};  ///< At its start. It ends at the particle's present position.
    VectorArray velocity{};
    float* seconds = nullptr;
    float* timeLeft = nullptr;  ///< From its end to the end of the tick: 0 unless the particle has died.
};

/// All that a kernel may need to know about a block, and that users needn't.
struct BlockContext {
    InstructionSet simd;
    Scratch& scratch;
    const Frame& frame;
    const Surroundings& surroundings;
    SampleInputs inputs;

    std::size_t count = 0;
    ChannelTable channels{};
    /// Where the particles are of several instances: the `spread` of each one's seed, in place of that of `inputs`.
    const std::uint32_t* seeds = nullptr;
    const ComponentProgram* component = nullptr;
    const MeshSampler* mesh = nullptr;  ///< The game's, in place of the shape's own.

    Numbers phase{};  ///< Through the emitter's duration.
    /// A particle's life is `(age + lead * leadShare) / lifetime`. It is worked out into `lifeArray` on first use.
    Numbers lead{};
    float leadShare = 0;
    float* lifeArray = nullptr;
    bool knowsLife = false;

    /// The emitter's tick, and where it lies in the world's, which runs from 0 to 1.
    float tickSeconds = 0;
    float tickStart = 1;
    float tickEnd = 1;

    std::uint64_t* dead = nullptr;  ///< A bit for each particle of the block.
    Sweep sweep{};
    std::vector<Contact>* contacts = nullptr;  ///< Null if nobody listens.

    [[nodiscard]] const float* life();
    /// A result for each component of the sampler.
    [[nodiscard]] std::array<Numbers, 4> sample(const Sampler& sampler);
    [[nodiscard]] const float* random(std::uint32_t salt);
    /// From positions that are measured in `space` to the simulation's.
    [[nodiscard]] Pose poseOf(Space space) const;

    /// Ends a particle's sweep at `share` of it, and its life there.
    void killOnSweep(std::size_t i, float share);
};

/// A built-in channel, whether or not it exists.
inline Numbers valuesOf(const BlockContext& context, const EmitterProgram& program, unsigned channel) {
    return context.channels.has(channel) ? Numbers(context.channels[channel]) : Numbers(program.constants[channel]);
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
Vectors transform(const BlockContext& context, const Pose& pose, const Vectors& points);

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
