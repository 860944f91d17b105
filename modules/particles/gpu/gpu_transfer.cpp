#include "gpu_transfer.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "hash.h"
#include "trails.h"

namespace mote::detail {
namespace {

std::array<Word, 2> clockOf(const SubEmitterInstance& subInstance) {
    const Schedule::Progress progress = subInstance.schedule.progress();
    const Word travel = wordOf(progress.distanceAccumulator, 0.0);
    return {wordOf(static_cast<double>(progress.time), static_cast<double>(progress.accumulator)),
            Word(travel.x, travel.y, progress.key, subInstance.nextIndex)};
}

SubEmitterInstance subInstanceOf(Word first, Word second, std::uint32_t family) {
    const auto [time, accumulator] = std::bit_cast<std::array<double, 2>>(first);
    const double distanceAccumulator = std::bit_cast<std::array<double, 2>>(second)[0];
    return {.schedule = Schedule({static_cast<std::int64_t>(time), static_cast<std::int64_t>(accumulator),
                                  distanceAccumulator, second.z}),
            .family = family,
            .nextIndex = second.w};
}

glm::vec3 vectorOf(Word word) { return glm::uintBitsToFloat(word); }

std::uint32_t familyOf(std::uint32_t id, const LinkProgram& link) { return combine(combine(id, link.salt), 0); }

std::uint32_t epochOf(const Emitter& child) { return child.onGpu ? child.onGpu->epoch : GpuEmitter().epoch; }

/// Calls `visit(child, link)` for each link that is attached to `parent`.
template <class Whole, class Visit>
void forEachCarried(Whole& instance, const Emitter& parent, Visit visit) {
    for (auto& child : instance.emitters) {
        for (const LinkProgram& link : child.program->links) {
            if (link.definition->when == When::Attached && &instance.emitters[link.parent] == &parent)
                visit(child, link);
        }
    }
}

void orderSubInstances(Emitter& emitter) {
    std::sort(emitter.subInstances.begin(), emitter.subInstances.end(),
              [](const SubEmitterInstance& a, const SubEmitterInstance& b) {
                  return std::pair(a.family, a.nextIndex) < std::pair(b.family, b.nextIndex);
              });
}

}  // namespace

Transfer pack(const Instance& instance, const Emitter& emitter) {
    const RowLayout layout = RowLayout::of(emitter);
    const Storage& storage = emitter.storage;
    Transfer transfer{.count = emitter.storage.size()};
    transfer.rows.resize(transfer.count * layout.count());
    std::vector<std::size_t> slots(transfer.count);
    std::iota(slots.begin(), slots.end(), 0);
    std::sort(slots.begin(), slots.end(), [&storage](std::size_t a, std::size_t b) {
        return std::pair(-storage.at(Age, a), *storage.from(a).ids()) <
               std::pair(-storage.at(Age, b), *storage.from(b).ids());
    });
    for (std::size_t i = 0; i < slots.size(); i++) {
        const ChannelTable channels = storage.from(slots[i]);
        const auto put = [&](std::size_t row, Word word) {
            for (std::size_t n = 0; n < 4; n++)
                transfer.rows[(row + n) * transfer.count + i] = word[static_cast<int>(n)];
        };
        for (std::size_t row = 0; row < layout.carrierRow(0); row++)
            std::memcpy(&transfer.rows[row * transfer.count + i], channels.first + row * channels.stride,
                        sizeof(float));
        if (layout.trailItems > 0) {
            const TrailHistory trail = storage.trail(slots[i]);
            // The GPU's rings have their full length. The oldest point goes to index 1, as a first one does.
            const std::size_t length = layout.trailItems - 1;
            put(layout.trailRow(), wordOf(glm::vec4(trail.size() % length, trail.size(), 0, 0)));
            for (std::size_t back = 0; back < trail.size(); back++)
                put(layout.trailRow() + 4 * (1 + (trail.size() - back) % length), std::bit_cast<Word>(trail[back]));
        }
        forEachCarried(instance, emitter, [&](const Emitter& child, const LinkProgram& link) {
            const std::uint32_t family = familyOf(*channels.ids(), link);
            const auto found = std::partition_point(
                child.subInstances.begin(), child.subInstances.end(),
                [family](const SubEmitterInstance& subInstance) { return subInstance.family < family; });
            if (found == child.subInstances.end() || found->family != family || !found->isAttached) return;
            put(layout.carrierRow(link.carrier), clockOf(*found)[0]);
            put(layout.carrierRow(link.carrier) + 4, clockOf(*found)[1]);
            put(layout.carrierRow(link.carrier) + 8, wordOf(found->origin.to, epochOf(child)));
        });
    }
    for (const SubEmitterInstance& subInstance : emitter.subInstances) {
        if (subInstance.isAttached) continue;
        const SpawnOrigin& origin = subInstance.origin;
        transfer.subInstances.insert(
            transfer.subInstances.end(),
            {clockOf(subInstance)[0], clockOf(subInstance)[1], wordOf(origin.from, subInstance.family),
             wordOf({origin.to, 1}), wordOf({origin.velocity, origin.size}), wordOf(origin.axis, 0),
             wordOf(origin.tint, 0)});
    }
    return transfer;
}

void unpack(const Transfer& transfer, Instance& instance, Emitter& emitter) {
    const RowLayout layout = RowLayout::of(emitter);
    emitter.storage.clear();
    emitter.storage.append(transfer.count);
    emitter.storage.forEachPage([&](const ChannelTable& channels, std::size_t count, std::size_t first) {
        for (std::size_t row = 0; row < layout.carrierRow(0); row++)
            std::memcpy(channels.first + row * channels.stride, &transfer.rows[row * transfer.count + first],
                        count * sizeof(float));
    });
    const auto wordAt = [&transfer](std::size_t row, std::size_t slot) {
        const std::uint32_t* first = &transfer.rows[row * transfer.count + slot];
        return Word(first[0], first[transfer.count], first[2 * transfer.count], first[3 * transfer.count]);
    };
    emitter.storage.lengthenRings(emitter.program->render.trailPoints);
    for (std::size_t slot = 0; slot < transfer.count && layout.trailItems > 0; slot++) {
        const TrailHistory trail = emitter.storage.trail(slot);
        const glm::vec4 head = glm::uintBitsToFloat(wordAt(layout.trailRow(), slot));
        trail.head() = {.index = static_cast<std::uint32_t>(head.x), .size = static_cast<std::uint32_t>(head.y)};
        for (std::size_t item = 0; item < trail.ringInUse().size(); item++)
            trail.ringInUse()[item] = std::bit_cast<TrailPlace>(wordAt(layout.trailRow() + 4 * (1 + item), slot));
        trail.head().newest = trail[0];
    }
    measureTrails(emitter);
    forEachCarried(instance, emitter, [&](Emitter& child, const LinkProgram& link) {
        const std::size_t row = layout.carrierRow(link.carrier);
        for (std::size_t slot = 0; slot < transfer.count; slot++) {
            if (wordAt(row + 8, slot).w != epochOf(child)) continue;
            SubEmitterInstance& subInstance = child.subInstances.emplace_back(subInstanceOf(
                wordAt(row, slot), wordAt(row + 4, slot), familyOf(*emitter.storage.from(slot).ids(), link)));
            subInstance.isAttached = true;
            subInstance.followsLocal = emitter.frame.isLocal;
            subInstance.origin.from = subInstance.origin.to = vectorOf(wordAt(row + 8, slot));
        }
        orderSubInstances(child);
    });
    for (std::size_t at = 0; at < transfer.subInstances.size(); at += wordsPerSubInstance) {
        const Word* own = &transfer.subInstances[at];
        emitter.subInstances.emplace_back(subInstanceOf(own[0], own[1], own[2].w)).origin = {
            vectorOf(own[2]), vectorOf(own[3]), vectorOf(own[4]),
            vectorOf(own[5]), vectorOf(own[6]), std::bit_cast<float>(own[4].w)};
    }
    orderSubInstances(emitter);
}

}  // namespace mote::detail
