#pragma once

#include "emitter.h"
#include "gpu_records.h"

namespace mote::detail {

/// A row's arrays on the GPU, each with one 32-bit item for each slot: the channels, then a `glsl::Carried` for each
/// attached sub-emitter, and then the trail.
struct ArrayLayout {
    static constexpr std::size_t arraysPerCarrier = scalarsOf<glsl::Carried>;

    ChannelMask channels = basicChannels;
    std::size_t carriers = 0;  ///< The number of attached sub-emitters.
    /// Four arrays each. The first item has the ring's newest index and size; the rest are points.
    std::size_t trailItems = 0;

    static ArrayLayout of(const Emitter& emitter) {
        const std::size_t points = emitter.program->render.trailPoints;
        return {emitter.storage.channels(), emitter.program->carriers.size(), points > 0 ? points + 1 : 0};
    }
    /// -1 if the channel isn't stored.
    [[nodiscard]] int arrayOf(unsigned channel) const {
        return (channels >> channel & 1U) != 0 ? std::popcount(channels & maskOf(0, channel)) : -1;
    }
    [[nodiscard]] std::size_t carrierArray(std::size_t carrier) const {
        return static_cast<std::size_t>(std::popcount(channels)) + carrier * arraysPerCarrier;
    }
    [[nodiscard]] std::size_t trailArray() const { return carrierArray(carriers); }
    [[nodiscard]] std::size_t count() const { return trailArray() + 4 * trailItems; }
    bool operator==(const ArrayLayout&) const = default;
};

}  // namespace mote::detail
