#include "gpu_pool.h"

#include <fmt/format.h>

#include <algorithm>

#include "mesh_sampler.h"

namespace mote::detail {
namespace {

constexpr std::size_t itemBytes = sizeof(std::uint32_t);
/// Capacities are multiples of this, so that rows start on a cache line and the bits of the dead fill whole items.
constexpr std::size_t grain = 64;
/// The most triggers in one tick, besides one for each particle that has children attached.
constexpr std::size_t mostTriggers = 262144;

std::size_t bytesFor(std::size_t rows, std::size_t capacity) { return rows * capacity * itemBytes + capacity / 8; }

}  // namespace

GpuPool::GpuPool(Device& device, Fusion& fusion, const gl::Store& counts, std::size_t slot)
    : state(device.context),
      spare(device.context),
      triggers(device.context),
      subInstances(device.context),
      nextSubInstances(device.context),
      device_(device),
      fusion_(fusion),
      counts_(counts),
      slot_(slot),
      meshTable_(device.context) {
    setCounter(0, 0, counter::PerPool);
    growSubInstances(1);
}

std::size_t GpuPool::capacityFor(const PoolRef& reference) const {
    const std::size_t most = device_.largestBlock / bytesFor(reference.layout.count(), grain) * grain;
    const auto allowed = static_cast<std::size_t>(reference.program->definition->maxParticles);
    if (std::min(reference.room, allowed) > most) {
        device_.refuse(
            {.file = reference.effect.file().path,
             .message = fmt::format("'{}' is too large for this OpenGL, whose buffers of {} MiB hold {} of its "
                                    "particles; lower max_particles to that, or split the emitter",
                                    reference.program->name, device_.largestBlock >> 20U, most)});
    }
    if (reference.room <= capacity_ && capacity_ > 0) return std::min(capacity_, most);
    return std::min(((reference.room + reference.room / 4) / grain + 1) * grain, most);
}

std::vector<GpuPool::RowSource> GpuPool::sourcesOfRows(const PoolRef& reference) const {
    const RowLayout& layout = reference.layout;
    std::vector<RowSource> rows(layout.count());
    if (program_ == nullptr) return rows;
    const EmitterProgram& to = *reference.program;
    forEachBit(layout.channels, 0, [&](std::size_t bit) {
        const auto channel = static_cast<unsigned>(bit);
        const std::optional<unsigned> old =
            channel < FirstCustom ? channel : program_->findChannel(to.customChannels[channel - FirstCustom]);
        rows[static_cast<std::size_t>(layout.rowOf(channel))] = {
            old ? layout_.rowOf(*old) : -1, channel < FirstCustom ? program_->constants[channel] : 0};
    });
    const auto carryOver = [&rows](std::size_t first, std::size_t from, std::size_t count) {
        for (std::size_t i = 0; i < count; i++) rows[first + i].row = static_cast<int>(from + i);
    };
    const std::vector<std::uint32_t>& carriers = program_->carriers;
    for (std::size_t i = 0; i < to.carriers.size(); i++) {
        const auto old =
            static_cast<std::size_t>(std::find(carriers.begin(), carriers.end(), to.carriers[i]) - carriers.begin());
        if (old < carriers.size()) carryOver(layout.carrierRow(i), layout_.carrierRow(old), RowLayout::rowsPerCarrier);
    }
    if (layout.trailItems == layout_.trailItems)
        carryOver(layout.trailRow(), layout_.trailRow(), 4 * layout.trailItems);
    return rows;
}

void GpuPool::rearrange(std::span<const RowSource> rows, std::size_t capacity) {
    const std::size_t kept = std::min(capacity, capacity_) * itemBytes;
    // With more rows, the largest buffer may hold fewer particles.
    if (capacity < capacity_) setCounter(counter::Alive, std::min(readCounter(counter::Alive), narrowed(capacity)));
    spare.resize(bytesFor(rows.size(), capacity));
    for (std::size_t row = 0; row < rows.size(); row++) {
        if (rows[row].row >= 0) {
            spare.copy(row * capacity * itemBytes, state,
                       static_cast<std::size_t>(rows[row].row) * capacity_ * itemBytes, kept);
        } else {
            spare.fill(row * capacity * itemBytes, kept, bitsOf(rows[row].constant));
        }
    }
    spare.fill(rows.size() * capacity * itemBytes, capacity / 8);
    std::swap(state, spare);
    spare.resize(state.size());
    capacity_ = capacity;
}

void GpuPool::growSubInstances(std::size_t room) {
    constexpr std::size_t each = wordsPerSubInstance * sizeof(Word);
    room = std::min(room, device_.largestBlock / each);
    if (room <= subInstanceRoom()) return;
    nextSubInstances.resize(std::min(room + room / 4, device_.largestBlock / each) * each);
    nextSubInstances.copy(0, subInstances, 0, subInstances.size());
    std::swap(subInstances, nextSubInstances);
    nextSubInstances.resize(subInstances.size());
}

void GpuPool::fit(const PoolRef& reference) {
    likely_ = reference.likely;
    growSubInstances(reference.subInstanceRoom);
    const std::size_t capacity = capacityFor(reference);
    if (program_ == reference.program && layout_ == reference.layout && capacity == capacity_) return;

    const std::vector<RowSource> rows = sourcesOfRows(reference);
    bool staysPut = capacity == capacity_ && rows.size() == layout_.count();
    for (std::size_t row = 0; row < rows.size(); row++) staysPut = staysPut && rows[row].row == static_cast<int>(row);
    if (!staysPut) rearrange(rows, capacity);
    layout_ = reference.layout;
    if (std::exchange(program_, reference.program) == reference.program) return;
    setCounter(counter::IsChild, program_->isChild() ? 1 : 0);
    effect_ = reference.effect;
    mesh_ = nullptr;
    kernels = fusion_.find(effect_, *program_);
}

std::size_t GpuPool::reserveTriggers(WhenMask watched) {
    const auto each = [watched](When when, std::size_t count) { return (watched & maskOf(when)) != 0 ? count : 0; };
    constexpr std::size_t bytes = wordsPerTrigger * sizeof(Word);
    const std::size_t perParticle = each(When::Birth, 1) + each(When::Death, 1) + each(When::Collision, 4);
    const std::size_t room = each(When::Attached, capacity_) + std::min(perParticle * capacity_, mostTriggers);
    triggers.reserve(std::min(room * bytes, device_.largestBlock), 0);
    return triggerRoom();
}

void GpuPool::bind(const gl::Program& program) const {
    state.bind(StateBinding);
    counts_.bind(CountsBinding);
    program.set("moteCapacity", narrowed(capacity_));
    program.set("moteDeadAt", narrowed(capacity_ * layout_.count()));
    program.set("moteOwn", narrowed(slot_ * counter::PerPool));
}

void GpuPool::bindMesh(const std::shared_ptr<const MeshSampler>& mesh) {
    if (mesh != mesh_ || meshTable_.size() == 0) {
        meshItems_.assign(1, glm::vec4(0));
        if (mesh) mesh->tabulate(program_->definition->shape.from, meshItems_);
        if (meshItems_.size() * sizeof(glm::vec4) > device_.largestBlock) {
            device_.refuse({.file = effect_.file().path,
                            .message = fmt::format("the mesh that '{}' emits from is too large for this OpenGL's "
                                                   "buffers of {} MiB; use a simpler one",
                                                   program_->name, device_.largestBlock >> 20U)});
            meshItems_.assign(1, glm::vec4(0));
        }
        meshTable_.replace(meshItems_);
        mesh_ = mesh;
    }
    meshTable_.bind(MeshBinding);
}

std::size_t GpuPool::placeOf(std::uint32_t counter) const { return (slot_ * counter::PerPool + counter) * itemBytes; }

void GpuPool::setCounter(std::uint32_t counter, std::uint32_t value, std::size_t count) const {
    counts_.fill(placeOf(counter), count * itemBytes, value);
}

void GpuPool::copyCounter(std::uint32_t to, std::uint32_t from) const {
    counts_.copy(placeOf(to), counts_, placeOf(from), itemBytes);
}

std::uint32_t GpuPool::readCounter(std::uint32_t counter) const {
    std::uint32_t value = 0;
    counts_.read(placeOf(counter), &value, itemBytes);
    return value;
}

void GpuPool::upload(const Transfer& transfer) const {
    const std::size_t count = std::min(transfer.count, capacity_);
    for (std::size_t row = 0; row < layout_.count(); row++)
        state.write(row * capacity_ * itemBytes, transfer.rows.data() + row * transfer.count, count * itemBytes);
    const std::size_t subInstanceCount =
        std::min(transfer.subInstances.size() / wordsPerSubInstance, subInstanceRoom());
    subInstances.write(0, transfer.subInstances.data(), subInstanceCount * wordsPerSubInstance * sizeof(Word));
    setCounter(counter::Alive, narrowed(count));
    setCounter(counter::SubInstances, narrowed(subInstanceCount));
}

Transfer GpuPool::download() const {
    Transfer transfer{.count = readCounter(counter::Alive)};
    transfer.rows.resize(transfer.count * layout_.count());
    for (std::size_t row = 0; row < layout_.count(); row++)
        state.read(row * capacity_ * itemBytes, transfer.rows.data() + row * transfer.count,
                   transfer.count * itemBytes);
    transfer.subInstances.resize(readCounter(counter::SubInstances) * wordsPerSubInstance);
    subInstances.read(0, transfer.subInstances.data(), transfer.subInstances.size() * sizeof(Word));
    return transfer;
}

}  // namespace mote::detail
