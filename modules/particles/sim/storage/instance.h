#pragma once

#include "pool.h"
#include "track.h"

namespace mote::detail {

/// What an instance knows of one group of emitters, for the group's `offscreen` policy.
struct GroupVisibility {
    std::optional<Box> reach{};    ///< All that the group's particles have covered, from the instance's position.
    std::int64_t nextMeasure = 0;  ///< The emitter's tick at which to measure `reach` again.
    Box lastTested{};              ///< The box last tested against the viewers, in world space.
};

/// One playing copy of an effect. What every tick reads is in its first cache line.
struct alignas(cacheLineBytes) Instance {
    enum class Life : std::uint8_t {
        Idle,      ///< The instance has never played, or its slot is free.
        Running,   ///< The instance has particles or may get some. Its `Finished` event is still to come.
        Paused,    ///< As `Running`, with the clock held.
        Finished,  ///< The instance has played, and has nothing left.
    };
    enum class Emission : std::uint8_t {
        On,
        Stopped,     ///< Sub-emitters still spawn on their parents' triggers.
        AllStopped,  ///< Sub-emitters are stopped too.
    };
    /// How far the instance has got since its emission last started.
    enum class Start : std::uint8_t {
        AwaitsPrewarm,
        Fresh,  ///< No time has passed.
        UnderWay,
    };
    /// Which set of the `InstanceTable` lists the instance's slot.
    enum class Set : std::uint8_t {
        None,      ///< Nothing can happen to the instance, so it costs nothing.
        Ticking,   ///< Each tick visits the instance.
        Sleeping,  ///< The instance only waits to be seen, so a tick only tests its bounding sphere.
    };

    Instance(const Effect& anyEffect, std::pmr::memory_resource* memory)
        : parameters(memory), effect(anyEffect), visibility(memory) {}

    EmitterRows emitters;
    std::int64_t timeScale = tickUnits;  ///< Playback speed, in millionths: the instance's own times the world's.
    std::int64_t ownTimeScale = tickUnits;
    bool hasUnscaledTime = false;
    std::int64_t playTime = 0;  ///< Since emission last started, in millionths of the world's tick.
    Life life = Life::Idle;
    Emission emission = Emission::Stopped;
    Start start = Start::UnderWay;
    Set set = Set::None;
    EventFilter events{};
    bool needsBackendChoice = true;  ///< Something has changed that the choice of back end depends on.
    bool watchesViewers = false;     ///< An emitter has `lod`, or an `offscreen` policy.
    float rateScale = 1;
    float fadeLength = 0;  ///< Seconds of a whole fade-out; 0 unless the instance is fading.
    Track track{};

    std::pmr::vector<glm::vec4> parameters;
    float fadeLeft = 0;  ///< Seconds.
    bool destroyWhenFinished = false;
    Up up = Up::Y;
    std::uint32_t sleepIndex = 0;  ///< Among the world's sleepers, while `set` is `Sleeping`.
    EffectHandle handle{};         ///< The serial is 0 while the slot is free.
    Effect effect;
    std::uint32_t seed = 0;
    std::uint64_t tag = 0;
    Color tint{};
    std::uint32_t mask = 1;
    std::vector<SetUniform> uniforms{};
    double pausedAt = 0;  ///< The world clock's fraction of a tick when the instance was paused.
    std::pmr::vector<GroupVisibility> visibility;  ///< By group. Empty unless `watchesViewers`.

    /// Running or paused.
    [[nodiscard]] bool isLive() const { return life == Life::Running || life == Life::Paused; }
    [[nodiscard]] const EffectProgram& program() const { return EffectProgram::of(effect); }
    [[nodiscard]] SampleInputs samples(const Emitter& emitter) const { return {parameters, emitter.seed}; }
    [[nodiscard]] ScheduleInputs scheduleInputs(const Emitter& emitter) const {
        return {*emitter.program, samples(emitter), emitter.tickRate, rateScale};
    }
    [[nodiscard]] Workload workload() const { return {program(), parameters, rateScale}; }
    /// What all the instance's emitters take of the budget.
    [[nodiscard]] std::size_t load() const;
    [[nodiscard]] bool isEmitting() const;
    /// Null for an unknown name.
    [[nodiscard]] Emitter* findEmitter(std::string_view name);

    /// Makes a blank instance one of `newEffect` that has never played. `rows` are blank ones of that effect's pools.
    void begin(const Effect& newEffect, EmitterRows rows, std::uint32_t newSeed, const WorldSettings& world,
               const Pose& pose);
    /// Forgets all particles and all that has happened, and keeps the instance's inputs.
    void rewind(int worldTickRate);
    void startEmission();
    void jumpTo(const Pose& pose);
    /// Adds the values of the uniforms that one of the instance's emitters lists, `ticks` after its last tick.
    void addUniforms(UniformList& list, std::span<const UniformProgram> listed, const Emitter& emitter,
                     float ticks = 0) const {
        if (!listed.empty())
            list.add(listed, parameters, uniforms, emitter.schedule.phase(scheduleInputs(emitter), ticks));
    }
    /// Call after a parameter has changed. An emitter that the parameter places moves there during the coming tick.
    void placeEmitters();
    /// Switches the instance to another effect, in blank `rows` of that effect's pools. The old rows are left unusable.
    void reconfigure(const Effect& newEffect, EmitterRows rows, const WorldSettings& world);

    /// Seconds from a birth in this group until that particle and all its descendants have died. May be infinite.
    [[nodiscard]] double horizon(const GroupProgram& group) const;
    /// An estimate of the most particles that the emitter will have at a time, from its emission or its parents'.
    [[nodiscard]] double expectedAlive(const Emitter& emitter) const;
};

}  // namespace mote::detail
