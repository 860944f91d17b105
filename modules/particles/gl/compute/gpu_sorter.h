#pragma once

#include "gpu_device.h"

namespace mote::detail {

/// Owns the buffer that gpu_order.glsl describes, gives parts their places in it, and sorts segments.
class GpuSorter {
public:
    /// An item's index shares 32 bits with a digit of its key.
    static constexpr std::size_t mostItems = std::size_t{1} << 24U;
    /// Each tile is a work group, and each segment has a tile of its own.
    static constexpr std::size_t mostSegments = 65535 - mostItems / sortTile;

    explicit GpuSorter(Device& device) : order(device.context), device_(device) {}

    gl::Store order;

    /// Leaves room for this many records of each kind.
    void layOut(std::size_t commands, std::size_t parts, std::size_t segments);
    /// Makes room for the items too, sets all records to zero, and binds the buffer.
    void begin(std::size_t items);
    /// Each returns the index of a new record. Records that are taken in a row lie side by side.
    std::uint32_t takePart() { return narrowed(std::exchange(nextPart_, nextPart_ + scalarsOf<glsl::Part>)); }
    std::uint32_t takeSegment() {
        return narrowed(std::exchange(nextSegment_, nextSegment_ + scalarsOf<glsl::Segment>));
    }
    [[nodiscard]] std::size_t startOf(ItemArray array) const {
        return arrays_ + static_cast<std::size_t>(array) * items_;
    }

    /// Gives each job's part its range of the items, and of the looks or points. What doesn't fit is left out.
    void place(std::span<const glsl::Job> parts, std::size_t itemRoom, std::size_t extraRoom);
    /// A stable sort of each segment's visible items. The segments' records must lie side by side, and those that
    /// aren't orderless must have at most `items` together.
    void sort(std::span<const glsl::SegmentJob> segments, std::size_t items);

private:
    Device& device_;
    std::size_t nextPart_ = 0;
    std::size_t nextSegment_ = 0;
    std::size_t arrays_ = 0;
    std::size_t items_ = 0;
};

}  // namespace mote::detail
