#pragma once

#include <unordered_map>

#include "sleepers.h"

namespace mote::detail {

/// A world's instances, the pools that hold their emitters, and the count of their particles.
///
/// An instance is in at most one of two sets, so that a tick visits only those that something can happen to: `ticking`
/// or `sleepers`. Finished ones, and those that have never played, are in neither.
class InstanceTable {
public:
    explicit InstanceTable(std::pmr::memory_resource* memory)
        : ticking(memory), sleepers(memory), slots_(memory), freeSlots_(memory), pools_(memory) {}

    /// Slots, in the order that they joined. A finished or free slot stays listed until the end of the update.
    std::pmr::vector<std::uint32_t> ticking;
    Sleepers sleepers;
    std::size_t live = 0;  ///< The sum of all emitters' `load`.

    /// All instances by slot, free slots too. References to instances don't survive `add`.
    [[nodiscard]] std::span<Instance> all() { return slots_; }
    [[nodiscard]] std::span<const Instance> all() const { return slots_; }
    Instance& operator[](std::uint32_t slot) { return slots_[slot]; }
    const Instance& operator[](std::uint32_t slot) const { return slots_[slot]; }
    /// The last slot of the list is reused first.
    [[nodiscard]] std::span<const std::uint32_t> freeSlots() const { return freeSlots_; }
    /// Null for a stale handle.
    [[nodiscard]] Instance* find(EffectHandle handle);
    [[nodiscard]] const EffectPools& poolsOf(const Instance& instance) const { return pools_.at(&instance.program()); }

    /// Adds an instance that has never played.
    Instance& add(const Effect& effect, std::uint64_t serial, std::uint32_t seed, const WorldSettings& settings,
                  const Pose& pose);
    void destroy(Instance& instance);
    /// Moves the instance to the pools of another effect.
    void reconfigure(Instance& instance, const Effect& effect, const WorldSettings& settings);
    /// Puts an instance that isn't sleeping among the ticking ones.
    void startTicking(Instance& instance);

    void clear(Instance& instance);
    void clear(Emitter& emitter);
    /// The sum that `live` keeps track of.
    [[nodiscard]] std::size_t countLive() const;

    /// Replaces everything by a copy of `other`, in this table's own memory.
    void assign(const InstanceTable& other);
    /// Destroys everything, and returns all memory.
    void reset();

private:
    [[nodiscard]] std::pmr::memory_resource* memory() const { return slots_.get_allocator().resource(); }
    /// Calls `use(rows)` with blank rows of the effect's pools, and gives the rows back if `use` throws.
    template <class Use>
    void takeRows(const Effect& effect, Use use);
    void giveBack(const EffectProgram* effect, EmitterRows rows);
    void makeBlank(Instance& instance) const;

    std::pmr::vector<Instance> slots_;
    std::pmr::vector<std::uint32_t> freeSlots_;
    std::pmr::unordered_map<const EffectProgram*, EffectPools> pools_;
    Effect noEffect_;  ///< The empty effect of free slots, which must keep no real effect's textures alive.
};

}  // namespace mote::detail
