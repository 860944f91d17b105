#pragma once

#include "gpu_pool.h"

namespace mote::detail {

/// The pools of one world, and their counters.
class GpuPools {
public:
    GpuPools(Device& device, Fusion& fusion) : device_(device), fusion_(fusion), counts_(device.context) {}

    /// Finds or makes the pool, fits it to `reference`, and has the next `sweep` keep it.
    GpuPool& get(const PoolRef& reference);
    [[nodiscard]] GpuPool* find(std::uint64_t pool);
    void keepNone();
    void sweep();

    [[nodiscard]] bool isEmpty() const { return pools_.empty(); }
    [[nodiscard]] const gl::Store& counts() const { return counts_; }

private:
    std::size_t takeSlot();

    Device& device_;
    Fusion& fusion_;
    gl::Store counts_;
    std::map<std::uint64_t, GpuPool> pools_;
    std::vector<std::size_t> freeSlots_;
};

}  // namespace mote::detail
