#pragma once

#include "gpu_fusion.h"
#include "gpu_queue.h"

namespace mote::detail {

inline constexpr std::size_t trailVertexBytes = wordsPerTrailVertex * sizeof(Word);

/// One emitter's particles on the GPU, from the oldest to the newest. Its counters are in its world's buffer.
class GpuPool {
public:
    GpuPool(Device& device, Fusion& fusion, const gl::Store& counts, std::size_t slot);

    gl::Store state;
    gl::Store spare;  ///< As large as `state`. Removing the dead copies the living here.
    gl::Store triggers;
    gl::Store subInstances;
    gl::Store nextSubInstances;
    std::optional<EmitterKernels> kernels;  ///< A pool without kernels does nothing.
    bool isKept = true;

    /// Adopts the rows and kernels of `reference`, and its room if the driver allows that much. The particles stay.
    void fit(const PoolRef& reference);
    [[nodiscard]] bool isFor(const PoolRef& reference) const {
        return program_ == reference.program && layout_ == reference.layout && kernels;
    }
    /// Makes `triggers` large enough for a tick, and returns how many it holds.
    std::size_t reserveTriggers(WhenMask watched);

    /// Tells the program in use where the pool is.
    void bind(const gl::Program& program) const;
    /// Runs the program in use over at most `most` items, with as many invocations as suit the pool's likely count.
    void run(std::size_t most) const { Device::run(most, likely_); }
    void bindMesh(const std::shared_ptr<const MeshSampler>& mesh);
    void setCounter(std::uint32_t counter, std::uint32_t value, std::size_t count = 1) const;
    void copyCounter(std::uint32_t to, std::uint32_t from) const;

    void upload(const Transfer& transfer) const;
    /// Waits for the GPU.
    [[nodiscard]] Transfer download() const;

    [[nodiscard]] std::size_t slot() const { return slot_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::size_t subInstanceRoom() const {
        return subInstances.size() / (wordsPerSubInstance * sizeof(Word));
    }
    [[nodiscard]] bool hasHadSubInstances() const { return subInstanceRoom() > 1; }
    [[nodiscard]] std::size_t triggerRoom() const { return triggers.size() / (wordsPerTrigger * sizeof(Word)); }

private:
    /// Where a row's items come from.
    struct RowSource {
        int row = -1;
        float constant = 0;
    };

    [[nodiscard]] std::vector<RowSource> sourcesOfRows(const PoolRef& reference) const;
    [[nodiscard]] std::size_t capacityFor(const PoolRef& reference) const;
    void rearrange(std::span<const RowSource> rows, std::size_t capacity);
    void growSubInstances(std::size_t room);
    [[nodiscard]] std::size_t placeOf(std::uint32_t counter) const;
    [[nodiscard]] std::uint32_t readCounter(std::uint32_t counter) const;

    Device& device_;
    Fusion& fusion_;
    const gl::Store& counts_;
    std::size_t slot_;
    Effect effect_;
    const EmitterProgram* program_ = nullptr;
    RowLayout layout_;
    std::size_t capacity_ = 0;
    std::size_t likely_ = 0;
    gl::Store meshTable_;
    std::shared_ptr<const MeshSampler> mesh_;
    std::vector<glm::vec4> meshItems_;
};

}  // namespace mote::detail
