#pragma once

#include "channels.h"
#include "simd.h"

namespace mote::detail {

/// Prefetches the next block's channels a few at a time, between the passes over the current block. All at once would
/// be more loads than the processor can keep in flight.
class Prefetcher {
public:
    /// Drops what is left of the previous block, and queues those of the table's channels that are `wanted`.
    void aimAt(const ChannelTable& table, std::size_t count, ChannelMask wanted) {
        next_ = table.first;
        stride_ = table.stride;
        left_ = table.mask;
        wanted_ = wanted;
        bytes_ = count * sizeof(float);
    }

    void fetchSome(int channels = 2) {
        for (; left_ != 0 && channels > 0; left_ &= left_ - 1, next_ += stride_) {
            if ((left_ & (0 - left_) & wanted_) == 0) continue;
            prefetch(next_, bytes_);
            channels--;
        }
    }

    void fetchRest() { fetchSome(maxChannels); }

private:
    const float* next_ = nullptr;
    std::size_t stride_ = 0;
    std::size_t bytes_ = 0;
    ChannelMask left_ = 0;
    ChannelMask wanted_ = 0;
};

}  // namespace mote::detail
