#pragma once

#include <mote/particle.h>
#include <mote/world_settings.h>

#include "block_context.h"
#include "boxed.h"
#include "gpu_emitter.h"
#include "overrides.h"
#include "schedule.h"
#include "storage.h"
#include "trigger.h"

namespace mote::detail {

/// One running copy of a sub-emitter's emission: at the spot where a parent triggered it, or attached to a parent.
struct SubEmitterInstance {
    Schedule schedule{};
    std::uint32_t family = 0;     ///< A hash of the parent and the trigger, which the particles' ids are made from.
    std::uint32_t nextIndex = 0;  ///< The number of its next particle within the family.
    bool isAttached = false;
    bool followsLocal = false;  ///< The parent is in local space, and so jumps when the instance does.
    SpawnOrigin origin{};       ///< In world space; `to` is the present position.
};

/// Sorts sub-emitter instances into the order of `Emitter::subInstances`.
inline void sortByFamily(std::span<SubEmitterInstance> subInstances) {
    std::sort(subInstances.begin(), subInstances.end(), [](const SubEmitterInstance& a, const SubEmitterInstance& b) {
        return std::pair(a.family, a.nextIndex) < std::pair(b.family, b.nextIndex);
    });
}

/// Keeps a fraction of the births, in whole numbers, and carries the remainder over to the next call.
struct Thinner {
    double carry = 0.5;

    std::uint64_t keep(std::uint64_t count, double fraction) {
        if (fraction >= 1) return count;
        carry += static_cast<double>(count) * fraction;
        const auto kept = std::min(count, static_cast<std::uint64_t>(carry));
        carry -= static_cast<double>(kept);
        return kept;
    }
};

/// Bounds the segments that an emitter's trails have gained within their lifetime, in the space of the trail points.
/// Old segments can't be taken out of a box, so two boxes take turns.
struct TrailBounds {
    Bounds newer{};
    Bounds older{};
    float seconds = 0;  ///< Since `newer` was started.

    void pass(float tickSeconds, float trailLifetime) {
        if (seconds > trailLifetime * 1.01F + tickSeconds) *this = {.older = newer};
        seconds += tickSeconds;
    }
};

/// The factor on a stored size that gives `scale` in the world. Local particles get the emitter's scale when drawn.
inline float storedScaleIn(const Frame& frame, float scale) {
    return !frame.isLocal ? scale : (frame.scale > 0 ? scale / frame.scale : 1);
}

/// As many bits of a ribbon's number as a channel holds exactly.
inline float ribbonNumber(std::uint32_t ribbon) { return static_cast<float>(ribbon & 0xffffffU); }

/// One emitter of one instance: a row of the table of its `EmitterPool`. What every tick reads comes first.
struct alignas(cacheLineBytes) Emitter {
    explicit Emitter(std::pmr::memory_resource* memory) : storage(memory), subInstances(memory) {}

    /// While the emitter runs on the GPU, the storage has its channels, and particles only as a copy.
    Storage storage;

    const EmitterProgram* program = nullptr;
    Boxed<GpuEmitter> onGpu;
    /// Time that the emitter has yet to simulate. One tick takes off `WorldClock::lagPerTick`.
    std::int64_t lag = 0;
    std::int64_t ticks = 0;  ///< Ticks that the emitter has simulated.
    int tickRate = 60;
    float tickSeconds = 0;
    LinearMotion linear;  ///< One tick of the emitter's forces, if its program `isLinear`.
    float meanLife = 0;   ///< The recent age at death; 0 until a particle has died.
    bool isAsleep = false;
    bool isDisplaced = false;  ///< The instance has moved since `previous` was last the same as `frame.pose`.
    bool knowsLinear = false;  ///< `linear` is still valid for the coming tick.

    Schedule schedule;
    bool hasEndlessByHand = false;  ///< `World::emit` has given a particle a lifetime of `forever`.
    std::uint32_t owed = 0;  ///< Permanent particles that the budget had no room for, and that are still to be born.
    std::uint32_t nextId = 0;
    std::uint32_t seed = 0;
    std::uint64_t spawned = 0;

    std::uint64_t dropped = 0;
    float lodFraction = 1;      ///< The fraction of births that `lod` keeps at the viewers' distance.
    float qualityFraction = 1;  ///< The fraction of births that the world's quality keeps.
    std::uint32_t ribbon = 0;   ///< The current ribbon's number, which changes where a ribbon breaks.
    Frame frame;                ///< At the end of the last tick.
    Pose previous;              ///< At the start of the last tick.
    Thinner lodThinner;
    Thinner budgetThinner;
    float trailQuality = 1;  ///< The world's quality, which spaces trail points out.
    TrailBounds trailBounds;
    Placement placement;                   ///< The program's, or else as the instance's parameters have it.
    std::array<TriggerRange, 2> triggers;  ///< What the emitter's old and newborn particles set off in this tick.
    std::pmr::vector<SubEmitterInstance> subInstances;  ///< Sorted by family.

    // What the game has set. `reset` keeps these.
    std::shared_ptr<MeshSampler> mesh;
    TextureOverrides textureOverrides;
    std::optional<Backend> asked;  ///< The back end that `World::setBackend` asked for.

    /// Makes this an emitter of `emitterProgram` that has never played.
    void reset(const EmitterProgram& emitterProgram, const SampleInputs& instance, int rate, const Pose& instancePose,
               Up up);
    void setTickRate(int rate);
    /// Travels to `instancePose` during the coming tick, and takes local particles along.
    void moveTo(const Pose& instancePose);
    /// Moves to `instancePose` at once, so that nothing is born on the way.
    void jumpTo(const Pose& instancePose);
    void transformParticles(const Pose& change);
    /// Moves everything that the emitter has in world space.
    void shift(glm::vec3 by);
    /// Removes the particles from slot `first` on whose bit is set, and returns how many they were.
    std::size_t removeDead(std::size_t first, const std::uint64_t* bits) {
        const std::size_t before = storage.size();
        float ages = 0;
        storage.removeDead({first, before}, bits, ages);
        noteDeaths(before - storage.size(), ages);
        return before - storage.size();
    }
    /// Updates `meanLife`. `ages` is the sum for those `count` particles.
    void noteDeaths(std::size_t count, float ages);
    void stopEmission() {
        schedule.stop();
        dropped += std::exchange(owed, 0);
    }

    void clear();
    void clearSubInstances();
    /// Drops the particles that were fetched from the GPU. Call it when the GPU is to simulate further.
    void dropCopy();

    [[nodiscard]] bool isActive() const {
        return storage.size() > 0 || schedule.isRunning() || owed > 0 || !subInstances.empty() ||
               (onGpu && onGpu->isActive());
    }
    /// The fraction of the births that `lod` and the world's quality keep.
    [[nodiscard]] float birthFraction() const { return lodFraction * qualityFraction; }

    /// Seconds that the emitter has simulated.
    [[nodiscard]] double time() const { return static_cast<double>(ticks) / tickRate; }
    [[nodiscard]] Pose poseUnder(const Pose& instancePose) const {
        return frame.effectUnder(instancePose) * Pose{glm::mat3(placement.inEffect), placement.inEffect[3]};
    }
    [[nodiscard]] Frame frameUnder(const Pose& instancePose) const {
        return Frame::of(poseUnder(instancePose), program->isLocal(), frame.isZUp);
    }
    [[nodiscard]] glm::vec3 offsetFromParent(const Pose& instancePose) const {
        return frame.effectUnder(instancePose).basis * placement.parentOffset;
    }
    /// The number of live particles; on the GPU, as last reported.
    [[nodiscard]] std::size_t alive() const { return onGpu ? onGpu->alive : storage.size(); }
    /// What the emitter takes of the budget: on the GPU, the most that can be alive.
    [[nodiscard]] std::size_t load() const { return onGpu ? gpuLoad(*onGpu) : storage.size(); }
    /// The game's mesh, or else the shape's own, or null.
    [[nodiscard]] std::shared_ptr<const MeshSampler> meshToEmitFrom() const;
    /// The transform from the simulation's space to the world at `moment` of the last tick, from 0 to 1.
    [[nodiscard]] Pose simToWorldAt(float moment) const;
    /// How fast the simulation's space has carried the point `inSim` through the world in the last tick.
    [[nodiscard]] glm::vec3 frameVelocityAt(glm::vec3 inSim) const {
        if (!frame.isLocal || previous == frame.pose) return glm::vec3(0);
        return (frame.simToWorld() * inSim - simToWorldAt(0) * inSim) / tickSeconds;
    }
    /// A length in the world, in the metres that the emitter's file is written in.
    [[nodiscard]] float inOwnMetres(float length) const { return frame.scale > 0 ? length / frame.scale : 0; }
    /// The factor on a particle's stored size, for a size in the world. Local particles get the emitter's scale later.
    [[nodiscard]] float storedScale(float scale) const { return storedScaleIn(frame, scale); }
    /// How many more particles the emitter's `max_particles` allows. The GPU checks that limit itself.
    [[nodiscard]] std::size_t room() const {
        const auto most = static_cast<std::size_t>(program->definition->maxParticles);
        return onGpu ? most : most - std::min(most, storage.size());
    }
    [[nodiscard]] Counts counts() const { return {alive(), spawned, spawned - alive(), dropped}; }

private:
    [[nodiscard]] std::size_t gpuLoad(const GpuEmitter& known) const;
};

/// Clamps a position or a velocity that has been rescaled. Such vectors grow each time if an emitter rotates between
/// one non-uniform scale and the next.
inline glm::vec3 bounded(glm::vec3 vector) { return glm::clamp(vector, -1e12F, 1e12F); }

}  // namespace mote::detail
