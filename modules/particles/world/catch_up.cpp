#include <algorithm>
#include <cmath>

#include "effect_limits.h"
#include "simulation.h"

namespace mote::detail {
namespace {

/// Few enough that the schedule's integers can't overflow.
constexpr std::int64_t longestStride = 16384;
constexpr std::int64_t ticksPerCheck = 256;

}  // namespace

void Simulation::prewarm(Instance& instance) {
    if (instance.needsPlace) place(instance);
    if (!std::exchange(instance.needsPrewarm, false)) return;
    // Loading has checked this too, but parameters and the world's tick rate may ask for more than it could know.
    double workLeft = limits::prewarmWork;
    for (const GroupProgram& group : instance.program().groups) {
        const std::int64_t ticks = std::llround(group.prewarm * instance.emitters[group.members.front()].tickRate);
        const double tickWork = instance.workload().tickWork(group, static_cast<double>(state.budget));
        const auto played = std::min(skipAhead(instance, group, ticks), static_cast<std::int64_t>(workLeft / tickWork));
        workLeft -= static_cast<double>(played) * tickWork;
        replay(instance, group, played);
    }
}

void Simulation::replay(Instance& instance, const GroupProgram& group, std::int64_t ticks) {
    const Busy busy(*this);
    replayed_.clear();
    for (const std::size_t member : group.members) {
        replayed_.push_back({.instance = &instance,
                             .emitter = &instance.emitters[member],
                             .order = static_cast<std::uint32_t>(replayed_.size())});
        instance.emitters[member].jumpTo(instance.track.tickEnd);
    }
    publishSurroundings();
    for (std::int64_t i = 0; i < ticks; i++) {
        if (i % ticksPerCheck == 0) prepareQueue();
        stepper.run(replayed_, tickInfo(false), state.live, state.budget);
    }
}

std::int64_t Simulation::skipAhead(Instance& instance, const GroupProgram& group, std::int64_t ticks) {
    const Emitter& first = instance.emitters[group.members.front()];
    const double needed =
        std::ceil(instance.horizon(group) * 1.001 * first.tickRate) + 2 + static_cast<double>(group.members.size());
    if (static_cast<double>(ticks) <= needed) return ticks;

    const Busy busy(*this);
    const std::int64_t skipped = ticks - static_cast<std::int64_t>(needed);
    for (const std::size_t member : group.members) {
        Emitter& emitter = instance.emitters[member];
        clear(emitter);
        const ScheduleInputs inputs = instance.scheduleInputs(emitter);
        const std::int64_t stride = canStride(*emitter.program) ? longestStride : 1;
        BatchSink sink{.pattern = {.firstIndex = emitter.nextId}};
        std::int64_t done = 0;
        for (; done < skipped && emitter.schedule.isRunning(); done += stride) {
            emitter.schedule.advance(inputs, sink, std::min(stride, skipped - done));
        }
        emitter.schedule.idle(std::max<std::int64_t>(skipped - done, 0));
        emitter.nextId = sink.pattern.firstIndex;
        emitter.spawned += sink.total;
        emitter.ticks += skipped;
    }
    return ticks - skipped;
}

}  // namespace mote::detail
