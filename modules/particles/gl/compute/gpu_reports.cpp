#include "gpu_reports.h"

#include <algorithm>

#include "light_gatherer.h"

namespace mote::detail {
namespace {

constexpr std::size_t mostInFlight = 16;

/// Undoes `fallingKey`.
float numberOf(std::uint32_t key) { return std::bit_cast<float>(key >> 31U != 0 ? key : key ^ 0x7fffffffU); }

std::optional<Box> boundsIn(const std::uint32_t* keys, glm::vec3 shift) {
    if (keys[0] == 0) return std::nullopt;
    return Box{shift + glm::vec3(numberOf(keys[0]), numberOf(keys[1]), numberOf(keys[2])),
               shift - glm::vec3(numberOf(keys[3]), numberOf(keys[4]), numberOf(keys[5]))};
}

void findLights(const std::uint32_t* sums, glm::vec3 origin, std::vector<Light>& lights) {
    LightGatherer gatherer;
    for (std::size_t i = 0; i < LightGatherer::mostLights; i++) {
        const auto sum = readRecord<glsl::LightSum>(sums + i * scalarsOf<glsl::LightSum>);
        gatherer.set(i, sum.color, glm::vec3(sum.place), sum.place.w);
    }
    lights.clear();
    gatherer.finish(lights);
    for (Light& light : lights) light.position += origin;
}

Event eventOf(const glsl::Trigger& trigger, const EventOrigin& origin, glm::dvec3 worldOrigin) {
    const bool isDeath = trigger.when == When::Death;
    const float fraction = std::clamp(origin.start + (origin.end - origin.start) * trigger.moment, 0.0F, 1.0F);
    const glm::vec3 shift = origin.isOverlay ? glm::dvec3(0) : origin.worldOrigin - worldOrigin;
    const Color tint = origin.tint;
    const glm::vec4 color = glm::clamp(trigger.color * glm::vec4(tint.r, tint.g, tint.b, tint.a), 0.0F, 1.0F);
    return {isDeath ? Event::Type::Death : Event::Type::Collision,
            origin.handle,
            origin.tag,
            origin.worldTime + fraction * origin.worldTickSeconds,
            {origin.emitter, trigger.id, trigger.position + shift, isDeath ? trigger.velocity : trigger.other,
             trigger.age, trigger.lifetime, trigger.size, trigger.rotation, Color{color.r, color.g, color.b, color.a}},
            isDeath ? glm::vec3(0) : trigger.axis};
}

}  // namespace

Report& Reports::open() {
    if (free_.empty()) free_.emplace_back(context_);
    Report& report = free_.front();
    report.entries.clear();
    report.origins.clear();
    return report;
}

void Reports::send(const gl::Store& counts, const gl::Store& measurements, std::size_t measuredBytes) {
    Report& report = free_.front();
    report.counterBytes = counts.size();
    report.bytes = counts.size() + measuredBytes;
    report.counts.reserve(counts.size() + measurements.size(), 0);
    report.counts.copy(0, counts, 0, counts.size());
    report.counts.copy(counts.size(), measurements, 0, measuredBytes);
    report.fence.place();
    sent_.splice(sent_.end(), free_, free_.begin());
}

void Reports::deliver(Simulation& simulation, bool waits) {
    while (!sent_.empty() && (waits || sent_.size() >= mostInFlight || sent_.front().fence.isPassed())) {
        // The report leaves `sent_` first, so that a warning handler that throws can't have it delivered twice.
        free_.splice(free_.end(), sent_, sent_.begin());
        deliver(simulation, free_.back());
    }
}

void Reports::deliver(Simulation& simulation, const Report& report) {
    if (report.timeline != simulation.backends.timeline) return;
    const glm::vec3 shift = report.worldOrigin - simulation.state.origin;
    counts_.reserve(report.counts.size() / sizeof(std::uint32_t));
    counts_.resize(report.bytes / sizeof(std::uint32_t));
    report.counts.read(0, counts_.data(), report.bytes);
    if (!report.origins.empty()) deliverEvents(simulation, report);
    const std::uint32_t* measured = counts_.data() + report.counterBytes / sizeof(std::uint32_t);
    for (const Report::Entry& entry : report.entries) {
        const auto own = readRecord<glsl::Counters>(&counts_[entry.index * scalarsOf<glsl::Counters>]);
        RowReport news{own.living, own.subInstances, own.spawned, own.dropped, own.overflowed, own.lostTriggers};
        news.hasBounds = entry.bounds != noPlace;
        if (news.hasBounds) news.bounds = boundsIn(measured + entry.bounds, shift);
        news.hasLights = entry.lights != noPlace;
        if (news.hasLights) findLights(measured + entry.lights, entry.origin + shift, lights_);
        news.lights = lights_;
        simulation.backends.receive(entry.ticket, news);
    }
    simulation.finishGpuInstances();
}

void Reports::deliverEvents(Simulation& simulation, const Report& report) {
    const std::size_t all = readRecord<glsl::Counters>(counts_.data()).events;
    const std::size_t count = std::min(all, report.eventRoom);
    records_.reserve(std::min<std::size_t>(report.eventRoom, 1U << 16U));
    records_.resize(count);
    report.events.read(0, records_.data(), count * sizeof(glsl::Trigger));
    events_.clear();
    events_.reserve(records_.capacity());
    for (const glsl::Trigger& trigger : records_)
        events_.push_back(eventOf(trigger, report.origins.at(trigger.slot), simulation.state.origin));
    simulation.events.addLate(events_, all - count, simulation.settings.onWarning);
}

}  // namespace mote::detail
