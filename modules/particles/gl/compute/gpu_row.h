#pragma once

#include "gpu_fusion.h"
#include "gpu_heap.h"
#include "gpu_queue.h"

namespace mote::detail {

/// What the rows of one emitter program share on the GPU.
struct GpuPool {
    Effect effect;  ///< Keeps the program alive.
    const EmitterProgram* program = nullptr;
    std::optional<EmitterKernels> kernels;  ///< Without them, the driver has refused the emitter.
    std::uint64_t number = 0;               ///< Pools are dispatched in the order that they were made.
};

/// One instance's particles of an emitter, on the GPU. Its counters are in its world's buffer.
class GpuRow {
public:
    /// What all rows of a world use.
    struct Home {
        Device& device;
        GpuHeap& heap;
        const gl::Store& counts;
    };

    GpuRow(Home home, std::size_t index);

    GpuHeap::Range state;
    GpuHeap::Range spare;  ///< As large as `state`. Compacting copies the living here.
    GpuHeap::Range triggers;
    GpuHeap::Range subInstances;  ///< Two halves: each tick reads one and writes the other.
    bool isKept = true;
    /// The last waves of commands that wrote and that read the row; see `TickRunner`.
    std::size_t writtenIn = 0;
    std::size_t readIn = 0;

    /// Adopts the pool, the layout and the room of `reference`, as far as the driver allows. The particles are kept.
    void fit(const RowRef& reference, const std::shared_ptr<const GpuPool>& pool);
    [[nodiscard]] bool isFor(const RowRef& reference) const {
        return pool_ && pool_->program == reference.program && layout_ == reference.layout && pool_->kernels;
    }
    [[nodiscard]] const GpuPool& pool() const { return *pool_; }
    [[nodiscard]] bool canShareDispatchWith(const GpuRow& other) const {
        return &pool() == &other.pool() && state.store() == other.state.store();
    }
    /// Makes `triggers` large enough for a tick.
    void reserveTriggers(WhenMask watched);

    /// A job with the row's buffer ranges. Its `most` is the upper limit on the slots in use.
    [[nodiscard]] glsl::Job job() const;
    void bindMesh(const std::shared_ptr<const MeshSampler>& mesh);

    // The CPU keeps an upper limit on the slots in use, so that it can tell when the row has to be compacted.

    [[nodiscard]] bool hasRoomFor(std::size_t births) const { return mostSlots_ + births <= capacity_; }
    [[nodiscard]] bool mayHaveDead() const { return ticksWithDead_ > 0; }
    [[nodiscard]] std::size_t ticksWithDead() const { return ticksWithDead_; }
    /// Notes that at most `most` particles are alive.
    void noteLiving(std::size_t most) { mostLiving_ = most; }
    /// Notes that a kernel has added up to `most` particles, and has written the other of the two slot counts.
    void noteBirths(std::size_t most);
    void noteDeaths() { ticksWithDead_++; }
    void noteCompaction();
    void swapSubInstances() { isSecondHalf_ = !isSecondHalf_; }

    void clear();
    void clearSubInstances() const;
    void upload(const Transfer& transfer);
    /// The row must have no dead. Waits for the GPU.
    [[nodiscard]] Transfer download() const;
    /// Sets the row's counters to 0, for the next row that gets its index.
    void forget() const;

    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::size_t subInstanceRoom() const { return subInstances.size() / 2 / sizeof(glsl::SubInstance); }

private:
    /// Where an array's items come from when the layout changes: an old array, or else a constant.
    struct ArraySource {
        int array = -1;
        float constant = 0;
    };

    [[nodiscard]] std::vector<ArraySource> sourcesOfArrays(const RowRef& reference) const;
    [[nodiscard]] std::size_t capacityFor(const RowRef& reference) const;
    void rearrange(std::span<const ArraySource> arrays, std::size_t capacity);
    void growSubInstances(std::size_t room);
    /// These two are in bytes of the buffer.
    [[nodiscard]] std::size_t startOfArray(std::size_t array) const;
    [[nodiscard]] std::size_t startOfSubInstances(bool isSecondHalf) const;
    /// `member` is an offset in `glsl::Counters`.
    void setCounters(std::size_t member, std::size_t value, std::size_t count = 1) const;
    [[nodiscard]] glsl::Counters readCounters() const;

    Home home_;
    std::size_t index_;
    std::shared_ptr<const GpuPool> pool_;
    ArrayLayout layout_;
    std::size_t capacity_ = 0;
    std::size_t likely_ = 0;
    std::size_t mostSlots_ = 0;
    std::size_t mostLiving_ = 0;
    std::size_t ticksWithDead_ = 0;
    std::uint32_t side_ = 0;
    bool isSecondHalf_ = false;
    std::optional<gl::Store> meshTable_;
    std::shared_ptr<const MeshSampler> mesh_;
    std::vector<glm::vec4> meshItems_;
};

}  // namespace mote::detail
