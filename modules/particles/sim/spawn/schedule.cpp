#include "schedule.h"

#include <mote/blocks.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "effect_limits.h"
#include "hash.h"

namespace mote::detail {
namespace {

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

}  // namespace

std::int64_t toUnits(double seconds, int tickRate) {
    const double units = seconds * tickRate * tickUnits + 0.5;
    return units < 1e18 ? static_cast<std::int64_t>(units) : never;
}

/// A part of the time being scheduled that lies within one loop.
struct Schedule::Stretch {
    std::int64_t from;  ///< On the loop's clock.
    std::int64_t to;
    std::int64_t offset;  ///< Of `from`, after the start of the tick.
    std::int64_t duration;

    [[nodiscard]] float momentAt(double time) const {
        return static_cast<float>((time - static_cast<double>(from - offset)) / tickUnits);
    }
    [[nodiscard]] float phaseAt(double time) const {
        return duration == never ? 0 : static_cast<float>(time / static_cast<double>(duration));
    }
    [[nodiscard]] float middlePhase() const { return phaseAt(static_cast<double>(from + to) / 2); }

    /// The first birth is `first` of the way through the stretch, and the others follow at every `step` of it.
    void addEvenly(BatchSink& sink, std::uint64_t count, double first, double step) const {
        if (count == 1) step = 0;  // The step may be more than a float holds.
        const auto length = static_cast<double>(to - from);
        const double time = static_cast<double>(from) + first * length;
        sink.add(count, momentAt(time), static_cast<float>(step * length / tickUnits), phaseAt(time),
                 phaseAt(step * length));
    }
};

void BatchSink::add(std::uint64_t count, float moment, float momentStep, float phase, float phaseStep) {
    if (count == 0) return;
    if (batches != nullptr && batches->size() >= mostBatches) {
        pattern.firstIndex += static_cast<std::uint32_t>(count);
        lost += count;
        return;
    }
    if (batches != nullptr) {
        SpawnBatch& batch = batches->emplace_back(pattern);
        batch.count = static_cast<std::uint32_t>(count);
        batch.moment = moment;
        batch.momentStep = momentStep;
        batch.phase = phase;
        batch.phaseStep = phaseStep;
        batch.before = total;
    }
    pattern.firstIndex += static_cast<std::uint32_t>(count);
    total += count;
}

void Schedule::start(const ScheduleInputs& inputs, std::uint32_t key, float moment) {
    *this = {};
    time_ = -toUnits(inputs.program.delay, inputs.tickRate) -
            static_cast<std::int64_t>(static_cast<double>(moment) * tickUnits);
    key_ = key;
    running_ = true;
}

void Schedule::resume(const ScheduleInputs& inputs) {
    running_ = inputs.program.definition->loop || time_ < toUnits(inputs.program.duration, inputs.tickRate);
    BatchSink nothing;
    advance(inputs, nothing, 0);
}

void Schedule::changeTickRate(int from, int to) {
    time_ = time_ / from * to + time_ % from * to / from;
    accumulator_ = accumulator_ * to / from;
}

void Schedule::advance(const ScheduleInputs& inputs, BatchSink& sink, std::int64_t ticks, float distance,
                       float fraction) {
    const EmitterProgram& program = inputs.program;
    if (program.steadyRate > 0 && running_ && time_ >= 0 && ticks == 1 && fraction >= 1) {
        addRate(inputs, {time_, time_ + tickUnits, 0, never}, sink);
        time_ += tickUnits;
        return;
    }
    const bool loops = program.definition->loop;
    const std::int64_t duration = toUnits(program.duration, inputs.tickRate);
    const std::int64_t span =
        fraction < 1 ? static_cast<std::int64_t>(static_cast<double>(fraction) * tickUnits) : ticks * tickUnits;
    for (std::int64_t done = 0; running_ && done < span;) {
        const std::int64_t length =
            std::min(span - done, time_ < 0 ? -time_ : std::max<std::int64_t>(duration - time_, 0));
        if (time_ >= 0 && length > 0) {
            const Stretch stretch{time_, time_ + length, done, duration};
            if (!program.bursts.empty()) addBursts(inputs, stretch, sink);
            if (program.hasRate) addRate(inputs, stretch, sink);
            if (!program.spawners.empty()) addSpawners(inputs, stretch, sink);
            if (program.hasRateOverDistance && distance > 0) addTravel(inputs, stretch, distance, sink);
        }
        time_ += length;
        done += length;
        if (time_ >= duration && loops) {
            time_ = 0;
            key_ = scramble(key_ + 1);
        }
        running_ = time_ < duration;
    }
    if (running_ && !emitsSteadily(program, inputs.canTravel)) {
        const double last = lastBurstTime(program);
        running_ = last >= 0 && ((loops && duration != never) || time_ <= toUnits(last, inputs.tickRate));
    }
}

void Schedule::addBursts(const ScheduleInputs& inputs, const Stretch& stretch, BatchSink& sink) const {
    for (const BurstProgram& burst : inputs.program.bursts) {
        const std::int64_t first = toUnits(burst.time, inputs.tickRate);
        if (!burst.isTimed || first >= stretch.to) continue;
        const std::int64_t interval = toUnits(burst.interval, inputs.tickRate);
        for (std::int64_t cycle = first >= stretch.from ? 0 : (stretch.from - first + interval - 1) / interval;
             static_cast<double>(cycle) < burst.definition->cycles && first + cycle * interval < stretch.to; cycle++) {
            const std::uint32_t id = combine(key_, static_cast<std::uint32_t>(cycle));
            if (random01(id, combine(inputs.samples.seed, ~burst.count.salt)) >= burst.definition->probability)
                continue;
            const auto time = static_cast<double>(first + cycle * interval);
            const float phase = stretch.phaseAt(time);
            sink.add(wholeCount(sampleOne(burst.count, inputs.samples, id, phase).x), stretch.momentAt(time), 0, phase,
                     0);
        }
    }
}

void Schedule::addRate(const ScheduleInputs& inputs, const Stretch& stretch, BatchSink& sink) {
    const EmitterProgram& program = inputs.program;
    const float rate =
        (program.steadyRate > 0 ? program.steadyRate
                                : sampleOne(program.rate, inputs.samples, key_, stretch.middlePhase()).x) *
        inputs.rateScale;
    if (rate != rate_) {
        rate_ = rate;
        gainPerTick_ = std::llround(asDecimal(std::min(rate, static_cast<float>(limits::births))) * tickUnits);
    }
    // The gain is a difference of totals, so that it adds up the same however the time is cut.
    const auto gainedBy = [this](std::int64_t time) {
        return gainPerTick_ / tickUnits * time + gainPerTick_ % tickUnits * time / tickUnits;
    };
    const std::int64_t length = stretch.to - stretch.from;
    const std::int64_t gained = length == tickUnits && stretch.offset == 0
                                    ? gainPerTick_
                                    : gainedBy(stretch.offset + length) - gainedBy(stretch.offset);
    const std::int64_t birthCost = inputs.tickRate * tickUnits;
    if (gained > accumulator_) {
        const std::int64_t count =
            gained - accumulator_ <= birthCost ? 1 : (gained - accumulator_ + birthCost - 1) / birthCost;
        const auto all = static_cast<double>(gained);
        stretch.addEvenly(sink, static_cast<std::uint64_t>(count), static_cast<double>(accumulator_) / all,
                          static_cast<double>(birthCost) / all);
        accumulator_ += count * birthCost;
    }
    accumulator_ -= gained;
}

void Schedule::addTravel(const ScheduleInputs& inputs, const Stretch& stretch, float distance, BatchSink& sink) {
    const double perMetre =
        sampleOne(inputs.program.rateOverDistance, inputs.samples, key_, stretch.middlePhase()).x * inputs.rateScale;
    const double gained = std::min<double>(
        perMetre * distance * static_cast<double>(stretch.to - stretch.from) / tickUnits, limits::births);
    if (gained > distanceAccumulator_) {
        const double count = std::ceil(gained - distanceAccumulator_);
        stretch.addEvenly(sink, static_cast<std::uint64_t>(count), distanceAccumulator_ / gained, 1 / gained);
        distanceAccumulator_ += count;
    }
    distanceAccumulator_ -= gained;
}

void Schedule::addSpawners(const ScheduleInputs& inputs, const Stretch& stretch, BatchSink& sink) const {
    struct Tick final : SpawnTick {
        Tick(const ScheduleInputs& scheduleInputs, const Stretch& part, BatchSink& batchSink, std::uint32_t loopKey)
            : inputs(scheduleInputs), stretch(part), sink(batchSink), key(loopKey) {
            from = static_cast<double>(stretch.from) / unitsPerSecond;
            to = static_cast<double>(stretch.to) / unitsPerSecond;
        }
        [[nodiscard]] float read(const Value<float>& value) const override {
            return sampleOne(spawner->samplerOf(&value), inputs.samples, key, stretch.middlePhase()).x;
        }
        void emit(int count, double time) override {
            const double units = (time > from ? std::min(time, to) : from) * unitsPerSecond;
            sink.add(static_cast<std::uint64_t>(std::clamp(count, 0, limits::births)), stretch.momentAt(units), 0,
                     stretch.phaseAt(units), 0);
        }

        const ScheduleInputs& inputs;
        const Stretch& stretch;
        BatchSink& sink;
        std::uint32_t key;
        double unitsPerSecond = static_cast<double>(inputs.tickRate * tickUnits);
        const ComponentProgram* spawner = nullptr;
    } tick(inputs, stretch, sink, key_);

    for (const ComponentProgram& spawner : inputs.program.spawners) {
        tick.spawner = &spawner;
        spawner.type->spawn(spawner.self, tick);
    }
}

float Schedule::phase(const ScheduleInputs& inputs, float lead) const {
    if (std::isinf(inputs.program.duration)) return 0;
    const double phase = (static_cast<double>(time_) / tickUnits + lead) / (inputs.program.duration * inputs.tickRate);
    const bool wraps = inputs.program.definition->loop && (phase > 1 || (time_ >= 0 && phase < -1e-6));
    return static_cast<float>(wraps ? phase - std::floor(phase) : std::clamp(phase, 0.0, 1.0));
}

std::uint64_t wholeCount(float count) { return static_cast<std::uint64_t>(std::llround(count)); }

}  // namespace mote::detail
