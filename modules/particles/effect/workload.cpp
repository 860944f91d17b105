#include "workload.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "effect_check.h"
#include "effect_limits.h"

namespace mote::detail {
namespace {

constexpr int usualTickRate = 60;
/// Fixed costs, in steps of one particle.
constexpr double emitterWork = 100;
constexpr double schedulingWork = 20;

double prewarmWorkOf(const Workload& workload, const GroupProgram& group) {
    if (group.prewarm == 0) return 0;
    const double rate = group.tickRate.value_or(usualTickRate);
    double work = std::min(group.prewarm, workload.horizon(group)) * rate * workload.tickWork(group);
    for (const std::size_t member : group.members) {
        const EmitterProgram& emitter = workload.effect.emitters[member];
        work +=
            schedulingWork * (turnsWithin(emitter, group.prewarm) + (canStride(emitter) ? 0 : group.prewarm * rate));
    }
    return work;
}

/// The sub-emitter instances and bursts in one tick, if every parent particle triggered `child` in that tick.
double fanOutOf(const EffectProgram& effect, const EmitterProgram& child) {
    const double turns = turnsWithin(child, 1.0 / effect.groups[child.group].tickRate.value_or(usualTickRate));
    double fanOut = 0;
    for (const LinkProgram& link : child.links)
        fanOut += effect.emitters[link.parent].definition->maxParticles * (link.count ? 1 : 1 + turns);
    return fanOut;
}

/// Reports `message` at the emitter that takes the sum of `amountOf` past `limit`.
template <class AmountOf>
void checkSum(const EffectProgram& effect, const Site& site, std::string_view key, double limit, AmountOf amountOf,
              const std::string& message) {
    double sum = 0;
    for (const EmitterProgram& emitter : effect.emitters) {
        if (sum += amountOf(emitter); sum <= limit) continue;
        const Site at = siteOf(effect.definition, *emitter.definition, site);
        return (at.path.empty() ? at.key("emitters") : at.key(key)).report(message);
    }
}

}  // namespace

double turnsWithin(const EmitterProgram& program, double seconds) {
    const double loops = program.definition->loop ? seconds / program.duration : 0;
    double turns = loops;
    for (const BurstProgram& burst : program.bursts)
        turns += 1 + loops + std::min((burst.definition->cycles - 1.0) * (1 + loops), seconds / burst.interval);
    return turns;
}

double lastBurstTime(const EmitterProgram& program) {
    double last = -1;
    for (const BurstProgram& burst : program.bursts) {
        if (burst.isTimed) last = std::max(last, burst.time + (burst.definition->cycles - 1) * burst.interval);
    }
    return last;
}

double emissionLength(const EmitterProgram& program) {
    if (program.definition->loop && std::isfinite(program.duration)) return forever;
    return program.delay + (emitsSteadily(program, !program.isChild())
                                ? program.duration
                                : std::clamp(lastBurstTime(program), 0.0, program.duration));
}

bool canStride(const EmitterProgram& program) {
    return program.spawners.empty() &&
           (program.rate.form != Sampler::Form::Curve || program.rate.over != Sampler::Over::Emitter);
}

double Workload::mostAlive(const EmitterProgram& program) const {
    const SampleInputs samples{parameters};
    const double lifetime =
        std::min<double>(sampleMax(program.start.lifetime, samples) + program.afterlife() + 0.05, limits::seconds);
    double most = sampleMax(program.rate, samples) * rateScale * std::min(lifetime, emissionLength(program)) + 2;
    const double loops = program.definition->loop ? 1 + lifetime / program.duration : 1;
    for (const BurstProgram& burst : program.bursts) {
        most += sampleMax(burst.count, samples) * loops *
                std::min<double>(burst.definition->cycles, 1 + lifetime / burst.interval);
    }
    return most;
}

void Workload::expectAlive(const GroupProgram& group, std::span<double> counts) const {
    // Parents come first, so a parent's count is known before its children need it.
    for (const std::size_t member : group.members) {
        const EmitterProgram& own = effect.emitters[member];
        const double perInstance = mostAlive(own);
        double expected = own.isChild() ? 0 : perInstance;
        for (const LinkProgram& link : own.links)
            expected += counts[link.parent] * (link.count ? sampleMax(*link.count, {parameters}) : perInstance);
        counts[member] = std::min<double>(std::max(expected, counts[member]), own.definition->maxParticles);
    }
}

double Workload::horizon(const GroupProgram& group) const {
    // Each level of sub-emitters adds the time of its longest-lived member.
    double total = 0;
    double slowest = 0;
    int level = 0;
    for (const std::size_t index : group.members) {
        const EmitterProgram& member = effect.emitters[index];
        if (std::exchange(level, member.level) != member.level) total += std::exchange(slowest, 0.0);
        const bool playsOn = std::any_of(member.links.begin(), member.links.end(), [](const LinkProgram& link) {
            return !link.count && link.when != When::Attached;
        });
        slowest = std::max(slowest, sampleMax(member.start.lifetime, {parameters}) + member.afterlife() +
                                        (playsOn ? emissionLength(member) : 0));
    }
    return total + slowest;
}

double Workload::tickWork(const GroupProgram& group, double budget) const {
    std::array<double, limits::emitters> counts;
    for (const std::size_t member : group.members) counts[member] = 0;
    expectAlive(group, counts);
    double alive = 0;
    for (const std::size_t member : group.members) alive += counts[member];
    return std::min(alive, budget) + emitterWork * static_cast<double>(group.members.size());
}

double prewarmWork(const EffectProgram& effect) {
    const std::vector<glm::vec4> parameters = defaultsOf(effect.definition);
    double work = 0;
    for (const GroupProgram& group : effect.groups) work += prewarmWorkOf({effect, parameters}, group);
    return work;
}

void checkWorkload(const EffectProgram& effect, const Site& site) {
    const std::vector<glm::vec4> parameters = defaultsOf(effect.definition);
    const auto particles = [](const EmitterProgram& emitter) {
        return emitter.definition->maxParticles *
               static_cast<double>(1 + (emitter.render.trailPoints > 0 ? emitter.render.trailSteps + 2 : 0));
    };
    const auto prewarm = [&](const EmitterProgram& emitter) {
        const GroupProgram& group = effect.groups[emitter.group];
        return &emitter == &effect.emitters[group.members.front()] ? prewarmWorkOf({effect, parameters}, group) : 0;
    };
    const auto reach = [](const EmitterProgram& emitter) {
        const glm::mat4 axes(emitter.placement.inEffect);
        const glm::vec4 sums = glm::abs(axes[0]) + glm::abs(axes[1]) + glm::abs(axes[2]) + glm::abs(axes[3]) * 1e-3F;
        return sums.x + sums.y + sums.z < 1e7F ? 0 : 1;
    };
    checkSum(
        effect, site, "max_particles", limits::particlesInAll, particles,
        fmt::format("there is room for more than {:.0f} particles and points of trails in all; lower 'max_particles'",
                    limits::particlesInAll));
    checkSum(
        effect, site, "name", limits::fanOutInAll,
        [&effect](const EmitterProgram& child) { return fanOutOf(effect, child); },
        fmt::format("sub-emitters could be set off more than {:.0f} times in a tick; lower their parents' "
                    "'max_particles', or give them fewer bursts",
                    limits::fanOutInAll));
    checkSum(
        effect, site, "prewarm", limits::prewarmWork, prewarm,
        fmt::format(
            "prewarming would take more than {:.0f} steps of a particle; shorten 'prewarm', or lower 'max_particles'",
            limits::prewarmWork));
    checkSum(effect, site, "scale", 0, reach,
             "the scales and offsets of nested effects multiply to more than can be worked with");
}

}  // namespace mote::detail
