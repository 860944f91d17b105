#pragma once

#include "emitter.h"
#include "track.h"

namespace mote::detail {

/// What an instance knows of one group of emitters, for its `offscreen` policy.
struct Sighting {
    std::optional<Box> reach{};  ///< All that its particles have covered, from the instance's position.
    std::int64_t nextMeasure = 0;
    Box lastSought{};  ///< In the world.
};

/// One playing copy of an effect. What every tick needs is in its first cache line.
struct alignas(cacheLineBytes) Instance {
    std::vector<Emitter> emitters{};
    std::int64_t timeScale = tickUnits;  ///< Its time scale, in millionths.
    float rateScale = 1;
    float fadeLength = 0;

    bool isListed = false;   ///< In the world's list of those that tick.
    bool isRunning = false;  ///< It owes the game a `Finished` event.
    bool isFinished = false;
    bool isPaused = false;
    bool isStopped = true;
    bool stopsChildren = false;
    bool needsPrewarm = false;
    bool needsPlace = true;      ///< Something has changed that the choice of back end goes by.
    bool isJustStarted = false;  ///< No time has passed since.
    bool destroyWhenFinished = false;
    bool watchesViewers = false;
    EventFilter events{};
    Track track{};

    std::vector<glm::vec4> parameters{};
    float fadeLeft = 0;  ///< Seconds.
    Up up = Up::Y;
    std::optional<std::uint32_t>
        sleepIndex{};       ///< Its place among the world's sleepers, while it isn't listed for that.
    EffectHandle handle{};  ///< Its serial is 0 while the slot is free.
    Effect effect{};
    std::uint32_t seed = 0;
    std::uint64_t tag = 0;
    Color tint{};
    std::uint32_t mask = 1;
    std::vector<SetUniform> uniforms{};
    double pausedAt = 0;  ///< The world's share of a tick at that time.
    std::vector<Sighting> sightings{};

    [[nodiscard]] const EffectProgram& program() const { return EffectProgram::of(effect); }
    [[nodiscard]] SampleInputs samples(const Emitter& emitter) const { return {parameters, emitter.seed}; }
    [[nodiscard]] ScheduleInputs scheduleInputs(const Emitter& emitter) const {
        return {*emitter.program, samples(emitter), emitter.tickRate, rateScale};
    }
    [[nodiscard]] Workload workload() const { return {program(), parameters, rateScale}; }
    /// Of all its emitters.
    [[nodiscard]] std::size_t load() const;
    [[nodiscard]] bool isEmitting() const;
    /// Null for an unknown name.
    [[nodiscard]] Emitter* findEmitter(std::string_view name);

    /// Becomes a new instance of `newEffect`, in the memory that it has.
    void reset(const Effect& newEffect, std::uint32_t newSeed, const WorldSettings& world, const Pose& pose);
    /// Forgets all particles and all that has happened, and keeps its inputs.
    void rewind(int worldTickRate);
    void startEmission();
    void jumpTo(const Pose& pose);
    void reconfigure(const Effect& newEffect, const WorldSettings& world);

    /// Seconds from a birth in this group until all that comes of it has died. May be infinite.
    [[nodiscard]] double horizon(const GroupProgram& group) const;
    /// About the most that it will have alive at a time, by its emission or by its parents'.
    [[nodiscard]] double expectedAlive(const Emitter& emitter) const;
    /// Makes room in `emitter` for `count` more, and for as many as it will probably ever hold.
    void reserve(Emitter& emitter, std::size_t count) const;
};

}  // namespace mote::detail
