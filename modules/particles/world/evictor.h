#pragma once

#include "heap.h"
#include "world_state.h"

namespace mote::detail {

/// Makes room under a full budget, by removing particles evenly from the emitters that can best spare them. They go
/// without events, and set off no sub-emitters.
class Evictor {
public:
    Evictor(WorldState& state, std::pmr::memory_resource* memory) : state_(state), victims_(memory), bits_(memory) {}

    /// Call before each tick, replay or `emit`, since instances may have come and gone.
    void forget() { isListed_ = false; }

    /// Removes about `count` particles of emitters below `priority`, from the lowest up. Returns how many went.
    std::size_t evictBelow(int priority, std::size_t count);

    /// Removes up to about `count` particles of the largest emitter of this priority, but leaves it `kept`. Returns how
    /// many went.
    std::size_t evictFromLargest(int priority, std::size_t kept, std::size_t count);

    void releaseMemory() {
        forget();
        release(victims_);
        release(bits_);
    }

private:
    struct Victim {
        Emitter* emitter = nullptr;
        std::size_t load = 0;  ///< As it was last seen.
        int priority = 0;
        bool isReplaceable = false;  ///< The emitter's particles die, and have no sub-emitters.
    };

    /// Among those that `accepts`, the largest of the lowest priority. Null if there is none.
    template <class Accepts>
    Victim* find(Accepts accepts);

    /// Takes up to about `count`, and leaves `kept`.
    std::size_t evict(Victim& victim, std::size_t kept, std::size_t count);

    WorldState& state_;
    std::pmr::vector<Victim> victims_;
    std::pmr::vector<std::uint64_t> bits_;
    bool isListed_ = false;
};

}  // namespace mote::detail
