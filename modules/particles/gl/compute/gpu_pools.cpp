#include "gpu_pools.h"

namespace mote::detail {

std::size_t GpuPools::takeSlot() {
    constexpr std::size_t slotBytes = counter::PerPool * sizeof(std::uint32_t);
    if (freeSlots_.empty()) {
        const std::size_t known = std::max<std::size_t>(counts_.size() / slotBytes, 1);
        gl::Store larger(device_.context);
        larger.resize(2 * known * slotBytes);
        larger.fill(0, larger.size());
        larger.copy(0, counts_, 0, counts_.size());
        counts_ = std::move(larger);
        for (std::size_t slot = 2 * known; slot-- > known;) freeSlots_.push_back(slot);
    }
    const std::size_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    return slot;
}

GpuPool& GpuPools::get(const PoolRef& reference) {
    GpuPool* pool = find(reference.pool);
    if (pool == nullptr)
        pool = &pools_.try_emplace(reference.pool, device_, fusion_, counts_, takeSlot()).first->second;
    pool->fit(reference);
    pool->isKept = true;
    return *pool;
}

GpuPool* GpuPools::find(std::uint64_t pool) {
    const auto found = pools_.find(pool);
    return found != pools_.end() ? &found->second : nullptr;
}

void GpuPools::keepNone() {
    for (auto& [name, pool] : pools_) pool.isKept = false;
}

void GpuPools::sweep() {
    std::erase_if(pools_, [this](const auto& item) {
        if (item.second.isKept) return false;
        item.second.setCounter(counter::IsChild, 0);
        freeSlots_.push_back(item.second.slot());
        return true;
    });
}

}  // namespace mote::detail
