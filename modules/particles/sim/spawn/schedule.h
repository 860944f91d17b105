#pragma once

#include <glm/vec3.hpp>
#include <memory_resource>
#include <vector>

#include "workload.h"

namespace mote::detail {

/// Emitters count time in millionths of their tick, in which times written as decimals are whole numbers.
inline constexpr std::int64_t tickUnits = 1'000'000;

/// The most spawn batches in one sub-emitter level of a tick. More are dropped, since a few lines of a file can ask for
/// billions.
inline constexpr std::size_t mostBatches = 2'000'000;

/// What a spawn batch's particles are born from, in the space that their emitter simulates in.
struct SpawnOrigin {
    glm::vec3 from{0};  ///< The origin's position at the start of the tick.
    glm::vec3 to{0};    ///< The origin's position at the end of the tick.
    glm::vec3 velocity{0};
    glm::vec3 axis{0};  ///< Takes the place of +Y, unless it is zero.
    glm::vec3 tint{1};
    float size = -1;           ///< Takes the place of the emitter's scale, unless it is negative.
    glm::vec4 turn{0};         ///< A quaternion that takes the place of the emitter's rotation, unless it is zero.
    std::uint32_t parent = 0;  ///< The parent's id. Only set for a child that tracks its parent.
    std::uint32_t link = 0;    ///< One more than the index of that child's link, or else 0.
};

/// Births that follow each other evenly within a tick.
struct SpawnBatch {
    std::uint32_t count = 0;
    std::uint32_t firstIndex = 0;           ///< The first particle's id, or its number within `family`.
    std::optional<std::uint32_t> family{};  ///< For sub-emitters: a hash of the parent and the trigger.
    float moment = 0;                       ///< Of the first birth, as a fraction of the tick.
    float momentStep = 0;
    float phase = 0;  ///< Of the first birth, as a fraction of the emitter's duration.
    float phaseStep = 0;
    SpawnOrigin origin{};
    std::uint64_t before = 0;  ///< Births in the earlier batches of this emitter and tick.
};

/// Where a schedule puts its births.
struct BatchSink {
    std::pmr::vector<SpawnBatch>* batches = nullptr;  ///< If null, births are only counted.
    SpawnBatch pattern{};                             ///< Each batch starts as a copy of this. Holds the next index.
    std::uint64_t total = 0;
    std::uint64_t lost = 0;  ///< Births of batches that found no room, and aren't in the total.

    void add(std::uint64_t count, float moment, float momentStep, float phase, float phaseStep);
};

struct ScheduleInputs {
    const EmitterProgram& program;
    SampleInputs samples;
    int tickRate = 60;
    float rateScale = 1;
    bool canTravel = true;  ///< False at a fixed spot, where a rate over distance keeps no schedule running.
};

/// When an emitter's particles are due. It counts in integers, so births are exact after any length of time.
class Schedule {
public:
    /// The whole state of a running schedule, as the GPU keeps it.
    struct Progress {
        std::int64_t time = 0;
        std::int64_t accumulator = 0;
        double distanceAccumulator = 0;
        std::uint32_t key = 0;
    };

    Schedule() = default;
    explicit Schedule(const Progress& from)
        : time_(from.time),
          accumulator_(from.accumulator),
          distanceAccumulator_(from.distanceAccumulator),
          key_(from.key),
          running_(true) {}
    [[nodiscard]] Progress progress() const { return {time_, accumulator_, distanceAccumulator_, key_}; }

    /// Starts the schedule at `moment` of the next tick. `key` seeds its random ranges and probabilities.
    void start(const ScheduleInputs& inputs, std::uint32_t key, float moment = 0);
    void stop() { running_ = false; }
    /// Checks again whether any births remain, after the emitter has changed.
    void resume(const ScheduleInputs& inputs);
    /// Lets time pass without births, so that curves over the emitter go on for the particles that remain.
    void idle(std::int64_t ticks = 1) { time_ += ticks * tickUnits; }
    void changeTickRate(int from, int to);

    /// Advances by `ticks`, or by only `fraction` of one tick if that is below 1. The emitter travels `distance` of its
    /// own metres in a whole tick. The batches' moments only make sense for a single tick.
    void advance(const ScheduleInputs& inputs, BatchSink& sink, std::int64_t ticks = 1, float distance = 0,
                 float fraction = 1);

    /// Fast path of `advance` for one tick without births. Returns false, and changes nothing, if any may be due.
    bool passQuietly(float steadyRate) {
        if (!isQuiet(steadyRate)) return false;
        time_ += tickUnits;
        accumulator_ -= gainPerTick_;
        return true;
    }

    /// Whether the next tick is known to have no birth. `steadyRate` is the program's, times the instance's scale.
    [[nodiscard]] bool isQuiet(float steadyRate) const {
        return steadyRate != 0 && steadyRate == rate_ && time_ >= 0 && gainPerTick_ <= accumulator_;
    }
    [[nodiscard]] bool isRunning() const { return running_; }
    /// The fraction of the emitter's duration that has passed, `lead` ticks from now.
    [[nodiscard]] float phase(const ScheduleInputs& inputs, float lead = 0) const;
    /// Births a second in the last tick, without bursts.
    [[nodiscard]] float rate() const { return running_ ? rate_ : 0; }

private:
    friend class SaveFormat;
    struct Stretch;

    void addBursts(const ScheduleInputs& inputs, const Stretch& stretch, BatchSink& sink) const;
    void addSpawners(const ScheduleInputs& inputs, const Stretch& stretch, BatchSink& sink) const;
    void addRate(const ScheduleInputs& inputs, const Stretch& stretch, BatchSink& sink);
    void addTravel(const ScheduleInputs& inputs, const Stretch& stretch, float distance, BatchSink& sink);

    std::int64_t time_ = 0;  ///< Within this loop; negative during the delay.
    /// The spawn accumulator, which counts down to the next birth. Each birth adds `tickRate` million.
    std::int64_t accumulator_ = 0;
    std::int64_t gainPerTick_ = 0;    ///< What a tick takes off `accumulator_`: `rate_` in millionths.
    double distanceAccumulator_ = 0;  ///< The spawn accumulator for distance, in particles.
    float rate_ = 0;
    std::uint32_t key_ = 0;  ///< The random seed, which changes with each loop.
    bool running_ = false;
};

/// Converts seconds to millionths of a tick. Infinity gives the largest number.
std::int64_t toUnits(double seconds, int tickRate);

/// A sampled count, as a whole number.
std::uint64_t wholeCount(float count);

}  // namespace mote::detail
