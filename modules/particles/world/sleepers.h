#pragma once

#include "frustum.h"
#include "instance.h"

namespace mote::detail {

/// The instances that only wait to be seen. A tick reads nothing of them but a ball around each.
class Sleepers {
public:
    [[nodiscard]] bool isEmpty() const { return berths_.empty(); }

    void add(Instance& instance, const Box& box, std::int64_t tick);
    void remove(Instance& instance, std::span<Instance> instances);
    /// The world's tick that its clocks stand at.
    [[nodiscard]] std::int64_t& since(const Instance& instance) { return berths_[instance.berth.value()].since; }
    [[nodiscard]] std::uint32_t slotInTurn(std::int64_t tick) const {
        return berths_[static_cast<std::size_t>(tick) % berths_.size()].slot;
    }

    /// Replaces `slots`. Without viewers, all are seen.
    void findSeen(InstructionSet simd, std::span<const Frustum> viewers, std::vector<std::uint32_t>& slots) const;

    /// For the kernel: the balls of a vector of sleepers.
    struct Balls {
        std::array<float, widestVector> x{}, y{}, z{}, radius{};
    };

private:
    struct Berth {
        std::uint32_t slot = 0;
        std::int64_t since = 0;
        Box box{};
    };

    void setBall(std::size_t index);

    std::vector<Berth> berths_;
    std::vector<Balls> balls_;
};

}  // namespace mote::detail
