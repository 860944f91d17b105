#pragma once

#include "event_queue.h"
#include "heap.h"
#include "world_state.h"

namespace mote::detail {

/// Makes room under a full budget, by removing particles evenly from the emitters that can best spare them. On the CPU
/// the game gets death events for those particles, but they trigger no sub-emitters. Particles that would never die are
/// left alone, since nothing would replace them.
class Evictor {
public:
    /// What is needed to send death events.
    struct Reporting {
        Workspace& workspace;
        const Surroundings& surroundings;
        EventQueue& events;
        const WarningHandler& onWarning;
    };

    Evictor(WorldState& state, Reporting reporting, std::pmr::memory_resource* memory)
        : state_(state), reporting_(reporting), victims_(memory), classes_(memory), bits_(memory) {}

    /// Call before each tick, replay or `emit`, since instances may have come and gone.
    void forget() { isListed_ = false; }

    /// Removes about `count` particles of emitters below `priority`, from the lowest up. Returns how many went.
    std::size_t evictBelow(int priority, std::size_t count);

    /// Removes up to about `count` particles from the largest emitters of this priority, but leaves each emitter
    /// `kept`.
    /// Returns how many went.
    std::size_t evictFromLargest(int priority, std::size_t kept, std::size_t count);

    void releaseMemory() {
        forget();
        release(victims_);
        release(classes_);
        release(bits_);
    }

private:
    struct Victim {
        Instance* instance = nullptr;
        Emitter* emitter = nullptr;
        std::size_t load = 0;  ///< The emitter's load when it was last looked at.
        std::uint32_t order = 0;
        int priority = 0;

        bool operator<(const Victim& other) const {
            return std::pair(load, other.order) < std::pair(other.load, order);
        }
    };

    /// The victims of one priority. Those before `end` are a heap, with the largest on top.
    struct Class {
        int priority = 0;
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// Lists the victims on first use, by class from the lowest priority.
    std::span<Class> classes();

    /// Takes from the class's largest emitters until `count` have gone, or none has more than `kept`.
    std::size_t evictFrom(Class& victims, std::size_t kept, std::size_t count);
    void evict(const Victim& victim, std::size_t count);
    void reportDeaths(const Victim& victim) const;
    /// Raises `count` to the size of eviction that is worth doing.
    [[nodiscard]] std::size_t worthwhile(std::size_t count) const;

    WorldState& state_;
    Reporting reporting_;
    std::pmr::vector<Victim> victims_;
    std::pmr::vector<Class> classes_;
    std::pmr::vector<std::uint64_t> bits_;  ///< The slots that are being evicted.
    bool isListed_ = false;
};

}  // namespace mote::detail
