#pragma once

#include <unordered_map>

#include "gpu_row.h"

namespace mote::detail {

/// The pools and rows of one world on the GPU, and their counters.
class GpuRows {
public:
    GpuRows(Device& device, Fusion& fusion)
        : device_(device), fusion_(fusion), heap_(device.context), counts_(device.context) {}

    [[nodiscard]] const FusedKernel* watchedTickOf(const GpuPool& pool) const {
        return fusion_.watchedTickOf(pool.kernels.value(), *pool.program);
    }
    /// Finds or makes the pool, with its kernels.
    const std::shared_ptr<const GpuPool>& poolOf(const Effect& effect, const EmitterProgram& program);
    /// Finds or makes the row. A new one must be fitted before it is used.
    GpuRow& get(std::uint64_t id);
    [[nodiscard]] GpuRow* find(std::uint64_t id);
    /// Fits the row to `reference`, and has the next `sweep` keep it.
    GpuRow& fit(const RowRef& reference);
    /// Frees the rows that haven't been fitted since `keepNone`, and the pools without rows.
    void keepNone();
    void sweep();

    /// Removes the dead of these rows, and empties the list. The caller has to bind the rows' buffers again.
    void compact(std::vector<GpuRow*>& rows);

    [[nodiscard]] const gl::Store& counts() const { return counts_; }

private:
    std::size_t takeIndex();

    Device& device_;
    Fusion& fusion_;
    GpuHeap heap_;
    gl::Store counts_;
    std::unordered_map<const EmitterProgram*, std::shared_ptr<const GpuPool>> pools_;
    std::map<std::uint64_t, GpuRow> rows_;
    std::vector<std::size_t> freeIndices_;
    std::uint64_t poolsMade_ = 0;
    Jobs jobs_;
};

}  // namespace mote::detail
