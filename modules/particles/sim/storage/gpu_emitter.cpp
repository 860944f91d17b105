#include "gpu_emitter.h"

#include <algorithm>

namespace mote::detail {

void RecentBirths::add(std::uint64_t count, std::int64_t now, std::int64_t expiry) {
    if (count == 0) return;
    const std::size_t next = (newest_ + 1) % batches_.size();
    // A batch is open for an eighth of a life, so the total is at most that much too high.
    if (batches_[newest_].count == 0) {
        batches_[newest_] = {0, now};
    } else if (now - batches_[newest_].opened > (expiry - now) / 8 && batches_[next].count == 0) {
        batches_[newest_ = next] = {0, now};
    }
    batches_[newest_].count += count;
    batches_[newest_].expiry = std::max(batches_[newest_].expiry, expiry);
}

void RecentBirths::expire(std::int64_t now) {
    for (Batch& batch : batches_) {
        if (batch.expiry < now) batch.count = 0;
    }
}

std::uint64_t RecentBirths::total() const {
    std::uint64_t sum = 0;
    for (const Batch& batch : batches_) sum += batch.count;
    return sum;
}

void GpuEmitter::clear() {
    clearSubInstances();
    edit().clears = true;
    edits.evicts = 0;
    clears++;
    confirmed = granted;
    alive = 0;
    recent = {};
    bounds.reset();
    lightCount = 0;
}

void GpuEmitter::clearSubInstances() {
    if (isBusy()) awaited++;
    edit().clearsSubInstances = true;
    epoch++;
    subInstances = 0;
}

}  // namespace mote::detail
