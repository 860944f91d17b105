#include "gpu_row.h"

#include <fmt/format.h>

#include <algorithm>

#include "mesh_sampler.h"

namespace mote::detail {
namespace {

constexpr std::size_t itemBytes = sizeof(std::uint32_t);
/// Capacities are multiples of this, so that a work group reads whole cache lines.
constexpr std::size_t grain = groupSize;
/// The most triggers in one tick, besides one for each particle that has children attached.
constexpr std::size_t mostTriggers = 262144;

}  // namespace

GpuRow::GpuRow(Home home, std::size_t index) : home_(home), index_(index) {}

std::size_t GpuRow::capacityFor(const RowRef& reference) const {
    Device& device = home_.device;
    const std::size_t most = device.largestBlock / (reference.layout.count() * itemBytes * grain) * grain;
    const auto allowed = static_cast<std::size_t>(reference.program->definition->maxParticles);
    if (std::min(reference.room, allowed) > most) {
        device.refuse(
            {.file = reference.effect.file().path,
             .message = fmt::format("'{}' is too large for this OpenGL, whose buffers of {} MiB hold {} of its "
                                    "particles; lower max_particles to that, or split the emitter",
                                    reference.program->name, device.largestBlock >> 20U, most)});
    }
    // The spare slots hold the dead until the next compaction.
    if (reference.room + reference.room / 8 + grain / 4 <= capacity_) return std::min(capacity_, most);
    return std::min(((reference.room + reference.room / 3 + grain / 2) / grain + 1) * grain, most);
}

std::vector<GpuRow::ArraySource> GpuRow::sourcesOfArrays(const RowRef& reference) const {
    const ArrayLayout& layout = reference.layout;
    std::vector<ArraySource> arrays(layout.count());
    if (!pool_) return arrays;
    const EmitterProgram& from = *pool_->program;
    const EmitterProgram& to = *reference.program;
    forEachBit(layout.channels, 0, [&](std::size_t bit) {
        const auto channel = static_cast<unsigned>(bit);
        const std::optional<unsigned> old =
            channel < FirstCustom ? channel : from.findChannel(to.customChannels[channel - FirstCustom]);
        arrays[static_cast<std::size_t>(layout.arrayOf(channel))] = {
            old ? layout_.arrayOf(*old) : -1, channel < FirstCustom ? from.constants[channel] : 0};
    });
    const auto carryOver = [&arrays](std::size_t first, std::size_t source, std::size_t count) {
        for (std::size_t i = 0; i < count; i++) arrays[first + i].array = static_cast<int>(source + i);
    };
    for (std::size_t i = 0; i < to.carriers.size(); i++) {
        const auto old = static_cast<std::size_t>(
            std::find(from.carriers.begin(), from.carriers.end(), to.carriers[i]) - from.carriers.begin());
        if (old < from.carriers.size())
            carryOver(layout.carrierArray(i), layout_.carrierArray(old), ArrayLayout::arraysPerCarrier);
    }
    if (layout.trailItems == layout_.trailItems)
        carryOver(layout.trailArray(), layout_.trailArray(), 4 * layout.trailItems);
    return arrays;
}

void GpuRow::rearrange(std::span<const ArraySource> arrays, std::size_t capacity) {
    // With more arrays, the largest buffer may hold fewer particles. A compaction then counts the living anew.
    if (capacity < mostSlots_) {
        mostSlots_ = std::min<std::size_t>(readCounters().slots[static_cast<int>(side_)], capacity);
        setCounters(offsetof(glsl::Counters, slots), mostSlots_, 2);
        ticksWithDead_++;
    }
    spare = {};
    GpuHeap::Range target = home_.heap.take(arrays.size() * capacity * itemBytes);
    const std::size_t kept = mostSlots_ * itemBytes;
    for (std::size_t i = 0; i < arrays.size() && kept > 0; i++) {
        const std::size_t at = target.start() + i * capacity * itemBytes;
        if (arrays[i].array >= 0) {
            target.store()->copy(at, *state.store(), startOfArray(static_cast<std::size_t>(arrays[i].array)), kept);
        } else {
            target.store()->fill(at, kept, std::bit_cast<std::uint32_t>(arrays[i].constant));
        }
    }
    state = GpuHeap::Range(std::move(target));
    spare = home_.heap.take(state.size());
    capacity_ = capacity;
}

void GpuRow::growSubInstances(std::size_t room) {
    const std::size_t most = home_.device.largestBlock / 2 / sizeof(glsl::SubInstance);
    if (std::min(room, most) <= subInstanceRoom()) return;
    GpuHeap::Range larger = home_.heap.take(2 * std::min(room + room / 4, most) * sizeof(glsl::SubInstance));
    if (subInstances.size() > 0)
        larger.store()->copy(larger.start(), *subInstances.store(), startOfSubInstances(isSecondHalf_),
                             subInstances.size() / 2);
    subInstances = std::move(larger);
    isSecondHalf_ = false;
}

void GpuRow::fit(const RowRef& reference, const std::shared_ptr<const GpuPool>& pool) {
    likely_ = reference.likely;
    growSubInstances(reference.subInstanceRoom);
    const std::size_t capacity = capacityFor(reference);
    if (pool_ == pool && layout_ == reference.layout && capacity == capacity_) return;

    const std::vector<ArraySource> arrays = sourcesOfArrays(reference);
    bool staysPut = capacity == capacity_ && arrays.size() == layout_.count();
    for (std::size_t i = 0; i < arrays.size(); i++) staysPut = staysPut && arrays[i].array == static_cast<int>(i);
    if (!staysPut) rearrange(arrays, capacity);
    layout_ = reference.layout;
    if (pool_ == pool) return;
    if (pool_ || pool->program->isChild())
        setCounters(offsetof(glsl::Counters, isChild), pool->program->isChild() ? 1 : 0);
    pool_ = pool;
    meshTable_.reset();
}

void GpuRow::reserveTriggers(WhenMask watched) {
    const auto each = [watched](When when, std::size_t count) { return (watched & maskOf(when)) != 0 ? count : 0; };
    const std::size_t perParticle = each(When::Birth, 1) + each(When::Death, 1) + each(When::Collision, 4);
    const std::size_t room = std::min(each(When::Attached, capacity_) + std::min(perParticle * capacity_, mostTriggers),
                                      home_.device.largestBlock / sizeof(glsl::Trigger));
    if (room * sizeof(glsl::Trigger) > triggers.size()) triggers = home_.heap.take(room * sizeof(glsl::Trigger));
}

std::size_t GpuRow::startOfArray(std::size_t array) const { return state.start() + array * capacity_ * itemBytes; }

std::size_t GpuRow::startOfSubInstances(bool isSecondHalf) const {
    return subInstances.start() + (isSecondHalf ? subInstances.size() / 2 : 0);
}

glsl::Job GpuRow::job() const {
    return {.row = {.state = narrowed(state.start() / itemBytes),
                    .capacity = narrowed(capacity_),
                    .channels = layout_.channels,
                    .carrierArray = narrowed(layout_.carrierArray(0)),
                    .trailArray = narrowed(layout_.trailArray()),
                    .arrayCount = narrowed(layout_.count()),
                    .side = side_},
            .counters = narrowed(index_ * scalarsOf<glsl::Counters>),
            .triggers = narrowed(triggers.start() / sizeof(Word)),
            .triggerRoom = narrowed(triggers.size() / sizeof(glsl::Trigger)),
            .subInstances = narrowed(startOfSubInstances(isSecondHalf_) / sizeof(Word)),
            .nextSubInstances = narrowed(startOfSubInstances(!isSecondHalf_) / sizeof(Word)),
            .subInstanceRoom = narrowed(subInstanceRoom()),
            .spare = narrowed(spare.start() / itemBytes),
            .most = narrowed(mostSlots_),
            .likely = narrowed(pool_->program->isChild() ? likely_ : capacity_)};
}

void GpuRow::bindMesh(const std::shared_ptr<const MeshSampler>& mesh) {
    const EmitterProgram& program = *pool_->program;
    if (!program.emitsFromMesh) return;
    if (mesh != mesh_ || !meshTable_) {
        meshItems_.assign(1, glm::vec4(0));
        if (mesh) mesh->tabulate(program.definition->shape.from, meshItems_);
        if (meshItems_.size() * sizeof(glm::vec4) > home_.device.largestBlock) {
            home_.device.refuse({.file = pool_->effect.file().path,
                                 .message = fmt::format("the mesh that '{}' emits from is too large for this OpenGL's "
                                                        "buffers of {} MiB; use a simpler one",
                                                        program.name, home_.device.largestBlock >> 20U)});
            meshItems_.assign(1, glm::vec4(0));
        }
        if (!meshTable_) meshTable_.emplace(home_.device.context);
        meshTable_->replace<glm::vec4>(meshItems_);
        mesh_ = mesh;
    }
    meshTable_->bind(MeshBinding);
}

void GpuRow::noteBirths(std::size_t most) {
    mostSlots_ = std::min(mostSlots_ + most, capacity_);
    mostLiving_ = std::min(mostLiving_ + most, capacity_);
    side_ = 1 - side_;
}

void GpuRow::noteCompaction() {
    std::swap(state, spare);
    mostSlots_ = std::min(mostSlots_, mostLiving_);
    ticksWithDead_ = 0;
    side_ = 1 - side_;
}

void GpuRow::setCounters(std::size_t member, std::size_t value, std::size_t count) const {
    home_.counts.fill(index_ * sizeof(glsl::Counters) + member, count * itemBytes, narrowed(value));
}

glsl::Counters GpuRow::readCounters() const {
    glsl::Counters counters;
    home_.counts.read(index_ * sizeof(counters), &counters, sizeof(counters));
    return counters;
}

void GpuRow::forget() const { setCounters(0, 0, scalarsOf<glsl::Counters>); }

void GpuRow::clear() {
    setCounters(offsetof(glsl::Counters, slots), 0, 2);
    setCounters(offsetof(glsl::Counters, living), 0);
    mostSlots_ = mostLiving_ = ticksWithDead_ = 0;
}

void GpuRow::clearSubInstances() const { setCounters(offsetof(glsl::Counters, subInstances), 0); }

void GpuRow::upload(const Transfer& transfer) {
    const std::size_t count = mostSlots_ = mostLiving_ = std::min(transfer.count, capacity_);
    if (count > 0) {
        for (std::size_t i = 0; i < layout_.count(); i++)
            state.store()->write(startOfArray(i), transfer.arrays.data() + i * transfer.count, count * itemBytes);
        setCounters(offsetof(glsl::Counters, slots), count, 2);
        setCounters(offsetof(glsl::Counters, living), count);
    }
    const std::size_t subInstanceCount = std::min(transfer.subInstances.size(), subInstanceRoom());
    if (subInstanceCount == 0) return;
    subInstances.store()->write(startOfSubInstances(isSecondHalf_), transfer.subInstances.data(),
                                subInstanceCount * sizeof(glsl::SubInstance));
    setCounters(offsetof(glsl::Counters, subInstances), subInstanceCount);
}

Transfer GpuRow::download() const {
    const glsl::Counters counters = readCounters();
    Transfer transfer{.count = counters.slots[static_cast<int>(side_)]};
    transfer.arrays.resize(transfer.count * layout_.count());
    for (std::size_t i = 0; i < layout_.count() && transfer.count > 0; i++)
        state.store()->read(startOfArray(i), transfer.arrays.data() + i * transfer.count, transfer.count * itemBytes);
    transfer.subInstances.resize(counters.subInstances);
    if (counters.subInstances > 0)
        subInstances.store()->read(startOfSubInstances(isSecondHalf_), transfer.subInstances.data(),
                                   counters.subInstances * sizeof(glsl::SubInstance));
    return transfer;
}

}  // namespace mote::detail
