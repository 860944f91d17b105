#include "gpu_sorter.h"

#include <algorithm>

namespace mote::detail {

namespace {

std::size_t inWholeGroups(std::size_t count) { return (count + groupSize - 1) / groupSize * groupSize; }

}  // namespace

void GpuSorter::layOut(std::size_t commands, std::size_t parts, std::size_t segments) {
    nextPart_ = scalarsOf<glsl::SortHeader> + commands * scalarsOf<glsl::Command>;
    nextSegment_ = nextPart_ + parts * scalarsOf<glsl::Part>;
    arrays_ = inWholeGroups(nextSegment_ + segments * scalarsOf<glsl::Segment>);
}

void GpuSorter::begin(std::size_t items) {
    items_ = inWholeGroups(items);
    const std::size_t bytes = (arrays_ + choiceNames(ItemArray{}).size() * items_) * sizeof(std::uint32_t);
    order.reserveAsTexture(bytes, device_.largestBlock);
    order.fill(0, arrays_ * sizeof(std::uint32_t));
    order.bind(OrderBinding);
}

void GpuSorter::place(std::span<const glsl::Job> parts, std::size_t itemRoom, std::size_t extraRoom) {
    const gl::Program& program = device_.use(Kernel::Place);
    program.set("moteArrays", narrowed(arrays_));
    program.set("moteArrayLength", narrowed(items_));
    program.set("moteItemRoom", narrowed(itemRoom));
    program.set("moteExtraRoom", narrowed(extraRoom));
    device_.runOver(program, parts);
}

void GpuSorter::sort(std::span<const glsl::SegmentJob> segments, std::size_t items) {
    const auto sorted = static_cast<std::size_t>(std::count_if(
        segments.begin(), segments.end(), [](const glsl::SegmentJob& segment) { return !segment.isOrderless; }));
    glsl::Job histogram{.most = narrowed((items / sortTile + sorted) * digitCount)};
    device_.takeLanes({&histogram, 1}, 1);
    const auto findTiles = [&](bool isAfterFirstPass) {
        const gl::Program& program = device_.use(Kernel::Tiles);
        program.set("moteIsAfterFirstPass", isAfterFirstPass);
        program.set("moteHistogram", histogram.work + 1);
        program.set("moteScanGroups", Device::partsFor(histogram.most));
        device_.runOver(program, segments);
    };
    findTiles(false);
    if (sorted == 0) return;

    device_.context.state().bindBuffer(GL_DISPATCH_INDIRECT_BUFFER, order);
    for (std::uint32_t pass = 0; pass < 4; pass++) {
        // Only the GPU knows whether the keys need a fourth pass.
        const bool isFourth = pass == 3;
        const auto run = [&](Kernel kernel) {
            const gl::Program& program = device_.use(kernel);
            program.set("motePass", pass);
            program.set("moteSegments", segments.front().segment);
            program.set("moteSegmentCount", narrowed(segments.size()));
            program.set("moteHistogram", histogram.work + 1);
            Device::dispatchIndirectly(isFourth ? offsetof(glsl::SortHeader, fourthTiles)
                                                : offsetof(glsl::SortHeader, tiles));
        };
        run(Kernel::CountDigits);
        if (isFourth) {
            device_.scanIndirectly(histogram, offsetof(glsl::SortHeader, fourthScan));
        } else {
            device_.scan({&histogram, 1});
        }
        run(Kernel::SortDigits);
        if (pass == 0) findTiles(true);
    }
}

}  // namespace mote::detail
