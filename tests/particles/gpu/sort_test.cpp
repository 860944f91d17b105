#include <algorithm>
#include <numeric>
#include <random>

#include "gpu_sorter.h"
#include "support/gpu.h"

using namespace test;

namespace {

namespace glsl = detail::glsl;
using KeyList = std::vector<std::uint32_t>;

constexpr std::uint32_t unseen = ~0U;

struct Sorter {
    /// Sorts each list of keys as a segment, with `spare` more room than they need. Returns the indices of the seen
    /// keys.
    std::vector<KeyList> sorted(const std::vector<KeyList>& segments, std::size_t spare) {
        std::size_t items = spare;
        sorter.layOut(0, segments.size(), segments.size());
        detail::Jobs parts;
        std::vector<glsl::SegmentJob> jobs;
        for (const KeyList& keys : segments) {
            parts.push_back({.drawn = {.part = sorter.takePart(), .most = detail::narrowed(keys.size())}});
            jobs.push_back({sorter.takeSegment(), parts.back().drawn.part, parts.back().drawn.part});
            items += keys.size();
        }
        device.begin();
        sorter.begin(items);
        sorter.place(parts, items, 0);
        std::size_t first = 0;
        for (std::size_t i = 0; i < segments.size(); first += segments[i++].size()) {
            glm::uvec2 range(0);
            for (const std::uint32_t key : segments[i]) range = key != unseen ? glm::max(range, {~key, key}) : range;
            sorter.order.write(4 * jobs[i].segment + offsetof(glsl::Segment, keyRange), &range, sizeof(range));
            sorter.order.write(4 * (sorter.startOf(detail::ItemArray::Keys) + first), segments[i].data(),
                               4 * segments[i].size());
        }
        sorter.sort(jobs, items);

        std::vector<KeyList> orders;
        for (const glsl::SegmentJob& job : jobs) {
            glsl::Segment segment;
            sorter.order.read(4 * job.segment, &segment, sizeof(segment));
            KeyList& order = orders.emplace_back(segment.count);
            sorter.order.read(4 * (sorter.startOf(detail::ItemArray::Order) + segment.first), order.data(),
                              4 * order.size());
            for (std::uint32_t& index : order) index -= segment.first;
        }
        return orders;
    }

    /// Every `hidden`th key is unseen.
    KeyList keysOf(std::size_t count, std::uint32_t bits, std::size_t hidden = 0) {
        KeyList keys(count);
        for (std::size_t i = 0; i < count; i++)
            keys[i] = hidden > 0 && i % hidden == 0
                          ? unseen
                          : (static_cast<std::uint32_t>(dice()) & bits & ~1U) | (bits & 1U & i);
        return keys;
    }

    void check(const std::vector<KeyList>& segments, std::size_t spare = 0) {
        const std::vector<KeyList> orders = sorted(segments, spare);
        for (std::size_t i = 0; i < segments.size(); i++) {
            const KeyList& keys = segments[i];
            INFO("segment ", i, " has ", keys.size(), " keys");
            KeyList expected(keys.size());
            std::iota(expected.begin(), expected.end(), 0);
            std::erase_if(expected, [&keys](std::uint32_t index) { return keys[index] == unseen; });
            std::stable_sort(expected.begin(), expected.end(),
                             [&keys](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
            CHECK(orders[i] == expected);
        }
    }

    Canvas& canvas = sharedCanvas();
    DebugOutput debugOutput;
    gl::StateGuard guard{canvas.context};
    WarningHandler noHandler;
    detail::Device device{canvas.context, noHandler, true};
    detail::GpuSorter sorter{device};
    std::mt19937 dice{5};
};

}  // namespace

TEST_CASE("the GPU's sort equals std::stable_sort around each of its block sizes") {
    Sorter sorter;
    // A squad, a round, half a tile, a tile, and the 16 tiles whose counts one group scans.
    for (const std::size_t size : {1U, 32U, 256U, 2048U, 4096U, 8192U, 16 * 4096U}) {
        for (const std::size_t count : {size - 1, size, size + 1}) {
            // Four passes and three, each with many ties too; and all the same.
            for (const std::uint32_t bits : {~0U, 0x81018101U, 0xffffffU, 0x810181U, 0U}) {
                INFO("the keys' bits are ", bits);
                sorter.check({sorter.keysOf(count, bits)});
            }
            sorter.check({sorter.keysOf(count, ~0U, 3)}, count + 5000);
        }
    }
}

TEST_CASE("the GPU's sort keeps segments apart, and leaves out what isn't seen") {
    Sorter sorter;
    std::vector<KeyList> segments{
        sorter.keysOf(9000, 0xffffU, 2), {}, sorter.keysOf(70, 0, 1), sorter.keysOf(4097, 0xffffffU)};
    for (std::size_t i = 0; i < 150; i++) segments.push_back(sorter.keysOf(i, 0xff0U, 7));
    sorter.check(segments);
    segments.push_back(sorter.keysOf(500, ~0U));
    sorter.check(segments);
}

TEST_CASE("the GPU's sort equals std::stable_sort for over a million keys") {
    Sorter sorter;
    sorter.check({sorter.keysOf(1'048'577, ~0U)});
    sorter.check({sorter.keysOf(1'100'003, 0xf0f00fU, 5)}, 1'100'000);
}
