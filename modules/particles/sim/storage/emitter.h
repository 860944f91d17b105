#pragma once

#include <mote/particle.h>
#include <mote/world_settings.h>

#include "block_context.h"
#include "gpu_emitter.h"
#include "overrides.h"
#include "schedule.h"
#include "storage.h"

namespace mote::detail {

/// A spot or a parent that a child emitter is playing its own emission from.
struct SubEmitterInstance {
    Schedule schedule{};
    std::uint32_t family = 0;
    std::uint32_t nextIndex = 0;
    bool isAttached = false;
    bool followsLocal = false;  ///< Its parent is in local space, and so jumps when the instance does.
    SpawnOrigin origin{};       ///< In world space; `to` is where it is now.
};

/// Rounds shares of births to whole numbers, and carries what is left over to the next time.
struct Thinner {
    double carry = 0.5;

    std::uint64_t keep(std::uint64_t count, double share) {
        if (share >= 1) return count;
        carry += static_cast<double>(count) * share;
        const auto kept = std::min(count, static_cast<std::uint64_t>(carry));
        carry -= static_cast<double>(kept);
        return kept;
    }
};

/// A part of a list that the simulation keeps during one tick.
struct Slice {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// As many of its bits as a channel holds exactly.
inline float ribbonNumber(std::uint32_t ribbon) { return static_cast<float>(ribbon & 0xffffffU); }

/// One emitter of one instance. What every tick needs comes first.
struct alignas(cacheLineBytes) Emitter {
    const EmitterProgram* program = nullptr;
    Storage storage;
    /// Time that it has yet to simulate: a tick is worth the world's tick rate times `tickUnits`.
    std::int64_t lag = 0;
    std::int64_t ticks = 0;
    int tickRate = 60;
    float tickSeconds = 0;
    bool isAsleep = false;
    bool isDisplaced = false;  ///< The instance has moved since `previous` was last the same as `frame.pose`.
    bool knowsLinear = false;
    LinearMotion linear;
    Schedule schedule;
    std::uint32_t nextId = 0;
    std::uint32_t seed = 0;
    std::uint64_t spawned = 0;
    std::uint64_t dropped = 0;
    float meanLife = 0;  ///< The recent age at death; 0 until one has died.
    float lodFraction = 1;
    Thinner lodThinner;
    Thinner budgetThinner;
    Frame frame;  ///< At the end of the last tick.
    /// While it is on the GPU. Its storage then has its channels, and particles only as a copy.
    std::optional<GpuEmitter> onGpu;
    Pose previous;                                 ///< At the start of the last tick.
    double secondsSpent = 0;                       ///< On its particles, if the stepper times them.
    std::array<Slice, 2> triggers;                 ///< What its old and its newborn particles set off in this tick.
    std::vector<SubEmitterInstance> subInstances;  ///< By family.
    std::uint32_t ribbon = 0;                      ///< Changes where a ribbon breaks.

    // What the game has set. `reset` keeps these.
    std::shared_ptr<MeshSampler> mesh;
    TextureOverrides textureOverrides;
    std::optional<Backend> asked;

    /// Becomes a new emitter of `emitterProgram`, in the memory that it has.
    void reset(const EmitterProgram& emitterProgram, std::uint32_t instanceSeed, int rate, const Pose& instancePose,
               Up up);
    void setTickRate(int rate);
    /// Ends up at `instancePose`, and takes local particles along.
    void moveTo(const Pose& instancePose);
    /// The same, with no way in between.
    void jumpTo(const Pose& instancePose);
    void transformParticles(const Pose& change);
    /// Takes everything that it has in world space along.
    void shift(glm::vec3 by);
    void removeDead(std::size_t first) { removeDead(first, storage.deadBits()); }
    void removeDead(std::size_t first, const std::uint64_t* bits);
    void noteDeaths(std::size_t count, float ages);
    void clear();
    void clearSubInstances();
    void dropCopy();

    [[nodiscard]] bool isActive() const {
        return storage.size() > 0 || schedule.isRunning() || !subInstances.empty() || (onGpu && onGpu->isActive());
    }
    [[nodiscard]] Pose poseUnder(const Pose& instancePose) const {
        return frame.effectUnder(instancePose) * Pose::of(program->transform);
    }
    [[nodiscard]] Frame frameUnder(const Pose& instancePose) const {
        return Frame::of(poseUnder(instancePose), program->isLocal(), frame.isZUp);
    }
    [[nodiscard]] glm::vec3 offsetFromParent(const Pose& instancePose) const {
        return frame.effectUnder(instancePose).basis * program->parentOffset;
    }
    /// On the GPU, as last reported.
    [[nodiscard]] std::size_t alive() const { return onGpu ? onGpu->alive : storage.size(); }
    /// What it takes of the budget: on the GPU, the most that can be alive.
    [[nodiscard]] std::size_t load() const { return onGpu ? gpuLoad(*onGpu) : storage.size(); }
    /// The game's, or else its shape's own, or null.
    [[nodiscard]] std::shared_ptr<const MeshSampler> meshToEmitFrom() const;
    /// At `moment` of the last tick.
    [[nodiscard]] Pose simToWorldAt(float moment) const;
    /// Free places under its own `max_particles`. The GPU counts its own.
    [[nodiscard]] std::size_t room() const;
    [[nodiscard]] Counts counts() const { return {alive(), spawned, spawned - alive(), dropped}; }

private:
    [[nodiscard]] std::size_t gpuLoad(const GpuEmitter& known) const;
};

/// For what has been given a new scale: if it turns between one uneven scale and the next, it grows each time.
inline glm::vec3 bounded(glm::vec3 vector) { return glm::clamp(vector, -1e12F, 1e12F); }

}  // namespace mote::detail
