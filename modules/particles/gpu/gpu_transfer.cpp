#include "gpu_transfer.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "hash.h"
#include "trails.h"

namespace mote::detail {
namespace {

glsl::Clock clockOf(const SubEmitterInstance& subInstance) {
    const Schedule::Progress progress = subInstance.schedule.progress();
    return {progress.time, static_cast<std::uint32_t>(progress.accumulator),
            static_cast<float>(progress.distanceAccumulator), progress.key, subInstance.nextIndex};
}

SubEmitterInstance subInstanceOf(const glsl::Clock& clock, std::uint32_t family) {
    return {.schedule = Schedule({clock.time, clock.accumulator, clock.distanceAccumulator, clock.key}),
            .family = family,
            .nextIndex = clock.nextIndex};
}

/// Writes each scalar of `record` to `slot` of one array, from array `first` on.
template <class Record>
void putAcross(Transfer& transfer, std::size_t first, std::size_t slot, const Record& record) {
    std::array<std::uint32_t, scalarsOf<Record>> scalars{};
    writeRecord(scalars.data(), record);
    for (const std::uint32_t scalar : scalars) transfer.arrays[first++ * transfer.count + slot] = scalar;
}

template <class Record>
Record takeAcross(const Transfer& transfer, std::size_t first, std::size_t slot) {
    std::array<std::uint32_t, scalarsOf<Record>> scalars{};
    for (std::uint32_t& scalar : scalars) scalar = transfer.arrays[first++ * transfer.count + slot];
    return readRecord<Record>(scalars.data());
}

std::uint32_t familyOf(std::uint32_t id, const LinkProgram& link) { return combine(combine(id, link.salt), 0); }

std::uint32_t epochOf(const Emitter& child) { return child.onGpu ? child.onGpu->epoch : GpuEmitter().epoch; }

/// Calls `visit(child, link)` for each link that is attached to `parent`.
template <class Whole, class Visit>
void forEachCarried(Whole& instance, const Emitter& parent, Visit visit) {
    for (auto& child : instance.emitters) {
        for (const LinkProgram& link : child.program->links) {
            if (link.when == When::Attached && &instance.emitters[link.parent] == &parent) visit(child, link);
        }
    }
}

}  // namespace

Transfer pack(const Instance& instance, const Emitter& emitter) {
    const ArrayLayout layout = ArrayLayout::of(emitter);
    const Storage& storage = emitter.storage;
    Transfer transfer{.count = emitter.storage.size()};
    transfer.arrays.resize(transfer.count * layout.count());
    std::vector<std::size_t> slots(transfer.count);
    std::iota(slots.begin(), slots.end(), 0);
    std::sort(slots.begin(), slots.end(), [&storage](std::size_t a, std::size_t b) {
        return std::pair(-storage.at(Age, a), *storage.from(a).ids()) <
               std::pair(-storage.at(Age, b), *storage.from(b).ids());
    });
    for (std::size_t i = 0; i < slots.size(); i++) {
        const ChannelTable channels = storage.from(slots[i]);
        for (std::size_t array = 0; array < layout.carrierArray(0); array++)
            std::memcpy(&transfer.arrays[array * transfer.count + i], channels.first + array * channels.stride,
                        sizeof(float));
        if (layout.trailItems > 0) {
            const TrailHistory trail = storage.trail(slots[i]);
            // The GPU's rings have their full length. The oldest point goes to index 1, as a first one does.
            const std::size_t length = layout.trailItems - 1;
            putAcross(transfer, layout.trailArray(), i, glm::uvec2(trail.size() % length, trail.size()));
            for (std::size_t back = 0; back < trail.size(); back++)
                putAcross(transfer, layout.trailArray() + 4 * (1 + (trail.size() - back) % length), i, trail[back]);
        }
        forEachCarried(instance, emitter, [&](const Emitter& child, const LinkProgram& link) {
            const std::uint32_t family = familyOf(*channels.ids(), link);
            const auto found = std::partition_point(
                child.subInstances.begin(), child.subInstances.end(),
                [family](const SubEmitterInstance& subInstance) { return subInstance.family < family; });
            if (found == child.subInstances.end() || found->family != family || !found->isAttached) return;
            putAcross(transfer, layout.carrierArray(link.carrier), i,
                      glsl::Carried{clockOf(*found), found->origin.to, epochOf(child)});
        });
    }
    for (const SubEmitterInstance& subInstance : emitter.subInstances) {
        if (!subInstance.isAttached)
            transfer.subInstances.push_back({clockOf(subInstance), subInstance.origin, subInstance.family});
    }
    return transfer;
}

void unpack(const Transfer& transfer, Instance& instance, Emitter& emitter) {
    const ArrayLayout layout = ArrayLayout::of(emitter);
    emitter.storage.clear();
    emitter.storage.append(transfer.count);
    emitter.storage.forEachPage([&](const ChannelTable& channels, std::size_t count, std::size_t first) {
        for (std::size_t array = 0; array < layout.carrierArray(0); array++)
            std::memcpy(channels.first + array * channels.stride, &transfer.arrays[array * transfer.count + first],
                        count * sizeof(float));
    });
    emitter.storage.lengthenRings(emitter.program->render.trailPoints);
    for (std::size_t slot = 0; slot < transfer.count && layout.trailItems > 0; slot++) {
        const TrailHistory trail = emitter.storage.trail(slot);
        const auto head = takeAcross<glm::uvec2>(transfer, layout.trailArray(), slot);
        trail.head() = {.index = head.x, .size = head.y};
        for (std::size_t item = 0; item < trail.ringInUse().size(); item++)
            trail.ringInUse()[item] = takeAcross<TrailPlace>(transfer, layout.trailArray() + 4 * (1 + item), slot);
        trail.head().newest = trail[0];
    }
    measureTrails(emitter);
    forEachCarried(instance, emitter, [&](Emitter& child, const LinkProgram& link) {
        for (std::size_t slot = 0; slot < transfer.count; slot++) {
            const auto carried = takeAcross<glsl::Carried>(transfer, layout.carrierArray(link.carrier), slot);
            if (carried.epoch != epochOf(child)) continue;
            SubEmitterInstance& subInstance = child.subInstances.emplace_back(
                subInstanceOf(carried.clock, familyOf(*emitter.storage.from(slot).ids(), link)));
            subInstance.isAttached = true;
            subInstance.followsLocal = emitter.frame.isLocal;
            subInstance.origin.from = subInstance.origin.to = carried.place;
        }
        sortByFamily(child.subInstances);
    });
    for (const glsl::SubInstance& own : transfer.subInstances)
        emitter.subInstances.emplace_back(subInstanceOf(own.clock, own.family)).origin = own.origin;
    sortByFamily(emitter.subInstances);
}

}  // namespace mote::detail
