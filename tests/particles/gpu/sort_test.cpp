#include <algorithm>
#include <numeric>
#include <random>

#include "gl_state_guard.h"
#include "gpu_device.h"
#include "support/gpu.h"

using namespace test;
using detail::Device;

namespace {

struct Sorter {
    /// With room for `most`, of which the GPU alone knows how many are used.
    std::vector<glm::uvec2> sorted(std::vector<glm::uvec2> pairs, std::size_t most) {
        const auto count = static_cast<std::uint32_t>(pairs.size());
        device.begin();
        device.reservePairs(most);
        device.pairs.write(0, pairs.data(), count * sizeof(glm::uvec2));
        device.plan.reserve(sizeof(count), 0);
        device.plan.write(0, &count, sizeof(count));
        device.sort(most, 0);
        device.pairs.read(0, pairs.data(), count * sizeof(glm::uvec2));
        return pairs;
    }

    void check(std::size_t count, std::uint32_t keyBits, std::size_t most) {
        INFO(count, " of ", most, " pairs, with the key's bits ", keyBits);
        std::vector<glm::uvec2> pairs(count);
        for (std::size_t i = 0; i < count; i++) pairs[i] = {static_cast<std::uint32_t>(dice()) & keyBits, i};
        const std::vector<glm::uvec2> result = sorted(pairs, most);
        std::stable_sort(pairs.begin(), pairs.end(), [](glm::uvec2 a, glm::uvec2 b) { return a.x < b.x; });
        CHECK(result == pairs);
    }

    Canvas& canvas = sharedCanvas();
    DebugOutput debugOutput;
    gl::StateGuard guard{1};
    gl::ComputeGuard computeGuard;
    WarningHandler noHandler;
    Device device{canvas.context, noHandler};
    std::mt19937 dice{5};
};

}  // namespace

TEST_CASE("the GPU's sort equals std::stable_sort around each of its block sizes") {
    Sorter sorter;
    // A word of the ranking, a tile, a group's block, and the 32 blocks whose counts one group scans.
    for (const std::size_t size : {1U, 32U, 256U, 512U, 4096U, 8192U, 32 * 4096U}) {
        for (const std::size_t count : {size - 1, size, size + 1}) {
            // All different, many ties in every digit, and all the same.
            for (const std::uint32_t keyBits : {~0U, 0x81018101U, 0U}) sorter.check(count, keyBits, count);
            sorter.check(count, ~0U, 2 * count + 5000);
        }
    }
}

TEST_CASE("the GPU's sort equals std::stable_sort for over a million pairs") {
    Sorter sorter;
    sorter.check(1'048'577, ~0U, 1'048'577);
    sorter.check(1'100'003, 0xff00f00fU, 2'200'000);
}
