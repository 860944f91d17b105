#include "replayer.h"

#include <algorithm>
#include <cmath>

#include "effect_limits.h"

namespace mote::detail {
namespace {

/// The most ticks to skip in one call: few enough that the schedule's integers can't overflow.
constexpr std::int64_t longestStride = 16384;
constexpr std::int64_t ticksPerCheck = 256;
/// Each tick for the GPU takes memory until it has been run, so a longer seek skips what it can.
constexpr std::int64_t longestGpuReplay = 1000;

}  // namespace

void Replayer::prepare(Instance& instance) {
    backends_.place(instance);
    if (instance.start != Instance::Start::AwaitsPrewarm) return;
    instance.start = Instance::Start::Fresh;
    // Loading has checked this limit too, but without knowing the parameters or the world's tick rate.
    double workLeft = limits::prewarmWork;
    for (const GroupProgram& group : instance.program().groups) {
        const std::int64_t ticks = std::llround(group.prewarm * instance.emitters[group.members.front()].tickRate);
        const double tickWork = instance.workload().tickWork(group, static_cast<double>(state_.budget));
        const auto played = std::min(skipAhead(instance, group, ticks), static_cast<std::int64_t>(workLeft / tickWork));
        workLeft -= static_cast<double>(played) * tickWork;
        replay(instance, group, played);
    }
}

void Replayer::seek(Instance& instance, double seconds, bool skips) {
    prepare(instance);
    seconds = std::clamp(seconds, 0.0, limits::prewarm);
    const int worldRate = state_.clock.tickRate;
    const auto unitsAt = [seconds](int rate) { return std::llround(seconds * rate * 1e3) * (tickUnits / 1000); };
    for (const GroupProgram& group : instance.program().groups) {
        const Emitter& first = instance.emitters[group.members.front()];
        const std::int64_t units = unitsAt(first.tickRate);
        const std::int64_t ticks = units / tickUnits;
        replay(instance, group,
               skips || (first.onGpu && ticks > longestGpuReplay) ? skipAhead(instance, group, ticks) : ticks);
        for (const std::size_t member : group.members) instance.emitters[member].lag = units % tickUnits * worldRate;
    }
    instance.playTime = unitsAt(worldRate);
    instance.start = seconds > 0 ? Instance::Start::UnderWay : Instance::Start::Fresh;
}

void Replayer::replay(Instance& instance, const GroupProgram& group, std::int64_t ticks) {
    const CallGuard::Busy busy(guard_);
    for (const std::size_t member : group.members) instance.emitters[member].jumpTo(instance.track.tickEnd);
    TickInfo tick = state_.describeTick(surroundings_, false);
    for (std::int64_t i = 0; i < ticks; i++) {
        if (i % ticksPerCheck == 0) {
            // An overflowing queue sends the emitters back to the CPU, so the tasks are listed anew.
            backends_.prepareQueue();
            stepper_.begin();
            std::uint32_t order = 0;
            for (const std::size_t member : group.members) {
                stepper_.add(instance.emitters.pools()[member], instance, instance.emitters[member], order++);
            }
        }
        tick.unseenSeconds = static_cast<double>(ticks - i - 1) / instance.emitters[group.members.front()].tickRate;
        stepper_.run(tick);
    }
}

std::int64_t Replayer::skipAhead(Instance& instance, const GroupProgram& group, std::int64_t ticks) {
    const Emitter& first = instance.emitters[group.members.front()];
    const double needed =
        std::ceil(instance.horizon(group) * 1.001 * first.tickRate) + 2 + static_cast<double>(group.members.size());
    if (static_cast<double>(ticks) <= needed) return ticks;

    const CallGuard::Busy busy(guard_);
    const std::int64_t skipped = ticks - static_cast<std::int64_t>(needed);
    for (const std::size_t member : group.members) {
        Emitter& emitter = instance.emitters[member];
        state_.instances.clear(emitter);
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
