#include "gpu_reports.h"

#include <algorithm>

#include "light_gatherer.h"

namespace mote::detail {
namespace {

constexpr std::size_t mostUnderWay = 16;

/// Undoes `fallingKey`.
float numberOf(std::uint32_t key) { return std::bit_cast<float>(key >> 31U != 0 ? key : key ^ 0x7fffffffU); }

std::optional<Box> boundsIn(const std::uint32_t* keys, glm::vec3 shift) {
    if (keys[0] == 0) return std::nullopt;
    return Box{shift + glm::vec3(numberOf(keys[0]), numberOf(keys[1]), numberOf(keys[2])),
               shift - glm::vec3(numberOf(keys[3]), numberOf(keys[4]), numberOf(keys[5]))};
}

void findLights(const std::uint32_t* sums, glm::vec3 origin, std::vector<Light>& lights) {
    LightGatherer gatherer;
    for (std::size_t i = 0; i < 8; i++, sums += 8) {
        const glm::vec4 places = glm::uintBitsToFloat(Word(sums[4], sums[5], sums[6], sums[7]));
        gatherer.set(i, glm::uintBitsToFloat(glm::uvec3(sums[0], sums[1], sums[2])), glm::vec3(places), places.w);
    }
    lights.clear();
    gatherer.finish(lights);
    for (Light& light : lights) light.position += origin;
}

/// gpu_hooks.glsl lays the record out.
Event eventOf(const Word* record, const EventOrigin& origin, glm::dvec3 worldOrigin) {
    const auto numbers = [record](std::size_t word) { return glm::uintBitsToFloat(record[word]); };
    const bool isDeath = record[0].x == static_cast<std::uint32_t>(When::Death);
    const float share = std::clamp(origin.start + (origin.end - origin.start) * numbers(1).w, 0.0F, 1.0F);
    const glm::vec3 shift = origin.isOverlay ? glm::dvec3(0) : origin.worldOrigin - worldOrigin;
    const Color tint = origin.tint;
    const glm::vec4 color = glm::clamp(numbers(4) * glm::vec4(tint.r, tint.g, tint.b, tint.a), 0.0F, 1.0F);
    return {isDeath ? Event::Type::Death : Event::Type::Collision,
            origin.handle,
            origin.tag,
            origin.worldTime + share * origin.worldTickSeconds,
            {origin.emitter, record[0].y, glm::vec3(numbers(1)) + shift, numbers(isDeath ? 2 : 5), numbers(6).x,
             numbers(6).y, numbers(3).w, numbers(6).z, Color{color.r, color.g, color.b, color.a}},
            isDeath ? glm::vec3(0) : glm::vec3(numbers(3))};
}

}  // namespace

Report& Reports::open() {
    if (free_.empty()) free_.emplace_back(context_);
    Report& report = free_.front();
    report.entries.clear();
    report.origins.clear();
    return report;
}

void Reports::send(const gl::Store& counts) {
    Report& report = free_.front();
    if (report.counts.size() != counts.size()) report.counts.resize(counts.size());
    report.counts.copy(0, counts, 0, counts.size());
    report.fence.place();
    sent_.splice(sent_.end(), free_, free_.begin());
}

void Reports::deliver(Simulation& simulation, bool waits) {
    while (!sent_.empty() && (waits || sent_.size() >= mostUnderWay || sent_.front().fence.isPassed())) {
        // The report leaves `sent_` first, so that a warning handler that throws can't have it delivered twice.
        free_.splice(free_.end(), sent_, sent_.begin());
        deliver(simulation, free_.back());
    }
}

void Reports::deliver(Simulation& simulation, const Report& report) {
    if (report.timeline != simulation.backends.timeline) return;
    const glm::vec3 shift = report.worldOrigin - simulation.state.origin;
    counts_.resize(report.counts.size() / sizeof(std::uint32_t));
    report.counts.read(0, counts_.data(), report.counts.size());
    if (!report.origins.empty()) deliverEvents(simulation, report);
    for (const Report::Entry& entry : report.entries) {
        const std::uint32_t* own = &counts_[entry.slot * counter::PerPool];
        if (entry.isMeasured) findLights(own + counter::Lights, entry.origin + shift, lights_);
        simulation.backends.receive(entry.ticket,
                                    {own[counter::Alive], own[counter::SubInstances], own[counter::Spawned],
                                     own[counter::Dropped], own[counter::Overflowed], own[counter::LostTriggers],
                                     entry.isMeasured, boundsIn(own + counter::Bounds, shift), lights_});
    }
    simulation.finishGpuInstances();
}

void Reports::deliverEvents(Simulation& simulation, const Report& report) {
    const std::size_t count = std::min<std::size_t>(counts_[counter::Events], report.eventRoom);
    records_.reserve(std::min<std::size_t>(report.eventRoom, 1U << 16U) * wordsPerTrigger);
    records_.resize(count * wordsPerTrigger);
    report.events.read(0, records_.data(), records_.size() * sizeof(Word));
    events_.clear();
    events_.reserve(records_.capacity() / wordsPerTrigger);
    for (std::size_t at = 0; at < records_.size(); at += wordsPerTrigger)
        events_.push_back(eventOf(&records_[at], report.origins.at(records_[at].w), simulation.state.origin));
    simulation.events.addLate(events_, counts_[counter::Events] - count, simulation.settings.onWarning);
}

}  // namespace mote::detail
