#pragma once

#include "frustum.h"
#include "instance.h"

namespace mote::detail {

/// The instances that only wait to be seen. A tick reads nothing of a sleeper but its bounding sphere.
class Sleepers {
public:
    explicit Sleepers(std::pmr::memory_resource* memory) : sleepers_(memory), spheres_(memory) {}

    struct Sleeper {
        std::uint32_t slot = 0;
        std::int64_t since = 0;
        Box box{};
    };

    [[nodiscard]] std::span<const Sleeper> all() const { return sleepers_; }
    [[nodiscard]] bool isEmpty() const { return sleepers_.empty(); }

    /// `box` bounds all that the instance would show.
    void add(Instance& instance, const Box& box, std::int64_t tick);
    /// Leaves the instance in no set.
    void remove(Instance& instance, std::span<Instance> instances);
    /// The world's tick that the instance's clocks have been brought up to.
    [[nodiscard]] std::int64_t& since(const Instance& instance) { return sleepers_[instance.sleepIndex].since; }
    /// Picks one sleeper for each tick, round robin.
    [[nodiscard]] std::uint32_t slotInTurn(std::int64_t tick) const {
        return sleepers_[static_cast<std::size_t>(tick) % sleepers_.size()].slot;
    }

    /// Replaces `slots` by those of the sleepers that a viewer sees. Without viewers, all are seen.
    void findSeen(InstructionSet simd, std::span<const Frustum> viewers, std::pmr::vector<std::uint32_t>& slots) const;

    /// For the kernel: the bounding spheres of a SIMD vector of sleepers.
    struct Spheres {
        std::array<float, widestVector> x{}, y{}, z{}, radius{};
    };

private:
    void setSphere(std::size_t index);

    std::pmr::vector<Sleeper> sleepers_;
    std::pmr::vector<Spheres> spheres_;
};

}  // namespace mote::detail
