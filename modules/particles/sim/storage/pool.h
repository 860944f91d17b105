#pragma once

#include "emitter.h"

namespace mote::detail {

/// One compiled emitter in one world. Each instance of its effect has a *row* here, which is an `Emitter`. The pool is
/// the unit of work: a tick takes the particles of all its rows through the emitter's kernels together.
struct EmitterPool {
    const EmitterProgram* program = nullptr;
    std::pmr::vector<Emitter> rows;
    std::uint32_t dueList = 0;  ///< The index of the `Stepper`'s list of this pool's tasks. May be stale.
    /// Since the pool was made: the ticks of all rows, and the CPU's time for those ticks if the world measures it.
    std::uint64_t ticks = 0;
    double seconds = 0;
};

/// An instance's emitters, by their index in the effect: the same row of each of the effect's pools.
class EmitterRows {
public:
    template <class Item>
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Emitter;
        using difference_type = std::ptrdiff_t;
        using pointer = Item*;
        using reference = Item&;

        Iterator() = default;
        Iterator(EmitterPool* pool, std::uint32_t row) : pool_(pool), row_(row) {}

        Item& operator*() const { return pool_->rows[row_]; }
        Item* operator->() const { return &**this; }
        Iterator& operator++() {
            ++pool_;
            return *this;
        }
        Iterator operator++(int) { return {pool_++, row_}; }
        bool operator==(const Iterator& other) const { return pool_ == other.pool_; }

    private:
        EmitterPool* pool_ = nullptr;
        std::uint32_t row_ = 0;
    };

    EmitterRows() = default;
    EmitterRows(std::span<EmitterPool> pools, std::uint32_t row)
        : pools_(pools.data()), count_(static_cast<std::uint32_t>(pools.size())), row_(row) {}

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::uint32_t row() const { return row_; }
    [[nodiscard]] std::span<EmitterPool> pools() const { return {pools_, count_}; }

    Emitter& operator[](std::size_t index) { return pools()[index].rows[row_]; }
    const Emitter& operator[](std::size_t index) const { return pools()[index].rows[row_]; }
    Iterator<Emitter> begin() { return {pools_, row_}; }
    Iterator<Emitter> end() { return {pools_ + count_, row_}; }
    [[nodiscard]] Iterator<const Emitter> begin() const { return {pools_, row_}; }
    [[nodiscard]] Iterator<const Emitter> end() const { return {pools_ + count_, row_}; }

private:
    EmitterPool* pools_ = nullptr;
    std::uint32_t count_ = 0;
    std::uint32_t row_ = 0;
};

/// The pools of one effect in one world, which last while the effect has an instance there.
class EffectPools {
public:
    EffectPools(const Effect& effect, std::pmr::memory_resource* memory);
    /// A copy with all its particles, in other memory.
    EffectPools(const EffectPools& other, std::pmr::memory_resource* memory);

    [[nodiscard]] const Effect& effect() const { return effect_; }
    [[nodiscard]] std::span<const EmitterPool> pools() const { return pools_; }
    [[nodiscard]] std::size_t instanceCount() const { return rowCount_ - freeRows_.size(); }
    [[nodiscard]] EmitterRows rowsAt(std::uint32_t row) { return {pools_, row}; }

    /// Takes a blank row in each pool. References to other rows don't survive the call.
    EmitterRows takeRows();
    /// Blanks the rows, which gives their pages back.
    void giveBack(EmitterRows rows);

private:
    Effect effect_;
    std::pmr::vector<EmitterPool> pools_;
    std::pmr::vector<std::uint32_t> freeRows_;
    std::uint32_t rowCount_ = 0;
};

}  // namespace mote::detail
