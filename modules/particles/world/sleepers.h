#pragma once

#include "frustum.h"
#include "instance.h"

namespace mote::detail {

/// The instances that only wait to be seen. A tick reads nothing of them but a ball around each.
class Sleepers {
public:
    [[nodiscard]] bool isEmpty() const { return sleepers_.empty(); }

    void add(Instance& instance, const Box& box, std::int64_t tick);
    void remove(Instance& instance, std::span<Instance> instances);
    /// The world's tick that its clocks stand at.
    [[nodiscard]] std::int64_t& since(const Instance& instance) { return sleepers_[instance.sleepIndex.value()].since; }
    [[nodiscard]] std::uint32_t slotInTurn(std::int64_t tick) const {
        return sleepers_[static_cast<std::size_t>(tick) % sleepers_.size()].slot;
    }

    /// Replaces `slots`. Without viewers, all are seen.
    void findSeen(InstructionSet simd, std::span<const Frustum> viewers, std::vector<std::uint32_t>& slots) const;

    /// For the kernel: the balls of a vector of sleepers.
    struct Balls {
        std::array<float, widestVector> x{}, y{}, z{}, radius{};
    };

private:
    struct Sleeper {
        std::uint32_t slot = 0;
        std::int64_t since = 0;
        Box box{};
    };

    void setBall(std::size_t index);

    std::vector<Sleeper> sleepers_;
    std::vector<Balls> balls_;
};

}  // namespace mote::detail
